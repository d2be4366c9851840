"""Numbers, vectors and matrices as people type them: `3/4`, `2√3`, `(1, -2)`, `1 2; 3 4`. Nothing is run."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float64]

LONGEST_ANSWER = 400
DEEPEST_BRACKETS = 12

_SPELLINGS = {
    r"[−–—]": "-",
    r"[×·⋅]": "*",
    r"[÷⁄]": "/",
    r"\*\*": "^",
    r"\bsqrt|(?<=\d)sqrt": "√",
    r"(?<![a-z])pi\b": "π",
    r"\b(?:np\.|numpy\.|math\.|array\b)": "",
    r"(?<=[\d)])\s*(?:°|deg(?:rees?)?\b)": "",
    r"\n": ";",
}
_TOKEN = re.compile(r"(\s*)(?:((?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)|([^\W\d_π]+|\S))", re.ASCII)
_SEVERAL_NAMED = re.compile(r"=.*(?:[,;\n]|\band\b)\s*[^\s=,;()\[\]]+\s*=")
_CLOSES = {"(": ")", "[": "]", "{": "}", "⟨": "⟩", "<": ">"}
_OPERATORS = ("+", "-", "*", "/", "^", "%", "√", ",", ";")


class NotUnderstood(ValueError):
    """The message tells a learner what to type instead."""


@dataclass(frozen=True)
class _Piece:
    """A sign, or something with a value: a number, or all that stood in a pair of brackets."""

    content: str | Values
    after_space: bool
    is_bracketed: bool = False

    def is_sign(self, *signs: str) -> bool:
        return isinstance(self.content, str) and self.content in signs

    @property
    def has_entries(self) -> bool:
        return not isinstance(self.content, str) and self.content.ndim > 0


def read_values(text: str, *, spaces_separate: bool) -> Values:
    """Where a list is expected, `spaces_separate` makes `1 -2` two entries and not a subtraction."""
    if len(text) > LONGEST_ANSWER:
        raise NotUnderstood(f"An answer has at most {LONGEST_ANSWER} characters.")
    if _SEVERAL_NAMED.search(text):  # They might stand in any order.
        raise NotUnderstood("Give the numbers without their names, in the order that the problem asks for.")
    tokens = _TOKEN.finditer(_respelt(text))
    with np.errstate(all="ignore"):
        values = _bracket(tokens, "", spaces_separate, DEEPEST_BRACKETS)
    if not np.isfinite(values).all():
        raise NotUnderstood("That has no value: look for a division by 0, or the root of a negative number.")
    return values


def _respelt(text: str) -> str:
    """Without a name in front, as in `x = 3`, or a full stop behind a vector."""
    text = re.sub("([⁻⁰¹²³⁴-⁹]+)", r"^\1", re.split("[=≈]", text)[-1].strip())
    text = re.sub("([¼½¾⅐-⅞])", r" \1", text)
    text = unicodedata.normalize("NFKC", text).lower()
    for written, meant in _SPELLINGS.items():
        text = re.sub(written, meant, text)
    return re.sub(r"(?<=[)\]])\.$", "", text).rstrip()


def _bracket(tokens: Iterator[re.Match[str]], closer: str, spaces_separate: bool, depth: int) -> Values:
    if not depth:
        raise NotUnderstood(f"Brackets go at most {DEEPEST_BRACKETS} deep.")
    pieces: list[_Piece] = []
    for token in tokens:
        space, digits, sign = token.groups("")
        if closer and sign == closer:
            return _table(pieces, spaces_separate)
        if digits or sign == "π":
            pieces.append(_Piece(np.array(float(digits or math.pi)), bool(space)))
        elif sign in _CLOSES:
            inside = _bracket(tokens, _CLOSES[sign], spaces_separate, depth - 1)
            pieces.append(_Piece(inside, bool(space), is_bracketed=True))
        elif sign in _OPERATORS:
            pieces.append(_Piece(sign, bool(space)))
        elif sign in _CLOSES.values():
            raise NotUnderstood(f"The `{sign}` has no bracket to match it.")
        else:
            shown = sign.replace("`", "'")
            raise NotUnderstood(f"`{shown}` is not part of a number. Leave out names and units.")
    if closer:
        raise NotUnderstood(f"A closing `{closer}` is missing.")
    return _table(pieces, spaces_separate)


def _table(pieces: list[_Piece], spaces_separate: bool) -> Values:
    rows = [_row(row, spaces_separate) for row in _parted(pieces, ";")]
    if not rows:
        raise NotUnderstood("There is no number there.")
    return rows[0] if len(rows) == 1 else _stacked(rows)


def _parted(pieces: list[_Piece], sign: str) -> list[list[_Piece]]:
    cuts = [-1, *(at for at, piece in enumerate(pieces) if piece.is_sign(sign)), len(pieces)]
    return [part for start, end in pairwise(cuts) if (part := pieces[start + 1 : end])]


def _row(pieces: list[_Piece], spaces_separate: bool) -> Values:
    if any(piece.is_sign(",") for piece in pieces):
        return _stacked([_Arithmetic(part).value() for part in _parted(pieces, ",")])
    cuts = [at for at in range(1, len(pieces)) if spaces_separate and _begins_an_entry(pieces, at)]
    entries = [_Arithmetic(pieces[start:end]).value() for start, end in pairwise([0, *cuts, len(pieces)])]
    return _stacked(entries) if cuts else entries[0]


def _begins_an_entry(pieces: list[_Piece], at: int) -> bool:
    before, piece = pieces[at - 1], pieces[at]
    if piece.has_entries:
        return before.has_entries
    if not piece.after_space or before.is_sign("+", "-", "*", "/", "^", "√"):
        return False
    if piece.is_sign("+", "-"):
        return at + 1 < len(pieces) and not pieces[at + 1].after_space
    return not piece.is_sign("*", "/", "^", "%")


def _stacked(parts: list[Values]) -> Values:
    if not parts:
        raise NotUnderstood("There is no number there.")
    if len({part.shape for part in parts}) > 1:
        raise NotUnderstood("The rows are not equally long. Put a `;` between one row and the next.")
    if parts[0].ndim > 1:
        raise NotUnderstood("That has more brackets than a matrix needs.")
    return np.array(parts)


class _Arithmetic:
    """One entry. A vector or a matrix may be scaled, and no more: the rest is the learner's to work out."""

    def __init__(self, pieces: list[_Piece]) -> None:
        self._left = pieces[::-1]

    def value(self) -> Values:
        value = self._sum()
        if self._left:
            raise NotUnderstood(f"The `{self._left[-1].content}` is out of place.")
        return value

    def _take(self, *signs: str) -> str:
        return str(self._left.pop().content) if self._left and self._left[-1].is_sign(*signs) else ""

    def _sum(self) -> Values:
        total = self._product()
        while sign := self._take("+", "-"):
            total = _single(total) + _single(self._product()) * (1 if sign == "+" else -1)
        return np.asarray(total)

    def _product(self) -> Values:
        product, sign = self._signed(self._power), ""
        while self._left and not self._left[-1].is_sign("+", "-", "^", "%"):
            after_division, sign, following = sign == "/", self._take("*", "/"), self._left[-1:]
            if not sign:
                _require_plain_product(following[0], after_division)
            factor = self._signed(self._power)
            if sign == "/":
                product = product / _single(factor)
            else:
                product = product * (_single(factor) if np.ndim(product) else factor)
        return np.asarray(product)

    def _signed(self, operand: Callable[[], Values]) -> Values:
        direction = 1
        while sign := self._take("+", "-"):
            direction *= 1 if sign == "+" else -1
        return np.asarray(direction * operand())

    def _power(self) -> Values:
        base = np.sqrt(_single(self._operand())) if self._take("√") else self._operand()
        if self._take("^"):
            base = _single(base) ** _single(self._signed(self._operand))
        return np.asarray(base / 100 if self._take("%") else base)

    def _operand(self) -> Values:
        if not self._left:
            raise NotUnderstood("A number is missing at the end.")
        if isinstance(content := self._left.pop().content, str):
            raise NotUnderstood(f"A number is missing before the `{content}`.")
        return content


def _require_plain_product(factor: _Piece, after_division: bool) -> None:
    """`2√3` and `3(1, 2)` are products. `1 1/2` and `1/2√3` each mean two things."""
    if factor.has_entries:
        return
    if after_division:
        raise NotUnderstood("Add brackets to show all that you divide by, as in `1/(2√3)` or `(1/2)√3`.")
    if not (factor.is_bracketed or factor.is_sign("√") or np.array_equal(factor.content, math.pi)):
        raise NotUnderstood("Two numbers stand side by side. Write one and a half as `3/2` or `1.5`.")


def _single(value: Values) -> Values:
    if np.ndim(value):
        raise NotUnderstood("Work out each entry, and give the result.")
    return value
