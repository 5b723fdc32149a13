"""Keeps each player's record of a game for the day, the week, the month and all time."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from bot.poker.cards import spell, unspell
from bot.poker.hand import Player
from bot.poker.periods import CURRENT, Period
from bot.poker.record import Record
from bot.store import players
from bot.store.sql import Row, Sql

COLUMNS = "wins, losses, ties, points, streak, best_streak, expected_wins, accuracy_sum, best_hand"

# With the values from `keys`, this condition finds the rows that `Totals.from_rows` takes.
OF_PLAYER = f"{players.IS_PLAYER} AND game = :game AND period IN (:all, :month, :week, :today)"

_KEY = ("user_id", "server_id", "game", "period")


@dataclass
class Totals:
    """Holds one player's records of one game, for the four periods that a day belongs to."""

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
        """Adds one result to every period. `result` turns a record into the one that follows it."""
        rows = []
        changed = {"rating"}
        for period, before in self.records.items():
            record = self.records[period] = result(before)
            old, new = _to_row(before), _to_row(record)
            changed.update(column for column in new if new[column] != old[column])
            key = players.key(self.player) | {"game": self.game, "period": period.key(self.day)}
            rows.append(key | new | {"rating": rating(record)})
        # Only the columns that changed are named, as SQLite rewrites an index for each one that is.
        await sql.save_all("totals", _KEY, rows, tuple(sorted(changed)))


def keys(player: Player, game: str, day: date) -> dict[str, object]:
    periods = {period.value: period.key(day) for period in CURRENT}
    return {**players.key(player), "game": game, **periods}


def record_from(row: Row) -> Record:
    return Record(
        wins=row["wins"],
        losses=row["losses"],
        ties=row["ties"],
        points=row["points"],
        streak=row["streak"],
        best_streak=row["best_streak"],
        expected_wins=row["expected_wins"],
        accuracy_sum=row["accuracy_sum"],
        best_hand=unspell(row["best_hand"]),
    )


def _to_row(record: Record) -> dict[str, object]:
    return {
        "wins": record.wins,
        "losses": record.losses,
        "ties": record.ties,
        "points": record.points,
        "streak": record.streak,
        "best_streak": record.best_streak,
        "expected_wins": record.expected_wins,
        "accuracy_sum": record.accuracy_sum,
        "best_hand": spell(record.best_hand),
    }
