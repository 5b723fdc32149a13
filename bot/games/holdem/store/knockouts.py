"""Who knocked out whom."""

from bot.games.holdem.store import hands
from bot.poker.holdem.event.state import State
from bot.store.sql import Sql


async def record(sql: Sql, event: State) -> None:
    """Only the few hands that left a stack empty are played through."""
    emptied = await sql.run(
        """SELECT number FROM holdem_hands WHERE event = :event
            AND 0 IN (SELECT value FROM json_each(finishing_stacks))""",
        event=event.number,
    )
    for (number,) in emptied:
        hand = await hands.one(sql, event, number)
        assert hand
        for loser, winner in hand.knockouts:
            await sql.run(
                "INSERT OR IGNORE INTO holdem_knockouts VALUES (:event, :winner, :hand, :loser)",
                event=event.number,
                winner=hand.entries[winner],
                hand=number,
                loser=hand.entries[loser],
            )


async def of_event(sql: Sql, number: int) -> dict[int, list[int]]:
    """By entry, those whom it knocked out."""
    select = "SELECT winner, loser FROM holdem_knockouts WHERE event = :event ORDER BY hand"
    found: dict[int, list[int]] = {}
    for winner, loser in await sql.run(select, event=number):
        found.setdefault(winner, []).append(loser)
    return found
