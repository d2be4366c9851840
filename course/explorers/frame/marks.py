"""The kinds of mark, each written as SVG: a browser shows that several times sooner than a bitmap.

A mark's `style` is a list of classes from marks.css, such as "blue dashed".
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from course.explorers.frame.text import Array
from course.explorers.frame.viewport import FAR, Viewport

NOWHERE = np.empty((0, 2))


def path(lines: Array, style: str) -> str:
    """Lines of equally many pixels. In the style "layered" they darken where they overlap."""
    count, points, _ = lines.shape
    one = "M" + "%.1f %.1f " * points + ("z" if "area" in style else "")
    start, end = f'<path class="{style}" d="', '"/>'
    # In a group, one line more or less moves none of the marks after it, which the browser would restyle.
    template = f"<g>{(start + one + end) * count}</g>" if "layered" in style else start + one * count + end
    return template % tuple(lines.ravel().tolist())


def arrowhead(tip: complex, back: complex, style: str, spread: float = 0.4) -> str:
    """As complex numbers, directions are turned by multiplying."""
    return _through([tip + back * (1 + spread * 1j), tip, tip + back * (1 - spread * 1j)], style)


def _through(pixels: list[complex], style: str) -> str:
    return path(np.array(pixels).view(float).reshape(1, -1, 2), style)


@dataclass
class PlotMark:
    points: Array
    """In the data's coordinates, along the last axis."""
    style: str
    name: str = ""

    def held(self) -> Array:
        """The points that the panel should show."""
        return NOWHERE if "cropped" in self.style else self.points.reshape(-1, 2)

    def svg(self, view: Viewport) -> str:
        raise NotImplementedError

    def outside(self, view: Viewport) -> Array:
        """The pixels of whatever the panel should show and does not."""
        at = view.pixels(self.held())
        return at[(np.abs(at - view.inside(at)) > 0.5).any(axis=1)]

    def describe(self, lost: int) -> str:
        """What to call the part that is outside. Without a name, it is only "part of the drawing"."""
        return self.name


class Strokes(PlotMark):
    def svg(self, view: Viewport) -> str:
        return path(view.pixels(self.points), self.style)


class Squares(PlotMark):
    """Each has the upright side between two points, and opens away from a rising line."""

    def svg(self, view: Viewport) -> str:
        side = view.pixels(self.points)
        far = side[:, ::-1].copy()
        far[..., 0] += side[:, :1, 1] - side[:, 1:, 1]
        return path(np.concatenate([side, far], axis=1), self.style)


class Dots(PlotMark):
    def svg(self, view: Viewport) -> str:
        specks = _kept_specks if "fixed" in self.style else _specks
        outline = specks(self.points.tobytes(), view, "tiny" in self.style)
        return f'<path class="dots {self.style}" d="{outline}"/>'

    def describe(self, lost: int) -> str:
        if len(self.points) == 1:
            return self.name or "a dot"
        return f"{lost} of {len(self.points)} {self.name or 'dots'}"


def _specks(points: bytes, view: Viewport, are_tiny: bool) -> str:
    """Strokes so short that only their round ends show. The points come as bytes, which a cache can hash."""
    at = view.pixels(np.frombuffer(points).reshape(-1, 2))
    rows, row = (_upright_runs(at), "M%d %dv%d.01") if are_tiny else (at, "M%.1f %.1fh.01")
    return row * len(rows) % tuple(rows.ravel().tolist())


_kept_specks = lru_cache(maxsize=8)(_specks)


def _upright_runs(pixels: Array) -> NDArray[np.int64]:
    """Tiny dots come in thousands. Those that touch in one column of pixels are one stroke: x, y, length."""
    column = 4 * int(FAR)
    across, down = (pixels + FAR).round().astype(np.int64).T
    places = np.sort(across * column + down, kind="stable")  # It is the quicker on points nearly in order.
    begins = np.diff(places, prepend=-3) > 2
    firsts, lasts = places[begins], places[np.roll(begins, -1)]
    return np.column_stack([firsts // column - int(FAR), firsts % column - int(FAR), lasts - firsts])


@dataclass
class Sign(PlotMark):
    outline: str = ""
    """A path round the point, in pixels."""

    def svg(self, view: Viewport) -> str:
        x, y = view.pixels(self.points)
        return f'<path class="sign {self.style}" d="M{x:.1f} {y:.1f}{self.outline}"/>'


class Arrow(PlotMark):
    def svg(self, view: Viewport) -> str:
        tail, tip = (complex(*point) for point in view.pixels(self.points).tolist())
        length = abs(tip - tail)
        back = (tail - tip) * min(1, 11 / length) if length else 0j
        return _through([tail, tip + 0.8 * back], self.style) + arrowhead(tip, back, f"head {self.style}")

    def describe(self, lost: int) -> str:
        return self.name or "an arrow"


class StraightLines(PlotMark):
    """Its `points` are pairs of an intercept and a slope. A line is lost only if it misses the panel."""

    def held(self) -> Array:
        return NOWHERE

    def svg(self, view: Viewport) -> str:
        shown = [ends for ends in self._ends(view) if ends[0] != ends[1]]
        return path(view.pixels(shown), self.style) if shown else ""

    def outside(self, view: Viewport) -> Array:
        missed = np.array([first for first, last in self._ends(view) if first == last]).reshape(-1, 2)
        if len(missed):
            missed = view.pixels(missed)
            missed[:, 0] = view.corners[:, 0].mean()
            missed[:, 1] = np.where(missed[:, 1] < view.corners[:, 1].mean(), -1e4, 1e4)
        return missed

    def describe(self, lost: int) -> str:
        if len(self.points) == 1:
            return self.name or "a line"
        return f"{lost} of {len(self.points)} {self.name or 'lines'}"

    def _ends(self, view: Viewport) -> list[list[tuple[float, float]]]:
        """Where each line enters and leaves the panel: the same point twice if it does not."""
        (left, right), (bottom, top) = view.x, view.y
        lines = []
        for intercept, slope in self.points.tolist():
            heights = [min(max(intercept + slope * x, bottom), top) for x in (left, right)]
            if heights[0] == heights[1]:
                across = [left, right if bottom < heights[0] < top else left]
            else:
                across = [min(max((height - intercept) / slope, left), right) for height in heights]
            lines.append(list(zip(across, heights, strict=True)))
        return lines
