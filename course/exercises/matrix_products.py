"""Lesson 6: products of matrices, and the Gram matrix."""

from collections.abc import Iterator
from functools import reduce

import numpy as np

from course.authoring import Case, Forbidden, Generator, Lesson, Matrix, Vector, Wrong, cases
from course.exercises.matrices import SHAPES, matrices, measurements, standardise
from course.exercises.matrix_vector import NO_PRODUCT

lesson = Lesson("06-matrix-products")

lesson.value(
    "product_by_hand",
    np.matmul([[1, 2], [3, -1]], [[2, 0], [1, 4]]),
    Wrong(
        "entry_by_entry",
        [[2, 0], [3, -4]],
        "It is as if you multiplied entry by entry. Dot each row with each column.",
    ),
    Wrong(
        "factors_swapped", [[2, 4], [13, -2]], "That is the other order. The rows come from the left matrix."
    ),
    Wrong(
        "rows_with_rows",
        [[2, 9], [6, -1]],
        "It is as if you dotted rows with rows. The right matrix gives its columns.",
    ),
    Wrong("columns_with_columns", [[5, 12], [3, -4]], "The left matrix gives its rows, not its columns."),
    hints=("The top left entry is the row (1, 2) dotted with the column (2, 1).",),
)

lesson.choice(
    "inner_sizes_choice",
    "d",
    Wrong("squares_a_tall_matrix", "a", "(342 × 4)(342 × 4) does not exist: the inner sizes are 4 and 342."),
    Wrong("pairs_of_features", "b", "That exists, but it is 4 × 4: one entry for each pair of measurements."),
    Wrong("transposes_both", "c", "(4 × 342)(4 × 342) does not exist: the inner sizes are 342 and 4."),
    because="(342 × 4)(4 × 342) is 342 × 342. Each entry dots one bird's row with another's.",
    hints=("The result must be 342 × 342. Write the two shapes next to each other for each choice.",),
)


def vectors_of_any_lengths(rng: Generator) -> Iterator[Case]:
    for n, m in SHAPES:
        yield cases.entries(rng, n), cases.entries(rng, m)


@lesson.function(
    examples=[([1, 3], [2, 1, 5])],
    cases=vectors_of_any_lengths,
    forbids=Forbidden(
        "outer kron einsum tensordot", "That is the outer product ready-made; build the table."
    ),
    hints=(
        "In the example, the second row is (6, 3, 15). How is it made from x = (1, 3) and y = (2, 1, 5)?",
        "Start from `np.zeros((len(x), len(y)))`, and fill in one whole row for each entry of x.",
    ),
)
def outer(x: Vector, y: Vector) -> Matrix:
    return np.outer(x, y)


@outer.mistake(
    "It is as if both arrays still had one axis, so that `@` is the dot product. `.T` does nothing to such "
    "an array, and `reshape` leaves the old array as it was. The product needs shapes (n, 1) and (1, m)."
)
def transposes_a_flat_array(x: Vector, y: Vector) -> float:
    return float(x @ y.T)


@outer.mistake(
    "It is as if you paired each entry with one partner, as `x * y` does, `.T` or no `.T`. The table needs "
    "every pair."
)
def entry_by_entry(x: Vector, y: Vector) -> Vector:
    return x * y


@outer.mistake("That is y xᵀ. The first vector, x, runs down the rows, and y runs across the columns.")
def vectors_swapped(x: Vector, y: Vector) -> Matrix:
    return np.outer(y, x)


@outer.mistake(
    "It is as if y still had one axis. With `@`, a true column needs a true row on its right, of shape (1, "
    "m)."
)
def row_left_flat(x: Vector, y: Vector) -> Matrix:
    return x.reshape(-1, 1) @ y


@outer.mistake("Your table holds the sum of each pair. Entry (i, j) should be the product xᵢyⱼ.")
def adds_the_pairs(x: Vector, y: Vector) -> Matrix:
    return np.add.outer(x, y)


@outer.mistake(
    "It is as if you made both vectors columns. In the product, y must lie on its side, with shape (1, m)."
)
def two_columns(x: Vector, y: Vector) -> Matrix:
    return x.reshape(-1, 1) * y.reshape(-1, 1)


def matching_matrices(rng: Generator) -> Iterator[Case]:
    for (A,), m in zip(matrices(rng), (4, 2, 3, 2, 1, 3, 2), strict=True):
        yield A, cases.entries(rng, A.shape[1], m)


@lesson.function(
    examples=[([[1, 2, 0], [3, -1, 2]], [[2, 1], [0, 3], [4, -2]])],
    cases=matching_matrices,
    forbids=NO_PRODUCT,
    hints=(
        "Start from zeros, with as many rows as `A` and as many columns as `B`.",
        "Loop over i and j. Entry (i, j) is a dot product, made with `*` and `sum`: of which two vectors?",
    ),
)
def matmul(A: Matrix, B: Matrix) -> Matrix:
    return A @ B


@matmul.mistake(
    "It is as if you multiplied entry by entry, as `A * B` does. Each entry of AB is a row dotted with a "
    "column."
)
def star_for_product(A: Matrix, B: Matrix) -> Matrix:
    return A * B


@matmul.mistake("That is BA. The rows come from `A`, and the columns from `B`.")
def factors_swapped(A: Matrix, B: Matrix) -> Matrix:
    return B @ A


@matmul.mistake(
    "It is as if you dotted rows with rows. Entry (i, j) is row i of `A` dotted with column j of `B`."
)
def rows_with_rows(A: Matrix, B: Matrix) -> Matrix:
    return np.array([[(row * B[j]).sum() for j in range(B.shape[1])] for row in A])


def sequences(rng: Generator) -> Iterator[Case]:
    for count, n in ((2, 2), (3, 2), (2, 3), (4, 3), (1, 2)):
        yield (list(cases.entries(rng, count, n, n)),)


@lesson.function(
    examples=[([np.array([[2, 0], [0, 1]]), np.array([[0, -1], [1, 0]])],)],
    cases=sequences,
    hints=(
        "Keep a running product, as you kept a running total. Which matrix changes nothing?",
        "In A(Bv), the later step A stands on the left. On which side does each new step join?",
    ),
)
def chain(steps: list[Matrix]) -> Matrix:
    return reduce(np.matmul, steps[::-1])


@chain.mistake("Your steps act in reverse. The first must stand furthest right, next to the vector.")
def first_step_on_the_left(steps: list[Matrix]) -> Matrix:
    return chain(steps[::-1])


@chain.mistake(
    "It is as if you multiplied the steps entry by entry. One transformation after another is a matrix "
    "product."
)
def steps_entry_by_entry(steps: list[Matrix]) -> Matrix:
    return np.prod(steps, axis=0)


@chain.mistake(
    "It is as if your product started from a matrix of ones. The matrix that changes nothing is the identity."
)
def starts_from_ones(steps: list[Matrix]) -> Matrix:
    return chain(steps) @ np.ones_like(steps[0])


@chain.mistake("It is as if you used only the first two steps. The list may hold any number of them.")
def two_steps_only(steps: list[Matrix]) -> Matrix:
    return steps[1] @ steps[0]


@chain.mistake("That is the sum of the steps. One transformation after another is a matrix product.")
def steps_added(steps: list[Matrix]) -> Matrix:
    return np.sum(steps, axis=0)


lesson.choice(
    "transpose_rule_choice",
    "b",
    Wrong(
        "order_not_reversed", "a", "You transposed each factor of Xb and kept their order. It must reverse."
    ),
    Wrong("outer_for_dot", "c", "That is ŷŷᵀ, an n × n outer product. A squared length is one number."),
    Wrong(
        "factors_regrouped", "d", "You moved b past X, and factors may not be swapped. This one is a matrix."
    ),
    because="(Xb)ᵀ is bᵀXᵀ, so XᵀX appears in the middle.",
    hints=("Work out (Xb)ᵀ first, and then write Xb after it.",),
)


def gram_matrices_and_rows(rng: Generator) -> Iterator[Case]:
    for (X,) in matrices(rng):
        yield X.T @ X, cases.entries(rng, X.shape[1])


@lesson.function(
    examples=[([[3, 11], [11, 45]], [1, 3])],
    cases=gram_matrices_and_rows,
    hints=(
        "Subtract the example's old matrix from its new one. How is the difference made from (1, 3)?",
        "The new terms `row[j] * row[k]` make a multiplication table. You have a function for those.",
    ),
)
def add_sample(G: Matrix, row: Vector) -> Matrix:
    return G + np.outer(row, row)


@add_sample.mistake(
    "Every entry gains the same number, the dot product of the row with itself. The outer product is "
    "needed, which is a table."
)
def adds_the_dot_product(G: Matrix, row: Vector) -> Matrix:
    return G + row @ row


@add_sample.mistake(
    "It is as if you added `row * row`, which holds only the squares. Entry (j, k) must gain the product of "
    "the row's entries j and k."
)
def adds_the_squares(G: Matrix, row: Vector) -> Matrix:
    return G + row * row


@add_sample.mistake(
    "It is as if you added the row itself. The entries of G are sums of products, so they gain products."
)
def adds_the_row(G: Matrix, row: Vector) -> Matrix:
    return G + row


@add_sample.mistake("That is the new sample's share alone. The result must hold the old sums in `G` as well.")
def forgets_the_old_samples(G: Matrix, row: Vector) -> Matrix:
    return np.outer(row, row)


@add_sample.mistake(
    "It is as if you stacked the row under G, but G is not the data. It holds sums of products."
)
def stacks_under_g(G: Matrix, row: Vector) -> Matrix:
    return add_sample(G.T @ G, row)


@add_sample.mistake(
    "It is as if you multiplied G by the new sample's table. Each sum gains a term, which is that table's "
    "entry."
)
def multiplies_by_the_table(G: Matrix, row: Vector) -> Matrix:
    return G @ np.outer(row, row)


@lesson.function(
    examples=[([[0, 1], [1, 3], [2, 2]],)],
    cases=measurements,
    forbids=Forbidden(
        "corrcoef corr cov pearsonr correlation", "It does the whole job; one product is enough."
    ),
    hints=(
        "Standardise the columns first: subtract `X.mean(axis=0)`, and divide by `X.std(axis=0)`.",
        "The Gram matrix of Z has n all along its diagonal. A correlation matrix has 1 there.",
    ),
)
def correlation_matrix(X: Matrix) -> Matrix:
    return np.atleast_2d(np.corrcoef(X, rowvar=False))


@correlation_matrix.mistake(
    "Your result comes from ZZᵀ, which compares samples. It is ZᵀZ that compares columns."
)
def compares_the_samples(X: Matrix) -> Matrix:
    return standardise(X) @ standardise(X).T / len(X)


@correlation_matrix.mistake(
    "Those are the covariances. Correlations are those of columns whose standard deviation is 1."
)
def gives_covariances(X: Matrix) -> Matrix:
    return correlation_matrix(X) * np.outer(X.std(axis=0), X.std(axis=0))


@correlation_matrix.mistake(
    "Those are the cosines of the raw columns. Correlations are the cosines of the centred ones."
)
def not_centred(X: Matrix) -> Matrix:
    units = X / np.linalg.norm(X, axis=0)
    return units.T @ units


@correlation_matrix.mistake("It is as if you divided by the number of columns. The sums run over the n rows.")
def divides_by_p(X: Matrix) -> Matrix:
    return correlation_matrix(X) * len(X) / X.shape[1]


@correlation_matrix.mistake(
    "It is as if you used `X` as it came. The product must be that of the standardised columns."
)
def not_standardised(X: Matrix) -> Matrix:
    return X.T @ X / len(X)


@correlation_matrix.mistake(
    "It is as if you used one mean and one spread for the whole matrix. Each column needs its own mean and "
    "its own spread."
)
def standardised_as_a_whole(X: Matrix) -> Matrix:
    return not_standardised((X - X.mean()) / X.std())


@correlation_matrix.mistake("It is as if you divided by √n. Both columns have length √n, which makes n.")
def divides_by_root_n(X: Matrix) -> Matrix:
    return correlation_matrix(X) * np.sqrt(len(X))


@correlation_matrix.mistake(
    "It is as if you divided by the standard deviations but did not subtract the column means."
)
def scaled_but_not_centred(X: Matrix) -> Matrix:
    return not_standardised(X / X.std(axis=0))


def sizes(rng: Generator) -> Iterator[Case]:
    for n in (3, 1, *rng.choice(range(4, 20), 3, replace=False)):
        yield (int(n),)


@lesson.function(
    examples=[(2,)],
    cases=sizes,
    hints=(
        "Centring is x minus a vector that holds the mean n times. Find a matrix for each of the two parts.",
        "Every row of the second matrix must average the entries of x. What does such a row hold?",
    ),
)
def centring_matrix(n: int) -> Matrix:
    return np.eye(n) - np.eye(n).mean(axis=0)


@centring_matrix.mistake(
    "Each entry is that of the identity less 1, where it should be less 1/n. The matrix that takes the "
    "mean has 1/n in every entry."
)
def subtracts_the_sum(n: int) -> Matrix:
    return np.eye(n) - 1


@centring_matrix.mistake(
    "Your entries have 0.5 where 1/n belongs, which is right only for n = 2. A mean of n entries takes 1/n "
    "of each."
)
def always_a_half(n: int) -> Matrix:
    return np.eye(n) - 0.5


@centring_matrix.mistake(
    "Your matrix replaces each entry by the mean. The centring matrix is the identity minus that."
)
def gives_the_mean(n: int) -> Matrix:
    return np.full((n, n), 1 / n)


@centring_matrix.mistake(
    "Your result has the identity divided by n too. Only the part that takes the mean has 1/n."
)
def divides_everything(n: int) -> Matrix:
    return (np.eye(n) - 1) / n
