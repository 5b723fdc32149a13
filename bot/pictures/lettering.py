"""Loads and measures Inter, the font of the pictures. Its licence is in `font/OFL.txt`."""

from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

_FILE = Path(__file__).with_name("font") / "Inter-Bold.otf"


# Each size that is open takes 0.3 MB. Few are kept, because what they draw is cached as well.
@lru_cache(maxsize=2)
def font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is the one that every build of Pillow has.
    return ImageFont.truetype(_FILE, size, layout_engine=ImageFont.Layout.BASIC)


def width(text: str, size: int) -> int:
    return round(font(size).getlength(text))


def fitted(text: str, size: int, max_width: int | None) -> tuple[str, int]:
    """Returns the text and the size at which it fits the width, as a translation may be long.

    Below three fifths of its size a phone could not show it clearly, so it is cut short instead.
    """
    if not text or max_width is None:
        return text, size
    smallest = size * 3 // 5
    for smaller in range(size, smallest, -1):
        if width(text, smaller) <= max_width:
            return text, smaller
    return shortened(text, smallest, max_width), smallest


def coverage(text: str, size: int, max_width: int | None = None) -> Image.Image:
    """Returns a line of text as a mask, in which 0 is no ink and 255 is full ink.

    The baseline is `size` pixels below the top, even if the text is shrunk to fit.
    """
    text, fitting_size = fitted(text, size, max_width)
    image = Image.new("L", (width(text, fitting_size) + 4, size * 5 // 4))
    ImageDraw.Draw(image).text((2, size), text, 255, font(fitting_size), anchor="ls")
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
