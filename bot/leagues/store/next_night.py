"""Works out which night a league should have open, and opens it.

Nothing here is stored as "the next night". It is always the earliest one that is still to come:
either a day of the schedule that has not had a night, or a night on the shelf. So a league finds
its way back by itself when a clock that was ahead is put right, while a clock that is behind finds
only days that have been used.
"""

from datetime import date
from typing import NamedTuple

from bot.games.holdem.store import events, rows
from bot.leagues.store import announcements, competitions, finals, leagues, nights, opening, shelf
from bot.leagues.store.competitions import Competition
from bot.leagues.store.leagues import League
from bot.leagues.store.nights import REMINDER_LEAD_SECONDS, Night
from bot.leagues.store.shelf import ShelvedNight
from bot.poker.holdem.event import lobbies
from bot.poker.holdem.event.dealing import end_event
from bot.poker.holdem.event.event import Event
from bot.poker.holdem.event.lobbies import MISSED_AFTER
from bot.poker.holdem.event.stages import Ending, Pause
from bot.poker.language import say
from bot.store.sql import Sql

# A night that is still open this long after its start is overdue, since no night lasts so long.
_OVERDUE_AFTER_SECONDS = 24 * 3600
_RECHECK_OVERDUE_SECONDS = 60


class _Candidate(NamedTuple):
    """A night that could be opened next. `shelved` is None if it comes from the schedule."""

    day: date
    starts_at: int
    shelved: ShelvedNight | None


async def keep_open(sql: Sql, server_id: int, league_id: int, now: float) -> float | None:
    """Opens the league's next night if it should be open.

    Returns the time at which to check again, or None if there is no time to wait for.
    """
    for competition in await competitions.in_server(sql, server_id):
        if competition.league and competition.league.id == league_id:
            return await _keep_open(sql, competition, competition.league, now)
    return None


async def reopen_one_offs(sql: Sql, server_id: int, now: float) -> None:
    """Brings back each shelved one-off that is still to come, unless another has its channel."""
    for shelved in await shelf.nights_of(sql, server_id):
        if shelved.league_id is None and _can_still_be_played(shelved, now):
            if await competitions.has_room(sql, server_id, shelved.channel_id, is_league=False):
                await _reopen(sql, server_id, shelved, now)
            else:
                await shelf.drop(sql, shelved)


async def forget_nights_before(sql: Sql, server_id: int, moment: float) -> None:
    """Gives up the nights from before a time that has surely passed, whatever the clock says."""
    await shelf.drop_up_to(sql, server_id, moment)
    for competition in await competitions.in_server(sql, server_id):
        if league := competition.league:
            schedule = league.schedule.without_days_before(moment)
            await leagues.save(sql, league._replace(schedule=schedule))


async def _keep_open(
    sql: Sql, competition: Competition, league: League, now: float
) -> float | None:
    night = competition.night
    if night and night.has_begun:
        return await _replace_if_overdue(sql, competition, league, night, now)
    earliest = await _earliest(sql, competition, league, now, after=now)
    if night:
        if night.league_day is None or night.league_day <= earliest.day:
            return _overdue_at(night)
        # The open night is not the earliest, so the clock was ahead when it was opened.
        await _end(sql, night, Ending.TOO_EARLY, now)
    await _open(sql, competition.server_id, league, earliest, now)
    return None


async def _replace_if_overdue(
    sql: Sql, competition: Competition, league: League, night: Night, now: float
) -> float | None:
    """Ends an overdue night that nobody is playing, once the next is near, and opens the next.

    If it is too soon for that, returns the time at which to check again.
    """
    following = await _earliest(sql, competition, league, now, after=now - MISSED_AFTER)
    gives_way_at = max(_overdue_at(night), following.starts_at - REMINDER_LEAD_SECONDS)
    if now < gives_way_at:
        return gives_way_at
    event = await rows.load(sql, night.number)
    if event and not _is_waiting_for_players(event):
        return now + _RECHECK_OVERDUE_SECONDS
    await _end(sql, night, Ending.UNFINISHED, now)
    await _open(sql, competition.server_id, league, following, now)
    return None


def _overdue_at(night: Night) -> float:
    assert night.starts_at, "A league's night has a start time."
    return night.starts_at + _OVERDUE_AFTER_SECONDS


def _is_waiting_for_players(event: Event) -> bool:
    is_stalled = any(table.stalled_since for table in event.tables)
    return is_stalled or event.pause in (Pause.AWAY, Pause.ASKED)


async def _earliest(
    sql: Sql, competition: Competition, league: League, now: float, after: float
) -> _Candidate:
    """Returns the schedule's first unused start after `after`, or an earlier shelved night."""
    start = league.schedule.next_start(after)
    candidates = [_Candidate(start.date(), int(start.timestamp()), shelved=None)]
    for shelved in await shelf.nights_of(sql, competition.server_id):
        if shelved.league_id == league.id and _can_still_be_played(shelved, now):
            assert shelved.league_day, "A league's night stands for a day of its schedule."
            candidates.append(_Candidate(shelved.league_day, shelved.starts_at, shelved))
    return min(candidates, key=lambda candidate: candidate.day)


def _can_still_be_played(shelved: ShelvedNight, now: float) -> bool:
    return now < shelved.starts_at + MISSED_AFTER


async def _end(sql: Sql, night: Night, ending: Ending, now: float) -> None:
    await nights.change_event(sql, night, lambda event: end_event(event, ending, now))


async def _open(
    sql: Sql, server_id: int, league: League, candidate: _Candidate, now: float
) -> None:
    if candidate.shelved:
        number = await _reopen(sql, server_id, _updated_from(league, candidate.shelved), now)
    else:
        starts_at = lobbies.start_or_late_start(candidate.starts_at, now)
        match = await opening.open_night(
            sql, server_id, league.channel_id, league.plan, now, starts_at, league.id
        )
        await opening.request_post(sql, match, league.channel_id, now)
        number = match.number
    await leagues.use_day(sql, league, number, candidate.day)


def _updated_from(league: League, shelved: ShelvedNight) -> ShelvedNight:
    """Returns a shelved night with its league's channel and plan, which may have changed since."""
    plan = league.plan._replace(is_friendly=shelved.plan.is_friendly)
    if league.channel_id == shelved.channel_id:
        return shelved._replace(plan=plan)
    # A new post can correct messages only in its own channel.
    return shelved._replace(plan=plan, channel_id=league.channel_id, message_ids=[])


async def _reopen(sql: Sql, server_id: int, shelved: ShelvedNight, now: float) -> int:
    """Opens a shelved night with its entries, tells those who entered, and returns its number."""
    entered = await shelf.entries(sql, shelved)
    starts_at = lobbies.start_or_late_start(shelved.starts_at, now)

    def with_entries(event: Event) -> Event:
        for player in entered:
            event, entrant = event.new_entrant(player)
            event = event.with_entrant(entrant)
        return event

    match = await opening.open_night(
        sql, server_id, shelved.channel_id, shelved.plan, now, starts_at, shelved.league_id
    )
    await finals.renumber(sql, shelved.id, match.number)
    event = await events.change(sql, match, with_entries)
    night = await nights.find(sql, match.number)
    assert night, "The night has just been opened."
    newer_than = max(shelved.message_ids, default=0)
    await announcements.add(sql, night, event, newer_than, is_on_again=True)
    correction = say(
        "The tournament of {start} is on again. See the newer post.",
        start=f"<t:{shelved.starts_at}:f>",
    )
    corrections = tuple((message_id, correction) for message_id in shelved.message_ids)
    await opening.request_post(sql, match, shelved.channel_id, now, corrections)
    await shelf.drop(sql, shelved)
    return match.number
