"""Notebook files as plain dicts. nbformat takes seconds to import, and refuses what we can repair."""

import json
import re
from pathlib import Path
from typing import Any

Notebook = dict[str, Any]

MAX_BYTES = 100 * 2**20
MAX_CELLS = 5000
# Python's parser is slow and needs some hundred times its input in memory. A long cell holds pasted data or
# a picture and is never parsed, so only the other cells count toward the limit on text. Both are characters.
LONG_CELL = 50_000
MAX_TEXT = 1_000_000
_CONFLICT = re.compile(r"^(<{7}|>{7})( |\r?$)", re.MULTILINE)
_LOOKALIKES = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a zip archive",
    b"<!doctype": "a web page",
    b"<html": "a web page",
}


class UnreadableNotebook(ValueError):
    """The message is the cause, as a clause: "it is empty"."""


def read_notebook(path: Path) -> Notebook:
    try:
        if not path.is_file():
            raise UnreadableNotebook("it is not a file" if path.exists() else "it does not exist")
        _check_size(path.stat().st_size)
        return parse_notebook(path.read_bytes())
    except OSError as error:
        raise UnreadableNotebook(f"it cannot be opened ({error.strerror})") from error


def parse_notebook(content: bytes) -> Notebook:
    """The notebook's JSON. All that it promises is a list under "cells"."""
    _check_size(len(content))
    notebook = _decode(content)
    if isinstance(notebook, dict) and "worksheets" in notebook and "cells" not in notebook:
        raise UnreadableNotebook("it is in notebook format 3; open it in JupyterLab and save it again")
    if not isinstance(notebook, dict) or not isinstance(notebook.get("cells"), list):
        raise UnreadableNotebook("it is JSON, but has no list of cells")
    _check_cells(notebook["cells"])
    return notebook


def joined(text: object) -> str:
    """A notebook's text is a string or a list of lines, and may hold half a surrogate pair."""
    if isinstance(text, list):
        text = "".join([piece for piece in text if isinstance(piece, str)])
    if not isinstance(text, str):
        return ""
    whole = text if text.isascii() else text.encode(errors="replace").decode()
    return whole.replace("\r\n", "\n") if "\r" in whole else whole


def notebook_bytes(notebook: Notebook) -> bytes:
    return json.dumps(notebook, indent=1, ensure_ascii=False, sort_keys=True).encode() + b"\n"


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise UnreadableNotebook(
            f"it is larger than the limit of {MAX_BYTES >> 20} MB; clear its outputs and save it again"
        )


def _check_cells(cells: list[object]) -> None:
    if len(cells) > MAX_CELLS:
        raise UnreadableNotebook(f"it has {len(cells):,} cells; the limit is {MAX_CELLS:,}")
    lengths = (len(joined(cell.get("source") if isinstance(cell, dict) else cell)) for cell in cells)
    if sum(length for length in lengths if length <= LONG_CELL) > MAX_TEXT:
        raise UnreadableNotebook(f"its cells hold more than the limit of {MAX_TEXT:,} characters")


def _decode(content: bytes) -> object:
    try:
        return json.loads(content)
    except RecursionError:
        raise UnreadableNotebook("its JSON is nested too deeply (the limit is about 900 levels)") from None
    except ValueError as error:
        raise UnreadableNotebook(_cause(content, error)) from None


def _cause(content: bytes, error: ValueError) -> str:
    for start, kind in _LOOKALIKES.items():
        if content[:100].lstrip().lower().startswith(start.lower()):
            return f"it is {kind}, not a notebook"
    if isinstance(error, UnicodeDecodeError):
        if error.end == len(content):
            return "it is truncated: it stops in the middle of a character"
        return f"it is not Unicode text (byte {error.start:,} is not valid {error.encoding})"
    if not isinstance(error, json.JSONDecodeError):
        return "it holds a number that is too long to read"
    text = error.doc.strip(" \t\r\n\0")
    if not text:
        return "it is empty"
    if marker := _CONFLICT.search(error.doc):
        line = error.doc.count("\n", 0, marker.start()) + 1
        return f"it holds git conflict markers (line {line})"
    if not text.startswith("{"):
        return "it is not a notebook: it does not begin as JSON"
    if "\n" not in text[error.pos :] and (not text.endswith("}") or error.pos >= len(text)):
        return f"it is truncated: it stops at line {error.lineno}"
    return f"its JSON is broken at line {error.lineno}, column {error.colno} ({error.msg})"
