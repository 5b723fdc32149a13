"""Omaha: ranking a hand, its equity, and the computer's strength and speed."""

import random
import time
from concurrent.futures import ProcessPoolExecutor
from statistics import median
from unittest.mock import patch

import pokerkit
from phevaluator import evaluate_omaha_cards

from benchmarks import opponents
from benchmarks.computers import SEED
from benchmarks.engine import seconds
from bot.poker.cards import DECK, spell
from bot.poker.holdem.analysis import seven_cards
from bot.poker.holdem.analysis.equity import equities
from bot.poker.holdem.variant import HOLDEM, OMAHA

DEALS = dict(zip(opponents.SIMPLE, (500, 1500, 500, 1500, 1500), strict=True))  # by how noisy


def measure():
    chance = random.Random(1)
    yield ranking(chance)
    yield equity(chance)
    ours, holdem = decisions(OMAHA), decisions(HOLDEM)
    measured, baseline = f"{ours:.1f} ms ({ours / holdem:.1f}×)", f"hold'em: {holdem:.1f} ms"
    yield "A decision after the flop, the median", measured, baseline, "≤ 2×", ours <= 2 * holdem
    with ProcessPoolExecutor() as pool:
        matches = [
            pool.submit(opponents.heads_up, "middle", *each, SEED, OMAHA) for each in DEALS.items()
        ]
        for opponent, match in zip(DEALS, matches, strict=True):
            won, margin = match.result()
            measured = f"{won:+.0f} ± {margin:.0f} big blinds in 100 hands"
            yield "The middle setting at Omaha", measured, opponent, "above 0", won > margin


def ranking(chance):
    deals = [tuple(chance.sample(DECK, 9)) for _ in range(2000)]
    spelt = [spell(cards).split() for cards in deals]
    joined = [("".join(cards[:4]), "".join(cards[4:])) for cards in spelt[:200]]

    def each(work, hands):
        return (
            min(seconds(lambda: [work(hand) for hand in hands]) for _ in range(3))
            / len(hands)
            * 1e6
        )

    ours = each(lambda cards: OMAHA.quick_strength(cards[:4], cards[4:]), deals)
    compiled = each(lambda cards: evaluate_omaha_cards(*cards[4:], *cards[:4]), spelt)
    theirs = each(lambda hand: pokerkit.OmahaHoldemHand.from_game(*hand), joined)
    baseline = f"pokerkit: {theirs:,.0f} µs; phevaluator: {compiled:.1f} µs"
    return (
        "Ranking an Omaha hand",
        f"{ours:.0f} µs",
        baseline,
        "faster than pokerkit",
        ours < theirs,
    )


def equity(chance):
    seven_cards.by_rank.cache_clear()
    deals = [tuple(chance.sample(DECK, 8)) for _ in range(11)]
    worst = max(seconds(equities, [cards[:4], cards[4:]], (), (), OMAHA) for cards in deals)
    return (
        "Two hands before the flop, the worst of 11",
        f"exact, in {worst:.2f} s",
        "",
        "≤ 2 s",
        worst <= 2,
    )


def decisions(variant):
    times, decide = [], opponents.decide

    def timed(view, *arguments):
        start = time.perf_counter()
        move = decide(view, *arguments)
        times.extend([time.perf_counter() - start] * bool(view.board))
        return move

    with patch.object(opponents, "decide", timed):
        opponents.heads_up("middle", "always calls", 100, SEED, variant)
    return median(times) * 1000
