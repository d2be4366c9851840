"""Charts that exact values can be read from, and words for what is drawn on them."""

from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import ArrayLike

from course.explorers.frame import WHOLE, Plot
from course.explorers.frame.axes import TICK
from course.explorers.frame.text import number
from course.problems.lessons._writing import point


def numbered(values: Iterable[float]) -> dict[float, str]:
    return {value: number(value) for value in values}


def ruled(across: Mapping[float, str], up: Mapping[float, str], x_name: str, y_name: str) -> Plot:
    """A chart with a ruling and a label at each of the given places, and at no other."""
    left, right, bottom, top = min(across), max(across), min(up), max(up)
    width, height = right - left, top - bottom
    paper = Plot(
        WHOLE, (left - 0.1 * width, right + 0.12 * width), (bottom - 0.19 * height, top + 0.13 * height)
    )
    for x, text in across.items():
        paper.line([(x, bottom), (x, top)], "grey thin faint")
        paper.label((x, bottom), text, TICK, (0, 14))
    for y, text in up.items():
        paper.line([(left, y), (right, y)], "grey thin faint")
        paper.label((left, y), text, TICK, (-16, 0))
    paper.write(WHOLE.width / 2, WHOLE.height - 14, x_name, "ink")
    paper.write(24, 14, y_name, "ink start")
    return paper


def spoken(points: ArrayLike) -> str:
    return ", ".join(map(point, np.asarray(points).tolist()))
