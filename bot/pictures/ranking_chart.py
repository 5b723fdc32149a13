"""Draws the chart of which hand beats which, with an example of each category."""

from dataclasses import dataclass
from functools import cache

from bot.pictures import faces
from bot.pictures.canvas import FELT, label, tile
from bot.pictures.png import to_png
from bot.poker.cards import unspell
from bot.poker.language import say
from bot.poker.ranking import Category, strength

_EXAMPLES = (
    "9h 8h 7h 6h 5h",
    "Qs Qh Qd Qc 4d",
    "Ks Kh Kc 7d 7s",
    "Ad Jd 8d 6d 2d",
    "Ts 9d 8c 7h 6s",
    "8s 8h 8c Kd 3s",
    "Js Jd 5c 5h Ac",
    "Ah Ac Qs 7d 4c",
    "Kd Js 8h 5c 2s",
)
_CARD_SIZE = 72, 76
_ROW_HEIGHT = 84


@dataclass(frozen=True)
class RankingChart:
    @property
    def alt_text(self) -> str:
        return say(
            "Best first: straight flush, four of a kind, full house, flush, straight, "
            "three of a kind, two pairs, pair, high card."
        )

    def png(self) -> bytes:
        return _draw_chart(*[str(category) for category in reversed(Category)])


@cache
def _draw_chart(*names: str) -> bytes:
    image = tile((800, _ROW_HEIGHT * len(_EXAMPLES) + 16), FELT)
    for row, cards in enumerate(map(unspell, _EXAMPLES)):
        top = 12 + row * _ROW_HEIGHT
        hand = strength(cards)
        image.paste(label(f"{row + 1}. {names[row]}", 38, FELT, max_width=368), (20, top + 14))
        for place, card in enumerate(cards):
            image.paste(faces.plain(card, hand.makes(card), _CARD_SIZE), (396 + place * 78, top))
    return to_png(image)
