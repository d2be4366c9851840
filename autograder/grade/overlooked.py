"""Signs of work that earned nothing. None of them gives a point, and each is reason for a person to look."""

import ast
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath

from autograder.grade.assignment import Assignment, Test
from autograder.grade.find import Found
from autograder.grade.score import Judged
from autograder.store.reasons import Reason, Why
from autograder.store.results import Scored
from course.checking.catalog import OWN_EXERCISES, RECORDED_CHECKS
from course.checking.verdict import Verdict
from course.notebooks.cells import Cell
from course.notebooks.names import names_in
from course.notebooks.read import LONG_CELL
from course.notebooks.statements import statements

_DOCUMENTS = ".txt .md .rtf .tex .doc .docx .odt .pages .pdf .html .png .jpg .jpeg .gif .heic .webp"
# These come with the hand-out, or from the LMS.
_NOBODYS = (
    "requirements.txt",
    "START-HERE.html",
    OWN_EXERCISES,
    RECORDED_CHECKS,
    "blackboard.txt",
    "own-timestamp.txt",
)
_MOST_SCRIPTS = 50


@dataclass(frozen=True)
class Overlooked:
    assignment: Assignment
    found: Found

    def doubts(self, judged: Mapping[str, Judged]) -> Iterator[Reason]:
        attempted = self.found.rebuilt.attempted
        if self._answers and not attempted:
            yield Reason(Why.OVERLOOKED, f"{self.found.name} holds no answer at all: is it the wrong file?")
        for test in self.assignment.tests.values():
            scored, doubt = judged[test.grade_id].scored, judged[test.grade_id].doubt
            if not (scored.passed or doubt) and (sign := next(self._signs(test, scored), None)):
                yield test.doubt(Why.OVERLOOKED, sign)
        for cell in self._answers.values():
            if cell.is_graded and cell.grade_id not in attempted and self.documents:
                sign = f"it is blank in the notebook, and may be in {', '.join(list(self.documents)[:5])}"
                yield Reason(Why.OVERLOOKED, f"{cell.grade_id}: {sign}", cell.grade_id)

    def _signs(self, test: Test, scored: Scored) -> Iterator[str]:
        """The most telling first."""
        for answer in (self._answers[name] for name in test.answers):
            wanted = self.assignment.defines[answer.grade_id]
            if answer.grade_id in self.found.rebuilt.attempted:
                yield from _beside_the_stub(answer.source, wanted)
                yield from self._helpers_defined_again(answer)
            yield from self._in_scripts(answer, wanted)
        if test.exercise:
            yield from self._checked_under_another_name(test)
            if any(Verdict(test.exercise, "passed").headline in text for text in self.found.saved_outputs):
                cause = " ".join(scored.detail.split())[:300]
                yield f"its check passed in the notebook as it was saved, but not here. {cause}"

    def _helpers_defined_again(self, answer: Cell) -> Iterator[str]:
        code = [names_in(cell.source).definitions for cell in self._students_code]
        for name in sorted(names_in(answer.source).needed - self._answers.keys()):
            if len({defined[name] for defined in code if name in defined}) > 1:
                yield f"the answer fails, and `{name}`, which it uses, is defined again in another way"

    def _in_scripts(self, answer: Cell, wanted: frozenset[str]) -> Iterator[str]:
        """A script that is only the notebook exported has the same definitions."""
        here = names_in(answer.source).definitions
        for name, source in self._scripts.items():
            there = names_in(source).definitions
            for each in sorted(wanted & there.keys()):
                if not there[each].is_placeholder and there[each] != here.get(each):
                    yield f"it earns nothing in the notebook, and {name} has another `{each}`"

    def _checked_under_another_name(self, test: Test) -> Iterator[str]:
        call = re.compile(rf"""(?m)^[^#\n]*?\bcheck\(\s*["']{test.exercise}["']\s*,\s*(.+?)\)+\s*$""")
        for given in (given for cell in self._students_code for given in call.findall(cell.text[:LONG_CELL])):
            if given.strip() != test.expression:
                yield f"the student checked `{given[:60]}`, and the lesson grades `{test.expression}`"

    @cached_property
    def _answers(self) -> dict[str, Cell]:
        return {cell.grade_id: cell for cell in self.found.rebuilt.cells if cell.is_answer}

    @cached_property
    def _students_code(self) -> list[Cell]:
        cells = zip(self.found.rebuilt.cells, self.found.rebuilt.origins, strict=True)
        return [cell for cell, origin in cells if origin != "given" and cell.kind == "code"]

    @cached_property
    def _own_files(self) -> dict[PurePosixPath, Path]:
        given = {PurePosixPath(name).name for name in (*self.assignment.files, *_NOBODYS)}
        files = {PurePosixPath(name): path for name, path in self.found.others.items()}
        return {name: path for name, path in files.items() if name.name not in given}

    @cached_property
    def _scripts(self) -> dict[PurePosixPath, str]:
        scripts = [(name, path) for name, path in self._own_files.items() if name.suffix.lower() == ".py"]
        small = [
            (name, path) for name, path in scripts[:_MOST_SCRIPTS] if path.stat().st_size < 10 * LONG_CELL
        ]
        return {name: path.read_text("utf-8-sig", "replace") for name, path in small}

    @cached_property
    def documents(self) -> dict[str, Path]:
        """Files that may hold a written answer: not data for the code, nor the notebook printed."""
        code = "\n".join(cell.source for cell in self._students_code)
        return {
            str(name): path
            for name, path in self._own_files.items()
            if name.suffix.lower() in _DOCUMENTS.split()
            and name.name not in code
            and not (name.suffix in (".pdf", ".html") and name.stem == self.found.path.stem)
        }


def _beside_the_stub(source: str, wanted: frozenset[str]) -> Iterator[str]:
    """Work that the stub, left in place, keeps from counting; or work under another name."""
    nodes, names = [part.node for part in statements(source) if part.node], names_in(source)
    for node in nodes:
        body = node.body if isinstance(node, ast.FunctionDef) and node.name in wanted else []
        if any(isinstance(line, ast.Raise) and "NotImplemented" in ast.unparse(line) for line in body[:-1]):
            yield "there is code below `raise NotImplementedError()`, which keeps it from running"
    for name in sorted(wanted & names.definitions.keys()):
        if names.definitions[name].is_placeholder and len(nodes) > 1:
            yield f"its cell holds work, but the blank `{name}` was left in and has the last word"
    if nodes and wanted and wanted.isdisjoint(names.bound):
        yield f"its cell holds work, but does not define `{min(wanted)}`"
