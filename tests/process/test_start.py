import signal
from pathlib import Path

import pytest

from tests.support.standin import APP, GUILD


async def test_records_and_buttons_outlive_the_process(host, path):
    # This test starts a new interpreter each time, as a host does.
    host.forker = None
    path.unlink()
    await host.run()
    permissions = 52224 | 1 << 16 | 1 << 38 | 1 << 44
    assert f"{APP}&scope=bot+applications.commands&permissions={permissions}" in host.logged
    hand = await host.slash("poker", card="7")
    await host.stop(signal.SIGKILL)
    await host.run()
    assert "Record:" in (await host.press(hand, "Play again", who=2)).text
    board = await host.slash("leaderboard")
    assert "Player1x" in board.text and "Player2x" in board.text


async def test_no_command_is_listed_twice_when_the_scope_changes(host):
    for server in (GUILD, None, GUILD, GUILD + 1):
        await host.run(DISCORD_GUILD_ID=server and str(server))
        assert [scope for scope, commands in host.scopes.items() if commands] == [server]
        assert "Record:" in (await host.slash("poker", card="7")).text
        await host.stop(signal.SIGKILL)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"DISCORD_TOKEN": None}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "not.the.token"}, "Discord rejected DISCORD_TOKEN"),
        ({"DISCORD_GUILD_ID": "mine"}, "DISCORD_GUILD_ID must be"),
        ({"POKER_DATABASE": "no/such/folder.db"}, "Set POKER_DATABASE"),
        ({"POKER_HANDS_PER_MINUTE": "lots"}, "POKER_HANDS_PER_MINUTE must be"),
    ],
)
async def test_a_bad_set_up_gets_one_line_and_status_2(host, settings, cause):
    status, [line] = await host.finish("run", **settings)
    assert status == 2 and cause in line


async def test_an_unreachable_discord_is_one_line_and_worth_a_restart(host):
    await host.server.close()
    status, [line] = await host.finish("run")
    assert status == 1 and "Cannot talk to Discord" in line
    status, lines = await host.command_line("doctor")
    assert status == 1 and "Check the network" in lines[2]


async def test_doctor_passes_once_the_commands_are_registered(host):
    status, lines = await host.command_line("doctor")
    assert status == 1 and lines[3].startswith("FAIL  commands") and "pokerbot run" in lines[3]
    await host.run()
    syncs = host.syncs
    status, lines = await host.finish("doctor")
    subjects = "settings", "database", "token", "commands", "invite", "backups", "bot"
    assert [line.split(":")[0] for line in lines] == [f"ok    {subject}" for subject in subjects]
    assert status == 0 and f"client_id={APP}" in lines[4] and host.syncs == syncs


async def test_doctor_finds_a_rejected_token_and_commands_listed_twice(host):
    status, lines = await host.command_line("doctor", DISCORD_TOKEN="not.the.token")
    assert status == 1 and lines[2].startswith("FAIL  token: Discord rejected")
    await host.run()
    host.scopes[GUILD] = host.scopes[None]
    status, lines = await host.command_line("doctor", DISCORD_GUILD_ID=str(GUILD))
    assert status == 1 and "listed twice" in lines[3]


async def test_a_second_copy_stops_before_it_logs_in_and_kill_9_leaves_no_lock(host):
    await host.run()
    Path("link.db").symlink_to("poker.db")
    requests = len(host.requests)
    for database in ("poker.db", "link.db"):
        status, [line] = await host.finish("run", POKER_DATABASE=database)
        assert status == 2 and "already running" in line and len(host.requests) == requests
    for command in ("backup copy.db", "export", "forget --user 1", "doctor --offline"):
        assert (await host.command_line(*command.split()))[0] == 0
    await host.stop(signal.SIGKILL)
    await host.run()
    assert "Record:" in (await host.slash("poker", card="7")).text
