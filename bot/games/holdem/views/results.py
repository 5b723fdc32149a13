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
from bot.poker.ranking import Outcome
from bot.text.english import count
from bot.text.figures import listed, ordinal

_PODIUM_PLACES = 3
_HIGHLIGHT_NAMES = {
    HighlightKind.LAST_HAND: "Last hand",
    HighlightKind.BIGGEST_POT: "Biggest pot",
    HighlightKind.WORST_BEAT: "Worst beat",
}


def public(form: FormView) -> Reply:
    """Returns the results or the recap. A quiet server gets the top three and a `Recap` button."""
    event = form.event
    facts = form.snapshot.recap
    people = [each for each in event.contestants if each.is_person and has_played(event, each)]
    if facts is None or not event.form.scoring.gives_places or len(people) < 2:
        return _results(form, form.first_page_of_rows(), most_listed=ROWS_A_PAGE)
    if facts.is_quiet:
        recap_button = controls.RECAP.button("Recap", form.number)
        rows = form.rows()[:_PODIUM_PLACES]
        return _results(form, rows, recap_button, most_listed=_PODIUM_PLACES)
    return recap(form)


def recap(form: FormView) -> Reply:
    facts = form.snapshot.recap
    assert facts, "A finished event always has a recap."
    lines = [*form.rows()[:_PODIUM_PLACES], "", *_season_lines(form, facts)]
    for kind, name in _HIGHLIGHT_NAMES.items():
        if kind in facts.highlights:
            lines.append(f"**{name}:** {_highlight_text(form, facts, kind)}")
    lines += _knockout_lines(form, facts)
    reply = _results(form, lines, *_highlight_menu(form, facts), most_listed=_PODIUM_PLACES)
    return replace(reply, picture=_podium(form))


def _results(form: FormView, lines: list[str], *extra: Button | Menu, most_listed: int) -> Reply:
    """Returns the message. It has an `Everyone` button if more played than the lines list."""
    title = form.WORDS.over_after(form.snapshot.hands_played)
    embed = markup.embed(title, *form.outcome(), "", *lines, colour=markup.COLOURS[Outcome.WON])
    buttons = form.result_buttons()
    if len(form.event.contestants) > most_listed:
        buttons.append(controls.PLAYERS.button("Everyone", form.number, 1))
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
        points = count(facts.leaders.points, "point")
        if len(facts.leaders.players) == 1:
            lines.append(f"**Season:** {leaders} leads with {points}")
        else:
            lines.append(f"**Season:** {leaders} lead with {points}")
    if most := max(facts.climbed.values(), default=0):
        climbers = [form.names[entry] for entry, ranks in facts.climbed.items() if ranks == most]
        lines.append(f"**Climbed most:** {_short_list(climbers)}, by {count(most, 'place')}")
    return lines


def _highlight_text(form: FormView, facts: Recap, kind: HighlightKind) -> str:
    hand, entry, figure = facts.highlights[kind]
    if kind is HighlightKind.WORST_BEAT:
        return f"{form.names[entry]} lost with {markup.chance(figure)}"
    winnings = facts.winnings[hand]
    shares = [f"{chips:,} to {form.names[winner]}" for winner, chips in winnings.most_common()]
    if len(shares) == 1:
        return shares[0]
    return f"{winnings.total():,} in all: {listed(shares)}"


def _highlight_menu(form: FormView, facts: Recap) -> list[Menu]:
    """Returns a menu of the highlights' hands, if there are any. One hand can be several."""
    if not facts.highlights:
        return []
    names_by_hand: dict[int, list[str]] = {}
    for kind, highlight in facts.highlights.items():
        names_by_hand.setdefault(highlight.hand, []).append(_HIGHLIGHT_NAMES[kind].lower())
    choices = {str(hand): listed(names).capitalize() for hand, names in names_by_hand.items()}
    return [controls.CHOOSE_HAND.menu("Read a hand", form.number, choices=choices)]


def _knockout_lines(form: FormView, facts: Recap) -> list[str]:
    """Returns who knocked out the most players, if anyone knocked out more than one."""
    most = max(facts.knockouts.values(), default=0)
    if most < 2:
        return []
    best = [form.names[entry] for entry, made in facts.knockouts.items() if made == most]
    if len(best) == 1:
        return [f"**Most knockouts:** {best[0]}, {most}"]
    return [f"**Most knockouts:** {_short_list(best)}, {most} each"]


def _short_list(names: list[str]) -> str:
    """Returns one or two names in full, and more as `Ann and 2 others`."""
    if len(names) <= 2:
        return listed(names)
    return f"{names[0]} and {count(len(names) - 1, 'other')}"
