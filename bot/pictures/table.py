"""Hands laid out on the felt, pasted together from cached pieces."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

from PIL import Image

from bot.pictures import faces
from bot.pictures.canvas import (
    BLACK,
    FELT,
    GOLD,
    LIT_FELT,
    SHADE,
    Canvas,
    label,
    text_width,
    to_png,
)
from bot.pictures.faces import Ribbon
from bot.poker.cards import Cards, symbols
from bot.poker.ranking import Outcome, Strength

WIDTH, ROW_HEIGHT = 600, 192
_MARGIN, _GAP = 26, 12
_BADGES = {Outcome.WON: "WINS", Outcome.TIED: "TIE"}


@dataclass(frozen=True)
class Row:
    who: str
    cards: Cards
    strength: Strength
    outcome: Outcome | None = None
    ribbon: Ribbon | None = None
    marked: Collection[int] = ()  # the places of the cards that wear the ribbon

    @property
    def alt_text(self) -> str:
        parts = [f"{self.who}: {symbols(self.cards)}", str(self.strength)]
        if self.ribbon and self.marked:
            parts.append(f"{symbols(self.cards[i] for i in self.marked)} {self.ribbon.value}")
        if self.outcome:
            parts.append(self.outcome)
        return "; ".join(parts) + "."

    def is_lit(self, place: int) -> bool:
        """While a player chooses, the cards that stay; otherwise those that make the rank."""
        if self.ribbon is Ribbon.SWAP:
            return place not in self.marked
        return self.strength.makes(self.cards[place])


class Table:
    def __init__(self, *rows: Row) -> None:
        self.rows = rows

    @property
    def alt_text(self) -> str:
        return " ".join(row.alt_text for row in self.rows)

    def png(self) -> bytes:
        image = _felt(tuple((row.who, row.outcome) for row in self.rows)).copy()
        for index, row in enumerate(self.rows):
            top, ground = index * ROW_HEIGHT, LIT_FELT if row.outcome is Outcome.WON else FELT
            image.paste(label(str(row.strength), ground), (_caption_left(row.who), top + 14))
            for place, card in enumerate(row.cards):
                ribbon = row.ribbon if place in row.marked else None
                face = faces.face(card, row.is_lit(place), ribbon, ground)
                image.paste(face, (_MARGIN + place * (faces.WIDTH + _GAP), top + 52))
        return to_png(image)


@cache
def _felt(seats: tuple[tuple[str, Outcome | None], ...]) -> Image.Image:
    """The table without its cards: who sits where, and who won."""
    canvas = Canvas(WIDTH, ROW_HEIGHT * len(seats), FELT)
    for index, (who, outcome) in enumerate(seats):
        top, won = index * ROW_HEIGHT, outcome is Outcome.WON
        if won:
            canvas.box((6, top + 4, WIDTH - 6, top + ROW_HEIGHT - 4), GOLD, radius=18)
            canvas.box((9, top + 7, WIDTH - 9, top + ROW_HEIGHT - 7), LIT_FELT, radius=15)
        canvas.text((_MARGIN, top + 38), who.upper(), 20, GOLD if won else SHADE, anchor="ls")
        if outcome in _BADGES:
            right = WIDTH - _MARGIN
            canvas.box((right - 80, top + 15, right, top + 45), GOLD if won else SHADE, radius=14)
            canvas.text((right - 40, top + 30), _BADGES[outcome], 21, BLACK)
    return canvas.finish()


@cache
def _caption_left(who: str) -> int:
    return _MARGIN + text_width(who.upper(), 20) + _GAP
