"""Diagnose a result that is a tuple or a dictionary, one part at a time."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from course.checking.compare import same
from course.checking.diagnosis.findings import Diagnosis, Trial
from course.checking.diagnosis.general import diagnose
from course.checking.show import show_positions, show_words

Key = int | str


def pair_parts(got: Any, want: Any) -> dict[Key, tuple[Any, Any]]:
    """Each part of a result beside the wanted one. It is empty unless the two have the same parts."""
    if isinstance(want, dict) and isinstance(got, dict) and got.keys() == want.keys():
        return {key: (got[key], want[key]) for key in want}
    if isinstance(want, tuple) and isinstance(got, list | tuple | np.ndarray) and len(got) == len(want):
        return dict(enumerate(zip(got, want, strict=True)))
    return {}


def name_parts(keys: Sequence[Key]) -> str:
    """Such as "the first and third items", or "the value for `'slope'`"."""
    if positions := [key for key in keys if isinstance(key, int)]:
        return show_positions(positions, "item", "items")
    return f"the value{'s' * (len(keys) > 1)} for {show_words([f'`{key!r}`' for key in keys])}"


def say_right(subject: str, count: int) -> str:
    return f"{subject[0].upper()}{subject[1:]} {'is' if count == 1 else 'are'} right."


def diagnose_result(failures: Sequence[Trial], passes: Sequence[Trial], tolerance: float) -> Diagnosis | None:
    """The general diagnoses, on the wrong parts if some are always right, and else on the whole first."""
    paired = [pair_parts(trial.got.value, trial.want.value) for trial in failures]
    keys = list(paired[0])
    if not keys or any(list(parts) != keys for parts in paired):
        return diagnose(failures, passes)
    right = [key for key in keys if all(same(*parts[key], tolerance) for parts in paired)]
    wrong = [key for key in keys if key not in right]
    if not right and (whole := diagnose(failures, passes)):
        return whole
    if _misplaced(paired, wrong, tolerance):
        return Diagnosis(
            "parts_swapped", f"The numbers are right, but {name_parts(wrong)} have changed places."
        )
    found = {_diagnose_part(key, [*failures, *passes], tolerance) for key in wrong}
    if len(found) != 1 or (cause := found.pop()) is None:
        return diagnose(failures, passes) if right else None
    if not right:
        return cause
    sentence = f"As for {name_parts(wrong)}: {cause.sentence[0].lower()}{cause.sentence[1:]}"
    return Diagnosis(cause.name, f"{say_right(name_parts(right), len(right))} {sentence}")


def _misplaced(paired: Sequence[dict[Key, tuple[Any, Any]]], wrong: Sequence[Key], tolerance: float) -> bool:
    """Does every wanted part always stand in the place of another?"""

    def stands_at(wanted: Key, place: Key) -> bool:
        return all(same(parts[place][0], parts[wanted][1], tolerance) for parts in paired)

    return bool(wrong) and all(any(stands_at(wanted, place) for place in wrong) for wanted in wrong)


def _diagnose_part(key: Key, trials: Iterable[Trial], tolerance: float) -> Diagnosis | None:
    failures: list[Trial] = []
    passes: list[Trial] = []
    for trial in trials:
        if key in (parts := pair_parts(trial.got.value, trial.want.value)):
            got, want = parts[key]
            part = Trial(trial.case, replace(trial.got, value=got), replace(trial.want, value=want))
            (passes if same(got, want, tolerance) else failures).append(part)
    # The function has returned, so a part that is None does not show a missing `return`.
    if any(trial.got.value is None for trial in failures):
        return None
    return diagnose_result(failures, passes, tolerance)
