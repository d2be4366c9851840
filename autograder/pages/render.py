"""Fill one of the templates, and show a stored verdict in it."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from autograder.gradebook.reading import CellMark
from autograder.listing import counted, points
from autograder.pages import markup
from autograder.store.results import Scored


def render(template: str, **values: Any) -> bytes:
    # A notebook's JSON can hold half of a surrogate pair, which UTF-8 cannot.
    return _environment().get_template(template).render(values).encode(errors="replace")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("autograder.pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {
        "markdown": markup.markdown,
        "python": markup.python,
        "picture": markup.picture,
        "shown_output": markup.shown_output,
        "points": points,
        "counted": counted,
    }
    return environment


def in_words(mistake: str) -> str:
    return mistake.replace("_", " ")


def is_overruled(cell: CellMark) -> bool:
    return (
        not cell.written and cell.auto_score is not None and cell.manual_score not in (None, cell.auto_score)
    )


def is_right(cell: CellMark, test: Scored | None) -> bool:
    """A person's mark has the last word. Work that nbgrader's own autograder scored has no verdicts."""
    if test and not is_overruled(cell):
        return test.passed
    return cell.score - (cell.extra_credit or 0) >= cell.max_score


def explanation(test: Scored) -> Markup:
    """What stands below the verdict's headline."""
    if test.statement:
        return markup.markdown(test.detail)
    if test.exhibit:
        return Markup('<div tabindex="0">{}</div>').format(Markup(markup.cleaned(test.exhibit)))
    return Markup("<pre>{}</pre>").format(markup.shortened(test.detail)) if test.detail else Markup()
