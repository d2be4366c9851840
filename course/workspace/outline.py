"""What a released lesson is made of: its title, its sittings and its questions, as its headings give them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from course.notebooks.cells import Cell, cells_of
from course.notebooks.read import read_notebook

_FENCED = re.compile(r"^ *(```|~~~).*?^ *\1", re.MULTILINE | re.DOTALL)
_HEADING = re.compile(r"^(#{1,6}) +(.+?) *$", re.MULTILINE)
_NUMBERING = re.compile(r"^(?:Lesson +)?\d+ *[.:·—–-]? +")
_SITTING = re.compile(r"Sitting +(\d+) *· *(.+)")
_OPTIONAL = "(optional)"


class Track(Enum):
    """A group of lessons. They are shown in this order."""

    PREPARATION = "Optional preparation"
    CORE = "Core"
    PRACTICE = "In practice"
    QUIZZES = "Quizzes"
    FURTHER = "Optional further lessons"

    @property
    def is_optional(self) -> bool:
        return self in (Track.PREPARATION, Track.FURTHER)


# A lesson with any other number is a further one.
_TRACKS = {Track.PREPARATION: range(1), Track.CORE: range(1, 11), Track.PRACTICE: range(11, 13)}


@dataclass(frozen=True)
class Question:
    """An exercise or a written question. Each of its cells is given by id."""

    name: str
    is_written: bool
    is_optional: bool
    statement: str
    answer: str
    last: str
    """Its check, or for a written question its answer."""
    following: str
    """Where reading goes on."""


@dataclass(frozen=True)
class Sitting:
    number: str
    """Empty for what stands before the first sitting."""
    title: str
    cell: str
    questions: list[Question]


@dataclass(frozen=True)
class Outline:
    name: str
    title: str
    sittings: tuple[Sitting, ...]
    cells: list[Cell]

    @property
    def number(self) -> str:
        return self.name.partition("-")[0]

    @property
    def path(self) -> str:
        return f"{self.name}/{self.name}.ipynb"

    @property
    def track(self) -> Track:
        if any(cell.grade_id == "setup" and "quiz.begin()" in cell.source for cell in self.cells):
            return Track.QUIZZES
        number = int(self.number) if self.number.isdecimal() else None
        return next((track for track, numbers in _TRACKS.items() if number in numbers), Track.FURTHER)

    @property
    def questions(self) -> list[Question]:
        return [question for sitting in self.sittings for question in sitting.questions]


def outline_of(released: Path) -> Outline:
    cells = cells_of(read_notebook(released))
    checks = {cell.exercise: cell for cell in cells if cell.exercise}
    titles, sittings = [], [Sitting("", "", "", [])]
    open_headings: dict[int, str] = {}
    for cell in cells:
        for level, heading in headings(cell):
            open_headings = {above: text for above, text in open_headings.items() if above < level}
            open_headings[level] = heading
            if level == 1:
                titles.append(_NUMBERING.sub("", heading).removesuffix(_OPTIONAL).strip())
            elif level == 2 and (match := _SITTING.fullmatch(heading)):
                sittings.append(Sitting(match[1], match[2].replace("`", ""), cell.id, []))
        if cell.is_written:
            sittings[-1].questions.append(_question(cell, cell, cells, is_optional=False))
        elif cell.is_answer and cell.grade_id in checks:
            is_optional = any(text.endswith(_OPTIONAL) for level, text in open_headings.items() if level > 1)
            sittings[-1].questions.append(_question(cell, checks[cell.grade_id], cells, is_optional))
    shown = tuple(sitting for sitting in sittings if sitting.number or sitting.questions)
    return Outline(released.stem, titles[0] if titles else released.stem, shown, cells)


def headings(cell: Cell) -> Iterator[tuple[int, str]]:
    if cell.kind == "markdown":
        for marks, text in _HEADING.findall(_FENCED.sub("", cell.source)):
            yield len(marks), text


def _question(answer: Cell, last: Cell, cells: list[Cell], is_optional: bool) -> Question:
    statement, following = cells[max(answer.position - 1, 0)], cells[min(last.position + 1, len(cells) - 1)]
    return Question(
        answer.grade_id, answer.is_written, is_optional, statement.id, answer.id, last.id, following.id
    )
