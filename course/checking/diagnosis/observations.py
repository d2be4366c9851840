"""What can be said about a wrong result whose cause is not known: its form, and how much of it is right."""

from typing import Any

import numpy as np

from course.checking.compare import same
from course.checking.diagnosis.parts import name_parts, pair_parts, say_right
from course.checking.plain import as_numbers
from course.checking.show import show_form, show_positions

_MOST_NAMED = 4


def observe(got: Any, want: Any, tolerance: float) -> tuple[str, ...]:
    """Remarks on the one result that the learner is shown. None of them names a mistake."""
    if parts := pair_parts(got, want):
        right = [key for key in parts if same(*parts[key], tolerance)]
        wrong = [key for key in parts if key not in right]
        remarks = [say_right(name_parts(right), len(right))] if right else []
        for key in wrong:
            if found := " ".join(observe(*parts[key], tolerance)):
                return (*remarks, f"As for {name_parts([key])}: {found[0].lower()}{found[1:]}")
        return tuple(remarks)
    if show_form(got) != show_form(want):
        return (f"It gives {show_form(got)}, where {show_form(want)} is wanted.",)
    numbers, wanted = as_numbers(got), as_numbers(want)
    if numbers is None or wanted is None or numbers.shape != wanted.shape:
        return ()
    matches = np.isclose(numbers, wanted, rtol=tolerance, atol=tolerance, equal_nan=True)
    if np.isfinite(numbers[~matches]).all():
        return right_entries(matches)
    says = "`nan` and `inf` come from steps such as dividing by 0 or the square root of a negative number."
    return (*right_entries(matches), says)


def right_entries(matches: np.ndarray) -> tuple[str, ...]:
    """Say where an array of True and False is True, unless that is nowhere or everywhere."""
    if matches.all() or not matches.any():
        return ()
    if matches.ndim == 1:
        return (_right_lines(matches, "entry", "entries"),)
    if matches.ndim == 2:
        rows, columns = (~matches).sum(axis=1) == 0, (~matches).sum(axis=0) == 0
        if (matches == columns).all():
            return (_right_lines(columns, "column", "columns"),)
        if (matches == rows[:, None]).all():
            return (_right_lines(rows, "row", "rows"),)
        if np.array_equal(matches, np.eye(len(matches))):
            return ("Only the diagonal is right.",)
        if np.array_equal(~matches, np.eye(len(matches))):
            return ("Everything but the diagonal is right.",)
        if (~matches).sum() == 1:
            i, j = np.argwhere(~matches)[0]
            row, column = show_positions([i], "row", "rows"), show_positions([j], "column", "columns")
            return (f"Every entry is right but one, in {row} and {column}.",)
        if columns.any():
            return (_right_lines(columns, "column", "columns"),)
        if rows.any():
            return (_right_lines(rows, "row", "rows"),)
    return (say_right(f"{matches.sum()} of its {matches.size} entries", matches.sum()),)


def _right_lines(matches: np.ndarray, one: str, many: str) -> str:
    right, wrong = np.flatnonzero(matches).tolist(), np.flatnonzero(~matches).tolist()
    if min(len(right), len(wrong)) > _MOST_NAMED:
        return f"{len(right)} of its {len(matches)} {many} are right."
    if len(right) > max(2, len(wrong)):
        return f"Everything is right but {show_positions(wrong, one, many)}."
    return say_right(show_positions(right, one, many), len(right))
