"""Words a tournament that is not played to its end: it is called off, or a manager ends it."""

from typing import NamedTuple

from bot.games.holdem.store.hooks import TournamentDetails
from bot.games.holdem.views.forms.form_view import FormView
from bot.poker.holdem.event.dealing import end_event
from bot.poker.holdem.event.scoring import HANDS_TO_HAVE_PLAYED, could_count, has_played
from bot.poker.holdem.event.stages import Ending
from bot.poker.holdem.event.state import State
from bot.poker.language import Sentence, say, say_count
from bot.text.figures import listed

_MOST_NAMES_IN_A_WARNING = 8


class _CalledOff(NamedTuple):
    """A tournament that a host was to start by hand has no start time to name."""

    with_start_time: Sentence
    without_start_time: Sentence


_CALLED_OFF = _CalledOff(
    Sentence("The tournament of {when} was called off."), Sentence("The tournament was called off.")
)
_CALLED_OFF_BY_ENDING: dict[Ending | None, _CalledOff] = {
    Ending.ELSEWHERE: _CalledOff(
        Sentence("The tournament of {when} has moved to another channel, with its entries."),
        Sentence("The tournament has moved to another channel, with its entries."),
    ),
    Ending.LEAGUE_STOPPED: _CalledOff(
        Sentence("The tournament of {when} was called off: its league has stopped."),
        Sentence("The tournament was called off: its league has stopped."),
    ),
    Ending.TOO_FEW: _CalledOff(
        Sentence("The tournament of {when} was called off: fewer than two checked in."),
        Sentence("The tournament was called off: fewer than two checked in."),
    ),
    Ending.MISSED: _CalledOff(
        Sentence("The tournament of {when} was called off: the bot was not running at its start."),
        Sentence("The tournament was called off: the bot was not running at its start."),
    ),
    Ending.TOO_EARLY: _CalledOff(
        Sentence(
            "The tournament of {when} was called off for now: the bot's clock was wrong, and an "
            "earlier night comes first."
        ),
        Sentence(
            "The tournament was called off for now: the bot's clock was wrong, and an earlier "
            "night comes first."
        ),
    ),
}


def called_off(event: State) -> str:
    sentences = _CALLED_OFF_BY_ENDING.get(event.ending, _CALLED_OFF)
    if starts_at := event.check_in.starts_at:
        return sentences.with_start_time(when=f"<t:{starts_at}:f>")
    return sentences.without_start_time()


def warnings(form: FormView, now: float, night: TournamentDetails | None) -> list[str]:
    """Returns the lines that tell a manager what ending the tournament now would mean."""
    ended = end_event(form.event, Ending.BY_CHIPS, now)
    names = [form.names[each.entry] for each in ended.contestants if not has_played(ended, each)]
    lines = []
    if names:
        lines.append(_who_would_come_last(names))
    has_anyone_played = any(has_played(ended, entrant) for entrant in ended.contestants)
    if night and night.final and not has_anyone_played:
        lines.append(say("**The final would have no winner**: nobody has played enough."))
    elif night and night.final:
        lines.append(say("A final gives no points. **Do not count it** leaves it with no winner."))
    elif night and night.is_friendly:
        lines.append(say("It is a friendly, so it gives no season points either way."))
    elif not could_count(ended):
        lines.append(say("**Nobody would score**: fewer than two people have played enough."))
    elif names:
        lines.append(say("The others would be placed by chips, and would score."))
    else:
        lines.append(say("Everyone has played enough, so places and points would go by chips."))
    return lines


def _who_would_come_last(names: list[str]) -> str:
    shown = names[:_MOST_NAMES_IN_A_WARNING]
    if others := len(names) - len(shown):
        shown.append(say_count("{count:,} other", "{count:,} others", others))
    who = say_count(
        "So far, {names} would come last whatever their chips, for playing too little.",
        "So far, {names} would come last whatever their chips, for playing too little.",
        len(names),
        names=listed(shown),
    )
    enough = say_count(
        "Enough is {count} hand with a move, or an all-in showdown.",
        "Enough is {count} hands with a move, or an all-in showdown.",
        HANDS_TO_HAVE_PLAYED,
    )
    return f"{who} {enough}"
