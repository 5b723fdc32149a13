"""`pokerbot export`: every finished hand, as CSV or as PHH."""

import csv
import io
import sys
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

from tqdm import tqdm

from bot.games.holdem import histories
from bot.games.holdem.store import every_finished
from bot.poker.cards import spell
from bot.poker.hand import Hand
from bot.store import hands, schema

T = TypeVar("T")

_HEADER = (
    *("hand", "played_at", "server_id", "user_id", "name", "game", "outcome"),
    *("cards", "house", "dealt", "points", "chance", "accuracy", "seed", "interaction_id"),
)


def export(path: Path, file_format: str) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")  # whatever the system's habits
    with schema.snapshot(path) as sql:
        if file_format == "phh":
            sys.stdout.writelines(_with_progress(histories.sections(sql, every_finished(sql))))
            return
        # Quoted, so that a semicolon in a name cannot start a cell where semicolons separate them.
        writer = csv.writer(sys.stdout, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(_HEADER)
        writer.writerows(map(_row, _with_progress(hands.everything(sql), hands.how_many(sql))))


def _with_progress(stream: Iterable[T], total: int | None = None) -> Iterable[T]:
    """The bar goes to standard error, and only if that is a terminal that the hands are not on."""
    return tqdm(stream, total=total, unit=" hands", disable=sys.stdout.isatty() or None)


def _row(hand: Hand) -> tuple[object, ...]:
    return (
        hand.number,
        datetime.fromtimestamp(hand.played_at, UTC).isoformat(),
        *(hand.player.server_id, hand.player.user_id, _as_text(hand.player.name)),
        *(hand.game, hand.outcome, spell(hand.cards), spell(hand.house), spell(hand.dealt)),
        *(hand.points, hand.chance, hand.accuracy, hand.seed.hex(), hand.interaction_id),
    )


def _as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from taking a name for a formula, a number or a date."""
    is_word = name[:1].isalpha() and name.strip().upper() not in ("TRUE", "FALSE")
    return name if is_word else f"'{name}"
