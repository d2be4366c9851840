"""The files of release/<lesson>/, which hold nothing that gives an answer away."""

from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path

import nbformat

from autograder.errors import TeachError
from autograder.release.notebook import Generated
from autograder.store.config_files import slip
from autograder.store.files import read_files, read_lesson
from autograder.store.folder import CourseFolder
from autograder.store.private import gives_away, used_by_exercises, used_by_notebook
from course.checking import catalog
from course.checking.record_file import MOST_RECORD_BYTES, RefusedRecord
from course.files import replace_file
from course.notebooks.read import Notebook

_OWN, _RECORD = Path(catalog.OWN_EXERCISES), Path(catalog.RECORDED_CHECKS)


@dataclass(frozen=True)
class Handout:
    files: dict[Path, bytes]
    """By their paths inside release/<lesson>/."""
    withheld: tuple[Path, ...]
    """Files beside the master that look like copies of it, or of its exercises.py."""
    private: tuple[Path, ...]
    """Modules and data that only its exercises.py uses."""


def handout(folder: CourseFolder, generated: Generated) -> Handout:
    """The student's notebook, and whatever lies beside the master for it to use."""
    master = folder.master(generated.lesson)
    given = beside(master, generated.released)
    given.files[Path(master.name)] = (nbformat.writes(generated.released) + "\n").encode()
    return given


def released_files(folder: CourseFolder, lesson: str) -> dict[Path, bytes]:
    """What to hand out of a released lesson, by the paths inside its folder.

    An earlier version released exercises.py itself. It is recorded here, and stays in release/, since a
    change there would make the marks already given stale.
    """
    folder.require_released(lesson)
    notebook = folder.released(lesson)
    if catalog.declares_exercises(notebook.parent):
        return beside(notebook, read_lesson(notebook)).files | {Path(notebook.name): notebook.read_bytes()}
    files = read_files(notebook.parent)
    try:
        if _RECORD in files:
            catalog.in_record(files[_RECORD])
    except RefusedRecord as error:
        raise TeachError(
            f"release/{lesson}/{_RECORD} cannot be read: {error}. Run `ols-teach release {lesson}` first."
        ) from error
    return files


def without_verdicts(files: dict[Path, bytes]) -> list[str]:
    """The exercises of which, among these released files, `check` confirms only the form."""
    recorded = catalog.in_record(files[_RECORD]) if _RECORD in files else {}
    return [name for name, exercise in recorded.items() if not exercise.gives_verdicts]


def beside(notebook: Path, released: Notebook) -> Handout:
    """What may go out of the files beside a lesson's notebook, with a record in place of exercises.py."""
    files = read_files(notebook.parent)
    files = {path: content for path, content in files.items() if path not in (Path(notebook.name), _RECORD)}
    private = used_by_exercises(files) - used_by_notebook(released, files)
    if declares := catalog.declares_exercises(notebook.parent):
        del files[_OWN]
    withheld = tuple(path for path in files if gives_away(path, files[path], notebook))
    files = {path: content for path, content in files.items() if path not in {*withheld, *private}}
    record = {_RECORD: _record(notebook.parent)} if declares else {}
    return Handout(files | record, withheld, tuple(sorted(private - set(withheld))))


def publish(target: Path, files: dict[Path, bytes]) -> None:
    """Make `target` hold just `files`. No reader ever finds one of them half written."""
    old = read_files(target)
    for path, content in files.items():
        if old.get(path) != content:
            replace_file(target / path, content)
    for path in old.keys() - files.keys():
        (target / path).unlink()
    for path in list(target.rglob("*.pyc")):  # Python leaves it where exercises.py was once imported.
        path.unlink()


def _record(home: Path) -> bytes:
    try:
        catalog.load_own(home, afresh=True)
        with chdir(home):
            record = catalog.record_of(Path())
    except Exception as error:  # It is the instructor's own Python, and may raise anything.
        raise TeachError(f"{home.parent.name}/{home.name}: {slip(error, catalog.OWN_EXERCISES)}") from error
    if len(record) > MOST_RECORD_BYTES:
        raise TeachError(
            f"The cases and results of {home.name}'s {_OWN} come to {len(record) // 10**6} MB, and a "
            f"hand-out may hold {MOST_RECORD_BYTES // 10**6} MB of them. Make the cases fewer or smaller."
        )
    return record
