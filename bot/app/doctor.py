"""`pokerbot doctor`: a line for each thing that the bot needs, with the fix if it is wrong."""

import asyncio
import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from bot.app.census import census
from bot.config import Settings, SetupError, load_settings
from bot.logs import printable
from bot.store import schema
from bot.store.connecting import UnusableDatabase


class Finding(NamedTuple):
    subject: str
    text: str
    passed: bool | None = True  # None where it was not checked

    def __str__(self) -> str:
        mark = {True: "ok", False: "FAIL", None: "skip"}[self.passed]
        return f"{mark:4}  {self.subject}: {self.text}"


AskDiscord = Callable[[Settings], Iterable[Finding]]


def doctor(ask_discord: AskDiscord | None) -> int:
    status = 0
    for finding in _examine(ask_discord):
        print(*map(printable, str(finding).split("\n")), sep="\n", flush=True)
        status |= finding.passed is False
    return status


def _examine(ask_discord: AskDiscord | None) -> Iterator[Finding]:
    try:
        settings = load_settings()
    except SetupError as error:
        yield Finding("settings", str(error), passed=False)
        return
    limit = settings.hands_per_minute or "any number of"
    yield Finding("settings", f"commands {settings.scope}, {limit} hands a minute")
    yield from (Finding("settings", mistake, passed=False) for mistake in settings.mistakes)
    yield asyncio.run(_database(settings.database))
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


async def _database(path: Path) -> Finding:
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
    held = await census(path) if version else "0 hands"
    return Finding("database", f"{path} is sound, at format {version}{upgrade}. It has {held}")
