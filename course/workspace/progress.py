"""Which answers the learner has checked, and which of them passed, kept in their workspace."""

from __future__ import annotations

import json
import os
import time
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from course.files import once_free, replace_file
from course.notebooks.history import history
from course.notebooks.versions import same_code
from course.workspace.folder import NewerFormat, Workspace

if TYPE_CHECKING:
    from course.checking.verdict import Verdict

FORMAT = 2
KEPT_CHECKS = 20

# Where there is no workspace, or it is read-only, this kernel's memory is the only record.
_attempted_here: set[str] = set()


@dataclass(frozen=True)
class Check:
    """What became of one version of an answer."""

    answer: str | None
    """The cell that defined it; empty if no cell is known to have. None in format 1, which did not say."""
    passed: bool
    time: float
    deferred: bool = False
    """Its form was right, and the hand-out could tell no more."""

    def is_of(self, answer: str) -> bool:
        return self.answer is None or same_code(self.answer, answer)


def record(verdict: Verdict, answer: object) -> Verdict:
    """Remember a check. Gives the verdict back, with a word more if the workspace refused it."""
    if "NBGRADER_EXECUTION" in os.environ or verdict.state in ("not_attempted", "unknown"):
        return verdict
    _attempted_here.add(verdict.exercise)
    source = history.source_of(verdict.exercise, answer) or ""
    try:
        if workspace := Workspace.around(Path.cwd()):
            deferred = verdict.state == "deferred"
            add_check(workspace, verdict.exercise, source, passed=verdict.passed, deferred=deferred)
    except NewerFormat as error:
        return replace(verdict, advice=(*verdict.advice, f"This check was not recorded. {error}"))
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
        return replace(verdict, advice=(*verdict.advice, f"This check was not recorded. {cause}."))
    return verdict


def add_check(
    workspace: Workspace, exercise: str, answer: str, *, passed: bool, deferred: bool = False
) -> None:
    """Running an old check again is no new work, so it changes neither the time nor the learner's place."""
    checks = _read(workspace.progress(exercise))
    earlier = next((check for check in checks if check.is_of(answer)), None)
    if earlier is None or earlier.answer is None or (earlier.passed, earlier.deferred) != (passed, deferred):
        others = [check for check in checks if check is not earlier]
        _write(workspace, exercise, [Check(answer, passed, time.time(), deferred), *others])


def merge(workspace: Workspace, exercise: str, others: list[Check]) -> None:
    """Add the checks of another workspace. Of two on the same answer, the later counts."""
    ours, merged = _read(workspace.progress(exercise)), list[Check]()
    for check in sorted([*ours, *others], key=lambda check: -check.time):
        if check.answer is not None and not any(kept.is_of(check.answer) for kept in merged):
            merged.append(check)
    if merged and merged != ours:
        _write(workspace, exercise, merged)


def check_of(workspace: Workspace, exercise: str, answer: str) -> Check | None:
    return next((check for check in checks_of(workspace, exercise) if check.is_of(answer)), None)


def checks_of(workspace: Workspace, exercise: str) -> list[Check]:
    """The latest first."""
    try:
        return _read(workspace.progress(exercise))
    except OSError:
        return []


def _read(path: Path) -> list[Check]:
    """A damaged record counts as none, and is written again. One that will not open may be whole."""
    try:
        entry = json.loads(once_free(path, path.read_bytes))
        if entry["format"] > FORMAT:
            raise NewerFormat(path, entry["format"], FORMAT)
        if entry["format"] == 1:
            return [Check(None, entry["passed"] is True, float(entry["time"]))]
        return [
            Check(str(c["answer"]), c["passed"] is True, float(c["time"]), c.get("deferred") is True)
            for c in entry["checks"]
        ]
    except (FileNotFoundError, ValueError, LookupError, TypeError):
        return []


def refuse_newer(workspace: Workspace) -> None:
    """Raises NewerFormat if a later version of the course has worked here."""
    for path in sorted(workspace.progress("*").parent.glob("*.json")):
        checks_of(workspace, path.stem)


def migrate(workspace: Workspace, exercise: str, answer: str) -> None:
    checks = _read(workspace.progress(exercise))
    _write(workspace, exercise, [replace(check, answer=answer) for check in checks])


def awaits_migration(workspace: Workspace, exercise: str) -> bool:
    return any(check.answer is None for check in checks_of(workspace, exercise))


def was_attempted(exercise: str) -> bool:
    workspace = Workspace.around(Path.cwd())
    return exercise in _attempted_here or bool(workspace and workspace.progress(exercise).is_file())


def _write(workspace: Workspace, exercise: str, checks: list[Check]) -> None:
    """Each exercise has a file of its own, so the kernels of two lessons need no lock."""
    entry = {"format": FORMAT, "checks": [asdict(check) for check in checks[:KEPT_CHECKS]]}
    replace_file(workspace.progress(exercise), json.dumps(entry).encode())
