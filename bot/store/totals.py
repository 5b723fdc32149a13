"""Each player's record of a game for each period, kept as they play."""

from datetime import date
from typing import Any

from bot.poker.cards import spell, unspell
from bot.poker.hand import Player
from bot.poker.periods import CURRENT, Period
from bot.poker.record import Record
from bot.store import players
from bot.store.sql import Row, Sql

COLUMNS = ", ".join(Record._fields)

_NO_HANDS = Record()
_OF_PLAYER = f"""
    SELECT period, {COLUMNS} FROM totals
    WHERE {players.IS_PLAYER} AND game = :game AND period IN (:all, :month, :week, :today)
"""


class Totals:
    """One player's records of one game, for the periods that hold a day."""

    def __init__(self, sql: Sql, player: Player, game: str, day: date) -> None:
        self.day = day
        self._sql, self._whose = sql, players.key(player) | {"game": game}
        self._keys = {period.value: period.key(day) for period in CURRENT}
        rows = sql.run(_OF_PLAYER, **self._whose, **self._keys)
        stored = {row["period"]: record_from(row) for row in rows}
        self.records = {period: stored.get(self._keys[period], _NO_HANDS) for period in CURRENT}

    def save(self, period: Period, record: Record, rating: float | None = None) -> None:
        self.records[period] = record
        row = record._asdict() | {"best_hand": spell(record.best_hand), "rating": rating}
        self._sql.save("totals", self._whose | {"period": self._keys[period]}, **row)


def record_from(row: Row) -> Record:
    figures: dict[str, Any] = {name: row[name] for name in Record._fields}
    figures["best_hand"] = unspell(row["best_hand"])
    return Record(**figures)
