"""Makes the demo's simulated Discord server."""

from typing import NamedTuple

import discord
import simcord

_NUMBER_WORDS = "One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve"
_TOPICS_BY_CHANNEL = {
    "poker": "Send #rehearsal to go there.",
    "rehearsal": "Send #poker to go back.",
}


class DemoServer(NamedTuple):
    id: int
    channels: list[simcord.ChannelHandle]
    members: list[simcord.MemberActor]


def create_server(env: simcord.Env, players: int) -> DemoServer:
    """Creates the server, with the same ids at every start.

    simcord makes an id from its time and a counter. This function must therefore be called before
    the time has moved, and anything new must be created last. For the same reason, every user is
    created, even if only some of them join.
    """
    server = env.create_guild("Poker night")
    channels = [
        server.create_text_channel(name, topic=topic) for name, topic in _TOPICS_BY_CHANNEL.items()
    ]
    server.create_role("Players", mentionable=True)
    hosts = server.create_role("Hosts", permissions=discord.Permissions(manage_guild=True))
    users = [env.create_user(f"Player {number}") for number in _NUMBER_WORDS.split()]
    host, *guests = users[:players]
    members = [server.add_member(host, roles=[hosts])]
    members += [server.add_member(guest) for guest in guests]
    return DemoServer(server.id, channels, members)
