"""A lesson goes out only if its model solutions run to full marks, and a student's notebook would too."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import chdir
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

from autograder.grade.assignment import Assignment
from autograder.grade.plan import whole_notebook
from autograder.grade.run import run_step
from autograder.grade.survey import survey
from autograder.release.publish import publish
from autograder.sandbox import scratch
from autograder.sandbox.limits import TimeLimits
from autograder.sandbox.means import Means
from autograder.sandbox.parent.launch import Spawned
from autograder.sandbox.parent.process import Process, Stopped
from course.checking import catalog
from course.checking.answer import LocalAnswer
from course.checking.exercise import Exercise
from course.checking.function import FunctionExercise
from course.notebooks.cells import Cell, cells_of
from course.notebooks.read import Notebook
from course.notebooks.statements import ANY_NAME, statements

Files = Mapping[Path, bytes]

_RECORD = Path(catalog.RECORDED_CHECKS)
# In a grading process, `course.check` itself does nothing.
_CHECK = "(lambda v: (v.state, v.message))(__import__('course.session').session.check({name!r}, ({answer})))"


def faults_in_model_solutions(
    masters: Sequence[Path], secret: str, handouts: Sequence[Files] = ()
) -> Iterator[tuple[str, ...]]:
    """For each master, as it is graded and then as its hand-out checks it.

    The instructor's own code needs no confinement, so all share one interpreter.
    """
    with Spawned(Means.UNCONFINED) as sandbox:
        process = None

        def among(files: Mapping[str, Path], afresh: bool) -> Process:
            nonlocal process
            if process and (afresh or process.closed):
                process.close()
                process = None
            process = process or sandbox.start({})
            scratch.fill(sandbox.scratch, files)
            return process

        try:
            had_files = False  # A lesson's own modules would stay imported, and stand in for the next ones.
            for master, given in zip_longest(masters, handouts):
                assignment = Assignment.load(master)
                faults = survey(
                    among(assignment.files, had_files), assignment, secret, for_grading=False
                ).faults
                had_files = bool(assignment.files)
                if not faults and given and _RECORD in given:
                    student = among({}, had_files)
                    publish(sandbox.scratch, dict(given))
                    found = list(_as_a_student(student, assignment))
                    with chdir(assignment.home):
                        found += misjudged(
                            catalog.declared_in(Path()).values(), catalog.in_record(given[_RECORD])
                        )
                    faults = tuple(f"in the hand-out, {fault}" for fault in found)
                yield faults
        finally:
            if process:
                process.close()


def _as_a_student(process: Process, assignment: Assignment) -> Iterator[str]:
    """Run the model solutions among the released files, and ask `check` itself about each."""
    cells, times = cells_of(assignment.master), TimeLimits()
    process.ask(("reset", False), bool, times.given)
    for step in whole_notebook(
        cells, ["answer" if cell.is_answer else "given" for cell in cells], assignment
    ):
        if step.kind == "check":
            name = assignment.tests[step.cell.grade_id].exercise
            step = replace(step, source=_CHECK.format(name=name, answer=step.source))
        try:
            outcome = run_step(process, step, times, shown=False).outcome
        except Stopped as stopped:
            yield f"{step.cell.name}: {stopped}"
            return
        # A hidden test does not go out, and may need what does not go out either.
        if outcome.raised and step.kind != "test":
            yield f"the cell {step.cell.name} raised {outcome.raised.kinds[0]}: {outcome.raised.message}"
        elif step.kind == "check" and outcome.value[0] not in ("passed", "deferred"):
            yield f"{step.cell.name}: {outcome.value[1]}"


class _DeclaredAnswer(LocalAnswer):
    """A known mistake, given as an answer. It may call the reference, as a student's may not."""

    def uses(self, stop_at: Collection[str]) -> frozenset[str]:
        return frozenset()


def misjudged(declared: Iterable[Exercise], recorded: Mapping[str, Exercise]) -> Iterator[str]:
    """Each known mistake must get the same verdict from the record as from exercises.py."""
    for real in declared:
        if not isinstance(real, FunctionExercise) or not recorded[name := real.name].gives_verdicts:
            continue
        for mistake in real.mistakes:
            answer = _DeclaredAnswer(mistake.implementation)
            given, due = recorded[name].judge(answer), real.judge(answer)
            if (given.state, given.mistake) != (due.state, due.mistake):
                yield (
                    f"the mistake {mistake.name} gets another verdict than in grading. The cases of {name} "
                    "must come from `rng` alone, and its functions must give the same results on every run."
                )


def faults_for_students(master: Sequence[Cell], released: Notebook) -> Iterator[str]:
    """Imports that the master's run can do without, or has only through a model solution.

    The grader judges an answer without calling `check`, so it would not miss that.
    """
    parts = [part for cell in master if cell.kind == "code" for part in statements(cell.source)]
    unseen = {"check", *(name for part in parts if part.is_import for name in part.binds)}
    for cell in (cell for cell in cells_of(released) if cell.kind == "code"):
        for part in statements(cell.source):
            for name in sorted(part.reads & unseen - part.binds):
                line = "`from course import check`" if name == "check" else "its import"
                yield f"the cell {cell.name} needs `{name}`. Put {line} in a read-only cell above it."
            unseen = set() if ANY_NAME in part.binds else unseen - part.reads - part.binds
