from pathlib import Path

import pytest

from tests.support.records import query


@pytest.fixture(autouse=True)
def token(own_folder, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "a.b.c")


def test_a_new_set_up_passes_offline_and_no_database_is_made(pokerbot):
    done = pokerbot("doctor", "--offline")
    assert [line[:4].strip() for line in done.out.splitlines()] == [
        "ok",
        "ok",
        "skip",
        "skip",
        "ok",
        "skip",
    ]
    assert done.status == 0 and not Path("poker.db").exists() and "a.b.c" not in done.out


@pytest.mark.parametrize(
    ("setting", "value", "failure"),
    [
        ("POKER_LOG_LEVEL", "loud", "settings: POKER_LOG_LEVEL must be"),
        ("POKER_DATABASE", "no/such/folder.db", "database: Cannot use"),
        ("POKER_DATABSE", "a.db", "settings: POKER_DATABSE is not a setting"),
        ("POKER_COLOUR", "red", "settings: POKER_COLOUR is not a setting"),
        ("POKER_PRIVACY_URL", "example.org", "settings: POKER_PRIVACY_URL must be a web address"),
        ("POKER_CONTACT", "x" * 201, "settings: POKER_CONTACT must be at most"),
        ("DISCORD_TOKEN", "", "token: DISCORD_TOKEN is not set"),
    ],
)
def test_a_fault_is_named_and_fails(pokerbot, monkeypatch, setting, value, failure):
    monkeypatch.setenv(setting, value)
    done = pokerbot("doctor", "--offline")
    assert done.status == 1 and f"FAIL  {failure}" in done.out


def test_an_older_database_passes_untouched_and_a_newer_one_fails(pokerbot):
    old = (Path(__file__).parents[1] / "databases/format-1.sqlite").read_bytes()
    Path("poker.db").write_bytes(old)
    assert "at format 1; the next start upgrades it" in pokerbot("doctor", "--offline").out
    assert Path("poker.db").read_bytes() == old
    query("poker.db", "PRAGMA user_version = 99")
    assert "Upgrade pokerbot" in pokerbot("doctor", "--offline").out


@pytest.mark.parametrize(
    ("file", "fix"), [(".env.txt", "rename the file"), ("poker.db", "is empty")]
)
def test_a_file_that_is_not_what_the_host_meant_is_named(pokerbot, file, fix):
    Path(file).touch()
    done = pokerbot("doctor", "--offline")
    [failure] = [line for line in done.out.splitlines() if line.startswith("FAIL")]
    assert done.status == 1 and file in failure and fix in failure
