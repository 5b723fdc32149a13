"""Replays a finished event's hands to count how each person played, and to find its highlights."""

from bot.chat.context import ServerContext
from bot.games.holdem.store import counts, hands
from bot.games.holdem.store.hands import PastHands
from bot.poker.holdem.analysis import counting
from bot.poker.holdem.analysis.counting import AllIn, EventCounts
from bot.poker.holdem.event.event import Event
from bot.store import matches
from bot.store.sql import Sql


async def count(server: ServerContext, event: Event) -> None:
    """Counts the event and stores the counts. Calling this a second time changes nothing.

    Raises `Unreadable` if a stored hand is damaged, so that the referee stops trying.
    """
    if not event.hands:
        return
    past_hands = await server.read(_read_hands, event)
    event_counts = await server.run_apart(_count_hands, event.number, past_hands)
    all_ins: list[AllIn] = []
    # Each hand is sent to the worker alone, so that other servers get their turns in between.
    for hand in event_counts.early_ends:
        all_ins += await server.run_apart(counting.all_ins, hand)
    await server.write(counts.save, event, event_counts, all_ins)


async def _read_hands(sql: Sql, event: Event) -> PastHands:
    with matches.loading(event.number):
        return await hands.every(sql, event)


def _count_hands(number: int, past_hands: PastHands) -> EventCounts:
    with matches.loading(number):
        return counting.counted(past.hand for past in past_hands)
