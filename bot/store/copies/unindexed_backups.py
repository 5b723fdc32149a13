"""Finds the backups that version 2.0 made, which no index lists. A new index starts with them."""

import glob
from collections.abc import Collection
from pathlib import Path

from bot.store.connecting import UnusableDatabase, connect
from bot.store.copies.copy import Copy, time_of_stamp
from bot.store.deletion_record import database_id

# The bot's own backup was made by a job, so it holds that job, already due. The host's does not.
_SECRET_OF_A_BOTS_BACKUP = """
    SELECT secret FROM state, pragma_user_version
    WHERE user_version <= 15
        AND EXISTS (SELECT 1 FROM jobs WHERE kind = 'backup' AND due < :made_at + 1)
"""


async def find(database: Path, database_ids: Collection[str], folder: Path) -> tuple[Copy, ...]:
    """Returns them with the newest last. With no `database_ids`, those of any database count."""
    found = []
    for path in sorted(folder.glob(f"{glob.escape(database.stem)}-????????-??????.db")):
        made_at = time_of_stamp(path.stem.removeprefix(f"{database.stem}-"))
        if made_at is None:
            continue
        try:
            async with connect(path) as sql:
                secret = await sql.value(_SECRET_OF_A_BOTS_BACKUP, made_at=made_at)
        except UnusableDatabase:
            continue
        if secret and (not database_ids or database_id(secret) in database_ids):
            found.append(Copy(made_at, path))
    return tuple(found)
