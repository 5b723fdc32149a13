"""`pokerbot export` writes finished hands and results in each of their formats."""

import io
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import TextIO, TypeVar

from tqdm import tqdm

from bot.games.holdem.store import exports
from bot.logs import printable
from bot.poker.cards import spell
from bot.poker.hand import Hand
from bot.poker.refusal import Refusal
from bot.store import hands, schema
from bot.store.hands import Selection
from bot.store.sql import Sql
from bot.terminal import workbook
from bot.terminal.workbook import Header, Rows
from bot.text import spreadsheet

T = TypeVar("T")

_HEADER = (
    "hand",
    "played_at",
    "server_id",
    "user_id",
    "name",
    "game",
    "outcome",
    "cards",
    "house",
    "dealt",
    "points",
    "chance",
    "accuracy",
    "seed",
    "interaction_id",
)


async def export(
    path: Path, file_format: str, which: Selection, user_id: int | None, output: Path | None
) -> None:
    if (file_format == "pokerstars") != bool(user_id):
        raise Refusal(
            "--format pokerstars is one player's view, so it and --player ID go together."
        )
    is_table = file_format in ("csv", "results")
    is_workbook = bool(output and output.suffix.lower() == ".xlsx")
    if is_workbook and not is_table:
        raise Refusal("Only --format csv and --format results can be written as .xlsx.")
    async with schema.snapshot(path) as sql:
        if output and is_workbook:
            with _new_file(output, None) as file:
                await workbook.write(*await _table(sql, file_format, which, file), output)
            return
        # Excel takes a CSV file for UTF-8 only if it starts with a byte order mark.
        encoding = "utf-8-sig" if is_table else "utf-8"
        with _new_file(output, encoding) if output else _stdout() as file:
            if is_table:
                await _write_csv(*await _table(sql, file_format, which, file), file)
            elif user_id:
                await _write_each(exports.hands_of(sql, which, user_id), file)
            else:
                await _write_each(exports.every_hand(sql, which), file)


async def _table(sql: Sql, file_format: str, which: Selection, file: TextIO) -> tuple[Header, Rows]:
    if file_format == "results":
        return exports.RESULTS, _with_progress(exports.result_rows(sql, which), file)
    rows = (_row(hand) async for hand in hands.everything(sql, which))
    return _HEADER, _with_progress(rows, file, await hands.how_many(sql, which))


async def _write_each(texts: AsyncIterator[str], file: TextIO) -> None:
    async for text in _with_progress(texts, file):
        file.write(text)


async def _write_csv(header: Header, rows: Rows, file: TextIO) -> None:
    writer = spreadsheet.writer(file)
    name_column = header.index("name")
    writer.writerow(header)
    async for row in rows:
        cells = list(row)
        cells[name_column] = spreadsheet.as_text(str(cells[name_column]))
        writer.writerow(cells)


@contextmanager
def _stdout() -> Iterator[TextIO]:
    """Makes standard output write UTF-8 with unchanged line endings on every system."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    yield sys.stdout


@contextmanager
def _new_file(path: Path, encoding: str | None) -> Iterator[TextIO]:
    """Opens a new file that only its owner can read, since an export can hold closed cards."""
    try:
        path.touch(mode=0o600, exist_ok=False)
        file = path.open("w", encoding=encoding, newline="")
    except OSError as error:
        raise Refusal(
            "Cannot export to {path}: {cause}. "
            "It must be a new file, in a folder that this user may write.",
            path=str(path),
            cause=str(error.strerror),
        ) from None
    try:
        with file:
            yield file
    except BaseException:
        path.unlink()  # Half an export must not pass for a whole one.
        raise
    print(printable(f"Saved {path}"))


async def _with_progress(
    stream: AsyncIterator[T], file: TextIO, total: int | None = None
) -> AsyncIterator[T]:
    """Shows a bar on standard error, if that is a terminal and the hands are going elsewhere."""
    # Given None, tqdm shows the bar only if standard error is a terminal.
    with tqdm(total=total, unit=" hands", disable=True if file.isatty() else None) as bar:
        async for item in stream:
            yield item
            bar.update()


def _row(hand: Hand) -> tuple[object, ...]:
    return (
        hand.number,
        datetime.fromtimestamp(hand.played_at, UTC).isoformat(),
        hand.player.server_id,
        hand.player.user_id,
        hand.player.name,
        hand.game,
        hand.outcome,
        spell(hand.cards),
        spell(hand.house),
        spell(hand.dealt),
        hand.points,
        hand.chance,
        hand.accuracy,
        hand.seed.hex(),
        hand.interaction_id,
    )
