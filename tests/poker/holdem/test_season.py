import pytest

from bot.poker.league.season import Placing, Scale, counted, night_points


@pytest.mark.parametrize(
    ("scale", "points"),
    [(Scale.TOP_HEAVY, [50, 35, 29, 17, 10]), (Scale.EVEN, [24, 23, 22, 16, 0])],
)
def test_the_points_of_a_night_of_25(scale, points):
    assert [scale.points(Placing(place, 25, 25 - place)) for place in (1, 2, 3, 9, 25)] == points


def test_a_half_is_rounded_up():
    assert Scale.TOP_HEAVY.points(Placing(16, 25, 9)) == 13  # 12.5


def test_only_the_best_nights_count():
    placings = Placing(1, 9, 8), Placing(10, 10, 0), Placing(4, 16, 12)
    points = dict(enumerate(map(Scale.TOP_HEAVY.points, placings)))
    assert points == {0: 30, 1: 10, 2: 20}
    assert counted(points, 2) == {0, 2} and counted(points, None) == {0, 1, 2}


def test_knockouts_are_part_of_a_night_and_so_can_make_it_one_of_the_best():
    nights = [(Placing(1, 9, 8), 0), (Placing(4, 16, 12), 0), (Placing(10, 10, 0), 3)]
    points = {
        number: night_points(Scale.TOP_HEAVY, placing, knockouts, points_per_knockout=4)
        for number, (placing, knockouts) in enumerate(nights)
    }
    adjustment = -5
    assert points == {0: 30, 1: 20, 2: 22}
    assert sum(points[night] for night in counted(points, 2)) + adjustment == 47
