"""The steps from a file to a clean table and its report."""

import csv
from importlib.util import find_spec
from pathlib import Path
from typing import BinaryIO, TextIO

import pandas as pd

from course import delimited
from course.datasets.tables import columns, layout, limits, numbers, report, rows
from course.datasets.tables.limits import TableError
from course.datasets.tables.options import LoadOptions
from course.datasets.tables.text import separate

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read(path: Path, options: LoadOptions) -> tuple[pd.DataFrame, str]:
    """The table and its report. Whatever stops that is a TableError that names the file and the cause."""
    try:
        if options.decimal not in (None, ".", ","):
            raise TableError('decimal= must be "." or ",".')
        if any(character < " " for character in str(path)) and not path.exists():
            raise TableError(
                'Python reads \\n or \\t in a path as one character. Write / for \\: "C:/data/new.csv".'
            )
        limits.require_at_most(path.stat().st_size, limits.FILE_BYTES, "bytes")
        with path.open("rb") as file:
            source, text = _open(path, file, options)
            with text:
                return _read(source, text, options)
    except FileNotFoundError:
        cause = f"There is no such file in {path.absolute().parent}."
    except UnicodeError:
        cause = (
            'It is not Unicode text. Save it as "CSV UTF-8" or as .xlsx, or name its encoding: '
            'Excel\'s plain "CSV" is encoding="cp1252" in western Europe and the Americas.'
        )
    except (TableError, OSError, csv.Error) as error:
        cause = str(error)
    raise TableError(f"Cannot load {path.name}. {cause}")


def _open(path: Path, file: BinaryIO, options: LoadOptions) -> tuple[str, TextIO]:
    # The content decides, because exports often call a text file .xls.
    signature = file.read(4)
    file.seek(0)
    if signature not in _WORKBOOK_SIGNATURES:
        try:
            return path.name, delimited.decode(file, options.encoding)
        except LookupError:
            raise TableError(f"There is no encoding called {options.encoding!r}.") from None
    if find_spec("python_calamine") is None:
        raise TableError(
            "It is a workbook, and the package that reads workbooks is not installed. Run "
            "`%pip install python-calamine` in a cell and load it again, or save it as CSV UTF-8."
        )
    from course.datasets.tables import workbook

    sheet, text = workbook.as_csv(path, options.sheet)
    return f"{path.name}, sheet {sheet!r}", text


def _read(source: str, text: TextIO, options: LoadOptions) -> tuple[pd.DataFrame, str]:
    separated = separate(text, options)
    found = layout.find(separated.head, separated.header, options.names, options.missing)
    mark = options.decimal or numbers.decimal_mark(separated.head[found.skip :])
    missing = numbers.MISSING | options.missing
    table = rows.parse(separated.text, found, separated.separator, mark, missing)
    table, footers = rows.samples(table, found)
    table, remarks = columns.clean(table, mark, missing)
    table, numbering = columns.without_row_numbers(table, found.unnamed)
    kept = table.loc[:, table.nunique() > 1]
    if kept.empty:
        raise TableError("Every column is empty or constant, so there is nothing to fit.")
    notes = separated.notes + found.notes + footers + numbering
    notes += ["Read the comma as the decimal mark."] if mark == "," else []
    notes += [f"{name}: {remark}." for name, remark in remarks.items() if name in kept]
    return kept, report.describe(source, kept, table.drop(columns=kept.columns), notes)
