"""Turn whatever an answer gives into plain data, so that none of the answer's code runs in a comparison."""

import numbers
import sys
from dataclasses import dataclass
from typing import Any

import numpy as np

MAX_ENTRIES = 200_000
MAX_DEPTH = 8


@dataclass(frozen=True)
class Opaque:
    """Stands for a value that is not plain data."""

    description: str


class _TooLarge(Exception):
    pass


def plain(value: object) -> Any:
    """None, `...`, a bool, int, float, str, numeric array or `Opaque`, or a list, tuple or dict of those."""
    try:
        return _Copier().copy(value, depth=0)
    except (_TooLarge, OverflowError):
        return Opaque("something far too large")


class _Copier:
    def __init__(self) -> None:
        self.room = MAX_ENTRIES

    def copy(self, value: Any, depth: int) -> Any:
        self.take(len(value) if isinstance(value, str) else 1)
        if depth > MAX_DEPTH:
            raise _TooLarge
        if value is None or value is ...:
            return value
        if isinstance(value, float):
            return float(value)
        if isinstance(value, np.ndarray):
            return self.array(np.asarray(value), depth)
        if isinstance(value, bool | np.bool_):
            return bool(value)
        if isinstance(value, str):
            return "".join(value)
        if isinstance(value, numbers.Integral) and abs(int(value)) < 2**63:
            return int(value)
        if isinstance(value, numbers.Real) or _is_decimal(value):
            return float(value)
        if _is_pandas(value):
            return self.array(np.asarray(value), depth)
        if isinstance(value, list | tuple):
            items = [self.copy(item, depth + 1) for item in value]
            return items if isinstance(value, list) else tuple(items)
        if isinstance(value, dict):
            return {str(key): self.copy(item, depth + 1) for key, item in value.items()}
        return Opaque("a function" if callable(value) else f"a value of type {type(value).__name__[:60]}")

    def array(self, array: np.ndarray, depth: int) -> Any:
        self.take(array.size)
        if array.ndim == 0 or array.dtype.kind not in "biuf":
            return self.copy(array.tolist(), depth + 1)
        return array.astype({"b": bool, "f": float}.get(array.dtype.kind, np.int64))

    def take(self, entries: int) -> None:
        self.room -= entries
        if self.room < 0:
            raise _TooLarge


def holds_a_table(value: object) -> bool:
    """Is it a DataFrame, or a tuple or list with one in it? `plain` turns those into arrays."""
    pandas = sys.modules.get("pandas")
    parts = value if isinstance(value, tuple | list) else [value]
    return bool(pandas and any(isinstance(part, pandas.DataFrame) for part in parts))


def _is_decimal(value: object) -> bool:
    decimal = sys.modules.get("decimal")
    return bool(decimal and isinstance(value, decimal.Decimal))


def _is_pandas(value: object) -> bool:
    pandas = sys.modules.get("pandas")
    kinds = pandas and (pandas.Series, pandas.DataFrame, pandas.Index, pandas.api.extensions.ExtensionArray)
    return bool(kinds and isinstance(value, kinds))


def as_numbers(value: object) -> np.ndarray | None:
    """A plain value as an array of floats, if it is a number or a rectangular block of numbers."""
    try:
        array = np.asarray(value)
    except ValueError:
        return None
    if array.dtype.kind in "iuf" or (array.dtype.kind == "b" and array.ndim > 0):
        return array.astype(float, copy=False)
    return None
