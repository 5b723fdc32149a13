"""Smooth drawing on one shared palette.

Pillow's shapes have jagged edges, so a canvas is drawn large and then shrunk. That is slow, but
pieces that share a palette can be drawn once and then pasted together for almost nothing.
"""

import io
import zlib
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Protocol

from PIL import Image, ImageDraw, ImageFont

Colour = tuple[int, int, int]
Point = tuple[float, float]
Box = tuple[float, float, float, float]

FELT: Colour = (12, 60, 44)
LIT_FELT: Colour = (24, 108, 76)
WHITE: Colour = (252, 252, 252)
SHADE: Colour = (168, 188, 180)
BLACK: Colour = (24, 28, 36)
RED: Colour = (196, 28, 44)
GOLD: Colour = (252, 200, 64)
BLUE: Colour = (44, 92, 220)

_SCALE = 3
_MEETINGS = {  # each colour, and those that it shares an edge with
    FELT: (LIT_FELT, WHITE, SHADE, GOLD, RED, BLUE),
    LIT_FELT: (WHITE, SHADE, GOLD, RED, BLUE),
    WHITE: (BLACK, RED, BLUE),
    SHADE: (BLACK, RED, BLUE),
    GOLD: (BLACK,),
}


class Picture(Protocol):
    @property
    def alt_text(self) -> str: ...

    def png(self) -> bytes: ...


class Canvas:
    def __init__(self, width: int, height: int, ground: Colour) -> None:
        self._image = Image.new("RGB", (width * _SCALE, height * _SCALE), ground)
        self._draw = ImageDraw.Draw(self._image)

    def box(self, box: Box, fill: Colour, radius: int = 0, *, square_top: bool = False) -> None:
        left, top, right, bottom = (round(edge * _SCALE) for edge in box)
        corners = (not square_top, not square_top, True, True)
        edges = left, top, max(left, right - 1), max(top, bottom - 1)
        self._draw.rounded_rectangle(edges, radius * _SCALE, fill, corners=corners)

    def shape(self, points: Sequence[Point], fill: Colour) -> None:
        self._draw.polygon(_scaled(points), fill)

    def text(self, at: Point, text: str, size: int, fill: Colour, anchor: str = "mm") -> None:
        weight = max(1, size * _SCALE // 36)  # Pillow's own font has no bold, so outline it
        self._draw.text(_scaled([at])[0], text, fill, _font(size), anchor, stroke_width=weight)

    def finish(self) -> Image.Image:
        return self._image.reduce(_SCALE).quantize(palette=_palette(), dither=Image.Dither.NONE)


def blank(width: int, height: int) -> Image.Image:
    """An image on the shared palette, to paste pieces on."""
    return _palette().crop((0, 0, width, height))


@lru_cache(maxsize=200)
def label(text: str, size: int, ground: Colour) -> Image.Image:
    """A line of text to paste, with its baseline `size` pixels down."""
    canvas = Canvas(text_width(text, size) + 4, size * 4 // 3, ground)
    canvas.text((2, size), text, size, WHITE, anchor="ls")
    return canvas.finish()


def text_width(text: str, size: int) -> int:
    return round(_font(size).getlength(text) / _SCALE)


def to_png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG", compress_type=zlib.Z_RLE)  # the quickest for flat colours
    return file.getvalue()


def _scaled(points: Sequence[Point]) -> list[Point]:
    return [(x * _SCALE, y * _SCALE) for x, y in points]


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size * _SCALE)


@cache
def _palette() -> Image.Image:
    """Every colour, and the blends that smooth the edge where two meet."""
    blends = {
        tuple(a + (b - a) * step // 6 for a, b in zip(one, other, strict=True))
        for one, others in _MEETINGS.items()
        for other in others
        for step in range(7)
    }
    palette = Image.new("P", (1, 1))
    palette.putpalette([channel for blend in sorted(blends) for channel in blend])
    return palette
