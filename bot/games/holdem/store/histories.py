"""A finished game as PHH."""

from collections.abc import AsyncIterator, Iterable

from bot.games.holdem import story
from bot.games.holdem.store import rows
from bot.poker.holdem.history import phh
from bot.poker.holdem.table import Table
from bot.store.sql import Sql


async def sections(sql: Sql, tables: Iterable[Table]) -> AsyncIterator[str]:
    """Every hand of these games, numbered as the sections of one .phhs file."""
    section = 0
    for table in tables:
        names = story.names(table.game)
        for hand in await rows.hands(sql, table):
            section += 1
            source = phh.Source(table.seed, table.interaction_id, hand.number)
            yield phh.write(section, hand, [names[e] for e in hand.entries], table.number, source)
