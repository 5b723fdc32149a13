"""Gathers the facts that a player's review shows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.poker.holdem.analysis.ranges import StartingHand
from bot.poker.holdem.analysis.shoving import MOST_STACK, Spot, spot_of, starting_hand_of
from bot.poker.holdem.betting import Betting, Cause, Kind, Street
from bot.poker.holdem.hand import HoldemHand


class GradedDecision(NamedTuple):
    """This is a player's choice between going all in and folding, compared with the solution."""

    hand: int
    spot: Spot
    held: StartingHand
    went_in: bool
    # This is how many big blinds the better move would have gained on average. It is 0 if the
    # player made the better move.
    cost: float


def stack_lines(hands: Sequence[HoldemHand]) -> dict[int, list[tuple[int, int]]]:
    """Returns the points of each entry's line on a chart of chips.

    A point is a hand's number and the entry's chips after that hand. The first point is the stack
    that the entry started with.
    """
    lines: dict[int, list[tuple[int, int]]] = {}
    for hand in hands:
        for player, entry in enumerate(hand.entries):
            if entry not in lines:
                lines[entry] = [(hand.number - 1, hand.betting.starting_stacks[player])]
            if hand.is_over:
                lines[entry].append((hand.number, hand.finishing_stacks[player]))
    return lines


def net_lines(hands: Sequence[HoldemHand]) -> dict[int, list[tuple[int, int]]]:
    """Returns the points of each entry's line on a chart of nets, which start at 0.

    A net is the sum of the gains in finished hands, so a top-up between them does not move it.
    """
    lines: dict[int, list[tuple[int, int]]] = {}
    for hand in hands:
        if not hand.is_over:
            continue
        stacks = zip(hand.betting.starting_stacks, hand.finishing_stacks, strict=True)
        for entry, (before, after) in zip(hand.entries, stacks, strict=True):
            line = lines.setdefault(entry, [(hand.number - 1, 0)])
            last_hand, net = line[-1]
            if last_hand < hand.number - 1:
                # The line stays level while the entry is away from the table.
                line.append((hand.number - 1, net))
            line.append((hand.number, net + after - before))
    return lines


def biggest_pots(hands: Sequence[HoldemHand], entry: int, most: int) -> list[HoldemHand]:
    """Returns the entry's hands with the biggest pots, leaving out those folded at once."""
    theirs = [
        hand
        for hand in hands
        if hand.is_over and entry in hand.entries and _moves_before_flop(hand, entry) != {Kind.FOLD}
    ]
    return sorted(theirs, key=lambda hand: hand.betting.pot, reverse=True)[:most]


def gain(hand: HoldemHand, entry: int) -> int:
    """Returns the chips that the entry gained in a hand. A loss is negative."""
    player = hand.entries.index(entry)
    return hand.finishing_stacks[player] - hand.betting.starting_stacks[player]


def graded_decisions(hands: Sequence[HoldemHand], entry: int) -> list[GradedDecision]:
    """Returns the entry's decisions to go all in or fold, with the costliest mistake first."""
    decisions: list[GradedDecision] = []
    for hand in hands:
        if entry in hand.entries and hand.variant.has_solved_shoves and _has_short_stack(hand):
            decisions += _decisions_in(hand, hand.entries.index(entry))
    return sorted(decisions, key=lambda decision: -decision.cost)


def _has_short_stack(hand: HoldemHand) -> bool:
    """Says whether a solved spot could come up, which is quicker to tell than to replay a hand."""
    betting = hand.betting
    return min(betting.starting_stacks) - betting.stakes.ante <= MOST_STACK * betting.blinds.big


def _decisions_in(hand: HoldemHand, player: int) -> Iterator[GradedDecision]:
    """Replays the betting before the flop, and grades the player's choices in solved spots."""
    betting = Betting.open(hand.betting.starting_stacks, hand.betting.blinds, hand.betting.forced)
    for action in hand.betting.actions:
        if action.street is not Street.PREFLOP:
            break
        move = action.move
        is_own_choice = action.player == player and move.cause is Cause.CHOICE
        if is_own_choice and (spot := spot_of(betting)):
            paid = betting.price if move.raise_to is None else move.raise_to
            went_in = not move.folds and paid >= round(spot.stack * betting.blinds.big)
            # The solution has no limps or small raises, so those moves cannot be graded.
            if went_in or move.folds:
                held = starting_hand_of(hand.cards.holes[player])
                gain_missed = -spot.gain(held) if went_in else spot.gain(held)
                yield GradedDecision(hand.number, spot, held, went_in, max(0, gain_missed))
        betting = betting.after(move)


def _moves_before_flop(hand: HoldemHand, entry: int) -> set[Kind]:
    player = hand.entries.index(entry)
    return {
        action.kind
        for action in hand.betting.actions
        if action.player == player and action.street is Street.PREFLOP
    }
