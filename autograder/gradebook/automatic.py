"""Write one submission's automatic marks, in one transaction. Manual marks stay."""

from collections.abc import Iterable
from dataclasses import replace
from sqlite3 import Connection
from uuid import uuid4

from autograder.gradebook.connection import transaction
from autograder.store import formats
from autograder.store.folder import CourseFolder
from autograder.store.migrations import reasons_as_data
from autograder.store.reasons import Reason, Why, stored_reasons
from autograder.store.results import Result

_MIGRATIONS = (reasons_as_data,)
_ABOUT_A_MARK = (Why.ANSWER_CHANGED, Why.SCORE_CHANGED)
# What was graded is kept beside the marks, so that the two cannot come apart. nbgrader passes the table over.
_OUR_TABLE = (
    "CREATE TABLE IF NOT EXISTS ols_graded (notebook_id VARCHAR(32) PRIMARY KEY, record TEXT NOT NULL)"
)
_LESSON = """
    SELECT a.id, n.id FROM assignment a JOIN notebook n ON n.assignment_id = a.id
    WHERE a.name = ?1 AND n.name = ?1
"""
_SET_GRADE = """
    INSERT INTO grade (id, notebook_id, cell_id, auto_score, needs_manual_grade)
    VALUES (?1, ?2, ?3, ?4, ?4 IS NULL)
    ON CONFLICT (cell_id, notebook_id) DO UPDATE SET auto_score = ?4, needs_manual_grade =
        CASE WHEN ?5 THEN 1 WHEN manual_score IS NULL THEN ?4 IS NULL ELSE needs_manual_grade END
"""
_SET_COMMENT = """
    INSERT INTO comment (id, notebook_id, cell_id, auto_comment) VALUES (?1, ?2, ?3, ?4)
    ON CONFLICT (cell_id, notebook_id) DO UPDATE SET auto_comment = ?4
"""
_BY_HAND = """
    SELECT c.name, g.needs_manual_grade, g.auto_score, g.manual_score FROM base_cell c
    CROSS JOIN grade g ON g.cell_id = c.id AND g.notebook_id = ?
    WHERE c.notebook_id = ? AND (g.manual_score IS NOT NULL OR g.extra_credit)
"""
_HANDWORK = """
    SELECT 1 FROM grade WHERE notebook_id = ?1 AND (manual_score IS NOT NULL OR extra_credit)
    UNION SELECT 1 FROM comment WHERE notebook_id = ?1 AND manual_comment != ''
    UNION SELECT 1 FROM submitted_assignment WHERE id = ?2 AND extension IS NOT NULL
    UNION SELECT 1 FROM submitted_notebook WHERE assignment_id = ?2 AND id != ?1
"""


def record_result(folder: CourseFolder, student: str, lesson: str, result: Result) -> Result:
    """The result, with any reason for review that the gradebook adds."""
    with transaction(folder, writing=True) as db:
        db.execute(_OUR_TABLE)
        assignment, notebook = db.execute(_LESSON, (lesson,)).fetchone()
        db.execute("INSERT OR IGNORE INTO student (id) VALUES (?)", (student,))
        submission = _row(db, "submitted_assignment", assignment_id=assignment, student_id=student)
        row = _row(db, "submitted_notebook", notebook_id=notebook, assignment_id=submission)
        before = _record(db, row)
        if result.unreadable:
            _forget(db, submission, row, before)
            return result
        doubted = _doubted_marks(db, notebook, row, result, before)
        result = replace(result, review=(*result.review, *doubted))
        _write_cells(db, notebook, row, result, {reason.about for reason in doubted})
        _flag(db, row, result, before)
        _keep(db, row, {key: getattr(result, key) for key in before})
        return result


def graded_records(db: Connection, rows: Iterable[str]) -> dict[str, formats.Record]:
    """What the marks of each of these submissions were worked out from."""
    exists = db.execute("SELECT 1 FROM sqlite_master WHERE name = 'ols_graded'").fetchone()
    return {row: _record(db, row) for row in rows} if exists else {}


def _record(db: Connection, row: str) -> formats.Record:
    stored = db.execute("SELECT record FROM ols_graded WHERE notebook_id = ?", (row,)).fetchone()
    return (
        _loaded(stored[0]) if stored else {"answers": {}, "review": (), "submission": "", "fingerprint": ""}
    )


def _loaded(stored: str) -> formats.Record:
    record = formats.load(stored, "A record in gradebook.db", _MIGRATIONS)
    return record | {"review": stored_reasons(record["review"])}


def _keep(db: Connection, row: str, record: formats.Record) -> None:
    db.execute("INSERT OR REPLACE INTO ols_graded VALUES (?, ?)", (row, formats.dump(record, _MIGRATIONS)))


def _row(db: Connection, table: str, **key: str) -> str:
    (first, second), values = key, tuple(key.values())
    db.execute(
        f"INSERT OR IGNORE INTO {table} (id, {first}, {second}) VALUES (?, ?, ?)", (uuid4().hex, *values)
    )
    return db.execute(f"SELECT id FROM {table} WHERE {first} = ? AND {second} = ?", values).fetchone()[0]


def _doubted_marks(
    db: Connection, notebook: str, row: str, result: Result, before: formats.Record
) -> list[Reason]:
    """Marks by hand whose answer or automatic score has changed, now or since they were last looked at."""
    earlier = {reason.about: reason for reason in before["review"] if reason.why in _ABOUT_A_MARK}
    scores, doubted = {test.grade_id: test.score for test in result.tests}, []
    for name, unresolved, automatic, manual in db.execute(_BY_HAND, (row, notebook)):
        if before["answers"].get(name, result.answers.get(name)) != result.answers.get(name):
            cause = "the answer has changed since it was marked by hand"
            doubted.append(Reason(Why.ANSWER_CHANGED, f"{name}: {cause}", name))
        elif scores.get(name, automatic) not in (automatic, manual):
            cause = (
                f"marked by hand when its test gave {automatic or 0:g}, and now that gives {scores[name]:g}"
            )
            doubted.append(Reason(Why.SCORE_CHANGED, f"{name}: {cause}", name))
        elif unresolved and name in earlier:
            doubted.append(earlier[name])
    return doubted


def _write_cells(db: Connection, notebook: str, row: str, result: Result, doubted: set[str]) -> None:
    blank = {name for name, answer in result.answers.items() if not answer}
    scores = dict.fromkeys(blank, 0.0) | {test.grade_id: test.score for test in result.tests}
    cells = db.execute("SELECT id, name, type FROM base_cell WHERE notebook_id = ?", (notebook,)).fetchall()
    for cell, name, kind in cells:
        if kind != "SolutionCell":
            db.execute(_SET_GRADE, (uuid4().hex, row, cell, scores.get(name), name in doubted))
        if kind != "GradeCell":
            db.execute(_SET_COMMENT, (uuid4().hex, row, cell, "No response." if name in blank else None))


def _flag(db: Connection, row: str, result: Result, before: formats.Record) -> None:
    """A flag that the instructor has cleared stays cleared, and one of their own stays set."""
    seen = before["review"] if before["submission"] == result.submission else ()
    is_new = not {reason.key for reason in result.review} <= {reason.key for reason in seen}
    keep = bool(result.review or not before["review"])
    update = "UPDATE submitted_notebook SET flagged = ? OR (? AND coalesce(flagged, 0)) WHERE id = ?"
    db.execute(update, (is_new, keep, row))


def _forget(db: Connection, submission: str, row: str, before: formats.Record) -> None:
    """An earlier attempt's scores go, unless someone's work would go with them."""
    if db.execute(_HANDWORK, (row, submission)).fetchone():
        db.execute("UPDATE submitted_notebook SET flagged = 1 WHERE id = ?", (row,))
        _keep(
            db, row, before | {"fingerprint": "", "review": [*before["review"], Reason(Why.UNREADABLE, "")]}
        )
        return
    for table in ("grade", "comment", "ols_graded"):
        db.execute(f"DELETE FROM {table} WHERE notebook_id = ?", (row,))
    db.execute("DELETE FROM submitted_notebook WHERE id = ?", (row,))
    db.execute("DELETE FROM submitted_assignment WHERE id = ?", (submission,))
