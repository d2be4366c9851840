"""A step too many is offered as such, though another edit may put it out of action or make up for it."""

import pytest

from course.checking.diagnosis.faults import FaultKind
from tests.checking.cells import verdict_on

SHARES = ["s = np.linalg.svd(C)[1]", "return s ** 2 / np.sum(s ** 2)"]
SURPLUS = {
    "a divisor that another axis would cancel": (
        "variance_shares(features)",
        ["C = features - features.mean(axis=0)", "C = C / C.std(axis=0)", *SHARES],
        3,
    ),
    "a term that another slice would empty": (
        "model_sse(X, y, b)", ["e = y - X @ b", "return e @ e + np.sum(b[1:] ** 2)"], 3,
    ),
    "a factor that a mean on another line would suit": (
        "log_likelihood(e, sigma)",
        ["first = -len(e) * np.log(sigma * np.sqrt(2 * np.pi))", "second = np.sum(e ** 2) / (2 * sigma ** 2)",
         "return first - len(e) * second"],
        4,
    ),
    "weights that a later line applies again": (
        "weighted_ols(X, y, w)",
        ["Xw = X * w[:, None]", "yw = y * w", "return np.linalg.solve(Xw.T @ X, Xw.T @ yw)"], 3,
    ),
    "two factors": (
        "logistic_gradient(X, y, b)",
        ["p = 1 / (1 + np.exp(-X @ b))", "return X.T @ ((p - y) * p * (1 - p))"],
        3,
    ),
    "a threshold": (
        "logistic_gradient(X, y, b)", ["p = 1 / (1 + np.exp(-X @ b))", "return X.T @ ((p > 0.5) - y)"], 3,
    ),
    "a floor": ("r_squared(y, y_hat)", ["return max(0, 1 - np.mean((y - y_hat) ** 2) / np.var(y))"], 2),
    "a size taken before the largest is found": (
        "read_digits(X, labels, X_new)",
        ["B = np.linalg.pinv(X) @ np.equal.outer(labels, np.unique(labels))",
         "return np.abs(X_new @ B).argmax(axis=1)"],
        3,
    ),
}  # fmt: skip


@pytest.mark.parametrize(("heading", "lines", "line"), SURPLUS.values(), ids=SURPLUS)
def test_a_surplus_step_is_offered_and_no_other_line_is_sure(heading, lines, line):
    pointers = verdict_on(heading, lines).pointers
    assert (line, FaultKind.EXTRA_STEP) in [(each.line, each.kind) for each in pointers]
    assert all(each.certainty.is_in_doubt for each in pointers if each.line != line)


def test_a_term_too_many_in_a_bound_is_not_called_a_wrong_grouping():
    lines = [
        "total = 0",
        "skip = 1",
        "for i in range(len(x) - skip):",
        "    total += x[i] * y[i]",
        "return total",
    ]
    assert FaultKind.BRACKETS not in [each.kind for each in verdict_on("dot(x, y)", lines).pointers]
