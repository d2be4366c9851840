"""Say why a function is wrong: a known mistake, the faulty line, or else what can be seen of its run."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING

import numpy as np

from course.checking import exhibits
from course.checking.answer import Answer, StandIns
from course.checking.diagnosis.faults import FaultKind, Pointer, say_faults
from course.checking.diagnosis.findings import Diagnosis, Trial
from course.checking.diagnosis.general import with_the_code
from course.checking.diagnosis.known import Mistake
from course.checking.diagnosis.observations import observe
from course.checking.diagnosis.parts import diagnose_result
from course.checking.diagnosis.run import first_wrong_turn
from course.checking.diagnosis.search.goal import FULL_WORK, SearchGoal
from course.checking.exhibits import Exhibit
from course.checking.plain import as_numbers
from course.checking.show import show_form
from course.checking.verdict import Verdict

if TYPE_CHECKING:
    from course.checking.function import FunctionExercise

_WORK_FOR_A_KNOWN_MISTAKE = FULL_WORK // 15
"""The learner has the cause already, and should not wait long for its line."""


@dataclass(frozen=True)
class WrongAnswer:
    exercise: FunctionExercise
    answer: Answer
    stand_ins: StandIns
    trials: Sequence[Trial]
    """On the public cases."""
    shown: Trial

    def explain(self, verdict: Verdict) -> Verdict:
        mended = self._search()
        found = self._diagnosis(mended)
        pointers = mended or self._lines_without_a_mend(found)
        shown = [exhibits.of_text(verdict.evidence)] if verdict.evidence else []
        shown += filter(None, [self._entries(), *self._code(pointers)])
        advice = [found.sentence] if found else []
        if not self._is_known(found):
            advice += say_faults(mended)
        elif self._known and self._known.may_advise_what_is_done(mended):
            advice = [self._known.description, *say_faults(mended)]
        elif any(pointer.certainty.is_in_doubt for pointer in mended):
            advice.append("That can be put right in more than one place, so a marked line may be sound.")
        if not advice or (found and found.name == "same_result_always"):
            run, remarks = self._what_can_be_seen()
            shown, advice = [*shown, *run], advice or remarks
        if not mended and self._may_be_caused_earlier(pointers):
            advice.append("The marked line is where it stopped. The cause may be on an earlier line.")
        kind = mended[0].kind if mended and not mended[0].certainty.is_in_doubt else None
        return replace(
            verdict,
            evidence="\n\n".join(each.text for each in shown),
            exhibit="".join(each.html for each in shown),
            advice=(*advice, *verdict.advice),
            mistake=found.name if found else verdict.mistake or (kind.mistake if kind else None),
            pointers=pointers,
            # A name that is misspelt has no cell to run. A function may be one that was never run.
            missing_name=self.shown.got.missing_name if kind in (None, FaultKind.FUNCTION) else None,
            offers_hint=bool(mended or (self.exercise.hints and not found)),
        )

    @cached_property
    def _outcomes(self) -> tuple[list[Trial], list[Trial]]:
        """The failing and the passing trials, with more inputs so that no likeness is by chance.

        Integers and the like show faults of their own, so they count only where nothing else fails.
        """
        exercise = self.exercise
        ordinary = self.trials[: exercise.ordinary_count]
        trials = self.trials if all(map(exercise.is_right, ordinary)) else ordinary
        if self.shown.got.raised and self.shown.got.raised.ends_the_check:
            cases, wanted = exercise.further
            return [self.shown], [Trial(case, want, want) for case, want in zip(cases, wanted, strict=True)]
        trials = [*trials, *exercise.trials(self.answer, exercise.further, self.stand_ins)]
        failures = [trial for trial in trials if not exercise.is_right(trial)]
        return failures, [trial for trial in trials if trial not in failures]

    @cached_property
    def _known(self) -> Mistake | None:
        failures, passes = self._outcomes
        like = (
            each
            for each in self.exercise.mistakes
            if each.explains(failures, passes, self.exercise.tolerance)
        )
        return next(like, None) if failures else None

    @property
    def _raised_in_an_earlier_answer(self) -> bool:
        """That answer is right, or else the reference would be standing in for it."""
        raised = self.shown.got.raised
        earlier = (each.name for each in self.exercise.earlier)
        return bool(raised and not raised.ends_the_check and raised.function in earlier)

    def _raised_in_a_sound_helper(self, mended: Sequence[Pointer]) -> bool:
        """Such as one from the lesson's set-up. Only the answer itself has to change."""
        raised, name = self.shown.got.raised, self.exercise.name
        is_elsewhere = raised and raised.line and not raised.ends_the_check and raised.function != name
        return bool(is_elsewhere and {pointer.function for pointer in mended} == {name})

    def _may_be_caused_earlier(self, pointers: Sequence[Pointer]) -> bool:
        raised = self.shown.got.raised
        if not (pointers and raised) or raised.ends_the_check or self.shown.got.missing_name:
            return False
        excerpt = self.answer.excerpt(pointers[0].function)
        return bool(excerpt and not excerpt.only_statement and pointers[0].line > excerpt.first + 1)

    def _is_known(self, found: Diagnosis | None) -> bool:
        return bool(found and self._known and found.sentence == self._known.sentence)

    def _diagnosis(self, mended: Sequence[Pointer]) -> Diagnosis | None:
        failures, passes = self._outcomes
        raised = self.shown.got.raised
        if self.exercise.is_right(self.shown):
            return None
        if self._known and self._known.fits_the_code(mended, self.shown):
            return Diagnosis(self._known.name, self._known.sentence)
        if raised and self._raised_in_an_earlier_answer:
            says = f"It fails inside `{raised.function}`, which is right. Look at what you hand to it."
            return Diagnosis("wrong_input_handed_on", says)
        if raised and self._raised_in_a_sound_helper(mended):
            says = f"It fails inside `{raised.function}`, but the cause seems to lie in what you hand to it."
            return Diagnosis("wrong_input_handed_on", says)
        # What is said of an exception is about its line, and the cause may lie further up.
        elsewhere = mended and raised and all(pointer.line != raised.line_number for pointer in mended)
        if elsewhere and raised and not raised.ends_the_check:
            return None
        # A sentence about one case must be about the case that the learner sees.
        failures = sorted(failures, key=lambda trial: trial is not self.shown)
        general = diagnose_result(failures, passes, self.exercise.tolerance)
        # It says less than a line and its kind of fault do.
        if general is None or (mended and general.name == "same_result_always"):
            return None
        code = self.answer.excerpt(self.exercise.name)
        return with_the_code(general, self.shown, code, self.exercise.parameters)

    def _search(self) -> tuple[Pointer, ...]:
        exercise, (failures, passes) = self.exercise, self._outcomes
        only_changes_an_input = exercise.is_right(self.shown)
        # On small whole numbers, many wrong edits give the right result by chance.
        telling = (trial for trial in failures[:4] if _has_decimals(trial))
        first = self.shown if only_changes_an_input else next(telling, failures[0])
        trials = [first, *(trial for trial in (*failures, *passes) if trial is not first)]
        goal = SearchGoal(
            [trial.case for trial in trials],
            [trial.want for trial in trials],
            first.got,
            exercise.tolerance,
            exercise.parameters,
            work=_WORK_FOR_A_KNOWN_MISTAKE if self._known and not first.got.raised else FULL_WORK,
            settled=[earlier.name for earlier in exercise.earlier],
            forbidden=exercise.forbids.names.split() if exercise.forbids else (),
            landmarks=[mistake.outcome(first).value for mistake in exercise.mistakes],
            keeps_inputs=only_changes_an_input,
            accepts=exercise.is_accepted if exercise.accepts else None,
        )
        return self.answer.search(goal, self.stand_ins)

    def _lines_without_a_mend(self, found: Diagnosis | None) -> tuple[Pointer, ...]:
        raised = self.shown.got.raised
        if raised and self._raised_in_an_earlier_answer:
            caller = self.answer.excerpt(self.exercise.name)
            lines = enumerate(caller.lines, caller.first) if caller else ()
            calls = [number for number, text in lines if re.search(rf"\b{raised.function}\(", text)]
            return (Pointer(self.exercise.name, calls[0]),) if len(calls) == 1 else ()
        if raised and raised.line_number:
            return (Pointer(raised.function, raised.line_number),)
        excerpt = self.answer.excerpt(self.exercise.name) if self._is_known(found) else None
        line = excerpt and excerpt.only_statement
        return (Pointer(self.exercise.name, line),) if line else ()

    def _code(self, pointers: Sequence[Pointer]) -> list[Exhibit]:
        found = []
        for function, group in groupby(pointers, lambda pointer: pointer.function):
            lines = [pointer.line for pointer in group]
            if (excerpt := self.answer.excerpt(function)) and all(map(excerpt.holds, lines)):
                found.append(exhibits.of_code(excerpt, lines))
        return found

    def _entries(self) -> Exhibit | None:
        if self.exercise.accepts:
            return None
        return exhibits.of_entries(self.shown.got.value, self.shown.want.value, self.exercise.tolerance)

    def _what_can_be_seen(self) -> tuple[list[Exhibit], list[str]]:
        trial, exercise = self.shown, self.exercise
        if (
            trial.want.raised
            or exercise.is_right(trial)
            or (trial.got.raised and trial.got.raised.ends_the_check)
        ):
            return [], []
        # Where several results are right, a piece of the reference's need not be a piece of the learner's.
        comparable = not (
            trial.got.raised
            or (exercise.accepts and show_form(trial.got.value) == show_form(trial.want.value))
        )
        remarks = list(observe(trial.got.value, trial.want.value, exercise.tolerance)) if comparable else []
        if (run := self.answer.watch(trial.case, self.stand_ins)) is None:
            return [], remarks
        wrong = first_wrong_turn(run, trial, exercise.reference) if comparable else None
        return [exhibits.of_run(run, wrong and wrong[0])], [wrong[1]] if wrong else remarks


def _has_decimals(trial: Trial) -> bool:
    arrays = (as_numbers(item) for item in trial.case if isinstance(item, np.ndarray | list | float))
    return any(array is not None and array.size > 2 and (array != array.round()).any() for array in arrays)
