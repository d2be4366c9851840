"""Lesson 11: collinearity, conditioning, QR and ridge."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.linalg import cond, inv, lstsq, norm, qr, solve

from course.authoring import Case, Forbidden, Generator, Lesson, Matrix, Vector, Wrong, cases
from course.exercises.multiple_regression import (
    declare_slips_in_s,
    errors_given_s,
    noise_level,
    residual,
    standard_errors,
)

lesson = Lesson("11-computing-it-well")

SMALL_X, SMALL_Y = [[1, 1], [1, 1], [1, 5], [1, 5]], [2, 4, 9, 13]


def approximations(rng: Generator) -> Iterator[Case]:
    for k, digits, sign in ((2, 1, -1), (3, 2, 1), (3, 4, -1), (5, 3, 1)):
        truth = sign * np.abs(cases.entries(rng, k)) * 10
        errors = -np.abs(cases.entries(rng, k)) * rng.permutation([1] + [-0.01] * (k - 1)) / 10**digits
        yield truth * (1 + errors), truth
    truth = cases.entries(rng, 2)
    yield -4 * truth, truth
    yield truth, truth


@lesson.function(
    examples=[([5, 200.2], [5, 200])],
    cases=approximations,
    tolerance=1e-6,
    hints=(
        "Make the vector of relative errors first. Both the error and the true value can be negative.",
        "Take the largest. An error of 0 has no logarithm, so clip either the error or the result.",
    ),
)
def correct_digits(b: Vector, truth: Vector) -> float:
    return digits(np.abs(b / truth - 1).max())


def digits(error: float) -> float:
    return min(15, max(0, -np.log10(error))) if error else 15


@correct_digits.mistake(
    "Your score is that of the plain error. Digits go by the error relative to the size of the true value."
)
def absolute_error(b: Vector, truth: Vector) -> float:
    return digits(np.abs(b - truth).max())


@correct_digits.mistake("That is the score of the best coefficient. The worst one has the largest error.")
def best_coefficient(b: Vector, truth: Vector) -> float:
    return digits(np.abs(b / truth - 1).min())


@correct_digits.mistake(
    "That is the score of the average error. A fit is as good as its worst coefficient, which has the "
    "largest error."
)
def average_error(b: Vector, truth: Vector) -> float:
    return digits(np.abs(b / truth - 1).mean())


@correct_digits.mistake(
    "It is as if you divided the largest error by the largest true value. Each error is measured against its "
    "own true value, and the largest of those ratios counts."
)
def largest_over_largest(b: Vector, truth: Vector) -> float:
    return digits(np.abs(b - truth).max() / np.abs(truth).max())


@correct_digits.mistake(
    "It is as if you took the natural logarithm, `np.log`. Decimal digits go by the logarithm to base 10."
)
def natural_logarithm(b: Vector, truth: Vector) -> float:
    return np.clip(-np.log(np.abs(b / truth - 1).max()), 0, 15)


@correct_digits.mistake(
    "Your result is right where it lies between 0 and 15. It must never leave that range."
)
def not_clipped(b: Vector, truth: Vector) -> float:
    return -np.log10(np.abs(b / truth - 1).max())


@correct_digits.mistake(
    "It is as if a true value kept its sign. It can be negative, so the divisor is its size."
)
def divides_by_a_negative(b: Vector, truth: Vector) -> float:
    return np.clip(-np.log10(np.max(np.abs(b - truth) / truth)), 0, 15)


@correct_digits.mistake(
    "It is as if the logarithm had no minus in front. That of a small error is negative, and a clip turns "
    "it into 0."
)
def no_minus(b: Vector, truth: Vector) -> float:
    return np.clip(np.log10(np.abs(b / truth - 1).max()), 0, 15)


@correct_digits.mistake(
    "Your result has a score for each coefficient. Return one number, the score of the worst."
)
def scores_each_coefficient(b: Vector, truth: Vector) -> Vector:
    return np.clip(-np.log10(np.abs(b / truth - 1)), 0, 15)


@correct_digits.mistake("It is as if you divided by `b`. An error is measured against the true value.")
def divides_by_the_estimate(b: Vector, truth: Vector) -> float:
    return correct_digits(truth, b)


@correct_digits.mistake(
    "It is as if the errors kept their signs. The worst is the largest in size, and it may be negative."
)
def signed_errors(b: Vector, truth: Vector) -> float:
    return np.clip(-np.log10(np.max((b - truth) / truth)), 0, 15)


def one_column(rng: Generator) -> Iterator[Case]:
    for (X, _), j in zip(cases.regressions(rng), (1, 2, 1, 1, 2, 4), strict=True):
        yield X, j


@lesson.function(
    examples=[([[1, 0, 1], [1, 0, 2], [1, 1, 4], [1, 1, 5]], 2)],
    cases=one_column,
    hints=(
        "Split X in two: column j, `X[:, j]`, is the response, and the rest is a design matrix.",
        "Fit one on the other and take the residual. Compare its squared length with the centred column's.",
    ),
)
def inflation(X: Matrix, j: int) -> float:
    return len(X) * X[:, j].var() * inv(X.T @ X)[j, j]


@inflation.mistake("That is R² for column j. The factor is 1 / (1 − R²).")
def gives_r_squared(X: Matrix, j: int) -> float:
    return 1 - 1 / inflation(X, j)


@inflation.mistake(
    "It is as if you squared R² again. 1 − SSE/SST is already R², so the factor is 1 / (1 − that)."
)
def squares_r_squared(X: Matrix, j: int) -> float:
    return 1 / (1 - gives_r_squared(X, j) ** 2)


@inflation.mistake("It is as if you divided by R². The factor is 1 / (1 − R²).")
def one_over_r_squared(X: Matrix, j: int) -> float:
    return 1 / np.float64(gives_r_squared(X, j))


@inflation.mistake(
    "It is as if you divided a mean by a sum. The centred column's squared length is n times its variance."
)
def variance_for_the_squared_length(X: Matrix, j: int) -> float:
    return inflation(X, j) / len(X)


@inflation.mistake(
    "It is as if you used the squared length of the column itself. SST measures the column from its mean."
)
def column_not_centred(X: Matrix, j: int) -> float:
    return norm(X[:, j]) ** 2 * inv(X.T @ X)[j, j]


@inflation.mistake(
    "It is as if you divided the lengths. The factor compares variances, so both lengths are squared."
)
def lengths_not_squared(X: Matrix, j: int) -> float:
    return np.sqrt(inflation(X, j))


@inflation.mistake("It is as if you left the ones out of the fit. They belong among the other columns.")
def drops_the_ones(X: Matrix, j: int) -> float:
    return len(X) * X[:, j].var() / norm(residual(np.delete(X, [0, j], axis=1), X[:, j])) ** 2


lesson.value(
    "condition_by_hand",
    [cond(np.diag([20, 0.5])), cond(np.diag([20, 0.5]) ** 2)],
    Wrong(
        "multiplies_the_stretches",
        [10, 100],
        "10 is 20 × 0.5. Divide the stretches: dividing by 0.5 doubles.",
    ),
    Wrong("largest_stretch_only", [20, 400], "Those are the largest stretches. Divide each by the smallest."),
    Wrong(
        "doubles_for_squares", [40, 80], "40 is right. Now multiply out XᵀX: each diagonal entry is squared."
    ),
    Wrong("ratio_upside_down", [1 / 40, 1 / 1600], "Divide the largest stretch by the smallest."),
    hints=("A diagonal matrix stretches each axis by its entry there. XᵀX is diagonal too.",),
)


def independent_columns(rng: Generator) -> Iterator[Case]:
    for X, _ in list(cases.regressions(rng))[:4]:
        yield (X[:, ::-1],)
    yield (np.array([[2, 1, 0], [1, 3, 1], [0, 1, 4]]),)
    yield (cases.entries(rng, 3, 1),)


@lesson.function(
    examples=[(SMALL_X,)],
    cases=independent_columns,
    forbids=Forbidden("qr svd cholesky orth", "It makes orthonormal columns for you; use projections."),
    hints=(
        "Start with `Q = np.zeros(X.shape)`. The outer loop takes the next column of X, `X[:, j]`.",
        "An inner loop subtracts `(q @ v) * q` for each finished column q. What else does v need?",
    ),
)
def orthonormalise(X: Matrix) -> Matrix:
    Q, R = qr(X)
    return Q * np.sign(np.diag(R))


def column_by_column(X: Matrix, step: Callable[[Vector, Matrix], Vector]) -> Matrix:
    """Gram–Schmidt with another step, which is given the next column and the finished ones."""
    Q = np.zeros(X.shape)
    for j, x in enumerate(X.T):
        v = step(x, Q[:, :j])
        Q[:, j] = v / norm(v)
    return Q


@orthonormalise.mistake(
    "Your columns are orthogonal, but not of length 1. Every column of Q must be a unit vector."
)
def not_normalised(X: Matrix) -> Matrix:
    Q, R = qr(X)
    return Q * np.diag(R)


@orthonormalise.mistake("Your columns have length 1, but none has lost its part along the earlier ones.")
def only_normalised(X: Matrix) -> Matrix:
    return X / norm(X, axis=0)


@orthonormalise.mistake(
    "It is as if you added each projection. The part that is orthogonal to q is the column minus its "
    "projection."
)
def adds_the_projections(X: Matrix) -> Matrix:
    return column_by_column(X, lambda x, Q: x + Q @ (Q.T @ x))


@orthonormalise.mistake(
    "It is as if you subtracted the number q·x. The projection is that number times the vector q."
)
def subtracts_the_multiplier(X: Matrix) -> Matrix:
    return column_by_column(X, lambda x, Q: x - (Q.T @ x).sum())


@orthonormalise.mistake(
    "It is as if you divided by the length of the original column. The divisor is the length of what is left "
    "of it."
)
def divides_by_the_old_length(X: Matrix) -> Matrix:
    Q = np.zeros(X.shape)
    for j, x in enumerate(X.T):
        Q[:, j] = (x - Q @ (Q.T @ x)) / norm(x)
    return Q


@orthonormalise.mistake(
    "Each column loses its part along the previous q only. What is left in the end must have lost its part "
    "along every earlier q."
)
def previous_column_only(X: Matrix) -> Matrix:
    return column_by_column(X, lambda x, Q: x - Q[:, -1:] @ (Q[:, -1:].T @ x))


def triangular_systems(rng: Generator) -> Iterator[Case]:
    for k in (2, 3, 4, 5, 1):
        yield np.triu(cases.entries(rng, k, k)), cases.entries(rng, k)
    yield np.array([[2, 1, 3], [0, 4, 1], [0, 0, 2]]), 2 * rng.integers(1, 9, 3) + 1


@lesson.function(
    examples=[([[2, 6], [0, 4]], [14, 8])],
    cases=triangular_systems,
    forbids=Forbidden(
        "solve inv lstsq pinv solve_triangular tensorsolve",
        "It solves the system for you; go a row at a time.",
    ),
    hints=(
        "Start with `b = np.zeros(len(c))`, and fill it from the last entry to the first.",
        "In row i, the terms to the right of the diagonal are known. Move them across, and divide.",
    ),
)
def back_substitute(R: Matrix, c: Vector) -> Vector:
    return solve(R, c)


@back_substitute.mistake(
    "Each entry is cᵢ / Rᵢᵢ alone, so the known terms are missing or 0. They are Rᵢⱼbⱼ for j > i, and they "
    "count only if each bⱼ has been found by the time that it is used."
)
def known_terms_missing(R: Matrix, c: Vector) -> Vector:
    return c / np.diag(R)


@back_substitute.mistake("It is as if you did not divide by the diagonal entry, `R[i, i]`.")
def no_division(R: Matrix, c: Vector) -> Vector:
    return solve(np.triu(R, 1) + np.eye(len(c)), c)


@back_substitute.mistake(
    "It is as if you subtracted only the term next to the diagonal. Every term to its right is known, and "
    "counts."
)
def next_term_only(R: Matrix, c: Vector) -> Vector:
    return solve(np.tril(R, 1), c)


@back_substitute.mistake(
    "It is as if you multiplied the row by entries of `c`. The known terms use the entries of b found so far."
)
def c_for_the_known_entries(R: Matrix, c: Vector) -> Vector:
    return (c - np.triu(R, 1) @ c) / np.diag(R)


@back_substitute.mistake(
    "It is as if you divided only the known terms by `R[i, i]`. The division belongs on the whole difference."
)
def difference_without_brackets(R: Matrix, c: Vector) -> Vector:
    return solve(R, c * np.diag(R))


def with_nearly_equal_columns(rng: Generator) -> Iterator[Case]:
    yield from cases.regressions(rng)
    # In whatever order it is added up, every entry of this XᵀX rounds to exactly 4.
    signs = np.array([1, -1, 1, -1])
    level, slope, noise = cases.entries(rng, 3)
    X = np.column_stack([np.ones(4), 1 + signs * 2.0**-28])
    yield X, (level + slope * signs + noise * np.array([1, 1, -1, -1])).round(2)


NO_SOLVER = Forbidden("lstsq pinv polyfit", "It does the whole job, also from inside `fit`. Use Q and R.")
# The nearly equal columns leave QR about seven digits.
QR_TOLERANCE = 1e-5
LOST_IN_THE_SQUARE = (
    "This is right on paper, but the two columns of this X differ only in the ninth decimal place (too far "
    "down to be shown), and XᵀX or RᵀR loses that. "
)


@lesson.function(
    examples=[(SMALL_X, SMALL_Y)],
    cases=with_nearly_equal_columns,
    forbids=NO_SOLVER,
    tolerance=QR_TOLERANCE,
    hints=(
        "`Q, R = np.linalg.qr(X)` gives both factors.",
        "You need the b with Rb = Qᵀy. Work out the right-hand side; which function solves such a system?",
    ),
)
def ols_qr(X: Matrix, y: Vector) -> Vector:
    return lstsq(X, y)[0]


@ols_qr.mistake(LOST_IN_THE_SQUARE + "Rb = Qᵀy has neither product.")
def forms_the_normal_equations(X: Matrix, y: Vector) -> Vector:
    return solve(X.T @ X, X.T @ y)


@ols_qr.mistake("That is Qᵀy, the coefficients of Q's columns. Those of X are the b for which Rb = Qᵀy.")
def stops_at_q(X: Matrix, y: Vector) -> Vector:
    return qr(X).Q.T @ y


@ols_qr.mistake(
    "The sizes in a product do not fit. Q has a row for each sample, so the right-hand side is Qᵀy, and R "
    "is square."
)
def q_not_transposed(X: Matrix, y: Vector) -> Vector:
    return solve(qr(X).R, qr(X).Q @ y)


@ols_qr.mistake("It is as if you multiplied by R. In Rb = Qᵀy it stands beside b, so it has to be undone.")
def multiplies_by_r(X: Matrix, y: Vector) -> Vector:
    return qr(X).R @ stops_at_q(X, y)


@ols_qr.mistake("It is as if your right-hand side were Xᵀy. Once Rᵀ has cancelled, it is Qᵀy.")
def x_on_the_right(X: Matrix, y: Vector) -> Vector:
    return solve(qr(X).R, X.T @ y)


@ols_qr.mistake("It is as if you solved with Rᵀ. That is the factor that cancels, which leaves Rb = Qᵀy.")
def solves_with_r_transposed(X: Matrix, y: Vector) -> Vector:
    return solve(qr(X).R.T, stops_at_q(X, y))


lesson.choice(
    "cure_choice",
    "b",
    Wrong(
        "coefficients_of_q",
        "a",
        "Q's own coefficients are steady, but solving with R turns them back into those of X.",
    ),
    Wrong(
        "rounding_for_noise",
        "c",
        "That saving is in rounding error. A standard error measures the effect of the noise in y.",
    ),
    Wrong(
        "more_steps_more_error",
        "d",
        "QR usually rounds less, and rounding is not what a standard error measures.",
    ),
    because="Both methods compute the same b̂, so it varies between repeats by the same amount.",
    hints=("With exact arithmetic, would the two methods give different coefficients?",),
)


def with_prices(rng: Generator) -> Iterator[Case]:
    for (X, y), scale in zip(cases.regressions(rng), (1, 3, 0, 10, 0.5, 20), strict=True):
        yield X, y, round(scale * rng.uniform(1.2, 1.9), 2)


@lesson.function(
    examples=[(SMALL_X, SMALL_Y, 16)],
    cases=with_prices,
    hints=(
        "D has the shape of XᵀX: a row and a column for each column of X. `np.eye` is a start.",
        "One entry of that identity must become 0. Then solve as for the normal equations.",
    ),
)
def ridge(X: Matrix, y: Vector, lam: float) -> Vector:
    charges = np.sqrt(lam) * np.eye(X.shape[1])[1:]
    return lstsq(np.vstack([X, charges]), np.append(y, np.zeros(len(charges))))[0]


@ridge.mistake(
    "Your result has the intercept penalised too. To spare it, the top left entry of the penalty's matrix "
    "must end up as 0."
)
def charges_the_intercept(X: Matrix, y: Vector, lam: float) -> Vector:
    return solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)


@ridge.mistake(
    "It is as if you set the second diagonal entry of D to 0. Python counts from 0: the top left is `D[0, "
    "0]`."
)
def frees_the_first_slope(X: Matrix, y: Vector, lam: float) -> Vector:
    return solve(X.T @ X + lam * np.diag(np.arange(X.shape[1]) != 1), X.T @ y)


@ridge.mistake(
    "Two matrices on that line differ in shape. XᵀX and D must both have a row and a column for each "
    "coefficient."
)
def a_charge_for_each_sample(X: Matrix, y: Vector, lam: float) -> Vector:
    return solve(X.T @ X + lam * np.diag(np.arange(len(X)) != 0), X.T @ y)


@ridge.mistake("It is as if you subtracted λD. The penalty is added to SSE, so λD is added to XᵀX.")
def subtracts_the_charge(X: Matrix, y: Vector, lam: float) -> Vector:
    return solve(X.T @ X - lam * np.diag(np.arange(X.shape[1]) != 0), X.T @ y)


@ridge.mistake(
    "It is as if you added λ to every entry, as `X.T @ X + lam` does. It belongs on the diagonal, as in λD."
)
def adds_to_every_entry(X: Matrix, y: Vector, lam: float) -> Vector:
    return solve(X.T @ X + lam, X.T @ y)


@ridge.mistake("It is as if you added 2λ. The gradient of SSE has a factor 2 as well, and the two cancel.")
def keeps_the_two(X: Matrix, y: Vector, lam: float) -> Vector:
    return ridge(X, y, 2 * lam)


@ridge.mistake("That is ordinary least squares: `lam` has no effect on your result.")
def ignores_the_price(X: Matrix, y: Vector, lam: float) -> Vector:
    return ridge(X, y, 0)


@ridge.mistake(
    "It is as if your D were full of ones. It should have ones on its diagonal only, like `np.eye`."
)
def ones_for_the_identity(X: Matrix, y: Vector, lam: float) -> Vector:
    D = np.ones((X.shape[1], X.shape[1]))
    D[0, 0] = 0
    return solve(X.T @ X + lam * D, X.T @ y)


@lesson.function(
    examples=[(SMALL_X, SMALL_Y)],
    cases=with_nearly_equal_columns,
    forbids=NO_SOLVER,
    tolerance=QR_TOLERANCE,
    hints=(
        "XᵀX = RᵀQᵀQR = RᵀR. Invert that product one factor at a time.",
        "With W = R⁻¹, you need the diagonal of W Wᵀ. Which part of W makes diagonal entry j?",
    ),
)
def standard_errors_qr(X: Matrix, y: Vector) -> Vector:
    return standard_errors(X, y)


@standard_errors_qr.mistake(LOST_IN_THE_SQUARE + "R⁻¹ keeps it, if it is found from R alone.")
def inverts_the_square(X: Matrix, y: Vector) -> Vector:
    return noise_level(X, y) * np.sqrt(np.diag(inv(X.T @ X)))


@standard_errors_qr.mistake(
    "It is as if you used the columns of R⁻¹. The inverse of RᵀR is R⁻¹(R⁻¹)ᵀ, which needs its rows."
)
def columns_of_the_inverse(X: Matrix, y: Vector) -> Vector:
    return noise_level(X, y) * norm(inv(qr(X).R), axis=0)


@standard_errors_qr.mistake(
    "It is as if you used only the diagonal of R⁻¹. Each standard error needs a whole row of it."
)
def diagonal_of_the_inverse(X: Matrix, y: Vector) -> Vector:
    return noise_level(X, y) / np.abs(np.diag(qr(X).R))


@standard_errors_qr.mistake(
    "It is as if you used the diagonal of R⁻¹, signs and all. Each standard error needs the norm of a "
    "whole row."
)
def signed_diagonal(X: Matrix, y: Vector) -> Vector:
    return noise_level(X, y) / np.diag(qr(X).R)


@standard_errors_qr.mistake(
    "It is as if you used the rows of R itself. It is the rows of its inverse that are needed."
)
def r_not_inverted(X: Matrix, y: Vector) -> Vector:
    return noise_level(X, y) * norm(qr(X).R, axis=1)


declare_slips_in_s(standard_errors_qr, errors_given_s)
