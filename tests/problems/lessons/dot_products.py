import math
import re

import numpy as np

from tests.problems.lessons._reading import results, the_slip
from tests.problems.shown import arrays, drawn, run, solves


@solves
def dot_product(problem):
    x, y = arrays(problem.statement)
    return sum(a * b for a, b in zip(x, y, strict=True))


@solves
def star_and_at(problem):
    return run(problem.statement)


@solves
def cosine_between_vectors(problem):
    x, y = arrays(problem.statement)
    a, b, c = math.hypot(*x), math.hypot(*y), math.dist(x, y)
    return (a**2 + b**2 - c**2) / (2 * a * b)


@solves
def entry_for_a_right_angle(problem):
    tried = {k: arrays(re.sub(r"\bk\b", str(k), problem.statement)) for k in range(-25, 26)}
    (k,) = (k for k, (u, v) in tried.items() if u @ v == 0)
    return k


@solves
def closest_multiple_in_a_picture(problem):
    (_, x), (_, y) = drawn(problem, "arrow")
    return np.linalg.lstsq(x[:, None], y)[0][0]


@solves
def projection_slip(problem):
    y, x = arrays(problem.statement)
    shown = dot, b, shadow, _ = results(problem)
    return the_slip(problem, shown, [np.dot(x, y), dot / sum(x**2), b * x, y - shadow])
