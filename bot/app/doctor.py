"""`pokerbot doctor`: a line for each thing that the bot needs, with the fix if it is wrong."""

import asyncio
import os
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from bot.app import status
from bot.clock import Clock
from bot.config import Settings, SetupError, load_settings
from bot.logs import printable
from bot.store import schema
from bot.store.connecting import UnusableDatabase, require_sqlite
from bot.store.copies import marks, record_files
from bot.store.lock import is_running
from bot.terminal.contents import describe_contents


class Finding(NamedTuple):
    subject: str
    text: str
    passed: bool | None = True  # None where it was not checked

    def __str__(self) -> str:
        mark = {True: "ok", False: "FAIL", None: "skip"}[self.passed]
        return f"{mark:4}  {self.subject}: {self.text}"


AskDiscord = Callable[[Settings], Iterable[Finding]]


def doctor(ask_discord: AskDiscord | None) -> int:
    return _report(_examine(ask_discord))


def health() -> int:
    """Quick, and 0 only while the bot runs and is well."""
    finding = asyncio.run(_bot(load_settings().database))
    return _report([finding._replace(passed=bool(finding.passed))])


def _report(findings: Iterable[Finding]) -> int:
    has_failed = False
    for finding in findings:
        print(*map(printable, str(finding).split("\n")), sep="\n", flush=True)
        has_failed |= finding.passed is False
    return int(has_failed)


def _examine(ask_discord: AskDiscord | None) -> Iterator[Finding]:
    try:
        settings = load_settings()
    except SetupError as error:
        yield Finding("settings", str(error), passed=False)
        return
    limit = settings.hands_per_minute or "any number of"
    yield Finding("settings", f"commands {settings.scope}, {limit} hands a minute")
    yield from (Finding("settings", mistake, passed=False) for mistake in settings.mistakes)
    yield asyncio.run(_database(settings))
    yield from _discord(settings, ask_discord)
    yield asyncio.run(_backups(settings))
    yield asyncio.run(_bot(settings.database))


def _discord(settings: Settings, ask_discord: AskDiscord | None) -> Iterator[Finding]:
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


async def _backups(settings: Settings) -> Finding:
    if settings.backups is None:
        return Finding("backups", "off, because of POKER_BACKUPS", passed=None)
    if (said := status.read(settings.database)) and said.backup_trouble:
        return Finding("backups", said.backup_trouble, passed=False)
    if not (made := await record_files.backups_of(settings.database, settings.backups)):
        return Finding("backups", f"none yet; the running bot makes them in {settings.backups}")
    newest = f"{datetime.fromtimestamp(made[0].made_at, UTC):%Y-%m-%d %H:%M} UTC"
    return Finding("backups", f"{len(made)} in {settings.backups}, the newest of {newest}")


async def _bot(path: Path) -> Finding:
    said = status.read(path)
    if not await is_running(path):
        return Finding("bot", "not running", passed=None)
    if said is None or Clock().now() > said.at + 3 * status.EVERY:
        return Finding("bot", "running, but silent for minutes. Restart it.", passed=False)
    if said.trouble:
        return Finding("bot", f"running. {said.trouble}. Its log says more.", passed=False)
    return Finding("bot", "running, and connected to Discord")


async def _database(settings: Settings) -> Finding:
    path = settings.database
    try:
        require_sqlite()
        marks.require_own_log(path)
    except UnusableDatabase as error:
        return Finding("database", str(error), passed=False)
    if not os.path.exists(path) and await record_files.backups_of(path, settings.backups):
        return Finding("database", f"{path} is missing. Run `pokerbot restore`.", passed=False)
    if not os.path.exists(path) and os.access(path.parent, os.W_OK):  # Path.exists can raise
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
    held = await describe_contents(path) if version else "0 hands"
    return Finding("database", f"{path} is sound, at format {version}{upgrade}. It has {held}")
