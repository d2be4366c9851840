"""A small lesson of an instructor's own, a course folder that holds it, and students' notebooks."""

import contextlib
import csv
import functools
import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from autograder.cli import main
from autograder.gradebook.orm import open_gradebook
from autograder.store.files import read_cells
from autograder.store.folder import CourseFolder
from course import lessons
from tests.platforms import GRADE_OPTIONS

LESSON = "20-doubling"

EXERCISES = """\
from course.authoring import Lesson, Wrong

lesson = Lesson("20-doubling")


def vectors(rng):
    for size in (1, 3, 8):
        yield (rng.normal(size=size),)


@lesson.function(cases=vectors, examples=[([1, 3],)], hints=["Multiply."])
def doubled(x):
    return 2 * x


@doubled.mistake("You squared each entry. Doubling multiplies by 2.")
def squares(x):
    return x**2


lesson.value("twice_four", 8)
"""

RIGHT = {
    "doubled": "def doubled(x):\n    return x + x",
    "twice_four": "twice_four = 8",
    "halved": "def halved(a):\n    return a / 2",
}
SQUARES = {**RIGHT, "doubled": "def doubled(x):\n    return x * x"}
WRITTEN = {"written-length": r"Each entry doubles, so $\|2x\| = \sqrt{4\sum_i x_i^2}$."}


def cell(make, grade_id, source, *, solution=False, points=None):
    role = {"grade": points is not None, "solution": solution, "locked": not solution, "task": False}
    worth = {} if points is None else {"points": points}
    metadata = {"nbgrader": {"schema_version": 3, "grade_id": grade_id, **role, **worth}}
    return make(source, id=grade_id, metadata=metadata)


def region(text, indent=""):
    return f"{indent}### BEGIN SOLUTION\n{indent}{text}\n{indent}### END SOLUTION"


def small_master():
    """Five automatic points (2 + 1 + 2), and two for a written answer."""
    code, text = new_code_cell, new_markdown_cell
    hidden = "### BEGIN HIDDEN TESTS\nassert halved(7654) == 3827\n### END HIDDEN TESTS"
    guide = "**Model answer.** Lengths scale.\n\n**Marking guide.** One mark for the factor."
    cells = [
        cell(text, "title", "# Doubling"),
        cell(code, "setup", "import numpy as np\n\nfrom course import check"),
        cell(text, "doubled-task", "### Exercise: `doubled`\n\nReturn $2\\mathbf{x}$."),
        cell(code, "doubled", "def doubled(x):\n" + region("return 2 * x  # model", "    "), solution=True),
        cell(code, "doubled-check", 'check("doubled", doubled)', points=2),
        cell(text, "twice_four-task", "### Exercise: `twice_four`\n\nWhat is $2 \\cdot 4$?"),
        cell(code, "twice_four", region("twice_four = 8  # model"), solution=True),
        cell(code, "twice_four-check", 'check("twice_four", twice_four)', points=1),
        cell(text, "halved-task", "### Exercise: `halved`\n\nReturn half of a number."),
        cell(code, "halved", "def halved(a):\n" + region("return a / 2  # model", "    "), solution=True),
        cell(code, "halved-test", f"assert halved(4) == 2\n{hidden}", points=2),
        cell(text, "written-length-question", "### In your own words\n\nWhy does the length double?"),
        cell(text, "written-length", region(guide), solution=True, points=2),
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return new_notebook(cells=cells, metadata={"kernelspec": kernel})


def small_course(root):
    """A course folder that holds the small lesson alone, not yet released."""
    folder = CourseFolder(Path(root))
    folder.master(LESSON).parent.mkdir(parents=True)
    nbformat.write(small_master(), folder.master(LESSON))
    (folder.master(LESSON).parent / "exercises.py").write_text(EXERCISES)
    (folder.root / "nbgrader_config.py").write_bytes((lessons.home() / "nbgrader_config.py").read_bytes())
    return folder


def teach(folder, *words, expect=0, grade_options=GRADE_OPTIONS):
    """Run `ols-teach` in this process, and return all that it printed."""
    if words[0] == "grade" and "--container" not in words:
        words += grade_options
    printed = io.StringIO()
    with (
        contextlib.chdir(folder.root),
        contextlib.redirect_stdout(printed),
        contextlib.redirect_stderr(printed),
    ):
        status = main([str(word) for word in words])
    assert status == expect, printed.getvalue()
    return printed.getvalue()


def nbgrader(cwd, *words, **variables):
    """Run nbgrader's own command. Importing `autograder` first only spares it a slow import."""
    start = "import autograder; from nbgrader.apps.nbgraderapp import main; main()"
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {**os.environ, "PATH": path, **variables}
    done = subprocess.run(
        [sys.executable, "-c", start, *words], cwd=cwd, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert "Exception while loading config" not in done.stderr
    return done.stdout


@contextlib.contextmanager
def edited(path):
    """A notebook to change. It is saved at the end of the block."""
    notebook = nbformat.read(path, as_version=4)
    yield notebook
    nbformat.write(notebook, path)


def find(notebook, cell_id):
    return next(cell for cell in notebook.cells if cell.id == cell_id)


def answered(released, answers, own_cells=()):
    notebook = nbformat.read(released, as_version=4)
    for cell_id, source in answers.items():
        find(notebook, cell_id).source = source
    notebook.cells += own_cells
    return notebook


def submit(folder, student, answers, own_cells=(), lesson=LESSON):
    target = folder.submitted(student, lesson)
    target.mkdir(parents=True, exist_ok=True)
    nbformat.write(answered(folder.released(lesson), answers, own_cells), target / f"{lesson}.ipynb")


def mark_by_hand(folder, student, score, comment=None, cell_id="written-length"):
    """Do what Formgrader does."""
    with open_gradebook(folder) as gradebook:
        grade = gradebook.find_grade(cell_id, LESSON, LESSON, student)
        grade.manual_score, grade.needs_manual_grade = score, False
        if comment:
            gradebook.find_comment(cell_id, LESSON, LESSON, student).manual_comment = comment
        gradebook.db.commit()


PLOT = "import matplotlib.pyplot as plt\nplt.plot([1, 2, 4])\nprint('my own line')"
CLASS = {
    "student-a": (RIGHT | WRITTEN, [new_code_cell(PLOT)]),
    "student-b": (SQUARES | WRITTEN, []),
    "student-c": (RIGHT | {"doubled": "def doubled(x):\n    return x**2"}, []),
    "student-d": (RIGHT | {"doubled": "def doubled(x):\n    return x + 7"}, []),
    "student-e": ({"doubled": "def doubled(v):\n    return 7 + v", "halved": "halved = lambda a: 2"}, []),
    "untouched": ({}, []),
}


def graded_class(tmp_path_factory):
    """A copy of a course in which CLASS has been graded, with one more submission that is unreadable."""
    root = tmp_path_factory.mktemp("class") / "course"
    return CourseFolder(shutil.copytree(_graded_once(tmp_path_factory.getbasetemp()).root, root))


@functools.cache
def _graded_once(base):
    folder = small_course(base / "graded-once")
    teach(folder, "release")
    for student, (answers, own_cells) in CLASS.items():
        submit(folder, student, answers, own_cells)
    submit(folder, "unreadable", {})
    (folder.submitted("unreadable", LESSON) / f"{LESSON}.ipynb").write_text('{"cells": [')
    teach(folder, "grade", LESSON)
    return folder


def exported(folder):
    """The plain export's rows, by student."""
    teach(folder, "export", "--output", "grades.csv")
    with (folder.root / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student_id"]: row for row in csv.DictReader(file)}


def text_of(page, selector="main"):
    """What a reader sees in the first part of a page that matches."""
    return " ".join(BeautifulSoup(page.read_bytes(), "html.parser").select_one(selector).get_text().split())


def model_answers(folder, lesson):
    """The master's code answers, by cell id."""
    cells = read_cells(folder.master(lesson))
    return {cell.id: cell.source for cell in cells if cell.is_answer and cell.kind == "code"}


def as_colab_saves(notebook):
    """Colab writes format 4.0, keeps each cell's id in its metadata, and adds metadata of its own."""
    saved = json.loads(json.dumps(notebook))
    for cell in saved["cells"]:
        cell["metadata"]["id"] = cell.pop("id")
    metadata = {"colab": {"provenance": []}, "kernelspec": {"name": "python3", "display_name": "Python 3"}}
    return json.dumps(saved | {"metadata": metadata, "nbformat_minor": 0})


def colab_cell(guide):
    """The cell that the students' guide has them add."""
    return BeautifulSoup(guide.read_bytes(), "html.parser").select_one("#colab").get_text()
