"""The part of course/ that goes with some lessons: all but the other lessons' exercises."""

import ast
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path

import course
from autograder.release.publish import released_files
from autograder.store.files import read_cells, read_files
from autograder.store.folder import CourseFolder
from course.checking import catalog
from course.checking.record_file import names_in_record
from course.notebooks.statements import Statement, statements

_EXERCISES = "course.exercises."
_ASKED_ABOUT = re.compile(r"""\b(?:check|hint|your)\s*\(\s*(?:name\s*=\s*)?["'](\w+)""")


def course_files(folder: CourseFolder, lessons: Collection[str]) -> dict[Path, bytes]:
    """By their paths inside course/.

    Of another lesson's module, only the definitions go out that these lessons' own references call.
    """
    files = read_files(Path(course.__path__[0]))
    if all(map(folder.is_quiz, lessons)):
        # Searched for a statement, a family would give its answer.
        families = Path("problems", "lessons")
        files = {
            path: text for path, text in files.items() if path.parent != families or path.stem == "__init__"
        }
    modules = catalog.modules()
    sources = {module: files.pop(_path(module)).decode() for module in modules}
    asked = {name for lesson in lessons for name in _built_in_exercises_of(folder, lesson)}
    whole = [module for module, lesson in modules.items() if asked & {e.name for e in lesson.exercises}]
    kept = _borrowed(sources, whole) | {module: sources[module] for module in whole}
    return files | {_path(module): source.encode() for module, source in kept.items()}


def _path(module: str) -> Path:
    return Path(*module.split(".")[1:]).with_suffix(".py")


def _built_in_exercises_of(folder: CourseFolder, lesson: str) -> set[str]:
    """By what the notebook asks for, since an instructor may rename a lesson or move an exercise."""
    record = released_files(folder, lesson).get(Path(catalog.RECORDED_CHECKS))
    text = "\n".join(cell.source for cell in read_cells(folder.released(lesson)) if cell.kind == "code")
    return set(_ASKED_ABOUT.findall(text)) - (names_in_record(record) if record else set())


def _borrowed(sources: dict[str, str], whole: Collection[str]) -> dict[str, str]:
    """The modules that those in `whole` import, directly or not, each cut down to what is needed of it."""
    wanted: dict[str, set[str]] = defaultdict(set)
    cut: dict[str, str] = {}
    unread = [sources[module] for module in whole]
    while unread:
        for module, names in _imports(unread.pop()):
            if module not in whole and not names <= wanted[module]:
                wanted[module] |= names
                cut[module] = _cut_down(sources[module], wanted[module])
                unread.append(cut[module])
    return cut


def _imports(source: str) -> Iterator[tuple[str, set[str]]]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom) and node.module and node.module.startswith(_EXERCISES):
            yield node.module, {alias.name for alias in node.names}


def _cut_down(source: str, names: set[str]) -> str:
    parts = [part for node in ast.parse(source).body for part in _separately(node)]
    needed, size = {"annotations", *names}, 0
    while size < len(needed):
        size = len(needed)
        needed |= {name for part in parts if part.binds & needed for name in part.reads | part.reads_later}
    kept = (part.source for part in parts if part.binds & needed)
    return "\n\n".join(['"""What other lessons need of this one."""', *kept]) + "\n"


def _separately(node: ast.stmt) -> Iterator[Statement]:
    """An import for each name, and a reference as a plain function, without its cases and hints."""
    if isinstance(node, ast.FunctionDef):
        node.decorator_list = [d for d in node.decorator_list if not ast.unparse(d).startswith("lesson.")]
    if isinstance(node, ast.ImportFrom):
        for alias in node.names:
            yield from statements(ast.unparse(ast.ImportFrom(node.module, [alias], node.level)))
    else:
        yield from statements(ast.unparse(node))
