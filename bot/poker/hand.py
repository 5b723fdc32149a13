"""Who played, and a hand as it ended for them."""

from dataclasses import dataclass, field
from enum import StrEnum

from bot.poker import pick
from bot.poker.cards import Cards
from bot.poker.ranking import Outcome, Strength, strength


class Game(StrEnum):
    """The games that leave hands of five cards."""

    PICK = "pick"
    DRAW = "draw"
    DUEL = "duel"

    def rank(self, cards: Cards) -> Strength:
        return pick.rank(cards) if self is Game.PICK else strength(cards)


@dataclass(frozen=True, slots=True)
class Player:
    """One person in one server. In a direct message, their own id stands for the server."""

    user_id: int
    server_id: int
    name: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Hand:
    """A finished hand. A duel leaves two with one number, each without the other's cards."""

    number: int
    player: Player
    game: Game
    played_at: int  # Unix time, like every time in the rules
    seed: bytes = field(repr=False)
    interaction_id: int
    source_id: int  # what asked for it: a command, a button's message, or the hand before
    cards: Cards
    outcome: Outcome
    house: Cards = ()
    dealt: Cards = ()  # before the swap, in games that have one
    points: int = 0
    chance: float = 0.0  # to win, of the pick or of the cards kept
    accuracy: float = 0.0
    timed_out: bool = False  # it ended before the player had drawn

    @property
    def kept(self) -> Cards:
        return tuple(card for card in self.dealt if card in self.cards)
