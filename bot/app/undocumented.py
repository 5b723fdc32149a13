"""All that the bot uses of discord.py beyond its documentation.

`tests/test_undocumented.py` and `tests/scenarios/test_outages.py` fail if the library changes it.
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
        """Until it reconnects. The documented event does not say which shard has heard."""
        socket: Any = self._get_websocket(shard_id=shard_id)
        socket.log_receive = lambda _: act()

    async def send_heartbeat(self, shard_id: int) -> None:
        """Out of turn. Discord answers each."""
        socket = self._get_websocket(shard_id=shard_id)
        if socket._keep_alive:
            await socket.send_heartbeat(socket._keep_alive.beat())


def silence_voice_warnings() -> None:
    """discord.py warns that its voice libraries are missing, which would only worry a host."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
