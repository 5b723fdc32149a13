"""Makes the replies of /draw."""

import discord

from bot.chat import markup
from bot.chat.interactions.controls import Control
from bot.chat.reply import Reply
from bot.games import again, swap_views
from bot.games.swap_views import MarkControl, SwapControl
from bot.pictures.card_rows import CardRow, CardRows
from bot.poker.coach import Review
from bot.poker.draw import Draw
from bot.poker.hand import Hand
from bot.poker.ranking import Outcome, strength
from bot.text.decider import decider

# This button carries the number of the hand that its message shows.
PLAY_AGAIN = Control[int]("draw-again")
MARK = MarkControl("draw-mark", is_move=True)
SWAP = SwapControl("draw-swap", is_move=True)


def open_hand(draw: Draw, next_commitment: str) -> Reply:
    lines = [
        markup.suited_hand("You", draw.hand),
        markup.suited_hand("House", draw.house),
        swap_views.plan(draw.hand, draw.marks),
    ]
    if not draw.marks:
        lines.append("Keeping all five cannot win.")
    embed = markup.embed("Swap cards to beat the house", *lines)
    picture = CardRows(
        swap_views.choosing_row(draw.hand, draw.marks),
        CardRow("House", draw.house, strength(draw.house)),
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
        markup.suited_hand("You", hand.cards),
        markup.suited_hand("House", hand.house),
        *decider(strength(hand.cards), strength(hand.house)),
        *again.recent_outcome_lines(recent_outcomes),
        colour=markup.COLOURS[hand.outcome],
    )
    accuracy = markup.chance(review.accuracy)
    advice = swap_views.advice(hand.dealt, review)
    embed.add_field(name=f"Coach: {accuracy} accuracy", value=advice)
    picture = CardRows(
        swap_views.drawn_row("You", hand.dealt, hand.cards, hand.outcome),
        CardRow("House", hand.house, strength(hand.house), hand.outcome.opposite),
    )
    button = PLAY_AGAIN.button("Play again", hand.number, style=discord.ButtonStyle.primary)
    return Reply(
        _with_author_and_footer(embed, hand, next_commitment), picture=picture, controls=[button]
    )


def _with_author_and_footer(
    embed: discord.Embed, hand: Draw | Hand, next_commitment: str
) -> discord.Embed:
    embed.set_author(name=markup.author(hand.player))
    return embed.set_footer(text=again.footer(hand, next_commitment))
