"""The 2 × 2 determinant and inverse as they are done by hand, which for whole numbers is exact."""

import numpy as np

from course.problems.tex import exact, products
from course.problems.typed import Values


def determinant(A: Values) -> float:
    return float(A[0, 0] * A[1, 1] - A[0, 1] * A[1, 0])


def determinant_worked(A: Values) -> str:
    (a, b), (c, d) = A
    return f"{products([a], [d])} - {products([b], [c])} = {exact(determinant(A))}"


def swapped_and_negated(A: Values) -> Values:
    """The inverse, times the determinant."""
    (a, b), (c, d) = A
    return np.array([[d, -b], [-c, a]])
