"""Lesson 15."""

from itertools import product

import numpy as np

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
from course.problems.lessons._calculations import Line, Trap, check_a_calculation
from course.problems.lessons._paper import numbered, ruled
from course.problems.lessons._writing import array, differing
from course.problems.tex import added, combination, decimal, exact, factor, listed, products, squares

families = Families("15-gradient-descent")


@families.add("The step size behind a descent", Skill.PICTURE)
def step_size_from_a_path(draw: Draw) -> Problem:
    ratio, size = draw.one_of(
        [(0.5, 4), (0.5, 8), (-0.5, 4), (-0.5, 8), (-1, 3), (-1, 5), (-1.5, 4), (-2, 1), (-2, 2)]
    )
    best, x = draw.whole(1, 6), np.array(draw.one_of([(1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (3, 4)]))
    errors = draw.one_of([-1, 1]) * size * ratio ** np.arange(3)
    path, length = best + errors, int(x @ x)
    eta = (1 - ratio) / (2 * length)
    paper = ruled(
        numbered(range(3)),
        numbered(range(int(min(*path, best)) - 1, int(max(*path, best)) + 2)),
        "steps taken",
        "b",
    )
    paper.line([(0, best), (2, best)], "orange dashed")
    paper.label((2, best), "best", "name orange", (30, 0))
    paper.line(list(enumerate(path)), "blue thin")
    paper.dots(list(enumerate(path)), "blue")
    return Problem(
        rf"Gradient descent on SSE fits $\hat{{y}} = bx$, with no intercept, to two samples with "
        rf"$\mathbf{{x}} = {exact(x)}$. The dots show $b$ at the start and after each step, and the dashed "
        rf"line is the best $b$. Find the step size $\eta$.",
        NumbersKey(
            eta,
            *differing(
                eta,
                Wrong(
                    "the_factor",
                    ratio,
                    "That is the factor by which each step multiplies the error. Which step size gives it?",
                ),
                Wrong(
                    "no_two",
                    2 * eta,
                    "You lost a number from the factor. What does differentiating a square bring down?",
                ),
                Wrong(
                    "sign_of_the_factor",
                    (1 + ratio) / (2 * length),
                    "Check the sign of the factor. It is negative exactly when the dots change sides.",
                ),
            ),
            places=4,
        ),
        [
            f"The best $b$ is {best}, and the dots are at ${exact(path)}$. So the errors, measured from the "
            f"dashed line, are ${exact(errors)}$. Each step multiplies the error by the factor "
            f"${decimal(ratio)}$.",
            rf"That factor is $1 - 2 \eta \lVert \mathbf{{x}} \rVert^2$, and "
            rf"$\lVert \mathbf{{x}} \rVert^2 = {squares(x)} = {length}$. So "
            rf"$1 - {2 * length} \eta = {decimal(ratio)}$, and",
            rf"$$\eta = \frac{{{decimal(1 - ratio)}}}{{{2 * length}}} = {decimal(eta)}$$",
        ],
        Illustration(
            [paper],
            f"After 0, 1 and 2 steps, b is {', '.join(map(decimal, path))}. The dashed line is at {best}.",
        ),
    )


@families.add("Checking a step of descent", Skill.WRONG_STEP)
def descent_step_slip(draw: Draw) -> Problem:
    x, b = np.sort(draw.distinct(range(-2, 4), 3)), draw.vector(2, -1, 3, but=[0])
    eta, fitted = draw.one_of([0.01, 0.02, 0.05]), b[0] + b[1] * x
    y = fitted + draw.vector(3, -3, 3, but=[0])
    require((y - fitted).sum() and x @ (y - fitted))

    def work(slip: str) -> list[Line]:
        left, right = (
            (fitted, y) if slip == "reversed" else (y, b[1] * x if slip == "no_intercept" else fitted)
        )
        dotted = y if slip == "responses" else left - right
        dots = np.array([dotted.sum(), x @ dotted])
        multiple = 2 if slip == "sign_lost" else -1 if slip == "two_lost" else -2
        gradient = multiple * dots
        sign, move = ("+", eta) if slip == "uphill" else ("-", -eta)
        return [
            Line(
                "The residual is",
                f"{exact(left)} - {exact(right)}",
                left - right,
                r"The residual is $\mathbf{y} - \mathbf{X}\mathbf{b}$, the responses minus the predictions.",
            ),
            Line(
                "Its dot products with the columns are",
                listed([added(dotted), added(x * dotted)]),
                dots,
                r"The residual is dotted with the ones, and then with $\mathbf{x}$.",
            ),
            Line(
                "The gradient is",
                f"{multiple} {exact(dots)}",
                gradient,
                "The gradient of SSE is $-2$ times those dot products.",
            ),
            Line(
                "The new coefficients are",
                f"{exact(b)} {sign} {eta} {exact(gradient)}",
                b + move * gradient,
                r"The gradient points uphill, so a step subtracts $\eta$ times it.",
            ),
        ]

    return check_a_calculation(
        draw,
        rf"A line with an intercept is fitted to $\mathbf{{x}} = {exact(x)}$ and $\mathbf{{y}} = {exact(y)}$ "
        f"by gradient descent on SSE. This working is meant to make one move from "
        rf"$\mathbf{{b}} = {exact(b)}$, which has the intercept first, with $\eta = {eta}$.",
        work,
        Trap(0, "reversed", "subtracts the responses from the predictions."),
        Trap(0, "no_intercept", "leaves the intercept out of the predictions."),
        Trap(1, "responses", "uses the responses in place of the residual."),
        Trap(2, "sign_lost", "loses the minus sign."),
        Trap(2, "two_lost", "loses the 2."),
        Trap(3, "uphill", "adds it, and so climbs."),
    )


_FATES = ("shrinks and keeps its sign", "shrinks and keeps changing sign", "grows without limit")


@families.add("One step size for two coefficients", Skill.INTERPRET)
def fate_of_each_coefficient(draw: Draw) -> Problem:
    per_unit = draw.one_of([20, 50, 100, 200])
    tenths = [draw.one_of(draw.one_of([(1, 2, 3, 4), (6, 7, 8, 9), (11, 12, 15, 20)])) for _ in range(2)]
    eta, stretches = 1 / per_unit, [each * per_unit // 10 for each in tenths]
    require(tenths[0] != tenths[1] and stretches[0] > 2)
    fates = [_FATES[(each > 5) + (each > 10)] for each in tenths]
    rivals = [draw.one_of([other for other in _FATES if other != fate]) for fate in fates]
    # Each fate stands in two of the four options, so that counting them gives no clue.
    right, *wrong = (
        f"The intercept's error {first}. The slope's error {second}."
        for first, second in product(*zip(fates, rivals, strict=True))
    )
    rule = r"A direction that is stretched by $a$ has the factor $1 - 2 \eta a$."
    blamed = [
        ("slope", "the slope's factor"),
        ("intercept", "the intercept's factor"),
        ("both", "both factors"),
    ]
    return Problem(
        rf"Gradient descent on SSE fits a line, with the step size $\eta = {eta}$. The design matrix has the "
        rf"ones first, and $$\mathbf{{X}}^\top \mathbf{{X}} = {exact(np.diag(stretches))}.$$ Neither "
        f"coefficient starts at its best value. What happens to their errors, step by step?",
        draw.choice(
            right,
            *(
                Wrong(name, option, f"Work out {what} again. {rule}")
                for (name, what), option in zip(blamed, wrong, strict=True)
            ),
        ),
        [
            "The columns are orthogonal, so each coefficient descends a parabola of its own. Each step "
            r"multiplies its error by $1 - 2 \eta a$, where $a$ is its entry on the diagonal. A factor "
            "between $-1$ and 1 shrinks the error, and a negative factor changes its sign.",
            *(
                rf"The {name} has the factor $1 - 2 \cdot {eta} \cdot {stretch} "
                f"= {decimal(1 - 2 * eta * stretch)}$, so its error {fate}."
                for name, stretch, fate in zip(["intercept", "slope"], stretches, fates, strict=True)
            ),
        ],
    )


@families.add("Back to the original units", Skill.CALCULATE)
def unstandardise_a_fit(draw: Draw) -> Problem:
    means, sds = draw.vector(2, 2, 10), np.array(draw.distinct([2, 3, 4, 5, 10], 2))
    slopes, level = draw.vector(2, -4, 5, but=[0]), 5 * draw.whole(2, 12)
    scaled = slopes * sds
    b = [level - slopes @ means, *slopes]
    return Problem(
        rf"A descent on two standardised features finds $\hat{{y}} "
        f"= {combination([(level, ''), (scaled[0], 'z_1'), (scaled[1], 'z_2')])}$. They were made from these "
        f"features."
        + table(
            ["Feature", "Mean", "Standard deviation"],
            *([f"$x_{j + 1}$", exact(means[j]), sds[j]] for j in range(2)),
        )
        + r"Write the same fit as $\hat{y} = b_0 + b_1 x_1 + b_2 x_2$, and give $(b_0, b_1, b_2)$.",
        NumbersKey(
            b,
            Wrong(
                "same_intercept",
                [level, *slopes],
                f"The slopes are right. But {level} is the prediction at the means, and $b_0$ is the "
                f"prediction at 0.",
            ),
            Wrong(
                "added",
                [level + slopes @ means, *slopes],
                "The slopes are right. Standardising *subtracts* each mean, so check the signs in the "
                "intercept.",
            ),
            Wrong(
                "old_slopes",
                [level - scaled @ means, *slopes],
                "The slopes are right. In the intercept, each mean is divided by its standard deviation too.",
            ),
        ),
        [
            "Each $z$ is its $x$ minus the mean, divided by the standard deviation. Put that in, one term at "
            "a time:",
            *(
                rf"$${exact(scaled[j])} \cdot \frac{{x_{j + 1} - {exact(means[j])}}}{{{sds[j]}}} "
                f"= {combination([(slopes[j], f'x_{j + 1}'), (-slopes[j] * means[j], '')])}$$"
                for j in range(2)
            ),
            f"The numbers without an $x$ join the intercept, which becomes "
            f"${added([level, *(-slopes * means)])} = {exact(b[0])}$. So the coefficients are ${exact(b)}$.",
        ],
    )


@families.add("One epoch of mini-batches", Skill.NUMPY)
def epoch_in_numpy(draw: Draw) -> Problem:
    means, start, eta = draw.vector(2, 3, 12), draw.whole(0, 4), draw.one_of([0.1, 0.25, 0.4])
    y = np.repeat(means, 2) + np.repeat(draw.vector(2, -3, 3, but=[0]), 2) * [1, -1, 1, -1]
    middle = start + 2 * eta * (means[0] - start)
    end = middle + 2 * eta * (means[1] - middle)
    require(means[0] != start and abs(means[1] - middle) > 0.33)
    lines = [
        f"y = {array(y)}",
        f"b = {start}",
        "for batch in [y[:2], y[2:]]:",
        "    gradient = -2 * np.mean(batch - b)",
        f"    b = b - {eta} * gradient",
        "b",
    ]
    return Problem(
        "This is one epoch of descent, with the ones as the only column. What is `b` at the end?"
        + code("\n".join(lines)),
        NumbersKey(
            end,
            Wrong("first_batch", middle, "That is `b` after the first batch. The loop runs twice."),
            Wrong(
                "stale",
                start + 2 * eta * (means - start).sum(),
                "You worked out both gradients at the starting `b`. The second batch meets the new one.",
            ),
            Wrong(
                "whole_batch",
                start + 2 * eta * (y.mean() - start),
                "That is one step with all four rows. The loop takes a step for each batch.",
            ),
            places=2,
        ),
        [
            "Each batch gets a step of its own, from wherever the last step ended. So each pulls `b` towards "
            "its own mean.",
            *(
                f"The batch ${exact(batch)}$ has the mean {exact(mean)}. Its gradient is "
                f"$-2 ({exact(mean)} - {decimal(before)}) = {decimal(-2 * (mean - before))}$, so `b` "
                rf"becomes ${decimal(before)} - {eta} \cdot {factor(-2 * (mean - before), decimal)} "
                f"= {decimal(after)}$."
                for batch, mean, before, after in zip(
                    y.reshape(2, 2), means, [start, middle], [middle, end], strict=True
                )
            ),
        ],
    )


@families.add("The gradient of the log loss", Skill.CALCULATE)
def log_loss_gradient(draw: Draw) -> Problem:
    centre, gap, lean = draw.whole(-1, 2), draw.whole(1, 2), draw.whole(-4, 4, but=[0])
    # Probabilities that are symmetric about one half are those of a real logistic curve.
    sides = np.sort([-1, 0, 1, draw.whole(-1, 1)])
    x, tenths, y = centre + gap * sides, 5 + lean * sides, draw.vector(4, 0, 1)
    whole = 10 * y - tenths
    require(0 < y.sum() < 4 and whole.sum() and x @ whole)
    e = whole / 10
    gradient = -np.array([whole.sum(), x @ whole]) / 10
    return Problem(
        "A logistic regression has an intercept and one feature, $x$. With its present coefficients it "
        r"gives four samples the probabilities $\hat{y}$."
        + table(
            ["Sample", 1, 2, 3, 4],
            *(
                [name, *(f"${decimal(value)}$" for value in row)]
                for name, row in (("$x$", x), ("$y$", y), (r"$\hat{y}$", tenths / 10))
            ),
        )
        + "The log loss is the sum of the four samples' charges. Find its gradient, with the intercept's "
        "entry first.",
        NumbersKey(
            gradient,
            Wrong("downhill", -gradient, "That is the way downhill. The gradient points uphill."),
            Wrong(
                "doubled",
                2 * gradient,
                "The 2 in the gradient of SSE came from the square. The log loss has none.",
            ),
            Wrong(
                "averaged", gradient / 4, "That is the average over the samples. The log loss is their sum."
            ),
            places=2,
        ),
        [
            rf"The gradient is $-\mathbf{{X}}^\top (\mathbf{{y}} - \hat{{\mathbf{{y}}}})$: dot each column "
            f"with the residual, and change the sign. The residual is "
            rf"$\mathbf{{y}} - \hat{{\mathbf{{y}}}} = {decimal(e)}$.",
            f"With the ones, the dot product is ${added(e, decimal)} = {decimal(-gradient[0])}$. With "
            rf"$\mathbf{{x}}$, it is ${products(x, e, decimal)} = {decimal(-gradient[1])}$.",
            f"So the gradient is ${decimal(gradient)}$.",
        ],
    )
