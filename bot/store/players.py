"""Stores who has played, and the secret seed that waits for each player's next hand."""

import secrets
from typing import NamedTuple

from bot.poker.dealer import SEED_BYTES, commitment
from bot.poker.hand import Player
from bot.poker.language import say
from bot.poker.refusal import Refusal
from bot.store.sql import Row, Sql

IS_PLAYER = "user_id = :user_id AND server_id = :server_id"

_HANDS_AT_ONCE = 2000
_SAVE = """
    INSERT INTO players (user_id, server_id, name, seed, deletions_before)
    VALUES (:user_id, :server_id, :name, :seed, (SELECT deletions FROM state))
    ON CONFLICT (user_id, server_id) DO UPDATE SET name = :name
"""


class Seed(NamedTuple):
    """Holds the seed for one hand, and the commitment to the seed that has taken its place."""

    secret: bytes
    next_commitment: str


def key(player: Player) -> dict[str, int]:
    """Returns the values that the condition `IS_PLAYER` needs."""
    return {"user_id": player.user_id, "server_id": player.server_id}


def from_row(row: Row) -> Player:
    return Player(row["user_id"], row["server_id"], row["name"])


def new_seed() -> bytes:
    return secrets.token_bytes(SEED_BYTES)


async def enrol(sql: Sql, player: Player) -> None:
    """Adds the player's row, which all their other rows refer to, or updates their name in it."""
    await finish_deletion(sql, player)
    await sql.run(_SAVE, **key(player), name=player.name, seed=new_seed())


async def take_seed(sql: Sql, player: Player, waiting: bytes | None = None) -> Seed:
    """Enrols the player, and spends their committed seed so that no two hands share it.

    To save a query, pass that seed as `waiting` if it has been read already. Pass empty bytes for
    someone who is known to be new.
    """
    if waiting is None:
        waiting = await _waiting(sql, player)
    seed = waiting or new_seed()
    following = new_seed()
    await sql.run(f"{_SAVE}, seed = :seed", **key(player), name=player.name, seed=following)
    return Seed(seed, commitment(following))


async def replace_seeds(sql: Sql) -> None:
    """Gives every player a new seed, which breaks the commitments that they were shown."""
    found = await sql.run("SELECT user_id, server_id FROM players")
    rows = [dict(row) | {"seed": new_seed()} for row in found]
    await sql.connection.executemany(f"UPDATE players SET seed = :seed WHERE {IS_PLAYER}", rows)


async def is_visible(sql: Sql, player: Player) -> bool:
    """Says whether the player has a row that no deletion is waiting to remove."""
    return bool(await sql.one(f"SELECT 1 FROM visible_players WHERE {IS_PLAYER}", **key(player)))


async def finish_deletion(sql: Sql, player: Player) -> None:
    """Removes a deleted player's old rows now, so that they do not mix with new ones."""
    if not await sql.cached("SELECT 1 FROM deletions") or await is_visible(sql, player):
        return
    if await purge(sql, player, _HANDS_AT_ONCE) == _HANDS_AT_ONCE:
        raise Refusal(
            say("{name}'s old hands are still being deleted. Try again in a minute."),
            name=player.name,
        )


async def purge(sql: Sql, player: Player, most: int) -> int:
    """Deletes up to `most` of the player's hands, and returns how many it deleted.

    If they had fewer than that, it deletes the player too.
    """
    await sql.run(
        f"DELETE FROM hands WHERE id IN (SELECT id FROM hands WHERE {IS_PLAYER} LIMIT :most)",
        **key(player),
        most=most,
    )
    deleted = int(await sql.value("SELECT changes()"))
    if deleted < most:
        await sql.run(f"DELETE FROM players WHERE {IS_PLAYER}", **key(player))
    return deleted


async def next_commitment(sql: Sql, player: Player) -> str:
    return commitment(await _waiting(sql, player))


async def release(sql: Sql, player: Player) -> None:
    """Deletes a player whom no other row refers to, such as one who was only ever challenged.

    It asks the schema which tables can refer to a player, so that a new table cannot be overlooked.
    """
    references = await sql.run(
        """SELECT tables.name AS child, keys."from" AS user_column
            FROM sqlite_master AS tables, pragma_foreign_key_list(tables.name) AS keys
            WHERE tables.type = 'table' AND keys."table" = 'players' AND keys.seq = 0"""
    )
    for reference in references:
        theirs = f"{reference['user_column']} = :user_id AND server_id = :server_id"
        if await sql.one(
            f"SELECT 1 FROM {reference['child']} WHERE {theirs} LIMIT 1", **key(player)
        ):
            return
    await sql.run(f"DELETE FROM players WHERE {IS_PLAYER}", **key(player))


async def how_many(sql: Sql, server_id: int) -> int:
    select = "SELECT count(*) FROM visible_players WHERE server_id = :server_id"
    return int(await sql.value(select, server_id=server_id))


async def servers(sql: Sql) -> list[int]:
    """Returns the id of every server that has a player, leaving out direct messages."""
    rows = await sql.run(
        "SELECT DISTINCT server_id FROM players WHERE server_id != user_id ORDER BY server_id"
    )
    return [row["server_id"] for row in rows]


async def _waiting(sql: Sql, player: Player) -> bytes:
    """Returns the seed for the player's next hand, or empty bytes for someone new."""
    return await sql.value(f"SELECT seed FROM players WHERE {IS_PLAYER}", **key(player)) or b""
