"""The expressions of a program that can be edited, and what is known of each from one run."""

import ast
import numbers
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np

from course.checking.diagnosis.faults import FaultKind
from course.checking.diagnosis.search.goal import SearchGoal
from course.checking.diagnosis.search.program import Edit, Program, Slot, Span, Splice, Spot, called_name
from course.checking.source import LOOPS, SourceFunction, names_changed

MAKERS = ("zeros", "ones", "empty", "eye", "identity", "full", "reshape")
_SECOND_INPUTS = {"full": None, "delete": FaultKind.INDEX, "insert": FaultKind.INDEX}
_ERRORS = {"LinAlgError": "_np_.linalg.LinAlgError"}
_COMPREHENSIONS = (ast.ListComp, ast.GeneratorExp, ast.SetComp, ast.DictComp)


class Form(NamedTuple):
    """What kind of value an expression had."""

    sort: Literal["whole", "number", "array", "list", "table", "truth", "other", "unseen"]
    shape: tuple[int, ...] = ()

    def may_be(self, *dimensions: int) -> bool:
        """Could it be numeric, with one of these numbers of axes?"""
        numeric = self.sort in ("whole", "number", "array", "list")
        return self.sort == "unseen" or (numeric and len(self.shape) in dimensions)


UNSEEN = Form("unseen")


def form_of(value: Any) -> Form:
    if isinstance(value, bool | np.bool_):
        return Form("truth")
    if isinstance(value, numbers.Real):
        return Form("whole" if isinstance(value, numbers.Integral) else "number")
    if isinstance(value, np.ndarray):
        return Form("array", value.shape)
    if isinstance(value, list):
        inner = value[0] if value else 0
        return Form(
            "list", (len(value), *([len(inner)] if isinstance(inner, list) else form_of(inner).shape))
        )
    return Form("table" if hasattr(value, "iloc") else "other")


@dataclass
class Scope:
    """The variables of one function."""

    definition: SourceFunction
    forms: dict[str, Form] = field(default_factory=dict)

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return list(ast.walk(self.definition.node))

    @cached_property
    def parameters(self) -> list[str]:
        return [each.arg for each in self.definition.node.args.args]

    @cached_property
    def first_set(self) -> dict[str, int]:
        """The line by which each variable has a value. Those of comprehensions are not among them."""
        inner = {id(n) for c in self.nodes if isinstance(c, ast.comprehension) for n in ast.walk(c.target)}
        found = {node.arg: 0 for node in self.nodes if isinstance(node, ast.arg)}
        for node in self.nodes:
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and id(node) not in inner:
                found[node.id] = min(found.get(node.id, node.lineno), node.lineno)
        return found

    @cached_property
    def imported(self) -> set[str]:
        imports = (node for node in self.nodes if isinstance(node, ast.Import))
        return {each.asname or each.name.partition(".")[0] for node in imports for each in node.names}

    @cached_property
    def reads(self) -> Counter[str]:
        return Counter(n.id for n in self.nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load))

    @cached_property
    def built_up(self) -> list[str]:
        """What the bodies of loops change."""
        bodies = (part for node in self.nodes if isinstance(node, LOOPS) for part in node.body)
        return [
            name for name in names_changed(*bodies) if name in self.first_set and name not in self.counters
        ]

    @cached_property
    def counters(self) -> list[str]:
        return names_changed(*(n.target for n in self.nodes if isinstance(n, ast.For | ast.comprehension)))

    @cached_property
    def worked_out(self) -> set[str]:
        """The variables that have a statement to themselves, and are more than a size."""
        alone = (node.targets[0] for node in self.nodes if isinstance(node, ast.Assign))
        return {n.id for n in alone if isinstance(n, ast.Name) and self.form(n.id).sort != "whole"}

    @cached_property
    def takes_logarithms(self) -> bool:
        return any(called_name(node) in ("log", "exp") for node in self.nodes)

    def form(self, name: str) -> Form:
        return self.forms.get(name, UNSEEN)

    def names_at(self, spot: Spot) -> list[str]:
        return [name for name, line in self.first_set.items() if line < spot.node.lineno]


@dataclass(eq=False)
class Site:
    """An expression or a statement, from which edits are made."""

    node: Any
    parent: "Site | None"
    spot: Spot
    scope: Scope
    sites: "SiteMap"

    @property
    def form(self) -> Form:
        return self.sites.form(self.node)

    @property
    def above(self) -> Any:
        return self.parent and self.parent.node

    @property
    def is_whole_value(self) -> bool:
        """Is it all that a statement assigns, returns, appends or collects?"""
        holders = (ast.Assign, ast.AugAssign, ast.Return, ast.ListComp, ast.GeneratorExp)
        returned = (
            isinstance(self.above, ast.Tuple) and self.parent is not None and self.parent.is_whole_value
        )
        return isinstance(self.above, holders) or called_name(self.above) == "append" or returned

    @cached_property
    def counters(self) -> list[str]:
        """The variables of the loops and comprehensions around it, innermost first."""
        if self.parent is None:
            heads = (loop.node for loop in self.spot.loops)
            found = [
                names_changed(head.target) if isinstance(head, ast.For) else self._counted_by(head)
                for head in heads
            ]
            return [name for names in found for name in names]
        clauses = self.above.generators if isinstance(self.above, _COMPREHENSIONS) else []
        before = clauses[: clauses.index(self.node)] if self.node in clauses else clauses
        own = (
            [self.above] if isinstance(self.above, ast.comprehension) and self.node in self.above.ifs else []
        )
        return [*names_changed(*(clause.target for clause in [*own, *before])), *self.parent.counters]

    @cached_property
    def names(self) -> list[str]:
        """The variables that have a value here."""
        return list(dict.fromkeys([*self.counters, *self.scope.names_at(self.spot)]))

    @cached_property
    def role(self) -> FaultKind | None:
        """What it is for, if that says more about a wrong value here than "a name" or "a constant"."""
        node, above = self.node, self.above
        match above:
            case ast.keyword("axis"):
                return FaultKind.AXIS
            case ast.Slice() | ast.While():
                return FaultKind.BOUND
            case ast.For(iter=over) | ast.comprehension(iter=over) if over is node:
                return FaultKind.BOUND
            case ast.Subscript(ast.Attribute(attr="shape"), index) if index is node:
                return (self.parent and self.parent.role) or FaultKind.SHAPE
            case ast.Subscript(slice=index) if index is node:
                return FaultKind.INDEX
            case ast.Call(args=arguments) if node in arguments and called_name(above) in ("range", "arange"):
                return FaultKind.BOUND
            case ast.Call(args=[_, second, *_]) if second is node and called_name(above) in _SECOND_INPUTS:
                return _SECOND_INPUTS[called_name(above)]
            case ast.Call(args=arguments) if node in arguments and called_name(above) in MAKERS:
                return FaultKind.SHAPE
            case ast.Assign(targets, value) if value is node and self._starts(names_changed(*targets)):
                return FaultKind.START
            case ast.AnnAssign(ast.Name(name)) if name in self.scope.built_up:
                return FaultKind.START
            case ast.AugAssign(ast.Name(name)) if name in self.counters and node is above.value:
                return FaultKind.COUNTER
        through = isinstance(above, ast.BinOp | ast.UnaryOp | ast.Tuple | ast.Compare)
        role = self.parent.role if self.parent and (through or called_name(above) == "len") else None
        if role is FaultKind.INDEX and isinstance(above, ast.Compare):
            return None  # The sides of a mask's test are not positions.
        return None if role is FaultKind.START and isinstance(node, ast.Name) else role

    @property
    def kind_of_a_wrong_name(self) -> FaultKind:
        """A loop over another list has the wrong variable, whichever positions it covers."""
        is_looped_over = getattr(self.above, "iter", None) is self.node
        counts = self.role in (FaultKind.INDEX, FaultKind.BOUND, FaultKind.SHAPE)
        return self.role if self.role and counts and not is_looped_over else FaultKind.NAME

    @property
    def in_exponent(self) -> bool:
        raised = isinstance(self.above, ast.BinOp) and isinstance(self.above.op, ast.Pow)
        return (raised and self.above.right is self.node) or bool(self.parent and self.parent.in_exponent)

    def span(self, node: ast.AST) -> Span:
        return self.sites.program.span(node, self.spot)

    def text(self, node: ast.AST) -> str:
        return self.sites.program.source(node, self.spot)

    def becomes(
        self, cost: float, kind: FaultKind, template: str, *parts: ast.AST, removes: str = ""
    ) -> Edit:
        """An expression's template is put in brackets if it holds a space or starts with a minus."""
        if isinstance(self.node, ast.expr) and (" " in template or template[0] == "-"):
            template = f"({template})"
        splice = self.splice(self._own_span, template, *map(self.span, parts))
        return Edit(cost, kind, self.spot, self.node, (splice,), removes)

    def wrapped(self, cost: float, template: str, kind: FaultKind = FaultKind.MISSING_STEP) -> Edit:
        template = f"({template})" if " " in template or template[0] == "-" else template
        splice = self.splice(self._own_span, template, self._own_span)
        return Edit(cost, kind, self.spot, self.node, (splice,))

    def edit(self, cost: float, kind: FaultKind, *splices: Splice) -> Edit:
        return Edit(cost, kind, self.spot, self.node, splices)

    def splice(self, replaced: Span, template: str, *spans: Span) -> Splice:
        assert self.spot.slot
        return Splice(self.spot.slot, replaced.start, replaced.end, template, spans)

    @cached_property
    def _own_span(self) -> Span:
        return self.span(self.node)

    def _counted_by(self, loop: Any) -> list[str]:
        tested = (node.id for node in ast.walk(loop.test) if isinstance(node, ast.Name))
        return [name for name in tested if name in self.scope.built_up]

    def _starts(self, names: Sequence[str]) -> bool:
        """Only a loop that is still to come can build on it: `total =+ v` in its own loop is no start."""
        later = (n for n in self.scope.nodes if isinstance(n, LOOPS) and n.lineno > self.node.lineno)
        built_on = set(names).intersection(self.scope.built_up, names_changed(*later))
        if not built_on or isinstance(self.above.targets[0], ast.Subscript):
            return False
        made = called_name(self.node).removesuffix("_like") in (*MAKERS, "float")
        return made or isinstance(
            self.node, ast.Constant | ast.UnaryOp | ast.Attribute | ast.List | ast.Tuple
        )


class SiteMap:
    def __init__(self, program: Program, goal: SearchGoal) -> None:
        self.program = program
        self.parameters = goal.parameters
        self.words = [name for item in goal.cases[0] for name in getattr(item, "columns", ())]
        """The names of the columns, if an input is a table."""
        asked_for = {each.raised.kinds[0] for each in goal.wanted if each.raised}
        self.errors = [_ERRORS.get(name, name) for name in sorted(asked_for)]
        """Those that some case must raise."""
        self.cannot_cast = bool(goal.got.raised and "UFuncTypeError" in goal.got.raised.kinds)
        self.statements: list[Site] = []
        self.expressions: list[Site] = []
        self._forms: dict[ast.AST, Form] = {}
        self.scopes: dict[SourceFunction, Scope] = {}
        for spot in program.spots:
            scope = self.scopes.setdefault(spot.definition, Scope(spot.definition))
            self.statements.append(site := Site(spot.node, None, spot, scope, self))
            if spot.slot and not isinstance(spot.node, ast.Raise | ast.Assert):
                self._visit(site, _editable_parts(spot.node))

    def form(self, node: ast.AST) -> Form:
        return form_of(node.value) if isinstance(node, ast.Constant) else self._forms.get(node, UNSEEN)

    def expressions_of(self, spot: Spot) -> list[Site]:
        return [site for site in self.expressions if site.spot is spot]

    def watched(self) -> dict[Slot, str]:
        """A version of the program that tells this map the form of each value that it works out."""
        self.program.surroundings.names["_see_"] = self._see
        insertions: dict[Slot, list[tuple[int, int, str]]] = defaultdict(list)
        for number, site in enumerate(self.expressions):
            if is_value(site) and site.spot.slot and not isinstance(site.node, ast.Constant):
                start, end, _ = site.span(site.node)
                insertions[site.spot.slot] += [(start, number, f"_see_({number},("), (end, -number - 1, "))")]
        version = {}
        for slot, found in insertions.items():
            text, position = "", slot.start
            for offset, _, inserted in sorted(found):
                text += f"{self.program.text[position:offset]} {inserted}"
                position = offset
            version[slot] = (text + self.program.text[position : slot.end]).lstrip()
        return version

    def _see(self, number: int, value: Any) -> Any:
        site = self.expressions[number]
        if site.node not in self._forms:
            self._forms[site.node] = form_of(value)
            for name, held in sys._getframe(1).f_locals.items():
                if name not in site.scope.forms:
                    site.scope.forms[name] = form_of(held)
        return value

    def _visit(self, parent: Site, nodes: Sequence[ast.AST]) -> None:
        for node in nodes:
            if isinstance(node, ast.expr | ast.keyword | ast.comprehension) and not isinstance(
                node, ast.JoinedStr
            ):
                if called_name(node) == "print":
                    continue
                site = Site(node, parent, parent.spot, parent.scope, self)
                self.expressions.append(site)
                self._visit(site, _editable_parts(node))


def _editable_parts(node: ast.AST) -> list[ast.AST]:
    match node:
        case ast.For(iter=part) | ast.AnnAssign(value=ast.expr() as part):
            return [part]
        case ast.comprehension(iter=over, ifs=tests):
            return [over, *tests]
    return list(ast.iter_child_nodes(node))


def is_value(site: Site) -> bool:
    """Is it something worked out, around which brackets or a call could be put?"""
    node, above = site.node, site.above
    if not isinstance(node, ast.expr) or isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
        return False
    if isinstance(node, ast.Slice | ast.Starred | ast.GeneratorExp | ast.Lambda):
        return False
    if isinstance(above, ast.Call) and above.func is node:
        return False
    if isinstance(node, ast.Tuple) and isinstance(above, ast.Subscript):
        return False
    return not is_library(site, node)


def is_library(site: Site, node: ast.AST) -> bool:
    """`np` and `np.linalg`, but not `np.pi`."""
    if isinstance(node, ast.Attribute):
        return node.attr in ("linalg", "random")
    if not isinstance(node, ast.Name):
        return False
    outside = site.sites.program.surroundings.names.get(node.id)
    return node.id in site.scope.imported or isinstance(outside, type(np))


def sizes(site: Site) -> Iterator[str]:
    """The whole numbers that are to hand."""
    for name in site.names:
        form = site.scope.form(name)
        if form.sort == "whole" and name not in site.scope.built_up:
            yield name
        elif name in site.scope.parameters and form.shape:
            yield f"len({name})"
            if form.sort == "array" and len(form.shape) == 2:
                yield f"{name}.shape[1]"
            elif form.sort == "list" and len(form.shape) > 1:
                yield f"len({name}[0])"


def degrees_of_freedom(site: Site) -> Iterator[str]:
    """The rows less the columns, of each input that is a tall matrix."""
    for name in site.scope.parameters:
        form = site.scope.form(name)
        if form.sort == "array" and len(form.shape) == 2 and form.shape[0] > form.shape[1]:
            yield f"len({name}) - {name}.shape[1]"
