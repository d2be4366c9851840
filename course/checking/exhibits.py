"""What a verdict shows below the failing call: the code, the entries that differ, and a loop's run."""

import textwrap
from collections.abc import Collection, Sequence
from html import escape
from typing import Any, NamedTuple

import numpy as np

from course.checking.card import listing, marked_listing
from course.checking.diagnosis.run import LoopRun
from course.checking.plain import as_numbers
from course.checking.show import show, without_noise
from course.checking.source import Excerpt

_LINES_AROUND = 12
_LONGEST_LINE = 200
_LARGEST_GRID = (10, 8)
_TURNS_SHOWN = 8
_WIDEST_VALUE = 44


class Exhibit(NamedTuple):
    text: str
    html: str


def of_text(text: str) -> Exhibit:
    return Exhibit(text, listing(text))


def of_code(excerpt: Excerpt, marked: Collection[int]) -> Exhibit:
    lines = textwrap.dedent("\n".join(excerpt.lines)).split("\n")
    width = len(str(excerpt.first + len(lines)))
    rows = []
    for number, line in enumerate(lines, excerpt.first):
        distance = min(abs(number - other) for other in marked)
        if distance <= _LINES_AROUND:
            rows.append((f"{number:>{width}}  {line[:_LONGEST_LINE]}".rstrip(), distance == 0))
        elif distance == _LINES_AROUND + 1:
            rows.append(("…".rjust(width), False))
    return _with_arrows(rows)


def of_entries(got: Any, want: Any, tolerance: float) -> Exhibit | None:
    """Two arrays, one above the other, unless all of their entries differ or they are too large to read."""
    mine, wanted = as_numbers(got), as_numbers(want)
    if mine is None or wanted is None or mine.shape != wanted.shape or mine.ndim not in (1, 2):
        return None
    mine, wanted = np.atleast_2d(without_noise(mine), without_noise(wanted))
    scale = np.abs(np.nan_to_num(wanted)).max(initial=1)
    differs = ~np.asarray(np.isclose(mine, wanted, rtol=0, atol=tolerance * scale, equal_nan=True))
    if differs.all() or not differs.any() or np.greater(mine.shape, _LARGEST_GRID).any():
        return None
    width = max(len(show(entry)) for entry in (*mine.flat, *wanted.flat))
    text, html = ["The entries marked * differ:"], ["The marked entries differ:"]
    for label, grid in (("yours", mine), ("right", wanted)):
        for i, row in enumerate(grid):
            start = f"  {label * (i == 0):<6}"
            cells = [
                (f" {show(entry):>{width}}", wrong) for entry, wrong in zip(row, differs[i], strict=True)
            ]
            text.append((start + "".join(cell + " *"[int(wrong)] for cell, wrong in cells)).rstrip())
            html.append(start + "".join(_marked(f"{cell} ", wrong) for cell, wrong in cells))
    return Exhibit("\n".join(text), marked_listing("\n".join(html)))


def of_run(run: LoopRun, wrong_turn: int | None) -> Exhibit:
    if not run.turns:
        return of_text(f"On this case, the loop on line {run.line} finishes no turn.")
    first = max(0, (wrong_turn or 0) + 2 - _TURNS_SHOWN)
    turns = range(first, min(len(run.turns), first + _TURNS_SHOWN))
    table = [["", *run.names], *([f"turn {turn + 1}", *map(_cell, run.turns[turn])] for turn in turns)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = ["   ".join(map(str.ljust, row, widths)).rstrip() for row in table]
    rows = [(line, turn == wrong_turn) for line, turn in zip(lines, [-1, *turns], strict=True)]
    rows += [("…", False)] * (turns.stop < len(run.turns))
    return _with_arrows(rows, f"After each turn of the loop on line {run.line}:\n")


def _cell(value: Any) -> str:
    text = "" if value is ... else show(without_noise(value), 4)
    return text if len(text) <= _WIDEST_VALUE else text[: _WIDEST_VALUE - 1] + "…"


def _with_arrows(rows: Sequence[tuple[str, bool]], heading: str = "") -> Exhibit:
    lines = [(f"{'→' if marked else ' '} {line}", marked) for line, marked in rows]
    html = "\n".join(_marked(*line) for line in lines)
    return Exhibit(heading + "\n".join(line for line, _ in lines), marked_listing(heading + html))


def _marked(text: str, marked: bool) -> str:
    style = "background-color:rgba(218,84,46,0.28);color:inherit;font-weight:bold;padding:0"
    return f'<mark style="{style}">{escape(text)}</mark>' if marked else escape(text)
