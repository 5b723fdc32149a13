"""`pokerbot restore` and `pokerbot move`."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path

from bot.clock import Clock
from bot.logs import printable
from bot.poker.refusal import Refusal
from bot.store import backups, files, marks, schema
from bot.store.connecting import UnusableDatabase, connect
from bot.store.lock import AlreadyRunning, sole_bot
from bot.terminal.census import census
from bot.terminal.reviving import catch_up, changing, drop_seeds, make_safe
from bot.text.english import count


def list_copies(database: Path, folder: Path | None) -> Path | None:
    """Returns the newest backup."""
    made = backups.listed(database, folder)
    for made_at, path in sorted([*made, *backups.set_aside(database)], reverse=True):
        file = path / database.name if path.is_dir() else path
        print(printable(f"{datetime.fromtimestamp(made_at, UTC):%Y-%m-%d %H:%M} UTC  {file}"))
    print("Restore one with: pokerbot restore FILE" if made else "The bot has made no backup yet.")
    return made[0].path if made else None


async def restore(database: Path, source: Path) -> None:
    """All is done on a file beside the database, which then takes its place."""
    database, now = Path(os.path.realpath(database)), Clock().now()
    if not source.is_file() or (database.exists() and source.samefile(database)):
        raise Refusal("{} is no copy of the database. `pokerbot restore` lists them.", str(source))
    async with _stopped(database):
        work = files.beside(database, "restoring")
        try:
            said = await _prepare(database, source, work, now)
            if present := [file for file in files.with_side_files(database) if file.exists()]:
                aside = backups.folder_for_replaced(database, now)
                aside.mkdir(mode=0o700)
                for file in present:
                    file.rename(aside / file.name)
                said.append(f"The database that it replaced is in {aside} for a week.")
            work.rename(database)
        finally:
            _remove(work)
    print(printable(f"Restored {source}: {await census(database)}."))
    print(*map(printable, said), "Start the bot again.", sep="\n")


async def move(database: Path, copy: Path) -> None:
    now = Clock().now()
    async with _stopped(database):
        await schema.prepare(database)
        await make_safe(database)
        await files.backup(database, copy)
        mark = (marks.read(database) or 0) + 1
        async with connect(copy) as sql:
            await sql.run("UPDATE state SET mark = :mark, moved_at = :now", mark=mark, now=int(now))
        async with connect(database) as sql:
            await marks.store(sql, mark)
        marks.remove(database)  # what stays here is the copy now
    print(printable(f"Saved {copy}: {await census(copy)}. Do not start the bot here again."))
    print(printable(f"On the new machine, within two days, run: pokerbot restore {copy.name}"))


async def _prepare(database: Path, source: Path, work: Path, now: float) -> list[str]:
    """Returns what the host should be told."""
    _remove(work)
    try:
        await files.backup(source, work)
        version = await schema.check(work, thorough=True)
    except UnusableDatabase as fault:
        cause = str(fault.__cause__ or "it is damaged, or not of this pokerbot")
        raise Refusal("Cannot restore {}: {}. Nothing was changed.", str(source), cause) from None
    if not version:
        raise Refusal("{} is empty, so nothing was changed. Try another copy.", str(source))
    async with connect(work) as sql:
        await schema.upgrade(work, sql)
    async with changing(work) as sql:
        is_moving = await marks.is_moving_here(database, sql, now)
        ended = 0 if is_moving else await drop_seeds(sql, now)
        said = ["Games in progress go on." if is_moving else _ended(ended)]
        if database.exists():
            said.append(await catch_up(sql, database, now))
        mark = max(await sql.value("SELECT mark FROM state"), marks.read(database) or 0) + 1
        await marks.store(sql, mark)
    await files.clean(work)
    if is_moving and os.access(source, os.W_OK):  # a second time, its seeds may have been shown
        async with connect(source) as sql:
            await marks.store(sql, mark)
    marks.write(database, mark)
    return said


def _ended(games: int) -> str:
    ended = f", and {count(games, 'game')} in progress ended with no points" * bool(games)
    return f"Its seeds may have been shown since, so there are new ones{ended}."


@asynccontextmanager
async def _stopped(database: Path) -> AsyncIterator[None]:
    try:
        async with sole_bot(database):
            yield
    except AlreadyRunning:
        raise Refusal("The bot is running, so nothing was changed. Stop it first.") from None


def _remove(path: Path) -> None:
    for file in files.with_side_files(path):
        file.unlink(missing_ok=True)
