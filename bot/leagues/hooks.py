"""What leagues and seasons do when hold'em reports on a tournament or asks about one.

`bot/games/holdem/store/hooks.py` says when each hook is called.
"""

from bot.games.holdem.store.hooks import (
    FinalDetails,
    SeasonLeaders,
    SeasonStanding,
    TournamentDetails,
    TournamentHooks,
)
from bot.leagues.store import (
    announcements,
    finals,
    holding_finals,
    leagues,
    nights,
    seasons,
    shelf,
    standings,
)
from bot.leagues.store.nights import Night
from bot.leagues.store.upkeep_job import schedule_upkeep
from bot.leagues.views import names, schedules
from bot.poker.hand import Player
from bot.poker.holdem.event.event import Event
from bot.poker.holdem.event.scoring import could_count
from bot.poker.holdem.event.stages import Ending
from bot.poker.language import say
from bot.poker.refusal import Refusal
from bot.store import jobs
from bot.store.copies import backups
from bot.store.matches import Match
from bot.store.sql import Sql


async def _on_finished(sql: Sql, match: Match, before: Event, event: Event) -> None:
    night = await nights.find(sql, event.number)
    assert night, "Every tournament is a night."
    if final := await finals.find(sql, night.number):
        await holding_finals.conclude(sql, final, event)
    else:
        await _update_season(sql, night, event)
    await _update_shelf(sql, night, event)
    # A night that has moved to another channel is announced there instead.
    if before.is_before_start and event.ending is not Ending.ELSEWHERE:
        await announcements.add(sql, night, event)
    await _close_night(sql, match)
    if event.hands:
        await jobs.add(sql, backups.JOB, due=0)


async def _update_season(sql: Sql, night: Night, event: Event) -> None:
    gives_points = any(result.points is not None for result in event.results().values())
    if gives_points:
        await standings.add_finished_night(sql, night.server_id, night.number)
    elif event.ending is Ending.UNFINISHED and could_count(event):
        await seasons.note_unfinished(sql, night.server_id, night.number)


async def _update_shelf(sql: Sql, night: Night, event: Event) -> None:
    """Shelves a night that the clock has ended, or drops those from before one that was played."""
    if event.hands:
        if night.starts_at:
            await shelf.drop_up_to(sql, night.server_id, night.starts_at)
    elif event.ending in (Ending.MISSED, Ending.TOO_EARLY):
        await shelf.add(sql, night, event)


async def _close_night(sql: Sql, match: Match) -> None:
    """Frees the night's league, and schedules the job that opens the league's next night."""
    if await nights.close(sql, match.number):
        await schedule_upkeep(sql, match.server_id)


async def _on_set_aside(sql: Sql, match: Match) -> None:
    await finals.forget_finalists(sql, match.number)
    await _close_night(sql, match)


async def _on_server_reset(sql: Sql, server_id: int, now: float) -> None:
    await holding_finals.call_off_all(sql, server_id, now)
    await seasons.remove_all(sql, server_id)


async def _require_may_enter(sql: Sql, number: int, player: Player) -> None:
    if await finals.shuts_out(sql, number, player):
        raise Refusal(
            say(
                "This is a season's final, and you were not among those who qualified "
                "when it was opened. You can watch once it begins."
            )
        )


async def _on_knockouts_counted(sql: Sql, server_id: int, season: int) -> None:
    """Scores the season again, for a night whose hands an earlier release stored.

    Any other night's knockouts are stored with its hands, so they have been scored already.
    """
    await standings.rescore(sql, server_id, await seasons.numbered(sql, server_id, season))


async def _details(sql: Sql, number: int) -> TournamentDetails | None:
    night = await nights.find(sql, number)
    if night is None:
        return None
    how_it_repeats = None
    for league in await leagues.in_server(sql, night.server_id):
        if league.id == night.league_id:
            how_it_repeats = schedules.how_it_repeats(league.schedule)
    final_details = None
    if final := await finals.find(sql, number):
        season = await seasons.numbered(sql, night.server_id, final.season)
        final_details = FinalDetails(names.of_season(season), final.last_rank)
    return TournamentDetails(
        names.of_night(night), night.plan.is_friendly, how_it_repeats, final_details
    )


async def _season_leaders(sql: Sql, server_id: int, season: int) -> SeasonLeaders | None:
    leaders = [row for row in await standings.of_season(sql, server_id, season) if row.rank == 1]
    if not leaders:
        return None
    return SeasonLeaders([row.player for row in leaders], leaders[0].points)


async def _season_standing(sql: Sql, player: Player) -> SeasonStanding:
    season = await seasons.current(sql, player.server_id)
    name = names.of_season(season)
    for row in await standings.of_season(sql, player.server_id, season.number):
        if row.player == player:
            return SeasonStanding(season.number, name, row.rank, row.points)
    return SeasonStanding(season.number, name, rank=None, points=0)


TOURNAMENT_HOOKS = TournamentHooks(
    on_finished=_on_finished,
    on_set_aside=_on_set_aside,
    on_knockouts_counted=_on_knockouts_counted,
    on_server_reset=_on_server_reset,
    require_may_enter=_require_may_enter,
    details=_details,
    season_leaders=_season_leaders,
    season_standing=_season_standing,
)
