"""Numbers, vectors and matrices in TeX, as they would be written by hand. None adds the dollar signs."""

import math
from collections.abc import Callable, Iterable
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

_LARGEST_DENOMINATOR = 2000


def exact(value: ArrayLike) -> str:
    r"""With whole numbers, fractions and roots: 0.75 is \frac{3}{4}, and 3.4641… is 2\sqrt{3}."""
    return _arranged(value, _exact)


def decimal(value: ArrayLike, places: int = 4) -> str:
    """Rounded as at school, a half away from zero, and without trailing zeros."""
    return _arranged(value, lambda entry: _decimal(entry, places))


def factor(value: float, write: Callable[[float], str] = exact) -> str:
    """A number that follows a sign or is raised to a power: in brackets if it is negative."""
    return rf"\left({write(value)}\right)" if value < 0 else write(value)


def added(values: Iterable[float], write: Callable[[float], str] = exact) -> str:
    """Such as 3 - 4 + 5."""
    return " + ".join(map(write, values)).replace("+ -", "- ")


def products(left: Iterable[float], right: Iterable[float], write: Callable[[float], str] = exact) -> str:
    """The terms of a dot product, such as 3·2 + (-1)·4."""
    return " + ".join(
        rf"{factor(a, write)} \cdot {factor(b, write)}" for a, b in zip(left, right, strict=True)
    )


def squares(values: Iterable[float], write: Callable[[float], str] = exact) -> str:
    """Such as 3² + (-1)²."""
    bases = (write(value) for value in values)
    return " + ".join(
        rf"\left({base}\right)^2" if base[0] == "-" or "\\" in base else f"{base}^2" for base in bases
    )


def combination(terms: Iterable[tuple[float, str]], write: Callable[[float], str] = exact) -> str:
    """Such as 3 - x + 2y, from pairs of a coefficient and a symbol. Terms that are 0 are left out."""
    written = [
        {1: symbol, -1: f"-{symbol}"}[int(size)] if symbol and abs(size) == 1 else write(size) + symbol
        for size, symbol in terms
        if size
    ]
    return " + ".join(written).replace("+ -", "- ") or "0"


def grid(rows: Iterable[Iterable[str]]) -> str:
    """A matrix of entries that are written already."""
    return r"\begin{bmatrix} " + r" \\ ".join(" & ".join(row) for row in rows) + r" \end{bmatrix}"


def listed(entries: Iterable[str]) -> str:
    """A vector of entries that are written already."""
    inside = r",\,".join(entries)  # After a full space, MathJax would set a minus sign as a subtraction.
    return rf"\left({inside}\right)"


def _arranged(value: ArrayLike, write: Callable[[float], str]) -> str:
    array = np.asarray(value, dtype=float)
    if array.ndim == 2:
        return grid(map(write, row) for row in array.tolist())
    return listed(map(write, array.tolist())) if array.ndim else write(float(array))


def _decimal(value: float, places: int) -> str:
    digits = f"{abs(value) * (1 + 1e-12) + 1e-14:.{places}f}"
    digits = digits.rstrip("0").rstrip(".") if places else digits
    return f"-{digits}" if value < 0 and float(digits) else digits


def _exact(value: float) -> str:
    if (size := _fraction(abs(value))) is not None:
        top, root, bottom = size.numerator, 1, size.denominator
    elif (square := _fraction(value**2)) is not None:
        under = square.numerator * square.denominator
        whole = max(side for side in range(1, math.isqrt(under) + 1) if under % side**2 == 0)
        outside = Fraction(whole, square.denominator)
        top, root, bottom = outside.numerator, under // whole**2, outside.denominator
    else:
        raise ValueError(f"{value} is no simple fraction or root. Write it with `decimal`.")
    above = str(top) if root == 1 else rf"{'' if top == 1 else top}\sqrt{{{root}}}"
    return "-" * (value < 0 and top > 0) + (above if bottom == 1 else rf"\frac{{{above}}}{{{bottom}}}")


def _fraction(value: float) -> Fraction | None:
    near = Fraction(value).limit_denominator(_LARGEST_DENOMINATOR)
    return near if math.isclose(near, value, rel_tol=1e-12, abs_tol=1e-12) else None
