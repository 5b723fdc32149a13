"""Runs `pokerbot doctor`, which checks each thing that the bot needs and says how to fix it.

The checks that ask Discord are in `doctor_online`, so that this module need not import discord.py.
"""

import asyncio
import os
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from bot.app import status
from bot.clock import Clock
from bot.config import GAME_NAMES, Settings, SetupError, load_settings
from bot.logs import printable
from bot.store import schema
from bot.store.connecting import UnusableDatabase, require_sqlite
from bot.store.copies import marks, record_files
from bot.store.lock import is_running
from bot.terminal.contents import describe_contents


class Finding(NamedTuple):
    """Holds the result of one check, which is printed as one line."""

    subject: str
    text: str
    # This is None if the check was skipped.
    passed: bool | None = True

    def __str__(self) -> str:
        mark = {True: "ok", False: "FAIL", None: "skip"}[self.passed]
        return f"{mark:4}  {self.subject}: {self.text}"


AskDiscord = Callable[[Settings], Iterable[Finding]]


def doctor(ask_discord: AskDiscord | None) -> int:
    """Prints every finding, and returns 1 if a check failed. `ask_discord` is None if offline."""
    return _report(_examine(ask_discord))


def health() -> int:
    """Checks only the running bot, and returns 0 if it is well. A stopped bot is a failure here."""
    finding = asyncio.run(_check_bot(load_settings().database))
    return _report([finding._replace(passed=bool(finding.passed))])


def _report(findings: Iterable[Finding]) -> int:
    has_failed = False
    for finding in findings:
        for line in str(finding).split("\n"):
            print(printable(line), flush=True)
        if finding.passed is False:
            has_failed = True
    return 1 if has_failed else 0


def _examine(ask_discord: AskDiscord | None) -> Iterator[Finding]:
    try:
        settings = load_settings()
    except SetupError as error:
        yield Finding("settings", str(error), passed=False)
        return
    if limit := settings.hands_per_minute:
        yield Finding("settings", f"commands {settings.scope}, {limit} hands a minute")
    else:
        yield Finding("settings", f"commands {settings.scope}, any number of hands a minute")
    if games_off := [name for name in GAME_NAMES if name not in settings.games]:
        games_on = ", ".join(settings.games)
        yield Finding("games", f"{games_on}. POKER_GAMES leaves out {', '.join(games_off)}")
    for mistake in settings.mistakes:
        yield Finding("settings", mistake, passed=False)
    yield asyncio.run(_check_database(settings))
    yield from _check_discord(settings, ask_discord)
    yield asyncio.run(_check_backups(settings))
    yield asyncio.run(_check_bot(settings.database))


def _check_discord(settings: Settings, ask_discord: AskDiscord | None) -> Iterator[Finding]:
    try:
        settings.require_token()
    except SetupError as error:
        yield Finding("token", str(error), passed=False)
        return
    if ask_discord:
        yield from ask_discord(settings)
    else:
        yield Finding("token", "set, but not tried, because of --offline", passed=None)
        yield Finding("commands", "not checked, because of --offline", passed=None)


async def _check_backups(settings: Settings) -> Finding:
    if settings.backups is None:
        return Finding("backups", "off, because of POKER_BACKUPS", passed=None)
    reported = status.read(settings.database)
    if reported and reported.backup_trouble:
        return Finding("backups", reported.backup_trouble, passed=False)
    backups = await record_files.backups_of(settings.database, settings.backups)
    if not backups:
        return Finding("backups", f"none yet; the running bot makes them in {settings.backups}")
    newest = f"{datetime.fromtimestamp(backups[0].made_at, UTC):%Y-%m-%d %H:%M} UTC"
    return Finding("backups", f"{len(backups)} in {settings.backups}, the newest of {newest}")


async def _check_bot(path: Path) -> Finding:
    reported = status.read(path)
    if not await is_running(path):
        return Finding("bot", "not running", passed=None)
    if reported is None or Clock().now() > reported.written_at + 3 * status.INTERVAL_SECONDS:
        return Finding("bot", "running, but silent for minutes. Restart it.", passed=False)
    if reported.trouble:
        return Finding("bot", f"running. {reported.trouble}. Its log says more.", passed=False)
    return Finding("bot", "running, and connected to Discord")


async def _check_database(settings: Settings) -> Finding:
    path = settings.database
    try:
        require_sqlite()
        marks.require_own_log(path)
    except UnusableDatabase as error:
        return Finding("database", str(error), passed=False)
    # `Path.exists` would raise an error if a folder on the way could not be read.
    is_missing = not os.path.exists(path)
    if is_missing and await record_files.backups_of(path, settings.backups):
        return Finding("database", f"{path} is missing. Run `pokerbot restore`.", passed=False)
    if is_missing and os.access(path.parent, os.W_OK):
        return Finding("database", f"{path} will be made at the first start")
    if os.path.isfile(path) and not path.stat().st_size:
        fix = (
            "A copy or a restore may have failed. Do it again, or delete the file to start afresh."
        )
        return Finding("database", f"{path} is empty. {fix}", passed=False)
    try:
        version = await schema.check(path, create=True, thorough=True)
    except UnusableDatabase as error:
        return Finding("database", str(error), passed=False)
    latest = len(schema.migrations())
    upgrade = f"; the next start upgrades it to {latest}" if version < latest else ""
    contents = await describe_contents(path) if version else "0 hands"
    return Finding("database", f"{path} is sound, at format {version}{upgrade}. It has {contents}")
