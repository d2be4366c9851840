"""The one answer to "is this stale?", for a release and for a mark.

A release notes its edition: the lesson's tests, and the installed code that judges them. Grading needs
both to be as they were, so no edit and no upgrade moves a mark until the instructor releases again.
A mark notes the work and the release that it rests on, and counts only while both are the current ones.
"""

import inspect
import re
import sys
from pathlib import Path
from typing import NamedTuple

from autograder.errors import TeachError
from autograder.store import formats
from autograder.store.files import code_digest, digest, files_beside, files_digest, files_in, read_lesson
from autograder.store.folder import CourseFolder
from autograder.store.reasons import Reason, Why
from autograder.store.results import Result
from course.files import replace_file
from course.notebooks.cells import Cell, cells_of
from course.secret import read_secret

_JUDGES = (
    *("course/checking", "course/derivations", "course/datasets", "course/notebooks"),
    *("course/centring.py", "autograder/grade", "autograder/sandbox"),
)
_QUIZ_JUDGES = ("course/quiz", *(f"course/problems/{name}.py" for name in ("keys", "forms", "typed")))


class Edition(NamedTuple):
    tests: str
    checks: str


def note_edition(folder: CourseFolder, lesson: str) -> None:
    replace_file(_edition_path(folder, lesson), formats.dump(_edition_now(folder, lesson)._asdict()).encode())


def require_current_release(folder: CourseFolder, lesson: str, *, in_gradebook: bool) -> None:
    """A lesson with no noted edition and no gradebook rows, as in a fresh clone, is taken as it is."""
    folder.require_released(lesson)
    noted, now = _noted_edition(folder, lesson), _edition_now(folder, lesson)
    master, released = (_marked(path) for path in (folder.master(lesson), folder.released(lesson)))
    if (noted and noted.tests != now.tests) or _weights(master) != _weights(released):
        raise TeachError(
            f"The tests of {lesson}, or the files beside them, have changed since its release. "
            f"Run `ols-teach release {lesson}` first."
        )
    if noted is None and not in_gradebook:
        note_edition(folder, lesson)
    elif noted != now:
        raise TeachError(
            f"The installed course checks {lesson} differently from the version that released it, so grading "
            f"now could move marks. Those already given stand. To grade the whole class with the new checks, "
            f"run `ols-teach release {lesson}` first."
        )


def basis(folder: CourseFolder, lesson: str, gradebook_cells: str) -> str:
    """A digest of all that the scores depend on, apart from the submission."""
    noted = _noted_edition(folder, lesson)
    if noted is None:  # Format 1 noted no edition, and its results hold this.
        return files_digest(files_in(folder.master(lesson).parent))
    released = files_digest(files_in(folder.released(lesson).parent))
    return digest(*noted, released, read_secret(folder.root) or "", gradebook_cells)


def submission_digest(submitted: Path) -> str:
    """Empty for a folder that cannot be read."""
    try:
        return files_digest(files_in(submitted, hidden=True))
    except OSError:
        return ""


def stale(result: Result | None, fingerprint: str, submitted: Path, current_basis: str) -> Reason | None:
    """Why the marks are not those of the work in `submitted`. `fingerprint` is the gradebook's."""
    if result is None:
        cause = "not graded"
    elif result.submission != submission_digest(submitted):
        cause = "the submission has changed"
    elif result.basis != current_basis:
        cause = "the lesson has changed"
    elif fingerprint != ("" if result.unreadable else result.fingerprint):
        cause = "the gradebook holds the marks of another grading"
    else:
        return None
    return Reason(Why.STALE, f"{cause}: run `ols-teach grade {submitted.name}`")


def _edition_path(folder: CourseFolder, lesson: str) -> Path:
    """Beside the released folder, since all that is in it goes to students."""
    return folder.released(lesson).parent.with_name(f".{lesson}.json")


def _noted_edition(folder: CourseFolder, lesson: str) -> Edition | None:
    path = _edition_path(folder, lesson)
    try:
        return Edition(**formats.load(path.read_bytes(), path))
    except (FileNotFoundError, ValueError, TypeError):
        return None


def _edition_now(folder: CourseFolder, lesson: str) -> Edition:
    cells = _marked(folder.master(lesson))
    tests = [cell.text for cell in cells if cell.is_test]
    beside = files_digest(files_beside(folder.master(lesson)))
    judges = (*_JUDGES, *_references(tests), *(_QUIZ_JUDGES if folder.is_quiz(lesson) else ()))
    return Edition(digest(*tests, repr(_weights(cells)), beside), code_digest(*judges))


def _marked(notebook: Path) -> list[Cell]:
    return [cell for cell in cells_of(read_lesson(notebook)) if cell.is_answer or cell.is_graded]


def _weights(cells: list[Cell]) -> dict[str, tuple[bool, float]]:
    return {cell.grade_id: (cell.is_answer, cell.points) for cell in cells}


def _references(tests: list[str]) -> list[str]:
    """The modules of course/exercises/ that declare what these tests name, and those that they import."""
    from course.checking import catalog

    words = set(re.findall(r"\w+", "\n".join(tests)))
    found = [name for name, lesson in catalog.modules().items() if words & {e.name for e in lesson.exercises}]
    for module in found:
        imported = re.findall(r"course\.exercises\.\w+", inspect.getsource(sys.modules[module]))
        found += set(imported) - set(found)
    return [f"{module.replace('.', '/')}.py" for module in sorted(found)]
