"""A loop's variables, turn by turn, for a fault that nothing else explains."""

import ast
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import FrameType
from typing import Any

import numpy as np

from course.checking.answer import Case, LocalAnswer
from course.checking.compare import close
from course.checking.diagnosis.findings import TOLERANCE, Trial
from course.checking.endless import Tracer, tracing
from course.checking.plain import Opaque, as_numbers, plain
from course.checking.show import show, without_noise
from course.checking.source import LOOPS, definition_of, functions_of, names_changed

MOST_TURNS = 200
_MOST_NAMES = 6


@dataclass(frozen=True)
class LoopRun:
    line: int
    names: tuple[str, ...]
    turns: tuple[tuple[Any, ...], ...]
    """The value of each name at the end of each turn. It is `...` where there is none yet."""


def watch(answer: object, call: Callable[[], object]) -> LoopRun | None:
    """Follow the answer's first loop, or the innermost loop in that, while `call` calls the answer."""
    definition = next(map(definition_of, functions_of(answer)), None)
    outer = definition and next((n for n in ast.walk(definition.node) if isinstance(n, LOOPS)), None)
    if not (definition and outer):
        return None
    inner = [node for node in ast.walk(outer) if isinstance(node, LOOPS)][-1]
    if inner.body[0].lineno == inner.lineno:
        return None  # Its turns cannot be told apart by their lines.
    counters = names_changed(*(node.target for node in ast.walk(outer) if isinstance(node, ast.For)))
    names = tuple(dict.fromkeys([*counters, *names_changed(*inner.body), *names_changed(outer)]))[
        :_MOST_NAMES
    ]
    body = range(inner.body[0].lineno - definition.shift, (inner.end_lineno or 0) + 1 - definition.shift)
    turns: list[tuple[Any, ...]] = []
    in_a_turn = False

    def on_line(frame: FrameType, event: str, _: object) -> Tracer:
        nonlocal in_a_turn
        was_in_a_turn, in_a_turn = in_a_turn, frame.f_lineno in body and event != "return"
        if was_in_a_turn and not in_a_turn and len(turns) < MOST_TURNS:
            turns.append(tuple(plain(frame.f_locals.get(name, ...)) for name in names))
        return on_line

    with tracing(lambda frame, *_: on_line if frame.f_code is definition.function.__code__ else None):
        call()
    shown = [i for i in range(len(names)) if not all(isinstance(turn[i], Opaque) for turn in turns)]
    kept = tuple(tuple(turn[i] for i in shown) for turn in turns)
    return LoopRun(inner.lineno, tuple(names[i] for i in shown), kept)


def first_wrong_turn(run: LoopRun, trial: Trial, reference: Callable[..., Any]) -> tuple[int, str] | None:
    """Where the variable that becomes the result first goes wrong, if that can be told, and how."""
    got, want = as_numbers(trial.got.value), as_numbers(trial.want.value)
    if got is None or want is None or got.shape != want.shape or not run.turns:
        return None
    for position, name in enumerate(run.names):
        values = [as_numbers(turn[position]) for turn in run.turns]
        history = [value for value in values if value is not None]
        if len(history) == len(values) and close(history[-1], got, TOLERANCE):
            return _in_a_total(name, history, trial.case, want, reference) or _in_entries(name, history, want)
    return None


def _in_a_total(
    name: str, history: Sequence[np.ndarray], case: Case, want: np.ndarray, reference: Callable[..., Any]
) -> tuple[int, str] | None:
    """If the result is a sum with a term for each entry, the reference gives each term by itself."""
    count = len(history)
    if want.ndim or count < 2:
        return None
    singly = [
        tuple(
            item[i : i + 1] if isinstance(item, np.ndarray) and len(item) == count else item for item in case
        )
        for i in range(count)
    ]
    terms = [outcome.value for outcome in LocalAnswer(reference).call(singly, {})]
    if not all(isinstance(term, int | float) for term in terms) or not close(np.sum(terms), want, TOLERANCE):
        return None
    for turn, (value, total) in enumerate(zip(history, np.cumsum(terms), strict=True)):
        if not close(value, np.asarray(total), TOLERANCE):
            return (
                turn,
                f"After turn {turn + 1}, `{name}` is {show(value)}. The terms so far make {show(total)}.",
            )
    return None


def _in_entries(name: str, history: Sequence[np.ndarray], want: np.ndarray) -> tuple[int, str] | None:
    """The first turn that leaves an entry wrong for good."""
    final = history[-1]
    if not want.ndim or any(value.ndim != want.ndim for value in history):
        return None
    wrong = ~np.isclose(final, want, rtol=TOLERANCE, atol=TOLERANCE)
    settled = {}
    for index in map(tuple, np.argwhere(wrong).tolist()):
        held = [value[index] if all(np.less(index, value.shape)) else None for value in history]
        last_change = max((turn for turn in range(1, len(held)) if held[turn] != held[turn - 1]), default=0)
        # An entry that stays 0 from the start may never have been written to.
        if last_change or final[index]:
            settled[index] = last_change
    if not settled:
        return None
    index = min(settled, key=lambda each: settled[each])
    final, want = without_noise(final), without_noise(want)
    entry, turn = f"`{name}[{', '.join(map(str, index))}]`", settled[index]
    return (
        turn,
        f"From turn {turn + 1} on, {entry} is {show(final[index])}. It should end as {show(want[index])}.",
    )
