"""Lesson 00."""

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
from course.problems.lessons._slips import Stage, find_the_slip
from course.problems.lessons._writing import point
from course.problems.tex import added, combination, exact, factor, squares

families = Families("00-before-you-start")


@families.add("Following a loop", Skill.NUMPY)
def following_a_loop(draw: Draw) -> Problem:
    values, start = draw.distinct(range(1, 10), 6), draw.whole(1, 2)
    passes = range(start, start + draw.whole(2, 3))
    source, term = draw.one_of(
        [
            ("i * values[i]", lambda i, value: i * value),
            ("values[i] - i", lambda i, value: value - i),
            ("values[i] ** 2", lambda i, value: value**2),
        ]
    )
    terms = [term(i, values[i]) for i in passes]
    return Problem(
        "What is `total` after these lines?"
        + code(f"""
            values = {values}
            total = 0
            for i in range({passes.start}, {passes.stop}):
                total += {source}
            total
        """),
        NumbersKey(
            sum(terms),
            Wrong(
                "counts_from_one",
                sum(term(i, values[i - 1]) for i in passes),
                "That takes `values[1]` to be the first value. Positions start at 0.",
            ),
            Wrong(
                "one_pass_too_many",
                sum(terms) + term(passes.stop, values[passes.stop]),
                f"That includes a pass with `i` at {passes.stop}. A `range` stops before its second number.",
            ),
            Wrong("last_term", terms[-1], "That is the last pass alone. `+=` adds to what is there already."),
        ),
        [
            f"The `range` starts at {passes.start} and stops before {passes.stop}. Positions start at 0, so "
            f"`values[{start}]` is {values[start]}. Make a table, with a row for each pass:",
            table(
                ["`i`", "`values[i]`", f"`{source}`", "`total` after"],
                *([i, values[i], f"${terms[k]}$", f"${sum(terms[: k + 1])}$"] for k, i in enumerate(passes)),
            ),
            f"After the last pass, `total` is ${sum(terms)}$.",
        ],
    )


@families.add("A sum written with Σ", Skill.CALCULATE)
def sigma_sum(draw: Draw) -> Problem:
    x, guess, first = draw.vector(5, 1, 9), draw.whole(3, 7), draw.whole(1, 2)
    last = first + 2
    misses = x[first - 1 : last] - guess
    require(misses.min() < 0)
    given = ", ".join(f"$x_{i} = {exact(value)}$" for i, value in enumerate(x, 1))
    terms = " + ".join(f"({exact(value)} - {guess})^2" for value in x[first - 1 : last])
    return Problem(
        rf"Five values are {given}. Work out $$\sum_{{i={first}}}^{{{last}}} (x_i - {guess})^2.$$",
        NumbersKey(
            misses @ misses,
            Wrong(
                "square_of_sum", misses.sum() ** 2, "That is the square of the sum. Square each term first."
            ),
            Wrong(
                "stops_short",
                misses[:-1] @ misses[:-1],
                f"That leaves out $i = {last}$. Unlike a `range`, a Σ includes its upper limit.",
            ),
            Wrong(
                "negative_squares",
                misses @ abs(misses),
                "That counts the square of a negative number as negative. A square is never negative.",
            ),
        ),
        [
            f"The letter $i$ starts at the number below the Σ, and goes up to the one above it, which is "
            f"included. So there is a term for each of $x_{first}$, $x_{first + 1}$ and $x_{last}$:",
            f"$${terms} = {squares(misses)}$$",
            f"Square each, and then add: ${added(misses**2)} = {exact(misses @ misses)}$.",
        ],
    )


@families.add("A derivative in a picture", Skill.PICTURE)
def derivative_in_a_picture(draw: Draw) -> Problem:
    run, rise = draw.one_of([(1, 2), (1, 3), (2, 1), (2, 3), (3, 1), (3, 2), (2, 4), (4, 3)])
    rise *= draw.one_of([-1, 1])
    (x, y), bend = draw.vector(2, -3, 3, but=[0]), draw.one_of([-0.4, 0.4])
    require(abs(y + rise) <= 4)
    slope, steps = rise / run, np.linspace(-8, 8, 81)
    paper = plane(WHOLE, 5)
    paper.line(np.column_stack([x + steps, y + slope * steps + bend * steps**2]), "blue cropped")
    paper.straight(y - slope * x, slope, "green")
    paper.dots([(x, y), (x + run, y + rise)], "ink")
    return Problem(
        f"The straight line is the curve's tangent at $x = {exact(x)}$. Each square is one unit wide, and "
        "both dots lie on corners of squares. What is the curve's derivative at that $x$?",
        NumbersKey(
            slope,
            Wrong("height", y, "That is the curve's height there. The derivative is its slope."),
            Wrong("run_over_rise", run / rise, "That is the step across divided by the rise. Turn it over."),
            Wrong("sign", -slope, "Check the sign. Read from left to right: does the line rise, or fall?"),
        ),
        [
            "The derivative is the curve's slope, and at this point that is the slope of the tangent.",
            f"The dots are at ${exact([x, y])}$ and ${exact([x + run, y + rise])}$. From the first to the "
            f"second, the tangent goes {run} across and {abs(rise)} {'up' if rise > 0 else 'down'}, which is "
            f"a rise of ${rise}$. Divide the rise by the step across, and the slope is ${exact(slope)}$.",
        ],
        Illustration(
            [paper],
            f"A parabola that opens {'upwards' if bend > 0 else 'downwards'}, and a straight line that "
            f"touches it at a dot at {point([x, y])}. A second dot on the line is at "
            f"{point([x + run, y + rise])}.",
        ),
    )


@families.add("Checking the chain rule", Skill.WRONG_STEP)
def chain_rule_slip(draw: Draw) -> Problem:
    rate, power, x = draw.whole(-5, -2), draw.whole(3, 4), draw.whole(1, 5)
    u = draw.one_of([-2, -1, 2])
    require(u != rate * x)
    inside = combination([(u - rate * x, ""), (rate, "x")])

    def work(slip: str) -> list[str]:
        inner = -rate if slip == "inside" else rate
        lowered = power if slip == "outside" else power - 1
        front = power if slip == "chain" else power * inner
        slope = front * (u * lowered if slip == "value" else u**lowered)
        return [
            rf"The inside is $u = {inside}$, so $\frac{{du}}{{dx}} = {inner}$.",
            rf"The outside is $y = u^{power}$, so $\frac{{dy}}{{du}} = {power}u^{lowered}$.",
            rf"By the chain rule, $\frac{{dy}}{{dx}} = {front}u^{lowered}$.",
            rf"At $x = {x}$, $u$ is ${u}$, so the slope is ${front} \cdot {factor(u)}^{lowered} = {slope}$.",
        ]

    return find_the_slip(
        draw,
        f"Here is an attempt to find the slope of $y = ({inside})^{power}$ at $x = {x}$.",
        work,
        Stage(
            "inside",
            f"The inside falls by {-rate} when $x$ grows by 1, so its derivative is negative.",
            "Here the minus sign was lost.",
        ),
        Stage(
            "outside",
            "The power rule copies the power to the front, and then lowers it by 1.",
            "Here the power was not lowered.",
        ),
        Stage(
            "chain",
            "The chain rule multiplies the derivative of the outside by that of the inside.",
            "Here the derivative of the inside was left out.",
        ),
        Stage(
            "value",
            "A power multiplies a number by itself, and comes before any other multiplying.",
            "Here the number was multiplied by the power instead.",
        ),
    )
