"""Keeps a leaderboard's daily limit in force for a player who is deleted and then plays again."""

from datetime import date
from typing import NamedTuple

from bot.poker.hand import Player
from bot.poker.periods import DAY, Period
from bot.store import memory, servers
from bot.store.deletion import DeletionTarget
from bot.store.sql import Sql
from bot.store.totals import Totals


class DaySoFar(NamedTuple):
    """How many results of one game a player has had today, in one server."""

    player: Player
    day: date
    results: int
    seconds_left: float


async def days_so_far(sql: Sql, whose: DeletionTarget, now: float, game: str) -> list[DaySoFar]:
    """Returns the day of a player who is being deleted, in each server that they are deleted from.

    When a whole server is deleted, everyone starts afresh, so the list is empty.
    """
    if whose.user_id is None:
        return []
    days = []
    for user_id, server_id in await sql.run(
        f"SELECT user_id, server_id FROM visible_players WHERE {whose.where()}", **whose._asdict()
    ):
        player = Player(user_id, server_id)
        calendar = (await servers.setup(sql, server_id)).calendar
        day = calendar.day(now)
        totals = await Totals.read(sql, player, game, day)
        seconds_left = calendar.start_of(day + DAY) - now
        days.append(DaySoFar(player, day, totals.records[Period.TODAY].hands, seconds_left))
    return days


async def remember_use(sql: Sql, whose: DeletionTarget, now: float, game: str, limit: int) -> None:
    """Remembers, until the day ends, how much of the limit a deleted player has used."""
    for player, day, results, seconds_left in await days_so_far(sql, whose, now, game):
        used_earlier = await used_before_deletion(sql, player, game, day, now)
        used = min(limit, used_earlier + results)
        for count in range(used_earlier + 1, used + 1):
            await memory.remember(sql, _has_used(player, game, day, count), now, seconds_left)


async def used_before_deletion(sql: Sql, player: Player, game: str, day: date, now: float) -> int:
    """Returns how much of the day's limit was used by results that have since been deleted."""
    used = 0
    while await memory.is_remembered(sql, _has_used(player, game, day, used + 1), now):
        used += 1
    return used


def _has_used(player: Player, game: str, day: date, count: int) -> str:
    """Returns the fact to remember. Its hash is stored, so its wording must not change."""
    return f"user {player.user_id} has had {count} results of {game} on {day} in {player.server_id}"
