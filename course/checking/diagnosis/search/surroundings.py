"""The names around edited code. It runs thousands of times, so it must reach nothing of the learner's.

It gets copies of their data and the libraries that only compute. A statement that names anything else,
such as a file, a plot or the clock, is left out. If the answer then behaves differently, it is not searched.
"""

import ast
import builtins
import copy
import re
import sys
from collections.abc import Sequence
from functools import cached_property
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from course.checking.answer import StandIns
from course.checking.plain import Opaque, plain
from course.checking.source import LOOPS, SourceFunction, definition_of, functions_of, outside_names

_LIBRARIES = {"numpy", "scipy", "pandas", "math", "cmath", "statistics", "fractions", "decimal", "copy"}
_LIBRARIES |= {"functools", "itertools", "operator", "collections", "typing"}
_BUILT_IN_EFFECTS = {
    "open",
    "input",
    "exec",
    "eval",
    "compile",
    "globals",
    "vars",
    "getattr",
    "setattr",
    "delattr",
}
_BUILT_IN_EFFECTS |= {"help", "breakpoint", "exit", "quit", "get_ipython", "__import__"}
_EFFECTS = re.compile(
    r"save.*|load.*|read_.*|dump|tofile|to_(?!numpy|list|frame|dict|numeric).*|.*memmap|io|lib|random|seed"
    r"|set_(?!index).*|seterr.*|options|.*plot.*|hist|info|__.*"
)
_LONGEST_RANGE = 100_000


class Surroundings:
    def __init__(self, definitions: Sequence[SourceFunction], stand_ins: StandIns) -> None:
        outside = {name: v for each in definitions for name, v in outside_names(each.function).items()}
        outside = {name: value for name, value in outside.items() if name not in stand_ins}
        self._aliases = {
            name: each
            for name, value in outside.items()
            for each in definitions
            if getattr(value, "__wrapped__", value) is each.function
        }
        self._definitions = list(definitions)
        self.helpers = [
            *stand_ins,
            *(name for name, each in self._aliases.items() if each is not definitions[0]),
        ]
        self._data = {name: value for name, value in outside.items() if _is_data(value)}
        tools = {name: value for name, value in outside.items() if _only_computes(value)}
        known = self._aliases.keys() | self._data.keys() | tools.keys()
        self._barred = (outside.keys() | _BUILT_IN_EFFECTS) - known - {"display"}
        self.names: dict[str, Any] = {
            "__name__": "__main__",
            "__builtins__": vars(builtins) | {"print": _silent, "display": _silent, "range": _short_range},
            "_np_": np,
            **tools,
        }
        self.refresh()

    def unused_helpers(self, inputs: int) -> list[str]:
        return [name for name, count in self._unused.items() if count == inputs]

    @cached_property
    def _unused(self) -> dict[str, int]:
        """Define copies of the notebook's other short formulas, and give the number of inputs of each."""
        counts = {}
        for name, value in list(self._definitions[0].function.__globals__.items()):
            is_new = isinstance(value, FunctionType) and name not in (*self.helpers, *self._aliases)
            copies = [definition_of(each) for each in functions_of(value)] if is_new else []
            if copies and copies[0] and copies[0].name == name and all(map(self._is_a_formula, copies)):
                names = {"__builtins__": self.names["__builtins__"]}
                for each in filter(None, copies):
                    names |= {k: v for k, v in outside_names(each.function).items() if _only_computes(v)}
                    exec(f"from __future__ import annotations\n{ast.unparse(each.node)}", names)
                self.names[f"_{name}_"] = names[name]
                counts[f"_{name}_"] = value.__code__.co_argcount
        return counts

    def _is_a_formula(self, definition: SourceFunction | None) -> bool:
        """Its work is not counted, so it may not loop, nor call itself or the answer."""
        if definition is None or not isinstance(node := definition.node, ast.FunctionDef):
            return False
        outside = outside_names(definition.function).values()
        repeats = any(
            each is definition.function or each is self._definitions[0].function for each in outside
        )
        loops = any(isinstance(each, (*LOOPS, ast.comprehension)) for each in ast.walk(node))
        is_plain = not (node.decorator_list or node.args.defaults or any(node.args.kw_defaults))
        return is_plain and not (repeats or loops) and self.is_harmless(node)

    def name_of(self, definition: SourceFunction) -> str:
        """Lambdas have no name, and two functions may have had the same."""
        return f"_function_{self._definitions.index(definition)}_"

    def link(self) -> Any:
        """Give the functions that were just defined their own names, and return the answer."""
        self.names.update({name: self.names[self.name_of(each)] for name, each in self._aliases.items()})
        return self.names[self.name_of(self._definitions[0])]

    def refresh(self) -> int:
        """Undo what a run did to the data, and say how much work that was."""
        if not self._data:
            return 0
        self.names.update(copy.deepcopy(self._data))
        return sum(5 + sys.getsizeof(value) // 1000 for value in self._data.values())

    def is_harmless(self, node: ast.AST) -> bool:
        seeded = set()
        for each in ast.walk(node):
            match each:
                # A generator that is made from a seed gives the same numbers on each run, and no one else's.
                case ast.Call(ast.Attribute(module, "default_rng"), given, named) if given or named:
                    seeded.add(module)
                case _ if each in seeded:
                    continue
                case ast.Name(name, ast.Load()) if name in self._barred:
                    return False
                case ast.Attribute(attr=name) | ast.alias(name) if _EFFECTS.fullmatch(
                    name.rpartition(".")[2]
                ):
                    return False
                case ast.Attribute(ast.Name(name), ctx=ast.Store()) if name in self.names:
                    return False
                case ast.Import(aliases) if not all(_is_library(alias.name) for alias in aliases):
                    return False
                case ast.ImportFrom(module) if not _is_library(module):
                    return False
        return True


def _is_data(value: object) -> bool:
    return (
        "Opaque(" not in repr(plain(value))
        if isinstance(value, list | tuple | dict)
        else not isinstance(plain(value), Opaque)
    )


def _only_computes(value: object) -> bool:
    name = str(getattr(value, "__name__", ""))
    if isinstance(value, ModuleType):
        return _is_library(name)
    home = getattr(value, "__module__", None) or type(value).__module__
    bound = not isinstance(getattr(value, "__self__", None), ModuleType | None)
    return callable(value) and bool(name) and not bound and _is_library(f"{home.lstrip('_')}.{name}")


def _is_library(path: str | None) -> bool:
    package, *inside = str(path).split(".")
    return package in _LIBRARIES and not any(map(_EFFECTS.fullmatch, inside[:1] + inside[-1:]))


def _silent(*_: object, **__: object) -> None:
    pass


def _short_range(*bounds: int) -> range:
    """A comprehension has no statement at which its turns could be counted."""
    if len(positions := range(*bounds)) > _LONGEST_RANGE:
        raise OverflowError
    return positions
