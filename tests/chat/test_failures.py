from functools import partial

import aiohttp
import pytest

from bot.chat.reply import Reply
from bot.chat.routes.channel_route import ChannelRoute
from bot.chat.routes.failures import Interrupted
from bot.chat.routes.payload import Payload
from bot.chat.routes.wire import Wire
from bot.clock import Clock


@pytest.fixture
def wire():
    return Wire(Clock(), on_silence=lambda: None)


async def test_a_failure_never_quotes_the_address_with_its_token(wire, caplog):
    async def request():
        raise aiohttp.ClientOSError("Can not write request body for /webhooks/1/secret")

    with pytest.raises(Interrupted) as caught:
        await wire.ask(request)
    caught.value.report("a message")
    assert "ClientOSError" in caplog.text and "secret" not in caplog.text


async def test_the_channel_route_refuses_a_private_reply(room, wire):
    route = ChannelRoute(room.env.bot, room.channel.id, wire)
    for write in (route.send, partial(route.edit, 1)):
        with pytest.raises(ValueError, match="private"):
            await write(Payload(Reply(text="A♠", private=True)))
    assert not room.channel.history()
