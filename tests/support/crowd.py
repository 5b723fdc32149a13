"""Players who play hold'em from their seats, each as soon as it is their turn.

A style is a function that takes a `Random`, and returns the beginnings of the buttons that a
player would like to press, with the favourite first.
"""

import asyncio
import random
import re
from contextlib import suppress

from tests.support.player import Player, label
from tests.support.standin import CHANNEL, GUILD, uid

_CHATTER = 200


def shove(chance):
    """Goes all in whenever that is possible, which ends a game quickly."""
    return "All in", "Call", "Check"


def steady(chance):
    """Mostly folds or calls, which makes a game last."""
    [move] = chance.choices(["Fold", "Call", "Raise to", "Bet "], [8, 8, 1, 2])
    if move == "Fold":
        return "Check", "Fold", "Call"
    return move, "Call", "Check"


class Crowd:
    """Plays in one channel. `think` is the least and the most seconds that a move takes."""

    def __init__(self, host, channel=CHANNEL, guild=GUILD, think=(0, 0), style=shove):
        self.host = host
        self.where = {"channel": channel, "guild": guild}
        self.think = think
        self.style = style
        # These are each player's newest private message, and the table's public message.
        self.seats = {}
        self.public = None
        # This holds the number of every hand that a seat has shown.
        self.hands = set()
        # These count the turns that were taken, and those on which a press got no answer.
        self.moves = 0
        self.missed = 0
        # These are the seconds from each press to the next "Your turn" in the same hand.
        self.waits = []
        # This is the most seconds that have passed between one turn and the next.
        self.longest_stall = 0
        # This maps each player to the time at which they first saw their cards.
        self.cards_seen_at = {}

        self._chance = random.Random(channel)
        self._is_playing = False
        self._last_turn_at = None
        self._pressed_at_by_turn = {}
        self._answered = set()
        self._tasks = set()
        host.watchers.append(self._note)

    async def open(self, players, **options):
        """Has player 1 open a table, seats this many players in all, and starts the game."""
        opener = Player(self.host, 1, wait=30)
        lobby = await opener.slash("holdem", **self.where, **options)
        await self.press_all(lobby, "Join", range(2, players + 1))
        if label(lobby, "Start"):
            await opener.use(lobby, "Start")

    async def press_all(self, message, button, people):
        for who in people:
            await self.host.press(message, button, who, wait=30)

    @property
    def to_act(self):
        """Returns the player whose seat says that it is their turn, or None."""
        turns = (who for who, seat in self.seats.items() if seat.text.startswith("Your turn"))
        return next(turns, None)

    @property
    def is_over(self):
        return bool(self.public and " over after " in self.public.text)

    async def move(self, *starts, who=None):
        """Makes one move for the player to act, and confirms it if the bot asks."""
        player = self._player(who or self.to_act)
        seat = self.seats[player.who]
        seat = await player.use(seat, label(seat, *starts))
        if label(seat, "Yes"):
            await player.use(seat, "Yes")

    def play(self):
        """Has the players take their turns and answer their pings, until `stop` is called."""
        self._is_playing = True
        self._answered = set()
        self._last_turn_at = self.host.elapsed()
        for message in list(self.host.messages.values()):
            if message.channel == self.where["channel"]:
                self._react(message)

    def chat(self, every):
        """Has a bystander chat in the channel, once in this many seconds on average."""

        async def keep_chatting():
            while True:
                await asyncio.sleep(self._chance.expovariate(1 / every))
                with suppress(ConnectionError):
                    await self.host.say(_CHATTER, self.where["channel"])

        self._start(keep_chatting())

    async def stop(self):
        self._is_playing = False
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _player(self, who):
        return Player(self.host, who, wait=10)

    def _note(self, message):
        if message.channel != self.where["channel"]:
            return
        if message.private:
            self._note_seat(message)
        elif "Commitment" in message.text and message.data.get("embeds"):
            self.public = message
        if self._is_playing:
            self._react(message)

    def _note_seat(self, seat):
        known = self.seats.get(seat.who)
        if known and known.message_id > seat.message_id and known.message_id in self.host.messages:
            return
        self.seats[seat.who] = seat
        if found := re.search(r"(?m)^Hand (\d+) · ", seat.text):
            self.hands.add(int(found[1]))
            self.cards_seen_at.setdefault(seat.who, self.host.elapsed())
        if turn := _turn_of(seat):
            hand, moves = turn
            if pressed_at := self._pressed_at_by_turn.pop((hand, moves - 1), None):
                self.waits.append(self.host.elapsed() - pressed_at)

    def _react(self, message):
        if message.private and (turn := _turn_of(message)) and turn not in self._answered:
            self._answered.add(turn)
            now = self.host.elapsed()
            self.longest_stall = max(self.longest_stall, now - self._last_turn_at)
            self._last_turn_at = now
            self._start(self._take_turn(message.who, turn))
        elif "your turn" in message.text and message.message_id not in self._answered:
            self._answered.add(message.message_id)
            for user_id in re.findall(r"<@(\d+)>", message.text):
                self._start(self._answer_ping(message, int(user_id) - uid(0)))

    async def _take_turn(self, who, turn):
        await asyncio.sleep(self._chance.uniform(*self.think))
        if _turn_of(self.seats[who]) != turn:
            return
        wanted = self.style(self._chance)
        try:
            for starts in (wanted, ["Yes"]):
                seat = self.seats[who]
                if _turn_of(seat) == turn and (button := label(seat, *starts)):
                    self._pressed_at_by_turn[turn] = self.host.elapsed()
                    await self._player(who).use(seat, button)
            self.moves += 1
        except (TimeoutError, ConnectionError):
            self.missed += 1

    async def _answer_ping(self, ping, who):
        with suppress(TimeoutError, ConnectionError):
            await self.host.press(ping, "My seat", who, wait=10)

    def _start(self, work):
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


def _turn_of(seat):
    """Returns the hand's number and its count of moves, or None if it is not this seat's turn."""
    if not seat.text.startswith("Your turn"):
        return None
    found = re.search(r"holdem-(?:move|sure):\d+:(\d+):(\d+)", str(seat.controls))
    if not found:
        return None
    return int(found[1]), int(found[2])
