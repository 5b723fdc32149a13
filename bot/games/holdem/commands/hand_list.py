"""Handles the list of a player's own hands in `Review`: its pages, its order and its hands."""

from dataclasses import replace

from bot.chat.context import Context
from bot.chat.interactions.controls import OUT_OF_DATE
from bot.chat.reply import Reply
from bot.games.holdem.commands import looking_back
from bot.games.holdem.commands.review import read_as_player
from bot.games.holdem.store import hands
from bot.games.holdem.views import controls, hand_list
from bot.games.holdem.views.hand_list import Order
from bot.poker.hand import Player
from bot.poker.language import say
from bot.poker.refusal import Refusal
from bot.store.sql import Sql


@controls.HAND_LIST.handler
async def turn_to(ctx: Context, number: int, order: str, page: int) -> Reply:
    return await _show(ctx, number, order, page)


@controls.SORT_HANDS.handler
async def sort(ctx: Context, number: int) -> Reply:
    return await _show(ctx, number, ctx.entered, 1)


@controls.LISTED_HAND.handler
async def open_hand(ctx: Context, number: int, order: str, page: int) -> Reply:
    """Tells the chosen hand, with a way back to the same page of the list."""
    story = await looking_back.read_hand.function(ctx, number, int(ctx.entered))
    assert isinstance(story, Reply)
    back = controls.HAND_LIST.button(
        say("Back", context="button that goes to the page before"), number, order, page
    )
    return replace(story, controls=[*story.controls, back])


async def _show(ctx: Context, number: int, order: str, page: int) -> Reply:
    if order not in list(Order):
        raise Refusal(OUT_OF_DATE())
    reply = await ctx.read(_read_page, ctx.player, number, Order(order), page)
    return replace(reply, in_place=ctx.pressed_privately)


async def _read_page(sql: Sql, player: Player, number: int, order: Order, page: int) -> Reply:
    """Replays only the hands of the page, so that a long list opens as quickly as a short one."""
    form, entrant = await read_as_player(sql, player, number)
    shown = hand_list.page_of(await hands.gains(sql, number, entrant.entry), order, page)
    if not shown.gains:
        raise Refusal(say("You finished no hand in it."))
    holes = {}
    for gain in shown.gains:
        hand = await hands.one(sql, form.event, gain.hand)
        assert hand, "Its gain was read in the same transaction."
        holes[hand.number] = hand.cards.holes[hand.entries.index(entrant.entry)]
    return hand_list.reply(form, shown, holes)
