"""The copies that the bot makes by itself, and their end after a week."""

import glob
import re
import shutil
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from bot.store import files, schema
from bot.store.connecting import UnusableDatabase

JOB = "backup"
DAY = 24 * 3600
KEPT_FOR = 7 * DAY

_STAMP = "%Y%m%d-%H%M%S"
_ROOM_FOR_PLAY = 50 << 20  # bytes that a backup leaves free


class Copy(NamedTuple):
    made_at: float
    path: Path


def listed(database: Path, folder: Path | None) -> list[Copy]:
    """The newest first."""
    found = folder.glob(f"{glob.escape(database.stem)}-????????-??????.db") if folder else ()
    return _dated(list(found))


def set_aside(database: Path) -> list[Copy]:
    """Those from before an upgrade, and the folders of those that a restore replaced."""
    replaced = database.parent.glob(f"{glob.escape(database.name)}.replaced-*")
    return _dated([*files.upgrade_copies(database), *replaced])


def folder_for_replaced(database: Path, now: float) -> Path:
    return Path(f"{database}.replaced-{datetime.fromtimestamp(now, UTC):{_STAMP}-%f}")


async def make(database: Path, folder: Path, now: float) -> Path:
    """It gets its name only once it has been checked."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    copy = folder / f"{database.stem}-{datetime.fromtimestamp(now, UTC):{_STAMP}}.db"
    unchecked = folder / f"{database.stem}.unchecked"
    for leftover in folder.glob(f"{glob.escape(unchecked.name)}*"):  # of a crash
        leftover.unlink()
    size = sum(file.stat().st_size for file in files.with_side_files(database) if file.exists())
    if shutil.disk_usage(folder).free < size + _ROOM_FOR_PLAY:
        raise UnusableDatabase(f"The disk of {folder} is too full for a backup. Free some space.")
    try:
        await files.backup(database, unchecked)
        await schema.check(unchecked, thorough=True)
        return unchecked.replace(copy)
    finally:
        unchecked.unlink(missing_ok=True)


def expire(database: Path, folder: Path | None, now: float) -> None:
    """The newest backup stays until there is a newer, so that a bad week cannot leave none."""
    for made_at, path in (*listed(database, folder)[1:], *set_aside(database)):
        if now < made_at + KEPT_FOR:
            continue
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()


def _dated(paths: list[Path]) -> list[Copy]:
    """By their names, since copying a file changes its own date."""
    stamps = ((re.findall(r"-(\d{8}-\d{6})", path.name), path) for path in paths)
    copies = (
        Copy(datetime.strptime(found[-1], _STAMP).replace(tzinfo=UTC).timestamp(), path)
        for found, path in stamps
        if found
    )
    return sorted(copies, reverse=True)
