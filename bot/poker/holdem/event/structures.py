"""The ways that the blinds rise."""

import math
from dataclasses import dataclass, replace

from bot.poker.holdem.betting import Stakes
from bot.poker.holdem.event import ladders
from bot.poker.holdem.event.stages import Pause
from bot.poker.holdem.event.state import S, State
from bot.poker.holdem.event.terms import Pace

# In seconds.
BREAK_EVERY, BREAK_LASTS = 60 * 60, 5 * 60
BANK_GROWS_BY = 15  # at each level

# A night ends at about the level whose big blind is chips * entrants ** power / divisor. These
# were fitted to simulated nights: in a longer one, more go out before the blinds force it.
_POWER_AND_DIVISOR = {Pace.QUICK: (1.7, 29), Pace.NORMAL: (1.35, 42), Pace.LONG: (1.25, 56)}
_FEWEST_LEVELS = 6


@dataclass(frozen=True)
class Fixed:
    def level(self, event: State) -> int:
        return 0

    def stakes(self, level: int) -> Stakes:
        return ladders.steep(level)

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
    """By time played, in levels that fit the night's length, with a break after each hour."""

    is_smooth: bool = True  # its ladder
    level_lasts: int | None = None  # seconds, from the start on
    levels_banked: int = 0  # for which the time banks have grown
    breaks: int = 0  # begun so far

    @staticmethod
    def of(event: State) -> "ByTime":
        assert isinstance(event.form.structure, ByTime), "only a tournament is timed"
        return event.form.structure

    def level(self, event: State) -> int:
        return int(event.played // self.level_lasts) if self.level_lasts else 0

    def stakes(self, level: int) -> Stakes:
        return ladders.smooth(level) if self.is_smooth else ladders.steep(level)

    def seconds_a_level(self, event: State) -> int:
        """Before the start, as they would be for those who have entered so far."""
        if self.level_lasts:
            return self.level_lasts
        pace, entrants = event.terms.pace, max(2, len(event.seated or event.waiting))
        power, divisor = _POWER_AND_DIVISOR[pace]
        last_big_blind = event.terms.chips * entrants**power / divisor
        levels = max(_FEWEST_LEVELS, ladders.smooth_level_of(last_big_blind))
        return 5 * round(seconds_of_play(pace) / levels / 5)

    def next_level_at(self, event: State) -> float:
        """If play goes on until then."""
        return _when_played(event, (self.level(event) + 1) * self.seconds_a_level(event))

    def next_break_at(self, event: State) -> float:
        return _when_played(event, (self.breaks + 1) * BREAK_EVERY)

    def deadline(self, event: State) -> float:
        if event.pause is Pause.BREAK:
            return event.since + BREAK_LASTS
        return min(self.next_level_at(event), self.next_break_at(event))

    def between_hands(self, event: S, now: float) -> S:
        if self.level_lasts is None:
            return event.with_parts(
                structure=replace(self, level_lasts=self.seconds_a_level(event))
            )
        if new_levels := max(0, self.level(event) - self.levels_banked):
            banked = replace(self, levels_banked=self.level(event))
            event = _with_banks_grown(event.with_parts(structure=banked), new_levels)
            return banked.between_hands(event, now)
        if event.pause is Pause.BREAK and now >= self.deadline(event):
            return replace(event, pause=None, since=now)
        if event.played < (self.breaks + 1) * BREAK_EVERY or event.pause is Pause.ASKED:
            return event
        event = event.with_parts(structure=replace(self, breaks=self.breaks + 1))
        return replace(event, pause=Pause.BREAK, since=now)


def seconds_of_play(pace: Pace) -> int:
    """The night's length, less its breaks."""
    return pace.hours * BREAK_EVERY - (pace.hours - 1) * BREAK_LASTS


def _with_banks_grown(event: S, levels: int) -> S:
    for seat in [seat for seat in event.seated if seat.bank_used]:
        used = max(0, seat.bank_used - levels * BANK_GROWS_BY)
        event = event.with_entrant(replace(seat, bank_used=used))
    return event


def _when_played(event: State, seconds: float) -> float:
    if event.running_since is None:
        return math.inf
    return event.running_since + seconds - event.played
