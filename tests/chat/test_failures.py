from functools import partial

import aiohttp
import pytest

from bot.chat.reply import Reply
from bot.chat.routes import failures
from bot.chat.routes.channel_route import ChannelRoute
from bot.chat.routes.payload import Payload
from bot.clock import Clock


async def test_a_failure_never_quotes_the_address_with_its_token(monkeypatch, caplog):
    async def request():
        raise aiohttp.ClientOSError("Can not write request body for /webhooks/1/secret")

    monkeypatch.setattr(failures, "_PAUSES", ())
    with pytest.raises(failures.Interrupted) as caught:
        await failures.persistently(Clock(), request)
    caught.value.report("a message")
    assert "ClientOSError" in caplog.text and "secret" not in caplog.text


async def test_the_channel_route_refuses_a_private_reply(room):
    route, secret = (
        ChannelRoute(room.env.bot, room.channel.id, Clock()),
        Reply(text="A♠", private=True),
    )
    for write in (route.send, partial(route.edit, 1)):
        with pytest.raises(ValueError, match="private"):
            await write(Payload(secret))
    assert not room.channel.history()
