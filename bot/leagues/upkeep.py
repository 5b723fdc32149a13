"""The job that does a server's league work when nobody presses anything.

Each run compares what should be so with what is, and does whatever is missing, so a second run
does no harm. It posts the waiting announcements, opens each league's next night, posts the
reminders that are due, and updates the server's scheduled events. Each of those steps can name a
time at which it needs another run, and the job schedules itself for the earliest.
"""

import math

from bot.chat import markup
from bot.chat.context import ServerContext
from bot.chat.routes import scheduled_events
from bot.chat.routes.failures import Refused
from bot.chat.routes.guild import Reach
from bot.chat.routes.scheduled_events import Listing
from bot.leagues import announcing
from bot.leagues.schedule import Schedule
from bot.leagues.store import competitions, next_night, nights, shelf, stopping
from bot.leagues.store.nights import REMINDER_LEAD_SECONDS, Night
from bot.leagues.store.upkeep_job import schedule_upkeep
from bot.leagues.views import names, notices
from bot.leagues.waiting import are_leagues_on
from bot.poker.holdem.event.stages import EventStage
from bot.poker.language import speaking
from bot.store.jobs import Job
from bot.text import translations

_RECHECK_CLOSED_CHANNEL_SECONDS = 3600
# Just after a start, Discord may not have described a server yet, and its events cannot be changed.
_WAIT_FOR_SERVER_SECONDS = 60

# Discord ends a scheduled event at its end time, so a night that runs late needs a later one.
# The job runs a little before the end, and adds one extension if the end is near.
_EXTENSION_SECONDS = 15 * 60
_END_IS_NEAR_SECONDS = _EXTENSION_SECONDS / 2
_RUN_BEFORE_END_SECONDS = _EXTENSION_SECONDS / 3

# A run that is scheduled for this time happens only if the clock is set back.
_IF_CLOCK_GOES_BACK = math.inf


async def run(server: ServerContext, job: Job) -> None:
    if not are_leagues_on(server.settings):
        await _take_down_scheduled_events(server)
        return
    is_news_waiting = await announcing.post_waiting(server)
    now = server.clock.now()
    wake_times = await _open_due_nights(server, now)
    if is_news_waiting:
        wake_times.append(now + _RECHECK_CLOSED_CHANNEL_SECONDS)
    listings: dict[int, Listing] = {}
    for competition in await server.read(competitions.in_server, server.server_id):
        reach = await server.guild.reach(competition.channel_id)
        night = competition.night
        if reach is Reach.REMOVED:
            await server.write(stopping.stop, competition, now)
        elif reach is Reach.DELETED:
            # Only a manager can help, by choosing another channel, and that schedules a run.
            continue
        elif reach is not Reach.OPEN:
            wake_times.append(now + _RECHECK_CLOSED_CHANNEL_SECONDS)
        elif night and night.starts_at:
            if server.guild.cached is None:
                wake_times.append(now + _WAIT_FOR_SERVER_SECONDS)
            if reminder_at := await _remind(server, night, night.starts_at, now):
                wake_times.append(reminder_at)
            if listing := await _listing(server, night, competition.schedule, night.starts_at, now):
                listings[night.number] = listing
                wake_times.append(listing.ends_at - _RUN_BEFORE_END_SECONDS)
    await _list(server, listings)
    if wake_times:
        await server.write(schedule_upkeep, server.server_id, due=min(wake_times), planned_at=now)


async def _take_down_scheduled_events(server: ServerContext) -> None:
    if server.guild.cached:
        await _list(server, {})
        return
    for competition in await server.read(competitions.in_server, server.server_id):
        if await server.guild.reach(competition.channel_id) is not Reach.REMOVED:
            due = server.clock.now() + _WAIT_FOR_SERVER_SECONDS
            await server.write(schedule_upkeep, server.server_id, due=due)


async def _list(server: ServerContext, listings: dict[int, Listing]) -> None:
    """Makes these listings the bot's only scheduled events in the server."""
    try:
        await scheduled_events.keep_true(server.guild, listings)
    except Refused as refusal:
        refusal.report("a night's scheduled event")


async def _open_due_nights(server: ServerContext, now: float) -> list[float]:
    """Opens the nights that should be open, and returns the times at which to check again."""
    wake_times = []
    if await server.read(shelf.nights_of, server.server_id):
        await server.write(next_night.reopen_one_offs, server.server_id, now)
        wake_times.append(_IF_CLOCK_GOES_BACK)
    for competition in await server.read(competitions.in_server, server.server_id):
        league = competition.league
        if league and await server.guild.reach(league.channel_id) is Reach.OPEN:
            check_at = await server.write(next_night.keep_open, server.server_id, league.id, now)
            wake_times.append(_IF_CLOCK_GOES_BACK if check_at is None else check_at)
    return wake_times


async def _remind(server: ServerContext, night: Night, starts_at: int, now: float) -> float | None:
    """Posts the night's reminder if it is due. If it is due later, returns that time."""
    is_still_ahead = night.stage is EventStage.LOBBY and now < starts_at
    if night.is_reminded or not night.plan.role_id or not is_still_ahead:
        return None
    reminder_at = starts_at - REMINDER_LEAD_SECONDS
    if now < reminder_at:
        return reminder_at
    await _post_reminder(server, night)
    await server.write(nights.set_reminded, night.number, True)
    return None


async def _listing(
    server: ServerContext, night: Night, schedule: Schedule | None, starts_at: int, now: float
) -> Listing | None:
    """Returns the scheduled event that a night should have.

    Every member sees a scheduled event, so a night in a hidden channel gets none.
    """
    guild = server.guild.cached
    if not (guild and await server.guild.shows(night.channel_id, guild.default_role)):
        return None
    ends_at = starts_at + night.plan.terms.pace.hours * 3600
    while ends_at - _END_IS_NEAR_SECONDS < now:
        ends_at += _EXTENSION_SECONDS
    return Listing(
        name=names.of_night(night),
        description=notices.scheduled_event_description(night, schedule),
        location=markup.channel_link(server.server_id, night.channel_id),
        starts_at=starts_at,
        ends_at=ends_at,
    )


async def _post_reminder(server: ServerContext, night: Night) -> None:
    code = await server.write(nights.note_try_at_reminder, night.number, server.language.code)
    with speaking(translations.load(code)):
        reminder = notices.reminder(night)
    try:
        await server.post(night.channel_id, reminder)
    except Refused as refusal:
        refusal.report("a message about a night")
