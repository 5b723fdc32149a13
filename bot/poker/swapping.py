"""Marking cards and swapping them, as in a draw and in a duel."""

from bot.poker.cards import Cards

Marks = int
"""Which of five cards are to go: one bit for each place in the hand."""


def arranged(cards: Cards) -> Cards:
    """As a player holds them: matching ranks first, then from high to low."""
    ranks = [card.rank for card in cards]
    return tuple(sorted(cards, key=lambda card: (-ranks.count(card.rank), -card.rank, card.suit)))


def with_mark(marks: Marks, place: int, going: bool) -> Marks:
    """Sets and never toggles, so that a double click marks once."""
    return marks | 1 << place if going else marks & ~(1 << place)


def places(marks: Marks) -> list[int]:
    return [place for place in range(5) if marks >> place & 1]


def kept(hand: Cards, marks: Marks) -> Cards:
    return tuple(card for place, card in enumerate(hand) if not marks >> place & 1)


def swapped(hand: Cards, marks: Marks, replacements: Cards) -> Cards:
    return arranged((kept(hand, marks) + replacements)[:5])
