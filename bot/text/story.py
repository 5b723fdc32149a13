"""A hand in plain words, for Discord and for the terminal alike."""

from collections.abc import Callable, Iterable, Sequence

from bot.poker.cards import NAMES, Cards
from bot.poker.holdem.betting import Action, Cause, Kind, Stakes, Street
from bot.poker.holdem.entrant import Entrant
from bot.poker.holdem.pots import Award
from bot.poker.ranking import Category, Strength
from bot.text.english import listed
from bot.text.names import told_apart

STREETS = dict(zip(Street, ("Before the flop", "Flop", "Turn", "River"), strict=True))

YOU = "You"

Chips = Callable[[int], str]  # how an amount is written
_WHOLE: Chips = "{:,}".format

_DID = {
    Kind.FOLD: "folded",
    Kind.CHECK: "checked",
    Kind.CALL: "called {}",
    Kind.BET: "bet {}",
    Kind.RAISE: "raised to {}",
}
_WHY = {
    Cause.CHOICE: "",
    Cause.TIMEOUT: "ran out of time and ",
    Cause.AWAY: "was away and ",
    Cause.LEFT: "left and ",
}


def tag(entry: int) -> str:
    """Stands for someone whose name cannot, and stays theirs from table to table."""
    return f"no. {entry}"


def names(entrants: Iterable[Entrant]) -> dict[int, str]:
    """By entry. No two are alike, and none can be taken for the reader."""
    own = {entrant.entry: _name(entrant) for entrant in entrants}
    called = told_apart(own | {0: YOU}, {entry: tag(entry) for entry in (0, *own)})
    return {entry: called[entry] for entry in own}


def stakes(posted: Stakes) -> str:
    """`30/60, ante 60`"""
    (small, big), ante = posted
    return f"{small:,}/{big:,}" + (f", ante {ante:,}" if ante else "")


def action(done: Action, name: str, chips: Chips = _WHOLE) -> str:
    why = _WHY[done.move.cause]
    if name == YOU:
        why = why.replace("was", "were")
    did = _DID[done.kind].format(chips(done.amount))
    return f"{name} {why}{did}{', all in' if done.all_in else ''}"


def awards(awarded: Sequence[Award], players: Sequence[str], chips: Chips = _WHOLE) -> list[str]:
    """A sentence for each pot. `players` are the names from the button's left."""
    lines = []
    for index, (shares, hand) in enumerate(awarded):
        winners = listed([players[player] for player in shares])
        if not any(shares.values()):
            return [f"{winners} won, but nobody else had put in a chip"]
        if len(shares) > 3 and len(awarded) > 1:  # or nine long names in eight pots would not fit
            winners = f"{len(shares)} players"
        pot = chips(sum(shares.values()))
        if len(awarded) > 1:
            pot = f"{'a side' if index else 'the main'} pot of {pot}"
        how = f" with {with_article(hand)}" if hand else ""
        lines.append(f"{winners} {'split' if len(shares) > 1 else 'won'} {pot}{how}")
    return lines


def with_article(hand: Strength) -> str:
    """`a pair of kings`, `two pairs, aces and fours` or `ace high`"""
    if hand.category is Category.HIGH_CARD:
        return f"{NAMES[hand.ranks[0]]} high"
    uncounted = Category.TWO_PAIRS, Category.THREE_OF_A_KIND, Category.FOUR_OF_A_KIND
    return f"{'' if hand.category in uncounted else 'a '}{str(hand).lower()}"


def before_the_flop(hole: Cards) -> str:
    """`a pair of kings` or `ace high`"""
    ranks = [card.rank for card in hole]
    is_paired, rank = max((ranks.count(each) > 1, each) for each in ranks)
    return with_article(Strength(Category.PAIR if is_paired else Category.HIGH_CARD, (rank,)))


def _name(seat: Entrant) -> str:
    if seat.computer:
        return f"Computer {seat.computer}"
    return seat.player.name if seat.player else "Deleted player"
