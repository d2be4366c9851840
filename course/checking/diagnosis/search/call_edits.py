"""Edits of a call: its function, its arguments and its options."""

import ast
import difflib
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

import numpy as np

from course.checking.diagnosis.faults import FaultKind as Kind
from course.checking.diagnosis.search.operator_edits import step_moved_inwards, subject_of
from course.checking.diagnosis.search.program import Edit, Span, called_name
from course.checking.diagnosis.search.sites import (
    MAKERS,
    Site,
    degrees_of_freedom,
    is_library,
    is_value,
    sizes,
)

# Functions that are taken for one another. Neighbours in a family are confused most.
_FAMILIES = [
    family.split()
    for family in [
        "sum mean median", "sum prod cumsum", "max min", "argmax argmin", "min argmin", "max argmax",
        "max sum", "max mean", "maximum minimum", "std var", "std mean", "var mean", "sum norm", "norm abs",
        "len norm", "len sum", "sqrt square abs", "sin cos tan", "cos arccos arcsin arctan",
        "arccos arccosh", "log log10 log2", "exp log", "zeros ones eye", "empty zeros",
        "zeros_like ones_like", "identity ones", "any all", "dot outer multiply", "inner outer",
        "matmul multiply", "cross dot", "add subtract", "multiply divide", "diag trace", "diag sum",
        "column_stack vstack hstack", "array column_stack", "stack column_stack",
        "concatenate column_stack", "inv transpose", "det matrix_rank", "reciprocal inv", "triu tril",
        "append extend", "radians degrees", "floor ceil round", "nanmean mean", "nansum sum", "isna notna",
        "isnull notnull", "sort argsort", "int float", "solve dot", "ptp max", "ptp std", "max norm",
        "arange ones", "pdf cdf sf", "cdf ppf isf",
    ]
]  # fmt: skip
_REDUCERS = {
    "sum",
    "mean",
    "std",
    "var",
    "max",
    "min",
    "amax",
    "amin",
    "norm",
    "argmax",
    "argmin",
    "any",
    "all",
}
_REDUCERS |= {"ptp", "prod", "median", "average"}
_ALONG_AN_AXIS = _REDUCERS | {
    "delete",
    "insert",
    "append",
    "concatenate",
    "stack",
    "dropna",
    "sort",
    "cumsum",
}
_COPIERS = {"copy", "array", "asarray", "zeros_like", "empty_like", "ones_like", "full_like", "full"}


def call_edits(site: Site) -> Iterator[Edit]:
    yield from _functions(site)
    yield from _arguments(site)
    yield from _options(site)
    yield from _all_rows_for_some(site)


def _functions(site: Site) -> Iterator[Edit]:
    node, name = site.node, called_name(site.node)
    subject = subject_of(site, node)
    is_method = isinstance(node.func, ast.Attribute) and subject is node.func.value
    kind = Kind.START if site.role is Kind.START else Kind.FUNCTION
    callee = site.span(node.func)

    def calling(cost: float, other: str) -> Edit:
        full = (
            f"_np_.linalg.{other}"
            if other in np.linalg.__all__ and not hasattr(np, other)
            else f"_np_.{other}"
        )
        if is_method and (hasattr(np.ndarray, other) or not hasattr(np, other)) and "linalg" not in full:
            edit = site.edit(cost, kind, site.splice(callee, f"{{0}}.{other}", site.span(subject)))
        elif is_method:
            edit = site.becomes(cost, kind, f"{full}({{0}})", subject)
        else:
            edit = site.edit(
                cost, kind, site.splice(callee, other if other in ("len", "float", "int") else full)
            )
        return edit._replace(removes=name)

    for family in _FAMILIES:
        if name in family:
            here = family.index(name)
            # `ptp` does the work of two calls, so it would cover up a slip in the other one.
            others = ((i, other) for i, other in enumerate(family) if other not in (name, "ptp"))
            yield from (calling(1.5 + 0.5 * abs(i - here), other) for i, other in others)
    if site.form.sort == "unseen" or not (is_method or ast.unparse(node.func).startswith(("np.", "numpy."))):
        # It may be misspelt, lack its library, or be Python's own function where NumPy's is needed.
        yield from (calling(2.5, other) for other in _spellings(name))
    if isinstance(node.func, ast.Name):
        for other in site.sites.program.surroundings.helpers:
            yield site.edit(3.2, Kind.FUNCTION, site.splice(callee, other))
    match node:
        case ast.Call(ast.Attribute(ast.Attribute(library, "norm")), [point]):
            for count in (*degrees_of_freedom(site), *filter(str.isidentifier, sizes(site))):
                yield site.becomes(2.2, Kind.FUNCTION, f"{{0}}.t.{name}({{1}},{count})", library, point)
    if len(node.args) == 1 and site.form.sort == "unseen" and not isinstance(node.func, ast.Attribute):
        yield site.becomes(2, Kind.INDEX, "{0}[{1}]", node.func, node.args[0])
        yield site.becomes(2, Kind.OPERATOR, "{0} * {1}", node.func, node.args[0])
    if is_method and not node.args and site.form.sort == "unseen":
        yield site.becomes(2, Kind.FUNCTION, "{0}", node.func)
    if name == "exp" and subject:
        yield from (site.becomes(2.5, Kind.FUNCTION, f"{base} ** {{0}}", subject) for base in (10.0, 2.0))
    if name == "reshape" and subject:
        yield site.becomes(3, Kind.FUNCTION, "_np_.transpose({0})", subject)
    if subject and not isinstance(subject, ast.GeneratorExp):
        cuts = name in ("int", "floor") or (name == "astype" and "int" in site.text(node))
        removal = Kind.INTEGERS if cuts else Kind.TRANSPOSE if name == "transpose" else Kind.EXTRA_STEP
        if name.endswith("stack"):
            removal = Kind.FUNCTION  # The parts must still be joined, though a bare list may pass.
        yield site.becomes(1.9, removal, "{0}", subject, removes=name)
        yield from step_moved_inwards(site)


@lru_cache(maxsize=256)
def _spellings(name: str) -> tuple[str, ...]:
    known = [*np.linalg.__all__, *(word for family in _FAMILIES for word in family), "len", "arange"]
    return (name,) if hasattr(np, name) or name in known else tuple(difflib.get_close_matches(name, known, 2))


def _arguments(site: Site) -> Iterator[Edit]:
    node, name = site.node, called_name(site.node)
    given = node.args
    if name == "range":
        yield from _ranges(site)
        return
    for first, second in combinations(given[:5], 2):
        yield exchanged(site, 1.6, Kind.SHAPE if name in MAKERS else Kind.ORDER, first, second)
    match node:
        case ast.Call(ast.Attribute(owner, "dot"), [other]) if not is_library(site, owner):
            yield site.becomes(1.6, Kind.ORDER, "{1}.dot({0})", owner, other)
        case ast.Call(args=[first, second]) if (
            name in MAKERS or "stack" in name or name in ("array", "concatenate")
        ):
            yield site.becomes(1, Kind.FUNCTION, "{0}(({1},{2}))", node.func, first, second)
        case ast.Call(args=[size]) if name in ("zeros", "ones", "empty", "eye"):
            for length in sizes(site):
                for shape in (f"({{1}},{length})", f"({length},{{1}})"):
                    yield site.becomes(3.2, Kind.SHAPE, f"{{0}}({shape})", node.func, size)
            yield site.becomes(2.2, Kind.SHAPE, "{0}(({1},1))", node.func, size)
            yield site.becomes(2, site.role or Kind.FUNCTION, "_np_.eye({0}[0])", size)
            yield site.becomes(2.2, site.role or Kind.FUNCTION, "_np_.ones(({0},{0}))", size)
        case ast.Call(ast.Name("enumerate"), [over, *start]):
            yield site.becomes(2, Kind.ORDER, "zip({0},range(len({0})))", over)
            yield site.becomes(1.2, Kind.BOUND, "enumerate({0})" if start else "enumerate({0},1)", over)
    if name.endswith("_like") and given:
        for length in sizes(site):
            yield site.becomes(3, Kind.SHAPE, f"_np_.{name.removesuffix('_like')}({length})")


def _all_rows_for_some(site: Site) -> Iterator[Edit]:
    """`fit(X, y)` in a loop over parts of the data. To pick the rows of one alone would not fit."""
    match site.node.args:
        case [ast.Name() as first, ast.Name() as second, *_] if site.counters:
            rows = {site.sites.form(each).shape[:1] for each in (first, second)}
            indices = (
                each
                for each in site.sites.expressions
                if each.scope is site.scope and each.role is Kind.INDEX
            )
            picks = (
                each.text(each.node)
                for each in indices
                if isinstance(each.above, ast.Subscript) and each.form.sort != "whole" and is_value(each)
            )
            one, other = site.span(first), site.span(second)
            for pick in dict.fromkeys(picks) if len(rows) == 1 and () not in rows else ():
                for index in (pick, f"~({pick})") if "{" not in pick else ():
                    both = site.splice(
                        Span(one.start, other.end), f"{{0}}[{index}],{{1}}[{index}]", one, other
                    )
                    yield site.edit(2.8, Kind.INDEX, both)


def _ranges(site: Site) -> Iterator[Edit]:
    given = site.node.args
    if len(given) == 1:
        yield site.becomes(1.5, Kind.BOUND, "range(1,{0})", *given)
        yield site.becomes(1.8, Kind.BOUND, "range(1,{0}+1)", *given)
        yield site.becomes(2, Kind.BOUND, "range(len({0}))", *given)
        for name in (size for size in sizes(site) if size.isidentifier()):
            yield site.becomes(2.8, Kind.BOUND, f"range({name},{{0}})", *given)
            yield site.becomes(2.8, Kind.BOUND, f"range({name}+1,{{0}})", *given)
    elif len(given) > 1:
        yield site.becomes(1.2, Kind.BOUND, "range({0})", given[1])
        yield site.becomes(1.4, Kind.BOUND, "range({0}-1)", given[1])
        yield site.becomes(
            2.2, Kind.BOUND, "range({0},{1})" if given[2:] else "range({0},{1},-1)", *given[:2]
        )
        if given[2:]:
            yield site.becomes(2.2, Kind.BOUND, "range({0}-1,{1}-1,{2})", *given)
    yield site.wrapped(2.2, "{0}[::-1]", Kind.BOUND)


def exchanged(site: Site, cost: float, kind: Kind, first: ast.AST, second: ast.AST) -> Edit:
    one, other = site.span(first), site.span(second)
    between = Span(one.end, other.start)
    one, other = one._replace(bracketed=False), other._replace(bracketed=False)
    return site.edit(cost, kind, site.splice(Span(one.start, other.end), "{2}{1}{0}", one, between, other))


def _options(site: Site) -> Iterator[Edit]:
    node, name = site.node, called_name(site.node)
    options = {keyword.arg: keyword for keyword in node.keywords}
    subject = subject_of(site, node)

    def calling(cost: float, kind: Kind, added: str = "", without: ast.AST | None = None) -> Edit:
        kept = [each for each in (*node.args, *node.keywords) if each is not without]
        slots = [f"{{{i + 1}}}" for i in range(len(kept))]
        numpys = added.startswith("axis") and isinstance(node.func, ast.Name) and hasattr(np, name)
        callee = f"_np_.{name}" if numpys else "{0}"
        return site.becomes(
            cost, kind, f"{callee}({','.join(filter(None, [*slots, added]))})", node.func, *kept
        )

    for option, keyword in options.items():
        kinds = {"axis": Kind.AXIS, "dtype": Kind.INTEGERS, "keepdims": Kind.SHAPE, "ddof": Kind.CONSTANT}
        yield calling(1.5, kinds.get(str(option), Kind.FUNCTION), without=keyword)
    if len(node.args) > 1 and isinstance(node.args[-1], ast.Constant):
        yield calling(2.5, Kind.FUNCTION, without=node.args[-1])
    form = site.sites.form(subject)
    if (
        name in _ALONG_AN_AXIS
        and "axis" not in options
        and (form.may_be(2, 3) or form.sort in ("table", "other"))
    ):
        yield from (
            calling(1.2 + 0.1 * axis, Kind.AXIS, f"axis={axis}")
            for axis in (0, 1, 2)[: max(2, len(form.shape))]
        )
    if name in _REDUCERS and "axis" in options and "keepdims" not in options:
        yield calling(2.2, Kind.SHAPE, "keepdims=True")
    if name in ("std", "var", "cov") and "ddof" not in options:
        yield from (calling(2.5, Kind.FUNCTION, f"ddof={ddof}") for ddof in (0, 1))
    if name == "svd" and len(node.args) == 1:
        for option, kind in (("full_matrices", Kind.SHAPE), ("compute_uv", Kind.FUNCTION)):
            yield from [calling(1.8, kind, f"{option}=False")] * (option not in options)
    if name in ("cov", "corrcoef"):
        yield calling(2, Kind.AXIS, "rowvar=False", options.get("rowvar"))
    if name == "mean" or name == "sum":
        yield from [calling(3, Kind.FUNCTION, "skipna=False")] * (form.sort == "table")
    if name == "dropna":
        lists = [each for each in site.names if site.scope.form(each).sort == "list"]
        words = [each for each in site.scope.parameters if site.scope.form(each).sort == "other"]
        for subset in [*lists, *(f"[{word},*{each}]" for word in words for each in lists)]:
            yield calling(2.5, Kind.MISSING_STEP, f"subset={subset}", options.get("subset"))
    if name in _COPIERS or re.search(r"\bint", site.text(node)):
        yield site.wrapped(1.5, "_np_.array({0},dtype=float)", Kind.INTEGERS)


def other_helpers(site: Site) -> Iterator[Edit]:
    """One of the lesson's functions, where another that the answer never names was needed."""
    node, surroundings = site.node, site.sites.program.surroundings
    if (
        isinstance(node, ast.Call)
        and isinstance(node.func, ast.Name)
        and node.func.id in surroundings.helpers
    ):
        for other in surroundings.unused_helpers(len(node.args) + len(node.keywords)):
            yield site.edit(3.4, Kind.FUNCTION, site.splice(site.span(node.func), other))
        if len(node.args) > 1:
            columns = ",".join(f"{{{i}}}" for i in range(len(node.args)))
            yield site.becomes(3.4, Kind.FUNCTION, f"_np_.column_stack([{columns}])", *node.args)
