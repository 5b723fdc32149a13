"""The one way to tell a player no."""

from collections.abc import Callable

_MOST_QUOTED = 400  # characters


class Refusal(Exception):
    """Carries the sentence that the player reads.

    What people typed goes in `quoted` and fills each `{}`, so that Discord can escape it alone.
    """

    def __init__(self, sentence: str, *quoted: str) -> None:
        self.sentence, self.quoted = sentence, [excerpt(text, _MOST_QUOTED) for text in quoted]
        super().__init__(self.worded(str))

    def __reduce__(self) -> tuple[type["Refusal"], tuple[str, ...]]:
        """To come back from another process with what was typed still apart."""
        return Refusal, (self.sentence, *self.quoted)

    def worded(self, escape: Callable[[str], str]) -> str:
        return self.sentence.format(*map(escape, self.quoted))


def excerpt(text: str, most: int = 80) -> str:
    return text if len(text) <= most else f"{text[:most]}…"
