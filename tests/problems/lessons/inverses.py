import re
from functools import cache

import numpy as np

from course import datasets
from tests.problems.lessons._reading import the_slip
from tests.problems.shown import arrays, drawn, run, solves, values


@cache
def penguins():
    bill, depth, flipper = datasets.penguin_arrays("bill_length_mm", "bill_depth_mm", "flipper_length_mm")
    return {"np": np, "ones": np.ones(342), "bill": bill, "depth": depth, "flipper": flipper}


@solves
def entry_for_dependent_columns(problem):
    """The determinant is a straight line in k."""
    at_0, at_1 = (np.linalg.det(*arrays(problem.statement.replace("& k", f"& {k}"))) for k in (0, 1))
    return round(at_0 / (at_0 - at_1), 9)


@solves
def rank_of_penguin_columns(problem):
    X = eval(re.search(r"```python\n(.*)```", problem.statement, re.DOTALL)[1], penguins())
    return np.linalg.matrix_rank(X / np.linalg.norm(X, axis=0))


@solves
def determinant_in_a_picture(problem):
    (_, first), (_, second) = drawn(problem, "arrow")
    return (complex(*first).conjugate() * complex(*second)).imag


@solves
def inverse_of_two_by_two(problem):
    return np.linalg.inv(*arrays(problem.statement))


@solves
def elimination_slip(problem):
    """Does to each matrix what the words of the next step say."""
    matrices = [np.reshape(values(text)[-6:], (2, 3)) for text in [problem.statement, *problem.key.options]]
    due = []
    for option, before in zip(problem.key.options, matrices, strict=False):
        said, move = [int(value) for value in values(option)[:-6]], np.eye(2)
        if option.startswith("Divide"):
            move[said[0] - 1] /= said[1]
        else:
            move[said[2] - 1, said[1] - 1] = -said[0]
        due.append(move @ before)
    return the_slip(problem, matrices[1:], due)


@solves
def pivot_swap_in_numpy(problem):
    return run(problem.statement)
