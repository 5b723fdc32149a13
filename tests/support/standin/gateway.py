"""Discord's gateway, which tells the bot about its servers, their channels and their chat.

While `is_silent` is true, nothing goes either way. A resume then replays the missed events.
"""

import asyncio
import itertools
from contextlib import suppress

from tests.support.standin.api import Api
from tests.support.standin.shapes import (
    APP,
    CHANNEL,
    GUILD,
    ME,
    Reply,
    hidden_channel,
    member,
    role,
    text_channel,
    thread,
    uid,
    user,
)

# These are the opcodes of the gateway's packets.
DISPATCH = 0
HEARTBEAT = 1
IDENTIFY = 2
RESUME = 6
RECONNECT = 7
REQUEST_MEMBERS = 8
HELLO = 10
HEARTBEAT_ACK = 11

GREETING = {"op": HELLO, "d": {"heartbeat_interval": 41250}}
_GUILD_MESSAGES_INTENT = 1 << 9


class Gateway(Api):
    def __init__(self, strict=False):
        super().__init__(strict)
        self.ws = None
        self.intents = 0
        self.ready = asyncio.Event()
        # If a test sets a close code here, the gateway closes with it in place of sending READY.
        self.close_with = None
        self.is_silent = False
        self._channels_by_guild = {}
        self._missed = []
        self._sequence = itertools.count(1)

    async def receive_packet(self, ws, packet):
        """Answers a packet that the bot has sent on this websocket."""
        if self.is_silent:
            return
        if packet["op"] == HEARTBEAT:
            # The bot may have stopped since it sent the heartbeat.
            with suppress(ConnectionError):
                await ws.send_json({"op": HEARTBEAT_ACK})
        elif packet["op"] == RESUME:
            await self._resume(ws)
        elif packet["op"] == REQUEST_MEMBERS:
            await self._search_members(packet["d"])
        elif packet["op"] == IDENTIFY and self.close_with:
            await ws.close(code=self.close_with)
        elif packet["op"] == IDENTIFY:
            await self._begin_session(ws, packet["d"].get("intents"))

    async def _resume(self, ws):
        self.ws = ws
        missed, self._missed = self._missed, []
        for event in (*missed, ("RESUMED", {})):
            await self.dispatch(*event)

    async def _search_members(self, asked):
        query = asked["query"].lower()
        everyone = map(member, range(1, 100))
        found = [m for m in everyone if m["user"]["global_name"].lower().startswith(query)]
        chunk = {"chunk_index": 0, "chunk_count": 1, "members": found[: asked["limit"]]}
        about = {"guild_id": str(asked["guild_id"]), "nonce": asked["nonce"]}
        await self.dispatch("GUILD_MEMBERS_CHUNK", chunk | about)

    async def _begin_session(self, ws, intents):
        self.ws = ws
        self.intents = intents
        self._missed = []
        session = {
            "v": 10,
            "user": ME,
            "guilds": [
                {"id": str(guild), "unavailable": True} for guild in self._channels_by_guild
            ],
            "session_id": "s",
            "shard": [0, 1],
            "resume_gateway_url": self.gateway_url,
            "application": {"id": str(APP), "flags": 0},
        }
        await self.dispatch("READY", session)
        for guild in self._channels_by_guild:
            await self.describe(guild)
        self.ready.set()

    async def dispatch(self, name, data):
        """Sends the bot an event, or keeps it for the next resume if the bot cannot hear."""
        if self.is_silent or self._missed or self.ws.closed:
            self._missed.append((name, data))
        else:
            packet = {"op": DISPATCH, "t": name, "s": next(self._sequence), "d": data}
            await self.ws.send_json(packet)

    async def reconnect(self):
        """Asks the bot to reconnect and resume, as Discord does from time to time."""
        await self.ws.send_json({"op": RECONNECT, "d": None})

    async def join(self, guild=GUILD, channel=CHANNEL, only_for=None):
        """Puts the bot in a server that has this channel. `only_for` lists who may see it.

        Call this again to add a channel, to hide one, or to announce a change of `permissions`.
        """
        self._guild_by_channel[channel] = guild
        self._channels_by_guild.setdefault(guild, {})[channel] = text_channel(
            channel, guild, only_for
        )
        self.left.discard(guild)
        self.hidden.discard(channel)
        await self.describe(guild)

    async def hide_from_bot(self, channel=CHANNEL):
        """Hides a channel from the bot, but not from the members. `join` shows it again."""
        guild = self._guild_by_channel[channel]
        self.hidden.add(channel)
        self._channels_by_guild[guild][channel] = about = hidden_channel(channel, guild)
        await self.dispatch("CHANNEL_UPDATE", about | {"guild_id": str(guild)})

    async def set_thread(self, channel, parent=CHANNEL, *, locked=False, archived=False):
        """Makes a public thread, or changes one that exists."""
        guild = self._guild_by_channel[channel] = self._guild_by_channel[parent]
        event = "THREAD_UPDATE" if channel in self.threads else "THREAD_CREATE"
        self.threads[channel] = thread(channel, parent, guild, locked, archived)
        await self.dispatch(event, self.threads[channel])

    async def leave(self, guild=GUILD, unavailable=False):
        """Removes the bot from a server, or with `unavailable` reports the server's outage."""
        if not unavailable:
            self.left.add(guild)
            self._channels_by_guild.pop(guild, None)
        await self.dispatch("GUILD_DELETE", {"id": str(guild), "unavailable": unavailable})

    async def delete_channel(self, channel):
        self.deleted.add(channel)
        guild = self._guild_by_channel.get(channel, GUILD)
        await self.dispatch("CHANNEL_DELETE", text_channel(channel) | {"guild_id": str(guild)})

    async def describe(self, guild):
        """Tells the bot all about a server, as Discord does when the server becomes available."""
        joined = self._channels_by_guild.get(guild, {})
        channels = [about for key, about in joined.items() if key not in self.deleted]
        server = {
            "id": str(guild),
            "name": "S",
            "unavailable": False,
            "owner_id": str(uid(0)),
            "roles": [role(guild, self.permissions.value)],
            "members": [member(0) | {"user": ME}],
        }
        threads = [
            about
            for about in self.threads.values()
            if about["guild_id"] == str(guild) and not about["thread_metadata"]["archived"]
        ]
        await self.dispatch("GUILD_CREATE", server | {"channels": channels, "threads": threads})

    async def say(self, who, channel=CHANNEL):
        """Posts a member's chat. It has no text, as the bot lacks the Message Content intent."""
        guild = self._guild_by_channel.get(channel, GUILD)
        said = Reply(0, guild, who=who, channel=channel, message_id=self.new_id(), chat=True)
        self.messages[said.message_id] = said
        if self.intents & _GUILD_MESSAGES_INTENT:
            sender = {"author": user(who), "member": member(who), "guild_id": str(guild)}
            await self.dispatch("MESSAGE_CREATE", said.message() | {"type": 0} | sender)
