"""Keep a graded submission's marks: in the gradebook, and then in the result that marks it as done."""

from contextlib import suppress
from dataclasses import replace

from autograder.gradebook.automatic import record_result
from autograder.gradebook.entering import enter_lateness
from autograder.pages.steps import Pages
from autograder.standing.marks import Mark, MarkReader, lesson_marks
from autograder.store.files import digest
from autograder.store.folder import CourseFolder
from autograder.store.reasons import Why
from autograder.store.results import Result, write_result
from autograder.store.times import TIMESTAMP
from course.files import replace_file


def keep_result(folder: CourseFolder, student: str, lesson: str, result: Result, basis: str) -> Result:
    result = replace(result, basis=basis, fingerprint=digest(basis, repr(result)))
    result = record_result(folder, student, lesson, result)
    (folder.autograded(student, lesson) / TIMESTAMP).unlink(missing_ok=True)
    write_result(folder.autograded(student, lesson), result)
    return result


class EarlyPages:
    """Writes each page while the workers grade on, so that `settle` finds few left to write on one core."""

    def __init__(self, folder: CourseFolder, lesson: str) -> None:
        self._reader, self._pages = MarkReader.open(folder, lesson), Pages(folder, lesson, [])

    def write(self, student: str) -> None:
        if student not in self._reader.teams:  # A group's pages depend on the work of all its members.
            with suppress(Exception):  # No page may hold up the marks. `settle` meets the fault again.
                self._pages.add(self._reader.regraded(student))


def settle(folder: CourseFolder, lesson: str) -> list[Mark]:
    """After any change to the marks: bring Formgrader's view of lateness, and the pages, up to date."""
    marks = lesson_marks(folder, lesson)
    tell_formgrader(folder, lesson, marks)
    Pages(folder, lesson, marks).refresh()
    return marks


def tell_formgrader(folder: CourseFolder, lesson: str, marks: list[Mark]) -> None:
    scored = [mark for mark in marks if mark.score is not None and Why.REMOVED not in mark.held_for]
    enter_lateness(folder, lesson, {mark.student: (mark.timing.handed_in, mark.penalty) for mark in scored})
    for mark in scored:
        # Formgrader calls a submission autograded only if this agrees with the one in submitted/.
        stamp, copy = (
            home(mark.student, lesson) / TIMESTAMP for home in (folder.submitted, folder.autograded)
        )
        if mark.timing.handed_in and stamp.is_file() and not (stamp.is_symlink() or copy.exists()):
            replace_file(copy, stamp.read_bytes())
