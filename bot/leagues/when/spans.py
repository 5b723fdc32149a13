"""Reads a span from now, such as `in 1h30`, `in half an hour` or `2 days from now`."""

import re
from datetime import timedelta
from typing import NamedTuple

from bot.leagues.when import words
from bot.leagues.when.phrase import Phrase
from bot.poker.language import say
from bot.poker.periods import DAY
from bot.poker.refusal import Refusal

_AMOUNT = rf"(?:\d{{1,4}}(?:\.\d+)? ?|{words.any_of(words.AMOUNTS)} (?:{words.AND_A_HALF} )?)"
_UNIT = rf"(?:{'|'.join(words.LENGTHS_OF_UNITS)})(?![a-z])"
_TERM = rf"{_AMOUNT}{_UNIT}(?: {words.AND_A_HALF})?"
# The minutes of "1h30" have no unit.
_HOURS_AND_MINUTES = rf"(?P<hours>\d\d?) ?{words.HOURS} ?(?P<minutes>[0-5]\d)"
_TERMS = rf"(?P<terms>{_TERM}(?: ?(?:{words.AND} )?{_TERM}){{0,4}})"
_DAYS = rf"(?P<terms>{_AMOUNT}{words.DAYS_IN_FULL})"


class Span(NamedTuple):
    length: timedelta
    # "In 48 hours" is exact, but "in 2 days" gives only a day, and needs a time as well.
    is_exact: bool


def take_span(phrase: Phrase) -> Span | None:
    from_now = rf"(?: {words.FROM_NOW})?"
    if clock_like := phrase.take(rf"{words.IN} {_HOURS_AND_MINUTES}{from_now}"):
        length = timedelta(hours=int(clock_like["hours"]), minutes=int(clock_like["minutes"]))
        return Span(length, is_exact=True)
    if unclear := phrase.find(rf"{words.IN} {_DAYS} \d+{words.HOUR_MARK}"):
        raise Refusal(
            say(
                "{typed} can mean more than one thing. "
                "Type it like in 2 days at 20:00, or in 50 hours."
            ),
            typed=phrase.quote(unclear[0]),
        )
    found = (
        phrase.take(rf"{words.IN} {_TERMS}{from_now}")
        or phrase.take(rf"{_TERMS} {words.FROM_NOW}")
        or phrase.take(_DAYS)
    )
    if found is None:
        return None
    terms = [_read_term(term) for term in re.findall(_TERM, found["terms"])]
    length = sum((amount * unit for amount, unit in terms), timedelta())
    has_short_unit = any(unit < DAY for _, unit in terms)
    return Span(length, is_exact=has_short_unit or bool(length % DAY))


def _read_term(term: str) -> tuple[float, timedelta]:
    """Returns the amount and the unit of a term such as "an hour and a half"."""
    whole_term, halves = re.subn(f" {words.AND_A_HALF}", "", term)
    parts = re.fullmatch(rf"(?P<amount>{_AMOUNT})(?P<unit>{_UNIT})", whole_term)
    assert parts, "The term was found with the same patterns."
    typed_amount = parts["amount"].strip()
    amount = words.AMOUNTS.get(typed_amount) or float(typed_amount)
    lengths = words.LENGTHS_OF_UNITS.items()
    length = next(length for unit, length in lengths if re.fullmatch(unit, parts["unit"]))
    return amount + halves / 2, length
