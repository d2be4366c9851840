import re

import numpy as np

from tests.problems.lessons._reading import results, shape_by_running, the_one, the_slip
from tests.problems.shown import arrays, drawn, solves


@solves
def matrix_times_vector(problem):
    A, v = arrays(problem.statement)
    return sum(weight * column for (weight,), column in zip(v, A.T, strict=True))


@solves
def shape_of_matrix_times_vector(problem):
    return shape_by_running(problem)


@solves
def landing_in_a_picture(problem):
    ((_, first), (_, second)), (v,) = drawn(problem, "arrow"), arrays(problem.statement)
    return v[0] * first + v[1] * second


@solves
def matrix_from_two_landings(problem):
    u, u_lands, v, v_lands = arrays(problem.statement)
    return np.linalg.solve([u, v], [u_lands, v_lands]).T


@solves
def rmse_slip(problem):
    X, b, y = arrays(problem.statement)
    fitted, e, sse, _ = results(problem)
    last = problem.key.options[-1].rpartition("=")[2].strip("$.")
    shown = fitted, e, sse, eval(re.sub(r"\\sqrt\{(.*)\}", r"(\1) ** 0.5", last))
    return the_slip(problem, shown, [(X @ b).ravel(), y.ravel() - fitted, sum(e**2), (sse / len(y)) ** 0.5])


@solves
def residual_of_the_best_fit(problem):
    """A least-squares residual has nothing left in it to fit."""
    (X,) = arrays(problem.statement)
    return the_one(problem, [np.allclose(np.linalg.lstsq(X, e)[0], 0) for e in results(problem)])
