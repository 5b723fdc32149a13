"""Gets the database ready for the bot to run on."""

import logging
import os
import shutil

from bot.config import Settings, SetupError
from bot.store import schema
from bot.store.copies import marks, record_files
from bot.terminal.restore import work_folder
from bot.terminal.reviving import revive_in_place

log = logging.getLogger(__name__)


async def prepare_database(settings: Settings, now: float) -> None:
    """Creates or upgrades the database. If it is a copy, treats it as a restored backup."""
    path = settings.database
    marks.require_own_log(path)
    is_new = not (os.path.isfile(path) and path.stat().st_size)
    if is_new and await record_files.backups_of(path, settings.backups):
        # A host might not notice for weeks that the bot had started afresh.
        raise SetupError(
            f"{path} is missing or empty, but it has backups. Run `pokerbot restore`, or to start "
            f"afresh, move the backups that it lists out of {settings.backups}."
        )
    await schema.prepare(path, create=True)
    # A restore that was killed leaves its work folder behind.
    shutil.rmtree(work_folder(path), ignore_errors=True)
    changes = await revive_in_place(path, settings.backups, now)
    if changes and not is_new:
        log.warning(
            "This database is a copy. %s To move the bot with its games, use `pokerbot move`",
            " ".join(changes),
        )
