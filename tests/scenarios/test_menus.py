"""A menu can be used for the same thing twice, although Discord ignores the option on show."""

import asyncio

import pytest

from bot.chat.interactions import responder
from tests.support.player import Player
from tests.support.standin import CHANNEL
from tests.support.standin.shapes import MODAL

GONE = CHANNEL + 1


@pytest.fixture
async def boss(host):
    await host.run()
    await host.join()
    return Player(host, 99, is_manager=True)


@pytest.fixture
async def settings(boss):
    await boss.slash("tournament", day="every friday 8pm")
    return await boss.use(await boss.slash("tournament"), "Change league")


@pytest.fixture
async def board(boss):
    await boss.slash("poker", card="7")
    return await boss.slash("leaderboard")


async def test_a_setting_can_be_typed_again_after_a_mistake_or_a_closed_box(boss, settings):
    await boss.use(settings, "Day and time", "fridya")
    assert (await boss.use(settings, "Day and time")).kind == MODAL
    assert "Hold it" in (await boss.use(settings, "Day and time", "saturday 7pm")).text


async def test_a_members_points_can_be_typed_after_closing_the_box(host, boss):
    panel = await boss.use(await boss.slash("season"), "Manage")
    chosen = await boss.use(panel, 2)
    await boss.use(chosen, "Type the points")
    assert "Player2x** gets +5" in (await boss.use(chosen, "Type the points", "5 misdeal")).text


async def test_a_choice_that_was_refused_can_be_made_again(host, boss, settings):
    await host.delete_channel(GONE)
    channels = await boss.use(settings, "Channel")
    for _ in range(2):
        assert "cannot post" in (await boss.use(channels, GONE)).text


@pytest.mark.parametrize("seconds_of_work", [0, 2])
async def test_a_choice_that_is_answered_apart_can_be_made_again(
    host, board, monkeypatch, seconds_of_work
):
    attempt = responder.Responder._attempt

    async def slowly(*arguments):
        await asyncio.sleep(seconds_of_work)
        return await attempt(*arguments)

    monkeypatch.setattr(responder.Responder, "_attempt", slowly)
    text = board.text
    for _ in range(2):
        answer = await host.choose(board, "Streak", 2)
        assert answer.private and answer.message_id != board.message_id
    assert host.latest(board).text == text and len(host.latest(board).controls) == 2


async def test_a_crowd_that_uses_one_menu_is_answered_at_once(host, board):
    for who in range(1, 41):
        assert (await host.choose(board, "Streak", who, wait=3)).private


async def test_the_stand_in_sends_nothing_for_the_option_on_show(host, board, monkeypatch):
    route = responder.InteractionRoute
    monkeypatch.setattr(route, "send_apart", route.send)
    await host.choose(board, "Streak", 2)
    [default] = [each["label"] for each in board.controls[0]["options"] if each["default"]]
    for option, who in (("Streak", 2), (default, 3)):
        with pytest.raises(TimeoutError, match="already shows"):
            await host.choose(board, option, who)
