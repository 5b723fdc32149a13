"""Reads TOML, but first refuses what would cost the parser far more than its size."""

import re
import tomllib
from decimal import Decimal
from itertools import islice
from typing import Any

from bot.poker.refusal import Refusal

MOST_KEY_PARTS, MOST_TABLES, MOST_LISTS = 8, 50_000, 400_000
MOST_ITEMS = 1_500_000

_STRING_OR_COMMENT = re.compile(
    r"""(?sx)
    \"\"\" (?: [^"\\]++ | \\. | "(?!"") )*+ (?:"{3,5})?
    | ''' (?: [^']++ | '(?!'') )*+ (?:'{3,5})?
    | " (?: [^"\\\n]++ | \\. )*+ "?
    | ' [^'\n]*+ '?
    | \# [^\n]*+
    """
)
_PART = r"[^.=,\n\[\]{}]*+"
_LONG_KEY = re.compile(rf"(?:\.{_PART}){{{MOST_KEY_PARTS}}}")
# A heading, a table in braces, or a dot in a key.
_TABLE = re.compile(rf"(?m)^[ \t]*+\[|\{{|\.(?={_PART}[.=])")


def loads(text: str) -> dict[str, Any]:
    """Numbers with a point come out as `Decimal`."""
    bare = _STRING_OR_COMMENT.sub("s", text)
    if _LONG_KEY.search(bare):
        raise Refusal(f"This is not a PHH file: it has a key of more than {MOST_KEY_PARTS} parts.")
    if next(islice(_TABLE.finditer(bare), MOST_TABLES, None), None):
        raise Refusal(f"This file is over the limit of {MOST_TABLES:,} hands or tables. Split it.")
    if bare.count("[") > MOST_LISTS:
        raise Refusal(f"This file is over the limit of {MOST_LISTS:,} lists. Split it.")
    if bare.count(",") > MOST_ITEMS:
        raise Refusal(
            f"This file is over the limit of {MOST_ITEMS:,} items in its lists. Split it."
        )
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise Refusal("This is not a PHH file, which is written in TOML: {}", str(error)) from None
