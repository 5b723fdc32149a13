"""The facts of a finished game, for one of its players."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.poker.holdem import pots
from bot.poker.holdem.analysis.equity import equities
from bot.poker.holdem.betting import Kind, Street
from bot.poker.holdem.hand import Hand


class Entering(NamedTuple):
    """Numbers of hands."""

    dealt: int
    entered: int  # by putting in chips by choice, before the flop
    raised: int  # before the flop


class AllIn(NamedTuple):
    won: int
    worth: Fraction  # the chips that their equity was worth when the betting ended


def stack_lines(hands: Sequence[Hand]) -> dict[int, list[tuple[int, int]]]:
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


def entering(hands: Sequence[Hand], entry: int) -> Entering:
    moves = [_before_flop(hand, entry) for hand in hands if entry in hand.entries]
    entered = sum(bool(kinds & {Kind.CALL, Kind.RAISE}) for kinds in moves)
    return Entering(len(moves), entered, raised=sum(Kind.RAISE in kinds for kinds in moves))


def biggest_pots(hands: Sequence[Hand], entry: int, most: int) -> list[Hand]:
    """Of the finished hands that they did not simply fold."""
    theirs = [
        hand
        for hand in hands
        if hand.is_over and entry in hand.entries and _before_flop(hand, entry) != {Kind.FOLD}
    ]
    return sorted(theirs, key=lambda hand: hand.betting.pot, reverse=True)[:most]


def gain(hand: Hand, entry: int) -> int:
    player = hand.entries.index(entry)
    return hand.finishing_stacks[player] - hand.betting.starting_stacks[player]


def all_ins(hands: Sequence[Hand], entry: int) -> list[Hand]:
    """Those that they were in when the betting ended with cards to come, the biggest first."""
    early = sorted((hand for hand in hands if hand.ends_early), key=lambda h: -h.betting.pot)
    return [hand for hand in early if entry in (hand.entries[player] for player in hand.shown)]


def all_in(hand: Hand, entry: int) -> AllIn:
    """Each side pot is valued among those who could win it."""
    player, shown = hand.entries.index(entry), hand.shown
    board, worth = hand.board[: hand.betting.street.cards], Fraction()
    for chips, contenders in pots.pots(hand.betting):
        if player in contenders:
            shares = equities([shown[each] for each in contenders], board, sum(shown.values(), ()))
            worth += chips * shares[contenders.index(player)].share
    return AllIn(pots.won(hand.awards, player), worth)


def _before_flop(hand: Hand, entry: int) -> set[Kind]:
    player, actions = hand.entries.index(entry), hand.betting.actions
    return {a.kind for a in actions if a.player == player and a.street is Street.PREFLOP}
