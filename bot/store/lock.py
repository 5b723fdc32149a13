"""Keeps a second copy of the bot off a database."""

import os
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.store.connecting import UnusableDatabase, connect
from bot.store.files import beside


class AlreadyRunning(UnusableDatabase):
    pass


@asynccontextmanager
async def only_bot_on(path: Path) -> AsyncIterator[None]:
    """Raises `AlreadyRunning` if another bot is using the database, and otherwise keeps others off.

    It holds SQLite's lock on an empty file beside the database. That works on every system, ends
    with the process however it dies, and leaves the database itself open to the host's other
    commands.
    """
    async with connect(beside(path, "lock"), create=True, timeout=0.5) as sql:
        try:
            await sql.script("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise AlreadyRunning(
                f"Another copy of pokerbot is already running on {path}. Stop that one first: "
                "two copies would each answer some commands."
            ) from None
        yield


async def is_running(path: Path) -> bool:
    if not os.path.exists(beside(path, "lock")):
        return False
    try:
        async with only_bot_on(path):
            return False
    except UnusableDatabase as fault:
        return isinstance(fault, AlreadyRunning)
