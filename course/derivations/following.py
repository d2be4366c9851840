"""Whether a line follows: an expression keeps its value, and an equation keeps its solution."""

from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from itertools import combinations
from typing import Protocol

import numpy as np

from course.derivations.algebra import Identity, Value, same
from course.derivations.evaluating import Evaluator, Exhausted
from course.derivations.symbols import Array, Inputs
from course.derivations.tree import Fault, Node, number

_NEWTON_STEPS = 20
_NUDGE = 1e-3
# Far enough apart to be two solutions, and not one double root that was approached slowly.
_APART = 1e-2
_SEARCH_FROM = (1.0, -1.0, 0.05, 8.0, -8.0)


class Standard(Protocol):
    """What every line of one derivation must keep."""

    evaluator: Evaluator
    draws: Sequence[Inputs]

    def require(self, line: Node) -> None:
        """Raises a Fault unless the line follows."""

    def require_right_derivative(self, line: Node, above: Node) -> None:
        """Raises a Fault if a line that follows does so by luck."""

    def is_aside(self, line: Node) -> bool:
        """Whether a line is true whatever the symbols stand for, as a side calculation is."""

    def claims(self, line: Node) -> list[tuple[Node, ...]]:
        """Each expression of a chain, or each two sides of an equation."""

    def claim(self, line: Node) -> Node:
        """What `a = b = c` comes to: c in a chain of expressions, and a = c as an equation."""

    def steps(self, line: Node) -> list[Node]:
        """What a line adds to the count of different lines."""

    def agree(self, one: Node, other: Node) -> bool:
        """Whether two lines, both wrong perhaps, say the same. Raises a Fault if one has no value."""

    def for_1d_arrays(self) -> "Standard":
        """The same standard, were the columns NumPy's 1-D arrays."""


def for_one_check(standard: Standard) -> Standard:
    """A copy that counts its own operations, on from those that the first line took."""
    own = copy(standard)
    own.evaluator = copy(standard.evaluator)
    return own


def follows(standard: Standard, line: Node) -> bool:
    try:
        standard.require(line)
    except Exhausted:
        raise
    except Fault:
        return False
    return True


def _always_holds(line: Node, evaluator: Evaluator, draws: Sequence[Inputs]) -> bool:
    with suppress(Fault):
        return len(line.args) > 1 and not any(evaluator.gap(line, inputs).any() for inputs in draws)
    return False


class SameValue:
    def __init__(self, evaluator: Evaluator, start: Node, draws: Sequence[Inputs]) -> None:
        self.evaluator, self.start, self.draws = evaluator, start, draws
        self.expected = [(inputs, evaluator.value(start.args[0], inputs)) for inputs in draws]

    def require(self, line: Node) -> None:
        for inputs, expected in self.expected:
            for side in line.args:
                value = self.evaluator.value(side, inputs)
                _require_like_shapes(value, expected, inputs)
                if not same(value, expected):
                    if side == number(0) and len(line.args) > 1:
                        raise Fault(
                            "Nothing is set to 0 here. Each line is an expression equal to the one above.",
                            "set_to_zero",
                        )
                    raise Fault("It does not follow: its value differs from that of the line above.")

    def require_right_derivative(self, line: Node, above: Node) -> None:
        """A wrong derivative has a wrong value."""

    def is_aside(self, line: Node) -> bool:
        return _always_holds(line, self.evaluator, self.draws)

    def claims(self, line: Node) -> list[tuple[Node, ...]]:
        return [(side,) for side in line.args]

    def claim(self, line: Node) -> Node:
        return line.with_args(line.args[-1:])

    def steps(self, line: Node) -> list[Node]:
        """Every link of a chain, except a label in front, as in `SSE = ...`."""
        labelled = len(line.args) > 1 and len(line.args[0].names()) == 1
        return [line.with_args([side]) for side in line.args[labelled:]]

    def agree(self, one: Node, other: Node) -> bool:
        value = self.evaluator.value
        return all(same(value(one.args[-1], inputs), value(other.args[-1], inputs)) for inputs in self.draws)

    def for_1d_arrays(self) -> Standard:
        return SameValue(self.evaluator, self.start, [inputs.flattened() for inputs in self.draws])


def _require_like_shapes(value: Value, expected: Value, inputs: Inputs) -> None:
    if isinstance(value, Identity) or isinstance(expected, Identity) or not (value.any() and expected.any()):
        return
    found, wanted = inputs.describe(value), inputs.describe(expected)
    if found != wanted:
        raise Fault(f"It is {found}, but the line above is {wanted}.", "shapes_do_not_fit")


class SameSolution:
    """The first line has one solution. A later line must hold there, and nowhere else."""

    def __init__(self, evaluator: Evaluator, start: Node, draws: Sequence[Inputs], unknown: str) -> None:
        self.evaluator, self.start, self.draws, self.unknown = evaluator, start, draws, unknown
        self.solved = [(inputs, self._only_solution(start, inputs)) for inputs in draws]

    def require(self, line: Node) -> None:
        if len(line.args) < 2:
            raise Fault(
                "Each line here is an equation: write both sides, with `=` between.", "not_an_equation"
            )
        for inputs, solution in self.solved:
            if self._gap(line, inputs, solution).any():
                raise Fault(
                    f"It does not follow: the `{self.unknown}` that solves the line above fails here."
                )
        self._require_no_other_solution(line, *self.solved[0])

    def require_right_derivative(self, line: Node, above: Node) -> None:
        """A stray factor leaves the solution alone, except where that factor is 0."""
        if not above.has("diff"):
            return
        for name in sorted(set(line.names()) - {self.unknown}):
            if self.evaluator.symbols.shapes.get(name) != ():
                continue
            inputs = self.draws[0].where(name, np.zeros(()))
            if _always_holds(line, self.evaluator, [inputs]) and not _always_holds(
                above, self.evaluator, [inputs]
            ):
                raise Fault(
                    f"It has the same solution, but it is not the derivative: `{name}` is no factor of that. "
                    f"The inner derivative is what multiplies `{self.unknown}`.",
                    "stray_factor",
                )

    def is_aside(self, line: Node) -> bool:
        """0 = 0, however it is disguised, is what is left when a step has lost the unknown."""
        if not _always_holds(line, self.evaluator, self.draws):
            return False
        if self.unknown not in self.evaluator.symbols.free_names(line):
            return bool(line.names())
        is_zero = same(self.evaluator.value(line.args[0], self.draws[0]), np.zeros(()))
        return line.has("diff") or not is_zero

    def claims(self, line: Node) -> list[tuple[Node, ...]]:
        return list(combinations(line.args, 2))

    def claim(self, line: Node) -> Node:
        return line.with_args((line.args[0], line.args[-1]))

    def steps(self, line: Node) -> list[Node]:
        return [self.claim(line)]

    def agree(self, one: Node, other: Node) -> bool:
        """One may have been halved or turned round as well."""
        gaps = [
            [self.evaluator.gap(self.claim(line), inputs) for line in (one, other)] for inputs in self.draws
        ]
        return any(all(same(left, factor * right) for left, right in gaps) for factor in (1, -1, 2, -2))

    def for_1d_arrays(self) -> Standard:
        return SameSolution(
            self.evaluator, self.start, [inputs.flattened() for inputs in self.draws], self.unknown
        )

    def _require_no_other_solution(self, line: Node, inputs: Inputs, solution: Array) -> None:
        """A step that cannot be undone adds solutions whatever the inputs, so one draw serves."""
        offset = inputs.values[self.unknown]
        if not self._gap(line, inputs, solution + offset).any():
            raise Fault(
                f"It is true for every `{self.unknown}`, so it has lost what the line above says about it. "
                "Make each line by rewriting the one above.",
                "always_true",
            )
        for distance in _SEARCH_FROM:
            found, steps = self._newton(line, inputs, solution + distance * offset)
            if found is not None and np.abs(found - solution).max() > _APART:
                raise Fault(
                    f"It is also true for values of `{self.unknown}` that do not solve the line above, "
                    "so the step cannot be undone.",
                    "extra_solutions",
                )
            if steps == 1:
                return  # The equation is linear, and Newton's method has seen all of it.

    def _only_solution(self, start: Node, inputs: Inputs) -> Array:
        solution, _ = self._newton(start, inputs, inputs.values[self.unknown])
        if solution is None:
            raise ValueError(f"The first line, {start.source}, has no solution for {self.unknown}.")
        return solution

    def _gap(self, line: Node, inputs: Inputs, point: Array) -> Array:
        return self.evaluator.gap(line, inputs.where(self.unknown, point))

    def _newton(self, line: Node, inputs: Inputs, point: Array) -> tuple[Array | None, int]:
        """A solution near the point, if one is found, and the steps that it took."""
        nudges = np.eye(point.size).reshape(point.size, *point.shape) * _NUDGE
        for steps in range(_NEWTON_STEPS):
            try:
                gap = self._gap(line, inputs, point)
                if not gap.any():
                    return point, steps
                slopes = (
                    np.array([self._gap(line, inputs, point + nudge) - gap for nudge in nudges]).T / _NUDGE
                )
            except Exhausted:
                raise
            except Fault:
                break  # The search has left the values for which the line has a meaning.
            point = point - np.linalg.lstsq(slopes, gap, rcond=1e-7)[0].reshape(point.shape)
            if np.abs(point).max() > 1e4:
                break
        return None, _NEWTON_STEPS
