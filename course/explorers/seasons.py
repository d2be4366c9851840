"""Lesson 14: a model of Mauna Loa's carbon dioxide, built a term at a time."""

from functools import cache

import numpy as np

from course import datasets
from course.explorers.fits import Fit, least_squares
from course.explorers.frame import Box, Explorer, Scene, chart, checkbox, menu, span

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

    @cache
    def fitted(*terms: str) -> Fit:
        ticked = (column for term in terms for column in columns[term])
        return least_squares(np.column_stack([np.ones(len(t)), *ticked]), co2)

    def draw() -> Scene:
        fit = fitted(*(term for term, box in boxes.items() if box.value))
        first, last = YEARS[years.value]
        shown = (first <= t) & (t <= last)
        # Across the whole record, three weeks are less than a pixel.
        dots, weeks = ("tiny", 3) if shown.all() else ("small", 1)
        # The whole record keeps its scale, so that only the fit is seen to move.
        heights = span(co2, 0.08) if shown.all() else span([co2[shown], fit.y_hat[shown]], 0.05)
        record = chart(TOP, (first, last), heights, "", "CO₂ (ppm): the weeks as dots, the fit as a line")
        record.dots(np.column_stack([t, co2])[shown], f"blue {dots}")
        record.line(np.column_stack([t, fit.y_hat])[shown][::weeks], "orange thin")
        reach = 1.05 * np.abs(fit.e[shown]).max()
        left = chart(BOTTOM, (first, last), (-reach, reach), "t, in years since 1980", "residual (ppm)")
        left.straight(0, 0, "ink thin")
        left.dots(np.column_stack([t, fit.e])[shown], f"purple {dots}")
        numbers = {
            "coefficients": len(fit.b),
            "typical miss (ppm)": np.sqrt(fit.sse / len(t)),
            "R²": fit.r_squared,
        }
        caption = next((SIGNS[term] for term, box in boxes.items() if not box.value), WANDERING)
        return Scene([record, left], numbers, caption)

    return Explorer(
        "A model, term by term",
        "Carbon dioxide at Mauna Loa with a fitted curve, above its residuals. Tick a term to add it.",
        draw,
        [*boxes.values(), years],
    )
