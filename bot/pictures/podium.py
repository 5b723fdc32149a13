"""Draws the podium of the first three finishers in a game or a tournament."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.pictures import lettering
from bot.pictures.canvas import BLACK, FELT, GOLD, LIT_FELT, SHADE, WHITE, Canvas, Colour
from bot.pictures.png import to_png
from bot.poker.language import say

_WIDTH, _HEIGHT = 800, 240
_STEP_WIDTH = 248


class _PodiumStep(NamedTuple):
    middle: int
    top: int
    colour: Colour
    ink: Colour


_STEPS = (
    _PodiumStep(middle=400, top=80, colour=GOLD, ink=BLACK),
    _PodiumStep(middle=144, top=124, colour=SHADE, ink=BLACK),
    _PodiumStep(middle=656, top=156, colour=LIT_FELT, ink=WHITE),
)


@dataclass(frozen=True)
class Podium:
    # Each pair is a place and a name, such as ("1st", "Ann"). The winner comes first.
    places: tuple[tuple[str, str], ...]

    @property
    def alt_text(self) -> str:
        finishers = ", ".join(f"{place} {name}" for place, name in self.places)
        return say("The podium. {finishers}.", finishers=finishers)

    def png(self) -> bytes:
        canvas = Canvas(_WIDTH, _HEIGHT, FELT, scale=2)
        for (place, name), step in zip(self.places, _STEPS, strict=False):
            left = step.middle - _STEP_WIDTH / 2
            # The step runs off the bottom of the picture, so only its top corners are round.
            canvas.box((left, step.top, left + _STEP_WIDTH, _HEIGHT + 20), step.colour, radius=14)
            canvas.text(
                (step.middle, step.top + 42), place, 48, step.ink, max_width=_STEP_WIDTH - 20
            )
            short_name = lettering.shortened(name, 36, _STEP_WIDTH)
            canvas.text((step.middle, step.top - 32), short_name, 36, WHITE)
        return to_png(canvas.finish())
