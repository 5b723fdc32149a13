"""Writes a table as an .xlsx file, in which ids stay whole and names stay text."""

from collections.abc import AsyncIterator
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeAlias

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

Header: TypeAlias = tuple[str, ...]
Rows: TypeAlias = AsyncIterator[tuple[object, ...]]

ROWS_A_SHEET = 1_048_576  # Excel allows no more.


async def write(header: Header, rows: Rows, path: Path) -> None:
    """Writes the workbook, or raises `OSError` and leaves no temporary file."""
    # XlsxWriter zips into memory, because a zip file that meets a full disk prints a traceback.
    zipped = BytesIO()
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        book = Workbook(zipped, {"constant_memory": True, "tmpdir": scratch})
        await _add_sheets(book, header, rows)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None
    path.write_bytes(zipped.getbuffer())


async def _add_sheets(book: Workbook, header: Header, rows: Rows) -> None:
    def new_sheet() -> Any:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, header)
        return sheet

    sheet, line = new_sheet(), 1
    async for row in rows:
        if line == ROWS_A_SHEET:
            sheet, line = new_sheet(), 1
        for column, (name, cell) in enumerate(zip(header, row, strict=True)):
            if isinstance(cell, str) or name.endswith("_id"):
                sheet.write_string(line, column, str(cell))
            else:
                sheet.write(line, column, cell)
        line += 1
