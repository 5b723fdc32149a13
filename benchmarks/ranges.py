"""The equity of ranges: from a cold start, and beside live play."""

import asyncio
import itertools
import time

from benchmarks.neighbours import poker_waits
from benchmarks.tables import after, crowds, percentile_99
from benchmarks.wire import POKERBOT, running, scratch_folder
from bot.poker.holdem.analysis import seven_cards
from bot.poker.holdem.analysis.equity_input import read_ranges
from bot.poker.holdem.analysis.range_equity import shares
from tests.support.crowd import steady

PAIRS = [
    "any any",
    "A2+,KK any",
    "22+,A2+,K9+ TT+,AJs+",
    "AK AQ",
    "AA,76s A2+",
    "AsKs any",
    "TT+ AK",
]
BOARDS = ["", "8h 5h 2c", "8h 5h 2c Kh", "8h 5h 2c Kh Ad"]
NINE = ["any " * 9, "22+,A2+,K2+,Q2+,J2+,T2+,92+ " * 9]


def measure():
    exact = [timed(asked, "") for asked in ("AKs QQ", "AK QQ")]
    met = all(margin is None and took <= 1 for took, margin in exact)
    measured = " and ".join(f"{took:.2f} s" for took, _ in exact)
    yield "`AKs QQ` and `AK QQ`, from cold", measured, "", "exact, ≤ 1 s", met
    took, margin = worst(itertools.product(PAIRS, BOARDS))
    what, measured = "Two ranges, the worst of 28, from cold", f"{took:.1f} s, ±{margin:.2f}"
    yield what, measured, "", "≤ 2 s, ±0.5", took <= 2 and margin <= 0.5
    took, margin = worst(itertools.product(NINE, BOARDS))
    yield "Nine wide ranges, from cold", f"{took:.1f} s, ±{margin:.2f}", "", "≤ 3 s", took <= 3
    yield asyncio.run(beside_play())


def timed(players, board):
    seven_cards.by_rank.cache_clear()
    seven_cards.in_suit.cache_clear()
    start = time.perf_counter()
    found = shares(*read_ranges(players, board))
    return time.perf_counter() - start, found[0].margin and max(each.margin for each in found)


def worst(questions):
    times, margins = zip(*itertools.starmap(timed, questions), strict=True)
    return max(times), 100 * max(filter(None, margins))


async def beside_play():
    async def keep_asking(done):
        for hands in itertools.takewhile(lambda _: not done(), itertools.cycle(PAIRS + NINE)):
            assert "%" in (await discord.slash("equity", hands=hands, wait=30)).text

    with scratch_folder() as folder:
        async with running(POKERBOT, folder) as discord:
            quiet = percentile_99(await poker_waits(discord, after(10)))
            [crowd], done = crowds(discord, 1, think=(0.5, 1), style=steady), after(90)
            await crowd.open(6, chips=50_000)
            crowd.play()
            waits, *_ = await asyncio.gather(
                poker_waits(discord, done), keep_asking(done), keep_asking(done)
            )
            await crowd.stop()
    moves, hands = max(crowd.waits), percentile_99(waits)
    return (
        "A table's moves and another server's `/poker`, with ranges asked without pause",
        f"all within {moves * 1000:.0f} ms, and 99% within {hands * 1000:.0f} ms",
        f"no load: {quiet * 1000:.0f} ms",
        "≤ 250 ms",
        max(moves, hands) <= 0.25,
    )
