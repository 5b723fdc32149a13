"""Gives the bot catalogues of a test's own."""

from contextlib import contextmanager

from babel.messages import Catalog
from babel.messages.pofile import write_po

from bot.text import translations


def write_catalogue(folder, code, translated=()):
    """Writes a catalogue. Each of `translated` is an English text, its context and its words."""
    catalogue = Catalog(code.replace("-", "_"), language_team=f"Language-{code}", fuzzy=False)
    for english, context, words in translated:
        catalogue.add(english, words, context=context)
    with (folder / f"{code}.po").open("wb") as file:
        write_po(file, catalogue, width=0)


@contextmanager
def catalogues_in(folder):
    usual = translations.FOLDER
    use_catalogues(folder)
    try:
        yield
    finally:
        use_catalogues(usual)


def use_catalogues(folder):
    translations.FOLDER = folder
    forget_catalogues()


def forget_catalogues():
    """Has the bot read its catalogues afresh, as it does after a restart."""
    for cached in (translations.codes, translations.load, translations.command_words):
        cached.cache_clear()
