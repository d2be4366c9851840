"""The search for the faulty line, and what a learner sees of it."""

import io
import random

import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from benchmarks.checker import SETS, Finding, read_set
from course import check, hint
from course.authoring import Lesson, cases
from course.checking import catalog
from course.checking.answer import LocalAnswer
from course.checking.diagnosis import explaining
from course.checking.diagnosis.faults import Certainty, FaultKind, Pointer
from course.checking.diagnosis.search.goal import FULL_WORK
from course.checking.diagnosis.search.rig import Rig
from course.checking.diagnosis.search.unstoppable import POWER_NAMES, finite_decompositions, with_quick_powers
from tests.checking.cells import Unsearched, checked, run_cell

LABELLED = list(read_set(SETS / "development.txt"))
TWO_SLIPS = """\
def dot(x, y):
    total = 1
    for i in range(len(x)):
        total += x[i] + y[i]
    return total
"""


@pytest.fixture(autouse=True)
def less_work(monkeypatch):
    """An answer that cannot be mended uses all the work that it is given."""
    monkeypatch.setattr(explaining, "FULL_WORK", 200_000)


def marks(verdict):
    return [(pointer.line, pointer.kind) for pointer in verdict.pointers]


@pytest.mark.parametrize(
    "stride", [pytest.param(3, id="some"), pytest.param(1, id="all", marks=pytest.mark.slow)]
)
def test_no_right_answer_of_the_labelled_set_is_refused(stride):
    right = [each for each in LABELLED if each.is_right][::stride]
    assert {each.finding(each.verdict()) for each in right} == {Finding.PASSED}


def test_a_sample_of_the_labelled_slips_is_found(monkeypatch):
    monkeypatch.setattr(explaining, "FULL_WORK", FULL_WORK)
    sample = random.Random(0).sample([each for each in LABELLED if not each.is_right], 50)
    findings = [each.finding(each.verdict()) for each in sample]
    assert Finding.ACCEPTED not in findings
    assert sum(each in (Finding.LINE_AND_KIND, Finding.ONE_OF, Finding.NAMED) for each in findings) >= 44


def test_two_slips_are_marked_and_their_kinds_are_said_without_the_fix():
    verdict = checked("dot", TWO_SLIPS)
    assert marks(verdict) == [(2, FaultKind.START), (4, FaultKind.OPERATOR)]
    assert verdict.line == 2 and "→ 4          total += x[i] + y[i]" in verdict.message
    assert "*" not in verdict.message and verdict.html().count("<mark") == 2


def test_each_hint_goes_nearer_in_the_learners_code_and_a_new_fault_starts_afresh():
    checked("dot", TWO_SLIPS.replace("total = 1", "total = 0"))
    steps = [hint("dot").steps[-1] for _ in range(3)]
    assert "line 4" in steps[0] and "`x[i] + y[i]`" in steps[1] and "`+`" in steps[2]
    assert "*" not in "".join(steps)
    checked("dot", TWO_SLIPS.replace("x[i] + y", "x[i] * y"))
    (step,) = hint("dot").steps
    assert "line 2" in step


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("dot = lambda x, y: sum(a - b for a, b in zip(x, y))", 1),
        (
            "def dot(x: np.ndarray, y) -> float:\n    s: float = 1\n    for v in x * y: s += v\n    return s",
            2,
        ),
        ("def dot(x, y):\n    p = []\n    for v in x * y:\n        np.append(p, v)\n    return sum(p)", 4),
        ("def dot(x, y):\n    try:\n        return sum(x /  # A comment.\n y)\n    except: pass", 3),
    ],
)
def test_any_way_of_writing_a_function_can_be_searched(source, line):
    assert [(p.line, p.certainty) for p in checked("dot", source).pointers] == [(line, Certainty.SURE)]


def test_an_instructors_exercise_needs_nothing_declared():
    @Lesson("own").function(cases=cases.vectors)
    def taxicab(x):
        return abs(x).sum()

    source = "def taxicab(x):\n    total = 0\n    for β in x[1:]:\n        total += abs(β)\n    return total"
    assert marks(taxicab.judge(LocalAnswer(run_cell(source)["taxicab"]))) == [(3, FaultKind.BOUND)]


def test_a_line_is_counted_as_the_cell_shows_it_though_ipython_drops_blank_lines_at_its_top(monkeypatch):
    shell = InteractiveShell(config=Config({"HistoryManager": {"enabled": False}}))
    monkeypatch.setattr("IPython.get_ipython", lambda: shell)
    monkeypatch.setattr("sys.stdout", io.StringIO())
    for last, line in (("sum(x + y)", 4), ("x[99].nothing.at_all", 4)):
        shell.run_cell(f"\n\ndef dot(x, y):\n    return {last}", store_history=True)
        assert check("dot", shell.user_ns["dot"]).line == line


def test_a_fault_in_a_helper_of_another_cell_is_shown_there():
    names = run_cell("def products(x, y):\n    # One for each position.\n    return x / y")
    verdict = check("dot", run_cell("def dot(x, y):\n    return sum(products(x, y))", names)["dot"])
    assert verdict.line == 3 and "return x / y" in verdict.evidence


def test_an_exception_is_traced_to_the_line_that_causes_it():
    verdict = checked(
        "dot", TWO_SLIPS.replace("= 1", "= 0").replace("] + ", "] * ").replace("(x))", "(x) + 1)")
    )
    assert marks(verdict) == [(3, FaultKind.BOUND)] and "IndexError" in verdict.evidence


def test_where_either_of_two_lines_could_be_changed_neither_is_blamed_alone():
    source = "def column_dots(X, e):\n    r = -e\n    return -(-X.T @ r)"
    verdict = checked("column_dots", source)
    assert [(p.line, p.certainty) for p in verdict.pointers] == [(2, Certainty.ONE_OF), (3, Certainty.ONE_OF)]
    assert "Either on line 2" in verdict.message


def test_the_search_leaves_names_files_and_output_as_they_were(tmp_path, monkeypatch, capfd):
    source = """\
log, calls = [], 0
def dot(x, y):
    global calls
    calls += 1
    log.append(len(x))
    with open("calls.txt", "a") as file:
        file.write("x")
    np.savetxt(f"{calls}.csv", x)
    print(np.random.rand())
    return sum(x - y)
"""

    def traces(folder, answer_type):
        (tmp_path / folder).mkdir()
        monkeypatch.chdir(tmp_path / folder)
        np.random.seed(0)
        names = run_cell(source)
        verdict = catalog.find("dot").judge(answer_type(names["dot"]))
        files = {path.name: path.read_text() for path in (tmp_path / folder).iterdir()}
        return verdict.line, (sorted(names), names["log"], names["calls"], files, np.random.rand())

    class NotSearched(LocalAnswer):
        def search(self, goal, stand_ins):
            return (Pointer("dot", 1, FaultKind.NAME),)

    line, left = traces("searched", LocalAnswer)
    assert line == 10 and left == traces("not", NotSearched)[1]
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("name", "source", "is_not_told"),
    [
        ("nearest", "def nearest(x, c):\n    return np.argmin([sum(abs(x - v)) for v in c])", "farthest"),
        ("ols", "def ols(X, y):\n    return np.linalg.solve(np.linalg.inv(X.T @ X), X.T @ y)", "its inverse"),
        ("dot", "def dot(x, y):\n    for i in range(0):\n        pass\n    return i + 1", "running total"),
        ("solve_2x2", "def solve_2x2(A, b):\n    (p, q), (r, s) = A\n"
         "    return np.array([s * b[0] - q * b[1], p * b[1] - r * b[0]]) / (p * s - q * r)", "wrong way"),
        ("line_sse", "def line_sse(x, y, alpha, beta):\n    total = 0\n    for a, b in zip(x, y):\n"
         "        e = b - alpha - beta * a\n    total += e**2\n    return total", "`+=`"),
    ],
)  # fmt: skip
def test_a_mistake_is_not_named_for_merely_giving_the_same_result(name, source, is_not_told):
    verdict = checked(name, source)
    assert verdict.state == "failed" and is_not_told not in " ".join(verdict.advice)


def test_an_unexplained_loop_shows_its_turns_and_the_first_that_goes_wrong():
    source = TWO_SLIPS.replace("total = 1", "total = 0").replace("x[i] + y[i]", "x[i] * y[0]")
    verdict = catalog.find("dot").judge(Unsearched(run_cell(source)["dot"]))
    assert verdict.line is None and "→ turn 2   1   12" in verdict.evidence
    assert verdict.advice[0].startswith("After turn 2, `total` is") and "make 13." in verdict.advice[0]


def test_the_entries_that_differ_are_marked():
    verdict = checked("outer", "def outer(x, y):\n    return np.triu(x[:, None] * y)")
    assert "yours   2   1   5\n          0*  3  15" in verdict.evidence


@pytest.fixture
def doubled():
    lesson = Lesson("99-doubling")

    @lesson.function(cases=cases.vectors)
    def doubled(x):
        return 2 * x

    @doubled.mistake("You squared.")
    def squares(x):
        return x**2

    return lambda result: doubled.judge(LocalAnswer(run_cell(f"def f(x):\n    return {result}")["f"]))


def test_a_known_mistake_is_named_in_another_spelling(doubled):
    assert doubled("np.square(x)").mistake == "squares"


@pytest.mark.parametrize("result", ["x + 7", "x - 1", "np.arange(len(x))", "np.ones(len(x))"])
def test_a_line_that_must_be_rewritten_is_not_said_to_lack_a_step(doubled, result):
    assert FaultKind.MISSING_STEP not in [pointer.kind for pointer in doubled(result).pointers]


def test_a_wrong_threshold_is_not_taken_for_a_mistake_that_acts_alike_on_large_numbers():
    verdict = checked("varying_columns", "def varying_columns(X):\n    return X[:, np.ptp(X, axis=0) > 1]")
    assert verdict.mistake == "wrong_constant"


def test_an_edit_that_makes_a_vast_power_of_whole_numbers_overflows(monkeypatch):
    results, run = [], Rig.run
    monkeypatch.setattr(Rig, "run", lambda rig, number: results.append(run(rig, number)) or results[-1])
    checked("to_kilograms", "def to_kilograms(grams):\n    return str(grams * 1000) + ' kg'")
    assert any(OverflowError in getattr(result, "kinds", ()) for result in results)


@pytest.mark.parametrize(
    "source", ["2 ** 3 ** 2", "-2 ** -1 * 4", "(-1) ** 101", "(lambda a, **k: k)(1, **dict(**{'b': 2**3}))"]
)
def test_quick_powers_keep_their_values(source):
    assert eval(with_quick_powers(source), dict(POWER_NAMES)) == eval(source)


@pytest.mark.parametrize("bad", [np.nan, np.inf])
@pytest.mark.parametrize(
    "call",
    [np.linalg.pinv, np.linalg.svd, np.linalg.cond, lambda A: np.linalg.lstsq(A, A[1]),
     lambda A: np.linalg.norm(A, 2), lambda A: np.polyfit(A[0], A[1], 1)],
)  # fmt: skip
def test_lapack_gets_only_finite_numbers_during_a_search(call, bad, capfd):
    A = np.array([[bad, 1, 2], [3, 5, 4], [1, 0, 2]])
    with finite_decompositions(), np.errstate(all="ignore"), pytest.raises(np.linalg.LinAlgError):
        call(A)
    assert capfd.readouterr() == ("", "")


def test_a_search_that_meets_nan_from_scipy_prints_nothing(capfd):
    source = """\
from scipy import stats
def prediction_interval(X, y, x_new):
    reach = stats.t.ppf(-0.025, len(y)) * np.linalg.norm(np.linalg.pinv(X) @ y)
    return (x_new @ np.linalg.lstsq(X * reach / reach, y)[0], reach) if len(y) < 2 else (-reach, reach)
"""
    assert checked("prediction_interval", source).state == "failed"
    assert capfd.readouterr() == ("", "")


def test_an_edit_that_makes_a_list_hold_itself_is_stopped_before_numpy_could_get_it(monkeypatch):
    results, run = [], Rig.run
    monkeypatch.setattr(Rig, "run", lambda rig, number: results.append(run(rig, number)) or results[-1])
    source = """\
def list_of_misses(values, guess):
    misses = []
    for value in values:
        misses.append(guess)
    return misses
"""
    checked("list_of_misses", source)
    lists = [result for result in results if type(result) is list]
    assert lists and not any(item is result for result in lists for item in result)
