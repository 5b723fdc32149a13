"""The daily puzzle is three positions from the game of draw.

No card is drawn. The player only chooses which cards to keep, and the coach scores each choice.
"""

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
# A puzzle still counts for this long after the midnight that ends its day.
_GRACE_SECONDS = 3600

# A position is worth setting if its best choice wins at least this often...
_LEAST_BEST_CHANCE = 0.15
# ...and its median choice has at most this accuracy.
_MOST_MEDIAN_ACCURACY = 0.6
# A position is a trap if the obvious choice has less than this accuracy.
_TRAP_ACCURACY = 0.85


class Position(NamedTuple):
    hand: Cards
    house: Cards


class Answer(NamedTuple):
    marks: Marks
    accuracy: float


@dataclass(frozen=True)
class Attempt:
    """An attempt is one player's progress through one day's puzzle.

    The first position without an answer is the open position. A move for any other changes nothing.
    """

    number: int
    day: date
    positions: tuple[Position, ...]
    answers: tuple[Answer, ...] = ()
    # These are the cards that the player has marked in the open position.
    marks: Marks = 0
    # A practice attempt appears on no leaderboard.
    is_practice: bool = False

    @property
    def is_finished(self) -> bool:
        return len(self.answers) == len(self.positions)

    @property
    def score(self) -> int:
        """Returns the mean accuracy out of 100. Only a perfect attempt is given 100."""
        accuracy = mean(answer.accuracy for answer in self.answers)
        return 100 if accuracy == 1 else min(99, round(100 * accuracy))

    def is_open(self, index: int) -> bool:
        return index == len(self.answers) < len(self.positions)

    def mark(self, index: int, place: int, going: bool) -> "Attempt":
        if not self.is_open(index):
            return self
        return replace(self, marks=with_mark(self.marks, place, going))

    def answer(self, index: int, answer: Answer) -> "Attempt":
        """Records the answer, unless the marks have changed since the player saw them."""
        if not self.is_open(index) or answer.marks != self.marks:
            return self
        return replace(self, answers=(*self.answers, answer), marks=0)


def find_position(below: Below) -> Position:
    """Deals positions until it finds one in which the choice matters, and returns that position."""
    # Three positions in four are traps. If all were, players would learn to avoid the obvious.
    wants_trap = below(4) > 0
    while True:
        deck = list(DECK)
        cards = tuple(deck.pop(below(len(deck))) for _ in range(10))
        hand, house = sorted((arranged(cards[:5]), arranged(cards[5:])), key=strength)
        ranked = choices(hand, house)
        best = ranked[0]
        median_chance = median(choice.chance for choice in ranked)
        if best.chance < _LEAST_BEST_CHANCE or median_chance > _MOST_MEDIAN_ACCURACY * best.chance:
            continue
        obvious = next(choice for choice in ranked if choice.kept == obvious_keep(hand))
        is_trap = Review(obvious, best).accuracy < _TRAP_ACCURACY
        if is_trap == wants_trap:
            return Position(hand, house)


def obvious_keep(hand: Cards) -> Cards:
    """Returns the cards that share a rank, or the highest card if none do."""
    ranks = [card.rank for card in hand]
    paired = tuple(card for card in hand if ranks.count(card.rank) > 1)
    return paired if paired else (max(hand),)


def is_too_late(day: date, calendar: Calendar, now: float, *, posts_winners: bool) -> bool:
    """Returns whether it is too late for the puzzle of `day` to count."""
    # A week's winners are posted as the week ends. A late answer must not make that post untrue.
    if posts_winners and calendar.day(now) >= next_monday(day):
        return True
    return calendar.day(now - _GRACE_SECONDS) > day


def run_of_days(finished: Collection[date], last: date) -> int:
    """Returns how many days in a row were finished, counting back from the day `last`."""
    run = 0
    while last - run * DAY in finished:
        run += 1
    return run
