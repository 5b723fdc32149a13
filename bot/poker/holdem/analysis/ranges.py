"""Reads ranges, which are the sets of hands that a player might hold, in players' own notation.

A *combination* is two particular cards, such as AsKs, and there are 1,326 of them. A *starting
hand*, such as AKs, groups the combinations that differ only in their suits, and there are 169. A
range is written as *terms* with commas between them. Each term, such as `TT+` or `15%`, names some
combinations, and may give them a weight.
"""

import re
from collections.abc import Mapping
from itertools import combinations
from typing import NamedTuple

from bot.poker.cards import ACE, DECK, LETTERS, RANKS, Card, Cards
from bot.poker.holdem.analysis.starting_hands import best_first
from bot.poker.language import say, say_count
from bot.poker.refusal import Refusal

# A combination always has its higher card first.
COMBINATIONS: tuple[Cards, ...] = tuple(combinations(reversed(DECK), 2))

_RANKS = {letter.lower(): rank for rank, letter in LETTERS.items()}
_RANK = "[2-9tjqka]"
_NUMBER = r"[0-9]{1,3}(?:\.[0-9]{1,6})?|\.[0-9]{1,6}"
_STARTING_HAND = f"({_RANK})({_RANK})([so]?)"
# This matches `AJs`, `AJs+` or `A2s-A5s`. Groups 1 to 3 are the first hand, group 4 is the plus
# sign, and groups 5 to 7 are the last hand.
_SPAN = re.compile(rf"{_STARTING_HAND}(?:(\+)|-{_STARTING_HAND})?")


class Range(NamedTuple):
    # This is the range in standard notation, which shows the player how it was understood.
    spelling: str
    combinations: tuple[Cards, ...]
    # Only the combinations that are less likely than the rest are listed here. The rest weigh 1.
    weights: Mapping[Cards, float] = {}

    def without(self, cards: Cards) -> tuple[Cards, ...]:
        """Returns the combinations that use none of the cards."""
        gone = set(cards)
        return tuple(each for each in self.combinations if gone.isdisjoint(each))

    def size(self, board: Cards, dead: Cards = ()) -> str:
        """Says how many combinations the range has, and how many the known cards leave."""
        whole = len(self.combinations)
        left = len(self.without(board + dead))
        if left == whole:
            return say_count("{count} combination", "{count} combinations", whole)
        if dead:
            return say_count(
                "{count} combination, {left} with these cards",
                "{count} combinations, {left} with these cards",
                whole,
                left=left,
            )
        return say_count(
            "{count} combination, {left} with this board",
            "{count} combinations, {left} with this board",
            whole,
            left=left,
        )


class StartingHand(NamedTuple):
    """A starting hand is two ranks and whether they are suited, such as AKs."""

    high: int
    low: int
    # This is "s" for suited and "o" for offsuit. It is empty for a pair, or to mean either.
    suits: str

    def __str__(self) -> str:
        return f"{LETTERS[self.high]}{LETTERS[self.low]}{self.suits}"

    @staticmethod
    def of(combination: Cards) -> "StartingHand":
        """Returns the starting hand of a combination, whose higher card must come first."""
        high, low = combination
        if high.rank == low.rank:
            return StartingHand(high.rank, low.rank, "")
        return StartingHand(high.rank, low.rank, "s" if high.suit == low.suit else "o")

    @property
    def is_pair(self) -> bool:
        return self.high == self.low


def read_range(terms: list[str]) -> Range:
    """Reads a range from its terms, which must be in lower case and have letters for suits.

    A combination that several terms name takes the weight of the last of them.
    """
    weights: dict[Cards, float] = {}
    spellings = []
    for term in dict.fromkeys(terms):
        bare_term, weight = _split_off_weight(term)
        part = _read_term(bare_term)
        weights |= dict.fromkeys(part.combinations, weight)
        spellings.append(part.spelling if weight == 1 else f"{part.spelling}:{weight:g}")
    spelling = ",".join(spellings)
    held = tuple(each for each in COMBINATIONS if weights.get(each))
    if not held:
        raise Refusal(say("{range} has no hand in it."), range=spelling)
    return Range(spelling, held, {each: weights[each] for each in held if weights[each] != 1})


def is_more_than_cards(term: str) -> bool:
    """Returns whether a term uses the notation of ranges, and is not just a list of cards."""
    return bool(
        re.match(rf"any$|random$|{_STARTING_HAND}|{_RANK}x|.*[%:@]", term.replace("10", "t"))
    )


def _split_off_weight(term: str) -> tuple[str, float]:
    """Splits `QQ:0.5`, `QQ:50%` or `QQ@50` into a term and its weight, which is 1 if not given."""
    parts = re.split("([:@])", term, maxsplit=1)
    if len(parts) == 1:
        return term, 1.0
    bare_term, sign, written = parts
    if found := re.fullmatch(f"({_NUMBER})(%?)", written):
        weight = float(found[1])
        if sign == "@" or found[2] == "%":
            weight /= 100
        if weight <= 1:
            return bare_term, weight
    raise Refusal(
        say("I cannot read the weight of {typed}. For a half, write QQ:0.5 or QQ@50."), typed=term
    )


def _read_term(term: str) -> Range:
    """Reads one term that has no weight."""
    if term in ("any", "random"):
        return Range("any", COMBINATIONS)
    if share := re.fullmatch(f"({_NUMBER})%", term):
        return _best_percent(float(share[1]))
    term = term.replace("10", "t")
    if re.fullmatch(f"({_RANK}[cdhs]){{2}}", term):
        return _read_combination(term)
    if with_any := re.fullmatch(f"({_RANK})x([so]?)", term):
        return _with_any_kicker(_RANKS[with_any[1]], with_any[2])
    # In `AxKx` and `AxKy`, x stands for any one suit and y for a different suit.
    if with_variables := re.fullmatch(f"({_RANK})x({_RANK})([xy])", term):
        first, second, second_suit = with_variables.groups()
        term = first + second
        if first != second:
            term += "s" if second_suit == "x" else "o"
    return _read_span(term)


def _read_combination(term: str) -> Range:
    """Reads two particular cards, such as `askd`."""
    cards = Card(_RANKS[term[0]], term[1]), Card(_RANKS[term[2]], term[3])
    low, high = sorted(cards)
    if high == low:
        raise Refusal(say("There is one deck, and {cards} is there twice."), cards=str(high))
    return Range(f"{high}{low}", ((high, low),))


def _read_span(term: str) -> Range:
    """Reads one starting hand or a span of them, such as `ajs`, `ajs+` or `a2s-a5s`."""
    found = _SPAN.fullmatch(term)
    if not found:
        raise Refusal(
            say(
                "I cannot read “{typed}”. "
                "A range is made of terms like AsKd, QQ, AKs, AK, TT+, AJs+, T9s-54s, "
                "Ax, 15% and any."
            ),
            typed=term,
        )
    first = _starting_hand(*found.group(1, 2, 3))
    if found[4]:
        return Range(f"{first}+", _combinations_between(first, _end_of_plus(first)))
    if found[5]:
        last = _starting_hand(*found.group(5, 6, 7))
        return Range(f"{first}-{last}", _combinations_between(first, last))
    return Range(str(first), _combinations_between(first, first))


def _best_percent(percent: float) -> Range:
    """Returns the best combinations, stopping at the whole starting hand nearest to `percent`."""
    if not 0 < percent <= 100:
        raise Refusal(say("A share of the best hands is over 0% and at most 100%, such as 15%."))
    ranked = [tuple(reversed(hole)) for hole in best_first()]
    # The combinations of a starting hand are adjacent, so each hand keeps the count at its last.
    size_down_to = {StartingHand.of(each): size for size, each in enumerate(ranked, 1)}
    one_percent = len(COMBINATIONS) / 100
    last = min(size_down_to, key=lambda hand: abs(size_down_to[hand] / one_percent - percent))
    spelling = say(
        "best {percent:g}% (down to {hand})",
        context="a range of starting hands",
        percent=percent,
        hand=str(last),
    )
    return Range(spelling, tuple(ranked[: size_down_to[last]]))


def _with_any_kicker(rank: int, suits: str) -> Range:
    """Returns a rank with any lower kicker, which is what players mean: `Kx` has no ace."""
    if rank == min(RANKS):
        raise Refusal(say("No kicker is lower than a 2. Name the hands, as in 22 or A2."))
    first = StartingHand(rank, min(RANKS), suits)
    last = StartingHand(rank, rank - 1, suits)
    return Range(f"{first}-{last}", _combinations_between(first, last))


def _end_of_plus(first: StartingHand) -> StartingHand:
    """Returns the last hand that a plus sign reaches: `TT+` ends at AA, and `AJs+` at AKs."""
    if first.is_pair:
        return StartingHand(ACE, ACE, "")
    if first.high - first.low == 1 and first.high != ACE:
        connectors = f"{first}-{StartingHand(ACE, ACE - 1, first.suits)}"
        raise Refusal(
            say(
                "{typed} means two things. Write {hand} for that hand, "
                "or {connectors} for it and the connectors above."
            ),
            typed=f"{first}+",
            hand=str(first),
            connectors=connectors,
        )
    return first._replace(low=first.high - 1)


def _starting_hand(one: str, other: str, suits: str) -> StartingHand:
    low, high = sorted((_RANKS[one], _RANKS[other]))
    if high == low and suits:
        raise Refusal(
            say("A pair is neither suited nor offsuit. Write {pair}."),
            pair=str(StartingHand(high, low, "")),
        )
    return StartingHand(high, low, suits)


def _combinations_between(first: StartingHand, last: StartingHand) -> tuple[Cards, ...]:
    """Returns the combinations of two starting hands and of all the hands between them.

    The two must share their top card, as in A2s-A5s, or be the ends of a run in which both cards
    step together, as in T9s-54s and 22-55.
    """
    gap = first.high - first.low
    is_run = gap == last.high - last.low
    shares_top_card = first.high == last.high and not (first.is_pair or last.is_pair)
    if first.suits != last.suits or not (is_run or shares_top_card):
        raise Refusal(
            say("The ends of {typed} must be alike, as in 22-55, A2s-A5s or T9s-54s."),
            typed=f"{first}-{last}",
        )
    means_either_suits = not first.suits and not first.is_pair
    suitings = ["s", "o"] if means_either_suits else [first.suits]
    hands = set()
    for low in range(min(first.low, last.low), max(first.low, last.low) + 1):
        high = low + gap if is_run else first.high
        hands.update([StartingHand(high, low, suits) for suits in suitings])
    return tuple(each for each in COMBINATIONS if StartingHand.of(each) in hands)
