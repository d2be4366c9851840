"""Write a lesson's feedback pages, only those that differ from the marks, and its report."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from autograder.listing import counted
from autograder.pages.feedback import feedback_page
from autograder.pages.outline import LessonOutline, read_outline
from autograder.pages.pictures import files_beside_answers
from autograder.pages.render import in_words
from autograder.pages.report import report_page, summarise
from autograder.standing.marks import Mark, graded_marks
from autograder.standing.members import with_members
from autograder.store.exchange import submit_tokens
from autograder.store.files import code_digest, digest, read_cells
from autograder.store.folder import CourseFolder
from course.files import replace_file


class Pages:
    """The feedback pages of one lesson."""

    def __init__(self, folder: CourseFolder, lesson: str, marks: Sequence[Mark]) -> None:
        folder.require_released(lesson)
        self._folder, self._lesson = folder, lesson
        self.marks = {mark.student: mark for mark in with_members(marks)}
        self._edition = digest(code_digest("autograder/pages"), folder.released(lesson).read_text("utf-8"))

    def refresh(self) -> int:
        """Return the number of pages written."""
        return sum(self._refresh(student) for student in self.marks)

    def add(self, mark: Mark) -> None:
        """Take in the new mark of a student who is in no group, and bring their page up to date."""
        self.marks[mark.student] = mark
        self._refresh(mark.student)

    def _refresh(self, student: str) -> bool:
        path = self._folder.feedback(student, self._lesson)
        if not self.has_page(student):
            path.unlink(missing_ok=True)
        elif not _bears(path, self._stamp(student)):
            self.copy_tokens(student)
            replace_file(path, self.page(student))
            return True
        return False

    def has_page(self, student: str) -> bool:
        return (
            self.marks[student].score is not None
            and self._folder.graded_notebook(self.marks[student].author, self._lesson).is_file()
        )

    def page(self, student: str) -> bytes:
        mark = self.marks[student]
        cells = read_cells(self._folder.graded_notebook(mark.author, self._lesson))
        beside = files_beside_answers(self._folder, mark.author, self._lesson, mark.result)
        return feedback_page(self._outline, mark, cells, beside.pictures, self._stamp(student))

    def copy_tokens(self, student: str) -> None:
        """nbgrader's own `release_feedback` looks for them beside the page."""
        target = self._folder.feedback(student, self._lesson).parent
        for name, content in submit_tokens(self._folder.submitted(student, self._lesson)).items():
            replace_file(target / name, content)

    @cached_property
    def _outline(self) -> LessonOutline:
        return read_outline(self._folder.released(self._lesson))

    def _stamp(self, student: str) -> str:
        """A digest of everything that the page is made from."""
        graded_at = self._folder.graded_notebook(self.marks[student].author, self._lesson).stat().st_mtime_ns
        return digest(self._edition, repr(self.marks[student]), str(graded_at))


def report(folder: CourseFolder, lesson: str, target: Path) -> list[str]:
    summary = summarise(marks := graded_marks(folder, lesson))
    replace_file(target, report_page(folder, lesson, summary, [f"{m.student} {m.name}" for m in marks]))
    commonest = [
        f"  {counted(len(group.marks), 'student')} on {group.example.name}: {in_words(group.example.mistake)}"
        for group in summary.named[:3]
        if group.example.mistake
    ]
    return [f"Wrote {target}, on {counted(summary.scored, 'submission')}.", *commonest]


def _bears(page: Path, stamp: str) -> bool:
    if not page.is_file():
        return False
    with page.open("rb") as file:
        return stamp.encode() in file.read(128)
