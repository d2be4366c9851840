"""Share the written answers out, and take the markers' marks in. Each function returns the lines to print."""

from collections.abc import Sequence
from pathlib import Path

from autograder.copies.steps import to_mark_together
from autograder.errors import TeachError
from autograder.grade.keep import settle
from autograder.gradebook.entering import ManualMark, enter_marks
from autograder.listing import counted, listing
from autograder.sheets.answers import written_answers
from autograder.sheets.review import review, settled
from autograder.sheets.workbook import (
    Entered,
    pictures_page,
    read_sheet,
    share,
    sheet_paths,
    standing_files,
    write_sheet,
)
from autograder.standing.marks import graded_marks, lesson_marks
from autograder.store.folder import CourseFolder


def sheets(folder: CourseFolder, lesson: str, markers: Sequence[str]) -> list[str]:
    answers = written_answers(folder, lesson, graded := graded_marks(folder, lesson))
    waiting = [answer for answer in answers if answer.cell.needs_marking]
    if not waiting:
        return [f"No written answer in {lesson} awaits a mark."]
    together = to_mark_together(folder, lesson, graded) if len(markers) > 1 else []
    shares, lines = share(waiting, sheet_paths(folder, lesson, markers), together), []
    try:
        for path, part in shares.items():
            write_sheet(part, path)
            lines.append(f"Wrote {counted(len(part), 'answer')} to {path.relative_to(folder.root)}.")
            if any(answer.has_pictures for answer in part):
                lines.append(f"  Some hold pictures: give the marker {pictures_page(path).name} with it.")
    except BaseException:
        # All or none: after a full disk, the next run would share the same answers out a second time.
        for path in shares:
            path.unlink(missing_ok=True)
            pictures_page(path).unlink(missing_ok=True)
        raise
    if together:
        lines.append(f"Work that looks alike has one marker: `ols-teach copies {lesson}` shows it.")
    return [*lines, f"When the columns mark and comment are filled in, run `ols-teach marks {lesson}`."]


def marks(folder: CourseFolder, lesson: str, named: Sequence[Path], *, overwrite: bool) -> list[str]:
    paths = named or standing_files(folder, lesson)
    if not paths:
        raise TeachError(f"There is no sheet in marking/{lesson}/. Make some with `ols-teach sheets`.")
    rows, unread = _read_all(paths)
    before = lesson_marks(folder, lesson)
    reviewed = review(rows, written_answers(folder, lesson, before), overwrite)
    entered = [
        ManualMark(c.answer.student, c.answer.question.name, c.mark, c.comment) for c in reviewed.changes
    ]
    enter_marks(folder, lesson, entered, unflag=settled(reviewed.changes, before))
    waiting = sum(
        cell.written and cell.needs_marking for mark in settle(folder, lesson) for cell in mark.cells
    )
    taken = sum(each.mark is not None for each in entered)
    read = len(paths) - len(unread)
    return [
        f"Took {counted(taken, 'mark')} from {counted(read, 'sheet')}; {waiting:,} still to mark.",
        *listing("Files that could not be read, and whose marks are not taken", unread),
        *listing("Conflicts, not imported (--overwrite lets a sheet beat the gradebook)", reviewed.conflicts),
        *listing("Rows that could not be taken", reviewed.faults),
    ]


def _read_all(paths: Sequence[Path]) -> tuple[list[Entered], list[str]]:
    """The rows, and why any file could not be read. One such file does not hold back the others."""
    rows, unread = [], []
    for path in paths:
        try:
            rows += read_sheet(path)
        except TeachError as error:
            unread.append(str(error))
    if len(unread) == len(paths):
        raise TeachError(" ".join(unread))
    return rows, unread
