"""People who play hold'em from their seats on the stand-in, each as soon as it is their turn."""

import asyncio
import random
import re
from collections import defaultdict
from contextlib import suppress

from tests.support.standin import CHANNEL, GUILD


def label(message, *starts):
    """Of the first of these buttons that can be pressed."""
    labels = [
        each["label"] for each in message.controls if each["type"] == 2 and not each.get("disabled")
    ]
    return next((each for start in starts for each in labels if each.startswith(start)), None)


def shove(chance):
    return "All in", "Call", "Check"


def steady(chance):
    wish = chance.choices(["Fold", "Call", "Raise to", "Bet "], [8, 8, 1, 2])[0]
    return *["Check"] * (wish == "Fold"), wish, "Call", "Check"


class Crowd:
    """In one channel. It notes each wait from a press to the next `Your turn` in that hand."""

    def __init__(self, host, channel=CHANNEL, guild=GUILD, think=(0, 0), style=shove):
        self.host, self.where = host, {"channel": channel, "guild": guild}
        self.chance, self.think, self.style = random.Random(channel), think, style
        self.seats, self.public, self.hands = {}, None, set()
        self.waits, self.moves, self.missed, self.cards_seen_at = [], 0, 0, {}
        self._pressed_at, self._answered, self._tasks = {}, set(), set()
        self.playing, self.longest_stall, self._last_news = False, 0, None
        if not hasattr(host, "crowds"):
            host.crowds = defaultdict(lambda: None)
            host.watch = lambda m: host.crowds[m.channel] and host.crowds[m.channel].note(m)
        host.crowds[channel] = self

    async def open(self, players, **options):
        lobby = await self.host.slash("holdem", wait=30, **self.where, **options)
        await self.press_all(lobby, "Join", range(2, players + 1))
        if label(lobby, "Start"):
            await self.host.press(lobby, "Start", wait=30)

    async def press_all(self, message, button, people):
        for who in people:
            await self.host.press(message, button, who, wait=30)

    @property
    def to_act(self):
        turns = (who for who, seat in self.seats.items() if seat.text.startswith("Your turn"))
        return next(turns, None)

    @property
    def is_over(self):
        return bool(self.public and " over after " in self.public.text)

    async def move(self, *starts, who=None):
        who = who or self.to_act
        seat = await self.host.press(self.seats[who], label(self.seats[who], *starts), who, wait=10)
        if label(seat, "Yes"):
            await self.host.press(seat, "Yes", who, wait=10)

    def play(self):
        self.playing, self._answered, self._last_news = True, set(), self.host.elapsed()
        for message in list(self.host.messages.values()):
            if message.channel == self.where["channel"]:
                self._react(message)

    def chat(self, every):
        async def keep_chatting():
            while True:
                await asyncio.sleep(self.chance.expovariate(1 / every))
                with suppress(ConnectionError):
                    await self.host.say(200, self.where["channel"])

        self._start(keep_chatting())

    async def stop(self):
        self.playing = False
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def note(self, message):
        if message.private:
            self._note_seat(message)
        elif "Commitment" in message.text and message.data.get("embeds"):
            self.public = message
        if self.playing:
            self._react(message)

    def _note_seat(self, seat):
        known = self.seats.get(seat.who)
        if known and known.message_id > seat.message_id and known.message_id in self.host.messages:
            return
        self.seats[seat.who] = seat
        if found := re.search(r"(?m)^Hand (\d+) · ", seat.text):
            self.hands.add(int(found[1]))
            self.cards_seen_at.setdefault(seat.who, self.host.elapsed())
        if turn := self._turn(seat):
            hand, moves = turn
            if pressed_at := self._pressed_at.pop((hand, moves - 1), None):
                self.waits.append(self.host.elapsed() - pressed_at)

    def _turn(self, seat):
        if not seat.text.startswith("Your turn"):
            return None
        turn = re.search(r"holdem-(?:move|sure):\d+:(\d+):(\d+)", str(seat.controls))
        return turn and (int(turn[1]), int(turn[2]))

    def _react(self, message):
        if message.private and (turn := self._turn(message)) and turn not in self._answered:
            self._answered.add(turn)
            now = self.host.elapsed()
            self.longest_stall, self._last_news = (
                max(self.longest_stall, now - self._last_news),
                now,
            )
            self._start(self._take_turn(message.who, turn))
        elif "your turn" in message.text and message.message_id not in self._answered:
            self._answered.add(message.message_id)
            for user_id in re.findall(r"<@(\d+)>", message.text):
                self._start(self._answer_ping(message, int(user_id) % 1000))

    async def _take_turn(self, who, turn):
        await asyncio.sleep(self.chance.uniform(*self.think))
        if self._turn(self.seats[who]) != turn:
            return
        wishes = self.style(self.chance)
        try:
            for starts in (wishes, ["Yes"]):
                seat = self.seats[who]
                if self._turn(seat) == turn and (button := label(seat, *starts)):
                    self._pressed_at[turn] = self.host.elapsed()
                    await self.host.press(seat, button, who, wait=10)
            self.moves += 1
        except (TimeoutError, ConnectionError):
            self.missed += 1

    async def _answer_ping(self, ping, who):
        with suppress(TimeoutError, ConnectionError):
            await self.host.press(ping, "My seat", who, wait=10)

    def _start(self, work):
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)
