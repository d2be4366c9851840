"""Small whole residuals, from which data are built backwards to have a fit that suits paper."""

import numpy as np

from course.problems.authoring import Draw, require
from course.problems.typed import Values


def residual(draw: Draw, x: Values, most: int = 2, *, to_ones: bool = True, to_x: bool = True) -> Values:
    """One that is not zero. It is orthogonal to the ones and to `x`, or is not, just as the flags say."""
    every = np.indices([2 * most + 1] * len(x)).reshape(len(x), -1).T - most
    fitting = every[((every.sum(axis=1) == 0) == to_ones) & ((every @ x == 0) == to_x) & every.any(axis=1)]
    require(len(fitting))
    return fitting[draw.one_of(range(len(fitting)))].astype(float)


def rising(draw: Draw, count: int, low: int, high: int) -> Values:
    """Different whole numbers, in order."""
    return np.array(sorted(draw.distinct(range(low, high + 1), count)), dtype=float)
