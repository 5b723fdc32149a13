"""A 429 is obeyed for as long as it says, and no further than it applies."""

import asyncio
from contextlib import suppress

import discord
import pytest

from bot.chat.reply import Reply
from bot.chat.routes.failures import Undelivered
from bot.chat.routes.interaction_route import InteractionRoute
from bot.chat.routes.payload import Payload
from tests.scenarios.steps import public, start, timeouts
from tests.support.standin import CHANNEL
from tests.support.standin.api import cloudflare_page, too_many
from tests.support.waiting import until

OTHER = CHANNEL + 1
A_NOTE = Reply(text="A note", private=True)


@pytest.fixture(autouse=True)
async def running(host):
    await host.run()
    await host.join()


def answer_once(host, answer):
    """Gives that answer to the next request, whatever it is."""
    answers = iter([answer])
    host.trouble = lambda *request: next(answers, None)


async def token_in(host, channel):
    """That of a command which has had its first response."""
    arrived = host.bot.wait_for("interaction")
    await host.slash("help", channel=channel)
    token = InteractionRoute(await arrived, host.bot._channels.route(channel))
    token._record_first_response(discord.InteractionResponseType.channel_message)
    return token


async def seconds_for_ten_follow_ups(host, channel):
    token, began = await token_in(host, channel), host.elapsed()
    for _ in range(10):
        await token.send(Payload(A_NOTE))
        await asyncio.sleep(1)
    return host.elapsed() - began


@pytest.mark.parametrize(
    "brief", [too_many(2, scope="shared"), too_many(2, code=40062), too_many(2, scope="global")]
)
async def test_a_429_that_is_not_about_this_channels_rate_is_waited_out_and_sets_no_ceiling(
    host, brief
):
    token, began = await token_in(host, CHANNEL), host.elapsed()
    answer_once(host, brief)
    await token.send(Payload(A_NOTE))
    assert host.elapsed() - began >= 2
    assert await seconds_for_ten_follow_ups(host, CHANNEL) < 11


async def test_a_ceiling_on_follow_ups_holds_only_in_its_own_channel(host):
    token = await token_in(host, CHANNEL)
    answer_once(host, too_many(2))
    await token.send(Payload(A_NOTE))
    assert await seconds_for_ten_follow_ups(host, OTHER) < 11
    assert await seconds_for_ten_follow_ups(host, CHANNEL) > 60


async def test_nothing_is_sent_while_cloudflare_blocks_and_nobody_is_folded(host):
    crowd = await start(host, 3, clock=45)
    await asyncio.sleep(17)
    host.block(600)
    mover = crowd.to_act
    with suppress(TimeoutError):
        await host.press(crowd.seats[mover], "Call", mover)
    for _ in range(5):
        await asyncio.sleep(100)
        with suppress(TimeoutError):
            await host.slash("help", 50)
    await until(lambda: crowd.to_act not in (None, mover), 80, every=1)
    await asyncio.sleep(40)
    assert host.limited == {"cloudflare": 1} and timeouts() == 0
    await until(timeouts, 12, every=1)


async def test_the_outage_probe_obeys_a_block_that_it_is_the_first_to_meet(host):
    host.trouble = lambda *request: (503, 0)
    await fail_to_post(host)
    await asyncio.sleep(5)
    host.block(300)
    host.trouble = lambda *request: None
    await asyncio.sleep(295)
    assert host.limited == {"cloudflare": 1} and not await host.bot.is_connected()
    await asyncio.sleep(10)
    assert await host.bot.is_connected()


async def fail_to_post(host):
    with pytest.raises(Undelivered):
        await host.bot._channels.route(CHANNEL).post(Payload(Reply(text="A post")), "nonce")


async def test_a_block_is_an_outage_from_its_first_answer(host):
    host.block(300)
    await fail_to_post(host)
    assert not await host.bot.is_connected()


async def test_a_block_is_an_outage_even_if_a_probe_from_before_it_is_answered(host):
    answer_once(host, (503, 0))
    host.delay = 4
    await fail_to_post(host)
    await asyncio.sleep(3)  # Discord has taken the probe, and its answer is on the way
    host.delay = 0
    host.block(300)
    await fail_to_post(host)
    await asyncio.sleep(5)
    await fail_to_post(host)
    assert not await host.bot.is_connected()


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [({"Retry-After": "20"}, 20), ({"Retry-After": "20", "Via": "1.1 proxy"}, 20), ({}, 60)],
)
async def test_a_single_post_waits_out_a_short_block_and_arrives_once(host, headers, seconds):
    answer_once(host, cloudflare_page(headers))
    began = host.elapsed()
    await host.bot._channels.route(CHANNEL).send(Payload(Reply(text="A post")))
    assert host.elapsed() - began == pytest.approx(seconds, abs=1)
    assert [message.text for message in public(host)] == ["A post"]
