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
from course.notebooks.read import UnreadableNotebook
from course.workspace import progress, recall
from course.workspace.filling import released_lessons
from course.workspace.folder import STATE, NewerFormat, Workspace, WorkspaceError
from course.workspace.updating import back_up, contents_of, refresh_files, update_lesson
from course.workspace.work import is_outdated, read_work, rebuild_work

FORMAT = 1
MARKER = f"{STATE}/saved-work.json"
MOST_BYTES = 200_000_000
MOST_FILES = 10_000

# Open tabs, and which edition a site last took up, belong to the one place.
_NOT_WORK = re.compile(rf"{re.escape(STATE)}/(layout|site|saved-work\.json)")
_NOT_A_NAME = re.compile(r"[:\\\x00]")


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
    progress.refuse_newer(workspace)
    with TemporaryDirectory() as folder:
        saved = _unpacked(packed, Path(folder))
        practice = [*recall.recalls(workspace), *recall.recalls(saved)]  # A newer format stops it here.
        lessons = released_lessons()
        lines = [line for released in lessons.values() for line in _take_lesson(workspace, saved, released)]
        settled = {place(lesson) for lesson in lessons for place in (saved.notebook, saved.original)}
        for path in _files(saved.root):
            if path.parent == saved.progress("*").parent:
                progress.merge(workspace, path.stem, progress.checks_of(saved, path.stem))
            elif path not in settled and path.parent != saved.practice("*").parent:
                lines += _take_file(workspace, workspace.root / saved.shown(path), path.read_bytes())
        for practised in practice:
            recall.add(workspace, practised)
    for released in lessons.values():
        refresh_files(workspace, released)
    return lines or ["That file holds no notebook or other file that is not here already."]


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
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, LookupError, TypeError):
        raise WorkspaceError(
            "That is not a file from “Save all my work”, or it is damaged. Nothing was changed."
        ) from None
    progress.refuse_newer(saved := Workspace(folder))
    return saved


def _refuse_large(files: int, size: int, what: str) -> None:
    if files > MOST_FILES or size > MOST_BYTES:
        raise WorkspaceError(
            f"{what} holds {files:,} files of {size / 1e6:,.0f} MB in all. "
            f"Saved work may hold {MOST_FILES:,} files and {MOST_BYTES / 1e6:,.0f} MB."
        )


def _take_lesson(workspace: Workspace, saved: Workspace, released: Path) -> list[str]:
    lesson = released.stem
    ours, theirs = workspace.notebook(lesson), saved.notebook(lesson)
    if not theirs.is_file() or _is_alike(theirs, ours):
        return []
    if ours.exists() and _is_alike(theirs, saved.original(lesson)):
        return []
    if not _brings_an_answer(workspace, saved, released):
        kept = workspace.shown(back_up(workspace, ours, theirs.read_bytes()))
        return [
            f"{lesson}: kept the notebook here, since the file has no newer answer; its version is {kept}"
        ]
    line = f"{lesson}: your work is back"
    if ours.exists() and not _is_alike(ours, workspace.original(lesson)):
        line += f"; the notebook that was here is {workspace.shown(back_up(workspace, ours))}"
    replace_file(ours, theirs.read_bytes(), durable=True)
    original = saved.original(lesson)
    replace_file(workspace.original(lesson), (original if original.is_file() else released).read_bytes())
    if is_outdated(workspace, released):
        with suppress(WorkspaceError):  # The start page says what is wrong with it.
            update_lesson(workspace, released)
    return [line]


def _brings_an_answer(workspace: Workspace, saved: Workspace, released: Path) -> bool:
    """An answer that was once checked here, and has since been rewritten, is no news."""
    here, there = _answers(workspace, released), _answers(saved, released)
    return not here or any(
        name not in here or not (answer == here[name] or progress.check_of(workspace, name, answer))
        for name, answer in there.items()
    )


def _answers(workspace: Workspace, released: Path) -> dict[str, str]:
    with suppress(UnreadableNotebook, NewerFormat, OSError):
        return rebuild_work(workspace, released, read_work(workspace.notebook(released.stem))).answers
    return {}


def _is_alike(notebook: Path, other: Path) -> bool:
    with suppress(UnreadableNotebook, NewerFormat, OSError):
        return contents_of(read_work(notebook)) == contents_of(read_work(other))
    return False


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
