"""Asks Discord about one server: its channels, who can see them, and its members."""

from contextlib import suppress
from enum import Enum, auto
from typing import TypeAlias

import discord

from bot.chat import permissions
from bot.chat.routes.failures import (
    CHANNEL_GONE,
    NO_ACCESS,
    Interrupted,
    NoRoom,
    Refused,
    Undelivered,
)
from bot.chat.routes.wire import Wire

Channel: TypeAlias = discord.abc.GuildChannel | discord.Thread

_SEARCH_TIMEOUT_SECONDS = 10
# Discord gives at most this many members for one search.
MOST_MEMBERS_FOUND = 100


class Reach(Enum):
    """Whether the bot can post in a channel without an interaction, and if not, why not."""

    OPEN = auto()
    # The bot lacks a permission that it needs.
    CLOSED = auto()
    # The channel is a thread that would be open if it were unlocked.
    LOCKED = auto()
    DELETED = auto()
    # The bot has been removed from the whole server.
    REMOVED = auto()


class Guild:
    def __init__(self, client: discord.Client, wire: Wire, server_id: int) -> None:
        self.wire = wire
        self._client = client
        self._id = server_id

    @property
    def cached(self) -> discord.Guild | None:
        """Returns discord.py's copy of the server, if any. Raises if the server is unavailable."""
        guild = self._client.get_guild(self._id)
        if guild and guild.unavailable:
            raise Interrupted("the server is unavailable")
        return guild

    async def reach(self, channel_id: int) -> Reach:
        """Returns whether the bot can post in a channel. If that is unknown, it counts as open."""
        try:
            channel = await self._channel(channel_id)
        except Refused as refusal:
            if refusal.code == NO_ACCESS:
                has_left = self.cached is None and self._client.is_ready()
                return Reach.REMOVED if has_left else Reach.CLOSED
            return Reach.DELETED if refusal.code == CHANNEL_GONE else Reach.OPEN
        if not (self.cached and channel):
            return Reach.OPEN
        lacking = permissions.lacking(channel.permissions_for(self.cached.me), channel)
        in_the_way = set(lacking).intersection(permissions.NEEDED_TO_POST)
        if in_the_way == {permissions.MANAGE_THREADS}:
            return Reach.LOCKED
        return Reach.CLOSED if in_the_way else Reach.OPEN

    async def shows(
        self, channel_id: int, to: discord.User | discord.Member | discord.Role
    ) -> bool:
        """Returns whether a member or a role can view a channel, or False if that is unknown.

        A private thread's members are not known. A channel that the bot cannot view may arrive as
        one that denies @everyone. Then only administrators, who see every channel, get True.
        """
        with suppress(Undelivered):
            channel = await self._channel(channel_id)
            is_private = isinstance(channel, discord.Thread) and channel.is_private()
            if channel and not is_private and not isinstance(to, discord.User):
                return channel.permissions_for(to).view_channel
        return False

    async def may_ping_any_role(self, channel_id: int) -> bool:
        with suppress(Undelivered):
            if (channel := await self._channel(channel_id)) and self.cached:
                return channel.permissions_for(self.cached.me).mention_everyone
        return False

    async def members_called(self, name: str) -> list[discord.Member]:
        """Returns the members whose name or nickname starts with `name`.

        Unlike a list of all members, this search needs no privileged intent. It raises
        `Undelivered` if it cannot be made, so an empty list means that there is no such member.
        """
        guild = self.cached
        if guild is None:
            raise Interrupted("the server is not known yet")
        now = self.wire.clock.elapsed()
        if seconds := self.wire.member_searches.wait(now):
            raise NoRoom(seconds)
        self.wire.member_searches.spend(now)
        try:
            async with self.wire.clock.timeout(_SEARCH_TIMEOUT_SECONDS):
                return await guild.query_members(name, limit=MOST_MEMBERS_FOUND, cache=False)
        except (OSError, discord.ConnectionClosed) as error:
            # A timeout is an `OSError` too.
            raise Interrupted(error) from None

    async def _channel(self, channel_id: int) -> Channel | None:
        """Returns a channel, or None if the permissions in it cannot be worked out."""
        guild = self.cached
        found: object = guild.get_channel_or_thread(channel_id) if guild else None
        if found is None:
            # An archived thread is not in the cache.
            found = await self.wire.ask(lambda: self._client.fetch_channel(channel_id))
        if guild is None or not isinstance(found, Channel):
            return None
        if isinstance(found, discord.Thread) and found.parent is None:
            # A thread takes its permissions from its parent channel.
            return None
        return found
