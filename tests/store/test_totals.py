import asyncio
import itertools
import random

import pytest

from bot.games.again import HandRequest
from bot.games.pick.store import play
from bot.poker.cards import NUMBERED
from bot.poker.hand import Player
from bot.store.deletion import DeletionTarget
from tests.support.records import (
    NEW_YEAR,
    assert_totals_match_a_recount,
    count,
    forget,
    give,
    query,
    server_context,
)
from tests.support.sweeps import sweep

DAY = 24 * 3600


@pytest.mark.parametrize("seed", [0, *map(sweep, range(1, 8))])
async def test_totals_equal_a_recount_across_boundaries_and_deletions(database, path, seed):
    chance, ids, write = random.Random(seed), itertools.count(1), server_context(database).write
    deletions, periods = 0, set()
    for midnight in range(NEW_YEAR - 5 * DAY, NEW_YEAR + 36 * DAY, DAY):
        for now in (midnight - 1, midnight):
            players = [Player(chance.randint(1, 3), chance.randint(8, 9)) for _ in range(99)]
            requests = [
                write(
                    play,
                    HandRequest(player, (n := next(ids)), n, now),
                    NUMBERED[chance.randint(1, 13)],
                )
                for player in players[: chance.choice([1, 3, 10, 99])]
            ]
            await asyncio.gather(*requests)
        periods |= {period for (period,) in query(path, "SELECT period FROM totals")}
        if chance.random() < 0.25:
            who = [("user_id", chance.randint(1, 3)), ("server_id", chance.randint(8, 9))]
            chosen = dict(chance.sample(who, chance.randint(1, 2)))
            deletions += (await forget(database, DeletionTarget(**chosen), midnight)).records
        assert_totals_match_a_recount(path)
    assert deletions and count(path, "hands")
    assert periods >= {"2025-12", "2026-01", "2026-02", "2025-W52", "2026-W01"}


async def test_a_forgotten_name_is_gone_from_the_files(database, path):
    await give(database, Player(1, 9, "Unmistakable"), "wl")
    await give(database, Player(2, 9, "Bystander"), "w")
    await forget(database, DeletionTarget(user_id=1))
    stored = b"".join(file.read_bytes() for file in (path, path.with_name("poker.db-wal")))
    assert b"Bystander" in stored and b"Unmistakable" not in stored


async def test_deleting_needs_someone_named(database):
    with pytest.raises(ValueError, match="name a user"):
        await forget(database, DeletionTarget())
