"""Pieces of text that the families of several lessons put together in the same way."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from course.problems.authoring import Problem, ShapeKey, Wrong
from course.problems.tex import combination, exact, grid, products
from course.problems.typed import Values

Shape = tuple[int, ...]


def literal(values: ArrayLike) -> str:
    """Whole numbers as a Python list, or a list of rows."""
    return str(np.asarray(values).astype(int).tolist())


def array(values: ArrayLike) -> str:
    return f"np.array({literal(values)})"


def matrix_assigned(name: str, matrix: Values) -> str:
    """A line of Python for each row, so that the columns can be seen."""
    start = f"{name} = np.array("
    return f"{start}{np.array2string(matrix.astype(int), separator=', ', prefix=start)})"


def point(values: Iterable[float]) -> str:
    """For the description of a picture, which is plain text."""
    return f"({', '.join(f'{value + 0:g}' for value in values)})"


def points(x: Values, y: Values) -> str:
    return ", ".join(map(point, zip(x, y, strict=True)))


def line_through(intercept: float, slope: float) -> str:
    return f"line through {point([0, intercept])} and {point([2, intercept + 2 * slope])}"


def column(values: Values) -> str:
    return exact(values[:, np.newaxis])


def weighted(weights: Iterable[float], vectors: Iterable[Values]) -> str:
    """Such as 2 (1, 3) - (4, 1)."""
    return combination(zip(weights, map(exact, vectors), strict=True))


def rows_times(matrix: Values, vector: Values) -> str:
    """A column that holds the terms of each row's dot product with the vector."""
    return grid([products(row, vector)] for row in matrix)


def differing(right: ArrayLike | None, *mistakes: Wrong) -> list[Wrong]:
    """Without those that do no harm here, or that give the same value as an earlier one."""
    kept: list[Wrong] = []
    for mistake in mistakes:
        if not any(np.array_equal(mistake.value, np.asarray(v)) for v in [right, *(k.value for k in kept)]):
            kept.append(mistake)
    return kept


def shape_problem(given: str, source: str, right: Shape | None, working: str, *mistakes: Wrong) -> Problem:
    key = ShapeKey(right, *differing(right, *mistakes))
    return Problem(
        f"{given} What is the shape of `{source}`? If NumPy refuses, answer `error`.",
        key,
        [working, f"So the answer is {key.shown}."],
    )
