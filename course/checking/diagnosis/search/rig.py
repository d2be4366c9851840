"""Run edited versions of a program on the cases, and count the work."""

import bisect
import copy
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from types import CodeType
from typing import Any, NamedTuple

import numpy as np

from course.checking.answer import Case, StandIns, unchanged
from course.checking.compare import same
from course.checking.diagnosis.search.goal import SearchGoal
from course.checking.diagnosis.search.program import Program, Slot
from course.checking.diagnosis.search.unstoppable import POWER_NAMES, with_quick_powers
from course.checking.plain import as_numbers, holds_a_table, plain

_FILE = "<edited answer>"
_WORK_PER_RUN = 9
_WORK_PER_CHARACTER = 0.75
_WORK_PER_STAND_IN = 60
_LONGEST_RUN = 60_000
_TABLES_ARE_SLOWER = 60

Version = Mapping[Slot, str]


class Crash(NamedTuple):
    kinds: tuple[type, ...]
    position: int
    """How far down the program it happened."""


class _Spent(BaseException):
    """A run has used up its work, or has made something far too large."""


class Rig:
    def __init__(self, program: Program, goal: SearchGoal, stand_ins: StandIns) -> None:
        self.program, self.goal = program, goal
        self.work_left: float = goal.work
        self._names = program.surroundings.names
        self._names |= {"_call_": self._spend, "_turn_": self._turn, **POWER_NAMES}
        self._names |= {name: self._metered(function) for name, function in stand_ins.items()}
        self.pace = _TABLES_ARE_SLOWER if holds_a_table(goal.cases[0]) else 1
        is_endless = bool(goal.got.raised and goal.got.raised.ends_the_check)
        self._allowed = self._fuel = _LONGEST_RUN / (100 if is_endless else 3)
        self._largest = 2000
        self._answer: Callable[..., Any] = abs
        self._ends: list[int] = []
        self._order = list(range(1, len(goal.cases)))
        self._last = _last_number(goal.wanted[0].value)
        self._margin = goal.tolerance * _scale(goal.wanted[0].value)

    def unedited(self, version: Version) -> Any:
        """Run the learner's own code on the first case. Edits of it may take some times as much work."""
        result = next((self.run(0) for _ in self.each([version])), Crash((SyntaxError,), 0))
        self._allowed = min(self._allowed, 400 + 8 * (self._allowed - self._fuel))
        return result

    def each(self, versions: Sequence[Version]) -> Iterator[int]:
        """Put each version in place in turn, for as long as there is work left. Calls may be nested."""
        texts: dict[Slot, dict[str, int]] = {}
        for version in versions:
            for slot, text in version.items():
                known = texts.setdefault(slot, {})
                known.setdefault(text, len(known) + 1)
        source, ends = self.program.written({slot: list(known) for slot, known in texts.items()})
        self.work_left -= _WORK_PER_CHARACTER * (len(source) - source.count(" "))
        try:
            code = compile(with_quick_powers(source), _FILE, "exec", dont_inherit=True)
            self._load(code, ends)
        except Exception:  # One edit that is not Python must not cost the others their turn.
            half = len(versions) // 2
            if half and self.work_left > 0:
                yield from self.each(versions[:half])
                yield from (half + number for number in self.each(versions[half:]))
            return
        off = {slot.switch: 0 for slot in texts}
        for number, version in enumerate(versions):
            if self._ends is not ends:
                self._load(code, ends)
            self._names.update(off)
            for slot, text in version.items():
                self._names[slot.switch] = texts[slot][text]
            yield number
            if self.work_left <= 0:
                return

    def run(self, number: int) -> Any:
        """What the version that is in place returns for one case, or a `Crash`."""
        case = self.goal.cases[number]
        arguments = [_copy(item) for item in case]
        # The other cases are larger, and few versions get as far as them.
        allowed = self._fuel = min(self._allowed * (200 if number else 1), _LONGEST_RUN)
        self._largest = 1_000_000 if number else 2000 + 20 * sum(getattr(item, "size", 0) for item in case)
        try:
            result = self._answer(*arguments)
            if self.goal.keeps_inputs and not unchanged(case, arguments):
                result = Crash((), 0)
        except (Exception, _Spent, SystemExit) as error:
            result = Crash(type(error).__mro__, self._position(error))
        used = _WORK_PER_RUN + allowed - self._fuel + self.program.surroundings.refresh()
        self.work_left -= used * self.pace
        return result

    def is_right(self, result: Any, number: int = 0) -> bool:
        wanted = self.goal.wanted[number]
        if isinstance(result, Crash) or wanted.raised:
            kinds = [kind.__name__ for kind in result.kinds] if isinstance(result, Crash) else []
            return bool(wanted.raised and wanted.raised.kinds[0] in kinds)
        if self.goal.accepts:
            self.work_left -= 100
            return self.goal.accepts(plain(result), self.goal.cases[number])
        if number == 0 and self._last is not None:
            last = _last_number(result)
            if last is not None and abs(last - self._last) > self._margin:
                return False
        self.work_left -= 20
        if holds_a_table(result) and not wanted.is_table:
            return False
        return same(plain(result), wanted.value, self.goal.tolerance)

    def share_passed(self) -> float:
        """Of the other cases, up to the first that fails. That one is tried first from then on."""
        for passed, number in enumerate(self._order):
            if not self.is_right(self.run(number), number):
                self._order.insert(0, self._order.pop(passed))
                return passed / len(self._order)
        return 1

    def _load(self, code: CodeType, ends: list[int]) -> None:
        exec(code, self._names)
        self._answer, self._ends = self.program.surroundings.link(), ends

    def _spend(self, work: float) -> None:
        self._fuel -= work
        if self._fuel < 0:
            raise _Spent

    def _turn(self, work: float) -> None:
        """A loop can square a number or a size on each turn, and one such step can outlast any budget."""
        self._spend(work + 1)
        for value in sys._getframe(1).f_locals.values():
            kind = type(value)
            if kind is np.ndarray:
                if value.size > self._largest:
                    raise _Spent
            elif (kind is int and value.bit_length() > 200) or (kind is list and self._is_too_large(value)):
                raise _Spent

    def _is_too_large(self, items: Any) -> bool:
        """NumPy would fill the memory with a list that holds itself twice."""
        for _ in range(5):
            if type(items) is not list or not items:
                return False
            if len(items) > self._largest:
                return True
            items = items[-1]
        return True

    def _metered(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def metered(*arguments: Any, **named: Any) -> Any:
            self._spend(_WORK_PER_STAND_IN)
            return function(*arguments, **named)

        return metered

    def _position(self, error: BaseException) -> int:
        trace = error.__traceback__ and error.__traceback__.tb_next
        return bisect.bisect_left(self._ends, trace.tb_lineno or 0) if trace else 0


def _copy(item: Case) -> Any:
    if isinstance(item, list):
        return [_copy(each) for each in item]
    return item.copy() if isinstance(item, np.ndarray) else copy.deepcopy(item)


def _last_number(value: Any) -> float | None:
    """One number of a result, which is far quicker to compare than all of them."""
    for _ in range(3):
        if isinstance(value, list | tuple) and value:
            value = value[-1]
    if isinstance(value, np.ndarray) and value.size:
        value = value.item(-1)
    return value if isinstance(value, float) else None


def _scale(value: Any) -> float:
    if isinstance(value, tuple):
        return max(map(_scale, value), default=1)
    numbers = as_numbers(value)
    return np.inf if numbers is None else float(np.abs(np.nan_to_num(numbers)).max(initial=1))
