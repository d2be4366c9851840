"""Panels as SVG, with the labels placed, and a notice of whatever lies outside them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from course.explorers.frame.labels import Bounds, Label, is_clear, placed
from course.explorers.frame.marks import Arrow, Sign, StraightLines, Strokes, arrowhead, path
from course.explorers.frame.plot import Plot
from course.explorers.frame.text import Array
from course.explorers.frame.viewport import Growth, Viewport


@dataclass(frozen=True)
class Drawing:
    backdrop: str
    """The axes and key of every panel, which most moves leave as they are."""
    scenery: str
    """The marks in the style "fixed". They lie under the others, and are sent only when they change."""
    layers: list[str]
    notice: str
    growths: list[Growth]

    @property
    def svg(self) -> str:
        return "".join([self.backdrop, self.scenery, *self.layers])


def draw_panels(plots: Sequence[Plot], under_the_hand: Sequence[Growth] = ()) -> Drawing:
    """`under_the_hand` is each panel's growth when the present drag began, if there is one."""
    kept = under_the_hand if len(under_the_hand) == len(plots) else [None] * len(plots)
    growths = [plot.growth(growth) for plot, growth in zip(plots, kept, strict=True)]
    backdrop, scenery, layers, lost = "", "", [], []
    for plot, growth in zip(plots, growths, strict=True):
        view, axes, ticks = plot.paper(growth)
        pointers, names = _outside(plot, view)
        samples, key = _key(plot, view)
        labels, ticks = _labels(plot, view, key, ticks)
        # The key lies under the marks, so that it never hides one.
        backdrop += axes + samples + "".join(label.svg() for label in (*ticks, *key))
        if fixed := "".join(mark.svg(view) for mark in plot.marks if "fixed" in mark.style):
            scenery += _clipped(fixed, view)
        moving = "".join(mark.svg(view) for mark in plot.marks if "fixed" not in mark.style)
        layers += [_clipped(moving + pointers, view), labels, _rings(plot, view) + plot.overlay]
        lost += names
    grown = any(any(growth) and plot.announces_growth for plot, growth in zip(plots, growths, strict=True))
    return Drawing(backdrop, scenery, layers, _notice(lost, grown), growths)


def grip(name: str, start: Sequence[float], per_pixel: Sequence[float]) -> str:
    """The attributes by which picture.js turns a drag into the two arguments of a move."""
    return f'data-handle="{name}" data-grip="{[*start, *per_pixel]}"'


def _notice(lost: list[str], grown: bool) -> str:
    if lost:
        names = ", ".join(dict.fromkeys(filter(None, lost)))
        return f"Outside the picture: {names or 'part of the drawing'}."
    return "Zoomed out to keep everything in view: the scale has changed." if grown else ""


def _clipped(marks: str, view: Viewport) -> str:
    clip = f'{view.box.attributes()} viewBox="{" ".join(map(str, view.box))}" aria-hidden="true"'
    return f"<svg {clip}>{marks}</svg>"


def _outside(plot: Plot, view: Viewport) -> tuple[str, list[str]]:
    """Pointers at the panel's edge towards the marks beyond it, and what to call those marks."""
    suspects = [mark for mark in plot.marks if isinstance(mark, StraightLines) or not plot.fits_its_limits]
    named = {style: name for name, style in plot.legend.items()}
    pointers, names = "", []
    for mark in suspects:
        if len(lost := mark.outside(view)):
            names.append(replace(mark, name=mark.name or named.get(mark.style, "")).describe(len(lost)))
            # A line that is cut off points the way by itself.
            if not isinstance(mark, Strokes):
                pointers += _pointers(lost, view, mark.style.split()[0])
    return pointers, names


def _pointers(lost: Array, view: Viewport, colour: str) -> str:
    edges, beyond = (points.ravel().view(complex).tolist() for points in (view.inside(lost, 3), lost))
    apart = {
        (edge.real // 14, edge.imag // 14): (edge, edge - far)
        for edge, far in zip(edges, beyond, strict=True)
    }
    return "".join(
        arrowhead(edge, 7 * back / abs(back), f"pointer {colour}", 0.8) for edge, back in apart.values()
    )


def _labels(
    plot: Plot, view: Viewport, key: list[Label], ticks: tuple[Label, ...]
) -> tuple[str, tuple[Label, ...]]:
    """The SVG of the panel's text, and those of the paper's ticks that it leaves clear."""
    shown = list(plot.writing)
    if plot.labels or ticks:
        taken = [label.bounds() for label in plot.writing]
        taken += [(view.box.left, *name.bounds()[1:]) for name in key]
        rings = _ring_bounds(plot, view) if plot.labels else []
        wanted = sorted(plot.labels, key=lambda label: "tick" in label.style)
        places = _within_reach([label.point for label in wanted], view)
        for (_, text, style, shift), (x, y) in zip(wanted, places, strict=True):
            label, is_tick = Label(x, y, text, style), "tick" in style
            label = (
                placed(label, shift, view.box) if is_tick else placed(label, shift, view.box, taken, rings)
            )
            if not is_tick or is_clear(label.bounds(), taken):
                shown.append(label)
                taken.append(label.bounds())
        ticks = tuple(tick for tick in ticks if is_clear(tick.bounds(), taken))
    return "".join(label.svg() for label in shown), ticks


def _key(plot: Plot, view: Viewport) -> tuple[str, list[Label]]:
    samples, names = "", []
    for row, (name, style) in enumerate(plot.legend.items()):
        x, y = view.box.left + 22, view.box.top + 13 + 17 * row
        reach = 0.1 if "dots" in style else 12
        samples += path(np.array([[[x - reach, y], [x + reach, y]]]), style)
        names.append(Label(x + 19, y, name, "ink start halo"))
    return samples, names


def _ring_bounds(plot: Plot, view: Viewport) -> list[Bounds]:
    """The room of each ring, sign and arrow's tip."""
    centres = [ring.point for ring in plot.rings]
    centres += [mark.points.reshape(-1, 2)[-1] for mark in plot.marks if isinstance(mark, Sign | Arrow)]
    return [(x - 7, y - 7, x + 7, y + 7) for x, y in _within_reach(centres, view)]


def _within_reach(points: list[Array], view: Viewport) -> list[list[float]]:
    """Their pixels, or for one that is outside, the nearest on the panel's edge."""
    return view.inside(view.pixels(points)).tolist() if points else []


def _rings(plot: Plot, view: Viewport) -> str:
    if not plot.rings:
        return ""
    lowest, highest = zip(sorted(view.x), sorted(view.y), strict=True)
    starts = np.minimum(np.maximum([ring.point for ring in plot.rings], lowest), highest)
    per_pixel = (1 / view.scale).tolist()
    return "".join(
        f'<circle class="handle {ring.style}" cx="{x:.1f}" cy="{y:.1f}" r="{ring.radius}" '
        f"{grip(ring.name, start, per_pixel)}/>"
        for ring, start, (x, y) in zip(plot.rings, starts.tolist(), view.pixels(starts).tolist(), strict=True)
    )
