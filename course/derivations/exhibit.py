"""The lines that were read, numbered and marked, for a verdict."""

from collections.abc import Iterator
from html import escape

from course.derivations.cursor import MAX_LINE_LENGTH
from course.derivations.reviewing import Review, ReviewedLine
from course.derivations.typesetting import Typesetter

_CELL = "display:inline-block;vertical-align:middle"
_FORMULA = "font-family:Cambria,Georgia,serif;font-size:120%"
_FAINT = "opacity:0.7;font-size:90%"
_MARKS = {"given": " ", "step": "✓", "aside": "✓", "wrong": "✗"}
_NOTES = {"again": "the same as line 1", "aside": "side calculation", "remark": "remark, not checked"}


def numbered(review: Review) -> Iterator[tuple[int, ReviewedLine]]:
    """Only the lines that get a mark are counted."""
    number = 0
    for line in review.lines:
        number += line.role in _MARKS
        yield number, line


def _mark(number: int, line: ReviewedLine) -> str:
    return f"{number} {_MARKS[line.role]}" if line.role in _MARKS else "   "


def as_text(review: Review) -> str:
    return "\n".join(
        f"{_mark(number, line)} {line.source[:MAX_LINE_LENGTH]}"
        + (f"   ({_NOTES[line.role]})" if line.role in _NOTES else "")
        for number, line in numbered(review)
    )


def as_html(review: Review, typesetter: Typesetter, is_chain: bool) -> str:
    rows = []
    for number, line in numbered(review):
        is_link = (
            line.role in ("step", "wrong")
            and not isinstance(line.written, str)
            and len(line.written.args) == 1
        )
        sign = f'<span style="{_CELL};width:1.2em">{"=" if is_link else ""}</span>' if is_chain else ""
        note = (
            f'<span style="{_FAINT};margin-left:1.5em">({_NOTES[line.role]})</span>'
            if line.role in _NOTES
            else ""
        )
        rows.append(
            f'<div style="padding:3px 0"><span style="{_CELL};width:3.2em">{_mark(number, line)}</span>'
            f"{sign}{_shown(line, typesetter)}{note}</div>"
        )
    return f'<div class="ols-derivation" style="margin:6px 0">{"".join(rows)}</div>'


def _shown(line: ReviewedLine, typesetter: Typesetter) -> str:
    if not isinstance(line.written, str):
        return f'<span style="{_FORMULA}">{typesetter.html(line.written)}</span>'
    text = escape(line.written[:MAX_LINE_LENGTH])
    return f'<span style="{_FAINT}">{text}</span>' if line.role == "remark" else f"<code>{text}</code>"
