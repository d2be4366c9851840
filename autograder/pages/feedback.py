"""One student's page: each exercise with their answer, its verdict, its mark and any comment."""

from dataclasses import dataclass

from markupsafe import Markup

from autograder.gradebook.reading import CellMark
from autograder.listing import points
from autograder.pages.outline import LessonOutline, Passage
from autograder.pages.pictures import Pictures
from autograder.pages.render import explanation, in_words, is_overruled, is_right, render
from autograder.standing.marks import Mark
from autograder.store.results import Scored
from course.notebooks.cells import Cell


@dataclass(frozen=True)
class ShownMark:
    name: str
    cell: CellMark
    tone: str
    summary: str
    explanation: Markup
    test: str
    """The visible lines of a plain nbgrader test that failed."""
    problem: str
    """A quiz's, in Markdown, as is its `solution`."""
    solution: str


@dataclass(frozen=True)
class ShownExercise:
    statement: Markup
    answers: list[Cell]
    judged: list[ShownMark]
    comments: list[str]


def feedback_page(
    outline: LessonOutline, mark: Mark, cells: list[Cell], files: Pictures, stamp: str
) -> bytes:
    answers = {cell.grade_id: cell for cell in cells if cell.is_answer}
    return render(
        "feedback.html",
        stamp=stamp,
        title=outline.title,
        mark=mark,
        exercises=[_exercise(part, mark, answers) for part in outline.parts],
        own=[cell for cell in cells if not cell.grade_id and cell.text and cell.text not in outline.given],
        files=files,
    )


def _exercise(part: Passage, mark: Mark, answers: dict[str, Cell]) -> ShownExercise:
    tests = {test.grade_id: test for test in mark.result.tests} if mark.result else {}
    counted = (cell for cell in mark.cells if cell.name in part.graded)
    return ShownExercise(
        part.statement,
        [answers[name] for name in part.answers if name in answers],
        [_shown_mark(cell, tests.get(cell.name), part.graded[cell.name]) for cell in counted],
        [
            mark.comments[name]
            for name in dict.fromkeys([*part.answers, *part.graded])
            if name in mark.comments
        ],
    )


def _shown_mark(cell: CellMark, test: Scored | None, visible_test: str) -> ShownMark:
    tone, summary = _outcome(cell, test)
    if is_overruled(cell):
        summary += f" (your instructor changed the points from {points(cell.auto_score)})"
    if cell.extra_credit:
        summary += f", with {points(cell.extra_credit)} extra"
    # A verdict that a person has reversed no longer explains the mark.
    stands = test and test.attempted and test.passed == (tone == "right")
    is_at_fault = tone == "wrong" and not (test and (test.exercise or test.hidden or not stands))
    return ShownMark(
        test.name if test else cell.name,
        cell,
        tone,
        summary,
        explanation(test) if test and stands else Markup(),
        visible_test if is_at_fault else "",
        test.statement if test else "",
        test.solution if test else "",
    )


def _outcome(cell: CellMark, test: Scored | None) -> tuple[str, str]:
    if cell.written and cell.manual_score is not None:
        return "right" if cell.manual_score >= cell.max_score else "comment", "Marked by your instructor"
    if cell.auto_score is None:
        return "waiting", "Not marked yet"
    if not cell.written and is_right(cell, test):
        return "right", "✓ Right"
    if is_overruled(cell):
        return "wrong", "Partly right" if cell.manual_score else "✗ Not right"
    if cell.written or (test and not test.attempted):
        return "waiting", "○ Not attempted"
    if test and test.hidden:
        return "wrong", test.headline
    return "wrong", f"✗ Not right: {in_words(test.mistake)}" if test and test.mistake else "✗ Not right"
