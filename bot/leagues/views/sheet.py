"""Writes a season as a CSV file. It holds no Discord ids, since a spreadsheet would round them."""

import io
import re

from bot.leagues.store.seasons import Season
from bot.leagues.store.standings import NightResult, SeasonRow
from bot.leagues.views import names
from bot.text import spreadsheet
from bot.text.names import told_apart

_HEADINGS = ["rank", "name", "points", "nights", "wins", "knockouts", "adjustments"]


def file_name(season: Season) -> str:
    words = re.findall(r"\w+", names.of_season(season))
    if not words:
        return "season.csv"
    return "-".join(words) + ".csv"


def as_csv(
    rows: list[SeasonRow], results: list[NightResult], adjustments_by_user: dict[int, int]
) -> bytes:
    """Returns a file with a row for each person, and a column for each night that counts."""
    days_by_night = {result.event: result.day for result in results if not result.is_friendly}
    points_by_user_and_night = {
        (result.user_id, result.event): result.season_points or 0 for result in results
    }
    # People with the same name are told apart by the last four digits of their ids.
    tags = {row.player: f"#{row.player.user_id % 10_000:04}" for row in rows}
    player_names = told_apart({row.player: row.player.name for row in rows}, tags)

    file = io.StringIO()
    writer = spreadsheet.writer(file)
    night_headings = [f"{day} (tournament {night})" for night, day in days_by_night.items()]
    writer.writerow([*_HEADINGS, *night_headings])
    for row in rows:
        user_id = row.player.user_id
        name = spreadsheet.as_text(player_names[row.player])
        totals = [row.points, row.nights, row.wins, row.knockouts]
        by_night = [points_by_user_and_night.get((user_id, night)) for night in days_by_night]
        writer.writerow([row.rank, name, *totals, adjustments_by_user.get(user_id, 0), *by_night])
    # Excel reads a file as UTF-8 only if it starts with a byte order mark.
    return file.getvalue().encode("utf-8-sig")
