"""A lesson as the grader sees it: its tests, and the files that go with the notebook."""

import ast
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

from autograder.errors import TeachError
from autograder.store.files import files_beside, read_lesson
from autograder.store.private import gives_away, used_by_exercises, used_by_notebook
from autograder.store.reasons import Reason, Why
from course.checking import catalog
from course.notebooks.cells import Cell, cells_of
from course.notebooks.read import Notebook
from course.notebooks.statements import statements
from course.quiz.cells import ID
from course.quiz.problem import QuizProblem


@dataclass(frozen=True)
class Test:
    """A cell that is scored automatically."""

    cell: Cell
    code: str
    """What runs in the student's process: all of a plain test, and of a check what stands before it."""
    answers: tuple[str, ...]
    """The grade ids of the answer cells that it tests."""
    exercise: str | None = None
    expression: str = ""
    """What `check` is given."""

    @property
    def grade_id(self) -> str:
        return self.cell.grade_id

    @property
    def name(self) -> str:
        return self.exercise or self.grade_id

    def doubt(self, why: Why, text: str) -> Reason:
        return Reason(why, f"{self.name}: {text}", self.name)


@dataclass(frozen=True)
class Assignment:
    master: Notebook
    tests: dict[str, Test]
    defines: dict[str, frozenset[str]]
    """For each answer cell of code, the names that its model solution binds."""
    files: dict[str, Path]
    home: Path
    """The folder in which to judge, so that an exercise finds its data as it does beside a notebook."""

    @cached_property
    def quiz(self) -> dict[Test, QuizProblem]:
        """The tests that are a quiz's problems."""
        declared = {test: catalog.declared_in(self.home).get(test.name) for test in self.tests.values()}
        return {test: each for test, each in declared.items() if isinstance(each, QuizProblem)}

    @property
    def has_code_to_run(self) -> bool:
        """A quiz has none, unless an instructor has added exercises to it."""
        read = {ID, *(test.name for test in self.quiz)}
        return not self.quiz or len(self.quiz) < len(self.tests) or not self.defines.keys() <= read

    @classmethod
    def load(cls, master: Path, released: Notebook | None = None) -> Self:
        """With `released`, its tests stand in place of the master's, and so have no hidden part."""
        notebook = read_lesson(master)
        catalog.load_own(master.parent, afresh=True)
        visible = {cell.grade_id: cell for cell in cells_of(released) if cell.is_test} if released else {}
        cells = [visible.get(cell.grade_id, cell) for cell in cells_of(notebook) if cell.kind == "code"]
        defines = {cell.grade_id: _bound(cell) for cell in cells if cell.is_answer}
        own_check = any("check" in s.binds and not s.is_import for c in cells for s in statements(c.source))
        tests = [
            _test(cell, [answer for answer in cells[:number] if answer.is_answer], own_check)
            for number, cell in enumerate(cells)
            if cell.is_test
        ]
        files = _files_for_students_code(master, notebook)
        return cls(
            notebook, {test.grade_id: test for test in tests}, defines, files, master.parent.absolute()
        )


def _files_for_students_code(master: Path, notebook: Notebook) -> dict[str, Path]:
    """An answer could call a reference that lies there, or print it into its feedback."""
    paths = files_beside(master)
    files = {Path(name): path.read_bytes() for name, path in paths.items()}
    copies = {path for path, content in files.items() if gives_away(path, content, master)}
    private = (copies | used_by_exercises(files)) - used_by_notebook(notebook, files)
    return {
        name: path
        for name, path in paths.items()
        if Path(name) not in private and name != catalog.OWN_EXERCISES
    }


def _test(cell: Cell, answers_above: list[Cell], own_check: bool) -> Test:
    parts = statements(cell.source)
    read = {name for part in parts for name in part.reads | part.reads_later}
    tested = [answer for answer in answers_above if _bound(answer) & read] or answers_above[-1:]
    answers = tuple(answer.grade_id for answer in tested)
    if own_check or "check" not in read:
        return Test(cell, cell.source, answers)
    match parts[-1].node:
        case ast.Expr(ast.Call(ast.Name("check"), [ast.Constant(str(name)), given])) if not any(
            "check" in part.reads for part in parts[:-1]
        ):
            try:
                catalog.find(name)
            except catalog.UnknownExercise as error:
                raise TeachError(f"In the test cell {cell.grade_id}: {error}") from error
            code = "\n".join(part.source for part in parts[:-1])
            return Test(cell, code, (name,) if name in answers else answers, name, ast.unparse(given))
    raise TeachError(
        f'The test cell {cell.grade_id} must end with its one call of `check`, as in `check("dot", dot)`.'
    )


def _bound(cell: Cell) -> frozenset[str]:
    return frozenset(name for part in statements(cell.source) if not part.is_import for name in part.binds)
