"""The computer's strength and speed, the speed of equity, and what both cost other servers."""

import asyncio
import random
import time
from concurrent.futures import ProcessPoolExecutor
from math import comb
from statistics import median

from benchmarks.engine import EVALUATOR, TREYS, seconds
from benchmarks.neighbours import poker_waits
from benchmarks.opponents import OPPONENTS, SIMPLE, heads_up, wins_game
from benchmarks.tables import after, crowds, percentile_99
from benchmarks.wire import POKERBOT, running, scratch_folder
from bot.poker.cards import DECK, spell
from bot.poker.holdem.analysis import seven_cards
from bot.poker.holdem.analysis.equity import equities
from bot.poker.holdem.computer.strategy import STYLES
from tests.support.crowd import steady
from tests.support.standin import GUILD

SEED = 1000  # the computer was tuned on seeds below it
GAMES = 600
DEALS = dict(zip(OPPONENTS, (500, 3000, 500, 2500, 1500, 1000), strict=True))  # by how noisy


def measure():
    yield equity(random.Random(1))
    yield decisions()
    yield asyncio.run(beside_computers())
    with ProcessPoolExecutor() as pool:
        pairs = [(style, opponent) for style in STYLES for opponent in SIMPLE]
        pairs.append(("middle", "plays by equity and pot odds"))
        matches = [pool.submit(heads_up, *pair, DEALS[pair[1]], SEED) for pair in pairs]
        for (style, opponent), match in zip(pairs, matches, strict=True):
            (won, margin), least = match.result(), 0 if opponent in SIMPLE else 10
            measured = f"{won:+.0f} ± {margin:.0f} big blinds in 100 hands"
            yield f"The {style} setting", measured, opponent, f"above {least}", won - margin > least
        wins = sum(pool.map(wins_game, range(SEED, SEED + GAMES), chunksize=20))
    measured = f"won {wins} ({wins / GAMES:.0%})"
    yield f"{GAMES} six-player games", measured, "a fair share: 17%", "a third", wins >= GAMES / 3


def equity(chance):
    deals = [tuple(chance.sample(DECK, 4)) for _ in range(21)]
    seven_cards.by_rank.cache_clear()
    times = [seconds(equities, [cards[:2], cards[2:]]) for cards in deals]
    holes = [[TREYS[card] for card in hole] for hole in (deals[0][:2], deals[0][2:])]
    stock = [TREYS[card] for card in DECK if card not in deals[0]]
    boards = [chance.sample(stock, 5) for _ in range(20_000)]
    sample = seconds(lambda: [EVALUATOR.evaluate(hole, b) for b in boards for hole in holes])
    ours, theirs = median(times), sample / len(boards) * comb(48, 5)
    measured = (
        f"{ours * 1000:.0f} ms ({theirs / ours:,.0f}× faster); the first, {times[0] * 1000:.0f} ms"
    )
    baseline = f"every board with treys: {theirs:.0f} s"
    return "Equity, heads-up before the flop", measured, baseline, "≥ 100×", theirs >= 100 * ours


def decisions():
    times = []

    def timed(decide, *arguments):
        start = time.perf_counter()
        move = decide(*arguments)
        times.append(time.perf_counter() - start)
        return move

    seven_cards.by_rank.cache_clear()
    for seed in range(SEED, SEED + 40):
        wins_game(seed, timed)
    middle, most = median(times) * 1000, max(times) * 1000
    measured = f"{middle:.1f} ms at the median, {most:.0f} ms at most"
    return "A decision, from cold", measured, "", "≤ 20 ms, ≤ 100 ms", middle <= 20 and most <= 100


async def beside_computers():
    chance = random.Random(1)

    async def keep_playing(crowd, done):
        crowd.play()
        while not done():
            if crowd.public is None or crowd.is_over:
                await crowd.open(1, computers=5)
                crowd.play()
            await asyncio.sleep(1)
        await crowd.stop()

    async def keep_asking(done):
        while not done():
            hands = spell(chance.sample(DECK, 2 * chance.randint(2, 9)))
            asked = discord.slash("equity", guild=GUILD, hands=hands)
            reply, _ = await asyncio.gather(asked, asyncio.sleep(1))
            assert "Exact" in reply.text

    with scratch_folder() as folder:
        async with running(POKERBOT, folder) as discord:
            tables = crowds(discord, 20, think=(0, 2), style=steady)
            quiet = percentile_99(await poker_waits(discord, after(20)))
            done = after(60)
            load = keep_asking(done), *(keep_playing(crowd, done) for crowd in tables)
            waits, *_ = await asyncio.gather(poker_waits(discord, done), *load)
    busy = percentile_99(waits)
    what = "`/poker` beside 20 tables of computers and an `/equity` a second"
    baseline = f"no load: {quiet * 1000:.0f} ms"
    return what, f"99% within {busy * 1000:.0f} ms", baseline, "≤ 250 ms", busy <= 0.25
