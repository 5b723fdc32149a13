"""Draws smooth shapes and text in the colours of one shared palette.

Pillow's shapes have jagged edges, so a canvas is drawn large and then shrunk. That is slow, but
pieces that share a palette can be drawn once and then pasted together for almost nothing.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Protocol

from PIL import Image, ImageDraw

from bot.pictures import lettering

Colour = tuple[int, int, int]
Point = tuple[float, float]
# A box is its left, top, right and bottom edges.
Box = tuple[float, float, float, float]

FELT: Colour = (12, 60, 44)
LIT_FELT: Colour = (24, 108, 76)
WHITE: Colour = (252, 252, 252)
SHADE: Colour = (168, 188, 180)
BLACK: Colour = (24, 28, 36)
RED: Colour = (196, 28, 44)
GOLD: Colour = (252, 200, 64)
NIGHT: Colour = (8, 16, 20)
SLATE: Colour = (48, 56, 76)
BLUE: Colour = (44, 92, 220)
# A chart has one of these colours for each of up to nine players.
SERIES: tuple[Colour, ...] = (
    GOLD,
    (86, 180, 233),  # blue
    (240, 110, 110),  # red
    (90, 210, 150),  # green
    (210, 140, 240),  # purple
    (250, 250, 250),  # white
    (240, 140, 50),  # orange
    (190, 140, 110),  # brown
    (140, 140, 150),  # grey
)

# The palette has blends between each colour and the colours that are drawn next to it.
_BLEND_STEPS = 6
_NEIGHBOURS = {
    SLATE: (WHITE, GOLD),
    FELT: (NIGHT, LIT_FELT, WHITE, SHADE, GOLD, RED, BLUE),
    LIT_FELT: (WHITE, SHADE, GOLD, RED, BLUE),
    WHITE: (BLACK, RED, BLUE),
    SHADE: (BLACK, RED, BLUE),
    GOLD: (BLACK,),
}


class Picture(Protocol):
    """A reply can show anything that describes itself and draws itself."""

    @property
    def alt_text(self) -> str: ...

    def png(self) -> bytes: ...


@dataclass(frozen=True)
class Drawn:
    """Holds a picture that has been drawn already.

    All replies share one thread for drawing, so a slow picture is drawn elsewhere beforehand.
    """

    alt_text: str
    content: bytes

    def png(self) -> bytes:
        return self.content


class Canvas:
    """Draws at `scale` times the final size. Its methods take positions in final pixels."""

    def __init__(self, width: int, height: int, ground: Colour, scale: int = 3) -> None:
        self._scale = scale
        self._image = Image.new("RGB", (width * scale, height * scale), ground)
        self._draw = ImageDraw.Draw(self._image)

    def box(self, box: Box, fill: Colour, radius: int = 0, *, square_top: bool = False) -> None:
        left, top, right, bottom = (round(edge * self._scale) for edge in box)
        corners = (not square_top, not square_top, True, True)
        edges = left, top, max(left, right - 1), max(top, bottom - 1)
        self._draw.rounded_rectangle(edges, radius * self._scale, fill, corners=corners)

    def shape(self, points: Sequence[Point], fill: Colour) -> None:
        self._draw.polygon(self._scaled(points), fill)

    def line(self, points: Sequence[Point], fill: Colour, width: int) -> None:
        self._draw.line(self._scaled(points), fill, width * self._scale, joint="curve")

    def text(
        self,
        at: Point,
        text: str,
        size: int,
        fill: Colour,
        anchor: str = "mm",
        max_width: int | None = None,
    ) -> None:
        """Draws a line of text. `anchor` is Pillow's code for the part of it that is at `at`."""
        text, size = lettering.fitted(text, size, max_width)
        font = lettering.font(size * self._scale)
        self._draw.text(self._scaled([at])[0], text, fill, font, anchor)

    def finish(self) -> Image.Image:
        """Returns the drawing at its final size, in the colours of the shared palette."""
        small = self._image.reduce(self._scale)
        return small.quantize(palette=_palette(), dither=Image.Dither.NONE)

    def finish_in_own_colours(self) -> Image.Image:
        """Returns the drawing with a new palette, so it cannot be pasted with other pieces."""
        return self._image.reduce(self._scale).quantize(method=Image.Quantize.FASTOCTREE)

    def _scaled(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self._scale, y * self._scale) for x, y in points]


def blank(width: int, height: int) -> Image.Image:
    """Returns an image with the shared palette, on which pieces can be pasted."""
    return _palette().crop((0, 0, width, height))


def tile(size: tuple[int, int], colour: Colour) -> Image.Image:
    """Returns a rectangle of one colour."""
    image = blank(*size)
    image.paste(_blends(colour, colour)[0], (0, 0, *size))
    return image


@lru_cache(maxsize=600)
def label(
    text: str, size: int, ground: Colour, ink: Colour = WHITE, max_width: int | None = None
) -> Image.Image:
    """Returns a line of text to paste. Its baseline is `size` pixels below its top."""
    coverage = lettering.coverage(text, size, max_width)
    return Image.frombytes("P", coverage.size, coverage.tobytes().translate(_blends(ground, ink)))


@cache
def _blends(ground: Colour, ink: Colour) -> bytes:
    """Returns the nearest entry of the palette for each amount of ink, from 0 to 255."""
    amounts = Image.frombytes("L", (256, 1), bytes(range(256)))
    blends = Image.new("RGB", amounts.size, ground)
    blends.paste(ink, mask=amounts)
    return blends.quantize(palette=_palette(), dither=Image.Dither.NONE).tobytes()


@cache
def _palette() -> Image.Image:
    """Returns a one-pixel image that carries the shared palette, which is how Pillow takes one."""
    blends = {
        _blend(colour, neighbour, step)
        for colour, neighbours in _NEIGHBOURS.items()
        for neighbour in neighbours
        for step in range(_BLEND_STEPS + 1)
    }
    palette = Image.new("P", (1, 1))
    palette.putpalette([channel for blend in sorted(blends) for channel in blend])
    return palette


def _blend(start: Colour, end: Colour, step: int) -> tuple[int, ...]:
    """Returns the colour that is `step` steps of the way from `start` to `end`."""
    return tuple(a + (b - a) * step // _BLEND_STEPS for a, b in zip(start, end, strict=True))
