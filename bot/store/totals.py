"""Each player's record of a game for each period, kept as they play."""

from datetime import date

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
        before, self.records[period] = self.records[period], record
        key, is_new = self._whose | {"period": self._keys[period]}, before is _NO_HANDS
        # Only what has changed, since SQLite rewrites an index for each column that is named.
        row = {
            c: new
            for c, new, old in zip(Record._fields, record, before, strict=True)
            if is_new or new != old
        }
        if "best_hand" in row:
            row["best_hand"] = spell(record.best_hand)
        if rating is not None:
            row["rating"] = rating
        if is_new:
            self._sql.insert("totals", **key, **row)
        else:
            self._sql.update("totals", key, **row)


def record_from(row: Row) -> Record:
    *figures, best_hand = (row[name] for name in Record._fields)
    return Record._make((*figures, unspell(best_hand)))
