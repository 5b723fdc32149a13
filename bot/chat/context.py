"""What a command, a button or a deadline is handed."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Concatenate, NamedTuple, ParamSpec, TypeAlias, TypeVar

import discord

from bot.chat.reply import Reply
from bot.chat.routes.guild import Guild
from bot.clock import Clock
from bot.config import Settings
from bot.poker.hand import Player
from bot.poker.permissions import Actor
from bot.poker.refusal import Refusal
from bot.store import players
from bot.store.database import Database
from bot.store.sql import Sql
from bot.worker import MAX_WAITING_EACH, TookTooLong, TooManyWaiting, Worker, WorkerProcess

P = ParamSpec("P")
T = TypeVar("T")
Person: TypeAlias = discord.User | discord.Member

_TOO_MANY = (
    f"I am still working out {MAX_WAITING_EACH} answers for you. Ask again when they have come."
)
_TOO_LONG = "That took too long to work out, so I gave it up. Please try again."


class Chosen(NamedTuple):
    name: str = ""
    is_bot: bool = False
    is_mentionable: bool = False


@dataclass(frozen=True)
class ServerContext:
    """One server's turn at the database, and at the workers for costly work."""

    server_id: int
    clock: Clock
    database: Database
    heavy_worker: WorkerProcess
    coach_worker: WorkerProcess
    play_worker: Worker
    post: Callable[[int, Reply], Awaitable[int]]  # posts in any channel, and returns the id
    guild: Guild

    @property
    def lane(self) -> int:
        """Its place in the queues for the database and for pictures, where lanes take turns."""
        return self.server_id

    async def read(
        self, query: Callable[Concatenate[Sql, P], Awaitable[T]], *args: P.args, **named: P.kwargs
    ) -> T:
        return await self.database.read(self.lane, lambda sql: query(sql, *args, **named))

    async def write(
        self, change: Callable[Concatenate[Sql, P], Awaitable[T]], *args: P.args, **named: P.kwargs
    ) -> T:
        return await self.database.write(self.lane, lambda sql: change(sql, *args, **named))

    async def run_apart(self, work: Callable[P, T], *args: P.args, **named: P.kwargs) -> T:
        """In another process, so that nobody else waits for it. It must be fit to pickle."""
        return await self.heavy_worker.do(self.server_id, partial(work, *args, **named))

    async def run_for_play(self, work: Callable[P, T], *args: P.args, **named: P.kwargs) -> T:
        """On a thread, so that a table never waits behind a question."""
        return await self.play_worker.do(self.server_id, lambda: work(*args, **named))


@dataclass(frozen=True)
class Context(ServerContext):
    """A server's context, and what an interaction says about who, where and when."""

    settings: Settings
    actor: Actor
    person: Person
    id: int
    channel_id: int
    message_id: int | None  # of the message that the pressed button is on
    pressed_privately: bool  # whether only the caller sees that message
    entered: str  # what was chosen in a menu or typed into a modal
    chosen: Chosen  # more about that, if it is a member or a role
    in_server: bool
    bot_lacks: Sequence[str]  # the permissions, by name, that it has not got in this channel
    bot_may_list_events: bool
    time: float
    is_move: bool  # whether it is a press in a hand that is being played
    step_aside: Callable[[], None]  # lets others go ahead, before a wait for another process

    @property
    def lane(self) -> int:
        """A server's other commands have a second lane, so that its play is never behind them."""
        return self.server_id if self.is_move else -self.server_id

    @property
    def player(self) -> Player:
        return self.actor.player

    @property
    def now(self) -> int:
        return int(self.time)

    @property
    def source_id(self) -> int:
        """What asked for a hand: the message that the button is on, or else the command itself."""
        return self.message_id or self.id

    async def write(
        self, change: Callable[Concatenate[Sql, P], Awaitable[T]], *args: P.args, **named: P.kwargs
    ) -> T:
        async def after_deletion(sql: Sql) -> T:
            await players.finish_deletion(sql, self.player)
            return await change(sql, *args, **named)

        return await super().write(after_deletion)

    async def run_apart(self, work: Callable[P, T], *args: P.args, **named: P.kwargs) -> T:
        """It is refused if the caller has several such requests waiting already."""
        whole = partial(work, *args, **named)
        return await self._wait_aside(
            self.heavy_worker.do_for_member(self.player.user_id, self.server_id, whole)
        )

    async def run_coach(self, work: Callable[P, T], *args: P.args, **named: P.kwargs) -> T:
        """For the brief work that a move needs, in a process that does nothing longer."""
        whole = partial(work, *args, **named)
        return await self._wait_aside(self.coach_worker.do(self.server_id, whole))

    async def _wait_aside(self, result: Awaitable[T]) -> T:
        self.step_aside()
        try:
            return await result
        except TooManyWaiting:
            raise Refusal(_TOO_MANY) from None
        except TookTooLong:
            raise Refusal(_TOO_LONG) from None

    async def sees(self, channel_id: int) -> bool:
        """Whether the caller can see that channel."""
        return channel_id == self.channel_id or await self.guild.shows(channel_id, self.person)

    def named(self, person: Person) -> Player:
        """Someone whom the caller named, in this server."""
        return Player(person.id, self.server_id, person.display_name)
