"""Reads the languages other than English from their gettext catalogues, in `bot/locales/`.

A catalogue is named for Discord's code of its language, such as `pt-BR.po`. It is read as it is,
when a server first needs it, so there is nothing to compile. Babel knows each language's numbers
and dates.
"""

import io
import string
from collections.abc import Callable, Mapping
from datetime import date, datetime, time
from functools import cache
from gettext import GNUTranslations
from itertools import product
from pathlib import Path
from typing import NamedTuple

from babel import Locale, dates, numbers
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from bot.poker.language import ENGLISH, Language

FOLDER = Path(__file__).parents[1] / "locales"
# In a catalogue, this context marks the descriptions and choices of slash commands.
COMMAND_CONTEXT = "slash command"
_FORMS_OF_NAMES = list(product(("format", "stand-alone"), ("wide", "abbreviated")))


class Translation(Language, string.Formatter):
    def __init__(self, code: str, catalogue: Catalog) -> None:
        self.code = code
        self.locale = Locale.parse(code, sep="-")
        compiled = io.BytesIO()
        write_mo(compiled, catalogue)
        compiled.seek(0)
        self._sentences = GNUTranslations(compiled)
        self._marks_of_numbers = str.maketrans(
            {
                ",": numbers.get_group_symbol(self.locale),
                ".": numbers.get_decimal_symbol(self.locale),
                "%": self.locale.percent_formats[None].suffix[0] or "%",
            }
        )

    def __reduce__(self) -> tuple[Callable[[str], Language], tuple[str]]:
        """Sends only the code to a worker process, which reads the catalogue for itself."""
        return load, (self.code,)

    def translate(self, english: str, context: str | None) -> str:
        if context:
            return self._sentences.pgettext(context, english)
        return self._sentences.gettext(english)

    def translate_count(self, one: str, many: str, count: int) -> str:
        return self._sentences.ngettext(one, many, abs(count))

    def fill(self, sentence: str, gaps: Mapping[str, object]) -> str:
        return self.vformat(sentence, (), gaps)

    def format_field(self, value: object, format_spec: str) -> str:
        """Writes the value of one gap, for `vformat`."""
        if isinstance(value, int | float):
            return self.figure(value, format_spec)
        return format(value, format_spec)

    def figure(self, number: float, spec: str) -> str:
        return format(number, spec).translate(self._marks_of_numbers)

    def ordinal_form(self, place: int) -> str:
        return self.locale.ordinal_form(place)

    def weekday(self, number: int) -> str:
        return str(dates.get_day_names("wide", locale=self.locale)[number])

    def month(self, number: int) -> str:
        return str(dates.get_month_names("wide", locale=self.locale)[number])

    def names_of_weekday(self, number: int) -> list[str]:
        return [self.locale.days[use][width][number] for use, width in _FORMS_OF_NAMES]

    def names_of_month(self, number: int) -> list[str]:
        return [self.locale.months[use][width][number] for use, width in _FORMS_OF_NAMES]

    def country(self, code: str, in_english: str) -> str:
        return str(self.locale.territories.get(code, in_english))

    def day(self, day: date) -> str:
        return dates.format_date(day, "full", self.locale)

    def short_day(self, day: date) -> str:
        return dates.format_skeleton("MMMd", datetime.combine(day, time()), locale=self.locale)

    def short_day_with_weekday(self, day: date) -> str:
        return dates.format_skeleton("MMMEd", datetime.combine(day, time()), locale=self.locale)

    def time_of_day(self, clock: time) -> str:
        return dates.format_time(clock, "short", locale=self.locale)


class CommandWords(NamedTuple):
    """The little of a catalogue that every start needs, to register the commands."""

    # This is the language's name for itself, from the catalogue's `Language-Team` header.
    own_name: str
    by_english: Mapping[str, str]


@cache
def codes() -> list[str]:
    """Returns the code of each language that has a catalogue."""
    return sorted(file.stem for file in FOLDER.glob("*.po"))


@cache
def load(code: str) -> Language:
    """Returns the language with this code, or English if it has no catalogue."""
    if code not in codes():
        return ENGLISH
    with (FOLDER / f"{code}.po").open("rb") as file:
        return Translation(code, read_po(file))


def nearest_code(wanted: str) -> str:
    """Returns the code that best suits one of Discord's, such as `es-ES` for `es-419`."""
    if wanted in codes():
        return wanted
    for code in codes():
        if code.partition("-")[0] == wanted.partition("-")[0]:
            return code
    return ENGLISH.code


@cache
def command_words(code: str) -> CommandWords:
    """Parses only the commands' entries, so that a server in English starts quickly."""
    header, *entries = (FOLDER / f"{code}.po").read_text("utf-8").split("\n\n")
    of_commands = [entry for entry in entries if f'msgctxt "{COMMAND_CONTEXT}"' in entry]
    catalogue = read_po(io.StringIO("\n\n".join([header, *of_commands])))
    translated = [entry for entry in catalogue if entry.id and entry.string and not entry.fuzzy]
    return CommandWords(
        catalogue.language_team, {str(entry.id): str(entry.string) for entry in translated}
    )
