"""Goes through a finished event's hands, once."""

from bot.chat.context import ServerContext
from bot.games.holdem.store import counts, hands, rows
from bot.games.holdem.store.hands import PastHands
from bot.poker.holdem.analysis import counting
from bot.poker.holdem.analysis.counting import EventCounts
from bot.store.jobs import Job


async def count(server: ServerContext, number: int) -> None:
    event = await server.read(rows.load, number)
    if not (event and event.hands) or await server.read(counts.is_counted, number):
        return
    counted = await server.run_apart(_counted, await server.read(hands.every, event))
    # One at a time, so that other servers get their turns in between.
    by_hand = [await server.run_apart(counting.all_ins, hand) for hand in counted.early_ends]
    await server.write(counts.save, event, counted, [each for some in by_hand for each in some])


async def count_earlier_events(server: ServerContext, job: Job) -> None:
    """An upgrade sets this job."""
    last: int | None = 0
    while last := await server.read(counts.next_uncounted, last or 0):
        await count(server, last)


def _counted(past: PastHands) -> EventCounts:
    return counting.counted(each.hand for each in past)
