"""Grade one student's folder: find, plan, run, score, rescue, and look for work that earned nothing."""

from collections.abc import Mapping, Sequence
from contextlib import chdir, closing
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Self

from autograder.errors import TeachError
from autograder.grade.assignment import Assignment, Test
from autograder.grade.find import Found, find_notebook
from autograder.grade.overlooked import Overlooked
from autograder.grade.plan import Step, whole_notebook, without_idle_statements
from autograder.grade.quiz import QuizPaper, read_with_quotes
from autograder.grade.rescue import Rescuer
from autograder.grade.run import Session
from autograder.grade.score import Judged, Reading, Scorer, shown, without_secrets
from autograder.grade.survey import Survey, survey
from autograder.sandbox.limits import TimeLimits
from autograder.sandbox.parent.launch import Sandbox, open_sandbox
from autograder.sandbox.parent.probe import prove_confinement
from autograder.store.files import digest, files_digest, read_lesson
from autograder.store.folder import CourseFolder
from autograder.store.reasons import Reason, Why
from autograder.store.results import Result
from autograder.store.staleness import submission_digest
from course.notebooks.cells import Cell, cells_of
from course.notebooks.names import imported_by
from course.notebooks.read import Notebook, UnreadableNotebook, read_notebook
from course.notebooks.rebuild import Rebuilt, rebuild


@dataclass(frozen=True)
class Graded:
    result: Result
    notebook: Notebook | None = None
    """Rebuilt, with its outputs. None if the submission is unreadable."""


@dataclass(frozen=True)
class Grader:
    lesson: str
    assignment: Assignment
    visible: Assignment
    """The same without its hidden tests."""
    released: Notebook
    secret: str
    sandbox: Sandbox
    times: TimeLimits

    @classmethod
    def open(cls, folder: CourseFolder, lesson: str, sandbox: Sandbox, times: TimeLimits) -> Self:
        """Every way to a student's code leads through here, so this is where the sandbox is probed."""
        master, released = folder.master(lesson), read_lesson(folder.released(lesson))
        grader = cls(
            lesson,
            Assignment.load(master),
            Assignment.load(master, released),
            released,
            folder.secret(),
            sandbox,
            times,
        )
        prove_confinement(sandbox, folder.root, master)
        return grader

    def survey(self) -> Survey:
        """If the model solutions fail on this machine, so would every right answer."""
        with closing(self.sandbox.start(self.assignment.files)) as process:
            found = survey(process, self.assignment, self.secret, for_grading=True)
        if found.stops_grading:
            cause = " ".join(found.faults[0].split())
            raise TeachError(f"The model solutions of {self.lesson} do not earn full marks here: {cause}")
        return found

    def grade_as_it_stands(self, submitted: Path, model: Survey) -> Graded:
        """The result names the work that it is for, and names none if that was replaced meanwhile."""
        before, graded = submission_digest(submitted), self.grade(submitted, model)
        submission = before if before == submission_digest(submitted) else "changed while it was graded"
        return replace(graded, result=replace(graded.result, submission=submission))

    def grade(self, submitted: Path, model: Survey) -> Graded:
        try:
            found = find_notebook(submitted, self.lesson, self._rebuilt)
        except UnreadableNotebook as error:
            return Graded(Result(unreadable=str(error)))
        except PermissionError as error:
            return Graded(Result(unreadable=f"{Path(error.filename).name}: {error.strerror}"))
        # All that a student will be shown comes from a run that has seen no hidden test.
        visible, in_full = self.visible.tests, self.assignment.tests
        first, judged = Reading({}, {}), dict[str, Judged]()
        on_paper = QuizPaper(self.assignment.quiz, found, submitted.parent.name).judged()
        if self.assignment.has_code_to_run:
            tests = [test for name, test in visible.items() if name not in on_paper]
            first, judged = self._read(found, self.visible, tests, model)
        if hidden := [test for name, test in in_full.items() if test.cell.text != visible[name].cell.text]:
            _, final = self._read(found, self.assignment, hidden, model)
            judged |= {name: without_secrets(final[name], judged[name]) for name in final}
        judged = {name: on_paper.get(name) or judged[name] for name in in_full}
        return Graded(self._result(found, judged), self._with_outputs(found.rebuilt, first, judged, model))

    def _rebuilt(self, path: Path) -> Rebuilt:
        read = read_with_quotes if self.assignment.quiz else read_notebook
        return rebuild(read(path), self.released, slots=self._released_cells)

    @cached_property
    def _released_cells(self) -> list[Cell]:
        return cells_of(self.released)

    def _read(
        self, found: Found, assignment: Assignment, tests: Sequence[Test], model: Survey
    ) -> tuple[Reading, dict[str, Judged]]:
        """Plan, run and score the whole notebook, and then rescue what failed."""
        steps = whole_notebook(found.rebuilt.cells, found.rebuilt.origins, assignment)
        read = partial(self._run_and_score, found, assignment)
        first = read(without_idle_statements(steps, model.changes), tests, explain=True)
        return first, Rescuer(assignment, model.changes, found, steps, first, read).rescued()

    def _run_and_score(
        self,
        found: Found,
        assignment: Assignment,
        steps: Sequence[Step],
        tests: Sequence[Test],
        explain: bool = False,
    ) -> Reading:
        """Checks are judged after the last cell has run, so that no cell can print a hidden input."""
        files = _without_clashes(found.files, assignment.files)
        with Session(self.sandbox, steps, files, self.times) as session, chdir(assignment.home):
            session.run()
            ran = dict(session.ran)
            scorer = Scorer(assignment, steps, session.ran, session.ask, self.secret, session.close)
            return Reading(scorer.judge_all(tests, found.rebuilt.attempted, explain=explain), ran)

    def _result(self, found: Found, judged: Mapping[str, Judged]) -> Result:
        mended, tests = found.rebuilt.repairs, judged.values()
        guesses = (Reason(Why.GUESS, repair.text, repair.about) for repair in mended if not repair.sure)
        doubts, overlooked = (test.doubt for test in tests if test.doubt), Overlooked(self.assignment, found)
        return Result(
            file=found.name,
            tests=tuple(test.scored for test in tests),
            repairs=(*found.repairs, *(r.text for r in mended), *(t.repair for t in tests if t.repair)),
            review=(*found.doubts, *guesses, *dict.fromkeys(doubts), *overlooked.doubts(judged)),
            answers=self._answer_digests(found.rebuilt, overlooked.documents),
        )

    def _answer_digests(self, rebuilt: Rebuilt, documents: Mapping[str, Path]) -> dict[str, str]:
        """What a person marks includes the photos and documents that came with it."""
        beside = [files_digest(documents)] if documents else []
        answers = {
            cell.grade_id: digest(cell.text, repr(cell.attachments), *(beside if cell.is_graded else []))
            if cell.text and cell.grade_id in rebuilt.attempted
            else ""
            for cell in rebuilt.cells
            if cell.is_answer
        }
        tests = self.assignment.tests.values()
        return answers | {test.grade_id: "".join(answers[name] for name in test.answers) for test in tests}

    def _with_outputs(
        self, rebuilt: Rebuilt, first: Reading, judged: Mapping[str, Judged], model: Survey
    ) -> Notebook:
        students = {step.cell: shown(ran) for step, ran in first.ran.items() if step.is_students}
        cells = []
        for raw, cell in zip(rebuilt.notebook["cells"], rebuilt.cells, strict=True):
            if test := self.assignment.tests.get(cell.grade_id):
                raw = raw | {"source": test.cell.source, "outputs": list(judged[cell.grade_id].outputs)}
            elif cell.kind == "code":
                raw = raw | {"outputs": students.get(cell, model.outputs.get(cell.source, []))}
            cells.append(raw)
        return rebuilt.notebook | {"cells": cells}


def sandbox_for(folder: CourseFolder, lesson: str, *, confined: bool) -> Sandbox:
    """It is told what the students' notebook imports, and nothing of the master."""
    cells = cells_of(read_lesson(folder.released(lesson)))
    modules = {name for cell in cells if cell.kind == "code" for name in imported_by(cell.source)}
    return open_sandbox(folder.root, confined=confined, modules=sorted(modules))


def _without_clashes(own: Mapping[str, Path], lessons: Mapping[str, Path]) -> dict[str, Path]:
    """The lesson's files win, also over a student's folder of the same name."""
    taken = {name.partition("/")[0] for name in lessons}
    return {name: path for name, path in own.items() if name.partition("/")[0] not in taken} | dict(lessons)
