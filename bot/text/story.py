"""Tells a hand of hold'em in words, for both Discord and the terminal.

The sentences have no full stop, because callers join them or make them bold before adding one.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from bot.poker.cards import NAMES, Cards
from bot.poker.holdem.betting import Action, Cause, Kind, Stakes, Street
from bot.poker.holdem.entrant import Entrant
from bot.poker.holdem.pots import Award
from bot.poker.ranking import Category, Strength
from bot.text.figures import listed
from bot.text.names import told_apart

STREETS = {
    Street.PREFLOP: "Before the flop",
    Street.FLOP: "Flop",
    Street.TURN: "Turn",
    Street.RIVER: "River",
}

# This name stands for the reader.
YOU = "You"

FormatChips = Callable[[int], str]
_WITH_COMMAS: FormatChips = "{:,}".format

_MOVES = {
    Kind.FOLD: "{name} folded",
    Kind.CHECK: "{name} checked",
    Kind.CALL: "{name} called {amount}",
    Kind.BET: "{name} bet {amount}",
    Kind.RAISE: "{name} raised to {amount}",
}
_ALL_IN_MOVES = {
    Kind.CALL: "{name} called {amount}, all in",
    Kind.BET: "{name} bet {amount}, all in",
    Kind.RAISE: "{name} raised to {amount}, all in",
}
# When the bot moves for an absent player, it only ever checks or folds.
_FORCED_MOVES = {
    (Cause.TIMEOUT, Kind.FOLD): "{name} ran out of time and folded",
    (Cause.TIMEOUT, Kind.CHECK): "{name} ran out of time and checked",
    (Cause.AWAY, Kind.FOLD): "{name} was away and folded",
    (Cause.AWAY, Kind.CHECK): "{name} was away and checked",
    (Cause.LEFT, Kind.FOLD): "{name} left and folded",
}
_READERS_FORCED_MOVES = {
    (Cause.AWAY, Kind.FOLD): "You were away and folded",
    (Cause.AWAY, Kind.CHECK): "You were away and checked",
}


class _PotSentences(NamedTuple):
    won: str
    won_with_hand: str
    split: str
    split_with_hand: str


_ONLY_POT = _PotSentences(
    won="{winners} won {amount}",
    won_with_hand="{winners} won {amount} with {hand}",
    split="{winners} split {amount}",
    split_with_hand="{winners} split {amount} with {hand}",
)
_MAIN_POT = _PotSentences(
    won="{winners} won the main pot of {amount}",
    won_with_hand="{winners} won the main pot of {amount} with {hand}",
    split="{winners} split the main pot of {amount}",
    split_with_hand="{winners} split the main pot of {amount} with {hand}",
)
_SIDE_POT = _PotSentences(
    won="{winners} won a side pot of {amount}",
    won_with_hand="{winners} won a side pot of {amount} with {hand}",
    split="{winners} split a side pot of {amount}",
    split_with_hand="{winners} split a side pot of {amount} with {hand}",
)
# Nine long names in each of eight pots would not fit in a message.
_MOST_NAMED_IN_ONE_OF_SEVERAL_POTS = 3


def tag(entry: int) -> str:
    """Returns a label such as `no. 3`, for a player whose name is shared or cannot be shown."""
    return f"no. {entry}"


def names(entrants: Iterable[Entrant]) -> dict[int, str]:
    """Returns each entrant's name by entry number. None looks like another, or like `You`."""
    own_names = {entrant.entry: _name(entrant) for entrant in entrants}
    # Entries start at 1, so 0 is free for the reader. A player named "You" then gets a tag.
    with_reader = own_names | {0: YOU}
    distinct = told_apart(with_reader, {entry: tag(entry) for entry in with_reader})
    return {entry: distinct[entry] for entry in own_names}


def stakes(posted: Stakes) -> str:
    """Returns the blinds and any ante, such as `30/60, ante 60`."""
    (small, big), ante = posted
    if ante:
        return f"{small:,}/{big:,}, ante {ante:,}"
    return f"{small:,}/{big:,}"


def action(done: Action, name: str, format_chips: FormatChips = _WITH_COMMAS) -> str:
    """Returns a sentence for one move, such as `Ann raised to 60`."""
    cause_and_kind = done.move.cause, done.kind
    if name == YOU and cause_and_kind in _READERS_FORCED_MOVES:
        return _READERS_FORCED_MOVES[cause_and_kind]
    if cause_and_kind in _FORCED_MOVES:
        sentence = _FORCED_MOVES[cause_and_kind]
    elif done.all_in and done.kind in _ALL_IN_MOVES:
        sentence = _ALL_IN_MOVES[done.kind]
    else:
        sentence = _MOVES[done.kind]
    return sentence.format(name=name, amount=format_chips(done.amount))


def awards(
    awarded: Sequence[Award], players: Sequence[str], format_chips: FormatChips = _WITH_COMMAS
) -> list[str]:
    """Returns a sentence for each pot. `players` are the names, starting left of the button."""
    has_side_pots = len(awarded) > 1
    lines = []
    for index, (shares, hand) in enumerate(awarded):
        winners = listed([players[player] for player in shares])
        chips = sum(shares.values())
        if chips == 0:
            return [f"{winners} won, but nobody else had put in a chip"]
        if has_side_pots and len(shares) > _MOST_NAMED_IN_ONE_OF_SEVERAL_POTS:
            winners = f"{len(shares)} players"
        if not has_side_pots:
            sentences = _ONLY_POT
        elif index == 0:
            sentences = _MAIN_POT
        else:
            sentences = _SIDE_POT
        lines.append(_award(sentences, winners, len(shares) > 1, format_chips(chips), hand))
    return lines


def with_article(hand: Strength) -> str:
    """Returns a hand's name as it reads in a sentence, such as `a pair of kings` or `ace high`."""
    if hand.category is Category.HIGH_CARD:
        return f"{NAMES[hand.ranks[0]]} high"
    name = str(hand).lower()
    if hand.category in (Category.TWO_PAIRS, Category.THREE_OF_A_KIND, Category.FOUR_OF_A_KIND):
        return name
    return f"a {name}"


def before_the_flop(hole: Cards) -> str:
    """Returns what hole cards make by themselves, such as `a pair of kings` or `ace high`."""
    ranks = [card.rank for card in hole]
    paired_ranks = [rank for rank in ranks if ranks.count(rank) > 1]
    if paired_ranks:
        return with_article(Strength(Category.PAIR, (max(paired_ranks),)))
    return with_article(Strength(Category.HIGH_CARD, (max(ranks),)))


def _award(
    sentences: _PotSentences, winners: str, is_split: bool, amount: str, hand: Strength | None
) -> str:
    if hand is None:
        sentence = sentences.split if is_split else sentences.won
        return sentence.format(winners=winners, amount=amount)
    sentence = sentences.split_with_hand if is_split else sentences.won_with_hand
    return sentence.format(winners=winners, amount=amount, hand=with_article(hand))


def _name(entrant: Entrant) -> str:
    if entrant.computer:
        return f"Computer {entrant.computer}"
    return entrant.player.name if entrant.player else "Deleted player"
