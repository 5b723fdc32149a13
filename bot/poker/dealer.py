"""Turns a seed into cards in a way that anyone can check, as docs/fairness.md specifies."""

import hashlib
import hmac
from collections.abc import Callable
from itertools import count

from bot.poker.cards import DECK, Cards

SEED_BYTES = 32

Below = Callable[[int], int]
"""A source of chance takes n, and returns a whole number from 0 to n - 1, each equally likely."""


def commitment(seed: bytes) -> str:
    """Returns the hash that is shown before play, to prove later that the seed is unchanged."""
    return hashlib.sha256(seed).hexdigest()[:32]


def fair_source(seed: bytes, interaction_id: int | str) -> Below:
    """Returns a source of chance whose numbers are decided by the seed and the id alone."""
    stream = (
        byte
        for block in count()
        for byte in hmac.digest(seed, f"{interaction_id}:{block}".encode(), "sha256")
    )

    def below(n: int) -> int:
        if not 1 <= n <= 256:
            raise ValueError(f"one byte gives a number below n for n from 1 to 256, and not {n}")
        # Bytes past the last whole multiple of n would favour the low numbers.
        while (byte := next(stream)) >= 256 - 256 % n:
            pass
        return byte % n

    return below


def top_of_deck(seed: bytes, interaction_id: int) -> Cards:
    """Returns the first 20 cards of the deck: two hands, and five replacements for each."""
    deck = list(DECK)
    below = fair_source(seed, interaction_id)
    return tuple(deck.pop(below(len(deck))) for _ in range(20))
