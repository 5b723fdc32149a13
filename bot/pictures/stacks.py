"""The chart of every stack through a game of hold'em."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from bot.pictures import lettering
from bot.pictures.canvas import NIGHT, SERIES, SHADE, SLATE, WHITE, Canvas, Drawn, Point
from bot.pictures.png import to_png

_LEFT, _TOP, _RIGHT, _BOTTOM = 112, 70, 770, 380


class Line(NamedTuple):
    name: str
    points: Sequence[tuple[int, int]]  # hands played, and chips


def stack_chart(lines: Sequence[Line], alt_text: str) -> Drawn:
    """The reader's own line comes first."""
    hands = max(1, *(hand for line in lines for hand, _ in line.points))
    most = ceil(max(chips for line in lines for _, chips in line.points) / 1000) * 1000

    def at(hand: float, chips: float) -> Point:
        across, up = hand / hands, chips / most
        return _LEFT + (_RIGHT - _LEFT) * across, _BOTTOM - (_BOTTOM - _TOP) * up

    canvas = Canvas(800, 450 + 40 * ceil(len(lines) / 3), NIGHT, scale=2)
    canvas.text((20, 30), "Chips after each hand", 29, WHITE, anchor="lm")
    for chips in (0, most // 2, most):
        canvas.line([at(0, chips), at(hands, chips)], SLATE, 2)
        canvas.text((_LEFT - 12, at(0, chips)[1]), f"{chips:,}", 26, SHADE, anchor="rm")
    for hand in {0, hands // 2, hands}:
        canvas.text((at(hand, 0)[0], _BOTTOM + 26), str(hand), 26, SHADE)
    coloured = list(enumerate(zip(lines, SERIES, strict=False)))
    for index, (line, colour) in reversed(coloured):
        canvas.line([at(*point) for point in line.points], colour, 4 if index else 8)
        left, middle = 20 + index % 3 * 260, 458 + index // 3 * 40
        canvas.box((left, middle - 11, left + 22, middle + 11), colour, radius=5)
        name = lettering.shortened(line.name, 26, 215)
        canvas.text((left + 32, middle), name, 26, WHITE, anchor="lm")
    return Drawn(alt_text, to_png(canvas.finish_in_own_colours()))
