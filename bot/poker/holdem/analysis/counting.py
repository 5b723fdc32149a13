"""Counts how each entrant of a finished event played, their luck, and the hands worth recalling."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from bot.poker.holdem import pots
from bot.poker.holdem.analysis.equity import pot_shares
from bot.poker.holdem.betting import Kind, Street
from bot.poker.holdem.hand import HoldemHand


class PlayerStats(NamedTuple):
    """These totals describe how one player plays. The database's columns have the same names."""

    # These count hands: all that were dealt, and those in which, before the flop, the player
    # called or raised, raised, faced a raise, and raised a raise.
    dealt: int = 0
    entered: int = 0
    raised: int = 0
    faced_raises: int = 0
    reraised: int = 0
    showdowns: int = 0
    # A showdown counts as won if the player took a share of any pot.
    showdowns_won: int = 0
    knockouts: int = 0
    # These are the number of events that gave the player a place, the sum of those places, and
    # the sum of those events' entrants.
    finishes: int = 0
    places: int = 0
    entrants: int = 0
    # This counts the hands whose betting ended in an all-in with cards still to come.
    all_ins: int = 0
    # Luck is what the player won in those hands beyond their equity, in big blinds.
    luck: float = 0


class HighlightKind(StrEnum):
    LAST_HAND = "last-hand"
    BIGGEST_POT = "biggest-pot"
    WORST_BEAT = "worst-beat"


class Highlight(NamedTuple):
    """A highlight is a hand that is worth recalling.

    For the worst beat, `entry` is the favourite who lost and `figure` is their equity. For the
    other kinds, `entry` won the most chips in the hand and `figure` is the size of the pot.
    """

    hand: int
    entry: int
    figure: float


class Elimination(NamedTuple):
    """The entry `winner` knocked out the entry `loser` in the hand with this number."""

    winner: int
    hand: int
    loser: int


class AllIn(NamedTuple):
    """This is one entry's part in a hand whose betting ended with cards still to come."""

    hand: int
    entry: int
    big_blind: int
    won: int
    # This is how many chips the entry's equity was worth when the betting ended.
    worth: float
    # This is the entry's equity in the main pot.
    share: float


class EventCounts(NamedTuple):
    # For each entry, this has counts under the names of the fields of `PlayerStats`.
    styles: dict[int, Counter[str]]
    knockouts: list[Elimination]
    highlights: dict[HighlightKind, Highlight]
    # These hands ended in an all-in before the river. Their luck is slow to work out, so the caller
    # passes them to `all_ins` separately.
    early_ends: list[HoldemHand]


def counted(hands: Iterable[HoldemHand]) -> EventCounts:
    """Returns everything about an event's finished hands that is quick to count."""
    counts = EventCounts(styles=defaultdict(Counter), knockouts=[], highlights={}, early_ends=[])
    for hand in hands:
        if not hand.is_over:
            continue
        for player, entry in enumerate(hand.entries):
            counts.styles[entry].update(_stats_to_count(hand, player))
        for loser, winner in hand.knockouts:
            elimination = Elimination(hand.entries[winner], hand.number, hand.entries[loser])
            counts.knockouts.append(elimination)
            counts.styles[elimination.winner]["knockouts"] += 1
        if hand.ends_early:
            counts.early_ends.append(hand)
        winner = max(hand.betting.still_in, key=lambda player: pots.won(hand.awards, player))
        highlight = Highlight(hand.number, hand.entries[winner], hand.betting.pot)
        counts.highlights[HighlightKind.LAST_HAND] = highlight
        biggest = counts.highlights.get(HighlightKind.BIGGEST_POT)
        if biggest is None or highlight.figure > biggest.figure:
            counts.highlights[HighlightKind.BIGGEST_POT] = highlight
    return counts


def style_of(hands: Iterable[HoldemHand], entry: int) -> PlayerStats:
    """Returns how one entry played these hands. Knockouts, places and luck are left at 0."""
    counts = Counter[str]()
    for hand in hands:
        if hand.is_over and entry in hand.entries:
            counts.update(_stats_to_count(hand, hand.entries.index(entry)))
    return PlayerStats(**counts)


def all_ins(hand: HoldemHand) -> list[AllIn]:
    """Returns what each player at the showdown won, and what their equity was worth.

    Each pot is valued separately, among the players who could win it.
    """
    shown = hand.shown
    board = hand.board[: hand.betting.street.cards]
    worth = dict.fromkeys(shown, 0.0)
    main_pot_shares: dict[int, float] = {}
    for chips, contenders in pots.pots(hand.betting):
        holes = tuple(shown[player] for player in contenders)
        dead = sum((hole for player, hole in shown.items() if player not in contenders), ())
        shares = pot_shares(holes, board, dead, hand.variant)
        for player, share in zip(contenders, map(float, shares), strict=True):
            worth[player] += chips * share
            # The main pot comes first, so each player's first share is the one to keep.
            main_pot_shares.setdefault(player, share)
    return [
        AllIn(
            hand=hand.number,
            entry=hand.entries[player],
            big_blind=hand.betting.blinds.big,
            won=pots.won(hand.awards, player),
            worth=worth[player],
            share=share,
        )
        for player, share in main_pot_shares.items()
    ]


def worst_beat(every: Iterable[AllIn]) -> Mapping[HighlightKind, Highlight]:
    """Returns the highlight for the biggest favourite who won nothing, if there was one."""
    beaten = [all_in for all_in in every if all_in.share > 0.5 and not all_in.won]
    if not beaten:
        return {}
    worst = max(beaten, key=lambda all_in: all_in.share)
    return {HighlightKind.WORST_BEAT: Highlight(worst.hand, worst.entry, worst.share)}


def _stats_to_count(hand: HoldemHand, player: int) -> set[str]:
    """Returns the names of the fields of `PlayerStats` that this hand adds one to."""
    stats = {"dealt"}
    someone_has_raised = False
    for action in hand.betting.actions:
        if action.street is not Street.PREFLOP:
            break
        if action.player == player:
            if someone_has_raised:
                stats.add("faced_raises")
            if action.kind is Kind.CALL:
                stats.add("entered")
            elif action.kind is Kind.RAISE:
                stats.update(["entered", "raised"])
                if someone_has_raised:
                    stats.add("reraised")
        if action.kind is Kind.RAISE:
            someone_has_raised = True
    if player in hand.shown:
        stats.add("showdowns")
        if pots.won(hand.awards, player):
            stats.add("showdowns_won")
    return stats
