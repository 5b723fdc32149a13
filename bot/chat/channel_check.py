"""The `Check this channel` button of /setup.

It sends and edits each kind of message that play depends on, deletes them, and reports the results.
"""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from statistics import median
from typing import TypeVar

from bot.chat import markup, permissions
from bot.chat.context import Context
from bot.chat.reply import Reply
from bot.chat.routes.budget import Limit
from bot.chat.routes.channel_route import fingerprint
from bot.chat.routes.failures import Undelivered
from bot.chat.routes.interaction_route import InteractionRoute
from bot.chat.routes.payload import Painter, Payload
from bot.pictures.card_rows import CardRow, CardRows
from bot.poker.cards import unspell
from bot.poker.language import ENGLISH, Sentence, call_in, say
from bot.poker.ranking import Outcome, strength

log = logging.getLogger(__name__)

T = TypeVar("T")

# Together these keep the whole check within a minute.
_TEST_SECONDS = 35
_CLEAN_UP_SECONDS = 15

_CARDS = unspell("As Ks Qs Js Ts")

_POST = Sentence("A post", context="a step of the channel's check")
_PICTURE = Sentence("Its picture", context="a step of the channel's check: the post's picture")
_EDIT = Sentence("An edit", context="a step of the channel's check")
_PING = Sentence("A ping", context="a step of the channel's check")
_SEAT = Sentence("A private message", context="a step of the channel's check")
_SEAT_EDIT = Sentence("Its edit", context="a step of the channel's check: editing that message")
_CLEAN_UP = Sentence("Cleaning up", context="a step of the channel's check")

_NO_UPLOADS = Sentence("uploads are refused, so tables come as text")
_NOT_READ_BACK = Sentence("I could not read it back, or Discord dropped its embed")
_NO_ANSWER = Sentence("no answer in time")


async def check_channel(ctx: Context, token: InteractionRoute, painter: Painter) -> None:
    checking = Reply(text=say("Checking this channel…"), private=True)
    report_id = await token.send(Payload(checking))
    check = _Check(ctx, token)
    await check.run(await painter.paint(ctx.server_id, _test_post(ctx.id)))
    log.info("Check of channel %d: %s", ctx.channel_id, " | ".join(call_in(ENGLISH, check.lines)))
    is_ready = not check.has_failed and not ctx.bot_lacks
    embed = markup.embed(
        say("This channel is ready for play") if is_ready else say("Something here needs mending"),
        *check.lines(),
        colour=markup.COLOURS[Outcome.WON if is_ready else Outcome.LOST],
    )
    embed.set_footer(text=say("The bot's log has the same, for a bug report"))
    await token.edit(report_id, Payload(Reply(embed, private=True)))


def _test_post(check_id: int) -> Reply:
    embed = markup.embed(say("A test post"), say("Check {id}. It goes soon.", id=str(check_id)))
    label = say("Check", context="a test of the channel; in a picture, so keep it short")
    return Reply(embed, picture=CardRows(CardRow(label, _CARDS, strength(_CARDS))))


class _NotWhole(Exception):
    """A post arrived, but a part of it is missing."""

    def __init__(self, reason: Sentence) -> None:
        super().__init__(reason.english)
        self.reason = reason


class _Check:
    """Runs the steps of one check, and keeps their results."""

    def __init__(self, ctx: Context, token: InteractionRoute) -> None:
        self._ctx = ctx
        self._token = token
        self._channel = token.channel
        # This maps each step that was tried to the reason why it failed, or to None if it worked.
        # The reason is worded later, since the log is in English whatever the server speaks.
        self._failure_by_step: dict[Sentence, Callable[[], str] | None] = {}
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
        private = Reply(text=say("A private test."), private=True)
        ping_text = say("{mention}, this is a test ping.", mention=f"<@{user_id}>")
        ping = Payload(Reply(text=ping_text, pinged=(user_id,)))
        if post_id := await self._try(_POST, lambda: channel.send(post)):
            await self._try(_PICTURE, lambda: self._read_back(post, post_id))
            edited = Payload(replace(post.reply, text=say("Edited.")), keeps_picture=bool(post.png))
            await self._try(_EDIT, lambda: with_retries(lambda: channel.edit(post_id, edited)))
        ping_id = await self._try(_PING, lambda: channel.send(ping))
        if seat_id := await self._try(_SEAT, lambda: token.send(Payload(private))):
            edit = Payload(replace(private, text=say("Edited.")))
            await self._try(_SEAT_EDIT, lambda: token.edit(seat_id, edit))

        async def clean_up() -> None:
            for message_id in filter(None, (post_id, ping_id)):
                await with_retries(partial(channel.delete, message_id))
            if seat_id:
                await token.delete(seat_id)

        self._ends_at = self._ctx.clock.elapsed() + _CLEAN_UP_SECONDS
        await self._try(_CLEAN_UP, clean_up)

    def lines(self) -> list[str]:
        """Returns the lines of the report."""
        if lacking := permissions.named(self._ctx.bot_lacks):
            lines = [say("❌ Give me {permissions} here", permissions=lacking)]
        else:
            lines = [say("✅ Permissions")]
        for step, failure in self._failure_by_step.items():
            lines.append(f"❌ {step()}: {failure()}" if failure else f"✅ {step()}")
        if self._round_trips:
            milliseconds = median(self._round_trips) * 1000
            lines.append(say("Round trip: {milliseconds:.0f} ms", milliseconds=milliseconds))
        limits = self._channel.wire.limits
        return [
            *lines,
            say("Limit for posts: {limit}", limit=_describe_limit(limits.post)),
            say("Limit for edits: {limit}", limit=_describe_limit(limits.edit)),
            say("Limit for a seat: {limit}", limit=_describe_limit(limits.token)),
        ]

    async def _read_back(self, post: Payload, post_id: int) -> None:
        """Raises `_NotWhole` unless the post is whole, since Discord can drop a part of it."""
        if not post.png:
            raise _NotWhole(_NO_UPLOADS)
        found = await self._channel.find(fingerprint(post.reply), after=post_id - 1)
        if found is None:
            raise _NotWhole(_NOT_READ_BACK)

    async def _try(self, step: Sentence, attempt: Callable[[], Awaitable[T]]) -> T | None:
        """Runs one step and records how it went. Returns its result, or None if it failed."""
        clock = self._ctx.clock
        began = clock.elapsed()
        try:
            async with clock.timeout(self._ends_at - began):
                result = await attempt()
        except _NotWhole as failure:
            self._failure_by_step[step] = failure.reason
            return None
        except (Undelivered, TimeoutError) as failure:
            self._failure_by_step[step] = partial(str, failure) if str(failure) else _NO_ANSWER
            return None
        self._failure_by_step[step] = None
        self._round_trips.append(clock.elapsed() - began)
        return result


def _describe_limit(limit: Limit) -> str:
    if limit.is_guess:
        return say("not told", context="Discord has not said what a rate limit is")
    return say("{requests} in {seconds:.2g} s", requests=limit.most, seconds=limit.seconds)
