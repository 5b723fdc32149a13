"""A finished game as PHH."""

from collections.abc import Iterable, Iterator

from bot.games.holdem import story
from bot.games.holdem.store import rows
from bot.poker.holdem.history import phh
from bot.poker.holdem.table import Table
from bot.store.sql import Sql


def sections(sql: Sql, tables: Iterable[Table]) -> Iterator[str]:
    """Every hand of these games, numbered as the sections of one .phhs file."""
    section = 0
    for table in tables:
        names = story.names(table.game)
        for hand in rows.hands(sql, table):
            section += 1
            source = phh.Source(table.seed, table.interaction_id, hand.number)
            yield phh.write(section, hand, [names[e] for e in hand.entries], table.number, source)
