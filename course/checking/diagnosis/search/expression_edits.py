"""Edits that undo a slip inside an expression: something is there, and is not quite right."""

import ast
import builtins
import difflib
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from course.checking.diagnosis.faults import FaultKind as Kind
from course.checking.diagnosis.search.call_edits import call_edits, exchanged
from course.checking.diagnosis.search.operator_edits import condition_edits, operator_edits
from course.checking.diagnosis.search.program import Edit, called_name
from course.checking.diagnosis.search.sites import Site, degrees_of_freedom, is_library, is_value, sizes
from course.checking.source import variables_in


def expression_edits(site: Site) -> Iterator[Edit]:
    match site.node:
        case ast.BinOp():
            yield from operator_edits(site)
        case ast.UnaryOp(operand=ast.Constant(1)) if isinstance(getattr(site.above, "op", None), ast.Pow):
            pass  # `** 1` would only undo `** -1`, and a step too many has an edit of its own.
        case ast.UnaryOp(op, operand):
            kind = Kind.SIGN if isinstance(op, ast.USub) else Kind.COMPARISON
            yield site.becomes(1.5, Kind.START if site.role is Kind.START else kind, "{0}", operand)
        case ast.Compare() | ast.BoolOp() | ast.IfExp():
            yield from condition_edits(site)
        case ast.Constant():
            yield from _constants(site)
        case ast.Name() if not is_library(site, site.node):
            yield from _names(site)
        case ast.Attribute():
            yield from _attributes(site)
        case ast.Subscript():
            yield from _subscripts(site)
        case ast.Slice():
            yield from _slices(site)
        case ast.Call():
            yield from call_edits(site)
        case ast.Tuple() | ast.List():
            yield from _sequences(site)
    if is_value(site):
        yield from _counts(site)


def _constants(site: Site) -> Iterator[Edit]:
    value, kind = site.node.value, site.role or Kind.CONSTANT
    others: dict[Any, float] = {}
    if isinstance(value, bool):
        others = {not value: 1.5}
    elif isinstance(value, str) and not isinstance(site.above, ast.Expr):
        texts = (
            n.value for n in site.scope.nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)
        )
        kind = Kind.NAME
        if value.capitalize() in ("True", "False"):
            yield site.becomes(1, Kind.TYPE, value.capitalize())
        known = [*texts, *site.sites.words]
        others = {repr(text): 2.5 for text in known if len(text) < 40}
        others |= {repr(text): 1 for text in difflib.get_close_matches(value, known)}
        yield from (site.becomes(1.5, Kind.NAME, name) for name in site.names if name == value)
    elif isinstance(value, int | float):
        if value and kind in (Kind.CONSTANT, Kind.START) and not isinstance(site.above, ast.UnaryOp):
            yield site.becomes(1.6, Kind.SIGN, "-{0}", site.node)
        others = {-value: 3, 2: 3, 0.5: 3.5, 1: 2.5, 0: 2.5}
        if value % 1 == 0 or abs(value) > 1:
            others |= {value + 1: 1.8, value - 1: 1.8}
        if kind in (Kind.AXIS, Kind.START, Kind.SHAPE, Kind.BOUND, Kind.INDEX):
            others |= {1 - value: 0.8} if value in (0, 1) else {}
        if value > 2 or 0 < value < 1:
            others |= {value * 2: 2.8, value / 2: 2.8}
        if 0.5 < value < 1:
            others |= {(1 + value) / 2: 2, 2 * value - 1: 2.5}  # One tail for two, and two for one.
        if 3.1 <= value < 3.2 or value in (180, 360):
            others |= {"_np_.pi": 2.5, "2 * _np_.pi": 2.5}
        if abs(value) >= 10 or 0 < abs(value) < 1:
            others |= {value * 10: 2, value / 10: 2, value * 100: 3, value / 100: 3, 1 / value: 3}
        if 0 < abs(value) < 1e-3:
            others |= {1e-10: 2.5, 1e-12: 2.5, 1e-15: 2.5}
        if value == 2 or 1.9 < value < 2:
            others |= {0.5: 2.5, 2: 1}
        if kind is Kind.START:
            others |= {"_np_.inf": 1.5, "-_np_.inf": 1.5}
        if kind is not Kind.AXIS:
            others |= dict.fromkeys(sizes(site), 2.5 if site.role else 3)
    elif value is None and kind is Kind.START:
        others = {0: 1.5}
    if isinstance(site.above, ast.BinOp) and site.above.right is site.node:
        # That would undo the step, and a step too many has an edit of its own.
        others.pop(0 if isinstance(site.above.op, ast.Add | ast.Sub) else 1, None)
        if isinstance(site.above.op, ast.Sub | ast.Div):
            others.pop(site.text(site.above.left), None)
    elif isinstance(getattr(site.above, "op", None), ast.Add | ast.Sub) and isinstance(site.above, ast.BinOp):
        others.pop(0, None)
    if isinstance(site.above, ast.BinOp) and isinstance(site.above.op, ast.Mult | ast.Div):
        others.pop(0, None)  # That would only silence the term.
    for other, cost in others.items():
        if other != value and other != repr(value):
            yield site.becomes(cost, kind, f"({other})")


def _names(site: Site) -> Iterator[Edit]:
    name, scope = site.node.id, site.scope
    if isinstance(site.above, ast.Call) and site.above.func is site.node:
        return
    kind = site.kind_of_a_wrong_name
    form, is_known = scope.form(name), name in site.names
    stored = isinstance(site.node.ctx, ast.Store)
    target = "" if site.spot.blocks or stored else "".join(site.spot.changes[:1])
    about = {*target.split("_"), *(target if len(target) == 2 else "")} - {target}
    for other in site.names:
        if other == name or (site.in_exponent and other in scope.built_up):
            continue
        theirs = scope.form(other)
        alike = "unseen" in (form.sort, theirs.sort) or len(form.shape) == len(theirs.shape)
        cost = 2.2 + 1.5 * (not alike) + 0.7 * (form.sort != theirs.sort) + 1.5 * stored
        # A variable that is never read is likely to be the one that was meant.
        cost -= 1.2 * (not scope.reads[other]) + 0.5 * (not is_known) + (other.lower() == name.lower())
        cost += 1.0 * (is_known and not stored and scope.reads[name] == 1)
        # A line that sets `norm_y` is likely to be about `y`.
        cost += 0.8 * ((name in about) - (other in about))
        yield site.becomes(cost, kind, other)
    if stored:
        # Where several lines agree on a name that has no value, this line is the odd one out.
        defined = {*scope.first_set, *scope.counters, *site.sites.program.surroundings.names, *vars(builtins)}
        called = set(map(called_name, scope.nodes))
        for other in [] if scope.reads[name] else sorted(scope.reads.keys() - defined - called):
            yield from [site.becomes(0.4, kind, other)] * (scope.reads[other] > 1)
        return
    if site.is_whole_value and site.spot.loops and form.sort in ("whole", "number"):
        yield site.becomes(3, Kind.QUANTITY, "(1)")
    if site.is_whole_value and site.spot.loops:
        yield from _sums_that_hold_it(site)
    if not is_known and name in site.sites.program.surroundings.helpers:
        inputs = (", ".join(scope.parameters[:count]) for count in range(len(scope.parameters), 0, -1))
        yield from (site.wrapped(1.5, f"{{0}}({given})", Kind.FUNCTION) for given in inputs)
    if not is_known:
        yield from (site.becomes(2.5, Kind.NAME, size) for size in sizes(site))
    if name in site.counters:
        arrays = (other for other in site.names if scope.form(other).shape)
        yield from (site.becomes(3, Kind.INDEX, f"{array}[{name}]") for array in arrays)
    if form.shape:
        statement = site.text(site.spot.node).replace(" ", "") if not site.spot.blocks else ""
        for counter in site.counters:
            parts = {f"{name}[{counter}]": 2.8} | ({f"{name}[:,{counter}]": 3.2} if form.may_be(2) else {})
            # The part that the line picks out once is likely to be meant again.
            yield from (site.becomes(cost - (p in statement), Kind.INDEX, p) for p, cost in parts.items())
        for position in () if site.counters else scope.parameters:
            if scope.form(position).sort == "whole":
                yield site.becomes(3.2, Kind.INDEX, f"{name}[{':,' * (len(form.shape) > 1)}{position}]")


def _sums_that_hold_it(site: Site) -> Iterator[Edit]:
    """One term is kept for the next turn, where the whole sum of this turn was meant."""
    for other in site.sites.expressions:
        is_beside = other.spot.block is site.spot.block and other.spot is not site.spot
        if is_beside and _is_a_sum(other.node) and site.node.id in variables_in(other.node):
            yield site.becomes(3.2, Kind.QUANTITY, "{0}", other.node)


def _counts(site: Site) -> Iterator[Edit]:
    """A whole number that is off by one, or is another size."""
    node, role = site.node, site.role
    counting = role in (Kind.BOUND, Kind.INDEX, Kind.SHAPE)
    if isinstance(node, ast.Constant) or not (
        site.form.sort == "whole" or (counting and site.form.sort == "unseen")
    ):
        return
    top = not _is_a_sum(site.above)
    sums = filter(_is_a_sum, (node, site.above))
    has_a_fixed_term = any(
        isinstance(term, ast.Constant) for each in sums for term in (each.left, each.right)
    )
    lacking = Kind.COMPARISON if _is_compared(site) else Kind.MISSING_STEP
    kind = role if role and counting else Kind.CONSTANT if has_a_fixed_term else lacking
    for template in ("{0} - 1", "{0} + 1"):
        yield site.wrapped((1.5 if role is Kind.BOUND else 2.3) + 0.7 * (not top), template, kind)
    if (
        role is Kind.INDEX
        and isinstance(node, ast.Name)
        and isinstance(site.above, ast.Tuple | ast.Subscript)
    ):
        doubled = f"2*{node.id}" in site.sites.program.text.replace(" ", "")
        yield from [site.wrapped(2.6, "2 * {0}", kind)] * doubled
    if isinstance(getattr(site.above, "op", None), ast.Div) and not role:
        yield site.becomes(3, Kind.QUANTITY, "(2)")
        # The length of a part, such as a batch, which need not be as long as it was asked to be.
        parts = (name for name in site.names if name in site.scope.built_up and site.scope.form(name).shape)
        yield from (site.becomes(2.8, Kind.QUANTITY, f"len({name})") for name in parts)
    elif site.is_whole_value and not role and not isinstance(node, ast.Name):
        yield site.becomes(3.2, Kind.QUANTITY, "(2)")
    if top and not role and not _is_compared(site) and not site.in_exponent:
        yield from (site.becomes(3.3, Kind.QUANTITY, count) for count in degrees_of_freedom(site))
    if role is Kind.INDEX and _is_a_sum(node):
        kept = (name for name in site.scope.built_up if site.scope.form(name).sort == "whole")
        yield from (site.becomes(2.8, role, name) for name in kept)
    sort = Kind.QUANTITY if isinstance(node, ast.Name) and site.is_whole_value else Kind.SHAPE
    for size in sizes(site):
        if not isinstance(node, ast.Name) or "(" in size or "." in size:
            cost = 3.5 if isinstance(node, ast.Name | ast.BinOp) else 2.2
            yield site.becomes(cost, role if role and counting else sort, size)


def _is_compared(site: Site) -> bool:
    return isinstance(site.above, ast.Compare) or bool(site.parent and _is_compared(site.parent))


def _is_a_sum(node: ast.AST) -> bool:
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub)


def _attributes(site: Site) -> Iterator[Edit]:
    owner, name = site.node.value, site.node.attr
    if (isinstance(site.above, ast.Call) and site.above.func is site.node) or is_library(site, site.node):
        return
    if name == "T":
        yield site.becomes(1.2, Kind.TRANSPOSE, "{0}", owner)
        if len(site.form.shape) == 1:  # `.T` does nothing to it, so it was meant to do something else.
            yield from (site.becomes(1.2, Kind.SHAPE, f"{{0}}[{to}]", owner) for to in ("None,:", ":,None"))
    elif name == "inf":
        yield from (site.becomes(1.5, site.role or Kind.CONSTANT, other) for other in ("-_np_.inf", "(0)"))
    elif name in ("shape", "size", "ndim"):
        yield from (site.becomes(2, Kind.SHAPE, f"{{0}}.shape[{axis}]", owner) for axis in (0, 1))
        yield site.becomes(2, Kind.SHAPE, "{0}.shape[::-1]", owner)
    elif not is_library(site, owner):
        yield site.becomes(1, Kind.FUNCTION, f"{{0}}.{name}()", owner)
        yield site.becomes(2, Kind.FUNCTION, "{0}.T" if name == "t" else "len({0})", owner)


def _subscripts(site: Site) -> Iterator[Edit]:
    owner, index = site.node.value, site.node.slice
    kind = Kind.INDEX
    stored = isinstance(site.node.ctx, ast.Store)
    if not stored or isinstance(owner, ast.Name | ast.Subscript):
        yield site.becomes(3.2, kind, "{0}", owner)
    if site.form.shape and not stored:
        # A row or a column, where the variable that was made from it was meant.
        alike = (name for name in site.names if site.scope.form(name) == site.form)
        yield from (site.becomes(3, Kind.NAME, name) for name in alike)
    match index:
        case ast.Tuple([first, second]):
            yield site.becomes(1.2, kind, "{0}[{2},{1}]", owner, first, second)
            if _plain(first, second):
                yield site.becomes(2.5, kind, "{0}[[{1},{2}]]", owner, first, second)
            for template in ("{0}[{1},:]", "{0}[:,{2}]"):
                yield site.becomes(3.2, kind, template, owner, first, second)
        case ast.Tuple():
            return
        case _:
            if isinstance(owner, ast.Subscript) and not isinstance(owner.slice, ast.Tuple):
                for cost, template in ((1.2, "{0}[{2}][{1}]"), (2, "{0}[{1},{2}]")):
                    yield site.becomes(cost, kind, template, owner.value, owner.slice, index)
            if site.sites.form(owner).may_be(2):
                yield site.becomes(1.5, kind, "{0}[:,{1}]", owner, index)
                for counter in site.counters:
                    yield site.becomes(3, kind, f"{{0}}[{{1}},{counter}]", owner, index)
                    yield site.becomes(3, kind, f"{{0}}[{counter},{{1}}]", owner, index)
            if _plain(index):
                for template in ("{0}[{1}:]", "{0}[:{1}]"):
                    yield site.becomes(3.2, kind, template, owner, index)
                if not stored:
                    yield site.becomes(3, kind, "{0}", index)


def _plain(*indices: ast.AST) -> bool:
    return not any(isinstance(index, ast.Slice | ast.Starred) for index in indices)


def _slices(site: Site) -> Iterator[Edit]:
    def cut(cost: float, template: str, *parts: ast.AST, kind: Kind = Kind.BOUND) -> Edit:
        return site.edit(cost, kind, site.splice(site.span(site.node), template, *map(site.span, parts)))

    lower, upper, step = site.node.lower, site.node.upper, site.node.step
    if lower or upper or step:
        yield cut(2, ":")
    for bound in filter(None, (lower, upper)):
        yield from (cut(2, template, bound) for template in ("{0}:", ":{0}"))
        yield cut(2.8, "{0}", bound, kind=Kind.INDEX)
    if upper and not (lower or step):
        yield cut(2.4, "::{0}", upper)
    if step and not (lower or upper):
        yield cut(2.2, ":{0}", step)
    if lower and upper and not step:
        yield cut(2, "{0}:{0}+{1}", lower, upper)  # A length, where the end belongs.
    if not (lower and upper):
        yield from (cut(2.2 if lower or upper else 3, template) for template in ("1:", ":-1"))
    if not (lower or upper):
        for size in sizes(site):
            yield cut(3.4, f"{size}:")
            yield cut(3.4, size, kind=Kind.INDEX)


def _sequences(site: Site) -> Iterator[Edit]:
    items = site.node.elts
    if isinstance(site.above, ast.Subscript) and isinstance(site.node, ast.Tuple):
        return
    kind = Kind.SHAPE if site.role is Kind.SHAPE else Kind.ORDER
    for first, second in combinations(items[:5], 2):
        yield exchanged(site, 1.4, kind, first, second)
    if isinstance(site.node.ctx, ast.Store):
        return
    if len(items) == 1 and not isinstance(items[0], ast.Starred):
        yield site.becomes(2.5, Kind.TYPE, "{0}", items[0])
    for dropped in items if 1 < len(items) < 6 else ():
        kept = [item for item in items if item is not dropped]
        slots = ",".join(f"{{{i}}}" for i in range(len(kept)))
        template = (
            f"[{slots}]"
            if isinstance(site.node, ast.List)
            else f"({slots},)"
            if kept[1:] or not _plain(*kept)
            else "{0}"
        )
        yield site.becomes(3.2, Kind.SHAPE if kind is Kind.SHAPE else Kind.EXTRA_STEP, template, *kept)
    if isinstance(site.above, ast.Assign) and all(isinstance(item, ast.Subscript) for item in items):
        copies = ", ".join(f"_np_.copy({{{i}}})" for i in range(len(items)))
        yield site.becomes(1.5, Kind.SHARED, copies or "()", *items)
