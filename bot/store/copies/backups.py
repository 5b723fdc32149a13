"""The backups that the bot makes by itself: one for each of the last seven days on which it ran.

Each database has an index in the backups' folder, which lists its backups in the order that they
were made. The bot offers and deletes only what its own index lists, so the folder can also hold
the host's copies and another bot's.
"""

import json
import os
import shutil
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from hashlib import sha256
from pathlib import Path

from bot.store import files, schema
from bot.store.connecting import UnusableDatabase
from bot.store.copies import unindexed_backups
from bot.store.copies.copy import DAYS_KEPT, STAMP, Copy

JOB = "backup"

_INDEX_ENDING = ".index.json"
_ROOM_FOR_PLAY = 50 << 20  # A backup leaves this many bytes free.


@dataclass(frozen=True)
class Index:
    """The backups of one database in one folder."""

    folder: Path
    prefix: str  # The names of all its files start with this.
    database: Path
    database_id: str
    copies: tuple[Copy, ...] = ()  # The newest is last.


async def index_of(database: Path, database_id: str, folder: Path) -> Index:
    """Returns the database's index, or a new one if it has none in this folder yet."""
    database = Path(os.path.realpath(database))
    if index := _find(database, {database_id}, folder):
        return replace(index, database=database)
    tag = sha256(database_id.encode() + os.fsencode(database)).hexdigest()[:8]
    copies = await unindexed_backups.find(database, {database_id}, folder)
    return Index(folder, f"{database.stem}-{tag}", database, database_id, copies)


async def listed(database: Path, database_ids: Collection[str], folder: Path) -> list[Copy]:
    """Returns the backups of a database that may be lost, with the newest first.

    `database_ids` are the ids that it may have. If there are none, its path alone decides.
    """
    database = Path(os.path.realpath(database))
    if index := _find(database, database_ids, folder):
        return list(reversed(index.copies))
    return list(reversed(await unindexed_backups.find(database, database_ids, folder)))


def has_backup_of(index: Index, now: float) -> bool:
    """Says whether the newest backup was made on the same day as `now`."""
    return bool(index.copies) and _day(index.copies[-1].made_at) == _day(now)


async def make(index: Index, now: float) -> Path:
    """Makes and checks a backup, and only then deletes those that it replaces."""
    index.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    copy = Copy(now, index.folder / f"{index.prefix}-{datetime.fromtimestamp(now, UTC):{STAMP}}.db")
    unchecked = index.folder / f"{index.prefix}.unchecked"
    files.remove_database(unchecked)  # A crash may have left one.
    _require_room(index)
    try:
        await files.backup(index.database, unchecked)
        await schema.check(unchecked, thorough=True)
        copies = (*(each for each in index.copies if each.path != copy.path), copy)
        # The index comes first, so that a crash cannot leave a backup that nothing lists.
        _write(replace(index, copies=copies))
        unchecked.replace(copy.path)
    finally:
        files.remove_database(unchecked)
    for surplus in set(copies) - _worth_keeping(copies):
        surplus.path.unlink(missing_ok=True)
    return copy.path


def _worth_keeping(copies: tuple[Copy, ...]) -> set[Copy]:
    """Returns the last backup of each of the last days. Order decides which are last, not dates."""
    last_of_day: dict[date, Copy] = {}
    for copy in reversed(copies):
        last_of_day.setdefault(_day(copy.made_at), copy)
    return set(list(last_of_day.values())[:DAYS_KEPT])


def _day(moment: float) -> date:
    return datetime.fromtimestamp(moment, UTC).date()


def _require_room(index: Index) -> None:
    present = [file for file in files.with_side_files(index.database) if file.exists()]
    size = sum(file.stat().st_size for file in present)
    if shutil.disk_usage(index.folder).free < size + _ROOM_FOR_PLAY:
        raise UnusableDatabase(
            f"The disk of {index.folder} is too full for a backup. Free some space."
        )


def _find(database: Path, database_ids: Collection[str], folder: Path) -> Index | None:
    """Finds the index that was written for this path, or else for one that the database has left.

    An id alone is not enough, because a second bot can be started on a copy of the first's data.
    """
    indexes = [index for index in _read_all(folder) if index.copies]
    if database_ids:
        indexes = [index for index in indexes if index.database_id in database_ids]
    candidates = [index for index in indexes if index.database == database]
    if database_ids and not candidates:
        candidates = [index for index in indexes if not os.path.exists(index.database)]
    return max(candidates, key=lambda index: index.copies[-1].made_at, default=None)


def _read_all(folder: Path) -> Iterator[Index]:
    for file in folder.glob(f"*{_INDEX_ENDING}"):
        # Another user's index may be unreadable, and is none of this bot's business.
        with suppress(OSError, ValueError, KeyError, TypeError):
            stored = json.loads(file.read_bytes())
            copies = [Copy(made_at, folder / name) for name, made_at in stored["copies"]]
            yield Index(
                folder=folder,
                prefix=file.name.removesuffix(_INDEX_ENDING),
                database=Path(os.path.realpath(folder.parent / stored["database"])),
                database_id=stored["database_id"],
                copies=tuple(copy for copy in copies if copy.path.exists()),
            )


def _write(index: Index) -> None:
    database = str(index.database)
    if index.database.parent == Path(os.path.realpath(index.folder.parent)):
        # The folder that holds them both can then be renamed or copied.
        database = index.database.name
    stored = {
        "database": database,
        "database_id": index.database_id,
        "copies": [(copy.path.name, copy.made_at) for copy in index.copies],
    }
    files.write_whole(index.folder / f"{index.prefix}{_INDEX_ENDING}", json.dumps(stored, indent=1))
