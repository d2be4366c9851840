"""A problem's right answer with its known wrong ones, and the one piece of code that marks a reply."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from course.checking.diagnosis.observations import right_entries
from course.checking.value import Wrong
from course.problems.forms import LETTERS, AnswerForm, Reply, written_shape
from course.problems.tex import decimal, exact
from course.problems.typed import NotUnderstood, Values

PLACES = 2
"""The decimals that stand for a fraction or a root which has no exact decimal form."""


@dataclass(frozen=True)
class Marking:
    state: Literal["right", "wrong", "unread"]
    """An answer that is `unread` is not wrong: it has to be typed again."""
    sentence: str = ""
    """Markdown."""
    mistake: str | None = None
    reply: Reply | None = None


class Key(ABC):
    form: AnswerForm
    right: Any
    mistakes: Sequence[Wrong]

    @property
    @abstractmethod
    def shown(self) -> str:
        """The right answer, in Markdown."""

    @abstractmethod
    def typed(self, value: Any) -> str:
        """The right answer or a mistake's, as a learner might type it."""

    @abstractmethod
    def fits(self, reply: Reply, value: Any) -> bool: ...

    @property
    def advice(self) -> str:
        """How to type the answer. It gives nothing of the answer away."""
        return self.form.advice

    def mark(self, text: str) -> Marking:
        try:
            reply = self.form.read(text)
        except NotUnderstood as error:
            return Marking("unread", str(error))
        if self.fits(reply, self.right):
            return Marking("right", reply=reply)
        made = [mistake for mistake in self.mistakes if self.fits(reply, mistake.value)]
        if len(made) == 1:
            return Marking("wrong", made[0].sentence, made[0].name, reply)
        return self._unforeseen(reply)

    def _unforeseen(self, reply: Reply) -> Marking:
        return Marking("wrong", reply=reply)

    def tells_its_mistakes_apart(self) -> bool:
        """Whether the right answer and each mistake, once typed, is taken for itself and for no other."""
        values = [self.right, *(mistake.value for mistake in self.mistakes)]
        try:
            replies = [self.form.read(self.typed(value)) for value in values]
        except NotUnderstood:
            return False
        return all(sum(self.fits(reply, value) for value in values) == 1 for reply in replies)


class NumbersKey(Key):
    """A number, a vector or a matrix.

    It is shown exactly, with fractions and roots, unless `places` asks for decimals. A value that has no
    exact form in that many places may be off by one unit in the last, or by `within`.
    """

    def __init__(
        self, right: ArrayLike, *mistakes: Wrong, places: int | None = None, within: float | None = None
    ) -> None:
        self.right: Values = np.asarray(right, dtype=float)
        self.mistakes, self.places, self.within = mistakes, places, within
        self.form = (AnswerForm.NUMBER, AnswerForm.VECTOR, AnswerForm.MATRIX)[self.right.ndim]

    @property
    def shown(self) -> str:
        return f"${exact(self.right) if self.places is None else decimal(self.right, self.places)}$"

    @property
    def advice(self) -> str:
        return f"{self.form.advice} If you round, keep {self._decimals}."

    @property
    def _places(self) -> int:
        return PLACES if self.places is None else self.places

    @property
    def _decimals(self) -> str:
        return {0: "every digit before the point", 1: "1 decimal place"}.get(
            self._places, f"{self._places} decimal places"
        )

    def typed(self, value: Any) -> str:
        rows = np.atleast_2d(np.asarray(value, dtype=float)).tolist()
        rows = [", ".join(decimal(entry, self._places) for entry in row) for row in rows]
        return rows[0] if np.ndim(value) == 0 else f"({'; '.join(rows)})"

    def fits(self, reply: Reply, value: Any) -> bool:
        near = self._near(reply, value)
        return near is not None and bool(near.all())

    def _near(self, reply: Reply, value: Any) -> "np.ndarray[Any, Any] | None":
        """Which entries agree. None if the shapes differ."""
        got, want = np.asarray(reply.value), np.asarray(value, dtype=float)
        if got.shape != want.shape:
            return None
        allowed = np.full(want.shape, 1e-9)
        if self.within is not None:
            allowed += self.within
        elif reply.is_rounded or self.places is not None or np.array_equal(got, got.round()):
            is_inexact = np.abs(want - want.round(self._places)) > 1e-9
            allowed += is_inexact * (10.0**-self._places - 2e-9)
        return np.abs(got - want) < allowed

    def _unforeseen(self, reply: Reply) -> Marking:
        if misfit := self.form.misfit(reply):
            return Marking("unread", misfit, reply=reply)
        if (near := self._near(reply, self.right)) is None:
            return Marking(
                "wrong", _on_the_size(np.shape(np.asarray(reply.value)), self.right.shape), reply=reply
            )
        if self._is_rounded_too_far(reply):
            return Marking("unread", f"That is rounded too far to tell. Keep {self._decimals}.", reply=reply)
        return Marking("wrong", " ".join(right_entries(near)), reply=reply)

    def _is_rounded_too_far(self, reply: Reply) -> bool:
        gaps = np.abs(np.asarray(reply.value) - self.right)
        return reply.is_rounded and any(
            np.allclose(np.round(np.asarray(reply.value), places), np.asarray(reply.value), rtol=0, atol=1e-9)
            and bool((gaps < 0.5 * 10.0**-places + 1e-9).all())
            for places in range(1, self._places)
        )


def _on_the_size(got: tuple[int, ...], want: tuple[int, ...]) -> str:
    if len(want) == 1:
        return f"Yours has {got[0]} entries, and the answer has {want[0]}."
    return f"Yours is {got[0]} × {got[1]}, and the answer is {want[0]} × {want[1]}."


class ShapeKey(Key):
    """NumPy's shape of a result, or None where the operation fails."""

    form = AnswerForm.SHAPE

    def __init__(self, right: tuple[int, ...] | None, *mistakes: Wrong) -> None:
        self.right, self.mistakes = right, mistakes

    @property
    def shown(self) -> str:
        return f"`{self.typed(self.right)}`"

    def typed(self, value: Any) -> str:
        return written_shape(value and tuple(map(int, value)))

    def fits(self, reply: Reply, value: Any) -> bool:
        return bool(reply.value == value)


class LetterKey(Key):
    """One of `options`, which are Markdown. Each mistake's value is one of the others."""

    form = AnswerForm.LETTER

    def __init__(self, options: Sequence[str], right: str, *mistakes: Wrong) -> None:
        self.options, self.right, self.mistakes = options, right, mistakes

    @property
    def shown(self) -> str:
        return f"({self.typed(self.right)})"

    def typed(self, value: Any) -> str:
        return LETTERS[self.options.index(value)]

    def fits(self, reply: Reply, value: Any) -> bool:
        return reply.value == self.typed(value)

    def _unforeseen(self, reply: Reply) -> Marking:
        if LETTERS.index(str(reply.value)) < len(self.options):
            return super()._unforeseen(reply)
        return Marking("unread", f"The letters go from `a` to `{LETTERS[len(self.options) - 1]}`.")
