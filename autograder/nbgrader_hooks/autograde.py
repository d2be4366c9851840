"""The same engine behind plain `nbgrader autograde` and Formgrader's button."""

import weakref
from functools import lru_cache
from pathlib import Path
from typing import Any

from nbformat import NotebookNode, from_dict
from nbgrader.preprocessors import NbGraderPreprocessor

from autograder.errors import TeachError
from autograder.grade.keep import keep_result, tell_formgrader
from autograder.grade.steps import prepare
from autograder.grade.submission import Grader, sandbox_for
from autograder.grade.survey import Survey
from autograder.sandbox.limits import TimeLimits
from autograder.sandbox.parent.process import SandboxError
from autograder.standing.marks import lesson_marks
from autograder.store.folder import CourseFolder


class GradeConfined(NbGraderPreprocessor):
    """Stands for all of nbgrader's steps: it rebuilds, runs, scores and records the submission."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        student, lesson, name = (resources["nbgrader"][key] for key in ("student", "assignment", "notebook"))
        if name != lesson:
            raise TeachError(f"A lesson has one notebook, {lesson}.ipynb, so {name}.ipynb cannot be graded.")
        folder = CourseFolder(Path.cwd())  # nbgrader's converters work in the course's root.
        basis = prepare(folder, lesson)
        grader, model = _warm_grader(folder, lesson, basis)
        try:
            graded = grader.grade_as_it_stands(folder.submitted(student, lesson), model)
        except SandboxError:
            _warm_grader.cache_clear()
            raise
        result = keep_result(folder, student, lesson, graded.result, basis)
        tell_formgrader(folder, lesson, lesson_marks(folder, lesson, only=student))
        if graded.notebook is None:
            raise TeachError(f"The submission of {student} is unreadable: {result.unreadable}")
        for line in dict.fromkeys((*result.repairs, *(reason.text for reason in result.review))):
            self.log.warning("%s: %s", student, line)
        return from_dict(graded.notebook), resources


@lru_cache(maxsize=1)
def _warm_grader(folder: CourseFolder, lesson: str, basis: str) -> tuple[Grader, Survey]:
    """nbgrader makes a new preprocessor for each student. A new `basis` means that the lesson has changed."""
    sandbox = sandbox_for(folder, lesson, confined=True)
    try:
        grader = Grader.open(folder, lesson, sandbox, TimeLimits())
    except BaseException:
        sandbox.close()
        raise
    weakref.finalize(grader, sandbox.close)
    return grader, grader.survey()
