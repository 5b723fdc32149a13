"""Ranks players by their totals. It reads only indexes, so a huge server's top page is quick."""

from typing import Literal, NamedTuple

from bot.poker.hand import Player
from bot.poker.record import Record
from bot.store import players, totals
from bot.store.sql import Row, Sql

PAGE_SIZE = 10

Score = Literal["wins", "points", "best_streak", "rating"]
"""These columns of the totals have an index to rank by."""

_RANKED = "server_id = :server_id AND game = :game AND period = :period"
_MORE_WINS = """
    SELECT total(players) FROM win_counts
    WHERE server_id = :server_id AND game = :game AND wins > :score
"""
_TOTALS_SINCE = """(
    SELECT totals.* FROM players CROSS JOIN totals USING (user_id, server_id)
    WHERE players.server_id = :server_id AND deletions_before >= {serial}
)"""


class LeaderboardRow(NamedTuple):
    """Holds one player's standing. `rank` is None while they have too few hands to be ranked."""

    rank: int | None
    player: Player
    record: Record
    score: float | None


class Page(NamedTuple):
    """Holds one page of a leaderboard. Counting the pages would mean reading all of them."""

    standings: list[LeaderboardRow]
    more: bool


class Ranking:
    """Ranks one server's players of one game in one period, by one score."""

    def __init__(self, sql: Sql, server_id: int, game: str, score: Score, period: str) -> None:
        self._sql, self._score = sql, score
        self._scope = {"server_id": server_id, "game": game, "period": period}

    async def page(self, number: int) -> Page:
        """Returns a page, counting from 1. Equal scores share a rank, even across pages."""
        skipped = (number - 1) * PAGE_SIZE
        rows = await self._sql.run(
            f"""SELECT score, user_id, server_id, name, {totals.COLUMNS}
                FROM (
                    SELECT {self._score} AS score, user_id, server_id, game, period
                    FROM {await self._totals()}
                    WHERE {_RANKED} AND {self._score} IS NOT NULL
                    ORDER BY {self._score} DESC, user_id LIMIT :limit OFFSET :skipped
                )
                CROSS JOIN totals USING (user_id, server_id, game, period)
                CROSS JOIN players USING (user_id, server_id)
                ORDER BY score DESC, user_id""",
            **self._scope,
            limit=PAGE_SIZE + 1,
            skipped=skipped,
        )
        standings = []
        rank_by_score: dict[float, int] = {}
        if rows:
            # The first row may tie with rows of the page before, so its rank has to be counted.
            rank_by_score[rows[0]["score"]] = await self._rank(rows[0]["score"])
        for place, row in enumerate(rows[:PAGE_SIZE], skipped + 1):
            rank = rank_by_score.setdefault(row["score"], place)
            standings.append(_standing(rank, row))
        return Page(standings, more=len(rows) > PAGE_SIZE)

    async def standing(self, user_id: int) -> LeaderboardRow | None:
        """Returns None for someone who has not played this game in the period."""
        row = await self._sql.one(
            f"""SELECT {self._score} AS score, user_id, server_id, name, {totals.COLUMNS}
                FROM totals JOIN visible_players USING (user_id, server_id)
                WHERE {_RANKED} AND user_id = :user_id""",
            **self._scope,
            user_id=user_id,
        )
        if row is None:
            return None
        if row["score"] is None:
            return _standing(None, row)
        return _standing(await self._rank(row["score"]), row)

    async def is_ranked(self, user_id: int) -> bool:
        """Returns whether the player has a rank, without counting the players who are ahead."""
        row = await self._sql.one(
            f"""SELECT 1 FROM totals JOIN visible_players USING (user_id, server_id)
                WHERE {_RANKED} AND user_id = :user_id AND {self._score} IS NOT NULL""",
            **self._scope,
            user_id=user_id,
        )
        return row is not None

    async def _rank(self, score: float) -> int:
        ranked = await self._totals()
        ahead = f"SELECT count(*) FROM {ranked} WHERE {_RANKED} AND {self._score} > :score"
        if (ranked, self._score, self._scope["period"]) == ("totals", "wins", "all"):
            # `win_counts` says how many players have each number of wins, which is far quicker.
            ahead = _MORE_WINS
        return int(await self._sql.value(ahead, **self._scope, score=score)) + 1

    async def _totals(self) -> str:
        """Returns the SQL for the totals to rank.

        While a whole server is being deleted, only those who have played since then are ranked.
        """
        since = "SELECT max(serial) FROM deletions WHERE user_id IS NULL AND server_id = :server_id"
        serial = await self._sql.value(since, **self._scope)
        if serial:
            return _TOTALS_SINCE.format(serial=serial)
        return "totals"


def _standing(rank: int | None, row: Row) -> LeaderboardRow:
    return LeaderboardRow(rank, players.from_row(row), totals.record_from(row), row["score"])
