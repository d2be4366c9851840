"""Edits that put in a step which was left out."""

import ast
from collections.abc import Iterator
from itertools import product

from course.checking.diagnosis.faults import FaultKind as Kind
from course.checking.diagnosis.search.program import Edit, called_name
from course.checking.diagnosis.search.sites import Form, Site, is_value, sizes
from course.checking.source import variables_in

CENTRED = "{0} - _np_.mean({0},axis=0)"

# The cost, the numbers of axes that the value may have, the step, and the kind of fault that its absence is.
_STEPS: list[tuple[float, tuple[int, ...], str, Kind]] = [
    (2.4, (0, 1, 2), "{0} ** 2", Kind.MISSING_STEP),
    (2.4, (0, 1, 2), "_np_.sqrt({0})", Kind.MISSING_STEP),
    (2.6, (0, 1, 2), "-{0}", Kind.SIGN),
    (2.8, (0, 1, 2), "_np_.abs({0})", Kind.MISSING_STEP),
    (3.4, (0, 1, 2), "1 - {0}", Kind.MISSING_STEP),
    (3.6, (0, 1, 2), "1 / {0}", Kind.MISSING_STEP),
    (3.2, (0, 1, 2), "{0} * 2", Kind.MISSING_STEP),
    (3.4, (0, 1, 2), "{0} / 2", Kind.MISSING_STEP),
    (2.2, (1, 2), "_np_.sum({0})", Kind.MISSING_STEP),
    (3.0, (1, 2), "_np_.mean({0})", Kind.MISSING_STEP),
    (3.4, (1, 2), "_np_.max({0})", Kind.MISSING_STEP),
    (3.2, (1,), "_np_.linalg.norm({0})", Kind.MISSING_STEP),
    (2.8, (1, 2), CENTRED, Kind.MISSING_STEP),
    (3.2, (1, 2), "_np_.diag({0})", Kind.MISSING_STEP),
    (1.8, (2,), "_np_.transpose({0})", Kind.TRANSPOSE),
    (2.6, (2,), "_np_.linalg.inv({0})", Kind.MISSING_STEP),
    (3.2, (2,), "_np_.sum({0},axis=0)", Kind.MISSING_STEP),
    (3.2, (2,), "_np_.sum({0},axis=1)", Kind.MISSING_STEP),
    (3.0, (2,), "_np_.ravel({0})", Kind.SHAPE),
    (3.0, (1,), "{0}[:,None]", Kind.SHAPE),
    (3.6, (1, 2), "{0}[1:]", Kind.BOUND),
    (3.6, (1, 2), "{0}[::-1]", Kind.ORDER),
]
_RARER_STEPS: list[tuple[float, tuple[int, ...], str, Kind]] = [
    (4, (0,), "_np_.arccos(_np_.clip({0},-1,1))", Kind.MISSING_STEP),
    (4, (0,), "_np_.clip({0},-1,1)", Kind.MISSING_STEP),
    (4.5, (0, 1), "_np_.clip({0},1e-15,1)", Kind.MISSING_STEP),
    (4.5, (0, 1), "_np_.minimum({0},1)", Kind.MISSING_STEP),
    (4.5, (0, 1), "_np_.maximum({0},0)", Kind.MISSING_STEP),
    (4.6, (0, 1), "_np_.log({0})", Kind.MISSING_STEP),
    (4.6, (0, 1), "_np_.exp({0})", Kind.MISSING_STEP),
    (5, (0, 1), "_np_.log10({0})", Kind.MISSING_STEP),
    (5, (0,), "_np_.radians({0})", Kind.MISSING_STEP),
    (4.5, (0, 1), "{0} * _np_.pi", Kind.MISSING_STEP),
    (4.5, (0, 1, 2), "-2 * {0}", Kind.MISSING_STEP),
    (4.5, (0, 1, 2), "{0} - 1", Kind.MISSING_STEP),
    (4.2, (0, 1, 2), "{0} + 1", Kind.MISSING_STEP),
    (4, (1,), "{0} @ {0}", Kind.MISSING_STEP),
    (4, (1,), "_np_.argmin({0})", Kind.MISSING_STEP),
    (4, (1,), "_np_.argmax({0})", Kind.MISSING_STEP),
    (4, (1,), "{0} / _np_.linalg.norm({0})", Kind.MISSING_STEP),
    (4.5, (1,), "_np_.outer({0},{0})", Kind.MISSING_STEP),
    (4.2, (1, 2), "{0} / _np_.std({0},axis=0)", Kind.MISSING_STEP),
    (4.5, (1, 2), "_np_.std({0},axis=0)", Kind.MISSING_STEP),
    (4.5, (2,), "_np_.mean({0},axis=0)", Kind.MISSING_STEP),
    (4.5, (2,), "{0}.T @ {0}", Kind.MISSING_STEP),
    (4.5, (2,), "_np_.linalg.norm({0},axis=1)", Kind.MISSING_STEP),
    (4.5, (2,), "{0} + {0}.T", Kind.MISSING_STEP),
    (4.5, (1, 2), "_np_.column_stack([_np_.ones(len({0})),{0}])", Kind.MISSING_STEP),
    (4, (2,), "{0}[:,1:]", Kind.INDEX),
    (4.2, (1, 2), "{0}[0]", Kind.INDEX),
    (4.2, (1, 2), "{0}[1]", Kind.INDEX),
    (4.2, (1, 2), "{0}[-1]", Kind.INDEX),
    (4.5, (1, 2), "{0}[:-1]", Kind.BOUND),
]


def common_omissions(site: Site) -> Iterator[Edit]:
    if not _may_lack_a_step(site):
        return
    form, extra = site.form, _unlikeliness(site)
    for cost, dimensions, template, kind in _STEPS:
        if form.may_be(*dimensions):
            yield site.wrapped(cost + extra + _covers_up(site, template), template, kind)
    if form.may_be(2) and isinstance(getattr(site.above, "op", None), ast.MatMult):
        yield site.wrapped(1.3, "{0}.T", Kind.TRANSPOSE)
    if form.may_be(0, 1) and site.scope.takes_logarithms:
        yield from (site.wrapped(2.8 + extra, f"_np_.{step}({{0}})") for step in ("log", "exp"))
    if form.sort == "list":
        yield site.wrapped(2.2, "_np_.array({0})", Kind.TYPE)
    if form.sort in ("array", "list", "table") and isinstance(site.above, ast.Assign):
        if isinstance(site.node, ast.Name | ast.Subscript):
            yield site.wrapped(1.8, "{0}.copy()", Kind.SHARED)
        if form.sort == "array":
            yield site.wrapped(2, "{0}.astype(float)", Kind.INTEGERS)
    if form.sort == "array" and isinstance(site.above, ast.BinOp) and isinstance(site.above.left, ast.List):
        yield site.wrapped(1.8, "list({0})", Kind.TYPE)
    if form.sort == "table":
        yield site.wrapped(2 + extra, "{0}.to_numpy()", Kind.TYPE)
        yield site.wrapped(2 + extra, "{0}.dropna()")
    if form.sort == "other" and isinstance(site.node, ast.Call):
        yield from (site.wrapped(2.6, f"{{0}}[{position}]", Kind.INDEX) for position in (0, 1, 2))
    if isinstance(site.above, ast.If | ast.Return) and form.sort == "truth":
        yield site.wrapped(2.5, "not {0}", Kind.COMPARISON)
    if form.sort == "array" and site.role is Kind.INDEX:
        yield site.wrapped(2.5, "~{0}", Kind.COMPARISON)
    if isinstance(site.node, ast.Compare) and form.sort == "array":
        yield from (site.wrapped(3, f"{{0}}.{word}()") for word in ("any", "all"))
    if site.role is Kind.BOUND and isinstance(site.above, ast.For | ast.comprehension):
        for template in ("range({0})", "range(len({0}))", "enumerate({0})", "{0}[1:]", "{0}[::-1]"):
            yield site.wrapped(2, template, Kind.BOUND)
    if isinstance(site.above, ast.Call | ast.Assign) and isinstance(site.node, ast.BinOp) and not site.role:
        # A formula that is the same on every turn of its loop.
        unused = (name for name in site.counters[:1] if name not in variables_in(site.spot.node))
        yield from (site.wrapped(2.8, f"{{0}} * {name}") for name in unused)
    if form.may_be(0, 1, 2):
        for size in sizes(site):
            if size not in site.counters:
                yield site.wrapped(2.9 + extra, f"{{0}} / {size}")
                if site.is_whole_value:
                    yield site.wrapped(3.3 + extra, f"{{0}} * {size}")


def rare_omissions(site: Site) -> Iterator[Edit]:
    """Steps that bring in another value, and values that were worked out in the wrong way altogether."""
    form = site.form
    if not _may_lack_a_step(site) or not form.may_be(0, 1, 2):
        return
    extra = _unlikeliness(site)
    for cost, dimensions, template, kind in _RARER_STEPS:
        if form.may_be(*dimensions):
            yield site.wrapped(cost + extra, template, kind)
    for helper in site.sites.program.surroundings.helpers:
        yield site.wrapped(4.2 + extra, f"{helper}({{0}})")
    for cost, other, axes in _values_to_hand(site):
        cost += extra
        if axes <= len(form.shape) or form.sort == "unseen" or not form.shape or site.is_whole_value:
            for step, template in enumerate(("{0} / ?", "{0} * ?", "{0} - ?", "{0} + ?", "? - {0}")):
                # Taking a value from itself, or dividing it by itself, is a way to write a constant.
                if not site.in_exponent and (template == "{0} * ?" or other != site.text(site.node)):
                    yield site.wrapped(cost + 0.15 * step, template.replace("?", other))
        if axes and form.may_be(1, 2):
            yield site.wrapped(cost, f"{other} @ {{0}}")
            yield site.wrapped(cost, f"{{0}} @ {other}")
        if axes == 2 and form.may_be(1, 2):
            yield site.wrapped(cost + 0.5, f"_np_.linalg.solve({other},{{0}})")
        if axes == len(form.shape) and not site.in_exponent:
            yield site.becomes(
                cost + 0.8,
                site.kind_of_a_wrong_name if isinstance(site.node, ast.Name) else site.role or Kind.QUANTITY,
                f"({other})",
            )


def _covers_up(site: Site, template: str) -> bool:
    """Centring the result undoes any slip that only shifted it, on whichever line."""
    return template == CENTRED and isinstance(site.above, ast.Return)


def _may_lack_a_step(site: Site) -> bool:
    """Not what is only indexed or measured, nor a position: those have edits of their own."""
    if not is_value(site) or isinstance(site.above, ast.Expr):
        return False
    measured = called_name(site.above) == "len" or getattr(site.above, "attr", "") == "shape"
    indexed = isinstance(site.above, ast.Subscript) and site.above.value is site.node
    if isinstance(site.node, ast.Constant):
        return site.is_whole_value or (
            isinstance(site.above, ast.BinOp) and not site.in_exponent and not site.role
        )
    position = site.role in (Kind.INDEX, Kind.SHAPE, Kind.AXIS) and site.form.sort == "whole"
    return not (measured or position or (indexed and isinstance(site.node, ast.Name)))


def _unlikeliness(site: Site) -> float:
    """A step is most often missing from the end of a statement, and the last is the place to say so."""
    if isinstance(site.node, ast.Constant):
        return 1.5
    if isinstance(site.above, ast.Return):
        return -0.2
    return (0 if site.is_whole_value else 0.5) + 0.7 * (site.form.sort == "unseen") + bool(site.role)


def _values_to_hand(site: Site) -> Iterator[tuple[float, str, int]]:
    """The cost, the text and the number of axes of each."""
    scope = site.scope
    for name in site.names:
        form = scope.form(name)
        if not form.may_be(0, 1, 2):
            continue
        cost, dimensions = 4.2 - 1.5 * (not scope.reads[name]), len(form.shape)
        yield cost, name, dimensions
        if form.sort == "whole" and name not in site.counters:
            yield cost + 1, f"_np_.sqrt({name})", 0
        if dimensions == 2:
            yield cost + 0.4, f"{name}.T", 2
            if form.shape[0] == form.shape[1]:
                yield cost + 0.6, f"_np_.diag({name})", 1
            yield cost + 1.4, f"({name}.T@{name})", 2
            yield cost + 1.4, f"_np_.linalg.inv({name}.T@{name})", 2
        if dimensions:
            yield cost + 0.6, f"_np_.mean({name},axis=0)", dimensions - 1
            yield cost + 1.2, f"_np_.std({name},axis=0)", dimensions - 1
        if dimensions == 1:
            yield cost + 0.8, f"_np_.linalg.norm({name})", 0
            if form.sort == "array":  # A list times so large a whole number would fill the memory.
                yield cost + 0.8, f"_np_.dot({name},{name})", 0
            yield cost + 1.2, f"_np_.abs({name})", 1
        positions = [
            each
            for each in site.names
            if scope.form(each).sort == "whole" and (each in site.counters or each in scope.parameters)
        ]
        for i in positions if dimensions else ():
            yield cost + 0.5, f"{name}[{i}]", dimensions - 1
            if dimensions == 2:
                yield cost + 0.7, f"{name}[:,{i}]", 1
                yield cost + 1.2, f"_np_.dot({name}[:,{i}],{name}[:,{i}])", 0
            for j in positions if dimensions == 2 else ():
                yield cost + 0.9, f"{name}[{i},{j}]", 0
        if dimensions and site.role is Kind.START:
            yield cost - 1, f"{name}[0]", 0
    yield from _products(site)
    for size in sizes(site):
        if not size.isidentifier():
            yield 4.4, size, 0
            yield 5.4, f"_np_.sqrt({size})", 0
    for other in site.sites.expressions:
        worked_out = isinstance(other.node, ast.Call | ast.BinOp | ast.Subscript) and is_value(other)
        if (
            worked_out
            and other.scope is scope
            and other is not site
            and other.form.sort in ("number", "array", "whole")
        ):
            text = other.text(other.node)
            if (
                len(text) < 40
                and "{" not in text
                and all(n in site.names or n not in scope.first_set for n in variables_in(other.node))
            ):
                yield 5.4, f"({text})", len(other.form.shape)


def _products(site: Site) -> Iterator[tuple[float, str, int]]:
    """A whole term, such as `X @ b` or the residual. A multiple is tried only of a number left unused."""
    scope = site.scope
    arrays = [name for name in site.names if scope.form(name).sort == "array"]
    for array, other in product(arrays, site.names):
        shape, form, is_unused = scope.form(array).shape, scope.form(other), not scope.reads[other]
        if len(shape) == 2 and form == Form("array", shape[1:]):
            yield 5 - 1.2 * is_unused, f"({array}@{other})", 1
        elif len(shape) == 2 and form == Form("array", shape[:1]) and {array, other} <= {*scope.parameters}:
            fitted = f"{array}@_np_.linalg.solve({array}.T@{array},{array}.T@{other})"
            yield from ((4.6, f"({term})", 1) for term in (fitted, f"{other}-{fitted}"))
        elif is_unused and form.sort in ("number", "whole") and other not in scope.counters:
            yield 4.2, f"({other}*{array})", len(shape)
