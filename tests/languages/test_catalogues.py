"""Each catalogue has every text of the source, with the same gaps."""

import re
from functools import cache
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from bot.text import translations
from scripts.catalogues import is_translated, template

each_language = pytest.mark.parametrize("code", translations.codes())
english = cache(template)


@cache
def catalogue(code):
    with (translations.FOLDER / f"{code}.po").open("rb") as file:
        return read_po(file)


def entries(of):
    return {(entry.context, entry.id): entry for entry in of if entry.id}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def gaps(sentence):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(sentence) if name is not None}


def test_the_four_languages_have_catalogues():
    assert {"de", "es-ES", "fr", "pt-BR"} <= set(translations.codes())


@each_language
def test_it_has_every_text_of_the_source_and_no_other(code):
    translated = {key for key, entry in entries(catalogue(code)).items() if is_translated(entry)}
    assert translated == entries(english()).keys(), "Run python -m scripts.catalogues"


@each_language
def test_a_translation_has_the_gaps_of_its_english(code):
    differing = []
    for entry in entries(catalogue(code)).values():
        in_any_form = set().union(*map(gaps, forms(entry.id)))
        in_every_form = set.intersection(*map(gaps, forms(entry.id)))
        if not all(in_every_form <= gaps(form) <= in_any_form for form in forms(entry.string)):
            differing.append(entry.id)
    assert not differing


@each_language
def test_a_translation_keeps_the_commands_and_closes_its_markup(code):
    broken = []
    for entry in entries(catalogue(code)).values():
        commands = set(re.findall(r"(?<![\w}])/[a-z-]{3,}", forms(entry.id)[-1]))
        for form in forms(entry.string):
            has_open_markup = form.count("**") % 2 or form.count("`") % 2
            if has_open_markup or not all(command in form for command in commands):
                broken.append(form)
    assert not broken


@each_language
def test_a_translation_is_no_longer_than_its_context_allows(code):
    too_long = []
    for entry in entries(catalogue(code)).values():
        if limit := re.search(r"at most (\d+) characters", entry.context or ""):
            without_gaps = [re.sub(r"\{.*?\}", "", form) for form in forms(entry.string)]
            too_long += [form for form in without_gaps if len(form) > int(limit[1])]
    assert not too_long
