"""An upgrade changes the rules of a tournament only if it has not begun."""

import sqlite3
from contextlib import closing
from dataclasses import replace

from bot.games.holdem.store import rows
from bot.poker.holdem.event import late_entry
from bot.poker.holdem.event.forms import TOURNAMENT
from bot.store import schema
from tests.store.test_formats import copy_of

BEGUN, PLANNED = 15, 18


async def test_a_night_in_play_keeps_its_blinds_and_its_three_levels_of_entry():
    path = copy_of(20)
    with closing(sqlite3.connect(path)) as sql, sql:
        sql.execute(
            "UPDATE holdem_events SET is_smooth = 1, chips = 10000 WHERE number = ?", (BEGUN,)
        )
    await schema.prepare(path)
    async with schema.snapshot(path) as sql:
        begun, planned = await rows.load(sql, BEGUN), await rows.load(sql, PLANNED)

    assert begun.stakes_at(0).blinds.big == 20
    fourth_level = 3 * begun.levels.level_seconds
    assert late_entry.is_open(replace(begun, played=fourth_level - 1))
    assert not late_entry.is_open(replace(begun, played=fourth_level))
    assert planned.form.rules == TOURNAMENT.rules and planned.stakes.blinds.big == 60
