"""Draws the oval table of hold'em by pasting cached pieces together.

Each player has a *plate* on the edge of the table, with their name and chips. Their cards, their
bet and the dealer's button lie between the plate and the middle of the table.
"""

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
from bot.poker.language import say

WIDTH, HEIGHT = 800, 440
_MIDDLE_X = WIDTH // 2
_TEXT_SIZE = 27
_PLATE_SIZE = 176, 64
_WIDEST_POT = 400
_WIDEST_TAG = 220
_BOARD_CARD_SIZE = 72, 100
_HOLE_CARD_SIZE = 50, 58
_OMAHA_CARD_SIZE = 43, 58


class PlateStyle(Enum):
    """Each style gives the colours of the plate, of the name and of the chips, in that order."""

    IN = SLATE, WHITE, GOLD
    FOLDED = BLACK, SHADE, SHADE
    TO_ACT = WHITE, BLACK, BLACK
    WINNER = GOLD, BLACK, BLACK


class Plate(NamedTuple):
    name: str
    chips: str
    style: PlateStyle
    # A tag is a short label in front of the plate, such as the player's bet.
    tag: str = ""
    is_tag_red: bool = False
    # These cards are drawn face up. They hide the tag, except at the bottom plate.
    cards: Cards = ()
    has_button: bool = False


@dataclass(frozen=True)
class OvalTable:
    # The seats go clockwise from the bottom of the picture.
    seats: tuple[Plate, ...]
    board: Cards
    pot: str
    alt_text: str
    # These cards are drawn grey, because they are not part of a winning hand.
    dimmed: Cards = ()

    def png(self) -> bytes:
        image = _felt().copy()
        _paste_centred(image, label(self.pot, 32, LIT_FELT, max_width=_WIDEST_POT), _MIDDLE_X, 152)
        for place, card in enumerate(self.board):
            face = faces.plain(card, card not in self.dimmed, _BOARD_CARD_SIZE)
            _paste_rounded(image, face, *_board_place(place))
        for plate, bearing in zip(self.seats, _LAYOUTS[len(self.seats)].split(), strict=True):
            x, y = _PLACES[bearing]
            _draw_plate(image, plate, x, y)
            self._draw_cards(image, plate.cards, x, y)
            if plate.tag and (not plate.cards or bearing == "S"):
                _draw_tag(image, plate, x, y)
            if plate.has_button:
                _draw_dealer_button(image, plate, x, y)
        return to_png(image)

    def _draw_cards(self, image: Image.Image, cards: Cards, x: int, y: int) -> None:
        if _is_omaha(cards):
            size, gap = _OMAHA_CARD_SIZE, 2
        else:
            size, gap = _HOLE_CARD_SIZE, 4
        middle_place = (len(cards) - 1) / 2
        for place, card in enumerate(cards):
            offset = round((place - middle_place) * (size[0] + gap))
            face = faces.plain(card, card not in self.dimmed, size)
            _paste_rounded(image, face, x + offset, _in_front(y, 63))


def _draw_plate(image: Image.Image, plate: Plate, x: int, y: int) -> None:
    ground, name_ink, chips_ink = plate.style.value
    _paste_rounded(image, _blank_plate(ground), x, y)
    chips = label(plate.chips, _TEXT_SIZE, ground, chips_ink, max_width=_PLATE_SIZE[0] - 6)
    _paste_centred(image, chips, x, y + 13)
    # The name goes on last, or the label of the chips would cover the tails of letters such as g.
    name = lettering.shortened(plate.name, _TEXT_SIZE, _PLATE_SIZE[0] - 14)
    _paste_centred(image, label(name, _TEXT_SIZE, ground, name_ink), x, y - 16)


def _draw_tag(image: Image.Image, plate: Plate, x: int, y: int) -> None:
    """Draws the tag beyond four cards, beside two cards, or else just in front of the plate."""
    to_nearer_side = min(x, WIDTH - x)
    room = min(_WIDEST_TAG, 2 * to_nearer_side - 8)
    tag = _tag(plate.tag, RED if plate.is_tag_red else FELT, WHITE, room)
    if _is_omaha(plate.cards):
        _paste_rounded(image, tag, x, _in_front(y, 110))
    elif plate.cards:
        _paste_rounded(image, tag, x + 58 + tag.width // 2, _in_front(y, 54))
    else:
        _paste_rounded(image, tag, x, _in_front(y, 54))


def _draw_dealer_button(image: Image.Image, plate: Plate, x: int, y: int) -> None:
    """Draws the button beside the cards, on the side that is nearer to the middle of the table."""
    distance = 108 if _is_omaha(plate.cards) else 80
    button_x = x + distance if x < _MIDDLE_X else x - distance
    letter = say("D", context="one letter on the dealer's button")
    _paste_rounded(image, _tag(letter, WHITE, BLACK), button_x, _in_front(y, 53))


def _is_omaha(cards: Cards) -> bool:
    return len(cards) > 2


def _in_front(plate_y: int, distance: int) -> int:
    """Returns a height below a plate on the top edge of the table, or above any other plate."""
    if plate_y < 100:
        return plate_y + distance
    return plate_y - distance


# A plate's centre is at one of these places, which are named after the points of the compass.
_PLACES = {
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
# The number of seats decides which places are used.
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
    return _MIDDLE_X + (place - 2) * 80, 228


@cache
def _felt() -> Image.Image:
    """Returns the empty table, with a space marked for each card of the board."""
    image = blank(WIDTH, HEIGHT)
    # The table is drawn in four bands, because one canvas of its size would take many megabytes.
    band_height = HEIGHT // 4
    for top in range(0, HEIGHT, band_height):
        canvas = Canvas(WIDTH, band_height, NIGHT)
        for inset, colour in ((0, FELT), (16, LIT_FELT)):
            edges = 44 + inset, 34 + inset - top, WIDTH - 44 - inset, HEIGHT - 34 - inset - top
            canvas.box(edges, colour, radius=186 - inset)
        image.paste(canvas.finish(), (0, top))
    for place in range(5):
        _paste_rounded(image, tile(_BOARD_CARD_SIZE, FELT), *_board_place(place))
    return image


@cache
def _blank_plate(ground: Colour) -> Image.Image:
    return tile(_PLATE_SIZE, ground)


@lru_cache(maxsize=100)
def _tag(text: str, ground: Colour, ink: Colour, room: int = _WIDEST_TAG) -> Image.Image:
    words = label(text, _TEXT_SIZE - 1, ground, ink, max_width=room)
    image = tile((max(38, words.width + 12), 38), ground)
    _paste_centred(image, words, image.width // 2, 17)
    return image


def _paste_centred(image: Image.Image, piece: Image.Image, x: int, y: int) -> None:
    image.paste(piece, (x - piece.width // 2, y - piece.height // 2))


def _paste_rounded(image: Image.Image, piece: Image.Image, x: int, y: int) -> None:
    """Pastes a piece with its centre at the point, and with its corners rounded off."""
    image.paste(piece, (x - piece.width // 2, y - piece.height // 2), _rounded_mask(piece.size))


@lru_cache(maxsize=100)
def _rounded_mask(size: tuple[int, int]) -> Image.Image:
    mask = Image.new("1", size)
    # A tag has fully round ends. Cards and plates, which are taller, have slightly round corners.
    radius = 18 if size[1] < 40 else 9
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, size[0] - 1, size[1] - 1), radius, 1)
    return mask
