"""Puts the price and the equity of calls into words, for a hand's story and for a review."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.chat import markup
from bot.chat.reply import Button, Menu, Reply
from bot.games.holdem.views import controls
from bot.poker.holdem.analysis.calls import Call, Verdict
from bot.poker.holdem.betting import Street

_PRICE = "You needed to win {price} of the pot."
_AGAINST_ONE = (
    "You needed to win {price} of the pot. In hindsight, you had {equity} against {name}."
)
_AGAINST_SEVERAL = (
    "You needed to win {price} of the pot. In hindsight, you had {equity} against {hands} hands."
)
_HEADINGS = {
    Street.PREFLOP: "Hand {hand}: called {amount:,} before the flop",
    Street.FLOP: "Hand {hand}: called {amount:,} on the flop",
    Street.TURN: "Hand {hand}: called {amount:,} on the turn",
    Street.RIVER: "Hand {hand}: called {amount:,} on the river",
}
_FOOTER = (
    "This is hindsight: it uses cards that you could not see then, and leaves out later betting. "
    "A call listed here may still have been right."
)


class CallsReviewed(NamedTuple):
    costliest: list[Verdict]
    made: int
    # This is how many of the calls were made against cards that the reader may see.
    judged: int


def note(call: Call, equity: Fraction | None, players: Sequence[str]) -> str:
    """Returns the line that follows one of the reader's calls in a story."""
    price = _percent(call.price)
    if equity is None:
        return _PRICE.format(price=price)
    sentence = _AGAINST_ONE if len(call.rivals) == 1 else _AGAINST_SEVERAL
    return sentence.format(
        price=price, equity=_percent(equity), name=players[call.rivals[0]], hands=len(call.rivals)
    )


def page(number: int, reviewed: CallsReviewed) -> Reply:
    lines = []
    choices: dict[str, str] = {}
    for call, equity, _ in reviewed.costliest:
        heading = _HEADINGS[call.action.street].format(hand=call.hand, amount=call.action.amount)
        lines.append(f"**{heading}**")
        lines.append(f"You needed {_percent(call.price)}, and had {_percent(equity)}.")
        choices.setdefault(str(call.hand), heading)
    embed = markup.embed("Your costliest calls", *lines, *_summary(reviewed))
    buttons: list[Button | Menu] = [controls.REVIEW.button("Back", number)]
    if choices:
        embed.set_footer(text=_FOOTER)
        buttons.insert(0, controls.CHOOSE_HAND.menu("Read a hand", number, choices=choices))
    return Reply(embed, controls=buttons)


def _summary(reviewed: CallsReviewed) -> list[str]:
    if not reviewed.made:
        return ["You have made no call in a finished hand."]
    lines = []
    if reviewed.costliest:
        lines.append("")
    elif reviewed.judged:
        lines.append("In hindsight, no call that could be judged cost too much.")
    lines.append(f"Calls judged: {reviewed.judged:,} of {reviewed.made:,}.")
    if reviewed.judged < reviewed.made:
        lines.append("A call against closed cards that were not shown gets no verdict.")
    return lines


def _percent(share: Fraction) -> str:
    return f"{round(float(share) * 100, 1):g}%"
