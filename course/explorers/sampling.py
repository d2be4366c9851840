"""Lessons 03, 08 and 10: data drawn from a known line, and what noise does to the fit."""

import numpy as np

from course.centring import centred
from course.explorers.fits import Fit, design, least_squares, varies
from course.explorers.frame import (
    LEFT,
    RIGHT,
    WHOLE,
    Array,
    Box,
    Explorer,
    Plot,
    Scene,
    Slider,
    chart,
    number,
    percent,
)
from course.explorers.own_work import Function, own_fit, side_by_side

TRUTH = np.array([3.4, 12.35])
SIZES = [*range(2, 10), *range(10, 100, 5), *range(100, 301, 20)]
KEY = {"true line": "ink thin dashed", "least squares": "green"}


def seeds() -> Slider:
    return Slider("Seed", range(100), 0)


def _draw_data(plot: Plot, fit: Fit, truth: Array) -> None:
    plot.dots(np.column_stack([fit.X[:, 1], fit.y]), "blue" if len(fit.y) <= 60 else "blue small")
    plot.straight(fit.b[0], fit.b[1], KEY["least squares"])
    plot.straight(truth[0], truth[1], KEY["true line"])


def _r_squared_curve(x: Array, signal: Array, shocks: Array, sigma: Slider) -> Plot:
    """The R² of this same data set at every strength of its noise."""
    ys = centred(signal[:, None] + np.outer(shocks, sigma.stops))
    totals = np.sum(ys**2, axis=0)
    explained = (centred(x) @ ys) ** 2 / np.sum(centred(x) ** 2)
    curve = np.column_stack([sigma.stops, explained / np.where(totals > 0, totals, np.nan)])
    plot = chart(Box(372, 0, 228, 340), (0, 15.5), (0, 1.04), "noise σ", "R²")
    plot.line(curve[totals > 0], "purple")
    if totals[sigma.index] > 0:
        plot.dots([curve[sigma.index]], "purple")
        plot.handle("σ", curve[sigma.index], "purple", lambda across, _: sigma.move(across))
    return plot


def noise() -> Explorer:
    """Turn up the noise around a line, and watch R² fall."""
    sigma = Slider.between("Noise σ", 0, 15, 0.25, 2)
    slope, seed = Slider.between("True slope β", -3, 3, 0.1, 2), seeds()

    def draw() -> Scene:
        rng = np.random.default_rng(seed.value)
        x, shocks = rng.uniform(0, 10, 50), rng.normal(size=50)
        signal = 1 + slope.value * x
        fit = least_squares(design(x), signal + sigma.value * shocks)
        plot = chart(
            Box(0, 0, 366, 340), (-0.3, 10.3), (5 * slope.value - 29, 5 * slope.value + 31), "x", "y"
        )
        _draw_data(plot, fit, np.array([1, slope.value]))
        plot.key(KEY)
        numbers = {
            "fitted slope": fit.b[1],
            "correlation": np.corrcoef(x, fit.y)[0, 1] if varies(fit.y) else np.nan,
            "variance of **y**": fit.y.var(),
            "variance of **ŷ**": fit.y_hat.var(),
            "variance of **e**": fit.e.var(),
            "R²": fit.r_squared,
        }
        caption = (
            f"The line accounts for {number(fit.y_hat.var())} of **y**'s variance of {number(fit.y.var())}, "
            f"or {percent(fit.r_squared)}. The residuals hold the rest."
            if varies(fit.y)
            else "With no slope and no noise, y does not vary, so R² is undefined."
        )
        return Scene([plot, _r_squared_curve(x, signal, shocks, sigma)], numbers, caption)

    return Explorer(
        "Noise against R²",
        "Fifty points from y = 1 + βx + ε, and their R² at every strength σ of the noise.",
        draw,
        [sigma, slope, seed],
    )


def simulate(fit: Function | None = None) -> Explorer:
    """Draw a data set from y = 3.4 + 12.35x + ε, and see how well least squares recovers the line.

    `fit(X, y)` is your own function, returning the coefficients. Its line is drawn too.
    """
    n, sigma, seed = Slider("Samples n", SIZES, 30), Slider.between("Noise σ", 0, 20, 0.5, 5), seeds()

    def draw() -> Scene:
        rng = np.random.default_rng(seed.value)
        X = design(rng.normal(size=n.value))
        best = least_squares(X, X @ TRUTH + rng.normal(0, sigma.value, n.value))
        own = own_fit(fit, X, best)
        plot = chart(WHOLE, (-3.3, 3.3), (-48, 55), "x", "y")
        _draw_data(plot, best, TRUTH)
        own.draw(plot, KEY)
        fits = own.beside({"true line": Fit(X, best.y, TRUTH), "least squares": best})
        misses = " and ".join(number(miss) for miss in np.abs(best.b - TRUTH))
        caption = (
            f"The fit misses the true coefficients by {misses}, yet its SSE is below the true line's."
            if sigma.value
            else "With no noise, least squares finds the true line exactly."
        )
        return Scene(
            [plot], side_by_side(["intercept b₀", "slope b₁"], fits), caption + own.remark, list(fits)
        )

    return Explorer(
        "Recover a known line",
        "A data set from y = 3.4 + 12.35x + ε, with the true line and the line that least squares finds.",
        draw,
        [n, sigma, seed],
    )


def _histogram(slopes: Array, standard_error: float) -> Plot:
    # Bars and bell are laid out in standard errors, so that more noise only stretches them.
    reach = np.ceil(2 * max(3, np.abs(slopes - TRUTH[1]).max() / standard_error))
    edges = TRUTH[1] + standard_error * (np.arange(-reach, reach + 2) - 0.5) / 2
    counts = np.histogram(slopes, edges)[0]
    z = np.linspace(-3.25, 3.25, 53)
    along, expected = (
        TRUTH[1] + standard_error * z,
        len(slopes) / 2 * np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi),
    )
    # An axis that followed every repeat would hide the growth of the bars.
    top = next(height for height in (10, 20, 40, 80, 150) if height >= 4 + 1.4 * expected.max())
    plot = chart(RIGHT, (TRUTH[1] - 8, TRUTH[1] + 8), (0, top), "fitted slope b₁", "repeats")
    bars = np.column_stack([np.repeat(edges, 2), np.pad(np.repeat(counts, 2), 1)])
    plot.line(bars, "green area strong", "the ends of the histogram")
    plot.line(np.column_stack([along, expected]), "ink thin cropped")
    plot.key({"by the formula": "ink thin"})
    return plot


def repeated_samples() -> Explorer:
    """Fit one data set after another. The spread of the slopes is the standard error."""
    repeats = Slider("Repeats", [*range(1, 20), *range(20, 100, 5), *range(100, 501, 25)], 20)
    n, sigma = Slider("Samples n", SIZES[3:], 30), Slider.between("Noise σ", 0.5, 20, 0.5, 5)
    rng = np.random.default_rng(0)
    every_x, shocks = rng.normal(size=max(SIZES)), rng.normal(size=(500, max(SIZES)))

    def draw() -> Scene:
        X = design(every_x[: n.value])
        ys = X @ TRUTH + sigma.value * shocks[: repeats.value, : n.value]
        intercepts, slopes = np.linalg.pinv(X) @ ys.T
        standard_error = sigma.value / float(np.linalg.norm(centred(X[:, 1])))
        plot = chart(LEFT, (-3, 3), (-48, 54), "x", "y")
        plot.straight(intercepts[-25:], slopes[-25:], "green thin faint layered")
        plot.dots(np.column_stack([X[:, 1], ys[-1]]), "blue small")
        plot.straight(TRUTH[0], TRUTH[1], KEY["true line"])
        plot.key(
            {"true line": KEY["true line"], "latest fits": "green thin", "latest repeat": "blue dots small"}
        )
        spread = slopes.std(ddof=1) if repeats.value > 1 else np.nan
        numbers = {"true slope": TRUTH[1], "mean of the slopes": slopes.mean(), "SD of the slopes": spread}
        caption = (
            f"{repeats.value} repeats gave slopes with a standard deviation of {number(spread)}. "
            f"The formula, which needs no repeats, says {number(standard_error)}."
            if repeats.value > 1
            else "One study gives one slope, and no spread to measure. Add repeats."
        )
        numbers["standard error, σ/‖**x̃**‖"] = standard_error
        return Scene([plot, _histogram(slopes, standard_error)], numbers, caption)

    return Explorer(
        "The same study, repeated",
        "Each repeat keeps the x, draws new noise and fits a new line. The histogram collects the slopes.",
        draw,
        [repeats, n, sigma],
    )
