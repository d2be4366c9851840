"""Lesson 13."""

import numpy as np

from course.problems.authoring import (
    Draw,
    Families,
    Illustration,
    NumbersKey,
    Problem,
    Skill,
    Wrong,
    require,
    table,
)
from course.problems.lessons._calculations import Line, Trap, check_a_calculation
from course.problems.lessons._paper import numbered, ruled
from course.problems.lessons._studies import STUDIES
from course.problems.lessons._writing import differing
from course.problems.tex import added, combination, decimal, exact, factor, listed

families = Families("13-inference")


@families.add("The variance of a weighted sum", Skill.CALCULATE)
def variance_of_a_weighted_sum(draw: Draw) -> Problem:
    variances, covariance = draw.vector(2, 2, 9), draw.whole(-3, 3, but=[0])
    w, constant = draw.vector(2, -3, 3, but=[0]), draw.whole(2, 12)
    require(covariance**2 < variances.prod())
    C = np.array([[variances[0], covariance], [covariance, variances[1]]])
    own, cross = w**2 * variances, w.prod() * covariance
    total = own.sum() + 2 * cross
    return Problem(
        rf"The random variables $U$ and $V$ have the covariance matrix $$\mathbf{{C}} = {exact(C)},$$ with "
        f"$U$ first. Find the variance of ${combination([(constant, ''), (w[0], 'U'), (w[1], 'V')])}$.",
        NumbersKey(
            total,
            Wrong(
                "no_covariance",
                own.sum(),
                "That would be right if $U$ and $V$ were independent. Their covariance is not 0.",
            ),
            Wrong(
                "covariance_once",
                own.sum() + cross,
                r"The covariance stands in $\mathbf{C}$ twice, and both entries count.",
            ),
            Wrong(
                "covariance_sign",
                own.sum() - 2 * cross,
                "Check the sign of the covariance's term. It is multiplied by both weights, with their "
                "signs.",
            ),
            Wrong(
                "with_constant",
                total + constant,
                "Adding a fixed number moves every value alike, and changes no deviation.",
            ),
        ),
        [
            f"Adding {constant} changes no deviation, so it plays no part. The weights are "
            rf"$\mathbf{{w}} = {exact(w)}$, and the variance is $\mathbf{{w}}^\top \mathbf{{C}} "
            rf"\mathbf{{w}}$: each entry of $\mathbf{{C}}$ times the weight of its row and the weight of its "
            f"column.",
            rf"The diagonal gives ${factor(w[0])}^2 \cdot {exact(variances[0])} = {exact(own[0])}$ and "
            rf"${factor(w[1])}^2 \cdot {exact(variances[1])} = {exact(own[1])}$. Each of the other two "
            rf"entries gives ${factor(w[0])} \cdot {factor(w[1])} \cdot {factor(covariance)} "
            f"= {exact(cross)}$. In all,",
            f"$${added([*own, cross, cross])} = {exact(total)}$$",
        ],
    )


@families.add("A p-value from shuffles", Skill.PICTURE)
def p_value_from_shuffled_slopes(draw: Draw) -> Problem:
    count, real = draw.one_of([19, 24]), draw.one_of([-5, -4, -3, 3, 4, 5])
    slopes = draw.vector(count, -3, 3) + draw.vector(count, -3, 3)
    heaps = {slope: int((slopes == slope).sum()) for slope in range(-6, 7)}
    low, high = int((slopes <= -abs(real)).sum()), int((slopes >= abs(real)).sum())
    steep = low + high
    require(low and high and steep < 10 and max(heaps.values()) <= 6)
    paper = ruled(numbered(range(-7, 8)), numbered(range(8)), "slope after shuffling", "shuffles")
    paper.dots([(slope, 1 + at) for slope, size in heaps.items() for at in range(size)], "blue")
    p_value = (1 + steep) / (1 + count)
    return Problem(
        f"A fitted line has the slope ${real}$. The responses were then shuffled {count} times, and each dot "
        f"is the slope of one shuffle. Find the p-value of this permutation test. Count both tails, and "
        f"count the real order as one of the possible orders.",
        NumbersKey(
            p_value,
            *differing(
                p_value,
                Wrong(
                    "one_tail",
                    (1 + (high if real > 0 else low)) / (1 + count),
                    "You counted too few. A slope counts if it is at least as steep as the real one, "
                    "whatever its sign.",
                ),
                Wrong(
                    "ties_left_out",
                    (1 + (abs(slopes) > abs(real)).sum()) / (1 + count),
                    "You counted too few. A shuffle that is exactly as steep as the real slope counts too.",
                ),
                Wrong(
                    "real_order_left_out",
                    steep / count,
                    "The real order is as steep as itself. It belongs in both the top and the bottom of the "
                    "fraction.",
                ),
            ),
        ),
        [
            f"The p-value asks how often luck alone gives a slope at least as steep as the real one, rising "
            f"or falling. Count the dots at ${-abs(real)}$ or below, which gives {low}, and those at "
            f"${abs(real)}$ or above, which gives {high}.",
            "The real order is one more possible order, and it is as steep as itself. So the p-value is",
            rf"$$\frac{{1 + {low} + {high}}}{{1 + {count}}} = {exact(p_value)}$$",
        ],
        Illustration(
            [paper],
            f"Stacks of dots, one dot for each shuffle: "
            f"{', '.join(f'{size} at {slope}' for slope, size in heaps.items() if size)}.",
        ),
    )


@families.add("What a p-value says", Skill.INTERPRET)
def meaning_of_a_p_value(draw: Draw) -> Problem:
    study = draw.one_of(STUDIES)
    feature = draw.one_of(study.features)
    percent = draw.whole(1, 4) if draw.whole(0, 1) else draw.whole(6, 40)
    is_small = percent < 5
    side = "below" if is_small else "above"
    meaning = (
        "A p-value supposes that the true coefficient is 0, and says how often luck alone would then give a "
        "t statistic at least this far from 0."
    )
    agreement = "The 95% interval holds exactly those values that a t test at 0.05 does not reject."
    custom = "A result is significant at a level when its p-value is below that level."
    level = draw.one_of([5, 10])
    require(percent != level)
    intervals = [
        f"The 95% confidence interval for this coefficient {verb} the value 0."
        for verb in ("includes", "leaves out")
    ]
    verdicts = [
        f"At the level {decimal(level / 100)}, this coefficient is {word}statistically significant."
        for word in ("not ", "")
    ]
    right, reason = draw.one_of(
        [
            (
                f"Were the true coefficient 0, {percent}% of studies would give a $t$ at least this extreme.",
                f"Here that is {percent}% of such studies.",
            ),
            (
                intervals[is_small],
                f"{agreement} The p-value for 0 is {side} 0.05, so 0 lies "
                f"{'outside' if is_small else 'inside'} it.",
            ),
            (
                verdicts[percent < level],
                f"{custom} Here {decimal(percent / 100)} is {'below' if percent < level else 'above'} "
                f"{decimal(level / 100)}.",
            ),
        ]
    )
    mistakes = [
        Wrong(
            "chance_of_the_null",
            f"Given the data of this study, the probability that the true coefficient is 0 is {percent}%.",
            "A p-value is worked out by *supposing* that the coefficient is 0. It cannot say how probable "
            "that is.",
        ),
        Wrong(
            "share_of_variance",
            f"This feature accounts for {percent}% of the variance of the response.",
            "A p-value is not a measure of size. It depends on the number of samples as well.",
        ),
        Wrong(
            "chance_of_a_repeat",
            f"Were the study repeated many times, {100 - percent}% of the repeats would give a significant "
            f"$t$.",
            "That would depend on the true coefficient, which the p-value does not know.",
        ),
        Wrong("interval_reversed", intervals[not is_small], agreement),
        Wrong("verdict_reversed", verdicts[percent > level], custom),
        Wrong(
            "cause",
            "The test shows that a change in this feature causes a change in the response.",
            "A small p-value counts against luck, and says nothing against a confounder.",
        )
        if is_small
        else Wrong(
            "no_link",
            "The test shows that the true coefficient of this feature is equal to 0.",
            "Luck *could* have made this estimate. That does not show that it did.",
        ),
    ]
    # A statement beside its own denial would show that one of those two is the answer.
    pair = intervals if right in intervals else verdicts if right in verdicts else []
    mistakes = [mistake for mistake in mistakes if mistake.value not in pair]
    return Problem(
        f"A fit predicts {study.subject}. The coefficient of {feature.heading} is "
        f"${draw.one_of(feature.slopes)}$, and its t test has the p-value {decimal(percent / 100)}. The "
        f"conditions of the test hold. Which statement follows?",
        draw.choice(right, *draw.distinct(mistakes, 3)),
        [
            f"{meaning} It is not the probability that the coefficient is 0, nor the size of a link, nor a "
            f"sign of cause.",
            reason,
        ],
    )


_CRITICAL_VALUES = dict(zip(range(4, 12), [2.78, 2.57, 2.45, 2.36, 2.31, 2.26, 2.23, 2.2], strict=True))
"""For a level of 95%, by the degrees of freedom."""


@families.add("An interval from a summary", Skill.CALCULATE)
def confidence_interval_from_a_summary(draw: Draw) -> Problem:
    study, p, free = draw.one_of(STUDIES), draw.whole(2, 3), draw.whole(5, 8)
    features, n = study.features[:p], free + p + 1
    slopes = [draw.one_of(feature.slopes) for feature in features]
    errors = [
        draw.one_of([size for size in (1, 2, 5, 10, 20, 100, 200) if size <= abs(slope) <= 8 * size])
        for slope in slopes
    ]
    intercept, j = draw.one_of(study.intercepts), draw.whole(0, p - 1)
    b, se, critical = slopes[j], errors[j], _CRITICAL_VALUES[free]

    def interval(multiplier: float) -> list[float]:
        return [b - multiplier * se, b + multiplier * se]

    return Problem(
        f"A fit to {n} {study.sample}s predicts their {study.response}, in {study.unit}. Its summary lists "
        f"every coefficient."
        + table(
            ["Column", "Estimate", "Std. Error"],
            ["intercept", f"${intercept}$", f"${intercept // 5}$"],
            *(
                [feature.heading, f"${slope}$", f"${error}$"]
                for feature, slope, error in zip(features, slopes, errors, strict=True)
            ),
        )
        + f"Find the 95% confidence interval for the coefficient of {features[j].name}, as (lower end, upper "
        f"end). Use one of these critical values."
        + table(
            ["Degrees of freedom", *_CRITICAL_VALUES],
            ["$t^*$", *(f"{value:.2f}" for value in _CRITICAL_VALUES.values())],
        ),
        NumbersKey(
            interval(critical),
            Wrong(
                "two_errors",
                interval(2),
                "Two standard errors each way will do for large studies. With so few samples, use $t^*$.",
            ),
            Wrong(
                "one_error",
                interval(1),
                "That reaches one standard error each way. The critical value says how many are needed.",
            ),
            Wrong(
                "no_intercept",
                interval(_CRITICAL_VALUES[free + 1]),
                "You used $n - p$ degrees of freedom. The intercept takes one too.",
            ),
            Wrong(
                "no_features",
                interval(_CRITICAL_VALUES[n - 1]),
                "You used $n - 1$ degrees of freedom. Each feature takes one too.",
            ),
            Wrong("upper_first", interval(-critical), "Give the lower end first."),
            places=2,
        ),
        [
            f"There are {p + 1} coefficients, so the residual has ${n} - {p + 1} = {free}$ degrees of "
            f"freedom, and $t^* = {decimal(critical)}$. That is more than 2, because the standard error is "
            f"itself estimated from few samples.",
            rf"The interval reaches ${decimal(critical)} \cdot {se} = {decimal(critical * se)}$ each way "
            f"from the estimate:",
            f"$${listed(added([b, way * critical * se], decimal) for way in (-1, 1))} "
            f"= {decimal(interval(critical))}$$",
        ],
    )


@families.add("Which band answers the question?", Skill.INTERPRET)
def band_for_the_question(draw: Draw) -> Problem:
    fitted, s, critical = 50 * draw.whole(18, 32), 50 * draw.whole(1, 3), draw.one_of([2.1, 2.2])
    is_one = draw.whole(0, 1)
    root = draw.whole(11, 13) / 10 if is_one else draw.whole(3, 7) / 10
    h, margin = root**2 - is_one, critical * s * root
    require(round(10 * margin) % 10 == 0)
    if is_one:
        asked = draw.one_of(
            [
                "the rent of the next such flat that comes on the market",
                "the rent of one such flat, which was not in the study",
            ]
        )
        reason = (
            "The question is about one new flat, so it needs a prediction interval. We miss that flat for "
            r"two independent reasons: its own noise, with the variance $\sigma^2$, and the error in our "
            r"line, with the variance $\sigma^2 h_0$. The variances add."
        )
        other, under = np.sqrt(h), f"1 + {decimal(h)}"
        slip = "That is the interval for the mean rent. One flat also has noise of its own."
    else:
        asked = draw.one_of(
            ["the mean rent of all the city's flats of that size", "the height of the true line at that size"]
        )
        reason = (
            "The question is about the true line, which gives the mean rent, and not about any one flat. So "
            "no flat's own noise comes in. All that counts is the error in our line, which has the variance "
            r"$\sigma^2 h_0$."
        )
        other, under = np.sqrt(1 + h), decimal(h)
        slip = "That is the prediction interval for one flat. The mean has no noise of its own."

    def interval(width: float) -> list[float]:
        return [fitted - critical * s * width, fitted + critical * s * width]

    return Problem(
        f"A line is fitted to the monthly rents of some of a city's flats, against floor area. For flats of "
        f"one size it predicts {fitted} euros, with $h_0 "
        rf"= \mathbf{{x}}_0^\top (\mathbf{{X}}^\top \mathbf{{X}})^{{-1}} \mathbf{{x}}_0 = "
        f"{decimal(h)}$. The fit has $s = {s}$ euros, and the critical value is $t^* = "
        f"{decimal(critical)}$. Find the 95% interval for {asked}, as (lower end, upper end).",
        NumbersKey(
            interval(root),
            Wrong("other_band", interval(other), slip),
            Wrong(
                "no_root",
                interval(root**2),
                "The factor that holds $h_0$ belongs to a variance. Take its square root.",
            ),
            Wrong(
                "noise_alone",
                interval(1),
                r"That is $\pm t^* s$. It leaves out $h_0$, which measures the error in the line.",
            ),
            places=0,
        ),
        [
            reason,
            rf"With $s$ in place of $\sigma$, the interval reaches "
            rf"${decimal(critical)} \cdot {s} \sqrt{{{under}}} "
            rf"= {decimal(critical * s)} \cdot {decimal(root)} "
            f"= {decimal(margin)}$ euros each way from {fitted}. So it is ${decimal(interval(root))}$.",
        ],
    )


@families.add("Checking an F statistic", Skill.WRONG_STEP)
def f_statistic_slip(draw: Draw) -> Problem:
    few, q, free = draw.whole(1, 3), draw.whole(2, 4), draw.one_of([10, 12, 15, 20, 25, 30])
    p, full = few + q, free * draw.one_of([2, 4, 5, 10])
    n, small = free + p + 1, full + q * p * draw.whole(1, 6)

    def work(slip: str) -> list[Line]:
        columns = p if slip == "all_features" else q
        counts = (
            [n, -few, -1] if slip == "small_model" else [n, -p] if slip == "no_intercept" else [n, -p, -1]
        )
        sse = small if slip == "small_sse" else full
        gain, noise = (small - full) / columns, round(sse / sum(counts), 2)
        top, bottom = (noise, gain) if slip == "upside_down" else (gain, noise)
        return [
            Line(
                "The gain for each added column is",
                f"({small} - {full}) / {columns}",
                gain,
                "The drop in SSE is shared among the columns that were added.",
            ),
            Line(
                "The degrees of freedom for $s^2$ are",
                added(counts),
                sum(counts),
                "$s^2$ has the degrees of freedom of the full model, $n - p - 1$.",
            ),
            Line(
                "So $s^2$ is",
                f"{sse} / {sum(counts)}",
                sse / sum(counts),
                "$s^2$ comes from the full model, which is sound whether or not the added columns matter.",
            ),
            Line(
                "$F$ is",
                f"{decimal(top)} / {decimal(bottom)}",
                top / bottom,
                "$F$ divides the gain for each column by $s^2$, which is what a useless column is expected "
                "to gain.",
            ),
        ]

    return check_a_calculation(
        draw,
        f"On {n} samples, a model with an intercept and {few} feature{'s' * (few > 1)} has SSE = {small}. "
        f"Adding {q} more features brings SSE down to {full}. These steps are meant to find the F statistic "
        f"of the added features.",
        work,
        Trap(0, "all_features", "divides by the number of all the features."),
        Trap(1, "small_model", "counts only the features of the small model."),
        Trap(1, "no_intercept", "takes nothing off for the intercept."),
        Trap(2, "small_sse", "uses the SSE of the small model."),
        Trap(3, "upside_down", "has the fraction upside down."),
    )
