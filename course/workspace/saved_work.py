"""All of a learner's work as one zip, and bringing it into this or another workspace."""

import io
import json
import os
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from course.files import replace_file
from course.notebooks.cells import cells_of
from course.notebooks.read import UnreadableNotebook, notebook_bytes
from course.workspace import progress, recall
from course.workspace.filling import files_beside, released_lessons
from course.workspace.folder import STATE, NewerFormat, Workspace, WorkspaceError
from course.workspace.updating import back_up, contents_of, update_lesson
from course.workspace.work import is_outdated, read_work, rebuild_work

FORMAT = 1
MARKER = f"{STATE}/saved-work.json"
MOST_BYTES = 200_000_000
MOST_FILES = 10_000

# Open tabs, and which edition a site last took up, belong to the one place.
_NOT_WORK = re.compile(rf"{re.escape(STATE)}/(layout|site|saved-work\.json)")
_NOT_A_NAME = re.compile(r"[:\\\x00]")
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, LookupError, TypeError),
    *(FileExistsError, IsADirectoryError, NotADirectoryError),  # One name is a file's and a folder's.
)


def pack(workspace: Workspace) -> bytes:
    """Unzipped, it is a workspace."""
    paths = list(_files(workspace.root))
    _refuse_large(len(paths), sum(path.stat().st_size for path in paths), "Your workspace")
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr(MARKER, json.dumps({"format": FORMAT}))
        for path in paths:
            archive.write(path, workspace.shown(path))
    return packed.getvalue()


def bring_back(workspace: Workspace, packed: bytes) -> list[str]:
    """Gives a line for each change. Whatever is replaced is kept in before-update/."""
    _refuse_newer(workspace)
    with TemporaryDirectory() as folder:
        saved = _unpacked(packed, Path(folder))
        lessons = released_lessons()
        lines = [line for released in lessons.values() for line in _take_lesson(workspace, saved, released)]
        settled = {path for released in lessons.values() for path in _given_with(saved, released)}
        for path in _files(saved.root):
            if path.parent == saved.progress("*").parent:
                progress.merge(workspace, path.stem, progress.checks_of(saved, path.stem))
            elif path not in settled and path.parent != saved.practice("*").parent:
                lines += _take_file(workspace, workspace.root / saved.shown(path), path.read_bytes())
        for practised in recall.recalls(saved):
            recall.add(workspace, practised)
    return lines or ["That file holds no notebook or other file that is not here already."]


def _given_with(saved: Workspace, released: Path) -> Iterator[Path]:
    """The lesson, and those of its files that the learner left as they came. Ours may be newer."""
    yield from (saved.notebook(released.stem), saved.original(released.stem))
    for name in files_beside(released):
        yield (given := saved.given(released.stem, name))
        theirs = saved.notebook(released.stem).parent / name
        if given.is_file() and theirs.is_file() and given.read_bytes() == theirs.read_bytes():
            yield theirs


def _files(root: Path) -> Iterator[Path]:
    for folder, folders, names in os.walk(root):
        inside = PurePosixPath(Path(folder).relative_to(root).as_posix())
        folders[:] = sorted(name for name in folders if _is_work(inside / name))
        paths = (Path(folder, name) for name in sorted(names) if _is_work(inside / name))
        yield from (path for path in paths if path.is_file() and not path.is_symlink())


def _is_work(path: PurePosixPath) -> bool:
    """Hidden files are tools' own. So nothing that is brought back can climb out, or configure Jupyter."""
    parts = path.parts[1:] if path.parts[:1] == (STATE,) else path.parts
    is_litter = any(part.startswith((".", "/", "__pycache__", "__MACOSX")) for part in parts)
    return not (is_litter or _NOT_WORK.fullmatch(str(path)))


def _unpacked(packed: bytes, folder: Path) -> Workspace:
    """The whole file is read before anything in the workspace changes."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(packed))
        members = [member for member in archive.infolist() if not member.is_dir()]
        _refuse_large(len(members), sum(member.file_size for member in members), "That file")
        # A Mac unzips what it downloads, and zipping that again puts a folder around it.
        marker = min((name for name in archive.namelist() if name.endswith(MARKER)), key=len)
        if (found := json.loads(archive.read(marker))["format"]) > FORMAT:
            raise NewerFormat(Path("That file"), found, FORMAT)
        for member in members:
            name = member.filename.removeprefix(marker.removesuffix(MARKER))
            if _is_work(PurePosixPath(name)) and not (os.name == "nt" and _NOT_A_NAME.search(name)):
                replace_file(folder / name, archive.read(member))
    except _DAMAGE:
        raise WorkspaceError(
            "That is not a file from “Save all my work”, or it is damaged. Nothing was changed."
        ) from None
    _refuse_newer(saved := Workspace(folder))
    return saved


def _refuse_newer(workspace: Workspace) -> None:
    progress.refuse_newer(workspace)
    list(recall.recalls(workspace))


def _refuse_large(files: int, size: int, what: str) -> None:
    if files > MOST_FILES or size > MOST_BYTES:
        raise WorkspaceError(
            f"{what} holds {files:,} files of {size / 1e6:,.0f} MB in all. "
            f"Saved work may hold {MOST_FILES:,} files and {MOST_BYTES / 1e6:,.0f} MB."
        )


def _take_lesson(workspace: Workspace, saved: Workspace, released: Path) -> list[str]:
    """The file's notebook takes the place of the one here, whose newer answers are then put into it."""
    lesson = released.stem
    ours, theirs = workspace.notebook(lesson), saved.notebook(lesson)
    if not theirs.is_file() or _is_alike(theirs, ours):
        return []
    if ours.exists() and _is_alike(theirs, saved.original(lesson)):
        return []
    if _contents(theirs) is None:
        kept = workspace.shown(back_up(workspace, ours, theirs.read_bytes()))
        return [f"{lesson}: the file's notebook cannot be read, so the one here stays; that one is {kept}"]
    here, there = _answers(workspace, released), _answers(saved, released)
    news = [name for name in there if _is_news(workspace, saved, name, here.get(name), there[name])]
    if here and not news:
        kept = workspace.shown(back_up(workspace, ours, theirs.read_bytes()))
        return [f"{lesson}: the file has no newer answer, so the notebook here stays; its version is {kept}"]
    line = f"{lesson}: your work is back"
    if replaced := [name for name in news if name in here]:
        line += f", with other answers to {', '.join(replaced)}"
    if ours.exists() and not _is_alike(ours, workspace.original(lesson)):
        line += f"; the notebook that was here is {workspace.shown(back_up(workspace, ours))}"
    replace_file(ours, theirs.read_bytes(), durable=True)
    original = saved.original(lesson)
    replace_file(workspace.original(lesson), (original if original.is_file() else released).read_bytes())
    staying = {name: here[name] for name in here if name not in news and here[name] != there.get(name)}
    with suppress(WorkspaceError, UnreadableNotebook):  # The start page says what is wrong with it.
        if is_outdated(workspace, released):
            update_lesson(workspace, released)
        if staying:
            _put_in(staying, ours)
    return [line]


def _is_news(workspace: Workspace, saved: Workspace, name: str, ours: str | None, theirs: str) -> bool:
    """Not an answer that was checked here and then rewritten, nor an unproven one in place of a right one."""
    if ours is None:
        return True
    if ours == theirs or progress.check_of(workspace, name, theirs):
        return False
    return _has_passed(saved, name, theirs) or not _has_passed(workspace, name, ours)


def _has_passed(workspace: Workspace, name: str, answer: str) -> bool:
    check = progress.check_of(workspace, name, answer)
    return check is not None and check.passed


def _put_in(answers: dict[str, str], path: Path) -> None:
    notebook = read_work(path)
    for cell in cells_of(notebook):
        if cell.is_answer and cell.grade_id in answers:
            notebook["cells"][cell.position]["source"] = answers[cell.grade_id]
    replace_file(path, notebook_bytes(notebook), durable=True)


def _answers(workspace: Workspace, released: Path) -> dict[str, str]:
    with suppress(UnreadableNotebook, NewerFormat, OSError):
        return rebuild_work(workspace, released, read_work(workspace.notebook(released.stem))).answers
    return {}


def _contents(notebook: Path) -> object:
    with suppress(UnreadableNotebook, NewerFormat, OSError):
        return contents_of(read_work(notebook))
    return None


def _is_alike(notebook: Path, other: Path) -> bool:
    contents = _contents(notebook)
    return contents is not None and contents == _contents(other)


def _take_file(workspace: Workspace, path: Path, content: bytes) -> list[str]:
    if path.is_file() and (path.read_bytes() == content or _is_same_notebook(path, content)):
        return []
    name = workspace.shown(path)
    if path.parent == workspace.backups and path.exists():
        return [f"{name} is back as {workspace.shown(back_up(workspace, path, content))}"]
    kept = f"; the one that was here is {workspace.shown(back_up(workspace, path))}" if path.exists() else ""
    replace_file(path, content, durable=True)
    return [] if name.startswith(STATE) else [f"{name} is back{kept}"]


def _is_same_notebook(path: Path, content: bytes) -> bool:
    """The browser stores a notebook's JSON, not its bytes."""
    with suppress(ValueError):
        return path.suffix == ".ipynb" and json.loads(path.read_bytes()) == json.loads(content)
    return False
