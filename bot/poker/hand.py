"""Defines a player, and the record of a finished hand of five cards."""

from dataclasses import dataclass, field
from enum import StrEnum

from bot.poker import pick
from bot.poker.cards import Cards
from bot.poker.ranking import Outcome, Strength, strength


class Game(StrEnum):
    """These are the games whose hands have five cards."""

    PICK = "pick"
    DRAW = "draw"
    DUEL = "duel"

    def rank(self, cards: Cards) -> Strength:
        return pick.rank(cards) if self is Game.PICK else strength(cards)


@dataclass(frozen=True, slots=True)
class Player:
    """A player is one person in one server. In a direct message, `server_id` is the user's id."""

    user_id: int
    server_id: int
    name: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Hand:
    """This is a finished hand, from one player's side.

    A duel leaves two of these with the same number, and neither holds the other player's cards.
    """

    number: int
    player: Player
    game: Game
    played_at: int
    seed: bytes = field(repr=False)
    interaction_id: int
    # This is the id of what asked for the hand: a command, a button's message, or the hand before.
    source_id: int
    cards: Cards
    outcome: Outcome
    house: Cards = ()
    # These are the cards before the swap, in the games that have a swap.
    dealt: Cards = ()
    points: int = 0
    # This is the chance that the pick, or the kept cards, had of winning.
    chance: float = 0.0
    accuracy: float = 0.0
    # This is true if the hand ended before the player had drawn.
    timed_out: bool = False

    @property
    def kept(self) -> Cards:
        return tuple(card for card in self.dealt if card in self.cards)
