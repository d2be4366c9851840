"""Edits of operators, of tests, and of the way that steps are grouped."""

import ast
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from course.checking.diagnosis.faults import FaultKind as Kind
from course.checking.diagnosis.search.program import Edit, Span, called_name
from course.checking.diagnosis.search.sites import Site, is_library

SYMBOLS: dict[type, str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%", ast.Pow: "**",
    ast.MatMult: "@", ast.BitXor: "^", ast.BitAnd: "&", ast.BitOr: "|", ast.Lt: "<", ast.LtE: "<=",
    ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!=", ast.Is: "is", ast.IsNot: "is not",
    ast.In: "in", ast.NotIn: "not in",
}  # fmt: skip

# For each operator, what may have been meant, with its cost.
MEANT: dict[str, dict[str, float]] = {
    "+": {"-": 1, "*": 2, "/": 4, "@": 3.5},
    "-": {"+": 1, "*": 4, "/": 3.5},
    "*": {"/": 1.5, "@": 1, "+": 2, "**": 1.5, "-": 3.5},
    "/": {"*": 1.5, "//": 4, "-": 3.5, "%": 4, "+": 4.5},
    "//": {"/": 0.5, "%": 2},
    "%": {"//": 2, "/": 2.5},
    "**": {"*": 2.5},
    "@": {"*": 1.5, "+": 4, "-": 4},
    "^": {"**": 0},
    "&": {"|": 1.5},
    "|": {"&": 1.5},
    "<": {">": 1, "<=": 1.5, ">=": 2.5, "!=": 2.5, "==": 3},
    ">": {"<": 1, ">=": 1.5, "<=": 2.5, "!=": 2, "==": 3},
    "<=": {"<": 1.5, ">=": 1.5, ">": 2.5, "==": 2.5, "!=": 3},
    ">=": {">": 1.5, "<=": 1.5, "<": 2.5, "==": 2.5, "!=": 3},
    "==": {"!=": 1, "<=": 3, ">=": 3, "<": 3, ">": 3},
    "!=": {"==": 1, "<": 2.5, ">": 2.5},
    "is": {"==": 1, "is not": 2},
    "is not": {"!=": 1, "is": 2},
    "in": {"not in": 1.5, "==": 3},
    "not in": {"in": 1.5},
}


def operator_edits(site: Site) -> Iterator[Edit]:
    yield from _operators(site)
    yield from _operands(site)
    yield from _brackets(site)
    yield from _steps_regrouped(site)


def operator_kind(old: str, new: str) -> Kind:
    return Kind.SIGN if {old, new} == {"+", "-"} else Kind.OPERATOR


def operator_span(site: Site, left: ast.AST, right: ast.AST, symbol: str) -> Span:
    start, end = site.span(left).end, site.span(right).start
    found = site.sites.program.text.find(symbol, start, end)
    return Span(found, found + len(symbol))


def _operators(site: Site) -> Iterator[Edit]:
    node = site.node
    old = SYMBOLS.get(type(node.op), "")
    left, right = site.sites.form(node.left), site.sites.form(node.right)
    token = operator_span(site, node.left, node.right, old)
    in_a_chain = any(isinstance(each, ast.BinOp) for each in (node.left, node.right, site.above))
    for new, cost in MEANT.get(old, {}).items():
        if new == "@" and not (left.may_be(1, 2) and right.may_be(1, 2)):
            continue
        if new == "*" and _is_a_reciprocal(site):
            continue
        kind = operator_kind(old, new)
        if kind is Kind.SIGN and site.role is Kind.BOUND:
            kind = Kind.BOUND
        if (old, new) == ("*", "/") and isinstance(getattr(node.left, "op", None), ast.Div):
            kind = Kind.OPERATOR if _in_brackets(site, node.left) else Kind.BRACKETS  # `a / b * c`
        # `1 - share` is written on purpose.
        cost += 1.5 * (old == "-" and site.text(node.left) == "1" and isinstance(site.above, ast.Assign))
        yield site.edit(cost + 0.1 * (site.role is Kind.INDEX), kind, site.splice(token, new))
        if in_a_chain and {old, new} - {"+", "-"} and {old, new} - {"*", "/", "@", "//"}:
            yield site.becomes(cost + 1, Kind.OPERATOR, f"{{0}} {new} {{1}}", node.left, node.right)
    # The norm or the sum of an outer product is only a way to take that of each factor.
    is_reduced = called_name(site.above) in ("norm", "sum", "mean")
    if old in ("*", "@") and left.may_be(1) and right.may_be(1) and not is_reduced:
        yield site.becomes(2.5, Kind.OPERATOR, "_np_.outer({0},{1})", node.left, node.right)
    if old == "/" and right.may_be(2):
        yield site.becomes(3, Kind.OPERATOR, "_np_.linalg.solve({1},{0})", node.left, node.right)
        yield site.becomes(3, Kind.OPERATOR, "{0} * _np_.linalg.inv({1})", node.left, node.right)
        yield site.becomes(3.5, Kind.OPERATOR, "{0} @ _np_.linalg.inv({1})", node.left, node.right)
    if old == "/" and called_name(node.right) in ("diag", "diagonal"):
        matrix = subject_of(site, node.right)
        yield site.becomes(3, Kind.FUNCTION, "_np_.linalg.solve({1},{0})", node.left, matrix or node.right)
    if (old, site.text(node.right)) in (("/", "2"), ("*", "0.5")) and not site.text(node.left).endswith("1"):
        yield site.becomes(2.8, Kind.OPERATOR, "{0} ** 0.5", node.left)
    if old == "**" and left.may_be(2):
        yield site.becomes(3, Kind.OPERATOR, "_np_.linalg.inv({0})", node.left)
    if old == "**" and isinstance(node.left, ast.Constant):
        yield site.becomes(2, Kind.FUNCTION, "_np_.exp({0})", node.right)
    if old == "*" and isinstance(node.left, ast.Constant):
        yield site.becomes(3, Kind.OPERATOR, "{1} ** {0}", node.left, node.right)
    if old == "*" and isinstance(node.left, ast.List) and len(node.left.elts) == 1:
        (row,) = node.left.elts
        afresh = "{0}.copy()" if isinstance(row, ast.Name) else "{0}"
        yield site.becomes(1, Kind.SHARED, f"[{afresh} for _ in range({{1}})]", row, node.right)


def _is_a_reciprocal(site: Site) -> bool:
    """`1 * v` and `v / 1` would only undo `1 / v`, and a step too many has an edit of its own."""
    return isinstance(site.node.op, ast.Div) and site.text(site.node.left) == "1"


def _operands(site: Site) -> Iterator[Edit]:
    left, op, right = site.node.left, site.node.op, site.node.right
    symbol = SYMBOLS.get(type(op), "")
    if symbol in ("-", "/", "@", "//", "%", "**") and not _is_a_reciprocal(site):
        yield site.becomes(1.5 + (symbol == "**"), Kind.ORDER, f"{{1}} {symbol} {{0}}", left, right)
    if symbol == "+" and site.form.sort == "list":
        yield site.becomes(2, Kind.ORDER, "{1} + {0}", left, right)


def _brackets(site: Site) -> Iterator[Edit]:
    """Put brackets around any run of terms in a chain such as `a - b / c * d`, or take a pair away."""
    if isinstance(site.above, ast.BinOp) and not _in_brackets(site, site.node):
        return
    terms, tokens = _chain(site, site.node)
    start, end, _ = whole = site.span(site.node)
    starts, ends = [start, *(token.end for token in tokens)], [*(token.start for token in tokens), end]
    for i, j in combinations(range(min(len(terms), 9)), 2):
        if j - i < len(terms) - 1:
            pieces = Span(start, starts[i]), Span(starts[i], ends[j]), Span(ends[j], end)
            yield site.edit(1.4 + 0.2 * (j - i), Kind.BRACKETS, site.splice(whole, "{0}({1}){2}", *pieces))
    for token in tokens[1:-1][:7]:
        pieces = Span(start, token.start), token, Span(token.end, end)
        if site.sites.program.text[token.start : token.end] in ("*", "/", "@"):
            yield site.edit(2.2, Kind.BRACKETS, site.splice(whole, "({0}){1}({2})", *pieces))
    for i, term in enumerate(terms):
        if isinstance(term, ast.BinOp):
            pieces = Span(start, starts[i]), site.span(term)._replace(bracketed=False), Span(ends[i], end)
            yield site.edit(2, Kind.BRACKETS, site.splice(whole, "{0} {1} {2}", *pieces))


def _chain(site: Site, node: ast.expr, is_whole: bool = True) -> tuple[list[ast.expr], list[Span]]:
    """The terms, and the operators between them."""
    if not isinstance(node, ast.BinOp) or (_in_brackets(site, node) and not is_whole):
        return [node], []
    token = operator_span(site, node.left, node.right, SYMBOLS.get(type(node.op), ""))
    (left, before), (right, after) = (_chain(site, side, False) for side in (node.left, node.right))
    return left + right, [*before, token, *after]


def _in_brackets(site: Site, node: ast.AST) -> bool:
    text, (start, end, _) = site.sites.program.text, site.span(node)
    return text[max(0, start - 40) : start].rstrip().endswith("(") and text[
        end : end + 40
    ].lstrip().startswith(")")


def subject_of(site: Site, node: Any) -> Any:
    """What a step works on: `v` in `np.sqrt(v)`, `v.sum()`, `v.T` and `v ** 2`."""
    match node:
        case ast.Call(ast.Attribute(owner)) if not is_library(site, owner):
            return owner
        case ast.Call(args=[first, *_]) if not isinstance(first, ast.Starred):
            return first
        case ast.BinOp(base, ast.Pow(), ast.Constant()) | ast.Attribute(base, "T"):
            return base
    return None


def _step(site: Site, node: ast.AST, inside: str) -> str:
    """The template of a step, with another subject."""
    text, whole, part = site.sites.program.text, site.span(node), site.span(subject_of(site, node))
    before, after = (_literal(text[a:b]) for a, b in ((whole.start, part.start), (part.end, whole.end)))
    return f"({before}({inside}){after})"


def _literal(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def _steps_regrouped(site: Site) -> Iterator[Edit]:
    """`f(a) - b` for `f(a - b)`, and `f(a) - f(b)` for it too."""
    left, right, symbol = site.node.left, site.node.right, SYMBOLS.get(type(site.node.op), "+")
    # `len(y - size)` only drops the term.
    inner_left, inner_right = (
        None if called_name(n) == "len" else subject_of(site, n) for n in (left, right)
    )
    both = f"{{0}} {symbol} {{1}}"
    if inner_left:
        cost = 1.7 if symbol == "**" else 2.2
        is_a_list = site.sites.form(inner_left).sort == "list"
        inside = both.replace("{0}", "_np_.array({0})") if is_a_list else both
        yield site.becomes(cost, Kind.BRACKETS, _step(site, left, inside), inner_left, right)
    if inner_right and symbol != "**":
        yield site.becomes(2.6, Kind.BRACKETS, _step(site, right, both), left, inner_right)
    if inner_left and inner_right and called_name(left) == called_name(right):
        yield site.becomes(2.2, Kind.BRACKETS, _step(site, left, both), inner_left, inner_right)
    yield from step_moved_inwards(site)


def step_moved_inwards(site: Site) -> Iterator[Edit]:
    """`f(a / b)` for `f(a) / b`, and `f(g(a))` for `g(f(a))`."""
    node, inner = site.node, subject_of(site, site.node)
    if isinstance(inner, ast.BinOp):
        symbol = SYMBOLS.get(type(inner.op), "+")
        first, second = _step(site, node, "{0}"), _step(site, node, "{1}")
        for cost, left, right in ((2.4, first, "{1}"), (2.8, "{0}", second), (3, first, second)):
            if symbol != "**" or right == "{1}":
                yield site.becomes(cost, Kind.BRACKETS, f"{left} {symbol} {right}", inner.left, inner.right)
        terms, tokens = _chain(site, inner)
        start, end, _ = site.span(inner)
        for token in tokens[:8] if len(terms) > 2 else ():
            pieces = Span(start, token.start), Span(token.start, end)
            yield site.edit(2.6, Kind.BRACKETS, site.splice(site.span(node), f"({first}{{1}})", *pieces))
    elif inner and (innermost := subject_of(site, inner)):
        yield site.becomes(2.6, Kind.BRACKETS, _step(site, inner, _step(site, node, "{0}")), innermost)


def condition_edits(site: Site) -> Iterator[Edit]:
    match site.node:
        case ast.Compare(left, [op], [right]):
            old = SYMBOLS[type(op)]
            kind = Kind.BOUND if isinstance(site.above, ast.While) else Kind.COMPARISON
            between = Span(site.span(left).end, site.span(right).start)
            for new, cost in MEANT[old].items():
                if old in site.sites.program.text[between.start : between.end]:
                    yield site.edit(cost, kind, site.splice(operator_span(site, left, right, old), new))
            is_zero = isinstance(limit := getattr(right, "value", None), int | float) and limit < 1e-15
            if (old in ("==", "!=") or is_zero) and site.sites.form(left).sort != "whole":
                within = "<" if old in ("==", "<", "<=") else ">"
                for bound in ("1e-9", "1e-12", "1e-15"):
                    yield site.becomes(3, kind, f"abs({{0}} - {{1}}) {within} {bound}", left, right)
            if old in ("<", ">", "<=", ">="):
                yield site.becomes(3.2, Kind.MISSING_STEP, f"abs({{0}}) {old} abs({{1}})", left, right)
        case ast.BoolOp(op, [left, right]):
            other = "or" if isinstance(op, ast.And) else "and"
            yield site.becomes(1.5, Kind.COMPARISON, f"{{0}} {other} {{1}}", left, right)
            yield site.becomes(
                2.5, Kind.OPERATOR, f"{{0}} {'&' if other == 'or' else '|'} {{1}}", left, right
            )
            yield from (site.becomes(3, Kind.COMPARISON, "{0}", kept) for kept in (left, right))
        case ast.IfExp(test, body, orelse):
            yield site.becomes(2, Kind.ORDER, "{2} if {0} else {1}", test, body, orelse)
