"""The one way to tell a player no."""

from collections.abc import Callable


class Refusal(Exception):
    """Carries the sentence that the player reads.

    What people typed goes in `quoted` and fills each `{}`, so that Discord can escape it alone.
    """

    def __init__(self, sentence: str, *quoted: str) -> None:
        self.sentence, self.quoted = sentence, quoted
        super().__init__(self.worded(str))

    def worded(self, escape: Callable[[str], str]) -> str:
        return self.sentence.format(*map(escape, self.quoted))
