"""`pokerbot export`: finished hands and results, in each of their formats."""

import io
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import TextIO, TypeVar

from tqdm import tqdm

from bot.games.holdem.store import exports, results
from bot.logs import printable
from bot.poker.cards import spell
from bot.poker.hand import Hand
from bot.poker.refusal import Refusal
from bot.store import hands, schema
from bot.store.hands import Selection
from bot.store.sql import Sql
from bot.text import spreadsheet

T = TypeVar("T")

_HEADER = (
    *("hand", "played_at", "server_id", "user_id", "name", "game", "outcome"),
    *("cards", "house", "dealt", "points", "chance", "accuracy", "seed", "interaction_id"),
)


async def export(
    path: Path, file_format: str, which: Selection, user_id: int | None, output: Path | None
) -> None:
    if (file_format == "pokerstars") != bool(user_id):
        raise Refusal(
            "--format pokerstars is one player's view, so it and --player ID go together."
        )
    # Excel takes a CSV file for UTF-8 only if it starts with a byte order mark.
    encoding = "utf-8-sig" if file_format in ("csv", "results") else "utf-8"
    async with schema.snapshot(path) as sql:
        with _new_file(output, encoding) if output else _stdout() as file:
            if user_id:
                await _write_each(exports.hands_of(sql, which, user_id), file)
            elif file_format == "phh":
                await _write_each(exports.every_hand(sql, which), file)
            elif file_format == "results":
                await exports.write_results(partial(results.with_places, sql, which), file)
            else:
                await _write_csv(sql, which, file)


async def _write_each(texts: AsyncIterator[str], file: TextIO) -> None:
    async for text in _with_progress(texts, file):
        file.write(text)


async def _write_csv(sql: Sql, which: Selection, file: TextIO) -> None:
    writer = spreadsheet.writer(file)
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
    print(printable(f"Saved {path}"))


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
        *(hand.player.server_id, hand.player.user_id, spreadsheet.as_text(hand.player.name)),
        *(hand.game, hand.outcome, spell(hand.cards), spell(hand.house), spell(hand.dealt)),
        *(hand.points, hand.chance, hand.accuracy, hand.seed.hex(), hand.interaction_id),
    )
