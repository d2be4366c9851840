"""Look for every sign in a lesson's work, list the groups, and write them side by side."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from autograder.copies import pasted_code, quiz_papers, wording, wrong_code
from autograder.copies.findings import Finding, LookAlikes, connected, grouped
from autograder.copies.work import ClassWork, read_class
from autograder.listing import counted, listing, printable
from autograder.pages.render import render
from autograder.standing.marks import Mark, Status, graded_marks, lesson_marks
from autograder.store.folder import CourseFolder
from autograder.store.reasons import Why
from course.files import replace_file

SIGNS: tuple[Callable[[ClassWork], Iterable[Finding]], ...] = (
    wording.model_answer_pasted,
    wording.written_alike,
    wording.comments_alike,
    pasted_code.model_solution_pasted,
    pasted_code.reference_pasted,
    pasted_code.reference_called,
    wrong_code.wrong_alike,
    quiz_papers.id_shared,
    quiz_papers.answers_fit_another,
)


def copies(folder: CourseFolder, lesson: str, target: Path) -> list[str]:
    """Return the lines to print."""
    marks = graded_marks(folder, lesson)
    everyone = read_class(folder, lesson, marks)
    groups = look_alikes(everyone)
    replace_file(target, render("copies.html", everyone=everyone, groups=groups))
    found = f"{counted(len(groups), 'item')} to look at" if groups else "nothing to look at"
    return [
        *(line for number, group in enumerate(groups, start=1) for line in _lines(number, group)),
        *listing("Not compared as they stand, since they are unreadable or await `grade`", _missed(marks)),
        f"{lesson}: {found} among {counted(len(everyone.works), 'submission')}. Wrote {target}.",
        *(["Likeness is a reason to look, and proves nothing. No mark has changed."] if groups else []),
    ]


def look_alikes(everyone: ClassWork) -> list[LookAlikes]:
    return grouped(finding for sign in SIGNS for finding in sign(everyone))


def shared_ids(folder: CourseFolder, lesson: str) -> list[str]:
    """The lines to print, and none if every id stands in one submission."""
    groups = grouped(quiz_papers.id_shared(read_class(folder, lesson, lesson_marks(folder, lesson))))
    title = f"The same quiz id stands in several submissions, as `ols-teach copies {lesson}` shows"
    return listing(title, [", ".join(work.mark.who for work in group.works) for group in groups])


def to_mark_together(folder: CourseFolder, lesson: str, marks: Sequence[Mark]) -> list[set[str]]:
    """Student ids. Groups that have a student in common are joined."""
    groups = look_alikes(read_class(folder, lesson, marks))
    return connected([work.mark.student for work in group.works] for group in groups if len(group.works) > 1)


def _lines(number: int, group: LookAlikes) -> list[str]:
    places: dict[str, dict[str, None]] = {}
    for finding in group.findings:
        places.setdefault(finding.what, {})[finding.where] = None
    heading = f"Item {number}: {', '.join(work.mark.who for work in group.works)}"
    return [*map(printable, [heading, *(f"  {', '.join(where)}: {what}" for what, where in places.items())])]


def _missed(marks: Sequence[Mark]) -> list[str]:
    handed_in = (mark for mark in marks if mark.status is not Status.MISSING)
    return [mark.who for mark in handed_in if mark.score is None or Why.STALE in mark.held_for]
