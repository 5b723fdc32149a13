"""Tells a hand of hold'em in words, for both Discord and the terminal.

The sentences have no full stop, because callers join them or make them bold before adding one.
The reader has sentences of their own, because in many languages a verb changes after "you".
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from bot.poker.cards import Cards, plural, singular
from bot.poker.holdem.betting import Action, Cause, Kind, Stakes, Street
from bot.poker.holdem.entrant import Entrant
from bot.poker.holdem.pots import Award
from bot.poker.language import Sentence, say, say_count
from bot.poker.ranking import Category, Strength
from bot.text.figures import listed, number
from bot.text.names import told_apart

STREETS = {
    Street.PREFLOP: Sentence("Before the flop", context="round of betting"),
    Street.FLOP: Sentence("Flop", context="round of betting"),
    Street.TURN: Sentence("Turn", context="round of betting"),
    Street.RIVER: Sentence("River", context="round of betting"),
}

YOU = Sentence("You", context="in place of the reader's name, alone or in a list of winners")

FormatChips = Callable[[int], str]


class _MoveSentences(NamedTuple):
    chosen: dict[Kind, Sentence]
    all_in: dict[Kind, Sentence]
    # When the bot moves for an absent player, it only ever checks or folds.
    forced: dict[tuple[Cause, Kind], Sentence]

    def of(self, done: Action) -> Sentence:
        if forced := self.forced.get((done.move.cause, done.kind)):
            return forced
        if done.all_in and done.kind in self.all_in:
            return self.all_in[done.kind]
        return self.chosen[done.kind]


_MOVES = _MoveSentences(
    chosen={
        Kind.FOLD: Sentence("{name} folded"),
        Kind.CHECK: Sentence("{name} checked"),
        Kind.CALL: Sentence("{name} called {amount}"),
        Kind.BET: Sentence("{name} bet {amount}"),
        Kind.RAISE: Sentence("{name} raised to {amount}"),
    },
    all_in={
        Kind.CALL: Sentence("{name} called {amount}, all in"),
        Kind.BET: Sentence("{name} bet {amount}, all in"),
        Kind.RAISE: Sentence("{name} raised to {amount}, all in"),
    },
    forced={
        (Cause.TIMEOUT, Kind.FOLD): Sentence("{name} ran out of time and folded"),
        (Cause.TIMEOUT, Kind.CHECK): Sentence("{name} ran out of time and checked"),
        (Cause.AWAY, Kind.FOLD): Sentence("{name} was away and folded"),
        (Cause.AWAY, Kind.CHECK): Sentence("{name} was away and checked"),
        (Cause.LEFT, Kind.FOLD): Sentence("{name} left and folded"),
    },
)
_READERS_MOVES = _MoveSentences(
    chosen={
        Kind.FOLD: Sentence("You folded"),
        Kind.CHECK: Sentence("You checked"),
        Kind.CALL: Sentence("You called {amount}"),
        Kind.BET: Sentence("You bet {amount}"),
        Kind.RAISE: Sentence("You raised to {amount}"),
    },
    all_in={
        Kind.CALL: Sentence("You called {amount}, all in"),
        Kind.BET: Sentence("You bet {amount}, all in"),
        Kind.RAISE: Sentence("You raised to {amount}, all in"),
    },
    forced={
        (Cause.TIMEOUT, Kind.FOLD): Sentence("You ran out of time and folded"),
        (Cause.TIMEOUT, Kind.CHECK): Sentence("You ran out of time and checked"),
        (Cause.AWAY, Kind.FOLD): Sentence("You were away and folded"),
        (Cause.AWAY, Kind.CHECK): Sentence("You were away and checked"),
        (Cause.LEFT, Kind.FOLD): Sentence("You left and folded"),
    },
)


class _PotSentences(NamedTuple):
    won: Sentence
    won_with_hand: Sentence
    split: Sentence
    split_with_hand: Sentence


_ONLY_POT = _PotSentences(
    won=Sentence("{winner} won {amount}"),
    won_with_hand=Sentence("{winner} won {amount} with {hand}"),
    split=Sentence("{winners} split {amount}"),
    split_with_hand=Sentence("{winners} split {amount} with {hand}"),
)
_MAIN_POT = _PotSentences(
    won=Sentence("{winner} won the main pot of {amount}"),
    won_with_hand=Sentence("{winner} won the main pot of {amount} with {hand}"),
    split=Sentence("{winners} split the main pot of {amount}"),
    split_with_hand=Sentence("{winners} split the main pot of {amount} with {hand}"),
)
_SIDE_POT = _PotSentences(
    won=Sentence("{winner} won a side pot of {amount}"),
    won_with_hand=Sentence("{winner} won a side pot of {amount} with {hand}"),
    split=Sentence("{winners} split a side pot of {amount}"),
    split_with_hand=Sentence("{winners} split a side pot of {amount} with {hand}"),
)
_READERS_ONLY_POT = _PotSentences(
    won=Sentence("You won {amount}"),
    won_with_hand=Sentence("You won {amount} with {hand}"),
    split=Sentence("{winners} split {amount}", context="the reader is one of the winners"),
    split_with_hand=Sentence(
        "{winners} split {amount} with {hand}", context="the reader is one of the winners"
    ),
)
_READERS_MAIN_POT = _PotSentences(
    won=Sentence("You won the main pot of {amount}"),
    won_with_hand=Sentence("You won the main pot of {amount} with {hand}"),
    split=Sentence(
        "{winners} split the main pot of {amount}", context="the reader is one of the winners"
    ),
    split_with_hand=Sentence(
        "{winners} split the main pot of {amount} with {hand}",
        context="the reader is one of the winners",
    ),
)
_READERS_SIDE_POT = _PotSentences(
    won=Sentence("You won a side pot of {amount}"),
    won_with_hand=Sentence("You won a side pot of {amount} with {hand}"),
    split=Sentence(
        "{winners} split a side pot of {amount}", context="the reader is one of the winners"
    ),
    split_with_hand=Sentence(
        "{winners} split a side pot of {amount} with {hand}",
        context="the reader is one of the winners",
    ),
)
# Nine long names in each of eight pots would not fit in a message.
_MOST_NAMED_IN_ONE_OF_SEVERAL_POTS = 3

_HANDS = {
    Category.HIGH_CARD: Sentence(
        "{rank} high", context="a hand, in a seat's title or after 'with', so keep it short"
    ),
    Category.PAIR: Sentence(
        "a pair of {ranks}", context="a hand, in a seat's title or after 'with', so keep it short"
    ),
    Category.TWO_PAIRS: Sentence(
        "two pairs, {ranks} and {lower_ranks}",
        context="a hand, in a seat's title or after 'with', so keep it short",
    ),
    Category.THREE_OF_A_KIND: Sentence(
        "three of a kind, {ranks}",
        context="a hand, in a seat's title or after 'with', so keep it short",
    ),
    Category.STRAIGHT: Sentence(
        "a straight, {rank} high",
        context="a hand, in a seat's title or after 'with', so keep it short",
    ),
    Category.FLUSH: Sentence(
        "a flush, {rank} high",
        context="a hand, in a seat's title or after 'with', so keep it short",
    ),
    Category.FULL_HOUSE: Sentence(
        "a full house, {ranks}",
        context="a hand, in a seat's title or after 'with', so keep it short",
    ),
    Category.FOUR_OF_A_KIND: Sentence(
        "four of a kind, {ranks}",
        context="a hand, in a seat's title or after 'with', so keep it short",
    ),
    Category.STRAIGHT_FLUSH: Sentence(
        "a straight flush, {rank} high",
        context="a hand, in a seat's title or after 'with', so keep it short",
    ),
}


def tag(entry: int) -> str:
    """Returns a label such as `no. 3`, for a player whose name is shared or cannot be shown."""
    return say("no. {entry}", entry=entry, context="a player's number, after their name")


def names(entrants: Iterable[Entrant]) -> dict[int, str]:
    """Returns each entrant's name by entry number. None looks like another, or like `You`."""
    own_names = {entrant.entry: _name(entrant) for entrant in entrants}
    # Entries start at 1, so 0 is free for the reader. A player named "You" then gets a tag.
    with_reader = own_names | {0: YOU()}
    distinct = told_apart(with_reader, tag)
    return {entry: distinct[entry] for entry in own_names}


def stakes(posted: Stakes) -> str:
    """Returns the blinds and any ante, such as `30/60, ante 60`."""
    (small, big), ante = posted
    if ante:
        return say("{small:,}/{big:,}, ante {ante:,}", small=small, big=big, ante=ante)
    return f"{number(small)}/{number(big)}"


def action(done: Action, name: str, format_chips: FormatChips = number) -> str:
    """Returns a sentence for one move, such as `Ann raised to 60`."""
    return _MOVES.of(done)(name=name, amount=format_chips(done.amount))


def readers_action(done: Action) -> str:
    """Returns a sentence for a move of the reader's own, such as `You raised to 60`."""
    return _READERS_MOVES.of(done)(amount=number(done.amount))


def awards(
    awarded: Sequence[Award],
    players: Sequence[str],
    format_chips: FormatChips = number,
    reader: int | None = None,
) -> list[str]:
    """Returns a sentence for each pot. `players` are the names, starting left of the button.

    `reader` is the position of the player who is called `You`, if there is one.
    """
    has_side_pots = len(awarded) > 1
    lines = []
    for index, (shares, hand) in enumerate(awarded):
        winners = [players[player] for player in shares]
        has_reader_won = reader in shares
        chips = sum(shares.values())
        if chips == 0:
            return [_empty_pot(listed(winners), has_reader_won)]
        amount = format_chips(chips)
        is_main_pot = index == 0
        if has_side_pots and len(winners) > _MOST_NAMED_IN_ONE_OF_SEVERAL_POTS:
            among_many = _main_pot_among_many if is_main_pot else _side_pot_among_many
            lines.append(among_many(len(winners), amount, hand))
            continue
        if not has_side_pots:
            sentences = _READERS_ONLY_POT if has_reader_won else _ONLY_POT
        elif is_main_pot:
            sentences = _READERS_MAIN_POT if has_reader_won else _MAIN_POT
        else:
            sentences = _READERS_SIDE_POT if has_reader_won else _SIDE_POT
        lines.append(_award(sentences, winners, amount, hand))
    return lines


def with_article(hand: Strength) -> str:
    """Returns a hand's name as it reads in a sentence, such as `a pair of kings` or `ace high`."""
    name = _HANDS[hand.category]
    top = hand.ranks[0]
    if hand.category is Category.TWO_PAIRS:
        return name(ranks=plural(top), lower_ranks=plural(hand.ranks[1]))
    return name(rank=singular(top), ranks=plural(top))


def before_the_flop(hole: Cards) -> str:
    """Returns what hole cards make by themselves, such as `a pair of kings` or `ace high`."""
    ranks = [card.rank for card in hole]
    paired_ranks = [rank for rank in ranks if ranks.count(rank) > 1]
    if paired_ranks:
        return with_article(Strength(Category.PAIR, (max(paired_ranks),)))
    return with_article(Strength(Category.HIGH_CARD, (max(ranks),)))


def _award(sentences: _PotSentences, winners: list[str], amount: str, hand: Strength | None) -> str:
    if len(winners) > 1:
        if hand is None:
            return sentences.split(winners=listed(winners), amount=amount)
        return sentences.split_with_hand(
            winners=listed(winners), amount=amount, hand=with_article(hand)
        )
    if hand is None:
        return sentences.won(winner=winners[0], amount=amount)
    return sentences.won_with_hand(winner=winners[0], amount=amount, hand=with_article(hand))


def _empty_pot(winner: str, is_reader: bool) -> str:
    if is_reader:
        return say("You won, but nobody else had put in a chip")
    return say("{winner} won, but nobody else had put in a chip", winner=winner)


def _main_pot_among_many(winners: int, amount: str, hand: Strength | None) -> str:
    if hand is None:
        return say_count(
            "{count} player split the main pot of {amount}",
            "{count} players split the main pot of {amount}",
            winners,
            amount=amount,
        )
    return say_count(
        "{count} player split the main pot of {amount} with {hand}",
        "{count} players split the main pot of {amount} with {hand}",
        winners,
        amount=amount,
        hand=with_article(hand),
    )


def _side_pot_among_many(winners: int, amount: str, hand: Strength | None) -> str:
    if hand is None:
        return say_count(
            "{count} player split a side pot of {amount}",
            "{count} players split a side pot of {amount}",
            winners,
            amount=amount,
        )
    return say_count(
        "{count} player split a side pot of {amount} with {hand}",
        "{count} players split a side pot of {amount} with {hand}",
        winners,
        amount=amount,
        hand=with_article(hand),
    )


def _name(entrant: Entrant) -> str:
    if entrant.computer:
        return say("Computer {number}", number=entrant.computer, context="a player's name")
    return entrant.player.name if entrant.player else say("Deleted player")
