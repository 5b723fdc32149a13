"""Decides how many points a hand of pick-a-card earns."""

from bot.poker.cards import Card
from bot.poker.odds import odds
from bot.poker.ranking import Outcome
from bot.poker.record import Record


def points(pick: Card, outcome: Outcome, today: Record) -> int:
    """Returns the pick's points for a win, as long as the player has scoring hands left today."""
    if outcome is Outcome.WON and today.scoring_hands_left:
        return odds()[pick].points
    return 0
