"""The record of deletions as files, so that it survives the loss of the database.

One file is beside the database and one is with its backups, which may be on another disk.
"""

import asyncio
import glob
import json
from contextlib import suppress
from pathlib import Path

from bot.store import files
from bot.store.connecting import UnusableDatabase, connect
from bot.store.copies import backups, marks
from bot.store.copies.copy import Copy
from bot.store.deletion_record import DeletionRecord, PastDeletion, database_id

_ENDING = ".deletions.json"


async def save(record: DeletionRecord, database: Path, folder: Path | None) -> None:
    stored = {
        "secret": record.secret.hex(),
        "days_run": record.days_run,
        "deletions": [
            (each.hash.hex(), each.made_at, each.kept_until_day) for each in record.deletions
        ],
    }
    for file in await _places(database, database_id(record.secret), folder):
        await asyncio.to_thread(files.write_whole, file, json.dumps(stored))


async def find(
    database: Path, own_id: str, folder: Path | None, source: Path | None = None
) -> list[DeletionRecord]:
    """Returns every record of this database that can be read.

    If `source` is a backup that is being restored, the record that came with it counts too.
    """
    places = await _places(database, own_id, folder)
    if source:
        prefix = source.name.rsplit("-", 2)[0]
        places.append(source.with_name(f"{prefix}{_ENDING}"))
    records = filter(None, map(_read, places))
    return [record for record in records if database_id(record.secret) == own_id]


async def possible_ids(database: Path) -> set[str]:
    """Returns the database's id. If it is lost, returns those of the records that it left."""
    with suppress(UnusableDatabase):
        marks.require_own_log(database)
        async with connect(database) as sql:
            return {database_id(await sql.value("SELECT secret FROM state"))}
    start = files.beside(database, "")
    left = start.parent.glob(f"{glob.escape(start.name)}*{_ENDING}")
    return {database_id(record.secret) for record in filter(None, map(_read, left))}


async def backups_of(database: Path, folder: Path | None) -> list[Copy]:
    """Returns the backups of the database at this path, even if it is lost, the newest first."""
    if folder is None:
        return []
    return await backups.listed(database, await possible_ids(database), folder)


async def _places(database: Path, own_id: str, folder: Path | None) -> list[Path]:
    # The name holds the id, so that a new, empty database cannot write over a lost one's record.
    places = [files.beside(database, f"{own_id}{_ENDING}")]
    if folder and folder.is_dir():
        index = await backups.index_of(database, own_id, folder)
        places.append(folder / f"{index.prefix}{_ENDING}")
    return places


def _read(file: Path) -> DeletionRecord | None:
    with suppress(OSError, ValueError, KeyError, TypeError):
        stored = json.loads(file.read_bytes())
        deletions = tuple(
            PastDeletion(bytes.fromhex(hashed), made_at, kept_until_day)
            for hashed, made_at, kept_until_day in stored["deletions"]
        )
        return DeletionRecord(bytes.fromhex(stored["secret"]), stored["days_run"], deletions)
    return None
