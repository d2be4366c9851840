"""The kinds of answer that a problem can ask for. A form reads what was typed, and knows no answer."""

import re
from dataclasses import dataclass
from enum import Enum

import numpy as np

from course.problems.tex import decimal
from course.problems.typed import LONGEST_ANSWER, NotUnderstood, Values, read_values

LETTERS = "abcdef"
_NO_SHAPE = re.compile(r"(an? )?(value ?)?(error|none|undefined|not defined|impossible|fails?|no shape)\.?")
_TRANSPOSED = re.compile(r"(?<=[)\]])(?:[.^]?[Tt⊤]|[ᵀ'’′])\s*$")


class AnswerForm(Enum):
    NUMBER = "number"
    VECTOR = "vector"
    MATRIX = "matrix"
    SHAPE = "shape"
    LETTER = "letter"

    @property
    def advice(self) -> str:
        return _ADVICE[self]

    def read(self, text: str) -> "Reply":
        """Raises NotUnderstood. Numbers come back in the shape they were typed in, which may be wrong."""
        if not text.strip():
            raise NotUnderstood(self.advice)
        if self is AnswerForm.LETTER:
            return _letter(text)
        if self is AnswerForm.SHAPE:
            return _shape(text)
        if self is AnswerForm.NUMBER and re.search(r"^[^(\[]*\d,\d", text):
            raise NotUnderstood("Write a number without commas: `0.75`, or `1200`.")
        text, is_transposed = _TRANSPOSED.subn("", text)
        if is_transposed and self is AnswerForm.MATRIX:
            raise NotUnderstood("Work out the transpose, and give the result.")
        values = read_values(text, spaces_separate=self is not AnswerForm.NUMBER)
        is_wrapped = values.ndim > _DIMENSIONS[self] and values.squeeze().ndim <= _DIMENSIONS[self]
        return Reply(values.squeeze() if is_wrapped else values, is_rounded=bool(re.search(r"\.\d|%", text)))

    def misfit(self, reply: "Reply") -> str | None:
        """What is amiss if the reply is of another kind than this form asks for."""
        if not isinstance(reply.value, np.ndarray) or reply.value.ndim == _DIMENSIONS[self]:
            return None
        given = ("single number", "vector", "matrix")[reply.value.ndim]
        return f"That is a {given}, and the answer is a {self.value}. {self.advice}"


_DIMENSIONS = {AnswerForm.NUMBER: 0, AnswerForm.VECTOR: 1, AnswerForm.MATRIX: 2}
_ADVICE = {
    AnswerForm.NUMBER: "Type a number, such as `-4`, `0.75`, `3/4` or `sqrt(2)`.",
    AnswerForm.VECTOR: "Type its entries in order, such as `(1, -2, 3/4)`.",
    AnswerForm.MATRIX: "Type it row by row, with `;` between the rows, such as `1, 2; 3, 4`.",
    AnswerForm.SHAPE: "Type a shape, such as `(3, 2)`, `(3,)` or `()`, or `error` if there is none.",
    AnswerForm.LETTER: "Type one letter.",
}


@dataclass(frozen=True, eq=False)
class Reply:
    value: Values | tuple[int, ...] | str | None
    """Numbers, a shape, a letter, or None for "there is no shape"."""
    is_rounded: bool = False
    """Whether it was typed with decimals. A fraction is meant exactly."""

    def __str__(self) -> str:
        """How it was read, in Markdown."""
        if isinstance(self.value, np.ndarray):
            return f"${decimal(self.value)}$"
        return f"({self.value})" if isinstance(self.value, str) else f"`{written_shape(self.value)}`"


def written_shape(shape: tuple[int, ...] | None) -> str:
    return "error" if shape is None else str(shape)


def _letter(text: str) -> Reply:
    letter = text.strip().strip("()[].:'\" ").lower()
    if len(letter) != 1 or letter not in LETTERS:
        raise NotUnderstood("Type just the letter of your choice, such as `b`.")
    return Reply(letter)


def _shape(text: str) -> Reply:
    text = text[:LONGEST_ANSWER].rpartition("=")[2].strip().lower()
    if _NO_SHAPE.fullmatch(text):
        return Reply(None)
    if re.fullmatch(r"\( *\)|(a )?(scalar|(single )?number)", text):
        return Reply(())
    if not re.fullmatch(r"[(\[]? *\d{1,9}(?:(?: *(?:[,x×*]|by) *| +)\d{1,9})* *,? *[)\]]?", text, re.ASCII):
        raise NotUnderstood(AnswerForm.SHAPE.advice)
    return Reply(tuple(map(int, re.findall(r"\d+", text))))
