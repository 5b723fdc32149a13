"""Stores a season's finals, who may enter them, and who won.

A final is a one-off night that is always a friendly, which is why it gives no points. Its finalists
are fixed when it is opened. A season can hold another final once the last is over, and its winners
are those of the latest final that anybody won.
"""

from collections.abc import Iterable
from typing import NamedTuple

from bot.poker.hand import Player
from bot.store import players
from bot.store.sql import Row, Sql

_SELECT_FINALS = """
    SELECT finals.*, coalesce(stage != 'over', 0) AS is_open
    FROM season_finals AS finals LEFT JOIN holdem_events ON number = event
"""
_OF_SEASON = "SELECT event FROM season_finals WHERE server_id = :server_id AND season = :season"


class Final(NamedTuple):
    night_number: int
    server_id: int
    season: int
    # Everyone who had this rank or a better one qualified.
    last_rank: int
    # A final is open until it is over or has been called off.
    is_open: bool


async def add(
    sql: Sql, server_id: int, season: int, night_number: int, last_rank: int, who: Iterable[Player]
) -> None:
    await sql.insert(
        "season_finals", event=night_number, server_id=server_id, season=season, last_rank=last_rank
    )
    for player in who:
        await sql.insert("season_finalists", **players.key(player), event=night_number)


async def find(sql: Sql, night_number: int) -> Final | None:
    """Returns None if the night with this number is not a final."""
    row = await sql.one(f"{_SELECT_FINALS} WHERE event = :event", event=night_number)
    return _final_from(row) if row else None


async def of_season(sql: Sql, server_id: int, season: int) -> list[Final]:
    """Returns a season's finals, oldest first, including those that were called off."""
    select = f"{_SELECT_FINALS} WHERE event IN ({_OF_SEASON}) ORDER BY event"
    return [_final_from(row) for row in await sql.run(select, server_id=server_id, season=season)]


async def shuts_out(sql: Sql, night_number: int, player: Player) -> bool:
    """Says whether the night is an open final for which the player has not qualified."""
    final = await find(sql, night_number)
    if final is None or not final.is_open:
        return False
    select = f"""SELECT 1 FROM season_finalists JOIN visible_players USING (user_id, server_id)
        WHERE {players.IS_PLAYER} AND event = :event"""
    return not await sql.one(select, **players.key(player), event=night_number)


async def winners(sql: Sql, server_id: int, season: int) -> list[Player]:
    """Returns who won a season's final. It has several winners if it ended with equal chips."""
    select = f"""SELECT * FROM season_finalists JOIN visible_players USING (user_id, server_id)
        WHERE has_won AND event IN ({_OF_SEASON}) ORDER BY user_id"""
    found = await sql.run(select, server_id=server_id, season=season)
    return [players.from_row(row) for row in found]


async def set_winners(sql: Sql, final: Final, who: Iterable[Player]) -> None:
    """Makes these finalists the season's winners, in place of those of any earlier final."""
    await sql.run(
        f"DELETE FROM season_finalists WHERE has_won AND event IN ({_OF_SEASON})",
        server_id=final.server_id,
        season=final.season,
    )
    for player in who:
        key = players.key(player) | {"event": final.night_number}
        await sql.update("season_finalists", key, has_won=True)


async def forget_finalists(sql: Sql, night_number: int) -> None:
    """Deletes who qualified for a final that nobody can enter any more, except its winners."""
    delete = """DELETE FROM season_finalists WHERE event = :event AND NOT has_won
        RETURNING user_id, server_id"""
    for row in await sql.run(delete, event=night_number):
        await players.release(sql, Player(row["user_id"], row["server_id"]))


async def renumber(sql: Sql, old_number: int, new_number: int) -> None:
    """Lets a final follow its night, which has been opened again under a new number."""
    update = "UPDATE season_finals SET event = :new WHERE event = :old"
    await sql.run(update, old=old_number, new=new_number)


def _final_from(row: Row) -> Final:
    return Final(
        night_number=row["event"],
        server_id=row["server_id"],
        season=row["season"],
        last_rank=row["last_rank"],
        is_open=bool(row["is_open"]),
    )
