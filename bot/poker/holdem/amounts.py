"""Sizes of bets: those offered on buttons, and those that people type."""

import math
import re
import unicodedata
from fractions import Fraction

from bot.poker.holdem.betting import CALL, Betting, Move, Street
from bot.poker.reading import tidy
from bot.poker.refusal import Refusal

POT = "Pot"
_MULTIPLES = {"2×": 2, "3×": 3, "4×": 4}  # of the big blind, or of the last raise
_SHARES = {"½ pot": 0.5, "¾ pot": 0.75, POT: 1}
_ALL_IN = re.compile(r"all([ -]?in)?|max")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[, ']\d{3})+")
# Three digits after a point are thousands to half the world, so they are never read as a fraction.
_NUMBER = re.compile(r"(?P<number>\d{1,9}|\d{0,9}[.,]\d{1,2}) ?(?P<unit>k|bb|)")


def share_of_pot(betting: Betting, share: float) -> int:
    """The total that raises by this share of the pot after calling, in whole small blinds."""
    assert betting.turn is not None
    total = betting.price + share * (betting.pot + betting.to_call(betting.turn))
    step = betting.blinds.small or 1
    return round(total / step) * step


def suggestions(betting: Betting) -> dict[str, int | None]:
    """Three round sizes by their usual names. None for one that is illegal, all in or a repeat."""
    if betting.street is Street.PREFLOP:
        wishes = {name: times * betting.price for name, times in _MULTIPLES.items()}
    else:
        wishes = {name: share_of_pot(betting, share) for name, share in _SHARES.items()}
    wishes = dict(zip(size_names(betting), wishes.values(), strict=True))
    legal = betting.raises()[:-1]
    sizes: dict[str, int | None] = {}
    for name, wish in wishes.items():
        step = 5 if wish < 100 else 10 ** (len(str(wish)) - 2)  # so, two figures
        size = max(round(wish / step), math.ceil(legal.start / step)) * step
        sizes[name] = size if size in legal and size not in sizes.values() else None
    if betting.is_pot_limit:
        sizes[POT] = betting.raises()[-1] if betting.is_held_to_the_pot else None
    return sizes


def size_names(betting: Betting | None) -> list[str]:
    *smaller, largest = _SHARES if betting and betting.street else _MULTIPLES
    return [*smaller, POT if betting and betting.is_pot_limit else largest]


def all_in(betting: Betting) -> Move | None:
    """None where the player to act may not put in all their chips."""
    assert betting.turn is not None
    if (legal := betting.raises()) and not betting.is_held_to_the_pot:
        return Move(raise_to=legal[-1])
    return CALL if betting.to_call(betting.turn) == betting.stacks[betting.turn] else None


def read_raise(text: str, betting: Betting) -> Move:
    """`1200`, `1,200`, `1.2k`, `3bb` or `all`. It never guesses."""
    typed = " ".join(unicodedata.normalize("NFKC", tidy(text)).lower().split())
    if _ALL_IN.fullmatch(typed) and (move := all_in(betting)):
        return move
    if typed in ("pot", "max") and betting.is_pot_limit and betting.raises():
        return Move(raise_to=betting.raises()[-1])
    if _ALL_IN.fullmatch(typed):
        raise Refusal(f"You cannot go all in. {betting.legal_raises()}")
    amount = _read_amount(typed, betting.blinds.big)
    if amount is None:
        examples = "Type it like 1200, 1.2k, 3bb or all."
        sentence = f"{{}} is not a clear number of chips. {betting.legal_raises()} {examples}"
        raise Refusal(sentence, f"“{tidy(text)}”")
    if amount not in betting.raises():
        raise Refusal(f"{amount:,} is not allowed. {betting.legal_raises()}")
    return Move(raise_to=amount)


def _read_amount(typed: str, big_blind: int) -> int | None:
    if _THOUSANDS.fullmatch(typed):
        return int(re.sub(r"\D", "", typed))
    found = _NUMBER.fullmatch(typed)
    if not found:
        return None
    unit = {"k": 1000, "bb": big_blind, "": 1}[found["unit"]]
    amount = Fraction(found["number"].replace(",", ".")) * unit
    return int(amount) if amount.denominator == 1 else None
