"""Make the plain pages: unpack what students get, run the lessons there, and write what they show."""

import tempfile
from collections.abc import Mapping
from pathlib import Path

from autograder.pages.render import render
from autograder.release.reading.running import with_outputs
from autograder.release.reading.showing import LessonPage, has_raised, has_widget
from autograder.store.files import read_files
from course import lessons
from course.files import replace_file
from course.workspace.outline import Track, outline_of

FONT = Path(__file__).with_name("font")


def write_plain_pages(site_files: Mapping[Path, bytes], target: Path) -> tuple[str, ...]:
    """Gives the names of the given cells that raised an error, as one does that needs an answer.

    The cells run with no master in reach, so no page shows what only a model solution could give.
    """
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch).resolve()
        for path, content in site_files.items():
            if path.parts[0] in ("course", "release"):
                replace_file(root / path, content)
        ran = with_outputs(root, [outline_of(path) for path in lessons.notebooks(root / "release")])
        site = {lesson.name: lesson for lesson in ran}
        pages = {
            Path(name, "index.html"): render(
                "reading-lesson.html",
                page=LessonPage(lesson, root / "release" / name, site),
                has_raised=has_raised,
                has_widget=has_widget,
            )
            for name, lesson in site.items()
        }
    tracks = {track: [lesson for lesson in ran if lesson.track is track] for track in Track}
    pages[Path("index.html")] = render("reading-contents.html", tracks=tracks)
    for path, content in (pages | read_files(FONT)).items():
        replace_file(target / path, content)
    return tuple(
        f"{cell.name} in {lesson.name}"
        for lesson in ran
        for cell in lesson.cells
        if has_raised(cell) and not cell.is_answer
    )
