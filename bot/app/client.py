"""The Discord client. It puts the parts together, and hands each interaction to its handler."""

import asyncio
import logging
import sqlite3
from contextlib import suppress
from functools import partial

import aiohttp
import discord

from bot.alarm import cancel
from bot.app import logins, portal
from bot.app.caretaker import Caretaker
from bot.app.gateway import Gateway
from bot.app.registration import register
from bot.app.undocumented import TimingClient, silence_voice_warnings
from bot.chat.context import Context, ServerContext
from bot.chat.follow_up import FollowUp
from bot.chat.interactions.controls import OUT_OF_DATE
from bot.chat.interactions.localizing import CommandTranslator
from bot.chat.interactions.responder import Responder
from bot.chat.interactions.slash import TURNED_OFF, Tree
from bot.chat.jobs import JobRunner
from bot.chat.live.courier import Courier
from bot.chat.live.outages import ROUTINE_BREAK_SECONDS, Outages
from bot.chat.live.referee import Referee
from bot.chat.live.slow_lane import SlowLane
from bot.chat.preferences import Preferences
from bot.chat.reply import Response
from bot.chat.routes.channel_route import Channels
from bot.chat.routes.failures import Blocked, Interrupted, Undelivered
from bot.chat.routes.guild import Guild
from bot.chat.routes.payload import Painter
from bot.chat.routes.wire import Wire, listener
from bot.clock import Clock
from bot.commands.catalog import HANDLERS, JOBS, commands_on, handlers_off, match_rules
from bot.config import Settings
from bot.leagues.feature import LEAGUES
from bot.poker.odds import odds
from bot.poker.refusal import Refusal
from bot.store.database import NO_SERVER, Database
from bot.worker import Worker, WorkerProcess

log = logging.getLogger(__name__)

# A stop may take 5 seconds in all. The answers that are under way get this much of it.
_GRACE_SECONDS = 3
_CONTROL_TYPES = discord.InteractionType.component, discord.InteractionType.modal_submit


class PokerBot(TimingClient):
    def __init__(
        self,
        settings: Settings,
        database: Database,
        clock: Clock,
        connector: aiohttp.BaseConnector | None = None,
    ) -> None:
        silence_voice_warnings()
        super().__init__(
            # With these intents the bot learns that a message was posted, but not its text. That
            # is enough to tell when chat has pushed a player's seat out of sight.
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            # Every server sees the same status, so it is not translated.
            activity=discord.CustomActivity("Type /help to play"),
            max_messages=None,
            http_trace=listener(),
            connector=connector,
        )
        self._settings = settings
        self._database = database
        self.clock = clock
        self._heavy_worker = WorkerProcess(clock)
        self._coach_worker = WorkerProcess(clock)
        self._play_worker = Worker("play", batch=1)
        self._outages = Outages(clock)
        self._gateway = Gateway(self, self._outages)
        self._wire = Wire(clock, self._suspect_discord)
        database.add_hooks(LEAGUES.hooks)
        database.on_trouble = self._suspect_database
        painter = Painter()
        self._channels = Channels(self, self._wire)
        slow_lane = SlowLane(clock, painter.idle, database.idle)
        rules = match_rules(settings)
        self._courier = Courier(self._channels, rules, self._server, painter, slow_lane)
        self._referee = Referee(
            clock, rules, self._server, self._courier, self._outages, self._gateway.listen
        )
        self.caretaker = Caretaker(settings, database, clock)
        jobs = JOBS | self.caretaker.safekeeper.jobs
        self._jobs = JobRunner(clock, jobs, self._server, on_done=self._follow_up_on)
        self._follow_up = FollowUp(self._courier, self._referee, self._jobs)
        self._referee.on_match_over = self._jobs.wake
        self._ticking: asyncio.Task[None] | None = None
        self._preferences = Preferences(database)
        self._responder = Responder(
            clock,
            self._server,
            settings,
            painter,
            self._channels,
            self._courier,
            self._referee,
            self._follow_up,
            self._preferences,
        )
        self._handlers_off = handlers_off(settings)
        self.tree = Tree(self, self._responder)
        for command in commands_on(settings):
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        # The odds are worked out and cached now, so that no player has to wait for them.
        odds()
        await self._preferences.refresh()
        for fault in portal.faults(self):
            log.warning("%s", fault)
        await self._server(NO_SERVER).write(
            LEAGUES.wait_or_return, self._settings, self.clock.now()
        )
        await self.tree.set_translator(CommandTranslator())
        await register(self.tree, self._database, self._settings)

    async def is_connected(self) -> bool:
        await self._gateway.listen()
        return not self._outages.affects(NO_SERVER)

    async def connect(self, *, reconnect: bool = True) -> None:
        await logins.wait_for_turn(self, self.clock)
        self._gateway.is_real = True
        await super().connect(reconnect=reconnect)

    async def close(self) -> None:
        """Stops taking interactions, finishes the answers under way, and then disconnects."""
        self._database.stop_waiting()
        await self._outages.stop()
        await asyncio.gather(cancel(self._ticking), self._referee.stop(), self._jobs.stop())
        try:
            async with self.clock.timeout(_GRACE_SECONDS):
                await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
                while self._responder.in_flight:
                    await asyncio.wait(self._responder.in_flight)
                await self._courier.settled()
        except TimeoutError:
            log.warning("Stopping with messages unsent. The next start brings them up to date")
            await cancel(*self._responder.in_flight)
        self._courier.close()
        self._heavy_worker.stop()
        self._coach_worker.stop()
        await super().close()

    async def on_message(self, message: discord.Message) -> None:
        if not message.flags.ephemeral:
            self._channels.note_message(message.channel.id, message.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        log.info("Removed from a server. To delete its data: pokerbot forget --server %d", guild.id)
        self._outages.end(guild.id)
        server = self._server(guild.id)
        await server.write(LEAGUES.stop, guild.id, self.clock.now())
        self._follow_up_on(server)

    async def on_thread_update(self, before: discord.Thread, after: discord.Thread) -> None:
        if before.locked != after.locked:
            await self._recheck_leagues(after)

    async def on_thread_join(self, thread: discord.Thread) -> None:
        """Handles any change to an archived thread, which discord.py reports as a join."""
        await self._recheck_leagues(thread)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._recheck_leagues(channel)

    async def _recheck_leagues(self, channel: discord.abc.GuildChannel | discord.Thread) -> None:
        """Has the server's leagues check whether they can still use their channels."""
        server = self._server(channel.guild.id)
        await server.write(LEAGUES.look_again, server.server_id)
        self._follow_up_on(server)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self._outages.begin(guild.id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._outages.end(guild.id)

    on_guild_join = on_guild_available

    async def on_ready(self) -> None:
        log.info("Ready as %s. Servers: %d", self.user, len(self.guilds))

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._gateway.disconnected(shard_id)

    async def on_shard_connect(self, shard_id: int) -> None:
        self._gateway.connected(shard_id)
        self._jobs.wake()
        if self._ticking is None:
            self._ticking = asyncio.create_task(self._wake_at_every_tick())

    on_shard_resumed = on_shard_connect

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Hands a press to its handler. Slash commands go through `self.tree` instead.

        discord.py's `DynamicItem` is not used, because it leaves a press unanswered if the
        message has changed since the button was shown.
        """
        if interaction.type not in _CONTROL_TYPES:
            return
        assert interaction.data, "a press always says which button"
        name, *arguments = str(interaction.data.get("custom_id")).split(":")
        handler = HANDLERS.get(name)

        async def act(ctx: Context) -> Response:
            if handler is None:
                raise Refusal(OUT_OF_DATE())
            if handler in self._handlers_off:
                raise Refusal(TURNED_OFF())
            return await handler(ctx, arguments)

        is_move = handler is not None and handler.control.is_move
        self._responder.answer(interaction, act, is_move=is_move)

    def _follow_up_on(self, server: ServerContext) -> None:
        self._follow_up.act_on_notes(server)

    async def _wake_at_every_tick(self) -> None:
        """Wakes the referee and the job runner every few seconds, and notices a long stall.

        Nothing tells the bot when the computer's time is changed, or when another program, such
        as `pokerbot forget`, leaves work in the database or deletes a server's settings.
        """
        while True:
            if (overslept := await self.clock.tick()) > ROUTINE_BREAK_SECONDS:
                self._outages.begin("the bot was held up", overslept)
                self._outages.end("the bot was held up")
            self._referee.wake()
            self._jobs.wake()
            # If the database cannot be read, the next tick tries again.
            with suppress(sqlite3.Error):
                await self._preferences.refresh()

    def _suspect_database(self, seconds: float) -> None:
        """Begins an outage that lasts until the database can be written to.

        Even a short one counts, because a player's press may have failed during it.
        """
        works = self._database.is_writable
        self._outages.until_it_works("the database", works, seconds, is_never_routine=True)

    def _suspect_discord(self) -> None:
        """Begins an outage that lasts until Discord's API answers a request."""

        async def answers() -> bool:
            try:
                await self._wire.ask(self.application_info)
            except Undelivered as failure:
                return not isinstance(failure, Interrupted | Blocked)
            return True

        self._outages.until_it_works("Discord's API", answers)

    def _server(self, server_id: int) -> ServerContext:
        """Returns a new context for one piece of work in this server."""
        return ServerContext(
            server_id,
            self._settings,
            self.clock,
            self._database,
            self._heavy_worker,
            self._coach_worker,
            self._play_worker,
            partial(self._courier.post, server_id),
            Guild(self, self._wire, server_id),
            self._preferences,
        )
