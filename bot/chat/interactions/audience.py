"""Decides who sees an answer.

In a server that has chosen `quiet` in /setup, an answer is private unless it says otherwise. A
command says so with the `together` decorator, and a single reply with `Reply.is_shared`. A `Show`
is part of a match, which several people play together, so `quiet` does not affect it.
"""

from enum import Enum, auto


class Audience(Enum):
    CALLER = auto()
    CHANNEL_UNLESS_QUIET = auto()
    CHANNEL = auto()

    def is_private(self, is_server_quiet: bool) -> bool:
        """Returns whether only the caller is to see the answer."""
        if self is Audience.CHANNEL_UNLESS_QUIET:
            return is_server_quiet
        return self is Audience.CALLER
