import re

import numpy as np
import pandas as pd

from tests.problems.lessons._reading import shape_by_running, the_one
from tests.problems.shown import arrays, rows, run, solves, values


@solves
def shape_after_dropping_gaps(problem):
    head, *body = rows(problem.statement)
    birds = pd.DataFrame(body, columns=head).set_index("row")
    names, last = re.search(r"names = (.*)\n(.*)", problem.statement).groups()
    return eval(last, {"birds": birds.mask(birds == "NaN"), "names": eval(names)})


@solves
def slice_and_axis(problem):
    return run(problem.statement)


@solves
def shape_after_broadcasting(problem):
    return shape_by_running(problem)


@solves
def centring_a_matrix(problem):
    (X,) = arrays(problem.statement)
    return (np.eye(3) - 1 / 3) @ X


@solves
def most_unusual_measurement(problem):
    _, *body = rows(problem.statement)
    z = {name.split(" (")[0]: abs(float(x) - float(mean)) / float(sd) for name, x, mean, sd in body}
    return the_one(problem, [z[option] == max(z.values()) for option in problem.key.options])


@solves
def combination_with_a_transpose(problem):
    c, A, B = values(problem.statement)
    return [[c * entry - B[j, i] for j, entry in enumerate(row)] for i, row in enumerate(A)]
