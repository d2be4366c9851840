"""Try the likeliest edits first, one at a time and then in pairs, until the work is used up."""

import ast
import heapq
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, combinations, islice, takewhile
from typing import Any, NamedTuple

from course.checking.diagnosis.faults import FaultKind
from course.checking.diagnosis.search.call_edits import other_helpers
from course.checking.diagnosis.search.doubts import (
    AFTER_THE_EDIT,
    Mend,
    cancels_itself,
    changes_what_is_never_read,
    counterweights,
    in_the_other_base,
    left_unused,
    repeat_for_each_use,
    where_it_is_read,
    where_it_was_set,
    wiped_out,
)
from course.checking.diagnosis.search.expression_edits import expression_edits
from course.checking.diagnosis.search.omissions import common_omissions, rare_omissions
from course.checking.diagnosis.search.program import Edit
from course.checking.diagnosis.search.promise import Promise
from course.checking.diagnosis.search.rig import Rig, Version
from course.checking.diagnosis.search.sites import SiteMap
from course.checking.diagnosis.search.statement_edits import statement_edits
from course.checking.diagnosis.search.surplus import steps_that_could_go, surplus_edits

_WORK_PER_EDIT = 9
_WORK_PER_RESULT = 30
_WORK_PER_PAIR = 5
_WORK_FOR_RIVALS = 50_000
_RIVAL_MARGIN = 0.8
"""A mend on other lines that costs no more than this above the best leaves the place in doubt."""
_RIVAL_MARGIN_IN_A_PAIR = 1.8
"""Wider, since a line that is held back for doubt leaves the other still to be marked."""
_OTHER_KIND_MARGIN = 1.3
"""An edit of another kind on the same line that costs no more than this above the best is tried too."""
_REMOVAL_MARGIN = 1.8
"""A removal on the same line that costs no more than this above the best is said first."""
_MOST_OF_OTHER_KINDS = 30
_LIKELY = 2.1
_RARE = 3.3
_BY_CHANCE = 8
"""Among so many pairs of unlikely edits, some pass though neither edit undoes a slip."""
# Many known mistakes leave work out, and so an edit that does could lead to one while mending nothing.
_MAY_LEAVE_WORK_OUT = {FaultKind.BOUND, FaultKind.PLACE, FaultKind.EXTRA_STEP, FaultKind.COMPARISON}
# Many differ from the right result by a factor, and on one small case another number can match it by chance.
_MAY_MATCH_BY_CHANCE = {*_MAY_LEAVE_WORK_OUT, FaultKind.CONSTANT}
_IN_ANOTHER_CELL = 1.5
_LEAVES_AN_INPUT_UNUSED = 2.5


class _Tried(NamedTuple):
    number: int
    mend: Mend
    as_first: float
    """Its cost, less for what it seems to mend and more for what it breaks."""
    as_second: float
    result: Any

    def could_stand_for(self, other: "_Tried") -> bool:
        """Is it worth trying in the other's place in a pair?"""
        dearer = self.mend.cost - other.mend.cost
        if dearer > _RIVAL_MARGIN_IN_A_PAIR:
            return False
        if self.mend.lines == other.mend.lines:
            return dearer <= 0
        if dearer <= _RIVAL_MARGIN:
            return True
        mine, theirs = (each.mend.edits[0].splices[0].template for each in (self, other))
        gist = Promise.gist(self.result)
        return mine == theirs or (gist is not None and gist == Promise.gist(other.result))


class Mending:
    def __init__(self, sites: SiteMap, rig: Rig, promise: Promise) -> None:
        self._sites, self._rig, self._promise = sites, rig, promise
        self._program = sites.program
        self._edits: list[Edit] = []
        self._tried: list[_Tried] = []
        self._halfway: list[Mend] = []
        self._covered_up: list[Mend] = []
        self._seen: set[tuple[Any, ...]] = set()
        self._pairs_seen: set[tuple[int, int]] = set()
        words = "|".join("@" if name == "@" else rf"\.{re.escape(name)}\b" for name in rig.goal.forbidden)
        self._forbidden = re.compile(words or "(?!)")

    def find(self) -> list[Mend]:
        """The likeliest mend, and then any on other lines that is about as likely."""
        sites, work = self._sites, self._rig.goal.work
        slips = chain(
            *map(statement_edits, sites.statements),
            *map(expression_edits, sites.expressions),
            *map(surplus_edits, sites.expressions),
            *map(common_omissions, sites.expressions),
        )
        rare = chain(*map(other_helpers, sites.expressions), *map(rare_omissions, sites.expressions))
        # Two common slips are likelier than one rare one, so a few pairs come before the rare edits.
        found = (
            self._singly(slips, work / 16)
            or self._in_pairs(self._rig.work_left - work / 8)
            or self._singly(rare, self._rig.work_left - work / 3)
            or self._covered_up[:1]
            or self._in_pairs(0)
            or (self._halfway if len({mend.edits[0].line for mend in self._halfway}) == 1 else [])
        )
        if found:
            best = min(found, key=lambda mend: mend.cost)
            is_unlikely = [edit.kind for edit in best.edits] == [FaultKind.MISSING_STEP] and best.cost > _RARE
            if is_unlikely and self._rig.work_left <= 0:
                return []  # No work is left to rule out a plainer cause.
            found = self._plainer_than(best) or found
        if not found:
            return []
        best = min(found, key=lambda mend: mend.cost)
        others = sorted([*found, *self._counterweighted(best)], key=lambda mend: mend.cost)
        limit = best.cost + (_RIVAL_MARGIN_IN_A_PAIR if len(best.edits) > 1 else _RIVAL_MARGIN)
        rivals = [mend for mend in others if mend.lines != best.lines and mend.cost <= limit]
        # On any line that may be shown, a removal is plainer than a step which only undoes the surplus one.
        rivals.sort(key=lambda mend: any(edit.kind is FaultKind.MISSING_STEP for edit in mend.edits))
        edits = tuple(self._with_its_rivals(best, edit) for edit in best.edits)
        return [best._replace(edits=edits), *rivals]

    def _singly(self, edits: Iterator[Edit], reserve: float) -> list[Mend]:
        rig = self._rig
        if rig.work_left <= max(reserve, 0):
            return []
        ranked = sorted(((self._cost(edit), edit) for edit in edits), key=lambda each: each[0])
        rig.work_left -= _WORK_PER_EDIT * len(ranked)
        self._edits += (edit for _, edit in ranked)
        found: list[Mend] = []

        def could_matter(cost: float, edit: Edit) -> bool:
            return not any(cost >= each.cost and edit.line == each.edits[0].line for each in found)

        likely = takewhile(lambda each: all(each[0] <= m.cost + _RIVAL_MARGIN for m in found), ranked)
        mends = (mend for each in likely if could_matter(*each) and (mend := self._new(*each)))
        for mend, result, share in self._trying(mends, 12, reserve):
            if share == 1:
                if not found:
                    self._keep_work_for_rivals(reserve)
                found += self._if_believable(mend)
            elif not found:
                first, second = self._promise.of(result, share)
                rig.work_left -= _WORK_PER_RESULT
                is_plain = mend.cost < _LIKELY and mend.edits[0].kind not in _MAY_MATCH_BY_CHANCE
                if is_plain and self._promise.is_a_known_mistake(result):
                    self._halfway += self._if_believable(mend._replace(is_whole=False))
                costs = mend.cost + first, mend.cost + second
                self._tried.append(_Tried(len(self._tried), mend, *costs, result))
        return found

    def _in_pairs(self, reserve: float) -> list[Mend]:
        pairs = self._pairs()
        likeliest_first = chain(islice(pairs, 10), self._twins(), pairs)
        for mend, _, share in self._trying(self._joined(likeliest_first), 30, reserve):
            if share == 1 and (found := self._if_believable(mend)):
                return found + self._with_one_edit_exchanged(mend)
        return []

    def _plainer_than(self, best: Mend) -> list[Mend]:
        """An added step, another target or a costly pair can make up for two plain slips elsewhere."""
        first = best.edits[0]
        overwrites = isinstance(getattr(first.node, "ctx", None), ast.Store)
        is_added = (first.kind is FaultKind.MISSING_STEP or overwrites) and best.cost > _LIKELY + 0.3
        limit = best.cost - _RIVAL_MARGIN if len(best.edits) > 1 else best.cost + 1 if is_added else 0
        plain = sorted((each for each in self._tried if each.mend.cost < limit), key=lambda e: e.mend.cost)
        pairs = [(a, b) for a, b in combinations(plain[:80], 2) if a.mend.cost + b.mend.cost < limit]
        pairs = [(a, b) for a, b in pairs if _may_be_plainer(a.mend, b.mend, best)]
        pairs.sort(key=lambda pair: pair[0].mend.cost + pair[1].mend.cost)
        reserve = self._rig.work_left - self._rig.goal.work / 16
        for mend, _, share in self._trying(self._joined(pairs), 200, reserve):
            if share == 1 and (found := self._if_believable(mend)) and found[0].cost < limit:
                return found + self._with_one_edit_exchanged(mend)
        return []

    def _with_one_edit_exchanged(self, pair: Mend) -> list[Mend]:
        """The first pair to be found need not be the likeliest, nor the only one."""
        self._keep_work_for_rivals()
        one, other = (next(each for each in self._tried if each.mend.edits[0] is edit) for edit in pair.edits)
        others = (
            (kept, each)
            for kept, dropped in ((one, other), (other, one))
            for each in self._tried
            if each.could_stand_for(dropped)
        )
        self._pairs_seen.clear()
        passing = [mend for mend, _, share in self._trying(self._joined(others), 400, 0) if share == 1]
        return [kept for mend in passing for kept in self._if_believable(mend)]

    def _counterweighted(self, best: Mend) -> list[Mend]:
        """The mend, with each of its edits in turn exchanged for a step elsewhere with the same effect."""
        mends = []
        for edit in best.edits if best.is_whole else ():
            kept = [each for each in best.edits if each is not edit]
            single_steps = ([step] for step in counterweights(self._sites, edit))
            removals = (
                [step._replace(cost=edit.cost + AFTER_THE_EDIT)]
                for step in self._removals
                if all(step.spot is not each.spot for each in best.edits)
            )
            earlier, later = where_it_was_set(self._sites, edit), where_it_is_read(self._sites, edit)
            logarithms = in_the_other_base(self._sites, edit)
            for steps in filter(None, (*removals, *single_steps, *earlier, later, logarithms)):
                if version := self._version_after(steps, next(iter(kept), None)):
                    mends.append(Mend(best.cost + steps[0].cost - edit.cost, (*kept, *steps), version))
        self._keep_work_for_rivals()
        return [mend for mend, _, share in self._trying(iter(mends), 40, 0) if share == 1]

    def _with_its_rivals(self, best: Mend, edit: Edit) -> Edit:
        """Edits of other kinds that pass in its place. `mean(a * b)` is mended by `@` as well as by `sum`."""
        if not best.is_whole:
            return edit
        others = (
            each
            for each in self._edits
            if each.spot is edit.spot
            and each.kind is not edit.kind
            and each.cost <= edit.cost + _OTHER_KIND_MARGIN
            and not self._is_forbidden(each)
        )
        removals = [each for each in self._removals if each.spot is edit.spot and each.kind is not edit.kind]
        removals.sort(key=lambda each: each.cost)
        # Only so many are tried, and those that change the same part are the likeliest to pass.
        nearest = sorted(others, key=lambda each: not _overlap(each, edit))[:_MOST_OF_OTHER_KINDS]
        rivals = self._passing_instead(best, edit, chain(removals, nearest))
        rivals.sort(key=lambda each: (each not in removals, each.cost))
        if edit.kind is FaultKind.EXTRA_STEP and edit.node is edit.spot.node:
            # To move it to where it does nothing is only another way to take it out.
            rivals = [each for each in rivals if each.kind is not FaultKind.PLACE]
        elif rivals and rivals[0] in removals and rivals[0].cost <= edit.cost + _REMOVAL_MARGIN:
            return rivals[0]._replace(rivals=(edit,))
        return edit._replace(rivals=tuple(rivals))

    @cached_property
    def _removals(self) -> list[Edit]:
        return list(steps_that_could_go(self._sites))

    def _passing_instead(self, best: Mend, edit: Edit, others: Iterable[Edit]) -> list[Edit]:
        partner = next((each for each in best.edits if each is not edit), None)
        mends = (
            Mend(other.cost, (other,), version)
            for other in islice(others, _MOST_OF_OTHER_KINDS)
            if (version := self._version_after([other], partner)) and version != best.version
        )
        return [
            mend.edits[0] for mend, _, share in self._trying(mends, _MOST_OF_OTHER_KINDS, 0) if share == 1
        ]

    def _is_forbidden(self, edit: Edit) -> bool:
        return any(self._forbidden.search(splice.template) for splice in edit.splices)

    def _keep_work_for_rivals(self, reserve: float = 0) -> None:
        """A line is not sure merely because the work ran out before the next was tried."""
        self._rig.work_left = max(self._rig.work_left, max(reserve, 0) + _WORK_FOR_RIVALS)

    def _version_after(self, steps: Sequence[Edit], other: Edit | None) -> Version | None:
        """The steps are on different lines, and the other edit may be on one of those."""
        version = self._program.slots_after(other) if other else {}
        for step in steps:
            alone = self._program.slots_after(step)
            if other is None or alone.keys().isdisjoint(version):
                version |= alone
            elif both := self._program.slots_after_both(other, step):
                version |= both
            else:
                return None
        return version

    def _trying(
        self, mends: Iterator[Mend], size: int, reserve: float
    ) -> Iterator[tuple[Mend, Any, float | None]]:
        """Each with its result on the first case and, if that is right, the share of the others it passes.

        Batches start small, since the likeliest edits mend most answers and compiling is most of the work.
        """
        rig = self._rig
        while rig.work_left > max(reserve, 0) and (batch := list(islice(mends, size))):
            for number in rig.each([mend.version for mend in batch]):
                result = rig.run(0)
                yield batch[number], result, rig.share_passed() if rig.is_right(result) else None
            size = min(size + size // 2, 600 // rig.pace)

    def _cost(self, edit: Edit) -> float:
        elsewhere = edit.spot.definition.cell != self._program.spots[0].definition.cell
        # Of two lines that would serve equally, the earlier is more often a right step towards the later.
        return edit.cost + _IN_ANOTHER_CELL * elsewhere - 0.01 * min(edit.line, 30)

    def _new(self, cost: float, edit: Edit) -> Mend | None:
        version = self._program.slots_after(edit)
        key = tuple(version.items())
        if key in self._seen or self._is_forbidden(edit):
            return None
        self._seen.add(key)
        return Mend(cost, (edit,), version)

    def _if_believable(self, mend: Mend) -> list[Mend]:
        scope, unused = self._sites.scopes[mend.edits[0].spot.definition], left_unused(self._sites, mend)
        takes_away = any(edit.kind is FaultKind.EXTRA_STEP for edit in mend.edits)
        if (unused & scope.worked_out and not takes_away) or cancels_itself(mend) or mend.cost > _BY_CHANCE:
            return []
        if changes_what_is_never_read(self._sites, mend):
            return []
        if mend.is_whole and (site := wiped_out(self._sites, self._rig, mend)):
            if len(mend.edits) == 1:
                blamed = site.wrapped(mend.cost, "{0}", site.role or FaultKind.QUANTITY)
                self._covered_up.append(mend._replace(edits=(blamed,)))
            return []
        spares_an_input = bool(unused & {*scope.parameters, *scope.counters})
        return [mend._replace(cost=mend.cost + _LEAVES_AN_INPUT_UNUSED * spares_an_input)]

    def _joined(self, pairs: Iterable[tuple[_Tried, _Tried]]) -> Iterator[Mend]:
        for first, second in pairs:
            self._rig.work_left -= _WORK_PER_PAIR
            key = (
                (first.number, second.number)
                if first.number < second.number
                else (second.number, first.number)
            )
            if first is second or key in self._pairs_seen:
                continue
            self._pairs_seen.add(key)
            one, other = first.mend, second.mend
            if one.version.keys().isdisjoint(other.version):
                yield Mend(one.cost + other.cost, one.edits + other.edits, {**one.version, **other.version})
            elif version := self._program.slots_after_both(*one.edits, *other.edits):
                yield Mend(one.cost + other.cost, one.edits + other.edits, version)

    def _twins(self) -> Iterator[tuple[_Tried, _Tried]]:
        """The same slip is often made twice, and mending one of the two may look like no progress."""
        alike: dict[tuple[Any, ...], list[_Tried]] = defaultdict(list)
        for each in self._tried:
            (edit,) = each.mend.edits
            if edit.kind is not FaultKind.MISSING_STEP or each.mend.cost < 3:
                alike[edit.kind, edit.cost, edit.splices[0].template].append(each)
        return islice((pair for group in alike.values() for pair in combinations(group[:5], 2)), 150)

    def _pairs(self) -> Iterator[tuple[_Tried, _Tried]]:
        firsts: Sequence[_Tried] = sorted(self._tried, key=lambda each: each.as_first)
        seconds = sorted(self._tried, key=lambda each: each.as_second)
        waiting = [(first.as_first + seconds[0].as_second, i, 0) for i, first in enumerate(firsts)]
        while waiting and self._rig.work_left > 0:
            _, i, j = waiting[0]
            if j + 1 < len(seconds):
                heapq.heapreplace(waiting, (firsts[i].as_first + seconds[j + 1].as_second, i, j + 1))
            else:
                heapq.heappop(waiting)
            yield firsts[i], seconds[j]


def _overlap(one: Edit, other: Edit) -> bool:
    first, second = one.splices[0], other.splices[0]
    return first.start <= second.end and second.start <= first.end


def _may_be_plainer(one: Mend, other: Mend, best: Mend) -> bool:
    """On the same line, two edits must be likelier than the one to be worth naming."""
    is_worth_naming = one.cost + other.cost < best.cost or one.lines | other.lines != best.lines
    return is_worth_naming and not repeat_for_each_use(best.edits[0], *one.edits, *other.edits)
