"""Grade a lesson for the whole class. One submission's way is `Grader.grade`, in submission.py."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager

import psutil
from filelock import FileLock, Timeout
from tqdm import tqdm

from autograder.errors import TeachError
from autograder.grade.keep import EarlyPages, keep_result, settle
from autograder.grade.pool import grade_all
from autograder.grade.summary import GradingSummary
from autograder.grade.worker import Job
from autograder.gradebook.reading import recorded_lesson, recorded_lessons
from autograder.sandbox import limits
from autograder.sandbox.parent.choice import best_means
from autograder.standing.marks import Mark, lesson_marks
from autograder.store import staleness
from autograder.store.files import read_cells
from autograder.store.folder import CourseFolder
from autograder.store.reasons import Why
from autograder.store.results import Result


def grade_class(
    job: Job, only: Sequence[str] = (), *, force: bool = False, workers: int | None = None
) -> GradingSummary:
    folder, lesson = job.folder, job.lesson
    if job.confined:
        best_means()  # Where there is none, this stops before anything is written.
    with _turn(folder, lesson):
        basis = prepare(folder, lesson)
        students = _students(folder, lesson, only)
        before = {mark.student: mark for mark in lesson_marks(folder, lesson)}
        due = [student for student in students if force or _is_due(before[student], job)]
        failed = _grade(job, due, basis, workers or _default_workers())
        after = settle(folder, lesson)
    return GradingSummary(lesson, set(students), set(due), before, after, failed, _strays(folder))


def prepare(folder: CourseFolder, lesson: str) -> str:
    """Stop unless the lesson is as it was released. Returns the basis that new results will name."""
    known = lesson in recorded_lessons(folder)
    staleness.require_current_release(folder, lesson, in_gradebook=known)
    wanted = {cell.grade_id: cell.points for cell in read_cells(folder.released(lesson)) if cell.is_graded}
    if not known or wanted != {cell.name: cell.max_score for cell in recorded_lesson(folder, lesson).cells}:
        # A fresh clone has no gradebook, and one from a backup may be older than the release.
        from autograder.gradebook.lessons import record_lesson
        from autograder.release.notebook import generate

        record_lesson(folder, lesson, generate(folder, lesson).graded)
    folder.secret()  # It is made on first use, and the basis includes it.
    return staleness.basis(folder, lesson, recorded_lesson(folder, lesson).cells_digest)


def _is_due(mark: Mark, job: Job) -> bool:
    result = mark.result
    if result is None or Why.STALE in mark.held_for or result.confined != job.confined:
        return True
    if result.unreadable:
        return not result.submission  # The folder could not be opened.
    lacked_package = any(reason.why is Why.PACKAGE for reason in result.review)
    return lacked_package or not job.folder.graded_notebook(mark.student, job.lesson).is_file()


def _grade(job: Job, due: list[str], basis: str, workers: int) -> dict[str, str]:
    """Returns those that could not be graded, with the cause."""
    advice = "the folder's name is not valid Unicode, which the gradebook needs. Rename it."
    failed = {student: advice for student in due if student != student.encode(errors="replace").decode()}
    due = [student for student in due if student not in failed]
    pages = EarlyPages(job.folder, job.lesson)
    with closing(grade_all(job, due, workers)) as outcomes:
        for student, outcome in tqdm(
            outcomes, job.lesson, len(due), unit=" notebooks", disable=None if due else True
        ):
            if isinstance(outcome, Result):
                keep_result(job.folder, student, job.lesson, outcome, basis)
                pages.write(student)
            else:
                failed[student] = f"{type(outcome).__name__}: {outcome}"
    return failed


def _students(folder: CourseFolder, lesson: str, only: Sequence[str]) -> list[str]:
    students = [student for student in folder.submitters() if folder.submitted(student, lesson).is_dir()]
    if absent := [student for student in only if student not in students]:
        raise TeachError(f"There is no submitted/{absent[0]}/{lesson}/.")
    return list(dict.fromkeys(only)) or students


def _strays(folder: CourseFolder) -> tuple[str, ...]:
    """Notebooks that were put in submitted/ by hand, too high or in a folder named for no lesson."""
    found = [path for depth in ("", "*/") for path in folder.root.glob(f"submitted/{depth}[!.]*.ipynb")]
    known = {*folder.lessons(), *(path.name for path in folder.root.glob("release/*"))}
    misnamed = (path for path in folder.root.glob("submitted/*/[!.]*") if path.name not in known)
    found += (path for home in misnamed for path in home.glob("[!.]*.ipynb"))
    return tuple(sorted(path.relative_to(folder.root).as_posix() for path in found))


@contextmanager
def _turn(folder: CourseFolder, lesson: str) -> Iterator[None]:
    """A second run waits for the first, and then finds little left to do."""
    lock = FileLock(folder.root / "autograded" / f".{lesson}.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        print(f"Waiting for another `grade` of {lesson} to finish.", file=sys.stderr)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _default_workers() -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return max(1, min(cores, psutil.virtual_memory().total // limits.MEMORY))
