"""The job that finishes the deletions that /forget-me, /reset or the host has begun."""

from bot.chat.context import ServerContext
from bot.store import deletion
from bot.store.jobs import Job

# The write-ahead log cannot be emptied while another program reads it, so the job tries again.
_RETRY_SECONDS = 5


async def finish_deletions(server: ServerContext, job: Job) -> None:
    """Deletes the remaining rows in short steps, and then empties the write-ahead log."""
    while await server.write(deletion.step):
        pass
    while not await server.database.empty_log():
        await server.clock.sleep(_RETRY_SECONDS)
