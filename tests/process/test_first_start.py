"""A new host at a terminal, and the way back after a loss."""

import asyncio
import os
import pty
import shutil
import signal
import sqlite3
from contextlib import asynccontextmanager, closing
from pathlib import Path

import pytest

from tests.support.records import count, query
from tests.support.standin import APP, GUILD, TOKEN
from tests.support.waiting import until

DATABASE = Path("poker.db")


class Terminal:
    def __init__(self, keyboard):
        self._keyboard, self.shown = keyboard, ""

    def read(self):
        try:
            self.shown += os.read(self._keyboard, 4096).decode()
        except OSError:  # the program has ended
            asyncio.get_running_loop().remove_reader(self._keyboard)

    async def answer(self, question, typed, times=1):
        await until(lambda: self.shown.count(question) == times)
        os.write(self._keyboard, f"{typed}\n".encode())


@asynccontextmanager
async def at_a_terminal(host, *arguments, **settings):
    keyboard, screen = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), screen)
    terminal, loop = Terminal(keyboard), asyncio.get_running_loop()
    host.process = await asyncio.create_subprocess_exec(
        *host.command,
        *arguments,
        env=host.environment(**settings),
        start_new_session=True,
        **streams,
    )
    os.close(screen)
    loop.add_reader(keyboard, terminal.read)
    yield terminal
    loop.remove_reader(keyboard)
    os.close(keyboard)


async def test_a_new_host_answers_its_questions_and_gets_the_season_back_after_a_loss(host):
    DATABASE.unlink()
    Path(".env").write_text("\ufeffDISCORD_TOKEN=paste-your-token-here\r\nPOKER_CONTACT=me")
    async with at_a_terminal(host, "run", DISCORD_TOKEN=None) as terminal:
        await terminal.answer("Paste the token", "a.client.secret")
        await terminal.answer("Paste the token", f" {TOKEN} ", times=2)
        await terminal.answer("Type their names", "")
        await until(lambda: host.ready.is_set() and list(Path("backups").glob("*.db")))
        assert "does not know that token" in terminal.shown and f"={APP}&" in terminal.shown
        assert TOKEN not in terminal.shown and Path(".env").stat().st_mode & 0o777 == 0o600
        menu = await host.press(await host.slash("season", admin=True), "Manage", admin=True)
        box = await host.press(await host.pick(menu, 2, admin=True), "Type the points", admin=True)
        await host.submit(box, "+40 so far", admin=True)
        [first] = Path("backups").glob("*.db")
        await asyncio.sleep(1)  # A backup is named by its second.
        query(DATABASE, "INSERT INTO jobs (kind, due) VALUES ('backup', 0)")  # A night has ended.
        await until(lambda: not first.exists())
        [second] = Path("backups").glob("*.db")
        assert "Stop it first" in (await host.command_line("restore", str(second)))[1][0]
        await host.stop()

    DATABASE.unlink()
    status, [line] = await host.finish("run", DISCORD_TOKEN=None)
    assert status == 2 and "pokerbot restore" in line
    async with at_a_terminal(host, "restore") as terminal:
        await terminal.answer("Restore the newest", "y")
        assert await host.process.wait() == 0
    await host.run(DISCORD_TOKEN=None)
    assert "Player2x · 40 points" in (await host.slash("season")).text
    assert "Contact: me" in (await host.slash("help")).text and "is a copy" not in host.logged


async def test_a_new_host_who_answers_poker_gets_a_bot_with_just_that_game(host):
    async with at_a_terminal(host, "run", DISCORD_TOKEN=None) as terminal:
        # The first Ctrl+V has the terminal pass the second on, as Windows' classic console does.
        await terminal.answer("Paste the token", "\x16\x16")
        await terminal.answer("Paste the token", TOKEN, times=2)
        await terminal.answer("Type their names", "pokr")
        await terminal.answer("Type their names", " /Poker", times=2)
        await until(host.ready.is_set)
        assert "right-click" in terminal.shown and "does not know" not in terminal.shown
        assert "poker, draw, duel, daily, holdem" in terminal.shown
        assert "POKER_GAMES=poker\n" in Path(".env").read_text()
        names = {command["name"] for command in host.commands}
        assert "poker" in names and not names & {"draw", "duel", "daily", "holdem", "season"}
        assert "House" in (await host.slash("poker", card="7")).text
        assert not (await host.slash("help")).controls
        _, findings = await host.command_line("doctor")
        assert "ok    games: poker. POKER_GAMES leaves out draw, duel, daily, holdem" in findings
        assert f"ok    commands: all {len(names)} are registered everywhere" in findings
        await host.stop()


async def test_forgetting_a_server_asks_first_at_a_terminal(host):
    await host.run()
    await host.slash("poker", card="7")
    await host.stop()
    for answer, left in (("", 1), ("y", 0)):
        async with at_a_terminal(host, "forget", "--server", str(GUILD)) as terminal:
            await terminal.answer("Delete it?", answer)
            await host.process.wait()
        assert "1 player, 1 hand" in terminal.shown and count(DATABASE, "hands") == left


async def test_a_live_copy_put_back_by_hand_deals_from_no_seed_that_was_shown(host):
    await host.run()
    await host.slash("poker", card="7")
    with closing(sqlite3.connect(DATABASE)) as live, closing(sqlite3.connect("copy")) as copy:
        live.backup(copy)
    await host.slash("poker", card="7")
    shown = (await host.slash("verify")).text
    await host.stop(signal.SIGKILL)
    for file in Path().glob("poker.db*"):
        file.unlink()
    shutil.copy("copy", DATABASE)
    assert query(DATABASE, "SELECT seed FROM players")[0][0].hex() in shown
    await host.run()
    assert query(DATABASE, "SELECT seed FROM players")[0][0].hex() not in shown
    await host.stop(signal.SIGKILL)
    await host.run()
    assert host.logged.count("is a copy") == 1


@pytest.mark.parametrize("made_by", ["pokerbot", "another program"])
async def test_nothing_opens_a_backup_that_was_copied_beside_an_old_log(host, made_by):
    await host.run()
    await host.slash("poker", card="7")
    if made_by == "pokerbot":
        await host.command_line("backup", "copy")
    else:
        with closing(sqlite3.connect(DATABASE)) as live, closing(sqlite3.connect("copy")) as copy:
            live.backup(copy)
        await host.stop()
        await host.run()
    await host.slash("poker", card="7")
    await host.stop(signal.SIGKILL)
    shutil.copy("copy", DATABASE)

    status, [line] = await host.finish("run")
    assert status == 2 and "poker.db-wal beside it" in line
    for command in ("doctor --offline", "export", "leaderboard", "backup b", "move m", "restore"):
        await host.command_line(*command.split())
    await host.command_line("forget", "--user", "1")
    assert DATABASE.read_bytes() == Path("copy").read_bytes()
    assert (await host.command_line("restore", "copy"))[0] == 0
    assert count(DATABASE, "hands") == 1


async def test_the_health_check_and_the_heartbeat_say_that_it_is_up(host):
    assert await host.command_line("doctor", "--health") == (1, ["FAIL  bot: not running"])
    await host.run(POKER_HEARTBEAT_URL=f"http://127.0.0.1:{host.server.port}/api/v10/a-secret")
    await until(lambda: "status 401" in host.logged)  # which is the stand-in's answer to it
    assert "a-secret" not in host.logged and (await host.command_line("doctor", "--health"))[0] == 0
    await host.stop(signal.SIGKILL)
    assert (await host.command_line("doctor", "--health"))[0] == 1
