"""Loads and measures Inter, the font of the pictures. Its licence is in `font/OFL.txt`."""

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
    """Returns a line of text as a mask, in which 0 is no ink and 255 is full ink.

    The baseline is `size` pixels below the top.
    """
    image = Image.new("L", (width(text, size) + 4, size * 5 // 4))
    ImageDraw.Draw(image).text((2, size), text, 255, font(size), anchor="ls")
    return image


@lru_cache(maxsize=2000)
def can_draw(text: str) -> bool:
    """Returns whether the text is visible and the font has all of its characters."""
    return bool(text.strip()) and text.isprintable() and all(map(_has_glyph, text))


@lru_cache(maxsize=1000)
def shortened(text: str, size: int, max_width: int) -> str:
    """Returns the text if it fits the width. Otherwise cuts it short and adds an ellipsis."""
    if text and width(text, size) <= max_width:
        return text
    for length in range(len(text) - 1, 0, -1):
        short = f"{text[:length].rstrip()}…"
        if width(short, size) <= max_width:
            return short
    return "…"


@lru_cache(maxsize=2000)
def _has_glyph(character: str) -> bool:
    # A font draws the same box for every character that it lacks, and U+FFFF is never a character.
    return coverage(character, 12) != coverage("\uffff", 12)
