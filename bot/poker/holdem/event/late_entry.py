"""How long after the start a player may still enter or re-enter a game or a tournament."""

import math

from bot.poker.holdem.event.state import State
from bot.poker.holdem.event.structures import when_played
from bot.poker.language import say, say_count

# An event whose entry is not timed stays open during this many levels.
_LEVELS = 3
# Timed entry lasts for a quarter of the stated length, however many have entered.
_MINUTES_FOR_EACH_HOUR = 15


def minutes(event: State) -> int:
    """Returns for how many minutes of play timed entry stays open."""
    return event.terms.pace.hours * _MINUTES_FOR_EACH_HOUR


def is_open(event: State) -> bool:
    if event.form.rules.has_timed_entry:
        return event.played < minutes(event) * 60
    return event.level < _LEVELS


def closes_at(event: State) -> float:
    """Returns when timed entry will close, or infinity if no clock is running towards that."""
    if event.form.rules.has_timed_entry and is_open(event):
        return when_played(event, minutes(event) * 60)
    return math.inf


def why_too_late(event: State) -> str:
    if event.form.rules.has_timed_entry:
        return say_count(
            "It is too late to enter: entry closed after {count} minute of play.",
            "It is too late to enter: entry closed after {count} minutes of play.",
            minutes(event),
        )
    return say("It is too late to join: the blinds have risen three times.")
