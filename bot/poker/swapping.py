"""Marks cards and swaps them, for the games of draw and duel."""

from bot.poker.cards import Cards

Marks = int
"""Marks say which of five cards will be swapped. Bit 0 is the first card, and bit 4 the last."""


def arranged(cards: Cards) -> Cards:
    """Sorts cards as a player holds them: matching ranks first, and then from high to low."""
    ranks = [card.rank for card in cards]
    return tuple(sorted(cards, key=lambda card: (-ranks.count(card.rank), -card.rank, card.suit)))


def with_mark(marks: Marks, place: int, going: bool) -> Marks:
    """Marks a card if `going` is true, and otherwise unmarks it. A double click does no harm."""
    bit = 1 << place
    return marks | bit if going else marks & ~bit


def places(marks: Marks) -> list[int]:
    """Returns the places of the marked cards, counting from 0."""
    return [place for place in range(5) if marks & (1 << place)]


def kept(hand: Cards, marks: Marks) -> Cards:
    return tuple(card for place, card in enumerate(hand) if not marks & (1 << place))


def swapped(hand: Cards, marks: Marks, replacements: Cards) -> Cards:
    """Returns the hand with its marked cards replaced by the first of the replacements."""
    return arranged((kept(hand, marks) + replacements)[:5])
