import asyncio

from bot.chat.live import slow_lane
from bot.chat.live.slow_lane import SlowLane
from bot.clock import Clock
from bot.fair_queue import FairQueue


async def busy_queue():
    """With a job in hand until the event is set."""
    done = asyncio.Event()
    queue = FairQueue(lambda jobs: done.wait(), batch=1)
    job = asyncio.create_task(queue.submit(1, None))
    await asyncio.sleep(0)
    return queue, done, job


async def test_what_can_wait_starts_when_there_is_a_gap(monkeypatch):
    monkeypatch.setattr(slow_lane, "_LONGEST_WAIT_SECONDS", 60)
    queue, done, job = await busy_queue()
    waiting = asyncio.create_task(SlowLane(Clock(), queue.idle).wait())
    await asyncio.wait([waiting], timeout=0.02)
    assert not waiting.done()
    done.set()
    await asyncio.wait_for(asyncio.gather(waiting, job), 10)


async def test_it_does_not_wait_for_ever_and_leaves_the_work_in_hand_alone():
    queue, done, job = await busy_queue()
    await asyncio.wait_for(SlowLane(Clock(), queue.idle).wait(), 10)
    done.set()
    assert await asyncio.wait_for(job, 10) is None
