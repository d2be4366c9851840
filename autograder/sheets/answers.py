"""The answers that students gave to what a person marks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from autograder.gradebook.reading import CellMark
from autograder.pages.markup import picture
from autograder.pages.outline import read_outline
from autograder.pages.pictures import Pictures, files_beside_answers, lifted
from autograder.standing.marks import Mark
from autograder.store.files import digest, read_cells
from autograder.store.folder import CourseFolder
from autograder.store.questions import WrittenQuestion, work_at, written_questions
from course.notebooks.cells import Cell


@dataclass(frozen=True)
class WrittenAnswer:
    student: str
    lesson: str
    question: WrittenQuestion
    work: list[Cell]
    """The answer cell or, for a task, the student's own cells below it."""
    cell: CellMark
    comment: str
    files: Pictures
    """The picture files that the answer shows."""
    loose_pictures: Pictures
    """Those that no cell shows, and that may belong to any answer."""
    other_files: list[str]

    @property
    def text(self) -> str:
        return "\n\n".join(piece.source for piece in self.work)

    @property
    def has_pictures(self) -> bool:
        plots = (picture(output.get("data", {})) for piece in self.work for output in piece.outputs)
        return any(self._pictures()) or bool(lifted(self.text, {})[1]) or any(plots)

    @property
    def slot(self) -> str:
        """Stands for the student and the question. A spreadsheet would turn the id 007 into 7."""
        return f"r{digest(self.lesson, self.student, self.question.name)}"

    @property
    def ref(self) -> str:
        """Also stands for what was answered, so that a mark cannot land on a later attempt."""
        return f"{self.slot}-{digest(self.text, repr(self._pictures()))}"

    def is_meant_by(self, ref: str) -> bool:
        """A sheet from version 0.1.0 showed the text alone, and its refs stand for no more."""
        return ref in (self.ref, f"{self.slot}-{digest(self.text)}")

    def _pictures(self) -> list[Pictures]:
        return [*(piece.attachments for piece in self.work), self.files, self.loose_pictures]


def written_answers(folder: CourseFolder, lesson: str, marks: Sequence[Mark]) -> list[WrittenAnswer]:
    """Question by question, in the lesson's order."""
    questions, given = (
        list(written_questions(folder.master(lesson))),
        read_outline(folder.released(lesson)).given,
    )
    answers = [answer for mark in marks for answer in _answers_of(folder, mark, questions, given)]
    return sorted(answers, key=lambda answer: questions.index(answer.question))


def _answers_of(
    folder: CourseFolder, mark: Mark, questions: Sequence[WrittenQuestion], given: frozenset[str]
) -> Iterator[WrittenAnswer]:
    marked = {cell.name: cell for cell in mark.cells if cell.written}
    if not marked:
        return
    cells = read_cells(folder.graded_notebook(mark.student, mark.lesson))
    places = {cell.grade_id: cell for cell in cells}
    beside = files_beside_answers(folder, mark.student, mark.lesson, mark.result)
    for question in questions:
        if question.name in marked and (place := places.get(question.name)):
            work = work_at(place, cells, given)
            yield WrittenAnswer(
                mark.student,
                mark.lesson,
                question,
                work,
                marked[question.name],
                mark.comments.get(question.name, ""),
                files=beside.named_in("\n".join(piece.source for piece in work)),
                loose_pictures=beside.unplaced(cell.source for cell in cells if cell.is_written),
                other_files=beside.others,
            )
