"""What stands in a hand-out for a function: inputs, and what its reference and known mistakes gave on them.

`FunctionExercise` does the judging, as ever. Only where its cases and results come from is different.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NoReturn

from course.checking.answer import Answer, Case, LocalAnswer, Outcome, Raised, StandIns
from course.checking.diagnosis.faults import Pointer
from course.checking.diagnosis.findings import Trial
from course.checking.diagnosis.known import Mistake
from course.checking.forbidden import Forbidden
from course.checking.function import Cases, FunctionExercise, Solved
from course.checking.packing import NotPlain, pack
from course.checking.plain import Opaque
from course.checking.show import show_failure, show_words
from course.checking.source import codes_in
from course.checking.verdict import Verdict

Note = dict[str, Any]
"""An outcome as plain data."""


def _absent(*_: Any) -> NoReturn:
    raise LookupError("A hand-out holds results, and no code that could work out another.")


@dataclass(frozen=True)
class RecordedMistake(Mistake):
    outcomes: Mapping[int, Outcome] = field(default_factory=dict)
    """By the identity of the case."""
    extra_names: Sequence[str] = ()
    """Those that its code has and the reference's has not, and which so tell nothing of the reference."""

    def outcome(self, trial: Trial) -> Outcome:
        return self.outcomes.get(id(trial.case), Outcome(Opaque("not recorded")))

    def fits_the_code(self, pointers: Sequence[Pointer], failure: Trial) -> bool:
        known = [replace(p, removes="") if p.removes in self.extra_names else p for p in pointers]
        return super().fits_the_code(known, failure)


@dataclass(kw_only=True, eq=False)
class RecordedFunction(FunctionExercise):
    parameter_names: list[str]
    earlier_names: list[str]
    """Whoever reads the record fills `earlier` from these."""
    ruled_out: tuple[str, str] | None
    inputs: Sequence[Case] = ()
    """The ordinary cases, then the other public ones, then the further ones."""
    ordinary: int = 0
    deciding: int = 0
    results: Sequence[Note] = ()
    wrong_results: Sequence[dict[str, Any]] = ()

    reference: Callable[..., Any] = field(init=False)
    cases: Cases = field(init=False)
    examples: Sequence[Case] = field(default=(), init=False)
    forbids: Forbidden | None = field(default=None, init=False)
    accepts: Callable[..., bool] | None = field(default=None, init=False)
    fixed: str = field(default="", init=False)
    earlier: Sequence[FunctionExercise] = field(default=(), init=False)
    mistakes: list[Mistake] = field(init=False)

    def __post_init__(self) -> None:
        self.reference, self.cases = _absent, lambda _: ()
        self.forbids = Forbidden(*self.ruled_out) if self.ruled_out else None
        self.mistakes = [self._mistake(**each) for each in self.wrong_results]

    def _mistake(self, results: Sequence[Note], **declared: Any) -> Mistake:
        outcomes = dict(zip(map(id, self.inputs), map(_outcome, results), strict=True))
        return RecordedMistake(implementation=_absent, outcomes=outcomes, **declared)

    @cached_property
    def public(self) -> Solved:
        return self._part(slice(self.deciding))

    @cached_property
    def further(self) -> Solved:
        return self._part(slice(self.deciding, None))

    @property
    def ordinary_count(self) -> int:
        return self.ordinary

    @cached_property
    def parameters(self) -> list[str]:
        return self.parameter_names

    def _part(self, which: slice) -> Solved:
        return Solved(list(self.inputs[which]), list(map(_outcome, self.results[which])))

    def _try_without_wrong_helpers(
        self, answer: Answer, secret: str | None, called: Sequence[FunctionExercise]
    ) -> Verdict | None:
        """No reference can stand in for a recorded helper, so the fault cannot be put down to this answer."""
        helpers = {
            each.name: each.decide(answer.neighbour(each.name))
            for each in called
            if isinstance(each, RecordedFunction)
        }
        doubtful = tuple(name for name, theirs in helpers.items() if not theirs.passed or theirs.leans_on)
        if not doubtful:
            return super()._try_without_wrong_helpers(answer, secret, called)
        if (own := self._try(answer, secret, {})).state == "deferred":
            return None
        advice = (
            f"It relies on your {show_words([f'`{name}`' for name in doubtful])}, which no check has shown "
            "to be right. Look there first, and then check this again.",
            "In grading, a right version stands in for a wrong one, so one mistake is charged once.",
        )
        not_run = tuple(name for name in doubtful if answer.neighbour(name).value().missing_name)
        return Verdict(self.name, "blocked", own.evidence, advice, not_run=not_run)


@dataclass(kw_only=True, eq=False)
class FunctionForm(RecordedFunction):
    """For a function whose results only code can judge.

    The record says only where it must raise, and where it must return something, which stands there as True.
    """

    gives_verdicts = False

    def is_right(self, trial: Trial) -> bool:
        if trial.got.raised or trial.want.raised:
            return super().is_right(trial)
        return trial.got.value is not None or trial.want.value is None

    def _try(self, answer: Answer, secret: str | None, stand_ins: StandIns) -> Verdict:
        __tracebackhide__ = True
        trials = self.trials(answer, self.public, stand_ins)
        first = trials[0].got.raised if trials else None
        if "NotImplementedError" in (first.kinds if first else () if trials else answer.uses(())):
            return self.not_attempted("raise NotImplementedError()")
        if failure := next((trial for trial in trials if not self.is_right(trial)), None):
            return self._failed(failure)
        if changed := next((trial.got.changed for trial in trials if trial.got.changed), None):
            return self._changes_an_input(changed[0], "Your")
        return self.deferred(f"It ran to the end on {len(trials)} inputs." if trials else "It was not run.")

    def _failed(self, trial: Trial) -> Verdict:
        raised = trial.got.raised
        if not (raised or trial.want.raised):
            advice = "It returns `None`. End every way through it with `return` and the result."
            return Verdict(self.name, "failed", advice=(advice,))
        return Verdict(
            self.name,
            "failed",
            show_failure(self.name, self.parameters, trial.case, trial.got, trial.want),
            pointers=(Pointer(raised.function, raised.line_number),) if raised and raised.line_number else (),
            missing_name=trial.got.missing_name,
            offers_hint=bool(self.hints),
        )


def record(exercise: FunctionExercise) -> RecordedFunction:
    forbids, public = exercise.forbids, exercise.public
    common: dict[str, Any] = {
        "name": exercise.name,
        "hints": exercise.hints,
        "tolerance": float(exercise.tolerance),
        "parameter_names": exercise.parameters,
        "earlier_names": [each.name for each in exercise.earlier],
        "ruled_out": forbids and (forbids.names, forbids.why),
    }
    further = Solved([], []) if exercise.accepts else exercise.further
    inputs, wanted = [tuple(case) for case in (*public.cases, *further.cases)], public.wanted + further.wanted
    try:
        pack(inputs)
    except NotPlain:
        return FunctionForm(**common)
    common |= {"inputs": inputs, "ordinary": exercise.ordinary_count, "deciding": len(public.cases)}
    asked_for = {want.raised.kinds[0] for want in wanted if want.raised}
    if exercise.accepts:
        needed = [None if exercise.is_accepted(None, case) else True for case in public.cases]
        results = [_note(Outcome(n, want.raised), asked_for) for n, want in zip(needed, wanted, strict=True)]
        return FunctionForm(**common, results=results)
    wrong = [
        {
            "name": each.name,
            "sentence": each.sentence,
            "sometimes": each.sometimes,
            "extra_names": sorted(_names_in(each.implementation) - _names_in(exercise.reference)),
            # One at a time, as in a diagnosis: an endless loop on one input says nothing of the next.
            "results": [_note(LocalAnswer(each.implementation).call([c], {})[0], asked_for) for c in inputs],
        }
        for each in exercise.mistakes
    ]
    return RecordedFunction(**common, results=[_note(w, asked_for) for w in wanted], wrong_results=wrong)


def _names_in(function: Callable[..., Any]) -> set[str]:
    code = getattr(function, "__code__", None)
    return {name for each in codes_in(code) for name in each.co_names} if code else set()


def _note(outcome: Outcome, asked_for: set[str]) -> Note:
    """Not what was printed, the line that raised, or the words of an exception that the author wrote."""
    if raised := outcome.raised:
        return {"raised": raised.kinds, "message": "" if asked_for & set(raised.kinds) else raised.message}
    return {"value": outcome.value, "is_table": outcome.is_table}


def _outcome(note: Note) -> Outcome:
    if "raised" in note:
        return Outcome(raised=Raised(note["raised"], note["message"]))
    return Outcome(note["value"], is_table=note["is_table"])
