"""What a quiz's own cells call."""

import re
from dataclasses import dataclass
from pathlib import Path

from course.checking import catalog
from course.quiz.cells import answer_name, paper_id, with_quotes
from course.quiz.problem import QuizProblem
from course.quiz.question import QuizQuestion, last_shown

SHOWN_FOR = re.compile(r"^Problem \d+, for the id (\S+)$", re.MULTILINE)
"""A shown problem's plain text. It stays in the saved notebook, where the grader finds it."""


@dataclass(frozen=True, repr=False)
class ShownProblem:
    markdown: str
    plain: str

    def __repr__(self) -> str:
        return self.plain

    def _repr_markdown_(self) -> str:
        return self.markdown


def begin() -> None:
    """From here on, this kernel takes an answer as it is typed, such as `2√3` or `1, 2; 3, 4`."""
    from IPython.core.getipython import get_ipython

    if (shell := get_ipython()) and _quote not in shell.input_transformers_cleanup:
        shell.input_transformers_cleanup.append(_quote)


def show(number: int, student_id: object) -> ShownProblem:
    """Show the version of a problem that goes with an id."""
    if not (student := paper_id(student_id)):
        return _notice("Type your id in the cell at the top and run that. Then run this cell again.")
    if (question := _question(name := answer_name(number))) is None:
        return _notice(f"`{catalog.RECORDED_CHECKS}` holds this problem, and must stand beside the notebook.")
    before, last_shown[name] = last_shown.get(name, student), student
    changed = (
        f"**Your id was `{before}` and is now `{student}`, so these are other numbers.** "
        "If you have answered already, put the first id back: a slip in it costs nothing."
    )
    version = question.version_for(student)
    paragraphs = [*[changed] * (before != student), question.statement(version), question.advice]
    plain = f"Problem {number}, for the id {student}\n\n{question.statements[version]}"
    return ShownProblem("\n\n".join(paragraphs), plain)


def _question(name: str) -> QuizQuestion | None:
    catalog.load_beside_notebook()
    found = catalog.declared_in(Path()).get(name)
    found = found.question if isinstance(found, QuizProblem) else found
    return found if isinstance(found, QuizQuestion) else None


def _notice(text: str) -> ShownProblem:
    return ShownProblem(f"**{text}**", text)


def _quote(lines: list[str]) -> list[str]:
    return with_quotes("".join(lines)).splitlines(keepends=True)
