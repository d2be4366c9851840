"""Slips that need an edit of their own, and sound lines that another edit would blame for them."""

import pytest

from course import check
from course.checking.diagnosis.faults import FaultKind as Kind
from tests.checking.cells import run_cell, verdict_on

SVD = "U, s, Vt = np.linalg.svd(X, full_matrices=False)"
FOUND = {
    "a named row that is repeated": (
        "times_table(rows, columns)",
        ["row = [0] * columns", "grid = [row] * rows", "for a in range(rows):",
         "    for b in range(columns):",
         "        grid[a][b] = (a + 1) * (b + 1)", "return grid"],
        3, Kind.SHARED,
    ),
    "the lists in place of their entries": (
        "dot(x, y)", ["s = 0", "for a, b in zip(x, y):", "    s += x * y", "return s"], 4, Kind.NAME,
    ),
    "a list for a total": (
        "dot(x, y)", ["s = []", "for a, b in zip(x, y):", "    s += a * b", "return s"], 2, Kind.START,
    ),
    "an option that is left out": (
        "ridge_by_svd(X, y, lam)",
        ["U, s, Vt = np.linalg.svd(X)", "return Vt.T @ (s * (U.T @ y) / (s ** 2 + lam))"], 2, Kind.SHAPE,
    ),
    "a slip beside a harmless division by 0": (
        "shortest_fit(X, y, cutoff)",
        [SVD, "inv = np.where(s > cutoff * s[0], 1 / s, 1)", "return Vt.T @ (inv * (U.T @ y))"],
        3, Kind.CONSTANT,
    ),
    "a new value that is never fed back": (
        "descend(X, y, b, eta, count)",
        ["for _ in range(count):", "    new = b + 2 * eta * X.T @ (y - X @ b)", "return new"],
        3, Kind.ACCUMULATION,
    ),
    "a message for an error": (
        "solve_2x2(A, b)",
        ["(p, q), (r, s) = A", "if np.linalg.matrix_rank(A) < 2:", "    print('singular')",
         "return np.array([s * b[0] - q * b[1], p * b[1] - r * b[0]]) / (p * s - q * r)"],
        4, Kind.RAISING,
    ),
    "the normal distribution for t": (
        "t_test(estimate, se, df)",
        ["from scipy import stats", "t = estimate / se", "return t, 2 * stats.norm.sf(abs(t))"],
        4, Kind.FUNCTION,
    ),
}  # fmt: skip
NOT_BLAMED_ALONE = {
    "a vector that is later used as a diagonal": (
        "penalised_fit(X, y, lam)",
        ["d = np.ones(X.shape[1])", "d[0] = 0", "A = X.T @ X + lam * d", "return np.linalg.inv(A) @ X.T @ y"],
        4,
    ),
    "a product with what should be a diagonal": (
        "low_rank(X, k)", [SVD, "S = s[:k]", "return U[:, :k] @ S @ Vt[:k, :]"], 3,
    ),
    "each use of what should be a diagonal": (
        "weighted_ols(X, y, w)",
        ["W = w", "left = X.T @ W @ X", "right = X.T @ W @ y", "return np.linalg.solve(left, right)"], 2,
    ),
    "a root that should be squared later": (
        "standard_errors(X, y)",
        ["V = np.linalg.inv(X.T @ X)", "e = y - X @ V @ X.T @ y", "s = np.sqrt(e @ e / (len(y) - len(V)))",
         "return np.sqrt(s * np.diag(V))"],
        5,
    ),
    "a total that is left unused": (
        "norm(x)", ["squares = x * x", "total = sum(squares)", "return squares ** 0.5"], 4,
    ),
}  # fmt: skip


@pytest.mark.parametrize(("heading", "lines", "line", "kind"), FOUND.values(), ids=FOUND)
def test_the_slip_is_found(heading, lines, line, kind):
    assert (line, kind) in [(each.line, each.kind) for each in verdict_on(heading, lines).pointers]


@pytest.mark.parametrize(("heading", "lines", "line"), NOT_BLAMED_ALONE.values(), ids=NOT_BLAMED_ALONE)
def test_the_faulty_line_is_marked_and_no_other_is_sure(heading, lines, line):
    pointers = verdict_on(heading, lines).pointers
    assert line in [each.line for each in pointers]
    assert all(each.certainty.is_in_doubt for each in pointers if each.line != line)


def test_a_function_that_the_answer_never_names_is_tried_unless_it_has_side_effects():
    helpers = """\
calls = []
def noted(u, v):
    calls.append(u)
    print(np.random.rand())
    return u @ v
def gap(u, v):
    return np.linalg.norm(u - v)
def overlap(u, v):
    return np.einsum("i,i", u, v)
"""
    names = run_cell("def dot(x, y):\n    return gap(x, y)", run_cell(helpers))
    assert check("dot", names["dot"]).pointers and not names["calls"]
