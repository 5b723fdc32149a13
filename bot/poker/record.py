"""Adds up a player's hands of one game into a record."""

from math import sqrt
from typing import NamedTuple

from bot.poker.cards import Cards
from bot.poker.hand import Game, Hand
from bot.poker.language import spoken
from bot.poker.ranking import Outcome

SCORING_HANDS_A_DAY = 20
# A player needs this many hands of a game to be given a rating.
RATED_FROM = {Game.PICK: 20, Game.DRAW: 10}
# A normal distribution has 95% of its values within this many standard deviations of its mean.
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
        counts = self.wins, self.losses, self.ties
        return "–".join(spoken().figure(count, ",") for count in counts)

    @property
    def hands(self) -> int:
        return self.wins + self.losses + self.ties

    @property
    def accuracy(self) -> float:
        return self.accuracy_sum / self.hands

    @property
    def scoring_hands_left(self) -> int:
        """Returns how many more hands can earn points. The record must cover a single day."""
        return max(0, SCORING_HANDS_A_DAY - self.hands)

    @property
    def luck(self) -> float:
        """Returns how far the wins are above those expected, in standard deviations.

        The deviation is worked out as if every hand had the same chance.
        """
        variance = self.expected_wins * (1 - self.expected_wins / self.hands)
        return (self.wins - self.expected_wins) / sqrt(variance)

    def after(self, hand: Hand) -> "Record":
        """Returns the record with one more hand. A tie neither adds to a streak nor ends it."""
        wins, losses, ties, streak = self.wins, self.losses, self.ties, self.streak
        if hand.outcome is Outcome.WON:
            wins += 1
            streak += 1
        elif hand.outcome is Outcome.LOST:
            losses += 1
            streak = 0
        else:
            ties += 1
        best_so_far = self.best_hand if self.best_hand else hand.cards
        return Record(
            wins=wins,
            losses=losses,
            ties=ties,
            points=self.points + hand.points,
            streak=streak,
            best_streak=max(self.best_streak, streak),
            expected_wins=self.expected_wins + hand.chance,
            accuracy_sum=self.accuracy_sum + hand.accuracy,
            best_hand=max(best_so_far, hand.cards, key=hand.game.rank),
        )

    def after_result(self, won: bool, points: int) -> "Record":
        """Returns the record with one more result that is not a hand of five cards."""
        if won:
            return self._replace(wins=self.wins + 1, points=self.points + points)
        return self._replace(losses=self.losses + 1, points=self.points + points)

    def rating(self, game: Game) -> float | None:
        """Returns the score for the game's leaderboard of averages, or None if it is unrated."""
        if game not in RATED_FROM or self.hands < RATED_FROM[game]:
            return None
        exact = wilson_bound(self.wins, self.hands) if game is Game.PICK else self.accuracy
        # Rounding keeps floating-point noise from separating two equal scores.
        return round(exact, 9)


def wilson_bound(wins: int, hands: int) -> float:
    """Returns the lower end of the 95% Wilson interval of a win rate.

    It is a cautious estimate, so a few lucky hands do not outrank a long good record.
    """
    spread = _Z_95 * sqrt(wins * (hands - wins) / hands + _Z_95**2 / 4)
    return max(0.0, (wins + _Z_95**2 / 2 - spread) / (hands + _Z_95**2))
