"""Stores what the bot remembers about itself, in the one row of the table `state`."""

from datetime import date

from bot.store.sql import Sql


async def next_number(sql: Sql) -> int:
    """Returns a number that no hand or match has had, so that no old button fits a new one."""
    count_on = "UPDATE state SET last_hand_number = last_hand_number + 1 RETURNING last_hand_number"
    return int(await sql.value(count_on))


async def count_day_run(sql: Sql, today: date) -> None:
    """Counts one more day on which the bot has run, unless today is the last that was counted."""
    await sql.run(
        """UPDATE state SET days_run = days_run + 1, last_day_run = :today
            WHERE last_day_run IS NOT :today""",
        today=today.isoformat(),
    )


async def command_server(sql: Sql) -> int | None:
    """Returns the server where the commands were last registered, or None for everywhere."""
    server_id: int | None = await sql.value("SELECT command_server FROM state")
    return server_id


async def set_command_server(sql: Sql, server_id: int | None) -> None:
    await sql.run("UPDATE state SET command_server = :server_id", server_id=server_id)
