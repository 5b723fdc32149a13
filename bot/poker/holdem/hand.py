"""A hand of hold'em or Omaha is its cards and its betting so far."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from bot.poker.cards import DECK, Cards
from bot.poker.dealer import fair_source
from bot.poker.holdem import pots
from bot.poker.holdem.betting import Betting, Move, Street
from bot.poker.holdem.pots import Award
from bot.poker.holdem.variant import HOLDEM, Variant
from bot.poker.ranking import Strength


class Deal(NamedTuple):
    holes: tuple[Cards, ...]
    board: Cards


def deal(
    seed: bytes, interaction_id: int, hand_number: int, players: int, variant: Variant = HOLDEM
) -> Deal:
    """Deals each player's hole cards and then the whole board, as docs/fairness.md specifies."""
    deck = list(DECK)
    below = fair_source(seed, f"{interaction_id}/{hand_number}")

    def take(cards: int) -> Cards:
        return tuple([deck.pop(below(len(deck))) for _ in range(cards)])

    return Deal(holes=tuple(take(variant.hole_cards) for _ in range(players)), board=take(5))


@dataclass(frozen=True)
class HoldemHand:
    # Hands are numbered from 1 within their event.
    number: int
    # This gives each player's entry in the event.
    entries: tuple[int, ...]
    cards: Deal = field(repr=False)
    betting: Betting
    variant: Variant = HOLDEM
    # This is true if the winner chose to show their cards after the others had folded.
    winner_shows: bool = False

    def after(self, move: Move) -> "HoldemHand":
        return replace(self, betting=self.betting.after(move))

    @property
    def is_over(self) -> bool:
        return self.betting.turn is None

    @property
    def has_showdown(self) -> bool:
        return self.is_over and len(self.betting.still_in) > 1

    @property
    def ends_early(self) -> bool:
        """Returns whether an all-in ended the betting with cards still to come."""
        return self.has_showdown and self.betting.street is not Street.RIVER

    @property
    def board(self) -> Cards:
        """Returns the cards of the board that are face up."""
        street = Street.RIVER if self.has_showdown else self.betting.street
        return self.cards.board[: street.cards]

    @property
    def shown(self) -> dict[int, Cards]:
        """Returns the hole cards that were shown at a showdown, by player."""
        return self.face_up if self.has_showdown else {}

    @property
    def face_up(self) -> dict[int, Cards]:
        """Returns the hole cards that everyone may see, after a showdown or a winner's choice."""
        showing = self.betting.still_in if self.has_showdown or self.winner_shows else []
        return {player: self.cards.holes[player] for player in showing}

    @cached_property
    def strengths(self) -> dict[int, Strength]:
        return {
            player: self.variant.strength(hole, self.board) for player, hole in self.shown.items()
        }

    @cached_property
    def awards(self) -> list[Award]:
        assert self.is_over
        return pots.awards(self.betting, self.strengths)

    @property
    def winnings(self) -> Counter[int]:
        """Returns the chips that each winner took from all the pots, by entry."""
        won = Counter[int]()
        for award in self.awards:
            won.update({self.entries[player]: chips for player, chips in award.shares.items()})
        return won

    @property
    def finishing_stacks(self) -> tuple[int, ...]:
        return pots.finishing_stacks(self.betting, self.awards)

    @property
    def knockouts(self) -> list[tuple[int, int]]:
        """Pairs each player who lost all their chips with each winner of their last pot."""
        pots_and_awards = list(zip(pots.pots(self.betting), self.awards, strict=True))
        losers = [player for player in self.shown if not self.finishing_stacks[player]]
        knockouts = []
        for loser in losers:
            contested = [award for pot, award in pots_and_awards if loser in pot.contenders]
            knockouts += [(loser, winner) for winner in contested[-1].shares]
        return knockouts


class PastHand(NamedTuple):
    hand: HoldemHand
    table: int
    dealt_at: int
