"""The leaderboards: what each ranks, and how a score reads."""

from enum import StrEnum
from typing import NamedTuple

from bot.poker.duel import COUNTED_A_DAY
from bot.poker.hand import Game, Player
from bot.poker.record import RATED_FROM, SCORING_HANDS_A_DAY, Record, wilson_bound

PAGE_SIZE = 10


class Board(StrEnum):
    WINS = "wins"
    WIN_RATE = "win-rate"
    POINTS = "points"
    STREAK = "streak"
    ACCURACY = "accuracy"
    DUELS = "duels"

    @property
    def game(self) -> Game:
        return {Board.ACCURACY: Game.DRAW, Board.DUELS: Game.DUEL}.get(self, Game.PICK)

    @property
    def hands_needed(self) -> int:
        return RATED_FROM[self.game] if self in (Board.WIN_RATE, Board.ACCURACY) else 1

    @property
    def heading(self) -> str:
        return self.replace("-", " ").capitalize()

    @property
    def legend(self) -> str:
        return _LEGENDS[self]

    def score(self, record: Record) -> str:
        match self:
            case Board.WINS:
                return str(record)
            case Board.WIN_RATE:
                bound = wilson_bound(record.wins, record.hands)
                return f"{record.wins / record.hands:.1%} (≥{bound:.1%}) · {record}"
            case Board.POINTS:
                return f"{count(record.points, 'point')} · {record}"
            case Board.STREAK:
                return f"{record.best_streak} in a row · {record}"
            case Board.ACCURACY:
                return f"{record.accuracy:.1%} over {count(record.hands, 'hand')}"
            case Board.DUELS:
                return count(record.points, "win")


_LEGENDS = {
    Board.WINS: "Wins–losses–ties",
    Board.WIN_RATE: "Ranked by the figure in brackets: the lowest true rate that is likely",
    Board.POINTS: f"A win pays by its odds. The first {SCORING_HANDS_A_DAY} hands of a day score",
    Board.STREAK: "The longest run of wins. A tie does not end it",
    Board.ACCURACY: "How near your /draw choices come to the best ones",
    Board.DUELS: f"A pair's first {COUNTED_A_DAY} duels of a day count",
}


class Standing(NamedTuple):
    rank: int | None  # None while the player has too few hands for the board
    player: Player
    record: Record


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
