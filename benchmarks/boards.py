"""Boards and /stats in one huge server, beside the same at a tenth of the size."""

import asyncio
import time
from pathlib import Path
from statistics import median

from benchmarks import huge
from benchmarks.wire import POKERBOT, running, scratch_folder
from bot.clock import Clock
from bot.games.catalog import LEADERBOARDS
from bot.poker.periods import Period
from bot.store.database import Database
from tests.support.records import query
from tests.support.standin import GUILD, uid


async def milliseconds(work):
    times = []
    for _ in range(51):
        start = time.perf_counter()
        await work()
        times.append(time.perf_counter() - start)
    return median(times) * 1000


async def at_size(players):
    with scratch_folder() as folder:
        path = Path(folder, "poker.db")
        await huge.fill(path, players)
        async with Database.open(path, Clock()) as database:

            async def top_page():
                ranking = LEADERBOARDS["points"].ranking
                await database.read(GUILD, lambda sql: ranking(sql, GUILD, Period.ALL).page(1))

            top = await milliseconds(top_page)
        # Last place is the slowest rank to count.
        [(last,)] = query(path, "SELECT user_id FROM totals ORDER BY points, wins LIMIT 1")
        async with running(POKERBOT, folder) as discord:

            async def ask(command, expected, **options):
                assert expected in (await discord.slash(command, last - uid(0), **options)).text

            board = await milliseconds(lambda: ask("leaderboard", "Your rank"))
            stats = await milliseconds(lambda: ask("stats", "Luck"))
        return top, board, stats


def measure():
    small, large = asyncio.run(at_size(10_000)), asyncio.run(at_size(100_000))
    for index, what in ((1, "`/leaderboard` with own rank"), (2, "`/stats` with its chart")):
        baseline = f"a tenth of the size: {small[index]:.1f} ms"
        yield what, f"{large[index]:.1f} ms", baseline, "≤ 20 ms", large[index] <= 20
    baseline = f"a tenth of the size: {small[0]:.2f} ms"
    met = large[0] <= 1.5 * small[0]
    yield "The top page's queries", f"{large[0]:.2f} ms", baseline, "no growth (≤ 1.5×)", met
