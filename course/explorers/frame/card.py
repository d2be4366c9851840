"""The card that an explorer is shown on: it redraws the scene whenever a control or a handle moves."""

import uuid
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets
from IPython.display import display

from course.explorers.frame.drawing import Drawing, draw_panels
from course.explorers.frame.scene import Scene
from course.explorers.frame.still import MARKS, still_outputs
from course.explorers.frame.text import markup, plain

HERE = Path(__file__).parent


def with_kernel_watch(script: Path) -> str:
    """A widget is sent as one module, which can import no other file."""
    return "".join(path.read_text(encoding="utf-8") for path in (HERE / "kernel.js", script))


def show_over(still: Sequence[Mapping[str, str]], live: widgets.Widget) -> None:
    """Display what stands in for a widget, then the widget, which hides it for as long as it is there."""
    # An empty text form, because an export prints that where it leaves out the widget.
    view = {"version_major": 2, "version_minor": 0, "model_id": live.model_id}
    for output in (*still, {"application/vnd.jupyter.widget-view+json": view, "text/plain": ""}):
        display(output, raw=True)


class Picture(anywidget.AnyWidget):
    _esm = with_kernel_watch(HERE / "picture.js")
    _css = MARKS + (HERE / "card.css").read_text(encoding="utf-8")
    heading = traitlets.Dict().tag(sync=True)
    backdrop = traitlets.Unicode().tag(sync=True)
    scenery = traitlets.Unicode().tag(sync=True)
    parts: "traitlets.List[str]" = traitlets.List().tag(sync=True)
    """The table, the caption, the notice, then the picture's layers."""
    drag: "traitlets.List[Any]" = traitlets.List().tag(sync=True, echo_update=False)
    """The handle and where it is held. ipywidgets sends a trait's latest value only, never a backlog."""
    held = traitlets.Bool().tag(sync=True, echo_update=False)
    """Whether a pointer is down on a handle or a slider."""


class Explorer:
    """`draw` makes a scene from the controls' values; each of `buttons` sets some of them."""

    drawing: Drawing

    def __init__(
        self,
        title: str,
        description: str,
        draw: Callable[[], Scene],
        controls: Sequence[widgets.ValueWidget],
        buttons: Mapping[str, Callable[[], None]] | None = None,
        on_reset: Callable[[], None] | None = None,
    ) -> None:
        self.title, self.description, self.controls = title, description, controls
        self._draw, self._on_reset, self._changing = draw, on_reset, False
        self._start = [control.value for control in controls]
        heading = {"title": markup(title), "description": markup(description), "alt": plain(description)}
        self._still = heading["still"] = f"ols-still-{uuid.uuid4().hex}"
        self.picture = Picture(heading=heading)
        self.picture.observe(self._dragged, "drag")
        self.picture.observe(self._let_go, "held")
        for control in controls:
            control.observe(lambda _: self._redraw(), "value")
        actions = {**(buttons or {}), "Reset": self._reset}
        self.buttons = {label: self._button(label, action) for label, action in actions.items()}
        self._redraw()

    def show(self) -> None:
        controls = widgets.Box(self.controls).add_class("ols-controls")
        buttons = widgets.Box(list(self.buttons.values())).add_class("ols-buttons")
        card = widgets.VBox([self.picture, controls, buttons]).add_class("ols-explorer")
        heading = f"{self.title}. {self.description}"
        show_over(still_outputs(self._still, heading, self.scene, self.drawing), card)

    @contextmanager
    def one_redraw(self) -> Iterator[None]:
        """Draw once, however many controls are set meanwhile."""
        self._changing = True
        try:
            yield
        finally:
            self._changing = False
        self._redraw()

    def _redraw(self) -> None:
        if not self._changing:
            self.scene = self._draw()
            self._send()

    def _send(self) -> None:
        self.drawing = draw_panels(self.scene.plots, self.drawing.growths if self.picture.held else ())
        words = [self.scene.table(), markup(self.scene.caption), markup(self.drawing.notice)]
        with self.picture.hold_sync():
            self.picture.backdrop, self.picture.scenery = self.drawing.backdrop, self.drawing.scenery
            self.picture.parts = [*words, *self.drawing.layers]

    def _let_go(self, change: Any) -> None:
        if not change.new:
            self._send()

    def _dragged(self, change: Any) -> None:
        name, x, y, _time = change.new
        if move := self.scene.moves().get(name):
            with self.one_redraw():
                move(x, y)

    def _button(self, label: str, action: Callable[[], None]) -> widgets.Button:
        def press(_: widgets.Button) -> None:
            with self.one_redraw():
                action()

        button = widgets.Button(description=label)
        button.on_click(press)
        return button

    def _reset(self) -> None:
        for control, value in zip(self.controls, self._start, strict=True):
            control.value = value
        if self._on_reset:
            self._on_reset()
