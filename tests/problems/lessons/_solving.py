"""Fits and tables, for the solvers of the lessons on regression."""

import re

import numpy as np

from tests.problems.lessons._reading import results, the_one
from tests.problems.shown import rows, values


def with_ones(*columns):
    return np.column_stack([np.ones(len(columns[0])), *columns])


def fit(X, y):
    return np.linalg.lstsq(X, y)[0]


def only(items):
    [item] = items
    return item


def step_that_differs(problem, *due):
    """Steps show two decimals, so one that is that near to what is due counts as right."""
    shown = results(problem)
    return the_one(problem, [np.abs(got - want).max() > 0.006 for got, want in zip(shown, due, strict=True)])


def numbers_by_row(text):
    """The numbers of each row of the text's table, under its first cell without the unit."""
    return {name.split(" (")[0]: [only(values(cell)) for cell in cells] for name, *cells in rows(text)[1:]}


def coefficient(symbol, formula):
    """The number in front of a symbol in a sum such as `3 - x + 2y`."""
    sign, size = re.search(rf"(-?) ?([\d.]*){re.escape(symbol)}", formula).groups()
    return float(sign + (size or "1"))


def block(text):
    return re.search(r"```python\n(.*?)\n```", text, re.DOTALL)[1]
