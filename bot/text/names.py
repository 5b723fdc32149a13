"""People's names, fit to stand in a line with other things."""

import unicodedata
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import TypeVar

Key = TypeVar("Key")

_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and symbols that show nothing
_DIRECTION_MARKS = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_REMOVED = dict.fromkeys(map(ord, _BLANK_LETTERS + _DIRECTION_MARKS))


@lru_cache(maxsize=2000)  # each seat reads every name at its table, at every move
def legible(name: str) -> str:
    """Without what would turn its line around, and never blank."""
    name = name.translate(_REMOVED).strip()
    return name if any(unicodedata.category(c)[0] in "LNPS" for c in name) else "Unnamed"


def told_apart(names: Mapping[Key, str], tags: Mapping[Key, str]) -> dict[Key, str]:
    """Legible, and each of those that read alike followed by its tag."""
    shown = {key: legible(name) for key, name in names.items()}
    alike = Counter(map(_as_read, shown.values()))
    return {
        key: f"{name} ({tags[key]})" if alike[_as_read(name)] > 1 else name
        for key, name in shown.items()
    }


@lru_cache(maxsize=2000)
def _as_read(name: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKC", name) if c.isprintable() and c != " ")
