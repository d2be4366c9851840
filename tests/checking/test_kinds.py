"""An edit can pass without undoing the slip. Only what it proves is said as sure."""

import pytest

from course.checking.diagnosis.faults import Certainty, FaultKind, Pointer, say_faults
from tests.checking.cells import checked, verdict_on

KIND_IN_DOUBT = {
    "an added step that passes by chance": (
        "count_heavier(masses, limit)",
        ["count = 1", "for m in masses:", "    if m > limit:", "        count = count + m", "return count"],
        5,
    ),
    "a norm that does the work of two steps": (
        "score_guess(values, guess)", ["misses = [v - guess for v in values]", "return sum(misses) ** 2"], 3,
    ),
    "an operator that leaves a wrong function nothing to do": (
        "lag_correlation(e)", ["return np.mean(e[1:] * e[:-1]) / (e @ e)"], 2,
    ),
}  # fmt: skip
LINE_IN_DOUBT = {
    "a result that is trimmed as it is returned": (
        "dummies(labels, levels)",
        ["D = np.zeros((len(labels), len(levels)))", "for i, word in enumerate(labels):",
         "    for j in range(1, len(levels)):", "        if word == levels[j]:", "            D[i, j] = 1",
         "return D"],
        {2, 6, 7},
    ),
    "a formula that is right for another meaning of its variable": (
        "standard_errors_qr(X, y)",
        ["n, p = X.shape", "Q, R = np.linalg.qr(X)", "e = y - Q @ Q.T @ y", "s2 = e @ e / (n - p - 1)",
         "Ri = np.linalg.inv(R)", "return np.sqrt(s2 * np.diag(Ri @ Ri.T))"],
        {2, 5},
    ),
}  # fmt: skip
FOLLOWS_FROM_ITS_PARTNER = {
    "a loop that rightly leaves out the first entry": (
        "nearest(x, candidates)",
        ["best = 0", "best_d = 0", "for i in range(1, len(candidates)):",
         "    d = np.linalg.norm(x - candidates[i])", "    if d < best_d:", "        best = i",
         "        best_d = d", "return best"],
        3,
    ),
    "a line that rightly reads the variable that the mend renames": (
        "power_method(A, v, count)",
        ["for i in range(count):", "    w = A @ v", "    w = w / np.sqrt(w @ w)", "return w"],
        4,
    ),
}  # fmt: skip


@pytest.mark.parametrize(("heading", "lines", "line"), KIND_IN_DOUBT.values(), ids=KIND_IN_DOUBT)
def test_a_kind_that_the_edit_does_not_prove_is_given_as_probable(heading, lines, line):
    (pointer,) = (each for each in verdict_on(heading, lines).pointers if each.line == line)
    assert not pointer.is_kind_sure and "has to" not in pointer.hints[-1]


def test_both_kinds_are_offered_where_edits_of_two_kinds_mend_the_line():
    lines = ["top = np.mean(e[1:] * e[:-1])", "return top / (e @ x)"]
    *_, first, second = verdict_on("lag_correlation(e)", lines).advice
    assert first.startswith("Line 2 has a fault. Probably an operator is not the right one; or else a func")
    assert second.startswith("On line 3, a variable is not the one")


def test_a_line_with_no_index_is_not_said_to_have_a_wrong_one():
    lines = ["total = 0", "for i in range(len(x)):", "    total += x[i] * y", "return total"]
    (pointer,) = verdict_on("dot(x, y)", lines).pointers
    assert pointer.kind is FaultKind.INDEX and pointer.fault.startswith("an index is missing")


@pytest.mark.parametrize(("heading", "lines", "marked"), LINE_IN_DOUBT.values(), ids=LINE_IN_DOUBT)
def test_a_mend_that_only_adjusts_a_variable_is_offered_with_the_lines_that_set_it(heading, lines, marked):
    pointers = verdict_on(heading, lines).pointers
    assert {(each.line, each.certainty) for each in pointers} == {(n, Certainty.ONE_OF) for n in marked}


@pytest.mark.parametrize(
    ("heading", "lines", "line"), FOLLOWS_FROM_ITS_PARTNER.values(), ids=FOLLOWS_FROM_ITS_PARTNER
)
def test_an_edit_that_only_follows_from_its_partner_is_not_marked(heading, lines, line):
    assert [each.line for each in verdict_on(heading, lines).pointers] == [line]


def test_a_step_that_the_code_takes_and_fails_to_use_is_not_advised():
    source = """\
def leftover(y, u, v):
    w = v - (v @ u) / (u @ u) * u
    r = y - (y @ u) / (u @ u) * u
    return r - along(r, v)
def along(y, x):
    return (x @ y) / (x @ x) * x"""
    described, found = checked("leftover", source).advice
    assert described.endswith("because they overlap.") and found.startswith("On line 4, a variable")


def test_a_step_that_a_wrong_index_cancels_is_not_advised():
    lines = [
        "b = np.zeros(len(c))", "for i in reversed(range(len(c))):",
        "    b[i] = (c[i] - R[i + 1:, i] @ b[i + 1:]) / R[i, i]", "return b",
    ]  # fmt: skip
    described, found = verdict_on("back_substitute(R, c)", lines).advice
    assert described.endswith("missing or 0.") and found.startswith("On line 4, an index")


def test_a_kind_in_doubt_stays_so_where_the_line_is_in_doubt_too():
    suspects = [Pointer("f", n, FaultKind.MISSING_STEP, Certainty.ONE_OF, is_kind_sure=False) for n in (2, 3)]
    assert say_faults(suspects) == ["Either line 2 or line 3 has to change. Probably a step is missing."]
