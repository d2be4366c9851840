"""A lesson's graded work, and all that its students were given, as every sign reads them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from autograder.copies.likeness import Pieces
from autograder.copies.phrases import LENGTHS, phrases
from autograder.copies.side import Side
from autograder.copies.structure import pieces
from autograder.pages.markup import LONGEST_TEXT
from autograder.pages.outline import read_outline
from autograder.pages.pictures import lifted
from autograder.standing.marks import Mark
from autograder.store.files import read_cells
from autograder.store.folder import CourseFolder
from autograder.store.questions import model_answer, work_at, written_questions
from autograder.store.results import Scored
from course.notebooks.cells import Cell
from course.quiz.cells import ID, typed_in
from course.quiz.problem import QuizProblem
from course.quiz.stored import problems_in

_CODE_SPAN = re.compile(r"```\w*\n(.*?)```|`([^`\n]+)`", re.DOTALL)


@dataclass(frozen=True, eq=False)
class Work:
    """One notebook as it was graded, without its outputs and pictures."""

    mark: Mark
    code: dict[str, str]
    """The answer cells that the student changed, by grade id."""
    written: dict[str, str]
    own_code: list[str]
    """The cells that they added, and any other that is no longer as it was released."""
    verdicts: dict[str, Scored]
    """By the grade id of the answer: of several tests, one that failed if any did."""
    quiz: dict[str, str] = field(default_factory=dict)
    """What was typed as a quiz's id and answers."""

    @property
    def party(self) -> tuple[str, ...]:
        """The same for the members of one declared group, who are meant to hand in the same."""
        return self.mark.team.ids if self.mark.team else (self.mark.student,)

    @cached_property
    def pieces(self) -> dict[str, Pieces]:
        return {name: pieces(code) for name, code in self.code.items()}

    def shown(self, name: str) -> Side:
        return Side(self.code[name], is_code=True)


@dataclass(frozen=True)
class ClassWork:
    folder: CourseFolder
    lesson: str
    title: str
    released: list[Cell]
    model_code: dict[str, str]
    model_written: dict[str, str]
    """With the marking guide, which is as public as the model answer."""
    works: list[Work]
    quiz: dict[str, QuizProblem] = field(default_factory=dict)

    def who_answered(self, name: str) -> list[Work]:
        return [work for work in self.works if name in work.code]

    @cached_property
    def given_phrases(self) -> Pieces:
        """Anyone may quote the question, or the text above it."""
        texts = (lifted(cell.source, {})[0] for cell in self.released)
        return frozenset().union(*(phrases(text, length) for text in texts for length in LENGTHS))

    @cached_property
    def given_pieces(self) -> Pieces:
        """Those of the lesson's own cells, its stubs, and the code that its text shows."""
        cells = [cell.source for cell in self.released if cell.kind == "code"]
        texts = (cell.source for cell in self.released if cell.kind != "code")
        spans = (block or span for text in texts for block, span in _CODE_SPAN.findall(text))
        return frozenset().union(*map(pieces, [*cells, *spans]))


def read_class(folder: CourseFolder, lesson: str, marks: Sequence[Mark]) -> ClassWork:
    folder.require_released(lesson)
    outline, master = read_outline(folder.released(lesson)), folder.master(lesson)
    model_code = {c.grade_id: model_answer(c) for c in read_cells(master) if c.is_answer and c.kind == "code"}
    model_written = {q.name: q.guide for q in written_questions(master) if q.name not in model_code}
    # `check` is named after its answer. A plain test judges the answers that stand with it.
    judged = {
        test: [name] if (name := test.removesuffix("-check")) in model_code else part.answers
        for part in outline.parts
        for test in part.graded
    }

    quiz = problems_in(master.parent) if folder.is_quiz(lesson) else {}
    on_paper = {ID, *quiz} if quiz else set()
    model_code = {name: model for name, model in model_code.items() if name not in on_paper}

    def work(mark: Mark) -> Work:
        cells = read_cells(folder.graded_notebook(mark.student, lesson))
        typed = [cell for cell in cells if cell.kind == "code" and cell.text not in outline.given]
        written = {
            place.grade_id: _prose(work_at(place, cells, outline.given))
            for place in cells
            if place.grade_id in model_written
        }
        tests = sorted(mark.result.tests if mark.result else (), key=lambda test: not test.passed)
        return Work(
            mark,
            code={cell.grade_id: cell.text[:LONGEST_TEXT] for cell in typed if cell.grade_id in model_code},
            written=written,
            own_code=[
                cell.text[:LONGEST_TEXT]
                for cell in typed
                if not (cell.is_test or cell.grade_id in model_code or cell.grade_id in on_paper)
            ],
            verdicts={answer: test for test in tests for answer in judged.get(test.grade_id, ())},
            quiz={
                c.grade_id: typed_in(c.text[:LONGEST_TEXT], c.grade_id)
                for c in typed
                if c.grade_id in on_paper
            },
        )

    graded = (m for m in marks if m.score is not None and folder.graded_notebook(m.student, lesson).is_file())
    released = read_cells(folder.released(lesson))
    works = [*map(work, graded)]
    return ClassWork(folder, lesson, outline.title, released, model_code, model_written, works, quiz)


def _prose(cells: list[Cell]) -> str:
    text = "\n\n".join(cell.text for cell in cells if cell.kind != "code")
    return lifted(text, {})[0][:LONGEST_TEXT]
