"""What Discord says of one server: its channels, who can see them, and its members."""

from contextlib import suppress
from enum import Enum, auto
from typing import TypeAlias

import discord

from bot.chat import permissions
from bot.chat.routes.failures import CHANNEL_GONE, NO_ACCESS, Interrupted, Refused, Undelivered
from bot.chat.routes.wire import Wire

Channel: TypeAlias = discord.abc.GuildChannel | discord.Thread

_SEARCH_TAKES = 10  # seconds at most


class Reach(Enum):
    """Whether the bot can post in a channel by itself."""

    OPEN = auto()
    CLOSED = auto()
    LOCKED = auto()  # a thread that would be open if it were unlocked
    DELETED = auto()
    REMOVED = auto()  # the bot, from the whole server


class Guild:
    def __init__(self, client: discord.Client, wire: Wire, server_id: int) -> None:
        self._client, self.wire, self._id = client, wire, server_id

    @property
    def cached(self) -> discord.Guild | None:
        guild = self._client.get_guild(self._id)
        if guild and guild.unavailable:
            raise Interrupted("the server is unavailable")
        return guild

    async def reach(self, channel_id: int) -> Reach:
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
        """False where it cannot be told.

        A private thread's members are not known. A channel that the bot cannot view may arrive as
        one that denies @everyone, so it shows only to administrators, who see every channel.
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
        """Those whose name or nickname starts so. A search needs no privileged intent."""
        with suppress(TimeoutError, Undelivered):
            if guild := self.cached:
                async with self.wire.clock.timeout(_SEARCH_TAKES):
                    return await guild.query_members(name, limit=25, cache=False)
        return []

    async def _channel(self, channel_id: int) -> Channel | None:
        """None if its permissions cannot be known. An archived thread is in no cache."""
        guild = self.cached
        found: object = guild.get_channel_or_thread(channel_id) if guild else None
        if found is None:
            found = await self.wire.ask(lambda: self._client.fetch_channel(channel_id))
        is_orphan = isinstance(found, discord.Thread) and found.parent is None
        return found if guild and isinstance(found, Channel) and not is_orphan else None
