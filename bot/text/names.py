"""Makes people's names safe to show, so that each is visible and differs from the others."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import TypeVar

from bot.poker.hand import Player
from bot.poker.language import say

Key = TypeVar("Key")

# Unicode counts these characters as letters or symbols, but they show nothing.
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
# These characters can make the rest of a line run from right to left.
_DIRECTION_MARKS = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_REMOVED = dict.fromkeys(map(ord, _BLANK_LETTERS + _DIRECTION_MARKS))

# The visible categories of Unicode are letters, numbers, punctuation and symbols.
_VISIBLE_CATEGORIES = ("L", "N", "P", "S")


def legible(name: str) -> str:
    """Returns the name without blank letters or direction marks, or `Unnamed` if none is left."""
    if visible := _visible(name):
        return visible
    return say("Unnamed", context="shown in place of a name that has no visible letters")


# The result is cached because every seat shows every name at its table after every move.
@lru_cache(maxsize=2000)
def _visible(name: str) -> str | None:
    name = name.translate(_REMOVED).strip()
    if any(unicodedata.category(character).startswith(_VISIBLE_CATEGORIES) for character in name):
        return name
    return None


def told_apart(names: Mapping[Key, str], tag: Callable[[Key], str]) -> dict[Key, str]:
    """Returns the legible names. A name that looks like another is followed by its tag."""
    shown = {key: legible(name) for key, name in names.items()}
    lookalikes = Counter(map(_appearance, shown.values()))
    return {
        key: f"{name} ({tag(key)})" if lookalikes[_appearance(name)] > 1 else name
        for key, name in shown.items()
    }


def end_of_id(player: Player) -> str:
    """Returns a tag such as `#0421`, from the last four digits of the player's id."""
    return f"#{player.user_id % 10_000:04}"


@lru_cache(maxsize=2000)
def _appearance(name: str) -> str:
    """Returns the name without spaces, invisible characters or styled forms of letters."""
    unstyled = unicodedata.normalize("NFKC", name).replace(" ", "")
    return "".join(character for character in unstyled if character.isprintable())
