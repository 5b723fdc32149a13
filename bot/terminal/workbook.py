"""A table as an .xlsx file, in which ids stay whole and names stay text."""

from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any, TypeAlias

from xlsxwriter import Workbook

Header: TypeAlias = tuple[str, ...]
Rows: TypeAlias = AsyncIterator[tuple[object, ...]]

ROWS_A_SHEET = 1_048_576  # Excel's limit


async def write(header: Header, rows: Rows, path: Path) -> None:
    with Workbook(path, {"constant_memory": True}) as book:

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
