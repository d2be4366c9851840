"""An exercise whose answer is a function, compared with a NumPy reference on seeded cases."""

import hashlib
import inspect
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np

from course.checking.answer import Answer, Case, LocalAnswer, Outcome, StandIns
from course.checking.compare import agree
from course.checking.diagnosis.findings import Trial
from course.checking.diagnosis.known import Mistake
from course.checking.edge_cases import edge_cases, rescaled
from course.checking.exercise import Exercise
from course.checking.forbidden import Forbidden, find_shortcut
from course.checking.plain import as_numbers
from course.checking.shortcuts import OWN
from course.checking.show import show, show_failure, show_words
from course.checking.verdict import Verdict

__all__ = ["Cases", "FunctionExercise", "Mistake"]

Cases = Callable[["np.random.Generator"], Iterable[Case]]
Function = TypeVar("Function", bound=Callable[..., Any])

_FURTHER_DRAWS = 8
"""For a result such as a position or True, on which two functions often agree by chance."""


class Solved(NamedTuple):
    cases: list[Case]
    wanted: list[Outcome]


@dataclass(kw_only=True, eq=False)
class FunctionExercise(Exercise):
    reference: Callable[..., Any]
    cases: Cases
    examples: Sequence[Case] = ()
    forbids: Forbidden | None = None
    tolerance: float = 1e-8
    accepts: Callable[..., bool] | None = None
    fixed: str = ""
    earlier: Sequence["FunctionExercise"] = ()
    mistakes: list[Mistake] = field(default_factory=list)
    _kept: dict[str, Solved] = field(default_factory=dict, init=False, repr=False)

    @property
    def stub(self) -> None:
        return None

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        """The reference, which takes lists too: it stands in for a learner's function, and that may."""
        return self.reference(*map(_as_array, arguments), **{k: _as_array(v) for k, v in named.items()})

    def mistake(self, sentence: str, *, sometimes: bool = False) -> Callable[[Function], Function]:
        """Declare a known mistake. The wrong implementation's name is the mistake's name.

        With `sometimes`, an answer need not fail everywhere that this does: rounding decides where it fails.
        """

        def declare(implementation: Function) -> Function:
            self.mistakes.append(Mistake(implementation.__name__, sentence, implementation, sometimes))
            return implementation

        return declare

    def handed_out(self) -> Exercise:
        from course.checking.recorded import record

        return record(self)

    def judge(self, answer: Answer, secret: str | None = None) -> Verdict:
        __tracebackhide__ = True
        return self.decide(answer, secret).explained()

    def decide(self, answer: Answer, secret: str | None = None) -> Verdict:
        __tracebackhide__ = True
        given = answer.value()
        if given.raised:
            return self.undefined(given.raised)
        if given.value is ...:
            return self.not_attempted("raise NotImplementedError()")
        used = answer.uses([exercise.name for exercise in self.earlier])
        if shortcut := find_shortcut(used, self.forbids):
            return Verdict(self.name, "failed", advice=(shortcut.sentence,), mistake=shortcut.name)
        verdict = self._try(answer, secret, {})
        if verdict.passed:
            return verdict
        called = [exercise for exercise in self.earlier if OWN + exercise.name in used]
        retried = self._try_without_wrong_helpers(answer, secret, called)
        return verdict if retried is None else retried

    def holds_on_hidden_cases(self, answer: Answer, secret: str, public: Verdict) -> bool:
        """For an answer that has passed the public ones, with this verdict."""
        return (
            self.decide(answer, secret) if public.leans_on else self._try_hidden(answer, secret, {})
        ).passed

    def trials(self, answer: Answer, solved: Solved, stand_ins: StandIns) -> list[Trial]:
        __tracebackhide__ = True
        return list(map(Trial, solved.cases, answer.call(solved.cases, stand_ins), solved.wanted))

    def is_right(self, trial: Trial) -> bool:
        if self.accepts is None or trial.got.raised or trial.want.raised:
            return agree(trial.got, trial.want, self.tolerance)
        return self.is_accepted(trial.got.value, trial.case)

    def is_accepted(self, value: Any, case: Case) -> bool:
        return LocalAnswer(self.accepts).call([(value, *case)], {})[0].value is True

    @cached_property
    def public(self) -> Solved:
        """The examples, the exercise's own cases, and then integers and the like."""
        examples = [tuple(map(_as_written, example)) for example in self.examples]
        return self._solved([*examples, *self._drawn, *edge_cases(self._drawn, self.reference, self._fixed)])

    @property
    def ordinary_count(self) -> int:
        return len(self.examples) + len(self._drawn)

    @cached_property
    def further(self) -> Solved:
        """More public cases, on which a diagnosis is confirmed. They decide nothing."""
        draws = _FURTHER_DRAWS if any(isinstance(want.value, int) for want in self.public.wanted) else 1
        drawn = [case for i in range(draws) for case in self.cases(self.generator(f" {i}"))]
        return self._solved([*drawn, *rescaled(drawn, self._fixed)])

    def _try_without_wrong_helpers(
        self, answer: Answer, secret: str | None, called: Sequence["FunctionExercise"]
    ) -> Verdict | None:
        """One mistake is charged once: judge again, with the reference for each wrong earlier answer."""
        stand_ins: dict[str, FunctionExercise] = {}
        at_fault: list[str] = []
        not_run: list[str] = []
        for exercise in called:
            helper = answer.neighbour(exercise.name)
            theirs = exercise.decide(helper, secret)
            if not theirs.passed or theirs.leans_on:
                stand_ins[exercise.name] = exercise
                at_fault += theirs.leans_on if theirs.passed else [exercise.name]
                not_run += [exercise.name] if helper.value().missing_name else theirs.not_run
        if not stand_ins:
            return None
        verdict = self._try(answer, secret, stand_ins)
        names = tuple(dict.fromkeys(at_fault))
        verdict = replace(verdict, leans_on=names, not_run=tuple(name for name in names if name in not_run))
        return replace(verdict, advice=(*verdict.advice, *_about_the_helpers(verdict)))

    def _try(self, answer: Answer, secret: str | None, stand_ins: StandIns) -> Verdict:
        __tracebackhide__ = True
        trials = self.trials(answer, self.public, stand_ins)
        raised = trials[0].got.raised
        if raised and "NotImplementedError" in raised.kinds:
            return self.not_attempted("raise NotImplementedError()")
        if failure := next((trial for trial in trials if not self.is_right(trial)), None):
            evidence = show_failure(self.name, self.parameters, failure.case, failure.got, failure.want)
            verdict = Verdict(self.name, "failed", evidence, behaviour=_behaviour(trials))
        elif failure := next((trial for trial in trials if trial.got.changed), None):
            verdict = self._changes_an_input(failure.got.changed[0], "The result is right, but your")
        else:
            return self._try_hidden(answer, secret, stand_ins) if secret else Verdict(self.name, "passed")

        def explain(decided: Verdict) -> Verdict:
            from course.checking.diagnosis.explaining import WrongAnswer

            return WrongAnswer(self, answer, stand_ins, trials, failure).explain(decided)

        return replace(verdict, explain=explain)

    def _changes_an_input(self, position: int, opening: str) -> Verdict:
        name = self.parameters[position]
        advice = (
            f"{opening} function changes its input `{name}`, so the caller's data is spoilt. "
            f"`-=`, `.pop` and the like work in place: make a new value, or work on `{name}.copy()`.",
        )
        return Verdict(self.name, "failed", advice=advice, mistake="changes_the_input")

    def _try_hidden(self, answer: Answer, secret: str, stand_ins: StandIns) -> Verdict:
        __tracebackhide__ = True
        # A whole class is graded with one secret, so the last one's cases are kept.
        if secret not in self._kept:
            self._kept = {secret: self._solved(list(self.cases(self.generator(secret))))}
        trials = self.trials(answer, self._kept[secret], stand_ins)
        failures = [trial for trial in trials if not self.is_right(trial)]
        if not failures and not any(trial.got.changed for trial in trials):
            return Verdict(self.name, "passed")
        # Only our own sentences may be shown: anything else could carry a hidden input.
        evidence = "It passes the notebook's cases, and fails on fresh inputs of the same kind."
        passes = [trial for trial in trials if trial not in failures]
        known = next(
            (m for m in self.mistakes if failures and m.explains(failures, passes, self.tolerance)), None
        )
        advice, mistake = ((known.sentence,), known.name) if known else ((), None)
        return Verdict(self.name, "failed", evidence, advice, mistake, "hidden")

    @cached_property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.reference).parameters)

    @property
    def _fixed(self) -> list[int]:
        return [self.parameters.index(name) for name in self.fixed.split()]

    @cached_property
    def _drawn(self) -> list[Case]:
        return list(self.cases(self.generator()))

    def _solved(self, cases: list[Case]) -> Solved:
        wanted = LocalAnswer(self.reference).call(cases, {})
        for raised in (want.raised for want in wanted):
            # That is no result to agree with: any answer that needs the same package would pass.
            if raised and "ModuleNotFoundError" in raised.kinds:
                raise ModuleNotFoundError(raised.message)
        return Solved(cases, wanted)


def _about_the_helpers(verdict: Verdict) -> list[str]:
    def your(names: Sequence[str], one: str, many: str) -> str:
        return (
            f"It relies on your {show_words([f'`{n}`' for n in names])}, which {many if names[1:] else one}"
        )

    notes = []
    instead = "so this check used a right version instead."
    if wrong := [name for name in verdict.leans_on if name not in verdict.not_run]:
        notes.append(f"{your(wrong, 'is', 'are')} not right yet, {instead}")
        if verdict.passed:
            notes[0] += (
                f" `{verdict.exercise}` keeps its points, but its results will be wrong until you fix that."
            )
    if verdict.not_run:
        notes.append(
            f"{your(verdict.not_run, 'has', 'have')} not been run since this kernel started, {instead} Run "
            f"{'their cells' if verdict.not_run[1:] else 'its cell'} before you use this one."
        )
    return notes


def _as_array(value: Any) -> Any:
    numbers = as_numbers(value) if isinstance(value, list) else None
    return value if numbers is None else numbers


def _as_written(value: Any) -> Any:
    """An example's list of numbers stands for an array. Its list of arrays is meant as a list."""
    return (
        value
        if isinstance(value, list) and any(isinstance(v, np.ndarray) for v in value)
        else _as_array(value)
    )


def _gist(outcome: Outcome) -> str:
    if outcome.raised:
        return outcome.raised.kinds[0] + re.sub(r"\d+", "", outcome.raised.message)
    return show(outcome.value)


def _behaviour(trials: Sequence[Trial]) -> str:
    return hashlib.sha256("\n".join(_gist(trial.got) for trial in trials).encode()).hexdigest()[:12]
