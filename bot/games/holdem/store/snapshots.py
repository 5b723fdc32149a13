"""Reads, in one transaction, everything that an event's messages are drawn from."""

from fractions import Fraction
from typing import NamedTuple

from bot.games.holdem.store import counts, hands, results, rows
from bot.games.holdem.store.counts import Recap
from bot.games.holdem.store.hooks import TournamentDetails, TournamentHooks
from bot.games.holdem.store.results import Points
from bot.games.holdem.store.rows import Field, OneTable
from bot.poker.holdem.event.stages import EventStage
from bot.poker.holdem.event.state import State
from bot.store.sql import Sql


class Snapshot(NamedTuple):
    event: State
    field: Field
    # Only a tournament has these details, and they are not read while it is being played.
    night: TournamentDetails | None
    # The points are keyed by entry, and are given when the event is over.
    points: dict[int, Points]
    # While a board is dealt out after an all-in, this holds the equity by table and player.
    equity: dict[int, dict[int, Fraction]]
    # Only an event that is over has a recap.
    recap: Recap | None = None
    # This counts the hands of an event that is over, without any that its end made void.
    hands_played: int = 0

    @property
    def is_whole(self) -> bool:
        """Says whether the event was read with all of its tables."""
        return not isinstance(self.event, OneTable)


async def read(sql: Sql, number: int, table: int | None = None) -> Snapshot | None:
    """Returns the event's snapshot, or None if the event is gone.

    During play, naming a table leaves the other tables out. The caller fills in `equity`, which is
    too slow to work out inside a transaction.
    """
    found = await rows.load_to_show(sql, number, table)
    if found is None:
        return None
    event, field = found
    if event.stage is EventStage.PLAYING:
        return Snapshot(event, field, night=None, points={}, equity={})
    if isinstance(event, OneTable):
        # The results need every entrant.
        return await read(sql, number)
    night = None
    if event.form.is_league_night:
        night = await sql.hooks(TournamentHooks).details(sql, number)
    points = await results.points_of(sql, number)
    snapshot = Snapshot(event, field, night, points, equity={})
    if event.is_on:
        return snapshot
    recap = await counts.recap(sql, event)
    return snapshot._replace(recap=recap, hands_played=await hands.count_paid(sql, number))
