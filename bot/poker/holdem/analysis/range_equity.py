"""Each range's share of a pot: counted where that is quick, and otherwise sampled.

The limits are on work and not on time, so the same question always gets the same answer.
"""

import hashlib
import struct
from collections.abc import Iterator, Sequence
from itertools import count, islice, product
from math import ceil, prod, sqrt
from typing import NamedTuple, TypeAlias

from bot.poker.cards import DECK, Card, Cards
from bot.poker.holdem.analysis.equity import Count
from bot.poker.holdem.analysis.ranges import COMBINATIONS, Range
from bot.poker.holdem.analysis.seven_cards import by_rank, quick_best
from bot.poker.ranking import UNIT, tally
from bot.poker.refusal import Refusal

_MOST_DEALS = 10_000
_MOST_PASSES = {0: 24, 3: 1500, 4: 3000, 5: 6000}  # by the cards on the board
_WANTED_MARGIN = 0.0049
_MOST_HANDS_SAMPLED, _BATCH = 150_000, 2000
_Z_95 = 1.959964
_NO_DEAL = (
    "I can find no deal that gives each player a hand of their range: they need the same cards."
)

# Sets of combinations are the bits of a number, so that two can be compared in one step.
_BIT = {combination: 1 << place for place, combination in enumerate(COMBINATIONS)}
_HOLDING = {card: sum(_BIT[each] for each in COMBINATIONS if card in each) for card in DECK}

Sample: TypeAlias = tuple[int, list[int]]  # its weight, and its winners


class Share(NamedTuple):
    fraction: float
    margin: float | None = None  # at 95%; None if it is exact

    def __format__(self, width: str) -> str:
        percentage = f"{self.fraction:{width}.2%}"
        if self.margin is None:
            return percentage
        return f"{percentage} ±{ceil(self.margin * 10_000) / 100:.2f}"


def shares(ranges: Sequence[Range], board: Cards) -> list[Share]:
    possible = [each.without(board) for each in ranges]
    for each, left in zip(ranges, possible, strict=True):
        if not left:
            raise Refusal("The board leaves no hand of {}: it holds their cards.", each.spelling)
    if prod(map(len, possible)) <= _MOST_DEALS:
        deals = [d for d in product(*possible) if len(set(sum(d, ()))) == 2 * len(ranges)]
        if not deals:
            raise Refusal(_NO_DEAL)
        exact = Count(deals, board)
        if exact.passes <= _MOST_PASSES[len(board)] or len(deals) == 1:
            return [Share(float(each.share)) for each in exact.equities()]
    return sampled(possible, board)


def sampled(
    ranges: Sequence[Sequence[Cards]],
    board: Cards,
    seed: int = 0,
    wanted_margin: float = _WANTED_MARGIN,
) -> list[Share]:
    samples, sums = _samples(ranges, board, _chance(seed)), _Sums(len(ranges))
    for _ in range(_MOST_HANDS_SAMPLED // _BATCH // len(ranges)):
        for weight, winners in islice(samples, _BATCH):
            sums.add(weight, winners)
        if not sums.weight:
            raise Refusal(_NO_DEAL)
        if all((each.margin or 0) <= wanted_margin for each in sums.shares()):
            break
    return sums.shares()


def _samples(
    ranges: Sequence[Sequence[Cards]], board: Cards, chance: Iterator[int]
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
    stock = [card for card in DECK if card not in board]
    while True:
        weight, taken, hands = 1, 0, {}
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
        self.weight = self._weight_squared = 0
        self._won = [0.0] * players
        self._won_by_weight = [0.0] * players
        self._won_squared = [0.0] * players

    def add(self, weight: int, winners: list[int]) -> None:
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
