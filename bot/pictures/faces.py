"""One card's face. The suits are shapes, since the font lacks some."""

from enum import Enum
from functools import lru_cache
from math import cos, sin, tau

from PIL import Image

from bot.pictures.canvas import BLACK, BLUE, RED, SHADE, WHITE, Canvas, Colour, Point
from bot.poker.cards import Card

WIDTH, HEIGHT = 136, 166
_TURN = [tau * step / 72 for step in range(72)]


class Ribbon(Enum):
    PICK = "picked"
    SWAP = "to be swapped"
    NEW = "new"


@lru_cache(maxsize=200)
def face(card: Card, lit: bool, ribbon: Ribbon | None, ground: Colour) -> Image.Image:
    canvas, middle = Canvas(WIDTH, HEIGHT, ground), WIDTH / 2
    canvas.box((0, 0, WIDTH, HEIGHT), WHITE if lit else SHADE, radius=15)
    if card.suit:
        canvas.text((middle, 40), card.face, 63, _ink(card))
        centre, size = (100, 25) if ribbon else (115, 33)
        _draw_suit(canvas, card, (middle, centre), size)
    else:
        canvas.text((middle, 82), card.face, 88, BLACK)
        if card.face != str(card):  # the text calls a jack 11, so the card says both
            canvas.text((12, 22), str(card), 27, BLACK, anchor="lm")
    if ribbon:
        colour = RED if ribbon is Ribbon.SWAP else BLUE
        canvas.box((0, HEIGHT - 35, WIDTH, HEIGHT), colour, radius=15, square_top=True)
        canvas.text((middle, HEIGHT - 17.5), ribbon.name, 27, WHITE)
    return canvas.finish()


@lru_cache(maxsize=312)  # the deck, lit and not, in three sizes
def plain(card: Card, lit: bool, size: tuple[int, int]) -> Image.Image:
    """With square corners, for whoever pastes it to round."""
    width, height = size
    canvas = Canvas(width, height, WHITE if lit else SHADE)
    canvas.text((width / 2, height * 0.27), card.face, round(height * 0.46), _ink(card))
    _draw_suit(canvas, card, (width / 2, height * 0.72), height * 0.2)
    return canvas.finish()


def _ink(card: Card) -> Colour:
    return RED if card.suit in "dh" else BLACK


def _draw_suit(canvas: Canvas, card: Card, centre: Point, size: float) -> None:
    for outline in _suit(card.suit):
        canvas.shape([(centre[0] + x * size, centre[1] + y * size) for x, y in outline], _ink(card))


def _suit(suit: str) -> list[list[Point]]:
    """Outlines that fit between -1 and 1, with y pointing down."""
    stem: list[Point] = [(0, 0), (0.12, 0.7), (0.36, 1), (-0.36, 1), (-0.12, 0.7)]
    match suit:
        case "d":
            return [[(0, -1.05), (0.8, 0), (0, 1.05), (-0.8, 0)]]
        case "h":
            return [_heart()]
        case "s":
            return [[(x * 0.92, -y * 0.85 - 0.2) for x, y in _heart()], stem]
        case _:
            leaves = (0, -0.54, 0.46), (-0.52, 0.2, 0.46), (0.52, 0.2, 0.46), (0, 0, 0.25)
            return [
                stem,
                *([(x + r * cos(t), y + r * sin(t)) for t in _TURN] for x, y, r in leaves),
            ]


def _heart() -> list[Point]:
    """Two lobes, each most of a circle, and the point where their tangents meet."""
    lobe = [(0.48 - 0.5 * cos(t), -0.42 - 0.5 * sin(t)) for t in _TURN[2:45]]
    return [*lobe, (0, 1), *((-x, y) for x, y in reversed(lobe))]
