"""The pictures' font, Inter. Its licence is beside it."""

from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

_FILE = Path(__file__).with_name("font") / "Inter-Bold.otf"


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is the one that every build of Pillow has.
    return ImageFont.truetype(_FILE, size, layout_engine=ImageFont.Layout.BASIC)


def width(text: str, size: int) -> int:
    return round(font(size).getlength(text))


def coverage(text: str, size: int) -> Image.Image:
    """How much ink each pixel of a line gets, with its baseline `size` pixels down."""
    image = Image.new("L", (width(text, size) + 4, size * 5 // 4))
    ImageDraw.Draw(image).text((2, size), text, 255, font(size), anchor="ls")
    return image


@lru_cache(maxsize=2000)
def can_draw(text: str) -> bool:
    return bool(text.strip()) and text.isprintable() and all(map(_has_glyph, text))


@lru_cache(maxsize=1000)
def shortened(text: str, size: int, room: int) -> str:
    for kept in range(len(text), 0, -1):
        short = text if kept == len(text) else f"{text[:kept].rstrip()}…"
        if width(short, size) <= room:
            return short
    return "…"


@lru_cache(maxsize=2000)
def _has_glyph(character: str) -> bool:
    """A font draws whatever it lacks alike, and it must lack U+FFFF."""
    return coverage(character, 12) != coverage("\uffff", 12)
