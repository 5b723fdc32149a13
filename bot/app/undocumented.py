"""All that the bot uses of discord.py beyond its documentation.

`tests/test_undocumented.py` fails if the library changes any of it.
"""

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


def silence_voice_warnings() -> None:
    """discord.py warns that its voice libraries are missing, which would only worry a host."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
