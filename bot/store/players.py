"""Who has played, and the secret seed that waits for each one's next hand."""

import secrets
from typing import NamedTuple

from bot.poker.dealer import SEED_BYTES, commitment
from bot.poker.hand import Player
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
    secret: bytes
    next_commitment: str  # to the seed that has taken its place


def key(player: Player) -> dict[str, int]:
    """The values for `IS_PLAYER`."""
    return {"user_id": player.user_id, "server_id": player.server_id}


def from_row(row: Row) -> Player:
    return Player(row["user_id"], row["server_id"], row["name"])


def new_seed() -> bytes:
    return secrets.token_bytes(SEED_BYTES)


async def enrol(sql: Sql, player: Player) -> None:
    """Makes the row that all else about a person hangs from, or notes their latest name."""
    await finish_deletion(sql, player)
    await sql.run(_SAVE, **key(player), name=player.name, seed=new_seed())


async def take_seed(sql: Sql, player: Player, waiting: bytes | None = None) -> Seed:
    """Enrols the player and spends their committed seed, so that no two hands share one.

    Pass that seed if it has been read already, or an empty one for someone new.
    """
    if waiting is None:
        waiting = await _waiting(sql, player)
    seed, following = waiting or new_seed(), new_seed()
    await sql.run(f"{_SAVE}, seed = :seed", **key(player), name=player.name, seed=following)
    return Seed(seed, commitment(following))


async def replace_seeds(sql: Sql) -> None:
    """Everyone's, which breaks the commitments that they were shown."""
    found = await sql.run("SELECT user_id, server_id FROM players")
    rows = [dict(row) | {"seed": new_seed()} for row in found]
    await sql.connection.executemany(f"UPDATE players SET seed = :seed WHERE {IS_PLAYER}", rows)


async def is_visible(sql: Sql, player: Player) -> bool:
    """False for someone who has never played, or whose rows wait to be deleted."""
    return bool(await sql.one(f"SELECT 1 FROM visible_players WHERE {IS_PLAYER}", **key(player)))


async def finish_deletion(sql: Sql, player: Player) -> None:
    """Before a player's change: if a deletion has yet to reach them, their old rows go now."""
    if not await sql.cached("SELECT 1 FROM deletions") or await is_visible(sql, player):
        return
    if await purge(sql, player, _HANDS_AT_ONCE) == _HANDS_AT_ONCE:
        raise Refusal("{}'s old hands are still being deleted. Try again in a minute.", player.name)


async def purge(sql: Sql, player: Player, most: int) -> int:
    """Deletes up to so many hands, and the player too if they had fewer. Returns how many."""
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
    """Forgets someone whom nothing refers to, such as one who was only ever challenged.

    The schema itself says what can refer to a player, so a new table cannot be overlooked.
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


async def servers(sql: Sql) -> list[int]:
    """Every server with a player, leaving out direct messages."""
    rows = await sql.run(
        "SELECT DISTINCT server_id FROM players WHERE server_id != user_id ORDER BY server_id"
    )
    return [row["server_id"] for row in rows]


async def _waiting(sql: Sql, player: Player) -> bytes:
    """Empty for someone new."""
    return await sql.value(f"SELECT seed FROM players WHERE {IS_PLAYER}", **key(player)) or b""
