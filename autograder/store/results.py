"""What grading found for one submission: `autograded/<student>/<lesson>/result.json`.

The gradebook holds the marks. This file holds what nbgrader has no column for: each verdict with
its named mistake, the repairs, and why a submission needs review or could not be read.
"""

import textwrap
from dataclasses import asdict, dataclass, field
from pathlib import Path

from autograder.store import formats
from autograder.store.migrations import result_from_format_1
from autograder.store.reasons import Reason, stored_reasons
from course.files import replace_file

RESULT_FILE = "result.json"
_MIGRATIONS = (result_from_format_1,)


@dataclass(frozen=True)
class Scored:
    """One automatically graded cell."""

    grade_id: str
    score: float
    max_score: float
    passed: bool
    attempted: bool
    headline: str
    detail: str = ""
    """Plain text for the student. It shows no hidden input and no hidden test."""
    exercise: str | None = None
    """The checked exercise, or None for a plain nbgrader test."""
    mistake: str | None = None
    behaviour: str | None = None
    exhibit: str = ""
    """The verdict's own HTML, such as a typeset derivation, to show in place of `detail`."""
    hidden: bool = False
    """It failed only in a part that the student cannot see."""
    statement: str = ""
    """A quiz's problem, in the student's own numbers. It and `solution`, and then `detail`, are Markdown."""
    solution: str = ""

    @property
    def name(self) -> str:
        return self.exercise or self.grade_id

    @property
    def message(self) -> str:
        return f"{self.headline}\n{textwrap.indent(self.detail, '  ')}".rstrip()


@dataclass(frozen=True)
class Result:
    unreadable: str | None = None
    """Why nothing could be graded. Such a submission has no score, which is not a zero."""
    file: str | None = None
    """The notebook that was graded, relative to the student's submitted folder."""
    tests: tuple[Scored, ...] = ()
    repairs: tuple[str, ...] = ()
    review: tuple[Reason, ...] = ()
    """Why a person should look. Any reason flags the notebook in the gradebook."""
    answers: dict[str, str] = field(default_factory=dict)
    """For each graded cell, a digest of the student's work that its mark rests on; empty for a blank."""
    submission: str = ""
    """`staleness.submission_digest` of what was graded."""
    basis: str = ""
    """`staleness.basis` of what it was graded against."""
    confined: bool = True
    fingerprint: str = ""
    """Also stands beside the marks in the gradebook, to show that the two come from the same grading."""

    @property
    def score(self) -> float:
        return sum(test.score for test in self.tests)

    @property
    def max_score(self) -> float:
        return sum(test.max_score for test in self.tests)


def write_result(autograded: Path, result: Result) -> None:
    record = asdict(result)
    for test in record["tests"]:
        if not test["statement"]:  # Only a quiz's record has these, so the format of all others stands.
            del test["statement"], test["solution"]
    replace_file(autograded / RESULT_FILE, formats.dump(record, _MIGRATIONS).encode())


def read_result(autograded: Path) -> Result | None:
    """The result kept in a submission's autograded folder, or None if it has no whole one."""
    path = autograded / RESULT_FILE
    try:
        stored = formats.load(path.read_bytes(), path, _MIGRATIONS)
        stored["tests"] = tuple(Scored(**test) for test in stored["tests"])
        stored |= {"repairs": tuple(stored["repairs"]), "review": stored_reasons(stored["review"])}
        return Result(**stored)
    except (FileNotFoundError, ValueError, TypeError, KeyError):
        return None
