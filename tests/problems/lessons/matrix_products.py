import re
from itertools import pairwise

import numpy as np

from tests.problems.lessons._reading import shape_by_running, the_one, the_slip
from tests.problems.shown import arrays, drawn, run, solves


def evaluated(tex, matrices):
    """The value of a formula in bold capitals, with transposes, brackets and whole scalars."""
    source = tex.replace(r"\left[", "(").replace(r"\right]", ")").replace(r"^\top", ".T")
    source = re.sub(r"\\mathbf |[${}=]", "", source)
    source = re.sub(r"(?<=[ABCT)])(?=[ABC(])", "@", source)
    return eval(re.sub(r"(?<=\d)(?=[ABC(])", "*", source).strip(), dict(matrices))


@solves
def product_of_two_matrices(problem):
    A, B = arrays(problem.statement)
    return sum(np.outer(column, row) for column, row in zip(A.T, B, strict=True))


@solves
def shape_of_three_factors(problem):
    return shape_by_running(problem)


@solves
def outer_product_in_numpy(problem):
    return run(problem.statement)


@solves
def two_moves_in_a_picture(problem):
    matrices = dict(zip("AB", arrays(problem.statement), strict=True))
    (start,), (finish,) = drawn(problem, "dots")
    return the_one(
        problem, [np.allclose(evaluated(each, matrices) @ start, finish) for each in problem.key.options]
    )


@solves
def transposed_product_slip(problem):
    matrices = dict(zip("ABC", np.random.default_rng(0).normal(size=(3, 3, 3)), strict=True))
    lines = [re.search(r"\$\$.*\$\$", problem.statement)[0], *problem.key.options]
    due, shown = zip(*pairwise(evaluated(line, matrices) for line in lines), strict=True)
    return the_slip(problem, shown, due)


@solves
def means_from_a_gram_matrix(problem):
    """Any matrix with this Gram matrix will do: a mean is the multiplier of a projection onto the ones."""
    (G,) = arrays(problem.statement)
    spreads, axes = np.linalg.eigh(G)
    X = (axes * np.sqrt(abs(spreads))).T
    return np.linalg.lstsq(X[:, :1], X[:, 1:])[0][0]
