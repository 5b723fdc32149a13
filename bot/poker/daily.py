"""The daily puzzle: three positions of draw, where nothing is drawn and only the choice counts."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date
from statistics import mean, median
from typing import NamedTuple

from bot.poker.cards import DECK, Cards
from bot.poker.coach import Review, choices
from bot.poker.dealer import Below
from bot.poker.periods import DAY, Calendar, next_monday
from bot.poker.ranking import strength
from bot.poker.swapping import Marks, arranged, with_mark

POSITIONS = 3
GRACE = 3600  # seconds after its midnight in which a puzzle still counts


class Position(NamedTuple):
    hand: Cards
    house: Cards


class Answer(NamedTuple):
    marks: Marks
    accuracy: float


@dataclass(frozen=True)
class Attempt:
    """One player's day. A move for a position that is not the open one changes nothing."""

    number: int
    day: date
    positions: tuple[Position, ...]
    answers: tuple[Answer, ...] = ()
    marks: Marks = 0  # on the open position
    is_practice: bool = False  # then it is on no board

    @property
    def is_finished(self) -> bool:
        return len(self.answers) == len(self.positions)

    @property
    def score(self) -> int:
        """The mean accuracy, out of 100, which only the best keep each time earns."""
        accuracy = mean(answer.accuracy for answer in self.answers)
        return 100 if accuracy == 1 else min(99, round(100 * accuracy))

    def is_open(self, index: int) -> bool:
        return index == len(self.answers) < len(self.positions)

    def mark(self, index: int, place: int, going: bool) -> "Attempt":
        if not self.is_open(index):
            return self
        return replace(self, marks=with_mark(self.marks, place, going))

    def answer(self, index: int, answer: Answer) -> "Attempt":
        """Only with the marks that the player saw."""
        if not self.is_open(index) or answer.marks != self.marks:
            return self
        return replace(self, answers=(*self.answers, answer), marks=0)


def find_position(below: Below) -> Position:
    """One where the choice matters. In three of four the obvious keep is a real mistake."""
    wants_trap = below(4) > 0  # not always, or avoiding the obvious would itself be obvious
    while True:
        deck = list(DECK)
        cards = tuple(deck.pop(below(len(deck))) for _ in range(10))
        hand, house = sorted((arranged(cards[:5]), arranged(cards[5:])), key=strength)
        ranked = choices(hand, house)
        best, usual = ranked[0], median(choice.chance for choice in ranked)
        if best.chance < 0.15 or usual > 0.6 * best.chance:
            continue
        obvious = next(choice for choice in ranked if choice.kept == obvious_keep(hand))
        if (Review(obvious, best).accuracy < 0.85) == wants_trap:
            return Position(hand, house)


def obvious_keep(hand: Cards) -> Cards:
    """The pairs, or else the top card."""
    ranks = [card.rank for card in hand]
    return tuple(card for card in hand if ranks.count(card.rank) > 1) or (max(hand),)


def is_too_late(day: date, calendar: Calendar, now: float, *, posts_winners: bool) -> bool:
    """A week's winners are posted as it ends, and must stay true."""
    return calendar.day(now - GRACE) > day or (
        posts_winners and calendar.day(now) >= next_monday(day)
    )


def run_of_days(finished: Collection[date], last: date) -> int:
    """How many days in a row have been finished, up to this one."""
    run = 0
    while last - run * DAY in finished:
        run += 1
    return run
