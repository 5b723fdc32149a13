"""One request to Discord, whose answer is heard the moment that it comes.

discord.py sleeps inside a request: through a 429, after a 5xx, and after using up a limit. A turn
must not wait behind any of those, so a listener on its HTTP session ends the request there. That
also keeps a global 429 from closing discord.py's gate, which a cancelled request would leave shut.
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

from bot.chat.routes.budget import Limits, RateLimitHeaders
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

_TIMEOUT = 10  # seconds for one attempt
_PAUSES = (0, 0.2, 0.8)  # seconds before each further attempt; all within an interaction's 3
_LONGEST_WAIT_FOR_ROOM = 65  # seconds
_USUAL_BLOCK = 60  # seconds, where Cloudflare gives no number


@dataclass
class _Listening:
    on_told: Callable[[RateLimitHeaders], None] | None = None
    taken: asyncio.Future[int] | None = None


_listening: ContextVar[_Listening | None] = ContextVar("listening", default=None)


def listener() -> aiohttp.TraceConfig:
    """For the client's `http_trace`. It leaves discord.py's own requests alone."""
    config = aiohttp.TraceConfig()
    config.on_request_end.append(_hear)
    return config


def seconds_blocked(status: int, headers: Mapping[str, str]) -> float | None:
    """None unless the answer is Cloudflare's 429. Discord's own has JSON and a `Via` header."""
    is_from_discord = "Via" in headers and "json" in headers.get("Content-Type", "")
    if status != 429 or is_from_discord:
        return None
    retry_after = headers.get("Retry-After", "")
    return int(retry_after) if retry_after.isdecimal() else _USUAL_BLOCK


class Wire:
    def __init__(self, clock: Clock, on_silence: Callable[[], None]) -> None:
        """`on_silence` is called when a request gets no answer from Discord itself."""
        self.clock, self.limits, self._on_silence = clock, Limits(), on_silence
        self._finishing: set[asyncio.Task[int]] = set()
        self._blocked_until = -math.inf  # by Cloudflare, on every route

    async def ask(self, request: Callable[[], Awaitable[T]]) -> T:
        """One attempt at a request that no budget counts."""
        return await self._attempt(request, _Listening())

    async def write(self, request: Request, on_told: Callable[[RateLimitHeaders], None]) -> int:
        """One attempt. If it posts a message, this is its id."""

        async def attempt() -> int:
            message = await self._attempt(request, _Listening(on_told, taken))
            return message.id if message else 0

        taken: asyncio.Future[int] = asyncio.get_running_loop().create_future()
        self._finishing.add(task := asyncio.create_task(attempt()))
        task.add_done_callback(self._finished)
        await asyncio.wait([task, taken], return_when=asyncio.FIRST_COMPLETED)
        return taken.result() if taken.done() else task.result()

    async def persistently(self, attempt: Callable[[], Awaitable[T]]) -> T:
        """For an answer or a single post, which nothing else would try again."""
        pauses, patience = iter(_PAUSES), float(_LONGEST_WAIT_FOR_ROOM)
        while True:
            try:
                return await attempt()
            except (NoRoom, Blocked) as full:
                pause: float | None = full.seconds
                if (patience := patience - max(full.seconds, 1)) < 0:
                    raise
            except Interrupted:
                if (pause := next(pauses, None)) is None:
                    raise
            if pause:
                await self.clock.sleep(pause)

    async def _attempt(self, request: Callable[[], Awaitable[T]], listening: _Listening) -> T:
        if (left := self._blocked_until - self.clock.elapsed()) > 0:
            self._on_silence()
            raise Blocked(left)
        before = _listening.set(listening)
        try:
            async with self.clock.timeout(_TIMEOUT):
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
                raise (Gone if error.code == MESSAGE_GONE else Refused)(error) from error
            if not (listening.taken and listening.taken.done()):
                self._on_silence()
            raise error if isinstance(error, Interrupted) else Interrupted(error) from None
        finally:
            _listening.reset(before)

    def _finished(self, task: asyncio.Task[int]) -> None:
        self._finishing.discard(task)
        if not task.cancelled():
            task.exception()  # which its caller has had, if it was still waiting


async def with_or_without_uploads(send: Callable[[], Awaitable[T]], payload: Payload) -> T:
    """As text alone where uploads are refused."""
    try:
        return await send()
    except Refused as refusal:
        if refusal.code not in NO_UPLOADS or not payload.has_uploads:
            raise
        payload.drop_uploads()
        return await send()
    finally:
        payload.release()


async def _hear(_: object, __: object, ended: aiohttp.TraceRequestEndParams) -> None:
    listening, response = _listening.get(), ended.response
    if listening is None:
        return
    headers = response.headers
    if listening.on_told and "X-RateLimit-Reset-After" in headers:
        limit, remaining = (int(headers[f"X-RateLimit-{each}"]) for each in ("Limit", "Remaining"))
        listening.on_told(
            RateLimitHeaders(limit, remaining, float(headers["X-RateLimit-Reset-After"]))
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
        is_post = ended.method == "POST"
        listening.taken.set_result(int((await response.json())["id"]) if is_post else 0)
