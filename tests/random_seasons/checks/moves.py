"""Checks that each stored move was made by its player, or that they had the time to make one."""

import re
from collections import defaultdict

from bot.poker.holdem.betting import Cause
from tests.support.standin import uid

_TURN = re.compile(r"holdem-(?:move|sure|amount):(\d+):(\d+):(\d+)")
_IN_ADVANCE = re.compile(r"holdem-advance:(\d+):(\d+)")
# This many seconds of a turn may be lost to its delivery, or to a brief fault.
_SLACK = 4


class Moves:
    def __init__(self, world):
        self.world, self.stored, self.timeouts, self.hands = world, world.stored, 0, 0
        # This maps an event and a hand to the number of its moves that have been checked.
        self._checked = {}
        # Each press is kept as its user, its event, its hand and the count of earlier moves.
        self._pressed = set()
        # This has each user's latest presses for a move in advance.
        self._choosing = defaultdict(list)
        # These are the events and entries that had a move in advance at the last commit.
        self._in_advance = set()
        self._shown_at, self._pinged_at, self._began_at = {}, defaultdict(list), {}

    def note_interaction(self, reply, data):
        if turn := _TURN.match(data.get("custom_id", "")):
            self._pressed.add((uid(reply.who), *map(int, turn.groups())))
        elif _IN_ADVANCE.match(data.get("custom_id", "")):
            self._choosing[uid(reply.who)] = [*self._choosing[uid(reply.who)][-3:], reply]

    def note_message(self, message):
        now = self.world.host.elapsed()
        if message.private and message.text.startswith("Your turn"):
            if turn := _TURN.search(str(message.controls)):
                self._shown_at.setdefault(tuple(map(int, turn.groups())), now)
            else:
                # A menu covers the buttons of the turn.
                self._pinged_at[uid(message.who)].append(now)
        elif "it is your turn" in message.text:
            for user in re.findall(r"<@(\d+)>", message.text):
                self._pinged_at[int(user)].append(now)

    def check_commit(self):
        in_play = """SELECT tables.event, hands.number, length(moves), clock
            FROM holdem_tables AS tables
            JOIN holdem_events AS events ON events.number = tables.event
            JOIN holdem_hands AS hands ON hands.event = tables.event AND hands.number = hand
            WHERE tables.event IN (SELECT number FROM matches)"""
        for event, number, length, clock in self.stored.rows(in_play):
            self.hands += (event, number) not in self._checked
            checked, length_then = self._checked.get((event, number), (0, None))
            if length != length_then:
                hand = self.stored.hand(event, number)
                self._check_hand(event, hand, checked, clock)
                self._checked[event, number] = len(hand.betting.actions), length
        chosen = """SELECT event, entry FROM holdem_seats
            WHERE event IN (SELECT number FROM matches) AND advance IS NOT NULL"""
        self._in_advance = set(map(tuple, self.stored.rows(chosen)))

    def _check_hand(self, event, hand, checked, clock):
        actions, now = hand.betting.actions, self.world.host.elapsed()
        users = [self.stored.user(event, entry) for entry in hand.entries]
        for index, action in enumerate(actions[checked:], checked):
            user, turn = users[action.player], (event, hand.number, index)
            if user and action.move.cause is Cause.CHOICE:
                is_theirs = (
                    (user, *turn) in self._pressed
                    or (event, hand.entries[action.player]) in self._in_advance
                    or any(not press.done.is_set() for press in self._choosing[user])
                )
                assert is_theirs, f"move {turn} was made for {user}, who did not choose it"
            elif action.move.cause is Cause.TIMEOUT:
                self._check_timeout(user, turn, clock)
        self._began_at[event, hand.number, len(actions)] = now

    def _check_timeout(self, user, turn, clock):
        self.timeouts += 1
        told = [at for at in self._pinged_at[user] if at >= self._began_at.get(turn, 0)]
        told += [self._shown_at[turn]] if turn in self._shown_at else []
        assert told, f"{user} ran out of time on turn {turn}, which they never saw"
        lost = self.world.troubles.seconds_lost_since(min(told))
        had = self.world.host.elapsed() - min(told) - lost
        assert had >= clock - _SLACK, f"{user} had {had:.0f} s of {clock} for turn {turn}"
