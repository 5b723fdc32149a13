"""Decides who sees an answer.

In a server that has chosen `quiet` in /setup, an answer is private unless it says otherwise. A
command says so with the `together` decorator, and a single reply with `Reply.is_shared`. A `Show`
is part of a match, which several people play together, so `quiet` does not affect it.
"""

from enum import Enum, auto

from bot.store import servers
from bot.store.database import NO_SERVER, Database


class Audience(Enum):
    CALLER = auto()
    CHANNEL_UNLESS_QUIET = auto()
    CHANNEL = auto()


class QuietServers:
    """Keeps the ids of the quiet servers in memory.

    A deferral fixes who will see the answer. It is often made because the database is slow, so it
    cannot wait to ask the database.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._ids: set[int] = set()

    async def refresh(self) -> None:
        self._ids = await self._database.read(NO_SERVER, servers.quiet_ids)

    def is_private(self, audience: Audience, server_id: int | None) -> bool:
        """Returns whether only the caller is to see an answer. A direct message has no server."""
        if audience is Audience.CHANNEL_UNLESS_QUIET:
            return server_id in self._ids
        return audience is Audience.CALLER
