"""Writes plurals for the terminal and the log, which are always in English."""


def count(number: int, noun: str) -> str:
    """Returns a number with its noun, such as `1 hand` or `1,200 hands`."""
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {noun}s"
