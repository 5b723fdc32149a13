"""Handles /equity, which works out how much of the pot each hand or range wins on average."""

from discord import app_commands

from bot.chat import markup
from bot.chat.context import Context
from bot.chat.interactions.slash import publicly
from bot.chat.reply import Reply
from bot.pictures.range_grid import range_grid
from bot.poker.holdem.analysis.equity import equities
from bot.poker.holdem.analysis.equity_input import Question, read_question
from bot.poker.holdem.analysis.range_equity import shares
from bot.poker.holdem.variant import HOLDEM, OMAHA
from bot.poker.language import Sentence, say, say_count
from bot.text import figures

# These squares are the legend of the picture, so they follow the order of `canvas.SERIES`.
_COLOUR_SQUARES = "🟨🟦🟥🟩🟪⬜🟧🟫⬛"
_TITLES = {HOLDEM.name: Sentence("Equity in hold'em"), OMAHA.name: Sentence("Equity in Omaha")}


@app_commands.command()
@app_commands.describe(
    hands="One to nine, such as: AsAh KdKc, or: AKs vs QQ+. Several hands of four cards are Omaha",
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
    question = read_question([hands], board, dead)
    return _answer_for_ranges(question) if question.ranges else _answer_for_hands(question)


def _known_card_lines(question: Question) -> list[str]:
    lines = []
    if question.board:
        lines.append(say("Board: {cards}", cards=markup.cards(question.board)))
    if question.dead:
        lines.append(
            say(
                "Dead: {cards}",
                context="cards that are out of the deck",
                cards=markup.cards(question.dead),
            )
        )
    return lines


def _answer_for_hands(question: Question) -> Reply:
    results = equities(question.holes, question.board, question.dead, question.variant)
    lines = _known_card_lines(question)
    for hole, result in zip(question.holes, results, strict=True):
        share = figures.number(float(result.share), ".2%")
        wins = say_count("{count:,} win", "{count:,} wins", result.wins)
        ties = say_count("{count:,} tie", "{count:,} ties", result.ties)
        lines.append(f"**{share}** {markup.cards(hole)} {wins}, {ties}")
    method = say_count(
        "Exact, over {count:,} board", "Exact, over {count:,} boards", results[0].boards
    )
    embed = markup.embed(_TITLES[question.variant.name](), *lines)
    return Reply(embed.set_footer(text=method))


def _answer_for_ranges(question: Question) -> Reply:
    results = shares(question.ranges, question.board, question.dead)
    lines = _known_card_lines(question)
    if question.is_against_any:
        lines.insert(0, say("You gave one hand, so it plays against any hand."))
    for square, hand_range, share in zip(_COLOUR_SQUARES, question.ranges, results, strict=False):
        size = hand_range.size(question.board, question.dead)
        lines.append(f"{square} **{share}** `{hand_range.spelling}` {size}")
    if results[0].margin is None:
        method = say("Exact, over every deal and board")
    else:
        method = say("Sampled. The true figure is within its ± points 19 times in 20")
    embed = markup.embed(say("Equity", context="a hand's share of the pot"), *lines).set_footer(
        text=method
    )
    return Reply(embed, picture=range_grid(question.ranges))
