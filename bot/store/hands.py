"""Stores the finished hands of the five-card games. A hand that is still secret is never here."""

from collections.abc import AsyncIterator
from typing import NamedTuple

from bot.poker.cards import spell, unspell
from bot.poker.hand import Game, Hand, Player
from bot.poker.ranking import Outcome
from bot.store import players, servers
from bot.store.sql import Row, Sql
from bot.store.totals import Totals

_SELECT = "SELECT * FROM visible_hands"
_SELECTED = "coalesce(server_id = :server_id, 1) AND day >= :since"


class Selection(NamedTuple):
    """Says which hands an export takes. `since` is a day, such as 2026-12-25."""

    server_id: int | None = None
    since: str = ""


class HistoryPosition(NamedTuple):
    """Says where a hand or a game stands in a player's history."""

    time: int
    number: int


class PlayedSoFar(NamedTuple):
    hands: int
    last_played_at: float


LATEST = HistoryPosition(2**62, 0)


async def add(sql: Sql, hand: Hand, totals: Totals | None = None) -> None:
    """Stores a hand and counts it. Pass the player's totals if they have been read already."""
    if totals is None:
        day = await servers.today(sql, hand.player.server_id, hand.played_at)
        totals = await Totals.read(sql, hand.player, hand.game, day)
    await sql.insert(
        "hands",
        **players.key(hand.player),
        number=hand.number,
        game=hand.game.value,
        played_at=hand.played_at,
        seed=hand.seed,
        interaction_id=hand.interaction_id,
        source_id=hand.source_id,
        cards=spell(hand.cards),
        outcome=hand.outcome.value,
        house=spell(hand.house),
        dealt=spell(hand.dealt),
        points=hand.points,
        chance=hand.chance,
        accuracy=hand.accuracy,
        day=totals.day.isoformat(),
        timed_out=hand.timed_out,
    )
    await totals.count(
        sql, lambda record: record.after(hand), lambda record: record.rating(hand.game)
    )


async def recent(
    sql: Sql, player: Player, game: Game, until: HistoryPosition, limit: int
) -> list[Hand]:
    """Returns a player's hands up to and including `until`, with the newest first."""
    rows = await sql.run(
        f"""{_SELECT} WHERE {players.IS_PLAYER} AND game = :game
            AND (played_at, number) <= (:time, :number) ORDER BY id DESC LIMIT :limit""",
        **players.key(player),
        **until._asdict(),
        game=game,
        limit=limit,
    )
    return [_hand_from(row) for row in rows]


async def numbered(sql: Sql, server_id: int, game: Game, number: int) -> list[Hand]:
    """Returns each player's side of one hand in the order dealt, if the hand is this server's."""
    rows = await sql.run(
        f"{_SELECT} WHERE number = :number AND server_id = :server_id AND game = :game ORDER BY id",
        number=number,
        server_id=server_id,
        game=game,
    )
    return [_hand_from(row) for row in rows]


async def asked_for_by(sql: Sql, player: Player, source_id: int) -> Hand | None:
    """Returns the hand that this command or message has already dealt to the player, if any."""
    row = await sql.one(
        f"{_SELECT} WHERE source_id = :source_id AND user_id = :user_id",
        source_id=source_id,
        user_id=player.user_id,
    )
    return _hand_from(row) if row else None


async def played_so_far(sql: Sql) -> PlayedSoFar:
    """Counts the hands of every server."""
    hands = await sql.value("SELECT count(*) FROM hands")
    last_played_at = await sql.value("SELECT played_at FROM hands ORDER BY id DESC LIMIT 1")
    return PlayedSoFar(hands, last_played_at or 0)


async def how_many(sql: Sql, which: Selection) -> int:
    return int(
        await sql.value(f"SELECT count(*) FROM visible_hands WHERE {_SELECTED}", **which._asdict())
    )


async def everything(sql: Sql, which: Selection) -> AsyncIterator[Hand]:
    """Yields the selected hands, with the oldest first."""
    async for row in sql.stream(f"{_SELECT} WHERE {_SELECTED} ORDER BY id", **which._asdict()):
        yield _hand_from(row)


def _hand_from(row: Row) -> Hand:
    return Hand(
        number=row["number"],
        player=players.from_row(row),
        game=Game(row["game"]),
        played_at=row["played_at"],
        seed=row["seed"],
        interaction_id=row["interaction_id"],
        source_id=row["source_id"],
        cards=unspell(row["cards"]),
        outcome=Outcome(row["outcome"]),
        house=unspell(row["house"]),
        dealt=unspell(row["dealt"]),
        points=row["points"],
        chance=row["chance"],
        accuracy=row["accuracy"],
        timed_out=bool(row["timed_out"]),
    )
