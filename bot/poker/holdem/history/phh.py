"""PHH, the open format for hand histories: writing ours, and reading anyone's."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import compress, pairwise
from typing import Any, NamedTuple

from bot.poker.cards import DECK, Cards
from bot.poker.holdem.betting import Blinds, Cause, Forced, Move, Street
from bot.poker.holdem.hand import HoldemHand
from bot.poker.holdem.history import bounded_toml
from bot.poker.holdem.history.money import MOST_DECIMALS, Money
from bot.poker.holdem.seat_view import seat_view
from bot.poker.holdem.variant import VARIANTS, Variant
from bot.poker.refusal import Refusal, excerpt

MOST_ACTIONS = 1000
AMOUNT = re.compile(r"[0-9]{1,15}(?:\.[0-9]{0,30})?|\.[0-9]{1,30}")


class Source(NamedTuple):
    """What deals a hand again."""

    seed: bytes
    interaction_id: int
    hand_number: int


class History(NamedTuple):
    """One hand of a file, not yet checked."""

    title: str
    variant: Variant
    names: list[str]
    money: Money  # which the next three are in
    blinds: Blinds
    forced: Forced
    starting_stacks: tuple[int, ...]
    actions: list[str]
    finishing_stacks: list[Decimal] | None
    source: Source | None


def write(section: int, hand: HoldemHand, names: Sequence[str], table: int, source: Source) -> str:
    """One hand of a .phhs file. It shows every card."""
    proof = {"_seed": source.seed.hex(), "_interaction_id": str(source.interaction_id)}
    return _section(section, _fields(hand, dict(enumerate(hand.cards.holes)), names, table) | proof)


def write_as_seen(
    section: int, hand: HoldemHand, names: Sequence[str], table: int, entry: int
) -> str:
    """With only the cards that this entrant saw, and no seed."""
    return _section(section, _fields(hand, seat_view(hand, entry).known, names, table))


def _fields(
    hand: HoldemHand, holes: Mapping[int, Cards], names: Sequence[str], table: int
) -> dict[str, object]:
    blinds, players = hand.betting.blinds, len(names)
    posts, antes = hand.betting.forced.posts, hand.betting.antes
    return {
        "variant": hand.variant.in_phh,
        "antes": antes[::-1] if players == 2 else antes,
        "blinds_or_straddles": posts[::-1] if players == 2 else posts,
        "min_bet": blinds.big,
        "starting_stacks": hand.betting.starting_stacks,
        "actions": list(_actions(hand, holes)),
        "players": names,
        "table": table,
        "hand": hand.number,
        **({"finishing_stacks": hand.finishing_stacks} if hand.is_over else {}),
    }


def _section(section: int, fields: Mapping[str, object]) -> str:
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in fields.items())
    # JSON's numbers, strings and lists are TOML's too, but for this one character.
    return "\n".join((f"[{section}]", *lines, "\n")).replace("\x7f", "\\u007f")


def read(text: str) -> list[History]:
    """The one hand of a .phh file, or the many of a .phhs. Refuses what is not covered."""
    document = bounded_toml.loads(text)
    hands = {title: fields for title, fields in document.items() if isinstance(fields, dict)}
    if "variant" in document or not hands:
        hands = {"1": document}
    histories = []
    for title, fields in hands.items():
        try:
            histories.append(_history(excerpt(title), fields))
        except Refusal as refusal:
            raise Refusal("Hand {}: {}", excerpt(title), str(refusal)) from None
    return histories


def _actions(hand: HoldemHand, holes: Mapping[int, Cards]) -> Iterator[str]:
    """Cards that are shown early come before the rest of the board."""
    betting, board = hand.betting, hand.cards.board
    deals = {
        street: f"d db {_joined(board[before.cards : street.cards])}"
        for before, street in pairwise(Street)
    }
    for player in range(len(hand.entries)):
        unknown = "??" * hand.variant.hole_cards
        yield f"d dh p{player + 1} {_joined(holes[player]) if player in holes else unknown}"
    for street in list(Street)[: betting.street + 1]:
        if street in deals:
            yield deals.pop(street)
        for action in betting.actions:
            if action.street is street:
                why = "" if action.move.cause is Cause.CHOICE else f" # {action.move.cause}"
                yield f"p{action.player + 1} {_spell_move(action.move)}{why}"
    for player, hole in hand.shown.items():
        yield f"p{player + 1} sm {_joined(hole)}"
    if hand.has_showdown:
        yield from deals.values()


def _spell_move(move: Move) -> str:
    return "f" if move.folds else "cc" if move.raise_to is None else f"cbr {move.raise_to}"


def _joined(cards: Cards) -> str:
    return "".join(map(str, cards))


def _history(title: str, fields: dict[str, Any]) -> History:
    if "variant" not in fields:
        raise Refusal("It has no `variant`, so it is not a hand in PHH.")
    variant = _variant(fields["variant"])
    stacks = _amounts(fields, "starting_stacks")
    players, most = len(stacks), (len(DECK) - 5) // variant.hole_cards
    if not 2 <= players <= most or not all(stacks):
        raise Refusal(f"A hand needs 2 to {most} players, each with chips.")
    antes = _amounts(fields, "antes", players) if fields.get("antes") else []
    signed = _list(fields, "blinds_or_straddles", int | Decimal, players) or []
    unsigned = [each.copy_abs() if isinstance(each, Decimal) else abs(each) for each in signed]
    posts = _amounts({"blinds_or_straddles": unsigned or None}, "blinds_or_straddles")
    is_newcomer = [each < 0 for each in (signed[::-1] if players == 2 else signed)]
    least_bet = _amount(fields.get("min_bet", max(posts[:2])), "min_bet")
    if not least_bet:
        raise Refusal("It needs a `min_bet` above 0.")
    actions = _actions_in(fields)
    money = Money.fit_for([*stacks, *antes, *posts, least_bet, *_bets_in(actions)])

    def in_order_of_seats(amounts: list[Decimal]) -> tuple[int, ...]:
        return tuple(map(money.units, amounts[::-1] if players == 2 else amounts))

    names = _list(fields, "players", str, players) or [""] * players
    trims = fields.get("ante_trimming_status") is True
    return History(
        title=title,
        variant=variant,
        names=[excerpt(name) or f"p{number}" for number, name in enumerate(names, 1)],
        money=money,
        blinds=Blinds(money.units(min(posts[:2])), money.units(least_bet)),
        forced=Forced(
            in_order_of_seats(posts),
            in_order_of_seats(antes),
            trims,
            frozenset(compress(range(players), is_newcomer)),
        ),
        starting_stacks=tuple(map(money.units, stacks)),
        actions=actions,
        finishing_stacks=_finishing_stacks(fields, players),
        source=_source(fields) if "_seed" in fields else None,
    )


def _variant(code: object) -> Variant:
    for variant in VARIANTS:
        if variant.in_phh == code:
            return variant
    covered = " and ".join(f"{variant.in_words} ({variant.in_phh})" for variant in VARIANTS)
    given = repr(excerpt(code)) if isinstance(code, str) else "a value of that type"
    raise Refusal(f"Only {covered} are covered, not {{}}.", given)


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
    """Without the noise in the last digits that some programs' floats leave."""
    if "finishing_stacks" not in fields:
        return None
    stacks = _amounts(fields, "finishing_stacks", players)
    return [round(each, MOST_DECIMALS).normalize() if each.is_finite() else each for each in stacks]


def _source(fields: dict[str, Any]) -> Source:
    values = [fields.get(name) for name in ("_seed", "_interaction_id", "hand")]
    is_short = all(isinstance(v, str) or (isinstance(v, int) and v < 10**20) for v in values)
    written = " ".join(map(str, values)) if is_short else ""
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
    if isinstance(value, Decimal) and value.is_infinite() and value > 0 and name.endswith("stacks"):
        return value
    is_finite = isinstance(value, int) or (isinstance(value, Decimal) and value.is_finite())
    if is_finite and isinstance(value, int | Decimal) and 0 <= value < 10**15:
        return Decimal(value)
    raise Refusal(f"An amount in `{name}` is not a number from 0 up, of 15 digits at most.")


def _list(
    fields: dict[str, Any], name: str, kind: Any, length: int | None = None
) -> list[Any] | None:
    values = fields.get(name)
    if values is None:
        return None
    if not isinstance(values, list) or not all(isinstance(value, kind) for value in values):
        raise Refusal(f"`{name}` must be a list of {'strings' if kind is str else 'numbers'}.")
    if length not in (None, len(values)):
        raise Refusal(f"`{name}` must have an item for each of the {length} players.")
    return values
