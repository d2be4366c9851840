"""A line of mathematics as a tree, and what can be wrong with one."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field


class Fault(Exception):
    """Why a line cannot be accepted: a sentence for the learner, and the slip's name if it has one."""

    def __init__(self, message: str, mistake: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.mistake = mistake


@dataclass(frozen=True)
class Node:
    """An operation on its arguments.

    `op` is "number", "name", "+", "neg", "product", "/", "**", "T", "=", or a function's name.
    `text` is a number's digits, a name, the variable of "diff", or a product's operators ("*@@").
    A line as it was written may also hold "named", a learner's own name for its argument, and "by", the
    derivative of one argument by the other; `meant` removes both.
    A difference is a sum with a "neg" term. A whole line is an "=" of its one or more sides.
    """

    op: str
    args: tuple["Node", ...] = ()
    text: str = ""
    source: str = field(default="", compare=False)
    indexed: bool = field(default=False, compare=False)
    """Whether a name was written with an index, as in y_i."""

    def walk(self) -> Iterator["Node"]:
        """Each node before its arguments, and those from left to right."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.args)

    def names(self) -> list[str]:
        """Every symbol, as often as it occurs."""
        return [node.text for node in self.walk() if node.op == "name"]

    def has(self, op: str) -> bool:
        return any(node.op == op for node in self.walk())

    def with_args(self, args: Iterable["Node"]) -> "Node":
        return Node(self.op, tuple(args), self.text, self.source, self.indexed)

    def transformed(self, change: Callable[["Node"], "Node"]) -> "Node":
        """The tree with `change` applied to every node, the leaves first."""
        return change(self.with_args(arg.transformed(change) for arg in self.args) if self.args else self)


def number(value: float) -> Node:
    return Node("number", text=f"{value:g}")


def negated(node: Node) -> Node:
    return node.args[0] if node.op == "neg" else Node("neg", (node,), source=node.source)


def transposed(node: Node) -> Node:
    return node.args[0] if node.op == "T" else Node("T", (node,))


def product(*factors: Node, operator: str = "*") -> Node:
    return factors[0] if len(factors) == 1 else Node("product", factors, operator * (len(factors) - 1))


def terms(node: Node) -> list[Node]:
    """The terms that add up to a node, each with its sign, however they are bracketed."""
    if node.op == "+":
        return [term for arg in node.args for term in terms(arg)]
    if node.op == "neg":
        return [negated(term) for term in terms(node.args[0])]
    return [node]


def ordered(node: Node) -> Node:
    """The same for two trees that differ only in the order and grouping of terms and factors."""
    args = [ordered(arg) for arg in node.args]
    if node.op not in ("+", "product"):
        return node.with_args(args)
    parts = [part for arg in args for part in (arg.args if arg.op == node.op else [arg])]
    return Node(node.op, tuple(sorted(parts, key=_spelling)))


def _spelling(node: Node) -> list[tuple[str, str, int]]:
    return [(part.op, part.text, len(part.args)) for part in node.walk()]


def meant(written: Node) -> Node:
    """The tree in the derivation's own symbols."""

    def spelled_out(node: Node) -> Node:
        if node.op == "by":
            return Node(
                "/", tuple(Node("diff", (part,), node.text) for part in node.args), source=node.source
            )
        return node.args[0] if node.op == "named" else node

    is_plain = all(node.op not in ("by", "named") for node in written.walk())
    return written if is_plain else written.transformed(spelled_out)
