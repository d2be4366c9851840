"""Lesson 9: least squares as a projection, sums of squares and leverage."""

from collections.abc import Iterator

import numpy as np
from numpy.linalg import inv, pinv

from course.authoring import Case, Generator, Lesson, Matrix, Vector, Wrong, cases
from course.derivations import Derivation, Like, Shows, column, matrix

lesson = Lesson("09-projection-and-r2")

THREE_POINTS = [[1, 0], [1, 1], [1, 2]]
Sums = tuple[float, float, float]

lesson.add(
    Derivation(
        "derive_orthogonality",
        symbols={
            "X": matrix("n", "p+1"),
            "y": column("n"),
            "b": column("p+1"),
            "y_hat": "X @ b",
            "e": "y - X @ b",
        },
        start="X.T @ X @ b = X.T @ y",
        unknown="b",
        goal=Like("X.T @ e = 0", "be `X.T @ e = 0`"),
        shows=[
            Shows(
                "the line in which Xᵀ stands in front of a bracket, before the bracket becomes `e`",
                "X.T @ (y - X @ b)",
                "(y - X @ b).T @ X",
                "X.T @ e = X.T @ y - X.T @ X @ b",
                "X.T @ (X @ b + e)",
                "X.T @ (y - e)",
                "X.T @ (y - X @ inv(X.T @ X) @ X.T @ y)",
            )
        ],
        hints=(
            "The last line has 0 on one side. Bring both terms to the other.",
            "Both terms begin with the same factor. Take it out, and see what stands in the bracket.",
        ),
    )
)


def designs(rng: Generator) -> Iterator[Case]:
    for X, _ in cases.regressions(rng):
        yield (X,)


@lesson.function(
    examples=[(THREE_POINTS,)],
    cases=designs,
    hints=(
        "Start in the middle: store the inverse of `X.T @ X` in a variable. Which factor goes on each side?",
        "Their shapes are (n, p + 1), (p + 1, p + 1) and (p + 1, n). Join them with `@`.",
    ),
)
def hat_matrix(X: Matrix) -> Matrix:
    return X @ pinv(X)


@hat_matrix.mistake("Your matrix turns y into the coefficients. One more factor turns those into ŷ.")
def stops_at_the_coefficients(X: Matrix) -> Matrix:
    return pinv(X)


@hat_matrix.mistake("The last factor, Xᵀ, is missing. H has a column for each of the n responses.")
def no_last_factor(X: Matrix) -> Matrix:
    return X @ inv(X.T @ X)


@hat_matrix.mistake("Your result has XᵀX as its middle factor, where the inverse of XᵀX belongs.")
def no_inverse(X: Matrix) -> Matrix:
    return X @ X.T @ X @ X.T


@hat_matrix.mistake(
    "That is XXᵀ, which projects only if the columns are orthogonal and of length 1. (XᵀX)⁻¹ goes between."
)
def no_middle_factor(X: Matrix) -> Matrix:
    return X @ X.T


@hat_matrix.mistake(
    "It is as if you inverted each entry, as `1 / A` and `A**-1` do. The inverse is `np.linalg.inv(A)`."
)
def reciprocal_for_inverse(X: Matrix) -> Matrix:
    return X @ (1 / (X.T @ X)) @ X.T


@hat_matrix.mistake(
    "Your result is the identity, as when the factors cancel. Their order matters: X comes first, and Xᵀ "
    "last."
)
def factors_reordered(X: Matrix) -> Matrix:
    return inv(X.T @ X) @ X.T @ X


lesson.add(
    Derivation(
        "derive_projecting_twice",
        symbols={"X": matrix("n", "p+1"), "H": "X @ inv(X.T @ X) @ X.T"},
        start="H @ H",
        goal=Like("H", "be `H` alone"),
        shows=[
            Shows(
                "the product written out, so that XᵀX stands next to its inverse",
                "inv(X.T @ X) @ X.T @ X",
                "X.T @ X @ inv(X.T @ X)",
            )
        ],
        hints=(
            "Write out both copies of H, one after the other.",
            "Where the copies meet, Xᵀ stands next to X. What stands next to that pair?",
        ),
    )
)


def predictions(rng: Generator) -> Iterator[tuple[Vector, Vector]]:
    """Mostly not least-squares fits, so that neither Pythagoras nor a zero mean residual can be leant on."""
    for X, y in cases.regressions(rng):
        yield y, (y + cases.entries(rng, len(y)) + 1).round(2)
        if len(y) == 9:
            yield y, hat_matrix(X) @ y


@lesson.function(
    examples=[([1, 6, 5], [2, 4, 6]), ([1, 6, 5], [4, 6, 8])],
    cases=predictions,
    hints=(
        "Each of the three is the squared length of a difference. Write the three differences first.",
        "Two of the differences subtract the same number, the mean of y.",
    ),
)
def sums_of_squares(y: Vector, y_hat: Vector) -> Sums:
    return len(y) * y.var(), np.sum((y_hat - y.mean()) ** 2), np.sum((y - y_hat) ** 2)


@sums_of_squares.mistake("SSR and SSE have changed places. SSR compares ŷ with ȳ, and SSE compares y with ŷ.")
def ssr_and_sse_swapped(y: Vector, y_hat: Vector) -> Sums:
    sst, ssr, sse = sums_of_squares(y, y_hat)
    return sst, sse, ssr


@sums_of_squares.mistake(
    "It is as if you took SSR as SST − SSE. That needs a right angle, which this prediction lacks."
)
def ssr_by_subtraction(y: Vector, y_hat: Vector) -> Sums:
    sst, _, sse = sums_of_squares(y, y_hat)
    return sst, sst - sse, sse


@sums_of_squares.mistake(
    "It is as if you took SSE as SST − SSR. That needs a right angle, which this prediction lacks."
)
def sse_by_subtraction(y: Vector, y_hat: Vector) -> Sums:
    sst, ssr, _ = sums_of_squares(y, y_hat)
    return sst, ssr, sst - ssr


@sums_of_squares.mistake(
    "It is as if you took SST as SSR + SSE. That needs a right angle, which this prediction lacks."
)
def sst_by_addition(y: Vector, y_hat: Vector) -> Sums:
    _, ssr, sse = sums_of_squares(y, y_hat)
    return ssr + sse, ssr, sse


@sums_of_squares.mistake(
    "It is as if you measured SSR from the mean of ŷ. The definition subtracts the mean of y."
)
def centres_on_the_predictions(y: Vector, y_hat: Vector) -> Sums:
    sst, _, sse = sums_of_squares(y, y_hat)
    return sst, len(y) * y_hat.var(), sse


@sums_of_squares.mistake(
    "Your SST and SSR measure distances from 0. They must measure them from the mean of y."
)
def not_centred(y: Vector, y_hat: Vector) -> tuple[float, ...]:
    return tuple(np.sum(side**2) for side in (y, y_hat, y - y_hat))


@sums_of_squares.mistake("Those are means of squares. All three are sums, with no division by n.")
def means_for_sums(y: Vector, y_hat: Vector) -> tuple[float, ...]:
    return tuple(total / len(y) for total in sums_of_squares(y, y_hat))


@sums_of_squares.mistake(
    "Those are the right squares. Each of the three results must be one number, their sum."
)
def squares_not_added(y: Vector, y_hat: Vector) -> tuple[Vector, ...]:
    return (y - y.mean()) ** 2, (y_hat - y.mean()) ** 2, (y - y_hat) ** 2


@sums_of_squares.mistake(
    "It is as if you added the differences and then squared. Each result is a sum of squares, which cannot "
    "cancel."
)
def squares_of_the_sums(y: Vector, y_hat: Vector) -> Sums:
    return 0, np.sum(y_hat - y.mean()) ** 2, np.sum(y - y_hat) ** 2


lesson.choice(
    "negative_r2_choice",
    "d",
    Wrong(
        "new_samples_guaranteed",
        "a",
        "The right angle holds only on the fitted samples. On others, a fit can lose to their mean.",
    ),
    Wrong(
        "no_intercept_guaranteed",
        "b",
        "Without the ones, predicting the mean is not among the candidates, so the best fit can be worse.",
    ),
    Wrong(
        "a_square_is_never_negative",
        "c",
        "Despite its name, R² is not a square here. A formula that loses to the mean scores below 0.",
    ),
    because="Predicting the mean is a candidate, and scores 0. The best candidate cannot score less.",
    hints=(
        "R² is negative when the prediction loses to the mean. Who could have chosen to predict the mean?",
    ),
)


def predictions_with_feature_counts(rng: Generator) -> Iterator[Case]:
    for y, y_hat in predictions(rng):
        yield y, y_hat, max(1, len(y) // 3)


@lesson.function(
    examples=[([1, 6, 5], [2, 4, 6], 1)],
    cases=predictions_with_feature_counts,
    hints=(
        "You need SSE, SST and n. The last is the length of y.",
        "Divide each sum by its own degrees of freedom first, with brackets around each divisor.",
    ),
)
def adjusted_r_squared(y: Vector, y_hat: Vector, p: int) -> float:
    return 1 - np.sum((y - y_hat) ** 2) / (len(y) - p - 1) / y.var(ddof=1)


@adjusted_r_squared.mistake(
    "That is plain R². In the adjusted one, SSE is over n − p − 1 and SST is over n − 1."
)
def not_adjusted(y: Vector, y_hat: Vector, p: int) -> float:
    return adjusted_r_squared(y, y_hat, 0)


@adjusted_r_squared.mistake("It is as if you divided SSE by n − p. The intercept counts too: n − p − 1.")
def intercept_not_counted(y: Vector, y_hat: Vector, p: int) -> float:
    return adjusted_r_squared(y, y_hat, p - 1)


@adjusted_r_squared.mistake(
    "It is as if you divided SST by n, as `var` does. Centring leaves n − 1 degrees of freedom."
)
def total_divided_by_n(y: Vector, y_hat: Vector, p: int) -> float:
    return 1 - np.sum((y - y_hat) ** 2) / (len(y) - p - 1) / y.var()


@adjusted_r_squared.mistake(
    "It is as if the two divisors had changed places. SSE has the smaller one, n − p − 1."
)
def divisors_swapped(y: Vector, y_hat: Vector, p: int) -> float:
    sst, _, sse = sums_of_squares(y, y_hat)
    return 1 - (sse / (len(y) - 1)) / (sst / (len(y) - p - 1))


@adjusted_r_squared.mistake(
    "It is as if the fraction were `a / b / c / d`, which divides by all three. The divisor is the whole of "
    "SST / (n − 1)."
)
def divisor_without_brackets(y: Vector, y_hat: Vector, p: int) -> float:
    sst, _, sse = sums_of_squares(y, y_hat)
    return 1 - sse / (len(y) - p - 1) / sst / (len(y) - 1)


@adjusted_r_squared.mistake(
    "It is as if a divisor had no brackets: `a / n - 1` divides by n alone. The divisors are the whole of n "
    "− p − 1 and the whole of n − 1."
)
def counts_without_brackets(y: Vector, y_hat: Vector, p: int) -> float:
    sst, _, sse = sums_of_squares(y, y_hat)
    return 1 - (sse / len(y) - p - 1) / (sst / len(y) - 1)


@adjusted_r_squared.mistake(
    "It is as if you used SSR where SSE belongs. `sums_of_squares` gives SST, SSR and then SSE."
)
def ssr_for_sse(y: Vector, y_hat: Vector, p: int) -> float:
    sst, ssr, _ = sums_of_squares(y, y_hat)
    return 1 - (ssr / (len(y) - p - 1)) / (sst / (len(y) - 1))


@adjusted_r_squared.mistake("That is the share left unexplained. Adjusted R² is 1 minus it.")
def unexplained_share(y: Vector, y_hat: Vector, p: int) -> float:
    return 1 - adjusted_r_squared(y, y_hat, p)


@adjusted_r_squared.mistake(
    "It is as if you divided SSE by n − p + 1. All p + 1 columns come off n, which leaves n − p − 1."
)
def intercept_added(y: Vector, y_hat: Vector, p: int) -> float:
    return adjusted_r_squared(y, y_hat, p - 2)


lesson.value(
    "leverage_by_hand",
    hat_matrix(np.vander([1, 2, 3, 4, 10], 2))[-1, -1],
    Wrong("no_share_of_the_mean", 0.72, "That is the share of the slope. Add 1/n, the share of the mean."),
    Wrong("not_centred", 0.2 + 100 / 130, "It is as if you used x itself. Centre it first: its mean is 4."),
    Wrong("not_squared", 0.32, "The top of the fraction is x̃ᵢ squared."),
    Wrong("mean_leverage", 0.4, "That is the mean leverage, 2/5. The last sample is far from average."),
    hints=(
        "The mean of x is 4. Write down all five centred values, and add up their squares.",
        "The last centred value is 6. What share of that sum is its square? Then add the lift, 1/n.",
    ),
    decimals=2,
)


@lesson.function(
    examples=[(THREE_POINTS,)],
    cases=designs,
    hints=(
        "The leverages are n of the hat matrix's n² entries. Which?",
        "Sample i's leverage stands in row i and column i. Collect one for each i.",
    ),
)
def leverages(X: Matrix) -> Vector:
    return np.diag(hat_matrix(X))


@leverages.mistake("That is the whole hat matrix. The leverages are its diagonal.")
def whole_matrix(X: Matrix) -> Matrix:
    return hat_matrix(X)


@leverages.mistake(
    "It is as if you added up each row of H, which always gives 1. A leverage is only the entry on the "
    "diagonal."
)
def row_sums(X: Matrix) -> Vector:
    return hat_matrix(X).sum(axis=1)


@leverages.mistake("That is the sum of the leverages, p + 1. Return one leverage for each sample.")
def adds_them_up(X: Matrix) -> float:
    return leverages(X).sum()


@leverages.mistake(
    "It is as if you used the formula for one feature, which ignores the others. The diagonal of the hat "
    "matrix allows for them all."
)
def first_feature_only(X: Matrix) -> Vector:
    return leverages(X[:, :2])


@leverages.mistake("That is the first row of H. The leverages run down its diagonal, one from each row.")
def first_row(X: Matrix) -> Vector:
    return hat_matrix(X)[0]


@leverages.mistake("That is the diagonal of X. The leverages are the diagonal of the hat matrix.")
def diagonal_of_the_design(X: Matrix) -> Vector:
    return np.diag(X)


@leverages.mistake("The leverages are right, but they still stand in a matrix. Return them as a vector.")
def diagonal_matrix(X: Matrix) -> Matrix:
    return np.diag(leverages(X))


def hat_matrices_and_responses(rng: Generator) -> Iterator[Case]:
    for X, y in cases.regressions(rng):
        if leverages(X).max() < 0.999:
            yield hat_matrix(X), y


@lesson.function(
    examples=[(hat_matrix(THREE_POINTS), [1, 6, 5])],
    cases=hat_matrices_and_responses,
    hints=(
        "If yᵢ changes by some amount, by how much does ŷᵢ change? That is what leverage means.",
        "Call the left-out prediction c. Then c = ŷᵢ + hᵢᵢ(c − yᵢ). Take both sides from yᵢ.",
    ),
)
def left_out_residuals(H: Matrix, y: Vector) -> Vector:
    return (y - H @ y) / (1 - np.diag(H))


@left_out_residuals.mistake("Those are the ordinary residuals, from the fit that includes each sample.")
def ordinary_residuals(H: Matrix, y: Vector) -> Vector:
    return y - H @ y


@left_out_residuals.mistake(
    "It is as if you multiplied by 1 − hᵢᵢ. Leaving a sample out makes its miss larger, so that factor is a "
    "divisor."
)
def multiplies_for_divides(H: Matrix, y: Vector) -> Vector:
    return (y - H @ y) * (1 - np.diag(H))


@left_out_residuals.mistake(
    "It is as if you divided by hᵢᵢ. With no leverage, leaving a sample out should change nothing."
)
def divides_by_the_leverage(H: Matrix, y: Vector) -> Vector:
    return (y - H @ y) / np.diag(H)


@left_out_residuals.mistake("Those are the left-out predictions. The residuals are y minus them.")
def gives_the_predictions(H: Matrix, y: Vector) -> Vector:
    return y - left_out_residuals(H, y)


@left_out_residuals.mistake(
    "It is as if you set yᵢ to 0, which still pulls the fit. Only its own prediction would pull it nowhere."
)
def zero_for_left_out(H: Matrix, y: Vector) -> Vector:
    return y - (H @ y - np.diag(H) * y)


@left_out_residuals.mistake(
    "It is as if you divided by the whole of 1 − H. Sample i needs only its own leverage, hᵢᵢ."
)
def divides_by_the_matrix(H: Matrix, y: Vector) -> Matrix:
    return (y - H @ y) / (1 - H)


@left_out_residuals.mistake(
    "It is as if you used `H * y`, which works entry by entry and leaves a matrix. The fitted values are the "
    "matrix product Hy."
)
def star_for_at(H: Matrix, y: Vector) -> Matrix:
    return (y - H * y) / (1 - np.diag(H))
