"""What is counted once an event is over: how each played, their luck, and the hands to talk of."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from bot.poker.holdem import pots
from bot.poker.holdem.analysis.equity import pot_shares
from bot.poker.holdem.betting import Kind, Street
from bot.poker.holdem.hand import HoldemHand


class PlayerStats(NamedTuple):
    """Numbers of hands, unless it says otherwise."""

    dealt: int = 0
    entered: int = 0  # by putting in chips by choice, before the flop
    raised: int = 0  # before the flop, as are the next two
    faced_raises: int = 0
    reraised: int = 0
    showdowns: int = 0
    showdowns_won: int = 0  # with a share of any pot
    knockouts: int = 0
    finishes: int = 0  # events that gave them a place
    places: int = 0  # the sum of those
    entrants: int = 0  # the same
    all_ins: int = 0  # with cards to come
    luck: float = 0  # in those, in big blinds


class HighlightKind(StrEnum):
    LAST_HAND = "last-hand"
    BIGGEST_POT = "biggest-pot"
    WORST_BEAT = "worst-beat"


class Highlight(NamedTuple):
    hand: int
    entry: int  # who won most of it, or who took the beat
    figure: float  # its pot, or their equity


class Elimination(NamedTuple):
    winner: int
    hand: int
    loser: int


class AllIn(NamedTuple):
    """One entry's, in a hand whose betting ended with cards to come."""

    hand: int
    entry: int
    big_blind: int
    won: int
    worth: float  # the chips that their equity was worth then
    share: float  # their equity in the main pot


class EventCounts(NamedTuple):
    styles: dict[int, Counter[str]]  # by entry, with `Style`'s names
    knockouts: list[Elimination]
    highlights: dict[HighlightKind, Highlight]
    early_ends: list[HoldemHand]  # whose luck is slow to work out, so `all_ins` does it


def counted(hands: Iterable[HoldemHand]) -> EventCounts:
    found = EventCounts(defaultdict(Counter), [], {}, [])
    for hand in (each for each in hands if each.is_over):
        for player, entry in enumerate(hand.entries):
            found.styles[entry].update(_style(hand, player))
        for loser, winner in hand.knockouts:
            found.knockouts.append(
                Elimination(hand.entries[winner], hand.number, hand.entries[loser])
            )
            found.styles[hand.entries[winner]]["knockouts"] += 1
        found.early_ends.extend([hand] * hand.ends_early)
        winner = max(hand.betting.still_in, key=lambda player: pots.won(hand.awards, player))
        this = Highlight(hand.number, hand.entries[winner], hand.betting.pot)
        found.highlights[HighlightKind.LAST_HAND] = this
        if this.figure > found.highlights.setdefault(HighlightKind.BIGGEST_POT, this).figure:
            found.highlights[HighlightKind.BIGGEST_POT] = this
    return found


def style_of(hands: Iterable[HoldemHand], entry: int) -> PlayerStats:
    """How one entry played, without what they won by it."""
    theirs = (hand for hand in hands if hand.is_over and entry in hand.entries)
    return PlayerStats(
        **Counter(did for hand in theirs for did in _style(hand, hand.entries.index(entry)))
    )


def all_ins(hand: HoldemHand) -> list[AllIn]:
    """Each side pot is valued among those who could win it."""
    shown, board = hand.shown, hand.board[: hand.betting.street.cards]
    worth, in_main_pot = dict.fromkeys(shown, 0.0), dict[int, float]()
    for chips, contenders in pots.pots(hand.betting):
        dead = sum((hole for player, hole in shown.items() if player not in contenders), ())
        shares = pot_shares(
            tuple(shown[player] for player in contenders), board, dead, hand.variant
        )
        for player, share in zip(contenders, map(float, shares), strict=True):
            worth[player] += chips * share
            in_main_pot.setdefault(player, share)
    big_blind = hand.betting.blinds.big
    return [
        AllIn(hand.number, hand.entries[p], big_blind, pots.won(hand.awards, p), worth[p], share)
        for p, share in in_main_pot.items()
    ]


def worst_beat(every: Iterable[AllIn]) -> Mapping[HighlightKind, Highlight]:
    """The biggest favourite who won nothing, if any favourite did."""
    beaten = [each for each in every if each.share > 0.5 and not each.won]
    worst = max(beaten, key=lambda each: each.share, default=None)
    return (
        {HighlightKind.WORST_BEAT: Highlight(worst.hand, worst.entry, worst.share)} if worst else {}
    )


def _style(hand: HoldemHand, player: int) -> list[str]:
    """The names of what they did in it."""
    did, is_raised = {"dealt"}, False
    for action in (each for each in hand.betting.actions if each.street is Street.PREFLOP):
        raises = action.kind is Kind.RAISE
        if action.player == player:
            facts = {
                "entered": raises or action.kind is Kind.CALL,
                "raised": raises,
                "faced_raises": is_raised,
                "reraised": is_raised and raises,
            }
            did.update(name for name, is_so in facts.items() if is_so)
        is_raised |= raises
    if player in hand.shown:
        did.update(["showdowns", *["showdowns_won"] * bool(pots.won(hand.awards, player))])
    return list(did)
