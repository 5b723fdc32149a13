"""The `Check this channel` button of /setup.

It sends and edits each kind of message that play depends on, deletes them, and reports the results.
"""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from statistics import median
from typing import TypeVar

from bot.chat import markup
from bot.chat.context import Context
from bot.chat.reply import Reply
from bot.chat.routes.budget import Limit
from bot.chat.routes.channel_route import fingerprint
from bot.chat.routes.failures import Refused, Undelivered
from bot.chat.routes.interaction_route import InteractionRoute
from bot.chat.routes.payload import Painter, Payload
from bot.pictures.card_rows import CardRow, CardRows
from bot.poker.cards import unspell
from bot.poker.ranking import Outcome, strength
from bot.text.figures import listed

log = logging.getLogger(__name__)

T = TypeVar("T")

# Together these keep the whole check within a minute.
_TEST_SECONDS = 35
_CLEAN_UP_SECONDS = 15

_CARDS = unspell("As Ks Qs Js Ts")
_PICTURE = CardRows(CardRow("Check", _CARDS, strength(_CARDS)))


async def check_channel(ctx: Context, token: InteractionRoute, painter: Painter) -> None:
    report_id = await token.send(Payload(Reply(text="Checking this channel…", private=True)))
    check = _Check(ctx, token)
    post = Reply(markup.embed("A test post", f"Check {ctx.id}. It goes soon."), picture=_PICTURE)
    await check.run(await painter.paint(ctx.server_id, post))
    is_ready = not check.has_failed and not ctx.bot_lacks
    lines = check.lines()
    log.info("Check of channel %d: %s", ctx.channel_id, " | ".join(lines))
    embed = markup.embed(
        "This channel is ready for play" if is_ready else "Something here needs mending",
        *lines,
        colour=markup.COLOURS[Outcome.WON if is_ready else Outcome.LOST],
    )
    embed.set_footer(text="The bot's log has the same, for a bug report")
    await token.edit(report_id, Payload(Reply(embed, private=True)))


class _Check:
    """Runs the steps of one check, and keeps their results."""

    def __init__(self, ctx: Context, token: InteractionRoute) -> None:
        self._ctx = ctx
        self._token = token
        self._channel = token.channel
        # This maps each step that was tried to the reason why it failed, or to None if it worked.
        self._failure_by_step: dict[str, str | None] = {}
        self._round_trips: list[float] = []
        self._ends_at = ctx.clock.elapsed() + _TEST_SECONDS

    @property
    def has_failed(self) -> bool:
        return any(self._failure_by_step.values())

    async def run(self, post: Payload) -> None:
        channel = self._channel
        token = self._token
        user_id = self._ctx.player.user_id
        with_retries = channel.wire.persistently
        private = Reply(text="A private test.", private=True)
        ping = Payload(Reply(text=f"<@{user_id}>, this is a test ping.", pinged=(user_id,)))
        if post_id := await self._try("A post", lambda: channel.send(post)):
            await self._try("Its picture", lambda: self._read_back(post, post_id))
            edited = Payload(replace(post.reply, text="Edited."), keeps_picture=bool(post.png))
            await self._try("An edit", lambda: with_retries(lambda: channel.edit(post_id, edited)))
        ping_id = await self._try("A ping", lambda: channel.send(ping))
        if seat_id := await self._try("A private message", lambda: token.send(Payload(private))):
            edit = Payload(replace(private, text="Edited."))
            await self._try("Its edit", lambda: token.edit(seat_id, edit))

        async def clean_up() -> None:
            for message_id in filter(None, (post_id, ping_id)):
                await with_retries(partial(channel.delete, message_id))
            if seat_id:
                await token.delete(seat_id)

        self._ends_at = self._ctx.clock.elapsed() + _CLEAN_UP_SECONDS
        await self._try("Cleaning up", clean_up)

    def lines(self) -> list[str]:
        """Returns the lines of the report."""
        lacking = self._ctx.bot_lacks
        lines = [f"❌ Give me {listed(lacking)} here" if lacking else "✅ Permissions"]
        for step, failure in self._failure_by_step.items():
            lines.append(f"❌ {step}: {failure}" if failure else f"✅ {step}")
        if self._round_trips:
            lines.append(f"Round trip: {median(self._round_trips) * 1000:.0f} ms")
        limits = self._channel.wire.limits
        return [
            *lines,
            f"Limit for posts: {_describe_limit(limits.post)}",
            f"Limit for edits: {_describe_limit(limits.edit)}",
            f"Limit for a seat: {_describe_limit(limits.token)}",
        ]

    async def _read_back(self, post: Payload, post_id: int) -> None:
        """Raises `Refused` unless the post is whole, since Discord can drop a part of it."""
        if not post.png:
            raise Refused("uploads are refused, so tables come as text")
        found = await self._channel.find(fingerprint(post.reply), after=post_id - 1)
        if found is None:
            raise Refused("I could not read it back, or Discord dropped its embed")

    async def _try(self, step: str, attempt: Callable[[], Awaitable[T]]) -> T | None:
        """Runs one step and records how it went. Returns its result, or None if it failed."""
        clock = self._ctx.clock
        began = clock.elapsed()
        try:
            async with clock.timeout(self._ends_at - began):
                result = await attempt()
        except (Undelivered, TimeoutError) as failure:
            self._failure_by_step[step] = str(failure) or "no answer in time"
            return None
        self._failure_by_step[step] = None
        self._round_trips.append(clock.elapsed() - began)
        return result


def _describe_limit(limit: Limit) -> str:
    if limit.is_guess:
        return "not told"
    return f"{limit.most} in {limit.seconds:.2g} s"
