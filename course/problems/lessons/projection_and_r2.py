"""Lesson 09."""

import numpy as np

from course.explorers.frame import WHOLE, chart, span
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
from course.problems.lessons._calculations import Line, Trap, check_a_calculation
from course.problems.lessons._paper import numbered, ruled, spoken
from course.problems.lessons._writing import Shape, shape_problem
from course.problems.tex import added, combination, exact, factor, squares

families = Families("09-projection-and-r2")


@families.add("The residuals that you were not told", Skill.CALCULATE)
def remaining_residuals(draw: Draw) -> Problem:
    x, known = np.sort(draw.distinct(range(7), 4)), draw.vector(2, -4, 4, but=[0])
    total, moment, gap = known.sum(), x[:2] @ known, x[3] - x[2]
    last = (x[2] * total - moment) / gap
    e = np.array([-total - last, last])
    require(last % 1 == 0 and total and e.all() and abs(e).max() < 10)
    second = combination([(moment, ""), (x[2], "e_3"), (x[3], "e_4")])
    return Problem(
        f"A line with an intercept is fitted by least squares to four points, at "
        rf"$\mathbf{{x}} = {exact(x)}$. The first two residuals are $e_1 = {exact(known[0])}$ and "
        f"$e_2 = {exact(known[1])}$. Find $(e_3, e_4)$.",
        NumbersKey(
            e,
            Wrong(
                "signs_reversed", -e, "With those, the four residuals do not add up to 0. Check the signs."
            ),
            Wrong(
                "swapped",
                e[::-1],
                r"With those the residuals add up to 0, but are not orthogonal to $\mathbf{x}$. Check the "
                "order.",
            ),
            Wrong(
                "shared_equally",
                [-total / 2] * 2,
                r"Those make the sum 0, which is one equation. The column $\mathbf{x}$ gives a second.",
            ),
        ),
        [
            "A least-squares residual is orthogonal to every column. For the column of ones, that says that "
            "the residuals add up to 0:",
            rf"$${added(known)} + e_3 + e_4 = 0, \qquad e_3 = {exact(-total)} - e_4$$",
            rf"For the column $\mathbf{{x}}$, the two known residuals contribute "
            rf"${x[0]} \cdot {factor(known[0])} + {x[1]} \cdot {factor(known[1])} = {exact(moment)}$ to the "
            f"dot product, so",
            f"$${second} = 0$$",
            f"Put the first equation into the second, and it becomes "
            f"${combination([(moment - x[2] * total, ''), (gap, 'e_4')])} = 0$. So $e_4 = {exact(last)}$, "
            f"and then $e_3 = {exact(e[0])}$. Four residuals under two equations had only two degrees of "
            f"freedom, and the other two had to be ${exact(e)}$.",
        ],
    )


@families.add("Shapes around the hat matrix", Skill.SHAPE)
def hat_matrix_shapes(draw: Draw) -> Problem:
    n, p = draw.whole(12, 60), draw.whole(2, 7)
    k = p + 1
    small = "`H` turns $n$ responses into $n$ fitted values, so its sizes count samples, not columns."
    no_ones = "`X` has a column of ones as well as its features."
    cases: list[tuple[str, str, Shape | None, list[Wrong]]] = [
        (
            "H",
            "It has a weight for each response in each fitted value",
            (n, n),
            [
                Wrong("of_the_inverse", (k, k), "That is the shape of `X.T @ X`. " + small),
                Wrong("of_x", (n, k), "That is the shape of `X`. The last factor, `X.T`, changes it."),
            ],
        ),
        (
            "np.diag(H)",
            "Its diagonal is a 1-D array, with one leverage for each sample",
            (n,),
            [
                Wrong("for_each_column", (k,), small),
                Wrong("still_a_matrix", (n, n), "Given a matrix, `np.diag` returns its diagonal alone."),
            ],
        ),
        (
            "H @ y",
            "Times `y`, it gives a 1-D array with one fitted value for each sample",
            (n,),
            [
                Wrong("coefficients", (k,), "That is the shape of the coefficients. " + small),
                Wrong("as_a_column", (n, 1), "A matrix times a 1-D array is a 1-D array."),
            ],
        ),
        (
            "X.T @ (y - H @ y)",
            f"So the bracket is the residual, and `X.T` dots each of the {k} columns with it. That gives a "
            f"1-D array of zeros, apart from rounding",
            (k,),
            [
                Wrong(
                    "of_the_residual", (n,), "That is the shape of the bracket. `X.T` still multiplies it."
                ),
                Wrong("no_ones", (p,), no_ones),
                Wrong("one_zero", (), "The result is zero, but there is a zero for each column of `X`."),
            ],
        ),
        (
            "H @ X",
            "It projects each column of `X` onto the column space, where that column lies already. So the "
            "result is `X` again",
            (n, k),
            [
                Wrong(
                    "of_h", (n, n), "That is the shape of `H`. A product has the columns of its right factor."
                ),
                Wrong("no_ones", (n, p), no_ones),
                Wrong("refused", None, "The inner sizes do agree. " + small),
            ],
        ),
        (
            "X @ H",
            f"But `X` has {k} columns and `H` has {n} rows, so the inner sizes of `X @ H` differ",
            None,
            [
                Wrong("order_ignored", (n, k), "That is the shape of `H @ X`. " + small),
                Wrong("outer_sizes", (n, n), "Those are the outer sizes. Compare the inner sizes first."),
            ],
        ),
    ]
    source, reason, shape, mistakes = draw.one_of(cases)
    return shape_problem(
        f"`X` is the design matrix of {n} samples with {p} features and an intercept, and `y` is the 1-D "
        f"array of their responses. This line has run." + code("H = X @ np.linalg.inv(X.T @ X) @ X.T"),
        source,
        shape,
        f"With the ones, `X` has shape `({n}, {k})`. So `H` is a product of matrices with the shapes `({n}, "
        f"{k})`, `({k}, {k})` and `({k}, {n})`, and it has {n} rows and {n} columns. {reason}.",
        *mistakes,
    )


@families.add("R² of a line that somebody drew", Skill.PICTURE)
def r_squared_of_a_drawn_line(draw: Draw) -> Problem:
    intercept, slope = draw.whole(0, 9), draw.one_of([-1, -0.5, 0.5, 1])
    places = [x for x in range(1, 11) if intercept + slope * x in range(10)]
    require(len(places) >= 4)
    x, e = np.sort(draw.distinct(places, 4)), draw.vector(4, -3, 3, but=[0])
    fitted = intercept + slope * x
    y = fitted + e
    centred = y - y.mean()
    sse, sst = e @ e, centred @ centred
    require(y.min() >= 0 and y.max() <= 9 and y.sum() % 4 == 0 and 6 <= sst <= 50 and sse < 2.5 * sst)
    require(10 * abs(sst - sse) > sst)
    paper = ruled(numbered(range(11)), numbered(range(10)), "x", "y")
    on_the_paper = [at for at in range(11) if 0 <= intercept + slope * at <= 9]
    paper.line([(at, intercept + slope * at) for at in (on_the_paper[0], on_the_paper[-1])], "orange")
    paper.dots(np.column_stack([x, y]), "blue")
    reading = (
        "worse than guessing the mean, so $R^2$ is negative" if sse > sst else "better than guessing the mean"
    )
    return Problem(
        "The line was drawn by hand, and not fitted by least squares. Find its $R^2$ on the four dots.",
        NumbersKey(
            1 - sse / sst,
            Wrong(
                "share_left",
                sse / sst,
                "That is SSE/SST, which compares what is left with the total. Take it from 1.",
            ),
            Wrong(
                "uncentred",
                1 - sse / (y @ y),
                "You squared the responses themselves. SST squares their distances from their mean.",
            ),
            Wrong(
                "ssr_over_sst",
                ((fitted - y.mean()) ** 2).sum() / sst,
                "That is SSR/SST. It is sure to equal $R^2$ only for least squares with an intercept. Use "
                "SSE.",
            ),
        ),
        [
            f"From left to right, the dots have the heights ${exact(y)}$. At the same places the line has "
            f"the heights ${exact(fitted)}$. The residuals are the vertical gaps, so",
            rf"$$\text{{SSE}} = {squares(e)} = {exact(sse)}$$",
            f"The mean of the responses is ${exact(y.mean())}$, and SST measures them from there:",
            rf"$$\text{{SST}} = {squares(centred)} = {exact(sst)}$$",
            f"The line does {reading}:",
            rf"$$R^2 = 1 - \frac{{{exact(sse)}}}{{{exact(sst)}}} = {exact(1 - sse / sst)}$$",
        ],
        Illustration(
            [paper],
            f"Dots at {spoken(np.column_stack([x, y]))}. The line passes through "
            f"{spoken(np.column_stack([x, fitted]))}.",
        ),
    )


@families.add("Checking an adjusted R²", Skill.WRONG_STEP)
def adjusted_r_squared_slip(draw: Draw) -> Problem:
    n, p, ssr, sse = draw.whole(10, 26), draw.whole(2, 6), 10 * draw.whole(7, 16), 10 * draw.whole(2, 6)

    def work(slip: str) -> list[Line]:
        total = [ssr, -sse if slip == "subtracted" else sse]
        free = [n, -1] if slip == "no_features" else [n, -p] if slip == "no_intercept" else [n, -p, -1]
        centred = [n] if slip == "no_mean" else [n, -p] if slip == "features_too" else [n, -1]
        top, bottom = (sum(centred), sum(free)) if slip == "crossed" else (sum(free), sum(centred))
        return [
            Line("SST is", added(total), sum(total), "By Pythagoras, SST is SSR plus SSE."),
            Line(
                "The degrees of freedom of SSE are",
                added(free),
                sum(free),
                "Each column, the ones included, takes one degree of freedom from the $n$ residuals.",
            ),
            Line(
                "The degrees of freedom of SST are",
                "n" if slip == "no_mean" else added(centred),
                sum(centred),
                "SST is the SSE of a fit with the ones alone, so it has $n - 1$ degrees of freedom.",
            ),
            Line(
                "Adjusted $R^2$ is",
                rf"1 - \dfrac{{{sse} / {top}}}{{{sum(total)} / {bottom}}}",
                1 - sse * bottom / (top * sum(total)),
                "Adjusted $R^2$ divides each sum of squares by its own degrees of freedom.",
            ),
        ]

    return check_a_calculation(
        draw,
        f"A least-squares fit of {n} samples on {p} features and an intercept has the regression sum of "
        f"squares SSR = {ssr}, and SSE = {sse}. These steps are meant to find its adjusted $R^2$.",
        work,
        Trap(0, "subtracted", "takes SSE away from SSR."),
        Trap(1, "no_intercept", "forgets that the intercept takes a degree of freedom too."),
        Trap(1, "no_features", "takes nothing off for the features."),
        Trap(2, "no_mean", "takes nothing off for the mean."),
        Trap(2, "features_too", "counts the features, which play no part in SST."),
        Trap(3, "crossed", "divides each sum of squares by the other's degrees of freedom."),
    )


@families.add("How far the line follows one point", Skill.CALCULATE)
def pull_of_one_response(draw: Draw) -> Problem:
    n, rise = draw.whole(4, 5), draw.one_of([2, 4, 5, 6, 8, 10, 20])
    x, i = np.sort(draw.distinct(range(12), n)), draw.whole(0, n - 1)
    require(x.sum() % n == 0)
    centred = x - x.mean()
    size = centred @ centred
    require(centred[i] and size in (10, 20, 30, 40, 50, 60, 80))
    tilt = centred[i] ** 2 / size
    h = 1 / n + tilt
    return Problem(
        rf"A line with an intercept is fitted by least squares at $\mathbf{{x}} = {exact(x)}$. Then the "
        f"response at $x = {x[i]}$ is raised by {rise}, and the line is fitted again. By how much does the "
        f"fitted value at $x = {x[i]}$ rise?",
        NumbersKey(
            h * rise,
            Wrong(
                "leverage",
                h,
                "That is the leverage: the rise in the fitted value when the response rises by 1.",
            ),
            Wrong(
                "lift_only",
                rise / n,
                "That is how far the mean rises. The line also tilts towards the point.",
            ),
            Wrong(
                "tilt_only",
                tilt * rise,
                "That is what the tilt adds. The whole line is lifted too, as the mean rises.",
            ),
            Wrong("all_the_way", rise, "The line follows a point all the way only if its leverage is 1."),
        ),
        [
            f"The weight of a response in its own fitted value is its leverage, so no responses are needed. "
            rf"The mean of $\mathbf{{x}}$ is ${exact(x.mean())}$, so "
            rf"$\tilde{{\mathbf{{x}}}} = {exact(centred)}$, with squared length ${exact(size)}$. The "
            f"leverage is the lift plus the tilt:",
            rf"$$h_{{ii}} = \frac{{1}}{{n}} + \frac{{\tilde{{x}}_i^2}}{{\lVert \tilde{{\mathbf{{x}}}} "
            rf"\rVert^2}} = \frac{{1}}{{{n}}} + \frac{{{exact(centred[i] ** 2)}}}{{{exact(size)}}} = "
            f"{exact(h)}$$",
            f"The fitted value rises by that share of the change: "
            rf"${exact(h)} \cdot {rise} = {exact(h * rise)}$.",
        ],
    )


_PATTERNS = {
    "curve": (
        "The relation is curved, and the model lacks a column for the bend.",
        "the residuals lie on one side of 0 at both ends, and on the other side in the middle",
    ),
    "fan": (
        "The noise grows steadily, from one end of the plot to the other.",
        "the residuals are close to 0 at one end, and spread far on both sides at the other",
    ),
    "outlier": (
        "One sample lies far from the pattern that the others follow.",
        "a single residual is several times as large as any other",
    ),
    "groups": (
        "The samples come in two groups, and the model was not told.",
        "the residuals form two separate bands, with an empty strip between them",
    ),
    "nothing": (
        "Nothing is plainly amiss, and the model is a fair summary.",
        "the residuals fill one level band, of about the same width all along",
    ),
}


@families.add("Reading a residual plot", Skill.PICTURE)
def residual_plot_pattern(draw: Draw) -> Problem:
    kind, sign = draw.one_of(list(_PATTERNS)), draw.one_of([-1, 1])
    # Each run of six holds small and large noise of both signs, so that chance draws no pattern of its own.
    runs = np.concatenate([draw.shuffled([-10, -6, -2, 2, 6, 10]) for _ in range(6)])
    noise = runs + draw.vector(36, -2, 2)
    place = 2 * np.arange(36) - 35
    raw = {
        "curve": noise + sign * (place**2 // 20),
        "fan": noise * (38 + sign * place),
        "outlier": noise + 55 * sign * (place == draw.one_of(place[4:-4].tolist())),
        "groups": draw.vector(36, -5, 5) + 24 * np.sign(runs),
        "nothing": noise,
    }[kind]
    # As in any least-squares fit, the residuals have no mean and no slope.
    e = raw - raw.mean() - place * (place @ raw) / (place @ place)
    e = np.round(e * draw.whole(40, 90) / abs(e).max())
    runner_up, largest = np.sort(abs(e))[-2:]
    require(kind == "outlier" or 3 * largest < 4 * runner_up)
    points = np.column_stack([100 * draw.whole(2, 6) + draw.one_of([10, 15, 20]) * np.arange(36), e])
    paper = chart(WHOLE, span(points[:, 0]), span(e), "fitted value", "residual")
    paper.straight(0, 0, "ink thin")
    paper.dots(points, "blue")
    others = [
        Wrong(name, option, f"That would show as a plot in which {look}.")
        for name, (option, look) in _PATTERNS.items()
        if name != kind
    ]
    return Problem(
        "This is the residual plot of a least-squares fit with an intercept. What does it suggest?",
        draw.choice(_PATTERNS[kind][0], *others),
        [
            "Such residuals always have mean 0 and no slope against the fitted values. So look for any other "
            "pattern: a curve, a changing spread, a lone point, or separate groups.",
            f"Here {_PATTERNS[kind][1]}. {_PATTERNS[kind][0]}",
        ],
        Illustration([paper], f"Residuals against fitted values, with dots at {spoken(points)}."),
    )
