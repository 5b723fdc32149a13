"""PHH, the open format for hand histories: writing ours, and reading anyone's."""

import json
import re
import tomllib
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from bot.poker.cards import Cards
from bot.poker.holdem.betting import Blinds, Cause, Move, Street
from bot.poker.holdem.hand import Hand
from bot.poker.refusal import Refusal

_MOST_PLAYERS = 23  # that one deck can deal to


class Source(NamedTuple):
    """What deals a hand again."""

    seed: bytes
    interaction_id: int
    hand_number: int


class History(NamedTuple):
    """One hand of a file, not yet checked."""

    title: str
    names: list[str]
    blinds: Blinds
    starting_stacks: tuple[int, ...]
    actions: list[str]
    finishing_stacks: list[float] | None
    source: Source | None


def write(section: int, hand: Hand, names: Sequence[str], table: int, source: Source) -> str:
    """One hand of a .phhs file. It shows every card."""
    blinds, players = hand.betting.blinds, len(names)
    posts = hand.betting.forced.posts
    fields = {
        "variant": "NT",
        "antes": [0] * players,
        "blinds_or_straddles": posts[::-1] if players == 2 else posts,
        "min_bet": blinds.big,
        "starting_stacks": hand.betting.starting_stacks,
        "actions": list(_actions(hand)),
        "players": names,
        "table": table,
        "hand": hand.number,
        **({"finishing_stacks": hand.finishing_stacks} if hand.is_over else {}),
        "_seed": source.seed.hex(),
        "_interaction_id": str(source.interaction_id),
    }
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in fields.items())
    # JSON's numbers, strings and lists are TOML's too, but for this one character.
    return "\n".join((f"[{section}]", *lines, "\n")).replace("\x7f", "\\u007f")


def read(text: str) -> list[History]:
    """The one hand of a .phh file, or the many of a .phhs. Refuses what is not covered."""
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refusal("This is not a PHH file, which is written in TOML: {}", str(error)) from None
    hands = {title: fields for title, fields in document.items() if isinstance(fields, dict)}
    if "variant" in document or not hands:
        hands = {"1": document}
    histories = []
    for title, fields in hands.items():
        try:
            histories.append(_history(title, fields))
        except Refusal as refusal:
            raise Refusal("Hand {}: {}", title, str(refusal)) from None
    return histories


def _whole(amount: object, what: str) -> int:
    if isinstance(amount, int | float) and 0 <= amount < 10**15 and amount == int(amount):
        return int(amount)
    raise Refusal("Only whole numbers of chips are covered, and {} has {}.", what, repr(amount))


def _actions(hand: Hand) -> Iterator[str]:
    """Cards that are shown early come before the rest of the board."""
    betting, board = hand.betting, hand.cards.board
    deals = {
        street: f"d db {_joined(board[before.cards : street.cards])}"
        for before, street in pairwise(Street)
    }
    for player, hole in enumerate(hand.cards.holes, 1):
        yield f"d dh p{player} {_joined(hole)}"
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
    if fields["variant"] != "NT":
        raise Refusal("Only no-limit hold'em (NT) is covered, not {}.", repr(fields["variant"]))
    stacks = _amounts(fields, "starting_stacks")
    if not 2 <= len(stacks) <= _MOST_PLAYERS or not all(stacks):
        raise Refusal(f"A hand needs 2 to {_MOST_PLAYERS} players, each with chips.")
    if any(_list(fields, "antes", int | float) or ()):
        raise Refusal("Antes are not covered.")
    small, big, *straddles = _amounts(fields, "blinds_or_straddles", len(stacks))
    if any(straddles):
        raise Refusal("Straddles are not covered.")
    if small > big or not big or fields.get("min_bet", big) != big:
        raise Refusal("Only a small blind and then a big one, which is the least bet, are covered.")
    actions = _list(fields, "actions", str)
    if actions is None:
        raise Refusal("It has no `actions`.")
    for amount in re.findall(r"cbr\s+([0-9]*\.[0-9]+)", " ".join(actions)):
        _whole(float(amount), "a bet")
    names = _list(fields, "players", str, len(stacks)) or [""] * len(stacks)
    return History(
        title=title,
        names=[name or f"p{number}" for number, name in enumerate(names, 1)],
        blinds=Blinds(small, big),
        starting_stacks=stacks,
        actions=actions,
        finishing_stacks=_list(fields, "finishing_stacks", int | float, len(stacks)),
        source=_source(fields) if "_seed" in fields else None,
    )


def _source(fields: dict[str, Any]) -> Source:
    written = " ".join(str(fields.get(name)) for name in ("_seed", "_interaction_id", "hand"))
    if not re.fullmatch("[0-9a-fA-F]{64} [0-9]{1,20} [0-9]{1,9}", written):
        raise Refusal("`_seed` must be 64 hex digits, and come with `_interaction_id` and `hand`.")
    seed, interaction_id, hand_number = written.split()
    return Source(bytes.fromhex(seed), int(interaction_id), int(hand_number))


def _amounts(fields: dict[str, Any], name: str, length: int | None = None) -> tuple[int, ...]:
    amounts = _list(fields, name, int | float, length)
    if amounts is None:
        raise Refusal(f"It has no `{name}`.")
    return tuple(_whole(amount, f"`{name}`") for amount in amounts)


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
