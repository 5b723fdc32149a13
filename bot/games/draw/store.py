"""Open hands of draw."""

from dataclasses import replace
from typing import NamedTuple

from bot.games import again
from bot.games.again import HandRequest
from bot.poker.coach import Review
from bot.poker.draw import Draw
from bot.poker.hand import Game, Hand, Player
from bot.poker.ranking import Outcome
from bot.poker.refusal import Refusal
from bot.poker.swapping import with_mark
from bot.store import hands, players, servers, state
from bot.store.sql import Sql


class OwnHand(NamedTuple):
    """A player's hand, open or finished."""

    hand: Draw | Hand
    next_commitment: str
    lately: list[Outcome]


class DealResult(NamedTuple):
    own: OwnHand
    in_place: bool
    is_private: bool


async def deal(sql: Sql, ask: HandRequest) -> DealResult:
    """The player's open hand, which is a new one only if they had none."""
    player, source_id, is_repeat = ask.player, ask.source_id, False
    hand: Draw | Hand | None = await _open(sql, player)
    if in_place := await ask.follows_own_hand(sql, Game.DRAW):
        source_id = ask.after or 0
        hand = hand or await again.last_in_line(sql, player, source_id)
    elif dealt := await hands.asked_for_by(sql, player, source_id):
        hand, is_repeat = hand or await again.last_in_line(sql, player, dealt.number) or dealt, True
    elif isinstance(hand, Draw):
        is_repeat = hand.source_id == source_id and hand.interaction_id != ask.interaction_id
    if hand is None:
        seed = (await players.take_seed(sql, player)).secret
        hand = Draw(await state.next_number(sql), player, seed, ask.interaction_id, source_id)
        await _save(sql, hand)
    quiet = (await servers.setup(sql, player.server_id)).quiet
    return DealResult(
        await _own(sql, hand), in_place and ask.may_rewrite(quiet), quiet or is_repeat
    )


async def find(sql: Sql, player: Player, number: int) -> OwnHand:
    for hand in (
        await _open(sql, player),
        *await hands.numbered(sql, player.server_id, Game.DRAW, number),
    ):
        if hand and hand.number == number and hand.player == player:
            return await _own(sql, hand)
    raise Refusal("That is not your hand, or it has been deleted. Type `/draw` for your own.")


async def mark(sql: Sql, player: Player, number: int, place: int, going: bool) -> OwnHand:
    own = await find(sql, player, number)
    if isinstance(own.hand, Hand):
        return own
    draw = replace(own.hand, marks=with_mark(own.hand.marks, place, going))
    await _save(sql, draw)
    return own._replace(hand=draw)


async def finish(sql: Sql, draw: Draw, review: Review, now: int) -> OwnHand:
    """Ends the hand, unless another press has ended it or changed its marks meanwhile."""
    if await _open(sql, draw.player) == draw:
        await sql.run("DELETE FROM draws WHERE number = :number", number=draw.number)
        await players.enrol(sql, draw.player)
        await hands.add(sql, draw.showdown(review, now))
    return await find(sql, draw.player, draw.number)


async def drop_all(sql: Sql, now: float) -> int:
    """Every open hand, with no result."""
    return len(await sql.run("DELETE FROM draws RETURNING 1"))


async def _own(sql: Sql, hand: Draw | Hand) -> OwnHand:
    lately = await again.recent_outcomes(sql, hand) if isinstance(hand, Hand) else []
    return OwnHand(hand, await players.next_commitment(sql, hand.player), lately)


async def _open(sql: Sql, player: Player) -> Draw | None:
    row = await sql.one(
        f"""SELECT number, seed, interaction_id, source_id, marks FROM draws
            WHERE {players.IS_PLAYER}""",
        **players.key(player),
    )
    return Draw(player=player, **row) if row else None


async def _save(sql: Sql, draw: Draw) -> None:
    await sql.save(
        "draws",
        players.key(draw.player),
        number=draw.number,
        seed=draw.seed,
        interaction_id=draw.interaction_id,
        source_id=draw.source_id,
        marks=draw.marks,
    )
