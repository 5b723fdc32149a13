"""Ranges: sets of two-card combinations, in the notation that players use."""

import re
from itertools import combinations
from typing import NamedTuple

from bot.poker.cards import ACE, DECK, LETTERS, Card, Cards
from bot.poker.refusal import Refusal

COMBINATIONS: tuple[Cards, ...] = tuple(combinations(reversed(DECK), 2))  # the higher card first

_RANKS = {letter.lower(): rank for rank, letter in LETTERS.items()}
_KIND = "([2-9tjqka])([2-9tjqka])([so]?)"
_TERM = re.compile(rf"{_KIND}(?:(\+)|-{_KIND})?")
_HINT = "A range is made of terms like AsKd, QQ, AKs, AKo, AK, TT+, AJs+, 22-55, A2s-A5s and any."


class Range(NamedTuple):
    spelling: str  # as it was read
    combinations: tuple[Cards, ...]

    def without(self, cards: Cards) -> tuple[Cards, ...]:
        gone = set(cards)
        return tuple(each for each in self.combinations if gone.isdisjoint(each))

    def size(self, board: Cards) -> str:
        """In words."""
        whole, left = len(self.combinations), len(self.without(board))
        size = f"{whole} combination{'' if whole == 1 else 's'}"
        return size if left == whole else f"{size}, {left} with this board"


class Kind(NamedTuple):
    """Such as AKs."""

    high: int
    low: int
    suits: str  # "s" for suited, "o" for offsuit, and "" for either

    def __str__(self) -> str:
        return f"{LETTERS[self.high]}{LETTERS[self.low]}{self.suits}"

    @staticmethod
    def of(combination: Cards) -> "Kind":
        """Its square in the grid of 169."""
        high, low = combination
        if high.rank == low.rank:
            return Kind(high.rank, low.rank, "")
        return Kind(high.rank, low.rank, "s" if high.suit == low.suit else "o")

    @property
    def is_pair(self) -> bool:
        return self.high == self.low


def read_range(terms: list[str]) -> Range:
    """Each is in lower case, with letters for suits and `t` for ten."""
    read = [_read_term(term) for term in dict.fromkeys(terms)]
    held = {each for term in read for each in term.combinations}
    spelling = ",".join(term.spelling for term in read)
    return Range(spelling, tuple(each for each in COMBINATIONS if each in held))


def is_more_than_cards(term: str) -> bool:
    return term == "any" or bool(re.match(_KIND, term))


def _read_term(term: str) -> Range:
    if term == "any":
        return Range(term, COMBINATIONS)
    if re.fullmatch("([2-9tjqka][cdhs]){2}", term):
        high, low = sorted((Card(_RANKS[term[n]], term[n + 1]) for n in (0, 2)), reverse=True)
        if high == low:
            raise Refusal("There is one deck, and {} is there twice.", str(high))
        return Range(f"{high}{low}", ((high, low),))
    found = _TERM.fullmatch(term)
    if not found:
        raise Refusal(f"I cannot read “{{}}”. {_HINT}", term)
    first = last = _kind(*found.group(1, 2, 3))
    spelling = str(first)
    if found[4]:
        last = Kind(ACE, ACE, "") if first.is_pair else first._replace(low=first.high - 1)
        spelling += "+"
    elif found[5]:
        last = _kind(*found.group(5, 6, 7))
        spelling += f"-{last}"
    return Range(spelling, _between(first, last))


def _kind(one: str, other: str, suits: str) -> Kind:
    low, high = sorted((_RANKS[one], _RANKS[other]))
    if high == low and suits:
        raise Refusal("A pair is neither suited nor offsuit. Write {}.", str(Kind(high, low, "")))
    return Kind(high, low, suits)


def _between(first: Kind, last: Kind) -> tuple[Cards, ...]:
    same_top = first.high == last.high and first.suits == last.suits
    if first.is_pair != last.is_pair or not (first.is_pair or same_top):
        fix = "two pairs, as in 22-55, or have one top card and one suffix, as in A2s-A5s"
        raise Refusal(f"The ends of {{}} must be {fix}.", f"{first}-{last}")
    lows = range(min(first.low, last.low), max(first.low, last.low) + 1)
    kinds = {
        Kind(low, low, "") if first.is_pair else Kind(first.high, low, suits)
        for low in lows
        for suits in first.suits or "so"
    }
    return tuple(each for each in COMBINATIONS if Kind.of(each) in kinds)
