"""A hand as one player may see it. People's seats and computers' moves are made from this alone."""

from typing import NamedTuple

from bot.poker.cards import Cards
from bot.poker.holdem import pots
from bot.poker.holdem.betting import Betting, Street
from bot.poker.holdem.hand import HoldemHand
from bot.poker.holdem.pots import Award
from bot.poker.holdem.variant import Variant


class SeatView(NamedTuple):
    """There is no room in it for a hidden card, the deck or the seed."""

    number: int
    entries: tuple[int, ...]
    variant: Variant
    betting: Betting
    player: int | None  # None for an onlooker
    hole: Cards
    board: Cards
    shown: dict[int, Cards]
    awards: list[Award]  # empty until the whole result is out

    @property
    def stacks(self) -> tuple[int, ...]:
        betting = self.betting
        return pots.finishing_stacks(betting, self.awards) if self.awards else betting.stacks

    @property
    def known(self) -> dict[int, Cards]:
        """Every player's cards that this one has seen."""
        return self.shown | ({} if self.player is None else {self.player: self.hole})

    def player_of(self, entry: int) -> int | None:
        return self.entries.index(entry) if entry in self.entries else None

    def won(self, player: int) -> int:
        return pots.won(self.awards, player)


def seat_view(hand: HoldemHand, entry: int | None, dealt_to: Street | None = None) -> SeatView:
    """`dealt_to` holds the board back while it is dealt out after an all-in."""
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
