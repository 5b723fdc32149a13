"""The host's commands on the database. All are safe while people play."""

import asyncio
import sqlite3
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TypeVar

from bot.logs import printable
from bot.poker.boards import Board
from bot.poker.periods import Period
from bot.store import boards, schema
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


def _using(path: Path, work: Callable[[Database], Awaitable[T]]) -> T:
    async def run() -> T:
        async with Database.open(path) as database:
            return await work(database)

    schema.prepare(path)
    try:
        return asyncio.run(run())
    except sqlite3.Error as error:
        raise schema.explained(path, error) from error
