"""Counts how much hold'em is stored, for the host's commands."""

from bot.store.hands import PlayedSoFar
from bot.store.sql import Sql


async def played_so_far(sql: Sql) -> PlayedSoFar:
    hands = await sql.value("SELECT count(*) FROM holdem_hands")
    last_played_at = await sql.value("SELECT max(since) FROM holdem_events WHERE hand_number > 0")
    return PlayedSoFar(hands, last_played_at or 0)


async def events_in(sql: Sql, server_id: int) -> int:
    select = "SELECT count(*) FROM holdem_events WHERE server_id = :server_id"
    return int(await sql.value(select, server_id=server_id))
