"""Search an answer, and turn the mends that are found into the lines to mark."""

import ast
from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import Any

from course.checking.answer import StandIns
from course.checking.compare import same
from course.checking.diagnosis.faults import MOST_MARKED, Certainty, FaultKind, Pointer
from course.checking.diagnosis.search.doubts import (
    Mend,
    follows_from,
    lines_it_may_correct,
    lines_it_may_make_up_for,
    values_it_uses,
)
from course.checking.diagnosis.search.goal import SearchGoal
from course.checking.diagnosis.search.kinds import effect_of, is_kind_sure, other_kind
from course.checking.diagnosis.search.mending import Mending
from course.checking.diagnosis.search.program import Edit, Program
from course.checking.diagnosis.search.promise import Promise
from course.checking.diagnosis.search.rig import Crash, Rig
from course.checking.diagnosis.search.sites import SiteMap
from course.checking.diagnosis.search.surroundings import Surroundings
from course.checking.diagnosis.search.unstoppable import finite_decompositions
from course.checking.plain import Opaque, plain
from course.checking.source import definition_of, functions_of, names_changed

MOST_EXPRESSIONS = 600
"""A longer answer is not searched."""
_COMMON = 1
_UNLIKELY = 3
_UNLIKELY_STEP = 4
_FAR_FETCHED = 4.4


def find_faults(answer: object, goal: SearchGoal, stand_ins: StandIns) -> tuple[Pointer, ...]:
    """The lines of the likeliest edit, or pair of edits, with which the answer passes every case."""
    functions = functions_of(answer, leaving_out=stand_ins)
    definitions = [each for each in map(definition_of, functions) if each]
    if not definitions or definitions[0].function is not functions[0]:
        return ()
    program = Program(definitions, Surroundings(definitions, stand_ins), goal.settled)
    sites, rig = SiteMap(program, goal), Rig(program, goal, stand_ins)
    scope = sites.scopes[definitions[0]]
    # An answer that uses no input and no helper has to be written, not mended.
    is_begun = any(scope.reads[name] for name in (*scope.parameters, *program.surroundings.helpers))
    if len(sites.expressions) > MOST_EXPRESSIONS or not is_begun:
        return ()
    with finite_decompositions():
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
        if not kinds:
            return True
        return bool(got.raised and got.raised.kinds[0] in (*kinds, "EndlessLoop", "RecursionError"))
    # What `np.empty` holds differs from run to run.
    comparable = not isinstance(got.value, Opaque) and "empty" not in rig.program.text
    return not got.raised and (not comparable or same(plain(result), got.value, 1e-9))


def _pointers(sites: SiteMap, mends: Sequence[Mend]) -> list[Pointer]:
    """A line is marked as faulty only if every likely mend changes it, and not to suit another line."""
    best, *rivals = mends

    def is_in(edit: Edit, mend: Mend) -> bool:
        return (edit.spot.definition.name, edit.line) in mend.lines

    if sure := [edit for edit in best.edits if all(is_in(edit, rival) for rival in rivals)]:
        if len(sure) == 2 and len(best.lines) == 1:
            if _rewrite(*sure):
                return _rewritten(sites, best)
            sure = _of_two_on_a_line(sure, rivals)
        # A far-fetched edit can make up for a slip on another line, so only its likelier partner is shown.
        sure = [edit for edit in sure if edit.cost < _FAR_FETCHED] or sure
        if not sure or not best.is_whole or _works_it_out_afresh(best):
            return [_pointer(sites, edit, Certainty.SOME_OF) for edit in best.edits]
        if len(sure) < len(best.edits) and all(map(_is_an_afterthought, sure)):
            return []
        firm = [edit for edit in sure if not _lines_it_may_suit(sites, edit)]
        firm = [edit for edit in firm if not any(follows_from(edit, other) for other in best.edits)]
        if not firm and len(best.lines) > 1:
            return [_pointer(sites, edit, Certainty.SOME_OF) for edit in best.edits]
        if not firm:
            return _probably(sites, sure[:1], _lines_it_may_suit(sites, sure[0]))
        if len(firm) == len(best.edits):
            return [_pointer(sites, edit, Certainty.SURE) for edit in firm]
        return [_pointer(sites, edit, Certainty.NOT_ALONE) for edit in firm]
    # Where one edit will do, a mend that is spread over earlier lines is no sign of a second fault.
    first = min(line for _, line in best.lines)
    spread = [m for m in rivals if len(best.edits) < len(m.edits) and max(e.line for e in m.edits) < first]
    rivals = [mend for mend in rivals if mend not in spread]
    others = {e.line: e for mend in reversed(rivals) for e in mend.edits if not is_in(e, best)}
    likeliest = sorted(others.values(), key=lambda edit: edit.cost)
    either = (*best.edits, *likeliest[: MOST_MARKED - len(best.edits)])
    if all(mend.is_whole and len(mend.lines) == 1 for mend in (best, *rivals)):
        return _probably(sites, either, [edit.line for mend in spread for edit in mend.edits])
    return [_pointer(sites, edit, Certainty.SOME_OF) for edit in either]


def _of_two_on_a_line(edits: list[Edit], rivals: Sequence[Mend]) -> list[Edit]:
    """A rival that needs only one of them leaves the other in doubt, as does a plainer partner."""

    def makes(mend: Mend, edit: Edit) -> bool:
        return any(each.node is edit.node and each.kind is edit.kind for each in mend.edits)

    needed = [edit for edit in edits if all(makes(rival, edit) for rival in rivals)]
    return [edit for edit in needed if edit.kind is not FaultKind.MISSING_STEP] or needed


def _works_it_out_afresh(mend: Mend) -> bool:
    """One edit adds a step, and the other is too unlikely a slip to be more than room made for it."""
    return any(
        step.kind is FaultKind.MISSING_STEP
        and other.cost >= (_UNLIKELY_STEP if other.kind is step.kind else _UNLIKELY)
        for step, other in permutations(mend.edits, 2)
    )


def _rewritten(sites: SiteMap, mend: Mend) -> list[Pointer]:
    """A part that is written anew can make up for a slip in a value that goes into it, or in a use of it."""
    rewrite = mend.edits[0]._replace(kind=FaultKind.QUANTITY, removes="", cost=mend.cost, rivals=())
    earlier = [value.node.lineno for edit in mend.edits for value in values_it_uses(sites, edit)]
    others = [*earlier, *(line for edit in mend.edits for line in lines_it_may_make_up_for(sites, edit))]
    return _probably(sites, [rewrite], others) if others else [_pointer(sites, rewrite, Certainty.SURE)]


def _lines_it_may_suit(sites: SiteMap, edit: Edit) -> list[int]:
    """Those on which the slip may be, though no mend was found there."""
    earlier = values_it_uses(sites, edit) if edit.cost >= _FAR_FETCHED else []
    around = [*lines_it_may_correct(sites, edit), *lines_it_may_make_up_for(sites, edit)]
    return [*(value.node.lineno for value in earlier), *around]


def _probably(sites: SiteMap, edits: Sequence[Edit], lines: Sequence[int]) -> list[Pointer]:
    """The other lines are less likely, and get no kind of fault."""
    others = [line for line in dict.fromkeys(lines) if all(edit.line != line for edit in edits)]
    kindless = (Pointer(edits[0].spot.definition.name, line, None, Certainty.ONE_OF) for line in others)
    return [*(_pointer(sites, edit, Certainty.ONE_OF) for edit in edits), *kindless][:MOST_MARKED]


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
    return (nested and exchange) or (is_far and min(first.cost, second.cost) >= _COMMON)


def _takes_away(edit: Edit) -> bool:
    keeps_one_side = isinstance(edit.node, ast.BinOp) and edit.splices[0].template == "{0}"
    return keeps_one_side or edit.kind is FaultKind.EXTRA_STEP


def _pointer(sites: SiteMap, edit: Edit, certainty: Certainty) -> Pointer:
    is_sure = is_kind_sure(edit)
    return Pointer(
        edit.spot.definition.name,
        edit.line,
        edit.kind,
        certainty,
        nearer=tuple(_nearer(sites, edit, is_sure and not certainty.is_in_doubt)),
        removes=edit.removes,
        effect=effect_of(sites, edit),
        is_kind_sure=is_sure,
        other_kind=other_kind(edit),
    )


def _nearer(sites: SiteMap, edit: Edit, is_sure: bool) -> Iterator[str]:
    if parts := [" ".join(part.split()) for part in _parts(sites, edit)]:
        yield from (f"Look at `{part}`." for part in parts[:-1])
        if edit.kind is FaultKind.MISSING_STEP:
            yield f"Something more {'has' if is_sure else 'may have'} to happen to `{parts[-1]}`."
        else:
            yield f"What {'has' if is_sure else 'may have'} to change is `{parts[-1]}`."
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
