"""Calls off nights and stops leagues."""

from bot.leagues.store import announcements, competitions, leagues, nights, shelf
from bot.leagues.store.competitions import Competition, CompetitionKey
from bot.leagues.store.upkeep_job import schedule_upkeep
from bot.poker.holdem.event.dealing import end_event
from bot.poker.holdem.event.stages import Ending
from bot.poker.language import say
from bot.poker.refusal import Refusal
from bot.store.sql import Sql


async def call_off_night(sql: Sql, server_id: int, key: CompetitionKey, now: float) -> None:
    """Calls off the coming night. If it belongs to a league, the league opens the next."""
    night = (await competitions.find(sql, server_id, key)).coming_night
    if night is None:
        raise Refusal(say("That night has begun. **End tournament**, under **More…**, ends it."))
    await nights.change_event(sql, night, lambda event: event.end_early(now))


async def stop(sql: Sql, competition: Competition, now: float) -> None:
    """Calls off the coming night and deletes the league. A night that has begun plays on."""
    league = competition.league
    if night := competition.coming_night:
        ending = Ending.LEAGUE_STOPPED if league else Ending.NEVER_STARTED
        await nights.change_event(sql, night, lambda event: end_event(event, ending, now))
    elif league:
        await announcements.add_stop(sql, competition.server_id, league, now)
        await schedule_upkeep(sql, competition.server_id)
    if league:
        await shelf.drop_all_of_league(sql, competition.server_id, league.id)
        await leagues.delete(sql, league)
    competitions.note_change(sql, competition)


async def stop_all_leagues(sql: Sql, server_id: int, now: float) -> None:
    for competition in await competitions.in_server(sql, server_id):
        if competition.league:
            await stop(sql, competition, now)
