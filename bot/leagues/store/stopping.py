"""Calls off nights and stops leagues."""

from bot.leagues.store import competitions, leagues, nights, shelf
from bot.leagues.store.competitions import Competition, CompetitionKey
from bot.poker.refusal import Refusal
from bot.store.sql import Sql


async def call_off_night(sql: Sql, server_id: int, key: CompetitionKey, now: float) -> None:
    """Calls off the coming night. If it belongs to a league, the league opens the next."""
    night = (await competitions.find(sql, server_id, key)).coming_night
    if night is None:
        raise Refusal("That night has begun. **End tournament**, under **More…**, ends it.")
    await nights.change_event(sql, night, lambda event: event.end_early(now))


async def stop(sql: Sql, competition: Competition, now: float) -> None:
    """Calls off the coming night and deletes the league. A night that has begun plays on."""
    if night := competition.coming_night:
        await nights.change_event(sql, night, lambda event: event.end_early(now))
    if league := competition.league:
        await shelf.drop_all_of_league(sql, competition.server_id, league.id)
        await leagues.delete(sql, league)
    competitions.note_change(sql, competition)


async def stop_all_leagues(sql: Sql, server_id: int, now: float) -> None:
    for competition in await competitions.in_server(sql, server_id):
        if competition.league:
            await stop(sql, competition, now)
