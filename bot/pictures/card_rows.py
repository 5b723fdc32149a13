"""Draws five-card hands on the felt, one hand to a row, by pasting cached pieces together."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image

from bot.pictures import faces, lettering
from bot.pictures.canvas import (
    BLACK,
    FELT,
    GOLD,
    LIT_FELT,
    SHADE,
    Canvas,
    blank,
    label,
)
from bot.pictures.faces import Ribbon
from bot.pictures.png import to_png
from bot.poker.cards import Cards, symbols
from bot.poker.language import Sentence
from bot.poker.ranking import Outcome, Strength

WIDTH, ROW_HEIGHT = 800, 248
_MARGIN = 32
_GAP = 14
_CARDS_TOP = 66
_WIDEST_NAME = 260
_NARROWEST_BADGE, _WIDEST_BADGE = 102, 180
_BADGE_PADDING = 20
_BADGES = {
    Outcome.WON: Sentence("WINS", context="this hand wins, in a picture, so keep it short"),
    Outcome.TIED: Sentence("TIE", context="this hand ties, in a picture, so keep it short"),
}
_OUTCOMES = {
    Outcome.WON: Sentence("won", context="how a hand ended"),
    Outcome.LOST: Sentence("lost", context="how a hand ended"),
    Outcome.TIED: Sentence("tied", context="how a hand ended"),
}


@dataclass(frozen=True)
class CardRow:
    who: str
    cards: Cards
    strength: Strength
    outcome: Outcome | None = None
    ribbon: Ribbon | None = None
    # The cards at these positions in the row have the ribbon.
    marked: Collection[int] = ()
    # A caption is shown instead of the name of the hand's strength.
    caption: str = ""

    @property
    def alt_text(self) -> str:
        parts = [f"{self.who}: {symbols(self.cards)}", self.caption or str(self.strength)]
        if self.ribbon and self.marked:
            marked_cards = symbols(self.cards[place] for place in self.marked)
            parts.append(self.ribbon.description(cards=marked_cards))
        if self.outcome:
            parts.append(_OUTCOMES[self.outcome]())
        return "; ".join(parts) + "."

    @property
    def badge(self) -> str:
        return _BADGES[self.outcome]() if self.outcome in _BADGES else ""

    def is_lit(self, place: int) -> bool:
        """Returns whether the card at this position is drawn white rather than grey.

        While a player chooses what to swap, the cards that stay are lit. At other times, the cards
        that make the hand's rank are lit.
        """
        if self.ribbon is Ribbon.SWAP:
            return place not in self.marked
        return self.strength.makes(self.cards[place])


class _Seat(NamedTuple):
    """A seat is all that the background of a row shows, in the words of one language."""

    who: str
    outcome: Outcome | None
    badge: str


class CardRows:
    def __init__(self, *rows: CardRow) -> None:
        self.rows = rows

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CardRows) and self.rows == other.rows

    @property
    def alt_text(self) -> str:
        return " ".join(row.alt_text for row in self.rows)

    def png(self) -> bytes:
        seats = [_Seat(row.who, row.outcome, row.badge) for row in self.rows]
        image = _felt(*seats).copy()
        for index, (row, seat) in enumerate(zip(self.rows, seats, strict=True)):
            top = index * ROW_HEIGHT
            ground = LIT_FELT if row.outcome is Outcome.WON else FELT
            left, room = _caption_space(seat.who, seat.badge)
            caption = label(row.caption or str(row.strength), 29, ground, max_width=room)
            image.paste(caption, (left, top + 20))
            for place, card in enumerate(row.cards):
                band = row.ribbon.band() if row.ribbon and place in row.marked else None
                face = faces.face(card, row.is_lit(place), band, ground)
                image.paste(face, (_MARGIN + place * (faces.WIDTH + _GAP), top + _CARDS_TOP))
        return to_png(image)


@lru_cache(maxsize=8)
def _felt(*seats: _Seat) -> Image.Image:
    """Returns the background of all the rows, which shows whose each row is and who won."""
    image = blank(WIDTH, ROW_HEIGHT * len(seats))
    for index, seat in enumerate(seats):
        image.paste(_seat(*seat), (0, index * ROW_HEIGHT))
    return image


@cache
def _seat(who: str, outcome: Outcome | None, badge: str) -> Image.Image:
    """Returns the background of one row. A winner's row has a gold frame."""
    canvas = Canvas(WIDTH, ROW_HEIGHT, FELT, scale=2)
    won = outcome is Outcome.WON
    if won:
        canvas.box((8, 4, WIDTH - 8, ROW_HEIGHT - 4), GOLD, radius=23)
        canvas.box((11, 7, WIDTH - 11, ROW_HEIGHT - 7), LIT_FELT, radius=20)
    colour = GOLD if won else SHADE
    canvas.text((_MARGIN, 49), who.upper(), 25, colour, anchor="ls", max_width=_WIDEST_NAME)
    if badge:
        right = WIDTH - _MARGIN
        width = _badge_width(badge)
        canvas.box((right - width, 19, right, 57), colour, radius=18)
        canvas.text((right - width / 2, 38), badge, 27, BLACK, max_width=width - _BADGE_PADDING)
    return canvas.finish()


def _badge_width(badge: str) -> int:
    wanted = lettering.width(badge, 27) + _BADGE_PADDING
    return min(max(wanted, _NARROWEST_BADGE), _WIDEST_BADGE)


@cache
def _caption_space(who: str, badge: str) -> tuple[int, int]:
    """Returns the left edge and the width of the space between a row's name and its badge."""
    left = _MARGIN + min(lettering.width(who.upper(), 25), _WIDEST_NAME) + _GAP
    right = WIDTH - _MARGIN
    if badge:
        right -= _badge_width(badge) + _GAP
    return left, right - left
