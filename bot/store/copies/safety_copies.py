"""The copies beside the database: its file before an upgrade, and one that a restore replaced."""

import re
import shutil
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from bot.store.copies.copy import DAYS_KEPT, STAMP, Copy, time_of_stamp
from bot.store.sql import Sql

# These are what the two names add to the database's own.
_ENDINGS = r"\.v\d+-(\d{8}-\d{6})-\d{6}\.bak", r"\.replaced-(\d{8}-\d{6})-\d{6}"


def file_for_upgrade(database: Path, version: int, now: float) -> Path:
    return Path(f"{database}.v{version}-{datetime.fromtimestamp(now, UTC):{STAMP}-%f}.bak")


def folder_for_replaced(database: Path, now: float) -> Path:
    return Path(f"{database}.replaced-{datetime.fromtimestamp(now, UTC):{STAMP}-%f}")


def listed(database: Path) -> list[Copy]:
    found = []
    for path in database.parent.glob("*"):
        for ending in _ENDINGS:
            name = re.fullmatch(re.escape(database.name) + ending, path.name)
            if name and (made_at := time_of_stamp(name[1])) is not None:
                found.append(Copy(made_at, path))
    return found


async def expired(sql: Sql, present: Sequence[Copy]) -> list[Copy]:
    """Notes the day on which each copy is first seen, and returns those whose week has passed."""
    today = await sql.value("SELECT days_run FROM state")
    known = await sql.run("SELECT name, kept_until_day FROM set_aside_copies")
    kept_until = {row["name"]: row["kept_until_day"] for row in known}
    names = {copy.path.name for copy in present}
    for name in kept_until.keys() - names:
        await sql.run("DELETE FROM set_aside_copies WHERE name = :name", name=name)
    for name in names - kept_until.keys():
        kept_until[name] = today + DAYS_KEPT
        await sql.insert("set_aside_copies", name=name, kept_until_day=kept_until[name])
    return [copy for copy in present if kept_until[copy.path.name] <= today]


def delete(copy: Copy) -> None:
    if copy.path.is_dir():
        shutil.rmtree(copy.path)
    else:
        copy.path.unlink()
