"""What other programs write, and what they need of us."""

import random
import re
import warnings
from pathlib import Path

import pokerkit
import pytest

from tests.support.simcord_room.night import Night

DEALT = "d dh p1 AsAh", "d dh p2 KsKh", "d dh p3 QsQh", "d dh p4 JsJh"


def replayed(pokerbot, actions, finishing, blinds=(10, 20, 0, 0)):
    Path("hand.phh").write_text(
        f"""variant = "NT"
        blinds_or_straddles = {list(blinds)}
        min_bet = 20
        starting_stacks = [1000, 1000, 1000, 1000]
        actions = {[*DEALT, *actions]}
        finishing_stacks = {finishing}"""
    )
    return pokerbot("replay", "hand.phh")


@pytest.mark.parametrize(("taken", "is_rake"), [(20, True), (60, True), (61, False), (400, False)])
def test_only_what_a_house_could_take_is_rake_and_its_total_is_said(pokerbot, taken, is_rake):
    actions = "p3 f", "p4 f", "p1 cbr 200", "p2 cbr 600", "p1 f"
    done = replayed(pokerbot, actions, [800, 1200 - taken, 1000, 1000])
    assert done.status == (not is_rake) and (f"less {taken} of rake" in done.err) == is_rake


def test_a_negative_blind_is_a_newcomers_post(pokerbot):
    done = replayed(
        pokerbot, ("p3 f", "p4 cc", "p1 f", "p2 f"), [990, 980, 1000, 1030], (10, 20, 0, -20)
    )
    assert done.status == 0 and "blinds 10/20," in done.out and "p4 checked" in done.out


def test_omaha_with_antes_and_a_straddle_replays(pokerbot):
    random.seed(1)  # which pokerkit shuffles with
    automations = tuple(pokerkit.Automation)
    game = pokerkit.PotLimitOmahaHoldem(automations, True, 5, (10, 20, 40), 20)
    state = game((900, 700, 1500, 300), 4)
    with warnings.catch_warnings(action="ignore"):
        while state.status:
            if state.can_complete_bet_or_raise_to():
                state.complete_bet_or_raise_to(state.max_completion_betting_or_raising_to_amount)
            else:
                state.check_or_call()
    history = pokerkit.HandHistory.from_game_state(game, state, finishing_stacks=state.stacks)
    Path("hand.phh").write_text(history.dumps())
    assert "Stacks: checked." in pokerbot("replay", "hand.phh").err


def test_a_list_that_would_take_long_to_parse_is_refused(pokerbot):
    Path("hand.phh").write_text(f"a = [{'1,' * 4_900_000}]")
    assert "1,500,000 items" in pokerbot("replay", "hand.phh").err


async def test_a_tracker_gets_new_yorks_time_and_the_finishing_places(room, ann, bob, pokerbot):
    results = await (await Night(room, ann, bob).start()).play_to_the_end()
    text = pokerbot("export", "--format", "pokerstars", "--player", ann.id).out
    assert "2026/01/01 00:00:00 UTC [2025/12/31 19:00:00 ET]\n" in text
    winner = re.search(r"(\w+) wins!", results.text)[1]
    lines = re.findall(r"(\w+) (finished the tournament in 2nd place|wins the tournament)", text)
    assert {name: what[0] for name, what in lines} == {"Ann": "f", "Bob": "f"} | {winner: "w"}
