"""Stores who has asked to open a finished event's cards, and whether they have been opened."""

from collections.abc import Callable

from bot.poker.holdem.event.closed_cards import Consent
from bot.store.sql import Sql


async def read(sql: Sql, number: int) -> Consent:
    is_opened = await sql.value("SELECT is_opened FROM holdem_events WHERE number = :n", n=number)
    asked = await sql.run("SELECT entry FROM holdem_seats WHERE event = :n AND asks", n=number)
    return Consent(bool(is_opened), frozenset(entry for (entry,) in asked))


async def change(sql: Sql, number: int, step: Callable[[Consent], Consent]) -> int | None:
    """Applies a step. If that opens the cards, returns the id of the event's channel."""
    before = await read(sql, number)
    after = step(before)
    for entry in before.asked ^ after.asked:
        seat = {"event": number, "entry": entry}
        await sql.update("holdem_seats", seat, asks=entry in after.asked)
    if before.is_opened or not after.is_opened:
        return None
    channel_id: int | None = await sql.value(
        "UPDATE holdem_events SET is_opened = 1 WHERE number = :n RETURNING channel_id", n=number
    )
    return channel_id
