"""/poker, its Play again button, and /odds."""

from functools import cache

import discord
from discord import app_commands

from bot.chat.context import Context
from bot.chat.interactions.slash import publicly
from bot.chat.reply import Reply
from bot.games.again import HandRequest
from bot.games.pick import store, views
from bot.poker.cards import NAMES, NUMBERED, Card
from bot.poker.odds import odds
from bot.poker.reading import meant_pick, read_pick
from bot.poker.refusal import Refusal


@app_commands.command()
@app_commands.describe(card="Your first card: 1 (ace) to 13 (king)")
@publicly
async def poker(ctx: Context, card: app_commands.Range[str, None, 100]) -> Reply:
    """Pick a card and play five against the house."""
    # Discord can send a suggestion's label in place of its value.
    try:
        picked = _suggestions().get(card.strip()) or read_pick(card)
    except Refusal as refusal:
        return views.not_a_pick(str(refusal), meant_pick(card))
    return await _play(ctx, picked)


@poker.autocomplete("card")
async def suggest(_: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    typed = typed.strip().lower()
    return [
        app_commands.Choice(name=label, value=str(card))
        for label, card in _suggestions().items()
        if label.startswith(typed) or NAMES[card.rank].startswith(typed)
    ]


@views.PLAY.handler
async def play(ctx: Context, card: int) -> Reply:
    return await _play(ctx, NUMBERED[card])


@views.PLAY_AGAIN.handler
async def play_again(ctx: Context, card: int, after: int) -> Reply:
    return await _play(ctx, NUMBERED[card], after)


@app_commands.command(name="odds")
@publicly
async def show_odds(ctx: Context) -> Reply:
    """The exact odds and points of every pick."""
    return views.all_odds()


async def _play(ctx: Context, card: Card, after: int | None = None) -> Reply:
    ask = HandRequest(ctx.player, ctx.id, ctx.source_id, ctx.now, after, ctx.pressed_privately)
    return views.result(await ctx.write(store.play, ask, card))


@cache
def _suggestions() -> dict[str, Card]:
    return {_label(card): card for card in NUMBERED.values()}


def _label(card: Card) -> str:
    named = str(card) if card.face.isdigit() else f"{card} ({NAMES[card.rank]})"
    return f"{named} · {odds()[card].win:.2%} to win · {odds()[card].points} points"
