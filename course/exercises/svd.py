"""Lesson 16: eigenvectors, the singular value decomposition, and what it is used for."""

from collections.abc import Iterator

import numpy as np
from numpy.linalg import eigvalsh, lstsq, matrix_power, norm, pinv, solve, svd

from course.authoring import Case, Forbidden, Generator, Lesson, Matrix, Vector, Wrong, cases
from course.derivations import NUMBER, Derivation, DerivativeTaken, SolvedFor

lesson = Lesson("16-svd")

SMALL_A, SMALL_Y = [[3, 0], [4, 5]], [0, 10]

lesson.value(
    "eigenvalues_by_hand",
    eigvalsh([[6, 2], [2, 3]])[::-1],
    Wrong("the_diagonal", [6, 3], "The diagonal holds the eigenvalues only if the other entries are 0."),
    Wrong("the_image", [14, 7], "That is where (2, 1) goes. Its eigenvalue is what it was multiplied by."),
    Wrong("smaller_first", [2, 7], "The numbers are right. Give the larger first."),
    hints=(
        "Multiply (2, 1) by the matrix. The result is how many times (2, 1)?",
        "The matrix is symmetric, so try a vector whose dot product with (2, 1) is 0.",
    ),
)


def symmetric_matrices(rng: Generator) -> Iterator[Case]:
    for p, count in ((2, 1), (2, 3), (3, 2), (4, 5)):
        half = cases.entries(rng, p, p)
        yield (half + half.T).round(2), cases.entries(rng, p), count


@lesson.function(
    examples=[([[5, 4], [4, 5]], [1, 0], 2)],
    cases=symmetric_matrices,
    hints=(
        "Each turn of the loop gives `v` a new value twice: once by a product, and once by a division.",
        "Divide by `np.linalg.norm` of the new vector, the one that the product has just made.",
    ),
)
def power_method(A: Matrix, v: Vector, count: int) -> Vector:
    far = never_divides(A, v, count)
    return far / norm(far)


@power_method.mistake("The direction is right, but the length is not 1. The result must be a unit vector.")
def never_divides(A: Matrix, v: Vector, count: int) -> Vector:
    return matrix_power(A, count) @ v


@power_method.mistake(
    "It is as if you divided by the length from before the product. The divisor must be the length after it."
)
def divides_too_early(A: Matrix, v: Vector, count: int) -> Vector:
    return never_divides(A, v, count) / norm(never_divides(A, v, count - 1))


@power_method.mistake(
    "It is as if you used `A ** count`, which raises each entry to that power. It does not repeat the "
    "matrix product."
)
def powers_of_the_entries(A: Matrix, v: Vector, count: int) -> Vector:
    return power_method(A**count, v, 1)


def tall_matrices(rng: Generator) -> Iterator[Case]:
    for n, p in ((4, 2), (3, 1), (6, 3), (9, 4)):
        yield (cases.entries(rng, n, p),)


@lesson.function(
    examples=[(SMALL_A,)],
    cases=tall_matrices,
    forbids=Forbidden("svd svdvals", "It finds the singular values for you; get them from eigenvalues."),
    hints=(
        "`eigh` needs a symmetric matrix. Which one has the squared stretches of A as its eigenvalues?",
        "`eigh` returns two things, and the first is the eigenvalues. A root and the order remain.",
    ),
)
def singular_values(A: Matrix) -> Vector:
    return svd(A, compute_uv=False)


@singular_values.mistake("Those are the eigenvalues of AᵀA, which are the squares of the singular values.")
def squared_stretches(A: Matrix) -> Vector:
    return singular_values(A) ** 2


@singular_values.mistake(
    "The values are right, but they run from the smallest, as `eigh` lists them. The largest comes first."
)
def smallest_first(A: Matrix) -> Vector:
    return singular_values(A)[::-1]


@singular_values.mistake(
    "Those are the columns' lengths, which are the singular values only if the columns are orthogonal."
)
def lengths_of_the_columns(A: Matrix) -> Vector:
    return np.sort(norm(A, axis=0))[::-1]


def designs(rng: Generator) -> Iterator[tuple[Matrix, Vector]]:
    """Tall, with a repeated column, and wide."""
    for n, columns in ((3, [0, 1]), (4, [0, 1, 0]), (6, [0, 1, 2]), (2, [0, 1, 2]), (8, [0, 1, 2, 3])):
        yield cases.entries(rng, n, 4)[:, columns], cases.entries(rng, n)


def with_cutoffs(rng: Generator) -> Iterator[Case]:
    for (X, y), cutoff in zip(designs(rng), (1e-10, 1e-10, 0.9, 1e-10, 0.7), strict=True):
        yield X, y, cutoff


@lesson.function(
    examples=[(SMALL_A, SMALL_Y, 1e-10), (SMALL_A, SMALL_Y, 0.5), ([[1, 1], [1, 1]], [1, 3], 1e-10)],
    cases=with_cutoffs,
    forbids=Forbidden("lstsq pinv", "It does the whole job. Build the sum from the parts of `svd`."),
    hints=(
        "After `U, sigma, Vt = np.linalg.svd(X, full_matrices=False)`, uⱼ is `U[:, j]` and vⱼ is `Vt[j]`.",
        "Start from zeros and loop over j. Add term j only if `sigma[j]` is above `cutoff * sigma[0]`.",
    ),
)
def shortest_fit(X: Matrix, y: Vector, cutoff: float) -> Vector:
    return pinv(X, cutoff) @ y


@shortest_fit.mistake(
    "It is as if you compared each singular value with `cutoff` itself. The limit is `cutoff` times the "
    "largest."
)
def absolute_cutoff(X: Matrix, y: Vector, cutoff: float) -> Vector:
    return shortest_fit(X, y, cutoff / norm(X, 2))


@shortest_fit.mistake(
    "It is as if you multiplied by the singular values, which stretches again. To undo a stretch is to "
    "divide by it."
)
def stretches_again(X: Matrix, y: Vector, cutoff: float) -> Vector:
    return X.T @ X @ shortest_fit(X, y, cutoff)


lesson.add(
    Derivation(
        "derive_ridge_direction",
        symbols={"w": NUMBER, "sigma": NUMBER, "c": NUMBER, "lam": NUMBER},
        start="diff((w - sigma * c)**2 + lam * c**2, c) = 0",
        unknown="c",
        goal=SolvedFor("c"),
        shows=[DerivativeTaken()],
        hints=(
            "The first term is lesson 3's (y − xb)² in other letters. Differentiate the two terms in turn.",
            "Multiply out the bracket. Two terms then hold c, so take it out in front of a new bracket.",
        ),
    )
)


def with_penalties(rng: Generator) -> Iterator[Case]:
    for X, y in designs(rng):
        yield X, y, round(rng.uniform(1.2, 9), 2)


@lesson.function(
    examples=[(SMALL_A, SMALL_Y, 5)],
    cases=with_penalties,
    forbids=Forbidden("solve inv lstsq pinv", "It solves the equations for you. Use the parts of `svd`."),
    hints=(
        "`U.T @ y` gives every wⱼ at once. Turn them into the cⱼ with the formula that you derived.",
        "The result is the linear combination of the vⱼ with the weights cⱼ. The vⱼ are the rows of `Vt`.",
    ),
)
def ridge_by_svd(X: Matrix, y: Vector, lam: float) -> Vector:
    return solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)


@ridge_by_svd.mistake(
    "It is as if you multiplied each wⱼ by its shrinkage factor. The factor belongs on wⱼ / σⱼ."
)
def factor_alone(X: Matrix, y: Vector, lam: float) -> Vector:
    U, sigma, Vt = svd(X, full_matrices=False)
    return y @ U * sigma**2 / (sigma**2 + lam) @ Vt


@ridge_by_svd.mistake("Those are the amounts cⱼ. b is the sum of the vⱼ, with those as the weights.")
def stops_at_the_amounts(X: Matrix, y: Vector, lam: float) -> Vector:
    return svd(X, full_matrices=False).Vh @ ridge_by_svd(X, y, lam)


def with_ranks(rng: Generator) -> Iterator[Case]:
    for n, p, k in ((3, 2, 1), (3, 4, 2), (5, 4, 2), (4, 3, 3), (4, 7, 1)):
        yield cases.entries(rng, n, p), k


@lesson.function(
    examples=[(SMALL_A, 1)],
    cases=with_ranks,
    hints=(
        "Layer j is `sigma[j] * np.outer(U[:, j], Vt[j])`. Check its shape against A's.",
        "Add the layers for j in `range(k)`, or cut all three factors down to k and multiply them.",
    ),
)
def low_rank(A: Matrix, k: int) -> Matrix:
    kept = svd(A).U[:, :k]
    return kept @ kept.T @ A


@low_rank.mistake("Your layers lack their singular values, so each has the same weight.")
def layers_not_weighted(A: Matrix, k: int) -> Matrix:
    U, _, Vt = svd(A)
    return U[:, :k] @ Vt[:k]


@low_rank.mistake(
    "That is the k-th layer alone. The result must be the sum of all the layers as far as that one."
)
def one_layer(A: Matrix, k: int) -> Matrix:
    return low_rank(A, k) - low_rank(A, k - 1)


@low_rank.mistake(
    "It is as if you took the vⱼ from the columns of NumPy's third result. It is Vᵀ, so they are its rows."
)
def columns_of_vt(A: Matrix, k: int) -> Matrix:
    U, sigma, Vt = svd(A, full_matrices=False)
    return U[:, :k] * sigma[:k] @ Vt[:, :k].T


@lesson.function(
    examples=[([[8, 6], [6, 8], [4, 2], [2, 4]],)],
    cases=tall_matrices,
    hints=(
        "Subtract each column's mean, `features.mean(axis=0)`, and find the singular values of what is left.",
        "A variance goes with the square of a singular value. Divide so that the shares add up to 1.",
    ),
)
def variance_shares(features: Matrix) -> Vector:
    return shares(eigvalsh(np.atleast_2d(np.cov(features.T)))[::-1])


def shares(amounts: Vector) -> Vector:
    return amounts / amounts.sum()


@variance_shares.mistake(
    "It is as if you did not centre the columns, so the distance from the origin counts as variance."
)
def not_centred(features: Matrix) -> Vector:
    return shares(singular_values(features) ** 2)


@variance_shares.mistake("It is as if you shared out the singular values. Variances go with their squares.")
def shares_of_the_stretches(features: Matrix) -> Vector:
    return shares(singular_values(features - features.mean(axis=0)))


@variance_shares.mistake(
    "Those are the columns' shares of the variance. The components are other directions."
)
def shares_of_the_columns(features: Matrix) -> Vector:
    return shares(np.sort(features.var(axis=0))[::-1])


@variance_shares.mistake(
    "Those are the shares of the columns, in their own order. The components are other directions."
)
def unsorted_shares_of_the_columns(features: Matrix) -> Vector:
    return shares(features.var(axis=0))


def labelled_samples(rng: Generator) -> Iterator[Case]:
    for n, new, p, kinds in ((6, 4, 2, 3), (9, 8, 3, 4), (30, 25, 5, 10)):
        X = np.column_stack([np.ones(n + new), cases.entries(rng, n + new, p)])
        if kinds == 10:
            X[:n, -1] = 0
            X[-8:, 1:] *= 10  # Far out, the prediction of the greatest size can be a negative one.
        yield X[:n], rng.permutation(n) % kinds, X[n:]


@lesson.function(
    examples=[([[1, 0], [1, 1], [1, 4], [1, 5]], np.array([0, 0, 1, 1]), [[1, 2], [1, 3]])],
    cases=labelled_samples,
    fixed="X labels X_new",
    hints=(
        "Build Y first. Its column d is 1 where `labels == d`, for every d from 0 to `labels.max()`.",
        "B has a column for each digit, so `X_new @ B` has a row of predictions for each new sample.",
    ),
)
def read_digits(X: Matrix, labels: Vector, X_new: Matrix) -> Vector:
    return predictions(X, labels, X_new).argmax(axis=1)


def predictions(X: Matrix, labels: Vector, X_new: Matrix) -> Matrix:
    return X_new @ lstsq(X, np.equal.outer(labels, np.unique(labels)).astype(float))[0]


@read_digits.mistake(
    "It is as if you fitted the label as a number, and rounded. Each digit needs a prediction of its own, "
    "from its dummy."
)
def label_as_a_number(X: Matrix, labels: Vector, X_new: Matrix) -> Vector:
    return np.round(X_new @ lstsq(X, labels)[0])


@read_digits.mistake("That is the largest prediction of each row. The label is its position in the row.")
def largest_prediction(X: Matrix, labels: Vector, X_new: Matrix) -> Vector:
    return predictions(X, labels, X_new).max(axis=1)


@read_digits.mistake(
    "It is as if you found the best sample for each digit. What is wanted is the best digit for each sample, "
    "along its row."
)
def best_sample_for_each_digit(X: Matrix, labels: Vector, X_new: Matrix) -> Vector:
    return predictions(X, labels, X_new).argmax(axis=0)


lesson.value(
    "spectrum_by_hand",
    [(12 / 3) ** 2, 4**2 + 3**2, 3**2 / (3**2 + 9)],
    Wrong("condition_of_x", [4, 25, 0.5], "4 is the condition number of X. Forming XᵀX squares it."),
    Wrong("errors_not_squared", [16, 7, 0.5], "Each dropped layer adds the square of its singular value."),
    Wrong("factor_not_squared", [16, 25, 0.25], "The shrinkage factor compares λ with σ², not with σ."),
    hints=("All three use the squares of the singular values: 144, 16 and 9.",),
)
