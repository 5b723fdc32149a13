"""The upgrade to format 19 does the work that earlier upgrades left to jobs."""

import json
from pathlib import Path

import pytest

from bot.games.holdem.store import hands, rows
from bot.store import schema
from bot.store.connecting import UnusableDatabase
from tests.support.records import query

RELEASED = Path(__file__).parents[1] / "databases/format-15.sqlite"
STACKS = "SELECT event, number, finishing_stacks FROM holdem_hands"


@pytest.fixture
def half_done():
    """In this sample, both jobs are waiting, and only some hands have their stacks."""
    path = Path("poker.db")
    path.write_bytes(RELEASED.read_bytes())
    assert {stacks is None for _, _, stacks in query(path, STACKS)} == {True, False}
    return path


def stacks_of(path, event):
    return query(path, "SELECT finishing_stacks FROM holdem_hands WHERE event = ?", event)


async def test_every_finished_hand_gets_its_stacks_and_the_jobs_go(half_done):
    await schema.prepare(half_done)
    async with schema.snapshot(half_done) as sql:
        for event, number, stacks in query(half_done, STACKS):
            hand = await hands.one(sql, await rows.load(sql, event), number)
            assert stacks == (json.dumps(hand.finishing_stacks) if hand.is_over else None)
    kinds = {kind for (kind,) in query(half_done, "SELECT kind FROM jobs")}
    assert kinds and not kinds & {"record-stacks", "count-events"}


@pytest.mark.parametrize("damage", ["moves = '1 1 1'", "stacks = '['", "rules_version = 99"])
async def test_a_damaged_hand_is_left_alone_and_later_hands_are_recorded(half_done, caplog, damage):
    query(
        half_done,
        """INSERT INTO holdem_hands (event, number, entries, stacks, small_blind, big_blind, moves)
            VALUES (10, 0, '[1, 2]', '[500, 500]', 10, 20, 'fold')""",
    )
    query(half_done, f"UPDATE holdem_hands SET {damage} WHERE number = 0")
    await schema.prepare(half_done)
    (damaged,), (later,) = stacks_of(half_done, 10)
    assert damaged is None and later is not None
    assert "Hand 0 of hold'em game 10 cannot be replayed" in caplog.text


async def test_a_python_step_applies_wholly_or_not_at_all(half_done):
    before = query(half_done, STACKS)
    query(
        half_done,
        """CREATE TRIGGER fails BEFORE DELETE ON jobs WHEN old.kind = 'record-stacks'
            BEGIN SELECT raise(ABORT, 'no'); END""",
    )
    with pytest.raises(UnusableDatabase, match="It is whole, at format 18"):
        await schema.prepare(half_done)
    assert query(half_done, STACKS) == before
    assert query(half_done, "PRAGMA user_version") == [(18,)]


async def test_games_in_play_come_before_the_events_that_are_still_to_be_counted(half_done):
    query(half_done, "UPDATE holdem_events SET is_counted = 0 WHERE number = 10")
    await schema.prepare(half_done)
    assert query(half_done, "SELECT number FROM matches ORDER BY deadline, number")[-1] == (10,)
