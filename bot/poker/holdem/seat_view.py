"""Cuts a hand down to what one player may see.

People's seats and computers' moves are made from this view alone, so neither can leak or use a
hidden card.
"""

from typing import NamedTuple

from bot.poker.cards import Cards
from bot.poker.holdem import pots
from bot.poker.holdem.betting import Betting, Street
from bot.poker.holdem.hand import HoldemHand
from bot.poker.holdem.pots import Award
from bot.poker.holdem.variant import Variant


class SeatView(NamedTuple):
    """This is a hand as one player sees it. It cannot hold hidden cards, the deck or the seed."""

    number: int
    entries: tuple[int, ...]
    variant: Variant
    betting: Betting
    # This is the viewer's position in the hand, or None for an onlooker.
    player: int | None
    hole: Cards
    board: Cards
    shown: dict[int, Cards]
    # This is empty until the whole result has been shown.
    awards: list[Award]

    @property
    def stacks(self) -> tuple[int, ...]:
        betting = self.betting
        return pots.finishing_stacks(betting, self.awards) if self.awards else betting.stacks

    @property
    def known(self) -> dict[int, Cards]:
        """Returns the hole cards that the viewer has seen, their own included, by player."""
        if self.player is None:
            return dict(self.shown)
        return self.shown | {self.player: self.hole}

    def player_of(self, entry: int) -> int | None:
        return self.entries.index(entry) if entry in self.entries else None

    def won(self, player: int) -> int:
        return pots.won(self.awards, player)


def seat_view(hand: HoldemHand, entry: int | None, dealt_to: Street | None = None) -> SeatView:
    """Returns what an entry may see of a hand. An entry that is not in the hand is an onlooker.

    While the board is dealt out after an all-in, `dealt_to` hides the later streets and the result.
    """
    player = hand.entries.index(entry) if entry in hand.entries else None
    return SeatView(
        number=hand.number,
        entries=hand.entries,
        variant=hand.variant,
        betting=hand.betting,
        player=player,
        hole=() if player is None else hand.cards.holes[player],
        board=hand.board if dealt_to is None else hand.board[: dealt_to.cards],
        shown=hand.face_up,
        awards=hand.awards if hand.is_over and dealt_to is None else [],
    )
