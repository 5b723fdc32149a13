"""Hold'em: the engine, the picture, and 100 tables on the real process."""

import asyncio
import random
import re
import time
from functools import partial
from statistics import median, quantiles

import pokerkit
from bot.games.holdem.views.hand_view import HandView

from benchmarks.engine import seconds
from benchmarks.wire import FLOOR, POKERBOT, running, scratch_folder
from bot.poker.holdem.history import phh
from bot.poker.holdem.history.replay import replay
from tests.host import until
from tests.poker.holdem.play import any_move, new_hand, played_out
from tests.poker.holdem.test_table import started
from tests.standin import CHANNEL, GUILD

TABLES, SEATS, HANDS, MOVE_EVERY = 100, 6, 2000, 2


def measure():
    chance = random.Random(1)
    yield recorded_hands(chance)
    yield picture(chance)
    yield from asyncio.run(poker_night())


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
        table = started(9, seed=chance.randbytes(32))
        while table.to_act:
            table = table.move(any_move(chance, table.hand.betting), 0)
            pictures.append(HandView(table).reply().picture)
    largest = max(len(each.png()) for each in pictures)
    warm = median(seconds(each.png) for each in pictures)
    measured = f"{warm * 1000:.1f} ms, at most {largest / 1000:.0f} kB"
    met = warm <= 0.008 and largest <= 60_000
    return "The table's picture, nine seats, warm", measured, "", "≤ 8 ms, ≤ 60 kB", met


class Tables:
    """Finds each channel's newest table among the stand-in's messages."""

    def __init__(self, discord):
        self.discord, self.newest, self.hands = discord, {}, 0
        show = discord._show

        def noting(reply, body, files, final=True):
            show(reply, body, files, final)
            reply.files = [(name, b"") for name, _ in reply.files]  # or they would fill the memory
            if reply.kind != 9 and reply.controls and not reply.private:
                before = self.newest.get(reply.channel)
                if before is None or reply.message_id >= before.message_id:
                    self.hands += bool(before) and reply.message_id > before.message_id
                    self.newest[reply.channel] = reply

        discord._show = noting

    async def open(self, n, seats=SEATS, **options):
        discord, where = self.discord, {"guild": GUILD + 1 + n, "channel": CHANNEL + 1 + n}
        lobby = await discord.slash("holdem", pace="long", wait=30, **where, **options)
        for who in range(2, seats + 1):
            await discord.press(lobby, "Join", who, wait=30)
        if any(control["label"] == "Start" for control in self.of(n).controls):
            await discord.press(lobby, "Start", wait=30)

    def of(self, n):
        return self.newest[CHANNEL + 1 + n]

    async def move(self, n, *labels):
        """The first of these moves that is on offer. None if nobody is to act."""
        table = self.of(n)
        if found := re.search(r"Player(\d+)x\*\* to act", table.text):
            offered = [control["label"] for control in table.controls if not control["disabled"]]
            label = next(each for start in labels for each in offered if each.startswith(start))
            return await self.discord.press(table, label, int(found[1]), wait=10)
        return None


async def paced(act, done, every=MOVE_EVERY):
    """The wait for each reply, with each table moving at this pace. A missed one counts as 10 s."""
    waits = []

    async def keep_moving(n):
        due = time.perf_counter() + every * n / TABLES
        while not done():
            await asyncio.sleep(due - time.perf_counter())
            due += every
            try:
                if reply := await act(n):
                    assert reply.files, reply.text
                    waits.append(reply.answered - reply.sent)
            except TimeoutError:
                waits.append(10)

    await asyncio.gather(*map(keep_moving, range(TABLES)))
    return waits


def after(duration):
    end = time.perf_counter() + duration
    return lambda: time.perf_counter() > end


def percentile_99(waits):
    return quantiles(waits, n=100)[-1]


async def poker_night():
    chance = random.Random(1)
    with scratch_folder() as folder:
        async with running(POKERBOT, folder) as discord:
            tables = Tables(discord)
            for n in range(TABLES):
                await tables.open(n)
            await until(lambda: tables.hands >= TABLES)

            def move(n, folds=12):
                wish = chance.choices(["Fold", "Call", "Raise to", "Bet"], [folds, 6, 1, 1])[0]
                return tables.move(n, *["Check"] * (wish == "Fold"), wish, "Call", "Check")

            waits = await paced(move, after(60))
            short_hands = partial(paced, partial(move, folds=200), every=1)
            await short_hands(lambda: tables.hands >= 500)
            early = discord.rss_mb()
            await short_hands(lambda: tables.hands >= 500 + HANDS)
            late = discord.rss_mb()
        async with running(FLOOR, folder, FLOOR_BYTES="22000") as floor:
            floor_waits = await paced(lambda n: floor.slash("poker", card="1"), after(30))
            floor_memory = floor.rss_mb()
    missed, slow = sum(wait > 3 for wait in waits), percentile_99(waits)
    return [
        (
            "100 tables, press to updated table",
            f"{missed} of {len(waits):,} missed; 99% within {slow * 1000:.0f} ms",
            f"floor bot: {percentile_99(floor_waits) * 1000:.0f} ms",
            "none missed; ≤ 100 ms",
            not missed and slow <= 0.1,
        ),
        (
            "Memory at 100 tables",
            f"{late:.1f} MiB ({late / floor_memory:.2f}×); {late / early - 1:+.1%} in 2,000 hands",
            f"floor bot: {floor_memory:.1f} MiB",
            "≤ 2×, flat (≤ 5%)",
            late <= 2 * floor_memory and late <= 1.05 * early,
        ),
    ]
