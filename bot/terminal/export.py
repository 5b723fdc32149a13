"""`pokerbot export`: finished hands, as CSV or as PHH."""

import csv
import io
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import TextIO, TypeVar

from tqdm import tqdm

from bot.games.holdem.store import histories
from bot.games.holdem.store.events import every_finished
from bot.poker.cards import spell
from bot.poker.hand import Hand
from bot.poker.refusal import Refusal
from bot.store import hands, schema
from bot.store.hands import Selection
from bot.store.sql import Sql

T = TypeVar("T")

_HEADER = (
    *("hand", "played_at", "server_id", "user_id", "name", "game", "outcome"),
    *("cards", "house", "dealt", "points", "chance", "accuracy", "seed", "interaction_id"),
)


async def export(path: Path, file_format: str, which: Selection, output: Path | None) -> None:
    # Excel takes a CSV file for UTF-8 only if it starts with a byte order mark.
    encoding = "utf-8-sig" if file_format == "csv" else "utf-8"
    async with schema.snapshot(path) as sql:
        with _new_file(output, encoding) if output else _stdout() as file:
            if file_format == "phh":
                sections = histories.sections(sql, await every_finished(sql, which))
                async for section in _with_progress(sections, file):
                    file.write(section)
            else:
                await _write_csv(sql, which, file)


async def _write_csv(sql: Sql, which: Selection, file: TextIO) -> None:
    # Quoted, so that a semicolon in a name cannot start a cell where semicolons separate them.
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_HEADER)
    total = await hands.how_many(sql, which)
    async for hand in _with_progress(hands.everything(sql, which), file, total):
        writer.writerow(_row(hand))


@contextmanager
def _stdout() -> Iterator[TextIO]:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")  # whatever the system's habits
    yield sys.stdout


@contextmanager
def _new_file(path: Path, encoding: str) -> Iterator[TextIO]:
    try:
        file = path.open("x", encoding=encoding, newline="")
    except OSError as error:
        fix = "It must be a new file, in a folder that this user may write."
        raise Refusal("Cannot export to {}: {}. " + fix, str(path), str(error.strerror)) from None
    try:
        with file:
            yield file
    except BaseException:
        path.unlink()  # half an export must not pass for one
        raise
    print(f"Saved {path}")


async def _with_progress(
    stream: AsyncIterator[T], file: TextIO, total: int | None = None
) -> AsyncIterator[T]:
    """The bar goes to standard error, and only if that is a terminal that the hands are not on."""
    with tqdm(total=total, unit=" hands", disable=file.isatty() or None) as bar:
        async for item in stream:
            yield item
            bar.update()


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
