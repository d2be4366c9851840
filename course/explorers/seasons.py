"""Lesson 14: a model of Mauna Loa's carbon dioxide, built a term at a time."""

from itertools import combinations

import numpy as np

from course import datasets
from course.explorers.fits import Fit, least_squares
from course.explorers.frame import Array, Box, Explorer, Scene, chart, checkbox, menu, span

TOP, BOTTOM = Box(0, 0, 600, 170), Box(0, 170, 600, 170)
YEARS = {"1958 to 2001": (-22, 22), "1985 to 1989": (5, 10)}
# What the residuals show while this term is the first that the model lacks.
SIGNS = {
    "Line: t": "The residuals climb from left to right: the model lacks the trend.",
    "Bend: t²": "The residuals are high at both ends of the record and low in its middle: the trend bends.",
    "First harmonic": "The residuals ripple once a year. Show 1985 to 1989 to see it closely.",
    "Second harmonic": "A smaller ripple is left, twice a year: the season is not an even wave.",
}
WANDERING = (
    "The ripples have gone, but the residuals still wander for years at a time. They are not independent."
)


def term_by_term() -> Explorer:
    """Whatever a model lacks is left in its residuals."""
    year, co2 = datasets.mauna_loa()
    t = year - 1980
    waves = ([np.sin(2 * np.pi * h * t), np.cos(2 * np.pi * h * t)] for h in (1, 2))
    columns = dict(zip(SIGNS, [[t], [t**2], *waves], strict=True))
    boxes = {term: checkbox(term, False) for term in SIGNS}
    years = menu("Show", YEARS, "1958 to 2001")

    # There are few models and many weeks, so every scene is made before the first tick.
    scenes: dict[tuple[tuple[str, ...], str], Scene] = {}
    for terms in (terms for count in range(len(SIGNS) + 1) for terms in combinations(SIGNS, count)):
        ticked = (column for term in terms for column in columns[term])
        fit = least_squares(np.column_stack([np.ones(len(t)), *ticked]), co2)
        scenes |= {(terms, name): _scene(t, co2, terms, fit, *limits) for name, limits in YEARS.items()}

    return Explorer(
        "A model, term by term",
        "Carbon dioxide at Mauna Loa with a fitted curve, above its residuals. Tick a term to add it.",
        lambda: scenes[tuple(term for term, box in boxes.items() if box.value), years.value],
        [*boxes.values(), years],
    )


def _scene(t: Array, co2: Array, terms: tuple[str, ...], fit: Fit, first: float, last: float) -> Scene:
    shown = (first <= t) & (t <= last)
    dots = "tiny" if shown.all() else "small"
    # The whole record keeps its scale, so that only the fit is seen to move.
    heights = span(co2, 0.08) if shown.all() else span([co2[shown], fit.y_hat[shown]], 0.05)
    record = chart(TOP, (first, last), heights, "", "CO₂ (ppm): the weeks as dots, the fit as a line")
    record.dots(np.column_stack([t, co2])[shown], f"blue fixed {dots}")
    ripples = any("harmonic" in term for term in terms)
    record.line(_thinned(np.column_stack([t, fit.y_hat])[shown], 450 if ripples else 30), "orange thin")
    reach = 1.05 * np.abs(fit.e[shown]).max()
    left = chart(BOTTOM, (first, last), (-reach, reach), "t, in years since 1980", "residual (ppm)")
    left.straight(0, 0, "ink thin")
    left.dots(np.column_stack([t, fit.e])[shown], f"purple {dots}")
    numbers = {
        "coefficients": len(fit.b),
        "typical miss (ppm)": np.sqrt(fit.sse / len(t)),
        "R²": fit.r_squared,
    }
    return Scene(
        [record, left], numbers, next((SIGNS[term] for term in SIGNS if term not in terms), WANDERING)
    )


def _thinned(curve: Array, most: int) -> Array:
    """The browser takes time over each point, so a curve keeps only as many as can be seen."""
    return curve[np.linspace(0, len(curve) - 1, min(len(curve), most), dtype=int)]
