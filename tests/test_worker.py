import asyncio

from bot.fair_queue import FairQueue, while_time_lasts
from bot.worker import Worker


async def test_servers_take_turns_and_each_keeps_its_own_order():
    worker, done = Worker("test", batch=2), []
    jobs = [(1, "a"), (1, "b"), (1, "c"), (2, "x"), (2, "y"), (3, "!")]
    await asyncio.gather(*(worker.do(server, lambda j=job: done.append(j)) for server, job in jobs))
    assert "".join(done) == "ax!byc"


async def test_a_server_that_arrives_during_a_long_batch_does_not_wait_for_all_of_it(longest_batch):
    longest_batch(0)
    worker, done = Worker("test", batch=8), []
    busy = [asyncio.create_task(worker.do(1, lambda j=job: done.append(j))) for job in "abcde"]
    for _ in range(2):  # for them to join the queue, and then for their batch to begin
        await asyncio.sleep(0)
    await asyncio.gather(worker.do(2, lambda: done.append("x")), *busy)
    assert "".join(done) == "axbcde"


async def test_each_server_in_a_long_batch_still_gets_one_job_done(longest_batch):
    longest_batch(0)
    batches = []

    async def run(jobs):
        batches.append("".join(job.work for job in while_time_lasts(jobs)))

    queue = FairQueue(run, batch=4)
    jobs = [(1, "a"), (1, "b"), (1, "c"), (1, "d"), (2, "x"), (3, "!")]
    await asyncio.gather(*(queue.submit(*job) for job in jobs))
    assert batches == ["ax!", "b", "c", "d"]


async def test_a_batch_that_fails_as_a_whole_puts_nothing_back(longest_batch):
    longest_batch(0)
    tried = []

    async def run(jobs):
        tried.extend(job.work for job in while_time_lasts(jobs))
        raise OSError

    queue = FairQueue(run, batch=8)
    ended = await asyncio.gather(queue.submit(1, "a"), queue.submit(1, "b"), return_exceptions=True)
    assert tried == ["a"] and [type(each) for each in ended] == [OSError, OSError]


async def test_a_caller_who_gives_up_or_a_job_that_fails_upsets_no_other():
    worker = Worker("test", batch=8)
    jobs = [asyncio.create_task(worker.do(1, lambda n=n: 6 // n)) for n in (1, 0, 2)]
    await asyncio.sleep(0)
    jobs[0].cancel()
    _, failed, result = await asyncio.gather(*jobs, return_exceptions=True)
    assert isinstance(failed, ZeroDivisionError) and result == 3
