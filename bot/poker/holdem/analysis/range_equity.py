"""Each range's share of a pot: counted where that is quick, and otherwise sampled.

The limits are on work and not on time, so the same question always gets the same answer.
"""

import hashlib
import struct
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import count, islice, product
from math import ceil, prod, sqrt
from typing import NamedTuple, TypeAlias

from bot.poker.cards import DECK, Card, Cards
from bot.poker.holdem.analysis.equity import EquityCounter, Holes
from bot.poker.holdem.analysis.ranges import COMBINATIONS, Range
from bot.poker.holdem.analysis.seven_cards import by_rank, quick_best
from bot.poker.ranking import UNIT, tally
from bot.poker.refusal import Refusal

_MOST_DEALS = 10_000
_MOST_PASSES = {0: 24, 3: 1500, 4: 3000, 5: 6000}  # by the cards on the board
_WANTED_MARGIN, _WORST_MARGIN = 0.0049, 0.03
_MOST_HANDS_SAMPLED, _BATCH = 150_000, 2000
_Z_95 = 1.959964
_NO_DEAL = (
    "I can find no deal that gives each player a hand of their range: they need the same cards."
)
_TOO_CROWDED = (
    "Those ranges need the same cards so often that I cannot give a useful figure. "
    "Give fewer players, or wider ranges."
)

# Sets of combinations are the bits of a number, so that two can be compared in one step.
_BIT = {combination: 1 << place for place, combination in enumerate(COMBINATIONS)}
_HOLDING = {card: sum(_BIT[each] for each in COMBINATIONS if card in each) for card in DECK}

Sample: TypeAlias = tuple[float, list[int]]  # its weight, and its winners


class Share(NamedTuple):
    fraction: float
    margin: float | None = None  # at 95%; None if it is exact

    def __format__(self, width: str) -> str:
        percentage = f"{self.fraction:{width}.2%}"
        if self.margin is None:
            return percentage
        return f"{percentage} ±{ceil(self.margin * 10_000) / 100:.2f}"


def shares(ranges: Sequence[Range], board: Cards, dead: Cards = ()) -> list[Share]:
    possible = [each.without(board + dead) for each in ranges]
    for each, left in zip(ranges, possible, strict=True):
        if not left:
            holder = "The board and the dead cards leave" if dead else "The board leaves"
            raise Refusal(f"{holder} no hand of {{}}: it holds their cards.", each.spelling)
    weights = [each.weights for each in ranges]
    if prod(map(len, possible)) <= _MOST_DEALS:
        by_weight: dict[float, list[Holes]] = defaultdict(list)
        for deal in product(*possible):
            if len(set(sum(deal, ()))) == 2 * len(ranges):
                by_weight[prod(w.get(h, 1) for w, h in zip(weights, deal, strict=True))].append(
                    deal
                )
        if not by_weight:
            raise Refusal(_NO_DEAL)
        counts = [
            (Fraction(w) * len(deals), EquityCounter(deals, board, dead))
            for w, deals in by_weight.items()
        ]
        is_one_deal = sum(map(len, by_weight.values())) == 1
        if is_one_deal or sum(exact.passes for _, exact in counts) <= _MOST_PASSES[len(board)]:
            return _exact(counts)
    return sampled(possible, board, dead=dead, weights=weights)


def _exact(counts: list[tuple[Fraction, EquityCounter]]) -> list[Share]:
    parts = [[weight * each.share for each in exact.equities()] for weight, exact in counts]
    total = sum(weight for weight, _ in counts)
    return [Share(float(sum(own) / total)) for own in zip(*parts, strict=True)]


def sampled(
    ranges: Sequence[Sequence[Cards]],
    board: Cards,
    seed: int = 0,
    wanted_margin: float = _WANTED_MARGIN,
    dead: Cards = (),
    weights: Sequence[Mapping[Cards, float]] = (),
) -> list[Share]:
    samples, sums = _samples(ranges, board, dead, weights, _chance(seed)), _Sums(len(ranges))
    batches = _MOST_HANDS_SAMPLED // _BATCH // len(ranges)
    for batch in range(1, batches + 1):
        for weight, winners in islice(samples, _BATCH):
            sums.add(weight, winners)
        if not sums.weight:
            raise Refusal(_NO_DEAL)
        margin = max(each.margin or 0 for each in sums.shares())
        if margin <= wanted_margin:
            break
        if margin * sqrt(batch / batches) > _WORST_MARGIN:  # as it would be after them all
            raise Refusal(_TOO_CROWDED)
    return sums.shares()


def _samples(
    ranges: Sequence[Sequence[Cards]],
    board: Cards,
    dead: Cards,
    weights: Sequence[Mapping[Cards, float]],
    chance: Iterator[int],
) -> Iterator[Sample]:
    """Each hand is drawn from those of its range that are still free.

    That alone would favour the deals that leave few free. So a deal weighs as much as the number
    of choices that there were for it, which makes every deal count alike.
    """
    choices = [
        [(hole, tally(hole), _BIT[hole], _HOLDING[hole[0]] | _HOLDING[hole[1]]) for hole in each]
        for each in ranges
    ]
    held = [sum(_BIT[hole] for hole in each) for each in ranges]
    narrowest_first = sorted(range(len(ranges)), key=lambda player: len(ranges[player]))
    stock = [card for card in DECK if card not in board + dead]
    while True:
        weight, taken, hands = 1.0, 0, {}
        out: set[Card] = set()
        for player in narrowest_first:
            free, own = held[player] & ~taken, choices[player]
            weight *= free.bit_count()
            if not weight:
                yield 0, []
                break
            bit = 0
            while not bit & free:
                hole, ranks, bit, blocks = own[next(chance) % len(own)]
            hands[player] = hole, ranks
            weight *= weights[player].get(hole, 1) if weights else 1
            taken |= blocks
            out.update(hole)
        else:
            whole = list(board)
            while len(whole) < 5:
                if (card := stock[next(chance) % len(stock)]) not in out:
                    out.add(card)
                    whole.append(card)
            yield weight, _winners(hands, tuple(whole))


def _winners(hands: dict[int, tuple[Cards, int]], board: Cards) -> list[int]:
    ranks, suits = zip(*board, strict=True)
    counts, suit = sum(map(UNIT.__getitem__, ranks)), sorted(suits)[2]  # the only one for a flush
    needed = 5 - suits.count(suit)
    strengths = {
        player: quick_best(hole + board)
        if (hole[0].suit == suit) + (hole[1].suit == suit) >= needed
        else by_rank(counts + own)
        for player, (hole, own) in hands.items()
    }
    best = max(strengths.values())
    return [player for player, strength in strengths.items() if strength == best]


class _Sums:
    """What it takes for each player's weighted mean, and its margin."""

    def __init__(self, players: int) -> None:
        self.weight = self._weight_squared = 0.0
        self._won = [0.0] * players
        self._won_by_weight = [0.0] * players
        self._won_squared = [0.0] * players

    def add(self, weight: float, winners: list[int]) -> None:
        self.weight += weight
        self._weight_squared += weight * weight
        for player in winners:
            won = weight / len(winners)
            self._won[player] += won
            self._won_by_weight[player] += won * weight
            self._won_squared[player] += won * won

    def shares(self) -> list[Share]:
        return [self._share(player) for player in range(len(self._won))]

    def _share(self, player: int) -> Share:
        mean = self._won[player] / self.weight
        squared_errors = (
            self._won_squared[player]
            - 2 * mean * self._won_by_weight[player]
            + mean**2 * self._weight_squared
        )
        # What never came up in n samples can still have a chance of 3 in n.
        unseen = 3 * self._weight_squared / self.weight**2
        return Share(mean, max(_Z_95 * sqrt(max(0, squared_errors)) / self.weight, unseen))


def _chance(seed: int) -> Iterator[int]:
    for block in count():
        yield from struct.unpack(
            "<4096I", hashlib.shake_128(f"{seed}:{block}".encode()).digest(16384)
        )
