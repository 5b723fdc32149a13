import csv
import random
from dataclasses import replace
from itertools import product
from pathlib import Path
from statistics import mean

import pytest

from bot.poker.cards import DECK, unspell
from bot.poker.holdem.analysis import review, shoving
from bot.poker.holdem.analysis.equity import equities
from bot.poker.holdem.analysis.ranges import COMBINATIONS, StartingHand
from bot.poker.holdem.analysis.shoving import STARTING_HANDS, Decision, Spot, spot_of
from bot.poker.holdem.betting import CALL, FOLD, Blinds, Cause, Move, Stakes
from bot.poker.holdem.computer.habits import situation
from bot.poker.holdem.computer.strategy import STYLES, decide
from bot.poker.holdem.hand import Deal, HoldemHand
from bot.poker.holdem.seat_view import seat_view
from bot.poker.holdem.variant import HOLDEM, OMAHA

KNOWN = (Path(__file__).parents[2] / "cases/shove.tsv").read_text().splitlines()
CALLED = {str(kind): kind for kind in STARTING_HANDS}


def hand(stacks, *moves, holes=("As 2d", "Kh 2c", "7s 7d"), ante=0):
    """The small blind, the big blind and the button, at 50/100."""
    betting = HOLDEM.open_betting(stacks, Stakes(Blinds(50, 100), ante), True)
    played = HoldemHand(1, (1, 2, 3), Deal(tuple(map(unspell, holes)), DECK[8:13]), betting)
    for move in moves:
        played = played.after(move)
    return played


@pytest.mark.parametrize("row", list(csv.DictReader(KNOWN, delimiter="\t")))
def test_it_agrees_with_the_known_answers(row):
    for decision in Decision:
        spot, verb = Spot(decision, float(row["stack"]), float(row["dead"])), decision.name.lower()
        assert 100 * spot.share() == pytest.approx(float(row[f"{verb}s %"]), abs=0.5)
        for name in ("AA", "A2o", "K2o", "76s", "72o"):
            assert spot.gain(CALLED[name]) == pytest.approx(float(row[f"{verb} {name}"]), abs=0.03)


@pytest.mark.parametrize(("one", "other"), [("AKs", "QQ"), ("76s", "A7s"), ("22", "32s")])
def test_a_sample_of_the_data_is_what_the_engine_counts(one, other):
    holes = (
        [each for each in COMBINATIONS if StartingHand.of(each) == CALLED[n]] for n in (one, other)
    )
    deals = [deal for deal in product(*holes) if len({*deal[0], *deal[1]}) == 4]
    stored, shares = (
        row[STARTING_HANDS.index(CALLED[other])] for row in shoving.against_each(CALLED[one])
    )
    alike = [deal for deal in deals if deal[0] == deals[0][0]]  # the rest differ only by suits
    exact = mean(equities(deal)[0].share for deal in alike)
    assert stored == len(deals) and shares / shoving.WHOLE_POT == pytest.approx(exact, abs=1e-5)


def test_between_the_points_of_its_grid_no_reply_gains_on_it():
    chance = random.Random(1)
    for _ in range(5):
        stack, dead = chance.uniform(1, 12), chance.uniform(0, 2)
        shove, call = (Spot(decision, stack, dead) for decision in Decision)
        calls = list(call.strategy().values())
        for kind, often in shove.strategy().items():
            gain = shove.gain_against(kind, calls)
            assert max(gain, 0) - often * gain < 0.03


@pytest.mark.parametrize(
    ("played", "spot"),
    [
        (hand((1000, 5000, 5000), FOLD), (Decision.SHOVE, 10, 0)),
        (hand((5000, 1300, 900), FOLD, ante=100), (Decision.SHOVE, 12, 1)),
        (hand((5000, 800, 900), FOLD, Move(raise_to=5000)), (Decision.CALL, 8, 0)),
        (hand((1000, 1000, 1000)), None),
        (hand((1201, 5000, 900), FOLD), None),
        (hand((1000, 1000, 1000), FOLD, CALL), None),
        (hand((1000, 1000, 1000), FOLD, Move(raise_to=300)), None),
        (hand((1000, 1000, 1000), Move(raise_to=1000), FOLD), None),
        (hand((1000, 1000, 1000), CALL, CALL, Move(raise_to=300), FOLD), None),
    ],
)
def test_only_the_game_that_is_solved_is_a_spot(played, spot):
    assert spot_of(played.betting) == spot


def test_marks_are_the_costliest_first_and_only_for_a_chosen_shove_call_or_fold():
    stacks, shove = (1000, 1000, 1000), Move(raise_to=1000)
    hands = [hand(stacks, FOLD, shove, CALL), hand(stacks, FOLD, FOLD), hand(stacks, FOLD, CALL)]
    hands.append(hand(stacks, FOLD, FOLD._replace(cause=Cause.TIMEOUT)))
    hands.append(replace(hands[1], variant=OMAHA))
    marked = {
        entry: [(str(m.held), round(m.cost, 1)) for m in review.graded_decisions(hands, entry)]
        for entry in (1, 2, 3)
    }
    assert marked == {1: [("A2o", 0.8), ("A2o", 0)], 2: [("K2o", 0.4)], 3: []}


@pytest.mark.parametrize(("hole", "move"), [("5s 4s", Move(raise_to=1200)), ("Qs 2d", FOLD)])
def test_every_computer_plays_the_solution(hole, move):
    played = hand((1200, 1200, 1200), FOLD, holes=(hole, "Kh 2c", "7s 7d"))
    view = situation(seat_view(played, 1), [])
    assert {decide(view, style, random.Random(1).randrange) for style in STYLES.values()} == {move}


def test_the_terminal_prints_the_shares_and_a_hands_gains(pokerbot):
    assert pokerbot("shove", 10, "--dead", 1, "a2o").out.splitlines() == [
        "The small blind shoves 71.0% of hands; A2o gains +1.67 big blinds over folding",
        "The big blind calls 53.2% of hands; A2o gains +1.84 big blinds over folding",
    ]
    assert "T9s gains" in pokerbot("shove", 12, "10♥ 9♥").out
    for refused in (["13"], ["nan"], ["5", "--dead", "3"], ["5", "AK"], ["5", "joker"]):
        assert pokerbot("shove", *refused).status == 2
