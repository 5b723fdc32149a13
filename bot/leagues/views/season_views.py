"""A season's standings, one person's points, the list of changes, and the manager's panel."""

from collections.abc import Callable, Collection, Sequence
from datetime import date
from typing import TypeVar, assert_never

from bot.chat import markup
from bot.chat.interactions.controls import pager
from bot.chat.reply import Button, Menu, Reply
from bot.leagues.store.season_changes import ChangeDetails, ChangeKind, SeasonChange
from bot.leagues.store.seasons import PastNight, Season
from bot.leagues.store.standings import NightResult, SeasonRow
from bot.leagues.views import names
from bot.leagues.views import season_controls as controls
from bot.poker.hand import Player
from bot.poker.league.days import MONTHS
from bot.poker.league.season import Scale, counted
from bot.poker.refusal import Refusal
from bot.text.english import count
from bot.text.figures import listed, ordinal, signed
from bot.text.names import legible

T = TypeVar("T")

_SCALES = {
    Scale.TOP_HEAVY: "Top-heavy: of 25, first gets 50, second 35 and last 10",
    Scale.EVEN: "Even: a point for each person that you beat",
}
# A closed menu shows only its chosen label, and a phone has room for few words of that.
_SCALE_CHOICES = {
    str(Scale.TOP_HEAVY): "Scale: top-heavy",
    str(Scale.EVEN): "Scale: even, a point a place",
}
_PAGE_SIZE = 10
_PODIUM_RANKS = 3
_MOST_NAMES_PER_RANK = 3
# Discord allows this many choices in a menu.
_MOST_CHOICES = 25


def standings(
    seasons: list[Season],
    shown: Season,
    rows: list[SeasonRow],
    page: int,
    caller: Player,
    final_winners: Sequence[Player] = (),
) -> Reply:
    """Returns one page of a season's standings. `seasons` has the current season first."""
    number = shown.number
    on_page, page_buttons = _paged(
        rows, page, lambda label, to_page: controls.PAGE.button(label, number, to_page)
    )
    player_names = markup.names(row.player for row in on_page)
    lines = [f"**{row.rank}.** {player_names[row.player]} · {_score(row)}" for row in on_page]
    for row in rows:
        if row.player == caller:
            lines += ["", f"{markup.name(caller)}: rank **{row.rank}** · {_score(row)}"]
    if not lines:
        lines = ["No tournament has ended in it. `/tournament` opens one."]
    if final_winners:
        lines = [_final_result(final_winners), "", *lines]
    state = "The current season" if shown == seasons[0] else "Closed"
    embed = markup.embed(name(shown), *lines).set_footer(text=f"{state} · {_scoring(shown)}")
    buttons: list[Button | Menu] = [
        *page_buttons,
        controls.POINTS.button("My points", number, controls.CALLER, 1),
        controls.CHANGES.button("Changes", number, 1),
        controls.DOWNLOAD.button("Download", number),
    ]
    if on_page:
        members = {str(row.player.user_id): legible(row.player.name) for row in on_page}
        buttons.append(controls.CHOOSE_MEMBER.menu("Night by night", number, choices=members))
    if len(seasons) > 1:
        choices = {str(each.number): names.of_season(each) for each in seasons[:_MOST_CHOICES]}
        buttons.append(controls.CHOOSE_SEASON.menu("Season", choices=choices, chosen=str(number)))
    return Reply(embed, controls=buttons)


def points(
    season: Season,
    row: SeasonRow,
    results: list[NightResult],
    season_changes: list[SeasonChange],
    page: int,
    finals: Collection[int] = (),
) -> Reply:
    """Returns one page of the adjustments and nights that make up one person's total.

    `finals` holds the numbers of the nights that were finals.
    """
    player = row.player
    points_by_night = {
        result.event: result.season_points or 0 for result in results if not result.is_friendly
    }
    counted_nights = counted(points_by_night, season.best)
    lines = [
        f"**{signed(change.points)}** {_change_line(change)}"
        for change in season_changes
        if change.player == player
    ]
    for result in results:
        if result.event in finals:
            lines.append(f"{_night_summary(season, result)} · the final")
        else:
            lines.append(_night_line(season, result, result.event in counted_nights))

    def turn_to(label: str, to_page: int) -> Button:
        return controls.POINTS.button(label, season.number, player.user_id, to_page)

    on_page, page_buttons = _paged(lines, page, turn_to)
    total = f"**{markup.name(player)}**: rank {row.rank} · {_score(row)}"
    embed = markup.embed(name(season), total, "", *on_page).set_footer(text=_scoring(season))
    return Reply(embed, controls=[_back(season), *page_buttons])


def changes(season: Season, season_changes: list[SeasonChange], page: int) -> Reply:
    def turn_to(label: str, to_page: int) -> Button:
        return controls.CHANGES.button(label, season.number, to_page)

    on_page, page_buttons = _paged(season_changes, page, turn_to)
    lines = []
    for change in on_page:
        if change.player:
            adjustment = f"{markup.name(change.player)} {signed(change.points)}"
            lines.append(f"**{adjustment}** {_change_line(change)}")
        else:
            lines.append(_change_line(change))
    if not lines:
        lines = ["No manager has changed it."]
    embed = markup.embed(f"Changes to {name(season)}", *lines)
    return Reply(embed, controls=[_back(season), *page_buttons])


def describe(details: ChangeDetails) -> str:
    """Returns what a change did, as plain text."""
    match details.kind:
        case ChangeKind.WITH_REASON:
            return details.reason
        case ChangeKind.BROUGHT_OVER:
            return "Standings brought over"
        case ChangeKind.UNDONE:
            return "Undone"
        case ChangeKind.SCALE:
            if details.scale is Scale.EVEN:
                return "The scale is now even"
            return "The scale is now top-heavy"
        case ChangeKind.BEST_NIGHTS:
            if details.best:
                return f"What counts is now: each person's best {count(details.best, 'night')}"
            return "What counts is now: every night"
        case ChangeKind.KNOCKOUT_POINTS:
            if details.knockout_points:
                return f"A knockout now gives {count(details.knockout_points, 'point')}"
            return "A knockout now gives no points"
        case ChangeKind.MADE_FRIENDLY:
            return f"Tournament {details.night_number} is now a friendly"
        case ChangeKind.MADE_TO_COUNT:
            return f"Tournament {details.night_number} now counts"
        case ChangeKind.COUNTED_BY_CHIPS:
            return f"Tournament {details.night_number}, which was unfinished, now counts by chips"
        case unknown:
            assert_never(unknown)


def ask_to_close(closing: Season, next_name: str, has_open_final: bool) -> str:
    new_name = markup.as_typed(next_name)
    question = f"Close **{name(closing)}**, post its winners, and start **{new_name}**?"
    lines = [question, _scoring_is_kept(closing)]
    if has_open_final:
        lines.append("Its final still goes ahead, and the closed season will name the winner.")
    return "\n".join(lines)


def winners(
    closed: Season, rows: list[SeasonRow], next_name: str, final_winners: Sequence[Player] = ()
) -> str:
    """Returns the text of the post that closes a season."""
    podium = []
    for rank in range(1, _PODIUM_RANKS + 1):
        tied = [row for row in rows if row.rank == rank and row.points > 0]
        if tied:
            podium.append(f"**{rank}.** {_tied_names(tied)} · {count(tied[0].points, 'point')}")
    if not podium:
        podium = ["Nobody earned a point in it."]
    if final_winners:
        podium.insert(0, _final_result(final_winners))
    heading = f"## {name(closed)} is over"
    beginning = f"**{markup.as_typed(next_name)}** begins now."
    return "\n".join([heading, *podium, beginning, _scoring_is_kept(closed)])


def manager_panel(
    season: Season, past_nights: list[PastNight], note: str | None, undoable_id: int | None
) -> Reply:
    """Returns the panel behind Manage.

    It has an Undo button if `undoable_id` names an interaction that has just made adjustments.
    """
    number = season.number
    buttons: list[Button | Menu] = [
        controls.SCALE.menu("Scale", number, choices=_SCALE_CHOICES, chosen=season.scale),
        controls.WHOM_TO_ADJUST.menu_of("Adjust a member's points", number, of="member"),
    ]
    if past_nights:
        choices = dict(_night_choice(night) for night in past_nights[:_MOST_CHOICES])
        prompt = "Count a night, or not"
        buttons.append(controls.FRIENDLY.menu(prompt, number, choices=choices))
    buttons += [
        _back(season),
        controls.ASK_BEST.button("Best nights", number),
        controls.ASK_KNOCKOUT_POINTS.button("Knockout points", number),
        controls.ASK_STANDINGS.button("Paste standings", number),
        controls.ASK_FINALISTS.button("Hold a final", number),
    ]
    if undoable_id:
        buttons.append(controls.UNDO.button("Undo", number, undoable_id))
    embed = markup.embed(
        f"Manage {name(season)}",
        *(f"{rule}." for rule in _scoring_rules(season)),
        "Each change scores the whole season again, and is listed for all under **Changes**.",
    )
    return Reply(embed, note, controls=buttons)


def name(season: Season) -> str:
    """Returns a season's name, made safe to put in a message."""
    return markup.as_typed(names.of_season(season))


def _scoring(season: Season) -> str:
    return " · ".join(_scoring_rules(season))


def _scoring_rules(season: Season) -> list[str]:
    if season.best is None:
        what_counts = "Every night counts"
    elif season.best == 1:
        what_counts = "The best 1 night counts"
    else:
        what_counts = f"The best {season.best} nights count"
    rules = [_SCALES[season.scale], what_counts]
    if season.knockout_points:
        rules.append(f"A knockout gives {count(season.knockout_points, 'point')}")
    return rules


def _scoring_is_kept(closed: Season) -> str:
    return f"The new season keeps the same scoring. {_scoring(closed)}."


def _back(season: Season) -> Button:
    return controls.PAGE.button("Standings", season.number, 1)


def _short_day(iso_day: str) -> str:
    day = date.fromisoformat(iso_day)
    return f"{day.day} {MONTHS[day.month - 1][:3]}"


def _score(row: SeasonRow) -> str:
    figures = [count(row.points, "point"), count(row.nights, "night"), count(row.wins, "win")]
    if row.knockouts:
        figures.append(count(row.knockouts, "knockout"))
    return " · ".join(figures)


def _tied_names(tied: list[SeasonRow]) -> str:
    named = list(markup.names(row.player for row in tied[:_MOST_NAMES_PER_RANK]).values())
    if len(tied) > _MOST_NAMES_PER_RANK:
        named.append(count(len(tied) - _MOST_NAMES_PER_RANK, "other"))
    return listed(named)


def _final_result(final_winners: Sequence[Player]) -> str:
    winner_names = listed(list(markup.names(final_winners).values()))
    return f"**{winner_names}** won the final."


def _night_summary(season: Season, result: NightResult) -> str:
    facts = [_short_day(result.day)]
    if result.place_among_people:
        facts.append(f"{ordinal(result.place_among_people)} of {result.people}")
    else:
        facts.append("played too little")
    if result.knockouts:
        facts.append(_knockouts(season, result))
    return " · ".join(facts)


def _night_line(season: Season, result: NightResult, is_counted: bool) -> str:
    summary = _night_summary(season, result)
    if result.is_friendly:
        return f"{summary} · a friendly"
    earned = signed(result.season_points or 0)
    if is_counted:
        return f"**{earned}** {summary}"
    return f"~~{earned}~~ {summary} · not among the best"


def _knockouts(season: Season, result: NightResult) -> str:
    """Returns a night's knockouts, with the part of the night's points that they gave."""
    made = count(result.knockouts, "knockout")
    if season.knockout_points and result.season_points is not None:
        return f"{made}, worth {result.knockouts * season.knockout_points:,}"
    return made


def _night_choice(night: PastNight) -> tuple[str, str]:
    """Returns a menu's value and label.

    The value is the night's number, followed by 1 to make it a friendly or 0 to make it count.
    """
    day = _short_day(night.day)
    number = night.number
    if night.is_unfinished:
        return f"{number} 0", f"{day}, tournament {number}, unfinished: count it by chips"
    if night.is_friendly:
        return f"{number} 0", f"{day}, tournament {number}: make it count"
    return f"{number} 1", f"{day}, tournament {number}: make it a friendly"


def _change_line(change: SeasonChange) -> str:
    what = markup.as_typed(describe(change.details))
    manager = markup.name(change.manager) if change.manager else "a deleted member"
    return f"{what} · by {manager}, <t:{change.made_at}:d>"


def _paged(
    items: Sequence[T], page: int, turn_to: Callable[[str, int], Button]
) -> tuple[Sequence[T], list[Button]]:
    """Returns the items on a page, counting from 1, and the buttons that turn the page."""
    first = (page - 1) * _PAGE_SIZE
    on_page = items[first : first + _PAGE_SIZE]
    if page > 1 and not on_page:
        raise Refusal("That page is no longer there. Type `/season`.")
    has_more = len(items) > first + _PAGE_SIZE
    return on_page, pager(turn_to, page, has_more)
