"""What a person marks in a lesson, and where a student's answer to it stands."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from autograder.store.files import read_cells
from course.notebooks.cells import Cell

_DELIMITER = re.compile(r"^.*(?:BEGIN|END) (?:SOLUTION|MARK SCHEME).*\n?", re.MULTILINE)
_MARK_SCHEME = re.compile(r"^.*BEGIN MARK SCHEME.*\n((?:.*\n)*?).*END MARK SCHEME.*\n?", re.MULTILINE)


@dataclass(frozen=True)
class WrittenQuestion:
    prompt: str
    guide: str
    """The model answer with its marking guide, or a task's mark scheme."""
    model: Cell

    @property
    def name(self) -> str:
        return self.model.grade_id


def written_questions(master: Path) -> Iterator[WrittenQuestion]:
    prompt = ""
    for cell in read_cells(master):
        if cell.is_task:
            scheme = "".join(_MARK_SCHEME.findall(cell.source))
            yield WrittenQuestion(_MARK_SCHEME.sub("", cell.source).strip(), scheme.strip(), cell)
        elif cell.is_graded and cell.is_answer:
            yield WrittenQuestion(prompt, model_answer(cell), cell)
        elif cell.kind == "markdown":
            prompt = cell.source


def model_answer(cell: Cell) -> str:
    return _DELIMITER.sub("", cell.source).strip()


def work_at(place: Cell, cells: list[Cell], given: frozenset[str]) -> list[Cell]:
    """An answer cell, or what the student wrote between a task and the next cell with points of its own."""
    if not place.is_task:
        return [place]
    stretch = takewhile(lambda cell: not cell.is_graded, cells[place.position + 1 :])
    return [cell for cell in stretch if cell.text and cell.text not in given]
