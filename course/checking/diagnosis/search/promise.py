"""How likely it is that an edit which does not mend an answer has mended one of its two slips."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from course.checking.diagnosis.search.goal import SearchGoal
from course.checking.diagnosis.search.rig import Crash

_MOST_ENTRIES = 400


class _Numbers(NamedTuple):
    shape: tuple[Any, ...]
    entries: list[float]

    @property
    def key(self) -> tuple[Any, ...]:
        return self.shape, f"{sum(entry * (1 + 0.37 * i) for i, entry in enumerate(self.entries)):.8g}"

    @property
    def is_telling(self) -> bool:
        """Two results do not share many decimals by chance."""
        return any(math.isfinite(entry) and abs(entry - round(entry, 3)) > 1e-9 for entry in self.entries)


class Promise:
    def __init__(self, goal: SearchGoal, unedited: Any) -> None:
        self._crash = unedited if isinstance(unedited, Crash) else None
        self._wanted, self._got = _numbers(goal.wanted[0].value), _numbers(unedited)
        near = [*goal.landmarks, *_one_step_from(goal)]
        self._landmarks = {numbers.key for numbers in map(_numbers, near) if numbers}
        known = {numbers.key for numbers in map(_numbers, goal.landmarks) if numbers and numbers.is_telling}
        # From one known mistake, an edit may only lead to the next.
        self._known_mistakes = set() if self._got and self._got.key in known else known
        self._results: Counter[Any] = Counter()
        self._likeness = self._like_the_wanted(self._got)

    def of(self, result: Any, share_passed: float | None) -> tuple[float, float]:
        """What to add to the edit's cost as the first of a pair, and as the second."""
        if share_passed is not None:
            return self._repeated("right") / 3 - 3 - 2 * share_passed, 0
        if isinstance(result, Crash):
            if self._crash is None:
                return 4, 2.5
            if result.position > self._crash.position:
                return -1, 0
            # It may be hidden behind the crash, or mend one of two faults on that line.
            return (
                (3, 0)
                if result == self._crash
                else (3, 1)
                if result.position == self._crash.position
                else (5, 3)
            )
        numbers = _numbers(result)
        if numbers is None:
            return (2, 0) if self._got is None else (4, 2.5)
        key = numbers.key
        if self._got and key == self._got.key:
            return 3, 1.2
        if not math.isfinite(sum(numbers.entries)):
            return (2, 0.3) if not (self._got and math.isfinite(sum(self._got.entries))) else (3, 2)
        gain = self._like_the_wanted(numbers) - self._likeness
        repeated = self._repeated(key)
        return repeated - gain - 3 * (key in self._landmarks), repeated / 2 + min(max(-gain / 3, -0.5), 1)

    @staticmethod
    def gist(result: Any) -> Any:
        """Equal for results with the same numbers, and None for one with none."""
        return (numbers := _numbers(result)) and numbers.key

    def is_a_known_mistake(self, result: Any) -> bool:
        return (numbers := _numbers(result)) is not None and numbers.key in self._known_mistakes

    def _repeated(self, key: Any) -> float:
        """Edits with the same result are mostly the same edit, and the likeliest of them came first."""
        self._results[key] += 1
        return min(3, math.log2(self._results[key]))

    def _like_the_wanted(self, numbers: _Numbers | None) -> float:
        wanted = self._wanted
        if numbers is None or wanted is None:
            return -1
        if (numbers.shape, len(numbers.entries)) != (wanted.shape, len(wanted.entries)):
            return 0
        pairs = list(zip(numbers.entries, wanted.entries, strict=True))
        error = sum(abs(got - want) for got, want in pairs)
        if not pairs or not math.isfinite(error):
            return 1
        size = sum(abs(got) + abs(want) for got, want in pairs) or 1
        right = sum(abs(got - want) < 1e-8 * size for got, want in pairs) / len(pairs)
        ratios = [got / want for got, want in pairs if want]
        in_proportion = (
            len(ratios) > 1 and ratios[0] != 0 and max(ratios) - min(ratios) < 1e-8 * abs(ratios[0])
        )
        closeness = min(1.5, -0.5 * math.log(max(error / size, 1e-9)))
        return 1.5 + closeness + (1 + 2 * right if right else 0) + 2.5 * in_proportion


def _one_step_from(goal: SearchGoal) -> Iterator[Any]:
    """What the right result becomes through the commonest slips."""
    wanted = goal.wanted[0].value
    if isinstance(wanted, tuple):
        yield wanted[::-1]
    elif isinstance(wanted, float | np.ndarray):
        numbers = np.asarray(wanted, dtype=float)
        counts = {n + less for item in goal.cases[0] for n in getattr(item, "shape", ()) for less in (0, -1)}
        with np.errstate(all="ignore"):
            near = [-numbers, numbers.T, numbers**2, np.sqrt(numbers), 1 / numbers, 1 - numbers, numbers + 1]
            near += [numbers * n**power for n in {2, *counts} - {0, -1} for power in (1, -1, 0.5, -0.5)]
            near += [numbers * (n / (n - 1)) ** power for n in counts if n > 1 for power in (1, -1)]
        yield from near


def _numbers(value: Any, depth: int = 0) -> _Numbers | None:
    if isinstance(value, float | np.number) or (isinstance(value, int) and abs(value) < 2**63):
        return _Numbers((), [float(value.real)])
    if isinstance(value, np.ndarray) and value.dtype.kind in "biuf" and value.size <= _MOST_ENTRIES:
        return _Numbers(value.shape, value.ravel().tolist())
    if isinstance(value, list | tuple) and not isinstance(value, Crash) and depth < 3 and len(value) < 30:
        parts = [part for item in value if (part := _numbers(item, depth + 1))]
        if len(parts) == len(value):
            shapes = tuple(part.shape for part in parts)
            shape = (len(parts), *shapes[0]) if len(set(shapes)) == 1 else shapes or (0,)
            return _Numbers(shape, [entry for part in parts for entry in part.entries])
    return None
