"""Lesson 2: dot products, angles and projection."""

from collections.abc import Iterator

import numpy as np
from numpy.linalg import norm

from course.authoring import Case, Forbidden, Generator, Lesson, Vector, Wrong, cases

lesson = Lesson("02-dot-products")

lesson.value(
    "dot_by_hand",
    np.dot([3, -2, 4], [2, 5, -1]),
    Wrong("products_not_added", [6, -10, -4], "Those are the three products. The dot product is their sum."),
    Wrong("signs_dropped", 20, "It is as if you added the sizes of the products. Two of them are negative."),
    Wrong("one_sign_dropped", 0, "Look at the last pair again: 4 · (−1) is negative."),
    Wrong("middle_sign_dropped", 12, "Look at the middle pair again: (−2) · 5 is negative."),
    Wrong(
        "product_of_sums",
        30,
        "It is as if you added each vector up and multiplied the sums. Multiply first, then add.",
    ),
    hints=(
        "The first of the three products is 3 × 2 = 6. What signs have the other two?",
        "Add 6, (−2) × 5 and 4 × (−1).",
    ),
)


@lesson.function(
    examples=[([2, 1, 3], [4, 5, 2])],
    cases=cases.vector_pairs,
    forbids=Forbidden(
        "@ dot vdot vecdot inner matmul __matmul__ einsum tensordot multi_dot correlate convolve sumprod",
        "That is the dot product ready-made; build it from `*` and `+`.",
    ),
    hints=(
        "A Σ becomes a loop with a running total that starts at 0.",
        "`for i in range(len(x))` visits each position. What should the total gain there?",
    ),
)
def dot(x: Vector, y: Vector) -> float:
    return float(x @ y)


@dot.mistake("Your result holds the products, but a dot product is one number, their sum.")
def products_not_added(x: Vector, y: Vector) -> Vector:
    return x * y


@dot.mistake(
    "It is as if every entry of x were multiplied by every entry of y, as happens with two loops or a "
    "product of sums. In a dot product, an entry meets only its partner in the same position."
)
def product_of_sums(x: Vector, y: Vector) -> float:
    return x.sum() * y.sum()


@dot.mistake("That is the sum of all the entries. The two in each pair should be multiplied.")
def adds_the_pairs(x: Vector, y: Vector) -> float:
    return (x + y).sum()


@dot.mistake("It is as if you used exactly three entries. It must work for any number of them.")
def three_entries_only(x: Vector, y: Vector) -> float:
    return x[0] * y[0] + x[1] * y[1] + x[2] * y[2]


@lesson.function(
    examples=[([2, 0], [3, 4])],
    cases=cases.vector_pairs,
    hints=(
        "You need three numbers: the dot product and the two lengths.",
        "`a / b * c` divides by `b` and then multiplies by `c`. What makes it divide by both?",
    ),
)
def cosine(x: Vector, y: Vector) -> float:
    return float(x @ y / (norm(x) * norm(y)))


@cosine.mistake(
    "It is as if you divided by one length and multiplied by the other. Both lengths belong in the divisor."
)
def divisor_without_brackets(x: Vector, y: Vector) -> float:
    return float(x @ y / norm(x) * norm(y))


@cosine.mistake("It is as if you divided by the squared lengths. The divisor is ‖x‖ ‖y‖, and x·x is ‖x‖².")
def divides_by_squared_lengths(x: Vector, y: Vector) -> float:
    return float(x @ y / ((x @ x) * (y @ y)))


@cosine.mistake("It is as if you divided by the sum of the lengths. The formula multiplies them.")
def adds_the_lengths(x: Vector, y: Vector) -> float:
    return float(x @ y / (norm(x) + norm(y)))


@cosine.mistake(
    "It is as if you divided by `len(x)`, which counts the entries. The length of the arrow is the norm, ‖x‖."
)
def counts_the_entries(x: Vector, y: Vector) -> float:
    return float(x @ y / (len(x) * len(y)))


@cosine.mistake("That is the cosine of the right result. The fraction is already cos θ.")
def cosine_of_the_cosine(x: Vector, y: Vector) -> float:
    return np.cos(cosine(x, y))


def pairs_with_parallel_ones(rng: Generator) -> Iterator[Case]:
    yield from cases.vector_pairs(rng)
    # Each way of computing the cosine rounds past ±1 on some vectors. These defeat the usual ways at once.
    for sign in (1, -1):
        for x in (np.ones(3), np.ones(6)):
            yield x, sign * x
        for x in cases.entries(rng, 4, 3):
            yield x, sign * 3 * x


@lesson.function(
    examples=[([1, 0], [1, 1])],
    cases=pairs_with_parallel_ones,
    # Near 0 and π, arccos turns an error of 1e-16 in the cosine into one of 1e-8 in the angle.
    tolerance=1e-6,
    hints=(
        "Find the cosine first, and then undo it.",
        "Try x = y = (1, 1, 1). The cosine is just above 1, so bring it into range before `np.arccos`.",
    ),
)
def angle(x: Vector, y: Vector) -> float:
    return np.arccos(np.clip(cosine(x, y), -1, 1))


@angle.mistake("Your angle is in degrees. `np.arccos` already gives radians, and those are wanted.")
def in_degrees(x: Vector, y: Vector) -> float:
    return np.degrees(angle(x, y))


@angle.mistake("It is as if you converted the angle from degrees. `np.arccos` already gives radians.")
def converted_twice(x: Vector, y: Vector) -> float:
    return np.radians(angle(x, y))


@angle.mistake("That is cos θ. θ itself is the arccosine of that.")
def stops_at_the_cosine(x: Vector, y: Vector) -> float:
    return cosine(x, y)


@angle.mistake("It is as if you applied `cos` to the cosine. The function that undoes it is `np.arccos`.")
def cos_for_arccos(x: Vector, y: Vector) -> float:
    return np.cos(cosine(x, y))


@angle.mistake("Your angle stops at π/2. A cosine can be as low as −1, and the angle is then π.")
def clipped_at_zero(x: Vector, y: Vector) -> float:
    return np.arccos(np.clip(cosine(x, y), 0, 1))


@angle.mistake(
    "It is as if you clipped the angle, so it stops at 1. It is the cosine that must stay between −1 and 1."
)
def clips_the_angle(x: Vector, y: Vector) -> float:
    return np.clip(np.arccos(cosine(x, y)), -1, 1)


@angle.mistake(
    "Your angle is never more than π/2, as if the cosine had lost its sign. A wider angle has a negative "
    "cosine."
)
def cosine_without_its_sign(x: Vector, y: Vector) -> float:
    return np.arccos(min(abs(cosine(x, y)), 1))


@angle.mistake(
    "It is as if you gave `np.arccos` the dot product. The cosine is the dot product over the two lengths."
)
def dot_product_for_cosine(x: Vector, y: Vector) -> float:
    return np.arccos(np.clip(x @ y, -1, 1))


@angle.mistake(
    "For parallel vectors, rounding can push the cosine just past 1 or −1, where it has no angle. The value "
    "that reaches `np.arccos` must be clipped to that range.",
    sometimes=True,
)
def cosine_not_clipped(x: Vector, y: Vector) -> float:
    c = cosine(x, y)
    return np.nan if abs(c) > 1 - 1e-12 else np.arccos(c)


@angle.mistake("That is 1 over the cosine, which does not undo it. The function that does is `np.arccos`.")
def reciprocal_for_inverse(x: Vector, y: Vector) -> float:
    return 1 / cos_for_arccos(x, y)


lesson.choice(
    "orthogonal_choice",
    "c",
    Wrong(
        "opposite_for_orthogonal", "a", "That vector points the opposite way, at 180°. The dot product is −9."
    ),
    Wrong(
        "swaps_two_entries",
        "b",
        "Swapping two entries and changing a sign makes a right angle in the plane. Here the third "
        "entries count too, and the dot product is −2.",
    ),
    Wrong("reciprocal_entries", "d", "Reciprocals make every product 1, so the dot product is 3, not 0."),
    because="2 + 2 − 4 = 0. No single product has to be 0, as long as they cancel.",
    hints=(
        "For a, the products are −1, −4 and −4. They add up to −9, so a is out. Go on with b.",
        "No single product has to be 0. Look for the option whose three products cancel.",
    ),
)

lesson.value(
    "projection_by_hand",
    np.dot([1, 3], [5, 5]) / np.dot([1, 3], [1, 3]) * np.array([1, 3]),
    Wrong("gives_the_multiplier", 2, "That is b. The projection is the vector b·x."),
    Wrong(
        "projects_x_onto_y", [2, 2], "It is as if you projected x onto y. The result must be a multiple of x."
    ),
    Wrong("gives_the_residual", [3, -1], "That is the residual, y − b·x. The projection is b·x."),
    Wrong("scales_y", [10, 10], "b is right, but it multiplies x, not y."),
    Wrong("no_division", [20, 60], "It is as if you multiplied x by x·y. Divide by x·x as well."),
    hints=(
        "x·y is 1 × 5 + 3 × 5 = 20. What is x·x?",
        "b is 20/10. The answer is not b, but b times the vector that you project onto.",
    ),
)

NO_SOLVER = Forbidden("lstsq pinv qr polyfit", "It solves the whole problem; dot products are enough.")


@lesson.function(
    examples=[([3, 1], [2, 0])],
    cases=cases.vector_pairs,
    forbids=NO_SOLVER,
    hints=(
        "The result is a number times a vector. Which of the two vectors?",
        "The number is a ratio of two dot products. Work it out on a line of its own.",
    ),
)
def project(y: Vector, x: Vector) -> Vector:
    return (x @ y) / (x @ x) * x


@project.mistake("It is as if you divided by ‖x‖. The formula divides by ‖x‖², which is x·x.")
def divides_by_the_norm(y: Vector, x: Vector) -> Vector:
    return (x @ y) / norm(x) * x


@project.mistake(
    "It is as if you divided by the vector x as well. The projection is x times one number, (x·y)/(x·x)."
)
def divides_by_the_vector(y: Vector, x: Vector) -> Vector:
    return (x @ y) / ((x @ x) * x)


@project.mistake("That is the projection of x onto y. The first input is projected onto the second.")
def projects_x_onto_y(y: Vector, x: Vector) -> Vector:
    return project(x, y)


@project.mistake("That is the multiplier b. The projection is the vector b·x.")
def gives_the_multiplier(y: Vector, x: Vector) -> float:
    return float((x @ y) / (x @ x))


@project.mistake("That is y times the right multiplier. The projection lies along x.")
def scales_y(y: Vector, x: Vector) -> Vector:
    return (x @ y) / (x @ x) * y


@project.mistake(
    "It is as if you divided by y·y. The divisor belongs to the vector that you project onto: x·x."
)
def divides_by_y(y: Vector, x: Vector) -> Vector:
    return (x @ y) / (y @ y) * x


@project.mistake("That is (x·y) times x, with no division by x·x.")
def no_division(y: Vector, x: Vector) -> Vector:
    return (x @ y) * x


@project.mistake(
    "It is as if you multiplied entry by entry, as `*` does, which leaves a vector. Each of the two dot "
    "products must be one number."
)
def star_for_at(y: Vector, x: Vector) -> Vector:
    return (x * y) / (x * x) * x


@project.mistake("That is the residual, what the projection leaves over. Return b·x itself.")
def gives_the_residual(y: Vector, x: Vector) -> Vector:
    return y - project(y, x)


@project.mistake("That is the length of the shadow, a number. The projection is a vector along x.")
def gives_the_shadows_length(y: Vector, x: Vector) -> float:
    return float(x @ y / norm(x))


@project.mistake(
    "It is as if you scaled x by the cosine, which ignores how long y is. The multiplier is (x·y)/(x·x)."
)
def cosine_for_multiplier(y: Vector, x: Vector) -> Vector:
    return cosine(x, y) * x


def triples(rng: Generator) -> Iterator[Case]:
    for n in (3, 3, 4, 5, 8, 13):
        y, u, v = cases.entries(rng, 3, n)
        while not 0.1 < abs(cosine(u, v)) < 0.95:
            v = cases.entries(rng, n)
        yield y, u, v


@lesson.function(
    examples=[([1, 2, 3], [1, 0, 0], [1, 1, 0])],
    cases=triples,
    forbids=NO_SOLVER,
    hints=(
        "If u and v were orthogonal, you could subtract the two projections. Can you make them so?",
        "Take away from v its projection onto u. What is left is orthogonal to u, and can stand in for v.",
    ),
)
def leftover(y: Vector, u: Vector, v: Vector) -> Vector:
    columns = np.column_stack([u, v])
    # lstsq would leave rounding error in place of the example's zeros, and verdicts show those.
    return y - columns @ np.linalg.solve(columns.T @ columns, columns.T @ y)


@leftover.mistake(
    "It is as if you subtracted the projections onto u and onto v, which removes their shared part twice. "
    "The second direction must be orthogonal to u: it is v without its part along u."
)
def treats_them_as_orthogonal(y: Vector, u: Vector, v: Vector) -> Vector:
    return y - project(y, u) - project(y, v)


@leftover.mistake(
    "It is as if you removed the part along u and then that along v, which puts back some of u, because they "
    "overlap. That works only for two directions that are orthogonal."
)
def removes_one_after_the_other(y: Vector, u: Vector, v: Vector) -> Vector:
    rest = y - project(y, u)
    return rest - project(rest, v)


@leftover.mistake(
    "It is as if you removed the part along v and then that along u, which puts back some of v, because they "
    "overlap. That works only for two directions that are orthogonal."
)
def removes_v_and_then_u(y: Vector, u: Vector, v: Vector) -> Vector:
    return removes_one_after_the_other(y, v, u)


@leftover.mistake("Your result has lost only the part along u. The residual must be orthogonal to v as well.")
def ignores_v(y: Vector, u: Vector, v: Vector) -> Vector:
    return y - project(y, u)


@leftover.mistake("That is the closest combination of u and v. The residual is y minus it.")
def gives_the_combination(y: Vector, u: Vector, v: Vector) -> Vector:
    return y - leftover(y, u, v)


@leftover.mistake(
    "It is as if you made v orthogonal to u and removed that part of y. The part along u is still there."
)
def keeps_the_part_along_u(y: Vector, u: Vector, v: Vector) -> Vector:
    return leftover(y, u, v) + project(y, u)


@leftover.mistake(
    "It is as if you projected onto u + v, which gives u and v the same weight. Each needs its own."
)
def projects_onto_the_sum(y: Vector, u: Vector, v: Vector) -> Vector:
    return y - project(y, u + v)
