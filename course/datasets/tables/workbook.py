"""A workbook's table as CSV text, so that one set of rules reads every kind of file."""

import csv
import io
import re
import warnings
import zipfile
from pathlib import Path
from typing import Any

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from course.datasets.tables import limits
from course.datasets.tables.limits import TableError
from course.datasets.tables.numbers import is_number

_LAST_CELL = re.compile(rb'dimension ref="\w+:([A-Z]+)(\d+)"')


def as_csv(path: Path, sheet: str | None) -> tuple[str, io.StringIO]:
    """The name and the text of the sheet asked for, or else of the only one that holds a table."""
    try:
        require_small(path)
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            chosen = _only_table(book) if sheet is None else _named(book, sheet)
            limits.require_at_most(chosen.total_height * chosen.total_width, limits.SHEET_CELLS, "cells")
            rows = chosen.to_python(skip_empty_area=False)
    except (CalamineError, zipfile.BadZipFile) as error:
        raise TableError(
            f"It cannot be opened as a workbook ({error}). Save it again as .xlsx, without a password."
        ) from None
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([map(_plain, row) for row in rows])
    text.seek(0)
    return chosen.name, text


def require_small(path: Path) -> None:
    """The reader makes room for the whole rectangle up to the last cell, so look before it does."""
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        unpacked = sum(part.file_size for part in archive.infolist())
        limits.require_at_most(unpacked, limits.UNPACKED_WORKBOOK_BYTES, "bytes when unpacked")
        for name in filter(re.compile(r"xl/worksheets/[^/]+\.xml").fullmatch, archive.namelist()):
            with archive.open(name) as part:
                last = _LAST_CELL.search(part.read(4096))
            if last:
                columns = sum(26**place * (letter - 64) for place, letter in enumerate(last[1][::-1]))
                reach = f"cells in a sheet (it reaches {last[1].decode()}{last[2].decode()})"
                limits.require_at_most(columns * int(last[2]), limits.SHEET_CELLS, reach)


def _sheet(book: CalamineWorkbook, name: str) -> CalamineSheet:
    # A newer calamine asks for `load_merged_cells`, which the one in Pyodide does not know.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        return book.get_sheet_by_name(name)


def _named(book: CalamineWorkbook, sheet: str) -> CalamineSheet:
    for name in book.sheet_names:
        if name.casefold() == str(sheet).casefold():
            return _sheet(book, name)
    raise TableError(f"It has no sheet {sheet!r}. Its sheets are {', '.join(map(repr, book.sheet_names))}.")


def _only_table(book: CalamineWorkbook) -> CalamineSheet:
    visible = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
    sheets = [_sheet(book, name) for name in visible or book.sheet_names]
    tables = list(filter(_holds_a_table, sheets)) or [max(sheets, key=lambda sheet: sheet.height)]
    if len(tables) > 1:
        names = [sheet.name for sheet in tables]
        raise TableError(
            f"Several sheets hold a table: {', '.join(map(repr, names))}. Choose one with sheet={names[0]!r}."
        )
    return tables[0]


def _holds_a_table(sheet: CalamineSheet) -> bool:
    rows = [[str(cell) for cell in row if cell != ""] for row in sheet.to_python(nrows=limits.HEAD_ROWS)]
    return sum(len(row) > 1 and any(map(is_number, row)) for row in rows) > 1


def _plain(cell: Any) -> Any:
    if not isinstance(cell, float):
        return cell
    # A stored number must not be mistaken for text: 1.234e+00 cannot mean a thousand and more.
    return int(cell) if cell.is_integer() else f"{cell:.16e}"
