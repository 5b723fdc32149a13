"""Lets callers who wait at the same moment share one costly step, such as a commit."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")


class Batcher(Generic[Job, Result]):
    """Nobody waits for a batch to fill: it is whatever arrived during the one before."""

    def __init__(self, do_all: Callable[[list[Job]], Awaitable[list[Result]]], most: int) -> None:
        self._do_all, self._most = do_all, most
        self._waiting: list[tuple[Job, asyncio.Future[Result]]] = []
        self._worker: asyncio.Task[None] | None = None

    async def do(self, job: Job) -> Result:
        """If the batch fails, every job in it raises the error."""
        ticket: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting.append((job, ticket))
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work_until_idle())
        return await asyncio.shield(ticket)  # a caller who gives up must not upset the others

    async def _work_until_idle(self) -> None:
        while batch := self._waiting[: self._most]:
            del self._waiting[: self._most]
            try:
                results = await self._do_all([job for job, _ in batch])
            except Exception as error:
                for _, ticket in batch:
                    ticket.set_exception(error)
            else:
                for (_, ticket), result in zip(batch, results, strict=True):
                    ticket.set_result(result)
