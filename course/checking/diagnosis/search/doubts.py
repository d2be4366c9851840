"""Tell a mend that undoes a slip from one that only makes up for it."""

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from course.checking.compare import same
from course.checking.diagnosis.faults import FaultKind
from course.checking.diagnosis.search.program import Edit, Spot, called_name
from course.checking.diagnosis.search.rig import Crash, Rig, Version
from course.checking.diagnosis.search.sites import Site, SiteMap, is_value, sizes
from course.checking.diagnosis.search.statement_edits import renamed
from course.checking.plain import plain
from course.checking.source import names_changed, variables_in

_NAME = re.compile(r"(?<![\w.])[^\W\d]\w*")
# Positive, so that it can stand for a length, and in no order with what it replaces.
_SCRAMBLED = "_np_.cos({0}) + 2"
_MOST_SCRAMBLED = 12
_OTHER_WALKS = ("range(len({0}))", "{0}[::-1]")
_BY_ONE = ("{0}", "({0} - 1)", "({0} + 1)")
_FROM_THE_FIRST = ("(0)", "range({0})", ":")
_OF_SHAPES = {FaultKind.OPERATOR, FaultKind.FUNCTION, FaultKind.TRANSPOSE, FaultKind.SHAPE}
# The number of axes, the step, and the kind of fault that its absence is.
_RESHAPED = (
    (1, "{0}[:,None]", FaultKind.SHAPE),
    (1, "{0}[None,:]", FaultKind.SHAPE),
    (1, "_np_.diag({0})", FaultKind.MISSING_STEP),
    (2, "{0}.T", FaultKind.TRANSPOSE),
)
_ANOTHER_VALUE_ALTOGETHER = 3
"""A function that costs more than this to put in is no near relation of the one that was called."""
AFTER_THE_EDIT = 0.1
"""What a counterweight costs more than the edit that it stands in for."""


class Mend(NamedTuple):
    cost: float
    edits: tuple[Edit, ...]
    version: Version
    is_whole: bool = True
    """False for an edit that only turns the answer into a known mistake."""

    @property
    def lines(self) -> set[tuple[str, int]]:
        return {(edit.spot.definition.name, edit.line) for edit in self.edits}


def left_unused(sites: SiteMap, mend: Mend) -> set[str]:
    """An edit can pass by working the result out afresh. It shows by the variables that go unread."""
    scope, text = sites.scopes[mend.edits[0].spot.definition], sites.program.text
    before = Counter(name for slot in mend.version for name in _NAME.findall(text[slot.start : slot.end]))
    lost = before.keys() & scope.first_set.keys() - set(_NAME.findall(" ".join(mend.version.values())))
    return {name for name in lost if before[name] >= scope.reads[name] > 0}


def changes_what_is_never_read(sites: SiteMap, mend: Mend) -> bool:
    """One of a pair may only stop a line from raising, which the other has left with nothing to do."""
    written = Counter(_NAME.findall(" ".join(mend.version.values())))
    for edit in mend.edits if len(mend.edits) > 1 else ():
        match edit.spot.node:
            case ast.Assign([ast.Name(name)]) if written[name] <= 1:
                if not sites.scopes[edit.spot.definition].reads[name]:
                    return True
    return False


def cancels_itself(mend: Mend) -> bool:
    """One edit puts in a value, and the other only divides it out or takes it off again."""
    templates = [edit.splices[0].template for edit in mend.edits]
    return any(
        undoing in (f"({{0}} / {put_in})", f"({{0}} - {put_in})")
        for undoing, put_in in zip(templates, reversed(templates), strict=True)
    )


def lines_it_may_make_up_for(sites: SiteMap, edit: Edit) -> list[int]:
    """The later lines that work on this one's result, if the edit is of a sort that can suit it to them.

    Most edits undo something that is written. One that adds a step, stores the result somewhere else or
    under other names, or walks a list in another way may only fit a sound line to a slip further on, whose
    mend was not found.
    """
    template, spot = edit.splices[0].template, edit.spot
    adds_a_step = edit.kind is FaultKind.MISSING_STEP or (edit.kind, template) == (FaultKind.SIGN, "(-{0})")
    adds_a_step |= (edit.removes, template) == ("abs", "_np_.square")  # Squaring later would do as well.
    adds_a_step |= edit.kind is FaultKind.FUNCTION and edit.cost > _ANOTHER_VALUE_ALTOGETHER
    scope = sites.scopes[spot.definition]
    # To turn a ratio over is to turn the sign of its logarithm, and to exchange its largest and smallest.
    adds_a_step |= template == "({1} / {0})" and any(called_name(n).startswith("log") for n in scope.nodes)
    # The step may be there already, in a later variable that the result fails to use.
    is_work_unused = any(scope.first_set[name] > edit.line for name in scope.worked_out - scope.reads.keys())
    if isinstance(spot.node, ast.For) and template in _OTHER_WALKS:
        results = names_changed(spot.node.target)
    elif not spot.blocks and (adds_a_step or _is_an_entry_being_set(edit.node) or _is_unpacked(edit.node)):
        results = spot.changes
    else:
        return []
    reads = (
        site
        for site in sites.expressions
        if site.spot.definition is spot.definition
        and site.spot.node.lineno > edit.line
        and isinstance(site.node, ast.Name)
        and site.node.id in results
        and is_value(site)
        and (is_work_unused or not isinstance(site.above, ast.Return))
        and not (_is_an_entry_being_set(site.above) and site.above.value is site.node)
    )
    return sorted({site.node.lineno for site in reads})


def lines_it_may_correct(sites: SiteMap, edit: Edit) -> list[int]:
    """The earlier lines that set a variable, if the edit only adjusts it where it is used.

    `return D[:, 1:]` trims a table that was built too wide, and `n - p` for `n - p - 1` suits a `p` that
    counts one column too many.
    """
    if isinstance(edit.spot.node, ast.Return) and edit.spot.node.value is edit.node and edit.wraps:
        names = {edit.node.id} if isinstance(edit.node, ast.Name) else set()
    elif edit.kind is FaultKind.CONSTANT and edit.splices[0].template in _BY_ONE:
        here = Counter(node.id for node in ast.walk(edit.spot.node) if isinstance(node, ast.Name))
        reads = sites.scopes[edit.spot.definition].reads
        names = {name for name in variables_in(edit.node) if here[name] >= reads[name]}
    else:
        return []
    earlier = sites.program.spots[: sites.program.spots.index(edit.spot)]
    setting = (spot for spot in earlier if spot.definition is edit.spot.definition and not spot.blocks)
    return [spot.node.lineno for spot in setting if names.intersection(spot.changes)]


def follows_from(edit: Edit, partner: Edit) -> bool:
    """Is the edit needed only because its partner mends the other line in one way, and not in another?

    A loop is right to leave out the first entry if its start was meant to come from that entry. A line is
    right to read a variable until its partner stores the value under another name, or takes away the
    statement that prepared it.
    """
    if partner.kind is FaultKind.EXTRA_STEP and partner.node is partner.spot.node:
        was_prepared = partner.line < edit.line and set(partner.spot.changes) & set(variables_in(edit.node))
        return bool(was_prepared) and edit.kind in (FaultKind.INDEX, FaultKind.MISSING_STEP)
    template = edit.splices[0].template
    match edit.node, partner.node:
        case ast.Name(read, ast.Load()), ast.Name(stored, ast.Store()):
            return read == stored and template == partner.splices[0].template
    return (edit.kind, partner.kind) == (FaultKind.BOUND, FaultKind.START) and template in _FROM_THE_FIRST


def repeat_for_each_use(step: Edit, one: Edit, other: Edit) -> bool:
    """The same change wherever a variable is used is no plainer than one step where it is set."""
    uses = (e.line > step.line and set(step.spot.changes) & set(variables_in(e.node)) for e in (one, other))
    return one.splices[0].template == other.splices[0].template and all(uses)


def _is_an_entry_being_set(node: ast.AST) -> bool:
    return isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store)


def _is_unpacked(node: ast.AST) -> bool:
    return isinstance(node, ast.Tuple | ast.List) and isinstance(node.ctx, ast.Store)


def counterweights(sites: SiteMap, edit: Edit) -> Iterator[Edit]:
    """Steps on other lines that could do what the edit does, however much less common their omission is.

    A sign, a factor or a count can be put right wherever the value passes. `sse / sst` with a sum above
    and a mean below is mended on either line, and the results cannot tell which the learner meant.
    """
    for site in sites.expressions:
        is_elsewhere = site.spot.definition is edit.spot.definition and site.spot is not edit.spot
        # What a loop starts from or adds on each turn is no place for a step that is taken once.
        builds_up = isinstance(site.node, ast.Constant) or isinstance(site.above, ast.AugAssign)
        is_a_result = site.is_whole_value and is_value(site) and site.form.may_be(0, 1, 2)
        if is_elsewhere and is_a_result and not builds_up:
            yield from _steps_like(edit, site)


def where_it_is_read(sites: SiteMap, edit: Edit) -> list[Edit]:
    """Edits that together do the same where a variable is read, as this one does where it is set."""
    cost, template = edit.cost + AFTER_THE_EDIT, edit.splices[0].template
    match edit.spot.node, edit.node:
        case ast.Assign(), names if _is_unpacked(names):
            # An unpacking only gives names. If a single line uses them, either of the two may be the slip.
            text = sites.program.text
            first, *_, last = (text[span.start : span.end] for span in sorted(edit.splices[0].spans))
            texts, kind, most_lines = {first: last, last: first}, FaultKind.NAME, 1
        case ast.AugAssign(ast.Name(total), ast.Add(), term), _ if term is edit.node and edit.spot.loops:
            # To scale each term is to scale the total, wherever that is used.
            if not template.startswith(("({0} / ", "({0} * ")):
                return []
            texts, kind, most_lines = {total: template.format(total)}, edit.kind, 3
        case ast.Assign([ast.Name(count)]), ast.Constant(0) if template == "(1)":
            # To start a count from 1 is to add 1 where it is used.
            texts, kind, most_lines = {count: f"({count} + 1)"}, FaultKind.MISSING_STEP, 1
        case ast.Assign([ast.Name(vector)]), _ if re.search(r"\.(eye|identity|diag)\b", template):
            # To make a matrix in place of a vector is to put the vector on a diagonal where it is used.
            texts, kind, most_lines = {vector: f"_np_.diag({vector})"}, FaultKind.MISSING_STEP, 1
        case ast.Assign([ast.Name(root)], value), _ if value is edit.node and (edit.removes, template) == (
            "sqrt",
            "{0}",
        ):
            # To leave a root untaken is to square it where it is used.
            texts, kind, most_lines = {root: f"({root} ** 2)"}, FaultKind.MISSING_STEP, 1
        case _:
            return []
    reads: dict[Spot, dict[Site, str]] = defaultdict(dict)
    for site in sites.expressions:
        is_later = site.spot.definition is edit.spot.definition and site.spot.node.lineno > edit.line
        name = site.node.id if isinstance(site.node, ast.Name) and is_value(site) else ""
        is_built_on = name in site.spot.changes and (
            site.spot.loops or site.spot.blocks or _is_an_entry_being_set(site.above)
        )
        if is_later and name in texts and not is_built_on:
            reads[site.spot][site] = texts[name]
    edits = [renamed(next(iter(each)), cost, kind, each) for each in reads.values()]
    return edits if len(edits) <= most_lines else []


def in_the_other_base(sites: SiteMap, edit: Edit) -> list[Edit]:
    """To undo `log10` with a power of 10, in place of `exp`, is to take natural logarithms all along."""
    if called_name(edit.node) != "exp" or edit.kind is not FaultKind.FUNCTION:
        return []
    callees: dict[Spot, dict[Site, str]] = defaultdict(dict)
    for site in sites.expressions:
        if called_name(site.above) in ("log10", "log2") and site.above.func is site.node:
            callees[site.spot][site] = "_np_.log"
    cost = edit.cost + AFTER_THE_EDIT
    return [renamed(next(iter(each)), cost, edit.kind, each) for each in callees.values()]


def values_it_uses(sites: SiteMap, edit: Edit) -> list[Site]:
    """For each variable in what the edit changes, the value that an earlier line last gave it."""
    splice = edit.splices[0]
    names = [*variables_in(edit.node), *_NAME.findall(sites.program.text[splice.start : splice.end])]
    values: dict[str, Site | None] = {}
    for site in sites.statements[: sites.program.spots.index(edit.spot)]:
        if site.spot.definition is edit.spot.definition and not site.spot.blocks:
            is_plain = isinstance(site.node, ast.Assign) and isinstance(site.node.targets[0], ast.Name)
            for name in set(site.spot.changes).intersection(names):
                whole = (each for each in sites.expressions_of(site.spot) if each.node is site.node.value)
                values[name] = next(whole, None) if is_plain else None
    return list(dict.fromkeys(filter(None, values.values())))


def where_it_was_set(sites: SiteMap, edit: Edit) -> Iterator[list[Edit]]:
    """Ways to do the same on the earlier lines that this one takes its values from.

    `cov / (sx * sy)` is mended by one root, though the slip may be a variance for each of `sx` and `sy`.
    """
    cost, splice = edit.cost + AFTER_THE_EDIT, edit.splices[0]
    if edit.kind not in (FaultKind.MISSING_STEP, FaultKind.ORDER, *_OF_SHAPES):
        return
    values = values_it_uses(sites, edit)
    for one, other in combinations(values[-4:], 2):
        if edit.wraps:
            yield [each.wrapped(cost, splice.template, edit.kind) for each in (one, other)]
        # Only two lines that look alike are written in each other's place.
        elif edit.kind in (FaultKind.ORDER, FaultKind.OPERATOR) and type(one.node) is type(other.node):
            yield [a.becomes(cost, FaultKind.ORDER, "{0}", b.node) for a, b in ((one, other), (other, one))]
    for value in values if edit.kind in _OF_SHAPES else ():
        for axes, reshaped, kind in _RESHAPED:
            if axes == len(value.form.shape):
                yield [value.wrapped(cost, reshaped, kind)]


def _steps_like(edit: Edit, site: Site) -> Iterator[Edit]:
    def step(template: str, kind: FaultKind = FaultKind.MISSING_STEP) -> Edit:
        return site.wrapped(edit.cost + AFTER_THE_EDIT, template, kind)

    template = edit.splices[0].template
    match edit.node, template:
        case (ast.BinOp(op=ast.Sub()), "({1} - {0})") | (ast.UnaryOp(ast.USub()), "{0}"):
            if isinstance(site.node, ast.BinOp) and site.node.lineno > edit.line:
                yield step("-{0}", FaultKind.SIGN)
        case ast.BinOp(left, ast.Add() | ast.Sub(), right), _ if edit.kind is FaultKind.SIGN:
            # The term may be right where it stands, and be wanted once more further on.
            terms = (term.id for term in (left, right) if isinstance(term, ast.Name))
            for term in terms if site.node.lineno > edit.line else ():
                yield from (step(f"{{0}} {sign} {term}") for sign in "+-")
        case ast.BinOp(ast.Constant(1), ast.Sub()), "{0}":
            yield step("1 - {0}")
        case ast.Call(), _ if edit.removes == "sum" and template.endswith("mean"):
            averages = any(re.search("mean|var", called_name(node)) for node in ast.walk(site.node))
            scaled = "{0} * ?" if averages else "{0} / ?"
            yield from (step(scaled.replace("?", size)) for size in sizes(site))
        case (ast.Call(), "{0}") if edit.removes == "sqrt" and site.spot.changes:
            yield step("_np_.sqrt({0})")
        case (ast.BinOp(op=ast.Pow()), "{0}") if site.spot.changes:
            yield step("{0} ** 2")


def wiped_out(sites: SiteMap, rig: Rig, mend: Mend) -> Site | None:
    """The value that counted in the answer, and could be anything once the mend has added its step.

    Centring a result wipes out a wrong mean, and scaling it a wrong divisor. That value is then the fault.
    """
    added = [edit for edit in mend.edits if edit.kind is FaultKind.MISSING_STEP]
    # Only a step that measures its own subject, or limits it, can wipe anything out.
    if not any(re.search(r"mean|std|norm|clip|imum", edit.splices[0].template) for edit in added):
        return None
    scrambled = list(_scrambled(sites, mend, max(edit.line for edit in added)))[:_MOST_SCRAMBLED]
    versions = [version for _, _, version in scrambled]
    free = [scrambled[n] for n in rig.each(versions) if rig.is_right(rig.run(0)) and rig.share_passed() == 1]
    results = [rig.run(0) for _ in rig.each([{}, *(alone for _, alone, _ in free)])] if free else [None]
    counted = (
        site
        for (site, _, _), result in zip(free, results[1:], strict=False)
        if not isinstance(results[0], Crash) and not same(plain(result), plain(results[0]), 1e-9)
    )
    return next(counted, None)


def _scrambled(sites: SiteMap, mend: Mend, last_line: int) -> Iterator[tuple[Site, Version, Version]]:
    """Each value, the latest and largest first, with the versions that scramble it: alone, and mended."""
    program, scope = sites.program, sites.scopes[mend.edits[0].spot.definition]
    values = (
        site
        for site in sites.expressions
        if site.scope is scope
        and isinstance(site.node, ast.Call | ast.BinOp | ast.Subscript)
        and site.node.lineno <= last_line
        and site.form.sort in ("whole", "number", "array")
        and site.role in (None, FaultKind.START)
        and is_value(site)
    )
    for site in sorted(values, key=lambda site: -site.node.lineno):
        probe = site.wrapped(0, _SCRAMBLED)
        alone = program.slots_after(probe)
        beside = [edit for edit in mend.edits if any(each.slot in alone for each in edit.splices)]
        both = program.slots_after_both(beside[0], probe) if beside else alone
        if both and len(beside) < 2:
            yield site, alone, {**mend.version, **both}
