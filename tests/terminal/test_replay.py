import json
from pathlib import Path

import pytest

CASES = Path(__file__).parents[1] / "cases/holdem.phhs"
DEALT = ["d dh p1 5sTd", "d dh p2 4s4h"]
ALL_IN = ["p2 cbr 500", "p1 cc"]
BOARD = ["d db 3dTs9h", "d db Jd", "d db Ks"]
SEED = {"_seed": "07" * 32, "_interaction_id": "5", "hand": 2}


@pytest.fixture
def replay(pokerbot):
    def run(actions, **more):
        fields = {"variant": "NT", "antes": [0, 0], "blinds_or_straddles": [10, 20], "min_bet": 20}
        fields |= {"starting_stacks": [500, 500], "actions": actions} | more
        Path("a.phh").write_text("\n".join(f"{k} = {json.dumps(v)}" for k, v in fields.items()))
        return pokerbot("replay", "a.phh")

    return run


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
        ({"variant": "PO"}, "not 'PO'"),
        ({"antes": [5, 5]}, "Antes"),
        ({"blinds_or_straddles": [10, 20, 40], "starting_stacks": [500] * 3}, "Straddles"),
        ({"blinds_or_straddles": [0.25, 0.5]}, "whole numbers"),
        ({"min_bet": 10}, "least bet"),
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
