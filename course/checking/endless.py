"""End a loop that would never end, with no signal or thread, and leave a slow one alone.

A loop is endless if all that decides whether it goes on comes back to an earlier state, or if its counter
moves steadily away from its bound. One whose counter steadily nears its bound is left to run.
"""

import ast
import dis
import pickle
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from types import BuiltinFunctionType, CodeType, FrameType, FunctionType, ModuleType
from typing import Any

from course.checking.source import cell_of, codes_in, definition_of, functions_of, names_changed, variables_in

MOST_TURNS = 300_000
"""For a loop of which neither is known."""
_LOOK_FROM = 256
"""More turns than a loop over an input takes, so that one which runs off its end raises first."""
_LOOKS = 12
_EXITS = (ast.Break, ast.Return, ast.Raise, ast.Assert)
_UNFORESEEABLE = {"random", "input", "time", "now", "next"}

Tracer = Callable[[FrameType, str, Any], Any]


class EndlessLoop(BaseException):
    """Not an `Exception`, so that the learner's own `except` lets it through."""


@dataclass(frozen=True)
class _Loop:
    lines: range
    """As the running code counts them."""
    deciding: tuple[str, ...] | None = None
    """The names on which its ending depends, if it depends on nothing else."""
    gap: ast.Compare | None = None
    """Its test, if that compares two numbers and is the only way out."""
    grows: str = ""
    """The list that it runs over and adds to on every turn."""


@contextmanager
def tracing(tracer: Tracer) -> Iterator[None]:
    before = sys.gettrace()
    sys.settrace(tracer)
    try:
        yield
    finally:
        sys.settrace(before)


def guard_for(answer: object) -> Tracer | None:
    """A trace function that raises `EndlessLoop`. Most answers have no loop that needs one."""
    watched: dict[CodeType, list[_Loop]] = {}
    for function in functions_of(answer):
        if loops := list(_loops(function)):
            watched |= dict.fromkeys(codes_in(function.__code__), loops)

    def on_call(frame: FrameType, *_: object) -> Tracer | None:
        return _watcher(watched[frame.f_code]) if frame.f_code in watched else None

    return on_call if watched else None


def _watcher(loops: list[_Loop]) -> Tracer:
    by_line = {loop.lines.start: loop for loop in loops}
    running: list[_Watch] = []

    def on_line(frame: FrameType, event: str, _: object) -> Tracer | None:
        line = frame.f_lineno
        while running and line not in running[-1].loop.lines:
            running.pop()
        if line in by_line and event == "line":
            if not running or running[-1].loop is not by_line[line]:
                running.append(_Watch(by_line[line]))
            if running[-1].will_end(frame) and len(loops) == 1:
                frame.f_trace_lines = False
        return on_line

    return on_line


@dataclass
class _Watch:
    """One run of one loop."""

    loop: _Loop
    turns: int = 0
    states: set[bytes] = field(default_factory=set)
    gaps: list[float] = field(default_factory=list)
    ends: bool = False

    def will_end(self, frame: FrameType) -> bool:
        self.turns += 1
        # A few turns in a row are looked at, each time that the count has doubled.
        if self.turns >= _LOOK_FROM and self.turns - (1 << self.turns.bit_length() - 1) < _LOOKS:
            self._look(frame)
        if self.turns > MOST_TURNS and not self.ends:
            raise EndlessLoop(f"After {MOST_TURNS:,} turns, no end was in sight.")
        return self.ends

    def _look(self, frame: FrameType) -> None:
        if self.loop.grows and isinstance(frame.f_locals.get(self.loop.grows), list):
            raise EndlessLoop(f"Each turn adds to `{self.loop.grows}`, the list that the loop runs over.")
        if self.loop.deciding is None:
            return
        values = {**frame.f_globals, **frame.f_locals}
        deciding = {name: values[name] for name in self.loop.deciding if name in values}
        if state := _state(frame.f_lasti, deciding):
            if state in self.states:
                names = [f"`{name}`" for name, value in deciding.items() if not _is_fixed(value)]
                why = f"It would never end, since its turns repeat with the same {' and '.join(names)}."
                raise EndlessLoop(why if names else "Nothing in it can make it stop.")
            self.states.add(state)
        if self.loop.gap and self.turns < _LOOK_FROM + _LOOKS:
            self._follow(self.loop.gap, values)

    def _follow(self, test: ast.Compare, values: dict[str, Any]) -> None:
        with suppress(Exception):  # The two sides may be anything.
            sides = (compile(ast.Expression(side), "", "eval") for side in (test.left, *test.comparators))
            left, right = (float(eval(side, values)) for side in sides)
            self.gaps.append(abs(left - right))
        if len(self.gaps) < _LOOKS:
            return
        step = self.gaps[1] - self.gaps[0]
        if any(abs(gap - self.gaps[0] - i * step) > abs(step) * 1e-6 for i, gap in enumerate(self.gaps)):
            return
        if step > 0:
            raise EndlessLoop(f"Each turn takes `{ast.unparse(test)}` further from being false.")
        self.ends = step < 0 and not isinstance(test.ops[0], ast.NotEq)


def _state(position: int, values: dict[str, Any]) -> bytes | None:
    try:
        return pickle.dumps((position, [value for value in values.values() if not _is_fixed(value)]))
    except Exception:  # A generator, for one, keeps a state that cannot be seen.
        return None


def _is_fixed(value: object) -> bool:
    if isinstance(value, FunctionType):
        return not value.__closure__ and value.__code__.co_argcount > 0
    if isinstance(value, ModuleType):
        return value.__name__.partition(".")[0] in ("numpy", "math")
    return isinstance(value, BuiltinFunctionType) and value.__module__ == "math"


def _loops(function: FunctionType) -> Iterator[_Loop]:
    cell, _ = cell_of(function.__code__)
    if cell and not any(word in cell for word in ("while", "append", "extend", "insert", "count")):
        return
    if (definition := definition_of(function)) is None:
        yield from _compiled_loops(function.__code__)
        return
    nodes = list(ast.walk(definition.node))
    # An exception that is caught, or a `yield`, is a way out that the loop's own lines do not show.
    opaque = any(isinstance(node, ast.Try | ast.Yield | ast.YieldFrom) for node in nodes)
    for node in nodes:
        if isinstance(node, ast.While | ast.For):
            lines = range(node.lineno - definition.shift, (node.end_lineno or 0) + 1 - definition.shift)
            exits = opaque or any(isinstance(each, _EXITS) for each in ast.walk(node))
            if isinstance(node, ast.While):
                gap = node.test if isinstance(node.test, ast.Compare) and not exits else None
                yield _Loop(lines, _deciding(node, opaque), gap if gap and _only_reads(gap) else None)
            elif _grown(node, ast.walk(node)):
                yield _Loop(lines, grows="" if exits else _grown(node, node.body))
            elif isinstance(node.iter, ast.Call) and ast.unparse(node.iter.func).endswith("count"):
                yield _Loop(lines)


def _compiled_loops(code: CodeType) -> Iterator[_Loop]:
    """With no source to read, the turns of each `while` can only be counted."""
    steps = {step.offset: step for step in dis.get_instructions(code)}
    for step in steps.values():
        if "BACKWARD" in step.opname and (target := steps[step.argval]).opname != "FOR_ITER":
            lines = [each.positions and each.positions.lineno for each in (target, step)]
            yield _Loop(range(min(filter(None, lines), default=0), sys.maxsize))


def _only_reads(test: ast.Compare) -> bool:
    calls = (node for node in ast.walk(test) if isinstance(node, ast.Call | ast.NamedExpr))
    return len(test.ops) == 1 and all(ast.unparse(call).startswith("len(") for call in calls)


def _grown(loop: ast.For, statements: Iterable[ast.AST]) -> str:
    """The list that the loop runs over, if one of these adds to it."""
    for statement in statements:
        match loop.iter, statement:
            case (
                ast.Name(name) | ast.Call(ast.Name("enumerate"), [ast.Name(name)]),
                ast.Expr(ast.Call(ast.Attribute(ast.Name(owner), "append" | "extend" | "insert"))),
            ) if owner == name:
                return name
    return ""


def _deciding(loop: ast.While, opaque: bool) -> tuple[str, ...] | None:
    """The names in the test, in what guards a way out, and in whatever changes one of those."""
    read: list[ast.AST] = [loop if opaque else loop.test]
    waiting = [node for part in loop.body for node in ast.walk(part) if isinstance(node, ast.stmt)]
    while True:
        names = variables_in(*read)
        bearing = [
            statement
            for statement in waiting
            if set(names_changed(statement)) & set(names)
            or any(isinstance(each, _EXITS) for each in ast.walk(statement))
        ]
        if not bearing:
            words = {getattr(node, "attr", "") for part in read for node in ast.walk(part)} | set(names)
            return None if words & _UNFORESEEABLE else tuple(names)
        for statement in bearing:
            waiting.remove(statement)
            if not isinstance(statement, ast.Return | ast.Raise):
                read += [part for part in ast.iter_child_nodes(statement) if not isinstance(part, ast.stmt)]
