"""The seeded source of a problem's numbers."""

import random
from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from course.checking.value import Wrong
from course.problems.keys import LetterKey
from course.problems.typed import Values

Item = TypeVar("Item")


class Unsuitable(Exception):
    """These numbers make a poor problem, so the family is asked again."""


def require(condition: object) -> None:
    if not condition:
        raise Unsuitable


class Draw:
    """Every range includes both its ends. Arrays hold floats, so that they are the same in a browser."""

    def __init__(self, seed: str) -> None:
        self._random = random.Random(seed)

    def one_of(self, items: Sequence[Item]) -> Item:
        # Of its methods, only random() is promised to give the same numbers in every version of Python.
        return items[int(self._random.random() * len(items))]

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        return sorted(items, key=lambda _: self._random.random())

    def distinct(self, items: Sequence[Item], count: int) -> list[Item]:
        return self.shuffled(items)[:count]

    def whole(self, low: int, high: int, *, but: Sequence[int] = ()) -> int:
        return self.one_of([number for number in range(low, high + 1) if number not in but])

    def vector(self, size: int, low: int = -5, high: int = 5, *, but: Sequence[int] = ()) -> Values:
        return np.array([self.whole(low, high, but=but) for _ in range(size)], dtype=float)

    def matrix(
        self, rows: int, columns: int, low: int = -4, high: int = 4, *, but: Sequence[int] = ()
    ) -> Values:
        return self.vector(rows * columns, low, high, but=but).reshape(rows, columns)

    def choice(self, right: str, *mistakes: Wrong) -> LetterKey:
        """The right option among the wrong ones, in a random order."""
        return LetterKey(self.shuffled([right, *(mistake.value for mistake in mistakes)]), right, *mistakes)
