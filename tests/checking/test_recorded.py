"""`check` in a hand-out, where a record stands for the instructor's exercises.py."""

import json
from collections import Counter
from contextlib import chdir
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from autograder.release.self_check import misjudged
from course import check, hint, session, solution
from course.authoring import Lesson, Wrong, cases
from course.checking import catalog, record_file
from course.checking.answer import LocalAnswer
from course.checking.catalog import RECORDED_CHECKS
from course.checking.function import FunctionExercise
from course.checking.packing import pack, unpack
from tests.checking.cells import checked, run_cell
from tests.own_lesson import EXERCISES, MODELS

LOOP = "def taxicab(x):\n    total = 0\n    for entry in x:\n        total = abs(entry)\n    return total"


@pytest.fixture(scope="module")
def text(tmp_path_factory):
    with chdir(tmp_path_factory.mktemp("source")), pytest.MonkeyPatch.context() as patch:
        patch.setattr(catalog, "_own", {})
        Path("exercises.py").write_text(EXERCISES)
        Path("key.txt").write_text("73824.5")
        catalog.load_own(Path())
        return catalog.record_of(Path())


@pytest.fixture(autouse=True)
def record(text, tmp_path, monkeypatch):
    monkeypatch.setattr(catalog, "_own", {})
    monkeypatch.setattr(session, "_hints_given", Counter())
    monkeypatch.setattr(session, "_hints_on_the_code", {})
    monkeypatch.chdir(tmp_path)
    (tmp_path / RECORDED_CHECKS).write_bytes(text)
    return tmp_path / RECORDED_CHECKS


def recorded(*exercises):
    return record_file.read_record(record_file.write_record(exercises, {}.get), {}.get)


def test_a_function_gets_its_verdict_its_named_mistake_and_its_hints():
    assert checked("taxicab", MODELS["taxicab"]).passed
    assert "`abs` removes a sign." in repr(hint("taxicab"))
    verdict = checked("taxicab", "def taxicab(x):\n    return sum(x)")
    assert (verdict.mistake, verdict.line) == ("keeps_the_signs", 2)
    assert "it should be 7" in verdict.message and "opposite sign cancelled" in verdict.message
    assert "yourself" in checked("taxicab", "def taxicab(x):\n    return np.linalg.norm(x, 1)").message


def test_a_slip_that_nobody_declared_has_its_line_marked():
    verdict = checked("taxicab", LOOP)
    assert (verdict.mistake, verdict.line) == ("wrong_accumulation", 4)


def test_a_mistake_that_is_a_step_too_many_keeps_its_name():
    @Lesson("x").function(cases=cases.vectors)
    def total(x):
        return x.sum()

    @total.mistake("Keep the signs.")
    def sizes(x):
        return abs(x).sum()

    answer = LocalAnswer(run_cell("def total(x):\n    return np.sum(abs(x))")["total"])
    assert recorded(total)["total"].judge(answer).mistake == total.judge(answer).mistake == "sizes"


def test_an_answer_is_not_blamed_for_a_wrong_earlier_one():
    verdict = checked("taxi_distance", f"{LOOP}\n{MODELS['taxi_distance']}")
    assert verdict.state == "blocked" and "relies on your `taxicab`" in verdict.message
    assert checked("taxi_distance", f"{MODELS['taxicab']}\n{MODELS['taxi_distance']}").passed


@pytest.mark.parametrize(
    ("name", "wrong"),
    [
        ("by_hand", "by_hand = 36912.25"),
        ("pick", 'pick = "a"'),
        ("pick", 'pick = "z"'),
        ("above", MODELS["above"].replace("+", "-")),
        ("steps", MODELS["steps"].replace("= a**2 + 14ab + 49b**2\n", "")),
    ],
)
def test_a_right_and_a_wrong_answer_of_the_right_form_are_told_the_same(name, wrong):
    right, wrong = checked(name, MODELS[name]), checked(name, wrong)
    assert (right.state, right.advice, right.offers_hint) == ("deferred", wrong.advice, wrong.offers_hint)
    assert (wrong.state, wrong.mistake, bool(right)) == ("deferred", None, False)
    assert "the verdict comes with your feedback" in right.headline


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("by_hand", "by_hand = ...", "not attempted"),
        ("by_hand", "by_hand = [1, 2]", "a single number"),
        ("by_hand", "by_hand = '7'", "a single number"),
        ("pick", "pick = 2", "one letter"),
        ("above", "def above(x):\n    raise NotImplementedError()", "not attempted"),
        ("above", "def above(x):\n    return max(x) + 1", "raise ValueError"),
        ("above", MODELS["above"].replace("return max(x) + 1", "print(max(x))"), "returns `None`"),
        ("above", MODELS["above"].replace("max(x)", "x[99]"), "IndexError"),
        ("steps", MODELS["steps"].replace("14", "7"), "Line 3"),
    ],
)
def test_an_answer_of_the_wrong_form_is_told_so(name, source, words):
    verdict = checked(name, source)
    assert verdict.state != "deferred" and words in verdict.message


def test_the_form_does_not_rule_out_a_declared_wrong_answer():
    exercise = Lesson("x").value("product", 11, Wrong("not_added", [3, 8], "Add them."))
    assert recorded(exercise)["product"].judge(LocalAnswer([1, 2, 3])).state == "deferred"


@pytest.mark.parametrize(("run", "result"), [("autograde", "0.0"), ("validate", "deferred")])
def test_a_form_earns_no_points_from_nbgrader_and_does_not_fail_its_validation(run, result, monkeypatch):
    monkeypatch.setenv("NBGRADER_EXECUTION", run)
    assert check("by_hand", 1)._repr_mimebundle_()["text/plain"] == result


def test_no_solution_is_shown():
    assert "kept its solution" in repr(solution("taxicab"))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: b"", "damaged"),
        (lambda text: text[:-40], "damaged"),
        (lambda text: text.replace(b"7.0", b"8.0"), "damaged"),
        (lambda text: b"[" * 100_000, "damaged"),
        (lambda text: b"\xff\xfe\x00", "damaged"),
        (lambda text: b'{"format": "1"}', "damaged"),
        (lambda text: b'{"format": 2}', "newer version"),
        (lambda text: b" " * (record_file.MOST_RECORD_BYTES + 1), "larger than 50 MB"),
    ],
)
def test_a_damaged_record_gives_no_verdict_and_says_why(record, text, spoil, cause, capsys):
    record.write_bytes(spoil(text))
    verdict = checked("taxicab", MODELS["taxicab"])
    assert verdict.state == "unknown" and cause in verdict.message and RECORDED_CHECKS in verdict.message
    assert run_cell("from course import your\nf = your('taxicab', otherwise=max)")["f"] is max
    record.write_bytes(text)
    assert checked("taxicab", MODELS["taxicab"]).passed


def test_a_record_that_an_editor_laid_out_afresh_is_still_whole(record, text):
    record.write_text(json.dumps(json.loads(text), indent=2), encoding="utf-8-sig", newline="\r\n")
    assert checked("taxicab", MODELS["taxicab"]).passed


@pytest.mark.parametrize("kind", ["pathlib:Path", "course.files:replace_file", "course.checking.card:os"])
def test_a_record_can_name_no_code_but_the_courses_kinds_of_exercise(record, kind):
    entries = [{"kind": kind, "lesson": "x", "fields": pack({"name": "taxicab"})}]
    record.write_text(json.dumps({"format": 1, "digest": record_file._digest(entries), "exercises": entries}))
    assert "is not one of the course's kinds" in check("taxicab", abs).message


def test_a_record_of_format_1_still_checks(record):
    record.write_bytes((Path(__file__).parents[1] / "stored" / "recorded-checks-1.json").read_bytes())
    assert [checked(name, "\n".join(MODELS.values())).state for name in MODELS] == [
        *["passed"] * 2,
        *["deferred"] * 4,
    ]


@pytest.mark.parametrize(
    "value",
    [
        (1, 2.5, float("nan"), None, "é", [True], {"a": (1,)}),
        np.arange(6).reshape(2, 3).T,
        np.zeros((0, 2)),
        np.float32(1.5),
        pd.DataFrame({"x": [1.0, None], "kind": ["a", "b"], "n": [1, 2]}, index=[3, 5]),
        pd.Series([1, 2], name="n"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_inputs_keep_their_types(value):
    again = unpack(json.loads(json.dumps(pack(value))))
    assert (type(again), repr(again)) == (type(value), repr(value))


@pytest.mark.slow
@pytest.mark.parametrize("lesson", sorted({each.lesson for each in catalog.exercises()}))
def test_a_record_of_the_courses_own_functions_names_each_mistake_as_they_do(lesson):
    functions = [each for each in catalog.exercises(lesson) if isinstance(each, FunctionExercise)]
    assert list(misjudged(functions, recorded(*functions))) == []
