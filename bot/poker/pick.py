"""Pick a card: name one, get four more, and face the house's five."""

from bot.poker.cards import NAMES, NUMBERED, Card, Cards, plural
from bot.poker.dealer import Below
from bot.poker.ranking import Category, Outcome, Strength, strength_of, tally

_LABELS = {
    Category.FOUR_OF_A_KIND: "Four of a kind",
    Category.FULL_HOUSE: "Full House",
    Category.THREE_OF_A_KIND: "Three of a kind",
    Category.PAIR: "Pair",
    Category.HIGH_CARD: "High Card",
}
_COUNTS_AS = {Category.TWO_PAIRS: Category.PAIR, Category.STRAIGHT: Category.HIGH_CARD}


def deal(pick: Card, below: Below) -> tuple[Cards, Cards]:
    """The player's hand, which starts with the pick, and the house's."""
    return _fill((pick,), below), _fill((), below)


def _fill(hand: Cards, below: Below) -> Cards:
    while len(hand) < 5:
        card = NUMBERED[1 + below(len(NUMBERED))]
        if may_join(hand, card):
            hand += (card,)
    return hand


def may_join(hand: Cards, card: Card) -> bool:
    """There is no five of a kind."""
    return hand.count(card) < 4


def rank(hand: Cards) -> Strength:
    """Standard ranking without straights, flushes, two pairs or kickers."""
    category, ranks = strength_of(tally(hand), False, False)
    return Strength(_COUNTS_AS.get(category, category), ranks[:1])


def outcome(hand: Cards, house: Cards) -> Outcome:
    return Outcome.of(rank(hand), rank(house))


def label(hand: Cards) -> str:
    """`Pair(11)`"""
    category, (named,) = rank(hand)
    return f"{_LABELS[category]}({Card(named)})"


def plain_words(hand: Cards) -> str:
    """`jacks`, for the number in the label."""
    category, (named,) = rank(hand)
    return NAMES[named] if category is Category.HIGH_CARD else plural(named)
