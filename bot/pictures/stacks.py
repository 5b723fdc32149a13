"""Draws the chart of how the players' stacks, or their nets, changed during a game of hold'em."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from bot.pictures import lettering
from bot.pictures.canvas import NIGHT, SERIES, SHADE, SLATE, WHITE, Canvas, Colour, Drawn, Point
from bot.pictures.png import to_png
from bot.poker.language import say
from bot.text import figures

# The lines are plotted between these edges.
_LEFT, _TOP, _RIGHT, _BOTTOM = 112, 70, 770, 380
_DIGIT_WIDTH = 18
_LEGEND_COLUMNS = 3
_LEGEND_ROW_HEIGHT = 40


class StackLine(NamedTuple):
    name: str
    # Each point is a number of hands played, and the player's chips or net at that time.
    points: Sequence[tuple[int, int]]


def stack_chart(lines: Sequence[StackLine], alt_text: str) -> Drawn:
    biggest_stack = max(chips for line in lines for _, chips in line.points)
    top = ceil(biggest_stack / 1000) * 1000
    labels = {chips: figures.number(chips) for chips in (0, top // 2, top)}
    return _chart(
        say("Chips after each hand", context="in a picture, so keep it short"),
        lines,
        labels,
        alt_text,
    )


def net_chart(lines: Sequence[StackLine], alt_text: str) -> Drawn:
    """Draws gains above the middle of the chart, and losses below it."""
    furthest = max(1, *(abs(net) for line in lines for _, net in line.points))
    step = 10 ** (len(str(furthest)) - 1)
    top = ceil(furthest / step) * step
    labels = {-top: figures.signed(-top), 0: "0", top: figures.signed(top)}
    return _chart(
        say("Net after each hand", context="in a picture, so keep it short"),
        lines,
        labels,
        alt_text,
    )


def _chart(title: str, lines: Sequence[StackLine], labels: dict[int, str], alt_text: str) -> Drawn:
    """Draws the lines between the lowest and the highest of the labelled amounts.

    The first line is the reader's, and is drawn thicker and on top.
    """
    hands = max(1, *(hand for line in lines for hand, _ in line.points))
    lowest, highest = min(labels), max(labels)
    # The plot gives way to labels that are longer than "10,000".
    longest_label = max(map(len, labels.values()))
    left = _LEFT + _DIGIT_WIDTH * max(0, longest_label - len("10,000"))

    def position(hand: float, chips: float) -> Point:
        x = left + (_RIGHT - left) * (hand / hands)
        y = _BOTTOM - (_BOTTOM - _TOP) * (chips - lowest) / (highest - lowest)
        return x, y

    legend_height = _LEGEND_ROW_HEIGHT * ceil(len(lines) / _LEGEND_COLUMNS)
    canvas = Canvas(800, 450 + legend_height, NIGHT, scale=2)
    canvas.text((20, 30), title, 29, WHITE, anchor="lm", max_width=760)
    for chips, label in labels.items():
        _, y = position(0, chips)
        canvas.line([(left, y), (_RIGHT, y)], SLATE, 2)
        canvas.text((left - 12, y), label, 26, SHADE, anchor="rm")
    for hand in {0, hands // 2, hands}:
        x, _ = position(hand, 0)
        canvas.text((x, _BOTTOM + 26), str(hand), 26, SHADE)
    coloured_lines = list(enumerate(zip(lines, SERIES, strict=False)))
    for index, (line, colour) in reversed(coloured_lines):
        thickness = 8 if index == 0 else 4
        canvas.line([position(*point) for point in line.points], colour, thickness)
        _draw_legend_entry(canvas, index, line.name, colour)
    return Drawn(alt_text, to_png(canvas.finish_in_own_colours()))


def _draw_legend_entry(canvas: Canvas, index: int, name: str, colour: Colour) -> None:
    row, column = divmod(index, _LEGEND_COLUMNS)
    left = 20 + column * 260
    middle = 458 + row * _LEGEND_ROW_HEIGHT
    canvas.box((left, middle - 11, left + 22, middle + 11), colour, radius=5)
    canvas.text((left + 32, middle), lettering.shortened(name, 26, 215), 26, WHITE, anchor="lm")
