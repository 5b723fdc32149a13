"""Reads leaderboards from the totals, through their indexes alone."""

from typing import NamedTuple

from bot.poker.boards import PAGE_SIZE, Board, Standing
from bot.poker.hand import Player
from bot.poker.periods import Period
from bot.store.database import Transaction
from bot.store.rows import RECORD_COLUMNS, record_from

_SCORES = {
    Board.WINS: "wins",
    Board.WIN_RATE: "rating",
    Board.POINTS: "points",
    Board.STREAK: "best_streak",
    Board.ACCURACY: "rating",
    Board.DUELS: "points",
}
_ON_BOARD = "server_id = ?1 AND game = ?2 AND period = ?3"


class Page(NamedTuple):
    standings: list[Standing]
    more: bool  # not a page count, which would mean reading the whole board


class Leaderboard:
    """One server's board for the period that holds `now`."""

    def __init__(
        self, sql: Transaction, server_id: int, board: Board, period: Period, now: int
    ) -> None:
        self._sql, self._server_id = sql, server_id
        self._score = _SCORES[board]
        self._scope = server_id, board.game, period.key(now)

    async def page(self, number: int) -> Page:
        """Pages count from 1. Equal scores share a rank, across pages too."""
        skipped = (number - 1) * PAGE_SIZE
        rows = await self._sql.run(
            f"""SELECT score, user_id, name, {RECORD_COLUMNS}
                FROM (
                    SELECT {self._score} AS score, user_id, server_id, game, period FROM totals
                    WHERE {_ON_BOARD} AND {self._score} IS NOT NULL
                    ORDER BY {self._score} DESC, user_id LIMIT ?4 OFFSET ?5
                )
                CROSS JOIN totals USING (user_id, server_id, game, period)
                CROSS JOIN players USING (user_id, server_id)
                ORDER BY score DESC, user_id""",
            *self._scope,
            PAGE_SIZE + 1,
            skipped,
        )
        ranks = {rows[0][0]: await self._rank(rows[0][0])} if rows else {}
        standings = []
        for place, row in enumerate(rows[:PAGE_SIZE], skipped + 1):
            score, user_id, name = row[:3]
            player = Player(user_id, self._server_id, name)
            standings.append(Standing(ranks.setdefault(score, place), player, record_from(row[3:])))
        return Page(standings, more=len(rows) > PAGE_SIZE)

    async def standing(self, user_id: int) -> Standing | None:
        """None for someone with no hands of this game in the period."""
        row = await self._sql.one(
            f"""SELECT {self._score}, name, {RECORD_COLUMNS}
                FROM totals JOIN players USING (user_id, server_id)
                WHERE {_ON_BOARD} AND user_id = ?4""",
            *self._scope,
            user_id,
        )
        if row is None:
            return None
        score, name = row[:2]
        rank = None if score is None else await self._rank(score)
        return Standing(rank, Player(user_id, self._server_id, name), record_from(row[2:]))

    async def _rank(self, score: float) -> int:
        ahead = f"SELECT count(*) FROM totals WHERE {_ON_BOARD} AND {self._score} > ?4"
        return int((await self._sql.one(ahead, *self._scope, score))[0]) + 1


async def servers(sql: Transaction) -> list[int]:
    """Every server with a player, leaving out direct messages."""
    rows = await sql.run(
        "SELECT DISTINCT server_id FROM players WHERE server_id != user_id ORDER BY server_id"
    )
    return [server_id for (server_id,) in rows]
