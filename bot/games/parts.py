"""What the rest of the bot needs from a game. No part is optional, so mypy finds a missing one."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.chat.context import Context
from bot.chat.interactions.controls import Control, Handler
from bot.chat.interactions.slash import Command
from bot.chat.jobs import DoJob
from bot.chat.live.scene import MatchRules
from bot.chat.reply import Button, Reply
from bot.pictures.canvas import Picture
from bot.poker.hand import Player
from bot.poker.periods import Period
from bot.poker.record import Record
from bot.store.deletion import DeletionTarget, Leave
from bot.store.hands import HistoryPosition
from bot.store.rankings import LeaderboardRow, Ranking, Score
from bot.store.sql import Sql

# The leaderboard, the period, the player whose rank the message shows, and the page.
BOARD_PAGE = Control[str, Period, int, int]("board")
HOW_TO_START = (
    "`/poker` deals one quick hand, and `/holdem` opens a table for friends or computers."
)


@dataclass(frozen=True)
class Leaderboard:
    key: str  # as typed after `by:`
    heading: str
    game: str
    command: str  # the one that gets a player onto it
    ranked_by: Score
    score: Callable[[Record], str]
    legend: str
    hands_needed: int = 1

    def ranking(self, sql: Sql, server_id: int, period: str) -> Ranking:
        return Ranking(sql, server_id, self.game, self.ranked_by, period)

    async def standing(self, sql: Sql, player: Player) -> LeaderboardRow | None:
        """Over all time."""
        return await self.ranking(sql, player.server_id, Period.ALL).standing(player.user_id)


class HistoryEntry(NamedTuple):
    """One item of /history."""

    moment: HistoryPosition
    heading: str
    lines: Sequence[str]
    button: Button | None = None


class Stats(NamedTuple):
    """One game's part of /stats."""

    lines: Sequence[str]
    chart: Picture | None = None
    buttons: Sequence[Button] = ()


Proof = Callable[[Context, int], Awaitable[Reply | None]]


def in_one_read(proof: Callable[[Sql, Player, int], Awaitable[Reply | None]]) -> Proof:
    return lambda ctx, number: ctx.read(proof, ctx.player, number)


async def nothing_to_leave(sql: Sql, whose: DeletionTarget, now: float) -> None:
    """Serves as `leave` for a game that needs nothing done before a deletion."""


async def no_seeds(sql: Sql, now: float) -> int:
    return 0


@dataclass(frozen=True)
class GameParts:
    key: str  # as stored
    title: str
    summary: str  # its line on the first screen of /help
    help: str  # its page there
    commands: Sequence[Command]
    handlers: Sequence[Handler]
    leaderboards: Sequence[Leaderboard]
    # So many entries, from that moment back.
    history: Callable[[Sql, Player, HistoryPosition, int], Awaitable[list[HistoryEntry]]]
    stats: Callable[[Sql, Player], Awaitable[Stats | None]]  # None if they have not played it
    proof: Proof  # None while it is secret
    leave: Leave  # before their rows are deleted
    # In a restored copy: sees to it that no card follows from its seeds. Says how many games ended.
    drop_seeds: Callable[[Sql, float], Awaitable[int]]


@dataclass(frozen=True)
class MatchGameParts(GameParts):
    """A game with deadlines and a public message."""

    match: MatchRules
    jobs: Mapping[str, DoJob]  # by their kind
