import csv
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.poker.hand import Player
from tests.support.records import NEW_YEAR, count, dump, give, query
from tests.support.standin import GUILD, uid


@pytest.fixture
async def played(database):
    await give(database, Player(1, 8, "Ann"), "wlwlw")
    await give(database, Player(2, 8, "Bob\x1b[2J"), "wwl")
    await give(database, Player(1, 9, "Ann"), "t")
    await give(database, Player(3, 3, "Alone"), "w")


def words(text):
    return [" ".join(line.split()) for line in text.splitlines() if line]


def test_leaderboard_prints_each_servers_board(pokerbot, played):
    assert words(pokerbot("leaderboard").out) == [
        "Wins, all time, in server 8",
        "1. Ann 3–2–0",
        r"2. Bob\x1b[2J 2–1–0",
        "Wins, all time, in server 9",
        "1. Ann 0–0–1",
    ]
    streaks = words(pokerbot("leaderboard", "--by", "streak", "--server", 8).out)
    assert len(streaks) == 3 and streaks[2] == "2. Ann 1 in a row · 3–2–0"
    assert "no page 2" in pokerbot("leaderboard", "--page", 2).out


@pytest.mark.parametrize("command", ["leaderboard", "export", "backup b.db", "forget --user 1"])
def test_a_missing_database_is_named_and_not_made(pokerbot, command):
    done = pokerbot(*command.split())
    assert done.status == 2 and "no database" in done.err
    assert not Path("poker.db").exists()


def test_backup_is_whole_with_hands_still_in_the_log_and_never_overwrites(pokerbot, played, path):
    assert pokerbot("backup", "copy.db").status == 0
    assert dump("copy.db") == dump(path)
    Path("precious").write_text("mine")
    for target in ("precious", "poker.db", "no/such/folder.db"):
        done = pokerbot("backup", target)
        assert done.status == 2 and "must be a new file" in done.err
    assert Path("precious").read_text() == "mine" and count(path, "hands") == 10


def test_a_failed_backup_leaves_no_file(pokerbot):
    Path("poker.db").write_text("not a database " * 99)
    assert pokerbot("backup", "copy.db").status == 2
    assert not Path("copy.db").exists()


@pytest.mark.parametrize(
    ("whose", "left"),
    [
        (["--user", 1], {(2, 8), (3, 3)}),
        (["--server", 8], {(1, 9), (3, 3)}),
        (["--user", 1, "--server", 8], {(2, 8), (1, 9), (3, 3)}),
    ],
)
def test_forget_deletes_a_user_or_a_server(pokerbot, played, path, whose, left):
    assert "Deleted" in pokerbot("forget", *whose).out
    assert set(query(path, "SELECT user_id, server_id FROM hands")) == left
    assert "Nothing is stored" in pokerbot("forget", *whose).out


def test_forget_with_nobody_named_deletes_nothing(pokerbot, played, path):
    assert pokerbot("forget").status == 2
    assert count(path, "hands") == 10


NAMES = {
    "=1+1": "'=1+1",
    "+1": "'+1",
    "-1": "'-1",
    "@SUM(A1)": "'@SUM(A1)",
    "\t=1": "'\t=1",
    "007": "'007",
    "true": "'true",
    'Zoë, "Z";=1': 'Zoë, "Z";=1',
}


@pytest.fixture
async def awkward_names(database):
    for user, name in enumerate(NAMES):
        await give(database, Player(user, 99, name), "w", points=221)


def test_export_keeps_names_as_text_and_waiting_seeds_secret(pokerbot, awkward_names, path):
    done = pokerbot("export")
    rows = list(csv.DictReader(done.out.splitlines()))
    assert [row["name"] for row in rows] == list(NAMES.values())
    assert rows[0] | {"seed": "", "interaction_id": ""} == {
        **{"hand": "1", "played_at": "2026-01-01T00:00:00+00:00", "server_id": "99"},
        **{"user_id": "0", "name": "'=1+1", "game": "pick", "outcome": "won"},
        **{"cards": "7 7 2 3 4", "house": "1 2 3 4 9", "dealt": "", "points": "221"},
        **{"chance": "0.0", "accuracy": "0.0", "seed": "", "interaction_id": ""},
    }
    assert not any(seed.hex() in done.out for (seed,) in query(path, "SELECT seed FROM players"))
    assert done.err == ""


def test_export_shows_progress_on_a_terminal(pokerbot, played, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    assert "10/10" in pokerbot("export").err


def test_export_to_a_file_opens_in_excel_and_overwrites_nothing(pokerbot, awkward_names):
    assert pokerbot("export", "--output", "hands.csv").status == 0
    saved = Path("hands.csv").read_bytes()
    assert saved == b"\xef\xbb\xbf" + pokerbot("export").out.encode() and "Zoë".encode() in saved
    for target in ("hands.csv", "poker.db", "no/such/folder.csv"):
        done = pokerbot("export", "--output", target)
        assert done.status == 2 and "must be a new file" in done.err
    assert Path("hands.csv").read_bytes() == saved


@pytest.fixture
async def a_later_hand(database, played):
    await give(database, Player(2, 8, "Bob"), "w", now=NEW_YEAR + 24 * 3600)


@pytest.mark.parametrize(
    ("options", "rows"),
    [("--server 8", 9), ("--since 2026-01-02", 1), ("--server 9 --since 2026-01-02", 0)],
)
def test_export_narrows_by_server_and_day(pokerbot, a_later_hand, options, rows):
    assert len(pokerbot("export", *options.split()).out.splitlines()) == 1 + rows


def test_a_day_that_could_be_read_two_ways_is_refused(pokerbot, capsys):
    with pytest.raises(SystemExit):
        pokerbot("export", "--since", "01/02/2026")
    assert "write it like 2026-12-25" in capsys.readouterr().err


@pytest.fixture
def older():
    Path("poker.db").write_bytes(
        (Path(__file__).parents[1] / "databases/format-2.sqlite").read_bytes()
    )
    query("poker.db", "PRAGMA journal_mode = WAL")
    return Path("poker.db")


@pytest.mark.parametrize("command", ["leaderboard", "export"])
def test_reading_an_older_database_leaves_it_as_it_is(pokerbot, older, command):
    before = older.read_bytes()
    assert "Player1x" in pokerbot(command).out
    assert older.read_bytes() == before and list(Path().iterdir()) == [older]


def test_forget_on_an_older_database_makes_no_copy(pokerbot, older):
    Path("poker.db.v1-2026.bak").touch()
    done = pokerbot("forget", "--user", uid(1))
    assert "Deleted 1" in done.out and "after a week" in done.err
    assert len(list(Path().glob("*.bak"))) == 1 and b"Player1x" not in older.read_bytes()


def test_forget_does_not_upgrade_under_an_older_bot(pokerbot, older):
    with closing(sqlite3.connect(older)) as running_bot:
        running_bot.execute("SELECT * FROM state").fetchall()
        done = pokerbot("forget", "--user", uid(1))
    assert done.status == 2 and "older pokerbot" in done.err
    assert query(older, "PRAGMA user_version") == [(2,)]


def test_forgetting_a_server_takes_its_settings_and_its_puzzle(pokerbot):
    Path("poker.db").write_bytes(
        (Path(__file__).parents[1] / "databases/format-6.sqlite").read_bytes()
    )
    assert pokerbot("forget", "--server", GUILD).status == 0
    left = "servers", "daily_puzzles", "daily_attempts", "holdem_events", "duels"
    assert not any(count("poker.db", table) for table in left)
    assert not query("poker.db", "SELECT 1 FROM jobs WHERE server_id")


def test_a_bare_pokerbot_says_which_command_to_begin_with(pokerbot):
    assert "Begin with `pokerbot demo`" in " ".join(pokerbot().out.split())
