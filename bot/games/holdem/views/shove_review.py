"""Shows the part of a review that grades a player's decisions to go all in or fold."""

from bot.chat import markup
from bot.chat.reply import Reply
from bot.games.holdem.views import controls
from bot.pictures.canvas import Drawn
from bot.pictures.range_grid import range_grid
from bot.poker.holdem.analysis.ranges import COMBINATIONS, Range, StartingHand
from bot.poker.holdem.analysis.review import GradedDecision
from bot.poker.holdem.analysis.shoving import Decision, Spot
from bot.poker.language import Sentence, say, say_count
from bot.poker.refusal import excerpt

# The solution is accurate to 0.03 big blinds, so a smaller loss than this counts as no loss.
_LEAST_LOSS_IN_BIG_BLINDS = 0.05
# Only a few decisions are listed, so that the chart fits a phone. The menu has the rest.
_MOST_LISTED = 3
_MOST_IN_MENU = 25
# Discord allows 100 characters in a menu's choice, and the last may be needed for an ellipsis.
_LONGEST_CHOICE = 99
_FOOTER = Sentence(
    "A cost is an average, against the best play. This counts chips, and not places."
)

# These are keyed by the decision that the player faced, and by whether they went all in.
_RIGHT = {
    (Decision.SHOVE, True): Sentence("Shoving {hand} with {stack:g} big blinds was right"),
    (Decision.SHOVE, False): Sentence("Folding {hand} with {stack:g} big blinds was right"),
    (Decision.CALL, True): Sentence("Calling with {hand} with {stack:g} big blinds was right"),
    (Decision.CALL, False): Sentence(
        "Folding {hand} to a shove with {stack:g} big blinds was right"
    ),
}
_WRONG = {
    (Decision.SHOVE, True): Sentence(
        "Shoving {hand} with {stack:g} big blinds cost {cost:.1f} big blinds"
    ),
    (Decision.SHOVE, False): Sentence(
        "Folding {hand} with {stack:g} big blinds cost {cost:.1f} big blinds"
    ),
    (Decision.CALL, True): Sentence(
        "Calling with {hand} with {stack:g} big blinds cost {cost:.1f} big blinds"
    ),
    (Decision.CALL, False): Sentence(
        "Folding {hand} to a shove with {stack:g} big blinds cost {cost:.1f} big blinds"
    ),
}


def summary(decisions: list[GradedDecision]) -> str:
    """Returns how many decisions were right, and the worst mistake. The costliest must be first."""
    right = sum(_is_right(decision) for decision in decisions)
    lines = [_score(right, len(decisions))]
    if right < len(decisions):
        lines.append(f"**{_sentence(decisions[0])}.**")
    return "\n".join(lines)


def chart(spot: Spot) -> Drawn:
    """Draws the hands with which the solution goes all in at least half of the time."""
    strategy = spot.strategy()
    going_in = tuple(hole for hole in COMBINATIONS if strategy[StartingHand.of(hole)] >= 0.5)
    return range_grid([Range("", going_in)])


def page(
    number: int, decisions: list[GradedDecision], chosen: GradedDecision, chosen_chart: Drawn
) -> Reply:
    """Returns a list of the costliest decisions, with a chart for the chosen decision."""
    listed = decisions[:_MOST_LISTED]
    if chosen not in listed:
        listed.append(chosen)
    lines = [f"**{_sentence(each)}**" if each is chosen else _sentence(each) for each in listed]
    embed = markup.embed(say("Shove or fold"), *lines, "", _chart_caption(chosen.spot))
    choices = {
        str(each.hand): excerpt(_sentence(each), _LONGEST_CHOICE)
        for each in decisions[:_MOST_IN_MENU]
    }
    return Reply(
        embed.set_footer(text=_FOOTER()),
        picture=chosen_chart,
        controls=[
            controls.SHOVES.menu(
                say("Decision", context="menu of a player's choices to go all in or fold"),
                number,
                choices=choices,
                chosen=str(chosen.hand),
            ),
            controls.REVIEW.button(
                say("Back", context="button that goes to the page before"), number
            ),
            controls.READ_HAND.button(say("Read the hand"), number, chosen.hand),
        ],
    )


def _score(right: int, decisions: int) -> str:
    if decisions > 1:
        return say_count(
            "You had {count:,} choice to go all in or fold, and got {right:,} right.",
            "You had {count:,} choices to go all in or fold, and got {right:,} right.",
            decisions,
            right=right,
        )
    if right:
        return say("You had one choice to go all in or fold, and got it right.")
    return say("You had one choice to go all in or fold, and got it wrong.")


def _is_right(graded: GradedDecision) -> bool:
    return graded.cost < _LEAST_LOSS_IN_BIG_BLINDS


def _sentence(graded: GradedDecision) -> str:
    sentences = _RIGHT if _is_right(graded) else _WRONG
    sentence = sentences[graded.spot.decision, graded.went_in]
    return sentence(hand=str(graded.held), stack=_stack(graded.spot), cost=graded.cost)


def _chart_caption(spot: Spot) -> str:
    stack = _stack(spot)
    if spot.decision is Decision.SHOVE:
        if spot.dead:
            return say(
                "Yellow is what to shove with {stack:g} big blinds and the ante:", stack=stack
            )
        return say("Yellow is what to shove with {stack:g} big blinds:", stack=stack)
    if spot.dead:
        return say("Yellow is what to call with {stack:g} big blinds and the ante:", stack=stack)
    return say("Yellow is what to call with {stack:g} big blinds:", stack=stack)


def _stack(spot: Spot) -> float:
    return round(spot.stack, 1)
