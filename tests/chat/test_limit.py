import pytest

from bot.chat.interactions.rate_limit import RateLimit
from bot.poker.refusal import Refusal
from tests.records import NEW_YEAR, count


async def test_past_the_limit_commands_and_buttons_say_when_to_try_again(room, ann, bob):
    await room.restart(hands_per_minute=2)
    hand = await ann.press(await ann.slash("poker", card="7"), "Play again")
    for refused in (await ann.slash("poker", card="7"), await ann.press(hand, "Play again")):
        assert refused.private and f"Try again <t:{NEW_YEAR + 60}:R>" in refused.text
    assert count(room.path, "hands") == 2
    assert not (await bob.press(hand, "Play again")).private
    await room.env.advance_time(60)
    assert not (await ann.press(hand, "Play again")).private


async def test_the_limit_never_keeps_a_player_from_finishing_a_hand(room, ann):
    await room.restart(hands_per_minute=1)
    await ann.press(await ann.press(await ann.slash("draw"), 0), "Draw")
    assert count(room.path, "hands") == 1


async def test_the_limit_never_keeps_a_player_from_finishing_a_duel(room, ann, bob):
    await room.restart(hands_per_minute=1)
    table = await bob.press(await ann.slash("duel", opponent=bob), "Accept")
    for member in (ann, bob):
        await member.press(await member.press(await member.press(table, "My hand"), 0), "Draw")
    assert count(room.path, "hands") == 2


def test_idle_players_are_not_kept():
    limit = RateLimit(60)
    for second in range(1000):
        limit.spend(user_id=second, now=second)
    assert len(limit._minutes) == 60


def test_a_clock_set_back_locks_nobody_out():
    limit = RateLimit(1)
    limit.spend(1, now=5000)
    limit.spend(1, now=1000)
    with pytest.raises(Refusal, match="<t:1060:R>"):
        limit.spend(1, now=1001)
