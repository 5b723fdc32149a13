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
from bot.poker.language import Sentence, say, say_count, spoken
from bot.poker.league.season import Scale, counted
from bot.poker.refusal import Refusal
from bot.text.figures import listed, ordinal, signed
from bot.text.names import legible

T = TypeVar("T")

_SCALES = {
    Scale.TOP_HEAVY: Sentence("Top-heavy: of 25, first gets 50, second 35 and last 10"),
    Scale.EVEN: Sentence("Even: a point for each person that you beat"),
}
# A closed menu shows only its chosen label, and a phone has room for few words of that.
_SCALE_CHOICES = {
    Scale.TOP_HEAVY: Sentence("Scale: top-heavy"),
    Scale.EVEN: Sentence("Scale: even, a point a place"),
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
            own_rank = say("{name}: rank **{rank}**", name=markup.name(caller), rank=row.rank)
            lines += ["", f"{own_rank} · {_score(row)}"]
    if not lines:
        lines = [say("No tournament has ended in it. `/tournament` opens one.")]
    if final_winners:
        lines = [_final_result(final_winners), "", *lines]
    if shown == seasons[0]:
        state = say("The current season")
    else:
        state = say("Closed", context="a season that is over")
    embed = markup.embed(name(shown), *lines).set_footer(text=f"{state} · {_scoring(shown)}")
    buttons: list[Button | Menu] = [
        *page_buttons,
        controls.POINTS.button(say("My points"), number, controls.CALLER, 1),
        controls.CHANGES.button(
            say("Changes", context="button that lists what managers have changed"), number, 1
        ),
        controls.DOWNLOAD.button(say("Download", context="button"), number),
    ]
    if on_page:
        members = {str(row.player.user_id): legible(row.player.name) for row in on_page}
        buttons.append(controls.CHOOSE_MEMBER.menu(say("Night by night"), number, choices=members))
    if len(seasons) > 1:
        choices = {str(each.number): names.of_season(each) for each in seasons[:_MOST_CHOICES]}
        buttons.append(
            controls.CHOOSE_SEASON.menu(
                say("Season", context="menu of a league's seasons"),
                choices=choices,
                chosen=str(number),
            )
        )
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
            the_final = say("the final", context="a season's last tournament")
            lines.append(f"{_night_summary(season, result)} · {the_final}")
        else:
            lines.append(_night_line(season, result, result.event in counted_nights))

    def turn_to(label: str, to_page: int) -> Button:
        return controls.POINTS.button(label, season.number, player.user_id, to_page)

    on_page, page_buttons = _paged(lines, page, turn_to)
    rank = say("**{name}**: rank {rank}", name=markup.name(player), rank=row.rank)
    total = f"{rank} · {_score(row)}"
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
        lines = [say("No manager has changed it.")]
    embed = markup.embed(say("Changes to {season}", season=name(season)), *lines)
    return Reply(embed, controls=[_back(season), *page_buttons])


def describe(details: ChangeDetails) -> str:
    """Returns what a change did, as plain text."""
    match details.kind:
        case ChangeKind.WITH_REASON:
            return details.reason
        case ChangeKind.BROUGHT_OVER:
            return say("Standings brought over")
        case ChangeKind.UNDONE:
            return say("Undone", context="an adjustment of points was taken back")
        case ChangeKind.SCALE:
            if details.scale is Scale.EVEN:
                return say("The scale is now even")
            return say("The scale is now top-heavy")
        case ChangeKind.BEST_NIGHTS:
            if details.best:
                return say_count(
                    "What counts is now: each person's best {count} night",
                    "What counts is now: each person's best {count} nights",
                    details.best,
                )
            return say("What counts is now: every night")
        case ChangeKind.KNOCKOUT_POINTS:
            if details.knockout_points:
                return say_count(
                    "A knockout now gives {count} point",
                    "A knockout now gives {count} points",
                    details.knockout_points,
                )
            return say("A knockout now gives no points")
        case ChangeKind.MADE_FRIENDLY:
            return say("Tournament {number} is now a friendly", number=details.night_number)
        case ChangeKind.MADE_TO_COUNT:
            return say("Tournament {number} now counts", number=details.night_number)
        case ChangeKind.COUNTED_BY_CHIPS:
            return say(
                "Tournament {number}, which was unfinished, now counts by chips",
                number=details.night_number,
            )
        case unknown:
            assert_never(unknown)


def ask_to_close(closing: Season, next_name: str, has_open_final: bool) -> str:
    new_name = markup.as_typed(next_name)
    question = say(
        "Close **{season}**, post its winners, and start **{next_season}**?",
        season=name(closing),
        next_season=new_name,
    )
    lines = [question, _scoring_is_kept(closing)]
    if has_open_final:
        lines.append(say("Its final still goes ahead, and the closed season will name the winner."))
    return "\n".join(lines)


def winners(
    closed: Season, rows: list[SeasonRow], next_name: str, final_winners: Sequence[Player] = ()
) -> str:
    """Returns the text of the post that closes a season."""
    podium = []
    for rank in range(1, _PODIUM_RANKS + 1):
        tied = [row for row in rows if row.rank == rank and row.points > 0]
        if tied:
            podium.append(f"**{rank}.** {_tied_names(tied)} · {_points(tied[0].points)}")
    if not podium:
        podium = [say("Nobody earned a point in it.")]
    if final_winners:
        podium.insert(0, _final_result(final_winners))
    heading = "## " + say("{season} is over", season=name(closed))
    beginning = say("**{season}** begins now.", season=markup.as_typed(next_name))
    return "\n".join([heading, *podium, beginning, _scoring_is_kept(closed)])


def manager_panel(
    season: Season, past_nights: list[PastNight], note: str | None, undoable_id: int | None
) -> Reply:
    """Returns the panel behind Manage.

    It has an Undo button if `undoable_id` names an interaction that has just made adjustments.
    """
    number = season.number
    scales = {str(scale): label() for scale, label in _SCALE_CHOICES.items()}
    buttons: list[Button | Menu] = [
        controls.SCALE.menu(
            say("Scale", context="how places earn points"),
            number,
            choices=scales,
            chosen=season.scale,
        ),
        controls.WHOM_TO_ADJUST.menu_of(say("Adjust a member's points"), number, of="member"),
    ]
    if past_nights:
        choices = dict(_night_choice(night) for night in past_nights[:_MOST_CHOICES])
        prompt = say("Count a night, or not")
        buttons.append(controls.FRIENDLY.menu(prompt, number, choices=choices))
    buttons += [
        _back(season),
        controls.ASK_BEST.button(say("Best nights", context="at most 45 characters"), number),
        controls.ASK_KNOCKOUT_POINTS.button(
            say("Knockout points", context="at most 45 characters"), number
        ),
        controls.ASK_STANDINGS.button(
            say("Paste standings", context="at most 45 characters"), number
        ),
        controls.ASK_FINALISTS.button(say("Hold a final", context="at most 45 characters"), number),
    ]
    if undoable_id:
        buttons.append(controls.UNDO.button(say("Undo", context="button"), number, undoable_id))
    embed = markup.embed(
        say("Manage {season}", context="title of a season's settings", season=name(season)),
        *(f"{rule}." for rule in _scoring_rules(season)),
        say("Each change scores the whole season again, and is listed for all under **Changes**."),
    )
    return Reply(embed, note, controls=buttons)


def name(season: Season) -> str:
    """Returns a season's name, made safe to put in a message."""
    return markup.as_typed(names.of_season(season))


def _scoring(season: Season) -> str:
    return " · ".join(_scoring_rules(season))


def _scoring_rules(season: Season) -> list[str]:
    if season.best is None:
        what_counts = say("Every night counts")
    else:
        what_counts = say_count(
            "The best {count} night counts", "The best {count} nights count", season.best
        )
    rules = [_SCALES[season.scale](), what_counts]
    if season.knockout_points:
        per_knockout = say_count(
            "A knockout gives {count} point",
            "A knockout gives {count} points",
            season.knockout_points,
        )
        rules.append(per_knockout)
    return rules


def _scoring_is_kept(closed: Season) -> str:
    return say(
        "The new season keeps the same scoring. {rules}.",
        context="{rules} lists the rules of scoring, each a whole statement",
        rules=_scoring(closed),
    )


def _back(season: Season) -> Button:
    return controls.PAGE.button(
        say("Standings", context="button that shows a season's table of points"), season.number, 1
    )


def _short_day(iso_day: str) -> str:
    return spoken().short_day(date.fromisoformat(iso_day))


def _points(amount: int) -> str:
    return say_count("{count:,} point", "{count:,} points", amount)


def _score(row: SeasonRow) -> str:
    figures = [
        _points(row.points),
        say_count("{count:,} night", "{count:,} nights", row.nights),
        say_count("{count:,} win", "{count:,} wins", row.wins),
    ]
    if row.knockouts:
        figures.append(say_count("{count:,} knockout", "{count:,} knockouts", row.knockouts))
    return " · ".join(figures)


def _tied_names(tied: list[SeasonRow]) -> str:
    named = list(markup.names(row.player for row in tied[:_MOST_NAMES_PER_RANK]).values())
    if len(tied) > _MOST_NAMES_PER_RANK:
        named.append(
            say_count("{count:,} other", "{count:,} others", len(tied) - _MOST_NAMES_PER_RANK)
        )
    return listed(named)


def _final_result(final_winners: Sequence[Player]) -> str:
    winner_names = listed(list(markup.names(final_winners).values()))
    return say_count(
        "**{names}** won the final.",
        "**{names}** won the final.",
        len(final_winners),
        names=winner_names,
    )


def _night_summary(season: Season, result: NightResult) -> str:
    facts = [_short_day(result.day)]
    if result.place_among_people:
        place = ordinal(result.place_among_people)
        facts.append(
            say(
                "{place} of {people}",
                context="a place such as 3rd of 12",
                place=place,
                people=result.people,
            )
        )
    else:
        facts.append(say("played too little"))
    if result.knockouts:
        facts.append(_knockouts(season, result))
    return " · ".join(facts)


def _night_line(season: Season, result: NightResult, is_counted: bool) -> str:
    summary = _night_summary(season, result)
    if result.is_friendly:
        a_friendly = say("a friendly", context="a night that gives no season points")
        return f"{summary} · {a_friendly}"
    earned = signed(result.season_points or 0)
    if is_counted:
        return f"**{earned}** {summary}"
    why_not = say("not among the best")
    return f"~~{earned}~~ {summary} · {why_not}"


def _knockouts(season: Season, result: NightResult) -> str:
    """Returns a night's knockouts, with the part of the night's points that they gave."""
    if season.knockout_points and result.season_points is not None:
        return say_count(
            "{count:,} knockout, worth {points:,}",
            "{count:,} knockouts, worth {points:,}",
            result.knockouts,
            points=result.knockouts * season.knockout_points,
        )
    return say_count("{count:,} knockout", "{count:,} knockouts", result.knockouts)


def _night_choice(night: PastNight) -> tuple[str, str]:
    """Returns a menu's value and label.

    The value is the night's number, followed by 1 to make it a friendly or 0 to make it count.
    """
    day = _short_day(night.day)
    number = night.number
    if night.is_unfinished:
        label = say(
            "{day}, tournament {number}, unfinished: count it by chips", day=day, number=number
        )
        return f"{number} 0", label
    if night.is_friendly:
        label = say("{day}, tournament {number}: make it count", day=day, number=number)
        return f"{number} 0", label
    label = say("{day}, tournament {number}: make it a friendly", day=day, number=number)
    return f"{number} 1", label


def _change_line(change: SeasonChange) -> str:
    what = markup.as_typed(describe(change.details))
    day = f"<t:{change.made_at}:d>"
    if change.manager:
        by_whom = say("by {name}, {day}", name=markup.name(change.manager), day=day)
    else:
        by_whom = say("by a deleted member, {day}", day=day)
    return f"{what} · {by_whom}"


def _paged(
    items: Sequence[T], page: int, turn_to: Callable[[str, int], Button]
) -> tuple[Sequence[T], list[Button]]:
    """Returns the items on a page, counting from 1, and the buttons that turn the page."""
    first = (page - 1) * _PAGE_SIZE
    on_page = items[first : first + _PAGE_SIZE]
    if page > 1 and not on_page:
        raise Refusal(say("That page is no longer there. Type `/season`."))
    has_more = len(items) > first + _PAGE_SIZE
    return on_page, pager(turn_to, page, has_more)
