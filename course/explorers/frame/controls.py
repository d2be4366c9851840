"""The ipywidgets that an explorer is steered with."""

from collections.abc import Iterable
from typing import Any, Self

import ipywidgets as widgets
import numpy as np
import traitlets

from course.explorers.frame.text import Array, distinct, round_steps
from course.explorers.frame.viewport import Limits


class Slider(widgets.SelectionSlider):
    """A slider over fixed stops.

    The browser holds only the stop's index. A FloatSlider rounds a value that Python sets and sends it
    back, and during a drag that late reply would overwrite a newer position.
    """

    value: Any
    # The browser would handle the kernel's echo of a move before the picture that follows it.
    index = traitlets.Int().tag(sync=True, echo_update=False)

    def __init__(self, label: str, stops: Iterable[float], start: float) -> None:
        self.stops = np.array(list(stops))
        values = self.stops.tolist()
        options = list(zip(distinct(values), values, strict=True))
        super().__init__(description=label, options=options, value=self.nearest(start))

    @classmethod
    def between(cls, label: str, low: float, high: float, step: float, start: float) -> Self:
        return cls(label, np.arange(round(low / step), round(high / step) + 1) / (1 / step), start)

    @classmethod
    def across(cls, label: str, limits: Limits, start: float) -> Self:
        return cls.between(label, *limits, round_step(limits), start)

    def nearest(self, value: float) -> float:
        return self.stops[np.abs(self.stops - value).argmin()].item()

    def move(self, value: float) -> None:
        self.value = self.nearest(value)


def round_step(limits: Limits) -> float:
    """A step of 1, 2 or 5 times a power of ten that cuts the limits into 100 to 250 parts."""
    largest = (limits[1] - limits[0]) / 100
    return max(step for step in round_steps(largest) if step <= largest)


class Tip:
    """The tip of an arrow in the plane: a slider for each entry, so that a drag has a keyboard twin."""

    def __init__(self, labels: str, start: tuple[float, float], limits: Limits = (-5, 5)) -> None:
        self.sliders = [
            Slider.between(label, *limits, 0.1, entry)
            for label, entry in zip(labels.split(), start, strict=True)
        ]

    @property
    def value(self) -> Array:
        return np.array([slider.value for slider in self.sliders])

    def move(self, *entries: float) -> None:
        for slider, entry in zip(self.sliders, entries, strict=True):
            slider.move(entry)


class MovablePoints:
    """Many points and one pair of sliders, which moves the point that a third slider picks."""

    def __init__(self, start: Array, across: Limits, up: Limits) -> None:
        self._start, self.at = start, start.copy()
        self.which = Slider("Point", range(1, len(start) + 1), len(start))
        self.sliders = Slider.across("x", across, start[-1, 0]), Slider.across("y", up, start[-1, 1])
        self.which.observe(lambda _: self._show_point(), "value")
        self.sliders[0].observe(lambda _: self._follow_slider(0), "value")
        self.sliders[1].observe(lambda _: self._follow_slider(1), "value")

    def move(self, point: int, *to: float) -> None:
        self.at[point] = [slider.nearest(place) for slider, place in zip(self.sliders, to, strict=True)]
        self.which.index = point
        self._show_point()

    def reset(self) -> None:
        self.at[:] = self._start
        self._show_point()

    def _show_point(self) -> None:
        for slider, place in zip(self.sliders, self.at[self.which.index], strict=True):
            slider.move(place)

    def _follow_slider(self, axis: int) -> None:
        slider = self.sliders[axis]
        # A slider that only came to show the point must not round it to a stop.
        if slider.value != slider.nearest(self.at[self.which.index, axis]):
            self.at[self.which.index, axis] = slider.value


class _Checkbox(widgets.Checkbox):
    value = traitlets.Bool().tag(sync=True, echo_update=False)  # As for a slider's index.


def checkbox(label: str, ticked: bool) -> widgets.Checkbox:
    # Colab's ipywidgets reads a label as HTML. A space of no width after < or & keeps it text.
    text = label.replace("<", "<\u200b").replace("&", "&\u200b")
    return _Checkbox(description=text, value=ticked, indent=False)


def menu(label: str, options: Iterable[str], start: str) -> widgets.Dropdown:
    return widgets.Dropdown(description=label, options=list(options), value=start)
