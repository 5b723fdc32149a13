"""The real process over a loopback websocket and HTTP, beside a bot that does no work."""

import asyncio
import os
import sys
import time
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.support.host.process import ProcessHost

POKERBOT = [sys.executable, "-m", "bot", "run"]
FLOOR = [sys.executable, str(Path(__file__).with_name("floor_bot.py"))]
IN_FLIGHT, PLAYERS, ROUNDS, HANDS_A_ROUND = 50, 1000, 9, 2000


def scratch_folder():
    """On the disk that the benchmark is run from, since the temporary folder may be in memory."""
    return TemporaryDirectory(prefix=".benchmark-", dir=Path.cwd())


@asynccontextmanager
async def running(command, folder, **more):
    unset = {name: None for name in os.environ if name.startswith(("POKER_", "DISCORD_GUILD"))}
    settings = unset | {"FLOOR_RICH": "1", "POKER_HANDS_PER_MINUTE": "1000000"} | more
    settings["POKER_BACKUPS"] = "off"  # or each start would begin with one
    async with ProcessHost() as discord:
        await discord.start(command, folder, **settings)
        yield discord


async def hand(discord, n):
    reply = await discord.slash("poker", n % PLAYERS + 1, card=str(n % 13 + 1), wait=10)
    assert reply.files and reply.controls, reply.text  # a refusal would be quick, and wrong
    return reply


async def hands_a_second(discord):
    numbers = iter(range(HANDS_A_ROUND))

    async def keep_playing():
        for n in numbers:
            await hand(discord, n)

    start = time.perf_counter()
    await asyncio.gather(*(keep_playing() for _ in range(IN_FLIGHT)))
    elapsed = time.perf_counter() - start
    discord.replies.clear()
    discord.messages.clear()
    return HANDS_A_ROUND / elapsed


async def burst(discord):
    """How many of 200 answers miss the deadline, and how long the slowest full answer takes."""
    replies = await asyncio.gather(*(hand(discord, n) for n in range(200)), return_exceptions=True)
    waits = [r.answered - r.sent for r in replies if not isinstance(r, BaseException)]
    return len(replies) - len(waits), max(waits)


async def compare():
    with scratch_folder() as one, scratch_folder() as other, scratch_folder() as cold:
        async with running(POKERBOT, cold) as just_started:
            missed, slowest = await burst(just_started)
            size = median(
                len(reply.files[0][1]) for reply in just_started.replies.values() if reply.files
            )
        async with (
            running(POKERBOT, one) as ours,
            running(FLOOR, other, FLOOR_BYTES=str(int(size))) as floor,
        ):
            for discord in (ours, floor):
                await hands_a_second(discord)
            early = ours.rss_mb()
            # In turns, so that a busy moment on the machine falls on both.
            rounds = [
                (await hands_a_second(ours), await hands_a_second(floor)) for _ in range(ROUNDS)
            ]
            late, floor_memory = ours.rss_mb(), floor.rss_mb()
    rate, floor_rate = (median(rates) for rates in zip(*rounds, strict=True))
    return [
        (
            "`/poker` hands, 50 in flight",
            f"{rate:,.0f} a second ({rate / floor_rate:.2f}×)",
            f"floor bot: {floor_rate:,.0f}",
            "≥ 0.4×",
            rate >= 0.4 * floor_rate,
        ),
        (
            "200 players at once, cold",
            f"{missed} missed; slowest {slowest:.2f} s",
            "Discord's 3 s",
            "none missed",
            not missed,
        ),
        (
            "Memory after 20,000 hands",
            f"{late:.1f} MiB ({late / floor_memory:.2f}×)",
            f"floor bot: {floor_memory:.1f} MiB",
            "≤ 1.75×",
            late <= 1.75 * floor_memory,
        ),
        (
            "Memory growth since 2,000 hands",
            f"{late / early - 1:+.1%}",
            f"{early:.1f} MiB",
            "flat (≤ 5%)",
            late <= 1.05 * early,
        ),
    ]


def measure():
    return asyncio.run(compare())
