"""Handles /draw and its buttons."""

from dataclasses import replace

from discord import app_commands

from bot.chat.context import Context
from bot.chat.interactions.slash import publicly
from bot.chat.reply import Reply
from bot.games import again
from bot.games.again import HandRequest
from bot.games.draw import store, views
from bot.games.draw.store import OwnHand
from bot.games.swap_views import MARKS_CHANGED
from bot.poker import coach
from bot.poker.coach import Review
from bot.poker.draw import Draw
from bot.poker.language import Sentence
from bot.poker.swapping import kept

_FINISH_FIRST = Sentence("You have this hand to finish before you are dealt another.")


@app_commands.command()
@publicly
async def draw(ctx: Context) -> Reply:
    """Swap cards to beat the house's face-up hand."""
    return await _deal(ctx)


@views.PLAY_AGAIN.handler
async def play_again(ctx: Context, after: int) -> Reply:
    return await _deal(ctx, after)


@views.MARK.handler
async def mark(ctx: Context, number: int, place: int, is_marked: bool) -> Reply:
    own = await ctx.write(store.mark, ctx.player, number, place, is_marked)
    return replace(await _show(ctx, own), in_place=True)


@views.SWAP.handler
async def swap(ctx: Context, number: int, marks_seen: int) -> Reply:
    """Draws the cards and ends the hand, if the marks are still those that the player saw."""
    own = await ctx.read(store.find, ctx.player, number)
    hand = own.hand
    review = None
    if isinstance(hand, Draw) and hand.marks == marks_seen:
        kept_cards = kept(hand.hand, hand.marks)
        review = await ctx.run_coach(coach.review, hand.hand, hand.house, kept_cards)
        own = await ctx.write(store.finish, hand, review, ctx.now)
    is_still_open = isinstance(own.hand, Draw)
    note = MARKS_CHANGED() if is_still_open else None
    return replace(await _show(ctx, own, review), text=note, in_place=True)


async def _deal(ctx: Context, after: int | None = None) -> Reply:
    """Shows a hand to play. `after` is the number of the hand whose `Play again` was pressed."""
    request = HandRequest(ctx.player, ctx.id, ctx.source_id, ctx.now, after, ctx.pressed_privately)
    result = await ctx.write(store.deal, request)
    reply = replace(await _show(ctx, result.own), in_place=result.in_place)
    if result.is_repeat:
        return replace(reply, text=again.repeat_note(result.own.hand), private=True)
    if result.is_resumed and after:
        return replace(reply, text=_FINISH_FIRST(), private=True)
    return reply


async def _show(ctx: Context, own: OwnHand, review: Review | None = None) -> Reply:
    """Shows an open or a finished hand. Pass the coach's review if it has been made already."""
    hand = own.hand
    if isinstance(hand, Draw):
        ctx.coach_worker.get_ready()
        return views.open_hand(hand, own.next_commitment)
    # A review of other cards is of no use. That happens when another press ended the hand first.
    if review is None or review.chosen.kept != hand.kept:
        review = await ctx.run_coach(coach.review, hand.dealt, hand.house, hand.kept)
    return views.showdown(hand, review, own.next_commitment, own.recent_outcomes)
