"""The ways in which the blinds rise. Each class here is a `Structure`."""

import math
from dataclasses import dataclass, replace

from bot.poker.holdem.event import ladders
from bot.poker.holdem.event.stages import Pause
from bot.poker.holdem.event.state import S, State
from bot.poker.holdem.event.terms import Pace

_SECONDS_BETWEEN_BREAKS = 60 * 60
_BREAK_SECONDS = 5 * 60
_BANK_SECONDS_ADDED_EACH_LEVEL = 15

# A tournament ends at about the level whose big blind is chips * entrants ** power / divisor.
# These figures were fitted to simulated tournaments. They differ by pace because, in a longer
# tournament, more players go out before the blinds force them to.
_POWER_AND_DIVISOR = {Pace.QUICK: (1.78, 43), Pace.NORMAL: (1.43, 62), Pace.LONG: (1.3, 75)}
_FEWEST_LEVELS = 6


@dataclass(frozen=True)
class Fixed:
    """The blinds never rise."""

    def level(self, event: State) -> int:
        return 0

    def deadline(self, event: State) -> float:
        return math.inf

    def between_hands(self, event: S, now: float) -> S:
        return event


@dataclass(frozen=True)
class ByHands(Fixed):
    """The blinds rise after a number of hands that depends on the pace."""

    def level(self, event: State) -> int:
        return max(0, event.hands - 1) // event.terms.pace.hands_a_level


@dataclass(frozen=True)
class ByTime:
    """The blinds rise with the time played, and there is a break after each hour of play."""

    def level(self, event: State) -> int:
        if not event.levels.level_seconds:
            return 0
        return int(event.played // event.levels.level_seconds)

    def deadline(self, event: State) -> float:
        if event.pause is Pause.BREAK:
            return event.since + _BREAK_SECONDS
        return min(next_level_at(event), next_break_at(event))

    def between_hands(self, event: S, now: float) -> S:
        if event.levels.level_seconds is None:
            levels = replace(event.levels, level_seconds=seconds_a_level(event))
            return replace(event, levels=levels)
        event = _grow_time_banks(event)
        if event.pause is Pause.BREAK and now >= self.deadline(event):
            return replace(event, pause=None, since=now)
        if event.played < _seconds_played_at_next_break(event) or event.pause is Pause.ASKED:
            return event
        levels = replace(event.levels, breaks_begun=event.levels.breaks_begun + 1)
        return replace(event, levels=levels, pause=Pause.BREAK, since=now)


def hands_until_rise(event: State) -> int:
    """Returns how many hands are left in a game's level, counting the hand in play."""
    return (event.level + 1) * event.terms.pace.hands_a_level - event.hands + 1


def seconds_of_play(pace: Pace) -> int:
    """Returns the planned length of a tournament, without its breaks."""
    return pace.hours * _SECONDS_BETWEEN_BREAKS - (pace.hours - 1) * _BREAK_SECONDS


def seconds_a_level(event: State) -> int:
    """Returns the length of a level, chosen so that the tournament ends about when planned.

    Before the start, this is the length that it would have for those who have entered so far.
    """
    if event.levels.level_seconds:
        return event.levels.level_seconds
    pace = event.terms.pace
    entrants = max(2, len(event.seated or event.waiting))
    power, divisor = _POWER_AND_DIVISOR[pace]
    last_big_blind = event.terms.chips * entrants**power / divisor
    levels = max(_FEWEST_LEVELS, ladders.smooth_step_of(last_big_blind) - event.first_step)
    # The length is rounded to five seconds.
    return 5 * round(seconds_of_play(pace) / levels / 5)


def next_level_at(event: State) -> float:
    """Returns when a tournament's blinds next rise, or infinity while its clock is stopped."""
    return when_played(event, (event.level + 1) * seconds_a_level(event))


def next_break_at(event: State) -> float:
    """Returns when a tournament's next break begins, or infinity while its clock is stopped."""
    return when_played(event, _seconds_played_at_next_break(event))


def when_played(event: State, seconds: float) -> float:
    """Returns the time at which this many seconds will have been played, if play goes on."""
    if event.running_since is None:
        return math.inf
    return event.running_since + seconds - event.played


def _seconds_played_at_next_break(event: State) -> int:
    return (event.levels.breaks_begun + 1) * _SECONDS_BETWEEN_BREAKS


def _grow_time_banks(event: S) -> S:
    """Gives the players back some of their used time bank for each level that has begun."""
    new_levels = event.level - event.levels.levels_banked
    if new_levels <= 0:
        return event
    for seat in event.seated:
        if seat.bank_used:
            bank_used = max(0, seat.bank_used - new_levels * _BANK_SECONDS_ADDED_EACH_LEVEL)
            event = event.with_entrant(replace(seat, bank_used=bank_used))
    return replace(event, levels=replace(event.levels, levels_banked=event.level))
