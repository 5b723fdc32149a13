"""Keeps the bot's own among a server's scheduled events true.

Discord itself starts and ends an external event at its times. Each of ours is known by its
description, so one whose answer was lost is found, and not made twice.
"""

from collections.abc import Mapping
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

import discord
from discord import EventStatus

from bot.chat.routes.guild import Guild

_SOON = 30  # seconds. Discord refuses a start that has passed


class Listing(NamedTuple):
    name: str
    location: str
    starts_at: int
    ends_at: int


async def keep_true(guild: Guild, mark: str, wanted: Mapping[str, Listing]) -> None:
    """`wanted` goes by description, and each of those starts with `mark`."""
    server, ask, unlisted = guild.cached, guild.wire.ask, dict(wanted)
    if server is None or not server.me.guild_permissions.create_events:
        return
    soon = guild.wire.clock.now() + _SOON
    for event in await ask(partial(server.fetch_scheduled_events, with_counts=False)):
        description, has_begun = event.description or "", event.status is EventStatus.active
        is_ours = description.startswith(mark) and event.creator_id in (None, server.me.id)
        if not is_ours or event.status in (EventStatus.completed, EventStatus.cancelled):
            continue
        listing = unlisted.get(description)
        is_moved = listing is not None and _moment(listing.starts_at) != event.start_time
        if listing is None or (is_moved and (has_begun or listing.starts_at < soon)):
            await ask(event.end if has_begun else event.delete)
            continue
        del unlisted[description]
        name, location, starts_at, ends_at = listing
        edit = partial(event.edit, name=name, location=location, end_time=_moment(ends_at))
        if is_moved:
            await ask(partial(edit, start_time=_moment(starts_at)))
        elif (event.name, event.location, event.end_time) != (name, location, _moment(ends_at)):
            await ask(edit)
    for description, listing in unlisted.items():
        if listing.starts_at >= soon:
            await ask(partial(_create, server, description, listing))


async def _create(server: discord.Guild, description: str, listing: Listing) -> None:
    await server.create_scheduled_event(
        name=listing.name,
        description=description,
        location=listing.location,
        start_time=_moment(listing.starts_at),
        end_time=_moment(listing.ends_at),
        entity_type=discord.EntityType.external,
        privacy_level=discord.PrivacyLevel.guild_only,
    )


def _moment(unix_time: int) -> datetime:
    return datetime.fromtimestamp(unix_time, UTC)
