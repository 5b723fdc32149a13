"""A season's standings, one person's points, and the list of changes."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import TypeVar

from bot.chat import markup
from bot.chat.interactions.controls import pager
from bot.chat.reply import Button, Menu, Reply
from bot.leagues.store.season_changes import Change
from bot.leagues.store.seasons import NightResult, Season, SeasonRow
from bot.leagues.views import season_controls as controls
from bot.poker.hand import Player
from bot.poker.league.schedule import MONTHS
from bot.poker.league.season import Scale, counted
from bot.poker.refusal import Refusal
from bot.text.english import count, listed, ordinal, signed
from bot.text.names import legible

T = TypeVar("T")

SCALES = {
    Scale.TOP_HEAVY: "Top-heavy: of 25, first gets 50, second 35 and last 10",
    Scale.EVEN: "Even: a point for each person that you beat",
}
_PAGE_SIZE, _PODIUM = 10, 3
_NOBODY = "No tournament has ended in it. `/tournament` opens one."


def standings(
    every: list[Season], shown: Season, rows: list[SeasonRow], page: int, caller: Player
) -> Reply:
    number = shown.number
    on_page, turning = _paged(rows, page, lambda label, to: controls.PAGE.button(label, number, to))
    called = markup.names(each.player for each in on_page)
    lines = [f"**{each.rank}.** {called[each.player]} · {_score(each)}" for each in on_page]
    for own in (each for each in rows if each.player == caller):
        lines += ["", f"{markup.name(caller)}: rank **{own.rank}** · {_score(own)}"]
    embed = markup.embed(name(shown), *lines or [_NOBODY])
    state = "The current season" if shown == every[0] else "Closed"
    embed.set_footer(text=f"{state} · {scoring(shown)}")
    buttons: list[Button | Menu] = [
        *turning,
        controls.POINTS.button("My points", number, 0, 1),
        controls.CHANGES.button("Changes", number, 1),
        controls.DOWNLOAD.button("Download", number),
    ]
    if on_page:
        whose = {str(each.player.user_id): legible(each.player.name) for each in on_page}
        buttons.append(controls.WHOSE.menu("Night by night", number, choices=whose))
    if len(every) > 1:
        choices = {str(each.number): each.name for each in every[:25]}
        buttons.append(controls.CHOOSE.menu("Season", choices=choices, chosen=str(number)))
    return Reply(embed, controls=buttons)


def points(
    season: Season, row: SeasonRow, results: list[NightResult], changes: list[Change], page: int
) -> Reply:
    """How one total came about."""
    earned = {each.event: each.season_points or 0 for each in results if not each.is_friendly}
    counts, player = counted(earned, season.best), row.player
    lines = [f"**{signed(c.points or 0)}** {_why(c)}" for c in changes if c.player == player]
    lines += [_night(each, each.event in counts) for each in results]
    on_page, turning = _paged(
        lines,
        page,
        lambda label, to: controls.POINTS.button(label, season.number, player.user_id, to),
    )
    total = f"**{markup.name(player)}**: rank {row.rank} · {_score(row)}"
    embed = markup.embed(name(season), total, "", *on_page).set_footer(text=scoring(season))
    return Reply(embed, controls=[back(season), *turning])


def changes(season: Season, made: list[Change], page: int) -> Reply:
    on_page, turning = _paged(
        made, page, lambda label, to: controls.CHANGES.button(label, season.number, to)
    )
    lines = [
        f"**{markup.name(each.player)} {signed(each.points or 0)}** {_why(each)}"
        if each.player
        else _why(each)
        for each in on_page
    ]
    embed = markup.embed(f"Changes to {name(season)}", *lines or ["No manager has changed it."])
    return Reply(embed, controls=[back(season), *turning])


def winners(closed: Season, rows: list[SeasonRow], next_name: str) -> str:
    lines = [f"## {name(closed)} is over"]
    for rank in range(1, _PODIUM + 1):
        if level := [each for each in rows if each.rank == rank and each.points > 0]:
            names = [*markup.names(each.player for each in level[:_PODIUM]).values()]
            others = [count(len(level) - _PODIUM, "other")] if level[_PODIUM:] else []
            lines.append(
                f"**{rank}.** {listed(names + others)} · {count(level[0].points, 'point')}"
            )
    if not lines[1:]:
        lines.append("Nobody earned a point in it.")
    return "\n".join((*lines, f"**{markup.as_typed(next_name)}** begins now."))


def scoring(season: Season) -> str:
    best = f"The best {count(season.best, 'night')}" if season.best else "Every night"
    return f"{SCALES[season.scale]} · {best} count{'s' * (season.best in (None, 1))}"


def name(season: Season) -> str:
    return markup.as_typed(season.name)


def back(season: Season) -> Button:
    return controls.PAGE.button("Standings", season.number, 1)


def short_day(stored: str) -> str:
    day = date.fromisoformat(stored)
    return f"{day.day} {MONTHS[day.month - 1][:3]}"


def _score(row: SeasonRow) -> str:
    figures = {"point": row.points, "night": row.nights, "win": row.wins}
    figures |= {"knockout": row.knockouts} if row.knockouts else {}
    return " · ".join(count(figure, noun) for noun, figure in figures.items())


def _night(result: NightResult, counts: bool) -> str:
    how = [short_day(result.day), "played too little"]
    if result.place_among_people:
        how[1] = f"{ordinal(result.place_among_people)} of {result.people}"
    how += [count(result.knockouts, "knockout")] * bool(result.knockouts)
    if result.is_friendly:
        return " · ".join([*how, "a friendly"])
    earned = signed(result.season_points or 0)
    return (
        f"**{earned}** {' · '.join(how)}"
        if counts
        else f"~~{earned}~~ {' · '.join(how)} · not among the best"
    )


def _why(change: Change) -> str:
    by = markup.name(change.by) if change.by else "a deleted member"
    return f"{markup.as_typed(change.reason)} · by {by}, <t:{change.made_at}:d>"


def _paged(
    items: Sequence[T], page: int, turn_to: Callable[[str, int], Button]
) -> tuple[Sequence[T], list[Button]]:
    skip = (page - 1) * _PAGE_SIZE
    if page > 1 and not items[skip:]:
        raise Refusal("That page is no longer there. Type `/season`.")
    return items[skip : skip + _PAGE_SIZE], pager(turn_to, page, len(items) > skip + _PAGE_SIZE)
