"""Listing, reading, packing and digesting the files of a lesson or a submission."""

import hashlib
import io
import json
import os
import re
import stat
import zipfile
from collections.abc import Collection, Mapping
from pathlib import Path

from autograder.errors import TeachError
from course.notebooks.cells import Cell, cells_of
from course.notebooks.read import Notebook, UnreadableNotebook, read_notebook

JUNK = re.compile(
    r"__MACOSX|\._.*|\.DS_Store|Thumbs\.db|desktop\.ini|.*:Zone\.Identifier|__pycache__|\.git|\.venv",
    re.IGNORECASE,
)
"""The names of what systems and tools leave behind."""
MAX_DEPTH = 20
_JUNCTION = 0xA0000003


def is_real_folder(status: os.stat_result) -> bool:
    """By its `lstat`, which calls a junction a folder, though that is Windows' link to one."""
    return stat.S_ISDIR(status.st_mode) and getattr(status, "st_reparse_tag", 0) != _JUNCTION


def files_in(folder: Path, *, hidden: bool = False) -> dict[str, Path]:
    """Ordinary files by relative name. Links are left out: one could lead to the master."""
    found = {}
    folders = [(str(folder), "")] if folder.is_dir() else []
    while folders:
        path, prefix = folders.pop()
        with os.scandir(path) as entries:
            for entry in entries:
                if JUNK.fullmatch(entry.name) or (entry.name.startswith(".") and not hidden):
                    continue
                if entry.is_file(follow_symlinks=False):
                    found[prefix + entry.name] = Path(entry.path)
                elif is_real_folder(os.lstat(entry)) and prefix.count("/") < MAX_DEPTH:
                    folders.append((entry.path, f"{prefix}{entry.name}/"))
    return dict(sorted(found.items()))


def read_files(root: Path, within: Path = Path()) -> dict[Path, bytes]:
    """By their paths inside `root`, put under `within`. Checkpoints and other hidden files are left out."""
    return {within / name: path.read_bytes() for name, path in files_in(root).items()}


def read_cells(notebook: Path) -> list[Cell]:
    """Of a notebook that we wrote ourselves."""
    return cells_of(json.loads(notebook.read_bytes()))


def zipped(files: Mapping[Path, bytes], executable: Collection[Path] = ()) -> bytes:
    """With Unix's permissions, also when it is made on Windows."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for path, content in files.items():
            archive.writestr(path.as_posix(), content)
            member, mode = archive.getinfo(path.as_posix()), 0o755 if path in executable else 0o644
            member.create_system, member.external_attr = 3, (stat.S_IFREG | mode) << 16
    return packed.getvalue()


def digest(*texts: str) -> str:
    return hashlib.sha256(repr(texts).encode()).hexdigest()[:24]


def files_digest(files: Mapping[str, Path]) -> str:
    parts = []
    for name, path in files.items():
        with path.open("rb") as file:
            parts += [name, hashlib.file_digest(file, "sha256").hexdigest()]
    return digest(*parts)


def code_digest(*paths: str) -> str:
    """Of these files and folders of the installed course, which an upgrade may change."""
    home = Path(__file__).parents[2]
    found = (files_in(home / path) if (home / path).is_dir() else {path: home / path} for path in paths)
    return digest(*map(files_digest, found))


def read_lesson(path: Path) -> Notebook:
    try:
        return read_notebook(path)
    except UnreadableNotebook as error:
        raise TeachError(f"{path} cannot be read: {error}.") from error


def files_beside(master: Path) -> dict[str, Path]:
    """Data, modules and the instructor's own exercises: all that grading reads but the master itself."""
    return {name: path for name, path in files_in(master.parent).items() if ".ipynb" not in name}
