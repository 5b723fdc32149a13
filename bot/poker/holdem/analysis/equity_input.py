"""Reads the hands and the board that someone asks the equity of."""

import re

from bot.poker.cards import Cards, spell
from bot.poker.holdem.seating import SEATS
from bot.poker.reading import card_words, read_card
from bot.poker.refusal import Refusal

_EXAMPLE = "Try: AsAh KdKc"
_BETWEEN_HANDS = re.compile(r"(?i)\b(?:vs?|versus|against)\b\.?|[,;，、/|]")


def read_position(hands: str, board: str) -> tuple[list[Cards], Cards]:
    written = [_words(text) for text in _BETWEEN_HANDS.split(hands)]
    groups = [sum(words, ()) for words in written]
    cards, dealt = sum(groups, ()), sum(_words(board), ())
    if repeated := {card for card in cards + dealt if (cards + dealt).count(card) > 1}:
        raise Refusal("There is one deck, and {} is there twice.", spell(sorted(repeated)))
    # Cards that were written together must not end up in different hands.
    together = [word for words in written for word in words] + (groups if groups[1:] else [])
    for group in together:
        if len(group) > 1 and (len(group) % 2 or cards.index(group[0]) % 2):
            raise Refusal(f"A hand is 2 cards, and {{}} does not pair up. {_EXAMPLE}", spell(group))
    if len(cards) % 2 or not 2 <= len(cards) // 2 <= SEATS:
        needed = f"2 to {SEATS} hands of 2 cards"
        raise Refusal(f"Give {needed}. The number of cards there is {len(cards)}. {_EXAMPLE}")
    if len(dealt) not in (0, 3, 4, 5):
        raise Refusal(f"A board is 3, 4 or 5 cards, and that is {len(dealt)}.")
    return [cards[start : start + 2] for start in range(0, len(cards), 2)], dealt


def _words(text: str) -> list[Cards]:
    return [tuple(map(read_card, word)) for word in card_words(text)]
