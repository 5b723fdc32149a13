import asyncio
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.poker.hand import Player
from tests.support.records import assert_totals_match_a_recount, count, give, query
from tests.support.standin import GUILD, uid
from tests.support.waiting import until

DATABASE = Path("poker.db")


@pytest.mark.parametrize(
    ("application", "named"),
    [
        ({"interactions_endpoint_url": "https://example.org"}, "Interactions Endpoint URL"),
        ({"bot_require_code_grant": True}, "Requires OAuth2 Code Grant"),
    ],
)
async def test_the_log_and_doctor_name_a_portal_setting_that_stops_the_bot(
    host, application, named
):
    host.application = application
    await host.run()
    status, lines = await host.command_line("doctor")
    [failure] = [line for line in lines if line.startswith("FAIL")]
    assert status == 1 and named in failure and named in host.logged


async def test_doctor_finds_commands_left_in_a_server_and_its_fix_works(host):
    await host.run(DISCORD_GUILD_ID=str(GUILD), POKER_DATABASE="other.db")
    await host.stop()
    await host.run()
    status, lines = await host.command_line("doctor")
    assert (
        status == 1
        and f"listed twice. Start the bot once with DISCORD_GUILD_ID={GUILD}" in lines[3]
    )
    for server in (str(GUILD), None):
        await host.stop()
        await host.run(DISCORD_GUILD_ID=server)
    assert (await host.command_line("doctor"))[0] == 0


async def test_the_log_and_doctor_say_which_database_it_is_and_what_it_holds(host, database, path):
    await give(database, Player(1, 9), "wlw")
    await host.run()
    _, lines = await host.command_line("doctor", "--offline")
    for said in (host.logged, lines[1]):
        assert str(path) in said and "3 hands, the last on 2026-01-01" in said


async def test_a_token_rejected_at_the_gateway_is_named(host):
    host.close_with = 4004
    status, lines = await host.finish("run")
    assert status == 2 and "rejected DISCORD_TOKEN" in lines[-1] and "network" not in str(lines)


@pytest.mark.parametrize(
    ("refusal", "fix"), [((403, 50001), "invite"), ((400, 30034), "wait a day")]
)
async def test_a_refused_registration_is_named(host, refusal, fix):
    host.trouble = lambda method, *_: refusal if method == "PUT" else None
    status, lines = await host.finish("run")
    assert status == 2 and "refused to register" in lines[-1] and fix in lines[-1]


async def test_with_few_logins_left_it_waits_before_spending_one_and_can_be_stopped(host):
    host.logins = {"remaining": 60, "reset_after": 3_600_000}
    starting = asyncio.create_task(host.launch())
    await until(lambda: host.process and "Waiting 360 s" in host.logged)
    assert await host.stop() == 0 and host.ws is None
    starting.cancel()


async def test_the_database_and_its_side_files_are_the_owners_alone(host):
    DATABASE.unlink()
    for _ in ("new", "existing"):
        await host.run()
        await host.slash("poker", card="7")
        await host.stop(signal.SIGKILL)
        files = list(Path().glob("poker.db*"))
        assert [file.stat().st_mode & 0o777 for file in files] == [0o600] * 3
        for file in files:
            file.chmod(0o644)


def repeat_hands(times):
    """Far sooner than playing them."""
    hands = count(DATABASE, "hands")
    shifted = {"id": "NULL", "number": f"number + n * {hands}", "source_id": "-source_id - n * 99"}
    columns = [name for _, name, *_ in query(DATABASE, "PRAGMA table_info(hands)")]
    query(
        DATABASE,
        f"""INSERT INTO hands
            WITH copies (n) AS (SELECT 1 UNION SELECT n + 1 FROM copies WHERE n + 1 < {times})
            SELECT {", ".join(shifted.get(name, name) for name in columns)} FROM hands, copies""",
    )
    query(DATABASE, "UPDATE state SET last_hand_number = ?", hands * times)


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
async def test_a_long_deletion_outlives_a_stop_and_spares_new_hands(host, database, stop):
    for who in range(1, 13):
        await give(database, Player(uid(who), GUILD, "Before"), "w")
    repeat_hands(times=500)
    slow = "SELECT count(*) FROM (SELECT 1 FROM players a, players b, players c, players d)"
    query(DATABASE, f"CREATE TRIGGER slow AFTER DELETE ON hands BEGIN {slow}; END")
    await host.run()
    await host.press(await host.slash("reset", admin=True), "Delete", admin=True)
    assert "Hand 6001" in (await host.slash("poker", card="7", wait=15)).text
    assert await host.stop(stop) in (0, -9)
    assert count(DATABASE, "deletions") == 1 and "ERROR" not in host.logged
    await host.run()
    await until(lambda: not query(DATABASE, "SELECT 1 FROM jobs WHERE kind = 'deletion'"))
    assert (count(DATABASE, "hands"), count(DATABASE, "players")) == (1, 1)
    assert_totals_match_a_recount(DATABASE)


async def test_the_bot_empties_the_log_after_a_forget_that_an_export_held_up(host):
    await host.run()
    await host.slash("poker", card="7", name="Unmistakable")
    with closing(sqlite3.connect(DATABASE, isolation_level=None)) as export:
        export.executescript("BEGIN; SELECT * FROM hands")
        status, lines = await host.command_line("forget", "--user", str(uid(1)))
        assert status == 0 and "Deleted 1" in str(lines)
        assert b"Unmistakable" in Path("poker.db-wal").read_bytes()
    await until(lambda: b"Unmistakable" not in Path("poker.db-wal").read_bytes())
    assert b"Unmistakable" not in DATABASE.read_bytes()


async def test_a_stop_is_not_lost_when_discord_py_swallows_the_cancellation(host):
    Path("stubborn.py").write_text(
        "import asyncio, contextlib, discord, runpy\n"
        "launch = discord.AutoShardedClient.launch_shard\n"
        "async def launch_slowly(*arguments, **named):\n"
        "    await launch(*arguments, **named)\n"
        "    with contextlib.suppress(asyncio.CancelledError):\n"
        "        await asyncio.sleep(60)\n"
        "discord.AutoShardedClient.launch_shard = launch_slowly\n"
        "runpy.run_module('bot', run_name='__main__')\n"
    )
    host.command = (sys.executable, "stubborn.py")
    await host.launch()
    await host.slash("odds")
    assert await host.stop() == 0


@pytest.mark.parametrize("full", ["the temporary folder", "the workbook's disk"])
async def test_a_workbook_that_meets_a_full_disk_is_one_line_and_leaves_nothing(
    host, database, full
):
    await give(database, Player(uid(1), GUILD), "w" * 150 if full.endswith("folder") else "w")
    if full.endswith("folder"):
        fill = "resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))"
    else:
        fill = "pathlib.Path.write_bytes = lambda _, data: open('/dev/full', 'wb', 0).write(data)"
    program = f"import pathlib, resource, sys, bot.cli; {fill}; sys.exit(bot.cli.main())"
    host.command = (sys.executable, "-c", program)
    scratch = Path("scratch").absolute()
    scratch.mkdir()
    status, [line] = await host.finish("export", "--output", "hands.xlsx", TMPDIR=str(scratch))
    assert status == 1 and line.startswith("pokerbot could not finish")
    assert not list(scratch.iterdir()) and not Path("hands.xlsx").exists()
