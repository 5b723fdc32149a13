"""Makes leagues wait while the host has hold'em turned off, and brings them back afterwards.

A night that has a start time and has not begun stays as it is, with its entries. The referee is
given rules that leave it alone, and the upkeep job only takes down its scheduled event. At the
first start with hold'em on again, a league's night whose time has passed moves to the league's next
day. A one-off has no next day, so it is called off as it would be after any long stop.
"""

import math
from dataclasses import replace

from bot.chat.context import ServerContext
from bot.chat.live.scene import DeadlineChecks, MatchRules
from bot.config import Settings
from bot.leagues.store import announcements, competitions, leagues, nights, upkeep_job
from bot.leagues.store.competitions import Competition
from bot.poker.holdem.event import lobbies
from bot.poker.outage import Outage
from bot.store import matches
from bot.store.matches import Match
from bot.store.sql import Sql


def are_leagues_on(settings: Settings) -> bool:
    return "holdem" in settings.games


def leaving_nights_alone(rules: MatchRules) -> MatchRules:
    """Returns rules under which no time passes for a coming night. Other matches play on."""

    async def advance(
        server: ServerContext, match: Match, now: float, checks: DeadlineChecks
    ) -> bool:
        if await server.read(_is_coming_night, match):
            await server.write(matches.schedule, match, math.inf)
            return False
        return await rules.advance(server, match, now, checks)

    async def resume(sql: Sql, match: Match, outage: Outage) -> None:
        if not await _is_coming_night(sql, match):
            await rules.resume(sql, match, outage)

    return replace(rules, advance=advance, resume=resume)


async def wait_or_return(sql: Sql, settings: Settings, now: float) -> None:
    """Has every league wait, or stop waiting, to suit the settings of this start."""
    were_waiting = await upkeep_job.take_waiting_servers(sql)
    if are_leagues_on(settings):
        for server_id in were_waiting:
            for competition in await competitions.in_server(sql, server_id):
                await _bring_back(sql, competition, now)
            await upkeep_job.schedule_upkeep(sql, server_id)
    else:
        for server_id in await competitions.servers_with_any(sql):
            await upkeep_job.schedule_upkeep(sql, server_id)
            await upkeep_job.note_waiting(sql, server_id)


async def _is_coming_night(sql: Sql, match: Match) -> bool:
    night = await nights.find(sql, match.number)
    return night is not None and night.starts_at is not None and not night.has_begun


async def _bring_back(sql: Sql, competition: Competition, now: float) -> None:
    """Hands the coming night back to the referee, on the league's next day if its time is past."""
    night = competition.coming_night
    league = competition.league
    if night is None or night.starts_at is None:
        return
    if league and now >= night.starts_at + lobbies.MISSED_AFTER:
        start = league.schedule.next_start(now)
        event = await nights.change_event(
            sql, night, lambda event: lobbies.scheduled(event, int(start.timestamp()), now)
        )
        await leagues.use_day(sql, league, night.number, start.date())
        await nights.set_reminded(sql, night.number, False)
        await announcements.add(sql, night, event)
    await matches.schedule(sql, night.match, now)
