"""A lesson's prose and outputs as HTML, with its links led to where they belong on a site."""

import base64
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from markupsafe import Markup

from autograder.pages import markup
from autograder.pages.pictures import KINDS, FilesBeside
from course.notebooks.cells import Cell
from course.workspace.outline import Outline, headings

SVG, WIDGET = "image/svg+xml", "application/vnd.jupyter.widget-view+json"
_PICTURES = KINDS | {".svg": SVG}
# A browser would begin a line with the full stop.
_FORMULA_AND_STOP = re.compile(r"<math(?![^>]*block)(?:(?!</math>).)*</math>[.,;:?)]+")
_COLOURS = re.compile(r"\x1b\[[\d;]*m")


@dataclass(frozen=True)
class LessonPage:
    lesson: Outline
    folder: Path
    """With the files that go out beside its notebook."""
    site: Mapping[str, Outline]

    @property
    def live(self) -> str:
        return _live(self.lesson.path)

    def prose(self, cell: Cell) -> Markup:
        return self._markdown(cell.source, self._files.named_in(cell.source) | cell.attachments)

    def output(self, output: Mapping[str, Any]) -> Markup:
        """What needs a script is left out, and so are warnings, which name the builder's folders."""
        data = output.get("data", {})
        if output.get("name") == "stderr" or data.keys() & {WIDGET, "application/javascript"}:
            return Markup()
        text = output.get("text") or data.get("text/plain", "")
        if drawn := _picture(data, text, output.get("metadata", {})):
            return drawn
        if "text/html" in data:
            return Markup(markup.cleaned(data["text/html"], self._address))
        if written := data.get("text/markdown") or data.get("text/latex"):
            return self._markdown(written, {})
        return Markup('<pre class="output" tabindex="0">{}</pre>').format(
            markup.shortened(_COLOURS.sub("", text))
        )

    def _markdown(self, text: str, pictures: Mapping[str, Any]) -> Markup:
        page = markup.markdown(text, pictures, html=True, relative=self._address)
        return Markup(_FORMULA_AND_STOP.sub(r'<span class="unbroken">\g<0></span>', str(page)))

    def _address(self, written: str) -> str | None:
        """A lesson's plain page, or any other file of this lesson's in JupyterLab."""
        parts = urlsplit(written)
        path = (self.folder / (unquote(parts.path) or f"{self.lesson.name}.ipynb")).resolve()
        if parts.netloc or not path.is_relative_to(self.folder.parent) or not path.is_file():
            return None
        name = path.relative_to(self.folder.parent).as_posix()
        if (target := self.site.get(path.stem)) and target.path == name:
            return f"../{quote(target.name)}/index.html{_place(target.cells, unquote(parts.fragment))}"
        return _live(name)

    @cached_property
    def _files(self) -> FilesBeside:
        found = (path for path in self.folder.rglob("*") if path.suffix.lower() in _PICTURES)
        return FilesBeside(
            {
                path.relative_to(self.folder).as_posix(): {
                    _PICTURES[path.suffix.lower()]: base64.b64encode(path.read_bytes()).decode()
                }
                for path in found
            }
        )


def has_raised(cell: Cell) -> bool:
    return any(output["output_type"] == "error" for output in cell.outputs)


def has_widget(cell: Cell) -> bool:
    return any(WIDGET in output.get("data", {}) for output in cell.outputs)


def _live(path: str) -> str:
    return f"../../lab/index.html?path={quote(path)}"


def _place(cells: Collection[Cell], fragment: str) -> str:
    """JupyterLab names a place by its cell's id, or by its heading with hyphens for the spaces."""
    for cell in cells:
        if fragment in (f"cell-id={cell.id}", *(text.replace(" ", "-") for _, text in headings(cell))):
            return f"#{quote(cell.id)}"
    return ""


def _picture(data: Mapping[str, Any], text: str, metadata: Mapping[str, Any]) -> Markup:
    bundle = {**data, SVG: base64.b64encode(data[SVG].encode()).decode()} if SVG in data else data
    description = text if text and not text.startswith("<") else "The picture that this cell draws"
    width = metadata.get("image/png", {}).get("width")
    return markup.picture(bundle, description, tuple(_PICTURES.values()), width)
