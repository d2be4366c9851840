"""Inputs and results as JSON, for the checks that a hand-out carries. Reading them runs no code."""

import base64
import sys
from typing import Any

import numpy as np

from course.checking.plain import Opaque

_SEQUENCES: dict[str, type] = {"list": list, "tuple": tuple}


class NotPlain(TypeError):
    """Raised with the name of the type that cannot be written down."""


def pack(value: Any) -> Any:
    """Types are kept exactly, since an answer may behave differently on integers, a list or a table."""
    kind = type(value)
    if value is None or kind in (bool, int, float, str):
        return value
    if kind in _SEQUENCES.values():
        return {kind.__name__: [pack(item) for item in value]}
    if kind is dict:
        return {"dict": [[pack(key), pack(item)] for key, item in value.items()]}
    if kind is np.ndarray and value.dtype.kind in "biufcUM":
        return {"array": [value.dtype.str, value.shape, base64.b64encode(value.tobytes()).decode("ascii")]}
    if isinstance(value, np.generic):
        return {"scalar": pack(np.asarray(value))}
    if kind is Opaque:
        return {"opaque": value.description}
    return _pack_table(value)


def _pack_table(value: Any) -> Any:
    pandas = sys.modules.get("pandas")
    if pandas and type(value) is pandas.DataFrame:
        columns = [_pack_column(column) for _, column in value.items()]
        return {"table": [_pack_column(value.index), columns]}
    if pandas and type(value) is pandas.Series:
        return {"series": [_pack_column(value.index), _pack_column(value)]}
    raise NotPlain(type(value).__name__)


def _pack_column(column: Any) -> list[Any]:
    # The name of the dtype of text depends on the version of pandas, which finds it again by itself.
    is_text = column.dtype == "str" and not isinstance(column.dtype, np.dtype)
    return [pack(column.name), None if is_text else str(column.dtype), pack(column.tolist())]


def unpack(packed: Any) -> Any:
    if not isinstance(packed, dict):
        return packed
    ((tag, content),) = packed.items()
    match tag, content:
        case "list" | "tuple", items:
            return _SEQUENCES[tag](map(unpack, items))
        case "dict", pairs:
            return {unpack(key): unpack(item) for key, item in pairs}
        case "array", [dtype, shape, data]:
            return np.frombuffer(base64.b64decode(data), dtype).reshape(shape).copy()
        case "scalar", array:
            return unpack(array)[()]
        case "opaque", description:
            return Opaque(description)
        case "series", [index, column]:
            return _unpack_column(column).set_axis(_unpack_column(index))
        case "table", [index, columns]:
            import pandas

            return pandas.concat(map(_unpack_column, columns), axis=1).set_axis(_unpack_column(index))
    raise ValueError(f"{tag!r} is no kind of value")


def _unpack_column(packed: list[Any]) -> Any:
    import pandas

    name, dtype, entries = packed
    return pandas.Series(unpack(entries), dtype=dtype, name=unpack(name))
