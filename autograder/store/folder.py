"""A course folder: where nbgrader keeps each thing, and which lessons there are."""

import os
import secrets
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from autograder.errors import NotReleased, TeachError
from course import lessons
from course.secret import SECRET_FILE, read_secret

COURSE_ID = "least-squares"


@dataclass(frozen=True)
class CourseFolder:
    root: Path

    @classmethod
    def here(cls) -> Self:
        root = Path.cwd()
        if not (root / "source").is_dir():
            raise TeachError(
                f"{root} is not a course folder: it has no source/. Make one with `ols-teach init DIR`."
            )
        return cls(root)

    @property
    def gradebook(self) -> Path:
        return self.root / "gradebook.db"

    def master(self, lesson: str) -> Path:
        return self.root / "source" / lesson / f"{lesson}.ipynb"

    def released(self, lesson: str) -> Path:
        return self.root / "release" / lesson / f"{lesson}.ipynb"

    def submitted(self, student: str, lesson: str) -> Path:
        return self.root / "submitted" / student / lesson

    def autograded(self, student: str, lesson: str) -> Path:
        return self.root / "autograded" / student / lesson

    def graded_notebook(self, student: str, lesson: str) -> Path:
        return self.autograded(student, lesson) / f"{lesson}.ipynb"

    def feedback(self, student: str, lesson: str) -> Path:
        return self.root / "feedback" / student / lesson / f"{lesson}.html"

    def lessons(self) -> list[str]:
        names = (path.name for path in (self.root / "source").iterdir())
        return sorted(name for name in names if self.master(name).is_file())

    def lesson(self, typed: str) -> str:
        try:
            return lessons.named(typed, self.lessons())
        except LookupError as error:
            raise TeachError(error) from None

    def is_quiz(self, lesson: str) -> bool:
        exercises = self.master(lesson).with_name("exercises.py")
        return exercises.is_file() and b"course.quiz.stored" in exercises.read_bytes()

    def require_released(self, lesson: str) -> None:
        if not self.released(lesson).is_file():
            raise NotReleased(lesson)

    def to_hand_out(self, chosen: list[str]) -> list[str]:
        """The chosen lessons, or else all that are released."""
        lessons = chosen or [lesson for lesson in self.lessons() if self.released(lesson).is_file()]
        if not lessons:
            raise TeachError("Nothing has been released. Run `ols-teach release`.")
        return lessons

    def submitters(self) -> list[str]:
        """Everyone who has handed in any lesson."""
        try:
            with os.scandir(self.root / "submitted") as entries:
                return sorted(entry.name for entry in entries if entry.is_dir() and entry.name[0] != ".")
        except FileNotFoundError:
            return []

    def secret(self) -> str:
        """The seed of this folder's hidden cases, made on first use."""
        if (secret := read_secret(self.root)) is not None:
            return secret
        # Two first runs at once both append, and both read the first line.
        path = self.root / SECRET_FILE
        path.touch(mode=0o600)
        with path.open("a", encoding="ascii") as file:
            file.write(secrets.token_hex(32) + "\n")
        return self.secret()
