"""The host's commands on the database. All are safe while people play."""

import asyncio
import sqlite3
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TypeVar

from bot.logs import printable
from bot.poker.boards import Board, count
from bot.poker.periods import Period
from bot.poker.refusal import Refusal
from bot.store import boards, deletion, schema
from bot.store.database import Database

T = TypeVar("T")


def leaderboard(path: Path, board: Board, period: Period, server_id: int | None, page: int) -> None:
    async def read(database: Database) -> dict[int, boards.Page]:
        now = int(time.time())
        async with database.read() as sql:
            return {
                server: await boards.Leaderboard(sql, server, board, period, now).page(page)
                for server in ([server_id] if server_id else await boards.servers(sql))
            }

    pages = {server: found for server, found in _using(path, read).items() if found.standings}
    for server, (standings, more) in pages.items():
        print(f"{board.heading}, {period.words}, in server {server}")
        for rank, player, record in standings:
            print(f"{rank:>4}. {printable(player.name):32}  {board.score(record)}")
        print(f"More with --page {page + 1}\n" if more else "")
    if not pages:
        print("Nobody is on this board yet." if page == 1 else f"There is no page {page}.")


def backup(path: Path, copy: Path) -> None:
    schema.backup(path, copy)
    print(f"Saved {copy}")


def forget(path: Path, user_id: int | None, server_id: int | None) -> None:
    if user_id is None and server_id is None:
        raise Refusal("Say whose data to delete: --user ID, --server ID, or both.")
    now = int(time.time())
    done = _using(path, lambda db: deletion.forget(db, now, user_id=user_id, server_id=server_id))
    if done.records:
        print(f"Deleted {count(done.records, 'player record')}. Earlier backups still hold them.")
    else:
        print("Nothing is stored under that id.")


def _using(path: Path, work: Callable[[Database], Awaitable[T]]) -> T:
    async def run() -> T:
        async with Database.open(path) as database:
            return await work(database)

    schema.require_current(path)
    try:
        return asyncio.run(run())
    except sqlite3.Error as error:
        raise schema.explained(path, error) from error
