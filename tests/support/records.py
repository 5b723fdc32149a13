"""Writes hands with chosen results, and reads the database without the code under test."""

import asyncio
import itertools
import json
import sqlite3
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, date, datetime

import pytest

from bot.chat.context import ServerContext
from bot.chat.preferences import Preferences
from bot.clock import Clock
from bot.config import Settings
from bot.poker.cards import unspell
from bot.poker.hand import Game, Hand
from bot.poker.ranking import Outcome
from bot.store import deletion, hands, players, schema, state
from bot.worker import Worker, WorkerProcess

# simcord's clock starts at this moment.
NEW_YEAR = int(datetime(2026, 1, 1, tzinfo=UTC).timestamp())
OUTCOMES = {"w": Outcome.WON, "l": Outcome.LOST, "t": Outcome.TIED}
_ids = itertools.count(10**9)


def query(path, statement, *values):
    with closing(sqlite3.connect(path, timeout=10)) as sql, sql:
        return sql.execute(statement, values).fetchall()


def apart(work, *arguments):
    """Runs a function on another thread, so that it can start an event loop of its own."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(work, *arguments).result()


def read(path, question, *arguments):
    """Calls one of the store's async functions, from code that cannot await."""

    async def ask():
        async with schema.snapshot(path) as sql:
            return await question(sql, *arguments)

    return apart(asyncio.run, ask())


def count(path, table):
    return query(path, f"SELECT count(*) FROM {table}")[0][0]


def dump(path):
    with closing(sqlite3.connect(path)) as sql:
        return "\n".join(sql.iterdump())


async def give(database, player, results, *, now=NEW_YEAR, game=Game.PICK, **details):
    """Stores a hand for each letter of `results`: won, lost or tied."""
    details = {"cards": unspell("7 7 2 3 4"), "house": unspell("1 2 3 4 9")} | details

    async def store(sql):
        for letter in results:
            source = next(_ids)
            hand = Hand(
                number=await state.next_number(sql),
                player=player,
                game=game,
                played_at=now,
                seed=(await players.take_seed(sql, player)).secret,
                interaction_id=source,
                source_id=source,
                outcome=OUTCOMES[letter],
                **details,
            )
            await hands.add(sql, hand)

    await database.write(player.server_id, store)


async def forget(database, whose, now=NEW_YEAR):
    """Deletes the records of a player or a server, and returns once nothing is left."""
    gone = await database.write(1, lambda sql: deletion.begin(sql, whose, now, []))
    while await database.write(1, deletion.step):
        pass
    await database.empty_log()
    return gone


def server_context(database, server_id=9):
    return ServerContext(
        server_id,
        Settings(),
        Clock(),
        database,
        WorkerProcess(Clock()),
        WorkerProcess(Clock()),
        Worker("play", batch=1),
        post=None,
        guild=None,
        preferences=Preferences(database),
    )


def periods_of(day):
    year, week, _ = day.isocalendar()
    return "all", str(day)[:7], f"{year}-W{week:02}", str(day)


def assert_totals_match_a_recount(path):
    """Works out every running total again from the stored games, and compares the two."""
    groups = defaultdict(list)
    columns = "user_id, server_id, game, day, outcome, points, chance, accuracy, cards"
    for user, server, game, day, *hand in query(path, f"SELECT {columns} FROM hands ORDER BY id"):
        for period in periods_of(date.fromisoformat(day)):
            groups[user, server, game, period].append(hand)
    totals = {
        row[:4]: row[4:]
        for row in query(
            path,
            """SELECT user_id, server_id, game, period, best_hand, wins, losses, ties, points,
                streak, best_streak, expected_wins, accuracy_sum FROM totals""",
        )
    }
    league = defaultdict(list)
    counted = "SELECT user_id, server_id, day, place, points FROM holdem_players WHERE points >= 0"
    for user, server, day, place, points in query(path, counted):
        for period in periods_of(date.fromisoformat(day)):
            league[user, server, "holdem", period].append((place == 1, place > 1, 0, points))
    done = "SELECT user_id, server_id, day, answers FROM daily_attempts WHERE finished_at"
    done += " AND NOT is_practice"
    for user, server, day, answers in query(path, done):
        score = sum(accuracy for _, accuracy in json.loads(answers)) / 3 * 100
        for period in periods_of(date.fromisoformat(day)):
            league[user, server, "daily", period].append(
                (1, 0, 0, min(round(score), 99 + (score == 100)))
            )
    recounted = "SELECT server_id, game, wins, count(*) FROM totals WHERE period = 'all'"
    assert query(path, "SELECT * FROM win_counts") == query(path, f"{recounted} GROUP BY 1, 2, 3")
    assert totals.keys() == groups.keys() | league.keys()
    for key, games in league.items():
        assert totals[key][1:5] == tuple(map(sum, zip(*games, strict=True))), key
    for key, played in groups.items():
        outcomes, points, chances, accuracies, cards = zip(*played, strict=True)
        letters = "".join(outcome[0] for outcome in outcomes)
        runs = [len(run) for run in letters.replace("t", "").split("l")]
        recount = (*map(letters.count, "wlt"), sum(points), runs[-1], max(runs))
        best_hand, *figures = totals[key]
        assert figures == pytest.approx([*recount, sum(chances), sum(accuracies)]), key
        rank = Game(key[2]).rank
        assert rank(unspell(best_hand)) == max(rank(unspell(hand)) for hand in cards)
