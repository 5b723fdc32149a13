"""Words every sentence in the language that is being spoken.

The English stays in the source, and `say` looks up its translation. One language is *spoken* for
the length of a command, a job or the drawing of a match, so no function has to pass it on. It is
English unless `speaking` says otherwise, which is why the terminal and other programs get English.

A sentence is whole, and has named gaps. A number's format goes in its gap, as in an f-string, and
is adapted to the language:

    say("{name} wins {chips:,}.", name="Ann", chips=1500)

`bot/text/translations.py` has the other languages.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import date, time
from typing import TypeVar

T = TypeVar("T")

# The `calendar` module has these too, but in whichever language the computer is set to.
_WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()  # noqa: SIM905
_MONTHS = (  # noqa: SIM905
    "January February March April May June July August September October November December"
).split()


class Language:
    """This is English. Every other language is a subclass that reads a catalogue."""

    # This is Discord's code for the language.
    code = "en-US"

    def translate(self, english: str, context: str | None) -> str:
        return english

    def translate_count(self, one: str, many: str, count: int) -> str:
        return one if count == 1 else many

    def fill(self, sentence: str, gaps: Mapping[str, object]) -> str:
        return sentence.format_map(gaps)

    def figure(self, number: float, spec: str) -> str:
        """Returns a number in a format of Python's, such as `,` or `.1%`."""
        return format(number, spec)

    @property
    def thousands_mark(self) -> str:
        """Returns what stands between groups of digits, such as the comma of `1,000`."""
        return self.figure(1000, ",").strip("10")

    def ordinal_form(self, place: int) -> str:
        """Returns Unicode's name for the form that a place takes, such as `two` for 22nd."""
        if place % 100 in (11, 12, 13):
            return "other"
        return {1: "one", 2: "two", 3: "few"}.get(place % 10, "other")

    def weekday(self, number: int) -> str:
        """Returns the name of a weekday, with Monday as 0."""
        return _WEEKDAYS[number]

    def month(self, number: int) -> str:
        """Returns the name of a month, with January as 1."""
        return _MONTHS[number - 1]

    def names_of_weekday(self, number: int) -> list[str]:
        """Returns the full and short names by which a weekday may be typed."""
        return [self.weekday(number)]

    def names_of_month(self, number: int) -> list[str]:
        """Returns the full and short names by which a month may be typed."""
        return [self.month(number)]

    def country(self, code: str, in_english: str) -> str:
        """Returns the name of the country that has a code such as `BR`."""
        return in_english

    def day(self, day: date) -> str:
        """Returns a whole date, such as `Friday 8 January 2027`."""
        return f"{_WEEKDAYS[day.weekday()]} {day.day} {_MONTHS[day.month - 1]} {day.year}"

    def short_day(self, day: date) -> str:
        """Returns a date such as `8 Jan`."""
        return f"{day.day} {_MONTHS[day.month - 1][:3]}"

    def short_day_with_weekday(self, day: date) -> str:
        """Returns a date such as `Fri 8 Jan`."""
        return f"{_WEEKDAYS[day.weekday()][:3]} {self.short_day(day)}"

    def time_of_day(self, clock: time) -> str:
        """Returns a time such as `8:30 pm`."""
        hour = clock.hour % 12
        if hour == 0:
            hour = 12
        half = "am" if clock.hour < 12 else "pm"
        return f"{hour}:{clock.minute:02} {half}"


ENGLISH = Language()
_spoken = ContextVar("spoken", default=ENGLISH)


def spoken() -> Language:
    return _spoken.get()


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Has the block, and every task that it starts, word things in this language."""
    previous = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(previous)


def call_in(language: Language, work: Callable[[], T]) -> T:
    """Does work in a language. A thread or another process does not inherit the spoken one."""
    with speaking(language):
        return work()


def say(english: str, /, *, context: str | None = None, **gaps: object) -> str:
    """Returns a sentence in the spoken language, with its gaps filled.

    `context` tells translators what a short text means, and keeps apart two meanings of one word.
    """
    language = spoken()
    sentence = language.translate(english, context)
    if not gaps:
        return sentence
    return language.fill(sentence, _Gaps(gaps))


def say_count(one: str, many: str, count: int, /, **gaps: object) -> str:
    """Returns the form of a sentence that suits a number, which fills the gap `count`."""
    language = spoken()
    sentence = language.translate_count(one, many, count)
    return language.fill(sentence, _Gaps(gaps, count=count))


@dataclass(frozen=True)
class Sentence:
    """Holds a sentence that is written before its reader is known, as in a constant or a table.

    Calling it says it.
    """

    english: str
    context: str | None = None

    def __call__(self, **gaps: object) -> str:
        return say(self.english, context=self.context, **gaps)


class _Gaps(dict[str, object]):
    """Leaves a gap open if it has no value, so that a `Refusal` can put typed text there."""

    def __missing__(self, name: str) -> str:
        return f"{{{name}}}"
