"""Holds everything that the bot uses of discord.py beyond its documentation.

`tests/test_undocumented.py` fails if a new version of the library drops any of it, or if the bot
uses a private attribute that is not listed there.
"""

from collections.abc import Callable
from typing import Any

import discord

from bot.chat.routes.interaction_route import note_arrival
from bot.clock import Clock


class TimingClient(discord.AutoShardedClient):
    """Notes when each interaction arrives. In a crowd, its handler may start much later."""

    clock: Clock

    def dispatch(self, event: str, /, *arguments: Any, **named: Any) -> None:
        if event == "interaction":
            note_arrival(arguments[0], self.clock)
        super().dispatch(event, *arguments, **named)

    def on_each_frame(self, shard_id: int, act: Callable[[], None]) -> None:
        """Calls `act` whenever the shard receives anything, until the shard reconnects.

        The documented event, `on_socket_raw_receive`, does not say which shard received the frame.
        """
        socket: Any = self._get_websocket(shard_id=shard_id)
        socket.log_receive = lambda _: act()

    async def send_heartbeat(self, shard_id: int) -> None:
        """Sends a heartbeat now, besides the regular ones. Discord answers every heartbeat."""
        socket = self._get_websocket(shard_id=shard_id)
        if socket._keep_alive:
            await socket.send_heartbeat(socket._keep_alive.beat())


def silence_voice_warnings() -> None:
    """Stops discord.py's warnings that its voice libraries are missing. The bot needs none."""
    discord.VoiceClient.warn_nacl = False
    discord.VoiceClient.warn_dave = False
