"""`practice`, as a learner calls it."""

import os
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from course import lessons
from course.checking.card import Note
from course.problems.catalog import families
from course.problems.family import Family
from course.workspace.folder import Workspace, WorkspaceError

FIRST_LESSON = "01-vectors"


def practice(*chosen: str | int) -> Note | None:
    """Show a card of fresh problems: `practice("03")` for one lesson's, or `practice()` for whatever is due.

    Name several lessons to mix them, as in `practice("02", "03")`.
    """
    if "NBGRADER_EXECUTION" in os.environ:
        return None
    if lacking := " ".join(name for name in ("anywidget", "fsrs") if find_spec(name) is None):
        return Note("Practice needs more", (f"Run `%pip install {lacking}` in a cell, then this one again.",))
    if not _lessons():
        return Note("No practice here", ("A quiz comes without it. Practise in one of the lessons.",))
    from course.problems.card import PracticeCard
    from course.problems.drill import Drill

    try:
        asked = {lessons.named(str(each), _lessons()) for each in chosen}
    except LookupError as error:
        return Note("No practice", (str(error),))
    workspace = _workspace()
    pools = _pools(asked, _begun(workspace))
    PracticeCard(Drill(next(iter(pools.values())), workspace), pools).show()
    return None


def _pools(asked: set[str], begun: set[str]) -> dict[str, list[Family]]:
    everything = asked | begun or {Path.cwd().name} & {*_lessons()} or {FIRST_LESSON}
    label = "This lesson" if len(asked) == 1 else "These lessons"
    pools = (
        {label: asked, "All my lessons": everything} if set() < asked < everything else {label: everything}
    )
    return {
        label: [family for family in families().values() if family.lesson in pool]
        for label, pool in pools.items()
    }


def _lessons() -> list[str]:
    return sorted({family.lesson for family in families().values()})


def _begun(workspace: Workspace) -> set[str]:
    """The lessons that the learner has practised or worked through."""
    from course.workspace.overview import survey
    from course.workspace.recall import recalls

    begun = set[str]()
    with suppress(WorkspaceError, OSError):  # A hand-out has no lessons to survey.
        begun |= {each.lesson for each in recalls(workspace)}
        begun |= {each.outline.name for each in survey(workspace).lessons if each.is_worked_through}
    return begun & {*_lessons()}


def _workspace() -> Workspace:
    """A hand-out is no workspace, and its lessons may be unpacked anywhere. They share one record."""
    if around := Workspace.around(Path.cwd()):
        return around
    from jupyter_core.paths import jupyter_data_dir

    return Workspace(Path(jupyter_data_dir(), "ols-course"))
