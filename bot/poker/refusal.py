"""Defines the exception that tells a player why something cannot be done."""

from collections.abc import Callable

_MOST_QUOTED_CHARACTERS = 400


class Refusal(Exception):
    """A refusal carries the sentence that the player reads.

    Text that people typed goes in `quoted`, and fills each `{}` of the sentence. It is kept apart
    so that it can be escaped for Discord without escaping the sentence's own formatting.
    """

    def __init__(self, sentence: str, *quoted: str) -> None:
        self.sentence = sentence
        self.quoted = [excerpt(text, _MOST_QUOTED_CHARACTERS) for text in quoted]
        super().__init__(self.worded(str))

    def __reduce__(self) -> tuple[type["Refusal"], tuple[str, ...]]:
        """Lets a refusal be pickled between processes with its quoted text still kept apart."""
        return Refusal, (self.sentence, *self.quoted)

    def worded(self, escape: Callable[[str], str]) -> str:
        """Returns the whole sentence, with each quoted text passed through `escape`."""
        return self.sentence.format(*map(escape, self.quoted))


def excerpt(text: str, most: int = 80) -> str:
    """Returns the text, cut off with an ellipsis if it has more than `most` characters."""
    return text if len(text) <= most else f"{text[:most]}…"
