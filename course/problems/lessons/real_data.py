"""Lesson 14."""

import numpy as np
from numpy.typing import NDArray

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
from course.problems.lessons._paper import numbered, ruled, spoken
from course.problems.lessons._writing import array, differing
from course.problems.tex import added, decimal, exact, factor, squares

families = Families("14-real-data")


@families.add("Two lines, one model", Skill.PICTURE)
def interaction_from_two_lines(draw: Draw) -> Problem:
    starts = np.array(draw.distinct(range(11), 2))
    slopes = np.array(draw.distinct([-2, -1, -0.5, 0.5, 1, 2], 2))
    ends = starts + 4 * slopes
    require(ends.min() >= 0 and ends.max() <= 10 and np.ptp(ends) >= 1)
    paper = ruled(numbered(range(5)), numbered(range(11)), "x", "prediction")
    lines = [[(0, start), (4, end)] for start, end in zip(starts, ends, strict=True)]
    for g, (line, colour) in enumerate(zip(lines, ["blue", "orange"], strict=True)):
        paper.line(line, colour + " dashed" * g)
        paper.dots(line, colour)
        paper.label(line[1], f"g = {g}", f"name {colour}", (32, 0))
    b = np.array([starts[0], slopes[0], starts[1] - starts[0], slopes[1] - slopes[0]])
    return Problem(
        r"The two lines are the predictions of $\hat{y} = b_0 + b_1 x + b_2 g + b_3 g x$, where $g$ is a "
        "dummy. Find $(b_0, b_1, b_2, b_3)$.",
        NumbersKey(
            b,
            Wrong(
                "own_line",
                [*b[:2], starts[1], slopes[1]],
                "Your last two entries are the second line's own intercept and slope. Put $g = 1$ into the "
                "model, and collect the terms.",
            ),
            Wrong(
                "own_slope",
                [*b[:3], slopes[1]],
                "Your $b_3$ is the second line's slope. In the model, that line's slope is $b_1 + b_3$.",
            ),
            Wrong(
                "reversed",
                b * [1, 1, -1, -1],
                "$b_2$ and $b_3$ are *added* to the baseline's intercept and slope. Check their signs.",
            ),
            Wrong(
                "other_baseline",
                [starts[1], slopes[1], -b[2], -b[3]],
                "You took the line for $g = 1$ as the baseline. The last two terms vanish where $g = 0$.",
            ),
            places=2,
        ),
        [
            f"With $g = 0$ the last two terms vanish, and the model is $b_0 + b_1 x$. That line goes from "
            f"{starts[0]} at $x = 0$ to {decimal(ends[0])} at $x = 4$. So $b_0 = {starts[0]}$, and "
            f"$b_1 = {decimal(4 * slopes[0])} / 4 = {decimal(slopes[0])}$.",
            f"With $g = 1$ the model is $(b_0 + b_2) + (b_1 + b_3) x$. That line goes from {starts[1]} to "
            f"{decimal(ends[1])}, so its slope is ${decimal(slopes[1])}$.",
            f"So the last two coefficients are differences from the baseline: "
            f"$b_2 = {starts[1]} - {starts[0]} = {decimal(b[2])}$, and "
            f"$b_3 = {decimal(slopes[1])} - {factor(slopes[0], decimal)} = {decimal(b[3])}$. Together they "
            f"are ${decimal(b)}$.",
        ],
        Illustration(
            [paper],
            " ".join(
                f"The line for g = {g} joins the points {spoken(line)}." for g, line in enumerate(lines)
            ),
        ),
    )


@families.add("What a logarithm assumes", Skill.INTERPRET)
def prediction_with_logarithms(draw: Draw) -> Problem:
    logs_x, logs_y = draw.one_of([(True, True), (True, False), (False, True)])
    start, step, steps = draw.one_of([1, 2, 5, 10]), draw.whole(2, 4), draw.whole(2, 3)
    first, ratio = draw.one_of([8, 16, 24, 40, 80, 200]), draw.one_of([0.5, 1.5, 2, 3])
    x = [start * step**at if logs_x else start + step * at for at in (0, 1, steps)]
    second = first * ratio
    rise = second - first
    multiplied, summed = first * ratio**steps, first + rise * steps
    right = multiplied if logs_y else summed
    require(right > 0 and not (logs_x and logs_y and ratio == step))
    move = f"multiplies $x$ by {step}" if logs_x else f"adds {step} to $x$"
    if logs_y:
        effect = (
            rf"Equal steps in $\log y$ are equal *ratios* in $y$. The first step multiplied the prediction "
            f"by ${decimal(second)} / {first} = {decimal(ratio)}$, and so does each of the others"
        )
        ending = rf"{first} \cdot {decimal(ratio)}^{steps}"
        slip = Wrong(
            "added",
            summed,
            r"You changed $y$ by the same amount at each step. It is $\log y$ that does that.",
        )
    else:
        effect = (
            f"The response has no logarithm, so equal steps change it by equal *amounts*. The first step "
            f"changed the prediction by ${decimal(second)} - {first} = {decimal(rise)}$, and so does each of "
            f"the others"
        )
        ending = rf"{first} + {steps} \cdot {factor(rise, decimal)}"
        slip = Wrong(
            "multiplied",
            multiplied,
            r"You multiplied $y$ by the same number at each step. That would need $\log y$ on the left.",
        )
    left, feature = r"\log y" if logs_y else "y", r"\log x" if logs_x else "x"
    straight = Wrong(
        "straight_line",
        first + rise * (x[2] - x[0]) / (x[1] - x[0]),
        f"That continues a straight line between $x$ and $y$. The model is straight between ${feature}$ and "
        f"${left}$.",
    )
    return Problem(
        rf"A fitted model has the form ${left} = \alpha + \beta {feature}$. It predicts $y = {first}$ at "
        f"$x = {x[0]}$, and $y = {decimal(second)}$ at $x = {x[1]}$. What $y$ does it predict at "
        f"$x = {x[2]}$? You need no calculator.",
        NumbersKey(right, *differing(right, slip, straight), places=2),
        [
            f"The model is a straight line between ${feature}$ and ${left}$, so equal steps in the one give "
            f"equal steps in the other. Going from {x[0]} to {x[1]} {move}, and every move that does so is "
            f"the same step in ${feature}$. From {x[0]}, it takes {steps} such steps to reach {x[2]}.",
            f"{effect}:",
            f"$${ending} = {decimal(right)}$$",
        ],
    )


@families.add("The coefficients of a season", Skill.PICTURE)
def harmonic_from_a_wave(draw: Draw) -> Problem:
    middle, (sine, cosine) = draw.whole(2, 9), draw.vector(2, -4, 4, but=[0])
    reach = int(max(abs(sine), abs(cosine))) + 2
    quarters = np.column_stack([np.arange(5) / 4, middle + np.array([cosine, sine, -cosine, -sine, cosine])])
    t, heights = np.linspace(0, 1, 61), quarters[:, 1]
    paper = ruled(
        numbered(quarters[:, 0]),
        numbered(range(middle - reach - draw.whole(0, 1), middle + reach + 1)),
        "t, in years",
        "prediction",
    )
    paper.line(
        np.column_stack([t, middle + sine * np.sin(2 * np.pi * t) + cosine * np.cos(2 * np.pi * t)]), "blue"
    )
    paper.dots(quarters, "blue")
    b = [middle, sine, cosine]
    return Problem(
        r"The curve is $\hat{y} = b_0 + b_1 \sin 2\pi t + b_2 \cos 2\pi t$, and each dot on it has a whole "
        "number as its height. Find $(b_0, b_1, b_2)$.",
        NumbersKey(
            b,
            Wrong(
                "swapped",
                [middle, cosine, sine],
                "You have swapped the two waves. At $t = 0$ the sine is 0 and the cosine is 1.",
            ),
            Wrong(
                "heights",
                [middle, heights[1], heights[0]],
                "Your last two entries are heights of the curve. Those hold $b_0$ as well.",
            ),
            Wrong(
                "whole_swing",
                [middle, 2 * sine, 2 * cosine],
                "You measured between opposite dots. Each wave goes as far below the middle as above it.",
            ),
        ),
        [
            f"At $t = 0$ the sine is 0 and the cosine is 1, so the height there is "
            f"$b_0 + b_2 = {exact(heights[0])}$. Half a year later the cosine is $-1$, so "
            f"$b_0 - b_2 = {exact(heights[2])}$.",
            f"The middle of the wave lies halfway between those, at $b_0 = {middle}$. Then "
            f"$b_2 = {exact(heights[0])} - {middle} = {exact(cosine)}$.",
            f"At $t = 0.25$ the sine is 1 and the cosine is 0, so $b_0 + b_1 = {exact(heights[1])}$, and "
            f"$b_1 = {exact(sine)}$. The peak falls between two dots, because the two waves together can put "
            f"it at any time. The coefficients are ${exact(b)}$.",
        ],
        Illustration([paper], f"One year of a wave, with dots at {spoken(quarters)}."),
    )


@families.add("Residuals and their neighbours", Skill.NUMPY)
def autocorrelation_in_numpy(draw: Draw) -> Problem:
    e = draw.vector(draw.whole(4, 5), -3, 3)
    e = np.append(e, -e.sum())
    pairs, sse = e[1:] * e[:-1], e @ e
    require(abs(e).max() <= 4 and sse in (10, 12, 16, 20, 24, 30, 40) and 6 * abs(pairs.sum()) > sse)
    habit = "stay on one side of 0" if pairs.sum() > 0 else "change sides"
    return Problem(
        "`e` holds the residuals of a fit, in order of time. What number does the last line give?"
        + code("\n".join([f"e = {array(e)}", "e[1:] @ e[:-1] / (e @ e)"])),
        NumbersKey(
            pairs.sum() / sse,
            Wrong("not_divided", pairs.sum(), "That is `e[1:] @ e[:-1]`. It is still to be divided."),
            Wrong(
                "wrapped_round",
                e @ np.roll(e, 1) / sse,
                "You paired the first residual with the last as well. Each slice is one entry shorter than "
                "`e`.",
            ),
            Wrong(
                "short_divisor",
                pairs.sum() / (e[1:] @ e[1:]),
                "Your divisor leaves out a residual. `e @ e` squares all of them.",
            ),
        ),
        [
            f"`e[1:]` leaves out the first entry, and is ${exact(e[1:])}$. `e[:-1]` leaves out the last, and "
            f"is ${exact(e[:-1])}$. So their dot product multiplies each residual by the one before it: "
            f"${added(pairs)} = {exact(pairs.sum())}$.",
            f"`e @ e` is SSE: ${squares(e)} = {exact(sse)}$.",
            f"The ratio is the autocorrelation at a lag of one step. Its sign says that these residuals tend "
            f"to {habit} from one step to the next. It is ${exact(pairs.sum())} / {exact(sse)} "
            f"= {exact(pairs.sum() / sse)}$.",
        ],
    )


@families.add("Choosing a penalty, and reporting it", Skill.INTERPRET)
def penalty_and_its_honest_error(draw: Draw) -> Problem:
    first = draw.whole(0, 2)
    penalties = [0.1, 0.3, 1, 3, 10, 30, 100][first : first + 5]
    chosen, luckiest = draw.distinct(range(1, 4), 2)

    def valley(bottom: int, floor: int) -> NDArray[np.int_]:
        climb = np.cumsum([draw.whole(8, 30) for _ in penalties])
        return floor + abs(climb - climb[bottom])

    training = draw.whole(150, 200) + np.cumsum([draw.whole(5, 22) for _ in penalties])
    crossed, test = valley(chosen, draw.whole(290, 330)), valley(luckiest, draw.whole(310, 370))
    require((training < crossed).all())
    penalty = penalties[chosen]
    return Problem(
        "Ridge regression predicts the mass of penguins. The table gives its typical miss in grams: on the "
        "training birds, in cross-validation among those birds, and on a test set of other birds."
        + table(
            [r"$\lambda$", "Training", "Cross-validated", "Test set"],
            *zip(penalties, training, crossed, test, strict=True),
        )
        + r"You must choose $\lambda$, and then report a fair estimate of the chosen model's miss on new "
        r"birds. Give the $\lambda$ and the miss, in that order.",
        NumbersKey(
            [penalty, test[chosen]],
            Wrong(
                "winning_score",
                [penalty, crossed[chosen]],
                "That miss was used to make the choice. The lowest of several scores tends to be low by "
                "luck.",
            ),
            Wrong(
                "chosen_on_the_test_set",
                [penalties[luckiest], test[luckiest]],
                "You chose by the test set. It then has a part in the choice, and is no longer a fair test.",
            ),
            Wrong(
                "training_miss",
                [penalty, training[chosen]],
                "The fit has seen the training birds, so it misses them by less than it would miss new ones.",
            ),
            *(
                Wrong(
                    f"chosen_on_{name}",
                    [penalties[0], miss[0]],
                    "The training miss is always least with the least penalty, so it cannot choose one.",
                )
                for name, miss in (("training", training), ("training_then_tested", test))
            ),
            places=2,
        ),
        [
            rf"The training miss only rises with $\lambda$, so it cannot choose. Cross-validation can, "
            f"because it predicts each bird with a fit that has not seen it. Its miss is least, "
            rf"{crossed[chosen]} g, at $\lambda = {penalty}$.",
            f"That score won a contest, and may be low by luck. So report from birds that had no part in the "
            f"choice: the test set, where this model misses by {test[chosen]} g.",
            rf"On the test set $\lambda = {penalties[luckiest]}$ does better, but to switch to it would "
            f"spoil the test in the same way. The answer is ${decimal([penalty, test[chosen]])}$.",
        ],
    )
