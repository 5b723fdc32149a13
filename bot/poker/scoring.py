"""What a hand of pick-a-card is worth."""

from bot.poker.cards import Card
from bot.poker.odds import odds
from bot.poker.ranking import Outcome
from bot.poker.record import Record


def points(pick: Card, outcome: Outcome, today: Record) -> int:
    """A win pays by its odds, while the player has scoring hands left that day."""
    return odds()[pick].points if outcome is Outcome.WON and today.scoring_hands_left else 0
