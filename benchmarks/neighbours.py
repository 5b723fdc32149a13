"""How long one server waits while another does something heavy."""

import asyncio
import shutil
import sys
import time
from pathlib import Path

from benchmarks import huge
from benchmarks.tables import after, percentile_99
from benchmarks.wire import POKERBOT, running, scratch_folder
from tests.support.records import count
from tests.support.standin import CHANNEL, GUILD

OTHER = GUILD - 1


def measure():
    with scratch_folder() as folder:
        million = Path(folder, "million.db")
        asyncio.run(huge.fill(million, 100_000))
        yield from asyncio.run(reset(million))
        yield asyncio.run(forget(million))
    for scene in (draws, resumed_duels, crowd):
        yield asyncio.run(scene())


async def poker_waits(discord, done):
    """Of a server that plays ten hands a second. Every one must be dealt."""
    hands = []
    while not done():
        hands.append(asyncio.create_task(discord.slash("poker", card="7", guild=OTHER, wait=60)))
        await asyncio.sleep(0.1)
    replies = await asyncio.gather(*hands)
    assert all("House: " in reply.text for reply in replies)
    return [reply.answered - reply.sent for reply in replies]


def within(waits):
    return f"99% within {percentile_99(waits) * 1000:.0f} ms"


async def reset(million):
    with scratch_folder() as folder:
        path = shutil.copy(million, Path(folder, "poker.db"))
        async with running(POKERBOT, folder) as discord:
            await poker_waits(discord, after(10))  # until its pictures are cached
            quiet = await poker_waits(discord, after(10))
            asked, start = await discord.slash("reset", admin=True), time.perf_counter()
            pressed = asyncio.create_task(discord.press(asked, "Delete", admin=True))
            waits = await poker_waits(discord, after(5))
            assert "100,000 players" in (await pressed).text and count(path, "deletions")
            stopping = time.perf_counter()
            assert await discord.stop() == 0
            stopped = time.perf_counter() - stopping
        async with running(POKERBOT, folder) as discord:
            waits += await poker_waits(discord, lambda: not count(path, "deletions"))
            took = time.perf_counter() - start
        assert count(path, "players") == 1
    return [
        (
            "`/reset` clears a million hands",
            f"{within(waits)}; it takes {took:.0f} s",
            f"no load: {within(quiet)}",
            "≤ 250 ms",
            percentile_99(waits) <= 0.25,
        ),
        ("SIGTERM during that", f"{stopped:.2f} s", "", "≤ 5 s", stopped <= 5),
    ]


async def forget(million):
    with scratch_folder() as folder:
        shutil.copy(million, Path(folder, "poker.db"))
        async with running(POKERBOT, folder) as discord:
            command, start = ("-m", "bot", "forget", "--server", str(GUILD)), time.perf_counter()
            forgetting = await asyncio.create_subprocess_exec(
                sys.executable,
                *command,
                cwd=folder,
                env=discord.environment(),
                stdout=asyncio.subprocess.DEVNULL,
            )
            waits = await poker_waits(discord, lambda: forgetting.returncode is not None)
    took = time.perf_counter() - start
    measured = f"none of {len(waits):,} failed, {within(waits)}; it takes {took:.0f} s"
    return "`pokerbot forget --server` does", measured, "", "none fails", not forgetting.returncode


async def draws():
    with scratch_folder() as folder:
        async with running(POKERBOT, folder) as discord:
            tables = [await discord.slash("draw", who) for who in range(1, 301)]
            start = time.perf_counter()
            burst = asyncio.gather(*(discord.press(t, "Draw", t.who, wait=60) for t in tables))
            waits = await poker_waits(discord, burst.done)
            length = max(reply.answered for reply in burst.result()) - start
            assert all("Coach" in reply.text for reply in burst.result())
    measured = f"{within(waits)}, {max(waits) * 1000:.0f} ms at most"
    baseline, met = f"the burst: {length:.1f} s", percentile_99(waits) <= 0.25
    return "300 players press `Draw` at once", measured, baseline, "≤ 250 ms", met


async def resumed_duels():
    with scratch_folder() as folder:
        async with running(POKERBOT, folder) as discord:
            for n in range(500):
                challenge = await discord.slash(
                    "duel", opponent=2, guild=GUILD + n, channel=CHANNEL + n
                )
                await discord.press(challenge, "Accept", 2)
            await discord.stop()
            await discord.start(POKERBOT, folder, POKER_HANDS_PER_MINUTE="0")
            start, shown = time.perf_counter(), set()

            def note_duel(message):
                if "duel is on" in message.text:
                    shown.add(message)

            discord.watchers.append(note_duel)
            waits = await poker_waits(discord, lambda: len(shown) == 500)
            took = time.perf_counter() - start
    measured = f"{max(waits) * 1000:.0f} ms at most; all are shown in {took:.1f} s"
    return "500 duels in 500 servers go on at a start", measured, "", "≤ 1 s", max(waits) <= 1


async def crowd():
    with scratch_folder() as folder:
        async with running(POKERBOT, folder) as discord:
            asked = (discord.slash("poker", who, card="7", wait=15) for who in range(1, 2001))
            await asyncio.gather(*asked, return_exceptions=True)
            await discord.stop()
            texts = [reply.text for reply in discord.replies.values()]
        counted = count(Path(folder, "poker.db"), "hands")
    dealt, refused = (sum(words in text for text in texts) for words in ("House: ", "too busy"))
    measured = (
        f"{dealt} dealt, {refused} refused, {2000 - dealt - refused} missed; "
        f"{counted - dealt} counted and not answered"
    )
    return "2,000 commands at once", measured, "", "none counted and not answered", counted == dealt
