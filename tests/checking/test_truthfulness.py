"""What a verdict says is true of the learner's code, and not only of other code with the same result."""

import pytest

from course.checking import catalog
from course.checking.diagnosis.faults import Certainty, FaultKind
from tests.checking.cells import Unsearched, run_cell, verdict_on

# The body of `dot`, what must be said, and what must not.
SENTENCES = {
    "None in a variable": (["best = None", "return best"], "or that value is", "has no"),
    "None beside a print": (["best = print(x)", "return best"], "or that value is", "prints"),
    "no return": (["best = sum(x * y)  # return best"], "has no `return`", "or that"),
    "only a print": (["print(sum(x * y))"], "prints and returns nothing", "None"),
    "a variable named like a function": (["return diag * 2"], "has no value", "NumPy"),
    "a function without its library": (["return sqrt(sum(x * y))"], "NumPy", "has no value"),
    "the sum of a number": (["return sum(len(x))"], "such as `sum`", "cannot run"),
    "a type that is no shape": (["return x.astype(2)"], "", "brackets"),
    "a shape without brackets": (["return np.zeros(2, 3)"], "own brackets", "None"),
    "columns of two lengths": (["return np.column_stack([x, y[1:]])"], "rows", "column_stack"),
    "a vector beside a matrix": (["return np.hstack([x[:, None], y])"], "column_stack", "rows"),
    "the learner's own error": (
        ["raise np.linalg.LinAlgError('Singular matrix')"], "", "dependent",
    ),
    "inputs that are not used": (["return 19"], "leaves `x` and `y` unused", "None"),
    "inputs that are used": (["return 19 + 0 * sum(x * y)"], "same result", "unused"),
}  # fmt: skip
KINDS = {
    "a loop over the wrong list": (
        "outer(x, y)",
        ["rows = []", "for a in y:", "    rows.append([a * b for b in y])", "return np.array(rows)"],
        3, FaultKind.NAME,
    ),
    "a count that lacks a term": (
        "shuffle_p_value(observed, shuffled)",
        ["hits = np.sum(np.abs(shuffled) >= abs(observed))", "return (hits + 1) / len(shuffled)"],
        3, FaultKind.MISSING_STEP,
    ),
    "the wrong way to join": (
        "transpose(A)", ["cols = [A[:, j] for j in range(A.shape[1])]", "return np.column_stack(cols)"],
        3, FaultKind.FUNCTION,
    ),
    "an error that is returned": (
        "solve_2x2(A, b)",
        ["(p, q), (r, s) = A", "if np.linalg.matrix_rank(A) < 2:", "    return np.linalg.LinAlgError('no')",
         "return np.array([s * b[0] - q * b[1], p * b[1] - r * b[0]]) / (p * s - q * r)"],
        4, FaultKind.RAISING,
    ),
    "an input of integers that is changed": (
        "descend(X, y, b, eta, count)",
        ["for step in range(count):", "    b -= eta * loss_gradient(X, y, b)", "return b"],
        3, FaultKind.SHARED,
    ),
    "a library that is imported inside the function": (
        "circle_point(radius, degrees)",
        ["import math", "t = math.degrees(degrees)", "return radius * math.cos(t), radius * math.sin(t)"],
        3, FaultKind.FUNCTION,
    ),
    "a test that is off by one": (
        "has_independent_columns(X)", ["n, p = X.shape", "return np.linalg.matrix_rank(X) > min(n, p)"],
        3, FaultKind.COMPARISON,
    ),
    "a reciprocal too many": (
        "weighted_ols(X, y, w)", ["W = np.diag(1 / w)", "return np.linalg.solve(X.T @ W @ X, X.T @ W @ y)"],
        2, FaultKind.EXTRA_STEP,
    ),
    "an inverse too many": (
        "ols(X, y)", ["return np.linalg.solve((X.T @ X) ** -1, X.T @ y)"], 2, FaultKind.EXTRA_STEP,
    ),
    "a wrong axis before a second slip": (
        "correlation_matrix(X)",
        ["C = X - X.mean(axis=1)", "lengths = np.linalg.norm(C, axis=0)", "return C.T @ C / lengths ** 2"],
        2, FaultKind.AXIS,
    ),
}  # fmt: skip


@pytest.mark.parametrize(("lines", "said", "unsaid"), SENTENCES.values(), ids=SENTENCES)
def test_a_general_sentence_is_borne_out_by_the_code(lines, said, unsaid):
    answer = run_cell("\n    ".join(["def dot(x, y):", *lines]))["dot"]
    advice = " ".join(catalog.find("dot").judge(Unsearched(answer)).advice)
    assert said in advice and unsaid not in advice


@pytest.mark.parametrize(("heading", "lines", "line", "kind"), KINDS.values(), ids=KINDS)
def test_a_faulty_line_is_given_its_own_kind_of_fault(heading, lines, line, kind):
    assert [(each.line, each.kind) for each in verdict_on(heading, lines).pointers] == [(line, kind)]


def test_a_named_mistake_that_a_later_step_would_mend_is_not_blamed_on_the_earlier_line():
    verdict = verdict_on("midpoint(x, y)", ["step = y - x", "return 0.5 * step"])
    assert verdict.mistake == "half_the_way_there"
    assert [(p.line, p.certainty) for p in verdict.pointers] == [(2, Certainty.ONE_OF), (3, Certainty.ONE_OF)]


def test_a_bare_return_is_not_blamed_for_slips_above_it():
    lines = ["C = np.full((n, n), -0.5)", "for i in range(n):", "    C[i, i] = 1", "return C"]
    assert 5 not in [pointer.line for pointer in verdict_on("centring_matrix(n)", lines).pointers]


def test_either_or_is_not_said_where_one_change_would_not_do():
    lines = ["u = x / np.linalg.norm(x)", "how_far = y * u", "return how_far * x"]
    verdict = verdict_on("project(y, x)", lines)
    assert {pointer.certainty for pointer in verdict.pointers} == {Certainty.SOME_OF}
    assert "more than one fault" in verdict.message and "Either" not in verdict.message


def test_an_unpacking_is_not_blamed_alone_for_the_one_line_that_uses_it():
    verdict = verdict_on("determinant(A)", ["(a, b), (c, d) = A", "return a * c - b * d"])
    assert verdict.mistake == "multiplies_down_columns"
    assert [(p.line, p.certainty) for p in verdict.pointers] == [(2, Certainty.ONE_OF), (3, Certainty.ONE_OF)]


def test_a_sound_total_is_not_blamed_for_the_lines_that_should_divide_it():
    lines = [
        "n = len(x)", "sx = sy = sxy = sxx = 0", "for i in range(n):",
        "    sx += x[i]", "    sy += y[i]", "    sxy += x[i] * y[i]", "    sxx += x[i] * x[i]",
        "slope = (sxy - sx * sy) / (sxx - sx * sx / n)", "return sy - slope * sx / n, slope",
    ]  # fmt: skip
    pointers = verdict_on("fit_line(x, y)", lines).pointers
    assert {9, 10} <= {p.line for p in pointers} and all(p.certainty.is_in_doubt for p in pointers)


def test_of_two_edits_on_a_line_one_that_could_be_made_elsewhere_is_withheld():
    verdict = verdict_on("score_weights(X, y, b)", ["n = len(b)", "return np.linalg.norm(X @ b - y) / n"])
    assert [(p.line, p.kind, p.certainty) for p in verdict.pointers] == [
        (2, FaultKind.SHAPE, Certainty.NOT_ALONE)
    ]


def test_a_variable_that_stands_too_often_is_not_called_a_wrong_order():
    lines = ["u = x - x.mean()", "v = y - y.mean()", "b = (u @ v) / (v @ v)"]
    verdict = verdict_on("fit_line(x, y)", [*lines, "return y.mean() + b * x.mean(), b"])
    assert [(p.line, p.kind) for p in verdict.pointers] == [(4, FaultKind.NAME), (5, FaultKind.SIGN)]


def test_weights_that_cancel_are_not_said_to_be_missing_from_the_code():
    verdict = verdict_on("weighted_ols(X, y, w)", ["s = np.sqrt(w)", "return ols(X * s[:, None], y / s)"])
    assert verdict.mistake == "weights_only_x" and verdict.advice[0].startswith("Your result solves")


def test_an_assignment_inside_its_own_loop_is_not_called_a_start():
    lines = ["acc = 0", "for v in x:", "    acc =+ (v - np.median(x)) ** 2", "return acc / len(x)"]
    kinds = {pointer.kind for pointer in verdict_on("variance(x)", lines).pointers}
    assert kinds == {FaultKind.ACCUMULATION, FaultKind.FUNCTION}
