"""In pick-a-card, the player names one card, is dealt four more, and faces the house's five."""

from bot.poker.cards import NUMBERED, Card, Cards, plural, singular
from bot.poker.dealer import Below
from bot.poker.language import Sentence
from bot.poker.ranking import Category, Outcome, Strength, tally, work_out_strength

_LABELS = {
    Category.FOUR_OF_A_KIND: Sentence("Four of a kind({card})", context="poker hand"),
    Category.FULL_HOUSE: Sentence("Full House({card})", context="poker hand"),
    Category.THREE_OF_A_KIND: Sentence("Three of a kind({card})", context="poker hand"),
    Category.PAIR: Sentence("Pair({card})", context="poker hand"),
    Category.HIGH_CARD: Sentence("High Card({card})", context="poker hand"),
}
_COUNTS_AS = {Category.TWO_PAIRS: Category.PAIR, Category.STRAIGHT: Category.HIGH_CARD}


def deal(pick: Card, below: Below) -> tuple[Cards, Cards]:
    """Returns the player's hand, which starts with the pick, and then the house's hand."""
    return _fill((pick,), below), _fill((), below)


def _fill(hand: Cards, below: Below) -> Cards:
    while len(hand) < 5:
        card = NUMBERED[1 + below(len(NUMBERED))]
        if may_join(hand, card):
            hand += (card,)
    return hand


def may_join(hand: Cards, card: Card) -> bool:
    """Returns whether the card may be added to the hand. Five of a kind is not allowed."""
    return hand.count(card) < 4


def rank(hand: Cards) -> Strength:
    """Ranks a hand as poker does, but without straights, flushes, two pairs or kickers."""
    category, ranks = work_out_strength(tally(hand), False, False)
    return Strength(_COUNTS_AS.get(category, category), ranks[:1])


def outcome(hand: Cards, house: Cards) -> Outcome:
    return Outcome.of(rank(hand), rank(house))


def label(hand: Cards) -> str:
    """Returns the hand's category and its deciding card, such as `Pair(11)`."""
    category, (deciding_rank,) = rank(hand)
    return _LABELS[category](card=Card(deciding_rank))


def plain_words(hand: Cards) -> str:
    """Returns the deciding card of the hand's label in words, such as `jacks`."""
    category, (deciding_rank,) = rank(hand)
    return singular(deciding_rank) if category is Category.HIGH_CARD else plural(deciding_rank)
