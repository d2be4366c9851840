"""Lesson 10."""

import numpy as np

from course.problems.authoring import (
    Draw,
    Families,
    Illustration,
    NumbersKey,
    Problem,
    ShapeKey,
    Skill,
    Wrong,
    require,
    table,
)
from course.problems.lessons._calculations import Line, Trap, check_a_calculation
from course.problems.lessons._paper import numbered, ruled
from course.problems.lessons._studies import STUDIES
from course.problems.tex import added, combination, decimal, exact, listed, products, squares

families = Families("10-multiple-regression")


@families.add("Comparing two samples", Skill.INTERPRET)
def predicted_difference(draw: Draw) -> Problem:
    study = draw.one_of(STUDIES)
    intercept = draw.one_of(study.intercepts)
    slope = {feature: draw.one_of(feature.slopes) for feature in study.features}
    more, less, same = draw.shuffled(study.features)
    b = np.array([slope[more], slope[less]])
    gaps = np.array([draw.one_of(more.spreads), -draw.one_of(less.spreads)])
    require(b @ gaps)
    return Problem(
        f"This fit predicts {study.subject}."
        + table(
            ["Column", "Coefficient"],
            ["intercept", intercept],
            *([feature.heading, f"${value}$"] for feature, value in slope.items()),
        )
        + f"Two {study.sample}s, A and B, agree in {same.name}. A's {more.name} is {gaps[0]} {more.unit} "
        f"more than B's, and its {less.name} is {-gaps[1]} {less.unit} less. Find the prediction for A minus "
        f"the prediction for B.",
        NumbersKey(
            b @ gaps,
            Wrong(
                "with_intercept",
                b @ gaps + intercept,
                "Both predictions hold the intercept, so it cancels in their difference.",
            ),
            Wrong(
                "less_as_more",
                b @ abs(gaps),
                f"A's {less.name} is *less* than B's, so that difference is negative.",
            ),
            Wrong("reversed", -(b @ gaps), "That is the prediction for B minus the prediction for A."),
            Wrong(
                "one_unit_each",
                b[0] - b[1],
                "A coefficient is the predicted difference for one unit. These differ by more.",
            ),
        ),
        [
            f"A coefficient is the predicted difference between two samples that differ by 1 in its feature "
            f"and agree in the others. The intercept and the term for {same.name} are the same in both "
            f"predictions, so they cancel.",
            f"A minus B is ${gaps[0]}$ in {more.name}, and ${gaps[1]}$ in {less.name}. Multiply each "
            f"difference by its coefficient, and add:",
            f"$${products(b, gaps)} = {added(b * gaps)} = {b @ gaps}$$",
        ],
    )


@families.add("A slope with the group held fixed", Skill.CALCULATE)
def partial_out_a_group(draw: Draw) -> Problem:
    means, reach = np.repeat(draw.vector(2, 2, 8), 2), np.repeat(draw.vector(2, 1, 2), 2)
    u, y = reach * [-1, 1, -1, 1], draw.vector(4, 0, 9)
    x, slope = means + u, u @ y / (u @ u)
    require(abs(means[0] - means[2]) >= 2 and slope and (2 * (u @ y)) % (u @ u) == 0)
    centred = x - x.mean()
    return Problem(
        rf"Four samples have the dummy $\mathbf{{g}} = (0, 0, 1, 1)$, the feature "
        rf"$\mathbf{{x}} = {exact(x)}$ and the response $\mathbf{{y}} = {exact(y)}$. Least squares fits "
        rf"$\mathbf{{y}}$ on the ones, $\mathbf{{g}}$ and $\mathbf{{x}}$. Find the coefficient of "
        rf"$\mathbf{{x}}$.",
        NumbersKey(
            slope,
            Wrong(
                "groups_ignored",
                centred @ y / (centred @ centred),
                "That is the slope of one line through all four points. It does not hold the group fixed.",
            ),
            Wrong(
                "not_divided",
                u @ y,
                r"That is $\mathbf{u} \cdot \mathbf{y}$. The multiplier of a projection divides it by "
                r"$\mathbf{u} \cdot \mathbf{u}$.",
            ),
            Wrong(
                "raw_feature",
                x @ y / (x @ x),
                r"You projected onto $\mathbf{x}$ itself. First remove what the other columns can predict of "
                "it.",
            ),
        ),
        [
            rf"The coefficient is the slope of $\mathbf{{y}}$ against the part of $\mathbf{{x}}$ that the "
            rf"other columns cannot predict. The ones and $\mathbf{{g}}$ predict each $x$ by its group's "
            f"mean, which is ${exact(means[0])}$ in the first group and ${exact(means[2])}$ in the second. "
            f"What is left is",
            rf"$$\mathbf{{u}} = {exact(x)} - {exact(means)} = {exact(u)}$$",
            r"Project $\mathbf{y}$ onto that:",
            rf"$$\frac{{\mathbf{{u}} \cdot \mathbf{{y}}}}{{\mathbf{{u}} \cdot \mathbf{{u}}}} "
            rf"= \frac{{{added(u * y)}}}{{{added(u * u)}}} = {exact(slope)}$$",
        ],
    )


@families.add("Three groups and their dummies", Skill.PICTURE)
def dummy_coefficients_from_dots(draw: Draw) -> Problem:
    names, base = "ABC", draw.whole(0, 2)
    means = np.array(draw.distinct(range(2, 9), 3))
    groups = [
        mean + np.array(draw.one_of([(-1, 1), (-2, 2), (-2, 0, 2), (-3, 1, 2), (-2, -1, 3)]))
        for mean in means
    ]
    require(all(group.min() >= 0 and group.max() <= 10 for group in groups))
    first, second = (at for at in range(3) if at != base)
    b = np.array([means[base], means[first] - means[base], means[second] - means[base]])
    paper = ruled(
        dict(zip([0.5, 1, 2, 3, 3.5], ["", *names, ""], strict=True)), numbered(range(11)), "group", "y"
    )
    for at, group in enumerate(groups, start=1):
        paper.dots([(at, y) for y in group], "blue")
    return Problem(
        f"Each dot is a sample. Least squares fits $y$ on three columns: the ones, a dummy for group "
        f"{names[first]}, and a dummy for group {names[second]}. Find the three coefficients, in that order.",
        NumbersKey(
            b,
            Wrong(
                "means",
                means[[base, first, second]],
                "Those are the groups' means. A dummy's coefficient is added to the intercept.",
            ),
            Wrong(
                "reversed",
                b * [1, -1, -1],
                "The intercept plus a dummy's coefficient must give that group's fitted value. Check the "
                "signs.",
            ),
            Wrong(
                "chained",
                [b[0], b[1], b[2] - b[1]],
                f"Your last entry compares {names[second]} with {names[first]}. Both dummies compare with "
                f"the group that has none.",
            ),
        ),
        [
            "These columns can give each group any fitted value, so least squares fits each by its own mean.",
            *(
                f"Group {name} has the mean $({added(group)}) / {len(group)} = {mean}$."
                for name, group, mean in zip(names, groups, means, strict=True)
            ),
            f"Group {names[base]} has no dummy, so it is the baseline, and its mean is the intercept. Each "
            f"dummy's coefficient is its group's difference from the baseline:",
            rf"$$({b[0]},\ {means[first]} - {b[0]},\ {means[second]} - {b[0]}) = {exact(b)}$$",
        ],
        Illustration(
            [paper],
            " ".join(
                f"Group {name} has dots at the heights {', '.join(map(str, group))}."
                for name, group in zip(names, groups, strict=True)
            ),
        ),
    )


@families.add("Groups, a curve and several responses", Skill.SHAPE)
def multivariate_shapes(draw: Draw) -> Problem:
    n, m, degree, groups = 10 * draw.whole(6, 20), draw.whole(2, 5), draw.whole(2, 4), draw.whole(3, 6)
    k = degree + groups
    name, other, reason = draw.one_of(
        [
            (
                r"\mathbf{X}",
                n,
                "The design matrix has a row for each plant, however many responses there are",
            ),
            (
                r"\hat{\mathbf{B}}",
                m,
                "The matrix of coefficients has a row for each of those columns, and a column for each "
                "response",
            ),
            (
                r"\mathbf{X}^\top \mathbf{Y}",
                m,
                "This product dots each of those columns with each response, and has a column for each "
                "response",
            ),
        ]
    )

    def shape(columns: int) -> tuple[int, int]:
        return (n, columns) if other == n else (columns, m)

    return Problem(
        f"A study of {n} plants measures {m} responses on each. The model "
        rf"$\mathbf{{Y}} = \mathbf{{X}}\mathbf{{B}} + \mathbf{{E}}$ has an intercept, a polynomial of degree "
        f"{degree} in a plant's age, and dummies for its variety, of which there are {groups}. The columns "
        rf"of $\mathbf{{X}}$ are independent. What is the shape of ${name}$?",
        ShapeKey(
            shape(k),
            Wrong(
                "one_too_many",
                shape(k + 1),
                r"You have one column of $\mathbf{X}$ too many. The baseline gets no dummy, and the power 0 "
                "of age is the ones.",
            ),
            Wrong(
                "one_too_few",
                shape(k - 1),
                r"You have one column of $\mathbf{X}$ too few. Did you count the ones?",
            ),
            Wrong("transposed", shape(k)[::-1], "The sizes are right, but a shape gives the rows first."),
        ),
        [
            rf"Count the columns of $\mathbf{{X}}$. There is 1 for the ones, and there are {degree} for the "
            f"powers of age from 1 to {degree}. The {groups} varieties need {groups - 1} dummies: with one "
            f"for the baseline too, they would add up to the ones. That makes "
            f"$1 + {degree} + {groups - 1} = {k}$.",
            f"{reason}: `{shape(k)}`.",
        ],
    )


@families.add("Checking a held-out R²", Skill.WRONG_STEP)
def held_out_r_squared_slip(draw: Draw) -> Problem:
    intercept, slope = draw.distinct(range(1, 5), 2)
    x = np.sort(draw.distinct(range(5), 3))
    y = intercept + slope * x + draw.vector(3, -3, 3)
    while y.sum() % 3:
        y[draw.whole(0, 2)] += 1
    mean = y.mean()
    require(y.min() >= 0 and np.ptp(y) >= 3 and (y != intercept + slope * x).any())

    def work(slip: str) -> list[Line]:
        start, rate = (slope, intercept) if slip == "swapped" else (intercept, slope)
        predicted = start + rate * x
        gaps = predicted - mean if slip == "from_the_mean" else y - predicted
        spread = y if slip == "uncentred" else predicted - mean if slip == "of_predictions" else y - mean
        sse, sst = gaps @ gaps, spread @ spread
        top, bottom = (sst, sse) if slip == "upside_down" else (sse, sst)
        return [
            Line(
                "The predictions are",
                listed(rf"{start} + {rate} \cdot {at}" for at in x),
                predicted,
                "Each prediction puts a held-out $x$ into the line that was fitted to the training data.",
            ),
            Line("SSE is", squares(gaps), sse, "SSE squares each response minus its prediction, and adds."),
            Line(
                "SST is",
                squares(spread),
                sst,
                f"SST squares each held-out response minus their mean, ${exact(mean)}$, and adds.",
            ),
            Line(
                "The held-out $R^2$ is",
                f"1 - {exact(top)} / {exact(bottom)}",
                1 - top / bottom,
                "$R^2$ is 1 minus SSE/SST, and on held-out data it may be negative.",
            ),
        ]

    return check_a_calculation(
        draw,
        rf"Training data gave the line $\hat{{y}} = {combination([(intercept, ''), (slope, 'x')])}$. These "
        rf"steps are meant to score it on three held-out samples, with $\mathbf{{x}} = {exact(x)}$ and "
        rf"$\mathbf{{y}} = {exact(y)}$.",
        work,
        Trap(0, "swapped", "uses the intercept as the slope, and the slope as the intercept."),
        Trap(1, "from_the_mean", "measures the predictions from the mean, and not from the responses."),
        Trap(2, "uncentred", "squares the responses without subtracting their mean."),
        Trap(2, "of_predictions", "uses the predictions in place of the responses."),
        Trap(3, "upside_down", "has the fraction upside down."),
    )


@families.add("A standard error from one study", Skill.CALCULATE)
def standard_error_of_a_coefficient(draw: Draw) -> Problem:
    p, free, s = draw.whole(2, 3), draw.one_of([5, 8, 10, 12, 15, 20]), draw.whole(2, 6)
    roots = np.array([draw.whole(6, 9), *draw.distinct(range(1, 6), p)]) / 10
    n, sse, j = free + p + 1, free * s**2, draw.whole(1, p)
    return Problem(
        rf"Least squares fits $\hat{{y}} = b_0 + {' + '.join(f'b_{at} x_{at}' for at in range(1, p + 1))}$ "
        rf"to {n} samples, and leaves SSE = {sse}. The diagonal of $(\mathbf{{X}}^\top \mathbf{{X}})^{{-1}}$ "
        rf"is ${decimal(roots**2)}$. Find the standard error of $\hat{{b}}_{j}$.",
        NumbersKey(
            s * roots[j],
            Wrong(
                "divided_by_n",
                np.sqrt(sse / n) * roots[j],
                "You divided SSE by $n$. The fit follows part of the noise, so divide by the degrees of "
                "freedom.",
            ),
            Wrong(
                "variance",
                (s * roots[j]) ** 2,
                "That is the coefficient's variance. A standard error is a standard deviation.",
            ),
            Wrong(
                "entry_not_rooted",
                s * roots[j] ** 2,
                "You multiplied $s$ by the diagonal entry itself. It needs its square root.",
            ),
            Wrong(
                "entry_before",
                s * roots[j - 1],
                f"You used the entry of $b_{j - 1}$. The diagonal begins with that of the intercept.",
            ),
            places=2,
        ),
        [
            f"First estimate the size of the noise. There are {p + 1} columns, so the residual has "
            f"${n} - {p + 1} = {free}$ degrees of freedom. Then $s^2 = {sse} / {free} = {s**2}$, and "
            f"$s = {s}$.",
            f"The diagonal begins with the intercept, so $b_{j}$ has entry number {j + 1}. Multiply its "
            f"square root by $s$:",
            rf"$$\text{{SE}}_{j} = {s} \sqrt{{{decimal(roots[j] ** 2)}}} = {s} \cdot {decimal(roots[j])} "
            f"= {decimal(s * roots[j])}$$",
        ],
    )
