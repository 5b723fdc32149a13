import pytest

from bot.poker.duel import TIME_LIMIT, Duel, Side, Stage
from bot.poker.hand import Player
from bot.poker.refusal import Refusal

ANN, BOB, CY = (Player(n, 9, name) for n, name in enumerate(("Ann", "Bob", "Cy")))
CHALLENGE = Duel(1, bytes(32), Side(ANN), Side(BOB), challenged_at=0, deadline=TIME_LIMIT)
DUEL = CHALLENGE.accept(BOB, 5, now=100)


def test_accepting_starts_a_new_clock_from_the_time_given():
    assert DUEL.at(699).stage is Stage.PLAYING and DUEL.at(700).stage is Stage.FINISHED
    assert CHALLENGE.at(599) == CHALLENGE and CHALLENGE.at(600).stage is Stage.LAPSED


def test_nobody_changes_cards_after_drawing():
    drawn = DUEL.mark(ANN, 0, True).draw(ANN, 1)
    assert drawn.challenger == Side(ANN, 1, drawn=True)
    assert drawn.mark(ANN, 1, True) == drawn.mark(ANN, 0, False) == drawn


def test_draw_swaps_only_the_marks_that_the_player_saw():
    marked = DUEL.mark(ANN, 0, True)
    assert marked.draw(ANN, 0) == marked.draw(ANN, 3) == marked


def test_nobody_marks_or_draws_before_the_challenge_is_accepted():
    assert CHALLENGE.mark(ANN, 0, True) == CHALLENGE.draw(ANN, 0) == CHALLENGE


def test_it_does_not_matter_who_draws_first():
    marked = DUEL.mark(ANN, 0, True).mark(BOB, 0, True)
    assert marked.draw(ANN, 1).draw(BOB, 1) == marked.draw(BOB, 1).draw(ANN, 1)
    assert not set(marked.final(marked.challenger)) & set(marked.final(marked.opponent))


def test_running_out_of_time_drops_the_marks_but_not_a_draw_made():
    end = DUEL.mark(ANN, 0, True).draw(ANN, 1).mark(BOB, 2, True).out_of_time()
    assert [side.marks for side in end.sides] == [1, 0]


@pytest.mark.parametrize(
    "move",
    [
        lambda: CHALLENGE.accept(ANN, 5, 0),
        lambda: CHALLENGE.accept(CY, 5, 0),
        lambda: CHALLENGE.decline(ANN),
        lambda: CHALLENGE.withdraw(BOB),
        lambda: DUEL.mark(CY, 0, True),
        lambda: DUEL.draw(CY, 0),
    ],
)
def test_a_move_is_for_one_person(move):
    with pytest.raises(Refusal):
        move()


@pytest.mark.parametrize(("earlier", "points"), [(2, 1), (3, 0)])
def test_a_win_counts_in_a_pairs_first_three_duels_of_the_day(earlier, points):
    assert sum(hand.points for hand in DUEL.out_of_time().showdown(0, earlier)) == points
