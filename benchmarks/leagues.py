"""A league with twenty years of nights, beside one with two, on the real process."""

import asyncio
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from statistics import median

from benchmarks.neighbours import poker_waits, within
from benchmarks.tables import after, percentile_99
from benchmarks.wire import POKERBOT, running, scratch_folder
from bot.leagues.store import seasons, standings
from bot.store import schema
from bot.store.connecting import connect
from tests.support.standin import GUILD, uid

ENTRANTS = 27
NIGHTS = {GUILD: 104, GUILD + 1: 1040}  # by server, all in one season


def measure():
    with scratch_folder() as folder:
        yield from asyncio.run(run(folder))


async def run(folder):
    await fill(Path(folder, "poker.db"))
    async with running(POKERBOT, folder) as discord:
        rows = [await beside_two_years(discord, command) for command in ("stats", "season")]
        return [*rows, await own_page(discord), await download(discord)]


async def beside_two_years(discord, command):
    waits = {server: [] for server in NIGHTS}
    for _ in range(200):
        for server, nights in NIGHTS.items():
            reply = await discord.slash(command, guild=server)
            assert f"{nights:,} " in reply.text, reply.text
            waits[server].append(reply.answered - reply.sent)
    few, many = (median(each) * 1000 for each in waits.values())
    measured, baseline = f"{many:.1f} ms ({many / few:.2f}×)", f"after 104: {few:.1f} ms"
    return f"`/{command}` after 1,040 nights", measured, baseline, "≤ 2×", many <= 2 * few


async def own_page(discord):
    waits = {server: [] for server in NIGHTS}
    for _ in range(200):
        for server in NIGHTS:
            page = await discord.press(await discord.slash("stats", guild=server), "My hold'em")
            assert "Entered" in page.text, page.text
            waits[server].append(page.answered - page.sent)
    few, many = (median(each) * 1000 for each in waits.values())
    measured, baseline = f"{many:.1f} ms ({many / few:.2f}×)", f"after 104: {few:.1f} ms"
    return "`My hold'em` after 1,040 nights", measured, baseline, "≤ 2×", many <= 2 * few


async def download(discord):
    await poker_waits(discord, after(10))  # until its pictures are cached
    quiet, waits = await poker_waits(discord, after(10)), []
    standings = await discord.slash("season", guild=GUILD + 1, admin=True)
    for _ in range(10):
        asked = asyncio.create_task(discord.press(standings, "Download", admin=True, wait=60))
        waits += await poker_waits(discord, asked.done)
    [(_, sheet)] = asked.result().files
    # Each result has two cells, for its points and its knockouts.
    results = sum(len(row.split(b",")[7:]) for row in sheet.splitlines()[1:]) // 2
    return (
        f"A manager downloads {results:,} results",
        within(waits),
        f"no load: {within(quiet)}",
        "≤ 100 ms",
        percentile_99(waits) <= 0.1,
    )


async def fill(path):
    await schema.prepare(path, create=True)
    with closing(sqlite3.connect(path)) as sql, sql:
        numbers = iter(range(1, 10_000))
        for server, nights in NIGHTS.items():
            sql.execute("INSERT INTO tournament_servers VALUES (?)", (server,))
            people = [(uid(who), server, f"Player{who}x") for who in range(1, ENTRANTS + 1)]
            sql.executemany("INSERT INTO players VALUES (?, ?, ?, zeroblob(32), 0)", people)
            for week in range(nights):
                _add_night(sql, next(numbers), server, week)
        sql.execute(
            """INSERT INTO holdem_totals
                SELECT user_id, server_id, 'tournament', count(*), sum(place = 1), 0
                FROM holdem_players GROUP BY user_id, server_id"""
        )
        sql.execute(
            """INSERT INTO holdem_styles
                SELECT user_id, server_id, 0, 'holdem', 200 * n, n, n, n, n, n, n, n, n, n, n, n, 0
                FROM (SELECT *, events AS n FROM holdem_totals)"""
        )
        sql.execute("UPDATE state SET last_hand_number = 10000")
    async with connect(path) as sql:
        for server in NIGHTS:
            await standings.rescore(sql, server, seasons.FIRST)


def _add_night(sql, number, server, week):
    sql.execute(
        """INSERT INTO holdem_events (number, server_id, channel_id, seed, pace, clock, stage,
                since, interaction_id, hand_number, ending, form, tournament_of, season)
            VALUES (?1, ?2, 1, zeroblob(32), 'normal', 45, 'over', 0, 1, 200, 'won', 'tournament',
                ?2, 1)""",
        (number, server),
    )
    sql.execute("INSERT INTO nights (event) VALUES (?)", (number,))
    day = date(2005, 1, 7) + timedelta(weeks=week)
    for who in range(1, ENTRANTS + 1):
        sql.execute(
            """INSERT INTO holdem_seats (event, entry, position, chips, away, leaving, bought_in)
                VALUES (?1, ?2, ?2, 0, 0, 0, 1500)""",
            (number, who),
        )
        place = (who + week) % ENTRANTS + 1
        sql.execute(
            """INSERT INTO holdem_players
                (user_id, server_id, event, entry, seated, finished_at, day, place, points, earned,
                    place_among_people, people)
                VALUES (?1, ?2, ?3, ?4, 0, unixepoch(?5), ?5, ?6, ?7, ?7, ?6, ?6 + ?7)""",
            (uid(who), server, number, who, str(day), place, ENTRANTS - place),
        )
