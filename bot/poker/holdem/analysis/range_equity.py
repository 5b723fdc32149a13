"""Works out each range's share of a pot.

If the ranges allow few enough deals, `equity` counts them all and the answer is exact. Otherwise
deals and boards are sampled in batches, until the margin of error is small enough or the limit on
samples is reached.

The limits are on work and not on time, and the samples come from a fixed seed, so the same question
always gets the same answer.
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
from bot.poker.language import Sentence, say, spoken
from bot.poker.ranking import UNIT, tally
from bot.poker.refusal import Refusal

# An exact count is made only within these two limits. A pass is quicker when more of the board is
# known, so the limit on passes goes by the number of cards on the board.
_MOST_DEALS = 10_000
_MOST_PASSES = {0: 24, 3: 1500, 4: 3000, 5: 6000}

# Sampling stops at the wanted margin. It is refused if it cannot even reach the worst margin.
_WANTED_MARGIN = 0.0049
_WORST_MARGIN = 0.03
_MOST_HANDS_SAMPLED = 150_000
_DEALS_IN_A_BATCH = 2000
# A normal distribution has 95% of its values within this many standard deviations of its mean.
_Z_95 = 1.959964
_NO_DEAL = Sentence(
    "I can find no deal that gives each player a hand of their range: they need the same cards."
)
_TOO_CROWDED = Sentence(
    "Those ranges need the same cards so often that I cannot give a useful figure. "
    "Give fewer players, or wider ranges."
)

# Each two-card combination has a bit, so a set of combinations is one number, and two sets can be
# intersected in one step.
_BIT = {combination: 1 << place for place, combination in enumerate(COMBINATIONS)}
# This gives the set of combinations that hold each card.
_HOLDING = {card: sum(_BIT[each] for each in COMBINATIONS if card in each) for card in DECK}

# A sample is the weight of one deal, and the players who won it.
Sample: TypeAlias = tuple[float, list[int]]


class Share(NamedTuple):
    fraction: float
    # This is the margin of error at 95% confidence, or None if the share is exact.
    margin: float | None = None

    def __format__(self, width: str) -> str:
        percentage = spoken().figure(self.fraction, f"{width}.2%")
        if self.margin is None:
            return percentage
        points = spoken().figure(ceil(self.margin * 10_000) / 100, ".2f")
        return f"{percentage} ±{points}"


def shares(ranges: Sequence[Range], board: Cards, dead: Cards = ()) -> list[Share]:
    """Returns each range's share of the pot. The `dead` cards are known to be out of the deck."""
    possible = [_possible_holes(each, board, dead) for each in ranges]
    weights = [each.weights for each in ranges]
    exact = _exact_shares(possible, weights, board, dead)
    if exact is not None:
        return exact
    return sampled(possible, board, dead=dead, weights=weights)


def _possible_holes(hand_range: Range, board: Cards, dead: Cards) -> tuple[Cards, ...]:
    """Returns the hands of a range that use no known card. Refuses a range that has none."""
    holes = hand_range.without(board + dead)
    if holes:
        return holes
    if dead:
        raise Refusal(
            say("The board and the dead cards leave no hand of {range}: it holds their cards."),
            range=hand_range.spelling,
        )
    raise Refusal(
        say("The board leaves no hand of {range}: it holds their cards."), range=hand_range.spelling
    )


def _exact_shares(
    ranges: Sequence[Sequence[Cards]],
    weights: Sequence[Mapping[Cards, float]],
    board: Cards,
    dead: Cards,
) -> list[Share] | None:
    """Counts every deal on every board, or returns None if that would be too much work."""
    if prod(map(len, ranges)) > _MOST_DEALS:
        return None
    deals_by_weight = _deals_by_weight(ranges, weights)
    if not deals_by_weight:
        raise Refusal(_NO_DEAL())
    # A counter needs equally likely deals, so the deals of each weight get a counter of their own.
    counters = [
        (Fraction(weight) * len(deals), EquityCounter(deals, board, dead))
        for weight, deals in deals_by_weight.items()
    ]
    is_one_deal = sum(map(len, deals_by_weight.values())) == 1
    passes = sum(counter.passes for _, counter in counters)
    if not is_one_deal and passes > _MOST_PASSES[len(board)]:
        return None
    won = [Fraction()] * len(ranges)
    for weight, counter in counters:
        for player, equity in enumerate(counter.equities()):
            won[player] += weight * equity.share
    total_weight = sum(weight for weight, _ in counters)
    return [Share(float(each / total_weight)) for each in won]


def _deals_by_weight(
    ranges: Sequence[Sequence[Cards]], weights: Sequence[Mapping[Cards, float]]
) -> dict[float, list[Holes]]:
    """Returns every deal in which no card is used twice, grouped by how likely the deal is."""
    deals: dict[float, list[Holes]] = defaultdict(list)
    for deal in product(*ranges):
        different_cards = set(sum(deal, ()))
        if len(different_cards) == 2 * len(ranges):
            weight = prod(own.get(hole, 1) for own, hole in zip(weights, deal, strict=True))
            deals[weight].append(deal)
    return deals


def sampled(
    ranges: Sequence[Sequence[Cards]],
    board: Cards,
    seed: int = 0,
    wanted_margin: float = _WANTED_MARGIN,
    dead: Cards = (),
    weights: Sequence[Mapping[Cards, float]] = (),
) -> list[Share]:
    """Estimates each range's share from random deals. A hand that has no weight weighs 1."""
    samples = _samples(ranges, board, dead, weights, _random_numbers(seed))
    totals = _SampleTotals(len(ranges))
    batches = _MOST_HANDS_SAMPLED // _DEALS_IN_A_BATCH // len(ranges)
    for batch in range(1, batches + 1):
        for weight, winners in islice(samples, _DEALS_IN_A_BATCH):
            totals.add(weight, winners)
        if not totals.weight:
            raise Refusal(_NO_DEAL())
        margin = max(share.margin or 0 for share in totals.shares())
        if margin <= wanted_margin:
            break
        # A margin shrinks with the square root of the number of samples.
        margin_after_all_batches = margin * sqrt(batch / batches)
        if margin_after_all_batches > _WORST_MARGIN:
            raise Refusal(_TOO_CROWDED())
    return totals.shares()


def _samples(
    ranges: Sequence[Sequence[Cards]],
    board: Cards,
    dead: Cards,
    weights: Sequence[Mapping[Cards, float]],
    numbers: Iterator[int],
) -> Iterator[Sample]:
    """Deals random hands and boards without end, and yields each deal's weight and winners.

    Each player's hand is drawn from those of their range whose cards are still free. That alone
    would favour the deals that leave few hands free. So a deal's weight is multiplied by the
    number of choices that there were for it, which cancels the bias.
    """
    # Each choice is a hand, its tally, its bit, and the set of hands that share a card with it.
    choices_by_player = [
        [(hole, tally(hole), _BIT[hole], _HOLDING[hole[0]] | _HOLDING[hole[1]]) for hole in holes]
        for holes in ranges
    ]
    range_sets = [sum(_BIT[hole] for hole in holes) for holes in ranges]
    narrowest_first = sorted(range(len(ranges)), key=lambda player: len(ranges[player]))
    stock = [card for card in DECK if card not in board + dead]
    while True:
        weight = 1.0
        blocked = 0
        hands = {}
        dealt: set[Card] = set()
        for player in narrowest_first:
            free = range_sets[player] & ~blocked
            weight *= free.bit_count()
            if not weight:
                break
            choices = choices_by_player[player]
            while True:
                hole, hole_tally, bit, blocks = choices[next(numbers) % len(choices)]
                if bit & free:
                    break
            hands[player] = hole, hole_tally
            if weights:
                weight *= weights[player].get(hole, 1)
            blocked |= blocks
            dealt.update(hole)
        if len(hands) < len(ranges):
            # The earlier players took every hand of a later player's range.
            yield 0, []
            continue
        whole_board = list(board)
        while len(whole_board) < 5:
            card = stock[next(numbers) % len(stock)]
            if card not in dealt:
                dealt.add(card)
                whole_board.append(card)
        yield weight, _winners(hands, tuple(whole_board))


def _winners(hands: dict[int, tuple[Cards, int]], board: Cards) -> list[int]:
    """Returns the players who win on a whole board. `hands` has each one's cards and tally."""
    ranks, suits = zip(*board, strict=True)
    board_tally = sum(map(UNIT.__getitem__, ranks))
    # A suit that has three of the five cards must be in the middle when they are sorted.
    flush_suit = sorted(suits)[2]
    needed_for_flush = 5 - suits.count(flush_suit)
    strengths = {}
    for player, (hole, hole_tally) in hands.items():
        # Adding two booleans counts the suited cards. This line runs for every sampled hand, so
        # a loop would be too slow.
        if (hole[0].suit == flush_suit) + (hole[1].suit == flush_suit) >= needed_for_flush:
            strengths[player] = quick_best(hole + board)
        else:
            strengths[player] = by_rank(board_tally + hole_tally)
    best = max(strengths.values())
    return [player for player, strength in strengths.items() if strength == best]


class _SampleTotals:
    """Keeps the running sums from which each player's weighted mean and its margin follow."""

    def __init__(self, players: int) -> None:
        self.weight = 0.0
        self._weight_squared = 0.0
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
        margin = _Z_95 * sqrt(max(0, squared_errors)) / self.weight
        # A result that never came up in n samples can still have a chance of 3 in n.
        least_margin = 3 * self._weight_squared / self.weight**2
        return Share(mean, max(margin, least_margin))


def _random_numbers(seed: int) -> Iterator[int]:
    """Yields 32-bit numbers without end. A seed gives the same numbers on every computer."""
    layout = struct.Struct("<4096I")
    for block in count():
        yield from layout.unpack(hashlib.shake_128(f"{seed}:{block}".encode()).digest(layout.size))
