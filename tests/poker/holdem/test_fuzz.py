"""Each reader that we wrote gives a result or a refusal, and nothing else."""

import random
import re
from contextlib import suppress
from pathlib import Path
from zoneinfo import ZoneInfo

from bot.leagues.when import read_start
from bot.poker.holdem.amounts import read_raise
from bot.poker.holdem.analysis.equity_input import read_position, read_ranges
from bot.poker.holdem.betting import Betting, Blinds
from bot.poker.holdem.history import phh
from bot.poker.holdem.history.replay import Mismatch, replay
from bot.poker.refusal import Refusal

CASES = Path(__file__).parents[2] / "cases"
ODD = [*"019.,-+:{²٣①\"'\\ ", "", "00", "-1", "{}", "[]", "inf", "nan", "1e99", "0.001", "????"]
RUNS = 3000


def mutated(chance, samples):
    parts = re.findall(r"[a-zA-Z]+|\d+|.|\n", chance.choice(samples))
    for _ in range(chance.randint(1, 3)):
        parts[chance.randrange(len(parts))] = chance.choice(chance.choice([ODD, parts]))
    return "".join(parts)


def outcomes(read, samples, runs=RUNS):
    chance, found = random.Random(1), set()
    for _ in range(runs):
        try:
            read(mutated(chance, samples))
            found.add("result")
        except Refusal:
            found.add("refusal")
    return found


def test_histories():
    def read(text):
        with suppress(Mismatch):
            for history in phh.read(text):
                list(replay(history))

    hands = [
        hand for file in sorted(CASES.glob("*.phhs")) for hand in file.read_text().split("\n\n")[1:]
    ]
    assert outcomes(read, hands) == {"result", "refusal"}


def test_ranges():
    samples = ["QQ+, AK vs 76s", "22-55 A2s-A5s any", "A♠K♠ 10h 10d", "AsKd,KK+ | AJo+"]
    read = lambda text: read_ranges(text, "") or read_position(text, "")  # noqa: E731
    assert outcomes(read, samples, 1000) == {"result", "refusal"}


def test_amounts():
    betting, samples = (
        Betting.open((1500, 1500), Blinds(10, 20)),
        ["1,200", "1.2k", "3 bb", "all in"],
    )
    assert outcomes(lambda text: read_raise(text, betting), samples) == {"result", "refusal"}


def test_dates():
    def read(text):
        read_start(text, "", ZoneInfo("Europe/Berlin"), 1_800_000_000)

    samples = ["friday 8.30 pm", "2027-03-28 03:30", "mon 15 feb 2027 at 20h", "feb 28th noon"]
    assert outcomes(read, samples) == {"result", "refusal"}
