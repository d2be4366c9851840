"""A lesson's marks as the gradebook holds them, read in a few queries however large the class."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from autograder.errors import NotReleased
from autograder.gradebook.automatic import graded_records
from autograder.gradebook.connection import transaction
from autograder.store.files import digest
from autograder.store.folder import CourseFolder


@dataclass(frozen=True, slots=True)
class CellMark:
    name: str
    written: bool
    """A person marks it: a written answer, or one of nbgrader's tasks."""
    max_score: float
    auto_score: float | None = None
    manual_score: float | None = None
    extra_credit: float | None = None
    needs_marking: bool = True

    @property
    def score(self) -> float:
        given = self.auto_score if self.manual_score is None else self.manual_score
        return 0.0 if given is None else given + (self.extra_credit or 0)


@dataclass(frozen=True)
class RecordedSubmission:
    timestamp: datetime | None
    extension: timedelta
    flagged: bool
    fingerprint: str
    """`Result.fingerprint` of the grading that gave these marks. Empty if it was not ours, or gave none."""
    cells: tuple[CellMark, ...]
    comments: dict[str, str]


@dataclass(frozen=True)
class RecordedLesson:
    due: datetime | None
    cells: tuple[CellMark, ...]
    """Every cell that carries points, with no mark."""
    cells_digest: str
    """Changes when one of them is reweighted, removed or added, also if it is added back."""
    submissions: dict[str, RecordedSubmission]


@dataclass(frozen=True)
class RecordedStudent:
    name: str
    aliases: list[str]
    """The other ids that the instructor has given them with `nbgrader db student`."""


_NOTEBOOK = "SELECT n.id, a.duedate FROM notebook n JOIN assignment a ON a.id = n.assignment_id"
_CELLS = """
    SELECT c.id, c.name, coalesce(g.max_score, t.max_score),
        t.id IS NOT NULL OR g.cell_type = 'markdown' OR EXISTS (
            SELECT 1 FROM base_cell s
            WHERE s.name = c.name AND s.notebook_id = c.notebook_id AND s.type = 'SolutionCell')
    FROM base_cell c LEFT JOIN grade_cells g ON g.id = c.id LEFT JOIN task_cells t ON t.id = c.id
    WHERE c.notebook_id = :notebook AND c.type != 'SolutionCell' ORDER BY c.rowid
"""
_SUBMISSIONS = """
    SELECT n.id, a.student_id, a.timestamp, a.extension, n.flagged
    FROM submitted_notebook n JOIN submitted_assignment a ON a.id = n.assignment_id
    WHERE n.notebook_id = :notebook
"""
_GRADES = """
    SELECT g.notebook_id, g.cell_id, g.auto_score, g.manual_score, g.extra_credit, g.needs_manual_grade
    FROM base_cell c JOIN grade g ON g.cell_id = c.id WHERE c.notebook_id = :notebook
"""
_COMMENTS = """
    SELECT m.notebook_id, c.name, m.manual_comment
    FROM base_cell c JOIN comment m ON m.cell_id = c.id
    WHERE c.notebook_id = :notebook AND m.manual_comment != ''
"""
_ONE_STUDENT = """
    AND a.student_id = :student
    AND a.assignment_id = (SELECT assignment_id FROM notebook WHERE id = :notebook)
"""
# SQLAlchemy stores an interval as that long after this moment.
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def recorded_lesson(folder: CourseFolder, lesson: str, only: str | None = None) -> RecordedLesson:
    """With `only`, it holds no other student's submission, and takes no longer in a large class."""
    if not folder.gradebook.exists():
        raise NotReleased(lesson)
    with transaction(folder, writing=False) as db:
        found = db.execute(f"{_NOTEBOOK} WHERE a.name = ? AND n.name = ?", (lesson, lesson)).fetchone()
        if found is None:
            raise NotReleased(lesson)
        key, due = found
        values = {"notebook": key, "student": only}
        rows = db.execute(_SUBMISSIONS + _ONE_STUDENT if only else _SUBMISSIONS, values).fetchall()
        queries = [_CELLS, _GRADES, _COMMENTS]
        if only:
            values["row"] = rows[0][0] if rows else None
            queries[1:] = f"{_GRADES} AND g.notebook_id = :row", f"{_COMMENTS} AND m.notebook_id = :row"
        listed, given, remarks = (db.execute(query, values).fetchall() for query in queries)
        records = graded_records(db, (row for row, *_ in rows))
    fingerprints = {row: record["fingerprint"] for row, record in records.items()}
    cells = {key: CellMark(name, bool(written), most) for key, name, most, written in listed}
    grades: dict[str, dict[str, CellMark]] = defaultdict(lambda: dict(cells))
    for row, key, auto, manual, extra, unmarked in given:
        cell = cells[key]
        grades[row][key] = CellMark(
            cell.name, cell.written, cell.max_score, auto, manual, extra, bool(unmarked)
        )
    comments: dict[str, dict[str, str]] = defaultdict(dict)
    for row, name, comment in remarks:
        comments[row][name] = comment
    submissions = {
        student: RecordedSubmission(
            timestamp=_utc(timestamp),
            extension=(_utc(extension) or _EPOCH) - _EPOCH,
            flagged=bool(flagged),
            fingerprint=fingerprints.get(row, ""),
            cells=tuple(grades[row].values()),
            comments=comments[row],
        )
        for row, student, timestamp, extension, flagged in rows
    }
    return RecordedLesson(_utc(due), tuple(cells.values()), digest(repr(sorted(listed))), submissions)


def recorded_lessons(folder: CourseFolder) -> set[str]:
    query = "SELECT n.name FROM notebook n JOIN assignment a ON a.id = n.assignment_id AND a.name = n.name"
    return {name for (name,) in _rows(folder, query)}


def recorded_students(folder: CourseFolder) -> dict[str, RecordedStudent]:
    rows = _rows(folder, "SELECT id, last_name, first_name, lms_user_id, email FROM student")
    return {
        student: RecordedStudent(", ".join(filter(None, (last, first))), list(filter(None, aliases)))
        for student, last, first, *aliases in rows
    }


def _rows(folder: CourseFolder, query: str) -> list[Any]:
    if not folder.gradebook.exists():
        return []
    with transaction(folder, writing=False) as db:
        return db.execute(query).fetchall()


def _utc(stored: Any) -> datetime | None:
    return datetime.fromisoformat(stored).replace(tzinfo=UTC) if stored else None
