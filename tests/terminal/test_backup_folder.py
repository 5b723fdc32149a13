"""The bot touches and offers only the backups that it made of its own database."""

import shutil
from pathlib import Path

import pytest

from tests.support.records import query
from tests.terminal.copies import DATABASE, SAMPLES, back_up, go_to, in_use, lose, start

ROOT = Path(__file__).parents[2]


@pytest.fixture
def shared(tmp_path, monkeypatch):
    monkeypatch.setenv("POKER_BACKUPS", str(tmp_path / "shared"))
    return tmp_path / "shared"


@pytest.mark.parametrize("second_is", ["new", "a copy of the first"])
def test_two_bots_share_a_folder_without_touching_or_offering_each_others_backups(
    pokerbot, shared, tmp_path, monkeypatch, second_is
):
    go_to(tmp_path / "first", monkeypatch)
    start()
    firsts = back_up()
    if second_is != "new":
        shutil.copytree(tmp_path / "first", tmp_path / "second")
    go_to(tmp_path / "second", monkeypatch)
    assert firsts.name not in pokerbot("restore").out
    assert "FAIL  database" not in pokerbot("doctor", "--offline").out
    start()
    seconds = [back_up(day) for day in range(9)]
    assert set(shared.glob("*.db")) == {firsts, *seconds[2:]}
    go_to(tmp_path / "first", monkeypatch)
    for lost in ("nothing", "poker.db*", "*"):
        lose(lost)
        listing = pokerbot("restore").out
        assert firsts.name in listing and listing.count(" UTC ") == 1


def test_two_databases_of_one_path_keep_their_own_backups(shared):
    """This is how two containers look, or a bot that was started afresh."""
    start()
    firsts = back_up()
    lose()
    start()
    for day in range(8):
        back_up(day)
    assert firsts.exists()


@pytest.mark.parametrize("name", ["poker-31122026-040000.db", "poker-20200101-040000.db", None])
def test_a_copy_that_the_host_made_among_the_backups_is_left_alone(pokerbot, name):
    start()
    Path("backups").mkdir()
    hosts = Path("backups", name or f"{back_up().name.rsplit('-', 2)[0]}-20200101-040000.db")
    assert pokerbot("backup", hosts).status == 0
    for day in range(8):
        back_up(day)
    assert hosts.exists() and hosts.name not in pokerbot("restore").out
    assert "ok    backups: 7 in" in pokerbot("doctor", "--offline").out


@pytest.mark.parametrize("how", [shutil.move, shutil.copytree])
def test_backups_stay_the_bots_own_when_its_folder_is_renamed_or_copied(tmp_path, monkeypatch, how):
    go_to(tmp_path / "old", monkeypatch)
    start()
    earlier = back_up(day=-1)
    how(tmp_path / "old", tmp_path / "new")
    go_to(tmp_path / "new", monkeypatch)
    for day in range(7):
        assert Path("backups", earlier.name).exists()
        back_up(day)
    assert not Path("backups", earlier.name).exists()


def test_backups_on_another_disk_follow_a_database_whose_folder_is_renamed(
    pokerbot, shared, tmp_path, monkeypatch
):
    go_to(tmp_path / "old", monkeypatch)
    start()
    backup = back_up()
    (tmp_path / "old").rename(tmp_path / "new")
    go_to(tmp_path / "new", monkeypatch)
    assert backup.name in pokerbot("restore").out


def test_the_last_releases_own_backups_are_still_offered_and_still_go(pokerbot):
    def released_copy(name, job_due, secret="secret"):
        path = Path(shutil.copy(SAMPLES / "format-15.sqlite", Path("backups", name)))
        query(path, "DELETE FROM jobs")
        query(path, "INSERT INTO jobs (kind, due) VALUES ('backup', ?)", job_due)
        query(path, f"UPDATE state SET secret = {secret}")
        return path

    Path("backups").mkdir()
    own = released_copy("poker-20261201-040000.db", job_due=0)
    hosts = released_copy("poker-20261202-040000.db", job_due=2e9)
    assert own.name in pokerbot("restore").out and not DATABASE.exists()
    other_bots = released_copy("poker-20261203-040000.db", job_due=0, secret="randomblob(32)")
    in_use(15)
    for day in range(7):
        assert own.name in pokerbot("restore").out
        back_up(day)
    assert not own.exists() and hosts.exists() and other_bots.exists()


def test_the_unit_and_the_compose_file_let_backups_go_where_the_manual_says():
    manual = (ROOT / "docs/hosting.md").read_text()
    unit = (ROOT / "deploy/pokerbot.service").read_text().splitlines()
    assert "POKER_BACKUPS=/mnt/" in manual
    assert "ProtectSystem=full" in unit  # With `strict`, /mnt is read-only.
    assert "cp deploy/compose.backups.yaml compose.override.yaml" in manual
    assert "}:${POKER_BACKUPS}" in (ROOT / "deploy/compose.backups.yaml").read_text()
    assert "-o 10001" in manual and "--uid 10001" in (ROOT / "Dockerfile").read_text()
