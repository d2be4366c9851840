import re

import numpy as np

from tests.problems.lessons._reading import results
from tests.problems.lessons._solving import (
    coefficient,
    fit,
    numbers_by_row,
    step_that_differs,
    with_ones,
)
from tests.problems.shown import arrays, drawn, solves, values


@solves
def predicted_difference(problem):
    model = numbers_by_row(problem.statement)
    b = dict.fromkeys(model, 100) | {"intercept": 1}
    a = dict(b)
    for name, gap, way in re.findall(r"(?:A's|its) ([\w ]+) is (\d+) .+? (more|less)", problem.statement):
        a[name] += int(gap) if way == "more" else -int(gap)
    for_a, for_b = (sum(model[name][0] * sample[name] for name in model) for sample in (a, b))
    return for_a - for_b


@solves
def partial_out_a_group(problem):
    x, y = arrays(problem.statement)
    return fit(with_ones([0, 0, 1, 1], x), y)[2]


@solves
def dummy_coefficients_from_dots(problem):
    place, y = np.concatenate(drawn(problem, "dots")).T
    places = {label.text: label.point[0] for label in problem.picture.plots[0].labels}
    dummies = [place == places[name] for name in re.findall(r"for group (\w)", problem.statement)]
    return fit(with_ones(*dummies), y)


@solves
def multivariate_shapes(problem):
    n, m, degree, groups = map(int, values(problem.statement))
    dummies = np.eye(groups)[np.arange(n) % groups]
    X, Y = np.hstack([np.vander(np.linspace(-1, 1, n), degree + 1), dummies[:, 1:]]), np.ones((n, m))
    asked = problem.statement.split("shape of")[1]
    return (fit(X, Y) if "hat" in asked else X.T @ Y if "top" in asked else X).shape


@solves
def held_out_r_squared_slip(problem):
    intercept, slope = values(problem.statement)[0], coefficient("x$", problem.statement)
    x, y = arrays(problem.statement)
    predicted, sse, sst, _ = results(problem)
    due = intercept + slope * x, np.sum((y - predicted) ** 2), 3 * y.var(), (sst - sse) / sst
    return step_that_differs(problem, *due)


@solves
def standard_error_of_a_coefficient(problem):
    n, sse, diagonal = values(problem.statement)
    return np.sqrt(sse / (n - len(diagonal)) * diagonal[int(problem.statement[-3])])
