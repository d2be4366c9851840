"""Copying the released lessons into a workspace, never over a file that is there."""

import os
from pathlib import Path

from course import lessons
from course.files import replace_file
from course.workspace.folder import Workspace, WorkspaceError


def released_lessons() -> dict[str, Path]:
    folder = lessons.released()
    if not (found := {path.stem: path for path in lessons.notebooks(folder)} if folder else {}):
        raise WorkspaceError(
            "This copy of the course has no lessons: its release/ folder is missing or empty."
        )
    return found


def copy_missing(workspace: Workspace, released: Path) -> bool:
    """Copy what the workspace lacks of one lesson, and say whether it lacked the notebook."""
    notebook = workspace.notebook(released.stem)
    is_new = not os.path.lexists(notebook)
    if is_new:
        replace_file(workspace.original(released.stem), released.read_bytes())
        replace_file(notebook, released.read_bytes())
    for name, path in files_beside(released).items():
        if not os.path.lexists(notebook.parent / name):
            replace_file(workspace.given(released.stem, name), path.read_bytes())
            replace_file(notebook.parent / name, path.read_bytes())
    return is_new


def files_beside(released: Path) -> dict[Path, Path]:
    """What comes with a lesson, by its path in the lesson's folder."""
    paths = {path.relative_to(released.parent): path for path in released.parent.rglob("*")}
    return {
        name: path
        for name, path in paths.items()
        if path.is_file() and path != released
        if not any(part.startswith((".", "__pycache__")) for part in name.parts)
    }
