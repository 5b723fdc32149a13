"""Chooses what a newcomer's seat explains. A lesson is shown only in the first hand that needs it.

In both functions, `to_learn` has a bit for each lesson that the newcomer has yet to see.
"""

from enum import IntFlag, auto

from bot.poker.holdem.betting import Cause, Kind, Street
from bot.poker.holdem.seat_view import SeatView


class Lesson(IntFlag):
    BLINDS = auto()
    CHECK = auto()
    CALL = auto()
    FLOP = auto()
    SHOWDOWN = auto()


EVERY_LESSON = sum(Lesson)


def due(hand: SeatView, to_learn: int) -> Lesson | None:
    """Returns the unseen lesson that best fits this moment, or None if no such lesson fits."""
    betting = hand.betting
    fitting = []
    if hand.player is not None and hand.player == betting.turn:
        fitting.append(Lesson.CALL if betting.to_call(hand.player) else Lesson.CHECK)
    if len(hand.shown) > 1:
        fitting.append(Lesson.SHOWDOWN)
    fitting.append(Lesson.FLOP if hand.board else Lesson.BLINDS)
    return next((lesson for lesson in fitting if lesson & to_learn), None)


def left_after(hand: SeatView, to_learn: int) -> int:
    """Returns the lessons that are still unseen after a finished hand."""
    chosen_kinds = {
        action.kind
        for action in hand.betting.actions
        if action.player == hand.player and action.move.cause is Cause.CHOICE
    }
    seen = Lesson.BLINDS
    if chosen_kinds & {Kind.CHECK, Kind.BET}:
        seen |= Lesson.CHECK
    if chosen_kinds & {Kind.CALL, Kind.RAISE, Kind.FOLD}:
        seen |= Lesson.CALL
    if hand.betting.street is not Street.PREFLOP:
        seen |= Lesson.FLOP
    if len(hand.shown) > 1:
        seen |= Lesson.SHOWDOWN
    return to_learn & ~seen.value
