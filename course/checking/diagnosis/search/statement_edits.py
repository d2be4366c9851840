"""Edits of whole statements: how they assign, where they stand, and those that are missing."""

import ast
import re
from collections.abc import Iterator
from itertools import combinations, pairwise

from course.checking.diagnosis.faults import FaultKind as Kind
from course.checking.diagnosis.search.omissions import CENTRED
from course.checking.diagnosis.search.operator_edits import (
    MEANT,
    SYMBOLS,
    operator_kind,
    operator_span,
    subject_of,
)
from course.checking.diagnosis.search.program import Block, Edit, Slot, Span, Splice, Spot, called_name
from course.checking.diagnosis.search.sites import Site, is_value, sizes
from course.checking.diagnosis.search.surplus import statement_removal
from course.checking.source import LOOPS, names_changed, root_name, variables_in


def statement_edits(site: Site) -> Iterator[Edit]:
    if isinstance(site.node, ast.FunctionDef):
        yield from _of_a_function(site)
    if site.spot.slot is None or isinstance(site.spot.definition.node, ast.Lambda):
        return
    match site.node:
        case ast.Assign([_]):
            yield from _assignments(site)
            yield from _starts(site)
            yield from _sequels(site)
            yield from _overwritten_inputs(site)
        case ast.AugAssign():
            yield from _updates(site)
        case ast.Expr(ast.Constant()):
            return
        case ast.Expr():
            yield from _dropped_results(site)
        case ast.For() | ast.While():
            yield from _of_a_loop(site)
        case ast.If():
            yield from _of_a_branch(site)
        case ast.Break():
            yield site.becomes(2, Kind.COUNTER, "continue")
        case ast.Raise(ast.Call(kind) | (ast.Name() as kind)):
            for other in site.sites.errors:
                yield site.edit(2, Kind.RAISING, site.splice(site.span(kind), other))
    value = site.node.value if isinstance(site.node, ast.Expr | ast.Return) else None
    is_a_reply = called_name(value) == "print" or isinstance(site.node, ast.Return | ast.Pass)
    if value and called_name(value).endswith("Error"):
        yield site.becomes(0.5, Kind.RAISING, "raise {0}", value)
    elif is_a_reply and isinstance(getattr(site.spot.block.owner, "node", None), ast.If):
        yield from (site.becomes(1.5, Kind.RAISING, f"raise {error}") for error in site.sites.errors)
    yield from _renamings(site)
    yield from _habits(site)
    if removal := statement_removal(site):
        yield removal
        yield from _moves(site, removal.splices[0])


def _insertion(gap: Slot, template: str, *spans: Span) -> Splice:
    return Splice(gap, 0, 0, template, spans)


def _gap_before(spot: Spot, later: int = 0) -> Slot:
    return spot.block.gaps[spot.block.spots.index(spot) + later]


def _assignments(site: Site) -> Iterator[Edit]:
    (target,), value = site.node.targets, site.node.value
    if isinstance(target, ast.Tuple | ast.List):
        return
    name, in_loop = root_name(target), bool(site.spot.loops)
    if in_loop or name in site.names:
        kind = Kind.ACCUMULATION if in_loop else Kind.OPERATOR
        for cost, symbol in ((1, "+"), (2.2, "-"), (2.6, "*"), (3, "/")):
            yield site.becomes(cost + (not in_loop), kind, f"{{0}} = {{0}} {symbol} {{1}}", target, value)
        if isinstance(value, ast.UnaryOp) and (in_loop or re.search("=[-+]", site.text(site.node))):
            yield site.becomes(1, kind, "{0} = {0} + {1}", target, value)
    if in_loop and isinstance(target, ast.Name):
        yield site.becomes(2.2, Kind.ACCUMULATION, "{0}.append({1})", target, value)
        for template in ("{0} = {1} @ {0}", "{0} = {0} @ {1}", "{0} = {0} + [{1}]"):
            yield site.becomes(3, Kind.ACCUMULATION, template, target, value)
        yield from _stored_by_position(site, "=")
        yield from _lost_with_the_turn(site, name, value)
        yield from _never_fed_back(site, name)
    is_a_copy = in_loop and isinstance(target, ast.Name) and isinstance(value, ast.Name)
    if is_a_copy or (isinstance(target, ast.Subscript) and isinstance(value, ast.Subscript)):
        yield site.becomes(1.6, Kind.ORDER, "{1} = {0}", target, value)
    if isinstance(target, ast.Subscript) and in_loop:
        if isinstance(target.value, ast.Name):
            yield site.becomes(3, Kind.INDEX, "{0}.append({1})", target.value, value)
        if isinstance(target.slice, ast.Tuple) and len(target.slice.elts) == 2:
            mirrored = "{0} = {1}[{3},{2}] = {4}"
            yield site.becomes(
                3.4, Kind.MISSING_STEP, mirrored, target, target.value, *target.slice.elts, value
            )
    if isinstance(value, ast.Call) and called_name(value) in ("append", "sort", "reverse", "extend"):
        yield site.becomes(1.5, Kind.RESULT_DROPPED, "{0}", value)


def _starts(site: Site) -> Iterator[Edit]:
    """Whatever a variable was given before the loop that builds on it, a plain start may be needed."""
    (target,) = site.node.targets
    later = site.spot.block.spots[site.spot.block.spots.index(site.spot) + 1 :]
    changer = next((each for each in later if root_name(target) in each.changes), None)
    if not (isinstance(target, ast.Name) and changer and isinstance(changer.node, LOOPS)):
        return
    value = next((each for each in site.sites.expressions if each.node is site.node.value), None)
    if value is None or isinstance(value.node, ast.Constant):
        return
    if value.form.sort == "list":
        yield from (value.becomes(1.8, Kind.START, start) for start in ("[]", "(0)"))
    elif value.form.shape:
        yield value.wrapped(1.6, "_np_.zeros({0}.shape)", Kind.START)
        yield value.wrapped(2.4, "_np_.ones({0}.shape)", Kind.START)
        # In place of an oblong table, the identity may pass only because it is square.
        is_oblong = len(set(value.form.shape)) > 1
        yield value.wrapped(2.4, "_np_.eye(len({0}))", Kind.SHAPE if is_oblong else Kind.START)
    else:
        yield from (value.becomes(cost, Kind.START, start) for cost, start in ((1.8, "(0)"), (2.6, "(1)")))


def _sequels(site: Site) -> Iterator[Edit]:
    """A statement that should follow an assignment: the use of a divisor, or the intercept's exception."""
    (target,), scope = site.node.targets, site.scope
    if not isinstance(target, ast.Name):
        return
    name, form = target.id, scope.form(target.id)
    sequels: dict[str, float] = {}
    if form.sort == "number" and not scope.reads[name]:
        rows = [each for each in site.names if scope.form(each).sort == "whole"]
        for array in (each for each in site.names if len(scope.form(each).shape) == 2):
            sequels |= {f"{array}[{row}] = {array}[{row}] / {name}": 2.8 for row in rows}
    if form.sort == "array" and not site.spot.loops:
        if called_name(site.node.value) in ("mean", "ones", "full") and len(form.shape) == 1:
            sequels[f"{name}[0] = 0"] = 3
        elif len(form.shape) == 2 and re.search(r"eye|identity", site.text(site.node)):
            sequels[f"{name}[0,0] = 0"] = 3
    for statement, cost in sequels.items():
        yield site.edit(cost, Kind.MISSING_STEP, _insertion(_gap_before(site.spot, 1), statement))


def _overwritten_inputs(site: Site) -> Iterator[Edit]:
    """`x = x[rows]` in a loop, where every turn was meant to start from the whole input."""
    (target,) = site.node.targets
    parts = target.elts if isinstance(target, ast.Tuple) else [target]
    inputs = set(site.scope.parameters).intersection(variables_in(site.node.value))
    if site.spot.loops and all(isinstance(part, ast.Name) and part.id in inputs for part in parts):
        names, kept = site.span(target), f"_kept_{site.node.lineno}_"
        keeping = _insertion(_gap_before(site.spot.loops[0]), f"{kept} = {{0}}", names)
        yield site.edit(
            2.4, Kind.SHARED, keeping, _insertion(_gap_before(site.spot), f"{{0}} = {kept}", names)
        )


def _stored_by_position(site: Site, symbol: str) -> Iterator[Edit]:
    target = site.node.targets[0] if isinstance(site.node, ast.Assign) else site.node.target
    pairs = (f"{i},{j}" for i in site.counters for j in site.counters if i != j)
    for index in (*site.counters, *(f":,{counter}" for counter in site.counters), *pairs):
        yield site.becomes(2.6, Kind.INDEX, f"{{0}}[{index}] {symbol} {{1}}", target, site.node.value)


def _updates(site: Site) -> Iterator[Edit]:
    target, value, old = site.node.target, site.node.value, SYMBOLS.get(type(site.node.op), "+")
    counts = root_name(target) in site.counters and isinstance(target, ast.Name)
    for new, cost in MEANT.get(old, {}).items():
        if new != "**":
            kind = Kind.COUNTER if counts else operator_kind(old, new)
            # Subtracting every term is seldom what was meant, though it does turn the sign of a total.
            cost += 1.2 * (new == "-" and not counts and isinstance(target, ast.Name))
            yield site.becomes(cost, kind, f"{{0}} = {{0}} {new} {{1}}", target, value)
    yield site.becomes(2, Kind.ACCUMULATION if site.spot.loops else Kind.OPERATOR, "{0} = {1}", target, value)
    if isinstance(target, ast.Name) and site.scope.form(target.id).shape:
        # Fractions would not mend a change to the caller's own array.
        is_the_callers = target.id in site.scope.parameters and not any(
            isinstance(node, ast.Assign) and target.id in names_changed(node) for node in site.scope.nodes
        )
        kind = Kind.INTEGERS if site.sites.cannot_cast and not is_the_callers else Kind.SHARED
        yield site.becomes(1.6, kind, f"{{0}} = {{0}} {old} {{1}}", target, value)
        yield site.becomes(2.4, Kind.ACCUMULATION, "{0}.append({1})", target, value)
        yield from _stored_by_position(site, f"{old}=")
    yield from _lost_with_the_turn(site, root_name(target), value, old)
    if old == "@":
        yield site.becomes(1.6, Kind.ORDER, "{0} = {1} @ {0}", target, value)


def _dropped_results(site: Site) -> Iterator[Edit]:
    value = site.node.value
    if isinstance(value, ast.Call) and called_name(value) == "print":
        if value.args:
            yield site.becomes(1, Kind.RESULT_DROPPED, "return {0}", value.args[-1])
        return
    yield site.becomes(1.2, Kind.RESULT_DROPPED, "return {0}", value)
    mentioned = variables_in(value)
    for name in site.names:
        yield site.becomes(1 if name in mentioned else 2.5, Kind.RESULT_DROPPED, f"{name} = {{0}}", value)
        if site.spot.loops:
            yield site.becomes(2.5, Kind.RESULT_DROPPED, f"{name} += {{0}}", value)
    match value:
        case ast.Compare(ast.Name() | ast.Subscript() as target, [ast.Eq()], [new]):
            yield site.becomes(1, Kind.OPERATOR, "{0} = {1}", target, new)
        case ast.BinOp(ast.Subscript() as target):
            yield site.becomes(1, Kind.RESULT_DROPPED, "{0} = {1}", target, value)


def _of_a_function(site: Site) -> Iterator[Edit]:
    if not site.spot.blocks:
        return
    body, scope = site.spot.blocks[0], site.scope
    asked_for = list(site.sites.parameters)
    if scope.parameters != asked_for and sorted(scope.parameters) == sorted(asked_for):
        reordered = _insertion(body.gaps[0], f"{', '.join(asked_for)} = {', '.join(scope.parameters)}")
        yield site.edit(-1, Kind.ORDER, reordered)
    last = body.spots[-1]
    if not isinstance(last.node, ast.Return):
        for name in scope.first_set:
            yield Edit(
                1.5, Kind.RESULT_DROPPED, last, last.node, (_insertion(body.gaps[-1], f"return {name}"),)
            )
        for truth in (False, True):
            ending = _insertion(body.gaps[-1], f"return {truth}")
            yield Edit(2, Kind.MISSING_STEP, last, last.node, (ending,))
    averaged = {root_name(subject_of(site, n)) for n in scope.nodes if called_name(n) in ("mean", "sum")}
    for name in scope.parameters:
        if not scope.form(name).shape:
            continue
        simple = (
            spot
            for spot in site.sites.program.spots
            if spot.definition is scope.definition and not spot.blocks
        )
        if changer := next((spot for spot in simple if _changes_in_place(spot.node, name)), None):
            for cost, kind, copied in (
                (1.9, Kind.SHARED, "{}.copy()"),
                (2.1, Kind.INTEGERS, "{}.astype(float)"),
            ):
                copy = _insertion(body.gaps[0], f"{name} = {copied.format(name)}")
                yield Edit(cost, kind, changer, changer.node, (copy,))
        user = next(
            (
                each
                for each in site.sites.expressions
                if each.scope is scope
                and getattr(each.node, "id", "") == name
                and called_name(each.above) != "len"
            ),
            None,
        )
        # Centring an input first would hide a slip in the mean that the learner takes of it.
        if user and name not in averaged:
            centring = _insertion(body.gaps[0], f"{name} = {CENTRED.format(name)}")
            yield Edit(3.9, Kind.MISSING_STEP, user.spot, user.node, (centring,))


def _changes_in_place(node: ast.stmt, name: str) -> bool:
    match node:
        case ast.Assign([ast.Name()], ast.Call(ast.Attribute(ast.Name(owner), "pop"))):
            return owner == name
        case ast.Assign([ast.Name()]):
            return False
    return name in names_changed(node)


def _of_a_loop(site: Site) -> Iterator[Edit]:
    node, spot, scope = site.node, site.spot, site.scope
    body, earlier = spot.blocks[0], spot.block.spots[: spot.block.spots.index(spot)]
    started: dict[str, bool] = {}
    for each in earlier:
        started |= dict.fromkeys(each.changes, not each.blocks)
    for name in names_changed(*node.body):
        # A start that is there already has edits of its own, and a second one would only hide it.
        if name not in scope.built_up or started.get(name):
            continue
        user = next(each for each in body.spots if name in each.changes)
        while user.blocks and (inner := [each for each in user.blocks[0].spots if name in each.changes]):
            user = inner[0]
        unset = name not in site.names
        for cost, start in ((1, "0"), (1.5, "[]"), (2, "1")):
            insertion = _insertion(_gap_before(spot), f"{name} = {start}")
            yield Edit(cost + (0 if unset else 1.6), Kind.START, user, user.node, (insertion,))
    if isinstance(node, ast.While):
        tested = [name for name in variables_in(node.test) if name in scope.first_set]
        # A step that is there already has edits of its own, and moving the other end would only hide it.
        stepped = any(isinstance(n, ast.AugAssign) and root_name(n.target) in tested for n in node.body)
        for name in () if stepped else tested:
            for step in ("+= 1", "-= 1"):
                cost = 3 if name in names_changed(*node.body) else 0.5
                yield site.edit(cost, Kind.COUNTER, _insertion(body.gaps[-1], f"{name} {step}"))
    else:
        yield from _in_step_with_the_outer_loop(site)
        for counter in names_changed(node.target):
            for other in (size for size in sizes(site) if size.isidentifier()):
                skip = _insertion(body.gaps[0], f"if {counter} == {other}: continue")
                yield site.edit(3, Kind.MISSING_STEP, skip)


def _in_step_with_the_outer_loop(site: Site) -> Iterator[Edit]:
    """Two nested loops visit every pair, where one loop over both was meant."""
    over = site.span(site.node.iter)
    for outer in site.spot.loops[:1]:
        beginning = _insertion(_gap_before(outer), "_inner_ = iter({0})", over)
        yield site.edit(2.2, Kind.BOUND, site.splice(over, "[next(_inner_)]"), beginning)


def _lost_with_the_turn(site: Site, name: str, value: ast.AST, symbol: str = "") -> Iterator[Edit]:
    """`for v in x: v = v / 2` leaves `x` as it was."""
    for loop in site.spot.loops[:1]:
        match loop.node:
            case ast.For(ast.Name(counter), ast.Name(source)) if counter == name:
                kept = f"_new_.append({f'{name} {symbol} ' * bool(symbol)}{{0}})"
                yield site.edit(
                    1.2,
                    Kind.RESULT_DROPPED,
                    site.splice(site.span(site.node), kept, site.span(value)),
                    _insertion(_gap_before(loop), "_new_ = []"),
                    _insertion(_gap_before(loop, 1), f"{source} = _np_.array(_new_)"),
                )


def _never_fed_back(site: Site, name: str) -> Iterator[Edit]:
    """`new_b = b - step` starts from the same `b` on every turn."""
    scope, loop = site.scope, site.spot.loops[0]
    body = loop.blocks[0]
    if [each for each in body.spots if name in each.changes][-1:] != [site.spot]:
        return
    for old in site.names:
        is_read = any(old in variables_in(each.node) for each in body.spots)
        if is_read and old not in (*scope.built_up, *scope.counters) and scope.form(old) == scope.form(name):
            start, carry = _insertion(_gap_before(loop), f"{name} = {old}"), f"{old} = {name}"
            yield site.edit(3.3, Kind.ACCUMULATION, _insertion(body.gaps[-1], carry), start)


def _of_a_branch(site: Site) -> Iterator[Edit]:
    """A test that is not needed, and a record that is tested and never brought up to date."""
    test, body = site.node.test, site.spot.blocks[0]
    cost = 0.9 if len(body.spots) == 1 and not site.node.orelse else 3
    yield site.edit(cost, Kind.COMPARISON, site.splice(site.span(test), "True"))

    def added(cost: float, template: str, *spans: Span) -> Edit:
        last = body.spots[-1]
        return Edit(cost, Kind.MISSING_STEP, last, last.node, (_insertion(body.gaps[-1], template, *spans),))

    if site.spot.loops:
        yield added(2.8, "break")
    if isinstance(test, ast.Compare) and site.spot.loops:
        for record, value in ((test.left, test.comparators[0]), (test.comparators[0], test.left)):
            if isinstance(record, ast.Name):
                yield added(2, f"{record.id} = {{0}}", site.span(value))
        for name in site.names:
            if site.scope.form(name).sort == "whole" and name not in site.counters:
                for counter in site.counters:
                    yield added(3, f"{name} = {counter}")


def _renamings(site: Site) -> Iterator[Edit]:
    """One wrong idea can show in several places on a line, as `x @ x` does for `y @ y`."""
    uses: dict[str, list[Site]] = {}
    for each in site.sites.expressions_of(site.spot):
        if isinstance(each.node, ast.Name) and each.node.id in each.names and is_value(each):
            uses.setdefault(each.node.id, []).append(each)
    form = site.scope.form
    for name, found in uses.items():
        for group in _runs(found):
            for other in group[0].names:
                is_unlike = len(form(other).shape) != len(form(name).shape)
                may_be_meant = other != name and (
                    not is_unlike or other.startswith(name) or not site.scope.reads[other]
                )
                if may_be_meant and not any(each.in_exponent for each in group):
                    cost = 2.6 - 1.2 * (not site.scope.reads[other]) + 0.3 * is_unlike
                    yield renamed(site, cost, group[0].kind_of_a_wrong_name, dict.fromkeys(group, other))
            if form(name).shape:
                centred = f"({CENTRED.format(name)})"
                yield renamed(site, 3.3, Kind.MISSING_STEP, dict.fromkeys(group, centred))
    yield from _wholes_for_parts(site, uses)
    yield from _other_data(site, uses)
    for first, second in combinations(uses, 2):
        both = dict.fromkeys(uses[first], second) | dict.fromkeys(uses[second], first)
        if form(first).sort == form(second).sort and not any(each.in_exponent for each in both):
            indices = all(each.role is Kind.INDEX for each in both)
            # `x @ y / (y @ y)` has a `y` too many, and no other order would change that.
            kind = Kind.ORDER if len(uses[first]) == len(uses[second]) else Kind.NAME
            yield renamed(site, 2.4, Kind.INDEX if indices else kind, both)


def _wholes_for_parts(site: Site, uses: dict[str, list[Site]]) -> Iterator[Edit]:
    """`X` and `y` where the rows that were picked from each were meant. One alone would not fit."""
    scope, meant = site.scope, {}
    for node in scope.nodes:
        match node:
            case ast.Assign([ast.Name(part)], value) if node.lineno < site.node.lineno:
                whole = next((name for name in variables_in(value) if scope.form(name).shape), "")
                if whole in uses and len(scope.form(part).shape) == len(scope.form(whole).shape):
                    meant[whole] = part
            case ast.For(ast.Tuple(parts), ast.Call(ast.Name("zip"), wholes)) | ast.comprehension(
                ast.Tuple(parts), ast.Call(ast.Name("zip"), wholes)
            ):
                pairs = zip(map(ast.unparse, wholes), map(ast.unparse, parts), strict=False)
                meant |= {
                    whole: part for whole, part in pairs if whole in uses and part in uses[whole][-1].counters
                }
    for pair in combinations(meant, 2):
        yield renamed(site, 2.4, Kind.NAME, {each: meant[name] for name in pair for each in uses[name]})


def _other_data(site: Site, uses: dict[str, list[Site]]) -> Iterator[Edit]:
    """`X_new` and `y_new` for `X` and `y`, or the other way round."""
    for first, second in combinations(uses, 2):
        for one in site.names:
            other = one.replace(first, second, 1) if first in one else ""
            if one in first and one != first:
                other = second.replace(first.replace(one, "", 1), "", 1)
            if one != first and other != second and other in site.names:
                meant = dict.fromkeys(uses[first], one) | dict.fromkeys(uses[second], other)
                yield renamed(site, 2.4, Kind.NAME, meant)


def _habits(site: Site) -> Iterator[Edit]:
    """A wrong idea, followed all along a line: `*` for `@`, positions from 1, or the other axis."""
    found = site.sites.expressions_of(site.spot)
    for old, new in (("*", "@"), ("^", "**")):
        steps = (each.node for each in found if isinstance(each.node, ast.BinOp))
        tokens = [operator_span(site, n.left, n.right, old) for n in steps if SYMBOLS.get(type(n.op)) == old]
        if len(tokens) > 2:
            yield site.edit(2, Kind.OPERATOR, _replacing(site, dict.fromkeys(tokens, new)))
    indices = [each for each in found if each.role is Kind.INDEX and isinstance(each.node, ast.Constant)]
    if len(indices) > 2:
        lowered = {site.span(each.node): f"{each.text(each.node)}-1" for each in indices}
        yield site.edit(2, Kind.INDEX, _replacing(site, lowered))
    axes = [each for each in found if each.role is Kind.AXIS and isinstance(each.node, ast.Constant)]
    if len(axes) > 1:
        turned = {site.span(each.node): f"1-{each.text(each.node)}" for each in axes}
        yield site.edit(1.2, Kind.AXIS, _replacing(site, turned))


def _runs(uses: list[Site]) -> Iterator[list[Site]]:
    """All of them, and each two that follow one another."""
    if len(uses) > 1:
        yield uses
    if len(uses) > 2:
        yield from (uses[i : i + 2] for i in range(len(uses) - 1))


def renamed(site: Site, cost: float, kind: Kind, names: dict[Site, str]) -> Edit:
    splice = _replacing(site, {site.span(each.node): text for each, text in names.items()})
    return Edit(cost, kind, site.spot, next(iter(names)).node, (splice,))


def _replacing(site: Site, texts: dict[Span, str]) -> Splice:
    spans = sorted(texts)
    between = [Span(first.end, second.start) for first, second in pairwise(spans)]
    template = "".join(f"{texts[span]}{{{i}}}" for i, span in enumerate(spans[:-1])) + texts[spans[-1]]
    return site.splice(Span(spans[0].start, spans[-1].end), template, *between)


def _moves(site: Site, removal: Splice) -> Iterator[Edit]:
    spot, node = site.spot, site.node
    for cost, gap, block, passed in _destinations(spot):
        if isinstance(node, ast.Break | ast.Continue) and not _in_a_loop(block):
            continue
        moved = _insertion(gap, ast.unparse(node)) if spot.blocks else _insertion(gap, "{0}", site.span(node))
        edit = site.edit(cost + bool(spot.blocks), Kind.PLACE, removal, moved)
        yield edit._replace(moves_past=passed.node.lineno)


def _in_a_loop(block: Block) -> bool:
    return bool(block.owner and (isinstance(block.owner.node, LOOPS) or block.owner.loops))


def _destinations(spot: Spot) -> Iterator[tuple[float, Slot, Block, Spot]]:
    """Out of the blocks around it, into those beside it, and past its neighbours."""
    block = spot.block
    position = block.spots.index(spot)
    from_the_end = len(block.spots) - 1 - position
    owner, depth = block.owner, 0
    while owner and not isinstance(owner.node, ast.FunctionDef):
        yield 1 + 0.5 * depth + min(from_the_end, 1.5), _gap_before(owner, 1), owner.block, owner
        yield 1.2 + 0.5 * depth + min(position, 1.5), _gap_before(owner), owner.block, owner
        owner, depth = owner.block.owner, depth + 1
    for other_position, other in enumerate(block.spots):
        distance = abs(other_position - position)
        if not 0 < distance < 4:
            continue
        later = other_position > position
        if not isinstance(spot.node, ast.Return):
            yield 2.2 + 0.4 * distance, _gap_before(other, later), block, other
        cost = 0.9 + 0.4 * distance
        while other.blocks and not isinstance(other.node, ast.FunctionDef):
            inner = other.blocks[0]
            yield cost, inner.gaps[0 if later else -1], inner, other
            yield cost + 1.5, inner.gaps[-1 if later else 0], inner, other
            other, cost = inner.spots[0 if later else -1], cost + 0.4
