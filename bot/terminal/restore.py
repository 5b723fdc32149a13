"""`pokerbot restore` lists the copies of the database, and puts one in its place.

A restore prepares the copy in a work folder, and saves a safety copy of the present database. Until
then it has changed none of that database's data. One rename then puts the new database in place, so
a restore that is killed leaves either the old database or the new one.
"""

import os
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from bot.logs import printable
from bot.poker.refusal import Refusal
from bot.store import deletion_record, files, schema
from bot.store.connecting import UnusableDatabase, connect
from bot.store.copies import marks, record_files, safety_copies
from bot.store.deletion_record import DeletionRecord, database_id
from bot.store.lock import AlreadyRunning, only_bot_on
from bot.store.sql import Sql
from bot.terminal.contents import describe_contents
from bot.terminal.reviving import changing, drop_seeds, repeat_deletions
from bot.text.english import count

_FIRST_FORMAT_WITH_A_SECRET = 13


class Replaced(NamedTuple):
    """What a restore needs to know of the database that it replaces."""

    record: DeletionRecord
    last_hand_number: int


def work_folder(database: Path) -> Path:
    return files.beside(database, "work")


async def list_copies(database: Path, folder: Path | None) -> Path | None:
    """Prints the database's own copies, and returns its newest backup."""
    backups = await record_files.backups_of(database, folder)
    for made_at, path in (*backups, *sorted(safety_copies.listed(database), reverse=True)):
        file = path / database.name if path.is_dir() else path
        print(printable(f"{datetime.fromtimestamp(made_at, UTC):%Y-%m-%d %H:%M} UTC  {file}"))
    if backups:
        print("Restore one with: pokerbot restore FILE")
        return backups[0].path
    print("The bot has made no backup yet.")
    if folder and (others := list(folder.glob("*.db"))):
        print(
            printable(f"{folder} has {count(len(others), 'file')} that it did not make here."),
            "To restore one all the same: pokerbot restore FILE",
        )
    return None


async def restore(database: Path, folder: Path | None, source: Path, now: float) -> list[str]:
    """Puts `source` in the database's place, and returns what the host should be told."""
    database = Path(os.path.realpath(database))
    if not source.is_file() or (database.exists() and source.samefile(database)):
        raise Refusal(
            "{path} is no copy of the database. `pokerbot restore` lists them.", path=str(source)
        )
    async with bot_stopped(database):
        work = work_folder(database)
        shutil.rmtree(work, ignore_errors=True)
        work.mkdir(mode=0o700)
        try:
            told = await _restore(database, folder, source, work, now)
        finally:
            shutil.rmtree(work, ignore_errors=True)
    return [
        f"Restored {source}: {await describe_contents(database)}.",
        *told,
        "Start the bot again.",
    ]


@asynccontextmanager
async def bot_stopped(database: Path) -> AsyncIterator[None]:
    """Refuses if the bot is running, and keeps it from starting meanwhile."""
    try:
        async with only_bot_on(database):
            yield
    except AlreadyRunning:
        raise Refusal("The bot is running, so nothing was changed. Stop it first.") from None


async def _restore(
    database: Path, folder: Path | None, source: Path, work: Path, now: float
) -> list[str]:
    new, last_mark = work / "new.db", marks.read(database) or 0
    version = await _copy_and_upgrade(source, new)
    ids_here, replaced = await record_files.possible_ids(database), await _read_replaced(database)

    async with changing(new) as sql:
        if replaced:
            await _carry_on_from(replaced, sql, version)
        own_id = database_id((await deletion_record.read(sql)).secret)
        records = await record_files.find(database, own_id, folder, source)
        if replaced and database_id(replaced.record.secret) == own_id:
            records.append(replaced.record)

        # A mark that some other database left here says nothing about this one's seeds.
        own_mark = await marks.stored(sql)
        was_played_on_here = own_id in ids_here and last_mark > own_mark
        is_move = await marks.is_moving(sql, now) and not was_played_on_here
        told = ["Games in progress go on." if is_move else await drop_seeds(sql, now)]
        if records or not is_move:
            told.append(await repeat_deletions(sql, records, now))
        new_mark = max(own_mark, last_mark) + 1
        await marks.store(sql, new_mark, previous_mark=last_mark)
        record = await deletion_record.read(sql)
    await files.clean(new)

    # The record is saved before the database that may hold its only copy is replaced.
    # The backups' disk may be full or read-only, so the file there is left to the bot's start.
    await record_files.save(record, database, folder=None)
    if aside := _copy_aside(database, work, now):
        told.append(f"The database that it replaced is in {aside} for a week.")
    marks.write(
        database, last_mark
    )  # Without this file, a start would take the new one for a copy.
    files.replace_database(database, new)
    marks.write(database, new_mark)
    if is_move and not await _spend(source):
        told.append(f"Delete {source}, so that its games cannot go on in a second place.")
    return told


async def _copy_and_upgrade(source: Path, copy: Path) -> int:
    """Returns the format that the source is in."""
    try:
        await schema.back_up_any_format(source, copy)
        version = await schema.check(copy, thorough=True)
    except UnusableDatabase as fault:
        cause = str(fault.__cause__ or "it is damaged, or not of this pokerbot")
        if isinstance(fault, schema.FromNewerVersion):
            cause = "it is from a newer pokerbot, so upgrade this one first"
        raise Refusal(
            "Cannot restore {path}: {cause}. Nothing was changed.", path=str(source), cause=cause
        ) from None
    if not version:
        raise Refusal(
            "{path} is empty, so nothing was changed. Try another copy.", path=str(source)
        )
    async with connect(copy) as sql:
        await schema.upgrade(copy, sql)
    return version


async def _read_replaced(database: Path) -> Replaced | None:
    """Returns None if the database is lost or damaged. Otherwise also leaves it as one file."""
    try:
        marks.require_own_log(database)
        await files.fold_in_log(database)
        async with schema.snapshot(database) as sql:
            last_hand_number = await sql.value("SELECT last_hand_number FROM state")
            return Replaced(await deletion_record.read(sql), last_hand_number)
    except files.InUse:
        raise Refusal(
            "Another program has {path} open, so nothing was changed. Close it first.",
            path=str(database),
        ) from None
    except UnusableDatabase as fault:
        if (
            fault.is_temporary
        ):  # With a full disk, the log may still hold hands that the file lacks.
            raise
        return None


async def _carry_on_from(replaced: Replaced, sql: Sql, version: int) -> None:
    # Numbers go on from the replaced database's, so that an old button fits no new hand. If that
    # database is lost, the numbers of the lost hands are used again.
    await sql.run(
        "UPDATE state SET last_hand_number = max(last_hand_number, :number)",
        number=replaced.last_hand_number,
    )
    if version < _FIRST_FORMAT_WITH_A_SECRET:
        # Nothing says whose copy it is, so it is taken for one of the database that it replaces.
        await sql.run("UPDATE state SET secret = :secret", secret=replaced.record.secret)


def _copy_aside(database: Path, work: Path, now: float) -> Path | None:
    """Copies the database's files as they are, and returns their folder if there were any."""
    present = [file for file in files.with_side_files(database) if file.exists()]
    if not present:
        return None
    unfinished = work / "replaced"
    unfinished.mkdir(mode=0o700)
    for file in present:
        files.flush(Path(shutil.copy(file, unfinished)))
    return unfinished.rename(safety_copies.folder_for_replaced(database, now))


async def _spend(source: Path) -> bool:
    """Makes a file for moving into a plain copy, and returns False if it cannot be written."""
    try:
        async with connect(source) as sql:
            await sql.run("UPDATE state SET moved_at = NULL")
    except UnusableDatabase:
        return False
    return True
