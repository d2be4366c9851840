"""Stock nbgrader agrees with us under an empty configuration, and is as safe as we are under ours."""

import csv
import random
import shutil
import sqlite3
from contextlib import closing

import pytest
from nbformat.v4 import new_code_cell
from nbgrader.apps import NbGraderAPI
from traitlets.config.loader import PyFileConfigLoader

from autograder.grade.steps import prepare
from autograder.store.folder import CourseFolder
from autograder.store.results import read_result
from course.secret import SECRET_FILE
from tests.grade.cohort import filled_in, hand_in, solutions, spoilt
from tests.masters import LESSONS, ROOT
from tests.platforms import needs_confinement
from tests.teaching import LESSON, RIGHT, SQUARES, answered, find, nbgrader, submit, teach


@pytest.fixture(scope="session")
def stock_scores(tmp_path_factory, course):
    """For every lesson one notebook with right, wrong and blank answers, graded by nbgrader alone."""
    folder = CourseFolder(tmp_path_factory.mktemp("stock"))
    for name in ("source", "release"):
        shutil.copytree(ROOT / name, folder.root / name)
    (folder.root / SECRET_FILE).write_text(course.secret())
    for lesson in LESSONS:
        prepare(folder, lesson)
        rng, answers = random.Random(lesson), solutions(lesson)
        *wrong, blank = rng.sample(sorted(answers), len(answers) // 2 + 1)
        answers |= {name: spoilt(name, answers[name], rng) for name in wrong}
        del answers[blank]
        hand_in(folder, lesson, "student-a", filled_in(folder, lesson, answers))
    nbgrader(folder.root, "autograde", "*", OPENBLAS_NUM_THREADS="1")
    query = "SELECT c.name, g.auto_score FROM grade g JOIN base_cell c ON c.id = g.cell_id"
    with closing(sqlite3.connect(folder.gradebook)) as database:
        return folder, dict(database.execute(query))


@pytest.mark.slow
def test_on_undamaged_notebooks_our_scores_equal_stock_nbgraders(each_lesson, stock_scores):
    folder, theirs = stock_scores
    result = each_lesson.grader.grade(
        folder.submitted("student-a", each_lesson.lesson), each_lesson.model
    ).result
    assert {test.grade_id: test.score for test in result.tests}.items() <= theirs.items()
    assert 0 < result.score < result.max_score
    assert result.review == ()


@pytest.mark.usefixtures("sandbox")
@needs_confinement
def test_plain_nbgrader_autograde_is_confined_and_fair_under_our_configuration(small):
    loot = small.root / "loot.txt"
    submit(small, "student-a", RIGHT, [new_code_cell(f"open({str(loot)!r}, 'w')")])
    submit(small, "student-b", SQUARES, [new_code_cell("import os; os._exit(0)")])
    damaged = answered(small.released(LESSON), RIGHT)
    damaged.cells += [find(damaged, "doubled"), find(damaged, "doubled-check")]
    find(damaged, "halved").metadata = {}
    hand_in(small, LESSON, "student-c", damaged)
    nbgrader(small.root, "autograde", LESSON)
    nbgrader(small.root, "export")
    with (small.root / "grades.csv").open() as file:
        scores = {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}
    assert scores == {"student-a": 5, "student-b": 3, "student-c": 5}
    assert not loot.exists()
    assert read_result(small.autograded("student-b", LESSON)).tests[0].mistake == "squares"
    assert "0 graded, 3 unchanged" in teach(small, "grade", LESSON)


@pytest.mark.usefixtures("sandbox")
@needs_confinement
def test_formgraders_button_is_confined_and_shows_the_submission_as_graded(small, monkeypatch):
    monkeypatch.chdir(small.root)
    config = PyFileConfigLoader("nbgrader_config.py").load_config()
    api = NbGraderAPI(config=config)
    loot = small.root / "loot.txt"
    submit(small, "student-a", RIGHT, [new_code_cell(f"open({str(loot)!r}, 'w')")])
    (small.submitted("student-a", LESSON) / "timestamp.txt").write_text("2027-01-01 12:00:00.000000 UTC")
    outcome = api.autograde(LESSON, "student-a")
    assert outcome["success"], outcome["log"]
    assert not loot.exists()
    shown = api.get_submission(LESSON, "student-a")
    assert (shown["autograded"], shown["score"]) == (True, 5)
