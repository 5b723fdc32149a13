import aiohttp
import pytest

from bot.chat.routes import failures


async def test_a_failure_never_quotes_the_address_with_its_token(monkeypatch, caplog):
    async def request():
        raise aiohttp.ClientOSError("Can not write request body for /webhooks/1/secret")

    monkeypatch.setattr(failures, "_PAUSES", ())
    with pytest.raises(failures.Interrupted) as caught:
        await failures.persistently(request)
    caught.value.report("a message")
    assert "ClientOSError" in caplog.text and "secret" not in caplog.text
