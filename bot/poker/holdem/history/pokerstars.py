"""Writes a finished hand, as one player saw it, in the text format that hand trackers import.

The format is that of PokerStars. Trackers match its wording exactly, so do not reword its lines.
Throughout this module, `players` holds the players' names in the betting's order.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from itertools import count
from zoneinfo import ZoneInfo

from bot.poker.cards import NAMES, Cards, spell
from bot.poker.holdem import pots
from bot.poker.holdem.betting import Action, Betting, Blinds, Kind, Street
from bot.poker.holdem.event.event import Event
from bot.poker.holdem.event.stages import Ending
from bot.poker.holdem.hand import HoldemHand, PastHand
from bot.poker.ranking import Category, Strength

# A hand's number in the file is its event's number times this, plus its own number.
_HANDS_AN_EVENT = 1_000_000
_TIME = "%Y/%m/%d %H:%M:%S"
_ROMAN_NUMERALS = {"L": 50, "XL": 40, "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}
_FOLDED = {
    Street.PREFLOP: "before Flop",
    Street.FLOP: "on the Flop",
    Street.TURN: "on the Turn",
    Street.RIVER: "on the River",
}
_HAND_DESCRIPTIONS = {
    Category.HIGH_CARD: "high card {high}",
    Category.PAIR: "a pair of {first}",
    Category.TWO_PAIRS: "two pair, {first} and {second}",
    Category.THREE_OF_A_KIND: "three of a kind, {first}",
    Category.STRAIGHT: "a straight, {high} high",
    Category.FLUSH: "a flush, {high} high",
    Category.FULL_HOUSE: "a full house, {first} full of {second}",
    Category.FOUR_OF_A_KIND: "four of a kind, {first}",
    Category.STRAIGHT_FLUSH: "a straight flush, {high} high",
}


def safe_names(names: Mapping[int, str]) -> dict[int, str]:
    """Returns a name for each entry that is unique and cannot be mistaken for the format's text.

    The format has no escapes, so a name keeps only its letters, digits, spaces and `_.-`.
    """
    cleaned = {}
    for entry, name in names.items():
        kept = "".join(char if char.isalnum() or char in "_.-" else " " for char in name)
        cleaned[entry] = " ".join(kept.split()) or "Player"
    uses = Counter(name.casefold() for name in cleaned.values())
    return {
        entry: name if uses[name.casefold()] == 1 else f"{name}~{entry}"
        for entry, name in cleaned.items()
    }


def write(
    event: Event, past: PastHand, names: Mapping[int, str], entry: int, places: Mapping[int, str]
) -> str:
    """Returns the hand as `entry` saw it. `places` has each entry's place, spelt like `3rd`."""
    hand = past.hand
    players = [names[each] for each in hand.entries]
    viewer = hand.entries.index(entry)
    # The lowest entry gets seat 1, so that the seats seldom change from one hand to the next.
    first = hand.entries.index(min(hand.entries))
    in_seat_order = [(first + step) % len(players) for step in range(len(players))]
    button_seat = in_seat_order.index(len(players) - 1) + 1
    lines = [
        _heading(event, past),
        f"Table '{event.number} {past.table}' 9-max Seat #{button_seat} is the button",
        *(
            f"Seat {seat}: {players[player]} ({hand.betting.starting_stacks[player]} in chips)"
            for seat, player in enumerate(in_seat_order, 1)
        ),
        *_blinds(hand.betting, players),
        "*** HOLE CARDS ***",
        f"Dealt to {players[viewer]} {_cards(hand.cards.holes[viewer])}",
        *_streets(hand, players),
        *_winnings(hand, players),
        *_finishes(event, hand, players, places),
        *_summary(hand, players, in_seat_order),
    ]
    return "\n".join(lines) + "\n\n\n\n"


def _summary(hand: HoldemHand, players: list[str], in_seat_order: list[int]) -> Iterator[str]:
    yield "*** SUMMARY ***"
    yield f"Total pot {hand.betting.pot}{_pot_sizes(hand)} | Rake 0"
    if hand.board:
        yield f"Board {_cards(hand.board)}"
    for seat, player in enumerate(in_seat_order, 1):
        result = _describe_result(hand, player)
        yield f"Seat {seat}: {players[player]}{_position(hand, player)} {result}"


def _heading(event: Event, past: PastHand) -> str:
    blinds = past.hand.betting.blinds
    variant = past.hand.variant.for_trackers
    game = f"{variant} ({blinds.small}/{blinds.big})"
    if event.form.scoring.gives_places:
        level = f"Level {_level_numeral(event, blinds)} ({blinds.small}/{blinds.big})"
        game = f"Tournament #{event.number}, 0+0 {variant} - {level}"
    number = event.number * _HANDS_AN_EVENT + past.hand.number
    when = datetime.fromtimestamp(past.dealt_at, UTC)
    # A tracker may take the last time on the line for New York's, whatever zone follows it.
    eastern = when.astimezone(ZoneInfo("America/New_York"))
    return f"PokerStars Hand #{number}: {game} - {when:{_TIME}} UTC [{eastern:{_TIME}} ET]"


def _level_numeral(event: Event, blinds: Blinds) -> str:
    """Returns the Roman numeral of the first level whose blinds are at least these."""
    stakes = event.stakes_at
    left = next(level + 1 for level in count() if stakes(level).blinds >= blinds)
    numeral = ""
    for letters, worth in _ROMAN_NUMERALS.items():
        times, left = divmod(left, worth)
        numeral += letters * times
    return numeral


def _blind_payers(betting: Betting) -> dict[str, int]:
    """Returns who posts each blind, by the blind's name. Any small blind comes first."""
    posts = betting.forced.posts
    blinds = zip(("small blind", "big blind"), betting.blinds, strict=True)
    return {name: posts.index(chips) for name, chips in blinds if chips in posts}


def _blinds(betting: Betting, players: list[str]) -> Iterator[str]:
    for player, ante in enumerate(betting.antes):
        if ante:
            yield f"{players[player]}: posts the ante {ante}"
    for name, player in _blind_payers(betting).items():
        stack = betting.starting_stacks[player] - betting.antes[player]
        posted = min(stack, betting.forced.posts[player])
        line = f"{players[player]}: posts {name} {posted}"
        yield f"{line} and is all-in" if posted == stack else line


def _streets(hand: HoldemHand, players: list[str]) -> Iterator[str]:
    """Yields the board, the moves and any uncalled bet of each street that was dealt."""
    betting = hand.betting
    bets = list(map(min, betting.starting_stacks, betting.forced.posts))
    price = betting.blinds.big
    for street in Street:
        if street.cards > len(hand.board):
            break
        if street is not Street.PREFLOP:
            yield _board_line(street, hand.board)
            bets = [0] * len(players)
            price = 0
        for action in betting.actions:
            if action.street is not street:
                continue
            yield f"{players[action.player]}: {_describe_action(action, price)}"
            if action.kind is Kind.CALL:
                bets[action.player] += action.amount
            elif action.move.raise_to:
                bets[action.player] = action.amount
                price = action.amount
        *_, matched, highest = sorted(bets)
        if highest > matched:
            yield f"Uncalled bet ({highest - matched}) returned to {players[bets.index(highest)]}"


def _board_line(street: Street, board: Cards) -> str:
    if street is Street.FLOP:
        return f"*** FLOP *** {_cards(board[:3])}"
    *before, last = board[: street.cards]
    return f"*** {street.name} *** {_cards(tuple(before))} {_cards((last,))}"


def _describe_action(action: Action, price: int) -> str:
    words = {
        Kind.FOLD: "folds",
        Kind.CHECK: "checks",
        Kind.CALL: f"calls {action.amount}",
        Kind.BET: f"bets {action.amount}",
        Kind.RAISE: f"raises {action.amount - price} to {action.amount}",
    }[action.kind]
    return f"{words} and is all-in" if action.all_in else words


def _winnings(hand: HoldemHand, players: list[str]) -> Iterator[str]:
    if hand.shown:
        yield "*** SHOW DOWN ***"
    for player, hole in hand.shown.items():
        yield f"{players[player]}: shows {_cards(hole)} ({_describe_hand(hand.strengths[player])})"
    for pot, award in reversed(list(zip(_pot_names(hand), hand.awards, strict=True))):
        for player, chips in award.shares.items():
            yield f"{players[player]} collected {chips} from {pot}"


def _finishes(
    event: Event, hand: HoldemHand, players: list[str], places: Mapping[int, str]
) -> Iterator[str]:
    """Yields the places of the players whose last hand this was.

    Someone who re-enters is given a place only when they go out for the last time.
    """
    for player, entry in enumerate(hand.entries):
        if entry not in places or event.entrants[entry].last_hand != hand.number:
            continue
        if event.ending is Ending.WON and not event.entrants[entry].out:
            yield f"{players[player]} wins the tournament - congratulations!"
        else:
            yield f"{players[player]} finished the tournament in {places[entry]} place"


def _pot_names(hand: HoldemHand) -> list[str]:
    sides = len(hand.awards) - 1
    if sides > 1:
        return ["main pot", *(f"side pot-{side}" for side in range(1, sides + 1))]
    return ["main pot", "side pot"] if sides else ["pot"]


def _pot_sizes(hand: HoldemHand) -> str:
    """Returns the size of each pot for the summary, or nothing if there is only one pot."""
    if len(hand.awards) == 1:
        return ""
    named = zip(_pot_names(hand), hand.awards, strict=True)
    return "".join(f" {name.capitalize()} {sum(award.shares.values())}." for name, award in named)


def _position(hand: HoldemHand, player: int) -> str:
    held = ["button"] if player == len(hand.entries) - 1 else []
    held += [name for name, payer in _blind_payers(hand.betting).items() if payer == player]
    return "".join(f" ({name})" for name in held)


def _describe_result(hand: HoldemHand, player: int) -> str:
    won = pots.won(hand.awards, player)
    if player in hand.shown:
        result = f"won ({won})" if won else "lost"
        made = _describe_hand(hand.strengths[player])
        return f"showed {_cards(hand.shown[player])} and {result} with {made}"
    if not hand.betting.folded[player]:
        return f"collected ({won})"
    fold = next(
        action
        for action in hand.betting.actions
        if action.player == player and action.kind is Kind.FOLD
    )
    if hand.betting.paid[player]:
        return f"folded {_FOLDED[fold.street]}"
    return f"folded {_FOLDED[fold.street]} (didn't bet)"


def _describe_hand(hand: Strength) -> str:
    first, second = [NAMES[rank].capitalize() for rank in hand.ranks[:2]]
    return _HAND_DESCRIPTIONS[hand.category].format(
        high=first, first=_plural(first), second=_plural(second)
    )


def _plural(rank: str) -> str:
    return f"{rank}es" if rank == "Six" else f"{rank}s"


def _cards(cards: Cards) -> str:
    return f"[{spell(cards)}]"
