"""The contexts through which handlers, jobs and deadlines reach the database and the workers."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Concatenate, NamedTuple, ParamSpec, TypeAlias, TypeVar

import discord

from bot.chat.preferences import Preferences
from bot.chat.reply import Reply
from bot.chat.routes.guild import Guild
from bot.clock import Clock
from bot.config import Settings
from bot.poker.hand import Player
from bot.poker.language import Language, Sentence, call_in, say, say_count, speaking
from bot.poker.permissions import Actor
from bot.poker.refusal import Refusal
from bot.store import players
from bot.store.database import Database
from bot.store.sql import Sql
from bot.worker import MAX_WAITING_EACH, TookTooLong, TooManyWaiting, Worker, WorkerProcess

P = ParamSpec("P")
T = TypeVar("T")
Person: TypeAlias = discord.User | discord.Member


class Chosen(NamedTuple):
    """What Discord says about the member or the role that was chosen in a menu."""

    name: str = ""
    is_bot: bool = False
    is_mentionable: bool = False


@dataclass(frozen=True)
class ServerContext:
    """Gives one piece of work for one server its turns at the database and at the workers."""

    server_id: int
    settings: Settings
    clock: Clock
    database: Database
    heavy_worker: WorkerProcess
    coach_worker: WorkerProcess
    play_worker: Worker
    # This posts a reply in the channel with the given id, and returns the new message's id.
    post: Callable[[int, Reply], Awaitable[int]]
    guild: Guild
    preferences: Preferences
    # These are the store's notes on the committed writes, each once. `FollowUp` acts on them.
    notes: list[object] = field(default_factory=list, kw_only=True)

    @property
    def lane(self) -> int:
        """The queue that this work joins at the database and for pictures. Lanes take turns."""
        return self.server_id

    @property
    def language(self) -> Language:
        """The server's language. Servers share the database and the workers, so work carries it."""
        return self.preferences.language(self.server_id)

    async def read(
        self, query: Callable[Concatenate[Sql, P], Awaitable[T]], *args: P.args, **named: P.kwargs
    ) -> T:
        """Runs the query on one consistent view of the database, and returns its result."""

        async def query_in_language(sql: Sql) -> T:
            with speaking(self.language):
                return await query(sql, *args, **named)

        return await self.database.read(self.lane, query_in_language)

    async def write(
        self, change: Callable[Concatenate[Sql, P], Awaitable[T]], *args: P.args, **named: P.kwargs
    ) -> T:
        """Makes the change in a transaction, and returns its result once it is committed."""
        return await self._write(self.lane, lambda sql: change(sql, *args, **named))

    async def _write(self, lane: int, change: Callable[[Sql], Awaitable[T]]) -> T:
        # A change may be undone and made again. Its notes are returned with its result, so only
        # those of the attempt that was committed are kept.
        async def change_and_take_notes(sql: Sql) -> tuple[T, list[object]]:
            sql.notes.clear()
            with speaking(self.language):
                result = await change(sql)
            return result, list(sql.notes)

        result, notes = await self.database.write(lane, change_and_take_notes)
        for note in notes:
            if note not in self.notes:
                self.notes.append(note)
        return result

    async def run_apart(self, work: Callable[P, T], *args: P.args, **named: P.kwargs) -> T:
        """Runs heavy work in another process, so that the bot goes on answering meanwhile.

        The function, its arguments and its result must all be things that can be pickled.
        """
        return await self.heavy_worker.do(self.server_id, self._call(work, *args, **named))

    async def run_for_play(self, work: Callable[P, T], *args: P.args, **named: P.kwargs) -> T:
        """Runs work that a table is waiting for on a thread, where no heavy work can delay it."""
        return await self.play_worker.do(self.server_id, self._call(work, *args, **named))

    def _call(self, work: Callable[P, T], *args: P.args, **named: P.kwargs) -> Callable[[], T]:
        """Packs up work for a worker, together with the language that it is to speak."""
        return partial(call_in, self.language, partial(work, *args, **named))


@dataclass(frozen=True)
class Context(ServerContext):
    """The context of one command or press, which also says who made it, where and when."""

    actor: Actor
    person: Person
    # This is Discord's id for the interaction.
    id: int
    channel_id: int
    # This is the id of the message that the pressed control is on. A command has none.
    message_id: int | None
    # This is true if only the caller can see that message.
    pressed_privately: bool
    # This is the value that was chosen in a menu, or the text that was typed into a modal.
    entered: str
    chosen: Chosen
    # This is false in a direct message, where the caller's id serves as the server's id.
    in_server: bool
    # These are the names of the permissions that the bot needs in this channel and does not have.
    bot_lacks: Sequence[Sentence]
    bot_may_list_events: bool
    time: float
    is_move: bool
    # Calling this stops other interactions, and the server's deadlines, from waiting for this one.
    step_aside: Callable[[], None]

    @property
    def lane(self) -> int:
        """A server has one lane for moves and another for commands, so a move waits for none."""
        return self.server_id if self.is_move else -self.server_id

    @property
    def player(self) -> Player:
        return self.actor.player

    @property
    def now(self) -> int:
        """The time of the interaction, in whole seconds."""
        return int(self.time)

    @property
    def source_id(self) -> int:
        """The id of the message that the pressed button is on, or else of the command."""
        if self.message_id is None:
            return self.id
        return self.message_id

    async def write(
        self, change: Callable[Concatenate[Sql, P], Awaitable[T]], *args: P.args, **named: P.kwargs
    ) -> T:
        """Makes the change, after finishing any deletion of the caller's records."""

        async def after_deletion(sql: Sql) -> T:
            await players.finish_deletion(sql, self.player)
            return await change(sql, *args, **named)

        return await self._write(self.lane, after_deletion)

    async def write_deletion(self, change: Callable[[Sql], Awaitable[T]]) -> T:
        """Makes a change that deletes records, without first finishing an earlier deletion."""
        return await self._write(self.server_id, change)

    async def run_apart(self, work: Callable[P, T], *args: P.args, **named: P.kwargs) -> T:
        """Runs heavy work in another process, unless the caller has too much waiting there."""
        call = self._call(work, *args, **named)
        return await self._wait_for_process(
            self.heavy_worker.do_for_member(self.player.user_id, self.server_id, call)
        )

    async def run_coach(self, work: Callable[P, T], *args: P.args, **named: P.kwargs) -> T:
        """Runs the brief work that a move needs, in a process that is given no heavy work."""
        call = self._call(work, *args, **named)
        return await self._wait_for_process(self.coach_worker.do(self.server_id, call))

    async def _wait_for_process(self, result: Awaitable[T]) -> T:
        self.step_aside()
        try:
            return await result
        except TooManyWaiting:
            too_many = say_count(
                "I am still working out {count} answer for you. Ask again when it has come.",
                "I am still working out {count} answers for you. Ask again when they have come.",
                MAX_WAITING_EACH,
            )
            raise Refusal(too_many) from None
        except TookTooLong:
            too_long = say("That took too long to work out, so I gave it up. Please try again.")
            raise Refusal(too_long) from None

    async def sees(self, channel_id: int) -> bool:
        """Returns whether the caller can see the channel."""
        return channel_id == self.channel_id or await self.guild.shows(channel_id, self.person)

    def named(self, person: Person) -> Player:
        """Returns the player in this server for a person whom the caller has named."""
        return Player(person.id, self.server_id, person.display_name)
