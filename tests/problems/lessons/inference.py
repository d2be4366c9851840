import re

import numpy as np
from scipy import stats

from tests.problems.lessons._reading import results, the_one
from tests.problems.lessons._solving import coefficient, numbers_by_row, only, step_that_differs
from tests.problems.shown import drawn, rows, solves, values


@solves
def variance_of_a_weighted_sum(problem):
    C, constant, *_ = values(problem.statement)
    asked = problem.statement.split("variance of")[1]
    # Four equally likely outcomes that have this covariance matrix.
    U, V = np.linalg.cholesky(C) @ [[1, 1, -1, -1], [1, -1, 1, -1]]
    return np.var(constant + coefficient("U", asked) * U + coefficient("V", asked) * V)


@solves
def p_value_from_shuffled_slopes(problem):
    real, count = values(problem.statement)
    slopes = only(drawn(problem, "dots"))[:, 0]
    assert len(slopes) == count
    return np.mean(np.abs([real, *slopes]) >= abs(real))


@solves
def meaning_of_a_p_value(problem):
    p_value = values(problem.statement)[-1]
    t = stats.t.isf(p_value / 2, 30)

    def follows(claim):
        if "confidence interval" in claim:
            return ("includes" in claim) == (t < stats.t.ppf(0.975, 30))
        if "At the level" in claim:
            return (" not " in claim) == (t < stats.t.isf(values(claim)[0] / 2, 30))
        return claim.startswith("Were the true coefficient 0") and np.isclose(values(claim)[1], 100 * p_value)

    return the_one(problem, map(follows, problem.key.options))


@solves
def confidence_interval_from_a_summary(problem):
    summary, question = problem.statement.split("Find the")
    model = numbers_by_row(summary)
    estimate, error = model[re.search("coefficient of (.+?),", question)[1]]
    (_, *freedoms), (_, *criticals) = rows(question)
    listed = dict(zip(map(float, freedoms), map(float, criticals), strict=True))
    assert all(critical == round(stats.t.ppf(0.975, free), 2) for free, critical in listed.items())
    return estimate + np.array([-error, error]) * listed[values(summary)[0] - len(model)]


@solves
def band_for_the_question(problem):
    fitted, h, s, critical, _ = values(problem.statement)
    own_noise = s if re.search("(next|one) such flat", problem.statement) else 0
    return fitted + np.array([-critical, critical]) * np.hypot(own_noise, s * h**0.5)


@solves
def f_statistic_slip(problem):
    n, few, small, q, full = values(problem.statement)
    gain, free, noise, _ = results(problem)
    return step_that_differs(problem, small / q - full / q, n - (1 + few + q), full / free, gain / noise)
