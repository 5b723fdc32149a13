import asyncio

from bot.worker import Worker


async def test_servers_take_turns_and_each_keeps_its_own_order():
    worker, done = Worker("test", batch=2), []
    jobs = [(1, "a"), (1, "b"), (1, "c"), (2, "x"), (2, "y"), (3, "!")]
    await asyncio.gather(*(worker.do(server, lambda j=job: done.append(j)) for server, job in jobs))
    assert "".join(done) == "ax!byc"


async def test_a_caller_who_gives_up_or_a_job_that_fails_upsets_no_other():
    worker = Worker("test", batch=8)
    jobs = [asyncio.create_task(worker.do(1, lambda n=n: 6 // n)) for n in (1, 0, 2)]
    await asyncio.sleep(0)
    jobs[0].cancel()
    _, failed, result = await asyncio.gather(*jobs, return_exceptions=True)
    assert isinstance(failed, ZeroDivisionError) and result == 3
