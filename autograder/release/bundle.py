"""One zip for an LMS: released lessons, each with its own copy of course/, and a guide for students."""

from pathlib import Path

from autograder.pages.render import render
from autograder.release.links import linking_only_to
from autograder.release.package import course_files
from autograder.release.publish import released_files
from autograder.requirements import requirements
from autograder.store.files import zipped
from autograder.store.folder import CourseFolder
from autograder.store.settings import read_settings
from course.files import replace_file

TOP = Path("least-squares")
GUIDE = "START-HERE.html"
STUDENT_PACKAGES = {
    "anywidget",
    "fsrs",
    "ipywidgets",
    "jupyterlab",
    "matplotlib",
    "numpy",
    "pandas",
    "python-calamine",
    "scipy",
    # These two are named only to keep an Intel Mac on versions that have wheels.
    "argon2-cffi-bindings",
    "nbconvert",
}


def bundle(folder: CourseFolder, lessons: list[str], target: Path) -> None:
    """Only release/ is read, so no solution, hidden test or secret can get in.

    A notebook imports the course/ beside it with nothing installed, in JupyterLab, Colab or an editor.
    """
    needed = "".join(f"{each}\n" for each in requirements() if each.name in STUDENT_PACKAGES)
    site = read_settings(folder, lessons[0]).site
    files = {
        TOP / GUIDE: render("guide.html", top=TOP, lessons=lessons, zip_name=target.name, site=site),
        TOP / "requirements.txt": needed.encode(),
    }
    for lesson in lessons:
        # The same in every zip that has this lesson, so that one can be unpacked over another.
        package = {"course" / path: content for path, content in course_files(folder, [lesson]).items()}
        given = lesson_files(folder, lesson, lessons)
        files |= {TOP / lesson / path: content for path, content in (given | package).items()}
    replace_file(target, zipped(files))


def lesson_files(folder: CourseFolder, lesson: str, lessons: list[str]) -> dict[Path, bytes]:
    """What goes out of one of `lessons`, by the paths inside its folder."""
    given, notebook = released_files(folder, lesson), folder.released(lesson)
    return given | {Path(notebook.name): linking_only_to(lessons, notebook.read_text("utf-8")).encode()}
