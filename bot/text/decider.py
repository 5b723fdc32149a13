"""What settled two hands that go by the same name."""

from bot.poker.cards import NAMES, plural
from bot.poker.ranking import Category, Strength

_HIGHEST = ["highest card", "second card", "third card", "fourth card", "fifth card"]
_KICKERS = ["kicker", "second kicker", "third kicker"]
_GROUPS = {
    Category.PAIR: ["pair"],
    Category.TWO_PAIRS: ["top pair", "second pair"],
    Category.THREE_OF_A_KIND: ["three of a kind"],
    Category.FULL_HOUSE: ["three of a kind", "pair"],
    Category.FOUR_OF_A_KIND: ["four of a kind"],
}


def decider(one: Strength, other: Strength) -> list[str]:
    """A line, or none where they tie or their categories say it all."""
    worse, better = sorted((one, other))
    if better.category is not worse.category or better == worse:
        return []
    pairs = enumerate(zip(better.ranks, worse.ranks, strict=True))
    place, (high, low) = next((place, ranks) for place, ranks in pairs if ranks[0] != ranks[1])
    groups = _GROUPS.get(better.category, [])
    if place < len(groups):
        return [f"The {groups[place]} decides: {plural(high)} beat {plural(low)}."]
    card = _KICKERS[place - len(groups)] if groups else _HIGHEST[place]
    return [f"The {card} decides: {NAMES[high]} beats {NAMES[low]}."]
