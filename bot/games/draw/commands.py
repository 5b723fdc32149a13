"""/draw and its buttons."""

from dataclasses import replace

from discord import app_commands

from bot.chat.call import Call
from bot.chat.interactions.slash import publicly
from bot.chat.reply import Reply
from bot.games.again import Ask
from bot.games.draw import store, views
from bot.games.draw.store import Seat
from bot.games.swap_views import MARKS_CHANGED
from bot.poker import coach
from bot.poker.coach import Review
from bot.poker.draw import Draw
from bot.poker.swapping import kept


@app_commands.command()
@publicly
async def draw(call: Call) -> Reply:
    """Swap cards to beat the house's face-up hand."""
    return await _deal(call)


@views.DEAL.handler
async def deal(call: Call) -> Reply:
    return await _deal(call)


@views.PLAY_AGAIN.handler
async def play_again(call: Call, after: int) -> Reply:
    return await _deal(call, after)


@views.MARK.handler
async def mark(call: Call, number: int, place: int, going: bool) -> Reply:
    seat = await call.write(store.mark, call.player, number, place, going)
    return replace(await _show(call, seat), in_place=True)


@views.SWAP.handler
async def swap(call: Call, number: int, marks_seen: int) -> Reply:
    seat, review = await call.read(store.find, call.player, number), None
    if isinstance(hand := seat.hand, Draw) and hand.marks == marks_seen:
        review = await call.think(coach.review, hand.hand, hand.house, kept(hand.hand, hand.marks))
        seat = await call.write(store.finish, hand, review, call.now)
    note = MARKS_CHANGED if isinstance(seat.hand, Draw) else None
    return replace(await _show(call, seat, review), text=note, in_place=True)


async def _deal(call: Call, after: int | None = None) -> Reply:
    ask = Ask(call.player, call.id, call.source_id, call.now, after)
    seat, in_place, quiet = await call.write(store.deal, ask)
    return replace(await _show(call, seat), in_place=in_place, private=quiet)


async def _show(call: Call, seat: Seat, review: Review | None = None) -> Reply:
    hand = seat.hand
    if isinstance(hand, Draw):
        return views.open_hand(hand, seat.next_commitment)
    if review is None or review.chosen.kept != hand.kept:  # another press ended the hand
        review = await call.think(coach.review, hand.dealt, hand.house, hand.kept)
    return views.showdown(hand, review, seat.next_commitment, seat.lately)
