"""Deletes people. Foreign keys take their hands and totals along."""

from bot.store.database import Database

_CHOSEN = "(?1 IS NULL OR user_id = ?1) AND (?2 IS NULL OR server_id = ?2)"


async def forget(
    database: Database, *, user_id: int | None = None, server_id: int | None = None
) -> int:
    """One person everywhere, one server, or one person in one server. Counts the records."""
    if user_id is None and server_id is None:
        raise ValueError("name a user, a server or both")
    async with database.write() as sql:
        await sql.run(f"DELETE FROM players WHERE {_CHOSEN}", user_id, server_id)
        records: int = (await sql.one("SELECT changes()"))[0]
    await database.scrub()
    return records
