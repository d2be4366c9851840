import itertools
import json
import shutil
from dataclasses import dataclass

import pytest

from autograder.grade.submission import Grader
from autograder.sandbox.limits import TimeLimits
from autograder.sandbox.parent.launch import open_sandbox
from autograder.store.folder import CourseFolder
from tests.grade.cohort import filled_in, hand_in, own_cell, solutions
from tests.masters import LESSONS, ROOT
from tests.platforms import ON_WINDOWS, missing_confinement
from tests.teaching import LESSON, RIGHT, small_course, teach

SHORT = TimeLimits(answer=0.5, own_cell=0.3, own_cells=2, given=2)
NUMBERS = itertools.count()


class Paper:
    """A student's notebook, to be damaged."""

    def __init__(self, notebook):
        self.notebook, self.cells = notebook, notebook["cells"]

    def __getitem__(self, cell_id):
        return next(cell for cell in self.cells if cell.get("id") == cell_id)

    def answer(self, **sources):
        for name, source in sources.items():
            self[name]["source"] = source
        return self

    def add(self, source, *, after="setup", kind="code"):
        cell = own_cell(source, kind) if isinstance(source, str) else source
        self.cells.insert(self.cells.index(self[after]) + 1, cell)
        return self

    def bytes(self, encoding="utf-8"):
        return json.dumps(self.notebook, indent=1, ensure_ascii=False).encode(encoding)


@dataclass
class Bench:
    """A warm grader for one lesson."""

    folder: CourseFolder
    grader: Grader
    right: dict

    def __post_init__(self):
        self.model, self.lesson = self.grader.survey(), self.grader.lesson

    def solved(self, **changed):
        return Paper(filled_in(self.folder, self.lesson, self.right | changed))

    def untouched(self):
        return Paper(filled_in(self.folder, self.lesson, {}))

    def hand_in(self, files):
        student = f"student-{next(NUMBERS)}"
        self.folder.submitted(student, self.lesson).mkdir(parents=True)
        for name, content in files.items():
            hand_in(self.folder, self.lesson, student, getattr(content, "notebook", content), name)
        return self.folder.submitted(student, self.lesson)

    def run(self, files):
        """`files` is a notebook, or the contents of several files by name."""
        submitted = self.hand_in(files if isinstance(files, dict) else {None: files})
        return self.grader.grade(submitted, self.model)

    def grade(self, files):
        return self.run(files).result

    def lost(self, files):
        """The exercises that did not pass."""
        result = self.grade(files)
        assert result.unreadable is None
        return [test.exercise or test.grade_id for test in result.tests if not test.passed]


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    folder = CourseFolder(tmp_path_factory.mktemp("course"))
    for name in ("source", "release"):
        shutil.copytree(ROOT / name, folder.root / name)
    return folder


@pytest.fixture(scope="session")
def sandbox(course):
    if not ON_WINDOWS and (reason := missing_confinement()):
        pytest.skip(reason)
    with open_sandbox(course.root, confined=not ON_WINDOWS) as opened:
        yield opened


@pytest.fixture(scope="session")
def bench(course, sandbox):
    lesson = "02-dot-products"
    return Bench(course, Grader.open(course, lesson, sandbox, SHORT), solutions(lesson))


@pytest.fixture(scope="session", params=LESSONS)
def each_lesson(request, course, sandbox):
    return Bench(course, Grader.open(course, request.param, sandbox, TimeLimits()), solutions(request.param))


@pytest.fixture(scope="session")
def released_small_course(tmp_path_factory):
    folder = small_course(tmp_path_factory.mktemp("small"))
    teach(folder, "release")
    return folder


@pytest.fixture
def small(released_small_course, tmp_path):
    """A course folder of the test's own, with the small lesson released."""
    return CourseFolder(shutil.copytree(released_small_course.root, tmp_path / "course"))


@pytest.fixture
def small_bench(small, sandbox):
    return lambda: Bench(small, Grader.open(small, LESSON, sandbox, SHORT), RIGHT)
