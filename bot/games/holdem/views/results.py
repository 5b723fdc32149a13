"""Builds the public message of a finished event.

The message lists the results. If two or more people played for places, it is a *recap* instead,
with a podium and the night's highlights.
"""

from dataclasses import replace

from bot.chat import markup
from bot.chat.reply import Button, Menu, Reply
from bot.games.holdem.store.counts import Recap
from bot.games.holdem.views import controls
from bot.games.holdem.views.forms.form_view import ROWS_A_PAGE, FormView
from bot.games.holdem.views.names import drawn_names
from bot.pictures.podium import Podium
from bot.poker.holdem.analysis.counting import HighlightKind
from bot.poker.holdem.event.scoring import has_played
from bot.poker.language import Sentence, say, say_count
from bot.poker.ranking import Outcome
from bot.text.figures import listed, ordinal

_PODIUM_PLACES = 3
_LAST = HighlightKind.LAST_HAND
_BIGGEST = HighlightKind.BIGGEST_POT
_WORST = HighlightKind.WORST_BEAT
_HIGHLIGHT_NAMES = {
    _LAST: Sentence("Last hand", context="the hand that ended an event"),
    _BIGGEST: Sentence("Biggest pot"),
    _WORST: Sentence("Worst beat", context="the unluckiest loss of an event"),
}
# One hand can be several highlights.
_HAND_NAMES = {
    **{frozenset({kind}): name for kind, name in _HIGHLIGHT_NAMES.items()},
    frozenset({_BIGGEST, _LAST}): Sentence("Biggest pot and last hand"),
    frozenset({_BIGGEST, _WORST}): Sentence("Biggest pot and worst beat"),
    frozenset({_LAST, _WORST}): Sentence("Last hand and worst beat"),
    frozenset({_BIGGEST, _LAST, _WORST}): Sentence("Biggest pot, last hand and worst beat"),
}


def public(form: FormView) -> Reply:
    """Returns the results or the recap. A quiet server gets the top three and a `Recap` button."""
    event = form.event
    facts = form.snapshot.recap
    people = [each for each in event.contestants if each.is_person and has_played(event, each)]
    if facts is None or not event.form.scoring.gives_places or len(people) < 2:
        return _results(form, form.first_page_of_rows(), most_listed=ROWS_A_PAGE)
    if facts.is_quiet:
        recap_button = controls.RECAP.button(
            say("Recap", context="button that shows the highlights of an event"), form.number
        )
        rows = form.rows()[:_PODIUM_PLACES]
        return _results(form, rows, recap_button, most_listed=_PODIUM_PLACES)
    return recap(form)


def recap(form: FormView) -> Reply:
    facts = form.snapshot.recap
    assert facts, "A finished event always has a recap."
    lines = [*form.rows()[:_PODIUM_PLACES], "", *_season_lines(form, facts)]
    for kind, name in _HIGHLIGHT_NAMES.items():
        if kind in facts.highlights:
            lines.append(f"**{name()}:** {_highlight_text(form, facts, kind)}")
    lines += _knockout_lines(form, facts)
    reply = _results(form, lines, *_highlight_menu(form, facts), most_listed=_PODIUM_PLACES)
    return replace(reply, picture=_podium(form))


def _results(form: FormView, lines: list[str], *extra: Button | Menu, most_listed: int) -> Reply:
    """Returns the message. It has an `Everyone` button if more played than the lines list."""
    title = form.WORDS.over_after(form.snapshot.hands_played)
    embed = markup.embed(title, *form.outcome(), "", *lines, colour=markup.COLOURS[Outcome.WON])
    buttons = form.result_buttons()
    if len(form.event.contestants) > most_listed:
        buttons.append(
            controls.PLAYERS.button(
                say("Everyone", context="button that lists all the players"), form.number, 1
            )
        )
    buttons += form.leaderboard_buttons()
    return Reply(embed.set_footer(text=form.footer), controls=[*buttons, *extra])


def _podium(form: FormView) -> Podium:
    names = drawn_names(form.event.contestants)
    places = sorted((result.place or 0, entry) for entry, result in form.event.results().items())
    return Podium(tuple((ordinal(place), names[entry]) for place, entry in places[:_PODIUM_PLACES]))


def _season_lines(form: FormView, facts: Recap) -> list[str]:
    lines = []
    if facts.leaders:
        leaders = _short_list(list(markup.names(facts.leaders.players).values()))
        if len(facts.leaders.players) == 1:
            line = say_count(
                "**Season:** {name} leads with {count:,} point",
                "**Season:** {name} leads with {count:,} points",
                facts.leaders.points,
                name=leaders,
            )
        else:
            line = say_count(
                "**Season:** {names} lead with {count:,} point",
                "**Season:** {names} lead with {count:,} points",
                facts.leaders.points,
                names=leaders,
            )
        lines.append(line)
    if most := max(facts.climbed.values(), default=0):
        climbers = [form.names[entry] for entry, ranks in facts.climbed.items() if ranks == most]
        line = say_count(
            "**Climbed most:** {names}, by {count:,} place",
            "**Climbed most:** {names}, by {count:,} places",
            most,
            names=_short_list(climbers),
        )
        lines.append(line)
    return lines


def _highlight_text(form: FormView, facts: Recap, kind: HighlightKind) -> str:
    hand, entry, figure = facts.highlights[kind]
    if kind is HighlightKind.WORST_BEAT:
        return say(
            "{name} lost with {chance}",
            context="a chance of winning, such as 95.5%",
            name=form.names[entry],
            chance=markup.chance(figure),
        )
    winnings = facts.winnings[hand]
    shares = [
        say("{chips:,} to {name}", context="who won a pot", chips=chips, name=form.names[winner])
        for winner, chips in winnings.most_common()
    ]
    if len(shares) == 1:
        return shares[0]
    return say("{chips:,} in all: {shares}", chips=winnings.total(), shares=listed(shares))


def _highlight_menu(form: FormView, facts: Recap) -> list[Menu]:
    """Returns a menu of the highlights' hands, if there are any."""
    if not facts.highlights:
        return []
    kinds_by_hand: dict[int, set[HighlightKind]] = {}
    for kind, highlight in facts.highlights.items():
        kinds_by_hand.setdefault(highlight.hand, set()).add(kind)
    choices = {str(hand): _HAND_NAMES[frozenset(kinds)]() for hand, kinds in kinds_by_hand.items()}
    return [controls.CHOOSE_HAND.menu(say("Read a hand"), form.number, choices=choices)]


def _knockout_lines(form: FormView, facts: Recap) -> list[str]:
    """Returns who knocked out the most players, if anyone knocked out more than one."""
    most = max(facts.knockouts.values(), default=0)
    if most < 2:
        return []
    best = [form.names[entry] for entry, made in facts.knockouts.items() if made == most]
    if len(best) == 1:
        return [say("**Most knockouts:** {name}, {knockouts}", name=best[0], knockouts=most)]
    return [
        say(
            "**Most knockouts:** {names}, {knockouts} each", names=_short_list(best), knockouts=most
        )
    ]


def _short_list(names: list[str]) -> str:
    """Returns one or two names in full, and more as `Ann and 2 others`."""
    if len(names) <= 2:
        return listed(names)
    return say_count(
        "{name} and {count:,} other", "{name} and {count:,} others", len(names) - 1, name=names[0]
    )
