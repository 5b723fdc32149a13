"""Reads the host's settings from the environment and the file `.env`, and checks them."""

import logging
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path

from dotenv import dotenv_values

_TOKEN_HELP = (
    "Copy the token from the Bot page of your application at "
    "https://discord.com/developers/applications, and put it in .env as DISCORD_TOKEN=..."
)
TOKEN_REJECTED = f"Discord rejected DISCORD_TOKEN. {_TOKEN_HELP}"
# POKER_GAMES calls each game by the name of the command that starts it.
GAME_NAMES = "poker", "draw", "duel", "daily", "holdem"
_SETTING_NAMES = (
    "DISCORD_TOKEN",
    "DISCORD_GUILD_ID",
    "POKER_GAMES",
    "POKER_DATABASE",
    "POKER_LOG_LEVEL",
    "POKER_HANDS_PER_MINUTE",
    "POKER_SOURCE_URL",
    "POKER_PRIVACY_URL",
    "POKER_CONTACT",
    "POKER_BACKUPS",
    "POKER_HEARTBEAT_URL",
)
_PLACEHOLDER = "paste-your-token-here"
_WORDS_FOR_OFF = "off", "no", "none", "false", "0"


class SetupError(Exception):
    """The host must change something before the bot can run. The message says what."""


@dataclass(frozen=True)
class Settings:
    """Holds the settings that docs/hosting.md describes. Secrets are left out of its `repr`."""

    token: str = field(default="", repr=False)
    # These are the names of the games that are on. There is always at least one.
    games: tuple[str, ...] = GAME_NAMES
    database: Path = Path("poker.db")
    # This is the folder for the bot's own backups, or None if they are turned off.
    backups: Path | None = None
    heartbeat_url: str | None = field(default=None, repr=False)
    server_id: int | None = None
    log_level: int = logging.INFO
    hands_per_minute: int = 60
    source_url: str | None = None
    privacy_url: str | None = None
    contact: str | None = None
    # Each of these warns of a likely slip, such as a misspelt name, and says how to fix it.
    mistakes: tuple[str, ...] = ()

    @property
    def scope(self) -> str:
        """Says in words where the commands are registered."""
        return f"in server {self.server_id}" if self.server_id else "everywhere"

    @property
    def has_token(self) -> bool:
        return self.token not in ("", _PLACEHOLDER)

    def require_token(self) -> str:
        """Returns the token, or raises `SetupError` if it is missing or cannot be a token."""
        if not self.token:
            raise SetupError(f"DISCORD_TOKEN is not set. {_TOKEN_HELP}")
        if self.token == _PLACEHOLDER:
            raise SetupError(f"DISCORD_TOKEN is still the placeholder. {_TOKEN_HELP}")
        if not re.fullmatch(r"[!-~]+", self.token):
            raise SetupError(f"DISCORD_TOKEN has a space or a stray character. {_TOKEN_HELP}")
        return self.token


def load_settings() -> Settings:
    """Returns the settings, or raises `SetupError` at the first value that is wrong."""
    values = _read_values()
    database = _path("POKER_DATABASE", values.get("POKER_DATABASE", str(Settings.database)))
    hands_per_minute = values.get("POKER_HANDS_PER_MINUTE", str(Settings.hands_per_minute))
    return Settings(
        token=values.get("DISCORD_TOKEN", "").removeprefix("Bot "),
        games=_games(values.get("POKER_GAMES", "all")),
        database=database,
        backups=_backup_folder(values.get("POKER_BACKUPS"), database),
        heartbeat_url=_heartbeat_url(values.get("POKER_HEARTBEAT_URL")),
        server_id=_server_id(values.get("DISCORD_GUILD_ID")),
        log_level=_log_level(values.get("POKER_LOG_LEVEL", "INFO")),
        hands_per_minute=_hands_per_minute(hands_per_minute),
        source_url=_url("POKER_SOURCE_URL", values),
        privacy_url=_url("POKER_PRIVACY_URL", values),
        contact=_contact(values.get("POKER_CONTACT")),
        mistakes=tuple(_mistakes(values)),
    )


def read_games(text: str) -> tuple[str, ...]:
    """Returns the games that a host has listed, or raises `SetupError` with the possible names."""
    # "Hold'em" is also written with a curly apostrophe, a hyphen or a space.
    plain_text = re.sub(r"hold\W*em", "holdem", text.lower())
    names = [word for word in re.findall(r"[^\s,;/'\"]+", plain_text) if word != "and"]
    choices = f"Choose from {', '.join(GAME_NAMES)}, or say all."
    for name in names:
        if name not in (*GAME_NAMES, "all"):
            raise SetupError(f"There is no game called {name!r}. {choices}")
    if not names:
        raise SetupError(f"At least one game is needed. {choices}")
    if "all" in names:
        return GAME_NAMES
    return tuple(name for name in GAME_NAMES if name in names)


def is_set(name: str) -> bool:
    """Returns whether the host has given the setting a value."""
    return name in _read_values()


def is_discord_id(text: str) -> bool:
    return bool(re.fullmatch("[0-9]{1,19}", text)) and 0 < int(text) < 2**63


def _read_values() -> dict[str, str]:
    """Returns every variable that is not empty. The environment overrides `.env`."""
    values = {}
    for source in (_env_file(), os.environ):
        for name, raw in source.items():
            # `docker --env-file` passes a value on with its quotes.
            value = (raw or "").strip().strip("'\"").strip()
            if value:
                values[name] = value
    return values


def _env_file() -> dict[str, str | None]:
    try:
        return dotenv_values(".env")
    except UnicodeDecodeError:
        raise SetupError(
            ".env is not UTF-8; Windows often saves it as UTF-16. Save it again as UTF-8."
        ) from None
    except OSError as error:
        raise SetupError(f"Cannot read .env: {error.strerror}. Let this user read it.") from None


def _games(text: str) -> tuple[str, ...]:
    try:
        return read_games(text)
    except SetupError as error:
        raise SetupError(f"POKER_GAMES is wrong. {error}") from None


def _path(name: str, text: str) -> Path:
    # Inside double quotes, dotenv reads the \n of C:\new as a line break.
    if not text.isprintable():
        raise SetupError(f"{name} has a backslash in double quotes. Use single quotes.")
    # `Path.expanduser` would raise an error if it could not find the home folder.
    return Path(os.path.expanduser(text)).absolute()


def _backup_folder(text: str | None, database: Path) -> Path | None:
    if text is None:
        return database.parent / "backups"
    if text.lower() in _WORDS_FOR_OFF:
        return None
    return _path("POKER_BACKUPS", text)


def _server_id(text: str | None) -> int | None:
    if text is not None and not is_discord_id(text):
        raise SetupError(
            f"DISCORD_GUILD_ID must be a server's id, not {text!r}. Turn on Developer Mode in "
            "Discord and choose Copy Server ID, or leave it out."
        )
    return int(text) if text else None


def _log_level(text: str) -> int:
    level = logging.getLevelNamesMapping().get(text.upper())
    if not level:
        raise SetupError(f"POKER_LOG_LEVEL must be DEBUG, INFO, WARNING or ERROR, not {text!r}.")
    return level


def _url(name: str, values: dict[str, str]) -> str | None:
    url = values.get(name)
    if url and not re.fullmatch(r"https?://[^\s<>]{1,300}", url):
        raise SetupError(f"{name} must be a web address that starts with https://, not {url!r}.")
    return url


def _heartbeat_url(url: str | None) -> str | None:
    """Checks the address. It is a secret, so the error does not quote it."""
    if url and not re.fullmatch(r"https?://[!-~]+", url):
        raise SetupError("POKER_HEARTBEAT_URL must be a web address that starts with https://.")
    return url


def _contact(text: str | None) -> str | None:
    if text and len(text) > 200:
        raise SetupError("POKER_CONTACT must be at most 200 characters, such as an email address.")
    return text


def _mistakes(names: Iterable[str]) -> Iterator[str]:
    """Yields a warning for each thing that looks like a setting but has no effect."""
    if os.path.exists(".env.txt"):
        yield ".env.txt is not read. Windows hides that ending: rename the file to .env."
    for name in sorted(set(names) - set(_SETTING_NAMES)):
        if meant := get_close_matches(name.upper(), _SETTING_NAMES, n=1, cutoff=0.85):
            yield f"{name} is not a setting, so it does nothing. Rename it to {meant[0]}."
        elif name.upper().startswith("POKER_"):
            yield f"{name} is not a setting, so it does nothing. .env.example lists them."


def _hands_per_minute(text: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", text):
        raise SetupError(
            f"POKER_HANDS_PER_MINUTE must be a whole number, or 0 for no limit, not {text!r}."
        )
    return int(text)
