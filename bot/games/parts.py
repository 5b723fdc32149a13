"""What the rest of the bot needs from a game. No part is optional, so mypy finds a missing one."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.chat.context import Context
from bot.chat.interactions.controls import Control, Handler
from bot.chat.interactions.slash import Command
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

# The arguments are the leaderboard, the period, the user whose rank is shown, and the page.
BOARD_PAGE = Control[str, Period, int, int]("board")


async def _no_note(sql: Sql, player: Player) -> str | None:
    return None


# Text is worded when it is shown, in its reader's language. This is a `Sentence`, or a function
# that calls `say`.
Wording = Callable[[], str]


class Winners(NamedTuple):
    """The players who share the first place of a week."""

    names: str
    # In many languages, the verb depends on how many they are.
    how_many: int
    score: float | None


@dataclass(frozen=True)
class Leaderboard:
    """One way in which /leaderboard can rank the players of a game."""

    # A player types the key after `by:`.
    key: str
    heading: Wording
    game: str
    # This is the slash command that gets a player onto the leaderboard.
    command: str
    ranked_by: Score
    # This writes a player's score as the leaderboard shows it.
    score: Callable[[Record], str]
    # The legend explains the scores, in the footer.
    legend: Wording
    # The weekly post names the winners in this sentence. It is None if a member can climb the
    # leaderboard just by playing more hands alone.
    weekly_sentence: Callable[[Winners], str] | None
    hands_needed: int = 1
    # This returns a line to show under the player's own rank, or None if there is nothing to add.
    note: Callable[[Sql, Player], Awaitable[str | None]] = _no_note

    def ranking(self, sql: Sql, server_id: int, period: str) -> Ranking:
        return Ranking(sql, server_id, self.game, self.ranked_by, period)

    async def standing(self, sql: Sql, player: Player) -> LeaderboardRow | None:
        """Returns the player's row on the all-time leaderboard, if they have played."""
        return await self.ranking(sql, player.server_id, Period.ALL).standing(player.user_id)


class HistoryEntry(NamedTuple):
    """One item of /history."""

    moment: HistoryPosition
    heading: str
    lines: Sequence[str]
    button: Button | None = None
    is_still_on: bool = False


class Stats(NamedTuple):
    """One game's part of /stats."""

    lines: Sequence[str]
    chart: Picture | None = None
    buttons: Sequence[Button] = ()


Proof = Callable[[Context, int], Awaitable[Reply | None]]


def in_one_read(proof: Callable[[Sql, Player, int], Awaitable[Reply | None]]) -> Proof:
    """Makes a game's `proof` from a query that needs nothing but the database."""
    return lambda ctx, number: ctx.read(proof, ctx.player, number)


async def nothing_to_leave(sql: Sql, whose: DeletionTarget, now: float) -> None:
    """Serves as `leave` for a game that needs nothing done before a deletion."""


async def no_seeds(sql: Sql, now: float) -> int:
    """Serves as `drop_seeds` for a game that stores no seeds of its own."""
    return 0


@dataclass(frozen=True)
class GameParts:
    """Everything that one game offers to the rest of the bot."""

    # The key names the game in the database, so it must never change.
    key: str
    title: Wording
    # This is the game's line on the first screen of /help.
    summary: Wording
    # This is the game's own page in /help.
    help: Wording
    commands: Sequence[Command]
    # Make this with `handlers_in`, from the modules that define the game's handlers.
    handlers: Sequence[Handler]
    leaderboards: Sequence[Leaderboard]
    # This returns up to the given number of a player's entries, going back from a position.
    history: Callable[[Sql, Player, HistoryPosition, int], Awaitable[list[HistoryEntry]]]
    # This returns None for a player who has not played the game.
    stats: Callable[[Sql, Player], Awaitable[Stats | None]]
    # This answers /verify. It returns None if the hand is not this game's, or is still secret.
    proof: Proof
    # This is called just before people's rows are deleted.
    leave: Leave
    # This is called after a restore, since the seeds in a copy may have been revealed since. It
    # makes sure that no more cards are dealt from them, and returns how many games it ended.
    drop_seeds: Callable[[Sql, float], Awaitable[int]]


@dataclass(frozen=True)
class MatchGameParts(GameParts):
    """The parts of a game that also has deadlines and a public message."""

    match: MatchRules
