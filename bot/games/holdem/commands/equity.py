"""/equity"""

from discord import app_commands

from bot.chat import markup
from bot.chat.context import Context
from bot.chat.interactions.slash import publicly
from bot.chat.reply import Reply
from bot.poker.holdem.analysis.equity import equities
from bot.poker.holdem.analysis.equity_input import read_position
from bot.text.english import count


@app_commands.command()
@app_commands.describe(
    hands="Two to nine hands, such as: AsAh KdKc", board="Three to five cards, such as: Qh 7h 2c"
)
@publicly
async def equity(
    ctx: Context,
    hands: app_commands.Range[str, None, 200],
    board: app_commands.Range[str, None, 100] = "",
) -> Reply:
    """Each hold'em hand's exact share of the pot."""
    holes, dealt = read_position(hands, board)
    found = await ctx.run_in_thread(equities, holes, dealt)
    lines = [
        f"**{float(share):.2%}** {markup.cards(hole)} {count(wins, 'win')}, {count(ties, 'tie')}"
        for hole, (share, wins, ties, _) in zip(holes, found, strict=True)
    ]
    embed = markup.embed("Equity", *[f"Board: {markup.cards(dealt)}"] * bool(dealt), *lines)
    return Reply(embed.set_footer(text=f"Exact, over {count(found[0].boards, 'board')}"))
