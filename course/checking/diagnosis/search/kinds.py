"""What an edit that passes shows about the kind of fault. It may pass without undoing the slip."""

import ast
import re

from course.checking.diagnosis.faults import EditEffect, FaultKind
from course.checking.diagnosis.search.program import Edit
from course.checking.diagnosis.search.sites import SiteMap

_RARE = 3
"""Of the edits that cost this much, about one in eight is not of the kind that the labelled answers give."""
# These can bend a line to the right result whatever its slip was.
_STAND_IN_FOR_OTHERS = {FaultKind.MISSING_STEP, FaultKind.QUANTITY}
_MARGIN_FOR_AN_ADDED_STEP = 0.75
# Their edits change no arithmetic, so they pass only if the trap is there.
_TRAPS = {FaultKind.SHARED, FaultKind.INTEGERS}
# A norm does the work of several calls, and any large number may serve where the largest is too small.
_LOOSE_EXCHANGE = re.compile(r"\w+ for .*norm|max for .*(sum|mean)")


def is_kind_sure(edit: Edit) -> bool:
    is_loose = edit.kind is FaultKind.FUNCTION and _LOOSE_EXCHANGE.match(
        f"{edit.removes} for {edit.splices[0].template}"
    )
    return not (other_kind(edit) or edit.cost >= _RARE or edit.kind in _STAND_IN_FOR_OTHERS or is_loose)


def other_kind(edit: Edit) -> FaultKind | None:
    """That of another edit which mends the same line, and is about as likely."""
    likely = (
        rival.kind
        for rival in edit.rivals
        if rival.kind not in _STAND_IN_FOR_OTHERS or rival.cost <= edit.cost + _MARGIN_FOR_AN_ADDED_STEP
    )
    return None if edit.kind in _TRAPS else next(likely, None)


def effect_of(sites: SiteMap, edit: Edit) -> EditEffect:
    template, scope = edit.splices[0].template, sites.scopes[edit.spot.definition]
    picks = template.endswith("]") and ".shape[" not in template
    match edit.kind, edit.node:
        case FaultKind.NAME, _ if {*scope.worked_out, *scope.built_up} & set(re.findall(r"\w+", template)):
            return EditEffect.REDIRECTS
        case (FaultKind.ORDER, ast.Call()) | (FaultKind.OPERATOR, ast.Expr()):
            return EditEffect.REDIRECTS
        case FaultKind.CONSTANT, ast.BinOp() if template == "{0}" and not edit.wraps:
            return EditEffect.REMOVES
        case FaultKind.SHARED, ast.expr() if isinstance(edit.spot.node, ast.Assign):
            return EditEffect.ADDS
        case FaultKind.SHARED, ast.Assign() if len(edit.splices) > 1:
            return EditEffect.RESTORES
        case FaultKind.INDEX | FaultKind.BOUND, node if picks and (edit.wraps or isinstance(node, ast.Name)):
            return EditEffect.ADDS
        case FaultKind.INDEX, ast.AugAssign(ast.Name()) if template.startswith("{0}["):
            return EditEffect.ADDS
        case FaultKind.INDEX, ast.Subscript() if template == "{0}":
            return EditEffect.REMOVES
        case FaultKind.AXIS, ast.Call() if "axis=" in template:
            return EditEffect.ADDS
        case FaultKind.FUNCTION, ast.BinOp():
            return EditEffect.ADDS
    return EditEffect.ALTERS
