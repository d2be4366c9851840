import re

import numpy as np
import pandas as pd

from tests.problems.lessons._solving import numbers_by_row, only, with_ones
from tests.problems.shown import drawn, rows, solves, values


@solves
def confounder_in_a_diagram(problem):
    labels = problem.picture.plots[0].labels

    def nearest(point):
        return min(labels, key=lambda label: np.linalg.norm(label.point - point)).text

    causes = {(nearest(tail), nearest(tip)) for tail, tip in drawn(problem, "arrow")}
    return only(
        each for each in problem.key.options if {(each[-1], "feature"), (each[-1], "response")} <= causes
    )


@solves
def design_matrix_after_gaps(problem):
    names, *cells = rows(problem.statement)
    response, *features, _ = re.findall(r"`(\w+)`", problem.statement)
    complete = pd.DataFrame(cells, columns=names).astype(float).dropna(subset=[response, *features])
    return with_ones(*(complete[name] for name in features)).shape


@solves
def largest_effect_per_sd(problem):
    return max(map(np.prod, numbers_by_row(problem.statement).values()), key=abs)


@solves
def standardised_residual_by_hand(problem):
    s, y, fitted, h = values(problem.statement)
    return (y - fitted) / np.sqrt(s**2 - h * s**2)
