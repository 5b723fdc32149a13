"""Draws the charts of /odds and /stats."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from math import ceil

from PIL import Image, ImageDraw

from bot.pictures import lettering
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
from bot.poker.language import say, say_count
from bot.poker.odds import odds

_ODDS_BAR_HEIGHT = 363
_WIDEST_LEGEND_WORD = 100
# The luck chart has a line at zero, and another line this far above it and below it.
_LUCK_ZERO_Y = 200
_LUCK_HALF_HEIGHT = 109
_LUCK_TOP_Y = _LUCK_ZERO_Y - _LUCK_HALF_HEIGHT
_LUCK_BOTTOM_Y = _LUCK_ZERO_Y + _LUCK_HALF_HEIGHT


class OddsChart:
    """Shows a bar for each card that a player can pick, divided into wins, ties and losses."""

    @property
    def alt_text(self) -> str:
        return say("A bar for each pick. The chance to win rises with every card, from two to ace.")

    def png(self) -> bytes:
        return _draw_odds(
            say("Chance of each pick, %", context="in a picture, so keep it short"),
            say("Win", context="the chance to win, in a picture, so keep it short"),
            say("Tie", context="the chance to tie, in a picture, so keep it short"),
            say("Lose", context="the chance to lose, in a picture, so keep it short"),
        )


@cache
def _draw_odds(title: str, win: str, tie: str, lose: str) -> bytes:
    canvas = Canvas(800, 506, FELT, scale=2)
    # The legend is laid out from the right. A long word widens its entry, and the title gives way.
    left = 800
    for word, colour, least_width in ((lose, RED, 133), (tie, SHADE, 100), (win, GOLD, 114)):
        word_width = min(lettering.width(word, 28), _WIDEST_LEGEND_WORD)
        left -= max(least_width, word_width + 45)
        canvas.box((left, 28, left + 24, 52), colour, radius=5)
        canvas.text((left + 33, 40), word, 28, WHITE, anchor="lm", max_width=word_width)
    canvas.text((29, 40), title, 32, WHITE, anchor="lm", max_width=left - 41)
    for index, (card, chances) in enumerate(odds().items()):
        left = 32 + index * 57
        bottom = 445.0
        for share, colour in ((chances.win, GOLD), (chances.tie, SHADE), (chances.lose, RED)):
            top = bottom - share * _ODDS_BAR_HEIGHT
            canvas.box((left, top, left + 51, bottom), colour)
            bottom = top
        percent_y = 468 - chances.win * _ODDS_BAR_HEIGHT
        canvas.text((left + 25, percent_y), str(round(chances.win * 100)), 29, BLACK)
        canvas.text((left + 25, 475), str(card), 31, WHITE)
    return to_png(canvas.finish())


@dataclass(frozen=True)
class LuckChart:
    """Shows a running total of a player's wins, less the wins that were expected."""

    # Each figure is what one hand won, less its chance of winning. The oldest hand comes first.
    hands: Sequence[float]

    @property
    def luck(self) -> list[float]:
        return list(accumulate(self.hands))

    @property
    def alt_text(self) -> str:
        return say(
            "{title}: a running total that ends at {luck:+.1f}.",
            title=self._title,
            luck=self.luck[-1],
        )

    @property
    def _title(self) -> str:
        return say_count(
            "/poker wins against expected, last {count:,} hand",
            "/poker wins against expected, last {count:,} hands",
            len(self.hands),
        )

    def png(self) -> bytes:
        image = _axes().copy()
        luck = self.luck
        limit = max(2, ceil(max(map(abs, luck))))
        image.paste(label(self._title, 31, FELT, max_width=760), (27, 16))
        scale = (_LUCK_TOP_Y, f"+{limit}"), (_LUCK_ZERO_Y, "0"), (_LUCK_BOTTOM_Y, f"-{limit}")
        for y, text in scale:
            figure = label(text, 31, FELT)
            image.paste(figure, (82 - figure.width, y - 20))
        # Upright bars need no smoothing, so they are drawn straight on the image.
        draw = ImageDraw.Draw(image)
        bar_width = min(35, 700 // len(luck))
        for index, wins in enumerate(luck):
            end_y = round(_LUCK_ZERO_Y - _LUCK_HALF_HEIGHT * wins / limit)
            top, bottom = sorted((_LUCK_ZERO_Y, end_y))
            left = 90 + index * bar_width
            draw.rectangle((left, top, left + bar_width - 2, bottom), GOLD if wins > 0 else RED)
        return to_png(image)


@cache
def _axes() -> Image.Image:
    canvas = Canvas(800, 346, FELT, scale=1)
    for y, colour in ((_LUCK_TOP_Y, LIT_FELT), (_LUCK_ZERO_Y, SHADE), (_LUCK_BOTTOM_Y, LIT_FELT)):
        canvas.box((88, y, 790, y + 2), colour)
    return canvas.finish()
