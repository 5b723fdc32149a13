"""Each file in tests/databases was written by the bot at that format. Never change one."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.clock import Clock
from bot.games.again import HandRequest
from bot.games.draw import store as draws
from bot.games.duel import store as duels
from bot.games.pick.store import play
from bot.leagues.store import competitions, seasons, standings
from bot.poker.cards import NUMBERED, spell
from bot.poker.dealer import commitment
from bot.poker.duel import Stage
from bot.poker.hand import Player
from bot.store import hands, schema
from bot.store.database import Database
from tests.support.records import assert_totals_match_a_recount, count, query, server_context
from tests.support.standin import GUILD, uid

SAMPLES = Path(__file__).parents[1] / "databases"
FIRST = Player(uid(1), GUILD)


def copy_of(version):
    Path("poker.db").write_bytes((SAMPLES / f"format-{version}.sqlite").read_bytes())
    return Path("poker.db")


RENAMED_IN_11 = {"game": "event", "deed": "action", "given": "bought_in"}


def where_it_is_now(select, version):
    if version < 20 and select.endswith("FROM nights"):
        return f"{select} JOIN holdem_events ON number = event ORDER BY event"
    if version < 20 and select.endswith("FROM seasons"):
        return select.replace("name", "iif(name = '', 'Season 1', name)")
    select = select.replace("is_weekly", "repeat")
    select = before_leagues(select, version).replace("next_day", "first_day")
    if version >= 12 or not select.endswith("FROM holdem_events"):
        return select.replace("FROM leagues", "FROM tournament_servers") if version < 12 else select
    usual = """SELECT date(first_day, '-7 days') || 'T' || substr(at, 1, 5)
        FROM leagues WHERE id = number"""
    return re.sub(r"\bleague\b", "tournament_of", select).replace("weekly", f"({usual})")


def before_leagues(select, version):
    if select.endswith("FROM duels"):  # its message has moved to its match
        joined = " JOIN matches USING (number, server_id)"
        return select.replace("deadline", "duels.deadline") + joined
    if version >= 11:
        return select
    select = re.sub(r"\bera\b", "deletions_before", select.replace("m_games", "m_events"))
    if "FROM holdem_" in select:
        select = re.sub(r"\w+", lambda word: RENAMED_IN_11.get(word[0], word[0]), select)
    if version == 10:  # a tournament's entry is now a page of its own
        begun = "SELECT number FROM holdem_events WHERE form != 'tournament' OR stage != 'lobby'"
        return select.replace("page", f"page - (number IN ({begun}))")
    if select.endswith("FROM holdem_events"):  # its table has a row of its own
        of_table = "(SELECT {} FROM holdem_tables WHERE event = holdem_events.number)".format
        stage = f"iif(stage = 'playing', iif(pause = 'away', 'paused', {of_table('phase')}), stage)"
        for column in ("dealt_to", "reminded"):
            select = select.replace(column, f"coalesce({of_table(column)}, 0)")
        return select.replace("big_blind", of_table("big_blind")).replace("stage", stage)
    # A game has one message now, where each hand had a page.
    page = "coalesce((SELECT hand_number FROM holdem_events WHERE number = matches.number), page)"
    ping = "json_extract(pings, '$[0][0]')"
    return select.replace("out_hand", "out_order").replace("ping_id", ping).replace("page", page)


def what_must_stay(select):
    if select.endswith("FROM matches"):
        return f"{select} WHERE game NOT IN ('weekly', 'deletion')"
    if select.endswith("FROM jobs"):
        return f"{select} WHERE kind NOT IN ('record-stacks', 'count-events')"
    return select


def without_what_is_added(select, old, new):
    """An upgrade adds jobs, matches for uncounted events, and stacks to hands that had none."""
    if select.endswith("FROM jobs"):
        return new[: len(old)]
    if select.endswith("FROM matches"):
        return [row for row in new if row[0] in {number for number, *_ in old}]
    if "finishing_stacks" in select:
        at = select.split()[1].split(",").index("finishing_stacks")
        return [
            (*row[:at], None, *row[at + 1 :]) if earlier[at] is None else row
            for earlier, row in zip(old, new, strict=True)
        ]
    return new


def what_becomes_jobs(path):
    """The weekly posts that were still to come, and the deletions."""
    unposted = """SELECT 'weekly', weeks.server_id, deadline, ends_on
        FROM weeks JOIN matches USING (number) WHERE message_id IS NULL"""
    deletions = "SELECT game, NULL, deadline, '' FROM matches WHERE game = 'deletion'"
    has_weeks = query(path, "SELECT 1 FROM sqlite_master WHERE name = 'weeks'")
    return query(path, unposted) + query(path, deletions) if has_weeks else []


@pytest.mark.parametrize("version", range(1, len(schema.migrations()) + 1))
async def test_a_database_of_every_format_opens_whole_and_plays_on(version):
    path = copy_of(version)
    assert query(path, "PRAGMA user_version") == [(version,)]
    selects = [
        f"SELECT {columns} FROM {table}"
        for table, columns in query(
            path,
            """SELECT t.name, group_concat(c.name) FROM sqlite_master t, pragma_table_info(t.name) c
                WHERE t.type = 'table' AND t.name NOT IN ('weeks', 'sqlite_sequence')
                GROUP BY t.name""",
        )
    ]
    before = [query(path, what_must_stay(select)) for select in selects]
    assert all(before)
    jobs = what_becomes_jobs(path)
    await schema.prepare(path)
    assert set(jobs) <= set(query(path, "SELECT kind, server_id, due, subject FROM jobs"))
    after = [query(path, where_it_is_now(select, version)) for select in selects]
    for select, old, new in zip(selects, before, after, strict=True):
        assert without_what_is_added(select, old, new) == old
    assert len(list(Path().glob("*.bak"))) == (version < len(schema.migrations()))

    async with schema.snapshot(path) as sql:
        assert len([hand async for hand in hands.everything(sql, hands.Selection())]) == (
            total := count(path, "hands")
        )
    [(seed,)] = query(
        path, "SELECT seed FROM players WHERE user_id = ? AND server_id = ?", uid(1), GUILD
    )
    async with Database.open(path, Clock()) as database:
        played = await server_context(database).write(
            play, HandRequest(FIRST, 1, 1, 2_000_000_000), NUMBERED[1]
        )
    assert commitment(played.hand.seed) == commitment(seed) and played.all_time.hands == 4
    assert count(path, "hands") == total + 1
    assert_totals_match_a_recount(path)


async def test_open_hands_of_format_2_go_on_with_the_same_cards():
    await schema.prepare(path := copy_of(2))
    async with schema.snapshot(path) as sql:
        draw, duel = (await draws.find(sql, FIRST, 8)).hand, await duels.find(sql, 9)
    assert (spell(draw.hand), draw.marks) == ("Kc Jc 7d 6s 3s", 1)
    assert (spell(duel.dealt(duel.challenger)), duel.stage) == ("Ad Kd Qh 9h 3d", Stage.PLAYING)


async def test_a_series_and_a_season_become_a_league_with_nothing_lost():
    path = copy_of(11)
    with closing(sqlite3.connect(path)) as sql, sql:
        sql.execute("UPDATE holdem_events SET weekly = '2026-12-25T20:30' WHERE number = 15")
        sql.execute("UPDATE holdem_events SET season = 2 WHERE number = 10")  # as a rehearsal was
        sql.execute("UPDATE holdem_players SET earned = NULL WHERE event = 10")
    await schema.prepare(path)
    async with schema.snapshot(path) as sql:
        [(_, _, league, night)] = await competitions.in_server(sql, GUILD)
        season = await seasons.current(sql, GUILD)
        rows = await standings.of_season(sql, GUILD, 2)
    first = league.schedule.next_start(0)
    second = league.schedule.next_start(first.timestamp())
    starts = [f"{each:%Y-%m-%d %H:%M}" for each in (first, second)]
    assert starts == ["2027-01-01 20:30", "2027-01-08 20:30"]
    assert not league.schedule.has_own_zone
    assert league.plan == night.plan and night.number == 15
    assert season == (2, "Spring", "even", None, 0) and [row.points for row in rows] == [2, 0, 0]
    placed = "SELECT place_among_people, people FROM holdem_players WHERE event = 17"
    assert query(path, placed) == [(1, 3), (2, 3), (2, 3)]
