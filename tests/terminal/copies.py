"""A database in use, and the things that happen to it between a host's commands."""

import asyncio
import shutil
import time
from pathlib import Path

from bot.config import load_settings
from bot.store import schema
from bot.store.copies import backups, record_files
from bot.terminal.reviving import revive_in_place
from tests.support.records import apart, query

DATABASE, SAMPLES = Path("poker.db"), Path(__file__).parents[1] / "databases"
DAY = 24 * 3600
WAITING = """SELECT seed FROM players UNION SELECT seed FROM draws UNION SELECT seed FROM duels
    UNION SELECT seed FROM holdem_events WHERE stage != 'over'"""


def in_use(version=12):
    """Puts a database here with a game of every kind in progress, and starts the bot on it."""
    shutil.copy(SAMPLES / f"format-{version}.sqlite", DATABASE)
    query(DATABASE, "PRAGMA journal_mode = WAL")
    return start()


def start():
    """Does what the bot's start does, and returns what it says if the database is a copy."""

    async def prepare():
        await schema.prepare(DATABASE, create=True)
        return await revive_in_place(DATABASE.absolute(), load_settings().backups, time.time())

    return " ".join(apart(asyncio.run, prepare()))


def back_up(day=0):
    """Makes one of the bot's own backups, so many days from today, and returns its path."""

    async def make():
        [own_id] = await record_files.possible_ids(DATABASE)
        index = await backups.index_of(DATABASE, own_id, load_settings().backups)
        return await backups.make(index, time.time() + day * DAY)

    return apart(asyncio.run, make())


def seeds():
    return set(query(DATABASE, WAITING))


def lose(pattern="poker.db*"):
    for path in Path().glob(pattern):
        shutil.rmtree(path) if path.is_dir() else path.unlink()


def go_to(folder, monkeypatch):
    folder.mkdir(exist_ok=True)
    monkeypatch.chdir(folder)
