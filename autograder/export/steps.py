"""Write the grades as a table of our own, or into the LMS's. Each function returns the lines to print."""

from pathlib import Path

from autograder.errors import TeachError
from autograder.export.filling import Policy, fill
from autograder.export.grade_files import read_grade_file
from autograder.export.participants import note_participants
from autograder.export.plain import plain_table, summary
from autograder.gradebook.reading import recorded_lessons, recorded_students
from autograder.listing import listing
from autograder.standing.groups import GROUPS_FILE
from autograder.standing.marks import Mark, Status, lesson_marks
from autograder.standing.members import with_members
from autograder.store.folder import CourseFolder

Marks = dict[str, list[Mark]]


def export(
    folder: CourseFolder, lessons: list[str], output: Path, *, zero_missing: bool, by_exercise: bool
) -> list[str]:
    marks = {
        lesson: [mark for mark in each if not mark.is_account]
        for lesson, each in _marks(folder, lessons).items()
    }
    collected = _collected(marks)
    everything = [mark for lesson in marks for mark in marks[lesson]]
    plain_table(everything, set(collected) if zero_missing else set(), by_exercise).write(output)
    known = {*folder.submitters(), *recorded_students(folder)}
    strangers = sorted({mark.student for mark in everything} - known)
    return [
        *(line for lesson in collected for line in summary(lesson, marks[lesson])),
        *listing(f"Known only from {GROUPS_FILE}, so check their spelling", strangers),
    ]


def export_into(
    folder: CourseFolder,
    lessons: list[str],
    into: Path,
    output: Path,
    *,
    columns: list[str],
    policy: Policy,
) -> list[str]:
    marks = _collected(_marks(folder, lessons))
    if not marks:
        raise TeachError("Nothing has been collected, so there are no grades to fill in.")
    file, named = read_grade_file(into), _named_columns(columns, folder, list(marks))
    aliases = {student: known.aliases for student, known in recorded_students(folder).items()}
    lines, pairs = fill(file, into.name, marks, named, aliases, policy)
    file.table.write(output)
    if file.system == "Moodle":
        note_participants(folder, pairs)
    return lines


def _marks(folder: CourseFolder, chosen: list[str]) -> Marks:
    lessons = chosen or sorted(recorded_lessons(folder).intersection(folder.lessons()))
    return {lesson: with_members(lesson_marks(folder, lesson)) for lesson in lessons}


def _collected(marks: Marks) -> Marks:
    """A lesson that nobody has handed in is still to come, and nobody has missed it."""
    return {name: each for name, each in marks.items() if any(m.status is not Status.MISSING for m in each)}


def _named_columns(typed: list[str], folder: CourseFolder, lessons: list[str]) -> dict[str, str]:
    named = {}
    for option in typed:
        lesson, equals, name = option.partition("=")
        if not equals and len(lessons) > 1:
            raise TeachError(f'Say whose column that is: --column "{lessons[0]}={option}".')
        named[folder.lesson(lesson) if equals else lessons[0]] = name if equals else option
    return named
