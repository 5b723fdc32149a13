"""A channel in simcord, and what its members see there."""

import asyncio
import re
from contextlib import contextmanager
from unittest.mock import patch

import discord
import simcord
from simcord._dpy_internals import _original_callback
from simcord.actors import _component_interaction, _visible_message

from bot.app.client import PokerBot
from bot.app.demo_clock import DemoClock
from bot.config import Settings
from bot.poker.hand import Player

# This removes the invisible characters that only steer how a line is drawn.
AS_READ = str.maketrans("\xa0", " ", "\ufe0e\u2060")


class Env(simcord.Env):
    async def _settle_internal(self, **named):
        """Looks for an idle bot every 3 ms. simcord's own 50 ms would be most of a test's time."""
        await self._run_what_is_ready()
        await super()._settle_internal(**named | {"idle": 0.003})

    async def _run_what_is_ready(self):
        """Saves simcord from inspecting every task while the bot is plainly still at work."""
        for _ in range(100):
            if not self._loop._ready:
                return
            await asyncio.sleep(0)

    def _schedule_timer(self, record, callback, args, schedule_context):
        """Lets a timeout or an alarm go off only when the simulated time reaches it.

        simcord would also start each of them in real time. On a busy computer one would then go
        off in the middle of a press, and so change the cards and what the members see. A plain
        `asyncio.sleep` still ends in real time, since nothing else would end it.
        """
        if _original_callback(callback) is asyncio.futures._set_result_unless_cancelled:
            super()._schedule_timer(record, callback, args, schedule_context)


class RoomClock(DemoClock):
    """Can be set ahead by a test, and then ticks so that the bot notices."""

    def __init__(self):
        self.offset = 0
        self._waiting = None

    def now(self):
        return super().now() + self.offset

    async def tick(self):
        self._waiting = asyncio.create_task(super().tick())
        try:
            await asyncio.wait([self._waiting])
        finally:
            self._waiting.cancel()
        return 0

    def set_ahead(self, seconds):
        self.offset = seconds
        self._waiting.cancel()


class Seen:
    """Holds a message as it stood when somebody looked at it."""

    def __init__(self, message):
        self.message = message
        self.id = message.id
        self.private = message.flags.ephemeral
        self.embed = message.embeds[0] if message.embeds else discord.Embed()
        embed = self.embed
        fields = [f"{field.name}: {field.value}" for field in embed.fields]
        parts = message.content, embed.author.name, embed.title, embed.description, *fields
        self.text = "\n".join(filter(None, (*parts, embed.footer.text))).translate(AS_READ)
        self.alt_text = next((file.description for file in message.attachments), None)
        controls = [control for row in message.components for control in row.children]
        self.menus = [control for control in controls if isinstance(control, discord.SelectMenu)]
        self.buttons = {
            control.label: control for control in controls if isinstance(control, discord.Button)
        }

    def cards(self, words):
        """Returns the cards that follow these words, spelt as the database stores them."""
        [shown] = re.findall(rf"\b{words}:?\s`(.*?)`", self.text.replace("**", ""))
        return shown.replace("10", "T").translate(str.maketrans("♣♦♥♠", "cdhs")).split()

    @staticmethod
    def of(result):
        """Returns the answer to an interaction, and not what its token has sent since."""
        assert result.acknowledged
        answers = [result.response] if result.response else []
        if not answers or result.deferred:
            answers += result.followups[:1]
        return Seen(answers[-1].message)


class RoomMember:
    """Acts in the room. Each action returns the bot's answer, once the bot has fallen idle."""

    def __init__(self, room, actor, name):
        self.room = room
        self.actor = actor
        self.id = actor.id
        self.player = Player(actor.id, room.server.id, name)

    async def slash(self, command, **options):
        options = {name: getattr(value, "actor", value) for name, value in options.items()}
        return Seen.of(await self.actor.slash(self.room.channel, command, **options))

    async def direct(self, command, **options):
        """Runs a command in a direct message to the bot."""
        return Seen.of(await self.actor.user.slash(command, **options))

    async def press(self, seen, label):
        """Presses a button, which is named by its label, the start of its label or its index."""
        if isinstance(label, int):
            label = list(seen.buttons)[label]
        elif label not in seen.buttons:
            [label] = [each for each in seen.buttons if each.startswith(label)]
        return Seen.of(await self.actor.click(seen.message, label=label))

    async def type_in(self, seen, label, text):
        """Presses a button that opens a modal, types this text there, and sends it."""
        form = await self.actor.click(seen.message, label=label)
        return Seen.of(await self.actor.submit_modal(form, {"text": text}))

    async def choose(self, seen, prompt, label):
        [menu] = [menu for menu in seen.menus if menu.placeholder == prompt]
        [value] = [option.value for option in menu.options if label in option.label]
        result = await self.actor.select(seen.message, [value], custom_id=menu.custom_id)
        answer = Seen.of(result)
        if result.followups and (answer.id, answer.text) == (seen.id, seen.text):
            # The first response only drew the menu again, and the answer came after it.
            return Seen(result.followups[0].message)
        return answer

    def sees(self):
        return [Seen(message) for message in self.room.channel.history(viewer=self.actor)]

    def look(self, seen):
        """Returns the same message as it is now, whether it is private or public."""
        return next(each for each in self.sees() if each.id == seen.id)

    async def press_id(self, seen, custom_id):
        """Presses a button by its id, as a phone can that still shows an old message."""
        data = {"custom_id": custom_id, "component_type": 2}
        message = _visible_message(self.actor, seen.message)
        return Seen.of(await _component_interaction(self.actor, message, data))


class Room:
    def __init__(self, env, database, path):
        self.env = env
        self.database = database
        self.path = path
        self.clock = env.bot.clock
        self.server = env.create_guild()
        self.channel = self.server.create_text_channel("poker")

    def join(self, name, *, manager=False, user=None, bot=False):
        permissions = discord.Permissions(manage_guild=True)
        roles = [self.server.create_role("Managers", permissions=permissions)] if manager else []
        user = user or self.env.create_user(name, bot=bot)
        return RoomMember(self, self.server.add_member(user, roles=roles), name)

    def elsewhere(self):
        """Returns a room in another server, with the same bot."""
        return Room(self.env, self.database, self.path)

    @property
    def deferrals(self):
        """Returns how many interactions the bot has deferred."""
        callbacks = [r.json for r in self.env.http_requests if r.path.endswith("/callback")]
        return sum(callback["type"] in (5, 6) for callback in callbacks)

    def look(self, seen):
        """Returns the same public message as it is now."""
        return Seen(next(m for m in self.channel.history() if m.id == seen.id))

    async def delete(self, seen):
        with self.env.time_context():
            await seen.message.delete()

    @contextmanager
    def clock_jumped(self, seconds):
        """Sets the bot's time of day ahead, without shortening any sleep."""
        self.clock.set_ahead(seconds)
        yield
        self.clock.offset = 0

    def retries_at_once(self):
        return patch("bot.chat.routes.wire._RETRY_PAUSE_SECONDS", ())

    async def announce(self, event, *arguments):
        """Gives the bot an event that simcord never sends."""
        with self.env._bot_scope():
            self.env.bot.dispatch(event, *arguments)
        await self.env.settle()

    async def restart(self, **settings):
        await self.env.restart_bot(PokerBot(Settings(**settings), self.database, self.clock))
