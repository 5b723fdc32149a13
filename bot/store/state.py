"""What the bot remembers about itself."""

from bot.store.database import Database


async def command_server(database: Database) -> int | None:
    """The one server where the commands were last registered, if they were not global."""
    async with database.read() as sql:
        server_id: int | None = (await sql.one("SELECT command_server FROM state"))[0]
        return server_id


async def set_command_server(database: Database, server_id: int | None) -> None:
    async with database.write() as sql:
        await sql.run("UPDATE state SET command_server = ?", server_id)
