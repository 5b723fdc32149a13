"""Makes the replies of /draw."""

import discord

from bot.chat import markup
from bot.chat.interactions.controls import Control
from bot.chat.reply import Reply
from bot.games import again, swap_views
from bot.games.hand_views import HOUSE, YOU
from bot.games.swap_views import MarkControl, SwapControl
from bot.pictures.card_rows import CardRow, CardRows
from bot.poker.coach import Review
from bot.poker.draw import Draw
from bot.poker.hand import Hand
from bot.poker.language import say
from bot.poker.ranking import Outcome, strength
from bot.text.decider import decider

# This button carries the number of the hand that its message shows.
PLAY_AGAIN = Control[int]("draw-again")
MARK = MarkControl("draw-mark", is_move=True)
SWAP = SwapControl("draw-swap", is_move=True)


def open_hand(draw: Draw, next_commitment: str) -> Reply:
    lines = [
        markup.suited_hand(YOU(), draw.hand),
        markup.suited_hand(HOUSE(), draw.house),
        swap_views.plan(draw.hand, draw.marks),
    ]
    if not draw.marks:
        lines.append(say("Keeping all five cannot win."))
    embed = markup.embed(say("Swap cards to beat the house"), *lines)
    picture = CardRows(
        swap_views.choosing_row(draw.hand, draw.marks),
        CardRow(HOUSE(), draw.house, strength(draw.house)),
    )
    buttons = swap_views.buttons(MARK, SWAP, draw.number, draw.hand, draw.marks)
    return Reply(
        _with_author_and_footer(embed, draw, next_commitment), picture=picture, controls=buttons
    )


def showdown(
    hand: Hand, review: Review, next_commitment: str, recent_outcomes: list[Outcome]
) -> Reply:
    embed = markup.embed(
        hand.outcome.sentence,
        markup.suited_hand(YOU(), hand.cards),
        markup.suited_hand(HOUSE(), hand.house),
        *decider(strength(hand.cards), strength(hand.house)),
        *again.recent_outcome_lines(recent_outcomes),
        colour=markup.COLOURS[hand.outcome],
    )
    accuracy = markup.chance(review.accuracy)
    advice = swap_views.advice(hand.dealt, review)
    embed.add_field(name=say("Coach: {percentage} accuracy", percentage=accuracy), value=advice)
    picture = CardRows(
        swap_views.drawn_row(YOU(), hand.dealt, hand.cards, hand.outcome),
        CardRow(HOUSE(), hand.house, strength(hand.house), hand.outcome.opposite),
    )
    button = PLAY_AGAIN.button(again.BUTTON_LABEL(), hand.number, style=discord.ButtonStyle.primary)
    return Reply(
        _with_author_and_footer(embed, hand, next_commitment), picture=picture, controls=[button]
    )


def _with_author_and_footer(
    embed: discord.Embed, hand: Draw | Hand, next_commitment: str
) -> discord.Embed:
    embed.set_author(name=markup.author(hand.player))
    return embed.set_footer(text=again.footer(hand, next_commitment))
