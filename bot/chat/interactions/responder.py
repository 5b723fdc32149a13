"""The one path from a command or a button to Discord: on time, and whatever goes wrong."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import ExitStack, suppress
from dataclasses import replace
from typing import Any

import discord

from bot.chat import permissions
from bot.chat.channel_check import check_channel
from bot.chat.context import Chosen, Context, ServerContext
from bot.chat.interactions.admission import Admission
from bot.chat.interactions.rate_limit import RateLimit
from bot.chat.jobs import JobRunner
from bot.chat.live import set_aside
from bot.chat.live.courier import Courier
from bot.chat.live.referee import Referee
from bot.chat.markup import as_typed
from bot.chat.reply import ChannelCheck, Modal, Place, Reply, Response, Show
from bot.chat.routes.channel_route import Channels
from bot.chat.routes.failures import ANSWERED, TOO_LATE, Undelivered
from bot.chat.routes.interaction_route import InteractionRoute
from bot.chat.routes.payload import Painter, Payload
from bot.clock import Clock
from bot.config import Settings
from bot.poker.hand import Player
from bot.poker.permissions import Actor
from bot.poker.refusal import Refusal
from bot.store.matches import Unreadable

log = logging.getLogger(__name__)

# In seconds from an interaction's arrival.
_DEADLINE = 3
DEFER_AFTER = 1.5  # the rest is for the network, both ways
_DEFER_QUEUED_AFTER = 0.5  # sooner, since hundreds may be waiting for theirs
_START_BY = 1  # work that starts later is deferred first

# It must not say "try again": the hand may have counted.
APOLOGY = Reply(
    text="Sorry, something went wrong. Check `/history`: it has every hand that counted.",
    private=True,
)
TOO_BUSY = Reply(text="I am too busy, so nothing was done. Try again in a moment.", private=True)
_MODAL_TOO_LATE = Reply(text="I was too slow to open the box. Please press again.", private=True)

Work = Callable[[Context], Awaitable[Response]]


class Responder:
    def __init__(
        self,
        clock: Clock,
        server: Callable[[int], ServerContext],
        settings: Settings,
        painter: Painter,
        channels: Channels,
        courier: Courier,
        referee: Referee,
        jobs: JobRunner,
    ) -> None:
        self._server, self._settings, self._painter = server, settings, painter
        self._limit = RateLimit(clock, settings.hands_per_minute)
        self._courier, self._referee = courier, referee
        self._clock, self._channels, self._jobs = clock, channels, jobs
        self._moves, self._commands = Admission(), Admission()
        self.in_flight: set[asyncio.Task[None]] = set()

    def answer(
        self,
        interaction: discord.Interaction,
        work: Work,
        *,
        private: bool = False,
        is_move: bool = False,
    ) -> None:
        """Does the work and sends its answer. A move is never refused."""
        self._start(self._answer(interaction, work, private, is_move))

    def server_of(self, interaction: discord.Interaction) -> ServerContext:
        return self._server(interaction.guild_id or interaction.user.id)

    async def _answer(
        self, interaction: discord.Interaction, work: Work, private: bool, is_move: bool
    ) -> None:
        channel = self._channels.route(interaction.channel_id or 0)
        token = InteractionRoute(interaction, channel, private=private)
        held = ExitStack()  # whatever makes others wait for this interaction
        ctx = self._context(interaction, token, is_move=is_move, step_aside=held.close)
        channel.screen.modal_closed(token.user_id)
        channel.may_embed = permissions.EMBED not in ctx.bot_lacks
        line = self._moves if is_move else self._commands
        if not is_move and line.is_full(ctx.server_id):
            await self._turn_away(token)
            return
        patience = _DEFER_QUEUED_AFTER if line.must_queue(ctx.server_id) else DEFER_AFTER
        running_late = self._clock.after(
            patience - token.age, lambda: self._start(self._defer(token, line))
        )
        try:
            with line.present(ctx.server_id), held:
                has_counted = held.enter_context(self._referee.waiting_for_press(ctx.server_id))
                await line.take_place(ctx.server_id, held)
                if token.age > _START_BY:
                    await token.defer()  # no hand is dealt unless its answer can still arrive
                await self._referee.catch_up(ctx.server_id)
                answer = await self._attempt(ctx, work)
                has_counted.set()
                await self._send(ctx, token, answer, private)
            log.debug("Answered interaction %s", ctx.id)
        except Exception as error:
            await _apologise(ctx, token, error)
        finally:
            running_late.cancel()

    async def _defer(self, token: InteractionRoute, line: Admission) -> None:
        await line.deferrals.passed()
        with suppress(Undelivered):  # the answer itself will find out, and say so
            await token.defer()

    async def _turn_away(self, token: InteractionRoute) -> None:
        await self._commands.refusals.passed()
        if token.age < _DEADLINE:
            with suppress(Undelivered):
                await token.send(Payload(TOO_BUSY))

    async def _attempt(self, ctx: Context, work: Work) -> Response:
        try:
            if not ctx.is_move:
                self._limit.spend(ctx.player.user_id)
            return await work(ctx)
        except Refusal as refusal:
            return Reply(text=refusal.worded(as_typed), private=True)
        except Unreadable as fault:
            await self._referee.report_unreadable(ctx.server_id, fault)
            return replace(set_aside.NOTICE, private=True, in_place=ctx.pressed_privately)

    async def _send(
        self, ctx: Context, token: InteractionRoute, answer: Response, private: bool
    ) -> None:
        match answer:
            case Show():
                self._referee.wake(answer.due)
                if answer.place is Place.PRIVATE:
                    await self._courier.repair_pressed_message(token)
                try:
                    await self._courier.show(token, answer)
                finally:
                    if answer.has_new_job:
                        self._jobs.wake()
            case ChannelCheck():
                await check_channel(ctx, token, self._painter)
            case Modal():
                if not await token.ask(answer):
                    await token.send(Payload(_MODAL_TOO_LATE))
            case Reply():
                try:
                    await self._reply(
                        ctx, token, replace(answer, private=True) if private else answer
                    )
                finally:
                    if answer.has_new_job:
                        self._jobs.wake()
                    for match in answer.changed:
                        self._referee.wake()
                        self._courier.delivery(match).refresh(token)

    async def _reply(self, ctx: Context, token: InteractionRoute, reply: Reply) -> None:
        payload = await self._painter.paint(ctx.lane, reply)
        if reply.in_place and token.pressed_id:
            await token.edit(token.pressed_id, payload)
            return
        await self._courier.repair_pressed_message(token)
        await token.send(payload)

    def _context(
        self,
        interaction: discord.Interaction,
        token: InteractionRoute,
        is_move: bool,
        step_aside: Callable[[], None],
    ) -> Context:
        user, in_server = interaction.user, interaction.guild_id is not None
        server, data = self.server_of(interaction), dict(interaction.data or {})
        has = interaction.app_permissions
        return Context(
            **vars(server),
            settings=self._settings,
            actor=Actor(
                Player(user.id, server.server_id, user.display_name),
                manages_server=in_server and interaction.permissions.manage_guild,
                manages_events=in_server and interaction.permissions.manage_events,
            ),
            person=user,
            id=interaction.id,
            channel_id=token.channel.id,
            message_id=token.pressed_id,
            pressed_privately=token.pressed_privately,
            entered=_entered(data),
            chosen=_chosen(data),
            in_server=in_server,
            bot_lacks=permissions.lacking(has, interaction.channel) if in_server else [],
            bot_may_list_events=has.create_events,
            time=self._clock.now(),
            is_move=is_move,
            step_aside=step_aside,
        )

    def _start(self, answering: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(answering)
        self.in_flight.add(task)
        task.add_done_callback(self.in_flight.discard)


def _entered(data: dict[str, Any]) -> str:
    """A menu's choice, or the text in a modal's one box."""
    for label in data.get("components", ()):
        return str(label["component"]["value"])
    return str(next(iter(data.get("values", ())), ""))


def _chosen(data: dict[str, Any]) -> Chosen:
    if "values" not in data:
        return Chosen()
    role, user, member = (
        data.get("resolved", {}).get(kind, {}).get(_entered(data), {})
        for kind in ("roles", "users", "members")
    )
    name = member.get("nick") or user.get("global_name") or user.get("username", "")
    return Chosen(name, user.get("bot", False), role.get("mentionable", False))


async def _apologise(ctx: Context, token: InteractionRoute, error: Exception) -> None:
    if isinstance(error, Undelivered):
        error.report(f"the answer to {ctx.id}")
        if error.code in (TOO_LATE, ANSWERED):
            return
    else:
        log.error("Interaction %s failed", ctx.id, exc_info=error)
    with suppress(Undelivered):
        await token.send(Payload(APOLOGY))
