"""Draws the face of one card. The suits are drawn as shapes, because the font lacks some.

A card that is *lit* is white, and any other is grey.
"""

from enum import Enum
from functools import lru_cache
from math import cos, sin, tau
from typing import NamedTuple

from PIL import Image

from bot.pictures.canvas import BLACK, BLUE, RED, SHADE, WHITE, Canvas, Colour, Point
from bot.poker.cards import Card
from bot.poker.language import Sentence

WIDTH, HEIGHT = 136, 166
# These angles go once around a circle, in steps of five degrees.
_ANGLES = [tau * step / 72 for step in range(72)]


class Band(NamedTuple):
    """A band is a ribbon as it is drawn, with its word in one language."""

    word: str
    colour: Colour


class Ribbon(Enum):
    """A ribbon at the foot of a card. Each has a word, a colour, and words for a screen reader."""

    PICK = (
        Sentence("PICK", context="marks the picked card, in a picture, so keep it short"),
        BLUE,
        Sentence("{cards} picked"),
    )
    SWAP = (
        Sentence("SWAP", context="marks a card to swap, in a picture, so keep it short"),
        RED,
        Sentence("{cards} to be swapped"),
    )
    NEW = (
        Sentence("NEW", context="marks a card just drawn, in a picture, so keep it short"),
        BLUE,
        Sentence("{cards} new"),
    )

    def __init__(self, word: Sentence, colour: Colour, description: Sentence) -> None:
        self._word = word
        self._colour = colour
        self.description = description

    def band(self) -> Band:
        return Band(self._word(), self._colour)


@lru_cache(maxsize=200)
def face(card: Card, lit: bool, band: Band | None, ground: Colour) -> Image.Image:
    """Returns a large card with round corners, on a background of the colour `ground`."""
    canvas = Canvas(WIDTH, HEIGHT, ground)
    middle = WIDTH / 2
    canvas.box((0, 0, WIDTH, HEIGHT), WHITE if lit else SHADE, radius=15)
    if card.suit:
        canvas.text((middle, 40), card.face, 63, _ink(card))
        if band:
            _draw_suit(canvas, card, (middle, 100), size=25)
        else:
            _draw_suit(canvas, card, (middle, 115), size=33)
    else:
        canvas.text((middle, 82), card.face, 88, BLACK)
        # In the game without suits, messages call a jack 11, so its card shows both J and 11.
        if card.face != str(card):
            canvas.text((12, 22), str(card), 27, BLACK, anchor="lm")
    if band:
        canvas.box((0, HEIGHT - 35, WIDTH, HEIGHT), band.colour, radius=15, square_top=True)
        canvas.text((middle, HEIGHT - 17.5), band.word, 27, WHITE, max_width=WIDTH - 12)
    return canvas.finish()


# The cache has room for the whole deck, lit and unlit, in three sizes.
@lru_cache(maxsize=52 * 2 * 3)
def plain(card: Card, lit: bool, size: tuple[int, int]) -> Image.Image:
    """Returns a card of any size with square corners, which a mask can round when it is pasted."""
    width, height = size
    canvas = Canvas(width, height, WHITE if lit else SHADE)
    canvas.text((width / 2, height * 0.27), card.face, round(height * 0.46), _ink(card))
    _draw_suit(canvas, card, (width / 2, height * 0.72), height * 0.2)
    return canvas.finish()


def _ink(card: Card) -> Colour:
    return RED if card.suit in "dh" else BLACK


def _draw_suit(canvas: Canvas, card: Card, centre: Point, size: float) -> None:
    for outline in _suit_outlines(card.suit):
        canvas.shape([(centre[0] + x * size, centre[1] + y * size) for x, y in outline], _ink(card))


def _suit_outlines(suit: str) -> list[list[Point]]:
    """Returns the shapes that make up a suit. They span about -1 to 1, with y pointing down."""
    stem: list[Point] = [(0, 0), (0.12, 0.7), (0.36, 1), (-0.36, 1), (-0.12, 0.7)]
    match suit:
        case "d":
            return [[(0, -1.05), (0.8, 0), (0, 1.05), (-0.8, 0)]]
        case "h":
            return [_heart()]
        case "s":
            upside_down_heart = [(x * 0.92, -y * 0.85 - 0.2) for x, y in _heart()]
            return [upside_down_heart, stem]
        case _:
            leaves = [_circle(0, -0.54, 0.46), _circle(-0.52, 0.2, 0.46), _circle(0.52, 0.2, 0.46)]
            return [stem, *leaves, _circle(0, 0, 0.25)]


def _circle(x: float, y: float, radius: float) -> list[Point]:
    return [(x + radius * cos(angle), y + radius * sin(angle)) for angle in _ANGLES]


def _heart() -> list[Point]:
    """Returns the outline of a heart: two arcs, joined by straight lines to the tip."""
    right_arc = [(0.48 - 0.5 * cos(angle), -0.42 - 0.5 * sin(angle)) for angle in _ANGLES[2:45]]
    left_arc = [(-x, y) for x, y in reversed(right_arc)]
    return [*right_arc, (0, 1), *left_arc]
