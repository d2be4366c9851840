"""Lesson 08."""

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
)
from course.problems.lessons._residuals import residual, rising
from course.problems.lessons._slips import Stage, find_the_slip
from course.problems.lessons._two_by_two import determinant, determinant_worked, swapped_and_negated
from course.problems.lessons._writing import column, line_through, point, points, rows_times, shape_problem
from course.problems.tex import added, combination, exact

families = Families("08-deriving-ols")

_GRAM, _XTY = r"\mathbf X^\top\mathbf X", r"\mathbf X^\top\mathbf y"

# In a shape, n counts the samples and k the coefficients.
_PARTS = {
    "X.T": ("kn", "Transposing turns its columns into rows."),
    "X.T @ X": (
        "kk",
        "The product holds every column dotted with every column, so the samples are summed away.",
    ),
    "X @ X.T": (
        "nn",
        "The product holds every row dotted with every row. It is not the one in the normal equations.",
    ),
    "X.T @ y": ("k", "The product holds each column dotted with `y`, in a 1-D array."),
    "y - X @ b": ("n", "`X @ b` holds a prediction for each row, so there is a residual for each sample."),
    "-2 * X.T @ (y - X @ b)": (
        "k",
        "This is the gradient of SSE, with a partial derivative for each coefficient.",
    ),
    "np.linalg.solve(X.T @ X, X.T @ y)": (
        "k",
        "This solves the normal equations, for one coefficient a column.",
    ),
    "np.linalg.inv(X.T @ X) @ X.T": (
        "kn",
        "The inverse is square, with a row for each column of `X`. Multiplying by it leaves the shape of "
        "`X.T`.",
    ),
}


@families.add("Shapes in least squares", Skill.SHAPE)
def shapes_in_the_formula(draw: Draw) -> Problem:
    n, p, source = 10 * draw.whole(2, 20), draw.whole(2, 7), draw.one_of(list(_PARTS))
    sizes, reason = _PARTS[source]

    def shape(*, n: int = n, k: int = p + 1) -> tuple[int, ...]:
        return tuple({"n": n, "k": k}[size] for size in sizes)

    return shape_problem(
        f"A linear model with an intercept is fitted to {n} samples with {p} features. `X` is its design "
        "matrix, whose columns are independent. The 1-D arrays `y` and `b` hold the responses and the "
        "coefficients.",
        source,
        shape(),
        "The design matrix has a row for each sample. It has a column of ones and then a column for each "
        rf"feature, so it is ${n} \times {p + 1}$. {reason}",
        Wrong("no_intercept", shape(k=p), "That counts only the features. The intercept has a column too."),
        Wrong(
            "samples_for_columns",
            shape(n=p + 1, k=n),
            "That mixes up samples and coefficients. Write the shape of `X` first: the samples are its rows.",
        ),
        Wrong(
            "refused", None, "This does run. Write down the shape of each part, and compare the inner sizes."
        ),
    )


@families.add("Checking a derivation", Skill.WRONG_STEP)
def one_coefficient_slip(draw: Draw) -> Problem:
    x, y = draw.vector(3, 1, 3), draw.vector(3, 1, 6)
    yy, xy = float(y @ y), float(x @ y)
    require(yy * (x @ x) > xy**2)

    def work(slip: str) -> list[str]:
        xx = float(x.sum() ** 2 if slip == "products" else x @ x)
        middle = -xy * (1 if slip == "expansion" else 2)
        rate = xx * (1 if slip == "derivative" else 2)
        return [
            rf"$\mathbf y^\top\mathbf y = {exact(yy)}$, $\mathbf x^\top\mathbf y = {exact(xy)}$ and "
            rf"$\mathbf x^\top\mathbf x = {exact(xx)}$.",
            rf"So $\text{{SSE}}(b) = {combination([(yy, ''), (middle, 'b'), (xx, 'b^2')])}$.",
            f"Its derivative is ${combination([(middle, ''), (rate, 'b')])}$.",
            f"That is 0 when $b = {exact(-rate / middle if slip == 'solution' else -middle / rate)}$.",
        ]

    return find_the_slip(
        draw,
        r"A model has one feature and no intercept, so "
        r"$\text{SSE}(b) = (\mathbf y - \mathbf x b)^\top (\mathbf y - \mathbf x b)$. Here is an attempt to "
        rf"find the best $b$ for $\mathbf x = {exact(x)}$ and $\mathbf y = {exact(y)}$.",
        work,
        Stage(
            "products",
            "Each of the three is a dot product: multiply matching entries, and then add.",
            r"Here the entries of $\mathbf x$ were added first, and their sum was squared.",
        ),
        Stage(
            "expansion",
            r"Multiplying out gives two equal middle terms, which make $-2b\,\mathbf x^\top\mathbf y$.",
            "Here only one was kept.",
        ),
        Stage(
            "derivative",
            "The constant drops out, and the derivative of $b^2$ is $2b$.",
            "Here that 2 was lost.",
        ),
        Stage(
            "solution",
            "Move the constant across, and divide by the number that multiplies $b$.",
            "Here the fraction is upside down.",
        ),
    )


@families.add("The gradient at a guess", Skill.CALCULATE)
def gradient_at_a_guess(draw: Draw) -> Problem:
    X = np.column_stack([np.ones(3), rising(draw, 3, -1, 4)])
    b, e = draw.vector(2, -1, 3, but=[0]), draw.vector(3, -3, 3)
    y, dots = X @ b + e, X.T @ e
    require(dots.all())
    return Problem(
        rf"Find the gradient of SSE at the guess $\mathbf b = {exact(b)}$, for"
        f"\n\n$$\\mathbf X = {exact(X)}, \\qquad \\mathbf y = {column(y)}.$$",
        NumbersKey(
            -2 * dots,
            Wrong("sign", 2 * dots, "That points downhill. The gradient points uphill."),
            Wrong("no_two", -dots, "That is half of it. Differentiating a square brings down a 2."),
            Wrong("dots_only", dots, r"That is $\mathbf X^\top\mathbf e$. The gradient is a multiple of it."),
            Wrong(
                "both_negative",
                -2 * X.T @ (y + X @ b),
                rf"That subtracts $2{_GRAM}\mathbf b$. Only the term with $\mathbf y$ has a minus sign.",
            ),
        ),
        [
            rf"The gradient is $-2{_XTY} + 2{_GRAM}\mathbf b$. On paper it is quicker to take out the common "
            r"factor, and write it as $-2\mathbf X^\top(\mathbf y - \mathbf X\mathbf b)$.",
            rf"The predictions are $\mathbf X\mathbf b = {exact(X @ b)}$, so the residual is "
            rf"$\mathbf e = {exact(e)}$. Dot each column of $\mathbf X$ with it:",
            rf"$$\mathbf X^\top\mathbf e = {rows_times(X.T, e)} = {column(dots)}$$",
            f"Multiply by $-2$. The first entry comes out {'negative' if dots[0] > 0 else 'positive'}, so a "
            f"slightly {'higher' if dots[0] > 0 else 'lower'} intercept would lower SSE. The gradient is "
            f"${exact(-2 * dots)}$.",
        ],
    )


@families.add("The normal equations", Skill.CALCULATE)
def line_from_five_sums(draw: Draw) -> Problem:
    n, b = draw.whole(3, 5), draw.vector(2, -3, 4, but=[0])
    X = np.column_stack([np.ones(n), draw.vector(n, -2, 3)])
    G = X.T @ X
    dots, det, turned = G @ b, determinant(G), swapped_and_negated(G)
    require(G[0, 1] and 1 < det <= 50 and abs(dots).max() <= 40)
    return Problem(
        rf"A line is fitted to $n = {n}$ points, for which $\sum x_i = {exact(G[0, 1])}$, "
        rf"$\sum x_i^2 = {exact(G[1, 1])}$, $\sum y_i = {exact(dots[0])}$ and "
        rf"$\sum x_i y_i = {exact(dots[1])}$. "
        r"Solve the normal equations, and give $\hat{\mathbf b}$ with the intercept first.",
        NumbersKey(
            b,
            Wrong("swapped", b[::-1], "Those are in the wrong order. The intercept comes first."),
            Wrong(
                "one_at_a_time",
                dots / G.diagonal(),
                r"That fits each column as if the other were not there. $\sum x_i$ ties the two equations "
                "together.",
            ),
            Wrong(
                "not_divided", turned @ dots, "One step remains: an inverse is divided by the determinant."
            ),
        ),
        [
            r"The columns of $\mathbf X$ are the ones and $\mathbf x$. Dotted with each other, they give "
            r"$n$, $\sum x_i$ and $\sum x_i^2$. Dotted with $\mathbf y$, they give the other two sums. So "
            rf"${_GRAM}\,\hat{{\mathbf b}} = {_XTY}$ reads",
            rf"$${exact(G)} \hat{{\mathbf b}} = {column(dots)}$$",
            f"The determinant is ${determinant_worked(G)}$. Multiply both sides by the inverse:",
            rf"$$\hat{{\mathbf b}} = {exact(1 / det)} {exact(turned)} {column(dots)}"
            f" = {exact(1 / det)} {column(turned @ dots)}$$",
            f"So the intercept and the slope are ${exact(b)}$.",
        ],
    )


@families.add("A step away from the best fit", Skill.INTERPRET)
def sse_of_a_rival(draw: Draw) -> Problem:
    x, best, d = rising(draw, 4, -1, 4), draw.vector(2, 1, 6), draw.vector(2, -2, 2, but=[0])
    shift, least = d[0] + d[1] * x, draw.whole(3, 20)
    return Problem(
        rf"A line is fitted to four points, at $\mathbf x = {exact(x)}$. The least-squares estimate is "
        rf"$\hat{{\mathbf b}} = {exact(best)}$, with the intercept first, and its SSE is {least}. You are "
        rf"not told $\mathbf y$. What is the SSE of the coefficients ${exact(best + d)}$ on the same points?",
        NumbersKey(
            least + shift @ shift,
            Wrong("increase_only", shift @ shift, "That is how much SSE grows. It does not start from 0."),
            Wrong(
                "step_in_coefficients",
                least + d @ d,
                r"That adds the squared length of the step $\mathbf d$. What counts is how far the "
                "predictions move.",
            ),
            Wrong(
                "each_alone",
                least + 4 * d[0] ** 2 + d[1] ** 2 * (x @ x),
                "That adds the cost of each coefficient's change alone. Together they can cancel, or add up "
                "to more.",
            ),
        ),
        [
            rf"The step from the estimate is $\mathbf d = {exact(d)}$. It shifts the prediction at $x$ by "
            f"${combination([(d[0], ''), (d[1], 'x')])}$, so the four shifts are "
            rf"$\mathbf X\mathbf d = {exact(shift)}$.",
            r"The best fit's residual is orthogonal to every column, and so to $\mathbf X\mathbf d$. By "
            r"Pythagoras the squared lengths add, whatever $\mathbf y$ is:",
            r"$$\text{SSE}(\hat{\mathbf b}) + \lVert \mathbf X\mathbf d \rVert^2"
            f" = {least} + ({added(shift**2)}) = {exact(least + shift @ shift)}$$",
        ],
    )


@families.add("Two lines and one point", Skill.PICTURE)
def noise_and_residual_in_a_picture(draw: Draw) -> Problem:
    x, at = 2 * rising(draw, 5, 1, 6), draw.whole(0, 4)
    slope = draw.one_of([-0.5, 0.5])
    intercept, true_slope = draw.whole(1, 2) if slope > 0 else draw.whole(7, 8), slope * draw.one_of([0, 2])
    crossing = draw.one_of([place for place in range(2, 13, 2) if abs(5 * place - x.sum()) < 10])
    true_intercept = intercept + (slope - true_slope) * crossing
    e, fitted, true = residual(draw, x), intercept + slope * x, true_intercept + true_slope * x
    y = fitted + e
    noise = y - true
    require(e[at] and noise[at] and 0 < true[at] < 9 and y.min() >= 1 and y.max() <= 8)
    paper = plane(WHOLE, 5, centre=(7, 4))
    paper.straight(true_intercept, true_slope, "ink dashed")
    paper.straight(intercept, slope, "green")
    paper.dots(np.column_stack([x, y]), "blue")
    paper.label((x[at], y[at]), "P", "blue", (12, -10 * np.sign(e[at])))
    return Problem(
        "Five points were simulated from the dashed true line. The solid line is their least-squares fit, "
        f"and each square is one unit wide. For the point P, at $x = {exact(x[at])}$, give the noise and "
        r"then the residual, $(\varepsilon_i, e_i)$.",
        NumbersKey(
            (noise[at], e[at]),
            Wrong(
                "swapped",
                (e[at], noise[at]),
                "Those are the wrong way round. A residual is measured from the fit.",
            ),
            Wrong(
                "signs",
                (-noise[at], -e[at]),
                "Both are the point's height minus a line's: positive above it.",
            ),
            Wrong(
                "between_the_lines",
                (fitted[at] - true[at], e[at]),
                "Your first number is the gap between the two lines. The noise is a gap from a line to the "
                "point.",
            ),
        ),
        [
            f"At $x = {exact(x[at])}$, the point has height {exact(y[at])}, the true line has height "
            f"{exact(true[at])}, and the fitted line has height {exact(fitted[at])}.",
            rf"The noise is what the true line misses: $\varepsilon_i = {exact(y[at])} - {exact(true[at])}$. "
            f"The residual is what the fitted line misses: $e_i = {exact(y[at])} - {exact(fitted[at])}$. "
            "With real data you could work out only the second. Here they are "
            f"${exact((noise[at], e[at]))}$.",
        ],
        Illustration(
            [paper],
            f"A dashed {line_through(true_intercept, true_slope)}, a solid {line_through(intercept, slope)}, "
            f"and five points: {points(x, y)}. P is at {point([x[at], y[at]])}.",
        ),
    )


@families.add("What a simulation settles on", Skill.NUMPY)
def r_squared_of_a_simulation(draw: Draw) -> Problem:
    spread, slope, sigma = draw.whole(1, 3), draw.whole(-4, 4, but=[0]), draw.whole(2, 8)
    line, noise = (slope * spread) ** 2, sigma**2
    require(line / 9 <= noise <= 9 * line and line + noise <= 100)
    true_line = f"{draw.whole(1, 9)} {'+' if slope > 0 else '-'} {abs(slope)} * x"
    return Problem(
        "A line is fitted to these `x` and `y` by least squares. There are so many samples that chance plays "
        "almost no part. Near which value will $R^2$ be?"
        + code(f"""
            rng = np.random.default_rng(0)
            x = rng.normal(0, {spread}, 1000000)
            y = {true_line} + rng.normal(0, {sigma}, 1000000)
        """),
        NumbersKey(
            line / (line + noise),
            Wrong(
                "perfect", 1, "More samples do not bring a perfect fit. Each new one has noise of its own."
            ),
            Wrong("share_of_noise", noise / (line + noise), "That is the noise's share of the variance."),
            Wrong(
                "sigma_as_variance",
                line / (line + sigma),
                "That takes the noise's σ for its variance. Square it.",
            ),
            Wrong(
                "deviations_added",
                line**0.5 / (line**0.5 + sigma),
                "That adds standard deviations. It is the variances that add.",
            ),
            within=0.01,
        ),
        [
            "The second number given to `rng.normal` is a standard deviation. The true line multiplies that "
            f"of `x` by {abs(slope)}, so its predictions have variance "
            rf"$({abs(slope)} \cdot {spread})^2 = {line}$. The intercept moves them all alike, and adds no "
            f"spread. The noise has variance ${sigma}^2 = {noise}$.",
            "The noise is unrelated to `x`, so the two variances add. With this many samples the fitted line "
            "is very nearly the true one, and $R^2$ is its share of the total:",
            rf"$$\frac{{{line}}}{{{line} + {noise}}} = {exact(line / (line + noise))}$$",
        ],
    )
