import asyncio

import pytest

from bot.chat import answers
from bot.chat.commands import ACTIONS
from tests.records import count, query


@pytest.fixture
def slow_down(monkeypatch):
    """Makes all work outlast the wait before a deferral."""
    attempt = answers._attempt

    async def slowly(*arguments):
        await asyncio.sleep(0.02)
        return await attempt(*arguments)

    def start():
        monkeypatch.setattr(answers, "DEFER_AFTER", 0.01)
        monkeypatch.setattr(answers, "_attempt", slowly)

    return start


async def test_an_error_is_logged_once_and_gets_a_private_apology(room, ann, errors):
    hand = await ann.slash("poker", card="7")
    query(room.path, "DROP TABLE totals")
    for attempt in (ann.slash("poker", card="7"), ann.press(hand, "Play again")):
        reply = await attempt
        assert reply.private and reply.text == answers.APOLOGY.text
        [logged] = errors()
        assert "no such table" in str(logged.exc_info[1])
    assert count(room.path, "hands") == 1


async def test_a_reply_that_discord_rejects_gets_the_apology(room, ann, errors):
    room.env.inject_error("POST", "/interactions/*/*/callback", status=400, code=50035)
    assert (await ann.slash("help")).text == answers.APOLOGY.text
    assert len(errors()) == 1


async def test_late_work_is_deferred_and_then_answered(room, ann, slow_down):
    slow_down()
    hand = await ann.slash("poker", card="7")
    assert room.deferrals == 1 and not hand.private and "Record:" in hand.text
    again = await ann.press(hand, "Play again")
    assert again.id != hand.id and not again.private and "Record:" in again.text
    refused = await ann.press(hand, "Play again")
    assert refused.private and "already" in refused.text
    assert room.look(hand).text == hand.text


async def test_a_private_reply_stays_private_when_it_is_deferred(room, ann, slow_down):
    slow_down()
    guide = await ann.slash("help")
    assert room.deferrals == 1 and guide.private


async def test_a_button_or_a_command_that_the_bot_lacks_is_still_answered(
    room, ann, monkeypatch, errors
):
    hand = await ann.slash("poker", card="7")
    monkeypatch.delitem(ACTIONS, "poker")
    assert "/help" in (await ann.press(hand, "Play again")).text
    room.env.bot.tree.remove_command("poker")
    assert (await ann.slash("poker", card="7")).text == answers.APOLOGY.text
    assert len(errors()) == 1
