"""A verdict's words fit the learner's own code, whichever slip gave the result."""

import re

import numpy as np
import pytest

from course.checking import catalog
from course.checking.diagnosis.faults import Certainty, FaultKind, Pointer, say_faults
from course.checking.function import FunctionExercise
from course.checking.show import show, without_noise
from tests.checking.cells import verdict_on

# The answer, and part of the last thing that is said of it.
ENDINGS = {
    "copies that are made and not used": (
        "slopes_without(x, y)",
        ["slopes = []", "for i in range(len(x)):", "    xs = np.delete(x, i)", "    ys = np.delete(y, i)",
         "    slopes.append(slope(x, y))", "return np.array(slopes)\n"
         "def slope(u, v): return np.cov(u, v)[0, 1] / u.var(ddof=1)"],
        "On line 6, a variable is not the one that is needed there.",
    ),
    "a test in place of an assignment": (
        "penalised_fit(X, y, lam)",
        ["D = np.eye(X.shape[1])", "D[0, 0] == 0", "return np.linalg.solve(X.T @ X + lam * D, X.T @ y)"],
        "On line 3, an operator is not the right one.",
    ),
    "a row that is saved without a copy": (
        "swap_in_pivot(M, k)",
        ["out = M.copy()", "row = np.abs(M[k:, k]).argmax() + k", "temp = out[k]", "out[k] = out[row]",
         "out[row] = temp", "return out"],
        "On line 4, no copy is made, so a change in one place shows in another too.",
    ),
    "inputs that each turn overwrites": (
        "bootstrap_fits(X, y, picks)",
        ["fits = []", "for rows in picks:", "    X, y = X[rows], y[rows]",
         "    fits.append(np.linalg.lstsq(X, y)[0])", "return np.array(fits)"],
        "On line 4, an input is overwritten, though later turns need it as it was.",
    ),
    "a table of the wrong width": (
        "distance_table(X)",
        ["n, p = X.shape", "D = np.zeros((n, p))", "for a in range(n):", "    for b in range(n):",
         "        D[a, b] = np.linalg.norm(X[a] - X[b])", "return D"],
        "a size or a shape is wrong",
    ),
    "a fixed term too many": (
        "distance(x, y)", ["gap = x - y + 1", "return np.sqrt(gap @ gap)"],
        "a fixed number is added or subtracted that does not belong",
    ),
    "the norm of a product": (
        "cosine(x, y)", ["return np.dot(x, y) / np.linalg.norm(x * y)"],
        "Probably the right steps are grouped wrongly, so they happen in the wrong order.",
    ),
    "two slips that a flipped ratio would undo": (
        "correct_digits(b, truth)",
        ["worst = np.abs((b - truth) / truth)", "worst = worst.min()", "if worst == 0:", "    return 15",
         "return min(15, max(0, np.log10(worst)))"],
        "If that line is as you meant it, see how line 3",
    ),
    "a step that is taken and then not used": (
        "effects_per_sd(X, y)",
        ["slopes = np.linalg.lstsq(X, y)[0][1:]", "sds = X[:, 1:].var(axis=0)", "return slopes"],
        "line 4",
    ),
}  # fmt: skip
_COMMAND = re.compile(
    r"(?:[.:;] |, so )(add|subtract|multiply|divide|square|take|use|put|keep|centre|compare|drop|swap) ",
    re.IGNORECASE,
)


@pytest.mark.parametrize(("heading", "lines", "ending"), ENDINGS.values(), ids=ENDINGS)
def test_the_fault_is_described_as_the_code_has_it(heading, lines, ending):
    assert ending in verdict_on(heading, lines).advice[-1]


@pytest.mark.parametrize(("line", "is_advised"), [("pass", True), ("rows.to_numpy()", False)])
def test_a_conversion_is_advised_only_to_code_that_has_none(line, is_advised):
    verdict = verdict_on("data_matrix(table, names)", ["rows = table[names].dropna()", line, "return rows"])
    assert verdict.mistake == "table_for_an_array" and ("to_numpy" in verdict.advice[0]) == is_advised


def test_no_declared_mistake_tells_the_learner_to_take_a_step():
    """The answer may take it already, and lose its effect by another slip."""
    exercises = (each for lesson in catalog.modules().values() for each in lesson.exercises)
    mistakes = (m for each in exercises if isinstance(each, FunctionExercise) for m in each.mistakes)
    assert [mistake.sentence for mistake in mistakes if _COMMAND.search(mistake.sentence)] == []


def test_each_suspected_line_has_a_sentence_of_its_own():
    first = Pointer("f", 2, FaultKind.SIGN, Certainty.SOME_OF, other_kind=FaultKind.ORDER)
    (said,) = say_faults([first, Pointer("f", 4, FaultKind.EXTRA_STEP, Certainty.SOME_OF)])
    assert said.endswith(
        "or else two things are in the wrong order. Or perhaps on line 4, there is a step too many."
    )


@pytest.mark.parametrize(
    ("result", "shown"),
    [
        (np.array([np.cos(np.pi / 2), 1]), "[0, 1]"),
        ((3, [-4e-16, 2.0]), "(3, [0, 2])"),
        (np.array([1e-20, 3e-20]), "[1e-20, 3e-20]"),
        (np.array([2e16, 1]), "[2e+16, 1]"),
    ],
)
def test_rounding_noise_is_shown_as_zero_and_a_small_value_is_not(result, shown):
    assert show(without_noise(result)) == shown
