"""Read a learner's own table: file → separated text → layout → rows → columns → report."""

from __future__ import annotations

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from course.datasets.tables.limits import TableError

if TYPE_CHECKING:
    import pandas as pd


def load(
    path: str | PathLike[str],
    *,
    sheet: str | None = None,
    header: int | None = None,
    names: Iterable[str] | None = None,
    decimal: Literal[".", ","] | None = None,
    missing: Iterable[str | float] | str | float = (),
    encoding: str | None = None,
) -> pd.DataFrame:
    """Read a CSV, TSV, space-aligned or Excel file as a pandas table, and print what was done to it.

    Empty and constant columns are dropped, text stays text, and missing values become NaN. The file is
    never changed. A message says when one of the options is needed:

    sheet     the name of the workbook's sheet
    header    the number of the row that holds the column names, counted from 1
    names     the column names, for a file that has none or none that can be read
    decimal   the decimal mark, "." or ","
    missing   further values that mean "missing", such as [-999, "refused"]
    encoding  the encoding of a text file that is not Unicode, such as "cp1252"
    """
    from course.datasets.tables.options import LoadOptions
    from course.datasets.tables.reading import read

    given = None if names is None else tuple(map(str, names))
    if isinstance(names, str) or given == ():
        raise TableError('names= must be a list, such as ["year", "height"].')
    codes = [missing] if isinstance(missing, str | int | float) else missing
    options = LoadOptions(sheet, header, given, decimal, frozenset(map(str, codes)), encoding)
    table, report = read(Path(path).expanduser(), options)
    print(report)
    return table
