import re

import pytest

from bot.poker.hand import Game, Player
from tests.support.records import NEW_YEAR, give, query


def rows(reply):
    return re.findall(
        r"^\*\*(\d+)\.\*\* (.*?) · (.*?)(?: \*\*◂\syou\*\*)?$", reply.text, re.MULTILINE
    )


async def seat(room, *wins, names=None):
    for n, won in enumerate(wins, 1):
        name = names[n - 1] if names else f"P{n}"
        await give(room.database, Player(n, room.server.id, name), "w" * won + "l")


async def test_an_empty_board_says_how_to_start(ann):
    reply = await ann.slash("leaderboard")
    assert "Play `/poker`" in reply.text
    assert not reply.buttons


async def test_the_default_is_points_and_someone_with_none_is_on_it(room, ann, bob):
    await give(room.database, ann.player, "wwwlt")
    await give(room.database, bob.player, "w", points=179)
    reply = await ann.slash("leaderboard")
    assert rows(reply) == [("1", "Bob", "179 points · 1–0–0"), ("2", "Ann", "0 points · 3–1–1")]


@pytest.mark.parametrize(
    ("by", "period", "sentence"),
    [
        ("points", "yesterday", "Nobody played for this board yesterday."),
        ("duels", "last-week", "Nobody played for this board last week."),
        ("win-rate", "last-month", "Nobody played the 20 hands of `/poker` that this board needs."),
    ],
)
async def test_an_empty_board_of_a_past_period_says_that_nobody_played(ann, by, period, sentence):
    assert (await ann.slash("leaderboard", by=by, period=period)).embed.description == sentence


async def test_equal_scores_share_a_rank(room, ann):
    await seat(room, 5, 3)
    await give(room.database, ann.player, "wwwwwt")
    reply = await ann.slash("leaderboard", by="wins")
    assert rows(reply) == [("1", "P1", "5–1–0"), ("1", "Ann", "5–0–1"), ("3", "P2", "3–1–0")]
    assert "Your rank: **1**" in reply.text


async def test_ranks_hold_across_pages_and_your_own_always_shows(room, ann):
    await seat(room, *[9] * 8, 5, 5, 5, 5, 2)
    await give(room.database, ann.player, "w")
    first = await ann.slash("leaderboard", by="wins")
    assert [rank for rank, *_ in rows(first)] == ["1"] * 8 + ["9", "9"]
    assert "Your rank: **14**" in first.text
    await room.restart()
    second = await ann.press(first, "Next")
    assert second.id == first.id
    assert [rank for rank, *_ in rows(second)] == ["9", "9", "13", "14"]
    assert first.buttons["Previous"].disabled and second.buttons["Next"].disabled
    assert (await ann.press(second, "Previous")).text == first.text


async def test_someone_else_turns_the_pages_of_a_private_copy(room, ann, bob):
    await seat(room, *[1] * 11)
    board = await ann.slash("leaderboard", by="wins")
    copy = await bob.press(board, "Next")
    assert copy.private and len(rows(copy)) == 1
    assert room.look(board).text == board.text


async def test_a_page_that_has_gone_leads_back_to_the_top(room, ann):
    await seat(room, *[1] * 11)
    board = await ann.slash("leaderboard", by="wins")
    query(room.path, "DELETE FROM totals WHERE user_id > 2")
    assert len(rows(await ann.press(board, "Next"))) == 2


async def test_names_show_as_typed_and_ping_nobody(room, ann):
    names = [
        "__x__",
        "[a](http://b.c)",
        "@everyone",
        "<@123>",
        "<t:1:R>",
        *["*" * n for n in range(28, 33)],
    ]
    await seat(room, *[1] * 10, names=names)
    reply = await ann.slash("leaderboard", by="wins")
    shown = [name for _, name, _ in rows(reply)]
    assert [re.sub(r"\\(.)", r"\1", name) for name in shown] == names
    assert all(re.sub(r"\\.", "", name).isalnum() for name in shown[:5])
    assert shown[-1] == r"\*" * 32
    assert room.env.bot.allowed_mentions.to_dict() == {"parse": []}


async def test_a_right_to_left_name_cannot_turn_its_row_around(room, ann):
    await seat(room, 1, names=["שלום"])
    assert rows(await ann.slash("leaderboard", by="wins")) == [("1", "\u2068שלום\u2069", "1–1–0")]


async def test_a_row_keeps_the_last_known_name(room, ann, bob):
    await ann.slash("poker", card="1")
    room.server.remove_member(ann.actor)
    assert rows(await bob.slash("leaderboard", by="wins"))[0][1] == "Ann"
    renamed = room.server.add_member(ann.actor.user, nick="Annie")
    await renamed.slash(room.channel, "poker", card="1")
    assert [name for _, name, _ in rows(await bob.slash("leaderboard", by="wins"))] == ["Annie"]


async def test_each_server_and_each_direct_message_has_its_own_records(room, ann, bob):
    away = room.elsewhere().join("Ann", user=ann.actor.user)
    for play, hands in ((ann.slash, 1), (away.slash, 2), (ann.direct, 3), (bob.direct, 1)):
        for _ in range(hands):
            await play("poker", card="1")
    for ask, hands in ((ann.slash, 1), (away.slash, 2), (ann.direct, 3)):
        [(_, name, record)] = rows(await ask("leaderboard", by="wins"))
        assert (name, sum(map(int, record.split("–")))) == ("Ann", hands)


async def test_win_rate_favours_the_longer_record_and_says_why_you_are_not_ranked(room, ann, bob):
    await give(room.database, ann.player, "w")
    await give(room.database, bob.player, "w" * 13 + "l" * 7)
    await give(room.database, Player(1, room.server.id, "Cy"), "w" * 60 + "l" * 40)
    reply = await ann.slash("leaderboard", by="win-rate")
    assert rows(reply) == [
        ("1", "Cy", "60.0% (≥50.2%) · 60–40–0"),
        ("2", "Bob", "65.0% (≥43.3%) · 13–7–0"),
    ]
    assert "needs 20 hands of `/poker`, and you have played 1" in reply.text


async def test_points_and_streaks_have_their_own_order(room, ann, bob):
    await give(room.database, ann.player, "wwtwlw", points=1)
    await give(room.database, bob.player, "wlwwlwlw", points=100)
    points, streak = [rows(await ann.slash("leaderboard", by=by)) for by in ("points", "streak")]
    assert points == [("1", "Bob", "800 points · 5–3–0"), ("2", "Ann", "6 points · 4–1–1")]
    assert streak == [("1", "Ann", "3 in a row · 4–1–1"), ("2", "Bob", "2 in a row · 5–3–0")]


@pytest.mark.parametrize(
    ("period", "run", "days_left"),
    [("today", 1, 1), ("week", 3, 4), ("month", 1, 31), ("all", 7, 0)],
)
async def test_a_board_covers_its_period_and_says_when_it_resets(room, ann, period, run, days_left):
    day = 24 * 3600  # the year begins on a Thursday
    await give(room.database, ann.player, "wwww", now=NEW_YEAR - 3 * day - 1)
    await give(room.database, ann.player, "ww", now=NEW_YEAR - 3 * day)
    await give(room.database, ann.player, "w")
    reply = await ann.slash("leaderboard", by="streak", period=period)
    assert rows(reply) == [("1", "Ann", f"{run} in a row · {run}–0–0")]
    resets = re.findall(r"<t:(\d+):f>", reply.text)
    assert resets == ([str(NEW_YEAR + days_left * day)] if days_left else [])


async def test_menus_change_the_board_and_the_period_and_your_row_is_marked(room, ann, bob):
    await give(room.database, ann.player, "ww", now=NEW_YEAR - 1)
    await give(room.database, bob.player, "w", now=NEW_YEAR - 4 * 24 * 3600)
    board = await ann.slash("leaderboard", by="wins")
    assert [line.endswith("you**") for line in board.text.splitlines()[1:3]] == [True, False]
    assert "2\u2060–\u20600" in board.embed.description
    await room.restart()
    streaks = await ann.choose(board, "Board", "Streak")
    for period, names in (("Yesterday", "Ann"), ("Last week", "Bob"), ("Last month", "Ann Bob")):
        turned = await ann.choose(streaks, "Period", period)
        assert (turned.id, turned.embed.title) == (board.id, f"Streak, {period.lower()}")
        assert [
            name for _, name, _ in rows(turned)
        ] == names.split() and "Resets" not in turned.text
    assert (await bob.choose(turned, "Board", "Wins")).private


async def test_an_empty_board_names_those_that_have_players(room, ann):
    await give(room.database, ann.player, "w")
    assert (
        "on **Points**, **Wins** and **Streak**."
        in (await ann.slash("leaderboard", by="duels")).text
    )


async def test_each_row_shows_a_name_that_reads_forwards_and_is_like_no_other(room, ann):
    await seat(
        room, *[1] * 5, names=["Alex", "Al\u200bex", "\u3164", "\u202eevil\u2069", " \u2800"]
    )
    shown = [
        name.replace("\\", "") for _, name, _ in rows(await ann.slash("leaderboard", by="wins"))
    ]
    assert shown == [
        "Alex (#0001)",
        "Al\u200bex (#0002)",
        "Unnamed (#0003)",
        "evil",
        "Unnamed (#0005)",
    ]


async def test_the_default_is_a_board_that_you_are_on_or_else_one_that_anyone_is_on(room, ann, bob):
    await give(room.database, ann.player, "w" * 10, game=Game.DRAW)
    assert (await bob.slash("leaderboard")).embed.title == "Accuracy, all time"
    await give(room.database, bob.player, "l")
    assert (await ann.slash("leaderboard")).embed.title == "Accuracy, all time"
    assert (await bob.slash("leaderboard")).embed.title == "Points, all time"
