"""Pairs each league with its open night, since a manager sees and changes the two together."""

from datetime import tzinfo
from typing import NamedTuple

from bot.leagues.repeat import Repeat
from bot.leagues.schedule import Schedule
from bot.leagues.store import announcements, leagues, nights
from bot.leagues.store.leagues import League
from bot.leagues.store.nights import Night, NightPlan
from bot.leagues.store.upkeep_job import schedule_upkeep
from bot.poker.language import say
from bot.poker.refusal import Refusal
from bot.store import matches, servers
from bot.store.sql import Sql


class CompetitionKey(NamedTuple):
    """The two numbers by which a button names a competition. The one that is not used is 0."""

    league_id: int = 0
    night_number: int = 0


class Competition(NamedTuple):
    """A league with its open night, a league that has no open night, or a one-off night."""

    server_id: int
    server_zone: tzinfo
    league: League | None
    night: Night | None

    @property
    def key(self) -> CompetitionKey:
        """Names the night if there is one, so that an old button cannot act on the next one."""
        if self.night:
            return CompetitionKey(night_number=self.night.number)
        assert self.league, "A competition has a league or a night."
        return CompetitionKey(league_id=self.league.id)

    @property
    def schedule(self) -> Schedule | None:
        return self.league.schedule if self.league else None

    @property
    def repeat(self) -> Repeat | None:
        return self.schedule.repeat if self.schedule else None

    @property
    def zone(self) -> tzinfo:
        """Returns the zone in which a time is read and shown, if a manager names none."""
        return self.schedule.zone if self.schedule else self.server_zone

    @property
    def channel_id(self) -> int:
        return self._league_or_one_off.channel_id

    @property
    def plan(self) -> NightPlan:
        return self._league_or_one_off.plan

    @property
    def is_final(self) -> bool:
        return self.night is not None and self.night.is_final

    @property
    def coming_night(self) -> Night | None:
        """Returns the open night, unless it has begun."""
        if self.night and not self.night.has_begun:
            return self.night
        return None

    @property
    def _league_or_one_off(self) -> League | Night:
        if self.league:
            return self.league
        assert self.night, "A competition has a league or a night."
        return self.night


async def in_server(sql: Sql, server_id: int) -> list[Competition]:
    """Returns those that have an open night, soonest first, and then the remaining leagues."""
    zone = (await servers.setup(sql, server_id)).calendar.zone
    unpaired = {league.id: league for league in await leagues.in_server(sql, server_id)}
    found = []
    for night in await nights.open_in(sql, server_id):
        league = unpaired.pop(night.league_id) if night.league_id else None
        found.append(Competition(server_id, zone, league, night))
    for league in unpaired.values():
        found.append(Competition(server_id, zone, league, night=None))
    return found


async def find(sql: Sql, server_id: int, key: CompetitionKey) -> Competition:
    """Returns the competition that a button names. Raises `Refusal` if it is no longer there."""
    for competition in await in_server(sql, server_id):
        if competition.league and competition.league.id == key.league_id:
            return competition
        if competition.night and competition.night.number == key.night_number:
            return competition
    raise Refusal(say("That night is over or has changed. Type `/tournament` for the next."))


async def has_room(sql: Sql, server_id: int, channel_id: int, *, is_league: bool) -> bool:
    """Says whether a channel can take another league or one-off. It can hold one of each."""
    return not any(
        competition.channel_id == channel_id and bool(competition.league) == is_league
        for competition in await in_server(sql, server_id)
    )


async def require_room(sql: Sql, server_id: int, channel_id: int, *, is_league: bool) -> None:
    if await has_room(sql, server_id, channel_id, is_league=is_league):
        return
    if is_league:
        raise Refusal(
            say(
                "{channel} has a league already. `/tournament` there shows it.",
                channel=f"<#{channel_id}>",
            )
        )
    raise Refusal(
        say(
            "{channel} has a tournament already. `/tournament` there shows it.",
            channel=f"<#{channel_id}>",
        )
    )


def note_change(sql: Sql, competition: Competition) -> None:
    """Has the night's post updated, since it also shows things that are not part of its event."""
    if competition.night:
        matches.note_change(sql, competition.night.match)


async def schedule_upkeep_if_any(sql: Sql, server_id: int) -> None:
    """Schedules the upkeep job at once, if the server has a league, a night or waiting news."""
    if await in_server(sql, server_id) or await announcements.waiting(sql, server_id):
        await schedule_upkeep(sql, server_id)


async def servers_with_any(sql: Sql) -> list[int]:
    """Returns the ids of the servers that have a league, or a night that is not over."""
    select = """SELECT server_id FROM leagues UNION
        SELECT server_id FROM holdem_events JOIN nights ON event = number WHERE stage != 'over'"""
    return [row["server_id"] for row in await sql.run(select)]
