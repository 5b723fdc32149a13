"""The oval table of hold'em, pasted together from cached pieces."""

from dataclasses import dataclass
from enum import Enum
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.pictures import faces, lettering
from bot.pictures.canvas import (
    BLACK,
    FELT,
    GOLD,
    LIT_FELT,
    NIGHT,
    RED,
    SHADE,
    SLATE,
    WHITE,
    Canvas,
    Colour,
    blank,
    label,
    tile,
)
from bot.pictures.png import to_png
from bot.poker.cards import Cards

WIDTH, HEIGHT = 800, 440
_PLATE = 176, 64
_TEXT = 27  # a phone shows the picture at under half its size
_BOARD_CARD, _HOLE_CARD, _NARROW_CARD = (72, 100), (50, 58), (43, 58)


class PlateStyle(Enum):
    """A seat's colours: its plate, its name and its chips."""

    IN = SLATE, WHITE, GOLD
    FOLDED = BLACK, SHADE, SHADE
    TO_ACT = WHITE, BLACK, BLACK
    WINNER = GOLD, BLACK, BLACK


class Plate(NamedTuple):
    name: str
    chips: str
    style: PlateStyle
    tag: str = ""  # what lies in front of it, such as a bet
    alarm: bool = False  # whether that is red
    cards: Cards = ()  # face up, in place of the tag, but for the bottom one's
    has_button: bool = False


@dataclass(frozen=True)
class OvalTable:
    seats: tuple[Plate, ...]  # clockwise from the bottom
    board: Cards
    pot: str
    alt_text: str
    dimmed: Cards = ()  # cards that are no part of a winning hand

    def png(self) -> bytes:
        image = _felt().copy()
        _centred(image, label(self.pot, 32, LIT_FELT), 400, 152)
        for place, card in enumerate(self.board):
            face = faces.plain(card, card not in self.dimmed, _BOARD_CARD)
            _paste_tile(image, face, *_board_place(place))
        for plate, bearing in zip(self.seats, _LAYOUTS[len(self.seats)].split(), strict=True):
            self._seat(image, plate, *_PLACES[bearing])
        return to_png(image)

    def _seat(self, image: Image.Image, plate: Plate, x: int, y: int) -> None:
        ground, name_ink, chips_ink = plate.style.value
        _paste_tile(image, _blank_plate(ground), x, y)
        name = lettering.shortened(plate.name, _TEXT, _PLATE[0] - 14)
        _centred(image, label(plate.chips, _TEXT, ground, chips_ink), x, y + 13)
        _centred(image, label(name, _TEXT, ground, name_ink), x, y - 16)  # last, for its descenders
        inward = 1 if y < 100 else -1
        size, is_wide = (_HOLE_CARD, False) if len(plate.cards) <= 2 else (_NARROW_CARD, True)
        for place, card in enumerate(plate.cards):
            offset = round((place - (len(plate.cards) - 1) / 2) * (size[0] + (2 if is_wide else 4)))
            face = faces.plain(card, card not in self.dimmed, size)
            _paste_tile(image, face, x + offset, y + inward * 63)
        if plate.tag and (not plate.cards or (x, y) == _PLACES["S"]):
            tag = _tag(plate.tag, RED if plate.alarm else FELT, WHITE)
            beside_cards = 58 + tag.width // 2 if plate.cards and not is_wide else 0
            _paste_tile(image, tag, x + beside_cards, y + inward * (110 if is_wide else 54))
        if plate.has_button:
            towards_middle = (108 if is_wide else 80) * (-1 if x >= 400 else 1)
            _paste_tile(image, _tag("D", WHITE, BLACK), x + towards_middle, y + inward * 53)


_PLACES = {  # the middle of each plate, by the points of the compass
    "S": (400, 404),
    "SSW": (190, 404),
    "WSW": (92, 272),
    "W": (92, 232),
    "WNW": (92, 142),
    "NNW": (280, 36),
    "N": (400, 36),
    "NNE": (520, 36),
    "ENE": (708, 142),
    "E": (708, 232),
    "ESE": (708, 272),
    "SSE": (610, 404),
}
_LAYOUTS = {
    0: "",
    1: "S",
    2: "S N",
    3: "S WNW ENE",
    4: "S W N E",
    5: "S WSW NNW NNE ESE",
    6: "S WSW WNW N ENE ESE",
    7: "S WSW WNW NNW NNE ENE ESE",
    8: "S SSW WSW WNW N ENE ESE SSE",
    9: "S SSW WSW WNW NNW NNE ENE ESE SSE",
}


def _board_place(place: int) -> tuple[int, int]:
    return 400 + (place - 2) * 80, 228


@cache
def _felt() -> Image.Image:
    image, band = blank(WIDTH, HEIGHT), HEIGHT // 4
    for top in range(0, HEIGHT, band):  # in bands, since a whole canvas takes many megabytes
        canvas = Canvas(WIDTH, band, NIGHT)
        for inset, colour in ((0, FELT), (16, LIT_FELT)):
            edges = 44 + inset, 34 + inset - top, WIDTH - 44 - inset, HEIGHT - 34 - inset - top
            canvas.box(edges, colour, radius=186 - inset)
        image.paste(canvas.finish(), (0, top))
    for place in range(5):
        _paste_tile(image, tile(_BOARD_CARD, FELT), *_board_place(place))
    return image


@cache
def _blank_plate(ground: Colour) -> Image.Image:
    return tile(_PLATE, ground)


@lru_cache(maxsize=100)
def _tag(text: str, ground: Colour, ink: Colour) -> Image.Image:
    words = label(text, _TEXT - 1, ground, ink)
    image = tile((max(38, words.width + 12), 38), ground)
    _centred(image, words, image.width // 2, 17)
    return image


def _centred(image: Image.Image, piece: Image.Image, x: int, y: int) -> None:
    image.paste(piece, (x - piece.width // 2, y - piece.height // 2))


def _paste_tile(image: Image.Image, piece: Image.Image, x: int, y: int) -> None:
    """With its corners rounded, on whatever is there."""
    image.paste(piece, (x - piece.width // 2, y - piece.height // 2), _rounded(piece.size))


@lru_cache(maxsize=100)
def _rounded(size: tuple[int, int]) -> Image.Image:
    mask = Image.new("1", size)
    radius = 18 if size[1] < 40 else 9
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, size[0] - 1, size[1] - 1), radius, 1)
    return mask
