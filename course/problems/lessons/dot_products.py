"""Lesson 02."""

from course.explorers.frame import WHOLE, plane
from course.problems.authoring import Draw, Families, Illustration, NumbersKey, Problem, Skill, Wrong, require
from course.problems.tex import added, exact, products, squares

families = Families("02-dot-products")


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
