"""The files of release/<lesson>/, which hold nothing that gives an answer away."""

import re
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path

import nbformat

from autograder.errors import TeachError
from autograder.release.notebook import Generated
from autograder.store.config_files import slip
from autograder.store.files import read_files, read_lesson
from autograder.store.folder import CourseFolder
from course.checking import catalog
from course.files import replace_file
from course.notebooks.cells import cells_of
from course.notebooks.read import Notebook

_SECRET_MARKS = (b"BEGIN SOLUTION", b"BEGIN HIDDEN TESTS", b"BEGIN MARK SCHEME")
_OWN, _RECORD = Path(catalog.OWN_EXERCISES), Path(catalog.RECORDED_CHECKS)
MOST_RECORD_BYTES = 50_000_000


@dataclass(frozen=True)
class Handout:
    files: dict[Path, bytes]
    """By their paths inside release/<lesson>/."""
    withheld: tuple[Path, ...]
    """Files beside the master that look like copies of it, or of its exercises.py."""
    private: tuple[Path, ...]
    """Modules that are part of its exercises.py."""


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
    if not catalog.declares_exercises(notebook.parent):
        return read_files(notebook.parent)
    return beside(notebook, read_lesson(notebook)).files | {Path(notebook.name): notebook.read_bytes()}


def beside(notebook: Path, released: Notebook) -> Handout:
    """What may go out of the files beside a lesson's notebook, with a record in place of exercises.py."""
    files = read_files(notebook.parent)
    files = {path: content for path, content in files.items() if path not in (Path(notebook.name), _RECORD)}
    private: set[Path] = set()
    if declares := catalog.declares_exercises(notebook.parent):
        code = "\n".join(cell.source for cell in cells_of(released) if cell.kind == "code")
        private = _private_modules(files.pop(_OWN), code.encode(), files)
    withheld = tuple(path for path in files if gives_away(path, files[path], notebook))
    files = {path: content for path, content in files.items() if path not in {*withheld, *private}}
    record = {_RECORD: _record(notebook.parent)} if declares else {}
    return Handout(files | record, withheld, tuple(sorted(private)))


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


def gives_away(path: Path, content: bytes, master: Path) -> bool:
    """Backups and exports of the master hold its solutions. Those of exercises.py, and bytecode, do too."""
    is_copy = ".ipynb" in path.name or path.name == f"{master.stem}.pdf" or path.suffix == ".pyc"
    declares = catalog.DECLARATION in content and (b"course." in content or _OWN.stem in path.name)
    return is_copy or declares or any(mark in content for mark in _SECRET_MARKS)


def _private_modules(exercises: bytes, notebook: bytes, files: dict[Path, bytes]) -> set[Path]:
    """The modules that exercises.py imports, directly or not, and that the students' notebook does not."""

    def reached_from(text: bytes) -> set[Path]:
        found: set[Path] = set()
        unread = [text]
        while unread:
            lines = re.findall(rb"\b(?:from|import) ([\w., ]+)", unread.pop())
            names = {name.decode() for line in lines for name in re.findall(rb"\w+", line)}
            new = {p for p in files if p.suffix == ".py" and names & {p.stem, p.parts[0]}} - found
            found, unread = found | new, [*unread, *(files[path] for path in new)]
        return found

    return reached_from(exercises) - reached_from(notebook)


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
