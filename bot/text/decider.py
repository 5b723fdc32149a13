"""Explains which cards decided between two hands of the same category, such as two flushes."""

from bot.poker.cards import NAMES, plural
from bot.poker.ranking import Category, Strength

_PAIR = "The pair decides: {high} beat {low}."
_THREE_OF_A_KIND = "The three of a kind decides: {high} beat {low}."
# Hands are compared rank by rank, and groups of equal cards come first. Each list has a sentence
# for each step of that comparison.
_GROUP_SENTENCES = {
    Category.PAIR: [_PAIR],
    Category.TWO_PAIRS: [
        "The top pair decides: {high} beat {low}.",
        "The second pair decides: {high} beat {low}.",
    ],
    Category.THREE_OF_A_KIND: [_THREE_OF_A_KIND],
    Category.FULL_HOUSE: [_THREE_OF_A_KIND, _PAIR],
    Category.FOUR_OF_A_KIND: ["The four of a kind decides: {high} beat {low}."],
}
_KICKER_SENTENCES = [
    "The kicker decides: {high} beats {low}.",
    "The second kicker decides: {high} beats {low}.",
    "The third kicker decides: {high} beats {low}.",
]
_HIGH_CARD_SENTENCES = [
    "The highest card decides: {high} beats {low}.",
    "The second card decides: {high} beats {low}.",
    "The third card decides: {high} beats {low}.",
    "The fourth card decides: {high} beats {low}.",
    "The fifth card decides: {high} beats {low}.",
]


def decider(one: Strength, other: Strength) -> list[str]:
    """Returns a line that says what decided, or no line if the hands tie or differ in category."""
    worse, better = sorted((one, other))
    if better.category is not worse.category or better == worse:
        return []
    step = next(step for step, rank in enumerate(better.ranks) if rank != worse.ranks[step])
    high, low = better.ranks[step], worse.ranks[step]
    groups = _GROUP_SENTENCES.get(better.category, [])
    if step < len(groups):
        return [groups[step].format(high=plural(high), low=plural(low))]
    single_cards = _KICKER_SENTENCES if groups else _HIGH_CARD_SENTENCES
    return [single_cards[step - len(groups)].format(high=NAMES[high], low=NAMES[low])]
