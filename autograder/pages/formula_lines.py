"""Where a long formula may go on to a new line. Chromium breaks MathML nowhere of its own accord."""

import re

# A closing tag, or an opening one, with its text and its end if it holds no other element.
_TAG = re.compile(r"(</)\w+>|<(\w+)([^>]*)>(?:([^<]*)</\2>)?")
_ANY_TAG = re.compile("<[^>]*>")
_KEPT_WHOLE = 16  # symbols, in a sentence
_RELATIONS = {"=", "≈", "≤", "≥", "&lt;", "&gt;", "≠", "⟹", "⟺", "⟶"}
_WIDE_SPACE = re.compile(r'width="[12]em"')


def breakable(mathml: str, *, display: bool) -> str:
    """In a sentence each piece is a formula of its own. In a display, math.css wraps the pieces."""
    statements = _statements(mathml[mathml.index(">") + 1 : mathml.rindex("<")])
    pieces = [piece for statement in statements for piece in statement]
    if len(pieces) == 1 or (not display and len(_ANY_TAG.sub("", mathml)) <= _KEPT_WHOLE):
        return mathml
    if not display:
        return "<wbr>".join(f"<math>{piece}</math>" for piece in pieces)
    rows = ("".join(f"<mrow>{piece}</mrow>" for piece in statement) for statement in statements)
    body = "".join(f'<mrow class="pieces">{row}</mrow>' for row in rows)
    return f'<math display="block" class="pieces">{body}</math>'


def _statements(body: str) -> list[list[str]]:
    """A wide space ends a statement, and a relation begins a piece of one. Neither counts in brackets."""
    statements, depth, brackets, taken = [[""]], 0, 0, 0
    for tag in _TAG.finditer(body):
        closes, name, attributes, text = tag.groups()
        is_outermost = not depth and not brackets
        if is_outermost and name == "mo" and text in _RELATIONS and statements[-1][-1]:
            statements[-1].append("")
        statements[-1][-1] += body[taken : (taken := tag.end())]
        if is_outermost and name == "mspace" and _WIDE_SPACE.search(attributes):
            statements.append([""])
        elif closes:
            depth -= 1
        elif text is None and not attributes.endswith("/"):
            depth += 1
        elif name == "mo":
            brackets += (text in {*"([{"}) - (text in {*")]}"})
    return statements
