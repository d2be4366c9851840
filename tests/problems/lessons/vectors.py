import math

import numpy as np

from tests.problems.lessons._reading import results, shape_by_running, the_one, the_slip
from tests.problems.shown import arrays, drawn, run, solves, values


@solves
def coefficients_in_a_picture(problem):
    ((_, x), (_, y)), ((goal,),) = drawn(problem, "arrow"), drawn(problem, "dots")
    return np.linalg.solve(np.column_stack([x, y]), goal)


@solves
def arrays_or_lists(problem):
    return run(problem.statement)


@solves
def vector_of_a_given_length(problem):
    length, x = values(problem.statement)
    return x / math.hypot(*x) * (-length if "opposite" in problem.statement else length)


@solves
def distance_slip(problem):
    x, y = arrays(problem.statement)
    shown = difference, squared, total, _ = results(problem)
    return the_slip(problem, shown, [x - y, difference**2, sum(squared), math.sqrt(total)])


@solves
def nearest_typical_bird(problem):
    (bird,) = arrays(problem.statement)
    distances = [math.dist(bird, typical) for typical in results(problem)]
    return the_one(problem, np.isclose(distances, min(distances)))


@solves
def flat_and_upright(problem):
    return shape_by_running(problem)
