"""Single steps that could outlast any budget. Work is only counted between steps, so these are kept short."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np
from numpy.linalg import _umath_linalg

_LARGEST_WHOLE_EXPONENT = 16
_POWER = re.compile(r"\*\*(?!=)(?<!\(\*\*)(?<!, \*\*)")
_ITERATIVE_ROUTINES = [name for name in vars(_umath_linalg) if name.startswith(("svd", "lstsq"))]


class _Exponent:
    def __pow__(self, value: Any) -> Any:
        return float(value) if type(value) is int and value > _LARGEST_WHOLE_EXPONENT else value


POWER_NAMES = {"_exponent_": _Exponent()}


def with_quick_powers(source: str) -> str:
    """A power of whole numbers can have millions of digits, where one of floats overflows at once.

    Powers group from the right, so in `a ** _exponent_ ** b` the middle one is handed all of `b`.
    """
    return _POWER.sub("**_exponent_**", source)


@contextmanager
def finite_decompositions() -> Iterator[None]:
    """Given nan or inf, LAPACK writes to the terminal itself, and may never return.

    `lstsq`, `pinv`, `polyfit` and their like all reach it through these routines, under whatever name.
    """
    routines = {name: getattr(_umath_linalg, name) for name in _ITERATIVE_ROUTINES}
    vars(_umath_linalg).update({name: partial(_on_finite_numbers, each) for name, each in routines.items()})
    try:
        yield
    finally:
        vars(_umath_linalg).update(routines)


def _on_finite_numbers(routine: Callable[..., Any], *arrays: Any, **named: Any) -> Any:
    if not all(np.isfinite(array).all() for array in arrays):
        raise np.linalg.LinAlgError
    return routine(*arrays, **named)
