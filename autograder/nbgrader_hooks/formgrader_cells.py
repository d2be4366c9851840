"""A graded notebook as a marker sees it: with the marking guides, and nothing that would run or fetch."""

from collections.abc import Iterable
from pathlib import Path

from markupsafe import Markup, escape
from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from autograder.listing import counted, printable
from autograder.pages.markup import cleaned, shortened
from autograder.pages.pictures import FilesBeside, Pictures, files_beside_answers
from autograder.store.files import read_cells
from autograder.store.folder import CourseFolder
from autograder.store.questions import WrittenQuestion, written_questions
from autograder.store.results import Result, read_result
from course.checking.card import card
from course.notebooks.cells import Cell, cells_of

TRUSTED = "is_the_instructors"
"""In a cell's metadata: its harmless tags and its drawings may be shown."""
_HARMLESS = ("text/plain", "image/png", "image/jpeg")


def for_marking(notebook: NotebookNode, autograded: Path) -> NotebookNode:
    """`autograded` is the submission's folder, <course>/autograded/<student>/<lesson>."""
    folder, student, lesson = CourseFolder(autograded.parents[2]), autograded.parent.name, autograded.name
    master, result, graded = folder.master(lesson), read_result(autograded), cells_of(notebook)
    questions = {each.name: each for each in written_questions(master)} if master.is_file() else {}
    lessons_own = (path for path in (master, folder.released(lesson)) if path.is_file())
    given = {cell.text: cell for path in lessons_own for cell in read_cells(path) if not cell.is_answer}
    beside = files_beside_answers(folder, student, lesson, result)
    loose = beside.unplaced(cell.source for cell in graded if cell.kind == "markdown")

    cells = _notices(result)
    posed = [test for test in (result.tests if result else ()) if test.statement]
    statements, tests = {t.name: t.statement for t in posed}, {t.grade_id: t for t in posed}
    for cell in graded:
        if statement := statements.get(cell.grade_id):
            cells.append(_ours(statement))
        cells.append(_harmless(cell, given.get(cell.text), beside))
        if test := tests.get(cell.grade_id):
            cells.append(new_markdown_cell(test.detail))  # It quotes the student, and so is not trusted.
            cells.append(_ours(card("hint", "Worked solution", f"\n\n{test.solution}\n\n")))
        if question := questions.get(cell.grade_id):
            cells += [*_pointer(len(loose) + len(beside.others)), *_guide(question)]
    cells += _handed_in(loose, beside.others)
    return new_notebook(cells=cells, metadata={"language_info": {"name": "python"}})


def _notices(result: Result | None) -> list[NotebookNode]:
    """Why the grader flagged this submission, and what it repaired."""
    if result is None:
        return []
    lists = {"Please review": [reason.text for reason in result.review], "Repaired": result.repairs}
    return [_ours(card("waiting", title, _list(lines))) for title, lines in lists.items() if lines]


def _pointer(files: int) -> list[NotebookNode]:
    notice = f"{counted(files, 'file')} came with this notebook: see the end of the page before you mark."
    return [_ours(card("waiting", notice))] if files else []


def _guide(question: WrittenQuestion) -> list[NotebookNode]:
    guide = f"``````python\n{question.guide}\n``````" if question.model.kind == "code" else question.guide
    shown = _ours(card("hint", "For the marker only", f"\n\n{guide}\n\n"), question.model.attachments)
    return [shown] if question.guide else []


def _handed_in(pictures: Pictures, others: list[str]) -> list[NotebookNode]:
    cells = []
    for name, bundle in pictures.items():
        title = f"Handed in beside the notebook: {printable(name)}"
        cells.append(_ours(card("waiting", title, "\n\n![](picture)\n\n"), {"picture": bundle}))
    if others:
        cells.append(_ours(card("waiting", "Handed in too, to open in the course folder", _list(others))))
    return cells


def _list(lines: Iterable[str]) -> str:
    items = (Markup("<li>{}</li>").format(printable(line)) for line in lines)
    return f"<ul>{''.join(items)}</ul>"


def _ours(html: str, pictures: Pictures | None = None) -> NotebookNode:
    cell = new_markdown_cell(html, metadata={TRUSTED: True})
    cell.attachments = dict(pictures or {})
    return cell


def _harmless(cell: Cell, given: Cell | None, beside: FilesBeside) -> NotebookNode:
    """Built afresh, so that no metadata comes along that the templates might act on.

    `given` is the lesson's own cell with this text. Whatever a cell says of itself, no other is trusted.
    """
    if cell.kind == "code":
        fresh = new_code_cell(shortened(cell.source))
        fresh.outputs = [_harmless_output(output) for output in cell.outputs]
    elif given:
        fresh = _ours(given.source, given.attachments)
    else:
        fresh = new_markdown_cell(cell.source)
        fresh.attachments = beside.named_in(cell.source) | cell.attachments
    if cell.grade_id:
        fresh.metadata.nbgrader = cell.nbgrader | {"grade_id": str(escape(cell.grade_id))}
    return fresh


def _harmless_output(output: NotebookNode) -> NotebookNode:
    if "data" not in output:
        return output  # The templates escape streams and errors.
    data = {kind: output.data[kind] for kind in _HARMLESS if kind in output.data}
    if "text/html" in output.data:
        data["text/html"] = cleaned(output.data["text/html"])
    return from_dict({"output_type": "display_data", "data": data, "metadata": {}})
