import re

import numpy as np

from tests.problems.lessons._reading import results, the_slip
from tests.problems.shown import drawn, run, solves, values


@solves
def following_a_loop(problem):
    return run(problem.statement)


@solves
def sigma_sum(problem):
    *x, guess = values(problem.statement)
    first, last = map(int, re.search(r"i=(\d)\}\^\{(\d)", problem.statement).groups())
    return sum((value - guess) ** 2 for i, value in enumerate(x, 1) if first <= i <= last)


@solves
def derivative_in_a_picture(problem):
    curve = np.polynomial.Polynomial.fit(*problem.picture.plots[0].marks[0].points[0].T, 2)
    ((dot, other),), (x,) = drawn(problem, "dots"), values(problem.statement)
    slope = curve.deriv()(x)
    np.testing.assert_allclose(
        [dot, other], [(x, curve(x)), (other[0], dot[1] + slope * (other[0] - x))], atol=1e-9
    )
    return slope


@solves
def chain_rule_slip(problem):
    start, rate, power, x = map(
        int, re.search(r"\((-?\d+) - (\d)x\)\^(\d).*= (\d)", problem.statement).groups()
    )
    inner, _, _, slope = results(problem)
    outer, whole = (
        [int(part) for part in re.search(r"(-?\d+)u\^(\d)", option).groups()]
        for option in problem.key.options[1:3]
    )
    due = [-rate, (power, power - 1), (outer[0] * inner, outer[1]), whole[0] * (start - rate * x) ** whole[1]]
    return the_slip(problem, [inner, outer, whole, slope], due)
