"""Messages between the grader and a student's process.

Requests are pickled, since the grader wrote them. Replies are JSON, and are believed only as far as
they are plain data of the expected shape.
"""

import base64
import json
import struct
from collections.abc import Sequence
from typing import IO, Any

import numpy as np

from autograder.sandbox import limits
from course.checking.answer import MAX_TEXT, Outcome, Raised
from course.checking.diagnosis.faults import MOST_MARKED, Certainty, EditEffect, FaultKind, Pointer
from course.checking.plain import MAX_DEPTH, MAX_ENTRIES, Opaque

_LENGTH = struct.Struct("!I")
_DTYPES = {"b": np.bool_, "i": np.int64, "f": np.float64}
CUT = "\n[The rest of this output was left out.]\n"
KILLED = b"k"
"""The fork server's word for a child that was killed from outside."""
FAILED = "failed"
"""The first and last word of a process that could not be confined. The cause comes with it."""
MALFORMED = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)
"""What reading a reply of the wrong shape can raise."""


def send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(_LENGTH.pack(len(message)) + message)
    pipe.flush()


def receive(pipe: IO[bytes], most: float = float("inf")) -> bytes:
    header = pipe.read(_LENGTH.size)
    if len(header) < _LENGTH.size:
        raise EOFError
    (size,) = _LENGTH.unpack(header)
    if size > most:
        raise ValueError("the message is too long")
    return pipe.read(size)


def dumps(reply: Any) -> bytes:
    return json.dumps(reply).encode("ascii")


def listed(items: Sequence[bytes]) -> bytes:
    """A JSON list of items that have been through `dumps`."""
    return b"[%b]" % b",".join(items)


def pack(value: Any) -> Any:
    """A plain value, as JSON can hold it."""
    if isinstance(value, float):
        return value
    if isinstance(value, np.ndarray):
        return ["array", value.dtype.kind, value.shape, base64.b64encode(value.tobytes()).decode("ascii")]
    if isinstance(value, list | tuple):
        return [type(value).__name__, [pack(item) for item in value]]
    if isinstance(value, dict):
        return ["dict", {key: pack(item) for key, item in value.items()}]
    if isinstance(value, Opaque):
        return ["opaque", value.description]
    return ["..."] if value is ... else value


def unpack(packed: Any, depth: int = 0) -> Any:
    match packed:
        case _ if depth > MAX_DEPTH:
            raise ValueError("the value is nested too deeply")
        case None | bool() | float():
            return packed
        case int() if abs(packed) < 2**63:
            return packed
        case str():
            return text(packed, MAX_ENTRIES)
        case ["array", str(kind), list(shape), str(data)] if shape and max(shape) <= MAX_ENTRIES:
            return np.frombuffer(base64.b64decode(data), _DTYPES[kind]).reshape(shape).copy()
        case ["list" | "tuple" as kind, list(items)] if len(items) <= MAX_ENTRIES:
            values = [unpack(item, depth + 1) for item in items]
            return values if kind == "list" else tuple(values)
        case ["dict", dict(entries)]:
            return {text(key): unpack(item, depth + 1) for key, item in entries.items()}
        case ["opaque", description]:
            return Opaque(text(description))
        case ["..."]:
            return ...
    raise ValueError("that is not a plain value")


def pack_outcome(outcome: Outcome) -> list[Any]:
    raised = outcome.raised and list(vars(outcome.raised).values())
    return [pack(outcome.value), raised, outcome.printed, outcome.changed, outcome.is_table]


def unpack_outcome(packed: Any, arguments: int = 0) -> Outcome:
    value, raised, printed, changed, is_table = packed
    positions = tuple(position for position in range(arguments) if position in changed)
    error = None if raised is None else _raised(*raised)
    return Outcome(unpack(value), error, text(printed), positions, is_table=is_table is True)


def pack_pointers(pointers: Sequence[Pointer]) -> list[Any]:
    return [
        [
            pointer.function,
            pointer.line,
            pointer.kind and pointer.kind.name,
            pointer.certainty.name,
            pointer.removes,
            pointer.effect.name,
            pointer.is_kind_sure,
            pointer.other_kind and pointer.other_kind.name,
        ]
        for pointer in pointers
    ]


def unpack_pointers(packed: Any) -> list[Pointer]:
    return [
        Pointer(
            text(function),
            int(line),
            None if kind is None else FaultKind[kind],
            Certainty[certainty],
            removes=text(removes),
            effect=EditEffect[effect],
            is_kind_sure=bool(is_kind_sure),
            other_kind=None if other is None else FaultKind[other],
        )
        for function, line, kind, certainty, removes, effect, is_kind_sure, other in packed[:MOST_MARKED]
    ]


def text(value: Any, most: int = MAX_TEXT) -> str:
    """Half a surrogate pair is legal in JSON, and would stop a page from being written."""
    return value[:most].encode("utf-8", "replace").decode("utf-8")


def _raised(kinds: Any, message: Any, line_number: Any, line: Any, function: Any) -> Raised:
    names = (text(kinds[0]), *map(text, kinds[1:20]))
    return Raised(names, text(message), int(line_number), text(line), text(function))


def notebook_output(kind: Any, content: Any) -> dict[str, Any]:
    """One of nbformat's outputs, from what the student's process sent."""
    if kind == "picture":
        png = base64.b64encode(base64.b64decode(content, validate=True)).decode("ascii")
        data = {"image/png": png, "text/plain": "<Figure>"}
        return {"output_type": "display_data", "data": data, "metadata": {}}
    said = text(content, limits.CELL_TEXT + len(CUT))
    if kind in ("stdout", "stderr"):
        return {"output_type": "stream", "name": kind, "text": said}
    shown = {"output_type": "display_data", "data": {"text/plain": said}, "metadata": {}}
    return shown | {"output_type": "execute_result", "execution_count": None} if kind == "result" else shown
