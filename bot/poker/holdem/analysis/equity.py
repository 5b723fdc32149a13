"""Each hand's exact share of a pot, over every board that can still come.

There are up to 1.7 million boards. As in the coach, they are counted by rank as if none made a
flush, and those that do are then put right.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple, TypeAlias

from bot.poker.cards import DECK, SUITS, Card, Cards
from bot.poker.holdem.analysis.seven_cards import by_rank, in_suit
from bot.poker.ranking import UNIT, Strength, tally
from bot.poker.tallies import draws_by_rank

Winners: TypeAlias = tuple[int, ...]


class Equity(NamedTuple):
    share: Fraction
    wins: int
    ties: int
    boards: int


def equities(holes: Sequence[Cards], board: Cards = (), dead: Cards = ()) -> list[Equity]:
    """`dead` cards are known to be out of the deck."""
    known = {*sum(holes, board), *dead}
    stock, to_come = [card for card in DECK if card not in known], 5 - len(board)
    held = [tally(hole + board) for hole in holes]

    without_flushes: dict[int, tuple[Strength, Winners]] = {}
    boards: Counter[Winners] = Counter()
    for drawn, ways in draws_by_rank(stock, to_come)[to_come]:
        without_flushes[drawn] = _best({n: by_rank(hand + drawn) for n, hand in enumerate(held)})
        boards[without_flushes[drawn][1]] += ways

    for suit in SUITS:  # a board has room for three cards of only one
        off_suit = draws_by_rank((card for card in stock if card.suit != suit), min(2, to_come))
        for suited, cards, flush, flush_winners in _flushes(holes, board, stock, suit):
            for rest, ways in off_suit[to_come - cards]:
                best, winners = without_flushes[suited + rest]
                if flush > best:
                    boards[winners] -= ways
                    boards[flush_winners] += ways

    return [_equity(player, boards) for player in range(len(holes))]


def _flushes(
    holes: Sequence[Cards], board: Cards, stock: list[Card], suit: str
) -> Iterator[tuple[int, int, Strength, Winners]]:
    """Each draw of this suit that gives someone a flush: its tally and size, and the best flush."""
    held = [[UNIT[card.rank] for card in hole + board if card.suit == suit] for hole in holes]
    units = [UNIT[card.rank] for card in stock if card.suit == suit]
    for cards in range(5 - len(board) + 1):
        if flushing := {n: sum(hand) for n, hand in enumerate(held) if len(hand) + cards >= 5}:
            for drawn in map(sum, combinations(units, cards)):
                best = _best({n: in_suit(hand + drawn) for n, hand in flushing.items()})
                yield drawn, cards, *best


def _best(hands: dict[int, Strength]) -> tuple[Strength, Winners]:
    best = max(hands.values())
    return best, tuple([player for player, hand in hands.items() if hand == best])


def _equity(player: int, boards: Counter[Winners]) -> Equity:
    theirs = {winners: ways for winners, ways in boards.items() if player in winners}
    pots = sum((Fraction(ways, len(winners)) for winners, ways in theirs.items()), Fraction())
    wins, total = boards[player,], boards.total()
    return Equity(pots / total, wins, sum(theirs.values()) - wins, total)
