"""Code as the pieces of what it works out. Nothing is run.

A variable is replaced by what was assigned to it. So its name, the order of independent statements, and
whether a step has a line of its own make no difference. A piece is an operation with two levels of operands.
"""

import ast
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from autograder.copies.likeness import Pieces
from course.notebooks.statements import statements

ALIKE = 0.75
"""The share of their pieces that two versions of one function have in common."""
ONE_SLIP = 3
"""One changed operation changes its own piece and the two above it."""
UNUSUAL = 8
"""In pieces that nobody else has: more than two slips can explain."""

_CONVERSIONS = frozenset({"float", "array", "asarray"})
_EITHER_ORDER = frozenset({"Add", "Mult", "MatMult", "Eq", "NotEq"})
_LONGEST_HELPER = 200


class _Term(NamedTuple):
    """A value, by the operation that gives it, then with one level of its operands, then with two."""

    alone: int
    near: int
    far: int


@lru_cache(maxsize=1024)
def pieces(code: str) -> Pieces:
    """There are none in what is not Python."""
    reader = _CodeReader()
    with suppress(RecursionError):
        for node in _nodes(code):
            reader.read(node)
    return frozenset(reader.found)


def layout(code: str) -> tuple[str, ...]:
    """A stricter likeness: a function's very statements, in any order and under any names."""
    functions = (node for node in _nodes(code) if isinstance(node, ast.FunctionDef))
    return tuple(sorted(_kinds(statement) for function in functions for statement in _body(function)))


def annotations(code: str) -> set[str]:
    """The names in the types of its functions' parameters."""
    functions = (node for node in _nodes(code) if isinstance(node, ast.FunctionDef))
    types = (arg.annotation for function in functions for arg in function.args.args if arg.annotation)
    return {node.id for each in types for node in ast.walk(each) if isinstance(node, ast.Name)}


def _nodes(code: str) -> list[ast.stmt]:
    return [part.node for part in statements(code) if part.node]


def _body(function: ast.FunctionDef) -> list[ast.stmt]:
    return function.body[1:] if ast.get_docstring(function, clean=False) is not None else function.body


def _kinds(statement: ast.stmt) -> str:
    return " ".join(getattr(node, "attr", type(node).__name__) for node in ast.walk(statement))


class _CodeReader:
    def __init__(self) -> None:
        self.found: set[int] = set()
        self._values: dict[str, _Term] = {}
        self._helpers: dict[str, tuple[list[str], ast.expr]] = {}
        """The functions that only return an expression. A call of one is read as that expression."""

    def read(self, node: ast.AST) -> _Term:
        match node:
            case ast.Name(name):
                return self._values.get(name) or self._term(name)
            case ast.Constant(str(text)):
                return self._text(text)
            case ast.Constant(value):
                return self._term(repr(value).removesuffix(".0"))
            case ast.Expr(ast.Constant()) | ast.Import() | ast.ImportFrom() | ast.Pass():
                return self._term("nothing")
            case ast.Expr(value) | ast.Return(ast.expr() as value):
                return self.read(value)
            case ast.Assign(targets, value):
                return self._assign(targets, value)
            case ast.AnnAssign(target, _, ast.expr() as value):
                return self._assign([target], value)
            case ast.AugAssign(target, operator, value):
                return self._assign([target], ast.BinOp(target, operator, value))
            case ast.BinOp(left, operator, right) | ast.Compare(left, [operator], [right]):
                return self._term(type(operator).__name__, self._all([left, right]))
            case ast.Attribute(owner, name):
                return self._term(name, [self.read(owner)])
            case ast.Call(function, arguments):
                return self._call(function, arguments)
            case ast.FunctionDef():
                return self._define(node)
            case ast.For(target, source) | ast.comprehension(target, source):
                self._bind(target, each := self._term("each", [self.read(source)]))
                self._all(node.body if isinstance(node, ast.For) else node.ifs)
                return each
            case ast.ListComp(element, loops) | ast.GeneratorExp(element, loops):
                self._all(loops)
                return self._term("comprehension", [self.read(element)])
            case ast.If(test, body, otherwise) | ast.While(test, body, otherwise):
                condition = self._term(type(node).__name__, [self.read(test)])
                self._all([*body, *otherwise])
                return condition
        parts = (part for part in ast.iter_child_nodes(node) if not isinstance(part, ast.expr_context))
        return self._term(type(node).__name__, self._all(parts))

    def _all(self, nodes: Iterable[ast.AST]) -> list[_Term]:
        return [self.read(node) for node in nodes]

    def _term(self, label: str, operands: Sequence[_Term] = ()) -> _Term:
        order = sorted if label in _EITHER_ORDER else list
        near = hash((label, *order(operand.alone for operand in operands)))
        far = hash((label, *order(operand.near for operand in operands)))
        if operands:
            self.found.add(far)
        return _Term(hash(label), near, far)

    def _text(self, text: str) -> _Term:
        """The lines of a derivation are pieces, and so is each step from one to the next."""
        lines = ["".join(line.partition("#")[0].split()) for line in text.splitlines()]
        if len(steps := list(filter(None, lines))) > 1:
            self.found |= {*map(hash, steps), *map(hash, pairwise(steps))}
        return self._term("text")

    def _assign(self, targets: list[ast.expr], value: ast.expr) -> _Term:
        match targets, value:
            case [ast.Tuple(names)], ast.Tuple(values) if len(names) == len(values):
                bound = list(zip(names, self._all(values), strict=True))
            case _:
                term = self.read(value)
                bound = [(target, term) for target in targets]
        for target, term in bound:
            self._bind(target, term)
        return self._term("nothing")

    def _bind(self, target: ast.expr, value: _Term) -> None:
        match target:
            case ast.Name(name):
                self._values[name] = value
            case ast.Tuple(parts) | ast.List(parts):
                for place, part in enumerate(parts):
                    self._bind(part, self._term("Subscript", [value, self._term(str(place))]))
            case _:
                self._term("store", [self.read(target), value])

    def _call(self, function: ast.expr, arguments: list[ast.expr]) -> _Term:
        """`np.sum(x)`, `sum(x)` and `x.sum()` are one, and so are `dot` and `@`."""
        operands = self._all(arguments)
        match function:
            case ast.Name(name) if name in self._helpers:
                return self._inlined(*self._helpers[name], operands)
            case ast.Name(name):
                pass
            case ast.Attribute(owner, name):
                operands = operands if self._is_module(owner) else [self.read(owner), *operands]
            case _:
                name = "call"
        if name in _CONVERSIONS and operands:
            return operands[0]
        return self._term("MatMult" if name == "dot" else name, operands)

    def _is_module(self, node: ast.expr) -> bool:
        while isinstance(node, ast.Attribute):
            node = node.value
        return isinstance(node, ast.Name) and node.id not in self._values

    def _define(self, function: ast.FunctionDef) -> _Term:
        outside, parameters = self._values, [arg.arg for arg in function.args.args]
        self._values = outside | {name: self._term(f"#{place}") for place, name in enumerate(parameters)}
        self._all(body := _body(function))
        self._values = outside
        match body:
            case [ast.Return(ast.expr() as value)] if len(list(ast.walk(value))) <= _LONGEST_HELPER:
                self._helpers[function.name] = (parameters, value)
        return self._term("nothing")

    def _inlined(self, parameters: list[str], value: ast.expr, operands: list[_Term]) -> _Term:
        outside, helpers = self._values, self._helpers
        # One level only: helpers that each call the next twice would double the work at every level.
        self._values, self._helpers = outside | dict(zip(parameters, operands, strict=False)), {}
        term = self.read(value)
        self._values, self._helpers = outside, helpers
        return term
