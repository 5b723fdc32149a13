"""The environment and `.env`, read once into one frozen value."""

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
_NAMES = (
    *("DISCORD_TOKEN", "DISCORD_GUILD_ID", "POKER_DATABASE", "POKER_LOG_LEVEL"),
    *("POKER_HANDS_PER_MINUTE", "POKER_SOURCE_URL", "POKER_PRIVACY_URL", "POKER_CONTACT"),
    *("POKER_BACKUPS", "POKER_HEARTBEAT_URL"),
)
_PLACEHOLDER = "paste-your-token-here"
_OFF = "off", "no", "none", "false", "0"


class SetupError(Exception):
    """Says in one line what the host must change. Trying again will not help."""


@dataclass(frozen=True)
class Settings:
    token: str = field(default="", repr=False)
    database: Path = Path("poker.db")
    backups: Path | None = None  # the folder
    heartbeat_url: str | None = field(default=None, repr=False)
    server_id: int | None = None
    log_level: int = logging.INFO
    hands_per_minute: int = 60
    source_url: str | None = None
    privacy_url: str | None = None
    contact: str | None = None
    mistakes: tuple[str, ...] = ()  # what the host seems to have meant and not done, with its fix

    @property
    def scope(self) -> str:
        return f"in server {self.server_id}" if self.server_id else "everywhere"

    @property
    def has_token(self) -> bool:
        return self.token not in ("", _PLACEHOLDER)

    def require_token(self) -> str:
        if not self.token:
            raise SetupError(f"DISCORD_TOKEN is not set. {_TOKEN_HELP}")
        if self.token == _PLACEHOLDER:
            raise SetupError(f"DISCORD_TOKEN is still the placeholder. {_TOKEN_HELP}")
        if not re.fullmatch(r"[!-~]+", self.token):
            raise SetupError(f"DISCORD_TOKEN has a space or a stray character. {_TOKEN_HELP}")
        return self.token


def load_settings() -> Settings:
    """The environment wins over `.env` in the working folder. An empty value is no value."""
    values = {
        name: value
        for source in (_env_file(), os.environ)
        for name, raw in source.items()
        if (value := (raw or "").strip().strip("'\"").strip())  # `docker --env-file` keeps quotes
    }
    database = _path("POKER_DATABASE", values.get("POKER_DATABASE", str(Settings.database)))
    backups = values.get("POKER_BACKUPS", str(database.parent / "backups"))
    return Settings(
        token=values.get("DISCORD_TOKEN", "").removeprefix("Bot "),
        database=database,
        backups=None if backups.lower() in _OFF else _path("POKER_BACKUPS", backups),
        heartbeat_url=_heartbeat_url(values.get("POKER_HEARTBEAT_URL")),
        server_id=_server_id(values.get("DISCORD_GUILD_ID")),
        log_level=_log_level(values.get("POKER_LOG_LEVEL", "INFO")),
        hands_per_minute=_rate(
            values.get("POKER_HANDS_PER_MINUTE", str(Settings.hands_per_minute))
        ),
        source_url=_url("POKER_SOURCE_URL", values),
        privacy_url=_url("POKER_PRIVACY_URL", values),
        contact=_contact(values.get("POKER_CONTACT")),
        mistakes=tuple(_mistakes(values)),
    )


def is_discord_id(text: str) -> bool:
    return bool(re.fullmatch("[0-9]{1,19}", text)) and 0 < int(text) < 2**63


def _env_file() -> dict[str, str | None]:
    try:
        return dotenv_values(".env")
    except UnicodeDecodeError:
        raise SetupError(
            ".env is not UTF-8; Windows often saves it as UTF-16. Save it again as UTF-8."
        ) from None
    except OSError as error:
        raise SetupError(f"Cannot read .env: {error.strerror}. Let this user read it.") from None


def _path(name: str, text: str) -> Path:
    if not text.isprintable():  # in double quotes, the \n of C:\new is a line break
        raise SetupError(f"{name} has a backslash in double quotes. Use single quotes.")
    return Path(os.path.expanduser(text)).absolute()  # Path.expanduser can raise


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
    """It is a secret, so its refusal does not quote it."""
    if url and not re.fullmatch(r"https?://[!-~]+", url):
        raise SetupError("POKER_HEARTBEAT_URL must be a web address that starts with https://.")
    return url


def _contact(text: str | None) -> str | None:
    if text and len(text) > 200:
        raise SetupError("POKER_CONTACT must be at most 200 characters, such as an email address.")
    return text


def _mistakes(names: Iterable[str]) -> Iterator[str]:
    if os.path.exists(".env.txt"):
        yield ".env.txt is not read. Windows hides that ending: rename the file to .env."
    for name in sorted(set(names) - set(_NAMES)):
        if meant := get_close_matches(name.upper(), _NAMES, n=1, cutoff=0.85):
            yield f"{name} is not a setting, so it does nothing. Rename it to {meant[0]}."
        elif name.upper().startswith("POKER_"):
            yield f"{name} is not a setting, so it does nothing. .env.example lists them."


def _rate(text: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", text):
        raise SetupError(
            f"POKER_HANDS_PER_MINUTE must be a whole number, or 0 for no limit, not {text!r}."
        )
    return int(text)
