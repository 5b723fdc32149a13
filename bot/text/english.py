"""Writes numbers and lists as they appear in an English sentence."""

from collections.abc import Sequence

_ORDINAL_SUFFIXES = {1: "st", 2: "nd", 3: "rd"}


def count(number: int, noun: str) -> str:
    """Returns a number with its noun, such as `1 hand` or `1,200 hands`."""
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {noun}s"


def ordinal(place: int) -> str:
    """Returns a place such as `1st`, `12th` or `23rd`."""
    if place % 100 in (11, 12, 13):
        return f"{place:,}th"
    suffix = _ORDINAL_SUFFIXES.get(place % 10, "th")
    return f"{place:,}{suffix}"


def listed(items: Sequence[str]) -> str:
    """Returns the items as a list such as `Ann, Bob and Cy`."""
    if len(items) < 2:
        return "".join(items)
    all_but_last = ", ".join(items[:-1])
    return f"{all_but_last} and {items[-1]}"


def signed(number: int) -> str:
    """Returns a gain or a loss, such as `+1,200` or `-40`. Zero has no sign."""
    return f"{number:+,}" if number else "0"
