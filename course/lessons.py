"""Where the lessons that came with this package are, and which one a person means."""

import os
from collections.abc import Collection
from pathlib import Path

from course.misspelling import closest

_BESIDE = Path(__file__).resolve().parent.parent


def home() -> Path:
    """The wheel's folder of lessons or, in a checkout or a hand-out, the folder that holds course/."""
    installed = _BESIDE / "ols_course_lessons"
    return installed if installed.is_dir() else _BESIDE


def released() -> Path | None:
    """The notebooks that a learner works in."""
    return _folder("release")


def masters() -> Path | None:
    """The notebooks with model solutions. A class is handed course/ without them."""
    return _folder("source")


def _folder(name: str) -> Path | None:
    # On a shared machine the masters are closed to students.
    path = home() / name
    return path if path.is_dir() and os.access(path, os.R_OK | os.X_OK) else None


def notebooks(folder: Path) -> list[Path]:
    """The lessons in release/ or source/, in order."""
    paths = (lesson / f"{lesson.name}.ipynb" for lesson in folder.iterdir())
    return sorted(path for path in paths if path.is_file())


def named(typed: str, lessons: Collection[str]) -> str:
    """The lesson that a person means by its name, its path or its number. Raises LookupError, with advice."""
    name = Path(typed).name.removesuffix(".ipynb")
    numbered = [lesson for lesson in lessons if lesson.partition("-")[0] == name.zfill(2)]
    if name in lessons or len(numbered) == 1:
        return name if name in lessons else numbered[0]
    close = closest(name, lessons, likeness=0.5)
    advice = f"Did you mean {close}?" if close else f"The lessons are: {', '.join(lessons) or 'none'}."
    raise LookupError(f"There is no lesson {typed!r}. {advice}")
