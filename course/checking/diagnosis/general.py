"""Diagnoses that hold for every exercise. Each must explain every failing case, or it is not given."""

from collections.abc import Iterator, Sequence

import numpy as np

from course.checking.diagnosis.altered import of_columns, of_factors, of_integers, of_numbers, of_shapes
from course.checking.diagnosis.exceptions import NOT_CALLED, diagnose_exception
from course.checking.diagnosis.findings import Diagnosis, Trial, numeric_pairs, varies
from course.checking.plain import Opaque, as_numbers


def diagnose(failures: Sequence[Trial], passes: Sequence[Trial] = ()) -> Diagnosis | None:
    with np.errstate(all="ignore"):
        if failures[0].got.raised or failures[0].want.raised:
            return next(diagnose_exception(failures[0]), None)
        returned = [trial for trial in failures if not (trial.got.raised or trial.want.raised)]
        # What holds where it returns need not hold of the code, if it also raises.
        return next(_of_values(returned, passes), None) if returned == list(failures) else None


def _of_values(failures: Sequence[Trial], passes: Sequence[Trial]) -> Iterator[Diagnosis]:
    if all(trial.got.is_table and not trial.want.is_table for trial in failures):
        says = "You return a DataFrame where a NumPy array is wanted. `.to_numpy()` converts it."
        yield Diagnosis("table_for_an_array", says)
    if all(trial.got.value is None for trial in failures):
        if failures[0].got.printed.strip():
            says = "Your function prints and returns nothing. `print` shows a value; `return` hands it back."
            yield Diagnosis("printed_not_returned", says)
        yield Diagnosis("nothing_returned", "Your function ends without reaching a `return` with a value.")
    yield from _of_kinds(failures, passes)
    numeric = numeric_pairs(failures)
    if len(numeric) == len(failures):
        yield from of_shapes(numeric)
        yield from of_integers(failures, passes)
        # The passing cases tell a sign that is always flipped from one that is dropped.
        yield from of_numbers(numeric + numeric_pairs(passes))
        if len(failures) > 2:
            yield from of_factors(numeric + numeric_pairs(passes), [t.case for t in (*failures, *passes)])
            yield from of_columns(numeric)
    if (
        len(failures) > 2
        and not varies([trial.got for trial in (*failures, *passes)])
        and np.isfinite(_sum(failures[0]))
    ):
        says = "Your function returns the same result on every case tried, though the right one varies."
        yield Diagnosis("same_result_always", says)


def _of_kinds(failures: Sequence[Trial], passes: Sequence[Trial]) -> Iterator[Diagnosis]:
    pairs = [(trial.got.value, trial.want.value) for trial in failures]
    if all(isinstance(got, Opaque) and got.description == "a function" for got, _ in pairs):
        yield Diagnosis("method_not_called", NOT_CALLED)
    if all(isinstance(got, str) and not isinstance(want, str) for got, want in pairs):
        yield Diagnosis("returns_text", "Your function returns text. Return the value, with no quotes.")
    if not passes and all(isinstance(got, bool) and isinstance(want, bool) for got, want in pairs):
        yield Diagnosis("opposite_answer", "Your function always says the opposite. Turn its test around.")


def _sum(trial: Trial) -> float:
    numbers = as_numbers(trial.got.value)
    return np.nan if numbers is None else float(numbers.sum())
