"""What hold'em tells the feature that organises its tournaments, and what it asks of that feature.

Hold'em never imports that feature. Whoever opens the database puts the feature's `TournamentHooks`
on the connection, and hold'em finds them with `sql.hooks(TournamentHooks)`. Each hook therefore
runs inside the transaction that caused it, and is saved or undone together with it.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import NamedTuple

from bot.poker.hand import Player
from bot.poker.holdem.event.event import Event
from bot.store.matches import Match
from bot.store.sql import Sql


class FinalDetails(NamedTuple):
    """Only those who had `last_rank` or a better one in this season may enter its final."""

    season_name: str
    last_rank: int


class TournamentDetails(NamedTuple):
    name: str
    is_friendly: bool
    # This sentence is None unless the tournament belongs to a league.
    how_it_repeats: str | None = None
    # This is None unless the tournament is a season's final.
    final: FinalDetails | None = None


class SeasonLeaders(NamedTuple):
    """The players who share first place in a season, and the points that each has."""

    players: list[Player]
    points: int


class SeasonStanding(NamedTuple):
    """A server's current season, and one player's rank in it, which is None if they have none."""

    season: int
    season_name: str
    rank: int | None
    points: int


@dataclass(frozen=True)
class TournamentHooks:
    # A tournament has ended and its results are stored. The hook is given the event as it was
    # before its last step, and then as it is now.
    on_finished: Callable[[Sql, Match, Event, Event], Awaitable[None]]
    # A tournament could not be loaded, so it is over and has no result.
    on_set_aside: Callable[[Sql, Match], Awaitable[None]]
    # Knockouts have been stored for a tournament of this server and this season.
    on_knockouts_counted: Callable[[Sql, int, int], Awaitable[None]]
    # Everyone's results are being deleted from this server, at this time.
    on_server_reset: Callable[[Sql, int, float], Awaitable[None]]

    # This takes any event's number, and raises `Refusal` if the player may not enter that event.
    require_may_enter: Callable[[Sql, int, Player], Awaitable[None]]

    # This takes an event's number, and returns None if the event is not a tournament.
    details: Callable[[Sql, int], Awaitable[TournamentDetails | None]]
    # This takes a server's id and a season's number, and returns None if nobody has a rank.
    season_leaders: Callable[[Sql, int, int], Awaitable[SeasonLeaders | None]]
    season_standing: Callable[[Sql, Player], Awaitable[SeasonStanding]]


async def tournament_details(sql: Sql, number: int) -> TournamentDetails | None:
    return await sql.hooks(TournamentHooks).details(sql, number)


async def season_standing(sql: Sql, player: Player) -> SeasonStanding:
    return await sql.hooks(TournamentHooks).season_standing(sql, player)
