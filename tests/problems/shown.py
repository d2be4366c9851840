"""Reads a problem as it is shown, so that a test can solve it without the family's own variables."""

import re

import numpy as np

from course.explorers.frame.marks import Arrow, Dots, StraightLines

SOLVERS = {}

_NUMBER = r"-?(?:\\frac\{\d*(?:\\sqrt\{\d+\})?\}\{\d+\}|\d*\\sqrt\{\d+\}|\d+(?:\.\d+)?)"
_VECTOR = rf"\\left\({_NUMBER}(?:,\\,{_NUMBER})+\\right\)"
_MATRIX = rf"\\begin\{{bmatrix\}}(?: {_NUMBER} (?:&|\\\\))* {_NUMBER} \\end\{{bmatrix\}}"
# A digit in a name, an index or a power is no value.
_VALUE = re.compile(rf"[_^](?:\{{[^{{}}]*\}}|\d)|[A-Za-z]\d+|({_MATRIX}|{_VECTOR}|{_NUMBER})")


def solves(solver):
    """Registers the independent solution of the family that has this function's name.

    It is given the Problem, reads only its statement, options and picture, and returns the right value:
    numbers, a shape or None, or the text of the right option.
    """
    assert solver.__name__ not in SOLVERS
    SOLVERS[solver.__name__] = solver
    return solver


def values(text):
    """Every number, vector and matrix in a text, in order."""
    return [_value(found) for found in _VALUE.findall(text) if found]


def arrays(text):
    return [value for value in values(text) if np.ndim(value)]


def rows(text):
    """The cells of the text's table, as text, the heading first."""
    lines = [line.strip("| ").split(" | ") for line in text.splitlines() if line.startswith("| ")]
    return [[cell.strip() for cell in line] for line in lines]


def run(text):
    """What the last line of the text's block of Python gives."""
    *before, last = re.search(r"```python\n(.*?)\n```", text, re.DOTALL)[1].splitlines()
    names = {"np": np}
    exec("\n".join(before), names)
    return eval(last, names)


def drawn(problem, kind, plot=0):
    """The points of each mark of a kind: "arrow" (tail and tip), "dots", or "line" (intercept and slope)."""
    wanted = {"arrow": Arrow, "dots": Dots, "line": StraightLines}[kind]
    return [mark.points for mark in problem.picture.plots[plot].marks if isinstance(mark, wanted)]


def _value(text):
    if "bmatrix" in text:
        return np.array([[_value(entry) for entry in re.findall(_NUMBER, row)] for row in text.split(r"\\")])
    if text.startswith(r"\left("):
        return np.array([_value(entry) for entry in re.findall(_NUMBER, text)])
    parts = r"(-?)(?:\\frac\{)?([\d.]*)(?:\\sqrt\{(\d+)\})?(?:\}\{(\d+)\})?"
    sign, top, root, bottom = re.fullmatch(parts, text).groups()
    return float(sign + (top or "1")) * float(root or 1) ** 0.5 / float(bottom or 1)
