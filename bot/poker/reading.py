"""Reads cards as people type them, both in Discord and in the terminal."""

import re
import unicodedata
from decimal import Decimal

from bot.poker.cards import DECK, LETTERS, NAMES, NUMBERED, Card, Cards, singular
from bot.poker.language import Sentence, say, say_count
from bot.poker.refusal import Refusal

_PICK_HINT = Sentence(
    "Type a number from 1 to 13: 1 is the ace, and 11 to 13 are jack, queen and king."
)
_CARD_HINT = Sentence(
    "A card is a rank (2-10, J, Q, K, A) and then a suit (c, d, h, s), such as Qh."
)

# Keyboards and editors add these unseen: emoji style selectors, zero-width spaces and the BOM.
_INVISIBLE = re.compile("[\ufe0e\ufe0f\u200b-\u200f\u2060\ufeff]")
_SIGNS = str.maketrans("＋－−", "+--")
_SUIT_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤❤", "cdhscdhsh")
_RANK = "(?:10|[2-9tjqka])"
_SYMBOL = "[♣♦♥♠♧♢♡♤❤]"
_CARD = re.compile(f"{_RANK}[cdhs]")
_SUIT_FIRST = re.compile(rf"(?i)({_SYMBOL})\s*({_RANK})")
# Phones put a space before an emoji, and some people put a hyphen before a suit.
_GAP_BEFORE_SUIT = re.compile(rf"(?i)({_RANK})(?:[\s-]+(?={_SYMBOL})|-(?=[cdhs]\b))")
# This matches the space inside each card of "A s K s".
_SPACE_BEFORE_LETTER = re.compile(rf"(?i)\b({_RANK})\s+(?=[cdhs]\b)")
_WORD = re.compile(r"[^\s,;，、/–—+＋|&-]+")
# Hand histories put brackets around cards, and people put quotes or Discord's backticks there.
_WRAPPING = re.compile(r"""[\[\]()（）［］【】"'“”‘’`]""")
_CARDS = {
    (rank + card.suit).lower(): card for card in DECK for rank in (LETTERS[card.rank], card.face)
}
_PICK_WORDS = {
    word.lower(): card for card in NUMBERED.values() for word in (NAMES[card.rank], card.face)
}


def tidy(text: str) -> str:
    """Returns the text without invisible characters or spaces at its ends."""
    return _INVISIBLE.sub("", text).strip()


def read_pick(text: str) -> Card:
    """Returns the card of pick-a-card that a number from 1 to 13 names, or refuses the text."""
    text = tidy(text).translate(_SIGNS)
    if not re.fullmatch(r"[+-]?\d+", text):
        meant = meant_pick(text)
        if meant:
            hint = say("For the {rank}, type {number}.", rank=singular(meant.rank), number=meant)
        else:
            hint = _PICK_HINT()
        raise Refusal(say("Invalid card number!") + "\n" + hint)
    # `int` would raise an error on a number with thousands of digits.
    number = Decimal(text)
    if not 1 <= number <= len(NUMBERED):
        raise Refusal(say("Invalid range!") + "\n" + _PICK_HINT())
    return NUMBERED[int(number)]


def meant_pick(text: str) -> Card | None:
    """Returns the card that a word or letter such as `ace` or `k` names, or else None."""
    return _PICK_WORDS.get(tidy(text).lower())


def read_card(text: str, held: Cards = ()) -> Card:
    """Reads one card with its suit. Refuses a card that is already among those `held`."""
    rank_first = _SUIT_FIRST.sub(r"\2\1", _unwrapped(text))
    card = _CARDS.get(folded(rank_first))
    if card is None:
        raise Refusal(say("Not a card: {typed}\n{hint}", hint=_CARD_HINT()), typed=tidy(text))
    if card in held:
        raise Refusal(say("Already in the hand: {typed}"), typed=tidy(text))
    return card


def read_cards(text: str) -> Cards:
    """Reads any number of different cards, written apart or run together."""
    cards: Cards = ()
    for word in card_words(text):
        for part in word:
            cards += (read_card(part, cards),)
    return cards


def read_hand(text: str) -> Cards:
    """Reads exactly five different cards."""
    if len(hand := read_cards(text)) != 5:
        raise Refusal(
            say_count(
                "A hand is 5 cards, and that is {count}. Try: As Ks Qs Js Ts",
                "A hand is 5 cards, and that is {count}. Try: As Ks Qs Js Ts",
                len(hand),
            )
        )
    return hand


def card_words(text: str) -> list[list[str]]:
    """Splits text into words, and each word into the cards that were run together in it."""
    text = _unwrapped(text)
    if _SUIT_FIRST.match(text):
        text = _SUIT_FIRST.sub(r"\2\1 ", text)
    text = _GAP_BEFORE_SUIT.sub(r"\1", text)
    text = _SPACE_BEFORE_LETTER.sub(r"\1", text)
    written = _WORD.findall(text)
    if suitless := [word for word in written if re.fullmatch(_RANK, folded(word))]:
        raise Refusal(
            say("Suits are missing: {typed}\n{hint}", hint=_CARD_HINT()), typed=" ".join(suitless)
        )
    words = []
    for word in written:
        cards = _CARD.findall(folded(word))
        is_several_cards = len(cards) > 1 and "".join(cards) == folded(word)
        words.append(cards if is_several_cards else [word])
    return words


def _unwrapped(text: str) -> str:
    """Returns the text without brackets, quotes or a full stop at its end."""
    return tidy(_WRAPPING.sub(" ", text)).rstrip(".。")


def folded(text: str) -> str:
    """Returns the text in lower case, with letters for suit symbols and without spaces."""
    text = unicodedata.normalize("NFKC", tidy(text))
    return "".join(text.lower().translate(_SUIT_LETTERS).split())
