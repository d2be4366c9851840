"""The zip that Gradescope builds an autograder from."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import autograder
import course
from autograder.gradebook.reading import recorded_lessons
from autograder.requirements import pinned
from autograder.store.files import read_files, zipped
from autograder.store.folder import CourseFolder
from autograder.store.staleness import require_current_release
from course.files import replace_file
from course.secret import SECRET_FILE

JOB_FILE = "job.json"
COURSE_FOLDER = "lesson"
_SCRIPTS = ("setup.sh", "run_autograder")


@dataclass(frozen=True)
class GradescopeJob:
    lesson: str
    visibility: str
    confined: bool
    memory: int
    """What Gradescope gives the whole run, in MB."""


def build(folder: CourseFolder, job: GradescopeJob, target: Path) -> None:
    require_current_release(folder, job.lesson, in_gradebook=job.lesson in recorded_lessons(folder))
    # Read as text, a script has Unix's line ends on Windows too.
    texts = {name: Path(__file__).with_name(name).read_text("utf-8") for name in _SCRIPTS} | {
        JOB_FILE: json.dumps(asdict(job)),
        f"{COURSE_FOLDER}/{SECRET_FILE}": f"{folder.secret()}\n",
    }
    files = {Path(name): text.encode() for name, text in texts.items()} | pinned(folder.root)
    for package in (course, autograder):
        files |= read_files(Path(package.__path__[0]), Path("engine", package.__name__))
    for home in (folder.master(job.lesson).parent, folder.released(job.lesson).parent):
        files |= read_files(home, COURSE_FOLDER / home.relative_to(folder.root))
    replace_file(target, zipped(files, executable=list(map(Path, _SCRIPTS))))
