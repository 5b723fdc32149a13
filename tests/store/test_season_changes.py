"""A season's changes are stored as what happened, and older sentences are still shown."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.games.holdem.store.hooks import TournamentHooks
from bot.leagues.store import season_changes, seasons, standings
from bot.leagues.views import names
from bot.leagues.views.season_views import describe
from bot.store import schema
from tests.store.test_formats import copy_of
from tests.support.records import query
from tests.support.standin import GUILD

THE_RELEASES_FORMAT = 15
NOBODY, ANN, BOB = None, 0, 1

# Each row has a sentence, whose points it adjusts, its press, and the kind that it must become.
STORED_SENTENCES = [
    ("The scale is now even", NOBODY, 10, "scale"),
    ("The scale is now top-heavy", NOBODY, 11, "scale"),
    ("What counts is now: every night", NOBODY, 12, "best-nights"),
    ("What counts is now: each person's best 1 night", NOBODY, 13, "best-nights"),
    ("What counts is now: each person's best 120 nights", NOBODY, 14, "best-nights"),
    ("Tournament 1234 is now a friendly", NOBODY, 15, "made-friendly"),
    ("Tournament 17 now counts", NOBODY, 16, "made-to-count"),
    ("Tournament 9, which was unfinished, now counts by chips", NOBODY, 17, "counted-by-chips"),
    ("Standings brought over", ANN, 18, "brought-over"),
    ("Standings brought over", BOB, 18, "brought-over"),
    ("Undone", ANN, 18, "undone"),
    ("Undone", BOB, 18, "undone"),
    ("Something that no release wrote", NOBODY, 19, "with-reason"),
    # A manager typed each of the rest as a reason.
    ("Undone", ANN, 20, "with-reason"),
    ("Standings brought over", ANN, 21, "with-reason"),
    ("Tournament 5 now counts double, so it now counts", ANN, 22, "with-reason"),
    ("The scale is now even", ANN, 23, "with-reason"),
]


def changed_before_the_upgrade(*statements):
    path = copy_of(THE_RELEASES_FORMAT)
    with closing(sqlite3.connect(path)) as sql, sql:
        for statement, *values in statements:
            sql.execute(statement, values)
    return path


async def test_a_stored_sentence_reads_the_same_and_is_converted_only_where_that_is_safe():
    members = query(
        copy_of(THE_RELEASES_FORMAT), "SELECT user_id FROM players WHERE server_id = ?", GUILD
    )
    insert = """INSERT INTO season_changes (server_id, season, made_at, reason, user_id, points,
        press) VALUES (?, 1, 0, ?, ?, ?, ?)"""
    rows = []
    for sentence, who, press, _ in STORED_SENTENCES:
        user_id, points = (None, None) if who is NOBODY else (members[who][0], 1)
        rows.append((insert, GUILD, sentence, user_id, points, press))
    await schema.prepare(path := changed_before_the_upgrade(*rows))
    async with schema.snapshot(path) as sql:
        changes = reversed(await season_changes.every(sql, GUILD, 1))
    shown = [(describe(change.details), change.details.kind) for change in changes]
    assert shown == [(sentence, kind) for sentence, _, _, kind in STORED_SENTENCES]
    assert not query(
        path, "SELECT 1 FROM season_changes WHERE kind != 'with-reason' AND reason > ''"
    )


async def test_a_friendly_of_the_release_is_still_a_friendly():
    path = changed_before_the_upgrade(["UPDATE nights SET is_friendly = (event = 17)"])
    await schema.prepare(path)
    assert query(path, "SELECT number FROM holdem_events WHERE is_friendly") == [(17,)]


async def test_the_first_seasons_default_name_is_shown_but_no_longer_stored():
    await schema.prepare(copy_of(THE_RELEASES_FORMAT))
    async with schema.snapshot(Path("poker.db")) as sql:
        stored = await seasons.every(sql, GUILD)
    assert [season.name for season in stored] == ["Spring", ""]
    assert [names.of_season(season) for season in stored] == ["Spring", "Season 1"]


async def test_a_connection_without_the_leagues_hooks_fails_instead_of_skipping_them(path):
    async with schema.snapshot(path) as sql:
        with pytest.raises(LookupError, match="add_hooks"):
            sql.hooks(TournamentHooks)


async def test_a_season_counts_only_the_knockouts_of_people():
    [(night, winner, user_id, season)] = query(
        copy_of(THE_RELEASES_FORMAT),
        """SELECT event, entry, user_id, season FROM holdem_players
            JOIN holdem_events ON number = event WHERE season AND earned LIMIT 1""",
    )
    add_seat = """INSERT INTO holdem_seats (event, entry, position, computer, chips, away, leaving)
        VALUES (?, ?, 0, ?, 0, 0, 0)"""
    add_knockout = "INSERT INTO holdem_knockouts VALUES (?, ?, 1, ?)"
    person, computer = 98, 99
    path = changed_before_the_upgrade(
        ["DELETE FROM holdem_knockouts"],
        ["UPDATE nights SET is_friendly = 0"],
        ["UPDATE season_totals SET knockouts = 2"],
        [add_seat, night, person, None],
        [add_seat, night, computer, 0],
        [add_knockout, night, winner, person],
        [add_knockout, night, winner, computer],
    )
    await schema.prepare(path)
    async with schema.snapshot(path) as sql:
        rows = await standings.of_season(sql, GUILD, season)
        [row] = [row for row in rows if row.player.user_id == user_id]
        results = await standings.results_of(sql, row.player, season)
    assert row.knockouts == sum(result.knockouts for result in results) == 1
