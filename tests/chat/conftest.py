from contextlib import AsyncExitStack
from unittest.mock import patch

import pytest

from bot.clock import Clock
from bot.store.database import Database
from tests.support.simulated_time.disk import Disk


@pytest.fixture
async def database(path):
    """Without aiosqlite's thread, which simcord is slow to wait for. `tests/store` has that."""
    disk = Disk()
    disk.commit_takes = lambda: 0
    async with AsyncExitStack() as opened:
        with patch("aiosqlite.connect", disk.connect):
            database = await opened.enter_async_context(Database.open(path, Clock()))
        yield database
