"""Write values and calls the way a learner would type them."""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np

from course.checking.answer import Case, Outcome, Raised
from course.checking.plain import Opaque, as_numbers

_WIDTH = 84
_MOST_ITEMS = 10
_NOISE = 1e-14
_LARGEST_SCALE = 1e4
"""Beside an entry that has blown up, an ordinary one is no noise."""
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def show(value: Any, digits: int = 6) -> str:
    if isinstance(value, Opaque):
        return value.description
    if isinstance(value, float | np.floating):
        return f"{value + 0.0:.{digits}g}"
    if isinstance(value, np.ndarray):
        return show(value.tolist(), digits)
    if isinstance(value, dict):
        return "{" + _items([f"{key!r}: {show(item, digits)}" for key, item in value.items()]) + "}"
    if isinstance(value, list | tuple):
        items = _items([show(item, digits) for item in value[: _MOST_ITEMS + 1]])
        return f"[{items}]" if isinstance(value, list) else f"({items}{',' * (len(value) == 1)})"
    if hasattr(value, "to_string"):
        return value.to_string(max_rows=_MOST_ITEMS)
    return "..." if value is ... else repr(value)[:200]


def without_noise(result: Any) -> Any:
    """With 0 for an entry that is only rounding beside the others, as the cosine of a right angle is."""
    if isinstance(result, tuple):
        return tuple(map(without_noise, result))
    numbers = as_numbers(result) if isinstance(result, list | np.ndarray) else None
    if numbers is None:
        return result
    sizes = np.abs(numbers)
    largest = sizes[np.isfinite(sizes)].max(initial=0)
    is_noise = (sizes > 0) & (sizes < _NOISE * min(largest, _LARGEST_SCALE))
    return np.where(is_noise, 0, numbers) if is_noise.any() else result


def show_failure(name: str, parameters: Sequence[str], case: Case, got: Outcome, want: Outcome) -> str:
    """One call, what it did, and what it should have done."""
    mine, wanted = without_noise(got.value), without_noise(want.value)
    digits = next((d for d in (6, 10) if show(mine, d) != show(wanted, d)), 15)
    table = "a DataFrame holding " * (got.is_table and not want.is_table)
    did = f"raised {show_raised(got.raised)}" if got.raised else f"returned {table}{show(mine, digits)}"
    should = f"raise {want.raised.kinds[0]}" if want.raised else f"be {show(wanted, digits)}"
    call, given = _show_call(name, parameters, case)
    if got.raised and got.raised.ends_the_check:
        lines = [f"{call} does not finish."]
    elif got.raised and not want.raised:
        lines = [f"{call} {did}"]
    elif len(line := f"{call} {did}; it should {should}.") <= _WIDTH and "\n" not in line:
        lines = [line]
    else:
        lines = [call, f"  {did}", f"  it should {should}"]
    if got.printed.strip():
        lines += ["It printed:", textwrap.indent("\n".join(got.printed.splitlines()[:6]), "  ")]
    return "\n".join(given + lines)


def show_raised(raised: Raised) -> str:
    text = f"{raised.kinds[0]}: {raised.message}".rstrip(": ")
    if not raised.line:
        return text
    where = "" if raised.function.startswith("<") else f", in {raised.function}"
    return f"{text}\n  line {raised.line_number}{where}:  {raised.line}"


def show_form(value: Any) -> str:
    """What kind of thing a plain value is: "a single number", "an array of shape (3, 1)"."""
    numbers = as_numbers(value)
    if isinstance(value, tuple) or (isinstance(value, list) and numbers is None):
        return f"a {type(value).__name__} of {len(value)} item{'s' * (len(value) != 1)}"
    if numbers is not None:
        return f"an array of shape {numbers.shape}" if numbers.ndim else "a single number"
    if isinstance(value, dict):
        return f"a dictionary with the keys {show(sorted(value))}"
    kinds: dict[type, str] = {str: "text", bool: "True or False"}
    return kinds.get(type(value)) or show(value)


def show_words(words: Sequence[str]) -> str:
    """Such as "a, b and c"."""
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def show_positions(positions: Sequence[int], one: str, many: str) -> str:
    """Such as "the first and third rows": a bare number would leave open whether it counts from 0."""
    return f"the {show_words([_ordinal(i + 1) for i in positions])} {one if len(positions) == 1 else many}"


def _ordinal(n: int) -> str:
    if n <= len(_ORDINALS):
        return _ORDINALS[n - 1]
    return f"{n}{'th' if n % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(n % 10, 'th')}"


def _show_call(name: str, parameters: Sequence[str], case: Case) -> tuple[str, list[str]]:
    """The call, and the lines that define its arguments when they are too long to stand inside it."""
    arguments = [show(item) for item in case]
    call = f"{name}({', '.join(arguments)})"
    if len(call) <= _WIDTH and "\n" not in call:
        return call, []
    given = [
        f"{parameter} =\n{textwrap.indent(text, '  ')}" if "\n" in text else f"{parameter} = {text}"
        for parameter, text in zip(parameters, arguments, strict=False)
    ]
    return f"{name}({', '.join(parameters[: len(case)])})", given


def _items(texts: list[str]) -> str:
    return ", ".join(texts[:_MOST_ITEMS] + ["…"] * (len(texts) > _MOST_ITEMS))
