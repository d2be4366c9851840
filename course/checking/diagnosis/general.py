"""Diagnoses that hold for every exercise. Each must explain every failing case, or it is not given."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from course.checking.diagnosis.altered import of_columns, of_factors, of_integers, of_numbers, of_shapes
from course.checking.diagnosis.exceptions import NOT_CALLED, diagnose_exception
from course.checking.diagnosis.findings import Diagnosis, Trial, numeric_pairs, varies
from course.checking.plain import Opaque, as_numbers
from course.checking.show import show_words
from course.checking.source import Excerpt


def diagnose(failures: Sequence[Trial], passes: Sequence[Trial] = ()) -> Diagnosis | None:
    with np.errstate(all="ignore"):
        if failures[0].got.raised or failures[0].want.raised:
            return next(diagnose_exception(failures[0]), None)
        returned = [trial for trial in failures if not (trial.got.raised or trial.want.raised)]
        # What holds where it returns need not hold of the code, if it also raises.
        return next(_of_values(returned, passes), None) if returned == list(failures) else None


def with_the_code(found: Diagnosis, trial: Trial, code: Excerpt | None, inputs: Sequence[str]) -> Diagnosis:
    """Say more than the results alone allow, where the function's text bears it out."""
    text = "\n".join(line.partition("#")[0] for line in code.lines) if code else ""
    if code and found.name == "nothing_returned" and not re.search(r"\breturn\b *(?!print\(|None\b)\S", text):
        if trial.got.printed.strip():
            says = "Your function prints and returns nothing. `print` shows a value; `return` hands it back."
            return Diagnosis("printed_not_returned", says)
        return replace(found, sentence="Your function gives `None`: it has no `return` with a value.")
    if found.name == "table_for_an_array" and "to_numpy" not in text:
        return replace(found, sentence=f"{found.sentence} `.to_numpy()` gives its values as an array.")
    heading, body = (set(re.findall(r"\w+", part)) for part in text.partition(":")[::2])
    unused = [f"`{name}`" for name in inputs if name in heading - body]
    if found.name == "same_result_always" and unused:
        return replace(found, sentence=f"{found.sentence} It leaves {show_words(unused)} unused.")
    return found


def _of_values(failures: Sequence[Trial], passes: Sequence[Trial]) -> Iterator[Diagnosis]:
    if all(trial.got.is_table and not trial.want.is_table for trial in failures):
        yield Diagnosis("table_for_an_array", "You return a DataFrame where none is wanted.")
    if all(trial.got.value is None for trial in failures):
        says = "Your function gives `None`: it reaches no `return` with a value, or that value is `None`."
        yield Diagnosis("nothing_returned", says)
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
        and varies([trial.want for trial in (*failures, *passes)])
        and np.isfinite(_sum(failures[0]))
    ):
        says = "Your function returns the same result on every case tried, though the right one varies."
        yield Diagnosis("same_result_always", says)


def _of_kinds(failures: Sequence[Trial], passes: Sequence[Trial]) -> Iterator[Diagnosis]:
    pairs = [(trial.got.value, trial.want.value) for trial in failures]
    if all(isinstance(got, Opaque) and got.description == "a function" for got, _ in pairs):
        yield Diagnosis("method_not_called", NOT_CALLED)
    if all(isinstance(got, str) and not isinstance(want, str) for got, want in pairs):
        yield Diagnosis("returns_text", "Your function returns text. Return the value itself.")
    if not passes and all(isinstance(got, bool) and isinstance(want, bool) for got, want in pairs):
        yield Diagnosis("opposite_answer", "Your function says the opposite on every case tried.")


def _sum(trial: Trial) -> float:
    numbers = as_numbers(trial.got.value)
    return np.nan if numbers is None else float(numbers.sum())
