from unittest.mock import Mock

from bot.chat.interactions.rate_limit import RateLimit
from tests.support.records import NEW_YEAR, count


async def test_past_the_limit_commands_and_buttons_say_when_to_try_again(room, ann, bob):
    await room.restart(hands_per_minute=2)
    hand = await ann.press(await ann.slash("poker", card="7"), "Play again")
    for refused in (await ann.slash("poker", card="7"), await ann.press(hand, "Play again")):
        assert refused.private and f"Try again <t:{NEW_YEAR + 60}:R>" in refused.text
    assert count(room.path, "hands") == 2
    assert not (await bob.press(hand, "Play again")).private
    await room.env.advance_time(60.01)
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
    limit = RateLimit(clock := Mock(), 60)
    for second in range(1000, 2000):
        clock.elapsed.return_value = second
        limit.spend(user_id=second)
    assert len(limit._cooldowns) == 61


async def test_a_clock_set_back_locks_nobody_out(room, ann):
    await room.restart(hands_per_minute=1)
    await ann.slash("odds")
    with room.clock_jumped(-4000):
        assert f"<t:{NEW_YEAR - 4000 + 60}:R>" in (await ann.slash("odds")).text
        await room.env.advance_time(61)
        assert "Exact odds" in (await ann.slash("odds")).text
