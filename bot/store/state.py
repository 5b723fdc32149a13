"""What the bot remembers about itself."""

from bot.store.sql import Sql


def next_number(sql: Sql) -> int:
    """Every hand and match has its own, so an old button fits no new one."""
    sql.run("UPDATE state SET last_hand_number = last_hand_number + 1")
    return int(sql.value("SELECT last_hand_number FROM state"))


def command_server(sql: Sql) -> int | None:
    """The one server where the commands were last registered, if they were not global."""
    server_id: int | None = sql.value("SELECT command_server FROM state")
    return server_id


def set_command_server(sql: Sql, server_id: int | None) -> None:
    sql.run("UPDATE state SET command_server = :server_id", server_id=server_id)
