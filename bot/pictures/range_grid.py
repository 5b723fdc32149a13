"""Draws ranges of starting hands on the usual 13×13 grid.

Pairs are on the diagonal, suited hands are above it, and offsuit hands are below it.
"""

from collections.abc import Sequence

from bot.pictures.canvas import BLACK, NIGHT, SERIES, SHADE, SLATE, Canvas, Colour, Drawn
from bot.pictures.png import to_png
from bot.poker.cards import RANKS
from bot.poker.holdem.analysis.ranges import Range, StartingHand
from bot.poker.language import Sentence

_CELL_SIZE = 60
_CELL_GAP = 2
_MARGIN = 10
_ALT_TEXT = Sentence("The grid of starting hands, with each range in the colour of its line.")


def range_grid(ranges: Sequence[Range]) -> Drawn:
    side = 2 * _MARGIN + len(RANKS) * _CELL_SIZE
    canvas = Canvas(side, side, NIGHT, scale=1)
    hands_by_colour = {
        colour: set(map(StartingHand.of, each.combinations))
        for colour, each in zip(SERIES, ranges, strict=False)
    }
    for row, row_rank in enumerate(reversed(RANKS)):
        for column, column_rank in enumerate(reversed(RANKS)):
            hand = square(row_rank, column_rank)
            colours = [colour for colour, hands in hands_by_colour.items() if hand in hands]
            _draw_cell(canvas, row, column, str(hand), colours)
    return Drawn(_ALT_TEXT(), to_png(canvas.finish_in_own_colours()))


def square(row_rank: int, column_rank: int) -> StartingHand:
    """Returns the starting hand whose square is in this row and column."""
    if row_rank > column_rank:
        return StartingHand(row_rank, column_rank, "s")
    if row_rank < column_rank:
        return StartingHand(column_rank, row_rank, "o")
    return StartingHand(row_rank, column_rank, "")


def _draw_cell(canvas: Canvas, row: int, column: int, name: str, colours: list[Colour]) -> None:
    """Draws one square, with a stripe for each range that holds its hand."""
    left = _MARGIN + column * _CELL_SIZE
    top = _MARGIN + row * _CELL_SIZE
    size = _CELL_SIZE - _CELL_GAP
    stripes = colours or [SLATE]
    for index, colour in enumerate(stripes):
        stripe_left = left + index * size / len(stripes)
        canvas.box((stripe_left, top, left + size, top + size), colour)
    canvas.text((left + size / 2, top + size / 2), name, 24, BLACK if colours else SHADE)
