"""Lesson 02."""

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
from course.problems.lessons._slips import Stage, find_the_slip
from course.problems.lessons._writing import array
from course.problems.tex import added, combination, exact, listed, products, squares

families = Families("02-dot-products")

_WHOLE_LENGTHS: list[list[tuple[int, ...]]] = [
    [(1, 2, 2), (0, 3, 4), (2, 3, 6), (2, 4, 4)],
    [(1, 1, 1, 1), (1, 2, 2, 4), (0, 1, 2, 2)],
]


@families.add("A dot product", Skill.CALCULATE)
def dot_product(draw: Draw) -> Problem:
    x, y = draw.vector(3, but=[0]), draw.vector(3, but=[0])
    return Problem(
        rf"Find $\mathbf{{x}} \cdot \mathbf{{y}}$ for $\mathbf{{x}} = {exact(x)}$ and "
        rf"$\mathbf{{y}} = {exact(y)}$.",
        NumbersKey(
            x @ y,
            Wrong("not_added", x * y, "Those are the three products. The dot product is their sum."),
            Wrong("product_of_sums", x.sum() * y.sum(), "You added first. Multiply the pairs, and then add."),
            Wrong("lost_signs", abs(x) @ abs(y), "You lost a sign: a negative times a positive is negative."),
        ),
        [
            "Multiply the entries that stand in the same place, and add the products:",
            rf"$${products(x, y)} = {added(x * y)} = {exact(x @ y)}$$",
        ],
    )


@families.add("Two ways to multiply", Skill.NUMPY)
def star_and_at(draw: Draw) -> Problem:
    x, y = draw.vector(3, -2, 3, but=[0]), draw.vector(3, -3, 4, but=[0])
    require(1 < abs(x @ y) <= 9)
    pairs = f"`x * y` multiplies matching entries, and leaves them as a vector: ${exact(x * y)}$."
    dot = f"`x @ y` is the dot product, a single number: ${products(x, y)} = {exact(x @ y)}$."
    at_as_star = "That reads `@` as `*`. The `@` goes on to add up its products, and gives one number."
    star_as_at = "That reads `*` as `@`. The `*` multiplies the pairs, and does not add them up."
    source, right, mistake, first, then = draw.one_of(
        [
            (
                "(x @ y) * x",
                (x @ y) * x,
                Wrong("at_as_star", x * y * x, at_as_star),
                dot,
                "A number times an array scales every entry",
            ),
            (
                "y - x @ y",
                y - x @ y,
                Wrong("at_as_star", y - x * y, at_as_star),
                f"Like any multiplying, `@` comes before the subtraction. {dot}",
                "When an array meets a single number, NumPy uses that number for every entry",
            ),
            (
                "x * y + x",
                x * y + x,
                Wrong("star_as_at", x @ y + x, star_as_at),
                pairs,
                "Then `x` is added to that, entry by entry",
            ),
            (
                "x * y - x @ y",
                x * y - x @ y,
                Wrong(
                    "taken_as_equal", 0 * x, "That takes `x * y` and `x @ y` to be equal. Only one adds up."
                ),
                f"{pairs} {dot}",
                "The number is subtracted from every entry of the vector",
            ),
        ]
    )
    return Problem(
        "What does the last line give?" + code(f"x = {array(x)}\ny = {array(y)}\n{source}"),
        NumbersKey(right, mistake),
        [first, f"{then}, which gives ${exact(right)}$."],
    )


@families.add("The cosine of an angle", Skill.CALCULATE)
def cosine_between_vectors(draw: Draw) -> Problem:
    whole_lengths = draw.one_of(_WHOLE_LENGTHS)
    x, y = (
        np.array([side * draw.one_of([-1, 1, 1]) for side in draw.shuffled(sides)], dtype=float)
        for sides in draw.distinct(whole_lengths, 2)
    )
    x_norm, y_norm = (round(float(v @ v) ** 0.5) for v in (x, y))
    cosine = x @ y / (x_norm * y_norm)
    require(0 < abs(cosine) < 1)
    return Problem(
        rf"Find the cosine of the angle between $\mathbf x = {exact(x)}$ and $\mathbf y = {exact(y)}$.",
        NumbersKey(
            cosine,
            Wrong("not_divided", x @ y, "That is the dot product. Divide it by both lengths."),
            Wrong(
                "no_roots",
                x @ y / ((x @ x) * (y @ y)),
                "That divides by the squared lengths. Take their square roots first.",
            ),
            Wrong(
                "lengths_added", x @ y / (x_norm + y_norm), "That divides by the lengths' sum. Multiply them."
            ),
        ),
        [
            f"The dot product is ${products(x, y)} = {exact(x @ y)}$. Its sign shows that the angle is "
            f"{'less' if cosine > 0 else 'more'} than 90°.",
            rf"The lengths are $\lVert \mathbf x \rVert = \sqrt{{{exact(x @ x)}}} = {x_norm}$ and "
            rf"$\lVert \mathbf y \rVert = \sqrt{{{exact(y @ y)}}} = {y_norm}$. Dividing by both leaves a "
            "number that depends only on the directions:",
            r"$$\cos\theta = "
            r"\frac{\mathbf x \cdot \mathbf y}{\lVert \mathbf x \rVert \, \lVert \mathbf y \rVert}"
            rf" = \frac{{{exact(x @ y)}}}{{{x_norm} \cdot {y_norm}}} = {exact(cosine)}$$",
        ],
    )


@families.add("Making a right angle", Skill.CALCULATE)
def entry_for_a_right_angle(draw: Draw) -> Problem:
    x, y, at = draw.vector(3, but=[0]), draw.vector(3, but=[0]), draw.whole(0, 2)
    rest = np.delete(x, at) @ np.delete(y, at)
    require(rest and rest % x[at] == 0 and abs(x[at]) > 1)
    k = -rest / x[at]
    unknown = listed("k" if i == at else exact(entry) for i, entry in enumerate(y))
    return Problem(
        f"For which number $k$ is ${unknown}$ orthogonal to ${exact(x)}$?",
        NumbersKey(
            k,
            Wrong(
                "sign",
                -k,
                "With that $k$ its product equals the sum of the other two. It has to cancel them.",
            ),
            Wrong("not_divided", -rest, f"That is what ${exact(x[at])}k$ has to be. One division remains."),
        ),
        [
            "Two vectors are orthogonal when their dot product is 0. The two products without $k$ come to "
            f"${products(np.delete(y, at), np.delete(x, at))} = {exact(rest)}$, so you need",
            f"$${combination([(x[at], 'k'), (float(rest), '')])} = 0$$",
            f"That makes ${exact(x[at])}k = {exact(-rest)}$, and so $k = {exact(k)}$.",
        ],
    )


@families.add("The multiple that comes closest", Skill.PICTURE)
def closest_multiple_in_a_picture(draw: Draw) -> Problem:
    x, y = draw.vector(2, -3, 3, but=[0]), draw.vector(2, -4, 4, but=[0])
    require(x[0] * y[1] != x[1] * y[0] and x @ x != 1)
    paper = plane(WHOLE, 5)
    paper.arrow((0, 0), x, "blue", "**x**")
    paper.arrow((0, 0), y, "orange", "**y**")
    return Problem(
        r"Each square is one unit wide. For which number $b$ is $b\mathbf{x}$ closest to $\mathbf{y}$?",
        NumbersKey(
            x @ y / (x @ x),
            Wrong(
                "onto_y",
                x @ y / (y @ y),
                r"You divided by $\mathbf{y} \cdot \mathbf{y}$. Divide by $\mathbf{x} \cdot \mathbf{x}$, "
                r"since $\mathbf{x}$ is the vector being scaled.",
            ),
            Wrong(
                "not_divided", x @ y, r"That is the dot product. Divide it by $\mathbf{x} \cdot \mathbf{x}$."
            ),
        ),
        [
            rf"Count squares from the origin, across and then up: $\mathbf{{x}} = {exact(x)}$ and "
            rf"$\mathbf{{y}} = {exact(y)}$. The closest multiple is the projection, for which",
            r"$$b = \frac{\mathbf{x} \cdot \mathbf{y}}{\mathbf{x} \cdot \mathbf{x}}"
            rf" = \frac{{{products(x, y)}}}{{{squares(x)}}} = {exact(x @ y / (x @ x))}$$",
        ],
        Illustration(
            [paper], f"Two arrows from the origin: x to ({x[0]:g}, {x[1]:g}), and y to ({y[0]:g}, {y[1]:g})."
        ),
    )


@families.add("Checking a projection", Skill.WRONG_STEP)
def projection_slip(draw: Draw) -> Problem:
    x, y = draw.vector(2, -3, 3, but=[0]), draw.vector(2, -7, 7, but=[0])
    require(x @ y and 2 * (x @ y) % (x @ x) == 0 and x[0] * y[1] != x[1] * y[0])

    def work(slip: str) -> list[str]:
        dot = abs(x) @ abs(y) if slip == "dot" else x @ y
        b = dot / (y @ y if slip == "multiplier" else x @ x)
        shadow = b * (y if slip == "projection" else x)
        e = shadow - y if slip == "residual" else y - shadow
        return [
            rf"The dot product is $\mathbf x \cdot \mathbf y = {exact(dot)}$.",
            f"The best multiplier is $b = {exact(b)}$.",
            f"The projection is ${exact(shadow)}$.",
            rf"The residual is $\mathbf e = {exact(e)}$.",
        ]

    return find_the_slip(
        draw,
        rf"Here is an attempt to project $\mathbf y = {exact(y)}$ onto $\mathbf x = {exact(x)}$, and to find "
        "the residual.",
        work,
        Stage(
            "dot",
            "The dot product adds the products of matching entries, each with its sign.",
            "Here a minus sign was lost.",
        ),
        Stage(
            "multiplier",
            rf"The multiplier is the dot product divided by $\mathbf x \cdot \mathbf x = {exact(x @ x)}$.",
            r"Here it was divided by $\mathbf y \cdot \mathbf y$.",
        ),
        Stage(
            "projection",
            r"The projection lies on the line of $\mathbf x$: it is $b\mathbf x$.",
            r"Here $\mathbf y$ was scaled instead.",
        ),
        Stage(
            "residual",
            r"The residual is $\mathbf y$ minus the projection.",
            "Here the subtraction went the other way round.",
        ),
    )
