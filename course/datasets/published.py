"""The published data sets. CREDITS.md says whose they are."""

from __future__ import annotations

import csv
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    import pandas as pd
    from numpy.typing import NDArray

_FILES = Path(__file__).parent / "files"
_PENGUIN_NUMBERS = ("bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g", "year")


def penguins() -> pd.DataFrame:
    """344 penguins of the Palmer Archipelago, missing values included (Horst, Hill and Gorman, 2020)."""
    return _table("penguins.csv")


def penguin_arrays(*columns: str) -> tuple[NDArray[np.float64], ...]:
    """One array for each named column, of the penguins that were measured in all of those columns.

    flipper, mass = penguin_arrays("flipper_length_mm", "body_mass_g")
    """
    if not columns or any(column not in _PENGUIN_NUMBERS for column in columns):
        raise ValueError(f"Choose one or more of {', '.join(_PENGUIN_NUMBERS)}. You gave {columns}.")
    rows = [row for row in _rows("penguins.csv") if all(row[column] != "NA" for column in columns)]
    return tuple(_floats(rows, column) for column in columns)


def anscombe() -> pd.DataFrame:
    """Four sets of 11 points with the same fitted line (Anscombe, 1973). `set` is I, II, III or IV."""
    return _table("anscombe.csv")


def mauna_loa() -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The year, such as 1958.24, and the air's CO₂ in parts per million (Keeling and Whorf, 2004).

    There is one value for each week from March 1958 to December 2001, but for 59 without a measurement.
    """
    weeks = [row for row in _rows("co2.csv") if row["co2"]]
    years = [_decimal_year(date.fromisoformat(week["date"])) for week in weeks]
    return np.array(years), _floats(weeks, "co2")


def engel() -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Income and spending on food of 235 Belgian households, in francs a year (Engel, 1857)."""
    households = _rows("engel.csv")
    return _floats(households, "income"), _floats(households, "foodexp")


def digits() -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """1,797 handwritten digits (Alpaydin and Kaynak, 1998): their pixels, and which digit each one is.

    A row of pixels is an 8 × 8 picture, from 0 (paper) to 16 (ink): `pixels[0].reshape(8, 8)`.
    """
    numbers = np.loadtxt(_FILES / "digits.csv.gz", delimiter=",", dtype=np.int64)
    return numbers[:, :-1].astype(float), numbers[:, -1]


def _decimal_year(day: date) -> float:
    first = date(day.year, 1, 1)
    return day.year + (day - first) / (date(day.year + 1, 1, 1) - first)


def _rows(name: str) -> list[dict[str, str]]:
    # A lesson that needs only arrays need not wait for pandas to be imported.
    with (_FILES / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _floats(rows: list[dict[str, str]], column: str) -> NDArray[np.float64]:
    return np.array([float(row[column]) for row in rows])


def _table(name: str) -> pd.DataFrame:
    import pandas as pd

    return pd.read_csv(_FILES / name)
