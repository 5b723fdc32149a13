"""Defines the exception that tells a player why something cannot be done."""

import re
from collections.abc import Callable
from functools import partial

_MOST_QUOTED_CHARACTERS = 400
_GAP = re.compile(r"\{(\w+)\}")


class Refusal(Exception):
    """A refusal carries the sentence that the player reads.

    Text that people typed is kept apart, so that it can be escaped for Discord without escaping
    the sentence's own formatting. It goes in `quoted`, and fills the gaps that `say` left open:

        Refusal(say("I do not know the card {typed}."), typed=text)
    """

    def __init__(self, sentence: str, /, **quoted: str) -> None:
        self.sentence = sentence
        self.quoted = {gap: excerpt(text, _MOST_QUOTED_CHARACTERS) for gap, text in quoted.items()}
        super().__init__(self.worded(str))

    def __reduce__(self) -> tuple[Callable[[str], "Refusal"], tuple[str]]:
        """Lets a refusal be pickled between processes with its quoted text still kept apart."""
        return partial(Refusal, **self.quoted), (self.sentence,)

    def worded(self, escape: Callable[[str], str]) -> str:
        """Returns the whole sentence, with each quoted text passed through `escape`."""
        escaped = {gap: escape(text) for gap, text in self.quoted.items()}
        return _GAP.sub(lambda gap: escaped.get(gap[1], gap[0]), self.sentence)


def excerpt(text: str, most: int = 80) -> str:
    """Returns the text, cut off with an ellipsis if it has more than `most` characters."""
    return text if len(text) <= most else f"{text[:most]}…"
