"""Hold'em from its seats, on the real process, under strict limits and with a slow Discord."""

import asyncio
import time
from contextlib import asynccontextmanager, chdir
from pathlib import Path

from benchmarks.neighbours import poker_waits
from benchmarks.tables import after, percentile_99
from benchmarks.wire import scratch_folder
from tests.support.crowd import Crowd, steady
from tests.support.host.process import ProcessHost
from tests.support.records import query
from tests.support.waiting import until

DELAY, THINK = 0.15, (0.5, 3.5)  # seconds


def measure():
    for run in (nine_people, alone, ninety_people):
        yield from asyncio.run(run())


@asynccontextmanager
async def strict_host():
    with scratch_folder() as folder, chdir(folder):
        async with ProcessHost(strict=True) as host:
            host.server.keeps_files = False
            await host.run()
            await host.join()
            yield host


def turn_waits(what, host, crowd):
    slow, limited = percentile_99(crowd.waits), host.limited.total()
    timeouts = "SELECT count(*) FROM holdem_hands WHERE moves LIKE '%timeout%'"
    [(timed_out,)] = query(Path("poker.db"), timeouts)
    return (
        f"{what}, a press to the next `Your turn`",
        f"99% of {len(crowd.waits):,} within {slow * 1000:.0f} ms; {limited} 429s; "
        f"{timed_out} timeouts",
        f"one request: {DELAY * 1000:.0f} ms",
        "≤ 1 s; no timeout; one 429, which finds the follow-up limit",
        slow <= 1 and limited <= 1 and not timed_out,
    )


async def nine_people():
    async with strict_host() as host:
        host.delay, crowd = DELAY, Crowd(host, think=THINK, style=steady)
        await crowd.open(9, pace="long", chips=50_000)
        host.requests.clear()
        crowd.chat(every=5)
        crowd.play()
        await asyncio.sleep(300)
        await crowd.stop()
        each = len(host.requests) / crowd.moves
        return [
            turn_waits("Nine people", host, crowd),
            ("Requests for a move at that table", f"{each:.1f}", "", "≤ 8", each <= 8),
        ]


async def alone():
    async with strict_host() as host:
        host.delay, crowd = DELAY, Crowd(host, style=steady)
        await crowd.open(1, computers=5, pace="long", chips=50_000)
        crowd.play()
        await asyncio.sleep(120)
        await crowd.stop()
    each = 120 / len(crowd.hands)
    return [("A hand against five computers", f"{each:.1f} s", "", "≤ 6 s", each <= 6)]


async def ninety_people():
    async with strict_host() as host:
        quiet = percentile_99(await poker_waits(host, after(10)))
        host.delay, crowd = DELAY, Crowd(host, think=THINK, style=steady)
        post = await host.slash("tournament", 99, admin=True, chips=5000)
        await crowd.press_all(post, "Enter", range(1, 91))
        started_at = time.perf_counter()
        await host.press(post, "Start", 99, admin=True)
        await until(lambda: len(crowd.cards_seen_at) == 90)
        to_cards = max(crowd.cards_seen_at.values()) - started_at
        crowd.chat(every=5)
        crowd.play()
        beside = percentile_99(await poker_waits(host, after(240))) - DELAY / 2
        await crowd.stop()
        return [
            turn_waits("90 people in one channel", host, crowd),
            (
                "From the start to all 90 seeing their cards",
                f"{to_cards:.1f} s",
                "",
                "≤ 5 s",
                to_cards <= 5,
            ),
            (
                "Another server's `/poker` meanwhile, less the delay",
                f"99% within {beside * 1000:.0f} ms",
                f"no load: {quiet * 1000:.0f} ms",
                "≤ 250 ms",
                beside <= 0.25,
            ),
        ]
