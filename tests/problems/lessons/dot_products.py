import numpy as np

from tests.problems.shown import arrays, drawn, solves


@solves
def dot_product(problem):
    x, y = arrays(problem.statement)
    return sum(a * b for a, b in zip(x, y, strict=True))


@solves
def closest_multiple_in_a_picture(problem):
    (_, x), (_, y) = drawn(problem, "arrow")
    return np.linalg.lstsq(x[:, None], y)[0][0]
