"""Stores challenges and running duels. A finished duel is also stored as a hand for each player."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from bot.poker import challenges
from bot.poker.duel import ANYONE, COUNTED_A_DAY, TIME_LIMIT, Duel, Side, Stage
from bot.poker.hand import Game, Hand, Player
from bot.poker.outage import Outage
from bot.poker.ranking import Outcome
from bot.store import daily_limits, hands, matches, players, servers, state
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


class DuelReport(NamedTuple):
    """Holds everything that a duel's messages show."""

    # This is None once the duel has been cleared away.
    duel: Duel | None
    # After the showdown, this has the hand of each player who has not been deleted.
    finished: list[Hand]
    # This counts how all the duels between the two have ended for the challenger.
    head_to_head: Counter[Outcome]


def match_of(server_id: int, number: int) -> Match:
    return Match(Game.DUEL, server_id, number)


async def challenge(sql: Sql, challenger: Player, opponent: Player, now: int) -> Challenge:
    """Stores a new challenge, or returns the open challenge or duel that prevents one."""
    rows = await _rows_of(sql, DeletionTarget(challenger.user_id, challenger.server_id))
    own_duels = [_duel_from(row).at(now) for row in rows]
    duel = challenges.blocking_duel(own_duels, challenger, opponent)
    if duel is None:
        number = await state.next_number(sql)
        seed = players.new_seed()
        duel = Duel(number, seed, Side(challenger), Side(opponent), now, now + TIME_LIMIT)
        await _save(sql, duel)
        may_ping = challenges.may_ping(own_duels, challenger, opponent, now)
        return Challenge(duel, is_new=True, may_ping=may_ping)

    # If the earlier challenge was never posted, its opponent has not been pinged yet.
    post = await matches.post(sql, match_of(challenger.server_id, duel.number))
    never_posted = duel.stage is Stage.CHALLENGED and not (post and post.message_id)
    is_ping_owed = never_posted and duel.opponent.player == opponent
    others = [other for other in own_duels if other != duel]
    may_ping = is_ping_owed and challenges.may_ping(others, challenger, opponent, now)
    return Challenge(duel, is_new=False, may_ping=may_ping)


async def play(sql: Sql, number: int, now: int, move: Move) -> Duel | None:
    """Applies a move and stores the result. Returns None if the duel has been cleared away.

    The deadline is not checked here. Only the referee enforces it, as only it knows of outages.
    """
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
    """Moves the duel's deadline to make up for an outage."""
    await play(sql, match.number, int(outage.until), lambda duel: duel.resumed(outage))


async def find(sql: Sql, number: int) -> Duel | None:
    row = await sql.one(f"{_SELECT} WHERE number = :number", number=number)
    return _duel_from(row) if row else None


async def report(sql: Sql, match: Match) -> DuelReport:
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
    return DuelReport(await find(sql, match.number), finished, outcomes)


async def leave(sql: Sql, whose: DeletionTarget, now: float) -> None:
    """Ends the duels of those who are being deleted, so that each opponent keeps their result."""
    for row in await _rows_of(sql, whose):
        match = match_of(row["server_id"], row["number"])
        # A duel that cannot be read has no result to keep.
        with suppress(Unreadable):
            await play(sql, match.number, int(now), lambda duel: duel.abandoned_by(whose.user_id))
        await clear(sql, match)
        await matches.schedule(sql, match, now)
    await daily_limits.remember_use(sql, whose, now, Game.DUEL, COUNTED_A_DAY)


async def drop_all(sql: Sql, now: float) -> int:
    """Deletes every challenge and duel without a result. Returns how many were being played."""
    found = await sql.run(f"SELECT server_id, number, stage FROM duels WHERE {_IS_NOT_SET_ASIDE}")
    for server_id, number, _ in found:
        await clear(sql, match_of(server_id, number))
        await matches.schedule(sql, match_of(server_id, number), now)
    return sum(row["stage"] == Stage.PLAYING for row in found)


async def clear(sql: Sql, match: Match) -> None:
    """Deletes the duel's row, and the name of either player who has nothing else stored."""
    deleted = await sql.one(
        "DELETE FROM duels WHERE number = :number RETURNING challenger_id, opponent_id",
        number=match.number,
    )
    if deleted is None:
        return
    for user_id in deleted:
        # A challenge to anyone has no opponent.
        if user_id:
            await players.release(sql, Player(user_id, match.server_id))


async def set_aside(sql: Sql, match: Match) -> None:
    """Marks a duel that cannot be read, so that it no longer stops its players from playing."""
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
    """Stores each player's finished hand.

    Only a pair's first few duels of a day score. If either player of a duel has since been deleted,
    it counts towards that limit with every opponent, or else /forget-me would reset the limit.
    """
    day = await servers.today(sql, duel.challenger.player.server_id, ended)
    finished = []
    pairs = (duel.challenger, duel.opponent), (duel.opponent, duel.challenger)
    for index, (side, other) in enumerate(pairs):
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
        deleted = await daily_limits.used_before_deletion(sql, side.player, Game.DUEL, day, ended)
        finished.append(duel.showdown(ended, earlier_today + deleted)[index])
    for hand in finished:
        await hands.add(sql, hand)


async def _save(sql: Sql, duel: Duel) -> None:
    challenger, opponent = duel.sides
    server_id = challenger.player.server_id
    await players.enrol(sql, challenger.player)
    if not duel.is_open_to_anyone:
        await players.enrol(sql, opponent.player)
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
