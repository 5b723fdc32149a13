"""Keeps the bot's entries in a server's list of scheduled events up to date.

Discord itself starts and ends an external event at its times. Each of the bot's events is
recognised by its description, so an event whose answer was lost is found and not created twice.
"""

from collections.abc import Mapping
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

import discord
from discord import EventStatus

from bot.chat.routes.guild import Guild
from bot.chat.routes.wire import Wire

# Discord refuses a start that has passed, so a start must be at least this far ahead.
_LEAST_NOTICE_SECONDS = 30


class Listing(NamedTuple):
    """What one scheduled event should say. Its times are Unix times."""

    name: str
    location: str
    starts_at: int
    ends_at: int


async def keep_true(guild: Guild, prefix: str, wanted: Mapping[str, Listing]) -> None:
    """Creates, edits and removes the bot's scheduled events until they are those in `wanted`.

    The keys of `wanted` are the events' descriptions, which must all start with `prefix`. An event
    whose description starts otherwise is left alone.
    """
    server = guild.cached
    wire = guild.wire
    if server is None or not server.me.guild_permissions.create_events:
        return
    earliest_start = wire.clock.now() + _LEAST_NOTICE_SECONDS
    missing = dict(wanted)
    for event in await wire.ask(partial(server.fetch_scheduled_events, with_counts=False)):
        description = event.description or ""
        is_ours = description.startswith(prefix) and event.creator_id in (None, server.me.id)
        if not is_ours or event.status in (EventStatus.completed, EventStatus.cancelled):
            continue
        listing = missing.get(description)
        if listing and _can_become(event, listing, earliest_start):
            del missing[description]
            await _update(wire, event, listing)
        elif event.status is EventStatus.active:
            await wire.ask(event.end)
        else:
            await wire.ask(event.delete)
    for description, listing in missing.items():
        if listing.starts_at >= earliest_start:
            await wire.ask(partial(_create, server, description, listing))


def _can_become(event: discord.ScheduledEvent, listing: Listing, earliest_start: float) -> bool:
    """Returns whether an edit can make the event match. A start that has passed cannot move."""
    if event.start_time == _as_datetime(listing.starts_at):
        return True
    return event.status is not EventStatus.active and listing.starts_at >= earliest_start


async def _update(wire: Wire, event: discord.ScheduledEvent, listing: Listing) -> None:
    """Edits the event if it differs from the listing. The start is sent only if it has moved."""
    start = _as_datetime(listing.starts_at)
    end = _as_datetime(listing.ends_at)
    edit = partial(event.edit, name=listing.name, location=listing.location, end_time=end)
    if event.start_time != start:
        await wire.ask(partial(edit, start_time=start))
    elif (event.name, event.location, event.end_time) != (listing.name, listing.location, end):
        await wire.ask(edit)


async def _create(server: discord.Guild, description: str, listing: Listing) -> None:
    await server.create_scheduled_event(
        name=listing.name,
        description=description,
        location=listing.location,
        start_time=_as_datetime(listing.starts_at),
        end_time=_as_datetime(listing.ends_at),
        entity_type=discord.EntityType.external,
        privacy_level=discord.PrivacyLevel.guild_only,
    )


def _as_datetime(unix_time: int) -> datetime:
    return datetime.fromtimestamp(unix_time, UTC)
