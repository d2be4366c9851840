"""Each student's status, score and late penalty: what feedback, the report and the export all show."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from typing import Self

from autograder.errors import TeachError
from autograder.gradebook.reading import (
    CellMark,
    RecordedLesson,
    RecordedStudent,
    RecordedSubmission,
    recorded_lesson,
    recorded_students,
)
from autograder.standing.deadlines import Timing, penalty, timing
from autograder.standing.groups import Team, teams
from autograder.store import staleness
from autograder.store.folder import CourseFolder
from autograder.store.reasons import Reason, Why
from autograder.store.receipts import LMS_SOURCES, UNTIMED_SOURCES, Receipt, read_receipts
from autograder.store.results import Result, read_result
from autograder.store.settings import Settings, read_settings
from autograder.store.times import TIMESTAMP, UnclearTime, handed_in, receipt_time

_UNKNOWN = RecordedStudent("", [])


class Status(StrEnum):
    GRADED = "graded"
    NEEDS_REVIEW = "needs_review"
    MISSING = "missing"
    UNREADABLE = "unreadable"


@dataclass(frozen=True)
class Mark:
    """One student's standing in one lesson. With nothing graded, the scores are None, never 0."""

    student: str
    lesson: str
    name: str
    max_score: float
    status: Status = Status.MISSING
    reasons: tuple[Reason, ...] = ()
    """Why the status is not `graded`."""
    auto_score: float | None = None
    raw_score: float | None = None
    """With manual marks, before any late penalty."""
    penalty: float = 0.0
    timing: Timing = field(default_factory=Timing)
    cells: tuple[CellMark, ...] = ()
    """The cells that count. Written questions that the settings leave unscored are not among them."""
    comments: dict[str, str] = field(default_factory=dict)
    result: Result | None = None
    receipt: Receipt | None = None
    team: Team | None = None
    shared_from: str = ""
    """For a member who has the mark of work that another handed in: that other's id."""

    @property
    def author(self) -> str:
        """The id under which the work and its graded notebook stand."""
        return self.shared_from or self.student

    @property
    def is_account(self) -> bool:
        """Whether this is a group's own id in the LMS, and so no student."""
        return self.team is not None and self.student == self.team.account

    @property
    def note(self) -> str:
        return "; ".join(reason.text for reason in self.reasons)

    @property
    def held_for(self) -> set[Why]:
        return {reason.why for reason in self.reasons}

    @property
    def who(self) -> str:
        return f"{self.student} ({self.name})" if self.name not in self.student else self.student

    @property
    def score(self) -> float | None:
        return None if self.raw_score is None else max(self.raw_score - self.penalty, 0.0)


def lesson_marks(folder: CourseFolder, lesson: str, only: str | None = None) -> list[Mark]:
    """A mark for everyone in the course, by student id, or for `only` one of them."""
    reader = MarkReader.open(folder, lesson)
    together = reader.teams
    wanted = sorted(reader.names) if only is None else together[only].ids if only in together else [only]
    marks = {student: reader.mark(student) for student in wanted}
    for team in {mark.team for mark in marks.values() if mark.team}:
        marks |= _held_if_unlike(team, [marks[student] for student in team.ids])
    return [marks[only]] if only else list(marks.values())


def _held_if_unlike(team: Team, marks: list[Mark]) -> dict[str, Mark]:
    """One piece of work counts for a group, so several must have the same answers and the same marks."""
    handed_in = [mark for mark in marks if mark.status is not Status.MISSING]
    answers = [
        mark.result.answers if mark.result and Why.STALE not in mark.held_for else None for mark in handed_in
    ]
    scores = {mark.raw_score for mark in handed_in if mark.status is Status.GRADED}
    if any(each != answers[0] for each in answers):
        cause = "handed in work that is not all graded" if None in answers else "handed in different work"
    elif len(scores) > 1:
        cause = "have different marks for the same work"
    else:
        return {}
    who = " and ".join(mark.student for mark in handed_in)
    doubt = Reason(Why.GROUP, f"in {team.name}, {who} {cause}: leave one of them in submitted/", team.name)
    return {
        mark.student: replace(mark, status=Status.NEEDS_REVIEW, reasons=(*mark.reasons, doubt))
        for mark in handed_in
        if mark.status is not Status.UNREADABLE
    }


def graded_marks(folder: CourseFolder, lesson: str) -> list[Mark]:
    """The same, for a command that has nothing to do until some work has been graded."""
    marks = lesson_marks(folder, lesson)
    if all(mark.score is None for mark in marks):
        raise TeachError(f"No submission of {lesson} has been graded. Run `ols-teach grade {lesson}`.")
    return marks


@dataclass(frozen=True)
class MarkReader:
    """Each student's own mark. What the members of a group mean for each other is added by `lesson_marks`."""

    folder: CourseFolder
    lesson: str
    recorded: RecordedLesson
    settings: Settings
    basis: str
    present: set[str]
    """The students whose work stands in submitted/."""
    receipts: dict[str, Receipt]
    teams: dict[str, Team]
    names: dict[str, str]

    @classmethod
    def open(cls, folder: CourseFolder, lesson: str) -> Self:
        recorded, settings = recorded_lesson(folder, lesson), read_settings(folder, lesson)
        known = dict.fromkeys(folder.submitters(), _UNKNOWN) | recorded_students(folder)
        present = {student for student in known if folder.submitted(student, lesson).is_dir()}
        basis, receipts = (
            staleness.basis(folder, lesson, recorded.cells_digest),
            read_receipts(folder, lesson),
        )
        together = teams(folder, lesson, known, receipts)
        names = dict.fromkeys(together, "") | {student: each.name for student, each in known.items()}
        return cls(folder, lesson, recorded, settings, basis, present, receipts, together, names)

    def regraded(self, student: str) -> Mark:
        """The mark of one who has been graded since this reader was opened."""
        return replace(self, recorded=recorded_lesson(self.folder, self.lesson, student)).mark(student)

    def mark(self, student: str) -> Mark:
        row, submitted = self.recorded.submissions.get(student), self.folder.submitted(student, self.lesson)
        receipt, team = self.receipts.get(student), self.teams.get(student)
        result = read_result(self.folder.autograded(student, self.lesson))
        most = sum(cell.max_score for cell in self._counted(self.recorded.cells))
        name = self.names[student] or (receipt.name if receipt else "")
        mark = Mark(student, self.lesson, name, most, receipt=receipt, team=team)
        if student in self.present:
            outdated = staleness.stale(result, row.fingerprint if row else "", submitted, self.basis)
        else:
            outdated = Reason(Why.REMOVED, "their graded work is no longer in submitted/")
            # Work that stood under the wrong student stops counting for them once it is moved. With all
            # of it gone the lesson may have been archived, or the folder copied for another term.
            if self.present or not (row or result):
                return replace(mark, reasons=(outdated,) if row or result else ())
        mark = self._timed(replace(mark, result=result), row)
        if result and result.unreadable:
            mark = replace(
                mark, status=Status.UNREADABLE, reasons=(Reason(Why.UNREADABLE, result.unreadable),)
            )
        elif row:
            mark = self._scored(mark, row)
        return replace(mark, status=Status.NEEDS_REVIEW, reasons=(outdated,)) if outdated else mark

    def _timed(self, mark: Mark, row: RecordedSubmission | None) -> Mark:
        due, settings = self.recorded.due, self.settings
        # An extension never shortens the time, also when the due time has since been moved past it.
        dues = [self._extension(student) for student in (mark.team.ids if mark.team else [mark.student])]
        own_due = max(filter(None, [due, *dues]), default=None)
        time = row.timestamp if row else receipt_time(mark.receipt, settings.time_zone)
        try:
            if row and mark.student in self.present:
                submitted = self.folder.submitted(mark.student, self.lesson)
                time = handed_in(submitted, mark.receipt, settings.time_zone)
        except UnclearTime as error:
            doubt = Reason(Why.TIME, f"{TIMESTAMP}: {error}")
            time, mark = None, replace(mark, reasons=(doubt,) if own_due else ())
        source = mark.receipt.source if mark.receipt else ""
        should_have_time = source in LMS_SOURCES and source not in UNTIMED_SOURCES
        if should_have_time and not (time or mark.reasons) and own_due and settings.late_percent_per_day:
            advice = f"write it in {TIMESTAMP} beside the work" if settings.time_zone else "set time_zone"
            mark = replace(mark, reasons=(Reason(Why.TIME, f"the time of hand-in is not known: {advice}"),))
        called_late = bool(mark.receipt and mark.receipt.late)
        return replace(mark, timing=timing(time, own_due, called_late, settings, extended=own_due != due))

    def _extension(self, student: str) -> datetime | None:
        """The later of one given with `due` and one given in Formgrader."""
        due, row = self.recorded.due, self.recorded.submissions.get(student)
        given = [due + row.extension if due and row else None, self.settings.extensions.get(student)]
        return max(filter(None, given), default=None)

    def _scored(self, mark: Mark, row: RecordedSubmission) -> Mark:
        cells, reasons = self._counted(row.cells), list(mark.reasons)
        raw_score = sum(cell.score for cell in cells)
        if unmarked := [cell.name for cell in cells if cell.needs_marking]:
            reasons.append(Reason(Why.TO_MARK, f"to mark: {', '.join(unmarked)}"))
        if row.flagged:
            reasons += (mark.result and mark.result.review) or [Reason(Why.FLAGGED, "flagged in Formgrader")]
        return replace(
            mark,
            status=Status.NEEDS_REVIEW if reasons else Status.GRADED,
            reasons=tuple(reasons),
            auto_score=sum(cell.auto_score or 0.0 for cell in cells),
            raw_score=raw_score,
            penalty=penalty(raw_score, mark.timing.days_late, self.settings),
            cells=cells,
            comments=row.comments,
        )

    def _counted(self, cells: tuple[CellMark, ...]) -> tuple[CellMark, ...]:
        return cells if self.settings.score_written else tuple(cell for cell in cells if not cell.written)
