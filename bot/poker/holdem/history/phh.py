"""Writes and reads PHH, the open format for poker hand histories.

A hand is a TOML table. Its players are p1, p2 and so on, from the button's left, and its `actions`
are short strings:

- `d dh p1 AsKd` deals hole cards, and `d db 2c7hTs` deals to the board. `??` is an unknown card.
- `p1 f` folds, `p1 cc` checks or calls, and `p1 cbr 60` bets or raises to 60.
- `p1 sm AsKd` shows cards, and `p1 sm` gives them up unseen.

Fields that start with an underscore are this bot's additions, which let the deal be checked.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

from bot.poker.cards import DECK, Cards
from bot.poker.holdem.betting import Action, Blinds, Cause, Forced, Street
from bot.poker.holdem.hand import HoldemHand
from bot.poker.holdem.history import bounded_toml
from bot.poker.holdem.history.money import MOST_DECIMALS, Money
from bot.poker.holdem.seat_view import seat_view
from bot.poker.holdem.variant import VARIANTS, Variant
from bot.poker.refusal import Refusal, excerpt

T = TypeVar("T")

MOST_ACTIONS = 1000
AMOUNT = re.compile(r"[0-9]{1,15}(?:\.[0-9]{0,30})?|\.[0-9]{1,30}")


class Source(NamedTuple):
    """A source holds what is needed to deal one of this bot's hands again."""

    seed: bytes
    interaction_id: int
    hand_number: int


class History(NamedTuple):
    """A history is one hand as a file records it. Its actions have not been checked yet."""

    title: str
    variant: Variant
    names: list[str]
    # The blinds, the forced bets and the starting stacks are in this money's units.
    money: Money
    blinds: Blinds
    forced: Forced
    starting_stacks: tuple[int, ...]
    actions: list[str]
    finishing_stacks: list[Decimal] | None
    source: Source | None


def write(section: int, hand: HoldemHand, names: Sequence[str], table: int, source: Source) -> str:
    """Returns one hand of a .phhs file, with every player's cards and the seed."""
    proof = {"_seed": source.seed.hex(), "_interaction_id": str(source.interaction_id)}
    all_holes = dict(enumerate(hand.cards.holes))
    return _section(section, _fields(hand, all_holes, names, table) | proof)


def write_as_seen(
    section: int, hand: HoldemHand, names: Sequence[str], table: int, entry: int
) -> str:
    """Returns one hand of a .phhs file, with only the cards that an entry saw and no seed."""
    return _section(section, _fields(hand, seat_view(hand, entry).known, names, table))


def _fields(
    hand: HoldemHand, holes: Mapping[int, Cards], names: Sequence[str], table: int
) -> dict[str, object]:
    fields: dict[str, object] = {
        "variant": hand.variant.in_phh,
        "antes": _reversed_if_two(hand.betting.antes),
        "blinds_or_straddles": _reversed_if_two(hand.betting.forced.posts),
        "min_bet": hand.betting.blinds.big,
        "starting_stacks": hand.betting.starting_stacks,
        "actions": list(_actions(hand, holes)),
        "players": names,
        "table": table,
        "hand": hand.number,
    }
    if hand.is_over:
        fields["finishing_stacks"] = hand.finishing_stacks
    return fields


def _reversed_if_two(forced_bets: Sequence[T]) -> Sequence[T]:
    """Converts forced bets to or from PHH's order, which is reversed when two people play."""
    return forced_bets[::-1] if len(forced_bets) == 2 else forced_bets


def _section(section: int, fields: Mapping[str, object]) -> str:
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in fields.items())
    # JSON's numbers, strings and lists are valid TOML, except that TOML must escape DEL.
    return "\n".join((f"[{section}]", *lines, "\n")).replace("\x7f", "\\u007f")


def read(text: str) -> list[History]:
    """Reads the one hand of a .phh file or the many of a .phhs file, or refuses the file."""
    document = bounded_toml.loads(text)
    hands = {title: fields for title, fields in document.items() if isinstance(fields, dict)}
    if "variant" in document or not hands:
        hands = {"1": document}
    histories = []
    for title, fields in hands.items():
        try:
            histories.append(_history(excerpt(title), fields))
        except Refusal as refusal:
            raise Refusal(
                "Hand {title}: {fault}", title=excerpt(title), fault=str(refusal)
            ) from None
    return histories


def _actions(hand: HoldemHand, holes: Mapping[int, Cards]) -> Iterator[str]:
    """Yields the hand's actions. After an all-in, cards are shown before the rest of the board."""
    betting = hand.betting
    board_deals = {
        street: f"d db {_joined(hand.cards.board[before.cards : street.cards])}"
        for before, street in pairwise(Street)
    }
    unknown = "??" * hand.variant.hole_cards
    for player in range(len(hand.entries)):
        cards = _joined(holes[player]) if player in holes else unknown
        yield f"d dh p{player + 1} {cards}"
    for street in list(Street)[: betting.street + 1]:
        if street in board_deals:
            yield board_deals.pop(street)
        for action in betting.actions:
            if action.street is street:
                yield _spell_action(action)
    for player, hole in hand.shown.items():
        yield f"p{player + 1} sm {_joined(hole)}"
    if hand.has_showdown:
        yield from board_deals.values()


def _spell_action(action: Action) -> str:
    """Writes a player's move. If the player did not choose it, a comment gives the cause."""
    move = action.move
    if move.folds:
        code = "f"
    elif move.raise_to is None:
        code = "cc"
    else:
        code = f"cbr {move.raise_to}"
    if move.cause is Cause.CHOICE:
        return f"p{action.player + 1} {code}"
    return f"p{action.player + 1} {code} # {move.cause}"


def _joined(cards: Cards) -> str:
    return "".join(map(str, cards))


def _history(title: str, fields: dict[str, Any]) -> History:
    """Reads the fields of one hand, and refuses any that are missing or malformed."""
    if "variant" not in fields:
        raise Refusal("It has no `variant`, so it is not a hand in PHH.")
    variant = _variant(fields["variant"])
    stacks = _amounts(fields, "starting_stacks")
    players = len(stacks)
    most_players = (len(DECK) - 5) // variant.hole_cards
    if not 2 <= players <= most_players or not all(stacks):
        raise Refusal(f"A hand needs 2 to {most_players} players, each with chips.")
    antes = _amounts(fields, "antes", players) if fields.get("antes") else []
    posts, newcomers = _posts_and_newcomers(fields, players)
    least_bet = _amount(fields.get("min_bet", max(posts[:2])), "min_bet")
    if not least_bet:
        raise Refusal("It needs a `min_bet` above 0.")
    actions = _actions_in(fields)
    money = Money.fit_for([*stacks, *antes, *posts, least_bet, *_bets_in(actions)])
    names = _names(fields, players)
    return History(
        title=title,
        variant=variant,
        names=names,
        money=money,
        blinds=Blinds(money.units(min(posts[:2])), money.units(least_bet)),
        forced=Forced(
            posts=tuple(map(money.units, _reversed_if_two(posts))),
            antes=tuple(map(money.units, _reversed_if_two(antes))),
            antes_trimmed=fields.get("ante_trimming_status") is True,
            newcomers=newcomers,
        ),
        starting_stacks=tuple(map(money.units, stacks)),
        actions=actions,
        finishing_stacks=_finishing_stacks(fields, players),
        source=_source(fields) if "_seed" in fields else None,
    )


def _posts_and_newcomers(
    fields: dict[str, Any], players: int
) -> tuple[list[Decimal], frozenset[int]]:
    """Returns the blinds and straddles in the file's order, and the players who post to join.

    A file marks such a newcomer's post by making it negative.
    """
    name = "blinds_or_straddles"
    signed = _list(fields, name, int | Decimal, players)
    if signed is None:
        raise Refusal(f"It has no `{name}`.")
    # Unlike `abs`, `copy_abs` cannot round a `Decimal` or overflow.
    posts = [
        _amount(post.copy_abs() if isinstance(post, Decimal) else abs(post), name)
        for post in signed
    ]
    by_player = enumerate(_reversed_if_two(signed))
    return posts, frozenset(player for player, post in by_player if post < 0)


def _names(fields: dict[str, Any], players: int) -> list[str]:
    """Returns the players' names. A player without a name is called p1, p2 and so on."""
    names = _list(fields, "players", str, players)
    if names is None:
        names = [""] * players
    return [excerpt(name) if name else f"p{number}" for number, name in enumerate(names, 1)]


def _variant(code: object) -> Variant:
    for variant in VARIANTS:
        if variant.in_phh == code:
            return variant
    covered = " and ".join(f"{variant.in_words} ({variant.in_phh})" for variant in VARIANTS)
    given = repr(excerpt(code)) if isinstance(code, str) else "a value of that type"
    raise Refusal(f"Only {covered} are covered, not {{given}}.", given=given)


def _actions_in(fields: dict[str, Any]) -> list[str]:
    actions = _list(fields, "actions", str)
    if actions is None:
        raise Refusal("It has no `actions`.")
    if len(actions) > MOST_ACTIONS:
        raise Refusal(f"It is over the limit of {MOST_ACTIONS:,} actions.")
    return actions


def _bets_in(actions: list[str]) -> Iterator[Decimal]:
    for action in actions:
        match action.partition("#")[0].split(maxsplit=3):
            case [_, "cbr", amount] if AMOUNT.fullmatch(amount):
                yield Decimal(amount)


def _finishing_stacks(fields: dict[str, Any], players: int) -> list[Decimal] | None:
    """Returns the recorded stacks, without the noise that some programs' floats leave."""
    if "finishing_stacks" not in fields:
        return None
    stacks = _amounts(fields, "finishing_stacks", players)
    return [round(each, MOST_DECIMALS).normalize() if each.is_finite() else each for each in stacks]


def _source(fields: dict[str, Any]) -> Source:
    values = [fields.get(name) for name in ("_seed", "_interaction_id", "hand")]
    # A huge number is not turned into text, because Python would raise an error.
    is_printable = all(
        isinstance(value, str) or (isinstance(value, int) and value < 10**20) for value in values
    )
    written = " ".join(map(str, values)) if is_printable else ""
    if not re.fullmatch("[0-9a-fA-F]{64} [0-9]{1,20} [0-9]{1,9}", written):
        raise Refusal("`_seed` must be 64 hex digits, and come with `_interaction_id` and `hand`.")
    seed, interaction_id, hand_number = written.split()
    return Source(bytes.fromhex(seed), int(interaction_id), int(hand_number))


def _amounts(fields: dict[str, Any], name: str, length: int | None = None) -> list[Decimal]:
    amounts = _list(fields, name, int | Decimal, length)
    if amounts is None:
        raise Refusal(f"It has no `{name}`.")
    return [_amount(amount, name) for amount in amounts]


def _amount(value: object, name: str) -> Decimal:
    """Checks one amount of the field `name`. Only a stack may be `inf`, which means unknown."""
    if isinstance(value, Decimal) and value.is_infinite() and value > 0 and name.endswith("stacks"):
        return value
    is_finite = isinstance(value, int) or (isinstance(value, Decimal) and value.is_finite())
    if is_finite and isinstance(value, int | Decimal) and 0 <= value < 10**15:
        return Decimal(value)
    raise Refusal(f"An amount in `{name}` is not a number from 0 up, of 15 digits at most.")


def _list(
    fields: dict[str, Any], name: str, kind: Any, length: int | None = None
) -> list[Any] | None:
    """Returns a field that must be a list of `kind`, or None if the hand has no such field."""
    values = fields.get(name)
    if values is None:
        return None
    if not isinstance(values, list) or not all(isinstance(value, kind) for value in values):
        if kind is str:
            raise Refusal(f"`{name}` must be a list of strings.")
        raise Refusal(f"`{name}` must be a list of numbers.")
    if length is not None and len(values) != length:
        raise Refusal(f"`{name}` must have an item for each of the {length} players.")
    return values
