"""Markdown, mathematics and code as HTML that runs nothing and fetches nothing, whoever wrote them."""

import re
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, Literal

import nh3
import pygments
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup, escape
from math_core import LatexError, LatexToMathML
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

from autograder.pages.formula_lines import breakable
from autograder.pages.pictures import BITMAPS, Bundle, Pictures, lifted, picture_name
from course.notebooks.read import joined

LONGEST_TEXT = 50_000
# The converter recurses in native code, where too deep a formula would end the process.
LONGEST_FORMULA = 2_000
# The parser searches the rest of the cell for the end of each one.
MOST_DISPLAYED_FORMULAS = 100

_ALWAYS_FITS = 25
_TEX = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True, max_expansions=0)
_TICKET = secrets.token_hex(8)
# Tags are matched whole, so that a ticket inside an attribute is left as it is.
_TAG_OR_TICKET = re.compile(rf'<(?:"[^"]*"|[^">])*>|{_TICKET}(\d+);')
_PYTHON, _SPANS = PythonLexer(), HtmlFormatter(nowrap=True)
# Enough for a verdict's card. None of these can name an address or move an element over another.
_STYLES = """background-color border-bottom border-left color display font-family font-size margin-top
    padding text-align vertical-align white-space width"""

Relative = Callable[[str], str | None]
"""Where a link with a relative address is to lead, if anywhere."""


def markdown(
    text: str, attachments: Pictures | None = None, *, html: bool = False, relative: Relative | None = None
) -> Markup:
    """Tags in `text` are shown as text, unless `html` lets the harmless ones through.

    `html` is for the instructor's own text. It also shows drawings in SVG, as images, in which nothing runs.
    """
    text, pictures = lifted(joined(text), attachments or {})
    text = shortened(text)
    if text.count("$$") > 2 * MOST_DISPLAYED_FORMULAS:
        return Markup("<pre>{}</pre>").format(text)
    # Formulas and pictures are made by us, so they wait outside while the rest is cleaned.
    held: list[str] = []
    environment = {
        "held": held,
        "pictures": pictures,
        "kinds": (*BITMAPS, "image/svg+xml") if html else BITMAPS,
    }
    page = cleaned(_parser(html).render(text, environment), relative)
    return Markup(_TAG_OR_TICKET.sub(lambda match: held[int(match[1])] if match[1] else match[0], page))


def cleaned(html: str, relative: Relative | None = None) -> str:
    return _cleaner(relative).clean(html) if relative else _WITHOUT_RELATIVE_LINKS.clean(html)


def _cleaner(relative: Relative | Literal["deny"]) -> nh3.Cleaner:
    spans = {"colspan", "rowspan"}
    return nh3.Cleaner(
        tags=nh3.ALLOWED_TAGS - {"img", "map", "area"},
        attributes={"a": {"href"}, "ol": {"start"}, "td": spans, "th": spans, "*": {"style"}},
        allowed_classes={"div": {"ols-matrix", "ols-still"}},
        # On a phone it may scroll, which a keyboard can do only with something to focus on.
        set_tag_attribute_values={"table": {"tabindex": "0"}, "pre": {"tabindex": "0"}},
        filter_style_properties={*_STYLES.split()},
        url_relative=relative,
        url_schemes={"http", "https", "mailto"},
    )


# In Formgrader one could open a page that the student handed in.
_WITHOUT_RELATIVE_LINKS = _cleaner("deny")


@lru_cache(maxsize=512)
def python(source: str) -> Markup:
    return Markup(pygments.highlight(shortened(source), _PYTHON, _SPANS))


def picture(
    bundle: Bundle, description: str = "", kinds: Sequence[str] = BITMAPS, width: int | None = None
) -> Markup:
    """The picture in an output or an attachment, or nothing if there is none."""
    for kind in kinds:
        if kind in bundle:
            size = Markup(' width="{}"').format(width) if width else ""
            return Markup('<img src="data:{};base64,{}" alt="{}"{}>').format(
                kind, joined(bundle[kind]), description, size
            )
    return Markup()


def shown_output(output: dict[str, Any]) -> Markup:
    bundle = output.get("data", {})
    if drawn := picture(bundle, "The plot that this cell draws"):
        return drawn
    if output["output_type"] == "error":
        text = f"{output['ename']}: {output['evalue']}"
    else:
        text = joined(output.get("text") or bundle.get("text/plain", ""))
    return Markup('<pre class="output">{}</pre>').format(shortened(text))


def shortened(text: str) -> str:
    extra = len(text) - LONGEST_TEXT
    return text if extra <= 0 else f"{text[:LONGEST_TEXT]}\n\n[{extra:,} more characters are not shown]"


@lru_cache
def _parser(html: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": html}).enable(["table", "strikethrough"])
    parser.use(dollarmath_plugin, double_inline=True, allow_labels=False, allow_blank_lines=False).use(
        amsmath_plugin
    )
    for name in ("math_inline", "math_inline_double", "math_block", "amsmath"):
        parser.add_render_rule(name, _render_formula)
    parser.add_render_rule("image", _render_image)
    return parser


def _render_formula(_: Any, tokens: Sequence[Token], index: int, __: Any, environment: Any) -> str:
    token = tokens[index]
    return _hold(_formula(token.content, display=token.type != "math_inline"), environment)


def _render_image(_: Any, tokens: Sequence[Token], index: int, __: Any, environment: Any) -> str:
    """A picture that came with the cell is shown, once. One that lives elsewhere is only named."""
    token = tokens[index]
    address = str(token.attrs["src"])
    attached = environment["pictures"].pop(picture_name(address), {})
    shown = picture(attached, token.content or "A picture", environment["kinds"])
    return _hold(shown, environment) if shown else escape(f"[picture: {token.content or address[:200]}]")


def _hold(html: str, environment: Any) -> str:
    environment["held"].append(html)
    return f"{_TICKET}{len(environment['held']) - 1};"


@lru_cache(maxsize=2048)
def _formula(latex: str, *, display: bool) -> str:
    if len(latex) <= LONGEST_FORMULA:
        with suppress(LatexError):
            typeset = _TEX.convert_with_local_state(latex, displaystyle=display)
            if len(latex) <= _ALWAYS_FITS:
                return typeset
            # On a phone it may still scroll, which a keyboard can do only with something to focus on.
            return breakable(typeset, display=display).replace("<math", '<math tabindex="0"', 1)
    return Markup("<code>${}$</code>").format(latex)
