"""A typed phrase, from which readers take the words that they understand."""

import re
import unicodedata

from bot.leagues.when import words
from bot.poker.language import ENGLISH, Sentence, spoken
from bot.poker.reading import tidy
from bot.poker.refusal import Refusal
from bot.poker.typed_words import quoted

_UNREAD = Sentence(
    "I cannot read {words} as a day or a time in {typed}. "
    "Type it like friday 8pm, 15 jan 20:00, in 2 hours or every other friday 8pm."
)
_PLAIN_PUNCTUATION = str.maketrans(
    {
        **dict.fromkeys(",;()!?`", " "),
        **dict.fromkeys("\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}", "-"),
        "\N{RIGHT SINGLE QUOTATION MARK}": "'",
        "@": f" {words.AT} ",
    }
)
_DOT_AFTER_WORD = re.compile(r"(?<=[a-z])\.(?!\S)")
# This matches a moment in ISO 8601, such as "2027-01-15t20:00:00.000+01:00".
_ISO_MOMENT = re.compile(
    r"(?P<day>\d{4}-\d\d-\d\d)(?:t| (?=\d\d:\d\d[:+z]))(?P<time>\d\d:\d\d)(?::\d\d(?:\.\d+)?)?"
    r"(?P<zone>z|[+-]\d\d(?::?\d\d)?)?(?!\S)"
)


class Nonsense(Refusal):
    """Refuses words that do not fit together.

    If what was typed has another translation that does make sense, `read_start` takes that one.
    """


class Phrase:
    def __init__(self, text: str, as_typed: str | None = None) -> None:
        """`as_typed` is what a refusal quotes, if that is not the text itself."""
        self.quoted = quoted(tidy(as_typed or text))
        self._typed = normalised(as_typed or text)
        # Taking words splits a run in two, so the words on either side never become neighbours.
        self._unread_runs = [normalised(text)]

    def find(self, pattern: str) -> re.Match[str] | None:
        """Returns the first match of whole unread words, and leaves them unread."""
        for run in self._unread_runs:
            if found := re.search(rf"(?<!\S)(?:{pattern})(?!\S)", run):
                return found
        return None

    def take(self, pattern: str) -> re.Match[str] | None:
        """Returns the first match of whole unread words, and marks them as read."""
        found = self.find(pattern)
        if found:
            run = found.string
            index = self._unread_runs.index(run)
            self._unread_runs[index : index + 1] = [run[: found.start()], run[found.end() :]]
        return found

    def quote(self, part: str) -> str:
        """Quotes a part of the phrase, or all that was typed if the part is a translation."""
        was_typed = spoken() is ENGLISH or part in self._typed
        return quoted(part) if was_typed else self.quoted

    def require_all_read(self) -> None:
        """Raises a `Refusal` that names the words that no reader has understood."""
        all_unread = " ".join(self._unread_runs).split()
        unread = [word for word in all_unread if word not in words.FILLERS]
        if not unread:
            return
        if spoken() is not ENGLISH:
            unread = [word for word in unread if word in self._typed.split()]
        named = quoted(" ".join(unread)) if unread else self.quoted
        raise Nonsense(_UNREAD(), words=named, typed=self.quoted)


def normalised(text: str) -> str:
    """Returns the text in lower case, with plain punctuation and single spaces."""
    lowered = unicodedata.normalize("NFKC", tidy(text)).lower()
    plain = _DOT_AFTER_WORD.sub("", lowered.translate(_PLAIN_PUNCTUATION))
    return _ISO_MOMENT.sub(_in_separate_words, " ".join(plain.split()))


def _in_separate_words(iso_moment: re.Match[str]) -> str:
    day, time, zone = iso_moment.groups()
    # The seconds show that "10:30" is on the 24-hour clock.
    if zone is None:
        return f"{day} {time}:00"
    return f"{day} {time}:00 utc{zone.removeprefix('z')}"
