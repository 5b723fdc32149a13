"""Counts each hand's exact share of a pot, over every board that can still come.

There are up to 1.7 million boards, which is too many to rank one by one. So they are counted in two
steps:

1. The boards are counted by their ranks alone, as if no flush were possible. There are only a few
   thousand such boards, and each stands for many real ones.
2. For each suit, the boards that give someone a flush in it are visited. Where the flush changes
   who wins, those boards are moved from the old winners' count to the new winners'.

No board is corrected twice, because a flush needs three cards of the board, and five cards have
room for three of only one suit.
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

# A deal is the hole cards of each player.
Holes: TypeAlias = tuple[Cards, ...]
Tallies: TypeAlias = tuple[int, ...]
# These are the players who share the pot on one board.
Winners: TypeAlias = tuple[int, ...]
# This gives the best hand and the players who hold it, by the tally of the cards to come.
BestByDraw: TypeAlias = dict[int, tuple[Strength, Winners]]

# A flush uses at most two hole cards, so it needs at least three cards of the board.
_LEAST_SUITED_ON_BOARD = 3
_MOST_OFF_SUIT_ON_BOARD = 5 - _LEAST_SUITED_ON_BOARD


class Equity(NamedTuple):
    """This is a hand's share of the pot, and how many of all the boards it wins or ties on."""

    share: Fraction
    wins: int
    ties: int
    boards: int


def equities(
    holes: Sequence[Cards], board: Cards = (), dead: Cards = (), variant: Variant = HOLDEM
) -> list[Equity]:
    """Returns the equity of each hand. The `dead` cards are known to be out of the deck."""
    return EquityCounter([tuple(holes)], board, dead, variant).equities()


@lru_cache(maxsize=500)
def pot_shares(holes: Holes, board: Cards, dead: Cards, variant: Variant) -> list[Fraction]:
    """Returns each hand's share of the pot.

    The result is cached, because a table shows the same all-in several times.
    """
    return [each.share for each in equities(holes, board, dead, variant)]


class EquityCounter:
    """Counts the players' equities over one or more equally likely deals.

    Deals with the same ranks share one pass of step 1. Among those deals, the suits that hold the
    same ranks in the same places share one pass of step 2.
    """

    def __init__(
        self, deals: Iterable[Holes], board: Cards = (), dead: Cards = (), variant: Variant = HOLDEM
    ) -> None:
        self._board = board
        self._dead = dead
        self._variant = variant
        self._cards_to_come = 5 - len(board)
        self._deals_by_ranks: defaultdict[Tallies, list[Holes]] = defaultdict(list)
        # The first key is a deal's ranks, and the second is its ranks within one suit.
        self._suits_by_ranks: defaultdict[Tallies, defaultdict[Tallies, list[tuple[Holes, str]]]]
        self._suits_by_ranks = defaultdict(lambda: defaultdict(list))
        flush_suits = [suit for suit in SUITS if _allows_flush(board, suit)]
        for holes in deals:
            ranks = tuple(map(tally, holes))
            self._deals_by_ranks[ranks].append(holes)
            for suit in flush_suits:
                ranks_in_suit = tuple([_tally_in(suit, cards) for cards in (*holes, board, dead)])
                self._suits_by_ranks[ranks][ranks_in_suit].append((holes, suit))

    @property
    def passes(self) -> int:
        """Returns how many passes `equities` will make, as a measure of how long it will take."""
        return len(self._deals_by_ranks) + sum(map(len, self._suits_by_ranks.values()))

    def equities(self) -> list[Equity]:
        boards: Counter[Winners] = Counter()
        for ranks, deals in self._deals_by_ranks.items():
            without_flushes = self._count_by_rank(deals[0], len(deals), boards)
            for alike in self._suits_by_ranks[ranks].values():
                holes, suit = alike[0]
                self._correct_for_flushes(holes, suit, len(alike), without_flushes, boards)
        players = len(next(iter(self._deals_by_ranks)))
        return [_equity(player, boards) for player in range(players)]

    def _count_by_rank(self, holes: Holes, times: int, boards: Counter[Winners]) -> BestByDraw:
        """Does step 1: adds each board to `boards`, `times` over, and returns who wins on it."""
        rankers = [self._variant.without_flushes(hole) for hole in holes]
        dealt = tally(self._board)
        draws = draws_by_rank(self._stock(holes), self._cards_to_come)[self._cards_to_come]
        best_by_draw = {}
        for drawn, ways in draws:
            strengths = {player: rank(dealt + drawn) for player, rank in enumerate(rankers)}
            best, winners = _best(strengths)
            best_by_draw[drawn] = best, winners
            boards[winners] += ways * times
        return best_by_draw

    def _correct_for_flushes(
        self,
        holes: Holes,
        suit: str,
        times: int,
        without_flushes: BestByDraw,
        boards: Counter[Winners],
    ) -> None:
        """Does step 2 for one suit: moves the boards that a flush decides to their real winners."""
        stock = self._stock(holes)
        to_come = self._cards_to_come
        off_suit = [card for card in stock if card.suit != suit]
        off_suit_draws = draws_by_rank(off_suit, min(_MOST_OFF_SUIT_ON_BOARD, to_come))
        for suited, size, flush, flush_winners in self._flushes(holes, stock, suit):
            for rest, ways in off_suit_draws[to_come - size]:
                best, winners = without_flushes[suited + rest]
                if winners != flush_winners and flush > best:
                    boards[winners] -= ways * times
                    boards[flush_winners] += ways * times

    def _flushes(
        self, holes: Holes, stock: list[Card], suit: str
    ) -> Iterator[tuple[int, int, Strength, Winners]]:
        """Yields each draw of cards of one suit that gives someone a flush.

        An item is the draw's tally, its number of cards, the best flush, and who holds that flush.
        """
        held = [_units_in(suit, hole) for hole in holes]
        dealt = _units_in(suit, self._board)
        in_stock = _units_in(suit, stock)
        flush_of = self._variant.flush
        for size in range(max(0, _LEAST_SUITED_ON_BOARD - len(dealt)), self._cards_to_come + 1):
            # Who has a flush depends only on how many cards of the suit come, so any draw tells.
            any_board = dealt + in_stock[:size]
            players = [player for player, own in enumerate(held) if flush_of(own, any_board)]
            if not players:
                continue
            for drawn in combinations(in_stock, size):
                flushes = {
                    player: flush
                    for player in players
                    if (flush := flush_of(held[player], dealt + drawn))
                }
                yield sum(drawn), size, *_best(flushes)

    def _stock(self, holes: Holes) -> list[Card]:
        """Returns the cards that can still come."""
        known = {*sum(holes, self._board), *self._dead}
        return [card for card in DECK if card not in known]


def _allows_flush(board: Cards, suit: str) -> bool:
    off_suit = [card for card in board if card.suit != suit]
    return len(off_suit) <= _MOST_OFF_SUIT_ON_BOARD


def _units_in(suit: str, cards: Iterable[Card]) -> tuple[int, ...]:
    return tuple([UNIT[card.rank] for card in cards if card.suit == suit])


@lru_cache(maxsize=6000)
def _tally_in(suit: str, cards: Cards) -> int:
    return tally(card for card in cards if card.suit == suit)


def _best(hands: dict[int, Strength]) -> tuple[Strength, Winners]:
    """Returns the best of the players' hands, and the players who hold it."""
    best = max(hands.values())
    return best, tuple([player for player, hand in hands.items() if hand == best])


def _equity(player: int, boards: Counter[Winners]) -> Equity:
    won_or_tied = {winners: ways for winners, ways in boards.items() if player in winners}
    pots = sum((Fraction(ways, len(winners)) for winners, ways in won_or_tied.items()), Fraction())
    wins = boards[(player,)]
    ties = sum(won_or_tied.values()) - wins
    return Equity(pots / boards.total(), wins, ties, boards.total())
