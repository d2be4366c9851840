"""A line is marked as sure only where no other line could as well be the slip."""

import pytest

from course import check
from course.checking import catalog
from course.checking.diagnosis.faults import Certainty, FaultKind, say_faults
from tests.checking.cells import Unsearched, run_cell, verdict_on

SURE = {
    "a start is not hidden by a second one": (
        "sum_of_squares(x)", ["acc = x[0]", "for v in x:", "    acc += v ** 2", "return acc"],
        2, FaultKind.START,
    ),
    "a wrong base is not hidden by two other logarithms": (
        "fit_power_law(x, y)",
        ["X = np.column_stack([np.ones(len(x)), np.log(x)])",
         "c, beta = np.linalg.solve(X.T @ X, X.T @ np.log(y))", "return 10**c, beta"],
        4, FaultKind.FUNCTION,
    ),
    "a wrong value is not hidden by clipping the result": (
        "dummies(labels, levels)",
        ["D = np.zeros((len(labels), len(levels) - 1))", "for i, word in enumerate(labels):",
         "    at = levels.index(word)", "    if at > 0:", "        D[i, at - 1] = at", "return D"],
        6, FaultKind.QUANTITY,
    ),
    "a wrong sign is not hidden by centring the result": (
        "centring_matrix(n)",
        ["C = np.full((n, n), 1 / n)", "for i in range(n):", "    C[i, i] += 1", "return C"],
        2, FaultKind.SIGN,
    ),
    "a wrong stride is not hidden by moving the loop's end": (
        "sum_of_squares(x)",
        ["i = total = 0", "while i < len(x):", "    total += x[i] ** 2", "    i += 2", "return total"],
        5, FaultKind.COUNTER,
    ),
    "a name that two lines agree on is not the misspelt one": (
        "variance(x)", ["gap = x - x.mean()", "top = d @ x", "return top / len(d)"], 2, FaultKind.NAME,
    ),
    "a list that is not copied is not hidden by reversing it twice": (
        "list_of_misses(values, guess)",
        ["out = values", "for i in range(len(out)):", "    out[i] -= guess", "return out"],
        2, FaultKind.SHARED,
    ),
}  # fmt: skip
IN_DOUBT = {
    "entries that are used as positions": (
        "sum_of_squares(x)", ["s = 0", "for i in x:", "    s += x[i] ** 2", "return s"], {3, 4},
    ),
    "an entry that is copied the wrong way": (
        "distance_table(X)",
        ["D = np.zeros((len(X), len(X)))", "for i in range(len(X)):", "    for k in range(i):",
         "        D[i, k] = np.linalg.norm(X[i] - X[k])", "        D[i, k] = D[k, i]", "return D"],
        {5, 6},
    ),
    "a sum over a mean": (
        "r_squared(y, y_hat)", ["sse = np.sum((y - y_hat) ** 2)", "sst = np.var(y)", "return 1 - sse / sst"],
        {2, 3},
    ),
    "a transpose that does nothing": (
        "outer(x, y)", ["col = x.reshape(-1, 1)", "row = y.T", "return col @ row"], {3, 4},
    ),
    "a row that is still flat": (
        "outer(x, y)", ["u = x.reshape(-1, 1)", "v = y.reshape(len(y))", "return np.dot(u, v)"], {3, 4},
    ),
    "one step for the same slip on two lines": (
        "correlation(x, y)",
        ["cov = np.mean((x - x.mean()) * (y - y.mean()))", "sx = x.var()", "sy = y.var()",
         "return cov / (sx * sy)"],
        {3, 4, 5},
    ),
    "two values that are given each other's names": (
        "rotation(theta)", ["c = np.sin(theta)", "s = np.cos(theta)", "return np.array([[c, -s], [s, c]])"],
        {2, 3, 4},
    ),
    "an unpacking that several lines use": (
        "transpose(A)",
        ["n, p = A.shape", "B = np.zeros((n, p))", "for i in range(n):", "    for j in range(p):",
         "        B[i, j] = A[j, i]", "return B"],
        {2, 3},
    ),
    "a count that lacks one": (
        "shuffle_p_value(observed, shuffled)",
        ["count = 0", "for s in shuffled:", "    count += abs(s) >= abs(observed)", "top = count",
         "return top / (len(shuffled) + 1)"],
        {2, 5},
    ),
    "a count that lacks one inside a formula": (
        "shuffle_p_value(observed, shuffled)",
        ["count = 0", "for s in shuffled:", "    count = count + (abs(s) >= abs(observed))",
         "return count / (len(shuffled) + 1)"],
        {2, 5},
    ),
    "two steps on one line for one that a later line lacks": (
        "r_squared(y, y_hat)", ["e = y - y_hat", "d = y - y.mean()", "return 1 - (e @ e) / d"], {3, 4},
    ),
    "a share and its complement": (
        "adjusted_r_squared(y, y_hat, p)",
        ["r2 = np.sum((y - y_hat) ** 2) / np.sum((y - y.mean()) ** 2)",
         "return 1 - (1 - r2) * (len(y) - 1) / (len(y) - p - 1)"],
        {2, 3},
    ),
}  # fmt: skip
PAIRS_IN_DOUBT = {
    "a value that is dropped and worked out afresh": (
        "standardise(X)", ["mu = X", "sd = np.std(X, axis=0)", "return (X - mu) / sd"],
    ),
    "two edits on a line that could each be made on another": (
        "shuffle_p_value(observed, shuffled)",
        ["hits = np.sum(np.abs(shuffled) >= abs(observed))", "tries = len(shuffled)", "return hits / tries"],
    ),
    "an added step with a far-fetched partner": (
        "correlation_matrix(X)", ["C = X - X.mean(axis=0)", "U = C", "return U.T @ U"],
    ),
    "an edit that only leads to a known mistake": (
        "season_columns(t, k)",
        ["S = np.zeros((len(t), 2 * k))", "for h in range(k):", "    turn = np.pi * h * t",
         "    S[:, 2 * h] = np.sin(turn)", "    S[:, 2 * h + 1] = np.cos(turn)", "return S"],
    ),
}  # fmt: skip


@pytest.mark.parametrize(("heading", "lines", "line", "kind"), SURE.values(), ids=SURE)
def test_an_edit_that_only_makes_up_for_the_slip_is_not_marked(heading, lines, line, kind):
    pointers = verdict_on(heading, lines).pointers
    assert [(each.line, each.kind, each.certainty) for each in pointers] == [(line, kind, Certainty.SURE)]


@pytest.mark.parametrize(("heading", "lines", "marked"), IN_DOUBT.values(), ids=IN_DOUBT)
def test_lines_that_could_each_be_the_slip_are_all_offered(heading, lines, marked):
    pointers = verdict_on(heading, lines).pointers
    assert {each.line for each in pointers} >= marked
    assert {each.certainty for each in pointers} == {Certainty.ONE_OF}


def test_an_exception_inside_an_earlier_right_answer_marks_the_call():
    names = run_cell("def norm(x):\n    return np.sqrt(x @ x)")
    source = "def distance(x, y):\n    both = {'x': x, 'y': y}\n    return norm(both)"
    verdict = check("distance", run_cell(source, names)["distance"])
    assert [(each.function, each.line) for each in verdict.pointers] == [("distance", 3)]
    assert verdict.mistake == "wrong_input_handed_on"


def test_a_step_that_may_only_suit_a_line_to_a_later_slip_is_offered_with_that_line():
    lines = [
        "first = [np.cos(theta), np.sin(theta)]",
        "second = [np.sin(theta), np.cos(theta)]",
        "return np.array([first, second])",
    ]
    pointers = verdict_on("rotation(theta)", lines).pointers
    assert [(each.line, each.kind) for each in pointers] == [(2, FaultKind.SIGN), (4, None)]
    assert {each.certainty for each in pointers} == {Certainty.ONE_OF}
    assert say_faults(pointers) == [
        "Probably on line 2, a sign is wrong. If that line is as you meant it, see how line 4 uses it."
    ]


def test_two_added_steps_that_later_lines_work_on_are_not_sure():
    lines = [
        "bread = np.linalg.inv(X.T @ X)",
        "e = y - X @ bread @ X.T @ y",
        "meat = X.T @ np.diag(e) @ X",
        "return np.sqrt(np.diag(bread @ meat))",
    ]
    pointers = verdict_on("robust_errors(X, y)", lines).pointers
    assert 4 in {each.line for each in pointers}
    assert {each.certainty for each in pointers} == {Certainty.SOME_OF}


@pytest.mark.parametrize(("heading", "lines"), PAIRS_IN_DOUBT.values(), ids=PAIRS_IN_DOUBT)
def test_a_mend_that_proves_little_marks_no_line_as_sure(heading, lines):
    assert {each.certainty.is_in_doubt for each in verdict_on(heading, lines).pointers} == {True}


def test_the_earlier_lines_are_offered_after_the_likeliest_and_are_not_the_verdicts_line():
    lines = ["sse = np.sum((y - y_hat) ** 2)", "sst = np.sum((y - y.mean()) ** 2)", "return 1 - sst / sse"]
    verdict = verdict_on("r_squared(y, y_hat)", lines)
    assert verdict.line == 4
    assert say_faults(verdict.pointers) == [
        "Probably on line 4, two things are in the wrong order. "
        "If that line is as you meant it, check what comes from line 2 and line 3."
    ]


def test_one_value_under_two_names_is_not_exchanged_with_itself():
    lines = ["a = b = x - y", "return np.sqrt(np.mean(a / b))"]
    assert verdict_on("distance(x, y)", lines).state == "failed"


def test_a_line_that_only_raised_is_not_called_the_cause():
    answer = run_cell("def dot(x, y):\n    rest = np.append(x, 0)\n    return sum(rest * y)")["dot"]
    verdict = catalog.find("dot").judge(Unsearched(answer))
    assert verdict.line == 3 and verdict.advice[-1].endswith("The cause may be on an earlier line.")
