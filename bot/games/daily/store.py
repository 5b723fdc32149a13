"""Stores each server's puzzle of the day, and each player's attempts."""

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
from bot.poker.language import say
from bot.poker.periods import DAY
from bot.poker.record import Record
from bot.poker.refusal import Refusal
from bot.store import memory, players, servers, state
from bot.store.deletion import DeletionTarget
from bot.store.hands import HistoryPosition
from bot.store.sql import Row, Sql
from bot.store.totals import Totals

KEY = "daily"

# This is how long the bot remembers that a deleted player has tried a puzzle.
_REMEMBER_TRY_SECONDS = 26 * 3600
_SELECT_OWN = f"SELECT * FROM daily_attempts WHERE {players.IS_PLAYER}"


class Progress(NamedTuple):
    """Holds an attempt, and what is shown beside its score once it is finished."""

    attempt: Attempt
    # This counts the days in a row that the player has scored on, up to the attempt's day.
    days_in_a_row: int
    # This is None if the attempt is unfinished, or if the next puzzle is out already.
    next_puzzle_at: int | None


async def begin(
    sql: Sql, player: Player, now: int, fresh: Sequence[Position] = ()
) -> Progress | None:
    """Returns the attempt that the player should carry on with, or starts today's.

    If today has no puzzle yet, `fresh` becomes the puzzle. If `fresh` is empty too, this returns
    None, and the caller must find some positions and call again.
    """
    today = await servers.today(sql, player.server_id, now)
    recent = await sql.run(
        f"{_SELECT_OWN} AND day IN (:yesterday, :today) ORDER BY day",
        **players.key(player),
        yesterday=str(today - DAY),
        today=str(today),
    )
    for row in recent:
        attempt = await _as_practice_if_late(sql, player, _attempt_from(row), now)
        can_still_count = attempt.answers and not (attempt.is_finished or attempt.is_practice)
        if attempt.day == today or can_still_count:
            return await _progress(sql, player, attempt, now)
    positions = await _puzzle_of(sql, player.server_id, today)
    if not positions:
        if not fresh:
            return None
        positions = _positions_to_json(fresh)
        await sql.save(
            "daily_puzzles", {"server_id": player.server_id}, day=str(today), positions=positions
        )
    is_second_try = await memory.is_remembered(sql, _has_tried(player, str(today)), now)
    attempt = Attempt(
        await state.next_number(sql),
        today,
        _positions_from_json(positions),
        is_practice=is_second_try,
    )
    await _save(sql, player, attempt, now)
    return await _progress(sql, player, attempt, now)


async def find(sql: Sql, player: Player, number: int, now: int) -> Progress:
    """Returns the player's attempt with that number. Raises `Refusal` if there is none."""
    row = await sql.one(f"{_SELECT_OWN} AND number = :number", **players.key(player), number=number)
    if row is None:
        raise Refusal(
            say("That is not your puzzle, or it has been deleted. Type `/daily` for your own.")
        )
    attempt = await _as_practice_if_late(sql, player, _attempt_from(row), now)
    return await _progress(sql, player, attempt, now)


async def play(
    sql: Sql, player: Player, number: int, now: int, move: Callable[[Attempt], Attempt]
) -> Progress:
    """Applies a move to an attempt, and adds the score to the totals if that finishes it."""
    before = (await find(sql, player, number, now)).attempt
    attempt = move(before)
    if attempt != before:
        await _save(sql, player, attempt, now)
        if attempt.is_finished and not attempt.is_practice:
            totals = await Totals.read(sql, player, KEY, attempt.day)
            await totals.count(sql, partial(Record.after_result, won=True, points=attempt.score))
    return await _progress(sql, player, attempt, now)


async def share(sql: Sql, player: Player, number: int, now: int) -> Progress:
    """Notes that an attempt is being shared. Raises `Refusal` if it may not be."""
    progress = await find(sql, player, number, now)
    shareable = await sql.one(
        f"{_SELECT_OWN} AND number = :number AND finished_at AND NOT shared",
        **players.key(player),
        number=number,
    )
    if shareable is None:
        raise Refusal(say("A finished puzzle can be shared once."))
    await sql.run("UPDATE daily_attempts SET shared = 1 WHERE number = :number", number=number)
    return progress


async def finished(
    sql: Sql, player: Player, until: HistoryPosition, limit: int
) -> list[tuple[HistoryPosition, Attempt]]:
    """Returns the player's finished attempts for /history, newest first."""
    rows = await sql.run(
        f"""{_SELECT_OWN} AND (finished_at, number) <= (:time, :number)
            ORDER BY day DESC LIMIT :limit""",
        **players.key(player),
        **until._asdict(),
        limit=limit,
    )
    return [
        (HistoryPosition(row["finished_at"], row["number"]), _attempt_from(row)) for row in rows
    ]


async def leave(sql: Sql, whose: DeletionTarget, now: float) -> None:
    """Remembers which recent puzzles a player who is being deleted has tried.

    Otherwise the player could see the answers, use /forget-me, and come back for a perfect score.
    """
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
            await memory.remember(sql, fact, now, _REMEMBER_TRY_SECONDS)


async def _puzzle_of(sql: Sql, server_id: int, day: date) -> str | None:
    """Returns a day's stored positions, or None if the day has no puzzle.

    A server stores only one puzzle, and a wrong clock can replace it with another day's. The
    positions are then taken from somebody's attempt.
    """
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
    """Returns the fact to remember. Its hash is stored, so its wording must not change."""
    return f"user {player.user_id} has tried the puzzle of {day} in {player.server_id}"


async def _as_practice_if_late(sql: Sql, player: Player, attempt: Attempt, now: int) -> Attempt:
    """Returns the attempt, marked as practice if it is unfinished and its time has run out."""
    setup = await servers.setup(sql, player.server_id)
    posts_winners = bool(setup.results_channel)
    is_late = daily.is_too_late(attempt.day, setup.calendar, now, posts_winners=posts_winners)
    if is_late and not attempt.is_finished:
        return replace(attempt, is_practice=True)
    return attempt


async def _progress(sql: Sql, player: Player, attempt: Attempt, now: int) -> Progress:
    if not attempt.is_finished:
        return Progress(attempt, 0, None)
    calendar = (await servers.setup(sql, player.server_id)).calendar
    rows = await sql.run(
        f"SELECT day FROM daily_attempts WHERE {players.IS_PLAYER} AND finished_at "
        "AND NOT is_practice",
        **players.key(player),
    )
    days_scored = {date.fromisoformat(row["day"]) for row in rows}
    days_in_a_row = daily.run_of_days(days_scored, attempt.day)
    is_todays = attempt.day >= calendar.day(now)
    next_puzzle_at = calendar.start_of(attempt.day + DAY) if is_todays else None
    return Progress(attempt, days_in_a_row, next_puzzle_at)


async def _save(sql: Sql, player: Player, attempt: Attempt, now: int) -> None:
    await players.enrol(sql, player)
    await sql.save(
        "daily_attempts",
        {**players.key(player), "day": str(attempt.day)},
        number=attempt.number,
        positions=_positions_to_json(attempt.positions),
        answers=json.dumps(attempt.answers),
        marks=attempt.marks,
        is_practice=attempt.is_practice,
        finished_at=now if attempt.is_finished else None,
    )


def _attempt_from(row: Row) -> Attempt:
    return Attempt(
        number=row["number"],
        day=date.fromisoformat(row["day"]),
        positions=_positions_from_json(row["positions"]),
        answers=tuple(Answer(*answer) for answer in json.loads(row["answers"])),
        marks=row["marks"],
        is_practice=bool(row["is_practice"]),
    )


def _positions_to_json(positions: Sequence[Position]) -> str:
    return json.dumps([[spell(hand), spell(house)] for hand, house in positions])


def _positions_from_json(stored: str) -> tuple[Position, ...]:
    return tuple(Position(unspell(hand), unspell(house)) for hand, house in json.loads(stored))
