"""What a player's hands of one game add up to."""

from math import sqrt
from typing import NamedTuple

from bot.poker.cards import Cards
from bot.poker.hand import Game, Hand
from bot.poker.ranking import Outcome

SCORING_HANDS_A_DAY = 20
RATED_FROM = {Game.PICK: 20, Game.DRAW: 10}
_Z_95 = 1.959964


class Record(NamedTuple):
    wins: int = 0
    losses: int = 0
    ties: int = 0
    points: int = 0
    streak: int = 0
    best_streak: int = 0
    expected_wins: float = 0.0
    accuracy_sum: float = 0.0
    best_hand: Cards = ()

    def __str__(self) -> str:
        return f"{self.wins:,}–{self.losses:,}–{self.ties:,}"

    @property
    def hands(self) -> int:
        return self.wins + self.losses + self.ties

    @property
    def accuracy(self) -> float:
        return self.accuracy_sum / self.hands

    @property
    def scoring_hands_left(self) -> int:
        """Of a record that covers one day."""
        return max(0, SCORING_HANDS_A_DAY - self.hands)

    @property
    def luck(self) -> float:
        """Wins beyond those expected, in standard deviations of as many hands of equal chance."""
        variance = self.expected_wins * (1 - self.expected_wins / self.hands)
        return (self.wins - self.expected_wins) / sqrt(variance)

    def after(self, hand: Hand) -> "Record":
        won, lost = hand.outcome is Outcome.WON, hand.outcome is Outcome.LOST
        streak = 0 if lost else self.streak + won  # a tie neither adds to a run nor ends it
        return Record(
            wins=self.wins + won,
            losses=self.losses + lost,
            ties=self.ties + (not won and not lost),
            points=self.points + hand.points,
            streak=streak,
            best_streak=max(self.best_streak, streak),
            expected_wins=self.expected_wins + hand.chance,
            accuracy_sum=self.accuracy_sum + hand.accuracy,
            best_hand=max(self.best_hand or hand.cards, hand.cards, key=hand.game.rank),
        )

    def after_result(self, won: bool, points: int) -> "Record":
        """For a result that is not a hand of five cards."""
        return self._replace(
            wins=self.wins + won, losses=self.losses + (not won), points=self.points + points
        )

    def rating(self, game: Game) -> float | None:
        """The score on the game's board of averages, once there are enough hands to judge."""
        if game not in RATED_FROM or self.hands < RATED_FROM[game]:
            return None
        exact = wilson_bound(self.wins, self.hands) if game is Game.PICK else self.accuracy
        return round(exact, 9)  # so that float noise cannot part equal scores


def wilson_bound(wins: int, hands: int) -> float:
    """The lower end of the 95% Wilson interval of a win rate."""
    spread = _Z_95 * sqrt(wins * (hands - wins) / hands + _Z_95**2 / 4)
    return max(0.0, (wins + _Z_95**2 / 2 - spread) / (hands + _Z_95**2))
