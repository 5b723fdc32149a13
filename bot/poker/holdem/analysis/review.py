"""The facts of a finished event, for one of its players."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.poker.holdem.analysis.ranges import StartingHand
from bot.poker.holdem.analysis.shoving import Spot, kind_of, spot_of
from bot.poker.holdem.betting import Betting, Cause, Kind, Street
from bot.poker.holdem.hand import HoldemHand


class GradedDecision(NamedTuple):
    """One decision of shove or fold."""

    hand: int
    spot: Spot
    held: StartingHand
    went_in: bool
    cost: float  # big blinds, beside the better move


def stack_lines(hands: Sequence[HoldemHand]) -> dict[int, list[tuple[int, int]]]:
    """For each entry: hands played at the table so far, and its chips then."""
    lines: dict[int, list[tuple[int, int]]] = {}
    for hand in hands:
        for player, entry in enumerate(hand.entries):
            line = lines.setdefault(
                entry, [(hand.number - 1, hand.betting.starting_stacks[player])]
            )
            if hand.is_over:
                line.append((hand.number, hand.finishing_stacks[player]))
    return lines


def biggest_pots(hands: Sequence[HoldemHand], entry: int, most: int) -> list[HoldemHand]:
    """Of the finished hands that they did not simply fold."""
    theirs = [
        hand
        for hand in hands
        if hand.is_over and entry in hand.entries and _before_flop(hand, entry) != {Kind.FOLD}
    ]
    return sorted(theirs, key=lambda hand: hand.betting.pot, reverse=True)[:most]


def gain(hand: HoldemHand, entry: int) -> int:
    player = hand.entries.index(entry)
    return hand.finishing_stacks[player] - hand.betting.starting_stacks[player]


def graded_decisions(hands: Sequence[HoldemHand], entry: int) -> list[GradedDecision]:
    """The costliest first."""
    theirs = (hand for hand in hands if entry in hand.entries and hand.variant.has_solved_shoves)
    found = (mark for hand in theirs for mark in _marks(hand, hand.entries.index(entry)))
    return sorted(found, key=lambda mark: -mark.cost)


def _marks(hand: HoldemHand, player: int) -> Iterator[GradedDecision]:
    """A limp or a small raise is no part of the game that is solved, so it gets none."""
    betting = Betting.open(hand.betting.starting_stacks, hand.betting.blinds, hand.betting.forced)
    for action in (each for each in hand.betting.actions if each.street is Street.PREFLOP):
        is_own_choice = action.player == player and action.move.cause is Cause.CHOICE
        if is_own_choice and (spot := spot_of(betting)):
            paid = action.move.raise_to or betting.price
            if action.move.folds or paid >= round(spot.stack * betting.blinds.big):
                held = kind_of(hand.cards.holes[player])
                missed = spot.gain(held) * (1 if action.move.folds else -1)
                yield GradedDecision(hand.number, spot, held, not action.move.folds, max(0, missed))
        betting = betting.after(action.move)


def _before_flop(hand: HoldemHand, entry: int) -> set[Kind]:
    player, actions = hand.entries.index(entry), hand.betting.actions
    return {a.kind for a in actions if a.player == player and a.street is Street.PREFLOP}
