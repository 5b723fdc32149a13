import pytest
import simcord

from bot.chat.client import PokerBot
from bot.config import Settings
from tests.chat.room import Room


@pytest.fixture
async def room(database, path, caplog):
    # Not `simcord.run`, which must be left in the context that entered it.
    env = simcord.Env(PokerBot(Settings(), database), shard_count=1)
    await env.start()
    yield Room(env, database, path)
    await env.shutdown()
    logged = [record.exc_info[1] for record in caplog.get_records("call") if record.exc_info]
    assert [error for error in env.errors if error not in logged] == []


@pytest.fixture
def ann(room):
    return room.join("Ann")


@pytest.fixture
def bob(room):
    return room.join("Bob")
