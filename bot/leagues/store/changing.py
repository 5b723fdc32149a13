"""Changes the settings, the start time or the channel of a league or a night."""

from dataclasses import replace
from datetime import datetime, tzinfo

from bot.leagues.options import NightOptions
from bot.leagues.store import (
    announcements,
    competitions,
    finals,
    leagues,
    nights,
    opening,
    season_changes,
    shelf,
)
from bot.leagues.store.competitions import Competition, CompetitionKey
from bot.leagues.store.leagues import League
from bot.leagues.store.nights import REMINDER_LEAD_SECONDS, Night
from bot.leagues.store.season_changes import ManagerAction
from bot.leagues.store.upkeep_job import schedule_upkeep
from bot.poker.holdem.event import lobbies
from bot.poker.holdem.event.dealing import end_event
from bot.poker.holdem.event.stages import Ending
from bot.poker.language import say
from bot.poker.refusal import Refusal
from bot.store.sql import Sql


async def apply_options(
    sql: Sql, action: ManagerAction, key: CompetitionKey, options: NightOptions
) -> Competition:
    """Applies the options to the league and to its coming night, and returns the result.

    A night that has begun keeps its plan, except that it can still become a friendly or count.
    """
    server_id = action.server_id
    competition = await competitions.find(sql, server_id, key)
    _require_in_time(competition, options, action.at)
    require_fit_if_final(competition, options)
    if competition.league:
        await _change_league(sql, competition, competition.league, options)
    if competition.night and options.is_friendly is not None:
        is_only_for_later_nights = options.repeat and competition.night.has_begun
        if not is_only_for_later_nights:
            number = competition.night.number
            await season_changes.set_friendly(sql, action, number, bool(options.is_friendly))
    if night := competition.coming_night:
        await _change_night(sql, action, night, options)
        if options.repeat and not competition.league:
            await competitions.require_room(sql, server_id, night.channel_id, is_league=True)
            with_start = options._replace(starts_at=options.starts_at or night.starts_at)
            await opening.start_league(sql, server_id, night.number, with_start)
    competitions.note_change(sql, competition)
    await schedule_upkeep(sql, server_id)
    return await competitions.find(sql, server_id, key)


async def move_to_channel(
    sql: Sql, action: ManagerAction, key: CompetitionKey, channel_id: int
) -> Competition:
    """Moves a competition and returns it. A league moves without a night that has begun."""
    server_id = action.server_id
    competition = await competitions.find(sql, server_id, key)
    if not (competition.league or competition.coming_night):
        raise Refusal(say("That tournament has begun, so it stays in its channel until it ends."))
    if channel_id == competition.channel_id:
        return competition
    league = competition.league
    await competitions.require_room(sql, server_id, channel_id, is_league=bool(league))
    if league:
        await announcements.follow_league(sql, league, channel_id)
        league = league._replace(channel_id=channel_id)
        await leagues.save(sql, league)
    if night := competition.coming_night:
        new_number = await _reopen_in_channel(sql, action, night, channel_id)
        if league and night.league_day:
            await leagues.use_day(sql, league, new_number, night.league_day)
        key = CompetitionKey(night_number=new_number)
    competitions.note_change(sql, competition)
    await schedule_upkeep(sql, server_id)
    return await competitions.find(sql, server_id, key)


async def keep_local_hour(sql: Sql, server_id: int, old_zone: tzinfo, now: float) -> bool:
    """Moves the leagues that follow the server's time zone to the same hour in its new one.

    Returns False if there are none.
    """
    has_followers = False
    for competition in await competitions.in_server(sql, server_id):
        league = competition.league
        if league and not league.schedule.has_own_zone:
            await _follow_zone(sql, competition, league, old_zone, now)
            has_followers = True
    return has_followers


async def _follow_zone(
    sql: Sql, competition: Competition, league: League, old_zone: tzinfo, now: float
) -> None:
    """If the coming night's new hour has already passed, it moves to the next unused day."""

    def in_new_zone(moment: int) -> datetime:
        return datetime.fromtimestamp(moment, old_zone).replace(tzinfo=competition.server_zone)

    for shelved in await shelf.nights_of(sql, competition.server_id):
        if shelved.league_id == league.id:
            await shelf.move(sql, shelved, int(in_new_zone(shelved.starts_at).timestamp()))
    night = competition.coming_night
    if night and night.starts_at:
        start = in_new_zone(night.starts_at)
        if start.timestamp() <= now:
            start = league.schedule.next_start(now)
            await leagues.use_day(sql, league, night.number, start.date())
        await _reschedule(sql, night, int(start.timestamp()), now)
    competitions.note_change(sql, competition)
    await schedule_upkeep(sql, competition.server_id)


def require_fit_if_final(competition: Competition, options: NightOptions) -> None:
    """Refuses the options that a season's final cannot have."""
    if not competition.is_final:
        return
    if options.repeat:
        raise Refusal(
            say(
                "The final here is played once, so it cannot repeat. To change a league, "
                "type `/tournament` by itself. To open one, use another channel."
            )
        )
    if options.computers:
        raise Refusal(say("Only those who qualified play in a final, so it takes no computers."))
    if options.is_friendly is not None:
        raise Refusal(say("A final gives no points, and that cannot be changed."))


def _require_in_time(competition: Competition, options: NightOptions, now: float) -> None:
    """Refuses a start that has passed, and a change that has nothing left to apply to."""
    if options.starts_at and options.starts_at <= now:
        raise Refusal(say("That time has passed. Give another."))
    if competition.coming_night:
        return
    applies_to_later_nights = competition.league and (options.repeat or not options.starts_at)
    sets_only_friendly = options == NightOptions(is_friendly=options.is_friendly)
    if not (applies_to_later_nights or sets_only_friendly):
        raise Refusal(say("That night has begun, so it is too late to change it."))


async def _change_league(
    sql: Sql, competition: Competition, league: League, options: NightOptions
) -> None:
    if not options.repeat:
        # The start time and being a friendly are then meant for the open night alone.
        options = options._replace(starts_at=None, is_friendly=None)
    league = league._replace(plan=options.applied_to(league.plan))
    schedule = options.schedule(competition.server_zone)
    if schedule is None:
        await leagues.save(sql, league)
        return
    # The league gets a new schedule. The coming night, if any, stands for its first day.
    league = league._replace(schedule=schedule)
    await shelf.drop_all_of_league(sql, competition.server_id, league.id)
    await leagues.save(sql, league)
    if night := competition.coming_night:
        await leagues.use_day(sql, league, night.number, schedule.first_day)


async def _change_night(
    sql: Sql, action: ManagerAction, night: Night, options: NightOptions
) -> None:
    plan = options.applied_to(night.plan)
    await nights.save(sql, night.number, plan, night.league_id)
    await nights.change_event(
        sql, night, lambda event: event.with_terms(plan.terms, plan.computers)
    )
    if options.starts_at:
        changed = night._replace(plan=plan, repeat=options.repeat or night.repeat)
        await _reschedule(sql, changed, options.starts_at, action.at, action.interaction_id)


async def _reschedule(
    sql: Sql, night: Night, starts_at: int, now: float, interaction_id: int = 0
) -> None:
    """Gives a night a new start time, and tells those who have entered."""
    if starts_at == night.starts_at:
        return
    event = await nights.change_event(
        sql, night, lambda event: lobbies.scheduled(event, starts_at, now)
    )
    await announcements.add(sql, night, event, newer_than=interaction_id)
    if now < starts_at - REMINDER_LEAD_SECONDS:
        await nights.set_reminded(sql, night.number, False)


async def _reopen_in_channel(sql: Sql, action: ManagerAction, night: Night, channel_id: int) -> int:
    """Ends a coming night, opens a copy with the same entries, and returns the copy's number."""
    now = action.at
    old = await nights.change_event(
        sql, night, lambda event: end_event(event, Ending.ELSEWHERE, now)
    )
    # The computers come across with the other entries, so the copy is opened without any.
    plan = night.plan._replace(computers=0)
    match = await opening.open_night(
        sql, night.server_id, channel_id, plan, now, night.starts_at, night.league_id
    )
    await finals.renumber(sql, night.number, match.number)
    copy = night._replace(number=match.number, channel_id=channel_id)
    event = await nights.change_event(
        sql, copy, lambda new: replace(new, bench=old.bench, last_entry=old.last_entry)
    )
    await nights.set_reminded(sql, copy.number, night.is_reminded)
    await announcements.follow_night(sql, night, copy)
    await announcements.add(sql, copy, event, newer_than=action.interaction_id)
    await opening.request_post(sql, match, channel_id, now)
    return copy.number
