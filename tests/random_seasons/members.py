"""People who use the bot from what their screens show, and not always as they should."""

import asyncio
import re
from contextlib import suppress
from dataclasses import replace

from tests.support.crowd import label
from tests.support.standin import uid


class Member:
    def __init__(self, world, who, *, is_manager=False):
        self.world, self.host, self.chance = world, world.host, world.chance
        self.who, self.is_manager = who, is_manager
        self.thinks = self.chance.choice([(0.3, 2), (0.3, 2), (1, 6), (1, 6), (3, 25)])  # seconds
        self.is_here = self.is_careful = False
        self._old_screens = []  # as a phone that has lost its signal would still show them
        self._reading = None
        self._unread = {}  # by channel

    @property
    def name(self):
        return f"Player{self.who}x"

    def notice(self, message):
        """Of their own private message, or a ping."""
        self._unread[message.channel] = message.message_id
        if self.is_here and not self._reading:
            self._reading = self.world.start(self._read())

    def come_back(self):
        self.is_here = True
        if self._unread and not self._reading:
            self._reading = self.world.start(self._read())

    async def slash(self, command, place, **options):
        self.world.note(f"{self.name} types /{command} {options or ''}")
        return await self._answer(
            self.host.slash(command, self.who, admin=self.is_manager, wait=20, **place, **options)
        )

    async def press(self, message, *labels):
        """Each label in the answer to the one before, for as long as it is there."""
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
        return await self._answer(self.host.pick(message, number, self.who, admin=self.is_manager))

    async def choose(self, message, words=""):
        """Anything from its menus that has these words."""
        options = [each for menu in message.controls for each in menu.get("options", ())]
        options = [each for each in options if words in each["label"]]
        if not options:
            return None
        chosen = self.chance.choice(options)["label"]
        self.world.note(f"{self.name} chooses {chosen}")
        return await self._answer(
            self.host.choose(message, chosen, self.who, admin=self.is_manager)
        )

    async def type_in(self, message, button, text):
        return await self.submit(await self.press(message, button), text)

    async def submit(self, modal, text):
        if not (modal and modal.kind == 9):
            return None
        await asyncio.sleep(self.chance.uniform(1, 8))
        self.world.note(f"{self.name} submits {text}")
        return await self._answer(self.host.submit(modal, text, self.who, admin=self.is_manager))

    def find(self, channel, *labels, private=False):
        """The newest message with one of these buttons."""
        seen = self.host.newest_first(self.who, channel)
        return next((m for m in seen if m.private == private and label(m, *labels)), None)

    async def _press(self, message, button, after=0):
        await asyncio.sleep(after)
        if not label(message, button):
            return None
        pressing = self.host.press(message, button, self.who, admin=self.is_manager, wait=20)
        return await self._answer(pressing)

    async def _answer(self, interaction):
        """None where Discord says that the interaction failed."""
        with suppress(TimeoutError):
            return await interaction
        return None

    async def _read(self):
        try:
            while self._unread and self.is_here:
                channel = next(iter(self._unread))
                await self._wait_to_act(channel)
                await self.world.unhushed.wait()
                if message := self.host.messages.get(self._unread.pop(channel)):
                    await self._act_on(message)
        finally:
            self._reading = None

    async def _wait_to_act(self, channel):
        message = self.host.messages.get(self._unread[channel])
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
            await self.press(message, "Check/Fold")  # a change of mind, while the computers think
        elif label(message, "Check/Fold") and roll < (0.3 if "Computer" in message.text else 0.08):
            choice = chance.choice(["Check/Fold", "Call"])
            seat = await self.press(message, choice)
            if seat and label(seat, "Yes"):
                await self.press(seat, chance.choice(["Yes", "Cancel"]))
            if seat and chance.random() < 0.5:  # and thinks better of it
                await asyncio.sleep(chance.uniform(0, 2))
                await self.press(seat, choice)
        elif roll > 0.995:
            await self._look_around(message)

    async def _insist(self, message, *labels):
        if (button := label(message, *labels)) and not await self.press(message, button):
            self._unread.setdefault(message.channel, message.message_id)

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
            self._unread.setdefault(seat.channel, seat.message_id)  # it failed, so they try again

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
    """With a deep stack, a regular keeps a big pot for three of a kind or better."""
    stack, big_blinds = re.search(r"You have \*\*([\d,]+)\*\* \(([\d,.]+) BB", seat).groups()
    owed = re.search(r"\*\*([\d,]+)\*\* to call", seat)
    is_big = wish == "All in" or (owed and _number(owed[1]) > _number(stack) / 8)
    is_made = re.search(r"· (three of|four of|a straight|a flush|a full)", seat)
    return is_big and _number(big_blinds) > 20 and not is_made


def _number(written):
    return float(written.replace(",", ""))
