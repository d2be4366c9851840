"""The box in which a verdict, a hint or a solution is shown."""

import re
from dataclasses import dataclass
from html import escape
from typing import Literal

Tone = Literal["right", "wrong", "waiting", "hint"]

# Text keeps the page's own colour over a faint tint, so it is legible in light and dark themes alike.
_TINTS = {"right": "46,160,67", "wrong": "218,84,46", "waiting": "128,128,128", "hint": "56,139,253"}


@dataclass(frozen=True, repr=False)
class Note:
    """A hint or a word of advice, as the value of a cell."""

    title: str
    steps: tuple[str, ...]

    def __repr__(self) -> str:
        return "\n  ".join([self.title, *self.steps])

    def _repr_html_(self) -> str:
        return card("hint", self.title, "".join(map(paragraph, self.steps)))


def card(tone: Tone, title: str, body: str = "") -> str:
    """`title` is text, and `body` is HTML."""
    tint = _TINTS[tone]
    style = (
        f"border-left:4px solid rgb({tint});background-color:rgba({tint},0.1);"
        "padding:8px 14px;margin:2px 0;line-height:1.5;max-width:860px"
    )
    return f'<div class="ols-card ols-{tone}" style="{style}"><strong>{_text(title)}</strong>{body}</div>'


def paragraph(text: str) -> str:
    """Text in which `backticks` mark code."""
    marked = re.sub(r"`([^`]+)`", r"<code>\1</code>", _text(text))
    return f'<div style="margin-top:4px">{marked}</div>'


def listing(text: str) -> str:
    return marked_listing(escape(text))


def marked_listing(html: str) -> str:
    style = "margin:6px 0;padding:0;white-space:pre-wrap;word-break:normal;background-color:transparent"
    return f'<pre style="{style}">{html}</pre>'


def _text(text: str) -> str:
    # MathJax typesets what stands between two dollar signs, unless an element parts them.
    return escape(text).replace("$", "<span>$</span>")
