"""A player's decisions of shove or fold, and what each cost."""

from bot.chat import markup
from bot.chat.reply import Reply
from bot.games.holdem.views import controls
from bot.pictures.canvas import Drawn
from bot.pictures.range_grid import range_grid
from bot.poker.holdem.analysis.ranges import COMBINATIONS, Range, StartingHand
from bot.poker.holdem.analysis.review import GradedDecision
from bot.poker.holdem.analysis.shoving import Decision, Spot
from bot.text.english import count

_WORTH_TELLING = 0.05  # big blinds; the solution is good to 0.03
_LISTED, _CHOICES = 3, 25  # the menu has the rest, so that the chart fits a phone
_CHIPS_ALONE = "In big blinds, against the best play. This counts chips, and not places."


def summary(marks: list[GradedDecision]) -> str:
    right = sum(mark.cost < _WORTH_TELLING for mark in marks)
    lines = [f"{right} of {count(len(marks), 'decision')} between the blinds lost nothing."]
    return "\n".join(lines + [f"**{_sentence(marks[0])}.**"] * (right < len(marks)))


def chart(spot: Spot) -> Drawn:
    strategy = spot.strategy()
    going_in = tuple(hole for hole in COMBINATIONS if strategy[StartingHand.of(hole)] >= 0.5)
    return range_grid([Range("", going_in)])


def page(
    number: int, marks: list[GradedDecision], shown: GradedDecision, its_chart: Drawn
) -> Reply:
    spot = shown.spot
    ante = " and the ante" * bool(spot.dead)
    listed = dict.fromkeys([*marks[:_LISTED], shown])
    lines = [f"**{_sentence(mark)}**" if mark is shown else _sentence(mark) for mark in listed]
    key = f"Yellow is what to {spot.decision.name.lower()} with {_stack(shown)}{ante}:"
    embed = markup.embed("Shove or fold", *lines, "", key).set_footer(text=_CHIPS_ALONE)
    choices = {str(mark.hand): _sentence(mark) for mark in marks[:_CHOICES]}
    return Reply(
        embed,
        picture=its_chart,
        controls=[
            controls.SHOVES.menu("Decision", number, choices=choices, chosen=str(shown.hand)),
            controls.REVIEW.button("Back", number),
            controls.READ_HAND.button("Read the hand", number, shown.hand),
        ],
    )


def _sentence(mark: GradedDecision) -> str:
    went_in = "Shoving" if mark.spot.decision is Decision.SHOVE else "Calling with"
    to_a_shove = " to a shove" * (mark.spot.decision is Decision.CALL)
    did = f"{went_in} {mark.held}" if mark.went_in else f"Folding {mark.held}{to_a_shove}"
    cost = f"gave up {mark.cost:.1f}" if mark.cost >= _WORTH_TELLING else "was right"
    return f"{did} with {_stack(mark)} {cost}"


def _stack(mark: GradedDecision) -> str:
    return f"{round(mark.spot.stack, 1):g} big blinds"
