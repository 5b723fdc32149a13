"""Writes a season as a CSV file. It holds no Discord ids, since a spreadsheet would round them."""

import io
import re
from dataclasses import dataclass, field

from bot.leagues.store.seasons import Season
from bot.leagues.store.standings import NightResult, SeasonRow
from bot.leagues.views import names
from bot.poker.language import Sentence
from bot.text import spreadsheet
from bot.text.names import end_of_id, told_apart

# A download that is pasted back is recognised by these headings, in whichever language it has.
RANK = Sentence("rank", context="heading in a spreadsheet")
NAME = Sentence("name", context="heading in a spreadsheet")
POINTS = Sentence("points", context="heading in a spreadsheet")
HEADINGS = [
    RANK,
    NAME,
    POINTS,
    Sentence("nights", context="heading in a spreadsheet"),
    Sentence("wins", context="heading in a spreadsheet"),
    Sentence("knockouts", context="heading in a spreadsheet"),
    Sentence("adjustments", context="heading in a spreadsheet"),
]
NIGHT = Sentence("{day} (tournament {number})", context="heading in a spreadsheet")
_KNOCKOUTS_IN_NIGHT = Sentence(
    "knockouts on {day} (tournament {number})", context="heading in a spreadsheet"
)


@dataclass
class NightColumns:
    """The cells of each night that counts. A cell's key is a user's id and a night's number.

    They are plain numbers, because pickling thousands of results for a worker holds up the bot.
    """

    days_by_night: dict[int, str] = field(default_factory=dict)
    points: dict[tuple[int, int], int] = field(default_factory=dict)
    knockouts: dict[tuple[int, int], int] = field(default_factory=dict)

    def add(self, results: list[NightResult]) -> None:
        for result in results:
            if not result.is_friendly:
                cell = result.user_id, result.event
                self.days_by_night[result.event] = result.day
                self.points[cell] = result.season_points or 0
                self.knockouts[cell] = result.knockouts


def file_name(season: Season) -> str:
    words = re.findall(r"\w+", names.of_season(season))
    if not words:
        return "season.csv"
    return "-".join(words) + ".csv"


def as_csv(
    rows: list[SeasonRow], nights: NightColumns, adjustments_by_user: dict[int, int]
) -> bytes:
    """Returns a file with a row for each person.

    Their totals come first, then their points in each night that counts, and then their knockouts
    in each of those nights. A cell is empty for a night that they missed.
    """
    player_names = told_apart({row.player: row.player.name for row in rows}, end_of_id)

    file = io.StringIO()
    writer = spreadsheet.writer(file)
    writer.writerow(_headings(nights.days_by_night))
    for row in rows:
        user_id = row.player.user_id
        name = spreadsheet.as_text(player_names[row.player])
        totals = [row.points, row.nights, row.wins, row.knockouts]
        adjustments = adjustments_by_user.get(user_id, 0)
        cells = [(user_id, night) for night in nights.days_by_night]
        points = map(nights.points.get, cells)
        knockouts = map(nights.knockouts.get, cells)
        writer.writerow([row.rank, name, *totals, adjustments, *points, *knockouts])
    # Excel reads a file as UTF-8 only if it starts with a byte order mark.
    return file.getvalue().encode("utf-8-sig")


def _headings(days_by_night: dict[int, str]) -> list[str]:
    nights = days_by_night.items()
    return [
        *(heading() for heading in HEADINGS),
        *(NIGHT(day=day, number=number) for number, day in nights),
        *(_KNOCKOUTS_IN_NIGHT(day=day, number=number) for number, day in nights),
    ]
