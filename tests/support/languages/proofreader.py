"""Reads all that members are shown, for words that are not in their language or do not fit."""

import re
import sys
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from PIL.ImageFont import FreeTypeFont

from bot.poker.language import ENGLISH, spoken
from bot.text import translations
from tests.support.languages.tracing import OPEN_GAP, as_shown, codes_in, in_english, untranslated
from tests.support.standin import api, shapes
from tests.support.standin.shapes import Reply, walk

_LONGEST_NAME = 32
# These fields of a request hold something that a member reads.
_WORDED = "content", "title", "description", "name", "value", "text", "label", "placeholder"
_SAME_IN_EVERY_LANGUAGE = re.compile(
    r"""
    Player\d+(?:x|\\?_)* | \bP[layer\dx_]*…            # a member's name, whole or cut short
    | <(?:[@#]&?\d+|t:\d+(?::\w)?)> | https?://[^\s)]+  # Discord's markup, and links
    | (?<!\w)/[a-z][a-z-]*(?:\ \w+:\w*)*                # a command with its options
    | `pokerbot\ [^`]*`                                 # a command for the terminal
    | \b[0-9a-f]{8,}\b                                  # a seed or a commitment
    | \b(?:(?:10|[2-9TJQKA])[cdhso]?)+\b                # cards and ranges
    | \bUTC\b | (?:Europe/)?Berlin | (?:America/)?New[_ ]York
    | [\w-]+\.(?:phhs|txt|csv)                          # a file's name
    | a\ misdeal | [Zz]zz | 1\.200                         # what the tests type
    """,
    re.VERBOSE,
)
_WORD_OR_ENGLISH_NUMBER = re.compile(r"[^\W\d_]+|\d[,.]\d|\d%")
# These are Discord's limits on the fields of a request, beyond those of `shapes.too_big`.
_MOST_BY_COMPONENT_TYPE = {
    2: {"label": 80},
    4: {"placeholder": 100},
    18: {"label": 45},
    **{menu: {"placeholder": 150} for menu in (3, 5, 6, 8)},
}


class Proofreader:
    """`code_by_server` has each server's language. Every other server must be shown English."""

    def __init__(self, code_by_server):
        self.code_by_server = code_by_server
        self.faults = set()
        self.on_fault = self.faults.add
        self._texts_read = set()

    def read_request(self, server_id, body, files):
        code = self.code_by_server.get(server_id, ENGLISH.code)
        for text in [*_texts_of(body), *_headings_of(files)]:
            self.read(text, code)
        for text, most in _limited_texts(body):
            if len(as_shown(text)) > most:
                self.on_fault(f"{as_shown(text)!r} has more than {most} characters")

    def read(self, text, code):
        if (text, code) in self._texts_read:
            return
        self._texts_read.add((text, code))
        if others := codes_in(text) - {code}:
            self.on_fault(f"{sorted(others)} is shown in place of {code}: {in_english(text)!r}")
        elif gap := OPEN_GAP.search(as_shown(text)):
            self.on_fault(f"{gap[0]} was never filled in {in_english(text)!r}")
        elif code != ENGLISH.code:
            rest = _SAME_IN_EVERY_LANGUAGE.sub(" ", untranslated(text))
            # Each language goes by its own name for itself.
            rest = rest.replace(translations.command_words(code).own_name, "")
            if words := _WORD_OR_ENGLISH_NUMBER.findall(rest):
                self.on_fault(f"{' '.join(words)!r} is not translated in {in_english(text)!r}")


@contextmanager
def proofreading(host, code_by_server, *, names_end_in="x"):
    """Yields the host's proofreader. Meanwhile its messages read as English, and names are long."""
    proofreader = Proofreader(code_by_server)
    text, controls = Reply.text.fget, Reply.controls.fget
    draw, measure = FreeTypeFont.getmask2, FreeTypeFont.getlength

    def read_and_draw(font, words, *arguments, **named):
        # One character is drawn by itself only to learn whether the font has it.
        if len(words) > 1 and spoken() is not ENGLISH:
            proofreader.read(words, spoken().code)
        return draw(font, as_shown(words), *arguments, **named)

    replacements = [
        (host, "on_shown", proofreader.read_request),
        (shapes, "name_of", lambda who: f"Player{who}".ljust(_LONGEST_NAME, names_end_in)),
        (api, "too_big", lambda body: shapes.too_big(_each_text(as_shown, body))),
        (Reply, "text", property(lambda reply: in_english(text(reply)))),
        (Reply, "controls", property(lambda reply: _each_text(in_english, controls(reply)))),
        (FreeTypeFont, "getmask2", read_and_draw),
        (FreeTypeFont, "getlength", lambda font, words: measure(font, as_shown(words))),
    ]
    forget_pictures()
    with ExitStack() as patches:
        for replacement in replacements:
            patches.enter_context(patch.object(*replacement))
        yield proofreader


def forget_pictures():
    """Empties the caches of pictures, so that their words are drawn again."""
    modules = [each for name, each in sys.modules.items() if name.startswith("bot.pictures.")]
    for module in modules:
        for cached in vars(module).values():
            if hasattr(cached, "cache_clear"):
                cached.cache_clear()


def _each_text(change, node):
    if isinstance(node, dict):
        return {key: _each_text(change, value) for key, value in node.items()}
    if isinstance(node, list):
        return [_each_text(change, value) for value in node]
    return change(node) if isinstance(node, str) else node


def _texts_of(body):
    for part in walk(body):
        # An option's value is for the bot, and only the value of an embed's field is shown.
        keys = [key for key in (*_WORDED, "location") if key != "value" or "inline" in part]
        yield from (part[key] for key in keys if isinstance(part.get(key), str))


def _headings_of(files):
    """Yields the first line of each spreadsheet. Other downloads are for programs, in English."""
    for name, content in files:
        if name.endswith(".csv"):
            yield content.decode("utf-8-sig").splitlines()[0]


def _limited_texts(body):
    """Yields texts, each with the most characters that Discord allows it."""
    limited = [(body, {"title": 45, "name": 100, "description": 1000})]
    limited += [(each, {"description": 1024}) for each in body.get("attachments") or ()]
    limited += [(each, {"name": 100}) for each in body.get("choices") or ()]
    for part in walk(body.get("components")):
        limited.append((part, _MOST_BY_COMPONENT_TYPE.get(part.get("type"), {"label": 100})))
    for part, most_by_key in limited:
        yield from ((part[key], most) for key, most in most_by_key.items() if part.get(key))
