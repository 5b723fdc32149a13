"""Hold'em: the engine, the picture, and 100 tables on the real process."""

import asyncio
import math
import random
import re
import time
from statistics import median, quantiles

import pokerkit

from benchmarks.engine import seconds
from benchmarks.wire import FLOOR, POKERBOT, running, scratch_folder
from bot.games.holdem.views import table_picture
from bot.poker.holdem.history import phh
from bot.poker.holdem.history.replay import replay
from tests.poker.holdem.events import started, table
from tests.poker.holdem.play import any_move, new_hand, played_out
from tests.support.crowd import Crowd, steady
from tests.support.standin import CHANNEL, GUILD

TABLES, SEATS, HANDS, MOVE_EVERY = 100, 6, 2000, 2


def measure():
    chance = random.Random(1)
    yield recorded_hands(chance)
    yield picture(chance)
    yield from asyncio.run(poker_night())


def measure_most():
    """In steps of 50 tables."""
    most, tried = TABLES, []
    while not tried or tried[-1][1] <= 1:
        tried.append((most := most + 50, asyncio.run(wait_at(most))))
    each = "; ".join(f"{tables}: {wait * 1000:.0f} ms" for tables, wait in tried)
    yield "The most tables that keep 99% within 1 s", f"{most - 50} ({each})", "", "", True


def recorded_hands(chance):
    hands = [
        played_out(chance, new_hand(chance, (1500,) * 6), needless_folds=False) for _ in range(200)
    ]
    source = phh.Source(bytes(32), 1, 1)
    text = "".join(phh.write(n, hand, ["p"] * 6, 1, source) for n, hand in enumerate(hands, 1))
    text = re.sub(r"(?m)^_.*\n", "", text)  # pokerkit has no deal to check
    ours = median(seconds(list, replay(history)) for history in phh.read(text))
    theirs = median(seconds(list, history) for history in pokerkit.HandHistory.loads_all(text))
    measured = f"{ours * 1000:.2f} ms ({theirs / ours:.0f}× faster)"
    baseline = f"pokerkit: {theirs * 1000:.1f} ms"
    return (
        "Playing out a recorded six-player hand",
        measured,
        baseline,
        "≥ 10×",
        theirs >= 10 * ours,
    )


def picture(chance):
    pictures = []
    for _ in range(30):
        at = table(started(9, seed=chance.randbytes(32)))
        while at.to_act:
            pictures.append(table_picture.picture(at, at.to_act.entry, {}))
            at = at.move(any_move(chance, at.hand.betting), 0)
    largest = max(len(each.png()) for each in pictures)
    warm = median(seconds(each.png) for each in pictures)
    measured = f"{warm * 1000:.1f} ms, at most {largest / 1000:.0f} kB"
    met = warm <= 0.008 and largest <= 60_000
    return "The table's picture, nine seats, warm", measured, "", "≤ 8 ms, ≤ 60 kB", met


def crowds(discord, how_many, **options):
    """Each in a server of its own."""
    return [Crowd(discord, CHANNEL + n, GUILD + n, **options) for n in range(1, how_many + 1)]


async def paced(act, done):
    """The wait for each reply, at the pace of the tables' moves."""
    waits = []

    async def keep_asking(n):
        due = time.perf_counter() + MOVE_EVERY * n / TABLES
        while not done():
            await asyncio.sleep(due - time.perf_counter())
            due += MOVE_EVERY
            reply = await act()
            waits.append(reply.answered - reply.sent)

    await asyncio.gather(*map(keep_asking, range(TABLES)))
    return waits


def after(duration):
    end = time.perf_counter() + duration
    return lambda: time.perf_counter() > end


def percentile_99(waits):
    return min(quantiles(waits, n=100)[-1], max(waits))  # with few, it would guess at a longer one


async def playing(discord, how_many, duration):
    discord.server.keeps_files = False
    tables = crowds(discord, how_many, think=(0, 2 * MOVE_EVERY), style=steady)
    for crowd in tables:
        await crowd.open(SEATS, pace="long", chips=50_000, clock=600)
    for crowd in tables:
        crowd.play()
    await asyncio.sleep(duration)
    return tables


async def wait_at(how_many):
    with scratch_folder() as folder:
        async with running(POKERBOT, folder) as discord:
            tables = await playing(discord, how_many, 30)
            await asyncio.gather(*(crowd.stop() for crowd in tables))
    waits = [wait for crowd in tables for wait in crowd.waits]
    return percentile_99(waits + [math.inf] * sum(crowd.missed for crowd in tables))


async def poker_night():
    with scratch_folder() as folder:
        async with running(POKERBOT, folder) as discord:
            tables = await playing(discord, TABLES, 60)
            waits = [wait for crowd in tables for wait in crowd.waits]
            missed = sum(crowd.missed for crowd in tables) + sum(wait > 3 for wait in waits)
            for crowd in tables:
                crowd.style = lambda chance: ("Check", "Fold")

            async def memory_after(hands):
                while sum(len(crowd.hands) for crowd in tables) < hands:
                    await asyncio.sleep(1)
                return discord.rss_mb()

            early, late = await memory_after(500), await memory_after(500 + HANDS)
            await asyncio.gather(*(crowd.stop() for crowd in tables))
        async with running(FLOOR, folder, FLOOR_BYTES="22000") as floor:
            floor_waits = await paced(lambda: floor.slash("poker", card="1"), after(30))
            floor_memory = floor.rss_mb()
    slow = percentile_99(waits)
    return [
        (
            "100 tables of six, a press to the next `Your turn`",
            f"{missed} of {len(waits):,} missed; 99% within {slow * 1000:.0f} ms",
            f"floor bot: {percentile_99(floor_waits) * 1000:.0f} ms",
            "none missed; ≤ 200 ms",
            not missed and slow <= 0.2,
        ),
        (
            "Memory at 100 tables",
            f"{late:.1f} MiB ({late / floor_memory:.2f}×); {late / early - 1:+.1%} in 2,000 hands",
            f"floor bot: {floor_memory:.1f} MiB",
            "flat (≤ 5%)",
            late <= 1.05 * early,
        ),
    ]
