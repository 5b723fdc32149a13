from random import Random

import pytest

from tests.support.simcord_room.night import Night


@pytest.fixture(autouse=True)
def repeatable_computers(monkeypatch):
    chance = Random(1)
    monkeypatch.setattr("bot.games.holdem.computers.Random", lambda: chance)


@pytest.fixture
async def night(room, ann, bob, cy):
    return await Night(room, ann, bob, cy).start()


@pytest.fixture
def boss(room):
    return room.join("Boss", manager=True)
