"""The points that a night gives in a season, and which of a person's nights count."""

import math
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple


class Placing(NamedTuple):
    """How someone finished among the people who played a night, with computers left out."""

    place: int
    people: int
    beaten: int


class Scale(StrEnum):
    TOP_HEAVY = "top-heavy"
    EVEN = "even"

    def points(self, placing: Placing) -> int:
        if self is Scale.EVEN:
            return placing.beaten
        # The points are 10 * sqrt(people / place), with halves rounded up. Working in whole
        # numbers keeps a half exact, where a float could fall on either side of it.
        twice_the_points = math.isqrt(400 * placing.people // placing.place)
        return (twice_the_points + 1) // 2


def night_points(scale: Scale, placing: Placing, knockouts: int, points_per_knockout: int) -> int:
    """Returns what a night is worth to someone who played it and knocked out this many people."""
    return scale.points(placing) + knockouts * points_per_knockout


def counted(points_by_night: Mapping[int, int], best: int | None) -> set[int]:
    """Returns the numbers of a person's `best` nights, or of all their nights if `best` is None.

    Of two nights with equal points, the earlier one counts first.
    """
    best_first = sorted(points_by_night, key=lambda night: (-points_by_night[night], night))
    return set(best_first[:best])
