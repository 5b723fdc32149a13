"""Works out the bet sizes that buttons offer, and reads the sizes that people type."""

import math
import re
from fractions import Fraction

from bot.poker.holdem.betting import CALL, Betting, Move, Street
from bot.poker.language import Sentence, say, spoken
from bot.poker.reading import tidy
from bot.poker.refusal import Refusal
from bot.poker.typed_words import folded, quoted, spellings, translated

POT = "Pot"
# Before the flop, the sizes are multiples of the bet to match.
_MULTIPLES = {"2×": 2, "3×": 3, "4×": 4}
_SHARES = {"½ pot": 0.5, "¾ pot": 0.75, POT: 1}
ALL_IN_LABEL = Sentence("All in", context="poker move: at most 7 characters")
_LABELS_OF_SHARES = {
    "½ pot": Sentence("½ pot", context="button that bets half of the pot: at most 14 characters"),
    "¾ pot": Sentence(
        "¾ pot", context="button that bets three quarters of the pot: at most 14 characters"
    ),
    POT: Sentence("Pot", context="button that bets the size of the pot: at most 14 characters"),
}
_ALL_IN = Sentence("all, all in, all-in, allin", context="typed words: a raise of every chip")
_WHOLE_POT = Sentence("pot", context="typed words: a raise of the size of the pot")
_MOST = Sentence("max", context="typed words: the largest raise that is allowed")
_THOUSAND = Sentence("k", context="typed words: thousands, after a number")
_BIG_BLINDS = Sentence("bb", context="typed words: big blinds, after a number")
_UNCLEAR = Sentence("{typed} is not a clear number of chips.")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[, ']\d{3})+")
_THOUSANDS_WITH_POINTS = re.compile(r"[1-9]\d{0,2}(?:\.\d{3})+")
# Three digits after a point are thousands to half the world, so they are never read as a fraction.
_NUMBER = re.compile(r"(?P<number>\d{1,9}|\d{0,9}[.,]\d{1,2}) ?(?P<unit>\D*)")


def share_of_pot(betting: Betting, share: float) -> int:
    """Returns the total for calling and then raising by a share of the pot.

    The total is rounded to a whole number of small blinds.
    """
    assert betting.turn is not None
    total = betting.price + share * (betting.pot + betting.to_call(betting.turn))
    step = max(1, betting.blinds.small)
    return round(total / step) * step


def suggestions(betting: Betting) -> dict[str, int | None]:
    """Returns three round sizes to raise to, by the names on their buttons.

    A size is None if it is illegal, would put the player all in, or repeats an earlier size.
    """
    if betting.street is Street.PREFLOP:
        exact_sizes = [times * betting.price for times in _MULTIPLES.values()]
    else:
        exact_sizes = [share_of_pot(betting, share) for share in _SHARES.values()]
    # The largest legal raise is left out, because it is offered as all in or as the pot.
    legal = betting.raises()[:-1]
    sizes: dict[str, int | None] = {}
    for name, exact in zip(size_names(betting), exact_sizes, strict=True):
        size = _rounded(exact, legal.start, betting.blinds.small)
        sizes[name] = size if size in legal and size not in sizes.values() else None
    if betting.is_pot_limit:
        sizes[POT] = betting.raises()[-1] if betting.is_held_to_the_pot else None
    return sizes


def smallest_chip(small_blind: int) -> int:
    """Returns what bets are rounded to: fives, unless the small blind itself is not in fives."""
    return 5 if small_blind % 5 == 0 else 1


def _rounded(chips: int, least: int, small_blind: int) -> int:
    """Rounds to two significant figures, or the smallest chip under 100, but not below `least`."""
    step = smallest_chip(small_blind) if chips < 100 else 10 ** (len(str(chips)) - 2)
    return max(round(chips / step), math.ceil(least / step)) * step


def size_names(betting: Betting | None) -> list[str]:
    """Returns the names of the three size buttons. `betting` is None between hands."""
    if betting is None:
        return list(_MULTIPLES)
    names = list(_MULTIPLES if betting.street is Street.PREFLOP else _SHARES)
    if betting.is_pot_limit:
        names[-1] = POT
    return names


def size_label(name: str) -> str:
    """Returns one of the `size_names` in the spoken language."""
    return _LABELS_OF_SHARES[name]() if name in _LABELS_OF_SHARES else name


def all_in(betting: Betting) -> Move | None:
    """Returns the move that puts the player to act all in, or None if no legal move does."""
    assert betting.turn is not None
    if (legal := betting.raises()) and not betting.is_held_to_the_pot:
        return Move(raise_to=legal[-1])
    return CALL if betting.to_call(betting.turn) == betting.stacks[betting.turn] else None


def word_for_most(betting: Betting) -> str:
    """Returns the word that a player can type for the largest raise."""
    return translated(_WHOLE_POT if betting.is_pot_limit else _ALL_IN)[0]


def read_raise(text: str, betting: Betting) -> Move:
    """Reads a raise such as `1200`, `1,200`, `1.2k`, `3bb` or `all`. Refuses unclear text."""
    typed = folded(tidy(text))
    means_all_in = typed in spellings(_ALL_IN, ALL_IN_LABEL, _MOST)
    means_pot = typed in spellings(_WHOLE_POT, _LABELS_OF_SHARES[POT], _MOST)
    if means_all_in and (move := all_in(betting)):
        return move
    if means_pot and betting.is_pot_limit and betting.raises():
        return Move(raise_to=betting.raises()[-1])
    if means_all_in:
        raise Refusal(f"{say('You cannot go all in.')} {betting.legal_raises()}")
    amount = _read_amount(typed, betting.blinds.big)
    if amount is None:
        examples = say("Type it like 1200, 1.2k, 3bb or {word}.", word=word_for_most(betting))
        raise Refusal(f"{_UNCLEAR()} {betting.legal_raises()} {examples}", typed=quoted(tidy(text)))
    if amount not in betting.raises():
        not_allowed = say("{chips:,} is not allowed.", chips=amount)
        raise Refusal(f"{not_allowed} {betting.legal_raises()}")
    return Move(raise_to=amount)


def _read_amount(typed: str, big_blind: int) -> int | None:
    """Returns the chips that the text names, or None unless that is clearly a whole number."""
    groups_with_points = spoken().thousands_mark == "."
    if _THOUSANDS.fullmatch(typed) or (
        groups_with_points and _THOUSANDS_WITH_POINTS.fullmatch(typed)
    ):
        return int(re.sub(r"\D", "", typed))
    units = {
        "": 1,
        **dict.fromkeys(spellings(_THOUSAND), 1000),
        **dict.fromkeys(spellings(_BIG_BLINDS), big_blind),
    }
    found = _NUMBER.fullmatch(typed)
    if not found or found["unit"] not in units:
        return None
    unit = units[found["unit"]]
    amount = Fraction(found["number"].replace(",", ".")) * unit
    return int(amount) if amount.denominator == 1 else None
