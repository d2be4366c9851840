"""`init`: a new course folder."""

import re
from pathlib import Path

import tomlkit
from tomlkit.exceptions import TOMLKitError

from autograder.errors import TeachError
from autograder.store import settings
from autograder.store.config_files import CONFIG_FILE, OWN_SETTINGS_FILE, is_config_edited, write_config
from autograder.store.files import read_files
from autograder.store.folder import CourseFolder
from autograder.store.originals import original, read_originals, shipped_course, write_originals
from course.files import replace_file
from course.secret import SECRET_FILE

_GITIGNORE = f"""\
# Students' work, their marks and the seed of the hidden cases stay out of version control.
/submitted/
/autograded/
/feedback/
/reports/
/marking/
gradebook.db*
{SECRET_FILE}
*.csv
!/source/**/*.csv
!/release/**/*.csv
*.zip
.ipynb_checkpoints/
__pycache__/
"""
_GITATTRIBUTES = """\
# Git for Windows would change line ends, and `grade` would take that for a change to the lessons.
/source/** -text
/release/** -text
"""


def init(root: Path, earlier: Path | None = None) -> CourseFolder:
    """With the lessons of the package, or with the lessons and settings of an earlier term's folder."""
    taken = [name for name in ("source", CONFIG_FILE, settings.SETTINGS_FILE) if (root / name).exists()]
    if taken:
        raise TeachError(f"{root} already holds {taken[0]}, so nothing was changed. Name a new folder.")
    model = _earlier_course(earlier) if earlier else shipped_course()
    # Contents alone: an installed package may be read-only, and these are for editing.
    files = read_files(model.root / "source", Path("source"))
    # Last term's ids would get last term's numbers, whose solutions the students have.
    files = {path: content for path, content in files.items() if not model.is_quiz(path.parts[1])}
    files[Path(settings.SETTINGS_FILE)] = settings.TEMPLATE.encode()
    if earlier:
        files |= _own_settings(model)
        originals = read_originals(model)
    else:
        originals = {lesson: original(model.master(lesson)) for lesson in model.lessons()}

    # It will hold solutions and marks, which other accounts on the machine must not read.
    root.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_config(folder := CourseFolder(root))
    write_originals(folder, originals)
    for path, content in files.items():
        replace_file(root / path, content)
    for name, rules in {".gitignore": _GITIGNORE, ".gitattributes": _GITATTRIBUTES}.items():
        with (root / name).open("a", encoding="utf-8", newline="") as file:
            file.write(("\n" if file.tell() else "") + rules)
    for name in ("source", "submitted"):
        (root / name).mkdir(exist_ok=True)
    folder.secret()
    return folder


def left_behind(earlier: Path) -> list[str]:
    old = CourseFolder(earlier)
    quizzes = filter(old.is_quiz, old.lessons())
    return [
        f"{each} was left behind. Make it again with `ols-teach quiz`, for new numbers." for each in quizzes
    ]


def cautions(folder: CourseFolder) -> list[str]:
    if not re.search(r"\[[^/\\]+\]", str(folder.root.resolve())):
        return []
    return [
        "nbgrader takes the [ ] in this folder's path for a pattern, so Formgrader and nbgrader's own "
        "commands will find no lesson here. Rename or move the folder before you mark."
    ]


def _earlier_course(root: Path) -> CourseFolder:
    if not (root / "source").is_dir():
        raise TeachError(f"{root} is not a course folder: it has no source/.")
    return CourseFolder(root)


def _own_settings(earlier: CourseFolder) -> dict[Path, bytes]:
    names = [OWN_SETTINGS_FILE, "requirements.txt", *[CONFIG_FILE] * is_config_edited(earlier)]
    kept = {Path(name): path.read_bytes() for name in names if (path := earlier.root / name).is_file()}
    if (path := earlier.root / settings.SETTINGS_FILE).is_file():
        kept[Path(path.name)] = _without_extensions(path, earlier).encode()
    return kept


def _without_extensions(path: Path, earlier: CourseFolder) -> str:
    """They are the one setting that names students and dates. Due times are in the gradebook."""
    try:
        document = tomlkit.parse(path.read_text("utf-8-sig"))
        for quiz in filter(earlier.is_quiz, list(lessons := document.get("lessons", {}))):
            del lessons[quiz]  # It is left behind.
        for table in lessons.values():
            table.pop("extensions", None)
    except (TOMLKitError, ValueError, AttributeError) as error:
        raise TeachError(f"{path} cannot be read: {error}") from None
    return tomlkit.dumps(document)
