"""A finished hand as one player saw it, in the text format that hand trackers import."""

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

_HANDS_AN_EVENT = 1_000_000  # so that no two hands have one number
_TIME = "%Y/%m/%d %H:%M:%S"
_NUMERALS = {"L": 50, "XL": 40, "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}
_FOLDED = dict(
    zip(Street, ("before Flop", "on the Flop", "on the Turn", "on the River"), strict=True)
)
_MADE = {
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
    """By entry. The format has no escapes, so each is cut down to letters, digits and the like."""
    plain = {}
    for entry, name in names.items():
        kept = "".join(c if c.isalnum() or c in "_.-" else " " for c in name)
        plain[entry] = " ".join(kept.split()) or "Player"
    alike = Counter(name.casefold() for name in plain.values())
    return {
        entry: name if alike[name.casefold()] == 1 else f"{name}~{entry}"
        for entry, name in plain.items()
    }


def write(
    event: Event, past: PastHand, names: Mapping[int, str], entry: int, places: Mapping[int, str]
) -> str:
    """`places` are spelt like `3rd`, by entry."""
    hand = past.hand
    players, own = [names[each] for each in hand.entries], hand.entries.index(entry)
    # Seats go by entry, as far as the order of play allows, so that they seldom change.
    first = hand.entries.index(min(hand.entries))
    seats = [(first + step) % len(players) for step in range(len(players))]
    button = seats.index(len(players) - 1) + 1
    lines = [
        _heading(event, past),
        f"Table '{event.number} {past.table}' 9-max Seat #{button} is the button",
        *(
            f"Seat {seat}: {players[player]} ({hand.betting.starting_stacks[player]} in chips)"
            for seat, player in enumerate(seats, 1)
        ),
        *_blinds(hand.betting, players),
        "*** HOLE CARDS ***",
        f"Dealt to {players[own]} {_cards(hand.cards.holes[own])}",
        *_streets(hand, players),
        *_winnings(hand, players),
        *_finishes(event, hand, players, places),
        "*** SUMMARY ***",
        f"Total pot {hand.betting.pot}{_pot_sizes(hand)} | Rake 0",
        *([f"Board {_cards(hand.board)}"] if hand.board else []),
        *(
            f"Seat {seat}: {players[player]}{_position(hand, player)} {_fate(hand, player)}"
            for seat, player in enumerate(seats, 1)
        ),
    ]
    return "\n".join(lines) + "\n\n\n\n"


def _heading(event: Event, past: PastHand) -> str:
    blinds = past.hand.betting.blinds
    variant = past.hand.variant.for_trackers
    game = f"{variant} ({blinds.small}/{blinds.big})"
    if event.form.scoring.gives_places:
        level = f"Level {_level(event, blinds)} ({blinds.small}/{blinds.big})"
        game = f"Tournament #{event.number}, 0+0 {variant} - {level}"
    number = event.number * _HANDS_AN_EVENT + past.hand.number
    when = datetime.fromtimestamp(past.dealt_at, UTC)
    # A tracker may take the last time on the line for New York's, whatever zone follows it.
    eastern = when.astimezone(ZoneInfo("America/New_York"))
    return f"PokerStars Hand #{number}: {game} - {when:{_TIME}} UTC [{eastern:{_TIME}} ET]"


def _level(event: Event, blinds: Blinds) -> str:
    stakes = event.stakes_at
    left, numeral = next(level + 1 for level in count() if stakes(level).blinds >= blinds), ""
    for letters, worth in _NUMERALS.items():
        times, left = divmod(left, worth)
        numeral += letters * times
    return numeral


def _payers(betting: Betting) -> dict[str, int]:
    """The small blind first, if there is one."""
    posts = betting.forced.posts
    blinds = zip(("small blind", "big blind"), betting.blinds, strict=True)
    return {name: posts.index(chips) for name, chips in blinds if chips in posts}


def _blinds(betting: Betting, players: list[str]) -> Iterator[str]:
    for player, ante in enumerate(betting.antes):
        if ante:
            yield f"{players[player]}: posts the ante {ante}"
    for name, player in _payers(betting).items():
        stack = betting.starting_stacks[player] - betting.antes[player]
        posted = min(stack, betting.forced.posts[player])
        yield f"{players[player]}: posts {name} {posted}{' and is all-in' * (posted == stack)}"


def _streets(hand: HoldemHand, players: list[str]) -> Iterator[str]:
    betting = hand.betting
    bets = list(map(min, betting.starting_stacks, betting.forced.posts))
    price = betting.blinds.big
    for street in (street for street in Street if street.cards <= len(hand.board)):
        if street:
            yield _board_line(street, hand.board)
            bets, price = [0] * len(players), 0
        for action in (action for action in betting.actions if action.street is street):
            yield f"{players[action.player]}: {_did(action, price)}"
            if action.kind is Kind.CALL:
                bets[action.player] += action.amount
            elif action.move.raise_to:
                bets[action.player] = price = action.amount
        *_, matched, highest = sorted(bets)
        if highest > matched:
            yield f"Uncalled bet ({highest - matched}) returned to {players[bets.index(highest)]}"


def _board_line(street: Street, board: Cards) -> str:
    if street is Street.FLOP:
        return f"*** FLOP *** {_cards(board[:3])}"
    *before, last = board[: street.cards]
    return f"*** {street.name} *** {_cards(tuple(before))} {_cards((last,))}"


def _did(action: Action, price: int) -> str:
    did = {
        Kind.FOLD: "folds",
        Kind.CHECK: "checks",
        Kind.CALL: f"calls {action.amount}",
        Kind.BET: f"bets {action.amount}",
        Kind.RAISE: f"raises {action.amount - price} to {action.amount}",
    }[action.kind]
    return f"{did} and is all-in" if action.all_in else did


def _winnings(hand: HoldemHand, players: list[str]) -> Iterator[str]:
    if hand.shown:
        yield "*** SHOW DOWN ***"
    for player, hole in hand.shown.items():
        yield f"{players[player]}: shows {_cards(hole)} ({_made(hand.strengths[player])})"
    for pot, award in reversed(list(zip(_pot_names(hand), hand.awards, strict=True))):
        for player, chips in award.shares.items():
            yield f"{players[player]} collected {chips} from {pot}"


def _finishes(
    event: Event, hand: HoldemHand, players: list[str], places: Mapping[int, str]
) -> Iterator[str]:
    """Of those whose last hand it was. Someone who re-enters finishes only the last time."""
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
    named = zip(_pot_names(hand), hand.awards, strict=True)
    sizes = [f" {name.capitalize()} {sum(award.shares.values())}." for name, award in named]
    return "".join(sizes) if sizes[1:] else ""


def _position(hand: HoldemHand, player: int) -> str:
    held = ["button"] if player == len(hand.entries) - 1 else []
    held += [name for name, payer in _payers(hand.betting).items() if payer == player]
    return "".join(f" ({name})" for name in held)


def _fate(hand: HoldemHand, player: int) -> str:
    won = pots.won(hand.awards, player)
    if player in hand.shown:
        result = f"won ({won})" if won else "lost"
        made = _made(hand.strengths[player])
        return f"showed {_cards(hand.shown[player])} and {result} with {made}"
    if not hand.betting.folded[player]:
        return f"collected ({won})"
    fold = next(a for a in hand.betting.actions if a.player == player and a.kind is Kind.FOLD)
    return f"folded {_FOLDED[fold.street]}" + ("" if hand.betting.paid[player] else " (didn't bet)")


def _made(hand: Strength) -> str:
    first, second = [NAMES[rank].capitalize() for rank in hand.ranks[:2]]
    return _MADE[hand.category].format(high=first, first=_plural(first), second=_plural(second))


def _plural(rank: str) -> str:
    return f"{rank}es" if rank == "Six" else f"{rank}s"


def _cards(cards: Cards) -> str:
    return f"[{spell(cards)}]"
