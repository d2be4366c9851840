"""Where a workspace keeps each thing."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

STATE = ".ols-learn"


class WorkspaceError(Exception):
    """Something that the learner can put right. The message names the cause."""


class NewerFormat(WorkspaceError):
    def __init__(self, path: Path, found: object, known: int) -> None:
        super().__init__(
            f"{path} is in format {found}, and this version of the course reads formats up to {known}. "
            "Install the newest version of the course. The file is unchanged."
        )


@dataclass(frozen=True)
class Workspace:
    root: Path

    @classmethod
    def around(cls, folder: Path) -> Self | None:
        """The workspace that holds this folder, if any."""
        return next((cls(root) for root in (folder, *folder.parents) if (root / STATE).is_dir()), None)

    def shown(self, path: Path) -> str:
        """A path in the workspace, as JupyterLab's file browser has it."""
        return path.relative_to(self.root).as_posix()

    def notebook(self, lesson: str) -> Path:
        return self.root / lesson / f"{lesson}.ipynb"

    def original(self, lesson: str) -> Path:
        """The lesson as the learner was given it, which tells their text from ours."""
        return self.root / STATE / "originals" / f"{lesson}.ipynb"

    def given(self, lesson: str, name: Path) -> Path:
        """The same for a file beside the lesson, such as an instructor's exercises or data."""
        return self.root / STATE / "originals" / lesson / name

    def progress(self, exercise: str) -> Path:
        return self.root / STATE / "progress" / f"{exercise}.json"

    def practice(self, family: str) -> Path:
        return self.root / STATE / "practice" / f"{family}.json"

    @property
    def layout(self) -> Path:
        """JupyterLab's record of the open tabs."""
        return self.root / STATE / "layout"

    @property
    def backups(self) -> Path:
        return self.root / "before-update"
