"""Find the lesson's notebook in a student's folder, whatever it is called."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from autograder.sandbox.limits import MB
from autograder.store.exchange import SUBMIT_TOKENS
from autograder.store.files import files_in
from autograder.store.reasons import Reason, Why
from course.notebooks.cells import Cell, cells_of
from course.notebooks.read import UnreadableNotebook, joined, read_notebook
from course.notebooks.rebuild import Rebuilt

MOST_FILES_TRIED = 50
MOST_OWN_FILES = 200
MOST_OWN_BYTES = 32 * MB
_LIKE_THE_LESSON = 0.3

Reader = Callable[[Path], Rebuilt]
"""Reads a file, and rebuilds the lesson from it."""


@dataclass(frozen=True)
class Found:
    name: str
    rebuilt: Rebuilt
    repairs: tuple[str, ...]
    doubts: tuple[Reason, ...]
    files: dict[str, Path]
    """The student's other files beside the notebook, which their cells may open or import."""
    others: dict[str, Path]
    """Their other files, wherever they stand."""
    path: Path

    @cached_property
    def saved_cells(self) -> list[Cell]:
        return cells_of(read_notebook(self.path))

    @cached_property
    def saved_outputs(self) -> list[str]:
        """The text and HTML of the outputs that the student saved."""
        kept = [cell.outputs for cell in self.saved_cells]
        shown = [each for cell in kept if isinstance(cell, list) for each in cell if isinstance(each, dict)]
        bundles = [each["data"] for each in shown if isinstance(each.get("data"), dict)]
        texts = [bundle.get(kind) for bundle in bundles for kind in ("text/html", "text/plain")]
        return [joined(text) for text in (*(each.get("text") for each in shown), *texts)]


def find_notebook(submitted: Path, lesson: str, read: Reader) -> Found:
    """Raises UnreadableNotebook, with the cause, if there is nothing to grade."""
    files, expected = _files(submitted, hidden=False), f"{lesson}.ipynb"
    readable, broken = _read_all(files, expected, read)
    if only_hidden := not (readable or broken):
        readable, broken = _read_all(_files(submitted, hidden=True), expected, read)
    fitting = _candidates(readable)
    if not fitting:
        raise UnreadableNotebook(_why_nothing(files, readable, broken))
    name = max(fitting, key=lambda each: (len(fitting[each].attempted), each == expected, len(each), each))
    rebuilt = fitting[name]
    if broken and not rebuilt.attempted:
        raise UnreadableNotebook(f"{_listed(broken)}; {name} holds no answer")
    rivals = [other for other in fitting if _has_other_work(fitting[other], rebuilt)]
    doubts = [(f"graded {name}, but {other} holds different answers", other) for other in rivals]
    doubts += [(f"graded {name}, but {other} cannot be read: {why}", other) for other, why in broken.items()]
    if rebuilt.likeness < _LIKE_THE_LESSON:
        doubts.append((f"{name} holds little of the lesson; its answers were found by their names", name))
    if only_hidden:
        doubts.append((f"{name} is hidden, and may be an earlier copy of the work", name))
    others = {other: path for other, path in files.items() if other not in readable and _is_own(other)}
    path = files.get(name) or _files(submitted, hidden=True)[name]
    repairs = () if name == expected else (f"graded {name}, in place of {expected}",)
    reasons = tuple(Reason(Why.FILE, *doubt) for doubt in doubts)
    return Found(name, rebuilt, repairs, reasons, _beside(name, files), others, path)


def _files(submitted: Path, *, hidden: bool) -> dict[str, Path]:
    """An archive from another system can leave names that are not Unicode, and ours go into reports."""
    found = files_in(submitted, hidden=hidden)
    return {name.encode(errors="replace").decode(): path for name, path in found.items()}


def _read_all(
    files: dict[str, Path], expected: str, read: Reader
) -> tuple[dict[str, Rebuilt], dict[str, str]]:
    readable, broken = {}, {}
    likeliest_first = sorted(files, key=lambda name: (name != expected, not _is_named_notebook(name)))
    tried = [name for name in likeliest_first if _is_named_notebook(name) or _begins_as_json(files[name])]
    for name in tried[:MOST_FILES_TRIED]:
        try:
            readable[name] = read(files[name])
        except UnreadableNotebook as error:
            if _is_named_notebook(name):
                broken[name] = str(error)
    return readable, broken


def _is_named_notebook(name: str) -> bool:
    return ".ipynb" in name.lower() and not name.lower().endswith((".pdf", ".html", ".py"))


def _begins_as_json(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(64).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{")


def _candidates(readable: dict[str, Rebuilt]) -> dict[str, Rebuilt]:
    alike = {name: each for name, each in readable.items() if each.likeness >= _LIKE_THE_LESSON}
    # Whoever hands in a whole clone of the project hands in the master too.
    alike = {name: each for name, each in alike.items() if "source" not in name.split("/")[:-1]} or alike
    if any(each.attempted for each in alike.values()):
        return alike
    return alike | {
        name: each for name, each in readable.items() if each.likeness < _LIKE_THE_LESSON and _has_code(each)
    }


def _has_code(rebuilt: Rebuilt) -> bool:
    """Any notebook has some prose that could pass for a written answer, so only code counts."""
    return any(cell.kind == "code" for cell in _attempts(rebuilt))


def _attempts(rebuilt: Rebuilt) -> list[Cell]:
    return [cell for cell in rebuilt.cells if cell.is_answer and cell.grade_id in rebuilt.attempted]


def _has_other_work(other: Rebuilt, chosen: Rebuilt) -> bool:
    ours = {cell.grade_id: cell.source for cell in _attempts(chosen)}
    return any(cell.source != ours.get(cell.grade_id) for cell in _attempts(other))


def _why_nothing(files: dict[str, Path], readable: dict[str, Rebuilt], broken: dict[str, str]) -> str:
    if broken or readable:
        return _listed(broken | dict.fromkeys(readable, "it is a notebook, but not this lesson"))
    others = [name for name in files if name not in SUBMIT_TOKENS]
    held = f"only {', '.join(others[:5])}{' and more' * (len(others) > 5)}" if others else "no ordinary file"
    return f"there is no notebook: the folder holds {held}"


def _listed(causes: dict[str, str]) -> str:
    return "; ".join(f"{name}: {why}" for name, why in list(causes.items())[:5])


def _is_own(name: str) -> bool:
    """A copy of course/ would bring the references."""
    return not (_is_named_notebook(name) or "course" in name.split("/")[:-1] or name in SUBMIT_TOKENS)


def _beside(notebook: str, files: dict[str, Path]) -> dict[str, Path]:
    """The smallest first, as far as the limits allow."""
    home = notebook[: notebook.rfind("/") + 1]
    near = {name.removeprefix(home): path for name, path in files.items() if name.startswith(home)}
    sizes = {name: path.stat().st_size for name, path in near.items() if _is_own(name)}
    kept, room = {}, MOST_OWN_BYTES
    for name in sorted(sizes, key=sizes.__getitem__)[:MOST_OWN_FILES]:
        if (room := room - sizes[name]) >= 0:
            kept[name] = near[name]
    return kept
