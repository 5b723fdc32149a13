"""The job that sees to a server's nights: it announces, opens, reminds and lists them."""

import math

from discord.utils import snowflake_time

from bot.chat import markup
from bot.chat.context import ServerContext
from bot.chat.reply import Reply
from bot.chat.routes import scheduled_events
from bot.chat.routes.failures import Refused
from bot.chat.routes.guild import Reach
from bot.chat.routes.scheduled_events import Listing
from bot.leagues.store import leagues as store
from bot.leagues.store import next_night, nights, shelf
from bot.leagues.store.leagues import REMINDED_BEFORE
from bot.leagues.store.nights import Announcement, Night
from bot.leagues.views import league_views as views
from bot.poker.holdem.event.lobbies import MISSED_AFTER
from bot.poker.holdem.event.stages import EventStage
from bot.store.jobs import Job
from bot.store.sql import Sql

_WAITS = 3600  # seconds between two looks at a channel that is closed to the bot
_OVERRUN = 15 * 60  # seconds at a time by which a long night's listing is stretched
_LISTED_AS = "Enter with /tournament. Tournament "


async def see_to_nights(server: ServerContext, job: Job) -> None:
    for announcement in await server.read(nights.unannounced, server.server_id):
        for reply in views.announcement(announcement):
            if message_id := await _post(server, announcement.channel_id, reply):
                await _note_posted(server, announcement, message_id)
        await server.write(nights.announced, announcement)
    now, listings = server.clock.now(), {}
    looks = await _open_what_is_due(server, now)
    for fixture in await server.read(store.fixtures, server.server_id):
        reach, night = await server.guild.reach(fixture.channel_id), fixture.night
        if reach is Reach.REMOVED:
            await server.write(store.stop, fixture, now)
        elif reach is not Reach.OPEN:
            if reach is not Reach.DELETED:
                looks.append(now + _WAITS)
        elif night and night.starts_at:
            looks += await _remind(server, night, night.starts_at, now)
            if listing := await _listing(server, night, night.starts_at, now):
                listings[f"{_LISTED_AS}{night.number}"] = listing
                looks.append(listing.ends_at - _OVERRUN / 3)
    try:
        await scheduled_events.keep_true(server.guild, _LISTED_AS, listings)
    except Refused as refusal:
        refusal.report("a night's scheduled event")
    if looks:
        await server.write(nights.see_to, server.server_id, min(looks), now)


async def _note_posted(server: ServerContext, announcement: Announcement, message_id: int) -> None:
    """A new message's id holds Discord's time, so it can confirm that a night was really missed."""
    agreed = min(server.clock.now(), snowflake_time(message_id).timestamp())

    async def note(sql: Sql) -> None:
        await shelf.note_notice(sql, announcement, message_id)
        await store.forget_nights_before(sql, server.server_id, agreed - MISSED_AFTER)

    await server.write(note)


async def _open_what_is_due(server: ServerContext, now: float) -> list[float]:
    """Returns the times at which to look again.

    A look that is never due still brings the job back when the clock is set back.
    """
    looks = []
    if await server.read(shelf.nights_of, server.server_id):
        await server.write(next_night.reopen_one_offs, server.server_id, now)
        looks.append(math.inf)
    for fixture in await server.read(store.fixtures, server.server_id):
        if fixture.league and await server.guild.reach(fixture.channel_id) is Reach.OPEN:
            look = await server.write(
                next_night.keep_open, server.server_id, fixture.league.id, now
            )
            looks.append(look or math.inf)
    return looks


async def _remind(server: ServerContext, night: Night, starts_at: int, now: float) -> list[float]:
    """Posts the reminder if it is due. Otherwise returns the time at which it will be."""
    is_to_come = night.stage is EventStage.LOBBY and now < starts_at
    if night.is_reminded or not night.plan.role_id or not is_to_come:
        return []
    if now < starts_at - REMINDED_BEFORE:
        return [starts_at - REMINDED_BEFORE]
    await _post(server, night.channel_id, views.reminder(night))
    await server.write(nights.set_reminded, night.number, True)
    return []


async def _listing(
    server: ServerContext, night: Night, starts_at: int, now: float
) -> Listing | None:
    """Every member sees a scheduled event, so a night in a hidden channel has none."""
    guild = server.guild.cached
    if not (guild and await server.guild.shows(night.channel_id, guild.default_role)):
        return None
    ends_at = starts_at + night.plan.terms.pace.hours * 3600
    while ends_at - _OVERRUN / 2 < now:
        ends_at += _OVERRUN
    link = markup.channel_link(server.server_id, night.channel_id)
    return Listing(night.name, link, starts_at, ends_at)


async def _post(server: ServerContext, channel_id: int, reply: Reply) -> int | None:
    """Returns the message's id, if it could be posted."""
    if await server.guild.reach(channel_id) is Reach.OPEN:
        try:
            return await server.post(channel_id, reply)
        except Refused as refusal:
            refusal.report("a message about a night")
    return None
