"""Each player's record of a game for each period, kept as they play."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from bot.poker.cards import spell, unspell
from bot.poker.hand import Player
from bot.poker.periods import CURRENT, Period
from bot.poker.record import Record
from bot.store import players
from bot.store.sql import Row, Sql

COLUMNS = ", ".join(Record._fields)

# The rows that `Totals.from_rows` takes, given the values of `keys`.
OF_PLAYER = f"{players.IS_PLAYER} AND game = :game AND period IN (:all, :month, :week, :today)"

_KEY = ("user_id", "server_id", "game", "period")


@dataclass
class Totals:
    """One player's records of one game, for the periods that hold a day."""

    player: Player
    game: str
    day: date
    records: dict[Period, Record]

    @staticmethod
    async def read(sql: Sql, player: Player, game: str, day: date) -> "Totals":
        select = f"SELECT period, {COLUMNS} FROM totals WHERE {OF_PLAYER}"
        return Totals.from_rows(player, game, day, await sql.run(select, **keys(player, game, day)))

    @staticmethod
    def from_rows(player: Player, game: str, day: date, rows: list[Row]) -> "Totals":
        stored = {row["period"]: record_from(row) for row in rows if row["period"]}
        records = {period: stored.get(period.key(day), Record()) for period in CURRENT}
        return Totals(player, game, day, records)

    async def count(
        self,
        sql: Sql,
        result: Callable[[Record], Record],
        rating: Callable[[Record], float | None] = lambda _: None,
    ) -> None:
        """Adds one result to every period."""
        rows, changed = [], {"rating"}
        for period, before in self.records.items():
            record = self.records[period] = result(before)
            figures = zip(Record._fields, before, record, strict=True)
            changed.update(column for column, old, new in figures if old != new)
            key = players.key(self.player) | {"game": self.game, "period": period.key(self.day)}
            stored = {"best_hand": spell(record.best_hand), "rating": rating(record)}
            rows.append(key | record._asdict() | stored)
        # Only what has changed, since SQLite rewrites an index for each column that is named.
        await sql.save_all("totals", _KEY, rows, tuple(sorted(changed)))


def keys(player: Player, game: str, day: date) -> dict[str, object]:
    periods = {period.value: period.key(day) for period in CURRENT}
    return {**players.key(player), "game": game, **periods}


def record_from(row: Row) -> Record:
    *figures, best_hand = (row[name] for name in Record._fields)
    return Record._make((*figures, unspell(best_hand)))
