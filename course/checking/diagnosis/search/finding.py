"""Search an answer, and turn the mends that are found into the lines to mark."""

import ast
from collections.abc import Iterator, Sequence
from typing import Any

from course.checking.answer import StandIns
from course.checking.compare import same
from course.checking.diagnosis.faults import Certainty, FaultKind, Pointer
from course.checking.diagnosis.search.doubts import Mend, lines_it_may_make_up_for
from course.checking.diagnosis.search.goal import SearchGoal
from course.checking.diagnosis.search.mending import Mending
from course.checking.diagnosis.search.program import Edit, Program
from course.checking.diagnosis.search.promise import Promise
from course.checking.diagnosis.search.rig import Crash, Rig
from course.checking.diagnosis.search.sites import SiteMap
from course.checking.diagnosis.search.surroundings import Surroundings
from course.checking.plain import Opaque, plain
from course.checking.source import definition_of, functions_of, names_changed

MOST_EXPRESSIONS = 600
"""A longer answer is not searched."""
_COMMON = 1
_FAR_FETCHED = 4.4
_MOST_MARKED = 4


def find_faults(answer: object, goal: SearchGoal, stand_ins: StandIns) -> tuple[Pointer, ...]:
    """The lines of the likeliest edit, or pair of edits, with which the answer passes every case."""
    functions = functions_of(answer, leaving_out=stand_ins)
    definitions = [each for each in map(definition_of, functions) if each]
    if not definitions or definitions[0].function is not functions[0]:
        return ()
    program = Program(definitions, Surroundings(definitions, stand_ins), goal.settled)
    sites, rig = SiteMap(program, goal), Rig(program, goal, stand_ins)
    scope = sites.scopes[definitions[0]]
    # An answer that looks at none of its inputs has to be written, not mended.
    if len(sites.expressions) > MOST_EXPRESSIONS or not any(scope.reads[name] for name in scope.parameters):
        return ()
    with rig.numbers_checked():
        unedited = rig.unedited(sites.watched())
        if not _fails_as_the_answer_does(rig, unedited):
            return ()
        mends = Mending(sites, rig, Promise(goal, unedited)).find()
    return tuple(sorted(_pointers(sites, mends), key=lambda pointer: pointer.line)) if mends else ()


def _fails_as_the_answer_does(rig: Rig, result: Any) -> bool:
    """The copy lacks whatever could have side effects, and that may be where the fault is."""
    got = rig.goal.got
    if rig.is_right(result):
        return False
    if isinstance(result, Crash):
        kinds = {kind.__name__ for kind in result.kinds}
        if not kinds or "FloatingPointError" in kinds:
            return True
        return bool(got.raised and got.raised.kinds[0] in (*kinds, "EndlessLoop", "RecursionError"))
    # What `np.empty` holds differs from run to run.
    comparable = not isinstance(got.value, Opaque) and "empty" not in rig.program.text
    return not got.raised and (not comparable or same(plain(result), got.value, 1e-9))


def _pointers(sites: SiteMap, mends: Sequence[Mend]) -> list[Pointer]:
    """A line is marked as faulty only if every likely mend changes it, and not to suit a later line."""
    best, *rivals = mends

    def is_in(edit: Edit, mend: Mend) -> bool:
        return (edit.spot.definition.name, edit.line) in mend.lines

    def has_its_kind(edit: Edit, mend: Mend) -> bool:
        return any((each.line, each.kind) == (edit.line, edit.kind) for each in mend.edits)

    if sure := [edit for edit in best.edits if all(is_in(edit, rival) for rival in rivals)]:
        if len(sure) == 2 and len(best.lines) == 1 and _rewrite(*sure):
            return [_pointer(sites, sure[0]._replace(kind=FaultKind.QUANTITY, removes=""), Certainty.SURE)]
        if len(sure) == 2 and len(best.lines) == 1:
            # A rival that needs only one of the two edits on this line leaves the other in doubt.
            sure = [edit for edit in sure if all(has_its_kind(edit, rival) for rival in rivals)] or sure
        # A far-fetched edit can make up for a slip on another line, so only its likelier partner is shown.
        sure = [edit for edit in sure if edit.cost < _FAR_FETCHED] or sure
        if len(best.lines) == len(best.edits):
            firm = [edit for edit in sure if not lines_it_may_make_up_for(sites, edit)]
            if not firm:
                return _with_the_lines_that_follow(sites, best)
            sure = firm
        if len(sure) == len(best.edits) and best.is_whole:
            return [_pointer(sites, edit, Certainty.SURE) for edit in sure]
        return [_pointer(sites, edit, Certainty.NOT_ALONE) for edit in sure if not _is_an_afterthought(edit)]
    others = {e.line: e for mend in reversed(rivals) for e in mend.edits if not is_in(e, best)}
    likeliest = sorted(others.values(), key=lambda edit: edit.cost)
    either = (*best.edits, *likeliest[: _MOST_MARKED - len(best.edits)])
    one_will_do = all(mend.is_whole and len(mend.lines) == 1 for mend in mends)
    return [_pointer(sites, edit, Certainty.ONE_OF if one_will_do else Certainty.SOME_OF) for edit in either]


def _with_the_lines_that_follow(sites: SiteMap, mend: Mend) -> list[Pointer]:
    """No mend is known on those lines, so they have no kind of fault."""
    if len(mend.edits) > 1 or not mend.is_whole:
        return [_pointer(sites, edit, Certainty.SOME_OF) for edit in mend.edits]
    (edit,) = mend.edits
    lines = lines_it_may_make_up_for(sites, edit)[: _MOST_MARKED - 1]
    following = (Pointer(edit.spot.definition.name, line, None, Certainty.ONE_OF) for line in lines)
    return [_pointer(sites, edit, Certainty.ONE_OF), *following]


def _is_an_afterthought(edit: Edit) -> bool:
    """A step added to `return name` can make up for a slip on any line that went into the name."""
    is_handed_back = isinstance(edit.spot.node, ast.Return) and edit.spot.node.value is edit.node
    return is_handed_back and isinstance(edit.node, ast.Name) and edit.kind is FaultKind.MISSING_STEP


def _rewrite(first: Edit, second: Edit) -> bool:
    """Do the two edits together replace a part of their line, so that the kind of neither says much?"""
    exchange = any(
        one.kind is FaultKind.MISSING_STEP and _takes_away(other)
        for one, other in ((first, second), (second, first))
    )
    is_far = max(first.cost, second.cost) >= _FAR_FETCHED or (
        first.node is second.node and first.cost + second.cost >= 1.5 * _FAR_FETCHED
    )
    nested = first.node in ast.walk(second.node) or second.node in ast.walk(first.node)
    # One of the commonest slips is worth naming, whatever its partner makes up for.
    return nested and (exchange or (is_far and min(first.cost, second.cost) >= _COMMON))


def _takes_away(edit: Edit) -> bool:
    keeps_one_side = isinstance(edit.node, ast.BinOp) and edit.splices[0].template == "{0}"
    return keeps_one_side or edit.kind is FaultKind.EXTRA_STEP


def _pointer(sites: SiteMap, edit: Edit, certainty: Certainty) -> Pointer:
    nearer = tuple(_nearer(sites, edit))
    return Pointer(edit.spot.definition.name, edit.line, edit.kind, certainty, nearer, edit.removes)


def _nearer(sites: SiteMap, edit: Edit) -> Iterator[str]:
    if parts := [" ".join(part.split()) for part in _parts(sites, edit)]:
        yield from (f"Look at `{part}`." for part in parts[:-1])
        lacks = edit.kind is FaultKind.MISSING_STEP
        yield f"{'Something more has to happen to' if lacks else 'What has to change is'} `{parts[-1]}`."
        return
    if changed := names_changed(edit.node):
        yield f"Follow `{changed[-1]}`: print it after that line, and call your function on the case shown."
    if edit.moves_past:
        yield f"What has to change is where it stands in relation to line {edit.moves_past}."


def _parts(sites: SiteMap, edit: Edit) -> list[str]:
    """The text that the edit changes, after the next larger expression around that."""
    site = next((each for each in sites.expressions if each.node is edit.node), None)
    splice = edit.splices[0]
    if site is None or splice.slot is not site.spot.slot:
        return []
    changed = sites.program.text[splice.start : splice.end]
    while site and (changed not in site.text(site.node) or site.text(site.node) == changed):
        site = site.parent if site.parent and isinstance(site.parent.node, ast.expr | ast.keyword) else None
    return [site.text(site.node), changed] if site else [changed]
