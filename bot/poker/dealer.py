"""Turns a seed into cards that anyone can check. docs/fairness.md specifies it."""

import hashlib
import hmac
from collections.abc import Callable
from itertools import count

from bot.poker.cards import DECK, Cards

SEED_BYTES = 32

Below = Callable[[int], int]
"""A source of chance: given n, a uniform whole number from 0 to n - 1."""


def commitment(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()[:32]


def fair_source(seed: bytes, interaction_id: int | str) -> Below:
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
    """The first 20 cards: two hands, and five replacements for each."""
    deck, below = list(DECK), fair_source(seed, interaction_id)
    return tuple(deck.pop(below(len(deck))) for _ in range(20))
