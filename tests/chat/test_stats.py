import re

import pytest

from bot.poker.cards import unspell
from tests.support.records import give


async def test_stats_sum_up_a_player(room, ann, bob):
    await give(room.database, bob.player, "wwwww")
    await give(room.database, ann.player, "wwwl", points=10, chance=0.5)
    await give(room.database, ann.player, "wtw", chance=0.5, cards=unspell("1 1 1 4 5"))
    reply = await bob.slash("stats", player=ann)
    assert reply.embed.author.name == "Ann"
    assert reply.embed.fields[0].value.replace("\xa0", " ").splitlines() == [
        "5 won, 1 lost, 1 tied",
        "Rank **1** by wins · 40 points",
        "Streak: 2 now, 3 at best",
        "Best hand: `1 1 1 4 5` **Three of a kind(1)** aces",
        "Luck: **a little lucky**. 5 wins, where these picks expect 3.5.",
    ]
    assert "last 7 hands" in reply.alt_text and "+1.5" in reply.alt_text


@pytest.mark.parametrize(("results", "luck"), [("wl", "about average"), ("l" * 9, "very unlucky")])
async def test_luck_is_told_in_plain_words(room, ann, results, luck):
    await give(room.database, ann.player, results, chance=0.5)
    assert luck in (await ann.slash("stats")).text


async def test_someone_with_no_hands_is_told_how_to_start(room):
    newcomer = room.join("__x__")
    for command in ("stats", "history"):
        reply = await newcomer.slash(command)
        assert reply.private and "`/poker`" in reply.text and "__x__" not in reply.text


async def test_history_pages_your_own_hands_newest_first(room, ann, bob):
    await give(room.database, ann.player, "wlwlwlt")
    await give(room.database, bob.player, "w")
    first = await ann.slash("history")
    second = await ann.press(first, "Next")
    assert first.private and second.id == first.id and second.buttons["Next"].disabled
    assert re.findall(r"Hand (\d)", first.text + second.text) == list("7654321")
    assert "Hand 7: you tied at /poker" in first.text and "`7 7 2 3 4` **Pair(7)" in first.text


async def test_history_is_steady_while_you_play_and_recovers_from_a_deletion(room, ann):
    await give(room.database, ann.player, "w" * 7)
    first = await ann.slash("history")
    assert "0 points" not in first.text
    await ann.slash("poker", card="7")
    second = await ann.press(first, "Next")
    assert re.findall(r"Hand (\d)", second.text) == ["2", "1"]
    assert (await ann.press(second, "Previous")).text == first.text
    await ann.press(await ann.slash("forget-me"), "Delete")
    await ann.slash("poker", card="7")
    stale = await ann.press(first, "Next")
    assert "have been deleted" in stale.text and "Hand 9" in stale.text
