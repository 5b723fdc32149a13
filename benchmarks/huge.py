"""A server with very many players, of ten hands each."""

import time

from bot.games.again import HandRequest
from bot.games.pick.store import play
from bot.poker.cards import NUMBERED
from bot.poker.hand import Player
from bot.store import schema
from bot.store.connecting import connect
from tests.support.standin import GUILD, uid

_PLAYED = 1000


async def fill(path, players):
    """A thousand play through the bot's own store, and the rest are copies of them."""
    await schema.prepare(path, create=True)
    async with connect(path) as sql:
        now = int(time.time())
        await sql.script("PRAGMA cache_size = -400000; BEGIN")
        for n in range(10 * _PLAYED):
            player = Player(uid(n % _PLAYED), GUILD, f"P{n}")
            await play(sql, HandRequest(player, 10**9 + n, 10**9 + n, now), NUMBERED[n % 13 + 1])
        shifted = {
            "id": "NULL",
            "user_id": f"user_id + :copy * {_PLAYED}",
            "number": f"number + :copy * {10 * _PLAYED}",
        }
        for table in ("players", "hands", "totals"):
            columns = [row["name"] for row in await sql.run(f"PRAGMA table_info({table})")]
            values = ", ".join(shifted.get(column, column) for column in columns)
            originals = f"FROM {table} WHERE user_id < {uid(_PLAYED)}"
            await sql.run(f"CREATE TEMP TABLE original_{table} AS SELECT * {originals}")
            for copy in range(1, players // _PLAYED):
                await sql.run(
                    f"INSERT INTO {table} SELECT {values} FROM original_{table}", copy=copy
                )
        await sql.run("UPDATE state SET last_hand_number = :last", last=10 * players)
        await sql.run("COMMIT")
