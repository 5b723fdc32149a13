"""Numbers and lists in sentences."""

from collections.abc import Sequence


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def ordinal(place: int) -> str:
    """Up to the 20th."""
    return {1: "1st", 2: "2nd", 3: "3rd"}.get(place, f"{place}th")


def listed(items: Sequence[str]) -> str:
    """`Ann, Bob and Cy`"""
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))
