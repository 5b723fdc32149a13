"""What a newcomer's seat explains. Each is shown in the first hand that has it, and no more."""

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
    """The one that fits this moment best."""
    betting, fitting = hand.betting, []
    if hand.player is not None and hand.player == betting.turn:
        fitting.append(Lesson.CALL if betting.to_call(hand.player) else Lesson.CHECK)
    if len(hand.shown) > 1:
        fitting.append(Lesson.SHOWDOWN)
    fitting.append(Lesson.FLOP if hand.board else Lesson.BLINDS)
    return next((lesson for lesson in fitting if lesson & to_learn), None)


def left_after(hand: SeatView, to_learn: int) -> int:
    """Once this hand is over."""
    own = (each for each in hand.betting.actions if each.player == hand.player)
    kinds = {action.kind for action in own if action.move.cause is Cause.CHOICE}
    has_seen = {
        Lesson.BLINDS: True,
        Lesson.CHECK: bool(kinds & {Kind.CHECK, Kind.BET}),
        Lesson.CALL: bool(kinds & {Kind.CALL, Kind.RAISE, Kind.FOLD}),
        Lesson.FLOP: hand.betting.street is not Street.PREFLOP,
        Lesson.SHOWDOWN: len(hand.shown) > 1,
    }
    return to_learn & ~sum(lesson for lesson, was_there in has_seen.items() if was_there)
