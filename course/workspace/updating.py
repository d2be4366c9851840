"""Carrying a learner's work into the newest version of a lesson. The same steps repair a damaged one."""

import time
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from course.files import replace_file
from course.notebooks.cells import cells_of
from course.notebooks.read import Notebook, UnreadableNotebook, notebook_bytes, read_notebook
from course.notebooks.rebuild import Rebuilt
from course.workspace import progress
from course.workspace.filling import copy_missing, files_beside, released_lessons
from course.workspace.folder import NewerFormat, Workspace, WorkspaceError
from course.workspace.work import (
    OtherNotebooks,
    checkpoint_of,
    is_outdated,
    read_work,
    rebuild_renamed,
    rebuild_work,
)


@dataclass(frozen=True)
class Update:
    lesson: str
    outcome: str
    notes: tuple[str, ...] = ()

    def __str__(self) -> str:
        return "\n  ".join([f"{self.lesson}: {self.outcome}", *self.notes])


def update_lesson(workspace: Workspace, released: Path) -> Update:
    """The old file is safe on disk before the notebook is replaced."""
    progress.refuse_newer(workspace)
    lesson, path = released.stem, workspace.notebook(released.stem)
    if copy_missing(workspace, released):
        migrate_progress(workspace, released)
        notes = [*_word_of_renamed(workspace, released), *refresh_files(workspace, released)]
        return Update(lesson, "a fresh copy is in the workspace", tuple(notes))
    notebook, notes = _read_or_recover(path)
    rebuilt = rebuild_work(workspace, released, notebook)
    outcome = "updated" if is_outdated(workspace, released) else "repaired"
    if notes or rebuilt.repairs or contents_of(notebook) != contents_of(rebuilt.notebook):
        notes += _replace_notebook(workspace, path, rebuilt)
    else:
        outcome = "up to date"
    replace_file(workspace.original(lesson), released.read_bytes(), durable=True)
    migrate_progress(workspace, released)
    return Update(lesson, outcome, (*notes, *refresh_files(workspace, released)))


def take_up_newer(workspace: Workspace) -> list[Update]:
    """What a site does on a return to a newer edition. Gives what the learner should be told."""
    progress.refuse_newer(workspace)
    updates = []
    for released in released_lessons().values():
        copy_missing(workspace, released)
        lesson, notebook = released.stem, workspace.notebook(released.stem)
        if not is_outdated(workspace, released):
            updates.append(Update(lesson, "updated", tuple(refresh_files(workspace, released))))
        elif notebook.read_bytes() == workspace.original(lesson).read_bytes():
            notebook.unlink()  # It was never opened, so there is nothing to keep or to tell.
            update_lesson(workspace, released)
        else:
            with suppress(WorkspaceError):  # The start page says what is wrong with it.
                updates.append(update_lesson(workspace, released))
    return [update for update in updates if update.notes]


def refresh_files(workspace: Workspace, released: Path) -> list[str]:
    """Take newer versions of the files beside a lesson. One that the learner has changed is kept too."""
    notes = []
    for name, path in files_beside(released).items():
        given, ours = workspace.given(released.stem, name), workspace.notebook(released.stem).parent / name
        old, new = given.read_bytes() if given.is_file() else None, path.read_bytes()
        if old != new and ours.is_file():
            if ours.read_bytes() not in (old, new):
                notes.append(f"your {name.as_posix()} is {workspace.shown(back_up(workspace, ours))}")
            replace_file(ours, new)
            replace_file(given, new)
    return notes


def take_renamed(workspace: Workspace, released: Path) -> Update:
    """Make the lesson's notebook from the work in a renamed one, which stays as it is."""
    progress.refuse_newer(workspace)
    lesson, renamed = released.stem, OtherNotebooks(workspace).with_work_on(released)
    if renamed is None:
        raise WorkspaceError(f"No other notebook in the workspace holds work on {lesson}.")
    rebuilt = rebuild_renamed(workspace, released, read_work(renamed))
    notes = _replace_notebook(workspace, workspace.notebook(lesson), rebuilt)
    replace_file(workspace.original(lesson), released.read_bytes(), durable=True)
    migrate_progress(workspace, released)
    copy_missing(workspace, released)
    return Update(lesson, f"took your work from {workspace.shown(renamed)}, which is unchanged", tuple(notes))


def migrate_progress(workspace: Workspace, released: Path) -> None:
    """Tie each check in format 1 to the answer that stands now. An unreadable lesson waits for its repair."""
    names = [cell.grade_id for cell in cells_of(read_notebook(released)) if cell.is_answer]
    if not (waiting := [name for name in names if progress.awaits_migration(workspace, name)]):
        return
    with suppress(UnreadableNotebook, NewerFormat):
        notebook = read_work(workspace.notebook(released.stem))
        answers = rebuild_work(workspace, released, notebook).answers
        for name in waiting:
            progress.migrate(workspace, name, answers.get(name, ""))


def _word_of_renamed(workspace: Workspace, released: Path) -> tuple[str, ...]:
    if renamed := OtherNotebooks(workspace).with_work_on(released):
        return (f"your work is still in {workspace.shown(renamed)}; the start page offers to bring it back",)
    return ()


def _read_or_recover(path: Path) -> tuple[Notebook, list[str]]:
    try:
        return read_work(path), []
    except UnreadableNotebook as cause:
        with suppress(UnreadableNotebook):
            checkpoint = read_work(checkpoint_of(path))
            return checkpoint, [f"the notebook cannot be read: {cause}", what_a_checkpoint_lacks(path)]
        raise WorkspaceError(
            f"{path} cannot be read: {cause}. It is unchanged. For a fresh copy, rename it and try again."
        ) from None


def what_a_checkpoint_lacks(path: Path) -> str:
    """JupyterLab makes one on first opening and on Ctrl+S. Saving by itself, it makes none."""
    made = time.strftime("%Y-%m-%d %H:%M", time.localtime(checkpoint_of(path).stat().st_mtime))
    return f"JupyterLab's last checkpoint is of {made}, and any work after that is missing from it"


def _replace_notebook(workspace: Workspace, path: Path, rebuilt: Rebuilt) -> list[str]:
    notes = [repair.text + ("" if repair.sure else " (please look)") for repair in rebuilt.repairs]
    notes += _disarm_edits(rebuilt)
    if path.exists():
        notes.append(f"your old file is {workspace.shown(back_up(workspace, path))}")
    replace_file(path, notebook_bytes(rebuilt.notebook), durable=True)
    return notes


def contents_of(notebook: Notebook) -> list[tuple[object, ...]]:
    return [(cell.kind, cell.text, cell.attachments) for cell in cells_of(notebook) if cell.text]


def _disarm_edits(rebuilt: Rebuilt) -> list[str]:
    """A changed copy of a given cell is what broke the lesson, so it is kept as text that does not run."""
    cells = zip(rebuilt.notebook["cells"], rebuilt.origins, strict=True)
    edited = [cell for cell, origin in cells if origin == "edited" and cell["cell_type"] == "code"]
    for cell in edited:
        del cell["outputs"], cell["execution_count"]
        cell["cell_type"] = "raw"
    return ["your version of each changed code cell stands below it, as a raw cell"] if edited else []


def back_up(workspace: Workspace, path: Path, content: bytes | None = None) -> Path:
    """Keep the file, or this other version of it."""
    stem = f"{path.stem}-{time.strftime('%Y-%m-%d')}"
    names = (workspace.backups / f"{stem}-{number}{path.suffix}" for number in count(1))
    backup = next(name for name in names if not name.exists())
    replace_file(backup, path.read_bytes() if content is None else content, durable=True)
    return backup
