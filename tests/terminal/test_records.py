from pathlib import Path

import pytest

from bot.poker.hand import Player
from tests.records import give


@pytest.fixture
async def played(database):
    await give(database, Player(1, 8, "Ann"), "wlwlw")
    await give(database, Player(2, 8, "Bob\x1b[2J"), "wwl")
    await give(database, Player(1, 9, "Ann"), "t")
    await give(database, Player(3, 3, "Alone"), "w")


def words(text):
    return [" ".join(line.split()) for line in text.splitlines() if line]


def test_leaderboard_prints_each_servers_board(pokerbot, played):
    assert words(pokerbot("leaderboard").out) == [
        "Wins, all time, in server 8",
        "1. Ann 3–2–0",
        r"2. Bob\x1b[2J 2–1–0",
        "Wins, all time, in server 9",
        "1. Ann 0–0–1",
    ]
    streaks = words(pokerbot("leaderboard", "--by", "streak", "--server", 8).out)
    assert len(streaks) == 3 and streaks[2] == "2. Ann 1 in a row · 3–2–0"
    assert "no page 2" in pokerbot("leaderboard", "--page", 2).out


def test_a_missing_database_is_named_and_not_made(pokerbot):
    done = pokerbot("leaderboard")
    assert done.status == 2 and "no database" in done.err
    assert not Path("poker.db").exists()
