"""The first three of a night."""

from dataclasses import dataclass

from bot.pictures import lettering
from bot.pictures.canvas import BLACK, FELT, GOLD, LIT_FELT, SHADE, WHITE, Canvas
from bot.pictures.png import to_png

_WIDTH, _HEIGHT, _STEP = 800, 240, 248
_STEPS = (400, 80, GOLD, BLACK), (144, 124, SHADE, BLACK), (656, 156, LIT_FELT, WHITE)


@dataclass(frozen=True)
class Podium:
    places: tuple[tuple[str, str], ...]  # each with its name, the best first

    @property
    def alt_text(self) -> str:
        return f"The podium. {', '.join(' '.join(each) for each in self.places)}."

    def png(self) -> bytes:
        canvas = Canvas(_WIDTH, _HEIGHT, FELT, scale=2)
        for (place, name), (middle, top, colour, ink) in zip(self.places, _STEPS, strict=False):
            canvas.box((middle - _STEP / 2, top, middle + _STEP / 2, _HEIGHT + 20), colour, 14)
            canvas.text((middle, top + 42), place, 48, ink)
            canvas.text((middle, top - 32), lettering.shortened(name, 36, _STEP), 36, WHITE)
        return to_png(canvas.finish())
