"""Edits that take away a step too many."""

import ast
from collections.abc import Iterator

from course.checking.diagnosis.faults import FaultKind as Kind
from course.checking.diagnosis.search.program import Edit, Splice, called_name
from course.checking.diagnosis.search.sites import Site, SiteMap

_LIMITS = ("max", "min", "maximum", "minimum")


def surplus_edits(site: Site) -> Iterator[Edit]:
    match site.node:
        case ast.BinOp():
            yield from (_keeping(site, kept) for kept in _parts_to_keep(site.node))
        case ast.Call(args=[ast.Constant() | ast.UnaryOp(), kept]) if called_name(site.node) in _LIMITS:
            yield site.becomes(1.9, Kind.EXTRA_STEP, "{0}", kept, removes=called_name(site.node))
        case ast.Compare(kept, [_], [ast.Constant()]) if site.form.sort == "array" and not site.role:
            yield site.becomes(3, Kind.EXTRA_STEP, "{0}", kept)
        case ast.IfExp(_, body, orelse):
            yield from (site.becomes(2.8, Kind.EXTRA_STEP, "{0}", kept) for kept in (body, orelse))


def statement_removal(site: Site) -> Edit | None:
    slot, node = site.spot.slot, site.node
    if slot is None or getattr(node, "orelse", None) or any(isinstance(n, ast.While) for n in ast.walk(node)):
        return None
    removal = Splice(slot, slot.start, slot.end, "()" if site.spot.blocks else "pass")
    return site.edit(2 if isinstance(node, ast.Break) else 2.5, Kind.EXTRA_STEP, removal)


def steps_that_could_go(sites: SiteMap) -> Iterator[Edit]:
    """Removals that keep every shape and leave no variable without a value. They are tried against any mend.

    An edit may only put a surplus step out of action, or make up for it on another line: an empty slice
    adds nothing, a divisor that is the same for all columns cancels, and a mean suits a factor of n.
    """
    for site in sites.expressions:
        for kept in _parts_to_keep(site.node) if isinstance(site.node, ast.BinOp) else ():
            if sites.form(kept).shape == site.form.shape and not isinstance(kept, ast.Constant):
                yield _keeping(site, kept)
    for site in sites.statements:
        is_an_update = site.spot.changes and set(site.spot.changes) <= set(site.names)
        if is_an_update and not site.spot.blocks and (removal := statement_removal(site)):
            yield removal


def _parts_to_keep(node: ast.BinOp) -> list[ast.expr]:
    """Either side, or the first of three factors, as in `e * p * (1 - p)`."""
    match node:
        case ast.BinOp(ast.BinOp(first, ast.Mult() | ast.Div()), ast.Mult() | ast.Div()):
            return [node.left, node.right, first]
    return [node.left, node.right]


def _keeping(site: Site, kept: ast.expr) -> Edit:
    left, op, right = site.node.left, site.node.op, site.node.right
    if kept not in (left, right):
        return site.becomes(3.6, Kind.EXTRA_STEP, "{0}", kept)
    dropped = right if kept is left else left
    is_a_term = isinstance(op, ast.Add | ast.Sub)
    by_one = is_a_term and isinstance(dropped, ast.Constant)
    is_fixed = isinstance(dropped.operand if isinstance(dropped, ast.UnaryOp) else dropped, ast.Constant)
    kind, cost = Kind.EXTRA_STEP, 1.8 if is_fixed else 3.0
    if by_one and isinstance(op, ast.Sub) and kept is right and not site.role:
        # `1 - share` is written on purpose, most of all where it is given a name.
        cost = 2.2 + isinstance(site.above, ast.Assign)
    elif by_one:
        kind, cost = (site.role, 1) if site.role else (Kind.CONSTANT, cost)
    elif is_a_term and site.role in (Kind.BOUND, Kind.INDEX):
        kind, cost = site.role, 2.2
    is_a_reciprocal = isinstance(op, ast.Div) and site.text(left) == "1"
    is_odd = kept is right and isinstance(op, ast.Div | ast.Pow) and not is_a_reciprocal
    return site.becomes(cost + is_odd, kind, "{0}", kept)
