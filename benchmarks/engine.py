"""Ranking, the coach, the odds and the pictures, in this process."""

import random
import time
from itertools import combinations
from statistics import median

import treys

from bot.pictures.card_rows import CardRow, CardRows
from bot.pictures.faces import Ribbon
from bot.poker import pick
from bot.poker.cards import DECK, NUMBERED
from bot.poker.coach import choices
from bot.poker.odds import odds
from bot.poker.ranking import strength

EVALUATOR = treys.Evaluator()
TREYS = {card: treys.Card.new(str(card)) for card in DECK}


def seconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def measure():
    chance = random.Random(1)
    cold = seconds(odds)
    yield "Counting the odds, cold", f"{cold:.2f} s", "", "well under 1 s", cold < 0.5
    yield ranking(chance)
    yield coach(chance)
    yield pictures(chance)


def ranking(chance):
    hands = [tuple(chance.sample(DECK, 5)) for _ in range(100_000)]
    converted, board = [[TREYS[card] for card in hand] for hand in hands], []
    rounds = [
        (
            seconds(lambda: [strength(hand) for hand in hands]),
            seconds(lambda: [EVALUATOR.evaluate(hand, board) for hand in converted]),
        )
        for _ in range(7)
    ]
    ours, theirs = (len(hands) / median(times) for times in zip(*rounds, strict=True))
    measured = f"{ours:,.0f} a second ({ours / theirs:.2f}×)"
    return "Ranking five cards", measured, f"treys: {theirs:,.0f}", "≥ 0.8×", ours >= 0.8 * theirs


def brute_force(hand, house):
    target = EVALUATOR.evaluate([TREYS[card] for card in house], [])
    stock = [TREYS[card] for card in DECK if card not in hand + house]
    wins = {}
    for size in range(6):
        for kept in combinations(hand, size):
            held = tuple(TREYS[card] for card in kept)
            draws = combinations(stock, 5 - size)
            wins[kept] = sum(EVALUATOR.evaluate(held, drawn) < target for drawn in draws)
    return wins


def coach(chance):
    deals = [tuple(chance.sample(DECK, 10)) for _ in range(200)]
    positions = [sorted((cards[:5], cards[5:]), key=strength) for cards in deals]
    ours = median(seconds(choices, *position) for position in positions)
    walks = []
    for position in positions[:3]:
        start = time.perf_counter()
        walked = brute_force(*position)
        walks.append(time.perf_counter() - start)
        assert walked == {choice.kept: choice.wins for choice in choices(*position)}
    theirs = median(walks)
    return (
        "The coach, a position",
        f"{ours * 1000:.1f} ms ({theirs / ours:,.0f}× faster)",
        f"brute force with treys: {theirs * 1000:,.0f} ms",
        "≥ 50×, ≤ 15 ms",
        theirs >= 50 * ours and ours <= 0.015,
    )


def pictures(chance):
    tables = []
    for _ in range(1000):
        hand, house = pick.deal(NUMBERED[chance.randint(1, 13)], chance.randrange)
        mine = CardRow("You", hand, pick.rank(hand), pick.outcome(hand, house), Ribbon.PICK, [0])
        tables.append(
            CardRows(mine, CardRow("House", house, pick.rank(house), pick.outcome(house, hand)))
        )
    largest = max(len(table.png()) for table in tables)
    warm = median(seconds(table.png) for table in tables)
    measured = f"{warm * 1000:.2f} ms, at most {largest / 1000:.1f} kB"
    met = warm <= 0.002 and largest <= 20_000
    return "A `/poker` picture, warm", measured, "", "≤ 2 ms, ≤ 20 kB", met
