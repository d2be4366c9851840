import itertools

import numpy as np

from tests.problems.lessons._reading import results, the_one
from tests.problems.lessons._solving import (
    coefficient,
    fit,
    numbers_by_row,
    only,
    step_that_differs,
    with_ones,
)
from tests.problems.shown import arrays, drawn, rows, run, solves, values


@solves
def step_size_from_a_path(problem):
    x, path = only(arrays(problem.statement)), only(drawn(problem, "dots"))[:, 1]
    best = only(mark.points[0, 0, 1] for mark in problem.picture.plots[0].marks if "dashed" in mark.style)
    sizes = [(b - new) / (-2 * x @ (best * x - b * x)) for b, new in itertools.pairwise(path)]
    np.testing.assert_allclose(*sizes)
    return sizes[0]


@solves
def descent_step_slip(problem):
    x, y, b, eta = values(problem.statement)
    X, (e, dots, gradient, _) = with_ones(x), results(problem)
    return step_that_differs(problem, y - X @ b, X.T @ e, -2 * dots, b - eta * gradient)


@solves
def fate_of_each_coefficient(problem):
    eta, gram = values(problem.statement)
    errors = [np.ones(2)]
    for _ in range(9):
        errors.append(errors[-1] - eta * 2 * gram @ errors[-1])
    intercept, slope = (
        "grows" if abs(last) > 1 else "shrinks and keeps " + ("its" if last > 0 else "changing")
        for last in errors[-1]
    )
    claims = problem.key.options
    return the_one(
        problem, [f"intercept's error {intercept}" in c and f"slope's error {slope}" in c for c in claims]
    )


@solves
def unstandardise_a_fit(problem):
    means, sds = np.array([cells for _, *cells in rows(problem.statement)[1:]], dtype=float).T
    slopes = [coefficient(name, problem.statement) for name in ("z_1", "z_2")]
    x = np.array([[0, 0], [1, 0], [0, 1]])
    return fit(with_ones(*x.T), values(problem.statement)[0] + (x - means) / sds @ slopes)


@solves
def epoch_in_numpy(problem):
    return run(problem.statement)


@solves
def log_loss_gradient(problem):
    x, y, chance = map(np.array, numbers_by_row(problem.statement).values())
    X, scores = with_ones(x), np.log(chance / (1 - chance))
    b = fit(X, scores)
    np.testing.assert_allclose(X @ b, scores, atol=1e-9)

    def loss(b):
        return np.sum(np.log1p(np.exp(X @ b)) - y * (X @ b))

    return np.array([loss(b + 1e-20j * step).imag / 1e-20 for step in np.eye(2)])
