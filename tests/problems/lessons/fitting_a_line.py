import re
import statistics

import numpy as np

from tests.problems.lessons._reading import results, the_slip
from tests.problems.shown import arrays, drawn, run, solves, values


def line_in(problem):
    intercept, sign, slope = re.search(r"\\hat y = (-?\d+) ([-+]) (\d+)x", problem.statement).groups()
    return np.polynomial.Polynomial([int(intercept), int(sign + slope)])


@solves
def sse_in_a_picture(problem):
    (((intercept, slope),),), (points,) = drawn(problem, "line"), drawn(problem, "dots")
    return sum((y - intercept - slope * x) ** 2 for x, y in points)


@solves
def variance_in_numpy(problem):
    return run(problem.statement)


@solves
def line_from_four_points(problem):
    return np.polyfit(*arrays(problem.statement), 1)[::-1]


@solves
def difference_between_predictions(problem):
    line, (*_, first, second) = line_in(problem), values(problem.statement)
    return line(second) - line(first)


@solves
def prediction_from_a_correlation(problem):
    """Builds four points that have these summaries, and fits them."""
    x_bar, y_bar, x_sd, y_sd, r, at = values(problem.statement)
    u, w = np.array([1, 1, -1, -1]), np.array([1, -1, 1, -1])
    x, y = x_bar + x_sd * u, y_bar + y_sd * (r * u + (1 - r**2) ** 0.5 * w)
    return np.polyval(np.polyfit(x, y, 1), at)


@solves
def r_squared_slip(problem):
    predicted, y = arrays(problem.statement)
    shown = e, sse, sst, _ = results(problem)
    return the_slip(problem, shown, [y - predicted, sum(e**2), len(y) * y.var(), (sst - sse) / sst])


@solves
def correlation_from_a_fit(problem):
    """Builds four points that have this line and these sums of squares."""
    line, (*_, sse, sst) = line_in(problem), values(problem.statement)
    x = np.array([1, 1, -1, -1]) * (sst - sse) ** 0.5 / (2 * line.coef[1])
    return statistics.correlation(x, line(x) + np.array([1, -1, 1, -1]) * sse**0.5 / 2)
