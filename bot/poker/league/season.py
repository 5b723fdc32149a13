"""A season's points: for one night, and in all."""

import math
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple


class Placing(NamedTuple):
    """Among the people who played a night. Computers are left out."""

    place: int
    people: int
    beaten: int


class Scale(StrEnum):
    TOP_HEAVY = "top-heavy"
    EVEN = "even"

    def points(self, placing: Placing) -> int:
        if self is Scale.EVEN:
            return placing.beaten
        # 10 √(n / k), rounded half up, in whole numbers so that a half is exact.
        return (math.isqrt(400 * placing.people // placing.place) + 1) // 2


def counted(points: Mapping[int, int], best: int | None) -> set[int]:
    """Which of one person's nights count. Of two that are level, the earlier does."""
    return set(sorted(points, key=lambda night: (-points[night], night))[:best])
