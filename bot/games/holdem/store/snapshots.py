"""All that an event's messages are drawn from."""

from fractions import Fraction
from typing import NamedTuple

from bot.games.holdem.store import counts, results, rows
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
    night: TournamentDetails | None  # a tournament's, except while it is played
    points: dict[int, Points]  # by entry, once it is over
    equity: dict[int, dict[int, Fraction]]  # by table and player, while a board is dealt out
    recap: Recap | None = None  # once it is over

    @property
    def is_whole(self) -> bool:
        return not isinstance(self.event, OneTable)


async def read(sql: Sql, number: int, table: int | None = None) -> Snapshot | None:
    """With no equity, which is too slow to count here."""
    found = await rows.load_to_show(sql, number, table)
    if found is None:
        return None
    event, field = found
    if event.stage is EventStage.PLAYING:
        return Snapshot(event, field, None, {}, {})
    if isinstance(event, OneTable):
        return await read(sql, number)
    night = None
    if event.form.is_league_night:
        night = await sql.hooks(TournamentHooks).details(sql, number)
    points = await results.points_of(sql, number)
    recap = None if event.is_on else await counts.recap(sql, event)
    return Snapshot(event, field, night, points, {}, recap)
