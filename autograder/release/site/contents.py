"""What a site holds of the course: course/, and the lessons laid out as in a checkout."""

from dataclasses import dataclass
from pathlib import Path

import course
from autograder.release.bundle import lesson_files
from autograder.release.package import course_files
from autograder.store.files import read_files
from autograder.store.folder import CourseFolder
from course import lessons


@dataclass(frozen=True)
class SiteContents:
    files: dict[Path, bytes]
    is_for_class: bool


def whole_course() -> SiteContents:
    """For a self-learner, who may ask for the model solutions."""
    files = read_files(Path(course.__path__[0]), Path("course"))
    for name in ("release", "source"):
        files |= read_files(lessons.home() / name, Path(name))
    return SiteContents(files, is_for_class=False)


def for_class(folder: CourseFolder, given: list[str]) -> SiteContents:
    """What a hand-out of the same lessons holds, and no more."""
    files = {"course" / path: content for path, content in course_files(folder, given).items()}
    for lesson in given:
        beside = lesson_files(folder, lesson, given)
        files |= {Path("release", lesson, path): content for path, content in beside.items()}
    return SiteContents(files, is_for_class=True)
