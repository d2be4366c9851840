"""Score the tests of a notebook that has been run. All of this happens in the trusted process."""

import builtins
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from autograder.grade.assignment import Assignment, Test
from autograder.grade.plan import Step
from autograder.grade.remote import Ask, Calls, RemoteAnswer
from autograder.grade.run import Ran
from autograder.sandbox.parent.process import SandboxError
from autograder.store.files import digest
from autograder.store.reasons import Reason, Why
from autograder.store.results import Scored
from course.checking import catalog
from course.checking.answer import Outcome, Raised
from course.checking.card import paragraph
from course.checking.function import FunctionExercise
from course.checking.verdict import Verdict

Output = dict[str, Any]
_KNOWN_ERRORS = {*vars(builtins), "LinAlgError", "TimeLimit", "MemoryLimit", "Crash"}


@dataclass(frozen=True)
class Judged:
    scored: Scored
    outputs: tuple[Output, ...]
    raised: tuple[Raised, ...] = ()
    """What the answer raised when it was called."""
    doubt: Reason | None = None
    repair: str = ""
    verdict: Verdict | None = None


@dataclass(frozen=True)
class Reading:
    """One run of a notebook, or of a part of it, and the scores that came of it."""

    judged: dict[str, Judged]
    ran: dict[Step, Ran]


@dataclass
class Scorer:
    assignment: Assignment
    steps: Sequence[Step]
    ran: Mapping[Step, Ran]
    ask: Ask
    secret: str
    restart: Callable[[], None] = lambda: None
    """After this, the next request goes to a new process."""
    _calls: Calls = field(default_factory=Calls)

    def judge_all(
        self, tests: Sequence[Test], attempted: Collection[str], *, explain: bool
    ) -> dict[str, Judged]:
        """What a student is shown is settled before their code is sent a hidden input that it could keep."""
        functions = {test: found for test in tests if (found := _function_checked_by(test))}
        judged = {
            test: self._judge(
                test, any(a in attempted for a in test.answers), None if test in functions else self.secret
            )
            for test in tests
        }
        if explain:
            judged = {test: _explained(test, each) for test, each in judged.items()}
        passed = (test for test in functions if judged[test].scored.passed)
        if not all(self._holds(test, functions[test], judged[test]) for test in passed):
            # The search for a cause may have upset the process, and it must never cost a point.
            self.restart()
            self._calls = Calls()
            judged |= {test: self._in_full(test, judged[test]) for test in functions}
        return {test.grade_id: each for test, each in judged.items()}

    def _holds(self, test: Test, exercise: FunctionExercise, public: Judged) -> bool:
        with suppress(Exception):  # Whatever went wrong will be met again, and named, in `_in_full`.
            assert public.verdict is not None
            return exercise.holds_on_hidden_cases(self._answer(test), self.secret, public.verdict)
        return False

    def _in_full(self, test: Test, public: Judged) -> Judged:
        """One that failed may pass now, if it calls an answer that the hidden cases show to be wrong."""
        full = self._judge(test, public.scored.attempted, self.secret)
        if full.scored.passed or full.scored.behaviour == "hidden":
            return full
        if not public.scored.passed:
            return public
        verdict = Verdict(
            test.name, "failed", "It passes the notebook's cases once, and fails them the next time."
        )
        return replace(full, scored=_scored(test, verdict), outputs=(_verdict_output(verdict),))

    def _judge(self, test: Test, attempted: bool, secret: str | None) -> Judged:
        code = [self.ran[s] for s in self.steps if s.cell.grade_id == test.grade_id and s.kind == "test"]
        outputs = tuple(output for ran in code for output in shown(ran))
        if test.exercise is None or any(ran.outcome.raised for ran in code):
            return _by_nbgraders_rules(test, outputs, attempted, code[-1].outcome.raised if code else None)
        self._calls.raised.clear()
        doubt = None
        try:
            verdict = catalog.find(test.exercise).decide(self._answer(test), secret)
        except (SandboxError, OSError):
            raise
        except Exception as error:
            verdict = Verdict(test.exercise, "failed", "The checker could not judge this answer.")
            doubt = test.doubt(Why.CHECKER, f"the checker failed on this answer ({type(error).__name__})")
        return replace(judged_by(test, verdict), raised=tuple(self._calls.raised), doubt=doubt)

    def _answer(self, test: Test) -> RemoteAnswer:
        check = next(s for s in self.steps if s.kind == "check" and s.cell.grade_id == test.grade_id)
        above = self.steps[: self.steps.index(check)]
        given = self.ran[check].outcome
        for ran in (self.ran[step] for step in above if step.cell.grade_id in test.answers):
            if ran.outcome.raised and (ran.fatal or given.raised):
                given = Outcome(raised=ran.outcome.raised)
                break
        dropped = {step for step in above if self.ran[step].fatal}
        return RemoteAnswer(
            test.grade_id, test.expression, given, self.ask, self._calls, self._other, above, dropped
        )

    def _other(self, exercise: str) -> RemoteAnswer | None:
        checked = (self.assignment.tests[step.cell.grade_id] for step in self.steps if step.kind == "check")
        return next((self._answer(test) for test in checked if test.exercise == exercise), None)


def _function_checked_by(test: Test) -> FunctionExercise | None:
    """Only a function is sent inputs. Any other answer is fetched, and judged here."""
    exercise = catalog.find(test.exercise) if test.exercise else None
    return exercise if isinstance(exercise, FunctionExercise) else None


def _explained(test: Test, judged: Judged) -> Judged:
    """Add the cause to a failure, which runs edited copies of the student's code."""
    if judged.verdict is None or judged.verdict.explain is None:
        return judged
    try:
        verdict = judged.verdict.explained()
    except Exception:  # Whatever the student's process did, the verdict stands without its cause.
        return judged
    return replace(judged, scored=_scored(test, verdict), outputs=(_verdict_output(verdict),))


def shown(ran: Ran) -> list[Output]:
    """A step's outputs, and then its error."""
    raised = ran.outcome.raised
    if raised is None:
        return list(ran.outputs)
    where = [f"line {raised.line_number}: {raised.line}"] if raised.line else []
    lines = [*where, f"{raised.kinds[0]}: {raised.message}"]
    error = {"output_type": "error", "ename": raised.kinds[0], "evalue": raised.message, "traceback": lines}
    return [*ran.outputs, error]


def judged_by(test: Test, verdict: Verdict) -> Judged:
    return Judged(_scored(test, verdict), (_verdict_output(verdict),), verdict=verdict)


def _scored(test: Test, verdict: Verdict) -> Scored:
    return Scored(
        test.grade_id,
        score=test.cell.points if verdict.passed else 0.0,
        max_score=test.cell.points,
        passed=verdict.passed,
        attempted=verdict.state != "not_attempted",
        headline=verdict.headline,
        detail="\n".join(filter(None, [verdict.evidence, *verdict.advice])),
        exercise=test.exercise,
        mistake=verdict.mistake,
        behaviour=verdict.behaviour or None,
        exhibit=verdict.exhibit and verdict.exhibit + "".join(map(paragraph, verdict.advice)),
    )


def _verdict_output(verdict: Verdict) -> Output:
    data = verdict._repr_mimebundle_()
    return {"output_type": "execute_result", "execution_count": None, "data": data, "metadata": {}}


def _by_nbgraders_rules(
    test: Test, outputs: tuple[Output, ...], attempted: bool, error: Raised | None
) -> Judged:
    from nbformat import from_dict
    from nbgrader.utils import determine_grade

    cell = from_dict({"cell_type": "code", "metadata": test.cell.metadata, "outputs": list(outputs)})
    try:
        score, doubt = float(determine_grade(cell)[0] or 0), None
    except (ValueError, KeyError):
        score = 0.0
        doubt = test.doubt(
            Why.CHECKER, f"the test's result is not a score between 0 and {test.cell.points:g}"
        )
    passed = score == test.cell.points and not error
    headline = "✓ The test passed" if passed else "✗ The test failed" if attempted else "○ Not attempted"
    detail = "" if passed or not attempted else "It did not give full marks."
    if error and attempted:
        where = f" on this line:\n  {error.line}" if error.line else "."
        detail = f"It stopped with {error.kinds[0]}{where}\n{error.message}".strip()
    scored = Scored(test.grade_id, score, test.cell.points, passed, attempted or passed, headline, detail)
    scored = replace(scored, exercise=test.exercise, behaviour=digest(detail, str(score)))
    return Judged(scored, outputs, (error,) if error else (), doubt)


def without_secrets(hidden: Judged, visible: Judged) -> Judged:
    """The score of a test with a hidden part, in words that come from its visible part or from us.

    An exception's message could quote a hidden input, and so could the name of a student's own exception.
    """
    said = replace(hidden.scored, detail="", exhibit="")
    if said.passed or not said.attempted:
        return replace(hidden, scored=said)
    if not visible.scored.passed and (visible.raised or visible.verdict is not None):
        return replace(hidden, scored=replace(visible.scored, score=said.score))
    kinds = [kind for error in hidden.raised[:1] for kind in error.kinds if kind in _KNOWN_ERRORS]
    cause = f", which stopped with {kinds[0]}" if kinds else ""
    detail = f"Your answer gets through the tests that you can see, and fails a hidden one{cause}."
    return replace(
        hidden, scored=replace(said, headline="✗ A hidden test failed", detail=detail, hidden=True)
    )
