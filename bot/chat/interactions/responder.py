"""Runs the handler of each command or press, and sends its answer in time, whatever goes wrong."""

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
from bot.chat.follow_up import FollowUp
from bot.chat.interactions.admission import Admission
from bot.chat.interactions.audience import Audience
from bot.chat.interactions.rate_limit import RateLimit
from bot.chat.live import set_aside
from bot.chat.live.courier import Courier
from bot.chat.live.referee import Referee
from bot.chat.markup import as_typed
from bot.chat.preferences import Preferences
from bot.chat.reply import ChannelCheck, Dismiss, Modal, Place, Reply, Response, Show
from bot.chat.routes.channel_route import Channels
from bot.chat.routes.failures import ANSWERED, TOO_LATE, Undelivered
from bot.chat.routes.interaction_route import InteractionRoute
from bot.chat.routes.payload import Painter, Payload
from bot.clock import Clock
from bot.config import Settings
from bot.poker.hand import Player
from bot.poker.language import Sentence, speaking
from bot.poker.permissions import Actor
from bot.poker.refusal import Refusal
from bot.store.matches import Unreadable
from bot.store.servers import SetupChanged

log = logging.getLogger(__name__)

# These four times are in seconds from the arrival of an interaction.
# Discord takes no first answer after this time.
_DEADLINE = 3
# Work that is still going on is deferred. The rest of the time is left for the network.
DEFER_AFTER = 1.5
# Work that has to queue is deferred sooner, because hundreds of deferrals may be due at once.
_DEFER_QUEUED_AFTER = 0.5
# Work that has not started by this time is deferred before it starts.
_START_BY = 1

# The apology must not say "try again", because the hand may have counted.
APOLOGY = Sentence("Sorry, something went wrong. Check `/history`: it has every hand that counted.")
_TOO_BUSY = Sentence("I am too busy, so nothing was done. Try again in a moment.")
_MODAL_TOO_LATE = Sentence("I was too slow to open the box. Please press again.")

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
        follow_up: FollowUp,
        preferences: Preferences,
    ) -> None:
        self._clock = clock
        self._server = server
        self._painter = painter
        self._channels = channels
        self._courier = courier
        self._referee = referee
        self._follow_up = follow_up
        self._preferences = preferences
        self._rate_limit = RateLimit(clock, settings.hands_per_minute)
        self._moves = Admission()
        self._commands = Admission()
        self.in_flight: set[asyncio.Task[None]] = set()

    def answer(
        self,
        interaction: discord.Interaction,
        work: Work,
        *,
        audience: Audience = Audience.CHANNEL_UNLESS_QUIET,
        is_move: bool = False,
    ) -> None:
        """Starts a task that does the work and sends its answer.

        A move is never turned away, either by the rate limit or because the bot is busy.
        """
        private = audience.is_private(self._preferences.is_quiet(interaction.guild_id))
        server = self.server_of(interaction)
        with speaking(server.language):
            self._start_task(self._answer(server, interaction, work, private, is_move))

    def server_of(self, interaction: discord.Interaction) -> ServerContext:
        """Returns a context for the server. A direct message counts as its user's own server."""
        if interaction.guild_id is None:
            self._preferences.note_direct_message(interaction.user.id, interaction.locale.value)
            return self._server(interaction.user.id)
        return self._server(interaction.guild_id)

    async def _answer(
        self,
        server: ServerContext,
        interaction: discord.Interaction,
        work: Work,
        private: bool,
        is_move: bool,
    ) -> None:
        channel = self._channels.route(interaction.channel_id or 0)
        token = InteractionRoute(interaction, channel, private=private)
        # This stack holds everything that makes others wait for this interaction.
        held = ExitStack()
        ctx = self._context(server, interaction, token, is_move=is_move, step_aside=held.close)
        channel.screen.used(token.user_id, token.pressed_id)
        channel.may_embed = permissions.EMBED not in ctx.bot_lacks
        queue = self._moves if is_move else self._commands
        if not is_move and queue.is_full(ctx.server_id):
            await self._turn_away(token)
            return
        defer_after = _DEFER_QUEUED_AFTER if queue.must_queue(ctx.server_id) else DEFER_AFTER
        deferral_timer = self._clock.after(
            defer_after - token.age, lambda: self._start_task(self._defer(token, queue))
        )
        try:
            with queue.present(ctx.server_id), held:
                has_counted = held.enter_context(self._referee.waiting_for_press(ctx.server_id))
                await queue.take_place(ctx.server_id, held)
                if token.age > _START_BY:
                    # This raises if it is too late, so no hand is dealt that cannot be shown.
                    await token.defer()
                await self._referee.catch_up(ctx.server_id)
                answer = await self._attempt(ctx, work)
                has_counted.set()
                if SetupChanged(ctx.server_id) in ctx.notes:
                    await self._preferences.refresh()
                await self._send(ctx, token, answer, private)
            log.debug("Answered interaction %s", ctx.id)
        except Exception as error:
            await _apologise(ctx, token, error)
        finally:
            deferral_timer.cancel()
        # Even work that has failed may have committed a change first.
        self._follow_up.act_on_notes(ctx)

    async def _defer(self, token: InteractionRoute, queue: Admission) -> None:
        await queue.deferrals.wait_for_turn()
        # If this fails, sending the answer meets the same failure and reports it.
        with suppress(Undelivered):
            await token.defer()

    async def _turn_away(self, token: InteractionRoute) -> None:
        await self._commands.refusals.wait_for_turn()
        if token.age < _DEADLINE:
            with suppress(Undelivered):
                await token.send_apart(Payload(Reply(text=_TOO_BUSY(), private=True)))

    async def _attempt(self, ctx: Context, work: Work) -> Response:
        """Returns the work's answer, or a private reply that says why it could not be done."""
        try:
            if not ctx.is_move:
                self._rate_limit.spend(ctx.player.user_id)
            return await work(ctx)
        except Refusal as refusal:
            return Reply(text=refusal.worded(as_typed), private=True)
        except Unreadable as fault:
            await self._referee.report_unreadable(ctx.server_id, fault)
            return replace(set_aside.notice(), private=True, in_place=ctx.pressed_privately)

    async def _send(
        self, ctx: Context, token: InteractionRoute, answer: Response, private: bool
    ) -> None:
        match answer:
            case Show():
                await self._show(ctx, token, answer)
            case ChannelCheck():
                await check_channel(ctx, token, self._painter)
            case Dismiss():
                await token.defer()
                if token.pressed_id and token.pressed_privately:
                    await token.delete(token.pressed_id)
            case Modal():
                assert not token.is_choice, "A menu must offer a button that opens the modal."
                if not await token.ask(answer):
                    await token.send(Payload(Reply(text=_MODAL_TOO_LATE(), private=True)))
            case Reply():
                if private and not answer.is_shared:
                    answer = replace(answer, private=True)
                await self._reply(ctx, token, answer)
                # No match owns this reply, so the matches that changed may use its token.
                self._follow_up.act_on_notes(ctx, token)

    async def _show(self, ctx: Context, token: InteractionRoute, show: Show) -> None:
        self._referee.wake(show.due)
        if show.place is Place.PRIVATE:
            await self._courier.repair_pressed_message(token)
        # Showing a match updates all of its messages, so a follow-up would only read it again.
        if show.match in ctx.notes:
            ctx.notes.remove(show.match)
        await self._courier.show(token, show)

    async def _reply(self, ctx: Context, token: InteractionRoute, reply: Reply) -> None:
        payload = await self._painter.paint(ctx.lane, reply)
        if reply.in_place and token.pressed_id:
            await token.edit(token.pressed_id, payload)
            return
        await self._courier.repair_pressed_message(token)
        await token.send_apart(payload)

    def _context(
        self,
        server: ServerContext,
        interaction: discord.Interaction,
        token: InteractionRoute,
        is_move: bool,
        step_aside: Callable[[], None],
    ) -> Context:
        user = interaction.user
        in_server = interaction.guild_id is not None
        data = dict(interaction.data or {})
        bot_has = interaction.app_permissions
        return Context(
            **vars(server),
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
            bot_lacks=permissions.lacking(bot_has, interaction.channel) if in_server else [],
            bot_may_list_events=bot_has.create_events,
            time=self._clock.now(),
            is_move=is_move,
            step_aside=step_aside,
        )

    def _start_task(self, answering: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(answering)
        self.in_flight.add(task)
        task.add_done_callback(self.in_flight.discard)


def _entered(data: dict[str, Any]) -> str:
    """Returns the text in a modal's only box, or the value chosen in a menu, or else ""."""
    if boxes := data.get("components"):
        return str(boxes[0]["component"]["value"])
    if values := data.get("values"):
        return str(values[0])
    return ""


def _chosen(data: dict[str, Any]) -> Chosen:
    if "values" not in data:
        return Chosen()
    chosen_id = _entered(data)
    resolved = data.get("resolved", {})
    role = resolved.get("roles", {}).get(chosen_id, {})
    user = resolved.get("users", {}).get(chosen_id, {})
    member = resolved.get("members", {}).get(chosen_id, {})
    # Discord shows a member under the first of these names that they have.
    name = member.get("nick") or user.get("global_name") or user.get("username", "")
    return Chosen(name, user.get("bot", False), role.get("mentionable", False))


async def _apologise(ctx: Context, token: InteractionRoute, error: Exception) -> None:
    """Logs the error, and tells the caller about it if Discord will still take an answer."""
    if isinstance(error, Undelivered):
        error.report(f"the answer to {ctx.id}")
        if error.code in (TOO_LATE, ANSWERED):
            return
    else:
        log.error("Interaction %s failed", ctx.id, exc_info=error)
    with suppress(Undelivered):
        await token.send_apart(Payload(Reply(text=APOLOGY(), private=True)))
