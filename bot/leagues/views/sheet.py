"""A season as a spreadsheet. It has no ids, which a spreadsheet would round."""

import io
import re
from collections import defaultdict

from bot.leagues.store.seasons import NightResult, Season, SeasonRow
from bot.text import spreadsheet
from bot.text.names import told_apart


def file_name(season: Season) -> str:
    return ("-".join(re.findall(r"\w+", season.name)) or "season") + ".csv"


def written(rows: list[SeasonRow], results: list[NightResult], adjusted: dict[int, int]) -> bytes:
    """A row for each person, and a column for each night that counts."""
    nights = {each.event: each.day for each in results if not each.is_friendly}
    earned: dict[int, dict[int, int]] = defaultdict(dict)
    for each in results:
        earned[each.user_id][each.event] = each.season_points or 0
    people = [row.player for row in rows]
    tags = {player: f"#{player.user_id % 10_000:04}" for player in people}
    called = told_apart({player: player.name for player in people}, tags)
    writer = spreadsheet.writer(file := io.StringIO())
    headings = (f"{day} (tournament {number})" for number, day in nights.items())
    writer.writerow(["rank", "name", *SeasonRow._fields[2:], "adjustments", *headings])
    for rank, player, *totals in rows:
        name, theirs = spreadsheet.as_text(called[player]), earned[player.user_id]
        by_night = (theirs.get(number) for number in nights)
        writer.writerow([rank, name, *totals, adjusted.get(player.user_id, 0), *by_night])
    return file.getvalue().encode("utf-8-sig")  # as Excel needs
