"""Tries on the real Discord what play depends on, cleans up, and says what it found."""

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
from bot.text.english import listed

log = logging.getLogger(__name__)

T = TypeVar("T")

_TRIES_FOR, _CLEANS_FOR = 35, 15  # seconds, so that it ends within a minute
_CARDS = unspell("As Ks Qs Js Ts")
_PICTURE = CardRows(CardRow("Check", _CARDS, strength(_CARDS)))


async def check_channel(ctx: Context, token: InteractionRoute, painter: Painter) -> None:
    report_id = await token.send(Payload(Reply(text="Checking this channel…", private=True)))
    check = _Check(ctx, token)
    post = Reply(markup.embed("A test post", f"Check {ctx.id}. It goes soon."), picture=_PICTURE)
    await check.run(await painter.paint(ctx.server_id, post))
    is_well = not check.failures and not ctx.bot_lacks
    lines = check.lines()
    log.info("Check of channel %d: %s", ctx.channel_id, " | ".join(lines))
    embed = markup.embed(
        "This channel is ready for play" if is_well else "Something here needs mending",
        *lines,
        colour=markup.COLOURS[Outcome.WON if is_well else Outcome.LOST],
    )
    embed.set_footer(text="The bot's log has the same, for a bug report")
    await token.edit(report_id, Payload(Reply(embed, private=True)))


class _Check:
    def __init__(self, ctx: Context, token: InteractionRoute) -> None:
        self._ctx, self._token, self._channel = ctx, token, token.channel
        self._tried: dict[str, str | None] = {}  # each step, and why it failed
        self._round_trips: list[float] = []
        self._ends_at = ctx.clock.elapsed() + _TRIES_FOR

    @property
    def failures(self) -> list[str]:
        return [step for step, why in self._tried.items() if why]

    async def run(self, post: Payload) -> None:
        channel, token, user_id = self._channel, self._token, self._ctx.player.user_id
        again, private = channel.wire.persistently, Reply(text="A private test.", private=True)
        ping = Payload(Reply(text=f"<@{user_id}>, this is a test ping.", pinged=(user_id,)))
        if post_id := await self._try("A post", lambda: channel.send(post)):
            await self._try("Its picture", lambda: self._look_at(post, post_id))
            edited = Payload(replace(post.reply, text="Edited."), keeps_picture=bool(post.png))
            await self._try("An edit", lambda: again(lambda: channel.edit(post_id, edited)))
        ping_id = await self._try("A ping", lambda: channel.send(ping))
        if seat_id := await self._try("A private message", lambda: token.send(Payload(private))):
            edit = Payload(replace(private, text="Edited."))
            await self._try("Its edit", lambda: token.edit(seat_id, edit))

        async def clean_up() -> None:
            for message_id in filter(None, (post_id, ping_id)):
                await again(partial(channel.delete, message_id))
            if seat_id:
                await token.delete(seat_id)

        self._ends_at = self._ctx.clock.elapsed() + _CLEANS_FOR
        await self._try("Cleaning up", clean_up)

    def lines(self) -> list[str]:
        lacks, limits = self._ctx.bot_lacks, self._channel.wire.limits
        lines = [f"❌ Give me {listed(lacks)} here" if lacks else "✅ Permissions"]
        lines += [f"❌ {step}: {why}" if why else f"✅ {step}" for step, why in self._tried.items()]
        if self._round_trips:
            lines.append(f"Round trip: {median(self._round_trips) * 1000:.0f} ms")
        told = {"posts": limits.post, "edits": limits.edit, "a seat": limits.token}
        return [*lines, *(f"Limit for {what}: {_limit(limit)}" for what, limit in told.items())]

    async def _look_at(self, post: Payload, post_id: int) -> None:
        """Discord can take a post and drop a part of it."""
        if not post.png:
            raise Refused("uploads are refused, so tables come as text")
        found = await self._channel.find(fingerprint(post.reply), after=post_id - 1)
        if found is None:
            raise Refused("I could not read it back, or Discord dropped its embed")

    async def _try(self, step: str, attempt: Callable[[], Awaitable[T]]) -> T | None:
        clock = self._ctx.clock
        began = clock.elapsed()
        try:
            async with clock.timeout(self._ends_at - began):
                result = await attempt()
        except (Undelivered, TimeoutError) as failure:
            self._tried[step] = str(failure) or "no answer in time"
            return None
        self._tried[step] = None
        self._round_trips.append(clock.elapsed() - began)
        return result


def _limit(limit: Limit) -> str:
    return "not told" if limit.is_guess else f"{limit.most} in {limit.seconds:.2g} s"
