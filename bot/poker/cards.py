"""Defines the cards and the deck, and the ways in which a card is written."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.poker.language import Sentence

ACE = 14
RANKS = range(2, ACE + 1)
SUITS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}
LETTERS = dict(zip(RANKS, "23456789TJQKA", strict=True))
_SINGULARS = {
    2: Sentence("two", context="rank of one card"),
    3: Sentence("three", context="rank of one card"),
    4: Sentence("four", context="rank of one card"),
    5: Sentence("five", context="rank of one card"),
    6: Sentence("six", context="rank of one card"),
    7: Sentence("seven", context="rank of one card"),
    8: Sentence("eight", context="rank of one card"),
    9: Sentence("nine", context="rank of one card"),
    10: Sentence("ten", context="rank of one card"),
    11: Sentence("jack", context="rank of one card"),
    12: Sentence("queen", context="rank of one card"),
    13: Sentence("king", context="rank of one card"),
    ACE: Sentence("ace", context="rank of one card"),
}
_PLURALS = {
    2: Sentence("twos", context="rank of several cards"),
    3: Sentence("threes", context="rank of several cards"),
    4: Sentence("fours", context="rank of several cards"),
    5: Sentence("fives", context="rank of several cards"),
    6: Sentence("sixes", context="rank of several cards"),
    7: Sentence("sevens", context="rank of several cards"),
    8: Sentence("eights", context="rank of several cards"),
    9: Sentence("nines", context="rank of several cards"),
    10: Sentence("tens", context="rank of several cards"),
    11: Sentence("jacks", context="rank of several cards"),
    12: Sentence("queens", context="rank of several cards"),
    13: Sentence("kings", context="rank of several cards"),
    ACE: Sentence("aces", context="rank of several cards"),
}
# These are always in English, for reading what was typed and for other programs.
NAMES = {rank: name.english for rank, name in _SINGULARS.items()}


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


def singular(rank: int) -> str:
    """Returns the name of a rank in the spoken language, such as `jack`."""
    return _SINGULARS[rank]()


def plural(rank: int) -> str:
    """Returns the name of a rank in the plural, such as `jacks`."""
    return _PLURALS[rank]()
