import sys
import warnings
from dataclasses import replace
from fractions import Fraction
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from course import check, hint
from course.checking import catalog
from course.checking.answer import LocalAnswer
from tests.checking.cells import checked
from tests.masters import run

PROJECT = "def project(y, x): return dot(x, y) / dot(x, x) * x"


def test_a_verdict_shows_the_smallest_case_and_names_the_mistake():
    verdict = checked("project", "def project(y, x):\n    return (x @ y) / np.linalg.norm(x) * x")
    assert verdict.message.splitlines() == [
        "✗ project is not right yet",
        "  project([3, 1], [2, 0]) returned [6, 0]; it should be [3, 0].",
        "",
        "  The entries marked * differ:",
        "    yours  6* 0",
        "    right  3* 0",
        "",
        "    1  def project(y, x):",
        "  → 2      return (x @ y) / np.linalg.norm(x) * x",
        "  It is as if you divided by ‖x‖. The formula divides by ‖x‖², which is x·x.",
        '  For a hint, run `hint("project")` in a new cell.',
    ]


def test_nothing_is_checked_while_the_references_package_cannot_be_had(monkeypatch):
    def t_test(estimate, se, df):
        from scipy.special import stdtr

        return estimate / se, stdtr(df, 0)

    fresh = replace(catalog.find("t_test"))
    monkeypatch.setattr(catalog, "find", lambda _: fresh)
    with patch.dict(sys.modules, {"scipy.special": None}):
        verdict = check("t_test", t_test)
    assert verdict.state == "unknown" and "scipy" in verdict.message
    assert check("t_test", t_test).state == "failed"


def test_an_exception_shows_the_learners_line_and_none_of_ours():
    def dot(x, y):
        return np.concatenate(x, y)

    message = check("dot", dot).message
    assert "in test_an_exception" in message and "return np.concatenate(x, y)" in message
    assert "Traceback" not in message and "course" not in message


def test_a_misspelt_name_suggests_the_right_one():
    verdict = check("fitline", None)
    assert not verdict.passed and 'Did you mean "fit_line"?' in verdict.message
    assert 'Did you mean "fit_line"?' in repr(hint("Fit_Line"))
    assert "comes first" in check(len, "dot").message


def test_hints_come_one_step_at_a_time_and_stop_at_the_last():
    shown = [hint("slopes_without").steps for _ in range(3)]
    assert [len(steps) for steps in shown] == [1, 2, 2]


def test_nbgrader_reads_a_failure_as_zero_and_hears_no_noise(capsys):
    def noisy(x, y):
        print("working")
        warnings.warn("careful", stacklevel=1)
        return sum(x * y)

    texts = [check("dot", f)._repr_mimebundle_()["text/plain"] for f in (noisy, lambda x, y: 0, ...)]
    assert texts == ["passed", "0.0", "0.0"]
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("wrap", [list, tuple, pd.Series, lambda v: [Fraction(entry) for entry in v]])
def test_any_container_of_the_right_numbers_passes(wrap):
    assert check("project", lambda y, x: wrap((x @ y) / (x @ x) * x)).passed


def test_a_value_that_claims_to_equal_everything_fails():
    class Agreeable(float):
        def __eq__(self, other):
            return True

        def __sub__(self, other):
            return 0.0

    assert not check("dot", lambda x, y: Agreeable(1)).passed


def test_an_answer_that_exits_does_not_end_the_check():
    assert "SystemExit" in check("dot", run("import sys\ndef dot(x, y): sys.exit()")["dot"]).message


def test_what_an_answer_returns_stays_text_on_the_page():
    assert "<script>" not in check("dot", lambda x, y: print("<script>") or "<script>").html()


@pytest.mark.parametrize(
    "dot", ["def dot(x, y): return x[0]", "def dot(x, y): raise NotImplementedError", ""]
)
def test_a_right_answer_keeps_its_points_when_its_helper_is_wrong(dot):
    namespace = run(dot, PROJECT)
    before = namespace.get("dot")
    verdict = check("project", namespace["project"])
    assert verdict.passed and verdict.leans_on == ("dot",) and "`dot`" in verdict.message
    assert namespace.get("dot") is before


def test_a_helper_that_was_never_run_is_not_called_wrong():
    verdict = check("project", run(PROJECT)["project"])
    assert verdict.passed and verdict.not_run == ("dot",)
    assert "Run its cell" in verdict.message and "not right" not in verdict.message


def test_the_helper_that_is_blamed_is_the_one_at_the_root():
    leftover = "def leftover(y, u, v): return y - project(y, u) - project(y, v - project(v, u))"
    verdict = check("leftover", run("def dot(x, y): return x[0]", PROJECT, leftover)["leftover"])
    assert verdict.passed and verdict.leans_on == ("dot",)


def test_an_answer_with_its_own_mistake_is_diagnosed_despite_a_wrong_helper():
    namespace = run("def dot(x, y): return x[0]", "def project(y, x): return dot(x, y) * x")
    assert check("project", namespace["project"]).mistake == "no_division"


def test_a_right_helper_is_never_replaced():
    misuse = "def project(y, x): return dot(list(x), list(y)) / dot(x, x) * x"
    verdict = check("project", run("def dot(x, y): return sum(x * y)", misuse)["project"])
    assert not verdict.passed and not verdict.leans_on


def test_memorised_results_fail_on_the_hidden_cases_and_the_verdict_shows_none_of_them():
    memory = {}

    def learns(x, y):
        return memory.setdefault(x.tobytes() + y.tobytes(), sum(x * y))

    def recalls(x, y):
        print(x)
        return memory[x.tobytes() + y.tobytes()]

    assert check("dot", learns).passed and check("dot", recalls).passed
    verdict = catalog.find("dot").judge(LocalAnswer(recalls), secret="s")
    assert not verdict.passed and not any(character.isdigit() for character in verdict.message)


def test_an_instructors_exercise_is_found_beside_the_notebook(tmp_path, monkeypatch):
    monkeypatch.setattr(catalog, "_own", {})
    monkeypatch.chdir(tmp_path)
    source = "from course.authoring import Lesson\nlesson = Lesson('own')\nlesson.value('six_sevens', {})"
    for right in (42, 43):
        (tmp_path / "exercises.py").write_text(source.format(right))
        assert check("six_sevens", 42).passed == (right == 42)


@pytest.mark.parametrize(
    ("declaration", "cause"),
    [
        ("lesson = Lesson(", "SyntaxError"),
        ("Lesson('own'); 1 / 0", "ZeroDivisionError"),
        ("Lesson('own'); raise SystemExit", "SystemExit"),
        ("l = Lesson('own')\n@l.function(cases=lambda rng: rng.oops)\ndef own(x): return x", "oops"),
    ],
)
def test_a_broken_exercises_file_gives_a_verdict_with_the_cause(declaration, cause, tmp_path, monkeypatch):
    monkeypatch.setattr(catalog, "_own", {})
    monkeypatch.chdir(tmp_path)
    (tmp_path / "exercises.py").write_text(f"from course.authoring import Lesson\n{declaration}")
    verdict = check("own", abs)
    assert verdict.state == "unknown" and cause in verdict.message
    assert hint("own").title


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3) | st.complex_numbers(),
    lambda inner: (
        st.lists(inner, max_size=3) | st.tuples(inner, inner) | st.dictionaries(st.text(max_size=1), inner)
    ),
    max_leaves=5,
)


@settings(derandomize=True, deadline=None, max_examples=30, database=None)
@given(VALUES)
def test_no_value_makes_a_check_raise_or_warn(value):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        for exercise in catalog.exercises("02-dot-products") + catalog.exercises("03-fitting-a-line"):
            assert check(exercise.name, value).html()
            assert not check(exercise.name, lambda *arguments: value).passed
