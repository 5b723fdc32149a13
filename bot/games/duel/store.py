"""Challenges and running duels."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from bot.poker import challenges
from bot.poker.duel import ANYONE, TIME_LIMIT, Duel, Side, Stage
from bot.poker.hand import Game, Hand, Player
from bot.poker.outage import Outage
from bot.poker.ranking import Outcome
from bot.store import hands, matches, players, servers, state
from bot.store.deletion import DeletionTarget
from bot.store.matches import Match, SetAside, Unreadable
from bot.store.sql import Row, Sql

Move = Callable[[Duel], Duel]

_SELECT = """
    SELECT *,
        (SELECT name FROM players WHERE (user_id, server_id) = (challenger_id, duels.server_id))
            AS challenger_name,
        (SELECT name FROM players WHERE (user_id, server_id) = (opponent_id, duels.server_id))
            AS opponent_name
    FROM duels
"""
_IS_NOT_SET_ASIDE = f"NOT instr(stage, '{matches.SET_ASIDE}')"


class Challenge(NamedTuple):
    duel: Duel
    is_new: bool
    may_ping: bool


class Meeting(NamedTuple):
    """All that there is to show of a duel."""

    duel: Duel | None  # None once it has been cleared away
    finished: list[Hand]  # a side is missing if its player has been deleted
    head_to_head: Counter[Outcome]  # how all their duels have ended for the challenger


def match_of(server_id: int, number: int) -> Match:
    return Match(Game.DUEL, server_id, number)


async def challenge(sql: Sql, challenger: Player, opponent: Player, now: int) -> Challenge:
    """A new challenge, or else the open duel or challenge that stands in its way."""
    theirs = [
        _duel_from(row).at(now)
        for row in await _rows_of(sql, DeletionTarget(challenger.user_id, challenger.server_id))
    ]
    if duel := challenges.blocking_duel(theirs, challenger, opponent):
        post = await matches.post(sql, match_of(challenger.server_id, duel.number))
        never_sent = duel.stage is Stage.CHALLENGED and not (post and post.message_id)
        others = [other for other in theirs if other != duel]
        owed_a_ping = never_sent and duel.opponent.player == opponent
        may_ping = owed_a_ping and challenges.may_ping(others, challenger, opponent, now)
        return Challenge(duel, False, may_ping)
    sides = Side(challenger), Side(opponent)
    duel = Duel(await state.next_number(sql), players.new_seed(), *sides, now, now + TIME_LIMIT)
    await _save(sql, duel)
    return Challenge(duel, True, challenges.may_ping(theirs, challenger, opponent, now))


async def play(sql: Sql, number: int, now: int, move: Move) -> Duel | None:
    """None if it is long over. Only the referee calls time, since only it knows of outages."""
    before = await find(sql, number)
    if before is None:
        return None
    duel = move(before)
    if duel != before:
        await _save(sql, duel)
        if duel.stage is Stage.FINISHED:
            await _settle(sql, duel, min(now, duel.deadline))
    return duel


async def resume(sql: Sql, match: Match, outage: Outage) -> None:
    await play(sql, match.number, int(outage.until), lambda duel: duel.resumed(outage))


async def find(sql: Sql, number: int) -> Duel | None:
    row = await sql.one(f"{_SELECT} WHERE number = :number", number=number)
    return _duel_from(row) if row else None


async def meeting(sql: Sql, match: Match) -> Meeting:
    finished = await hands.numbered(sql, match.server_id, Game.DUEL, match.number)
    outcomes: Counter[Outcome] = Counter()
    if len(finished) == 2:
        rows = await sql.run(
            """SELECT mine.outcome, count(*) AS duels
                FROM hands AS mine JOIN hands AS theirs USING (number)
                WHERE mine.user_id = :user_id AND mine.server_id = :server_id
                    AND mine.game = 'duel' AND theirs.user_id = :other_id
                GROUP BY mine.outcome""",
            **players.key(finished[0].player),
            other_id=finished[1].player.user_id,
        )
        outcomes.update({Outcome(row["outcome"]): row["duels"] for row in rows})
    return Meeting(await find(sql, match.number), finished, outcomes)


async def leave(sql: Sql, whose: DeletionTarget, now: float) -> None:
    """Settles their duels, so that each opponent keeps their result."""
    for row in await _rows_of(sql, whose):
        match = match_of(row["server_id"], row["number"])
        with suppress(Unreadable):  # then it has no result to keep
            await play(sql, match.number, int(now), lambda duel: duel.abandoned_by(whose.user_id))
        await clear(sql, match)
        await matches.schedule(sql, match, now)


async def drop_all(sql: Sql, now: float) -> int:
    """Every challenge and running duel, with no result."""
    found = await sql.run(f"SELECT server_id, number, stage FROM duels WHERE {_IS_NOT_SET_ASIDE}")
    for server_id, number, _ in found:
        await clear(sql, match_of(server_id, number))
        await matches.schedule(sql, match_of(server_id, number), now)
    return sum(row["stage"] == Stage.PLAYING for row in found)


async def clear(sql: Sql, match: Match) -> None:
    """A challenge leaves no record, not even the name of someone who was only challenged."""
    delete = "DELETE FROM duels WHERE number = :number RETURNING challenger_id, opponent_id"
    for user_id in await sql.one(delete, number=match.number) or ():
        if user_id:
            await players.release(sql, Player(user_id, match.server_id))


async def set_aside(sql: Sql, match: Match) -> None:
    await sql.run(
        f"UPDATE duels SET stage = :mark || stage WHERE number = :number AND {_IS_NOT_SET_ASIDE}",
        number=match.number,
        mark=matches.SET_ASIDE,
    )


async def _rows_of(sql: Sql, whose: DeletionTarget) -> list[Row]:
    either = f"({whose.where('challenger_id')}) OR ({whose.where('opponent_id')})"
    select = f"{_SELECT} WHERE ({either}) AND {_IS_NOT_SET_ASIDE} ORDER BY number"
    return await sql.run(select, **whose._asdict())


async def _settle(sql: Sql, duel: Duel, ended: int) -> None:
    """Duels with deleted players count as with every opponent, or deleting would reset the cap."""
    day = await servers.today(sql, duel.challenger.player.server_id, ended)
    finished = []
    for index, (side, other) in enumerate((duel.sides, duel.sides[::-1])):
        earlier_today = await sql.value(
            f"""SELECT count(*) FROM hands AS mine
                WHERE {players.IS_PLAYER} AND game = 'duel' AND day = :day AND NOT EXISTS (
                    SELECT 1 FROM visible_hands AS theirs
                    WHERE number = mine.number AND user_id NOT IN (:user_id, :other_id)
                )""",
            **players.key(side.player),
            other_id=other.player.user_id,
            day=str(day),
        )
        finished.append(duel.showdown(ended, earlier_today)[index])
    for hand in finished:
        await hands.add(sql, hand)


async def _save(sql: Sql, duel: Duel) -> None:
    challenger, opponent = duel.sides
    server_id = challenger.player.server_id
    for side in duel.sides[: 1 if duel.is_open_to_anyone else 2]:
        await players.enrol(sql, side.player)
    await sql.save(
        "duels",
        {"number": duel.number},
        server_id=server_id,
        seed=duel.seed,
        challenged_at=duel.challenged_at,
        deadline=duel.deadline,
        stage=duel.stage,
        interaction_id=duel.interaction_id,
        challenger_id=challenger.player.user_id,
        challenger_marks=challenger.marks,
        challenger_drawn=challenger.drawn,
        opponent_id=None if duel.is_open_to_anyone else opponent.player.user_id,
        opponent_marks=opponent.marks,
        opponent_drawn=opponent.drawn,
    )
    await matches.schedule(sql, match_of(server_id, duel.number), duel.deadline)


def _duel_from(row: Row) -> Duel:
    if str(row["stage"]).startswith(matches.SET_ASIDE):
        raise SetAside(row["number"])

    def side(role: str) -> Side:
        player = Player(row[f"{role}_id"] or ANYONE, row["server_id"], row[f"{role}_name"] or "")
        return Side(player, row[f"{role}_marks"], bool(row[f"{role}_drawn"]))

    with matches.loading(row["number"]):
        return Duel(
            number=row["number"],
            seed=row["seed"],
            challenger=side("challenger"),
            opponent=side("opponent"),
            challenged_at=row["challenged_at"],
            deadline=row["deadline"],
            stage=Stage(row["stage"]),
            interaction_id=row["interaction_id"],
        )
