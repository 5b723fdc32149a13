"""Discord's gateway, and the members who use the bot through it.

`join` puts the bot in the server, and `leave` and `delete_channel` take its place away. `say` is a
member's chat. `reconnect` asks for a routine resume. While `is_silent`, nothing goes either way,
and a resume replays what was missed.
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


class Gateway(Api):
    def __init__(self, strict=False):
        super().__init__(strict)
        self.ws, self.intents, self.ready = None, 0, asyncio.Event()
        self.close_with = None  # a code to close the gateway with, in place of READY
        self.is_silent = False
        self.modals_die = True  # with the message that opened them, as has been reported
        self.on_interaction = lambda reply, data: None
        self.mentionable = set()  # roles
        self._joined = {}  # each server's channels
        self._missed, self._sequence = [], itertools.count(1)

    async def heard(self, ws, packet):
        """From the bot."""
        if self.is_silent:
            return
        if packet["op"] == 1:
            with suppress(ConnectionError):  # the bot may have stopped meanwhile
                await ws.send_json({"op": 11})
        elif packet["op"] == 6:
            self.ws, missed, self._missed = ws, self._missed, []
            for event in (*missed, ("RESUMED", {})):
                await self.dispatch(*event)
        elif packet["op"] == 8:
            asked, everyone = packet["d"], map(member, range(1, 100))
            query = asked["query"].lower()
            found = [m for m in everyone if m["user"]["global_name"].lower().startswith(query)]
            chunk = {"chunk_index": 0, "chunk_count": 1, "members": found[: asked["limit"]]}
            about = {"guild_id": str(asked["guild_id"]), "nonce": asked["nonce"]}
            await self.dispatch("GUILD_MEMBERS_CHUNK", chunk | about)
        elif packet["op"] == 2 and self.close_with:
            await ws.close(code=self.close_with)
        elif packet["op"] == 2:
            self.ws, self.intents, self._missed = ws, packet["d"].get("intents"), []
            session = {
                "v": 10,
                "user": ME,
                "guilds": [{"id": str(guild), "unavailable": True} for guild in self._joined],
                "session_id": "s",
                "shard": [0, 1],
                "resume_gateway_url": self.gateway_url,
                "application": {"id": str(APP), "flags": 0},
            }
            await self.dispatch("READY", session)
            for guild in self._joined:
                await self.describe(guild)
            self.ready.set()

    async def dispatch(self, name, data):
        if self.is_silent or self._missed or self.ws.closed:
            self._missed.append((name, data))
        else:
            await self.ws.send_json({"op": 0, "t": name, "s": next(self._sequence), "d": data})

    async def reconnect(self):
        await self.ws.send_json({"op": 7, "d": None})

    async def join(self, guild=GUILD, channel=CHANNEL, only_for=None):
        """Again, to add a channel, to hide one, or to make a change of `permissions` known."""
        self._guilds[channel] = guild
        self._joined.setdefault(guild, {})[channel] = text_channel(channel, guild, only_for)
        self.left.discard(guild)
        self.hidden.discard(channel)
        await self.describe(guild)

    async def hide_from_bot(self, channel=CHANNEL):
        """Members see it as before. `join` gives it back to the bot."""
        guild = self._guilds[channel]
        self.hidden.add(channel)
        self._joined[guild][channel] = about = hidden_channel(channel, guild)
        await self.dispatch("CHANNEL_UPDATE", about | {"guild_id": str(guild)})

    async def set_thread(self, channel, parent=CHANNEL, *, locked=False, archived=False):
        """Makes a public thread, or changes it."""
        guild = self._guilds[channel] = self._guilds[parent]
        event = "THREAD_UPDATE" if channel in self.threads else "THREAD_CREATE"
        self.threads[channel] = thread(channel, parent, guild, locked, archived)
        await self.dispatch(event, self.threads[channel])

    async def leave(self, guild=GUILD, unavailable=False):
        if not unavailable:
            self.left.add(guild)
            self._joined.pop(guild, None)
        await self.dispatch("GUILD_DELETE", {"id": str(guild), "unavailable": unavailable})

    async def delete_channel(self, channel):
        self.deleted.add(channel)
        guild = self._guilds.get(channel, GUILD)
        await self.dispatch("CHANNEL_DELETE", text_channel(channel) | {"guild_id": str(guild)})

    async def describe(self, guild):
        """As when it is available again."""
        joined = self._joined.get(guild, {})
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
        guild = self._guilds.get(channel, GUILD)
        said = Reply(0, guild, who=who, channel=channel, message_id=self.new_id(), chat=True)
        self.messages[said.message_id] = said
        if self.intents & 1 << 9:  # with no Message Content intent, it arrives without its text
            sender = {"author": user(who), "member": member(who), "guild_id": str(guild)}
            await self.dispatch("MESSAGE_CREATE", said.message() | {"type": 0} | sender)

    async def slash(
        self,
        command,
        who=1,
        *,
        name=None,
        guild=GUILD,
        channel=CHANNEL,
        admin=False,
        typing=None,
        wait=5,
        **values,
    ):
        """Run a command; with `typing` naming an option, ask for its suggestions instead."""
        values = {key.removesuffix("_"): value for key, value in values.items()}  # as for `name_`
        top, *sub = command.split()
        spec = next((c for c in self.commands if c["name"] == top), None)
        if spec is None:
            raise LookupError(f"/{top} is not registered")
        if sub:
            spec = next(o for o in spec["options"] if o["name"] == sub[0])
        types = {o["name"]: o["type"] for o in spec.get("options", [])}
        sent = {k: str(uid(v)) if types[k] == 6 else v for k, v in values.items()}
        sent |= {k: str(v) for k, v in values.items() if types[k] == 8}
        channels = {k: str(v) for k, v in values.items() if types[k] == 7}
        options = [{"name": k, "type": types[k], "value": v} for k, v in (sent | channels).items()]
        options = [o | {"focused": True} if o["name"] == typing else o for o in options]
        people = [v for k, v in values.items() if types[k] == 6]
        data = {
            "id": "1",
            "name": top,
            "type": 1,
            "options": [{"name": sub[0], "type": 1, "options": options}] if sub else options,
            "resolved": {
                "users": {str(uid(p)): user(p) for p in people},
                "members": {str(uid(p)): member(p) for p in people},
                "roles": self._roles(v for k, v in values.items() if types[k] == 8),
                "channels": {
                    c: {"id": c, "type": 0, "name": "other", "permissions": "0"}
                    for c in channels.values()
                },
            },
        }
        return await self._interact(
            4 if typing else 2, data, member(who, name, admin), guild, channel, wait
        )

    async def press(self, reply, label, who=1, *, admin=False, wait=5):
        alike = [c for c in reply.controls if label.lower() in c.get("label", "").lower()]
        button = next(iter([c for c in alike if c["label"] == label] or alike))
        data = {"custom_id": button["custom_id"], "component_type": 2}
        return await self._interact(
            3, data, member(who, admin=admin), reply.guild, reply.channel, wait, reply
        )

    async def choose(self, reply, label, who=1, *, admin=False, wait=5):
        """Pick from a select menu."""
        menu, option = next(
            (c, o)
            for c in reply.controls
            for o in c.get("options", [])
            if label.lower() in o["label"].lower()
        )
        data = {"custom_id": menu["custom_id"], "component_type": 3, "values": [option["value"]]}
        return await self._interact(
            3, data, member(who, admin=admin), reply.guild, reply.channel, wait, reply
        )

    async def pick(self, reply, number, who=1, *, admin=False, wait=5):
        """A member, a role or a channel, from the menu that lists the server's own."""
        [menu] = [each for each in reply.controls if each["type"] in (5, 6, 8)]
        picked = str(uid(number) if menu["type"] == 5 else number)
        resolved = {5: {"users": {picked: user(number)}}, 6: {"roles": self._roles([number])}}
        data = {"custom_id": menu["custom_id"], "component_type": menu["type"], "values": [picked]}
        data["resolved"] = resolved.get(menu["type"], {})
        return await self._interact(
            3, data, member(who, admin=admin), reply.guild, reply.channel, wait, reply
        )

    def _roles(self, numbers):
        return {str(each): role(each, mentionable=each in self.mentionable) for each in numbers}

    async def submit(self, modal, text, who=1, *, admin=False, wait=5):
        """Type into every text box of a modal, which is a reply of kind 9, and send it."""

        def filled(part):
            if part["type"] == 4:
                return {"type": 4, "id": 1, "custom_id": part["custom_id"], "value": text}
            if part["type"] == 18:
                return {"type": 18, "id": 2, "component": filled(part["component"])}
            return {
                "type": part["type"],
                "id": 3,
                "components": [*map(filled, part.get("components", []))],
            }

        if modal.on and modal.on.message_id not in self.messages and self.modals_die:
            raise TimeoutError("the message that opened the modal has gone")
        data = {
            "custom_id": modal.data["custom_id"],
            "components": [*map(filled, modal.data["components"])],
        }
        return await self._interact(
            5, data, member(who, admin=admin), modal.guild, modal.channel, wait, modal.on
        )

    async def _interact(self, kind, data, who, guild, channel, wait, on=None):
        reply = Reply(
            self.new_id(),
            guild,
            self.elapsed(),
            on=on,
            who=int(who["user"]["id"]) - uid(0),
            channel=channel,
        )
        self._guilds[channel] = guild
        self.replies[f"t{reply.id}"] = reply
        event = {
            "id": str(reply.id),
            "application_id": str(APP),
            "type": kind,
            "data": data,
            "token": f"t{reply.id}",
            "version": 1,
            "attachment_size_limit": 10 << 20,
            "app_permissions": str(self.permissions.value),
            "locale": "en-US",
            "entitlements": [],
            "authorizing_integration_owners": {"0": str(guild or 0)},
            "channel_id": str(channel),
        }
        if guild:
            event |= {
                "guild_id": str(guild),
                "member": who,
                "context": 0,
                "guild": {"id": str(guild), "locale": "en-US", "features": []},
                "channel": self._described(channel),
            }
        else:
            event |= {
                "user": who["user"],
                "context": 1,
                "channel": {"id": str(channel), "type": 1, "recipients": [who["user"]]},
            }
        if on:
            event["message"] = on.message()
        self.on_interaction(reply, data)
        await self.dispatch("INTERACTION_CREATE", event)
        async with asyncio.timeout(wait):
            await reply.done.wait()
        return reply
