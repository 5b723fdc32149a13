"""Stores the open hands of draw, and moves each to the finished hands at its showdown."""

from dataclasses import replace
from typing import NamedTuple

from bot.games import again
from bot.games.again import HandRequest
from bot.poker.coach import Review
from bot.poker.draw import Draw
from bot.poker.hand import Game, Hand, Player
from bot.poker.language import say
from bot.poker.ranking import Outcome
from bot.poker.refusal import Refusal
from bot.poker.swapping import with_mark
from bot.store import hands, players, state
from bot.store.sql import Sql


class OwnHand(NamedTuple):
    """Holds a player's hand, open or finished, and what its message shows beside the cards."""

    hand: Draw | Hand
    next_commitment: str
    recent_outcomes: list[Outcome]


class DealResult(NamedTuple):
    own: OwnHand
    # If this is true, the reply replaces the message whose button was pressed.
    in_place: bool
    # If this is true, an earlier press dealt the hand, and this one has dealt nothing.
    is_repeat: bool = False
    # If this is true, nothing was dealt because the player has this hand to finish first.
    is_resumed: bool = False


async def deal(sql: Sql, request: HandRequest) -> DealResult:
    """Deals a hand, unless the request's source has had one or the player has one open."""
    player = request.player
    source = await again.source_of(sql, request, Game.DRAW)
    if earlier := await last_in_line(sql, player, source.id):
        own = await _with_details(sql, earlier)
        return DealResult(own, source.rewrites_message, is_repeat=request.is_repeat_of(earlier))
    if unfinished := await _open_hand(sql, player):
        # This hand is not of the pressed message's line, so it does not replace that message.
        return DealResult(await _with_details(sql, unfinished), in_place=False, is_resumed=True)
    seed = (await players.take_seed(sql, player)).secret
    draw = Draw(await state.next_number(sql), player, seed, request.interaction_id, source.id)
    await _save(sql, draw)
    return DealResult(await _with_details(sql, draw), source.rewrites_message)


async def last_in_line(sql: Sql, player: Player, source_id: int) -> Draw | Hand | None:
    """Returns the last hand of the player's line from this source, whether open or finished."""
    finished = await again.last_in_line(sql, player, source_id)
    next_source_id = finished.number if finished else source_id
    draw = await _open_hand(sql, player)
    if draw and draw.source_id == next_source_id:
        return draw
    return finished


async def find(sql: Sql, player: Player, number: int) -> OwnHand:
    """Returns the player's hand with that number. Raises `Refusal` if they have no such hand."""
    draw = await _open_hand(sql, player)
    if draw and draw.number == number:
        return await _with_details(sql, draw)
    for hand in await hands.numbered(sql, player.server_id, Game.DRAW, number):
        if hand.player == player:
            return await _with_details(sql, hand)
    raise Refusal(say("That is not your hand, or it has been deleted. Type `/draw` for your own."))


async def mark(sql: Sql, player: Player, number: int, place: int, is_marked: bool) -> OwnHand:
    """Marks the card at `place` for swapping, or unmarks it. A finished hand is not changed."""
    own = await find(sql, player, number)
    if isinstance(own.hand, Hand):
        return own
    draw = replace(own.hand, marks=with_mark(own.hand.marks, place, is_marked))
    await _save(sql, draw)
    return own._replace(hand=draw)


async def finish(sql: Sql, draw: Draw, review: Review, now: int) -> OwnHand:
    """Ends the hand, unless another press has ended it or changed its marks meanwhile."""
    if await _open_hand(sql, draw.player) == draw:
        await sql.run("DELETE FROM draws WHERE number = :number", number=draw.number)
        await players.enrol(sql, draw.player)
        await hands.add(sql, draw.showdown(review, now))
    return await find(sql, draw.player, draw.number)


async def drop_all(sql: Sql, now: float) -> int:
    """Deletes every open hand without a result, and returns how many there were."""
    return len(await sql.run("DELETE FROM draws RETURNING 1"))


async def _with_details(sql: Sql, hand: Draw | Hand) -> OwnHand:
    recent_outcomes = await again.recent_outcomes(sql, hand) if isinstance(hand, Hand) else []
    return OwnHand(hand, await players.next_commitment(sql, hand.player), recent_outcomes)


async def _open_hand(sql: Sql, player: Player) -> Draw | None:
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
