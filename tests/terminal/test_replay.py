import json
import subprocess
import sys
import tomllib
from decimal import Decimal
from pathlib import Path

import pytest

CASES = Path(__file__).parents[1] / "cases/holdem.phhs"
DEALT = ["d dh p1 5sTd", "d dh p2 4s4h"]
ALL_IN = ["p2 cbr 500", "p1 cc"]
BOARD = ["d db 3dTs9h", "d db Jd", "d db Ks"]
DOWN, KEPT_DOWN = ["d dh p1 ????", "d dh p2 ????"], ["p1 sm ????", "p2 sm ????"]
DRY_BOARD = ["d db 2c7d8h", "d db 9s", "d db Kd"]
CHECKED_DOWN = [action for street in BOARD for action in (street, "p1 cc", "p2 cc")]
CENTS = {"blinds_or_straddles": [0.1, 0.2], "min_bet": 0.2}
SEED = {"_seed": "07" * 32, "_interaction_id": "5", "hand": 2}


@pytest.fixture
def replay(pokerbot):
    def run(actions, **more):
        fields = {"variant": "NT", "antes": [0, 0], "blinds_or_straddles": [10, 20], "min_bet": 20}
        fields |= {"starting_stacks": [500, 500], "actions": actions} | more
        Path("a.phh").write_text("\n".join(f"{k} = {json.dumps(v)}" for k, v in fields.items()))
        return pokerbot("replay", "a.phh")

    return run


def test_the_stacks_of_a_hand_whose_pot_is_empty_are_checked(replay):
    folds = [*DOWN, "d dh p3 ????", "p2 f", "p3 f"]
    table = {"antes": [0] * 3, "blinds_or_straddles": [20, 0, 0], "starting_stacks": [500] * 3}
    done = replay(folds, **table, finishing_stacks=[500] * 3)
    assert done.status == 0 and "p1 won, but nobody else had put in a chip\n" in done.out
    assert "finishing stacks are" in replay(folds, **table, finishing_stacks=[520, 480, 500]).err


def test_every_known_hand_is_told_and_needs_no_database(pokerbot):
    done = pokerbot("replay", CASES)
    assert done.status == 0 and done.out.count("Finishing stacks:") == 15
    assert "p2 won 180 with a pair of queens\nFinishing stacks: 1410 1590\n" in done.out
    assert "p2 and p3 split a side pot of 435" in done.out and not list(Path().iterdir())


@pytest.mark.parametrize(
    ("actions", "more", "ending"),
    [
        ([*DEALT, "", "# hm", " p2   cbr 500.0 # all in", "p1 cc", *BOARD], SEED, "1000 0"),
        (["d dh p1 ????", "d dh p2 ????", "p2 f"], {"starting_stacks": [500.0, 500]}, "510 490"),
        (["d dh p1 ????", DEALT[1], *ALL_IN, "p1 sm 5sTd", "p2 sm -", *BOARD], {}, "1000 0"),
        ([*DEALT, *ALL_IN, *BOARD, "p2 sm -", "p1 sm"], {}, "0 1000"),
        ([*DEALT, "p2 cc", "p1 cc"], {"starting_stacks": [500, 20]}, "Stacks so far: 480 0"),
        ([*DOWN, *ALL_IN, *KEPT_DOWN, *DRY_BOARD, "p1 sm AsAh", "p2 sm 3c4d"], {}, "1000 0"),
        ([*DOWN, *ALL_IN, *KEPT_DOWN, *DRY_BOARD, "p1 sm 3c4d"], {}, "Stacks so far: 0 0"),
        ([*DOWN, *ALL_IN, *DRY_BOARD, "p1 sm 3c4d", "p2 sm ????"], {}, "1000 0"),
        ([*DEALT, "p2 cbr 60"], {"user_table": "x"}, "Stacks so far: 480 440"),
        (["d dh p1 ????", DEALT[1], *ALL_IN, *BOARD], {}, "Stacks so far: 0 0"),
    ],
)
def test_what_other_programs_write_is_read(replay, actions, more, ending):
    done = replay(actions, **more)
    assert done.status == 0 and done.out.endswith(f"{ending}\n")


@pytest.mark.parametrize(
    ("actions", "more", "named"),
    [
        ([*DEALT, "p1 cc"], {}, "move 3, 'p1 cc': It is p2's turn"),
        ([*DEALT, "p2 cbr 39"], {}, "move 3, 'p2 cbr 39': The total of a raise here is from 40"),
        ([*DEALT, "p2 f", "p1 cc"], {}, "move 4"),
        ([*DEALT, "p2 cc", BOARD[0]], {}, "No card of the board is due"),
        ([*DEALT, "p2 cc", "p1 cc", "p1 cc"], {}, "The board is due"),
        ([*DEALT, *ALL_IN, "d db 5s2c3c"], {}, "dealt twice"),
        ([*DEALT, *ALL_IN, "p1 sm AsAd"], {}, "not the cards"),
        ([*DEALT, "p2 sm -"], {}, "only when the betting is over"),
        ([DEALT[0], "p2 f"], {}, "Not everyone"),
        ([*DEALT, "p3 f"], {}, "no such player"),
        ([*DEALT, "p2 sd"], {}, "not a move"),
        ([*DEALT, "p2 f"], {"finishing_stacks": [509, 491]}, "finishing stacks are 509 491"),
        ([*DEALT, "p2 f"], {"finishing_stacks": [510, 489.5]}, "finishing stacks"),
        ([*DEALT, "p2 f"], {"finishing_stacks": [480, 490]}, "finishing stacks"),
        ([*DEALT, "p2 f"], {"finishing_stacks": [509, 490]} | SEED, "finishing stacks"),
        ([*DEALT, "p2 cbr 0.3"], CENTS, "from 0.40 to 500.00"),
        ([*DEALT, *["p2 cc", "p1 cc"], *CHECKED_DOWN, "d db 2c"], {}, "No card of the board"),
        ([DEALT[0], "d dh p2 4s4d"], SEED, "The seed deals 4s4h"),
        ([*DEALT, *ALL_IN, BOARD[0], "d db Jc"], SEED, "move 6"),
    ],
)
def test_a_mismatch_names_the_hand_and_the_move(replay, actions, more, named):
    done = replay(actions, **more)
    assert done.status == 1 and "Mismatch in hand 1" in done.err and named in done.err


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"variant": "FT"}, "not 'FT'"),
        ({"antes": [-5, 5]}, "from 0 up"),
        ({"blinds_or_straddles": [1e-7, 0.5]}, "6 decimals"),
        ({"starting_stacks": [1e14, 0.5]}, "15 digits"),
        ({"min_bet": 0}, "above 0"),
        ({"starting_stacks": [500]}, "2 to 23 players"),
        ({"starting_stacks": "500"}, "list of numbers"),
        ({"players": ["A"]}, "each of the 2"),
        ({"_seed": "07"}, "64 hex"),
    ],
)
def test_what_is_not_covered_is_refused_by_name(replay, more, cause):
    done = replay(DEALT, **more)
    assert (done.status, done.out) == (2, "") and cause in done.err


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"PokerStars Hand #1", "not a PHH file"),
        (b"a = " + b"[" * 9999, "not a PHH file"),
        (b"", "no `variant`"),
        ("variant".encode("utf-16"), "UTF-8"),
        (b" " * 10_000_001, "10 MB"),
        (None, "Cannot read"),
    ],
    ids=range(6),
)
def test_a_file_that_is_not_a_history_is_refused(pokerbot, content, cause):
    if content is not None:
        Path("a.phh").write_bytes(content)
    done = pokerbot("replay", "a.phh")
    assert done.status == 2 and cause in done.err


def test_a_file_saved_by_windows_reads_the_same_and_names_stay_text(pokerbot, replay):
    Path("b.phhs").write_bytes(b"\xef\xbb\xbf" + CASES.read_bytes().replace(b"\n", b"\r\n"))
    assert pokerbot("replay", "b.phhs").out == pokerbot("replay", CASES).out
    assert "\x1b" not in replay(DEALT, players=["\x1b[2J", "B"]).out


def test_forced_bets_cents_and_rake_come_out_at_the_recorded_stacks(pokerbot):
    path = CASES.with_name("forced.phhs")
    done, hands = pokerbot("replay", path), tomllib.loads(path.read_text(), parse_float=Decimal)
    told = [line.split()[2:] for line in done.out.splitlines() if line.startswith("Finishing")]
    assert [[*map(Decimal, stacks)] for stacks in told] == [
        hand["finishing_stacks"] for hand in hands.values()
    ]
    assert done.out.count("rake") == 1 and "took 0.05 as rake" in done.out
    assert "blinds 10/20/40, and" in done.out and "p3 raised to 0.55" in done.out
    assert (
        done.err == "9 hands, and no fault. Moves: checked. Stacks: checked, less 0.05 of rake. "
        "Deal: not checked, no seed.\n"
    )


def test_the_last_line_says_what_could_not_be_checked(replay):
    said = replay([*DEALT, "p2 f"], **SEED).err
    assert "Stacks: not checked" in said and "Deal: checked" in said


def test_a_hand_has_a_limit_of_actions(replay):
    assert replay([""] * 1000).status == 0 and "1,000 actions" in replay([""] * 1001).err


def test_a_board_that_is_dealt_twice_is_refused_and_no_mismatch(replay):
    done = replay([*DEALT, *ALL_IN, *BOARD, "d db 2c2d2h", "d db 6c", "d db 7c"])
    assert done.status == 2 and "board twice" in done.err and "Mismatch" not in done.err


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: "a" + ".a" * 30_000 + " = 1", "8 parts"),
        (lambda: "variant" + ' . "a"' * 2000 + " = 1", "8 parts"),
        (lambda: "".join(f"[{n}]\n" for n in range(10**6)), "50,000 hands"),
        (lambda: "".join(f"{n}.a.b=1\n" for n in range(700_000)), "50,000 hands"),
        (lambda: "a = [" + "{}," * 3 * 10**6 + "]", "50,000 hands"),
        (lambda: "".join(f"{n}=[]\n" for n in range(900_000)), "400,000 lists"),
        (lambda: f"variant = '{'x' * 9 * 10**6}'", "xxx…"),
        (lambda: f"variant = 0x{'f' * 10**6}", "of that type"),
        (lambda: "a = 1e" + "9" * 30, "not a PHH file"),
        (lambda: '"' * 9 * 10**6, "not a PHH file"),
    ],
    ids=range(10),
)
def test_a_hostile_file_is_refused_within_a_cap_on_memory_and_time(content, cause):
    resource = pytest.importorskip("resource")

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (400 << 20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))

    Path("a.phh").write_text(content())
    command = [sys.executable, "-m", "bot", "replay", "a.phh"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", preexec_fn=cap)
    assert done.returncode == 2 and cause in done.stderr and len(done.stderr) < 300


def test_dots_and_brackets_in_strings_comments_and_numbers_are_not_held_against_a_file(replay):
    odd = "a.b.c.d.e.f.g.h.i.j = [{" * 3
    assert replay([*DEALT, f"p2 f # {odd}"], players=[odd, "'"], _times=[0.5] * 60_000).status == 0


def test_an_escape_code_is_shown_as_text_in_every_message(pokerbot, capsys, path):
    Path("a.phhs").write_text('["\\u001b[2J"]\nvariant = "FT"')
    for arguments in (
        ("replay", "a.phhs"),
        ("replay", "\x1b[2J"),
        ("classify", "\x1b[2J"),
        ("equity", "AK", "QQ\x1b"),
    ):
        assert "\\x1b" in pokerbot(*arguments).err
    assert "\\x1b" in pokerbot("classify", typed="\x1b[2J\n").out
    for arguments in (
        ("backup", "\x1b.db"),
        ("export", "--output", "\x1b.csv"),
        ("backup", "\x1b.db"),
    ):
        done = pokerbot(*arguments)
        assert "\\x1b" in done.out + done.err and "\x1b" not in done.out + done.err
    with pytest.raises(SystemExit):
        pokerbot("odds", "\x1b[2J")
    assert "\\x1b" in capsys.readouterr().err
