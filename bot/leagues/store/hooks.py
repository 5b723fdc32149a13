"""What leagues and seasons do when hold'em reports on a tournament or asks about one.

`bot/games/holdem/store/hooks.py` says when each hook is called.
"""

from bot.games.holdem.store.hooks import (
    SeasonLeaders,
    SeasonStanding,
    TournamentDetails,
    TournamentHooks,
)
from bot.leagues.store import nights, seasons, shelf
from bot.poker.hand import Player
from bot.poker.holdem.event.event import Event
from bot.poker.holdem.event.scoring import could_count
from bot.poker.holdem.event.stages import Ending
from bot.store.matches import Match
from bot.store.sql import Sql


async def _on_finished(sql: Sql, match: Match, before: Event, event: Event) -> None:
    if any(result.points is not None for result in event.results().values()):
        await seasons.take_in(sql, match.server_id, event.number)
    elif event.ending is Ending.UNFINISHED and could_count(event):
        await seasons.note_unfinished(sql, match.server_id, event.number)
    await shelf.note_end(sql, match, event)
    await nights.note_end(sql, before, event)


async def _on_set_aside(sql: Sql, match: Match) -> None:
    await nights.free_league(sql, match.server_id, match.number)


async def _on_knockouts_counted(sql: Sql, server_id: int, season: int) -> None:
    await seasons.add_up(sql, server_id, await seasons.numbered(sql, server_id, season))


async def _details(sql: Sql, number: int) -> TournamentDetails | None:
    night = await nights.find(sql, number)
    if night is None:
        return None
    return TournamentDetails(night.name, night.plan.is_friendly)


async def _season_leaders(sql: Sql, server_id: int, season: int) -> SeasonLeaders | None:
    leaders = [row for row in await seasons.standings(sql, server_id, season) if row.rank == 1]
    if not leaders:
        return None
    return SeasonLeaders([row.player for row in leaders], leaders[0].points)


async def _season_standing(sql: Sql, player: Player) -> SeasonStanding:
    season = await seasons.current(sql, player.server_id)
    for row in await seasons.standings(sql, player.server_id, season.number):
        if row.player == player:
            return SeasonStanding(season.number, season.name, row.rank, row.points)
    return SeasonStanding(season.number, season.name, rank=None, points=0)


TOURNAMENT_HOOKS = TournamentHooks(
    on_finished=_on_finished,
    on_set_aside=_on_set_aside,
    on_knockouts_counted=_on_knockouts_counted,
    on_server_reset=seasons.remove_all,
    details=_details,
    season_leaders=_season_leaders,
    season_standing=_season_standing,
)
