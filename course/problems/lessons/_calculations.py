"""Working with one slip in it, where each step ends in a value and may go wrong in several ways."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from course.problems.authoring import Draw, Problem, require
from course.problems.lessons._slips import Stage, find_the_slip
from course.problems.tex import decimal


class Line(NamedTuple):
    words: str
    formula: str
    value: ArrayLike
    rule: str
    """What the step has to do."""

    def __str__(self) -> str:
        is_exact = np.allclose(self.value, np.round(np.asarray(self.value), 2), rtol=0, atol=1e-9)
        sign = "=" if is_exact else r"\approx"
        return f"{self.words} ${self.formula} {sign} {decimal(self.value, 2)}$."


class Trap(NamedTuple):
    line: int
    name: str
    fault: str
    """What the step does instead, to follow the words This step."""


def check_a_calculation(
    draw: Draw, task: str, work: Callable[[str], Sequence[Line]], *slips: Trap
) -> Problem:
    """`work` gives the lines with the slip of that name, or with none for the empty name."""
    sound = work("")
    chosen = [draw.one_of([slip for slip in slips if slip.line == at]) for at in range(len(sound))]

    def written(name: str) -> list[str]:
        lines = work(name)
        require(all(np.isfinite(line.value).all() for line in lines))
        return [str(line) for line in lines]

    # A slip must show in two decimals. The limit is one that no gap between simple fractions comes near.
    require(
        all(
            np.abs(np.subtract(work(name)[at].value, sound[at].value)).max() > 0.0314
            for at, name, _ in chosen
        )
    )
    return find_the_slip(
        draw,
        task,
        written,
        *(Stage(name, sound[at].rule, f"This step {fault}") for at, name, fault in chosen),
    )
