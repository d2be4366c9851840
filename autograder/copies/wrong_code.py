"""The sign of the same unusual wrong code, under any names."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations

from autograder.copies.findings import Finding
from autograder.copies.likeness import Pieces, circles, rarity, tally
from autograder.copies.structure import ALIKE, ONE_SLIP, UNUSUAL, pieces
from autograder.copies.work import ClassWork, Work
from course.checking.diagnosis.faults import FaultKind

FEW = 4
"""More students than this with one wrong result have made a common mistake."""

_SLIPS = {kind.mistake for kind in FaultKind}


def wrong_alike(everyone: ClassWork) -> Iterator[Finding]:
    slips: dict[tuple[Work, Work], list[str]] = defaultdict(list)
    for name in everyone.model_code:
        for circle, is_rare, weight in _wrong_circles(everyone, name):
            verdict = circle[0].verdicts[name]
            is_slip = verdict.mistake in _SLIPS
            if not is_rare or (verdict.mistake and not is_slip):
                enough = 2 * UNUSUAL  # The mistake says nothing, so the code round it has to.
            else:
                enough = UNUSUAL if is_slip or not verdict.behaviour else ONE_SLIP
            if weight >= enough:
                yield Finding(name, "the same unusual wrong code", {w: w.shown(name) for w in circle})
            elif is_rare and (is_slip or (verdict.behaviour and not verdict.mistake)):
                one_a_party = {w.party: w for w in sorted(circle, key=lambda work: work.mark.student)}
                for pair in combinations(one_a_party.values(), 2):
                    slips[pair].append(name)
    # Anyone can make one slip. The same two, which hardly anyone else made, are worth a look.
    for pair, names in slips.items():
        for name in names if len(names) > 1 else ():
            yield Finding(name, "one of several rare slips that both made", {w: w.shown(name) for w in pair})


def _wrong_circles(everyone: ClassWork, name: str) -> Iterator[tuple[list[Work], bool, float]]:
    """Answers that are built alike and fail alike; whether few fail so; and how unusual their code is."""
    works = everyone.who_answered(name)
    usual = everyone.given_pieces | pieces(everyone.model_code[name])
    everywhere = tally(work.pieces[name] for work in works)
    by_result: dict[str | None, dict[Work, Pieces]] = defaultdict(dict)
    for work in works:
        if (verdict := work.verdicts.get(name)) and verdict.attempted and not verdict.passed:
            by_result[verdict.behaviour][work] = work.pieces[name]
    for wrong in by_result.values():
        is_rare = len({work.party for work in wrong}) <= FEW
        for circle in circles(wrong, ALIKE):
            if len(circle) > 1:
                yield circle, is_rare, _weight([wrong[work] - usual for work in circle], everywhere)


def _weight(circle: list[Pieces], everywhere: Counter[int]) -> float:
    inside = tally(circle)
    return rarity(everywhere[piece] - count for piece, count in inside.items() if count > len(circle) / 2)
