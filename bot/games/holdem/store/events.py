"""Opens tables, changes them, and records how each game ended."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.games.holdem.store import rows
from bot.poker.hand import Player
from bot.poker.holdem.hand import Hand
from bot.poker.holdem.table import Ending, Stage, Table
from bot.poker.holdem.tournament import OPENER, Pace, Seat, Tournament
from bot.poker.record import Record
from bot.poker.refusal import Refusal
from bot.store import matches, players, servers, state
from bot.store.deletion import Whose
from bot.store.hands import Moment, Selection
from bot.store.matches import Match
from bot.store.sql import Sql
from bot.store.totals import Totals

KEY = "holdem"
GONE = "That game is no longer here. Type `/holdem` to open a table."


class SeatedElsewhere(Exception):
    def __init__(self, number: int, channel_id: int) -> None:
        self.number, self.channel_id = number, channel_id


class Terms(NamedTuple):
    pace: Pace
    clock: int
    computers: int


class Change(NamedTuple):
    before: Table
    after: Table


class Showing(NamedTuple):
    table: Table
    previous: Hand | None  # the hand whose message is next to shrink
    points: dict[int, int | None]  # each entry's, once it is over; None where it did not count


class Result(NamedTuple):
    number: int
    finished_at: int
    place: int
    entrants: int
    hands: int
    points: int | None


def match_of(server_id: int, number: int) -> Match:
    return Match(KEY, server_id, number)


async def table_in(sql: Sql, channel_id: int) -> int | None:
    number: int | None = await sql.value(
        "SELECT number FROM holdem_games WHERE channel_id = :channel_id AND stage != 'over'",
        channel_id=channel_id,
    )
    return number


async def open_table(sql: Sql, opener: Player, channel_id: int, terms: Terms, now: float) -> Table:
    """A new lobby, or else the table that the channel has already."""
    if number := await table_in(sql, channel_id):
        return (
            await change(sql, match_of(opener.server_id, number), lambda t: t.back(opener, now))
        ).after
    empty = Table(
        await state.next_number(sql), players.new_seed(), terms.clock, Tournament(terms.pace), now
    )
    await rows.insert(sql, empty, opener.server_id, channel_id)
    seated = replace(empty, game=Tournament(terms.pace, (Seat(OPENER, opener),)))
    filled = seated.add_computers(terms.computers, opener, is_manager=False)
    return (await change(sql, match_of(opener.server_id, empty.number), lambda _: filled)).after


async def change(sql: Sql, match: Match, step: Callable[[Table], Table]) -> Change:
    """Reads the table, makes the step, and saves it with its next deadline."""
    before = await rows.load(sql, match.number)
    if before is None:
        raise Refusal(GONE)
    table = step(before)
    if table != before:
        for newcomer in _people(table) - _people(before):
            await _require_no_seat(sql, newcomer)
            await players.enrol(sql, newcomer)
        await rows.update(sql, before, table)
        for gone in _people(before) - _people(table):
            await players.release(sql, gone)
        if table.stage is Stage.OVER and table.hand:
            await _record_results(sql, match.server_id, table)
        await matches.schedule(sql, match, table.deadline)
    return Change(before, table)


async def advance(sql: Sql, match: Match, now: float) -> Table | None:
    if not await _exists(sql, match):
        return None
    table = (await change(sql, match, lambda table: table.at(now))).after
    await matches.schedule(
        sql, match, table.deadline
    )  # even if unchanged, since `leave` brings it forward
    return table


async def resume(sql: Sql, match: Match, now: float) -> None:
    if await _exists(sql, match):
        await change(sql, match, lambda table: table.resumed(now))


async def leave(sql: Sql, whose: Whose, now: float) -> list[Match]:
    """They leave their tables, and any that still shows their name is shown again."""
    found = await sql.run(
        f"""SELECT user_id, server_id, game FROM holdem_players
            WHERE {whose.where()} AND game IN (SELECT number FROM matches)""",
        **whose._asdict(),
    )
    changed = set()
    for row in found:
        player = Player(row["user_id"], row["server_id"])
        match = match_of(player.server_id, row["game"])
        table = (await change(sql, match, partial(Table.leave, player=player, now=now))).after
        if table.stage is Stage.LOBBY and not table.game.people_playing:
            await change(sql, match, partial(Table.end_early, now=now))
        await matches.schedule(sql, match, now)
        changed.add(match)
    return list(changed)


async def clear(sql: Sql, match: Match) -> None:
    """A lobby that never started leaves no record."""
    table = await rows.load(sql, match.number)
    if table and table.ending is Ending.NEVER_STARTED:
        await sql.run("DELETE FROM holdem_games WHERE number = :number", number=match.number)
        for player in _people(table):
            await players.release(sql, player)


async def showing(sql: Sql, number: int) -> Showing | None:
    table = await rows.load(sql, number)
    if table is None:
        return None
    if table.stage is Stage.OVER:
        found = await sql.run(
            "SELECT entry, points FROM holdem_players WHERE game = :game", game=number
        )
        return Showing(table, table.hand, {row["entry"]: row["points"] for row in found})
    earlier = table.game.hand_number - 1
    return Showing(table, next(await rows.hands(sql, table, earlier)) if earlier > 0 else None, {})


async def finished(sql: Sql, server_id: int, number: int) -> Table | None:
    """Only then may its seed and its cards be shown."""
    over = "stage = 'over' AND hand_number > 0 AND server_id = :server_id AND number = :number"
    found = await sql.one(
        f"SELECT 1 FROM holdem_games WHERE {over}", server_id=server_id, number=number
    )
    table = await rows.load(sql, number) if found else None
    return table if table and _people(table) else None  # with none, it is about to be deleted


async def every_finished(sql: Sql, which: Selection) -> list[Table]:
    found = await sql.run(
        """SELECT DISTINCT server_id, game
            FROM holdem_players CROSS JOIN visible_players USING (user_id, server_id)
            WHERE coalesce(server_id = :server_id, 1) AND day >= :since ORDER BY game""",
        **which._asdict(),
    )
    return [table for row in found if (table := await finished(sql, row["server_id"], row["game"]))]


async def results(sql: Sql, player: Player, until: Moment, limit: int) -> list[Result]:
    """Newest first."""
    found = await sql.run(
        f"""SELECT game AS number, finished_at, place, points,
                (SELECT count(*) FROM holdem_seats WHERE game = mine.game) AS entrants,
                (SELECT hand_number FROM holdem_games WHERE number = mine.game) AS hands
            FROM holdem_players AS mine
            WHERE {players.IS_PLAYER} AND (finished_at, game) <= (:time, :number)
            ORDER BY finished_at DESC, game DESC LIMIT :limit""",
        **players.key(player),
        **until._asdict(),
        limit=limit,
    )
    return [Result(**row) for row in found]


async def places(sql: Sql, player: Player) -> list[int]:
    found = await sql.run(
        f"SELECT place FROM holdem_players WHERE {players.IS_PLAYER} AND place",
        **players.key(player),
    )
    return [row["place"] for row in found]


async def _exists(sql: Sql, match: Match) -> bool:
    """A game goes when the last of its players is deleted."""
    return bool(await sql.one("SELECT 1 FROM holdem_games WHERE number = :n", n=match.number))


def _people(table: Table) -> set[Player]:
    return {seat.player for seat in table.game.seats if seat.player}


async def _require_no_seat(sql: Sql, player: Player) -> None:
    row = await sql.one(
        """SELECT number, channel_id FROM holdem_players AS seat JOIN holdem_games ON number = game
            WHERE user_id = :user_id AND seat.server_id = :server_id AND seated""",
        **players.key(player),
    )
    if row:
        raise SeatedElsewhere(**row)


async def _record_results(sql: Sql, server_id: int, table: Table) -> None:
    now = int(table.since)
    day = await servers.today(sql, server_id, now)
    for seat in table.game.seats:
        if seat.player is None:
            continue
        key, place = players.key(seat.player), table.game.place(seat)
        today = f"SELECT count(points) FROM holdem_players WHERE {players.IS_PLAYER} AND day = :day"
        counts = table.counts_for_points(await sql.value(today, **key, day=str(day)))
        points = table.game.points(seat)
        await sql.update(
            "holdem_players",
            key | {"game": table.number},
            finished_at=now,
            day=str(day),
            place=place,
            points=points if counts else None,
        )
        if counts:
            totals = await Totals.read(sql, seat.player, KEY, day)
            await totals.count(sql, partial(Record.after_game, won=place == 1, points=points))
