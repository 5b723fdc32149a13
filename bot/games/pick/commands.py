"""Handles /poker, its buttons, and /odds.

The docstring of a slash command is the description that players see in Discord.
"""

from functools import cache

from discord import app_commands

from bot.chat.context import Context, ServerContext
from bot.chat.interactions.slash import publicly, suggesting
from bot.chat.reply import Reply
from bot.games.again import HandRequest
from bot.games.pick import store, views
from bot.poker.cards import NAMES, NUMBERED, Card, singular
from bot.poker.language import Language, say_count, speaking, spoken
from bot.poker.odds import odds
from bot.poker.reading import meant_pick, read_pick
from bot.poker.refusal import Refusal


@app_commands.command()
@app_commands.describe(card="Your first card: 1 (ace) to 13 (king)")
@publicly
async def poker(ctx: Context, card: app_commands.Range[str, None, 100]) -> Reply:
    """Pick a card and play five against the house."""
    try:
        picked = _read_card(card)
    except Refusal as refusal:
        return views.not_a_pick(str(refusal), meant_pick(card))
    return await _play(ctx, picked)


@poker.autocomplete("card")
@suggesting
async def suggest(server: ServerContext, typed: str) -> dict[str, str]:
    """Returns the cards that Discord lists while the player is typing."""
    typed = typed.strip().casefold()
    return {
        str(card): label
        for label, card in _cards_by_label(spoken()).items()
        if any(
            text.casefold().startswith(typed)
            for text in (label, singular(card.rank), NAMES[card.rank])
        )
    }


@views.PLAY.handler
async def play_suggested(ctx: Context, card_number: int) -> Reply:
    """Plays the card that the bot suggested after the player had mistyped one."""
    return await _play(ctx, NUMBERED[card_number])


@views.PLAY_AGAIN.handler
async def play_again(ctx: Context, card_number: int, hand_number: int) -> Reply:
    return await _play(ctx, NUMBERED[card_number], after=hand_number)


@app_commands.command(name="odds")
@publicly
async def show_odds(ctx: Context) -> Reply:
    """The exact odds and points of every pick."""
    return views.all_odds()


async def _play(ctx: Context, card: Card, after: int | None = None) -> Reply:
    """Plays one hand. `after` is the number of the hand whose `Play again` was pressed."""
    request = HandRequest(ctx.player, ctx.id, ctx.source_id, ctx.now, after, ctx.pressed_privately)
    result = await ctx.write(store.play, request, card)
    return views.showdown(result)


def _read_card(typed: str) -> Card:
    """Returns the card that the player typed or chose. Raises `Refusal` if it is not a card."""
    # Discord sometimes sends the label of a suggestion in place of its value.
    suggested = _cards_by_label(spoken()).get(typed.strip())
    if suggested is not None:
        return suggested
    return read_pick(typed)


@cache
def _cards_by_label(language: Language) -> dict[str, Card]:
    with speaking(language):
        return {_label(card): card for card in NUMBERED.values()}


def _label(card: Card) -> str:
    """Returns a suggestion's text, such as "1 (ace) · 55.87% to win · 179 points"."""
    name = str(card) if card.face.isdigit() else f"{card} ({singular(card.rank)})"
    card_odds = odds()[card]
    return say_count(
        "{card} · {chance:.2%} to win · {count} point",
        "{card} · {chance:.2%} to win · {count} points",
        card_odds.points,
        card=name,
        chance=card_odds.win,
    )
