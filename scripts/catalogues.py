"""Brings the catalogues in `bot/locales/` up to date with the sentences in the source.

    python -m scripts.catalogues        updates every catalogue
    python -m scripts.catalogues it     also starts one for Italian

A new or changed sentence gets an empty translation, and one that has gone is removed.
"""

import argparse
import ast
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import discord
from babel import Locale
from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po

import bot
from bot.commands.catalog import commands_on
from bot.config import Settings
from bot.text.translations import COMMAND_CONTEXT, FOLDER

SOURCE = Path(bot.__file__).parent
# These functions mark text for translation. Each takes this many sentences as its first arguments.
MARKERS = {"say": 1, "Sentence": 1, "say_count": 2}
_DEFINES_THE_MARKERS = SOURCE / "poker" / "language.py"


class MarkedText(NamedTuple):
    # This is one sentence, or a singular and a plural.
    english: str | tuple[str, ...]
    context: str | None
    place: str


def marking_calls() -> Iterator[tuple[Path, ast.Call]]:
    for file in sorted(set(SOURCE.rglob("*.py")) - {_DEFINES_THE_MARKERS}):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) in MARKERS:
                yield file, node


def marked_in(file: Path, call: ast.Call) -> MarkedText:
    place = file.relative_to(SOURCE.parent).as_posix()
    options = {keyword.arg: keyword.value for keyword in call.keywords}
    try:
        forms = tuple(map(ast.literal_eval, call.args[: MARKERS[ast.unparse(call.func)]]))
        context = ast.literal_eval(options["context"]) if "context" in options else None
    except ValueError:
        raise SystemExit(f"{place}:{call.lineno}: mark a plain string with named gaps.") from None
    return MarkedText(forms[0] if len(forms) == 1 else forms, context, place)


def command_texts() -> Iterator[MarkedText]:
    """Yields the descriptions and choices that Discord shows in its list of commands."""
    for command in commands_on(Settings()):
        yield MarkedText(command.description, COMMAND_CONTEXT, f"/{command.name}")
        for option in command.parameters:
            place = f"/{command.name}:{option.display_name}"
            yield MarkedText(option.description, COMMAND_CONTEXT, place)
            # Each language is offered under its own name for itself.
            if option.name != "language":
                for choice in option.choices:
                    yield MarkedText(choice.name, COMMAND_CONTEXT, place)


def template() -> Catalog:
    """Returns a catalogue of every English text, with no translations."""
    catalogue = Catalog()
    calls = sorted(marking_calls(), key=lambda found: (found[0], found[1].lineno))
    for text in [*command_texts(), *(marked_in(file, call) for file, call in calls)]:
        catalogue.add(text.english, context=text.context, locations=[(text.place, 0)])
    return catalogue


def update(file: Path, english: Catalog) -> None:
    if file.exists():
        with file.open("rb") as opened:
            catalogue = read_po(opened)
    else:
        locale = Locale.parse(file.stem, sep="-")
        own_name = str(locale.language_name).capitalize()
        catalogue = Catalog(
            locale, header_comment="", project="pokerbot", language_team=own_name, fuzzy=False
        )
    catalogue.update(english, no_fuzzy_matching=True, update_creation_date=False)
    with file.open("wb") as opened:
        write_po(opened, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    missing = [entry for entry in catalogue if entry.id and not is_translated(entry)]
    print(f"{file.name}: {len(catalogue)} texts, of which {len(missing)} are still to translate")


def is_translated(entry: Message) -> bool:
    forms = [entry.string] if isinstance(entry.string, str) else entry.string
    return forms is not None and all(forms) and not entry.fuzzy


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.catalogues")
    codes = [locale.value for locale in discord.Locale]
    parser.add_argument("new", nargs="?", choices=codes, help="Discord's code of a new language")
    new = parser.parse_args().new
    files = set(FOLDER.glob("*.po"))
    if new:
        files.add(FOLDER / f"{new}.po")
    english = template()
    for file in sorted(files):
        update(file, english)


if __name__ == "__main__":
    main()
