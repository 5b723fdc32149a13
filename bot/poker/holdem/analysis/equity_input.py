"""Reads the hands or ranges, and the board, that someone asks the equity of."""

import re
from collections import Counter
from contextlib import suppress

from bot.poker.cards import Cards, spell
from bot.poker.holdem.analysis.ranges import Range, is_more_than_cards, read_range
from bot.poker.holdem.seating import SEATS
from bot.poker.reading import card_words, folded, read_card
from bot.poker.refusal import Refusal

_EXAMPLE = "Try: AsAh KdKc"
_BETWEEN_PLAYERS = re.compile(r"(?i)\b(?:vs?|versus|against)\b\.?|[;/|]")
_BETWEEN_HANDS = re.compile(f"{_BETWEEN_PLAYERS.pattern}|[,，、]")
_MARKS = str.maketrans("、–—−", ",---")


def read_ranges(players: str, board: str) -> tuple[list[Range], Cards] | None:
    """None if it names only single hands. Among ranges, a comma joins terms and a space parts."""
    with suppress(Refusal):
        read_position(players, "")
        return None
    text = " ".join(map(folded, _BETWEEN_PLAYERS.sub(" | ", players).split())).replace("10", "t")
    text = re.sub(r" ?([-,]) ?| (?=\+|[cdhs](?![a-z]))", r"\1", text.translate(_MARKS).rstrip("."))
    text = re.sub(r"\b([2-9tjqka][cdhs]) ([2-9tjqka][cdhs])\b", r"\1\2", text)  # As Ks
    written = [
        terms for word in re.split("[ |]", text) if (terms := [*filter(None, word.split(","))])
    ]
    if not any(is_more_than_cards(term) for terms in written for term in terms):
        return None
    if not 2 <= len(written) <= SEATS:
        how = "A comma joins the terms of one range, so put vs between players: QQ+, AK vs 76s"
        raise Refusal(f"Give 2 to {SEATS} players, and that is {len(written)}. {how}")
    return [read_range(terms) for terms in written], _board(board)


def read_position(hands: str, board: str) -> tuple[list[Cards], Cards]:
    written = [_words(text) for text in _BETWEEN_HANDS.split(hands)]
    groups = [sum(words, ()) for words in written]
    cards, dealt = sum(groups, ()), _board(board)
    _require_one_deck(cards + dealt)
    # Cards that were written together must not end up in different hands.
    together = [word for words in written for word in words] + (groups if groups[1:] else [])
    for group in together:
        if len(group) > 1 and (len(group) % 2 or cards.index(group[0]) % 2):
            raise Refusal(f"A hand is 2 cards, and {{}} does not pair up. {_EXAMPLE}", spell(group))
    if len(cards) % 2 or not 2 <= len(cards) // 2 <= SEATS:
        needed = f"2 to {SEATS} hands of 2 cards"
        raise Refusal(f"Give {needed}. The number of cards there is {len(cards)}. {_EXAMPLE}")
    return [cards[start : start + 2] for start in range(0, len(cards), 2)], dealt


def _board(text: str) -> Cards:
    board = sum(_words(text), ())
    _require_one_deck(board)
    if len(board) not in (0, 3, 4, 5):
        raise Refusal(f"A board is 3, 4 or 5 cards, and that is {len(board)}.")
    return board


def _require_one_deck(cards: Cards) -> None:
    if repeated := [card for card, times in Counter(cards).items() if times > 1]:
        raise Refusal("There is one deck, and {} is there twice.", spell(sorted(repeated)))


def _words(text: str) -> list[Cards]:
    return [tuple(map(read_card, word)) for word in card_words(text)]
