import re

import numpy as np

from tests.problems.lessons._reading import results
from tests.problems.lessons._solving import fit, step_that_differs
from tests.problems.shown import arrays, run, solves, values


@solves
def cost_of_collinearity(problem):
    _, error, side = values(problem.statement)
    correlation = np.sqrt(side)
    return error / np.sqrt(np.linalg.inv([[1, correlation], [correlation, 1]])[0, 0])


@solves
def condition_number_in_numpy(problem):
    return run(problem.statement)


@solves
def digits_left_by_each_method(problem):
    text = problem.statement
    power = 10.0 ** int(re.search(r"10\^\{(-?\d+)\}", text)[1])
    if "stretches" in text:
        *_, multiple, _, largest = values(text)
        kappa = largest / (multiple * power)
    else:
        kappa = np.sqrt(power) if "top" in text else power
    return -np.log10(10 ** -values(text)[0] * np.array([kappa**2, kappa]))


@solves
def gram_schmidt_slip(problem):
    first, second = arrays(problem.statement)
    q, multiplier, v, _ = results(problem)
    due = first / np.linalg.norm(first), q @ second, second - multiplier * q, np.linalg.norm(v)
    return step_that_differs(problem, *due)


@solves
def fit_from_q_and_r(problem):
    Q, R, y = arrays(problem.statement)
    np.testing.assert_allclose(Q.T @ Q, np.eye(2))
    return fit(Q @ R, y)


@solves
def ridge_by_hand(problem):
    gram, moments, penalty = values(problem.statement)
    # Any rows with these products will do, and one more row stands for the penalty.
    X = np.linalg.cholesky(gram).T
    y = np.linalg.solve(X.T, moments[:, 0])
    return fit(np.vstack([X, [0, np.sqrt(penalty)]]), [*y, 0])
