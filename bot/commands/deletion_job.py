"""Sees a deletion through."""

from bot.chat.context import ServerContext
from bot.store import deletion
from bot.store.jobs import Job

_READER_LETS_GO = 5  # seconds to wait for that


async def finish_deletions(server: ServerContext, job: Job) -> None:
    while await server.write(deletion.step):
        pass
    while not await server.database.empty_log():
        await server.clock.sleep(_READER_LETS_GO)
