"""Write scores into an LMS's own file of grades, and leave every other cell as it is."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from autograder.errors import TeachError
from autograder.export.grade_files import GradeColumn, GradeFile, Person
from autograder.export.matching import (
    Aliases,
    Matched,
    is_groups_row,
    match_column,
    match_students,
    titles,
    worksheet_lesson,
)
from autograder.listing import counted, listing, points
from autograder.spreadsheets import heading, number
from autograder.standing.groups import GROUPS_FILE
from autograder.standing.marks import Mark, Status

_EXCUSED = {"ex", "excused", "exempt", "n/a", "(read only)"}


class Policy(NamedTuple):
    zero_missing: bool = False
    drafts: bool = False
    """Whether to fill in the scores of what Moodle calls drafts."""


class Filled(NamedTuple):
    lines: list[str]
    pairs: list[tuple[Person, Mark]]


def fill(
    file: GradeFile,
    name: str,
    marks: Mapping[str, Sequence[Mark]],
    named: Mapping[str, str],
    aliases: Aliases,
    policy: Policy,
) -> Filled:
    """Change the file's rows in place. `named` maps lessons to columns."""
    lines = [f"Left out {counted(file.skipped, 'row')} above the headings."] if file.skipped else []
    pairs = []
    if file.system == "Moodle":
        columns = {worksheet_lesson(file, name, marks, aliases): file.columns[0]}
        if not any(person.worksheet.status for person in file.people):
            lines.append(
                "No status was found, so drafts and late work are not known. Download it in English."
            )
    else:
        columns = _columns(file, list(marks), named)
        unfound = [lesson for lesson in marks if lesson not in columns]
        lines += listing('No column has the lesson\'s name; name one with --column "LESSON=NAME"', unfound)
    for lesson, column in columns.items():
        matched = match_students(file, marks[lesson], aliases)
        pairs += matched.pairs
        lines += _fill_scores(file, column, matched, marks[lesson][0], policy)
        lines += _late(file, matched)
        lines += _fill_missing(column, matched, policy)
        lines += listing("Not in this file", matched.absent)
        lines += listing("Not filled in, since their row is in doubt", matched.doubtful)
        lines += listing(f"Perhaps a group's work: list its members in {GROUPS_FILE}", matched.unshared)
    return Filled(lines, pairs)


def _columns(file: GradeFile, lessons: list[str], named: Mapping[str, str]) -> dict[str, GradeColumn]:
    found = ((lesson, match_column(file, lesson, named.get(lesson))) for lesson in lessons)
    columns = {lesson: column for lesson, column in found if column}
    if not columns:
        raise TeachError(
            f"No column is named for {' or '.join(lessons)}. The file has: {titles(file)}. "
            f'Choose one with --column "{lessons[0]}=NAME".'
        )
    if len(set(columns.values())) < len(columns):
        raise TeachError("Two lessons would go into the same column. Give each its own with --column.")
    return columns


def _fill_scores(
    file: GradeFile, column: GradeColumn, matched: Matched, any_mark: Mark, policy: Policy
) -> list[str]:
    lesson, ours = any_mark.lesson, any_mark.max_score
    theirs, decimal_mark = _maximum(column), _decimal_mark(file, column)
    scale = theirs / ours if theirs and ours else 1
    filled, held, changed, capped = 0, [], [], []
    for person, mark in matched.pairs:
        old, who = person.cells[column.index].strip(), _whose(person, mark)
        if heading(old) in _EXCUSED:
            held.append(f"{who}: {old} in {file.system}")
        elif mark.status is not Status.GRADED or mark.score is None:
            held.append(f"{who}: {mark.status}, {mark.note}" + (f"; keeps {old}" if old else ""))
        elif person.worksheet.is_locked:
            held.append(f"{who}: the grade is locked in Moodle, and would be {points(mark.score * scale)}")
        elif person.worksheet.is_draft and not policy.drafts:
            held.append(f"{who}: only a draft in Moodle; --drafts fills in {points(mark.score * scale)}")
        else:
            score = mark.score * scale
            if file.system == "Moodle" and theirs and round(score, 2) > theirs:
                capped.append(f"{who}: {points(score)}")
                score = theirs
            new = points(score).replace(".", decimal_mark)
            if number(old) != number(new):
                person.cells[column.index] = new
                changed += [f"{who}: {old} → {new}"] if number(old) is not None else []
            filled += 1
    summary = f"{lesson}: {counted(filled, 'score')} in the column {column.title!r}"
    if scale != 1:
        summary += f", scaled from {points(ours)} points to {file.system}'s {points(theirs)}"
    elif not theirs:
        summary += f", out of {points(ours)}: the file gives no maximum to scale to"
    return [
        f"{summary}.",
        *listing("Changed", changed),
        *listing("Cut to the maximum, above which Moodle skips a grade", capped),
        *listing("Not filled in", held),
    ]


def _late(file: GradeFile, matched: Matched) -> list[str]:
    charged, uncharged = [], []
    for person, mark in matched.pairs:
        who, days = _whose(person, mark), counted(mark.timing.days_late, "day")
        if mark.penalty:
            charged.append(f"{who}: {days}, {points(mark.raw_score)} → {points(mark.score)}")
        elif mark.timing.late:
            uncharged.append(f"{who}: {days}" if mark.timing.days_late else who)
        elif person.worksheet.lateness and not mark.timing.extended:
            uncharged.append(f"{who}: {person.worksheet.lateness}")
    return [
        *listing("Late, with the penalty taken off", charged),
        *listing(f"Late, with any penalty left to {file.system}", uncharged),
    ]


def _fill_missing(column: GradeColumn, matched: Matched, policy: Policy) -> list[str]:
    # In any language, a status that collected work has is no sign that nothing came.
    of_work = {
        person.worksheet.status for person, _ in matched.pairs if not person.worksheet.says_nothing_came
    }
    uncollected, locked, missing = [], [], []
    for person in matched.without_work:
        row = person.worksheet
        if person.is_test_student or person.cells[column.index].strip():
            continue
        if row.has_work or (row.status and row.status in of_work):
            uncollected.append(person)
        elif row.is_locked:
            locked.append(person)
        else:
            missing.append(person)
    if not policy.zero_missing:
        title = "Missing, left blank; --zero-missing fills in 0"
    elif not matched.shows_who_is_missing:
        title = "Left blank, since the work listed below may be theirs"
    else:
        title = "Missing, given 0"
        for person in missing:
            person.cells[column.index] = "0"
    return [
        *listing("Submitted in Moodle but not collected, left blank", list(map(_who, uncollected))),
        *listing("Missing, but the grade is locked in Moodle", list(map(_who, locked))),
        *listing(title, list(map(_who, missing))),
    ]


def _maximum(column: GradeColumn) -> float | None:
    if not column.takes_points:
        raise TeachError(f"{column.title!r} does not show points. Set its primary display to Score.")
    spelt = column.maximum.strip()
    if spelt and (number(spelt) is None or re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", spelt)):
        raise TeachError(
            f"The maximum of {column.title!r}, {spelt!r}, is not plainly a number. Write it like 10 or 10.5."
        )
    return number(spelt)


def _decimal_mark(file: GradeFile, column: GradeColumn) -> str:
    graded = (person.cells[other.index] for other in [column, *file.columns] for person in file.people)
    for cell in (column.maximum, *(other.maximum for other in file.columns), *graded):
        if match := re.fullmatch(r"[0-9]+([.,])[0-9]+", cell.strip()):
            return match[1]
    return "," if file.table.separator == ";" else "."


def _whose(person: Person, mark: Mark) -> str:
    return f"{_who(person)} in {mark.who}" if is_groups_row(person, mark) else mark.who


def _who(person: Person) -> str:
    return f"{person.key} ({person.name})" if person.name else person.key
