import json
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell, new_output

from autograder.errors import TeachError
from autograder.release.notebook import generate
from autograder.release.publish import handout, publish
from tests.teaching import LESSON, edited, find, region, small_course


@pytest.fixture
def folder(tmp_path):
    return small_course(tmp_path)


def test_each_kind_of_answer_gets_its_own_stub(folder):
    released = generate(folder, LESSON).released
    assert find(released, "doubled").source.endswith("raise NotImplementedError()")
    assert find(released, "twice_four").source == "twice_four = ...  # YOUR ANSWER HERE"
    assert find(released, "written-length").source == "YOUR ANSWER HERE"


def test_hidden_tests_are_kept_for_grading_and_not_released(folder):
    generated = generate(folder, LESSON)
    assert "7654" in find(generated.graded, "halved-test").source
    assert find(generated.released, "halved-test").source == "assert halved(4) == 2"


def test_what_a_run_of_the_master_left_behind_is_not_released(folder):
    with edited(folder.master(LESSON)) as master:
        find(master, "twice_four").outputs = [new_output("stream", text="leak")]
        find(master, "written-length").attachments = {"a.png": {"image/png": "leak"}}
        master.metadata.widgets = {"state": "leak"}
    assert "leak" not in json.dumps(generate(folder, LESSON).released)


def test_data_beside_the_master_is_released_and_copies_of_the_master_are_not(folder):
    master = folder.master(LESSON)
    (master.parent / "table.csv").write_text("x\n1\n")
    for copy in ("Untitled.ipynb", f"{LESSON}.ipynb.bak", "export.html", ".ipynb_checkpoints/a.ipynb"):
        (master.parent / copy).parent.mkdir(exist_ok=True)
        (master.parent / copy).write_bytes(master.read_bytes())
    given = handout(folder, generate(folder, LESSON))
    assert set(map(str, given.files)) == {master.name, "recorded-checks.json", "table.csv"}
    assert len(given.withheld) == 3


def test_a_file_that_left_source_leaves_the_release(tmp_path):
    publish(tmp_path, {Path("old.csv"): b"1", Path("kept.csv"): b"1"})
    publish(tmp_path, {Path("kept.csv"): b"2"})
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("kept.csv", b"2")]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda nb: nb.cells.append(new_code_cell(region("x = 1"))), "non-solution cell"),
        (lambda nb: find(nb, "doubled").update(source="### BEGIN SOLUTION"), "no end solution"),
        (lambda nb: find(nb, "halved").metadata.nbgrader.update(grade_id="doubled"), "Duplicate grade id"),
        (lambda nb: find(nb, "halved-test").metadata.nbgrader.pop("points"), "does not have points"),
        (lambda nb: find(nb, "halved-test").metadata.nbgrader.update(points="two"), "assert halved.*two"),
        (lambda nb: find(nb, "halved-test").update(source="### AUTOTEST halved(4)"), "AUTOTEST"),
    ],
)
def test_a_faulty_master_is_named_with_its_fault(folder, damage, cause):
    with edited(folder.master(LESSON)) as master:
        damage(master)
    with pytest.raises(TeachError, match=rf"{LESSON}\.ipynb: .*{cause}"):
        generate(folder, LESSON)


@pytest.mark.parametrize("text", ["", "<<<<<<< HEAD\n{}", "[]", "{}", '{"nbformat": 4.0, "cells": []}'])
def test_a_master_that_is_no_notebook_is_named(folder, text):
    folder.master(LESSON).write_text(text)
    with pytest.raises(TeachError, match=rf"{LESSON}\.ipynb: "):
        generate(folder, LESSON)


def test_a_fault_in_own_exercises_is_named_with_its_line(folder):
    (folder.master(LESSON).parent / "exercises.py").write_text("\nlesson = Lesson('a')\n")
    with pytest.raises(TeachError, match=r"exercises\.py, line 2, raised NameError"):
        generate(folder, LESSON)
