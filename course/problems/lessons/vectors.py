"""Lesson 01."""

import numpy as np

from course.explorers.frame import WHOLE, plane
from course.problems.authoring import (
    Draw,
    Families,
    Illustration,
    LetterKey,
    NumbersKey,
    Problem,
    Skill,
    Wrong,
    code,
    require,
    table,
)
from course.problems.lessons._slips import Stage, find_the_slip
from course.problems.lessons._writing import array, literal, point, shape_problem, weighted
from course.problems.tex import combination, exact, squares

families = Families("01-vectors")


@families.add("Walking to a point", Skill.PICTURE)
def coefficients_in_a_picture(draw: Draw) -> Problem:
    x, y = draw.vector(2, -2, 3, but=[0]), draw.vector(2, -2, 2)
    a, b = draw.whole(-2, 3, but=[0]), draw.whole(-2, 3, but=[0])
    goal = a * x + b * y
    require(abs(x[0] * y[1] - x[1] * y[0]) >= 2 and abs(goal[0]) <= 7 and abs(goal[1]) <= 4)
    require(abs(y[0]) == 1 and y[1] and min(abs(goal - tip).max() for tip in (x, y)) >= 2)
    paper = plane(WHOLE, 5)
    paper.arrow((0, 0), x, "blue", "**x**")
    paper.arrow((0, 0), y, "orange", "**y**")
    paper.dots([goal], "ink")
    across, up = (f"{combination([(x[k], 'a'), (y[k], 'b')])} = {exact(goal[k])}" for k in (0, 1))
    b_from_a = combination([(goal[0] * y[0], ""), (-x[0] * y[0], "a")])
    a_alone = combination([(x[1] - y[1] * x[0] * y[0], "a")])
    return Problem(
        r"Each square is one unit wide. Which coefficients take $a\mathbf x + b\mathbf y$ to the dot? "
        "Give $(a, b)$.",
        NumbersKey(
            (a, b),
            Wrong("swapped", (b, a), r"Those are in the wrong order: $a$ goes with $\mathbf x$."),
            Wrong(
                "coordinates",
                goal,
                "That is where the dot is. The coefficients say how many times to walk along each arrow.",
            ),
        ),
        [
            rf"Count squares, across and then up: $\mathbf x = {exact(x)}$, $\mathbf y = {exact(y)}$, and "
            f"the dot is at ${exact(goal)}$. You can try walks on the picture, or let each entry give an "
            "equation:",
            rf"$${across}, \qquad {up}$$",
            f"The first says that $b = {b_from_a}$. Put that into the second, and tidy up: "
            f"${a_alone} = {exact(goal[1] - y[1] * goal[0] * y[0])}$. So $a$ is ${a}$, and then $b$ is "
            f"${b}$.",
            f"As a check, ${weighted((a, b), (x, y))} = {exact(goal)}$. The coefficients are "
            f"${exact((a, b))}$.",
        ],
        Illustration(
            [paper],
            f"Two arrows from the origin, x to {point(x)} and y to {point(y)}, and a dot at {point(goal)}.",
        ),
    )


@families.add("Scaling and adding in Python", Skill.NUMPY)
def arrays_or_lists(draw: Draw) -> Problem:
    x, y, a = draw.vector(2, -4, 6), draw.vector(2, -4, 6, but=[0]), draw.whole(2, 3)
    require(x[0] != x[1])
    combined, joined = a * x + y, np.concatenate([*[x] * a, y])
    if draw.whole(1, 5) <= 2:
        write = literal
        key = NumbersKey(
            joined,
            Wrong("as_arrays", combined, "That is what arrays would give. These are plain Python lists."),
            Wrong("list_scaled", [*(a * x), *y], "That scales the entries of `x`. On a list, `*` does not."),
        )
        working = [
            "There is no `np.array` here, so these are plain lists, and they do no arithmetic. On a list, "
            f"`*` repeats: `{a} * x` is `{literal(joined[:-2])}`.",
            f"Then `+` joins `y` to the end of that, which gives the entries ${exact(joined)}$.",
        ]
    else:
        write = array
        key = NumbersKey(
            combined,
            Wrong("as_lists", joined, "That is what plain lists would give. These are NumPy arrays."),
            Wrong("both_scaled", a * (x + y), "That scales `y` too. The `*` comes before the `+`."),
        )
        working = [
            "These are arrays, so they scale and add entry by entry, as vectors do. The `*` comes first:",
            f"$${weighted((a, 1), (x, y))} = {exact(a * x)} + {exact(y)} = {exact(combined)}$$",
        ]
    source = code(f"x = {write(x)}\ny = {write(y)}\n{a} * x + y")
    return Problem(f"Give the entries of the last line's result.{source}", key, working)


@families.add("A vector of a given length", Skill.CALCULATE)
def vector_of_a_given_length(draw: Draw) -> Problem:
    sides = draw.one_of([(3, 4), (6, 8), (5, 12), (1, 2, 2), (2, 4, 4), (2, 3, 6), (1, 4, 8), (1, 1, 3, 5)])
    x = np.array([side * draw.one_of([-1, 1]) for side in draw.shuffled(sides)], dtype=float)
    norm = round(float(x @ x) ** 0.5)
    length, sign = draw.one_of([1, norm / 2, 2 * norm, 3 * norm]), draw.one_of([1, 1, -1])
    require(length % 1 == 0)
    scale = sign * length / norm
    return Problem(
        f"Find the vector of length ${exact(length)}$ that points "
        f"{'the same way as' if sign > 0 else 'the opposite way to'} ${exact(x)}$.",
        NumbersKey(
            scale * x,
            Wrong(
                "not_divided",
                sign * length * x,
                "That is too long. Divide by the vector's own length as well.",
            ),
            Wrong(
                "no_root",
                scale * x / norm,
                "That divides by the sum of the squares. The length is the square root of that sum.",
            ),
            Wrong("direction", -scale * x, "That has the right length, but points the wrong way."),
        ),
        [
            rf"First find the length that it has: $\sqrt{{{squares(x)}}} = \sqrt{{{norm**2}}} = {norm}$.",
            f"Scaling a vector scales its length. To get from {norm} to {exact(length)}, scale by "
            f"${exact(length / norm)}$. "
            + (
                "A positive scalar keeps the direction:"
                if sign > 0
                else "A minus sign reverses the direction:"
            ),
            f"$${weighted([scale], [x])} = {exact(scale * x)}$$",
        ],
    )


@families.add("Checking a distance", Skill.WRONG_STEP)
def distance_slip(draw: Draw) -> Problem:
    y, gap = draw.vector(3, -4, 5, but=[0]), draw.vector(3, -5, 5, but=[0])
    x = y + gap
    require(gap.min() < 0 and gap @ abs(gap) > 1 and (y < 0).sum() == 1)

    def work(slip: str) -> list[str]:
        difference = x - abs(y) if slip == "difference" else gap
        squared = difference * (abs(difference) if slip == "squares" else difference)
        total = squared[:2].sum() if slip == "sum" else squared.sum()
        require(slip != "difference" or total != gap @ gap)
        distance = exact(abs(difference).sum()) if slip == "root" else rf"\sqrt{{{exact(total)}}}"
        return [
            rf"The difference is $\mathbf x - \mathbf y = {exact(difference)}$.",
            f"The squares of its entries are ${exact(squared)}$.",
            f"Their sum is ${exact(total)}$.",
            f"So the distance is ${distance}$.",
        ]

    return find_the_slip(
        draw,
        rf"Here is an attempt to find the distance between $\mathbf x = {exact(x)}$ and "
        rf"$\mathbf y = {exact(y)}$.",
        work,
        Stage(
            "difference",
            "Vectors are subtracted entry by entry, and taking away a negative number adds.",
            f"Here the minus sign of ${exact(y.min())}$ was lost.",
        ),
        Stage(
            "squares",
            "A number times itself is never negative.",
            "Here a negative entry kept its minus sign.",
        ),
        Stage("sum", "Every entry's square goes into the sum.", "Here the last was left out."),
        Stage(
            "root",
            "The distance is the square root of the whole sum.",
            "Here the root of each square was taken, and those were added.",
        ),
    )


@families.add("The nearest typical bird", Skill.INTERPRET)
def nearest_typical_bird(draw: Draw) -> Problem:
    bird = np.array([draw.whole(42, 46), draw.whole(190, 205)])
    gaps = draw.matrix(4, 2, -6, 6)
    squared = (gaps**2).sum(axis=1)
    best = int(squared.argmin())
    require(len(set(squared)) == 4 and squared.min() >= 10 and squared.max() <= 50)
    require((abs(gaps) < abs(gaps[best])).any(axis=0).all())
    options = [f"${exact(bird - gap)}$" for gap in gaps]
    mistakes = [
        Wrong(
            "further_away",
            options[k],
            f"The bird differs from that one by ${exact(gaps[k])}$, a distance of "
            rf"$\sqrt{{{exact(squared[k])}}}$. Another is nearer, when both measurements count.",
        )
        for k in range(4)
        if k != best
    ]
    return Problem(
        f"A penguin's bill length and flipper length, in millimetres, make the vector ${exact(bird)}$. Here "
        "are the typical birds of four colonies. Which is at the least distance from it?",
        LetterKey(options, options[best], *mistakes),
        [
            "A distance is the norm of a difference. Subtract each typical bird from this one, and add the "
            "squares. The least sum has the least root, so you need not take the roots.",
            table(
                ["Typical bird", "Difference", "Sum of squares"],
                *([options[k], f"${exact(gaps[k])}$", exact(squared[k])] for k in range(4)),
            ),
            f"The nearest is {options[best]}, although it is not the nearest in either measurement alone.",
        ],
    )


@families.add("The shape of a sum or a difference", Skill.SHAPE)
def flat_and_upright(draw: Draw) -> Problem:
    n, other = draw.distinct(range(3, 21), 2)
    flat, upright = (n,), (n, 1)
    first, second = draw.one_of(
        [(flat, flat), (upright, upright), (flat, upright), (upright, flat), (flat, (other,))]
    )
    source = draw.one_of(["x + y", "x - y", "2 * x + y", "x - y / 2", "(x + y) / 2"])
    given = f"The array `x` has shape `{first}`, and `y` has shape `{second}`."
    if second == (other,):
        return shape_problem(
            given,
            source,
            None,
            f"Vectors are added and subtracted entry by entry. One has {n} entries and the other {other}, so "
            "some entries would have no partner, and NumPy refuses.",
            Wrong("joined", (n + other,), "Lists are joined end to end. Arrays work entry by entry."),
            Wrong("longer", (max(n, other),), "NumPy does not fill up the shorter array."),
            Wrong("shorter", (min(n, other),), "NumPy does not cut down the longer array."),
        )
    if first == second:
        return shape_problem(
            given,
            source,
            first,
            "The two shapes are the same, so each entry is paired with the one in the same place. Neither "
            "that nor scaling changes the shape.",
            Wrong("every_pair", (n, n), "Every entry meets every other only when the two shapes differ."),
            Wrong("joined", (2 * n, *first[1:]), "Lists are joined end to end. Arrays work entry by entry."),
            Wrong(
                "other_kind",
                upright if first == flat else flat,
                f"`{flat}` and `{upright}` are not the same.",
            ),
        )
    unpaired = "That pairs the entries one to one, which happens only when the two shapes are the same."
    return shape_problem(
        given,
        source,
        (n, n),
        f"One is a vector, and the other is a table with one column. They hold {n} numbers each, but NumPy "
        "does not pair them off. With no warning, it combines every entry of one with every entry of the "
        f"other, in a table of {n} rows and {n} columns.",
        Wrong("paired_flat", flat, unpaired),
        Wrong("paired_upright", upright, unpaired),
        Wrong("refused", None, "An error would be a help here, but NumPy goes ahead without a warning."),
    )
