"""The ways that the blinds rise."""

import math
from dataclasses import dataclass, replace

from bot.poker.holdem.event.stages import Pause
from bot.poker.holdem.event.state import S, State

BREAK_EVERY, BREAK_LASTS = 60 * 60, 5 * 60  # seconds


@dataclass(frozen=True)
class Fixed:
    def level(self, event: State) -> int:
        return 0

    def deadline(self, event: State) -> float:
        return math.inf

    def between_hands(self, event: S, now: float) -> S:
        return event


@dataclass(frozen=True)
class ByHands(Fixed):
    def level(self, event: State) -> int:
        return max(0, event.hands - 1) // event.terms.pace.hands_a_level


def hands_until_rise(event: State) -> int:
    """This one included."""
    return (event.level + 1) * event.terms.pace.hands_a_level - event.hands + 1


@dataclass(frozen=True)
class ByTime:
    """By time played, with a break after each hour of it."""

    breaks: int = 0  # begun so far

    @staticmethod
    def of(event: State) -> "ByTime":
        assert isinstance(event.form.structure, ByTime), "only a tournament is timed"
        return event.form.structure

    def level(self, event: State) -> int:
        return int(event.played // _level_lasts(event))

    def next_level_at(self, event: State) -> float:
        """If play goes on until then."""
        return _when_played(event, (self.level(event) + 1) * _level_lasts(event))

    def next_break_at(self, event: State) -> float:
        return _when_played(event, (self.breaks + 1) * BREAK_EVERY)

    def deadline(self, event: State) -> float:
        if event.pause is Pause.BREAK:
            return event.since + BREAK_LASTS
        return min(self.next_level_at(event), self.next_break_at(event))

    def between_hands(self, event: S, now: float) -> S:
        if event.pause is Pause.BREAK and now >= self.deadline(event):
            return replace(event, pause=None, since=now)
        if event.played < (self.breaks + 1) * BREAK_EVERY or event.pause is Pause.ASKED:
            return event
        event = event.with_parts(structure=replace(self, breaks=self.breaks + 1))
        return replace(event, pause=Pause.BREAK, since=now)


def _level_lasts(event: State) -> int:
    return event.terms.pace.minutes_a_level * 60


def _when_played(event: State, seconds: float) -> float:
    if event.running_since is None:
        return math.inf
    return event.running_since + seconds - event.played
