"""People who use the bot from what their screens show, and not always as they should."""

import asyncio
import re
from contextlib import suppress
from dataclasses import replace

from tests.support.player import Player, label
from tests.support.standin import shapes, uid
from tests.support.standin.shapes import MODAL

# Each pair is the least and the most seconds that a member takes over a move.
_THINKING_TIMES = [(0.3, 2), (0.3, 2), (1, 6), (1, 6), (3, 25)]


class Member(Player):
    """Decides at random what to press, and notes each step. A failed step returns None."""

    def __init__(self, world, who, *, is_manager=False):
        super().__init__(world.host, who, is_manager=is_manager, wait=20)
        self.world = world
        self.chance = world.chance
        self.is_manager = is_manager
        self.thinks = self.chance.choice(_THINKING_TIMES)
        self.is_here = False
        self.is_careful = False
        # A phone that has lost its signal would still show these seats.
        self._old_screens = []
        self._reading = None
        self._unread_by_channel = {}

    @property
    def name(self):
        return shapes.name_of(self.who)

    def notice(self, message):
        """Has the member read a private message or a ping, as soon as they are here."""
        self._unread_by_channel[message.channel] = message.message_id
        if self.is_here and not self._reading:
            self._reading = self.world.start(self._read())

    def come_back(self):
        self.is_here = True
        if self._unread_by_channel and not self._reading:
            self._reading = self.world.start(self._read())

    async def slash(self, command, place, **options):
        self.world.note(f"{self.name} types /{command} {options or ''}")
        return await super().slash(command, **place, **options)

    async def press(self, message, *labels):
        """Presses each button on the answer to the one before. Returns None if one is missing."""
        for start in labels:
            if not (button := message and label(message, start)):
                return None
            self.world.note(f"{self.name} presses {button} on {message.text[:50]!r}")
            if self.chance.random() < 0.02:
                self.world.start(self._press(replace(message), button, after=0.1))
            message = await self._press(message, button)
        return message

    async def pick(self, message, number):
        self.world.note(f"{self.name} picks {number}")
        return await self.use(message, number)

    async def choose(self, message, words=""):
        """Chooses at random among the options in the message's menus that have these words."""
        options = [each for menu in message.controls for each in menu.get("options", ())]
        options = [each for each in options if words in each["label"] and not each["default"]]
        if not options:
            return None
        chosen = self.chance.choice(options)["label"]
        self.world.note(f"{self.name} chooses {chosen}")
        return await self.use(message, chosen)

    async def type_in(self, message, button, text):
        return await self.submit(await self.press(message, button), text)

    async def submit(self, modal, text):
        if not (modal and modal.kind == MODAL):
            return None
        await asyncio.sleep(self.chance.uniform(1, 8))
        self.world.note(f"{self.name} submits {text}")
        return await self.use(modal, text)

    def find(self, channel, *labels, private=False):
        """Returns the newest message that has one of these buttons, or None."""
        seen = self.host.newest_first(self.who, channel)
        return next((m for m in seen if m.private == private and label(m, *labels)), None)

    async def _press(self, message, button, after=0):
        await asyncio.sleep(after)
        if not label(message, button):
            return None
        return await self.use(message, button)

    async def await_answer(self, interaction):
        """Returns None where Discord would say that the interaction failed."""
        with suppress(TimeoutError):
            return await interaction
        return None

    async def _read(self):
        try:
            while self._unread_by_channel and self.is_here:
                channel = next(iter(self._unread_by_channel))
                await self._wait_to_act(channel)
                await self.world.unhushed.wait()
                if message := self.host.messages.get(self._unread_by_channel.pop(channel)):
                    await self._act_on(message)
        finally:
            self._reading = None

    async def _wait_to_act(self, channel):
        message = self.host.messages.get(self._unread_by_channel[channel])
        is_turn = message and message.text.startswith("Your turn")
        await asyncio.sleep(self.chance.uniform(*self.thinks if is_turn else (0.2, 1.5)))

    async def _act_on(self, message):
        chance, roll = self.chance, self.chance.random()
        if not message.private:
            if f"<@{uid(self.who)}>" in message.text:
                await self._insist(message, "My seat", "Check in")
        elif message.text.startswith("Your turn"):
            await self._take_turn(message)
        elif label(message, "I'm back", "Check in") or "stopped updating" in message.text:
            await self._insist(message, "I'm back", "Check in", "My seat")
        elif label(message, "Re-enter") and roll < 0.7:
            await self.press(message, "Re-enter")
        elif "**Top up**" in message.text and roll < 0.8:
            await self.press(message, "Top up")
        elif label(message, "Show", "Sit in") and roll < 0.3:
            await self.press(message, label(message, "Show", "Sit in"))
        elif message.text.startswith("It is **Computer") and "**You will" in message.text:
            # The member changes their mind while the computers think.
            await self.press(message, "Check/Fold")
        elif label(message, "Check/Fold") and roll < (0.3 if "Computer" in message.text else 0.08):
            choice = chance.choice(["Check/Fold", "Call"])
            seat = await self.press(message, choice)
            if seat and label(seat, "Yes"):
                await self.press(seat, chance.choice(["Yes", "Cancel"]))
            if seat and chance.random() < 0.5:
                # The member thinks better of the move, and takes it back.
                await asyncio.sleep(chance.uniform(0, 2))
                await self.press(seat, choice)
        elif roll > 0.995:
            await self._look_around(message)

    async def _insist(self, message, *labels):
        if (button := label(message, *labels)) and not await self.press(message, button):
            self._unread_by_channel.setdefault(message.channel, message.message_id)

    async def _take_turn(self, seat):
        chance, roll = self.chance, self.chance.random()
        if roll < 0.004:
            self.world.start(self._vanish())
            return
        if roll < 0.03 and self._old_screens:
            old = chance.choice(self._old_screens)
            await self.press(old, chance.choice(["Fold", "Call", "Check", "All in"]))
        self._old_screens = [*self._old_screens[-3:], replace(seat)]
        if roll > 0.96 and (button := label(seat, "Raise…", "Bet…")):
            answer = await self.type_in(seat, button, chance.choice(["3bb", "all", "1.200"]))
        else:
            answer = await self.press(seat, label(seat, "Yes") or self._move(seat) or "Back")
        if answer is None or not answer.text.startswith(("Your turn", "It is", "Hand", "All in")):
            # The move failed, so the member tries again.
            self._unread_by_channel.setdefault(seat.channel, seat.message_id)

    def _move(self, seat):
        is_strong = re.search(r"· (a pair of|two|three|a [fs])", seat.text)
        weights = [1, 6, 3, 1] if is_strong else [12, 4, 1, 0.2]
        wish = self.chance.choices(["Fold", "Call", "Raise to", "All in"], weights)[0]
        if self.is_careful and _risks_too_much(seat.text, wish):
            wish = "Fold"
        wishes = {
            "Fold": ["Check", "Fold"],
            "Raise to": ["Raise to", "Bet "],
            "All in": ["All in", "Pot "],
        }.get(wish, [wish])
        return label(seat, *wishes, "Call", "Check")

    async def _vanish(self):
        self.world.note(f"{self.name} vanishes")
        self.is_here = False
        await asyncio.sleep(self.chance.choice([60, 120, 600]))
        self.come_back()

    async def _look_around(self, seat):
        await self.press(
            seat,
            *self.chance.choice(
                [
                    *[("Last hand", "Back")] * 4,
                    ("More…", "Players", "Back"),
                    ("More…", "Leave", "Cancel"),
                    ("More…", "Leave", "Yes"),
                    ("More…", "Sit out"),
                    ("More…", "Levels", "Back"),
                    ("Watch",),
                ]
            ),
        )


def _risks_too_much(seat, wish):
    """Returns whether a deep stack would play a big pot with less than three of a kind."""
    stack, big_blinds = re.search(r"You have \*\*([\d,]+)\*\* \(([\d,.]+) BB", seat).groups()
    owed = re.search(r"\*\*([\d,]+)\*\* to call", seat)
    is_big = wish == "All in" or (owed and _number(owed[1]) > _number(stack) / 8)
    is_made = re.search(r"· (three of|four of|a straight|a flush|a full)", seat)
    return is_big and _number(big_blinds) > 20 and not is_made


def _number(written):
    return float(written.replace(",", ""))
