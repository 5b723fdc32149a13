"""Ranks, suits and the ways to write them."""

from collections.abc import Iterable
from typing import NamedTuple

ACE = 14
RANKS = range(2, ACE + 1)
SUITS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}
LETTERS = dict(zip(RANKS, "23456789TJQKA", strict=True))
_NAMES = "two three four five six seven eight nine ten jack queen king ace"
NAMES = dict(zip(RANKS, _NAMES.split(), strict=True))


class Card(NamedTuple):
    """A rank, with the ace highest. Pick-a-card's cards have no suit."""

    rank: int
    suit: str = ""

    @property
    def number(self) -> int:
        """What pick-a-card calls it: 1 for the ace, up to 13 for the king."""
        return 1 if self.rank == ACE else self.rank

    @property
    def face(self) -> str:
        """What is printed on it."""
        return "10" if self.rank == 10 else LETTERS[self.rank]

    @property
    def symbol(self) -> str:
        """As people read it: `10♣`."""
        return self.face + SUITS[self.suit] if self.suit else str(self)

    def __str__(self) -> str:
        """As people type it: `Tc`."""
        return LETTERS[self.rank] + self.suit if self.suit else str(self.number)


Cards = tuple[Card, ...]

DECK = tuple(Card(rank, suit) for rank in RANKS for suit in SUITS)
NUMBERED = {card.number: card for card in map(Card, (ACE, *RANKS[:-1]))}
_SPELLINGS = {card: str(card) for card in (*DECK, *NUMBERED.values())}
_SYMBOLS = {card: card.symbol for card in _SPELLINGS}
_CARDS = {spelling: card for card, spelling in _SPELLINGS.items()}


def symbols(cards: Iterable[Card]) -> str:
    return " ".join([_SYMBOLS[card] for card in cards])


def spell(cards: Iterable[Card]) -> str:
    return " ".join([_SPELLINGS[card] for card in cards])


def unspell(spelling: str) -> Cards:
    """The inverse of `spell`. For what people type, see `reading`."""
    return tuple([_CARDS[word] for word in spelling.split()])


def plural(rank: int) -> str:
    return "sixes" if rank == 6 else NAMES[rank] + "s"
