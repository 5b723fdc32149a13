from contextlib import AsyncExitStack
from functools import lru_cache
from unittest.mock import patch

import pytest

from bot.clock import Clock
from bot.pictures.oval import OvalTable
from bot.store.database import Database
from tests.support.simulated_time.disk import Disk

_draw_table = lru_cache(maxsize=1000)(OvalTable.png)


@pytest.fixture(autouse=True)
def tables_drawn_once(monkeypatch):
    """Draws each different table only once. Most tests begin with the same cards and names."""
    monkeypatch.setattr(OvalTable, "png", _draw_table)


@pytest.fixture
async def database(path):
    """Opens the database without aiosqlite's thread, which simcord is slow to wait for."""
    disk = Disk()
    disk.commit_takes = lambda: 0
    async with AsyncExitStack() as opened:
        with patch("aiosqlite.connect", disk.connect):
            database = await opened.enter_async_context(Database.open(path, Clock()))
        yield database
