"""Defines the cards and the deck, and the ways in which a card is written."""

from collections.abc import Iterable
from typing import NamedTuple

ACE = 14
RANKS = range(2, ACE + 1)
SUITS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}
LETTERS = dict(zip(RANKS, "23456789TJQKA", strict=True))
_NAMES = "two three four five six seven eight nine ten jack queen king ace"
NAMES = dict(zip(RANKS, _NAMES.split(), strict=True))


class Card(NamedTuple):
    """A card has a rank from 2 to 14 (the ace) and a suit. In pick-a-card the suit is empty."""

    rank: int
    suit: str = ""

    @property
    def number(self) -> int:
        """Returns the card's number in pick-a-card: 1 for the ace, up to 13 for the king."""
        return 1 if self.rank == ACE else self.rank

    @property
    def face(self) -> str:
        """Returns the rank as it is printed on a card, such as `10` or `K`."""
        return "10" if self.rank == 10 else LETTERS[self.rank]

    @property
    def symbol(self) -> str:
        """Returns the card as people read it, such as `10♣`."""
        return self.face + SUITS[self.suit] if self.suit else str(self)

    def __str__(self) -> str:
        """Returns the card as people type it, such as `Tc`, or its number if it has no suit."""
        return LETTERS[self.rank] + self.suit if self.suit else str(self.number)


Cards = tuple[Card, ...]

DECK = tuple(Card(rank, suit) for rank in RANKS for suit in SUITS)
# These are pick-a-card's thirteen cards, by their numbers.
NUMBERED = {card.number: card for card in map(Card, (ACE, *RANKS[:-1]))}
_SPELLINGS = {card: str(card) for card in (*DECK, *NUMBERED.values())}
_SYMBOLS = {card: card.symbol for card in _SPELLINGS}
_CARDS = {spelling: card for card, spelling in _SPELLINGS.items()}


def symbols(cards: Iterable[Card]) -> str:
    """Returns the cards as people read them, such as `A♠ 10♣`."""
    return " ".join([_SYMBOLS[card] for card in cards])


def spell(cards: Iterable[Card]) -> str:
    """Returns the cards as they are stored, such as `As Tc`."""
    return " ".join([_SPELLINGS[card] for card in cards])


def unspell(spelling: str) -> Cards:
    """Returns the cards that `spell` wrote. Use `reading` for text that a person typed."""
    return tuple([_CARDS[word] for word in spelling.split()])


def plural(rank: int) -> str:
    """Returns the name of a rank in the plural, such as `jacks`."""
    return "sixes" if rank == 6 else NAMES[rank] + "s"
