"""Reads the hands or ranges, and the board, that someone asks the equity of."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.poker.cards import DECK, Cards, spell
from bot.poker.holdem.analysis.ranges import Range, is_more_than_cards, read_range
from bot.poker.holdem.seating import SEATS
from bot.poker.holdem.variant import HOLDEM, OMAHA, VARIANTS, Variant
from bot.poker.reading import card_words, folded, read_card, tidy
from bot.poker.refusal import Refusal

_EXAMPLE = "Try: AsAh KdKc"
_BETWEEN_PLAYERS = re.compile(r"(?i)\b(?:vs?|versus|against)\b\.?|[;/|]")
_BETWEEN_HANDS = re.compile(f"{_BETWEEN_PLAYERS.pattern}|[,，、]")
_IN_BRACKETS = re.compile(r"\[([0-9.]+)\]([^\[\]]*)\[/\1\]")
_CARD = "(?:10|[2-9tjqka])[cdhs♣♦♥♠]\ufe0f?"
_NAMED_BOARD = re.compile(r"(?i)(?P<hands>.+?)\s(?:on|board:?)\s(?P<board>.+)")
# Three to five cards in one word, or three or five apart after a word of more than one.
_BOARD_AT_END = re.compile(
    rf"(?i)(?P<hands>.*?(?:\S{{4}}|(?<!\S)(?!{_CARD}[\s,])\S+))[\s,]+"
    rf"(?P<board>(?:{_CARD}){{3,5}}|{_CARD}(?:\s{_CARD}\s{_CARD}){{1,2}})\s*"
)
_MARKS = str.maketrans("、–—−", ",---")


class Question(NamedTuple):
    ranges: list[Range]  # or else
    holes: list[Cards]
    board: Cards
    dead: Cards
    has_board_inline: bool  # typed after the hands, so that an answer should say it back

    @property
    def variant(self) -> Variant:
        held = len(self.holes[0]) if self.holes else HOLDEM.hole_cards
        return next(variant for variant in VARIANTS if variant.hole_cards == held)


def read_question(players: Sequence[str], board: str, dead: str = "") -> Question:
    """`players` are one text, or the words of a command line."""
    players, inline = _without_board(players)
    if inline and tidy(board):
        raise Refusal("There are two boards: {} and {}. Give one.", inline, tidy(board))
    gone, holes, board = sum(_words(dead), ()), list[Cards](), inline or board
    ranges, dealt = read_ranges(" ".join(players), board) or ([], ())
    if not ranges:
        holes, dealt = read_position(", ".join(players), board)
    _require_one_deck(sum(holes, dealt + gone))
    needed = len(sum(holes, gone)) + 2 * len(ranges) + 5
    if needed > len(DECK):
        raise Refusal("With so many dead cards, the deck would run out. Give fewer.")
    return Question(ranges, holes, dealt, gone, bool(inline))


def read_ranges(players: str, board: str) -> tuple[list[Range], Cards] | None:
    """None if it names only single hands. Among ranges, a comma joins terms and a space parts."""
    with suppress(Refusal):
        read_position(players, "")
        return None
    players = _BETWEEN_PLAYERS.sub(" | ", _IN_BRACKETS.sub(_as_weights, players))
    text = " ".join(map(folded, players.split())).translate(_MARKS).rstrip(".")
    text = re.sub(r" ?([-,:@]) ?| (?=[+%]|[cdhs](?![a-z]))", r"\1", text)
    text = re.sub(rf"\b({_CARD}) ({_CARD})\b", r"\1\2", text)  # As Ks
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
    if holes := _as_omaha(written):
        return holes, dealt
    # Cards that were written together must not end up in different hands.
    together = [word for words in written for word in words] + (groups if groups[1:] else [])
    for group in together:
        if len(group) > 1 and (len(group) % 2 or cards.index(group[0]) % 2):
            raise Refusal(f"A hand is 2 cards, and {{}} does not pair up. {_EXAMPLE}", spell(group))
    if len(cards) % 2 or not 2 <= len(cards) // 2 <= SEATS:
        needed = f"2 to {SEATS} hands of 2 cards"
        raise Refusal(f"Give {needed}. The number of cards there is {len(cards)}. {_EXAMPLE}")
    return [cards[start : start + 2] for start in range(0, len(cards), 2)], dealt


def _as_omaha(written: list[list[Cards]]) -> list[Cards] | None:
    """If each word, or each part between commas, is four cards."""
    for holes in (
        [word for words in written for word in words],
        [sum(w, ()) for w in written if w],
    ):
        if holes[1:] and all(len(hole) == OMAHA.hole_cards for hole in holes):
            if len(holes) > SEATS:
                raise Refusal(f"Give 2 to {SEATS} hands, and that is {len(holes)}.")
            return holes
    return None


def _without_board(players: Sequence[str]) -> tuple[list[str], str]:
    """And the board that follows them, if there is one."""
    text = " ".join(players)
    found = _NAMED_BOARD.fullmatch(text) or _BOARD_AT_END.fullmatch(text)
    if found is None:
        return list(players), ""
    hands, cards = found["hands"].rstrip(" ,"), found["board"]
    if found.re is _NAMED_BOARD or _is_among_ranges(hands):
        return [hands], cards
    sizes = [len(word) for word in _words(cards)], {len(word) for word in _words(hands)}
    if sizes == ([4], {2}) and len(_words(hands)) > 1:
        doubt = (
            "{} could be a board or two hands. Put `on` before a board, or a space between hands."
        )
        raise Refusal(doubt, cards)
    is_board = sum(sizes[0]) != 4 and sizes[1] <= {2, 4} and len(sum(_words(hands), ())) >= 4
    return ([hands], cards) if is_board else (list(players), "")


def _is_among_ranges(hands: str) -> bool:
    return any(map(is_more_than_cards, re.split(r"[\s,\]]+", hands.lower())))


def _as_weights(found: re.Match[str]) -> str:
    """`[50]QQ,KK[/50]`"""
    return ",".join(f"{term}@{found[1]}" for term in re.findall(r"[^\s,]+", found[2]))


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
