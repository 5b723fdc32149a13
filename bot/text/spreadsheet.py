"""Writes CSV files in which a spreadsheet reads whatever people typed as plain text."""

import csv
from _csv import Writer
from typing import TextIO


def writer(file: TextIO) -> Writer:
    """Returns a CSV writer that quotes all text.

    In some countries a spreadsheet splits cells at semicolons, and a name may contain one.
    """
    return csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)


def as_text(name: str) -> str:
    """Puts an apostrophe before a name that could be read as a formula, a number or a date."""
    is_word = name[:1].isalpha() and name.strip().upper() not in ("TRUE", "FALSE")
    return name if is_word else f"'{name}"
