"""Works out which night a league should have open, and opens it.

Nothing here is stored as "the next night". It is always the earliest one that is still to come:
either a day of the schedule that has not had a night, or a night on the shelf. So a league finds
its way back by itself when a clock that was ahead is put right, while a clock that is behind finds
only days that have been used.
"""

from datetime import date
from typing import NamedTuple

from bot.games.holdem.store import events, rows
from bot.leagues.store import leagues as store
from bot.leagues.store import nights, shelf
from bot.leagues.store.leagues import REMINDED_BEFORE, League, LeagueAndNight
from bot.leagues.store.nights import Night
from bot.leagues.store.shelf import ShelvedNight
from bot.poker.holdem.event import lobbies
from bot.poker.holdem.event.dealing import end_event
from bot.poker.holdem.event.event import Event
from bot.poker.holdem.event.lobbies import MISSED_AFTER
from bot.poker.holdem.event.stages import Ending, Pause
from bot.store.sql import Sql

# Both in seconds.
_LONGER_THAN_ANY_NIGHT = 24 * 3600
_RECHECK_CUT_OFF_NIGHT = 60

_ON_AGAIN = "The tournament of <t:{starts_at}:f> is on again. See the newer post."


class _Candidate(NamedTuple):
    day: date
    starts_at: int
    shelved: ShelvedNight | None


async def keep_open(sql: Sql, server_id: int, league_id: int, now: float) -> float | None:
    """Opens the league's next night if it should be open. May return a time to look again."""
    for fixture in await store.fixtures(sql, server_id):
        league, night = fixture.league, fixture.night
        if league is None or league.id != league_id:
            continue
        if night and night.has_begun:
            return await _replace_if_cut_off(sql, fixture, league, night, now)
        earliest = await _earliest(sql, fixture, league, now, after=now)
        if night:
            if night.league_day is None or night.league_day <= earliest.day:
                return _cut_off_from(night)
            await _end(sql, night, Ending.TOO_EARLY, now)
        await _open(sql, server_id, league, earliest, now)
    return None


async def reopen_one_offs(sql: Sql, server_id: int, now: float) -> None:
    """Brings back each shelved tournament that is still to come, unless another has its place."""
    for shelved in await shelf.nights_of(sql, server_id):
        if shelved.league is None and _can_still_be_played(shelved, now):
            if await store.has_room(sql, server_id, shelved.channel_id, is_weekly=False):
                await _reopen(sql, server_id, shelved, now)
            else:
                await shelf.drop(sql, shelved)


async def _replace_if_cut_off(
    sql: Sql, fixture: LeagueAndNight, league: League, night: Night, now: float
) -> float | None:
    """Ends a night from an earlier day that nobody is playing, when the next one is near."""
    following = await _earliest(sql, fixture, league, now, after=now - MISSED_AFTER)
    gives_way_at = max(_cut_off_from(night), following.starts_at - REMINDED_BEFORE)
    if now < gives_way_at:
        return gives_way_at
    event = await rows.load(sql, night.number)
    if event and not _waits_for_its_players(event):
        return now + _RECHECK_CUT_OFF_NIGHT
    await _end(sql, night, Ending.UNFINISHED, now)
    await _open(sql, fixture.server_id, league, following, now)
    return None


def _cut_off_from(night: Night) -> float:
    """Returns the time from which a night that is still open must have been cut off."""
    assert night.starts_at, "a league's night has one"
    return night.starts_at + _LONGER_THAN_ANY_NIGHT


def _waits_for_its_players(event: Event) -> bool:
    is_stalled = any(table.stalled_since for table in event.tables)
    return is_stalled or event.pause in (Pause.AWAY, Pause.ASKED)


async def _earliest(
    sql: Sql, fixture: LeagueAndNight, league: League, now: float, after: float
) -> _Candidate:
    start = league.weekly.next_start(fixture.zone, after)
    candidates = [_Candidate(start.date(), int(start.timestamp()), None)]
    for shelved in await shelf.nights_of(sql, fixture.server_id):
        if shelved.league == league.id and _can_still_be_played(shelved, now):
            assert shelved.league_day, "a league's night has one"
            candidates.append(_Candidate(shelved.league_day, shelved.starts_at, shelved))
    return min(candidates, key=lambda each: each.day)


def _can_still_be_played(shelved: ShelvedNight, now: float) -> bool:
    return now < shelved.starts_at + MISSED_AFTER


async def _end(sql: Sql, night: Night, ending: Ending, now: float) -> None:
    match = events.match_of(night.server_id, night.number)
    await events.change(sql, match, lambda event: end_event(event, ending, now))


async def _open(sql: Sql, server_id: int, league: League, night: _Candidate, now: float) -> None:
    if night.shelved:
        # The league may have been given another channel or other terms in the meantime.
        plan = league.plan._replace(is_friendly=night.shelved.plan.is_friendly)
        shelved = night.shelved._replace(channel_id=league.channel_id, plan=plan)
        if league.channel_id != night.shelved.channel_id:
            shelved = shelved._replace(message_ids=[])
        number = await _reopen(sql, server_id, shelved, now)
    else:
        starts_at = lobbies.start_or_late_start(night.starts_at, now)
        match = await store.open_night(
            sql, server_id, league.channel_id, league.plan, now, starts_at, league.id
        )
        await store.post_unasked(sql, match, league.channel_id, now)
        number = match.number
    await store.use_day(sql, league, number, night.day)


async def _reopen(sql: Sql, server_id: int, shelved: ShelvedNight, now: float) -> int:
    """Opens a shelved night with its entries, tells those who entered, and returns its number."""
    entered = await shelf.entries(sql, shelved)
    starts_at = lobbies.start_or_late_start(shelved.starts_at, now)

    def with_entries(event: Event) -> Event:
        for player in entered:
            event, entrant = event.new_entrant(player)
            event = event.with_entrant(entrant)
        return event

    match = await store.open_night(
        sql, server_id, shelved.channel_id, shelved.plan, now, starts_at, shelved.league
    )
    event = await events.change(sql, match, with_entries)
    night = await nights.find(sql, match.number)
    assert night, "it has just been opened"
    newer_than = max(shelved.message_ids, default=0)
    await nights.announce(sql, night, event, newer_than, is_on_again=True)
    correction = _ON_AGAIN.format(starts_at=shelved.starts_at)
    corrections = tuple((message_id, correction) for message_id in shelved.message_ids)
    await store.post_unasked(sql, match, shelved.channel_id, now, corrections)
    await shelf.drop(sql, shelved)
    return match.number
