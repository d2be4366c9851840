"""Grade the one submission in Gradescope's folder, and write `results/results.json`."""

import json
import re
import stat
import sys
import traceback
from contextlib import suppress
from pathlib import Path

from autograder.errors import TeachError
from autograder.grade.gradescope.build import COURSE_FOLDER, JOB_FILE, GradescopeJob
from autograder.grade.submission import Grader, sandbox_for
from autograder.sandbox.limits import MB, TimeLimits
from autograder.sandbox.means import Means
from autograder.sandbox.parent.choice import NotConfined
from autograder.sandbox.parent.process import SandboxError
from autograder.store.folder import CourseFolder
from autograder.store.results import Result, Scored
from course.files import replace_file

_OUR_OWN_MB = 320
"""For this process and the fork server. A student's process may have the rest."""
_NO_MARK = "Nothing was graded, and this 0 is no mark. Please tell your instructor."
_OPEN_TO_STUDENTS = ("environment", "python", "source")


def main(home: Path) -> None:
    try:
        job = GradescopeJob(**json.loads((home / "source" / JOB_FILE).read_bytes()))
        report = results(_grade_as_safely_as_asked(home, job), job.visibility)
    except Exception as error:
        report = _failure(error)
    replace_file(home / "results/results.json", json.dumps(report, indent=1).encode())


def _grade_as_safely_as_asked(home: Path, job: GradescopeJob) -> Result:
    _limit_memory(job.memory)
    try:
        return _grade(home, job, confined=True)
    except NotConfined as error:
        if job.confined:
            raise
        print(f"Grading unconfined, since {error.cause}.", file=sys.stderr)
    return _grade(home, job, confined=False)


def _grade(home: Path, job: GradescopeJob, *, confined: bool) -> Result:
    folder = CourseFolder(home / "source" / COURSE_FOLDER)
    with sandbox_for(folder, job.lesson, confined=confined) as sandbox:
        if sandbox.means is Means.SEPARATE_USER:
            _shut_out_other_users(home, folder)
        grader = Grader.open(folder, job.lesson, sandbox, TimeLimits())
        return grader.grade(home / "submission", grader.survey()).result


def _limit_memory(total: int) -> None:
    """Students' processes inherit this, so a greedy answer meets MemoryError before the run is killed."""
    import resource  # Windows has none, and can still use `results`.

    ceiling = resource.getrlimit(resource.RLIMIT_DATA)[1]
    with suppress(ValueError):  # The ceiling is lower still.
        resource.setrlimit(resource.RLIMIT_DATA, ((total - _OUR_OWN_MB) * MB, ceiling))


def _shut_out_other_users(home: Path, folder: CourseFolder) -> None:
    """This takes in the results, and the metadata, which holds the hidden results of earlier submissions."""
    beside = (path for path in home.iterdir() if path.name not in _OPEN_TO_STUDENTS and not path.is_symlink())
    for path in (*beside, folder.root, home / "source/engine/course/exercises"):
        path.chmod(path.stat().st_mode & ~stat.S_IRWXO)


def _failure(error: Exception) -> dict[str, object]:
    """The student is told only what cannot quote a solution or a hidden test. The instructor sees all."""
    details = "".join(traceback.format_exception(error))
    if isinstance(error, NotConfined):
        cause = f"students' code cannot be confined here: {error.cause}"
        details = (
            f"{cause}.\nA zip built with `ols-teach gradescope --unconfined` grades all the same. "
            "A student's code can then read the solutions and write its own score."
        )
    elif isinstance(error, SandboxError | OSError):
        cause = str(error)
    elif isinstance(error, MemoryError):
        cause = "memory ran short. If your notebook is very large, clear its outputs and submit it again."
    elif isinstance(error, TeachError):
        cause = "the lesson itself does not run to full marks on this machine"
    else:
        cause = f"the grader met with {type(error).__name__}"
    return {
        "score": 0,
        "output": f"{_NO_MARK} The cause: {cause}",
        "output_format": "text",
        "visibility": "visible",
        "tests": [
            {"name": "For the instructor", "output": details, "output_format": "text", "visibility": "hidden"}
        ],
    }


def results(result: Result, visibility: str) -> dict[str, object]:
    if result.unreadable:
        # Gradescope has no result without a score. The student sees the cause at once, and can submit again.
        cause = f"Nothing was graded, so please submit again. The cause: {result.unreadable}"
        return {"score": 0, "output": cause, "output_format": "text", "visibility": "visible"}
    tests = [
        {
            "name": test.name,
            "score": test.score,
            "max_score": test.max_score,
            "status": "passed" if test.passed else "failed",
            "output": _in_text(test),
            "output_format": "text",
            "visibility": visibility,
        }
        for test in result.tests
    ]
    notes = [*result.repairs, *(f"For your instructor to look at: {reason.text}" for reason in result.review)]
    return {
        "score": result.score,
        "output": "\n".join(notes),
        "output_format": "text",
        "visibility": visibility,
        "tests": tests,
    }


def _in_text(test: Scored) -> str:
    statement = re.sub(r"!(\[.*\])\(data:.*\)", r"\1", test.statement)
    return "\n\n".join(filter(None, [statement, test.message, test.solution]))


if __name__ == "__main__":
    main(Path.cwd())
