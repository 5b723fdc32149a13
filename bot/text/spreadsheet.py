"""CSV in which people's text stays text."""

import csv
from _csv import Writer
from typing import TextIO


def writer(file: TextIO) -> Writer:
    """It quotes, so that a semicolon in a name cannot start a cell where those separate them."""
    return csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)


def as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from taking a name for a formula, a number or a date."""
    is_word = name[:1].isalpha() and name.strip().upper() not in ("TRUE", "FALSE")
    return name if is_word else f"'{name}"
