"""Sends one request to Discord, and ends it as soon as Discord answers.

discord.py sleeps inside a request: after a 429, after a 5xx, and after using up a rate limit. A
player's turn must not wait behind any of those sleeps. So a listener on discord.py's HTTP session
sees each answer first. It raises an exception for a 429 or a 5xx, and reports a success at once.

That also hides a global 429 from discord.py. discord.py would hold back all its requests while it
slept, and would never let them go again if the sleeping request were cancelled.
"""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

import aiohttp
import discord

from bot.chat.routes.budget import Budget, Limit, Limits, RateLimitHeaders
from bot.chat.routes.failures import (
    MESSAGE_GONE,
    NO_UPLOADS,
    Blocked,
    Gone,
    Interrupted,
    NoRoom,
    RateLimited,
    Refused,
)
from bot.chat.routes.payload import Payload
from bot.clock import Clock

log = logging.getLogger(__name__)

T = TypeVar("T")
Request: TypeAlias = Callable[[], Awaitable[discord.abc.Snowflake | None]]

_ATTEMPT_TIMEOUT_SECONDS = 10
# These are the pauses before each further attempt. They fit within an interaction's three seconds.
_RETRY_PAUSE_SECONDS = (0, 0.2, 0.8)
_LONGEST_WAIT_FOR_ROOM_SECONDS = 65
# A block by Cloudflare is taken to last this long if its answer gives no number.
_USUAL_BLOCK_SECONDS = 60


@dataclass
class _Listening:
    """What the listener is to do with the answer to the present task's request."""

    on_headers: Callable[[RateLimitHeaders], None] | None = None
    # On success, this gets the id of the new message, or 0 if the request posted none.
    taken: asyncio.Future[int] | None = None


_listening: ContextVar[_Listening | None] = ContextVar("listening", default=None)


def listener() -> aiohttp.TraceConfig:
    """Returns the listener for the client's `http_trace`. It acts only on a `Wire`'s requests."""
    config = aiohttp.TraceConfig()
    config.on_request_end.append(_on_request_end)
    return config


def seconds_blocked(status: int, headers: Mapping[str, str]) -> float | None:
    """Returns how long Cloudflare has blocked this computer, or None for any other answer.

    Both Cloudflare and Discord answer with a 429, but only Discord's has JSON and a `Via` header.
    """
    is_from_discord = "Via" in headers and "json" in headers.get("Content-Type", "")
    if status != 429 or is_from_discord:
        return None
    retry_after = headers.get("Retry-After", "")
    return int(retry_after) if retry_after.isdecimal() else _USUAL_BLOCK_SECONDS


class Wire:
    """Sends the requests of every route, and turns each failure into an `Undelivered`."""

    def __init__(self, clock: Clock, on_silence: Callable[[], None]) -> None:
        """Takes, as `on_silence`, a function to call when Discord seems to be out of reach."""
        self.clock = clock
        self.limits = Limits()
        # discord.py holds back everything on the gateway after 110 sends in a minute.
        self.member_searches = Budget(Limit(most=100, seconds=61))
        self._on_silence = on_silence
        self._running_writes: set[asyncio.Task[int]] = set()
        # While Cloudflare blocks this computer, nothing is sent on any route.
        self._blocked_until = -math.inf

    async def ask(self, request: Callable[[], Awaitable[T]]) -> T:
        """Makes one attempt at a request whose rate limit headers are not needed."""
        return await self._attempt(request, _Listening())

    async def write(self, request: Request, on_headers: Callable[[RateLimitHeaders], None]) -> int:
        """Makes one attempt at a write. If the write posts a message, returns the message's id.

        The request runs in a task of its own, because discord.py may go on sleeping after Discord
        has taken the write. This method returns without waiting for that sleep.
        """
        taken: asyncio.Future[int] = asyncio.get_running_loop().create_future()

        async def attempt() -> int:
            message = await self._attempt(request, _Listening(on_headers, taken))
            return message.id if message else 0

        task = asyncio.create_task(attempt())
        self._running_writes.add(task)
        task.add_done_callback(self._forget_write)
        await asyncio.wait([task, taken], return_when=asyncio.FIRST_COMPLETED)
        return taken.result() if taken.done() else task.result()

    async def persistently(self, attempt: Callable[[], Awaitable[T]]) -> T:
        """Repeats an attempt until it succeeds, for a write that nothing else would try again.

        It waits about a minute in all for room, and tries three more times if no answer comes.
        """
        retry_pauses = list(_RETRY_PAUSE_SECONDS)
        seconds_left: float = _LONGEST_WAIT_FOR_ROOM_SECONDS
        while True:
            try:
                return await attempt()
            except (NoRoom, Blocked) as failure:
                pause = failure.seconds
                # Each wait counts as at least a second, so that short waits cannot go on for ever.
                seconds_left -= max(pause, 1)
                if seconds_left < 0:
                    raise
            except Interrupted:
                if not retry_pauses:
                    raise
                pause = retry_pauses.pop(0)
            if pause:
                await self.clock.sleep(pause)

    async def _attempt(self, request: Callable[[], Awaitable[T]], listening: _Listening) -> T:
        blocked_for = self._blocked_until - self.clock.elapsed()
        if blocked_for > 0:
            self._on_silence()
            raise Blocked(blocked_for)
        before = _listening.set(listening)
        try:
            async with self.clock.timeout(_ATTEMPT_TIMEOUT_SECONDS):
                return await request()
        except Blocked as blocked:
            log.warning("%s. Nothing is sent meanwhile, and games wait", blocked)
            self._blocked_until = self.clock.elapsed() + blocked.seconds
            self._on_silence()
            raise
        except RateLimited as limited:
            log.info("Discord has no room for a request for %.1f s", limited.seconds)
            if limited.is_global:
                self.limits.all_blocked_until = self.clock.elapsed() + limited.seconds
            raise
        except (OSError, aiohttp.ClientError, discord.HTTPException, Interrupted) as error:
            if isinstance(error, discord.HTTPException) and error.status not in range(429, 600):
                if error.code == MESSAGE_GONE:
                    raise Gone(error) from error
                raise Refused(error) from error
            # The timeout can also end a sleep of discord.py's, after Discord has taken the write.
            was_taken = listening.taken is not None and listening.taken.done()
            if not was_taken:
                self._on_silence()
            if isinstance(error, Interrupted):
                raise error from None
            raise Interrupted(error) from None
        finally:
            _listening.reset(before)

    def _forget_write(self, task: asyncio.Task[int]) -> None:
        self._running_writes.discard(task)
        if not task.cancelled():
            # Fetching the exception keeps asyncio from logging it. A waiting caller gets it too.
            task.exception()


async def with_or_without_uploads(send: Callable[[], Awaitable[T]], payload: Payload) -> T:
    """Calls `send`. If Discord refuses the payload's uploads, calls it again without them."""
    try:
        return await send()
    except Refused as refusal:
        if refusal.code not in NO_UPLOADS or not payload.has_uploads:
            raise
        payload.drop_uploads()
        return await send()
    finally:
        payload.release()


async def _on_request_end(_: object, __: object, ended: aiohttp.TraceRequestEndParams) -> None:
    """Handles an answer before discord.py sees it. An exception raised here ends the request."""
    listening = _listening.get()
    if listening is None:
        return
    response = ended.response
    headers = response.headers
    if listening.on_headers and "X-RateLimit-Reset-After" in headers:
        listening.on_headers(
            RateLimitHeaders(
                limit=int(headers["X-RateLimit-Limit"]),
                remaining=int(headers["X-RateLimit-Remaining"]),
                reset_after=float(headers["X-RateLimit-Reset-After"]),
            )
        )
    if response.status >= 500:
        response.release()
        raise Interrupted(f"it answered {response.status}")
    if (seconds := seconds_blocked(response.status, headers)) is not None:
        response.release()
        raise Blocked(seconds)
    if response.status == 429:
        body = await response.json()
        scope = "global" if body.get("global") else headers.get("X-RateLimit-Scope", "user")
        raise RateLimited(body["retry_after"], body.get("code", 0), scope)
    if listening.taken and response.status < 300:
        message_id = 0
        if ended.method == "POST":
            body = await response.json()
            message_id = int(body["id"])
        listening.taken.set_result(message_id)
