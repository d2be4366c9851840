"""A student's way through a class's site, from a plain file server, in each browser."""

import shutil

import pytest
from selenium.webdriver import Keys

from autograder.store.files import read_cells
from autograder.store.folder import CourseFolder
from tests.site.hosting import hosting
from tests.site.visitor import visiting
from tests.teaching import exported, teach

pytestmark = pytest.mark.slow

LESSON = "01-vectors"
NOTEBOOK = f"{LESSON}/{LESSON}.ipynb"
RIGHT = {
    "to_kilograms": "def to_kilograms(grams):\n    return grams / 1000",
    "midpoint": "def midpoint(x, y):\n    return (x + y) / 2",
}
# The numbers are new each time.
ANSWER_TO_THE_CARD = """import gc
from course.problems.drill import Drill
key = next(each for each in gc.get_objects() if isinstance(each, Drill)).problem.key
print(key.typed(key.right))"""


@pytest.fixture(scope="module")
def course(tmp_path_factory, pyodide):
    base = tmp_path_factory.mktemp("journey")
    teach(CourseFolder(base), "init", "course")
    teach(folder := CourseFolder(base / "course"), "release", LESSON)
    teach(folder, "site", "--output", base / "www/~teacher/term 1", "--pyodide", pyodide)
    return folder


def answer(student, name, source):
    student.type(name, source)
    student.run(name)
    return student.run(f"{name}-check")


def points_shown_as_passed(notebook):
    cells = [cell for cell in read_cells(notebook) if cell.is_test and cell.outputs]
    return sum(
        cell.nbgrader["points"] for cell in cells if "passed" in cell.outputs[-1]["data"]["text/plain"]
    )


def test_a_student_learns_reloads_and_hands_in_with_no_request_to_another_host(browser, course, tmp_path):
    with (
        hosting(course.root.with_name("www"), "~teacher/term%201/") as host,
        visiting(browser, host, tmp_path) as student,
    ):
        student.visit(host.url()).press("#ols-start a", "Start lesson 01")
        student.await_notebook(NOTEBOOK).run("setup")
        verdict = answer(student, "to_kilograms", RIGHT["to_kilograms"].replace("/", "*"))
        assert "to_kilograms is not right yet" in verdict and "the number must shrink" in verdict
        assert "Hint 1 of" in student.run("try-a-hint")
        for name, source in RIGHT.items():
            assert f"{name} is right" in answer(student, name, source)
        assert "not right yet" in answer(student, "combination_by_hand", "combination_by_hand = [1, 1]")

        explorer = student.start("add-arrows-explorer")
        student.find(".ols-caption", "arrive at (1, 2)", explorer)
        student.drag_by_touch(student.find("[data-handle]", within=explorer), 0, -72)
        student.find(".ols-caption", "arrive at (1, 4)", explorer)

        student.find(".ols-live input", within=student.start("fresh-problems-card"))
        right = student.run_new(ANSWER_TO_THE_CARD).strip()
        card = student.cell("fresh-problems-card")
        student.find(".ols-live input", within=card).send_keys(right, Keys.ENTER)
        student.find(".ols-verdict", "Right.", card)

        student.type("playground", "# a note, typed and never run")
        student.await_stored()
        student.reload().await_notebook(NOTEBOOK)
        assert RIGHT.items() <= student.sources().items()
        assert student.sources()["playground"] == "# a note, typed and never run"
        student.find(".jp-OutputArea", "midpoint is right", student.cell("midpoint-check"))

        handed_in = student.download(".ols-hand-in", "Hand in")
        student.start_page()
        student.find("#ols-start", "2 of 9 done")
        student.find(".ols-review", "1 to come back soon")

    assert (host.elsewhere, [path for path in host.not_found if path != "/favicon.ico"]) == ([], [])
    course.submitted(browser, LESSON).mkdir(parents=True)
    shutil.copy(handed_in, course.submitted(browser, LESSON))
    teach(course, "grade", LESSON)
    assert float(exported(course)[browser]["score"]) == points_shown_as_passed(handed_in) > 0
