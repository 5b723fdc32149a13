"""Puts the price and the equity of calls into words, for a hand's story and for a review."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.chat import markup
from bot.chat.reply import Button, Menu, Reply
from bot.games.holdem.views import controls
from bot.poker.holdem.analysis.calls import Call, Verdict
from bot.poker.holdem.betting import Street
from bot.poker.language import Sentence, say, say_count
from bot.text import figures

_HEADINGS = {
    Street.PREFLOP: Sentence("Hand {hand}: called {amount:,} before the flop"),
    Street.FLOP: Sentence("Hand {hand}: called {amount:,} on the flop"),
    Street.TURN: Sentence("Hand {hand}: called {amount:,} on the turn"),
    Street.RIVER: Sentence("Hand {hand}: called {amount:,} on the river"),
}
_FOOTER = Sentence(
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
        return say("You needed to win {price} of the pot.", price=price)
    if len(call.rivals) == 1:
        return say(
            "You needed to win {price} of the pot. In hindsight, you had {equity} against {name}.",
            price=price,
            equity=_percent(equity),
            name=players[call.rivals[0]],
        )
    return say_count(
        "You needed to win {price} of the pot. "
        "In hindsight, you had {equity} against {count} hand.",
        "You needed to win {price} of the pot. "
        "In hindsight, you had {equity} against {count} hands.",
        len(call.rivals),
        price=price,
        equity=_percent(equity),
    )


def page(number: int, reviewed: CallsReviewed) -> Reply:
    lines = []
    choices: dict[str, str] = {}
    for call, equity, _ in reviewed.costliest:
        heading = _HEADINGS[call.action.street](hand=call.hand, amount=call.action.amount)
        lines.append(f"**{heading}**")
        price = _percent(call.price)
        lines.append(
            say("You needed {price}, and had {equity}.", price=price, equity=_percent(equity))
        )
        choices.setdefault(str(call.hand), heading)
    embed = markup.embed(say("Your costliest calls"), *lines, *_summary(reviewed))
    buttons: list[Button | Menu] = [
        controls.REVIEW.button(say("Back", context="button that goes to the page before"), number)
    ]
    if choices:
        embed.set_footer(text=_FOOTER())
        buttons.insert(0, controls.CHOOSE_HAND.menu(say("Read a hand"), number, choices=choices))
    return Reply(embed, controls=buttons)


def _summary(reviewed: CallsReviewed) -> list[str]:
    if not reviewed.made:
        return [say("You have made no call in a finished hand.")]
    lines = []
    if reviewed.costliest:
        lines.append("")
    elif reviewed.judged:
        lines.append(say("In hindsight, no call that could be judged cost too much."))
    lines.append(
        say("Calls judged: {judged:,} of {made:,}.", judged=reviewed.judged, made=reviewed.made)
    )
    if reviewed.judged < reviewed.made:
        lines.append(say("A call against closed cards that were not shown gets no verdict."))
    return lines


def _percent(share: Fraction) -> str:
    """Returns a percentage with one decimal, or with none if that would be 0."""
    percent = round(float(share) * 100, 1)
    return figures.number(percent / 100, ".0%" if percent.is_integer() else ".1%")
