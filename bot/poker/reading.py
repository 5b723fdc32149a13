"""Reads cards as people type them, in Discord and in the terminal alike."""

import re
import unicodedata
from decimal import Decimal

from bot.poker.cards import DECK, LETTERS, NAMES, NUMBERED, Card, Cards
from bot.poker.refusal import Refusal

_PICK_HINT = "Type a number from 1 to 13: 1 is the ace, and 11 to 13 are jack, queen and king."
_CARD_HINT = "A card is a rank (2-10, J, Q, K, A) and then a suit (c, d, h, s), such as Qh."

# Keyboards and editors add these unseen: emoji style selectors, zero-width spaces and the BOM.
_INVISIBLE = re.compile("[\ufe0e\ufe0f\u200b-\u200f\u2060\ufeff]")
_SIGNS = str.maketrans("＋－−", "+--")
_SUIT_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤❤", "cdhscdhsh")
_CARD = re.compile("(?:10|[2-9tjqka])[cdhs]")
_RANK, _SYMBOL = "(?:10|[2-9tjqka])", "[♣♦♥♠♧♢♡♤❤]"
_SUIT_FIRST = re.compile(rf"(?i)({_SYMBOL})\s*({_RANK})")
_CARDS = {(rank + c.suit).lower(): c for c in DECK for rank in (LETTERS[c.rank], c.face)}
_PICK_WORDS = {
    word.lower(): card for card in NUMBERED.values() for word in (NAMES[card.rank], card.face)
}


def tidy(text: str) -> str:
    return _INVISIBLE.sub("", text).strip()


def read_pick(text: str) -> Card:
    text = tidy(text).translate(_SIGNS)
    if not re.fullmatch(r"[+-]?\d+", text):
        meant = meant_pick(text)
        hint = f"For the {NAMES[meant.rank]}, type {meant}." if meant else _PICK_HINT
        raise Refusal(f"Invalid card number!\n{hint}")
    number = Decimal(text)  # int() raises on thousands of digits
    if not 1 <= number <= len(NUMBERED):
        raise Refusal(f"Invalid range!\n{_PICK_HINT}")
    return NUMBERED[int(number)]


def meant_pick(text: str) -> Card | None:
    """The card that a word or a letter names, such as `ace` or `k`."""
    return _PICK_WORDS.get(tidy(text).lower())


def read_card(text: str, held: Cards = ()) -> Card:
    """One suited card that is not among those `held`."""
    card = _CARDS.get(folded(_SUIT_FIRST.sub(r"\2\1", tidy(text).rstrip(".。"))))
    if card is None:
        raise Refusal("Not a card: {}\n" + _CARD_HINT, tidy(text))
    if card in held:
        raise Refusal("Already in the hand: {}", tidy(text))
    return card


def read_cards(text: str) -> Cards:
    """Different suited cards, written apart or run together."""
    cards: Cards = ()
    for word in card_words(text):
        for part in word:
            cards += (read_card(part, cards),)
    return cards


def read_hand(text: str) -> Cards:
    """Five of them."""
    if len(hand := read_cards(text)) != 5:
        raise Refusal(f"A hand is 5 cards, and that is {len(hand)}. Try: As Ks Qs Js Ts")
    return hand


def card_words(text: str) -> list[list[str]]:
    """Each word, split into the cards that were run together in it."""
    text = tidy(text).rstrip(".。")
    if _SUIT_FIRST.match(text):
        text = _SUIT_FIRST.sub(r"\2\1 ", text)
    # Phones put a space before an emoji, and some people a hyphen before a suit.
    text = re.sub(rf"(?i)({_RANK})(?:[\s-]+(?={_SYMBOL})|-(?=[cdhs]\b))", r"\1", text)
    text = re.sub(rf"(?i)\b({_RANK})\s+(?=[cdhs]\b)", r"\1", text)  # A s K s
    written = re.findall(r"[^\s,;，、/–—-]+", text)
    if suitless := [word for word in written if re.fullmatch(_RANK, folded(word))]:
        raise Refusal("Suits are missing: {}\n" + _CARD_HINT, " ".join(suitless))
    words = []
    for word in written:
        run = _CARD.findall(folded(word))
        words.append(run if len(run) > 1 and "".join(run) == folded(word) else [word])
    return words


def folded(text: str) -> str:
    """In lower case, with letters for suits and no spaces."""
    text = unicodedata.normalize("NFKC", tidy(text))
    return "".join(text.lower().translate(_SUIT_LETTERS).split())
