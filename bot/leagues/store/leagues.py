"""Leagues, and opening, changing and stopping their nights."""

import json
from dataclasses import replace
from datetime import date, datetime, time, tzinfo
from typing import NamedTuple

from bot.games.holdem.store import events
from bot.games.holdem.store.events import Opening, Step
from bot.leagues.options import NightOptions
from bot.leagues.store import nights, season_changes, shelf
from bot.leagues.store.nights import Night, NightPlan
from bot.leagues.store.season_changes import Act
from bot.poker.holdem.event import lobbies
from bot.poker.holdem.event.dealing import end_event
from bot.poker.holdem.event.event import Event
from bot.poker.holdem.event.forms import TOURNAMENT
from bot.poker.holdem.event.stages import Ending
from bot.poker.league.schedule import Weekly
from bot.poker.refusal import Refusal
from bot.store import matches, servers
from bot.store.matches import Match, Post
from bot.store.sql import Sql

REMINDED_BEFORE = 3 * 3600  # seconds
OUT_OF_DATE = "That night is over or has changed. Type `/tournament` for the next."


class League(NamedTuple):
    id: int
    channel_id: int
    weekly: Weekly
    plan: NightPlan


class LeagueAndNight(NamedTuple):
    """What `/tournament` shows: a league with its open night, or either one by itself."""

    server_id: int
    zone: tzinfo
    league: League | None
    night: Night | None

    @property
    def key(self) -> tuple[int, int]:
        """For a button. It names the night if it can, so that it cannot act on next week's."""
        if self.night:
            return 0, self.night.number
        assert self.league
        return self.league.id, 0

    @property
    def channel_id(self) -> int:
        return self._lasting.channel_id

    @property
    def plan(self) -> NightPlan:
        return self._lasting.plan

    @property
    def coming(self) -> Night | None:
        """Its night, if that has not begun."""
        return self.night if self.night and not self.night.has_begun else None

    @property
    def _lasting(self) -> League | Night:
        found = self.league or self.night
        assert found
        return found


async def fixtures(sql: Sql, server_id: int) -> list[LeagueAndNight]:
    """The soonest first."""
    zone = (await servers.setup(sql, server_id)).calendar.zone
    leagues = {}
    for row in await sql.run("SELECT * FROM leagues WHERE server_id = :id", id=server_id):
        used_days = frozenset(map(date.fromisoformat, json.loads(row["used_days"])))
        weekly = Weekly(
            date.fromisoformat(row["first_day"]), time.fromisoformat(row["at"]), used_days
        )
        leagues[row["id"]] = League(row["id"], row["channel_id"], weekly, NightPlan.from_row(row))
    found = [
        LeagueAndNight(server_id, zone, leagues.pop(night.league, None), night)
        for night in await nights.open_in(sql, server_id)
    ]
    return [*found, *(LeagueAndNight(server_id, zone, league, None) for league in leagues.values())]


async def find(sql: Sql, server_id: int, league: int, night: int) -> LeagueAndNight:
    for each in await fixtures(sql, server_id):
        if (each.league and each.league.id == league) or (
            each.night and each.night.number == night
        ):
            return each
    raise Refusal(OUT_OF_DATE)


async def count(sql: Sql, server_id: int) -> int:
    return sum(bool(each.league) for each in await fixtures(sql, server_id))


async def open_new(
    sql: Sql, server_id: int, channel_id: int, plan: NightPlan, wishes: NightOptions, now: float
) -> Match:
    await _require_room(sql, server_id, channel_id, bool(wishes.is_weekly))
    match = await open_night(sql, server_id, channel_id, plan, now, wishes.starts_at)
    if wishes.is_weekly and wishes.starts_at:
        await _found(sql, await find(sql, server_id, 0, match.number), wishes.starts_at)
    return match


async def use_day(sql: Sql, league: League, night: int, day: date) -> None:
    """Notes that a night stands for this day of the schedule, so that no other is opened for it."""
    await _save(sql, league._replace(weekly=league.weekly.having_used(day)))
    await sql.update("nights", {"event": night}, league_day=str(day))


async def forget_nights_before(sql: Sql, server_id: int, moment: float) -> None:
    """Gives up the nights from before a time that has surely passed, whatever the clock says."""
    for shelved in await shelf.nights_of(sql, server_id):
        if shelved.starts_at <= moment:
            await shelf.drop(sql, shelved)
    for _, zone, league, _ in await fixtures(sql, server_id):
        if league:
            await _save(
                sql, league._replace(weekly=league.weekly.without_days_before(zone, moment))
            )


async def change(sql: Sql, act: Act, key: tuple[int, int], wishes: NightOptions) -> LeagueAndNight:
    """A league changes from its next night that has not begun."""
    fixture = await find(sql, act.by.server_id, *key)
    league, night, starts_at = fixture.league, fixture.night, wishes.starts_at
    if starts_at and starts_at <= act.at:
        raise Refusal("That time has passed. Give another.")
    is_for_later_weeks = league and (wishes.is_weekly or not starts_at)
    if not (
        fixture.coming
        or is_for_later_weeks
        or wishes == NightOptions(is_friendly=wishes.is_friendly)
    ):
        raise Refusal("That night has begun, so it is too late to change it.")
    if league:
        lasting = wishes if wishes.is_weekly else wishes._replace(is_friendly=None)
        league = league._replace(plan=lasting.over(league.plan))
        await _save(sql, league)
        if starts_at and wishes.is_weekly:
            await _start_schedule(sql, fixture, league, starts_at)
    if night and wishes.is_friendly is not None and (fixture.coming or not wishes.is_weekly):
        await season_changes.set_friendly(sql, act, night.number, bool(wishes.is_friendly))
    if night := fixture.coming:
        plan = wishes.over(night.plan)
        await nights.save(sql, night.number, plan, night.league)
        await _step(sql, night, lambda event: event.with_terms(plan.terms, plan.computers))
        if starts_at:
            await _move(sql, night._replace(plan=plan), starts_at, act.at, act.press)
        if wishes.is_weekly and not league:
            await _require_room(sql, fixture.server_id, night.channel_id, is_weekly=True)
            await _found(
                sql, await find(sql, fixture.server_id, *key), starts_at or night.starts_at
            )
    _note_change(sql, fixture)
    await nights.see_to(sql, fixture.server_id)
    return await find(sql, fixture.server_id, *key)


async def rehouse(sql: Sql, act: Act, key: tuple[int, int], channel_id: int) -> LeagueAndNight:
    """A night that has not begun is opened again there, with its entries."""
    fixture, now = await find(sql, act.by.server_id, *key), act.at
    server_id, _, league, _ = fixture
    if channel_id == fixture.channel_id:
        return fixture
    await _require_room(sql, server_id, channel_id, is_weekly=bool(league))
    if league:
        await _save(sql, league._replace(channel_id=channel_id))
    if night := fixture.coming:
        old = await _step(sql, night, lambda event: end_event(event, Ending.ELSEWHERE, now))
        match = await open_night(
            sql,
            server_id,
            channel_id,
            night.plan._replace(computers=0),
            now,
            night.starts_at,
            night.league,
        )
        event = await events.change(
            sql, match, lambda new: replace(new, bench=old.bench, last_entry=old.last_entry)
        )
        await nights.set_reminded(sql, match.number, night.is_reminded)
        if league and night.league_day:
            await use_day(
                sql, league._replace(channel_id=channel_id), match.number, night.league_day
            )
        await nights.announce(sql, night._replace(channel_id=channel_id), event, act.press)
        await post_unasked(sql, match, channel_id, now)
        key = 0, match.number
    _note_change(sql, fixture)
    await nights.see_to(sql, server_id)
    return await find(sql, server_id, *key)


async def skip(sql: Sql, server_id: int, key: tuple[int, int], now: float) -> LeagueAndNight:
    fixture = await find(sql, server_id, *key)
    if fixture.coming is None:
        raise Refusal("That night has begun. **End tournament**, under **More…**, ends it.")
    await _step(sql, fixture.coming, lambda event: event.end_early(now))
    return fixture


async def stop(sql: Sql, fixture: LeagueAndNight, now: float) -> None:
    """A night that has begun is played to its end."""
    if fixture.coming:
        await _step(sql, fixture.coming, lambda event: event.end_early(now))
    if fixture.league:
        await shelf.drop_all_of_league(sql, fixture.server_id, fixture.league.id)
        await sql.run("DELETE FROM leagues WHERE id = :id", id=fixture.league.id)
    _note_change(sql, fixture)


async def stop_all(sql: Sql, server_id: int, now: float) -> None:
    leagues = [each for each in await fixtures(sql, server_id) if each.league]
    for fixture in leagues:
        await stop(sql, fixture, now)


async def look_again(sql: Sql, server_id: int) -> None:
    if await fixtures(sql, server_id):
        await nights.see_to(sql, server_id)


async def keep_local_hour(sql: Sql, server_id: int, old_zone: tzinfo, now: float) -> None:
    """If that hour has passed in the new zone, the night is next week's."""
    zone = (await servers.setup(sql, server_id)).calendar.zone
    for shelved in await shelf.nights_of(sql, server_id):
        if shelved.league:
            start = datetime.fromtimestamp(shelved.starts_at, old_zone).replace(tzinfo=zone)
            await shelf.move(sql, shelved, int(start.timestamp()))
    for fixture in await fixtures(sql, server_id):
        league, night = fixture.league, fixture.coming
        if league and night and night.starts_at:
            start = datetime.fromtimestamp(night.starts_at, old_zone).replace(tzinfo=zone)
            if start.timestamp() <= now:
                start = league.weekly.next_start(zone, now)
                await use_day(sql, league, night.number, start.date())
            await _move(sql, night, int(start.timestamp()), now)
            await nights.see_to(sql, server_id)


async def open_night(
    sql: Sql,
    server_id: int,
    channel_id: int,
    plan: NightPlan,
    now: float,
    starts_at: int | None,
    league: int | None = None,
) -> Match:
    def set_up(empty: Event) -> Event:
        return lobbies.scheduled(empty.with_computers(plan.computers), starts_at, now)

    opening = Opening(TOURNAMENT, plan.terms, set_up)
    event = await events.create(sql, server_id, channel_id, opening, now)
    await nights.save(sql, event.number, plan, league)
    if starts_at:
        await nights.see_to(sql, server_id)
    return events.match_of(server_id, event.number)


async def _found(sql: Sql, fixture: LeagueAndNight, starts_at: int | None) -> None:
    """A league, whose first night this is."""
    assert fixture.night
    if starts_at is None:
        raise Refusal("A league needs a day and a time, such as friday 8pm.")
    weekly = Weekly.starting(datetime.fromtimestamp(starts_at, fixture.zone))
    league = League(0, fixture.channel_id, weekly, fixture.plan)
    await sql.insert("leagues", server_id=fixture.server_id, **_columns(league))
    league_id = await sql.value("SELECT last_insert_rowid()")
    await nights.save(sql, fixture.night.number, fixture.plan, league_id)
    await use_day(sql, league._replace(id=league_id), fixture.night.number, weekly.first_day)


async def _start_schedule(
    sql: Sql, fixture: LeagueAndNight, league: League, starts_at: int
) -> None:
    """Gives a league a new schedule, whose first night is the coming one if there is one."""
    weekly = Weekly.starting(datetime.fromtimestamp(starts_at, fixture.zone))
    league = league._replace(weekly=weekly)
    await shelf.drop_all_of_league(sql, fixture.server_id, league.id)
    await _save(sql, league)
    if fixture.coming:
        await use_day(sql, league, fixture.coming.number, weekly.first_day)


async def _move(sql: Sql, night: Night, starts_at: int, now: float, press: int = 0) -> None:
    if starts_at != night.starts_at:
        event = await _step(sql, night, lambda event: lobbies.scheduled(event, starts_at, now))
        await nights.announce(sql, night, event, press)
        if now < starts_at - REMINDED_BEFORE:
            await nights.set_reminded(sql, night.number, False)


def _note_change(sql: Sql, fixture: LeagueAndNight) -> None:
    """Has the night's post updated, since it also shows things that are not part of its event."""
    if fixture.night:
        matches.note_change(sql, events.match_of(fixture.server_id, fixture.night.number))


async def _step(sql: Sql, night: Night, step: Step) -> Event:
    return await events.change(sql, events.match_of(night.server_id, night.number), step)


async def post_unasked(
    sql: Sql,
    match: Match,
    channel_id: int,
    now: float,
    corrections: tuple[tuple[int, str], ...] = (),
) -> None:
    """Has a night posted. Each correction is an earlier message's id, and the line it becomes."""
    await matches.set_post(sql, match, Post(channel_id, leftovers=corrections))
    await matches.schedule(sql, match, now)  # so that the referee has it posted


async def has_room(sql: Sql, server_id: int, channel_id: int, is_weekly: bool) -> bool:
    """A channel has room for a league, and for one other tournament."""
    return not any(
        each.channel_id == channel_id and bool(each.league) == is_weekly
        for each in await fixtures(sql, server_id)
    )


async def _require_room(sql: Sql, server_id: int, channel_id: int, is_weekly: bool) -> None:
    if not await has_room(sql, server_id, channel_id, is_weekly):
        has = "a league" if is_weekly else "a tournament"
        raise Refusal(f"<#{channel_id}> has {has} already. `/tournament` there shows it.")


async def _save(sql: Sql, league: League) -> None:
    await sql.update("leagues", {"id": league.id}, **_columns(league))


def _columns(league: League) -> dict[str, object]:
    first_day, at, used_days = league.weekly
    return {
        "channel_id": league.channel_id,
        "first_day": str(first_day),
        "at": str(at),
        "used_days": json.dumps(sorted(map(str, used_days))),
        **league.plan.to_row(),
    }
