"""Wraps a connection, so that values go in by name and rows come out by name.

Each call is one trip to aiosqlite's thread, which costs more than most statements do.
"""

import sqlite3
from collections.abc import AsyncIterator, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

import aiosqlite

Row = sqlite3.Row
Hooks = TypeVar("Hooks")


class Sql:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        connection.row_factory = Row
        self.connection = connection
        # A change adds a note here for each thing that the running bot must then act on: a
        # `JobAdded`, or a `Match` that has changed. `bot.chat.follow_up` explains the rest.
        self.notes: list[object] = []
        self._cache: dict[tuple[object, ...], Row | None] = {}
        self._hooks: dict[type, Any] = {}

    def add_hooks(self, hooks: object) -> None:
        """Lets a feature take part in the transactions of code that must not import it."""
        self._hooks[type(hooks)] = hooks

    def hooks(self, kind: type[Hooks]) -> Hooks:
        """Returns the hooks of this class. Raises `LookupError` if none have been added."""
        if kind not in self._hooks:
            raise LookupError(f"This connection has no {kind.__name__}. Call `add_hooks` first.")
        hooks: Hooks = self._hooks[kind]
        return hooks

    async def run(self, statement: str, /, **values: object) -> list[Row]:
        """Runs a statement and returns all of its rows."""
        return list(await self.connection.execute_fetchall(statement, values))

    async def one(self, statement: str, /, **values: object) -> Row | None:
        """Runs a statement and returns its first row, or None."""
        return next(iter(await self.run(statement, **values)), None)

    async def value(self, statement: str, /, **values: object) -> Any:
        """Runs a statement and returns the first value of its first row, or None."""
        row = await self.one(statement, **values)
        return row[0] if row else None

    async def cached(self, statement: str, /, **values: object) -> Row | None:
        """Works like `one`, but asks only once in each transaction.

        Code that changes such a row must call `clear_cache`.
        """
        key = statement, *values.values()
        if key not in self._cache:
            self._cache[key] = await self.one(statement, **values)
        return self._cache[key]

    def clear_cache(self) -> None:
        self._cache.clear()

    async def stream(self, statement: str, /, **values: object) -> AsyncIterator[Row]:
        """Yields a query's rows one by one, for results that are too large to hold in memory."""
        async for row in await self.connection.execute(statement, values):
            yield row

    async def script(self, statements: str) -> None:
        """Runs several statements. Call it outside a transaction, since it commits an open one."""
        async with self.connection.executescript(statements):
            pass

    async def insert(self, table: str, /, **row: object) -> None:
        await self.run(_insert(table, tuple(row)), **row)

    async def update(self, table: str, key: dict[str, Any], /, **changes: object) -> None:
        await self.run(_update(table, tuple(key), tuple(changes)), **key, **changes)

    async def save(self, table: str, key: dict[str, Any], /, **row: object) -> None:
        """Inserts a row, or updates the row that has this key.

        It does not use REPLACE, which would delete the rows that refer to the old one.
        """
        await self.run(_upsert(table, tuple(key), (*key, *row), ()), **key, **row)

    async def save_all(
        self,
        table: str,
        key: tuple[str, ...],
        rows: Sequence[Mapping[str, object]],
        changed: tuple[str, ...] = (),
    ) -> None:
        """Saves rows that share their columns. If `changed` is given, only those are updated."""
        if rows:
            statement = _upsert(table, key, tuple(rows[0]), changed)
            await self.connection.executemany(statement, rows)


@cache
def _insert(table: str, columns: tuple[str, ...]) -> str:
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES (:{', :'.join(columns)})"


@cache
def _update(table: str, key: tuple[str, ...], columns: tuple[str, ...]) -> str:
    return f"UPDATE {table} SET {', '.join(_equal(columns))} WHERE {' AND '.join(_equal(key))}"


@cache
def _upsert(
    table: str, key: tuple[str, ...], columns: tuple[str, ...], changed: tuple[str, ...]
) -> str:
    if not changed:
        changed = tuple(column for column in columns if column not in key)
    changes = ", ".join(_equal(changed))
    return f"{_insert(table, columns)} ON CONFLICT ({', '.join(key)}) DO UPDATE SET {changes}"


def _equal(columns: tuple[str, ...]) -> list[str]:
    return [f"{column} = :{column}" for column in columns]
