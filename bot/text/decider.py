"""Explains which cards decided between two hands of the same category, such as two flushes."""

from bot.poker.cards import plural, singular
from bot.poker.language import Sentence
from bot.poker.ranking import Category, Strength

_PAIR = Sentence("The pair decides: {high_ranks} beat {low_ranks}.")
_THREE_OF_A_KIND = Sentence("The three of a kind decides: {high_ranks} beat {low_ranks}.")
# Hands are compared rank by rank, and groups of equal cards come first. Each list has a sentence
# for each step of that comparison.
_GROUP_SENTENCES = {
    Category.PAIR: [_PAIR],
    Category.TWO_PAIRS: [
        Sentence("The top pair decides: {high_ranks} beat {low_ranks}."),
        Sentence("The second pair decides: {high_ranks} beat {low_ranks}."),
    ],
    Category.THREE_OF_A_KIND: [_THREE_OF_A_KIND],
    Category.FULL_HOUSE: [_THREE_OF_A_KIND, _PAIR],
    Category.FOUR_OF_A_KIND: [
        Sentence("The four of a kind decides: {high_ranks} beat {low_ranks}.")
    ],
}
_KICKER_SENTENCES = [
    Sentence("The kicker decides: {high_rank} beats {low_rank}."),
    Sentence("The second kicker decides: {high_rank} beats {low_rank}."),
    Sentence("The third kicker decides: {high_rank} beats {low_rank}."),
]
_HIGH_CARD_SENTENCES = [
    Sentence("The highest card decides: {high_rank} beats {low_rank}."),
    Sentence("The second card decides: {high_rank} beats {low_rank}."),
    Sentence("The third card decides: {high_rank} beats {low_rank}."),
    Sentence("The fourth card decides: {high_rank} beats {low_rank}."),
    Sentence("The fifth card decides: {high_rank} beats {low_rank}."),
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
        return [groups[step](high_ranks=plural(high), low_ranks=plural(low))]
    single_cards = _KICKER_SENTENCES if groups else _HIGH_CARD_SENTENCES
    return [single_cards[step - len(groups)](high_rank=singular(high), low_rank=singular(low))]
