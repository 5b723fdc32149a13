"""A connection whose values go in by name and whose rows come out by name."""

import sqlite3
from functools import cache
from typing import Any

Row = sqlite3.Row


class Sql:
    def __init__(self, connection: sqlite3.Connection) -> None:
        connection.row_factory = Row
        self.connection = connection

    def run(self, statement: str, **values: object) -> list[Row]:
        return self.connection.execute(statement, values).fetchall()

    def one(self, statement: str, **values: object) -> Row | None:
        return next(iter(self.run(statement, **values)), None)

    def value(self, statement: str, **values: object) -> Any:
        """For a query with one column: its first value, or None."""
        row = self.one(statement, **values)
        return row[0] if row else None

    def insert(self, table: str, /, **row: object) -> None:
        self.connection.execute(_insert(table, tuple(row)), row)

    def update(self, table: str, key: dict[str, Any], /, **changes: object) -> None:
        self.connection.execute(_update(table, tuple(key), tuple(changes)), key | changes)

    def save(self, table: str, key: dict[str, Any], /, **row: object) -> None:
        """Inserts a row, or updates the one with this key. REPLACE would delete its children."""
        self.connection.execute(_upsert(table, tuple(key), tuple(row)), key | row)


@cache
def _insert(table: str, columns: tuple[str, ...]) -> str:
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES (:{', :'.join(columns)})"


@cache
def _update(table: str, key: tuple[str, ...], columns: tuple[str, ...]) -> str:
    return f"UPDATE {table} SET {', '.join(_equal(columns))} WHERE {' AND '.join(_equal(key))}"


@cache
def _upsert(table: str, key: tuple[str, ...], columns: tuple[str, ...]) -> str:
    changes = ", ".join(_equal(columns))
    insert = _insert(table, key + columns)
    return f"{insert} ON CONFLICT ({', '.join(key)}) DO UPDATE SET {changes}"


def _equal(columns: tuple[str, ...]) -> list[str]:
    return [f"{column} = :{column}" for column in columns]
