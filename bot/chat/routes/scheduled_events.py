"""Keeps the scheduled events that the bot has made in a server up to date.

Discord itself starts and ends an external event at its times. The bot recognises its own events by
their creator, and tells them apart by the number in their description, whatever the words around
it are. It stores nothing about them, so an event whose creation was never confirmed is still found,
and is not made twice.
"""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

import discord
from discord import EventStatus

from bot.chat.routes.guild import Guild

# Discord refuses a start that has passed, so no start is sent that is closer than this.
_LEAST_NOTICE_SECONDS = 30


class Listing(NamedTuple):
    """What one scheduled event should say."""

    name: str
    description: str
    location: str
    starts_at: int
    ends_at: int


async def keep_true(guild: Guild, wanted: Mapping[int, Listing]) -> None:
    """Creates, edits and removes the bot's scheduled events until they match the listings.

    The key of each listing must be the first number in its description.
    """
    server = guild.cached
    if server is None or not server.me.guild_permissions.create_events:
        return
    ask = guild.wire.ask
    earliest_start = guild.wire.clock.now() + _LEAST_NOTICE_SECONDS
    unlisted = dict(wanted)
    for event in await ask(partial(server.fetch_scheduled_events, with_counts=False)):
        is_over = event.status in (EventStatus.completed, EventStatus.cancelled)
        if is_over or event.creator_id != server.me.id:
            continue
        number = _number_of(event)
        if number in unlisted and _can_become(event, unlisted[number], earliest_start):
            await _update(guild, event, unlisted.pop(number))
        elif event.status is EventStatus.active:
            await ask(event.end)
        else:
            await ask(event.delete)
    for listing in unlisted.values():
        if listing.starts_at >= earliest_start:
            await ask(partial(_create, server, listing))


def _number_of(event: discord.ScheduledEvent) -> int | None:
    found = re.search(r"[0-9]+", event.description or "")
    return int(found[0]) if found else None


def _can_become(event: discord.ScheduledEvent, listing: Listing, earliest_start: float) -> bool:
    """Says whether an edit can make the event match. Not every start time can be changed."""
    if event.start_time == _as_datetime(listing.starts_at):
        return True
    return event.status is not EventStatus.active and listing.starts_at >= earliest_start


async def _update(guild: Guild, event: discord.ScheduledEvent, listing: Listing) -> None:
    start_time = _as_datetime(listing.starts_at)
    end_time = _as_datetime(listing.ends_at)
    edit = partial(
        event.edit,
        name=listing.name,
        description=listing.description,
        location=listing.location,
        end_time=end_time,
    )
    shown = (event.name, event.description, event.location, event.end_time)
    if event.start_time != start_time:
        await guild.wire.ask(partial(edit, start_time=start_time))
    elif shown != (listing.name, listing.description, listing.location, end_time):
        await guild.wire.ask(edit)


async def _create(server: discord.Guild, listing: Listing) -> None:
    await server.create_scheduled_event(
        name=listing.name,
        description=listing.description,
        location=listing.location,
        start_time=_as_datetime(listing.starts_at),
        end_time=_as_datetime(listing.ends_at),
        entity_type=discord.EntityType.external,
        privacy_level=discord.PrivacyLevel.guild_only,
    )


def _as_datetime(unix_time: int) -> datetime:
    return datetime.fromtimestamp(unix_time, UTC)
