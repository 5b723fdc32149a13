"""What a manager sees of pasted standings. Each question comes last, next to its buttons."""

from collections.abc import Mapping, Sequence

from discord import ButtonStyle

from bot.chat import markup
from bot.chat.interactions.controls import Control, pager
from bot.chat.reply import Button, Menu, Reply
from bot.leagues.paste.matching import Problem
from bot.leagues.store.pastes import Figure, Preview
from bot.leagues.views import season_controls
from bot.poker.hand import Player
from bot.poker.language import Sentence, say, say_count
from bot.poker.refusal import excerpt
from bot.text.figures import signed

# The first two arguments of each are the season's number and the paste's id.
CHOOSE_COLUMN = Control[int, int]("paste-column")
CANCEL = Control[int, int]("paste-cancel")
UNDO = Control[int, int]("paste-undo")
# The third argument is the column that holds the points, and the fourth is a page number.
APPLY = Control[int, int, int]("paste-apply")
LIST = Control[int, int, int, int]("paste-list")

OWN_DOWNLOAD = Sentence(
    "That is this season's own download. Its totals already hold the season's "
    "nights, so nothing was changed. To correct a total, choose **Adjust a "
    "member's points**."
)
CUT_SHORT = Sentence(
    "The box was full, so I left out the last line. Paste it next, with any that follow."
)
APPLIED = Sentence("The points have been brought over.")
CANCELLED = Sentence("Cancelled. Nothing was changed.")
UNDONE = Sentence("That paste has been undone.")

_TITLE = Sentence("Paste standings", context="at most 45 characters")
_PAGE_SIZE = 10
# Discord allows this many choices in a menu.
_MOST_CHOICES = 25
# With these limits, a list for every problem fits in one embed beside a page of changes.
_LONGEST_QUOTE = 40
_LONGEST_LIST = 280

_ADVICE = {
    Problem.NO_POINTS: Sentence("I could not see a name and then points."),
    Problem.UNCLEAR_NUMBER: Sentence("The points must be one whole number, such as 1200."),
    Problem.NOT_FOUND: Sentence("I found no member of that name, so try their username."),
    Problem.SHARED_NAME: Sentence("More than one member fits the name, so use their username."),
    Problem.REPEATED: Sentence("The same member is on more than one line."),
    Problem.SEARCH_FAILED: Sentence(
        "I could not search Discord just now, so paste again in a minute."
    ),
}


def left_out(lines_by_problem: Mapping[Problem, list[str]]) -> list[str]:
    """Returns a paragraph for each problem, which quotes as many of its lines as fit."""
    paragraphs = []
    for problem, lines in lines_by_problem.items():
        quotes: list[str] = []
        for line in lines:
            if sum(len(quote) + 1 for quote in quotes) < _LONGEST_LIST:
                quotes.append(markup.as_typed(excerpt(" ".join(line.split()), _LONGEST_QUOTE)))
        if len(quotes) < len(lines):
            quotes.append(_and_more(len(lines) - len(quotes)))
        heading = say_count(
            "**{count:,} line left out.**", "**{count:,} lines left out.**", len(lines)
        )
        paragraphs.append("\n".join([f"{heading} {_ADVICE[problem]()}", *quotes]))
    return paragraphs


def nobody_matched(season: int, notes: list[str]) -> Reply:
    ending = say("Nothing was changed. Give a line such as `Ann 120` for each member.")
    return _message([*notes, ending], _ways_back(season))


def column_question(
    season: int,
    paste_id: int,
    cells_by_player: Mapping[Player, list[str]],
    columns: list[int],
    notes: list[str],
) -> Reply:
    player, cells = max(cells_by_player.items(), key=lambda line: sum(map(bool, line[1])))
    choices = {
        str(column): say(
            "Number {place}: {value}",
            context="one of the numbers on a pasted line",
            place=place,
            value=excerpt(cells[column], _LONGEST_QUOTE),
        )
        for place, column in enumerate(columns[:_MOST_CHOICES], start=1)
        if column < len(cells)
    }
    question = say(
        "The lines have several numbers. **Which one gives the points of {name}?**",
        name=markup.name(player),
    )
    menu = CHOOSE_COLUMN.menu(
        say("The points", context="menu of the numbers that could be the points"),
        season,
        paste_id,
        choices=choices,
    )
    return _message([*notes, question], [menu, CANCEL.button(say("Cancel"), season, paste_id)])


def confirmation(
    season: int, paste_id: int, column: int, preview: Preview, notes: list[str]
) -> Reply:
    if preview.unclear:
        unclear = [" ".join([player.name, *cells]) for player, cells in preview.unclear.items()]
        notes = [*notes, *left_out({Problem.UNCLEAR_NUMBER: unclear})]
    changes = preview.changes
    if not preview.figures:
        return nobody_matched(season, notes)
    if not changes:
        ending = say("The season has these points already, so nothing was changed.")
        return _message([*notes, ending], _ways_back(season))
    lines = _change_lines(changes[:_PAGE_SIZE])
    buttons = [
        APPLY.button(
            say("Apply", context="button that carries out the changes"),
            season,
            paste_id,
            column,
            style=ButtonStyle.primary,
        ),
        CANCEL.button(say("Cancel"), season, paste_id),
    ]
    if len(changes) > _PAGE_SIZE:
        lines.append(_and_more(len(changes) - _PAGE_SIZE))
        buttons.append(
            LIST.button(
                say("List all", context="button that lists every change"),
                season,
                paste_id,
                column,
                0,
            )
        )
    question = say_count(
        "**Change the points of {count:,} member?** The rest keep theirs.",
        "**Change the points of {count:,} members?** The rest keep theirs.",
        len(changes),
    )
    return _message(["\n".join(lines), *notes, question], buttons)


def change_list(season: int, paste_id: int, column: int, preview: Preview, page: int) -> Reply:
    """Returns one page of what a paste would change, counting from 1."""

    def turn_to(label: str, to_page: int) -> Button:
        return LIST.button(label, season, paste_id, column, to_page)

    remaining = preview.changes[(page - 1) * _PAGE_SIZE :]
    embed = markup.embed(say("What the paste would change"), *_change_lines(remaining[:_PAGE_SIZE]))
    return Reply(embed, controls=pager(turn_to, page, len(remaining) > _PAGE_SIZE))


def outcome(season: int, sentence: str, undoable_id: int | None = None) -> Reply:
    buttons = _ways_back(season)
    if undoable_id:
        buttons.append(UNDO.button(say("Undo", context="button"), season, undoable_id))
    return _message([sentence], buttons)


def _change_lines(changes: list[Figure]) -> list[str]:
    names = markup.names(figure.player for figure in changes)
    lines = []
    for figure in changes:
        new_total = figure.total_now + figure.difference
        totals = f"{names[figure.player]}: {figure.total_now} → **{new_total}**"
        if figure.brought_over_now:
            replacement = say(
                "{new} replaces {old}",
                context="both are numbers of points",
                new=figure.pasted,
                old=figure.brought_over_now,
            )
            lines.append(f"{totals} ({replacement})")
        elif figure.total_now:
            lines.append(f"{totals} ({signed(figure.pasted)})")
        else:
            lines.append(totals)
    return lines


def _and_more(how_many: int) -> str:
    return say_count("…and {count} more", "…and {count} more", how_many)


def _ways_back(season: int) -> list[Button]:
    return [
        season_controls.PAGE.button(
            say("Standings", context="button that shows a season's table of points"), season, 1
        ),
        season_controls.ASK_STANDINGS.button(
            say("Paste standings", context="at most 45 characters"), season
        ),
    ]


def _message(paragraphs: list[str], buttons: Sequence[Button | Menu]) -> Reply:
    return Reply(markup.embed(_TITLE(), "\n\n".join(paragraphs)), controls=buttons)
