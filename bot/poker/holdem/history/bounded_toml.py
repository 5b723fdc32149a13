"""Reads TOML from an untrusted file.

A small file can cost the parser a great deal of time or memory, for example with a key of very many
parts. So the text is first measured with its strings and comments taken out, and is refused if it
is over a limit.
"""

import re
import tomllib
from decimal import Decimal
from itertools import islice
from typing import Any

from bot.poker.refusal import Refusal

MOST_KEY_PARTS = 8
MOST_TABLES = 50_000
MOST_LISTS = 400_000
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
_KEY_PART = r"[^.=,\n\[\]{}]*+"
_LONG_KEY = re.compile(rf"(?:\.{_KEY_PART}){{{MOST_KEY_PARTS}}}")
# A table is begun by a heading, an opening brace, or a dot in a key.
_TABLE = re.compile(rf"(?m)^[ \t]*+\[|\{{|\.(?={_KEY_PART}[.=])")


def loads(text: str) -> dict[str, Any]:
    """Parses TOML, or refuses it. A number with a decimal point becomes a `Decimal`."""
    bare = _STRING_OR_COMMENT.sub("s", text)
    if _LONG_KEY.search(bare):
        raise Refusal(f"This is not a PHH file: it has a key of more than {MOST_KEY_PARTS} parts.")
    tables_over_limit = islice(_TABLE.finditer(bare), MOST_TABLES, None)
    if any(tables_over_limit):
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
        raise Refusal(
            "This is not a PHH file, which is written in TOML: {fault}", fault=str(error)
        ) from None
