"""The charts of /odds and /stats."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from math import ceil

from PIL import Image, ImageDraw

from bot.english import count
from bot.pictures.canvas import (
    BLACK,
    FELT,
    GOLD,
    LIT_FELT,
    RED,
    SHADE,
    WHITE,
    Canvas,
    label,
    to_png,
)
from bot.poker.odds import odds


class OddsChart:
    alt_text = "A bar for each pick. The chance to win rises with every card, from two to ace."

    @staticmethod
    @cache
    def png() -> bytes:
        canvas = Canvas(600, 380, FELT)
        canvas.text((22, 30), "Chance of each pick, %", 24, WHITE, anchor="lm")
        for left, word, colour in ((340, "Win", GOLD), (425, "Tie", SHADE), (500, "Lose", RED)):
            canvas.box((left, 21, left + 18, 39), colour, radius=4)
            canvas.text((left + 25, 30), word, 21, WHITE, anchor="lm")
        for index, (card, chances) in enumerate(odds().items()):
            left, bottom = 22 + index * 43, 334.0
            for share, colour in ((chances.win, GOLD), (chances.tie, SHADE), (chances.lose, RED)):
                canvas.box((left, bottom - share * 272, left + 38, bottom), colour)
                bottom -= share * 272
            canvas.text((left + 19, 351 - chances.win * 272), f"{chances.win * 100:.0f}", 22, BLACK)
            canvas.text((left + 19, 356), str(card), 23, WHITE)
        return to_png(canvas.finish())


@dataclass(frozen=True)
class LuckChart:
    """A running total of wins above or below the number expected."""

    hands: Sequence[float]  # what each won beyond its chance, oldest first

    @property
    def luck(self) -> list[float]:
        return list(accumulate(self.hands))

    @property
    def alt_text(self) -> str:
        return f"{self._title}: a running total that ends at {self.luck[-1]:+.1f}."

    @property
    def _title(self) -> str:
        return f"/poker wins against expected, last {count(len(self.hands), 'hand')}"

    def png(self) -> bytes:
        image, luck = _axes().copy(), self.luck
        reach = max(2, ceil(max(map(abs, luck))))
        image.paste(label(self._title, 23, FELT), (20, 12))
        for y, mark in ((68, f"+{reach}"), (150, "0"), (232, f"-{reach}")):
            figure = label(mark, 23, FELT)
            image.paste(figure, (68 - figure.width, y - 15))
        draw, step = ImageDraw.Draw(image), min(25, 500 // len(luck))
        for index, wins in enumerate(luck):  # upright bars need no smoothing
            top, bottom = sorted((150, round(150 - 82 * wins / reach)))
            left = 78 + index * step
            draw.rectangle((left, top, left + step - 2, bottom), GOLD if wins > 0 else RED)
        return to_png(image)


@cache
def _axes() -> Image.Image:
    canvas = Canvas(600, 260, FELT)
    for y, colour in ((68, LIT_FELT), (150, SHADE), (232, LIT_FELT)):
        canvas.box((76, y, 580, y + 1), colour)
    return canvas.finish()
