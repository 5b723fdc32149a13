"""Ranges on the 13×13 grid: pairs on the diagonal, suited hands above it, and offsuit below."""

from collections.abc import Sequence

from bot.pictures.canvas import BLACK, NIGHT, SERIES, SHADE, SLATE, Canvas, Drawn
from bot.pictures.png import to_png
from bot.poker.cards import RANKS
from bot.poker.holdem.analysis.ranges import Range, StartingHand

_CELL, _EDGE = 60, 10
_ALT_TEXT = "The grid of starting hands, with each range in the colour of its line."


def range_grid(ranges: Sequence[Range]) -> Drawn:
    side = 2 * _EDGE + len(RANKS) * _CELL
    canvas = Canvas(side, side, NIGHT, scale=1)
    held = [set(map(StartingHand.of, each.combinations)) for each in ranges]
    for row, across in enumerate(reversed(RANKS)):
        for column, down in enumerate(reversed(RANKS)):
            kind = square(across, down)
            colours = [c for c, kinds in zip(SERIES, held, strict=False) if kind in kinds]
            left, top = _EDGE + column * _CELL, _EDGE + row * _CELL
            for stripe, colour in enumerate(colours or [SLATE]):
                start = left + stripe * (_CELL - 2) / max(1, len(colours))
                canvas.box((start, top, left + _CELL - 2, top + _CELL - 2), colour)
            middle = left + _CELL / 2 - 1, top + _CELL / 2 - 1
            canvas.text(middle, str(kind), 24, BLACK if colours else SHADE)
    return Drawn(_ALT_TEXT, to_png(canvas.finish_in_own_colours()))


def square(row_rank: int, column_rank: int) -> StartingHand:
    if row_rank > column_rank:
        return StartingHand(row_rank, column_rank, "s")
    return StartingHand(column_rank, row_rank, "o" if row_rank < column_rank else "")
