"""Each server's puzzle of the day, and each player's attempts."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from typing import NamedTuple

from bot.poker import daily
from bot.poker.cards import spell, unspell
from bot.poker.daily import Answer, Attempt, Position
from bot.poker.hand import Player
from bot.poker.periods import DAY
from bot.poker.record import Record
from bot.poker.refusal import Refusal
from bot.store import memory, players, servers, state
from bot.store.deletion import DeletionTarget
from bot.store.hands import HistoryPosition
from bot.store.sql import Row, Sql
from bot.store.totals import Totals

KEY = "daily"

_OUTLASTS_A_DAY = 26 * 3600  # seconds
_MINE = f"SELECT * FROM daily_attempts WHERE {players.IS_PLAYER}"


class Progress(NamedTuple):
    attempt: Attempt
    run: int  # of days, up to the attempt's own
    next_puzzle_at: int | None  # None if it is out already


async def begin(
    sql: Sql, player: Player, now: int, fresh: Sequence[Position] = ()
) -> Progress | None:
    """The attempt to carry on with. None if today has no puzzle yet and no `fresh` one is given."""
    today = await servers.today(sql, player.server_id, now)
    recent = await sql.run(
        f"{_MINE} AND day IN (:yesterday, :today) ORDER BY day",
        **players.key(player),
        yesterday=str(today - DAY),
        today=str(today),
    )
    for attempt in [await _at(sql, player, _attempt_from(row), now) for row in recent]:
        can_still_count = attempt.answers and not (attempt.is_finished or attempt.is_practice)
        if attempt.day == today or can_still_count:
            return await _progress(sql, player, attempt, now)
    positions = await _puzzle_of(sql, player.server_id, today)
    if not (positions or fresh):
        return None
    if not positions:
        positions = _spell(fresh)
        await sql.save(
            "daily_puzzles", {"server_id": player.server_id}, day=str(today), positions=positions
        )
    is_second = await memory.is_remembered(sql, _has_tried(player, str(today)), now)
    attempt = Attempt(
        await state.next_number(sql), today, _unspell(positions), is_practice=is_second
    )
    await _save(sql, player, attempt, now)
    return await _progress(sql, player, attempt, now)


async def find(sql: Sql, player: Player, number: int, now: int) -> Progress:
    row = await sql.one(f"{_MINE} AND number = :number", **players.key(player), number=number)
    if row is None:
        raise Refusal(
            "That is not your puzzle, or it has been deleted. Type `/daily` for your own."
        )
    return await _progress(sql, player, await _at(sql, player, _attempt_from(row), now), now)


async def play(
    sql: Sql, player: Player, number: int, now: int, move: Callable[[Attempt], Attempt]
) -> Progress:
    before = (await find(sql, player, number, now)).attempt
    attempt = move(before)
    if attempt != before:
        await _save(sql, player, attempt, now)
        if attempt.is_finished and not attempt.is_practice:
            totals = await Totals.read(sql, player, KEY, attempt.day)
            await totals.count(sql, partial(Record.after_result, won=True, points=attempt.score))
    return await _progress(sql, player, attempt, now)


async def share(sql: Sql, player: Player, number: int, now: int) -> Progress:
    progress = await find(sql, player, number, now)
    if not await sql.one(
        f"{_MINE} AND number = :n AND finished_at AND NOT shared", **players.key(player), n=number
    ):
        raise Refusal("A finished puzzle can be shared once.")
    await sql.run("UPDATE daily_attempts SET shared = 1 WHERE number = :number", number=number)
    return progress


async def finished(
    sql: Sql, player: Player, until: HistoryPosition, limit: int
) -> list[tuple[HistoryPosition, Attempt]]:
    """Newest first."""
    rows = await sql.run(
        f"{_MINE} AND (finished_at, number) <= (:time, :number) ORDER BY day DESC LIMIT :limit",
        **players.key(player),
        **until._asdict(),
        limit=limit,
    )
    return [
        (HistoryPosition(row["finished_at"], row["number"]), _attempt_from(row)) for row in rows
    ]


async def leave(sql: Sql, whose: DeletionTarget, now: float) -> None:
    """Someone who has seen today's answers must not come back and score with them."""
    if whose.user_id is not None:
        tried = await sql.run(
            f"""SELECT user_id, server_id, day FROM daily_attempts
                WHERE {whose.where()} AND answers != '[]'
                    AND day >= date(:now, 'unixepoch', '-1 day')""",
            **whose._asdict(),
            now=now,
        )
        for user_id, server_id, day in tried:
            fact = _has_tried(Player(user_id, server_id), day)
            await memory.remember(sql, fact, now, _OUTLASTS_A_DAY)


async def _puzzle_of(sql: Sql, server_id: int, day: date) -> str | None:
    """Finds a day's positions, in an attempt if a wrong clock has replaced the server's puzzle."""
    positions: str | None = await sql.value(
        """SELECT positions FROM daily_puzzles WHERE server_id = :server_id AND day = :day
            UNION ALL
            SELECT positions FROM players CROSS JOIN daily_attempts USING (user_id, server_id)
            WHERE players.server_id = :server_id AND day = :day
            LIMIT 1""",
        server_id=server_id,
        day=str(day),
    )
    return positions


def _has_tried(player: Player, day: str) -> str:
    return f"user {player.user_id} has tried the puzzle of {day} in {player.server_id}"


async def _at(sql: Sql, player: Player, attempt: Attempt, now: int) -> Attempt:
    """An unfinished attempt turns into practice by itself."""
    calendar, _, channel = await servers.setup(sql, player.server_id)
    is_late = daily.is_too_late(attempt.day, calendar, now, posts_winners=bool(channel))
    return replace(attempt, is_practice=True) if is_late and not attempt.is_finished else attempt


async def _progress(sql: Sql, player: Player, attempt: Attempt, now: int) -> Progress:
    if not attempt.is_finished:
        return Progress(attempt, 0, None)
    calendar = (await servers.setup(sql, player.server_id)).calendar
    days = await sql.run(
        f"SELECT day FROM daily_attempts WHERE {players.IS_PLAYER} AND finished_at "
        "AND NOT is_practice",
        **players.key(player),
    )
    run = daily.run_of_days({date.fromisoformat(row["day"]) for row in days}, attempt.day)
    is_todays = attempt.day >= calendar.day(now)
    return Progress(attempt, run, calendar.start_of(attempt.day + DAY) if is_todays else None)


async def _save(sql: Sql, player: Player, attempt: Attempt, now: int) -> None:
    await players.enrol(sql, player)
    await sql.save(
        "daily_attempts",
        {**players.key(player), "day": str(attempt.day)},
        number=attempt.number,
        positions=_spell(attempt.positions),
        answers=json.dumps(attempt.answers),
        marks=attempt.marks,
        is_practice=attempt.is_practice,
        finished_at=now if attempt.is_finished else None,
    )


def _attempt_from(row: Row) -> Attempt:
    return Attempt(
        number=row["number"],
        day=date.fromisoformat(row["day"]),
        positions=_unspell(row["positions"]),
        answers=tuple(Answer(*answer) for answer in json.loads(row["answers"])),
        marks=row["marks"],
        is_practice=bool(row["is_practice"]),
    )


def _spell(positions: Sequence[Position]) -> str:
    return json.dumps([[spell(hand), spell(house)] for hand, house in positions])


def _unspell(stored: str) -> tuple[Position, ...]:
    return tuple(Position(unspell(hand), unspell(house)) for hand, house in json.loads(stored))
