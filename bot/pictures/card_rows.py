"""Draws five-card hands on the felt, one hand to a row, by pasting cached pieces together."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, lru_cache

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
from bot.poker.ranking import Outcome, Strength

WIDTH, ROW_HEIGHT = 800, 248
_MARGIN = 32
_GAP = 14
_CARDS_TOP = 66
_BADGES = {Outcome.WON: "WINS", Outcome.TIED: "TIE"}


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
            parts.append(f"{symbols(self.cards[i] for i in self.marked)} {self.ribbon.value}")
        if self.outcome:
            parts.append(self.outcome)
        return "; ".join(parts) + "."

    def is_lit(self, place: int) -> bool:
        """Returns whether the card at this position is drawn white rather than grey.

        While a player chooses what to swap, the cards that stay are lit. At other times, the cards
        that make the hand's rank are lit.
        """
        if self.ribbon is Ribbon.SWAP:
            return place not in self.marked
        return self.strength.makes(self.cards[place])


class CardRows:
    def __init__(self, *rows: CardRow) -> None:
        self.rows = rows

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CardRows) and self.rows == other.rows

    @property
    def alt_text(self) -> str:
        return " ".join(row.alt_text for row in self.rows)

    def png(self) -> bytes:
        image = _felt(*[(row.who, row.outcome) for row in self.rows]).copy()
        for index, row in enumerate(self.rows):
            top = index * ROW_HEIGHT
            ground = LIT_FELT if row.outcome is Outcome.WON else FELT
            caption = label(row.caption or str(row.strength), 29, ground)
            image.paste(caption, (_caption_left(row.who), top + 20))
            for place, card in enumerate(row.cards):
                ribbon = row.ribbon if place in row.marked else None
                face = faces.face(card, row.is_lit(place), ribbon, ground)
                image.paste(face, (_MARGIN + place * (faces.WIDTH + _GAP), top + _CARDS_TOP))
        return to_png(image)


@lru_cache(maxsize=8)
def _felt(*seats: tuple[str, Outcome | None]) -> Image.Image:
    """Returns the background of all the rows, which shows whose each row is and who won."""
    image = blank(WIDTH, ROW_HEIGHT * len(seats))
    for index, seat in enumerate(seats):
        image.paste(_seat(*seat), (0, index * ROW_HEIGHT))
    return image


@cache
def _seat(who: str, outcome: Outcome | None) -> Image.Image:
    """Returns the background of one row. A winner's row has a gold frame."""
    canvas = Canvas(WIDTH, ROW_HEIGHT, FELT, scale=2)
    won = outcome is Outcome.WON
    if won:
        canvas.box((8, 4, WIDTH - 8, ROW_HEIGHT - 4), GOLD, radius=23)
        canvas.box((11, 7, WIDTH - 11, ROW_HEIGHT - 7), LIT_FELT, radius=20)
    canvas.text((_MARGIN, 49), who.upper(), 25, GOLD if won else SHADE, anchor="ls")
    if outcome in _BADGES:
        right = WIDTH - _MARGIN
        canvas.box((right - 102, 19, right, 57), GOLD if won else SHADE, radius=18)
        canvas.text((right - 51, 38), _BADGES[outcome], 27, BLACK)
    return canvas.finish()


@cache
def _caption_left(who: str) -> int:
    return _MARGIN + lettering.width(who.upper(), 25) + _GAP
