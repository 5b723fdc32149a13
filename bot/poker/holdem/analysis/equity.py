"""Each hand's exact share of a pot, over every board that can still come.

There are up to 1.7 million boards. As in the coach, they are counted by rank as if none made a
flush, and those that do are then put right.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple, TypeAlias

from bot.poker.cards import DECK, SUITS, Card, Cards
from bot.poker.holdem.variant import HOLDEM, Variant
from bot.poker.ranking import UNIT, Strength, tally
from bot.poker.tallies import draws_by_rank

Holes: TypeAlias = tuple[Cards, ...]
Tallies: TypeAlias = tuple[int, ...]
Winners: TypeAlias = tuple[int, ...]
Bests: TypeAlias = dict[int, tuple[Strength, Winners]]  # by the tally of the cards to come


class Equity(NamedTuple):
    share: Fraction
    wins: int
    ties: int
    boards: int


def equities(
    holes: Sequence[Cards], board: Cards = (), dead: Cards = (), variant: Variant = HOLDEM
) -> list[Equity]:
    """`dead` cards are known to be out of the deck."""
    return EquityCounter([tuple(holes)], board, dead, variant).equities()


@lru_cache(maxsize=500)  # a table shows an all-in several times, and it is counted afterwards
def pot_shares(holes: Holes, board: Cards, dead: Cards, variant: Variant) -> list[Fraction]:
    return [each.share for each in equities(holes, board, dead, variant)]


class EquityCounter:
    """Over several deals. Those with the same ranks share a pass, and so do their like suits."""

    def __init__(
        self, deals: Iterable[Holes], board: Cards = (), dead: Cards = (), variant: Variant = HOLDEM
    ) -> None:
        self._board, self._dead, self._variant = board, dead, variant
        self._by_ranks: defaultdict[Tallies, list[Holes]] = defaultdict(list)
        self._by_suit: defaultdict[Tallies, defaultdict[Tallies, list[tuple[Holes, str]]]]
        self._by_suit = defaultdict(lambda: defaultdict(list))
        # Even with two in the hand, a flush takes three from the board.
        suits = [s for s in SUITS if sum(card.suit != s for card in board) <= 2]
        for holes in deals:
            ranks = tuple(map(tally, holes))
            self._by_ranks[ranks].append(holes)
            for suit in suits:
                suited = tuple([_tally_in(suit, cards) for cards in (*holes, board, dead)])
                self._by_suit[ranks][suited].append((holes, suit))

    @property
    def passes(self) -> int:
        """A measure of the work that is still to do."""
        return len(self._by_ranks) + sum(map(len, self._by_suit.values()))

    def equities(self) -> list[Equity]:
        boards: Counter[Winners] = Counter()
        for ranks, deals in self._by_ranks.items():
            without_flushes = self._count_by_rank(deals[0], len(deals), boards)
            for alike in self._by_suit[ranks].values():
                self._put_right(*alike[0], len(alike), without_flushes, boards)
        players = len(next(iter(self._by_ranks)))
        return [_equity(player, boards) for player in range(players)]

    def _count_by_rank(self, holes: Holes, times: int, boards: Counter[Winners]) -> Bests:
        hands, to_come = [*map(self._variant.without_flushes, holes)], 5 - len(self._board)
        bests, dealt = {}, tally(self._board)
        for drawn, ways in draws_by_rank(self._stock(holes), to_come)[to_come]:
            bests[drawn] = _best(
                {n: with_board(dealt + drawn) for n, with_board in enumerate(hands)}
            )
            boards[bests[drawn][1]] += ways * times
        return bests

    def _put_right(
        self, holes: Holes, suit: str, times: int, without_flushes: Bests, boards: Counter[Winners]
    ) -> None:
        """A board has room for three cards of only one suit."""
        stock, to_come = self._stock(holes), 5 - len(self._board)
        off_suit = draws_by_rank((card for card in stock if card.suit != suit), min(2, to_come))
        for suited, cards, flush, flush_winners in self._flushes(holes, stock, suit):
            for rest, ways in off_suit[to_come - cards]:
                best, winners = without_flushes[suited + rest]
                if winners != flush_winners and flush > best:
                    boards[winners] -= ways * times
                    boards[flush_winners] += ways * times

    def _flushes(
        self, holes: Holes, stock: list[Card], suit: str
    ) -> Iterator[tuple[int, int, Strength, Winners]]:
        """Each draw of this suit that gives someone a flush: its tally and size, and the best."""
        *held, dealt, units = (
            tuple([UNIT[card.rank] for card in cards if card.suit == suit])
            for cards in (*holes, self._board, stock)
        )
        flush_of = self._variant.flush
        for cards in range(max(0, 3 - len(dealt)), 5 - len(self._board) + 1):
            # Who has one depends only on how many there are.
            flushing = [n for n, own in enumerate(held) if flush_of(own, dealt + units[:cards])]
            for drawn in combinations(units, cards) if flushing else ():
                made = {n: flush for n in flushing if (flush := flush_of(held[n], dealt + drawn))}
                yield sum(drawn), cards, *_best(made)

    def _stock(self, holes: Holes) -> list[Card]:
        known = {*sum(holes, self._board), *self._dead}
        return [card for card in DECK if card not in known]


@lru_cache(maxsize=6000)
def _tally_in(suit: str, cards: Cards) -> int:
    return tally(card for card in cards if card.suit == suit)


def _best(hands: dict[int, Strength]) -> tuple[Strength, Winners]:
    best = max(hands.values())
    return best, tuple([player for player, hand in hands.items() if hand == best])


def _equity(player: int, boards: Counter[Winners]) -> Equity:
    theirs = {winners: ways for winners, ways in boards.items() if player in winners}
    pots = sum((Fraction(ways, len(winners)) for winners, ways in theirs.items()), Fraction())
    wins, total = boards[player,], boards.total()
    return Equity(pots / total, wins, sum(theirs.values()) - wins, total)
