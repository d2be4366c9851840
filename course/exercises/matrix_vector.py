"""Lesson 5: a matrix times a vector, as predictions and as a transformation."""

from collections.abc import Iterator

import numpy as np

from course.authoring import Case, Forbidden, Generator, Lesson, Matrix, Vector, Wrong, cases
from course.exercises.matrices import matrices

lesson = Lesson("05-matrix-vector")

NO_PRODUCT = Forbidden(
    "@ dot vdot vecdot inner matmul __matmul__ matvec vecmat einsum tensordot multi_dot sumprod",
    "That is the product ready-made; build it from `*` and `+`.",
)

lesson.value(
    "matvec_by_hand",
    np.array([[1, 2, 0], [-1, 3, 4]]) @ [2, -1, 3],
    Wrong("products_not_added", [[2, -2, 0], [-2, -3, 12]], "Those are the products. Add up each row."),
    Wrong(
        "added_down_the_columns",
        [0, -5, 12],
        "It is as if you added the products down the columns. Add along each row.",
    ),
    Wrong("weight_sign_dropped", [4, 13], "The second weight is −1, so the second column is subtracted."),
    Wrong("entry_sign_dropped", [0, 11], "Look at the second row again: it starts with (−1) · 2."),
    Wrong("second_row_sign_dropped", [0, 13], "Look at the second row again: 3 · (−1) is negative."),
    Wrong("first_row_sign_dropped", [4, 7], "Look at the first row again: 2 · (−1) is negative."),
    Wrong(
        "given_as_a_column", [[0], [7]], "The numbers are right. Write them as one flat list, like [1, 2]."
    ),
    Wrong("everything_added", 7, "The result has one entry for each row of the matrix."),
    hints=("The first entry is the dot product of (1, 2, 0) with (2, −1, 3).",),
)


def matrices_and_weights(rng: Generator) -> Iterator[Case]:
    for (A,) in matrices(rng):
        yield A, cases.entries(rng, A.shape[1])


@lesson.function(
    examples=[([[2, -1], [1, 3], [0, 2]], [3, 2])],
    cases=matrices_and_weights,
    forbids=NO_PRODUCT,
    hints=(
        "`n, p = A.shape`. The result has n entries, and each is a sum of p products.",
        "By columns: start from `np.zeros(n)` and loop over j. What multiple of `A[:, j]` do you add?",
    ),
)
def matvec(A: Matrix, v: Vector) -> Vector:
    return A @ v


@matvec.mistake(
    "Your result holds all the products `A[i, j] * v[j]`. Entry i should be the sum of those in row i."
)
def products_not_added(A: Matrix, v: Vector) -> Matrix:
    return A * v


@matvec.mistake("It is as if you added the products down the columns. Entry i is the sum along row i.")
def added_down_the_columns(A: Matrix, v: Vector) -> Vector:
    return (A * v).sum(axis=0)


@matvec.mistake("That is the sum of all the products, in one number. Each row needs a sum of its own.")
def everything_added(A: Matrix, v: Vector) -> float:
    return (A * v).sum()


@matvec.mistake("It is as if you combined the rows. The weight vⱼ belongs to column j.")
def weights_the_rows(A: Matrix, v: Vector) -> Vector:
    return np.sum([v[j] * A[j] for j in range(len(v))], axis=0)


lesson.choice(
    "misfit_choice",
    "a",
    Wrong("one_weight_for_each_row", "b", "That is an error: `A` has 3 columns, and `w` offers 5 weights."),
    Wrong("keeps_the_inner_size", "c", "That runs, but gives one result for each row of `A`: shape (5,)."),
    Wrong("star_for_at", "d", "That multiplies each row by `v` and adds nothing up, so its shape is (5, 3)."),
    because="(3, 5) @ (5,): the fives agree and vanish. It dots each column of `A` with `w`.",
    hints=("A result with 3 entries needs a matrix with 3 rows. Which of the choices has one?",),
)

lesson.value(
    "transformation_by_hand",
    np.array([[3, 5], [1, 0]]) @ np.linalg.inv([[1, 1], [0, 1]]),
    Wrong(
        "takes_the_second_image",
        [[3, 5], [1, 0]],
        "(5, 0) is where (1, 1) lands. The second column is where (0, 1) lands.",
    ),
    Wrong("images_as_rows", [[3, 1], [2, -1]], "You found both landing places. They belong in the columns."),
    Wrong(
        "copies_the_images",
        [[3, 1], [5, 0]],
        "You need the landing places of (1, 0) and (0, 1), and they belong in the columns.",
    ),
    Wrong(
        "subtracts_backwards",
        [[3, -2], [1, 1]],
        "(0, 1) is (1, 1) − (1, 0). It is as if you subtracted the other way.",
    ),
    hints=(
        "One column is given. For the other, you need to know where (0, 1) lands.",
        "Write (0, 1) as a combination of (1, 1) and (1, 0), and use linearity.",
    ),
)


def angles(rng: Generator) -> Iterator[Case]:
    for start in (0.2, 1.8, 3.4, -1.4):
        yield (round(start + rng.random(), 2),)


@lesson.function(
    cases=angles,
    hints=(
        "The first column is (cos θ, sin θ). The second is where (0, 1) lands.",
        "(0, 1) starts upright. After a small turn its height is cos θ. How far has it moved, and which way?",
    ),
)
def rotation(theta: float) -> Matrix:
    landed = np.exp(1j * theta) * np.array([1, 1j])
    return np.array([landed.real, landed.imag])


@rotation.mistake("Your matrix turns clockwise. The landing places belong in the columns, not in the rows.")
def turns_clockwise(theta: float) -> Matrix:
    return rotation(-theta)


@rotation.mistake("Your top right entry has the wrong sign. Turned anticlockwise, (0, 1) leans to the left.")
def no_minus_sign(theta: float) -> Matrix:
    return rotation(theta) * [[1, -1], [1, 1]]


@rotation.mistake("Your second column points the opposite way. With θ = 0 it must be (0, 1).")
def second_column_reversed(theta: float) -> Matrix:
    return rotation(theta) * [1, -1]


@rotation.mistake("It is as if you converted the angle from degrees. It is in radians already.")
def takes_degrees(theta: float) -> Matrix:
    return rotation(np.radians(theta))


@rotation.mistake("Sine and cosine have changed places. With θ = 0, (1, 0) must stay where it is.")
def sine_for_cosine(theta: float) -> Matrix:
    return rotation(np.pi / 2 - theta)


@rotation.mistake("That is where (1, 0) lands, the first column. The matrix needs a second, for (0, 1).")
def first_column_only(theta: float) -> Vector:
    return rotation(theta)[:, 0]


def recipes(rng: Generator) -> Iterator[tuple[Matrix, Vector, Vector]]:
    for X, y in cases.regressions(rng):
        yield X, y, cases.entries(rng, X.shape[1])


@lesson.function(
    examples=[([[1, 2], [1, 4]], [8, 6], [1, 3])],
    cases=recipes,
    hints=(
        "Find the predictions with one product, and from them the residual.",
        "Three steps remain, in this order: square, average, take the root.",
    ),
)
def score_weights(X: Matrix, y: Vector, b: Vector) -> float:
    return np.linalg.norm(y - X @ b) / np.sqrt(len(y))


@score_weights.mistake("That is the SSE. The score is the root of SSE / n.")
def gives_the_sse(X: Matrix, y: Vector, b: Vector) -> float:
    return ((y - X @ b) ** 2).sum()


@score_weights.mistake("That is the length of the residual. The score is the root of SSE / n, not of SSE.")
def not_averaged(X: Matrix, y: Vector, b: Vector) -> float:
    return float(np.linalg.norm(y - X @ b))


@score_weights.mistake("It is as if you divided by n after taking the root. The division belongs under it.")
def divides_outside_the_root(X: Matrix, y: Vector, b: Vector) -> float:
    return not_averaged(X, y, b) / len(y)


@score_weights.mistake(
    "That is the average size of the errors. The score is the root of the average of their squares."
)
def mean_absolute_error(X: Matrix, y: Vector, b: Vector) -> float:
    return np.abs(y - X @ b).mean()


@score_weights.mistake(
    "It is as if you averaged the errors before squaring, so they cancel. It is their squares that must be "
    "averaged."
)
def square_of_the_mean(X: Matrix, y: Vector, b: Vector) -> float:
    return abs((y - X @ b).mean())


@score_weights.mistake(
    "That is the errors' `.std()`, which centres them first, and so forgives a model that is always too high."
)
def spread_of_the_errors(X: Matrix, y: Vector, b: Vector) -> float:
    return (y - X @ b).std()


@score_weights.mistake(
    "It is as if you multiplied entry by entry, as `X * b` does. The predictions are the matrix product Xb."
)
def predicts_with_star(X: Matrix, y: Vector, b: Vector) -> float:
    return np.sqrt(((y - X * b) ** 2).mean())


@score_weights.mistake(
    "Your result divides by the number of weights. There is one error for each of the n samples."
)
def divides_by_the_weights(X: Matrix, y: Vector, b: Vector) -> float:
    return np.sqrt(gives_the_sse(X, y, b) / len(b))


def matrices_and_residuals(rng: Generator) -> Iterator[Case]:
    for (X,) in matrices(rng):
        yield X, cases.entries(rng, len(X))


@lesson.function(
    examples=[([[1, 2], [1, 4], [1, 5]], [1, -2, 1])],
    cases=matrices_and_residuals,
    hints=(
        "The example's first result is (1, 1, 1) · e. For `@` to give that, (1, 1, 1) must be a row.",
        "Which matrix has the columns of `X` as its rows?",
    ),
)
def column_dots(X: Matrix, e: Vector) -> Vector:
    return e @ X


@column_dots.mistake(
    "It is as if you dotted each row with `e`, as `X @ e` does. It is each column that must be dotted with "
    "`e`."
)
def dots_the_rows(X: Matrix, e: Vector) -> Vector:
    return X @ e


@column_dots.mistake(
    "The products are left unadded, as `*` leaves them. Each column's products must add up to one number, as "
    "in Xᵀe."
)
def star_for_at(X: Matrix, e: Vector) -> Matrix:
    return X.T * e


@column_dots.mistake("That is the sum of the dot products. The result needs one for each column.")
def dots_added_up(X: Matrix, e: Vector) -> float:
    return (e @ X).sum()


def recipes_and_columns(rng: Generator) -> Iterator[Case]:
    for number, (X, y, b) in enumerate(recipes(rng), 1):
        yield X, y, b, number % len(b)


@lesson.function(
    examples=[([[1, 2], [1, 4]], [8, 6], [1, 3], 0)],
    cases=recipes_and_columns,
    hints=(
        "Work out the residual, and pick out column j.",
        "In lesson 2 the best multiplier of x was (x·y)/(x·x). Which vectors play x and y here?",
    ),
)
def best_nudge(X: Matrix, y: Vector, b: Vector, j: int) -> float:
    return np.linalg.lstsq(X[:, [j]], y - X @ b)[0].item()


@best_nudge.mistake(
    "It is as if you projected y onto the column. The nudge comes from the residual, which is what is still "
    "missing."
)
def projects_y(X: Matrix, y: Vector, b: Vector, j: int) -> float:
    return best_nudge(X, y, 0 * b, j)


@best_nudge.mistake("That is the new weight. Return only the amount d to be added to it.")
def gives_the_new_weight(X: Matrix, y: Vector, b: Vector, j: int) -> float:
    return b[j] + best_nudge(X, y, b, j)


@best_nudge.mistake(
    "That is the column's dot product with e. The nudge is that over the column's squared length."
)
def no_division(X: Matrix, y: Vector, b: Vector, j: int) -> float:
    return float(X[:, j] @ (y - X @ b))


@best_nudge.mistake(
    "It is as if you divided by the column's length. The divisor is the square of that length."
)
def divides_by_the_norm(X: Matrix, y: Vector, b: Vector, j: int) -> float:
    return no_division(X, y, b, j) / float(np.linalg.norm(X[:, j]))


@best_nudge.mistake("That is the projection, d times the column. Return the number d.")
def gives_the_projection(X: Matrix, y: Vector, b: Vector, j: int) -> Vector:
    return best_nudge(X, y, b, j) * X[:, j]


@best_nudge.mistake("It is as if you took row j, as `X[j]` does. A column's number is the second index.")
def row_for_column(X: Matrix, y: Vector, b: Vector, j: int) -> float:
    return float(X[j] @ (y - X @ b) / (X[j] @ X[j]))


@best_nudge.mistake(
    "It is as if you divided by e·e. The divisor belongs to the vector projected onto: the column."
)
def divides_by_the_residual(X: Matrix, y: Vector, b: Vector, j: int) -> float:
    return no_division(X, y, b, j) / ((y - X @ b) ** 2).sum()


@best_nudge.mistake(
    "That is the mean residual, which is the best nudge only for the column of ones. In general, it is the "
    "multiplier that projects e onto column j."
)
def mean_residual(X: Matrix, y: Vector, b: Vector, j: int) -> float:
    return (y - X @ b).mean()


@lesson.function(
    examples=[([1, 2],)],
    cases=cases.vectors,
    hints=(
        "In the example, the first column of P is the projection of (1, 0) onto (1, 2). Work that out.",
        "Basis vector j dotted with x is `x[j]`. So which multiple of x is column j?",
    ),
)
def shadow_matrix(x: Vector) -> Matrix:
    return np.outer(x, x) / (x @ x)


@shadow_matrix.mistake("Each column is too long by a factor of x·x. The projection divides by it.")
def not_divided(x: Vector) -> Matrix:
    return np.outer(x, x)


@shadow_matrix.mistake("It is as if you divided by ‖x‖. The projection divides by ‖x‖², which is x·x.")
def divided_by_the_norm(x: Vector) -> Matrix:
    return np.outer(x, x) / np.linalg.norm(x)


@shadow_matrix.mistake(
    "It is as if you took `x @ x.T`, which is a number, since `.T` does nothing to a vector. P is a matrix, "
    "whose column j is the shadow of basis vector j."
)
def transposes_a_flat_array(x: Vector) -> float:
    return float(x @ x.T / (x @ x))


@shadow_matrix.mistake(
    "It is as if you projected x onto each basis vector. Column j of P is the shadow of basis vector j on x."
)
def projects_onto_the_basis(x: Vector) -> Matrix:
    return np.diag(x)


@shadow_matrix.mistake(
    "It is as if you took `x * x`, which is only the diagonal, with or without `.T`. Column j of P is the "
    "whole shadow of basis vector j."
)
def only_the_diagonal(x: Vector) -> Vector:
    return x * x / (x @ x)


@shadow_matrix.mistake(
    "Your matrix gives what the projection leaves over. `P @ y` must be the shadow itself."
)
def leaves_the_residual(x: Vector) -> Matrix:
    return np.eye(len(x)) - shadow_matrix(x)
