"""The learner's functions as slots that can be exchanged, so that one compilation serves many edits."""

import ast
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

from course.checking.diagnosis.faults import FaultKind
from course.checking.diagnosis.search.surroundings import Surroundings
from course.checking.source import LOOPS, SourceFunction, names_changed

_DEAR_CALLS = dict.fromkeys(("lstsq", "qr", "pinv", "svd", "matrix_rank", "polyfit", "cov", "corrcoef"), 30)
_DEAR_CALLS |= dict.fromkeys(("cdf", "sf", "ppf", "isf", "pdf", "logpdf"), 80)
_DEAR_CALLS |= dict.fromkeys(("std", "var", "allclose", "isclose", "insert"), 16)
_DEAR_CALLS |= dict.fromkeys(("solve", "inv", "det", "mean", "clip", "delete", "column_stack", "norm"), 7)
_DEAR_CALLS |= dict.fromkeys(("len", "range", "abs", "float", "int", "append"), 0)


@dataclass(eq=False)
class Slot:
    """A simple statement, what an `if` or a loop tests or runs over, or the gap between two statements."""

    switch: str
    """The global name that picks which version of the slot runs."""
    start: int = 0
    end: int = 0


class Span(NamedTuple):
    start: int
    end: int
    bracketed: bool = False


class Splice(NamedTuple):
    """A part of a slot, and the template that replaces it, to be filled with spans of the learner's text."""

    slot: Slot
    start: int
    end: int
    template: str
    spans: tuple[Span, ...] = ()


class Edit(NamedTuple):
    cost: float
    """Low for a slip that learners often make. Costs add as the logarithms of odds do."""
    kind: FaultKind
    spot: "Spot"
    node: ast.AST
    splices: tuple[Splice, ...]
    removes: str = ""
    moves_past: int = 0
    """For a statement that is moved, the line that it passes, enters or leaves."""
    rivals: tuple["Edit", ...] = ()
    """Edits of other kinds that mend the same line as well, likeliest first."""

    @property
    def line(self) -> int:
        return getattr(self.node, "lineno", self.spot.node.lineno)

    @property
    def wraps(self) -> bool:
        """Does it keep all of the text that it replaces, and put something around it?"""
        splice = self.splices[0]
        return [span[:2] for span in splice.spans] == [(splice.start, splice.end)]


@dataclass(eq=False)
class Block:
    owner: "Spot | None"
    spots: list["Spot"] = field(default_factory=list)
    gaps: list[Slot] = field(default_factory=list)
    """One before each statement, and one after the last."""


@dataclass(eq=False)
class Spot:
    """A statement, with what stands around it."""

    node: ast.stmt
    definition: SourceFunction
    block: Block
    slot: Slot | None = None
    """None for a statement that is not edited."""
    blocks: list[Block] = field(default_factory=list)

    @cached_property
    def changes(self) -> list[str]:
        return names_changed(self.node)

    @property
    def loops(self) -> list["Spot"]:
        """Those that it stands in, innermost first."""
        owner = self.block.owner
        if owner is None or isinstance(owner.node, ast.FunctionDef):
            return []
        return [owner] * isinstance(owner.node, LOOPS) + owner.loops


class Program:
    def __init__(
        self, definitions: Sequence[SourceFunction], surroundings: Surroundings, settled: Collection[str]
    ):
        self.surroundings = surroundings
        self.spots: list[Spot] = []
        """Those that may be edited."""
        self.text = ""
        self._line_starts: dict[SourceFunction, list[int]] = {}
        self._layout: list[tuple[str, str, Slot | None]] = []
        self._slots = 0
        for definition in definitions:
            lengths = (len(line) + 1 for line in definition.cell.split("\n"))
            self._line_starts[definition] = list(accumulate(lengths, initial=len(self.text)))
            self.text += definition.cell + "\n"
            # A cell that imports the course is the lesson's, and so are its functions.
            given = definition.cell != definitions[0].cell and "from course" in definition.cell
            known = len(self.spots)
            self._add(_as_def(definition, surroundings.name_of(definition)), definition, Block(None), "")
            if definition is not definitions[0] and (given or definition.name in settled):
                del self.spots[known:]

    def span(self, node: Any, spot: Spot) -> Span:
        start = self._offset(spot.definition, node.lineno, node.col_offset)
        end = self._offset(spot.definition, node.end_lineno, node.end_col_offset)
        return Span(start, end, _needs_brackets(node))

    def source(self, node: ast.AST, spot: Spot) -> str:
        start, end, _ = self.span(node, spot)
        return self.text[start:end]

    def slots_after(self, edit: Edit) -> dict[Slot, str]:
        return {splice.slot: self._spliced(splice.slot, [splice]) for splice in edit.splices}

    def slots_after_both(self, first: Edit, second: Edit) -> dict[Slot, str] | None:
        """For two edits that share a slot. It is None if one replaces what the other changes."""
        for outer, inner in ((first, second), (second, first)):
            if len(inner.splices) > 1 or (nested := inner.splices[0]).slot.start == nested.slot.end:
                continue
            if any(_holds(span, nested) for splice in outer.splices for span in splice.spans):
                return {splice.slot: self._spliced(splice.slot, [splice], nested) for splice in outer.splices}
            beside = next(splice for splice in outer.splices if splice.slot is nested.slot)
            if beside.end <= nested.start or nested.end <= beside.start:
                both = sorted([beside, nested], key=lambda splice: splice.start)
                return self.slots_after(outer) | {nested.slot: self._spliced(nested.slot, both)}
        return None

    def written(self, versions: Mapping[Slot, Sequence[str]]) -> tuple[str, list[int]]:
        """Source in which each switch picks a version, 0 for the learner's, and where each part ends."""
        parts = []
        for indent, frame, slot in self._layout:
            if slot is None:
                parts.append(f"{indent}{frame}\n")
                continue
            texts = [self.text[slot.start : slot.end], *versions.get(slot, ())]
            if frame:
                colon = ":" * (frame != "return")
                parts.append(f"{indent}{frame} {_expressions(slot.switch, texts, 0)}{colon}\n")
            else:
                parts.append(_statements(slot.switch, texts, 0, indent) if any(texts) else "")
        return "".join(parts), list(accumulate(part.count("\n") for part in parts))

    def _offset(self, definition: SourceFunction, line: int, column: int) -> int:
        start = self._line_starts[definition][line - 1]
        before = self.text[start : start + column]
        # The parser counts columns in bytes.
        return start + (column if before.isascii() else len(before.encode()[:column].decode()))

    def _spliced(self, slot: Slot, splices: Sequence[Splice], nested: Splice | None = None) -> str:
        text, position = "", slot.start
        for splice in splices:
            text += self.text[position : splice.start] + self._filled(splice, nested)
            position = splice.end
        return text + self.text[position : slot.end]

    def _filled(self, splice: Splice, nested: Splice | None = None) -> str:
        pieces = []
        for span in splice.spans:
            piece = self.text[span.start : span.end]
            if nested and _holds(span, nested):
                before, after = self.text[span.start : nested.start], self.text[nested.end : span.end]
                piece = before + self._filled(nested) + after
            pieces.append(f"({piece})" if span.bracketed else piece)
        return splice.template.format(*pieces) if pieces else splice.template

    def _slot(self, indent: str, frame: str = "", span: Span | None = None) -> Slot:
        self._slots += 1
        slot = Slot(f"_{self._slots}_", *(span[:2] if span else ()))
        self._layout.append((indent, frame, slot))
        return slot

    def _add(self, node: ast.stmt, definition: SourceFunction, block: Block, indent: str) -> None:
        spot = Spot(node, definition, block)
        block.spots.append(spot)
        self.spots.append(spot)
        headings = list(_headings(node))
        if not self.surroundings.is_harmless(node if not headings else _head(node)):
            self._layout.append((indent, "pass", None))
        elif isinstance(node, ast.Return) and isinstance(definition.node, ast.Lambda):
            spot.slot = self._slot(indent, "return", self.span(node.value, spot))
        elif isinstance(
            node, ast.Global | ast.Nonlocal | ast.Import | ast.ImportFrom | ast.ClassDef | ast.Match
        ):
            self._layout.append((indent, ast.unparse(node).replace("\n", "\n" + indent), None))
        elif not headings:
            spot.slot = self._slot(indent, span=self.span(node, spot))
        else:
            for heading, varying, body in headings:
                if varying:
                    spot.slot = self._slot(indent, heading, self.span(varying, spot))
                else:
                    self._layout.append((indent, f"{heading}:", None))
                self._add_block(spot, body, indent + " ")

    def _add_block(self, owner: Spot, body: Sequence[ast.stmt], indent: str) -> None:
        block = Block(owner)
        if isinstance(owner.node, (*LOOPS, ast.FunctionDef)) and not owner.blocks:
            meter = "_call_" if isinstance(owner.node, ast.FunctionDef) else "_turn_"
            self._layout.append((indent, f"{meter}({1 + round(sum(map(_work, body)))})", None))
        owner.blocks.append(block)
        for statement in body:
            block.gaps.append(self._slot(indent))
            self._add(statement, owner.definition, block, indent)
        block.gaps.append(self._slot(indent))


def called_name(node: ast.AST | None) -> str:
    """`sum` for each of `sum(x)`, `np.sum(x)` and `x.sum()`."""
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            return name
    return ""


def _as_def(definition: SourceFunction, name: str) -> ast.FunctionDef:
    node = definition.node
    made = ast.parse(f"def {name}({ast.unparse(node.args)}): pass").body[0]
    assert isinstance(made, ast.FunctionDef)
    for parameter in ast.walk(made.args):
        if isinstance(parameter, ast.arg):
            parameter.annotation = None  # It may name what the function's body does not.
    made.body = (
        node.body if isinstance(node.body, list) else [ast.copy_location(ast.Return(node.body), node.body)]
    )
    return ast.copy_location(made, node)


def _headings(node: ast.stmt) -> Iterator[tuple[str, ast.expr | None, list[ast.stmt]]]:
    """For each block of a statement: its heading, the expression in that which may vary, and its body."""
    match node:
        case ast.FunctionDef(name, parameters, body):
            yield f"def {name}({ast.unparse(parameters)})", None, body
        case ast.If(test, body) | ast.While(test, body):
            yield type(node).__name__.lower(), test, body
        case ast.For(target, over, body):
            yield f"for {ast.unparse(target)} in", over, body
        case ast.With(items, body):
            yield f"with {', '.join(map(ast.unparse, items))}", None, body
        case ast.Try(body, handlers):
            yield "try", None, body
            for handler in handlers:
                # A bare `except` would also catch what ends a run that has used up its work.
                kind = ast.unparse(handler.type) if handler.type else "Exception"
                caught = re.sub(r"\bBaseException", "Exception", kind)
                yield f"except {caught}{f' as {handler.name}' if handler.name else ''}", None, handler.body
    for heading, part in (("else", "orelse"), ("finally", "finalbody")):
        if body := getattr(node, part, []):
            yield heading, None, body


def _head(node: ast.stmt) -> ast.AST:
    parts: Any = [
        part for part in ast.iter_child_nodes(node) if not isinstance(part, ast.stmt | ast.ExceptHandler)
    ]
    return ast.Tuple(parts)


def _work(node: ast.AST) -> float:
    """About what one run of it takes. The turns of a loop are counted as they happen."""
    if isinstance(node, LOOPS):
        return _work(node.iter if isinstance(node, ast.For) else node.test)
    inside = sum(map(_work, ast.iter_child_nodes(node)))
    if isinstance(node, ast.ListComp | ast.GeneratorExp):
        return 2 + 3 ** len(node.generators) * inside
    if isinstance(node, ast.Call):
        return inside + _DEAR_CALLS.get(called_name(node), 3)
    return inside + (
        1 if isinstance(node, ast.BinOp | ast.AugAssign) else 0.2 * isinstance(node, ast.Subscript)
    )


def _needs_brackets(node: Any) -> bool:
    if isinstance(node, ast.stmt | ast.Slice | ast.Starred | ast.keyword):
        return False
    whole = ast.Name | ast.Call | ast.Subscript | ast.Attribute | ast.List | ast.ListComp | ast.GeneratorExp
    return not isinstance(node, whole) or node.lineno != node.end_lineno


def _holds(span: Span, splice: Splice) -> bool:
    return span.start <= splice.start and splice.end <= span.end


def _statements(switch: str, texts: Sequence[str], first: int, indent: str) -> str:
    if len(texts) == 1:
        return indent + (texts[0] or "pass").replace("\n", "\n" + indent) + "\n"
    half, deeper = len(texts) // 2, indent + " "
    low, high = (
        _statements(switch, texts[:half], first, deeper),
        _statements(switch, texts[half:], first + half, deeper),
    )
    return f"{indent}if {switch}<{first + half}:\n{low}{indent}else:\n{high}"


def _expressions(switch: str, texts: Sequence[str], first: int) -> str:
    if len(texts) == 1:
        return f"({texts[0]})"
    half = len(texts) // 2
    low, high = _expressions(switch, texts[:half], first), _expressions(switch, texts[half:], first + half)
    return f"({low} if {switch}<{first + half} else {high})"
