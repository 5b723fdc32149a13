"""The public message once it is over: the results, and between people, a recap."""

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
from bot.text.english import count, listed, ordinal

_PODIUM = 3
_MOMENTS = {
    HighlightKind.LAST_HAND: "Last hand",
    HighlightKind.BIGGEST_POT: "Biggest pot",
    HighlightKind.WORST_BEAT: "Worst beat",
}


def public(form: FormView) -> Reply:
    """A quiet server gets the podium alone, and each member the rest in private."""
    event, facts = form.event, form.snapshot.recap
    people = [each for each in event.contestants if each.is_person and has_played(event, each)]
    if not (facts and event.form.scoring.gives_places and people[1:]):
        return _results(
            form, form.first_page_of_rows(), is_cut=len(event.contestants) > ROWS_A_PAGE
        )
    if facts.is_quiet:
        more = controls.RECAP.button("Recap", form.number)
        return _results(form, form.rows()[:_PODIUM], more, is_cut=len(event.contestants) > _PODIUM)
    return recap(form)


def recap(form: FormView) -> Reply:
    facts, event = form.snapshot.recap, form.event
    assert facts, "it is over"
    moments = {
        name: _moment(form, facts, moment)
        for moment, name in _MOMENTS.items()
        if moment in facts.highlights
    }
    lines = [*_season(form, facts), *(f"**{name}:** {told}" for name, told in moments.items())]
    lines += _knockouts(form, facts)
    hands: dict[str, list[str]] = {}
    for moment, highlight in facts.highlights.items():
        hands.setdefault(str(highlight.hand), []).append(_MOMENTS[moment].lower())
    choices = {hand: listed(names).capitalize() for hand, names in hands.items()}
    menus = [controls.CHOOSE_HAND.menu("Read a hand", form.number, choices=choices)] * bool(hands)
    rows = [*form.rows()[:_PODIUM], "", *lines]
    reply = _results(form, rows, *menus, is_cut=len(event.contestants) > _PODIUM)
    return replace(reply, picture=_podium(form))


def _results(form: FormView, rows: list[str], *more: Button | Menu, is_cut: bool) -> Reply:
    title = f"{form.NOUN.capitalize()} over after {count(form.event.hands, 'hand')}"
    embed = markup.embed(title, *form.outcome(), "", *rows, colour=markup.COLOURS[Outcome.WON])
    everyone = [controls.PLAYERS.button("Everyone", form.number, 1)] * is_cut
    buttons = [*form.result_buttons(), *everyone, *form.leaderboard_buttons(), *more]
    return Reply(embed.set_footer(text=form.footer), controls=buttons)


def _podium(form: FormView) -> Podium:
    called, placed = drawn_names(form.event.contestants), form.event.results()
    best = sorted((result.place or 0, entry) for entry, result in placed.items())[:_PODIUM]
    return Podium(tuple((ordinal(place), called[entry]) for place, entry in best))


def _season(form: FormView, facts: Recap) -> list[str]:
    lines = []
    if leaders := facts.leaders:
        names = markup.names(leaders.players).values()
        points = count(leaders.points, "point")
        lines.append(
            f"**Season:** {_some(list(names))} lead{'s' * (not leaders.players[1:])} with {points}"
        )
    if most := max(facts.climbed.values(), default=0):
        climbers = [form.names[entry] for entry, ranks in facts.climbed.items() if ranks == most]
        lines.append(f"**Climbed most:** {_some(climbers)}, by {count(most, 'place')}")
    return lines


def _moment(form: FormView, facts: Recap, moment: HighlightKind) -> str:
    hand, entry, figure = facts.highlights[moment]
    if moment is HighlightKind.WORST_BEAT:
        return f"{form.names[entry]} lost with {markup.chance(figure)}"
    winnings = facts.winnings[hand]
    shares = [f"{chips:,} to {form.names[winner]}" for winner, chips in winnings.most_common()]
    if len(shares) == 1:
        return shares[0]
    return f"{winnings.total():,} in all: {listed(shares)}"


def _knockouts(form: FormView, facts: Recap) -> list[str]:
    """One each is no news."""
    most = max(facts.knockouts.values(), default=0)
    if most < 2:
        return []
    best = [form.names[entry] for entry, made in facts.knockouts.items() if made == most]
    if len(best) == 1:
        return [f"**Most knockouts:** {best[0]}, {most}"]
    return [f"**Most knockouts:** {_some(best)}, {most} each"]


def _some(names: list[str]) -> str:
    return listed(names if len(names) < 3 else [names[0], count(len(names) - 1, "other")])
