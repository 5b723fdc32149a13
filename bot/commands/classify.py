"""/classify, which names the best poker hand among five to seven cards."""

from itertools import combinations

from discord import app_commands

from bot.chat import markup
from bot.chat.context import Context
from bot.chat.interactions.slash import publicly
from bot.chat.reply import Reply
from bot.pictures.card_rows import CardRow, CardRows
from bot.poker.language import say, say_count
from bot.poker.ranking import strength
from bot.poker.reading import read_cards
from bot.poker.refusal import Refusal


@app_commands.command()
@app_commands.describe(
    hand="Five to seven cards, such as: As Ks Qs Js 10s", ace_low="Count A-2-3-4-5 as a straight"
)
@publicly
async def classify(
    ctx: Context, hand: app_commands.Range[str, None, 100], ace_low: bool = False
) -> Reply:
    """Name the best poker hand that five to seven cards make."""
    given = read_cards(hand)
    if not 5 <= len(given) <= 7:
        raise Refusal(
            say_count(
                "A hand is 5 cards, or up to 7, and that is {count}. Try: As Ks Qs Js Ts",
                "A hand is 5 cards, or up to 7, and that is {count}. Try: As Ks Qs Js Ts",
                len(given),
            )
        )
    cards = max(combinations(given, 5), key=lambda five: strength(five, ace_low))
    ranked = strength(cards, ace_low)
    lines = [markup.cards(cards)]
    if len(given) > 5:
        lines.append(say("The best five of {cards}", cards=markup.cards(given)))
    best_with_ace_low = max(map(strength, combinations(given, 5)))
    if not ace_low and best_with_ace_low != ranked:
        lines.append(say("Aces are high. Set `ace_low` to count ace to five as a straight."))
    label = say("Hand", context="in a picture, so keep it short")
    return Reply(
        markup.embed(str(ranked.category), *lines), picture=CardRows(CardRow(label, cards, ranked))
    )
