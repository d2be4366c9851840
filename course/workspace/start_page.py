"""The start page, and what its buttons do. It is asked through a server, or in the browser by a worker."""

import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from urllib.parse import parse_qsl

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from course import lessons
from course.files import replace_file
from course.workspace import reference, saved_work
from course.workspace.filling import released_lessons
from course.workspace.folder import Workspace, WorkspaceError
from course.workspace.outline import Track
from course.workspace.overview import Remedy, survey
from course.workspace.updating import take_renamed, take_up_newer, update_lesson

_LAB = Path(__file__).parent / "lab"
_TEMPLATES = Environment(loader=FileSystemLoader(_LAB), autoescape=True, undefined=StrictUndefined)


def render(workspace: Workspace) -> str:
    try:
        overview = survey(workspace)
    except (WorkspaceError, OSError) as error:
        return _TEMPLATES.from_string('<p class="ols-page">{{ error }}</p>').render(error=error)
    return _TEMPLATES.get_template("start.html").render(
        overview=overview,
        Track=Track,
        Remedy=Remedy,
        folder=None if sys.platform == "emscripten" else workspace.root,
        has_solutions=lessons.masters() is not None,
    )


def answer(workspace: Workspace, request: str, body: bytes) -> bytes:
    """`request` is a name in PAGES or ACTIONS, and its query. An action says what came of it."""
    name, _, query = request.partition("?")
    try:
        said = (
            PAGES[name](workspace)
            if name in PAGES
            else ACTIONS[name](workspace, dict(parse_qsl(query)), body)
        )
    except (WorkspaceError, OSError) as error:
        said = str(error)
    return said if isinstance(said, bytes) else said.encode()


def _apply_remedy(workspace: Workspace, query: Mapping[str, str], _body: bytes) -> str:
    if (released := released_lessons().get(query.get("lesson", ""))) is None:
        raise WorkspaceError("There is no such lesson.")
    apply = take_renamed if query.get("remedy") == Remedy.TAKE_RENAMED.name else update_lesson
    return str(apply(workspace, released))


def _provide_practice(workspace: Workspace, _query: Mapping[str, str], _body: bytes) -> str:
    if not (notebook := workspace.root / "practice.ipynb").exists():
        replace_file(notebook, (_LAB / "practice.json").read_bytes())
    return ""


PAGES: dict[str, Callable[[Workspace], str | bytes]] = {
    "start": render,
    "glossary": lambda _: reference.glossary(),
    "sheet": lambda _: reference.sheet(),
    "saved-work": saved_work.pack,
}
ACTIONS: dict[str, Callable[[Workspace, Mapping[str, str], bytes], str]] = {
    "remedy": _apply_remedy,
    "practice": _provide_practice,
    "take-up": lambda workspace, _query, _body: "\n".join(map(str, take_up_newer(workspace))),
    "bring-back": lambda workspace, _query, body: "\n".join(saved_work.bring_back(workspace, body)),
}
