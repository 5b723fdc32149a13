"""Numbers and lists in sentences."""

from collections.abc import Sequence


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def ordinal(place: int) -> str:
    if place % 100 in (11, 12, 13):
        return f"{place:,}th"
    return f"{place:,}" + {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")


def listed(items: Sequence[str]) -> str:
    """`Ann, Bob and Cy`"""
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def signed(number: int) -> str:
    return f"{number:+,}" if number else "0"
