"""Exercises whose answer is a value: a result worked by hand, or the choice in a concept question."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from course.checking.answer import Answer, Outcome
from course.checking.compare import same
from course.checking.diagnosis.findings import Diagnosis, Trial
from course.checking.exercise import Exercise
from course.checking.form import FormExercise, form_of, is_letter, letter_in
from course.checking.plain import as_numbers, plain
from course.checking.show import show, show_form
from course.checking.verdict import Verdict

# With one small case to go on, the other general diagnoses could hold by chance.
_SURE_ON_ONE_CASE = {"transposed", "wrong_sign", "wrong_shape", "flattened"}


@dataclass(frozen=True)
class Wrong:
    """A known wrong answer: a value, or a choice's letter."""

    name: str
    value: Any
    sentence: str


@dataclass(kw_only=True, eq=False)
class ValueExercise(Exercise):
    right: Any
    decimals: int | None = None
    mistakes: Sequence[Wrong] = ()

    def judge(self, answer: Answer, secret: str | None = None) -> Verdict:
        given = answer.value()
        if given.raised:
            return self.undefined(given.raised)
        if given.value is ...:
            return self.not_attempted()
        return self._judge(given.value)

    def handed_out(self) -> Exercise:
        return FormExercise(name=self.name, hints=self.hints, forms=self._forms)

    @property
    def _forms(self) -> list[str]:
        """Those of the known wrong answers too: if one is a vector, to ask for a number would rule it out."""
        forms = {form_of(plain(value)) for value in (self.right, *(each.value for each in self.mistakes))}
        return [] if None in forms else sorted(filter(None, forms))

    def _judge(self, value: Any) -> Verdict:
        if self._equal(value, self.right):
            return Verdict(self.name, "passed")
        from course.checking.diagnosis.general import diagnose

        right = plain(self.right)
        found = next(
            (Diagnosis(m.name, m.sentence) for m in self.mistakes if self._equal(value, m.value)), None
        )
        general = diagnose([Trial((), Outcome(value), Outcome(right))])
        found = found or (general if general and general.name in _SURE_ON_ONE_CASE else None)
        advice = (found.sentence,) if found else self._observations(value, right)
        evidence = f"You gave {show(value)}."
        mistake, offers_hint = found.name if found else None, bool(self.hints and not found)
        return Verdict(self.name, "failed", evidence, advice, mistake, show(value), offers_hint=offers_hint)

    def _equal(self, value: Any, known: Any) -> bool:
        got, want = as_numbers(value), as_numbers(known)
        if self.decimals is None or got is None or want is None or got.shape != want.shape:
            return same(value, plain(known), 1e-9)
        return bool((np.abs(got - want) < 10.0**-self.decimals).all())

    def _observations(self, value: Any, right: Any) -> tuple[str, ...]:
        from course.checking.diagnosis.observations import right_entries

        got, want = as_numbers(value), as_numbers(right)
        if got is None or want is None or got.shape != want.shape:
            differs = show_form(value) != show_form(right)
            return (f"That is {show_form(value)}, where {show_form(right)} is wanted.",) if differs else ()
        allowed = 1e-9 if self.decimals is None else 10.0**-self.decimals
        return right_entries(np.abs(got - want) < allowed)


@dataclass(kw_only=True, eq=False)
class ChoiceExercise(ValueExercise):
    because: str

    @property
    def stub(self) -> str:
        return f"{self.name} = ...  # YOUR ANSWER HERE: one letter, in quotes"

    @property
    def _forms(self) -> list[str]:
        """Any letter: where not every wrong one is declared, a list of them would point to the right one."""
        return ["letter" if is_letter(self.right) else "text"]

    def _judge(self, value: Any) -> Verdict:
        letter = letter_in(value)
        if letter == self.right:
            return Verdict(self.name, "passed", advice=(self.because,))
        wrong: Mapping[str, Wrong] = {mistake.value: mistake for mistake in self.mistakes}
        if letter in wrong:
            return Verdict(
                self.name, "failed", f"You chose {letter}.", (wrong[letter].sentence,), wrong[letter].name
            )
        letters = ", ".join(f'`"{letter}"`' for letter in sorted([self.right, *wrong]))
        advice = (f"Answer with one letter, in quotes: one of {letters}.",)
        return Verdict(self.name, "failed", f"You gave {show(value)}.", advice, behaviour="not_a_choice")
