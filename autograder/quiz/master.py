"""A quiz's master notebook. It holds no statement: the id that is typed into it picks each."""

from collections.abc import Callable, Iterator, Sequence

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from autograder.listing import counted
from autograder.store.files import digest
from course.quiz.cells import EDITION, ID
from course.quiz.problem import QuizProblem

_MODEL_ID = "model"
_OPENING = """\
# {title}

{count}, one point each, on {lessons}. Your numbers are your own: they follow from your id.

1. Run the first cell. Then type your id in the second, and run that.
2. For each problem, run the cell that shows it, and work it out on paper.
3. Type the answer in place of the dots, as you would write it: `3/4`, `sqrt(2)`, `(1, -2)` or `b`. \
It needs no quotes. It is read and not run, so give the result, and no code for it.
4. Run the answer's cell and the `check` below it. That says how your answer is read, but not whether it is \
right. The verdicts and the worked solutions come with your feedback.
5. Save the notebook, and hand it in."""
_ID = """\
### Your id

Use your student number, or the id that your instructor has named. **Once you have begun, leave it as it \
is,** even if it has a slip in it: you are marked on the problems that go with the id in this cell."""
_KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


def master(title: str, lessons: Sequence[str], problems: Sequence[QuizProblem]) -> str:
    """`lessons` are in words."""
    listed = " and ".join(filter(None, [", ".join(lessons[:-1]), lessons[-1]]))
    opening = _OPENING.format(title=title, count=counted(len(problems), "problem"), lessons=listed)
    edition = digest(*(text for each in problems for text in each.question.statements))[:8]
    cells = [
        _cell(new_markdown_cell, "title", opening),
        _cell(new_code_cell, "setup", f"from course import check, quiz\n\nquiz.begin()  {EDITION}{edition}"),
        _cell(new_markdown_cell, f"{ID}-task", _ID),
        _answer(ID, _MODEL_ID),
        *(cell for number, problem in enumerate(problems, 1) for cell in _cells(number, problem)),
    ]
    metadata = {"kernelspec": _KERNEL, "language_info": {"name": "python"}}
    return f"{nbformat.writes(new_notebook(cells=cells, metadata=metadata))}\n"


def _cells(number: int, problem: QuizProblem) -> Iterator[NotebookNode]:
    name, key = problem.name, problem.keys[problem.question.version_for(_MODEL_ID)]
    yield _cell(new_markdown_cell, f"{name}-task", f"### Problem {number} · {problem.title}")
    yield _cell(new_code_cell, f"{name}-problem", f"quiz.show({number}, {ID})")
    yield _answer(name, key.typed(key.right))
    yield _cell(new_code_cell, f"{name}-check", f'check("{name}", ({ID}, {name}))', grade=True, points=1)


def _answer(name: str, model: str) -> NotebookNode:
    source = f'### BEGIN SOLUTION\n{name} = "{model}"\n### END SOLUTION'
    return _cell(new_code_cell, name, source, solution=True, locked=False)


def _cell(make: Callable[..., NotebookNode], name: str, source: str, **role: object) -> NotebookNode:
    given = {"grade": False, "grade_id": name, "locked": True, "schema_version": 3, "solution": False}
    return make(source, id=name, metadata={"nbgrader": given | {"task": False} | role})
