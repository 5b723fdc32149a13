"""/classify"""

from discord import app_commands

from bot.chat import markup
from bot.chat.context import Context
from bot.chat.interactions.slash import publicly
from bot.chat.reply import Reply
from bot.pictures.card_rows import CardRow, CardRows
from bot.poker.ranking import ace_low_matters, strength
from bot.poker.reading import read_hand


@app_commands.command()
@app_commands.describe(
    hand="Five cards, such as: As Ks Qs Js 10s", ace_low="Count A-2-3-4-5 as a straight"
)
@publicly
async def classify(
    ctx: Context, hand: app_commands.Range[str, None, 100], ace_low: bool = False
) -> Reply:
    """Name the best poker hand that five cards make."""
    cards = read_hand(hand)
    ranked = strength(cards, ace_low)
    lines = [markup.cards(cards)]
    if not ace_low and ace_low_matters(cards):
        lines.append("Aces are high. Set `ace_low` to count ace to five as a straight.")
    return Reply(
        markup.embed(str(ranked.category), *lines), picture=CardRows(CardRow("Hand", cards, ranked))
    )
