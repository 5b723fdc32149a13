"""/equity"""

from discord import app_commands

from bot.chat import markup
from bot.chat.context import Context
from bot.chat.interactions.slash import publicly
from bot.chat.reply import Reply
from bot.pictures.range_grid import range_grid
from bot.poker.cards import Cards
from bot.poker.holdem.analysis.equity import equities
from bot.poker.holdem.analysis.equity_input import read_position, read_ranges
from bot.poker.holdem.analysis.range_equity import shares
from bot.poker.holdem.analysis.ranges import Range
from bot.text.english import count

_KEYS = "🟨🟦🟥🟩🟪⬜🟧🟫⬛"  # the grid's colours


@app_commands.command()
@app_commands.describe(
    hands="Two to nine hands or ranges, such as: AsAh KdKc, or: AKs vs QQ+",
    board="Three to five cards, such as: Qh 7h 2c",
)
@publicly
async def equity(
    ctx: Context,
    hands: app_commands.Range[str, None, 200],
    board: app_commands.Range[str, None, 100] = "",
) -> Reply:
    """Each hold'em hand's or range's share of the pot."""
    if asked := await ctx.run_apart(read_ranges, hands, board):
        return await ctx.run_apart(_of_ranges, *asked)
    holes, dealt = read_position(hands, board)
    found = await ctx.run_apart(equities, holes, dealt)
    lines = [
        f"**{float(share):.2%}** {markup.cards(hole)} {count(wins, 'win')}, {count(ties, 'tie')}"
        for hole, (share, wins, ties, _) in zip(holes, found, strict=True)
    ]
    embed = markup.embed("Equity", *[f"Board: {markup.cards(dealt)}"] * bool(dealt), *lines)
    return Reply(embed.set_footer(text=f"Exact, over {count(found[0].boards, 'board')}"))


def _of_ranges(ranges: list[Range], board: Cards) -> Reply:
    found = shares(ranges, board)
    lines = [f"Board: {markup.cards(board)}"] if board else []
    for key, each, share in zip(_KEYS, ranges, found, strict=False):
        lines.append(f"{key} **{share}** `{each.spelling}` {each.size(board)}")
    method = "Exact, over every deal and board"
    if found[0].margin is not None:
        method = "Sampled. The true figure is within its ± points 19 times in 20"
    return Reply(markup.embed("Equity", *lines).set_footer(text=method), picture=range_grid(ranges))
