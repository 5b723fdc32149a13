"""Reads a question about equity: the players' hands or ranges, the board and any dead cards.

People type these in many ways. A board that follows the hands is split off first. The rest is read
as ranges if it uses their notation, and otherwise as single hands. Text that could mean two things
is refused, with advice on how to write it.
"""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.poker.cards import DECK, Cards, spell
from bot.poker.holdem.analysis.ranges import Range, is_more_than_cards, read_range
from bot.poker.holdem.seating import SEATS
from bot.poker.holdem.variant import HOLDEM, OMAHA, VARIANTS, Variant
from bot.poker.language import say, say_count
from bot.poker.reading import card_words, folded, read_card, tidy
from bot.poker.refusal import Refusal

_BETWEEN_PLAYERS = re.compile(r"(?i)\b(?:vs?|versus|against)\b\.?|[;/|]")
_BETWEEN_HANDS = re.compile(f"{_BETWEEN_PLAYERS.pattern}|[,，、]")
# Among hands, one of these could mark a player, a board or a range.
_UNCLEAR_MARK = re.compile(r"[\[(（［【+＋&]")
# This matches weights in the form `[50]QQ,KK[/50]`.
_IN_BRACKETS = re.compile(r"\[([0-9.]+)\]([^\[\]]*)\[/\1\]")
_CARD = "(?:10|[2-9tjqka])[cdhs♣♦♥♠]\ufe0f?"
_NAMED_BOARD = re.compile(r"(?i)(?P<hands>.+?)\s(?:on|board:?)\s(?P<board>.+)")
# A board that is not named is three to five cards in one word, or three or five separate cards. It
# must follow a word that is more than a single card.
_BOARD_AT_END = re.compile(
    rf"(?i)(?P<hands>.*?(?:\S{{4}}|(?<!\S)(?!{_CARD}[\s,])\S+))[\s,]+"
    rf"(?P<board>(?:{_CARD}){{3,5}}|{_CARD}(?:\s{_CARD}\s{_CARD}){{1,2}})\s*"
)
_PLAIN_PUNCTUATION = str.maketrans("、–—−", ",---")
# This matches the spaces around a range's punctuation, and a space before a suit.
_SPACE_INSIDE_RANGE = re.compile(r" ?([-,:@]) ?| (?=[+%]|[cdhs](?![a-z]))")
_TWO_CARDS_APART = re.compile(rf"\b({_CARD}) ({_CARD})\b")


class Question(NamedTuple):
    """A question has either `ranges` or `holes`, with an item for each player."""

    ranges: list[Range]
    holes: list[Cards]
    board: Cards
    dead: Cards
    # This is true if the board was typed after the hands. The answer then says how it was read.
    has_board_inline: bool
    # This is true if only one hand was given. Its opponent is then any hand, as the answer says.
    is_against_any: bool

    @property
    def variant(self) -> Variant:
        held = len(self.holes[0]) if self.holes else HOLDEM.hole_cards
        return next(variant for variant in VARIANTS if variant.hole_cards == held)


def read_question(players: Sequence[str], board: str, dead: str = "") -> Question:
    """Reads a question, or refuses it. `players` holds one text, or a command line's words."""
    players, inline_board = _split_off_board(players)
    if inline_board:
        if tidy(board):
            raise Refusal(
                say("There are two boards: {first} and {second}. Give one."),
                first=inline_board,
                second=tidy(board),
            )
        board = inline_board
    dead_cards = _joined(_read_words(dead))
    only_hand = _only_hand(" ".join(players))
    if only_hand:
        players = [only_hand, "any"]
    ranges: list[Range] = []
    holes: list[Cards] = []
    if ranges_and_board := read_ranges(" ".join(players), board):
        ranges, board_cards = ranges_and_board
    else:
        holes, board_cards = read_position(", ".join(players), board)
    _require_one_deck(board_cards + dead_cards + _joined(holes))
    cards_needed = len(dead_cards) + len(_joined(holes)) + 2 * len(ranges) + 5
    if cards_needed > len(DECK):
        raise Refusal(say("With so many dead cards, the deck would run out. Give fewer."))
    return Question(
        ranges,
        holes,
        board_cards,
        dead_cards,
        has_board_inline=bool(inline_board),
        is_against_any=bool(only_hand),
    )


def _only_hand(text: str) -> str | None:
    """Returns the text as a term of a range if it is just two cards or one term, or else None.

    Several terms, such as `AK, QQ`, could be one range or two players, so they do not count.
    """
    with suppress(Refusal):
        cards = _joined(_read_words(text))
        if len(cards) == HOLDEM.hole_cards:
            return spell(cards).replace(" ", "")
    match _terms_of_each_player(text):
        case [[term]] if is_more_than_cards(term):
            return term
    return None


def read_ranges(players: str, board: str) -> tuple[list[Range], Cards] | None:
    """Returns the players' ranges and the board, or None if the text has only single hands."""
    with suppress(Refusal):
        read_position(players, "")
        return None
    written = _terms_of_each_player(players)
    if not any(is_more_than_cards(term) for terms in written for term in terms):
        return None
    if not 2 <= len(written) <= SEATS:
        if len(written) == 1:
            fault = say("That is one range. Add `vs any` to play it against any hand.")
        else:
            fault = say_count(
                "Give up to {count} player, and that is {given}.",
                "Give up to {count} players, and that is {given}.",
                SEATS,
                given=len(written),
            )
        how = say("A comma joins the terms of one range, so put vs between players: QQ+, AK vs 76s")
        raise Refusal(f"{fault} {how}")
    return [read_range(terms) for terms in written], _read_board(board)


def _terms_of_each_player(text: str) -> list[list[str]]:
    """Splits ranges into their terms. A comma joins terms, and a space or `vs` parts players."""
    text = _IN_BRACKETS.sub(_with_plain_weights, text)
    text = _BETWEEN_PLAYERS.sub(" | ", text)
    text = " ".join(map(folded, text.split())).translate(_PLAIN_PUNCTUATION).rstrip(".")
    text = _SPACE_INSIDE_RANGE.sub(r"\1", text)
    text = _TWO_CARDS_APART.sub(r"\1\2", text)
    players = []
    for word in re.split("[ |]", text):
        terms = [term for term in word.split(",") if term]
        if terms:
            players.append(terms)
    return players


def read_position(hands: str, board: str) -> tuple[list[Cards], Cards]:
    """Returns each player's hole cards, and the board."""
    if mark := _UNCLEAR_MARK.search(hands):
        raise Refusal(
            say("Write the hands without {mark}, and put `on` before a board."), mark=mark[0]
        )
    # A part is the text between two separators such as commas, and a word has no spaces in it.
    words_by_part = [_read_words(text) for text in _BETWEEN_HANDS.split(hands)]
    words = [word for part in words_by_part for word in part]
    parts = [_joined(part) for part in words_by_part]
    cards = _joined(words)
    board_cards = _read_board(board)
    _require_one_deck(cards + board_cards)
    if holes := _as_omaha(words) or _as_omaha([part for part in parts if part]):
        return holes, board_cards
    _require_whole_hands(words, cards)
    if len(parts) > 1:
        _require_whole_hands(parts, cards)
    if len(cards) % 2 or not 2 <= len(cards) // 2 <= SEATS:
        raise Refusal(
            say_count(
                "Give 1 to {count} hand of 2 cards. The number of cards there is {given}. "
                "Try: AsAh KdKc",
                "Give 1 to {count} hands of 2 cards. The number of cards there is {given}. "
                "Try: AsAh KdKc",
                SEATS,
                given=len(cards),
            )
        )
    return [cards[start : start + 2] for start in range(0, len(cards), 2)], board_cards


def _require_whole_hands(groups: list[Cards], cards: Cards) -> None:
    """Refuses cards that were written together if pairing up all the cards would split them."""
    for group in groups:
        if len(group) > 1 and (len(group) % 2 or cards.index(group[0]) % 2):
            raise Refusal(
                say("A hand is 2 cards, and {cards} does not pair up. Try: AsAh KdKc"),
                cards=spell(group),
            )


def _as_omaha(groups: list[Cards]) -> list[Cards] | None:
    """Returns the groups as Omaha hands if there are several and each has four cards."""
    if len(groups) < 2 or any(len(group) != OMAHA.hole_cards for group in groups):
        return None
    if len(groups) > SEATS:
        raise Refusal(
            say_count(
                "Give 2 to {count} hand, and that is {given}.",
                "Give 2 to {count} hands, and that is {given}.",
                SEATS,
                given=len(groups),
            )
        )
    return groups


def _split_off_board(players: Sequence[str]) -> tuple[list[str], str]:
    """Returns the players' text and the board that follows it. The board may be empty."""
    text = " ".join(players)
    found = _NAMED_BOARD.fullmatch(text) or _BOARD_AT_END.fullmatch(text)
    if found is None:
        return list(players), ""
    hands = found["hands"].rstrip(" ,")
    ending = found["board"]
    if found.re is _NAMED_BOARD or _has_range(hands) or _is_board(ending, after=hands):
        return [hands], ending
    return list(players), ""


def _is_board(ending: str, after: str) -> bool:
    """Returns whether the last cards of a question are a board, and not more hole cards."""
    ending_sizes = [len(word) for word in _read_words(ending)]
    hand_sizes = [len(word) for word in _read_words(after)]
    if ending_sizes == [4] and set(hand_sizes) == {2} and len(hand_sizes) > 1:
        raise Refusal(
            say(
                "{cards} could be a board or two hands. "
                "Put `on` before a board, or a space between hands."
            ),
            cards=ending,
        )
    follows_whole_hands = set(hand_sizes) <= {2, 4}
    return follows_whole_hands and sum(ending_sizes) != 4


def _has_range(hands: str) -> bool:
    return any(map(is_more_than_cards, re.split(r"[\s,\]]+", hands.lower())))


def _with_plain_weights(found: re.Match[str]) -> str:
    """Rewrites `[50]QQ,KK[/50]` as `QQ@50,KK@50`."""
    return ",".join(f"{term}@{found[1]}" for term in re.findall(r"[^\s,]+", found[2]))


def _read_board(text: str) -> Cards:
    board = _joined(_read_words(text))
    _require_one_deck(board)
    if len(board) not in (0, 3, 4, 5):
        raise Refusal(say("A board is 3, 4 or 5 cards, and that is {given}.", given=len(board)))
    return board


def _require_one_deck(cards: Cards) -> None:
    if repeated := [card for card, times in Counter(cards).items() if times > 1]:
        raise Refusal(
            say("There is one deck, and {cards} is there twice."), cards=spell(sorted(repeated))
        )


def _read_words(text: str) -> list[Cards]:
    """Returns the cards in each word of the text."""
    return [tuple(map(read_card, word)) for word in card_words(text)]


def _joined(groups: list[Cards]) -> Cards:
    return sum(groups, ())
