"""Makes the data of `bot.poker.holdem.analysis.shoving`, in a few minutes. It needs numpy.

    python -m scripts.solve_shoves

The file is compressed with zlib. It holds the deals of each starting hand against each other, as
bytes; their equities, in two bytes each; and for each stack and each amount of dead money, how
often each hand shoves and how often it calls.
"""

import zlib
from collections import Counter
from functools import cache
from itertools import combinations
from pathlib import Path

import numpy as np
from tqdm import tqdm

from bot.poker.cards import DECK, SUITS
from bot.poker.holdem.analysis import shoving
from bot.poker.holdem.analysis.ranges import COMBINATIONS, StartingHand
from bot.poker.holdem.analysis.seven_cards import by_rank, in_suit
from bot.poker.holdem.analysis.shoving import STARTING_HANDS, STEPS
from bot.poker.ranking import tally

ITERATIONS = 3000
BOARDS = 1_712_304  # for one deal

KIND_OF = np.array([STARTING_HANDS.index(StartingHand.of(hole)) for hole in COMBINATIONS])
EXAMPLES = {StartingHand.of(hole): hole for hole in COMBINATIONS}
HOLDS = {card: np.array([card in hole for hole in COMBINATIONS]) for card in DECK}
# The pairs of hands that share a card, each once.
FIRST, SECOND = np.array(
    [pair for card in DECK for pair in combinations(np.flatnonzero(HOLDS[card]), 2)]
).T


def main():
    deals, equities = every_meeting()
    stacks, deads = np.meshgrid(
        np.arange(shoving.LEAST_STACK * STEPS, shoving.MOST_STACK * STEPS + 1) / STEPS,
        np.arange(shoving.MOST_DEAD * STEPS + 1) / STEPS,
        indexing="ij",
    )
    strategies = np.stack(solve(deals, equities, stacks.ravel(), deads.ravel()), axis=1)
    parts = (
        deals.astype("u1"),
        np.rint(equities * shoving.WHOLE_POT).astype("<u2"),
        np.rint(strategies * shoving.ALWAYS).astype("u1"),
    )
    data = zlib.compress(b"".join(part.tobytes() for part in parts), 9)
    Path(shoving.__file__).with_name(shoving.DATA).write_bytes(data)


def every_meeting():
    """Over every board. All pairs of hands are counted, and those that share a card taken off."""
    size = len(STARTING_HANDS)
    leads, shared_leads = np.zeros((size, size)), np.zeros(len(FIRST), np.int32)
    for board, alike in tqdm(boards_apart_from_suits(), unit=" boards", disable=None):
        is_free = ~np.logical_or.reduce([HOLDS[card] for card in board])
        levels = np.unique(strengths(board), return_inverse=True)[1].astype(np.int16)
        width = levels.max() + 1
        held = np.bincount(KIND_OF * width + levels, is_free, size * width).reshape(size, width)
        wins = held @ (held.cumsum(axis=1) - held).T
        leads += alike * (wins - wins.T)
        both_free = is_free[FIRST] & is_free[SECOND]
        shared_leads += alike * (np.sign(levels[FIRST] - levels[SECOND]) * both_free)
    combinations_of = np.bincount(KIND_OF)
    deals = np.outer(combinations_of, combinations_of) - np.diag(combinations_of)
    for one, other, sign in ((FIRST, SECOND, 1), (SECOND, FIRST, -1)):
        np.subtract.at(leads, (KIND_OF[one], KIND_OF[other]), sign * shared_leads)
        np.subtract.at(deals, (KIND_OF[one], KIND_OF[other]), 1)
    return deals, 0.5 + leads / (2 * BOARDS * deals)


def boards_apart_from_suits():
    """One of each, with how many there are like it."""
    alike, examples = Counter(), {}
    for board in combinations(DECK, 5):
        by_suit = dict.fromkeys(SUITS, 0)
        for rank, suit in board:
            by_suit[suit] |= 1 << rank
        shape = tuple(sorted(by_suit.values()))
        alike[shape] += 1
        examples.setdefault(shape, board)
    return [(examples[shape], count) for shape, count in alike.items()]


def strengths(board):
    """Of every hand, as numbers. That of a hand which holds a card of the board means nothing."""
    found = without_flushes(tally(board))
    for suit in SUITS:
        if len(suited := [card for card in board if card.suit == suit]) >= 3:
            found = np.maximum(found, flushes(suit, tuple(suited)))
    return found


@cache
def without_flushes(counts):
    def strength(kind):
        hole = EXAMPLES[kind]
        is_possible = all(counts // tally([c]) % 5 + (1 + kind.is_pair) <= 4 for c in hole)
        return as_number(by_rank(counts + tally(hole))) if is_possible else 0

    return np.array([strength(kind) for kind in STARTING_HANDS])[KIND_OF]


@cache
def flushes(suit, suited):
    found = []
    for hole in COMBINATIONS:
        cards = {*suited, *(card for card in hole if card.suit == suit)}
        found.append(as_number(in_suit(tally(cards))) if len(cards) >= 5 else 0)
    return np.array(found)


@cache
def as_number(strength):
    return int.from_bytes(bytes([strength.category, *strength.ranks]).ljust(6, b"\0"))


def solve(deals, equities, stacks, deads):
    """Every game at once, by regret matching (CFR+), with the later iterations weighing more."""
    stack, dead = stacks[:, None].astype(np.float32), deads[:, None].astype(np.float32)
    by_deals, by_pots = deals.T.astype(np.float32), (deals * equities).T.astype(np.float32)

    def showdowns(theirs):
        met = theirs @ by_deals
        return met, (theirs @ by_pots) * (2 * stack + dead) - met * stack

    def shoving_gains(calls):
        met, won = showdowns(calls)
        return won - met * (1 + dead) + by_deals.sum(axis=0) * (1.5 + dead)

    def calling_gains(shoves):
        met, won = showdowns(shoves)
        return won + met

    playing = np.full((2, len(stacks), len(STARTING_HANDS)), 0.5, np.float32)
    going, folding, average = (np.zeros_like(playing) for _ in range(3))
    for iteration in tqdm(range(1, ITERATIONS + 1), disable=None):
        for own, gains in enumerate((shoving_gains, calling_gains)):
            gain = gains(playing[1 - own])
            going[own] = np.maximum(0, going[own] + (1 - playing[own]) * gain)
            folding[own] = np.maximum(0, folding[own] - playing[own] * gain)
            playing[own] = (going[own] + 1e-12) / (going[own] + folding[own] + 2e-12)
        average += (playing - average) * (3 / (iteration + 2))
    return average


if __name__ == "__main__":
    main()
