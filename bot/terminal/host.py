"""The host's commands on the database. All are safe while people play."""

import asyncio
import sqlite3
import time
from pathlib import Path

from bot.english import count
from bot.games.catalog import LEADERBOARDS, LEAVES
from bot.logs import printable
from bot.names import told_apart
from bot.poker.periods import Period
from bot.poker.refusal import Refusal
from bot.store import deletion, players, schema, servers
from bot.store.database import Database
from bot.store.deletion import Whose


def leaderboard(path: Path, by: str, period: Period, server_id: int | None, page: int) -> None:
    board, now = LEADERBOARDS[by], int(time.time())
    with schema.snapshot(path) as sql:
        pages = {
            server: board.ranking(sql, server, period.key(servers.today(sql, server, now))).page(
                page
            )
            for server in ([server_id] if server_id else players.servers(sql))
        }
    pages = {server: found for server, found in pages.items() if found.standings}
    for server, (standings, more) in pages.items():
        print(f"{board.heading}, {period.words}, in server {server}")
        own = {each.player: each.player.name for each in standings}
        names = told_apart(own, {player: str(player.user_id) for player in own})
        for rank, player, record, _ in standings:
            print(f"{rank:>4}. {printable(names[player]):32}  {board.score(record)}")
        print(f"More with --page {page + 1}\n" if more else "")
    if not pages:
        print("Nobody is on this board yet." if page == 1 else f"There is no page {page}.")


def backup(path: Path, copy: Path) -> None:
    schema.backup(path, copy)
    print(f"Saved {copy}")


def forget(path: Path, user_id: int | None, server_id: int | None) -> None:
    if user_id is None and server_id is None:
        raise Refusal("Say whose data to delete: --user ID, --server ID, or both.")
    schema.require_current(path)
    try:
        with Database.open(path) as database:
            whose = Whose(user_id, server_id)
            done = asyncio.run(deletion.forget(database, whose, time.time(), LEAVES))
    except sqlite3.Error as error:
        raise schema.explained(path, error) from error
    if done.records:
        print(f"Deleted {count(done.records, 'player record')}. Earlier backups still hold them.")
    else:
        print("Nothing is stored under that id.")
