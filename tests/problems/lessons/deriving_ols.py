import re
from types import SimpleNamespace

import numpy as np
from numpy.polynomial import Polynomial

from tests.problems.lessons._reading import shape_by_running, the_slip
from tests.problems.shown import arrays, drawn, solves, values


def sse(X, y, b):
    return np.sum((y - X @ b) ** 2)


def coefficients_in(option):
    terms = re.findall(r"(-?\d+)(?:b(?:\^2)?)?", option.replace("- ", "-"))
    return np.array(terms, dtype=float)


@solves
def shapes_in_the_formula(problem):
    n, p = map(int, values(problem.statement)[:2])
    setup = f"""
X = np.column_stack([np.ones({n}), np.random.default_rng(0).normal(size=({n}, {p}))])
y = np.arange({n})
b = np.linalg.lstsq(X, y)[0]
"""
    return shape_by_running(problem, setup)


@solves
def one_coefficient_slip(problem):
    (x, y), (first, second, third, fourth) = arrays(problem.statement), problem.key.options
    dots, parabola, line = values(first), coefficients_in(second), coefficients_in(third)
    due = [
        [sum(y * y), sum(x * y), sum(x * x)],
        np.multiply(dots, [1, -2, 1]),
        Polynomial(parabola).deriv().coef,
        Polynomial(line).roots(),
    ]
    return the_slip(problem, [dots, parabola, line, values(fourth)[-1]], due)


@solves
def gradient_at_a_guess(problem):
    """On a parabola, the slope between two nudges is exact."""
    b, X, y = arrays(problem.statement)
    return [(sse(X, y.ravel(), b + nudge) - sse(X, y.ravel(), b - nudge)) / 2 for nudge in np.eye(2)]


@solves
def line_from_five_sums(problem):
    n, x, xx, y, xy = values(problem.statement)
    slope = (xy - x * y / n) / (xx - x**2 / n)
    return (y - slope * x) / n, slope


@solves
def sse_of_a_rival(problem):
    """Builds responses that have this fit and this SSE."""
    x, best, least, rival = values(problem.statement)
    X = np.vander(x, 2, increasing=True)
    return sse(X, X @ best + least**0.5 * np.linalg.svd(X)[0][:, -1], rival)


@solves
def noise_and_residual_in_a_picture(problem):
    (points,), ((true,), (fitted,)) = drawn(problem, "dots"), drawn(problem, "line")
    np.testing.assert_allclose(np.polyfit(*points.T, 1)[::-1], fitted)
    (x,) = values(problem.statement)
    return [dict(points)[x] - Polynomial(line)(x) for line in (true, fitted)]


@solves
def r_squared_of_a_simulation(problem):
    """Runs the code on draws that have exactly the spread asked for, and no chance correlation."""
    draws = iter(np.array([(1, 1, -1, -1), (1, -1, 1, -1)]))
    names = {"rng": SimpleNamespace(normal=lambda mean, sigma, n: mean + sigma * next(draws))}
    exec(re.search(r"default_rng.*?\n(.*)```", problem.statement, re.DOTALL)[1], names)
    return np.corrcoef(names["x"], names["y"])[0, 1] ** 2
