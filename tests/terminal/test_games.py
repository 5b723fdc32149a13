import signal
import subprocess
import sys

import pytest

from bot import __version__
from bot.terminal import games

POKERBOT = [sys.executable, "-m", "bot"]
TRANSCRIPT = """\
Let us start to play the game (Press Q to quit)
Enter your card number (in the range of [1,13]): Your five cards are 5 10 10 1 8
My five cards are 11 5 2 13 11
The ranking of your poker cards is: Pair(10)
The ranking of my poker cards is: Pair(11)
Sorry, you lost the game!

Let us start to play the game (Press Q to quit)
Enter your card number (in the range of [1,13]): Thank you for playing this game!

Press ENTER to continue."""


@pytest.mark.parametrize("leave", ["q", "Q"])
def test_the_game_runs_as_the_rules_show_it(pokerbot, monkeypatch, leave):
    script = iter([10, 10, 1, 8, 11, 5, 2, 13, 11])
    monkeypatch.setattr(games.secrets, "randbelow", lambda n: next(script) - 1)
    assert pokerbot("play", typed=f"5\n{leave}\n\n").out == TRANSCRIPT


def test_the_same_seed_gives_the_same_game(pokerbot):
    one, again, other = (pokerbot("play", "--seed", n, typed="7\n" * 5).out for n in (1, 1, -1))
    assert one == again != other


def test_a_bad_pick_gets_its_message_and_another_go(pokerbot):
    game = pokerbot("play", typed="a\n\n18\n7\n")
    assert game.out.count("Invalid card number!") == 2
    assert game.out.count("Invalid range!") == game.out.count("Your five cards are 7") == 1
    assert game.status == 0


def test_classify_names_the_given_hand(pokerbot):
    wheel = ["as", "2d", "3c", "4h", "5s"]
    plain = pokerbot("classify", *wheel)
    assert plain.out == "High card\n" and "--ace-low" in plain.err
    assert pokerbot("classify", "--ace-low", *wheel).out == "Straight\n"
    short = pokerbot("classify", "as")
    assert short.status == 2 and "that is 1" in short.err


def test_the_classify_loop_ignores_bad_cards_and_ends_at_zero(pokerbot):
    typed = "2c 1s 2C 2d 3h 3s 9c ah kh qh jh th 0 4c 4d 4h 4s 5c".replace(" ", "\n")
    out = pokerbot("classify", typed=typed).out
    assert "Not a card: 1s" in out and "Already in the hand: 2C" in out
    assert "Two pairs\n" in out and "Straight flush\n" in out and "Four of a kind" not in out


@pytest.mark.parametrize("game", ["play", "classify"])
def test_a_game_survives_stray_bytes_and_never_imports_discord(game):
    command = [sys.executable, "-X", "importtime", "-m", "bot", game]
    done = subprocess.run(command, input=b"\xff\n", capture_output=True, check=True)
    assert b"bot.terminal.games" in done.stderr and b"discord" not in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("game", ["play", "classify"])
def test_ctrl_c_ends_a_game_cleanly(game):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*POKERBOT, game], **pipes) as process:
        while process.stdout.read(1) not in (b":", b""):
            pass
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=10)[1] == b""
        assert process.returncode == 0


def test_the_version_is_printed():
    assert (
        subprocess.check_output([*POKERBOT, "--version"], text=True) == f"pokerbot {__version__}\n"
    )
