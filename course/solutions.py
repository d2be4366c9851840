"""`solution`: the model answer, once the learner has made an attempt."""

import os
import re
import textwrap
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from course import lessons
from course.checking import catalog
from course.checking.card import card, paragraph
from course.misspelling import closest
from course.notebooks.cells import Cell, cells_of
from course.notebooks.read import read_notebook
from course.notebooks.running import running_cells
from course.workspace import progress

_MARKER = re.compile(r"^.*(BEGIN|END) SOLUTION.*\n?", re.MULTILINE)
_WRITTEN_STUB = "YOUR ANSWER HERE"


@dataclass(frozen=True, repr=False)
class Solution:
    title: str
    markdown: str

    def __repr__(self) -> str:
        return f"{self.title}\n\n{self.markdown}"

    def _repr_markdown_(self) -> str:
        # Markdown resumes inside an element after an empty line, so code is coloured and formulas are set.
        return card("hint", self.title, f"\n\n{self.markdown}\n\n")


@dataclass(frozen=True, repr=False)
class NoSolution:
    title: str
    reason: str

    def __repr__(self) -> str:
        return f"{self.title}\n  {self.reason}"

    def _repr_html_(self) -> str:
        return card("waiting", self.title, paragraph(self.reason))


def solution(name: str) -> Solution | NoSolution:
    """Show the model solution to an exercise that you have attempted, as in `solution("dot")`.

    For a written question, show the model answer and the marking guide.
    """
    models = _model_cells()
    if not models:
        return NoSolution(
            "No solution here", "The solutions were not handed out with this copy of the course."
        )
    if not isinstance(name, str):
        return NoSolution("No solution", 'Give the exercise\'s name in quotes, as in `solution("dot")`.')
    if _is_the_instructors(name, models):
        return NoSolution("No solution here", f"Your instructor set `{name}`, and kept its solution.")
    model = models.get(name) or models.get(f"written-{name}")
    if model is None:
        return NoSolution(
            "No solution", f'There is no exercise called "{name}". {_suggest(name, list(models))}'
        )
    if first_step := _first_step(model):
        return NoSolution(f"Try {model.grade_id} first", first_step)
    text = _MARKER.sub("", model.source).strip("\n")
    if model.is_written:
        return Solution(f"{model.grade_id}: compare your answer with this one", text)
    return Solution(f"A model solution to {name}", f"```python\n{textwrap.dedent(text)}\n```")


def _model_cells() -> dict[str, Cell]:
    """While nbgrader grades, a submission must not be able to ask for them."""
    folder = lessons.masters()
    if folder is None or "NBGRADER_EXECUTION" in os.environ:
        return {}
    cells = (cell for path in lessons.notebooks(folder) for cell in cells_of(read_notebook(path)))
    return {cell.grade_id: cell for cell in cells if cell.is_answer}


def _is_the_instructors(name: str, ours: Collection[str]) -> bool:
    """One that replaces ours, perhaps only for its hints, keeps our solution if it gives verdicts."""
    with suppress(catalog.UnreadableExercises):  # `check` says what is wrong with the file.
        catalog.load_beside_notebook()
    own = catalog.declared_in(Path()).get(name)
    return own is not None and not (own.gives_verdicts and name in ours)


def _suggest(name: str, known: list[str]) -> str:
    written = [cell.grade_id for cell in running_cells() if cell.is_written]
    close = closest(name.lower(), known) or (written[0] if written and "writ" in name.lower() else None)
    return f'Did you mean "{close}"?' if close else "Its name stands in the cell that checks it."


def _first_step(model: Cell) -> str | None:
    """What the learner has still to do before they may see the solution."""
    name = model.grade_id
    if model.is_written:
        answers = [cell.text for cell in running_cells() if name in cell.ids]
        if answers and all(text in ("", _WRITTEN_STUB) for text in answers):
            return (
                f"Put your own answer in place of “{_WRITTEN_STUB}”, save the notebook, and run this again."
            )
    elif not progress.was_attempted(name):
        return (
            f'Write an answer and run `check("{name}", {name})`. It need not be right. '
            f'If you cannot start, run `hint("{name}")`.'
        )
    return None
