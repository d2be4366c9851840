"""The picture that stands in where widgets cannot run: a reopened notebook, an HTML export.

No one kind of output is shown everywhere. JupyterLab's export keeps SVG, but prints the tags img, style, p
and th of an HTML output as text. From a notebook that it does not trust, JupyterLab shows HTML but no SVG.
"""

import base64
import html
import json
from pathlib import Path

from course.explorers.frame.drawing import Drawing
from course.explorers.frame.scene import Scene
from course.explorers.frame.text import markup, plain
from course.explorers.frame.viewport import WHOLE

MARKS = Path(__file__).with_name("marks.css").read_text(encoding="utf-8")

# The widget is the next output. JupyterLab would fill it with "model not found" once its kernel is gone.
_STYLE = """<style id="ols-still">
.jp-OutputArea-child:has(> * > .ols-still) + * > .jp-OutputArea-output:not(:has(.ols-live)) {
  display: none
}
</style>"""
_ADD_STYLE = f"""if (!document.getElementById("ols-still"))
  document.head.insertAdjacentHTML("beforeend", {json.dumps(_STYLE)});"""


def standalone_svg(drawing: Drawing, css_class: str = "") -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="ols-marks {css_class}" style="background: white" '
        f'width="{WHOLE.width}" viewBox="0 0 {WHOLE.width} {WHOLE.height}"><style>{MARKS}</style>'
        f"{drawing.svg}</svg>"
    )


def stand_in_outputs(still_id: str, sentence: str) -> list[dict[str, str]]:
    """For a widget that has no picture."""
    return [
        {"application/javascript": _ADD_STYLE, "text/plain": ""},
        {"text/html": f'<div class="ols-still {still_id}"><i>{sentence}</i></div>', "text/plain": sentence},
    ]


def still_outputs(still_id: str, heading: str, scene: Scene, drawing: Drawing) -> list[dict[str, str]]:
    """The picture twice, in outputs of which JupyterLab and its export show exactly one, then its words."""
    sentences = f"{drawing.notice} {scene.caption}".strip()
    words = plain(f"{heading} {sentences}")
    svg = standalone_svg(drawing, still_id)
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
    image = f'<img class="{still_id}" src="{source}" alt="{html.escape(plain(heading))}">'
    described = (
        f'<div class="ols-still {still_id}"><div>{markup(heading)} '
        "<i>This is a still picture: run the cell to make it move.</i></div>"
        f"{scene.table(head='td')}<div>{markup(sentences)}</div></div>"
    )
    return [
        # A script is preferred to HTML by the export, and by JupyterLab exactly where SVG is allowed.
        {"application/javascript": _ADD_STYLE, "text/html": image, "text/plain": ""},
        {"image/svg+xml": svg, "text/plain": ""},
        {"text/html": described, "text/plain": words},
    ]
