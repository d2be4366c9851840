"""Diagnose a result that is the right one, altered: reshaped, negated, scaled or rounded.

The sentences speak of the result alone. Many faults give the same result, and only the code tells which.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from course.checking.answer import Case
from course.checking.compare import close
from course.checking.diagnosis.exceptions import HOLDS_INTEGERS
from course.checking.diagnosis.findings import TOLERANCE, Diagnosis, Trial, numeric_pairs
from course.checking.show import show, show_form

# The name, what the mistake turns the right result into, and the sentence.
_SLIPS: list[tuple[str, Callable[[np.ndarray], Any], str]] = [
    (
        "transposed",
        np.transpose,
        "Your result is the transpose of the right one: rows and columns are swapped.",
    ),
    (
        "wrong_sign",
        np.negative,
        "The size is right and the sign is wrong.",
    ),
    ("sign_dropped", np.abs, "The size is right, but the sign is lost. This result can be negative."),
    (
        "wrong_order",
        lambda want: want[::-1] if want.ndim else want,
        "The values are right, in reverse order.",
    ),
    ("squared", np.square, "Your result is the square of the right one."),
    ("extra_square_root", np.sqrt, "Your result is the square root of the right one."),
    ("upside_down", lambda want: 1 / want, "Your result is 1 over the right one."),
    (
        "cut_to_integers",
        np.trunc,
        "Your result is cut to whole numbers.",
    ),
    ("cut_to_integers", np.floor, "Your result is rounded down to whole numbers."),
]


_BY_N: list[tuple[Callable[[int], float], str]] = [
    (lambda n: n, "n times the right one"),
    (lambda n: 1 / n, "the right one divided by n"),
    (lambda n: n / max(n - 1, 0.5), "too large by n/(n − 1)"),
    (lambda n: (n - 1) / n, "too small by (n − 1)/n"),
]


def of_shapes(pairs: Sequence[tuple[np.ndarray, np.ndarray]]) -> Iterator[Diagnosis]:
    got, want = pairs[0]
    if all(
        g.shape != w.shape and close(g.squeeze(), w.squeeze(), TOLERANCE) and g.ndim != w.ndim
        for g, w in pairs
    ):
        says = f"The numbers are right, but they come as {show_form(got)} and not as {show_form(want)}."
        yield Diagnosis("wrong_shape", says)
    if all(w.ndim == 0 < g.ndim and close(np.asarray(g.sum()), w, TOLERANCE) for g, w in pairs):
        says = "One number is wanted, and it is the sum of the entries that you return."
        yield Diagnosis("not_added_up", says)
    if all(w.ndim > 1 == g.ndim and close(g, w.ravel(), TOLERANCE) for g, w in pairs):
        yield Diagnosis(
            "flattened", "The entries are right, but they stand in one long line and not in rows."
        )


def of_integers(failures: Sequence[Trial], passes: Sequence[Trial]) -> Iterator[Diagnosis]:
    """Is the answer right for decimals, and cut short only when it is given an array of integers?"""
    given_integers = all(
        any(isinstance(item, np.ndarray) and item.dtype.kind == "i" for item in trial.case)
        for trial in failures
    )
    cut = all(close(got, np.trunc(want), TOLERANCE) for got, want in numeric_pairs(failures))
    if passes and given_integers and cut:
        yield Diagnosis("stored_in_integers", HOLDS_INTEGERS)


def of_numbers(pairs: Sequence[tuple[np.ndarray, np.ndarray]]) -> Iterator[Diagnosis]:
    for name, slip, sentence in _SLIPS:
        predicted = [np.asarray(slip(want)) for _, want in pairs]
        # A result of all zeros or all NaN has too many causes.
        telling = any(np.nan_to_num(numbers).any() for numbers in predicted)
        if telling and all(close(got, p, TOLERANCE) for (got, _), p in zip(pairs, predicted, strict=True)):
            yield Diagnosis(name, sentence)
    for decimals in range(7):
        if all(close(got, want.round(decimals), 1e-13) for got, want in pairs) and any(
            g.any() for g, _ in pairs
        ):
            yield Diagnosis("rounded", "Your result is the right one, rounded. Keep all its digits.")


def of_factors(pairs: Sequence[tuple[np.ndarray, np.ndarray]], cases: Sequence[Case]) -> Iterator[Diagnosis]:
    def scaled_by(factors: Sequence[float]) -> bool:
        return all(close(got, f * want, TOLERANCE) for (got, want), f in zip(pairs, factors, strict=True))

    if any(got.shape != want.shape for got, want in pairs):
        return
    got, want = max(pairs, key=lambda pair: float(np.abs(pair[1]).sum()))
    factor = float((got * want).sum() / (want * want).sum())
    if 1e-6 < abs(factor) < np.inf and abs(factor - 1) > 1e-4 and scaled_by([factor] * len(pairs)):
        yield Diagnosis("constant_factor", f"Your result is always {show(factor, 4)} times the right one.")
    offset = float(np.mean(got - want)) if got.size else 0.0
    if 1e-4 < abs(offset) < np.inf and all(close(g, w + offset, TOLERANCE) for g, w in pairs):
        says = f"Your result is always off by {show(offset, 4)}."
        yield Diagnosis("constant_offset", says)
    sizes = [len(case[0]) for case in cases if case and isinstance(case[0], np.ndarray) and case[0].size]
    for by, words in _BY_N:
        if len(sizes) == len(pairs) and scaled_by([by(n) for n in sizes]):
            which = "first input" if len(cases[0]) > 1 else "input"
            yield Diagnosis("off_by_n", f"Your result is {words}, where n is the length of the {which}.")


def of_columns(pairs: Sequence[tuple[np.ndarray, np.ndarray]]) -> Iterator[Diagnosis]:
    """Is the result a matrix with the right columns, but too few or too many of them?"""
    if any(got.ndim != 2 for got, _ in pairs):
        return
    if all(len(got) == got.shape[1] and close(np.diag(got), want, TOLERANCE) for got, want in pairs):
        says = "The right result is the diagonal of yours. A whole matrix stands where a vector belongs."
        yield Diagnosis("right_on_the_diagonal", says)
    if any(want.ndim != 2 for _, want in pairs):
        return
    for end, rest in (("first", slice(1, None)), ("last", slice(-1))):
        if all(close(got[:, rest], want, TOLERANCE) for got, want in pairs):
            yield Diagnosis("extra_column", f"Your {end} column is one too many. The others are right.")
        if all(close(got, want[:, rest], TOLERANCE) for got, want in pairs):
            yield Diagnosis("column_missing", f"The {end} column is missing. The others are right.")
