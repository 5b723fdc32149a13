"""/equity"""

from discord import app_commands

from bot.chat import markup
from bot.chat.context import Context
from bot.chat.interactions.slash import publicly
from bot.chat.reply import Reply
from bot.pictures.range_grid import range_grid
from bot.poker.holdem.analysis.equity import equities
from bot.poker.holdem.analysis.equity_input import Question, read_question
from bot.poker.holdem.analysis.range_equity import shares
from bot.text.english import count

_KEYS = "🟨🟦🟥🟩🟪⬜🟧🟫⬛"  # the grid's colours


@app_commands.command()
@app_commands.describe(
    hands="Two to nine, such as: AsAh KdKc, or: AKs vs QQ+. Hands of four cards are Omaha",
    board="Three to five cards, such as: Qh 7h 2c",
    dead="Cards that are known to be out of the deck",
)
@publicly
async def equity(
    ctx: Context,
    hands: app_commands.Range[str, None, 200],
    board: app_commands.Range[str, None, 100] = "",
    dead: app_commands.Range[str, None, 100] = "",
) -> Reply:
    """The share of the pot of each hold'em hand or range, or of each Omaha hand."""
    return await ctx.run_apart(_answer, hands, board, dead)


def _answer(hands: str, board: str, dead: str) -> Reply:
    asked = read_question([hands], board, dead)
    known = {"Board": asked.board, "Dead": asked.dead}
    lines = [f"{name}: {markup.cards(cards)}" for name, cards in known.items() if cards]
    return _of_ranges(asked, lines) if asked.ranges else _of_hands(asked, lines)


def _of_hands(asked: Question, lines: list[str]) -> Reply:
    found = equities(asked.holes, asked.board, asked.dead, asked.variant)
    lines += [
        f"**{float(share):.2%}** {markup.cards(hole)} {count(wins, 'win')}, {count(ties, 'tie')}"
        for hole, (share, wins, ties, _) in zip(asked.holes, found, strict=True)
    ]
    embed = markup.embed(f"Equity in {asked.variant.noun}", *lines)
    return Reply(embed.set_footer(text=f"Exact, over {count(found[0].boards, 'board')}"))


def _of_ranges(asked: Question, lines: list[str]) -> Reply:
    ranges, _, board, dead, _ = asked
    found = shares(ranges, board, dead)
    for key, each, share in zip(_KEYS, ranges, found, strict=False):
        lines.append(f"{key} **{share}** `{each.spelling}` {each.size(board, dead)}")
    method = "Exact, over every deal and board"
    if found[0].margin is not None:
        method = "Sampled. The true figure is within its ± points 19 times in 20"
    return Reply(markup.embed("Equity", *lines).set_footer(text=method), picture=range_grid(ranges))
