"""Checks the leaderboards and the weekly post of a server that has turned some games off.

It is Monday noon. The expected scores come from the messages that the players saw.
"""

import asyncio
import re
from collections import Counter

from bot.poker.cards import NUMBERED
from bot.poker.odds import odds
from tests.scenarios.steps import public, sleep_until
from tests.support.host.simulated import A_MONDAY, DATABASE
from tests.support.records import query
from tests.support.standin import CHANNEL, GUILD

HOUR = 3600
DAY = 24 * HOUR
CLICKER = 1
ACE_PAYS = odds()[NUMBERED[1]].points


async def start(host, *games):
    await host.stop()
    await host.run(games=games)
    await host.join()


async def play(host, who, hands, **where):
    """Picks the ace and presses `Play again`. Returns the text of each hand."""
    message = await host.slash("poker", who, card="1", **where)
    texts = [message.text]
    while len(texts) < hands:
        await asyncio.sleep(1)
        message = await host.press(message, "Play again", who)
        texts.append(message.text)
    return texts


def wins_in(texts):
    return sum("you won the game" in text for text in texts)


def points_shown(texts):
    return sum(int(points) for text in texts for points in re.findall(r"\+(\d+) points", text))


def rows(board):
    """Returns each row's player and the first number after their name."""
    found = re.findall(r"Player(\d+)x.*? · ([\d,]+)", board.text)
    return [(int(who), int(score.replace(",", ""))) for who, score in found]


def menu_of(board):
    return [option["value"] for option in board.controls[0]["options"]]


def weekly_lines(host):
    [post] = [each.text for each in public(host) if "Last week's" in each.text]
    return post.splitlines()[2:]


async def test_minutes_of_clicking_do_not_win_a_week_of_poker(host):
    await start(host, "poker")
    await host.slash("setup", admin=True, results=CHANNEL)
    clicked = await play(host, CLICKER, 150)
    wins = Counter({CLICKER: wins_in(clicked)})
    points = Counter({CLICKER: ACE_PAYS * wins_in(clicked[:20])})
    for day in range(7):
        await sleep_until(host, A_MONDAY + day * DAY + HOUR)
        for who, hands in ((2, 6), (3, 4)):
            won = wins_in(await play(host, who, hands))
            wins[who] += won
            points[who] += ACE_PAYS * won

    board = await host.slash("leaderboard", CLICKER)
    assert rows(board) == points.most_common()
    assert menu_of(board) == ["points", "wins", "win-rate", "streak"]
    assert rows(await host.slash("leaderboard", by="wins")) == wins.most_common()
    [(winner, score)] = points.most_common(1)
    assert wins.most_common(1)[0][0] == CLICKER != winner

    await sleep_until(host, A_MONDAY + 7 * DAY)
    assert weekly_lines(host) == [
        f"**Player{winner}x** scored the most points in `/poker`: {score:,}."
    ]


async def test_deleting_your_records_does_not_bring_back_the_days_scoring_hands(host):
    elsewhere = {"guild": GUILD + 1, "channel": CHANNEL + 1}
    await start(host, "poker")
    await host.join(**elsewhere)
    await play(host, 1, 1, **elsewhere)
    await asyncio.sleep(DAY)
    await play(host, 1, 3)
    await host.press(await host.slash("forget-me"), "Delete")
    await start(host, "poker")

    second_try = await play(host, 1, 10)
    assert wins_in(second_try) and not points_shown(second_try)
    assert "your hands score again tomorrow" in second_try[0]
    assert rows(await host.slash("leaderboard")) == [(1, 0)]
    assert points_shown(await play(host, 1, 10, **elsewhere))

    midnight = A_MONDAY + DAY + 12 * HOUR
    assert query(DATABASE, "SELECT until FROM memories") == [(midnight,)]
    await sleep_until(host, midnight - 60)
    assert not points_shown(await play(host, 1, 10))
    await asyncio.sleep(60)
    assert points_shown(await play(host, 1, 10))


async def test_after_a_reset_of_the_whole_server_everyone_scores_afresh(host):
    await start(host, "poker")
    await play(host, 1, 1)
    await host.press(await host.slash("reset", admin=True), "Delete", admin=True)
    assert points_shown(await play(host, 1, 10))


async def test_a_game_that_is_off_is_on_no_board_and_in_no_weekly_post(host):
    await start(host, "poker", "duel", "daily")
    await host.slash("setup", admin=True, results=CHANNEL)
    assert points_shown(await play(host, 1, 10))
    old_board = await host.slash("leaderboard")

    await start(host, "duel", "daily")
    board = await host.slash("leaderboard")
    assert board.text.startswith("Duels") and menu_of(board) == ["duels", "daily"]
    assert "Points" not in board.text and "/poker" not in board.text
    for label in ("Wins", "Last week"):
        refusal = await host.choose(old_board, label)
        assert refusal.private and "turned off" in refusal.text
    await sleep_until(host, A_MONDAY + 7 * DAY)
    assert not [each for each in public(host) if "Last week's" in each.text]

    await start(host, "poker")
    assert len(rows(await host.slash("leaderboard"))) == 1
