"""Chooses what a newcomer's seat explains.

Each of their turns has at most one lesson, which counts as seen when they move in that turn. Play
waits for them only then, so a lesson at any other time could be gone before it was read.
"""

from enum import IntFlag, auto

from bot.poker.holdem.betting import Street
from bot.poker.holdem.seat_view import SeatView
from bot.poker.holdem.variant import Variant


class Lesson(IntFlag):
    """The values are stored, so a new lesson goes at the end."""

    BLINDS = auto()
    CHECK = auto()
    CALL = auto()
    FLOP = auto()
    SHOWDOWN = auto()
    BIG_BLIND = auto()
    EXACTLY_TWO = auto()


def for_entrant(variant: Variant, is_newcomer: bool) -> int:
    """Returns a bit for each lesson to show. Even a regular is reminded of Omaha's rule."""
    to_learn = ~Lesson.EXACTLY_TWO if is_newcomer else Lesson(0)
    if variant.plays_exactly_two:
        to_learn |= Lesson.EXACTLY_TWO
    return to_learn.value


def due(hand: SeatView, to_learn: int) -> Lesson | None:
    """Returns the lesson of `to_learn` that best fits this moment, or None if none of them fits."""
    betting = hand.betting
    if hand.player is None:
        return None
    # This one does not wait for a turn, since a move can be chosen in advance.
    fitting = [Lesson.EXACTLY_TWO]
    if hand.player == betting.turn:
        if betting.street is Street.PREFLOP:
            fitting.append(Lesson.BLINDS)
        if betting.street is Street.FLOP:
            fitting.append(Lesson.FLOP)
        if betting.street is Street.RIVER:
            fitting.append(Lesson.SHOWDOWN)
        fitting.append(Lesson.CALL if betting.to_call(hand.player) else Lesson.CHECK)
        fitting.append(Lesson.BIG_BLIND)
    return next((lesson for lesson in fitting if lesson & to_learn), None)


def left_after_turn(hand: SeatView, to_learn: int) -> int:
    """Returns the lessons that are still unseen once the player has moved in this turn."""
    lesson = due(hand, to_learn)
    return to_learn & ~lesson.value if lesson else to_learn
