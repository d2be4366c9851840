"""Score a quiz's problems from the text of its cells. Nothing of the student's is run for them.

An answer is marked on the version that the notebook's id names, and on no other. If it seems to have been
meant for another, it earns nothing and is held.
"""

import math
import re
import string
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from autograder.grade.assignment import Test
from autograder.grade.find import Found
from autograder.grade.score import Judged, judged_by
from autograder.store.reasons import Reason, Why
from course.notebooks.cells import cells_of
from course.notebooks.read import Notebook, read_notebook
from course.quiz.cells import EDITION, ID, paper_id, typed_in, with_quotes
from course.quiz.problem import QuizProblem
from course.quiz.session import SHOWN_FOR

_MOST_IDS_SHOWN = 20
_ODDS_AGAINST_CHANCE = 1_000


def read_with_quotes(path: Path) -> Notebook:
    """An answer such as `2√3` is then Python, and is found wherever it stands, as any answer is."""
    notebook = read_notebook(path)
    cells = [
        raw | {"source": with_quotes(cell.source)} if isinstance(raw, dict) else raw
        for raw, cell in zip(notebook["cells"], cells_of(notebook), strict=True)
    ]
    return notebook | {"cells": cells}


@dataclass(frozen=True)
class QuizPaper:
    problems: dict[Test, QuizProblem]
    found: Found
    folder_id: str
    """The name of the student's folder."""

    def judged(self) -> dict[str, Judged]:
        return {test.grade_id: self._judged(test, problem) for test, problem in self.problems.items()}

    def _judged(self, test: Test, problem: QuizProblem) -> Judged:
        verdict = problem.verdict(self._student, self._typed(problem.name))
        # A verdict's card does not typeset, so its sentences are left to the pages.
        judged = replace(
            judged_by(test, verdict), outputs=judged_by(test, replace(verdict, advice=())).outputs
        )
        if verdict.state == "failed":
            judged = replace(judged, doubt=next(self._doubts(test, problem, verdict.behaviour), None))
        elif not verdict.passed and _has_own_comment(self.found.rebuilt.answers.get(problem.name, "")):
            judged = replace(judged, doubt=test.doubt(Why.PAPER, "it is blank, and may stand in the comment"))
        if not self._student:
            return judged
        version = problem.question.version_for(self._student)
        statement, solution = problem.question.statement(version), problem.solutions[version]
        return replace(judged, scored=replace(judged.scored, statement=statement, solution=solution))

    def _doubts(self, test: Test, problem: QuizProblem, behaviour: str) -> Iterator[Reason]:
        text, named = self._typed(problem.name), f"the notebook names {self._student or 'no id'}"
        if self._is_of_another_quiz:
            yield Reason(Why.PAPER, "the notebook is another quiz's, or an earlier edition of this one")
        for other, how in self._other_ids.items():
            if problem.verdict(other, text).passed:
                yield test.doubt(Why.PAPER, f"it is right for the id {other}, {how}; {named}")
        if not self._student:
            yield Reason(Why.PAPER, f"{ID} is blank, so no problem goes with the answers", ID)
        if behaviour == "unread":
            yield test.doubt(Why.PAPER, f"the answer is neither right nor surely wrong: {text[:80]}")
        if self.found.rebuilt.redefined & {ID, problem.name}:
            yield test.doubt(Why.REDEFINED, "the answer fails, and a later cell gives another answer or id")

    @cached_property
    def _is_of_another_quiz(self) -> bool:
        ours, theirs = (
            {found for cell in cells for found in re.findall(rf"{EDITION}(\w+)", cell.source)}
            for cells in (
                [cell for cell in self.found.rebuilt.cells if cell.grade_id],
                self.found.saved_cells,
            )
        )
        return bool(ours and theirs - ours)

    @cached_property
    def _student(self) -> str:
        return paper_id(self._typed(ID))

    def _typed(self, name: str) -> str:
        return typed_in(self.found.rebuilt.answers.get(name, ""), name)

    @cached_property
    def _other_ids(self) -> dict[str, str]:
        """Those for which the problems may have been worked, each with the sign of it."""
        shown = dict.fromkeys(each for text in self.found.saved_outputs for each in SHOWN_FOR.findall(text))
        seen = {paper_id(each): "whose problems are shown" for each in list(shown)[:_MOST_IDS_SHOWN]}
        return dict.fromkeys(self._ids_that_fit(), "as are other answers") | seen

    def _ids_that_fit(self) -> Iterator[str]:
        """Whoever mends a slip in the id, and then runs every cell again, leaves no trace of the first."""
        typed = {problem: self._typed(problem.name) for problem in self.problems.values()}
        wrong = {
            p: p.evidence(text) for p, text in typed.items() if not p.verdict(self._student, text).passed
        }
        at_best = sum(weights.max() for weights in wrong.values())
        for ids in ({paper_id(self.folder_id)}, set(_one_slip_from(self._student))):
            if at_best >= (enough := math.log(_ODDS_AGAINST_CHANCE * len(ids))):
                for other in sorted(ids):
                    if sum(weights[p.question.version_for(other)] for p, weights in wrong.items()) >= enough:
                        yield other


def _has_own_comment(cell: str) -> bool:
    return bool(re.search(r"#.*\w", cell.replace("YOUR ANSWER HERE", "")))


def _one_slip_from(student: str) -> Iterator[str]:
    """With a character left out, added or changed, or with two exchanged."""
    for place in range(len(student) + 1):
        before, after = student[:place], student[place:]
        yield from (before + after[1:], before + after[1:2] + after[:1] + after[2:])
        for character in string.digits + string.ascii_lowercase:
            yield from (before + character + after, before + character + after[1:])
