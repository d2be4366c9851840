"""Lesson 03."""

from typing import NamedTuple

import numpy as np

from course.explorers.frame import WHOLE, plane
from course.problems.authoring import (
    Draw,
    Families,
    Illustration,
    NumbersKey,
    Problem,
    Skill,
    Wrong,
    code,
    require,
    table,
)
from course.problems.lessons._residuals import residual, rising
from course.problems.lessons._slips import Stage, find_the_slip
from course.problems.lessons._writing import array, differing, line_through, points
from course.problems.tex import added, combination, decimal, exact, products, squares

families = Families("03-fitting-a-line")


@families.add("Scoring a line", Skill.PICTURE)
def sse_in_a_picture(draw: Draw) -> Problem:
    slope = draw.one_of([-1, -0.5, 0.5, 1])
    x = rising(draw, 4, 1, 7) if abs(slope) == 1 else 2 * rising(draw, 4, 1, 6)
    intercept = draw.whole(0, 3) if slope > 0 else draw.whole(6, 9)
    fitted, e = intercept + slope * x, draw.vector(4, -3, 3)
    y = fitted + e
    require(min(*y, *fitted) >= 1 and max(*y, *fitted) <= 8 and e.min() < 0 < e.max() and (e == 0).sum() <= 1)
    paper = plane(WHOLE, 5, centre=(7, 4))
    paper.straight(intercept, slope, "green")
    paper.dots(np.column_stack([x, y]), "blue")
    rows = {"$x_i$": x, "$y_i$": y, r"$\hat y_i$": fitted, "$e_i$": e}
    return Problem(
        "Each square is one unit wide. What is the SSE of this line on the four points?",
        NumbersKey(
            e @ e,
            Wrong("not_squared", abs(e).sum(), "That adds up the sizes of the gaps. Square each one first."),
            Wrong("mean", e @ e / 4, "That is the mean of the squared residuals. SSE is their sum."),
            Wrong(
                "perpendicular",
                e @ e / (1 + slope**2),
                "That measures the gaps at right angles to the line. A residual is measured straight up or "
                "down.",
            ),
        ),
        [
            "A residual is the vertical gap from the line to a point: positive above the line, and negative "
            "below. Read off each point's height, and the line's height at the same $x$.",
            table(*([name, *(f"${exact(value)}$" for value in row)] for name, row in rows.items())),
            f"Square the residuals, so that every miss counts, and add: ${squares(e)} = {exact(e @ e)}$.",
        ],
        Illustration([paper], f"A {line_through(intercept, slope)}, and four points: {points(x, y)}."),
    )


@families.add("Measuring spread", Skill.NUMPY)
def variance_in_numpy(draw: Draw) -> Problem:
    n, method = draw.whole(4, 5), draw.one_of(["var", "var", "std"])
    x = draw.vector(n, 0, 9)
    centred = x - x.mean()
    total, power = centred @ centred, 1 if method == "var" else 0.5
    require(x.sum() % n == 0 and total > n and total * power % (n / 2) == 0)
    return Problem(
        "What does the last line give?" + code(f"x = {array(x)}\nx.{method}()"),
        NumbersKey(
            (total / n) ** power,
            Wrong(
                "n_minus_one", (total / (n - 1)) ** power, "That divides by $n - 1$. NumPy divides by $n$."
            ),
            Wrong("not_divided", total**power, "That uses the sum of the squares. A variance is their mean."),
            Wrong(
                "not_centred",
                (x @ x / n) ** power,
                "That squares the entries as they are. Centre them first.",
            ),
            Wrong("root", (total / n) ** 0.5, "That is the standard deviation, `x.std()`.")
            if method == "var"
            else Wrong("no_root", total / n, "That is the variance, `x.var()`."),
        ),
        [
            f"The entries add up to {exact(x.sum())}, so their mean is {exact(x.mean())}. Subtract that from "
            rf"each, to centre them: $\tilde{{\mathbf x}} = {exact(centred)}$.",
            f"The variance is the mean of the squares of those. NumPy divides by $n$, which is {n}:",
            rf"$$\frac{{{added(centred**2)}}}{{{n}}} = {exact(total / n)}$$",
            *[f"The standard deviation is the square root of that, ${exact((total / n) ** 0.5)}$."]
            * (method == "std"),
        ],
    )


@families.add("The least-squares line", Skill.CALCULATE)
def line_from_four_points(draw: Draw) -> Problem:
    x, alpha, beta = rising(draw, 4, 0, 6), draw.whole(-4, 12, but=[0]), draw.whole(-3, 3, but=[0])
    require(x.sum() % 4 == 0)
    y = alpha + beta * x + residual(draw, x)
    require(y.min() >= 0 and y.max() <= 16)
    x_bar, y_bar = x.mean(), y.mean()
    u, v = x - x_bar, y - y_bar

    def through_the_means(slope: float) -> tuple[float, float]:
        return y_bar - slope * x_bar, slope

    return Problem(
        rf"Fit the least-squares line to $\mathbf x = {exact(x)}$ and $\mathbf y = {exact(y)}$. Give its "
        r"intercept and then its slope, $(\hat\alpha, \hat\beta)$.",
        NumbersKey(
            (alpha, beta),
            Wrong("swapped", (beta, alpha), "Those are in the wrong order. The intercept comes first."),
            Wrong(
                "not_centred",
                through_the_means(float(x @ y / (x @ x))),
                "That slope is the best for a line through the origin. Centre both vectors first.",
            ),
            Wrong(
                "divided_by_norm",
                through_the_means(u @ v / np.linalg.norm(u)),
                r"That slope divides by the length of $\tilde{\mathbf x}$. Divide by its squared length.",
            ),
            Wrong(
                "mean", (y_bar, beta), r"$\bar y$ is the line's height at $\bar x$. The intercept is at 0."
            ),
            Wrong(
                "added",
                (y_bar + beta * x_bar, beta),
                r"That adds $\hat\beta\,\bar x$ to $\bar y$. To get back from $\bar x$ to 0, subtract it.",
            ),
        ),
        [
            rf"The means are $\bar x = {exact(x_bar)}$ and $\bar y = {exact(y_bar)}$. Subtract them, to get "
            rf"$\tilde{{\mathbf x}} = {exact(u)}$ and $\tilde{{\mathbf y}} = {exact(v)}$.",
            "The slope is the multiplier that projects one centred vector onto the other:",
            r"$$\hat\beta = \frac{\tilde{\mathbf x} \cdot \tilde{\mathbf y}}"
            r"{\tilde{\mathbf x} \cdot \tilde{\mathbf x}}"
            rf" = \frac{{{added(u * v)}}}{{{added(u * u)}}} = {beta}$$",
            r"The line passes through the point of means, so $\hat\alpha = \bar y - \hat\beta\,\bar x"
            f" = {exact(y_bar)} - {products([beta], [x_bar])} = "
            f"{alpha}$. Together they are ${exact((alpha, beta))}$.",
        ],
    )


class _Story(NamedTuple):
    """A line whose slope is one of `slopes`, and whose height at the first of `xs` is one of `heights`."""

    sample: str
    feature: str
    response: str
    xs: range
    heights: range
    slopes: range


_STORIES = [
    _Story(
        "penguin",
        "flipper length in mm",
        "mass in grams",
        range(180, 225, 5),
        range(3100, 3400, 100),
        range(40, 60, 5),
    ),
    _Story(
        "used car",
        "age in years",
        "price in euros",
        range(2, 10),
        range(16000, 21000, 1000),
        range(-1500, -800, 100),
    ),
    _Story(
        "winter day",
        "outdoor temperature in °C",
        "one house's heating energy in kWh",
        range(1, 12),
        range(70, 95, 5),
        range(-5, -2),
    ),
    _Story(
        "flat",
        "floor area in m²",
        "monthly rent in euros",
        range(30, 100, 10),
        range(500, 800, 50),
        range(8, 16),
    ),
]


@families.add("What a line predicts", Skill.INTERPRET)
def difference_between_predictions(draw: Draw) -> Problem:
    story = draw.one_of(_STORIES)
    slope, (first, second) = draw.one_of(story.slopes), draw.distinct(story.xs, 2)
    intercept, gap = draw.one_of(story.heights) - slope * story.xs[0], second - first
    return Problem(
        f"In some data on {story.sample}s, $x$ is {story.feature}, and $y$ is {story.response}. The "
        rf"least-squares line is $\hat y = {combination([(intercept, ''), (slope, 'x')])}$. One "
        f"{story.sample} has $x = {first}$, and a second has $x = {second}$. What is the prediction for the "
        "second minus the prediction for the first?",
        NumbersKey(
            slope * gap,
            Wrong("one_unit", slope, "That is the change for a step of 1 in $x$. This step is another size."),
            Wrong(
                "with_intercept",
                intercept + slope * gap,
                "That includes the intercept. It is in both predictions, so it drops out of their "
                "difference.",
            ),
            Wrong("sign", -slope * gap, "That is the first prediction minus the second."),
        ),
        [
            "You need not work out either prediction. Both hold the same intercept, which cancels, and the "
            f"slope says what is left: the prediction {'rises' if slope > 0 else 'falls'} by {abs(slope)} "
            f"whenever $x$ grows by 1. (It speaks of {story.sample}s on average. These two may differ by "
            "more, or by less.)",
            f"Here $x$ changes by ${second} - {first} = {gap}$, so the prediction changes by "
            f"${products([slope], [gap])} = {slope * gap}$.",
        ],
    )


@families.add("From correlation to prediction", Skill.CALCULATE)
def prediction_from_a_correlation(draw: Draw) -> Problem:
    r, x_sd = draw.one_of([-0.8, -0.6, -0.5, -0.4, 0.2, 0.4, 0.5, 0.6, 0.8]), draw.one_of([2, 4, 5])
    y_sd, gap = x_sd * draw.whole(2, 5), x_sd * draw.whole(-2, 2, but=[0])
    x_bar, y_bar = 5 * draw.whole(3, 8), 10 * draw.whole(5, 9)
    slope = r * y_sd / x_sd
    return Problem(
        rf"Some data have the means $\bar x = {x_bar}$ and $\bar y = {y_bar}$. The standard deviation of $x$ "
        f"is {x_sd}, that of $y$ is {y_sd}, and the correlation is ${r}$. What does the least-squares line "
        f"predict at $x = {x_bar + gap}$?",
        NumbersKey(
            y_bar + slope * gap,
            Wrong(
                "r_as_slope",
                y_bar + r * gap,
                "That takes $r$ as the slope. A slope depends on the spreads too.",
            ),
            Wrong(
                "ratio_upside_down",
                y_bar + r * x_sd / y_sd * gap,
                "That has the ratio upside down. A slope is in units of $y$ for each unit of $x$.",
            ),
            Wrong("without_r", y_bar + y_sd / x_sd * gap, "That would be right if the correlation were 1."),
            Wrong(
                "mean_as_intercept",
                y_bar + slope * (x_bar + gap),
                r"That takes $\bar y$ as the intercept. It is the line's height at $\bar x$, and not at 0.",
            ),
            places=2,
        ),
        [
            "The slope is the correlation times the spread of $y$, divided by the spread of $x$: "
            rf"$\hat\beta = {r} \cdot {y_sd} / {x_sd} = {decimal(slope)}$.",
            f"The line passes through the point of means, so its height at {x_bar} is {y_bar}. From there to "
            f"{x_bar + gap} is a step of ${gap}$, and so",
            rf"$$\hat y = {y_bar} + {products([slope], [gap], decimal)} = {decimal(y_bar + slope * gap)}$$",
        ],
    )


@families.add("Checking an R²", Skill.WRONG_STEP)
def r_squared_slip(draw: Draw) -> Problem:
    y, e = draw.vector(4, 1, 9), draw.vector(4, -2, 2)
    centred = y - y.mean()
    require(y.sum() % 4 == 0 and 1 < e @ e < centred @ centred and (y - e).min() >= 0)

    def work(slip: str) -> list[str]:
        misses = y - e - y.mean() if slip == "residuals" else e
        sse = abs(misses).sum() if slip == "sse" else misses @ misses
        sst = y @ y if slip == "sst" else centred @ centred
        return [
            rf"The residuals are $\mathbf e = {exact(misses)}$.",
            rf"So $\mathrm{{SSE}} = {exact(sse)}$.",
            rf"The total sum of squares is $\mathrm{{SST}} = {exact(sst)}$.",
            f"So $R^2 = {exact(sse / sst if slip == 'share' else 1 - sse / sst)}$.",
        ]

    return find_the_slip(
        draw,
        rf"Here is an attempt to find the $R^2$ of the predictions $\hat{{\mathbf y}} = {exact(y - e)}$, for "
        rf"the data $\mathbf y = {exact(y)}$.",
        work,
        Stage(
            "residuals",
            "A residual is the value that was seen minus its prediction.",
            r"Here $\bar y$ was subtracted from each prediction instead.",
        ),
        Stage(
            "sse",
            "SSE adds up the squares of the residuals.",
            "Here their sizes were added, without squaring.",
        ),
        Stage(
            "sst",
            rf"SST is the SSE of guessing the mean, {exact(y.mean())}, every time.",
            "Here the data were squared without being centred.",
        ),
        Stage(
            "share",
            r"$R^2$ is $1 - \mathrm{SSE}/\mathrm{SST}$, the share of SST that the predictions remove.",
            "Here the share that remains was given.",
        ),
    )


@families.add("From a fit back to the correlation", Skill.INTERPRET)
def correlation_from_a_fit(draw: Draw) -> Problem:
    tenths, scale = draw.whole(2, 9), draw.one_of([1, 2, 3, 5, 10])
    intercept, slope = draw.whole(2, 20), draw.whole(-6, 6, but=[-1, 0, 1])
    sst, sse, r = 100 * scale, (100 - tenths**2) * scale, np.sign(slope) * tenths / 10
    return Problem(
        r"The least-squares line for some data is $\hat y = "
        f"{combination([(intercept, ''), (slope, 'x')])}$. Its SSE is {sse}, while guessing the mean of $y$ "
        f"every time has an SSE of {sst}. What is the correlation between $x$ and $y$?",
        NumbersKey(
            r,
            *differing(
                r,
                Wrong("sign", -r, "A square has two roots. Look at the slope to see which one this is."),
                Wrong("r_squared", r**2, "That is $R^2$, which is the square of the correlation."),
                Wrong(
                    "signed_r_squared", r * abs(r), "That has the size of $R^2$, the correlation's square."
                ),
                Wrong(
                    "share_that_remains",
                    np.sign(slope) * (sse / sst) ** 0.5,
                    "That is a root of the share of the error that remains. $R^2$ is the share that is "
                    "removed.",
                ),
                Wrong(
                    "slope", slope, "That is the slope. A correlation is a cosine, so it lies from $-1$ to 1."
                ),
            ),
            places=2,
        ),
        [
            f"The SSE of guessing the mean is SST, so $R^2 = 1 - {sse}/{sst} = {decimal(r**2)}$.",
            f"For a least-squares line $R^2 = r^2$, so $r$ is ${decimal(abs(r))}$ or ${decimal(-abs(r))}$. "
            "The slope is $r$ times a ratio of two lengths, so the two have the same sign. This line "
            f"{'rises' if slope > 0 else 'falls'}, and $r = {decimal(r)}$.",
        ],
    )
