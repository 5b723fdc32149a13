"""The charts of /odds and /stats."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from math import ceil

from PIL import Image, ImageDraw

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
)
from bot.pictures.png import to_png
from bot.poker.odds import odds
from bot.text.english import count


class OddsChart:
    alt_text = "A bar for each pick. The chance to win rises with every card, from two to ace."

    @staticmethod
    @cache
    def png() -> bytes:
        canvas = Canvas(800, 506, FELT, scale=2)
        canvas.text((29, 40), "Chance of each pick, %", 32, WHITE, anchor="lm")
        for left, word, colour in ((453, "Win", GOLD), (567, "Tie", SHADE), (667, "Lose", RED)):
            canvas.box((left, 28, left + 24, 52), colour, radius=5)
            canvas.text((left + 33, 40), word, 28, WHITE, anchor="lm")
        for index, (card, chances) in enumerate(odds().items()):
            left, bottom = 32 + index * 57, 445.0
            for share, colour in ((chances.win, GOLD), (chances.tie, SHADE), (chances.lose, RED)):
                canvas.box((left, bottom - share * 363, left + 51, bottom), colour)
                bottom -= share * 363
            canvas.text((left + 25, 468 - chances.win * 363), f"{chances.win * 100:.0f}", 29, BLACK)
            canvas.text((left + 25, 475), str(card), 31, WHITE)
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
        image.paste(label(self._title, 31, FELT), (27, 16))
        for y, mark in ((91, f"+{reach}"), (200, "0"), (309, f"-{reach}")):
            figure = label(mark, 31, FELT)
            image.paste(figure, (82 - figure.width, y - 20))
        draw, step = ImageDraw.Draw(image), min(35, 700 // len(luck))
        for index, wins in enumerate(luck):  # upright bars need no smoothing
            top, bottom = sorted((200, round(200 - 109 * wins / reach)))
            left = 90 + index * step
            draw.rectangle((left, top, left + step - 2, bottom), GOLD if wins > 0 else RED)
        return to_png(image)


@cache
def _axes() -> Image.Image:
    canvas = Canvas(800, 346, FELT, scale=1)
    for y, colour in ((91, LIT_FELT), (200, SHADE), (309, LIT_FELT)):
        canvas.box((88, y, 790, y + 2), colour)
    return canvas.finish()
