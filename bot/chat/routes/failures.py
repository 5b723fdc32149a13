"""The ways that Discord fails to take a message, and trying again where that can help."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

import aiohttp
import discord

from bot.chat.routes.payload import Payload
from bot.clock import Clock

log = logging.getLogger(__name__)

T = TypeVar("T")

TOO_LATE, ANSWERED = 10062, 40060
TOKEN_EXPIRED = (50027, 10015)
_MESSAGE_GONE = 10008
_NO_UPLOADS = (400001, 50013)  # restricted for the server, or no Attach Files in the channel
_BAD_REQUEST = 50035
_PAUSES = (0, 0.2, 0.8)  # seconds before each further attempt; all within an interaction's 3
_TIMEOUT = 10  # seconds for one attempt


class Undelivered(Exception):
    def __init__(self, cause: Exception | str) -> None:
        # aiohttp's own words can quote the address, which holds an interaction's token.
        safe = isinstance(cause, str | discord.HTTPException)
        super().__init__(str(cause) if safe else type(cause).__name__)
        self.code = cause.code if isinstance(cause, discord.HTTPException) else 0

    def report(self, what: str) -> None:
        """Only a request that Discord finds malformed is the bot's own fault."""
        level = logging.ERROR if self.code == _BAD_REQUEST else logging.WARNING
        hint = ". Is a second copy of the bot running with this token?" * (self.code == ANSWERED)
        log.log(level, "Discord did not take %s: %s%s", what, self, hint)


class Interrupted(Undelivered):
    """No answer came. It may have arrived, and is worth sending again later."""


class Refused(Undelivered):
    """Final for this route: no permission, an archived thread, an expired token."""


class Gone(Undelivered):
    """The message has been deleted."""


class NoRoom(Undelivered):
    """Nothing was sent, since a rate limit has no room for it yet."""

    def __init__(self, seconds: float) -> None:
        super().__init__("a rate limit is spent")
        self.seconds = seconds


def unanswered(error: BaseException) -> bool:
    """Whether the request may have been carried out all the same."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429
    return isinstance(error, OSError | aiohttp.ClientError | asyncio.CancelledError)


async def persistently(
    clock: Clock,
    request: Callable[[], Awaitable[T]],
    timeout: float | None = _TIMEOUT,
    tries_again: bool = True,
) -> T:
    pauses = iter(_PAUSES if tries_again else ())
    while True:
        try:
            async with clock.timeout(timeout):
                return await request()
        except (OSError, aiohttp.ClientError, discord.HTTPException) as error:
            if isinstance(error, discord.HTTPException) and not unanswered(error):
                raise (Gone if error.code == _MESSAGE_GONE else Refused)(error) from error
            if (pause := next(pauses, None)) is None:
                raise Interrupted(error) from error
        if pause:
            await clock.sleep(pause)


async def deliver(
    clock: Clock,
    request: Callable[[Payload], Awaitable[T]],
    payload: Payload,
    timeout: float | None = _TIMEOUT,
    tries_again: bool = True,
) -> T:
    """Persistently, and as text alone where uploads are refused."""
    try:
        return await persistently(clock, lambda: request(payload), timeout, tries_again)
    except Refused as refusal:
        if refusal.code not in _NO_UPLOADS or not payload.has_uploads:
            raise
        payload.drop_uploads()
        return await persistently(clock, lambda: request(payload), timeout, tries_again)
    finally:
        payload.release()
