"""Ranges: sets of two-card combinations, in the notation that players use."""

import re
from collections.abc import Mapping
from itertools import combinations
from typing import NamedTuple

from bot.poker.cards import ACE, DECK, LETTERS, RANKS, Card, Cards
from bot.poker.holdem.analysis.starting_hands import best_first
from bot.poker.refusal import Refusal

COMBINATIONS: tuple[Cards, ...] = tuple(combinations(reversed(DECK), 2))  # the higher card first

_RANKS = {letter.lower(): rank for rank, letter in LETTERS.items()}
_RANK, _NUMBER = "[2-9tjqka]", r"[0-9]{1,3}(?:\.[0-9]{1,6})?|\.[0-9]{1,6}"
_KIND = f"({_RANK})({_RANK})([so]?)"
_TERM = re.compile(rf"{_KIND}(?:(\+)|-{_KIND})?")
_HINT = "A range is made of terms like AsKd, QQ, AKs, AK, TT+, AJs+, T9s-54s, Ax, 15% and any."


class Range(NamedTuple):
    spelling: str  # as it was read
    combinations: tuple[Cards, ...]
    weights: Mapping[Cards, float] = {}  # of those that are less likely than the rest

    def without(self, cards: Cards) -> tuple[Cards, ...]:
        gone = set(cards)
        return tuple(each for each in self.combinations if gone.isdisjoint(each))

    def size(self, board: Cards, dead: Cards = ()) -> str:
        """In words."""
        whole, left = len(self.combinations), len(self.without(board + dead))
        size = f"{whole} combination{'' if whole == 1 else 's'}"
        return (
            size
            if left == whole
            else f"{size}, {left} with {'these cards' if dead else 'this board'}"
        )


class StartingHand(NamedTuple):
    """Such as AKs."""

    high: int
    low: int
    suits: str  # "s" for suited, "o" for offsuit, and "" for either

    def __str__(self) -> str:
        return f"{LETTERS[self.high]}{LETTERS[self.low]}{self.suits}"

    @staticmethod
    def of(combination: Cards) -> "StartingHand":
        """Its square in the grid of 169."""
        high, low = combination
        if high.rank == low.rank:
            return StartingHand(high.rank, low.rank, "")
        return StartingHand(high.rank, low.rank, "s" if high.suit == low.suit else "o")

    @property
    def is_pair(self) -> bool:
        return self.high == self.low


def read_range(terms: list[str]) -> Range:
    """Each is in lower case, with letters for suits. A hand has its last term's weight."""
    weights: dict[Cards, float] = {}
    spellings = []
    for term in dict.fromkeys(terms):
        bare, weight = _weighed(term)
        spelling, held, _ = _read_term(bare)
        weights |= dict.fromkeys(held, weight)
        spellings.append(spelling if weight == 1 else f"{spelling}:{weight:g}")
    held = tuple(each for each in COMBINATIONS if weights.get(each))
    if not held:
        raise Refusal("{} has no hand in it.", ",".join(spellings))
    return Range(",".join(spellings), held, {h: weights[h] for h in held if weights[h] != 1})


def is_more_than_cards(term: str) -> bool:
    return bool(re.match(rf"any$|random$|{_KIND}|{_RANK}x|.*[%:@]", term.replace("10", "t")))


def _weighed(term: str) -> tuple[str, float]:
    """`QQ:0.5`, `QQ:50%` or `QQ@50`."""
    bare, *rest = re.split("([:@])", term, maxsplit=1)
    mark, written = rest or (":", "1")
    found = re.fullmatch(f"({_NUMBER})(%?)", written)
    weight = float(found[1]) / (100 if mark == "@" or found[2] else 1) if found else 2
    if weight > 1:
        raise Refusal("I cannot read the weight of {}. For a half, write QQ:0.5 or QQ@50.", term)
    return bare, weight


def _read_term(term: str) -> Range:
    if term in ("any", "random"):
        return Range("any", COMBINATIONS)
    if share := re.fullmatch(f"({_NUMBER})%", term):
        return _best(float(share[1]))
    term = term.replace("10", "t")
    if re.fullmatch(f"({_RANK}[cdhs]){{2}}", term):
        high, low = sorted((Card(_RANKS[term[n]], term[n + 1]) for n in (0, 2)), reverse=True)
        if high == low:
            raise Refusal("There is one deck, and {} is there twice.", str(high))
        return Range(f"{high}{low}", ((high, low),))
    if with_any := re.fullmatch(f"({_RANK})x([so]?)", term):
        return _with_any_kicker(_RANKS[with_any[1]], with_any[2])
    if both := re.fullmatch(f"({_RANK})x({_RANK})([xy])", term):  # x is one suit, and y another
        term = both[1] + both[2] + ("s" if both[3] == "x" else "o") * (both[1] != both[2])
    found = _TERM.fullmatch(term)
    if not found:
        raise Refusal(f"I cannot read “{{}}”. {_HINT}", term)
    first = last = _kind(*found.group(1, 2, 3))
    spelling = str(first)
    if found[4]:
        last, spelling = _end_of_plus(first), f"{first}+"
    elif found[5]:
        last = _kind(*found.group(5, 6, 7))
        spelling += f"-{last}"
    return Range(spelling, _between(first, last))


def _best(percent: float) -> Range:
    """To the nearest whole kind of hand."""
    if not 0 < percent <= 100:
        raise Refusal("A share of the best hands is over 0% and at most 100%, such as 15%.")
    ranked = [tuple(reversed(hole)) for hole in best_first()]
    ends = [
        n
        for n in range(1, 1327)
        if n == 1326 or StartingHand.of(ranked[n]) != StartingHand.of(ranked[n - 1])
    ]
    held = min(ends, key=lambda end: abs(end / 13.26 - percent))
    return Range(
        f"best {percent:g}% (down to {StartingHand.of(ranked[held - 1])})", tuple(ranked[:held])
    )


def _with_any_kicker(rank: int, suits: str) -> Range:
    """A lower one, as players mean it: Kx has no ace."""
    if rank == min(RANKS):
        raise Refusal("No kicker is lower than a 2. Name the hands, as in 22 or A2.")
    first, last = StartingHand(rank, min(RANKS), suits), StartingHand(rank, rank - 1, suits)
    return Range(f"{first}-{last}", _between(first, last))


def _end_of_plus(first: StartingHand) -> StartingHand:
    if first.is_pair:
        return StartingHand(ACE, ACE, "")
    if first.high - first.low == 1 and first.high != ACE:
        connectors = f"{first}-{StartingHand(ACE, ACE - 1, first.suits)}"
        doubt = (
            "{} means two things. Write {} for that hand, or {} for it and the connectors above."
        )
        raise Refusal(doubt, f"{first}+", str(first), connectors)
    return first._replace(low=first.high - 1)


def _kind(one: str, other: str, suits: str) -> StartingHand:
    low, high = sorted((_RANKS[one], _RANKS[other]))
    if high == low and suits:
        raise Refusal(
            "A pair is neither suited nor offsuit. Write {}.", str(StartingHand(high, low, ""))
        )
    return StartingHand(high, low, suits)


def _between(first: StartingHand, last: StartingHand) -> tuple[Cards, ...]:
    """With one top card, or as a run in which both cards step together."""
    gap, lows = (
        first.high - first.low,
        range(min(first.low, last.low), max(first.low, last.low) + 1),
    )
    is_run = gap == last.high - last.low
    has_one_top = first.high == last.high and not (first.is_pair or last.is_pair)
    if first.suits != last.suits or not (is_run or has_one_top):
        fix = "alike, as in 22-55, A2s-A5s or T9s-54s"
        raise Refusal(f"The ends of {{}} must be {fix}.", f"{first}-{last}")
    kinds = {
        StartingHand(low + gap if is_run else first.high, low, suits)
        for low in lows
        for suits in ([""] if first.is_pair else first.suits or "so")
    }
    return tuple(each for each in COMBINATIONS if StartingHand.of(each) in kinds)
