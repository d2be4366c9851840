"""Name a declared mistake, if the answer behaves like it on every input and its code bears it out."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from course.checking.answer import Case, LocalAnswer, Outcome
from course.checking.compare import agree
from course.checking.diagnosis.faults import EditEffect, FaultKind, Pointer
from course.checking.diagnosis.findings import Trial
from course.checking.plain import as_numbers
from course.checking.source import codes_in

# Many such faults give the same wrong numbers, so only the code can tell which it is.
_OF_THE_CODE = {FaultKind.PLACE, FaultKind.ACCUMULATION, FaultKind.RESULT_DROPPED, FaultKind.COUNTER}
# To mend one of these adds no step, so the code lacks none.
_OF_AN_OPERAND = {
    FaultKind.INDEX,
    FaultKind.NAME,
    FaultKind.TRANSPOSE,
    FaultKind.CONSTANT,
    FaultKind.EXTRA_STEP,
}
_SPEAKS_OF_A_LACK = re.compile(r"\b(missing|lacks?|left out|did not|never|without|alone)\b")
# The declared code may take the same step with an operator, or under another name.
_SPELT_OTHERWISE = {"square", "power", "pow", "sqrt", "multiply", "divide", "dot", "matmul", "transpose"}


@dataclass(frozen=True)
class Mistake:
    """A wrong implementation, and what to tell a learner whose answer behaves like it."""

    name: str
    sentence: str
    implementation: Callable[..., Any]
    sometimes: bool = False
    _outcomes: dict[int, tuple[Case, Outcome]] = field(default_factory=dict, init=False, compare=False)

    @property
    def description(self) -> str:
        """The first sentence says what the result is like. Any advice comes after it."""
        return re.split(r"(?<=\.) (?=[A-Z`])", self.sentence)[0]

    def outcome(self, trial: Trial) -> Outcome:
        """Every wrong answer of a class is compared on the same cases, so each is worked out once."""
        if id(trial.case) not in self._outcomes:
            (outcome,) = LocalAnswer(self.implementation).call([trial.case], {})
            self._outcomes[id(trial.case)] = trial.case, outcome  # While the case is kept, so is its id.
        return self._outcomes[id(trial.case)][1]

    def explains(self, failures: Sequence[Trial], passes: Sequence[Trial], tolerance: float) -> bool:
        # Equal wrong numbers are good evidence. An exception, NaN, None or a position says less.
        telling = any(_is_telling(trial.got) for trial in failures)
        asked_for = {trial.want.raised.kinds[0] for trial in (*failures, *passes) if trial.want.raised}

        def alike(got: Outcome, wrong: Outcome) -> bool:
            if not (got.raised and wrong.raised):
                return agree(got, wrong, tolerance)
            # An exception that the exercise asks for carries the learner's own words.
            if asked_for.intersection(got.raised.kinds):
                return agree(got, wrong, 0)
            return telling or _words(got) == _words(wrong)

        if not all(alike(trial.got, self.outcome(trial)) for trial in failures):
            return False
        # The declared code may break down on a few odd inputs that the learner's code takes.
        differing = [wrong for trial in passes if not alike(trial.got, wrong := self.outcome(trial))]
        if self.sometimes:
            return len(differing) <= 0.7 * len(passes)
        is_odd = telling and not any(map(_is_telling, differing))
        return len(differing) <= is_odd * (len(failures) + len(passes)) / 4

    def fits_the_code(self, pointers: Sequence[Pointer], failure: Trial) -> bool:
        """`solve(inv(A), v)` behaves like code with no inverse, and yet its fault is an inverse too many."""
        code = getattr(self.implementation, "__code__", None)
        named = {name for each in codes_in(code) for name in each.co_names} if code else set()
        named |= _SPELT_OTHERWISE
        if pointers and failure.got.raised and not self.sometimes:
            return False
        return not any(p.kind in _OF_THE_CODE or (p.removes and p.removes not in named) for p in pointers)

    def may_advise_what_is_done(self, pointers: Sequence[Pointer]) -> bool:
        """A wrong index can make a term 0. The result then lacks a step that the code has."""
        if any(p.effect is EditEffect.REDIRECTS or p.kind is FaultKind.SHARED for p in pointers):
            return True
        lacks_nothing = all(p.kind in _OF_AN_OPERAND and p.effect is not EditEffect.ADDS for p in pointers)
        return bool(pointers and lacks_nothing and _SPEAKS_OF_A_LACK.search(self.description))


def _is_telling(outcome: Outcome) -> bool:
    if outcome.value is None or isinstance(outcome.value, int):
        return False
    numbers = as_numbers(outcome.value)
    return numbers is None or bool(np.isfinite(numbers).any())


def _words(outcome: Outcome) -> list[str]:
    """Sorted, since the operands of the step that raised may stand in either order."""
    assert outcome.raised
    return sorted(re.findall(r"\w+", f"{outcome.raised.kinds[0]} {outcome.raised.message}"))
