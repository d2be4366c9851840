"""Lesson 10: holding features fixed, dummies, several responses, polynomials and standard errors."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.linalg import inv, lstsq, norm, pinv

from course.authoring import Case, Forbidden, Generator, Lesson, Matrix, Vector, Wrong, cases
from course.checking.function import FunctionExercise, Mistake

lesson = Lesson("10-multiple-regression")


def residual(X: Matrix, y: Vector) -> Vector:
    return y - X @ lstsq(X, y)[0]


lesson.value(
    "difference_by_hand",
    np.dot([51.5, 22.6], [10, -2]),
    Wrong("sign_of_the_depth", 560.2, "A's bill is less deep, so that difference is −2."),
    Wrong("keeps_the_intercept", -6072.1, "Both birds have the same intercept. In a difference it cancels."),
    Wrong("flipper_only", 515, "That holds depth fixed, but these two birds differ in depth as well."),
    Wrong("slope_of_another_model", 898.2, "−191.6 belongs to the model without flippers. Use 22.6."),
    decimals=1,
    hints=("Write the equation for each bird and subtract. What happens to the intercept?",),
)


def one_feature_apart(rng: Generator) -> Iterator[Case]:
    for X, y in cases.regressions(rng):
        yield X[:, -1], y, X[:, :-1]


@lesson.function(
    examples=[([1, 2, 4, 5], [6, 8, 1, 3], [[1, 0], [1, 0], [1, 1], [1, 1]])],
    cases=one_feature_apart,
    hints=(
        "First treat x as the response: `fit(A, x)` gives the coefficients that predict it from A.",
        "u is x minus its fitted values. Then you need the multiplier of a projection onto u.",
    ),
)
def slope_holding(x: Vector, y: Vector, A: Matrix) -> float:
    return lstsq(np.column_stack([x, A]), y)[0][0]


@slope_holding.mistake(
    "That is the slope of y on x alone. With A held fixed, only the part of x that A cannot predict counts."
)
def holds_nothing_fixed(x: Vector, y: Vector, A: Matrix) -> float:
    return np.polyfit(x, y, 1)[0]


@slope_holding.mistake(
    "It is as if you divided by x·x. y is projected onto u, the residual of x, so the divisor is u·u."
)
def divides_by_x(x: Vector, y: Vector, A: Matrix) -> float:
    return float(residual(A, x) @ y / (x @ x))


@slope_holding.mistake(
    "It is as if you removed A from y but left it in x. It is x that must lose the part that A predicts."
)
def cleans_only_y(x: Vector, y: Vector, A: Matrix) -> float:
    return np.polyfit(x, residual(A, y), 1)[0]


@slope_holding.mistake(
    "It is as if you projected onto the fitted values of x. u is what they leave over: x minus them."
)
def uses_the_fitted_values(x: Vector, y: Vector, A: Matrix) -> float:
    fitted = x - residual(A, x)
    return float(fitted @ y / (fitted @ fitted))


@slope_holding.mistake("That is the vector b·u. The coefficient is the multiplier b alone.")
def gives_the_projection(x: Vector, y: Vector, A: Matrix) -> Vector:
    return slope_holding(x, y, A) * residual(A, x)


@slope_holding.mistake("Those are all the coefficients. Return only the one that belongs to x.")
def gives_every_coefficient(x: Vector, y: Vector, A: Matrix) -> Vector:
    return lstsq(np.column_stack([A, x]), y)[0]


@slope_holding.mistake(
    "That is the coefficient of another column. If x stands after the columns of A, its own is the last, "
    "at position −1."
)
def another_columns_coefficient(x: Vector, y: Vector, A: Matrix) -> float:
    return gives_every_coefficient(x, y, A)[1]


@slope_holding.mistake("It is as if you divided by ‖u‖. The multiplier of a projection divides by u·u.")
def divides_by_the_norm(x: Vector, y: Vector, A: Matrix) -> float:
    return float(residual(A, x) @ y / norm(residual(A, x)))


@slope_holding.mistake(
    "It is as if you multiplied entry by entry, as `*` does. Both products here are dot products, of one "
    "number each."
)
def star_for_at(x: Vector, y: Vector, A: Matrix) -> Vector:
    return y / residual(A, x)


@slope_holding.mistake(
    "It is as if x and y had changed places. u is the residual of x, and y is projected onto it."
)
def swaps_x_and_y(x: Vector, y: Vector, A: Matrix) -> float:
    return slope_holding(y, x, A)


def labelled(rng: Generator) -> Iterator[Case]:
    words = np.array(["ash", "birch", "elm", "oak", "yew"])
    for n, k in ((3, 2), (4, 3), (6, 4), (9, 3), (7, 5)):
        levels = rng.permutation(words)[:k]
        yield rng.permutation(np.resize(levels, n)), levels.tolist()
    yield np.array(["elm", "yew", "elm"]), ["yew", "oak", "elm"]


@lesson.function(
    examples=[(np.array(["b", "a", "c", "b"]), ["a", "b", "c"])],
    cases=labelled,
    forbids=Forbidden("get_dummies", "It makes the columns for you; build them with `==`."),
    hints=(
        "`levels[1:]` is every level but the baseline. Each of those gives one column.",
        "Collect the comparisons in a list. `np.column_stack` sets a list of vectors side by side.",
    ),
)
def dummies(labels: Vector, levels: list[str]) -> Matrix:
    return np.equal.outer(labels, levels[1:]).astype(float)


@dummies.mistake(
    "Your result has a column for every level. Beside the ones, that is the dummy trap, so the first level "
    "gets none."
)
def keeps_the_baseline(labels: Vector, levels: list[str]) -> Matrix:
    return dummies(labels, ["", *levels])


@dummies.mistake("Your result leaves out the last level. The baseline is the first.")
def drops_the_last_level(labels: Vector, levels: list[str]) -> Matrix:
    return dummies(labels, ["", *levels[:-1]])


@dummies.mistake(
    "It is as if you took the levels from the labels, in alphabetical order. The columns must follow "
    "`levels` as it is given."
)
def sorts_the_levels(labels: Vector, levels: list[str]) -> Matrix:
    return dummies(labels, sorted(set(labels)))


@dummies.mistake("Your result starts with a column of ones. Return the dummies alone.")
def adds_the_ones(labels: Vector, levels: list[str]) -> Matrix:
    return np.column_stack([np.ones(len(labels)), dummies(labels, levels)])


@dummies.mistake("Your 0s and 1s are the wrong way round. A dummy is 1 where the label equals the level.")
def marks_the_others(labels: Vector, levels: list[str]) -> Matrix:
    return 1 - dummies(labels, levels)


@dummies.mistake(
    "Your result gives each level a number. Each level but the first needs a column of its own, of 0s and 1s."
)
def gives_codes(labels: Vector, levels: list[str]) -> list[int]:
    return [levels.index(label) for label in labels]


lesson.choice(
    "baseline_choice",
    "d",
    Wrong(
        "reads_a_difference_as_a_mean", "a", "A dummy's coefficient is a difference. Gentoos average 5,076 g."
    ),
    Wrong(
        "forgets_what_is_held_fixed",
        "b",
        "That would be so if species were the only feature, and the difference would be 1,375 g. "
        "This model holds something else fixed.",
    ),
    Wrong("compares_with_the_average", "c", "The comparison is with the group whose dummies are all 0."),
    because="It compares with the baseline at equal depth. The averages differ by only 1,375 g, "
    "because Gentoos have shallower bills, and within a species those go with less mass.",
    hints=("Write the fitted value for a Gentoo and for an Adélie, and subtract. When does depth cancel?",),
)


def several_responses(rng: Generator) -> Iterator[Case]:
    for (X, y), m in zip(cases.regressions(rng), (3, 2, 1, 4, 5, 2), strict=True):
        yield X, (y[:, None] + cases.entries(rng, len(y), m)).round(2)


@lesson.function(
    examples=[([[1, 0], [1, 1], [1, 2]], [[1, 5], [3, 4], [5, 3]])],
    cases=several_responses,
    forbids=Forbidden(
        "lstsq pinv polyfit",
        "It does the whole exercise, also from inside `fit`. Solve the normal equations.",
    ),
    hints=(
        "Write the shapes under XᵀX B = XᵀY. Which factor is square?",
        "The equation has the form A B = C, with A and C known. Lesson 7 solved that for one column of C.",
    ),
)
def ols_multivariate(X: Matrix, Y: Matrix) -> Matrix:
    return lstsq(X, Y)[0]


@ols_multivariate.mistake("Each response's coefficients stand in a row. They belong in a column of B.")
def responses_in_rows(X: Matrix, Y: Matrix) -> Matrix:
    return ols_multivariate(X, Y).T


@ols_multivariate.mistake("Those are the fitted values, XB. Return the coefficients B.")
def gives_the_fitted_values(X: Matrix, Y: Matrix) -> Matrix:
    return X @ ols_multivariate(X, Y)


@ols_multivariate.mistake(
    "That is the fit of the first response only. B needs a column for each column of Y."
)
def first_response_only(X: Matrix, Y: Matrix) -> Vector:
    return ols_multivariate(X, Y)[:, 0]


@ols_multivariate.mistake(
    "It is as if you multiplied by XᵀX. In the normal equations it stands beside B, so it has to be undone."
)
def no_inverse(X: Matrix, Y: Matrix) -> Matrix:
    return X.T @ X @ X.T @ Y


@ols_multivariate.mistake(
    "It is as if the two inputs of `solve` had changed places. The square matrix XᵀX comes first."
)
def solves_the_wrong_way_round(X: Matrix, Y: Matrix) -> Matrix:
    return np.linalg.solve(X.T @ Y, X.T @ X)


@ols_multivariate.mistake("That is XᵀY, the right-hand side. B is the matrix that XᵀX turns into that.")
def right_hand_side_only(X: Matrix, Y: Matrix) -> Matrix:
    return X.T @ Y


@ols_multivariate.mistake(
    "It is as if you inverted each entry, as `1 / A` and `A**-1` do. The inverse matrix is "
    "`np.linalg.inv(A)`."
)
def inverts_each_entry(X: Matrix, Y: Matrix) -> Matrix:
    return 1 / (X.T @ X) @ X.T @ Y


@ols_multivariate.mistake("It is as if you used XXᵀ, which is n × n. The normal equations have XᵀX.")
def transpose_on_the_right(X: Matrix, Y: Matrix) -> Matrix:
    return inv(X @ X.T) @ X.T @ Y


@ols_multivariate.mistake(
    "It is as if X had a second column of ones, which makes XᵀX singular. It already holds the ones."
)
def adds_the_ones_again(X: Matrix, Y: Matrix) -> Matrix:
    X = np.column_stack([np.ones(len(X)), X])
    return np.linalg.solve(X.T @ X, X.T @ Y)


def degrees(rng: Generator) -> Iterator[Case]:
    for n, degree in ((3, 1), (2, 3), (3, 2), (4, 1), (7, 4)):
        yield cases.entries(rng, n), degree


@lesson.function(
    examples=[([2, 3], 2)],
    cases=degrees,
    forbids=Forbidden("vander polyvander", "It builds this very matrix; make the columns with `**`."),
    hints=(
        "`x**k` is one whole column. Which values must k take?",
        "Put the columns in a list, lowest power first, and set them side by side.",
    ),
)
def powers(x: Vector, degree: int) -> Matrix:
    return np.vander(x, degree + 1, increasing=True)


@powers.mistake("The column of ones is missing. It comes first, as power 0.")
def no_ones(x: Vector, degree: int) -> Matrix:
    return powers(x, degree)[:, 1:]


@powers.mistake("Your columns run from the highest power down. The ones come first.")
def highest_power_first(x: Vector, degree: int) -> Matrix:
    return np.vander(x, degree + 1)


@powers.mistake("Your matrix has two columns of ones. Power 0 already gives them.")
def ones_twice(x: Vector, degree: int) -> Matrix:
    return np.column_stack([np.ones(len(x)), powers(x, degree)])


@powers.mistake("Your columns are multiples of x, as `x * k` is. Column k must be x to the power k.")
def multiples_for_powers(x: Vector, degree: int) -> Matrix:
    return np.outer(x, np.arange(degree + 1))


@powers.mistake("It is as if you raised the power to x. x is the base, and k is the exponent.")
def base_and_exponent_swapped(x: Vector, degree: int) -> Matrix:
    return np.arange(degree + 1) ** x[:, None]


@powers.mistake("After your ones, the powers start again from 0. They should run from 1 to `degree`.")
def powers_start_again(x: Vector, degree: int) -> Matrix:
    return ones_twice(x, degree)[:, :-1]


def training_and_new(rng: Generator) -> Iterator[Case]:
    for (X, y), n in zip(cases.regressions(rng), (3, 5, 4, 6, 5, 8), strict=True):
        X_new = np.column_stack([np.ones(n), cases.entries(rng, n, X.shape[1] - 1)])
        yield X, y, X_new, (X_new @ lstsq(X, y)[0] + 2 * cases.entries(rng, n) + 3).round(2)


@lesson.function(
    examples=[([[1, 0], [1, 1]], [0, 1], [[1, 2], [1, 3], [1, 4]], [2, 5, 5])],
    cases=training_and_new,
    hints=(
        "`X` and `y` are needed on one line only, the one that finds the coefficients.",
        "The predictions are `X_new @ b`. From there it is lesson 3's 1 − SSE/SST, on `y_new`.",
    ),
)
def held_out_r2(X: Matrix, y: Vector, X_new: Matrix, y_new: Vector) -> float:
    return 1 - np.mean((y_new - X_new @ lstsq(X, y)[0]) ** 2) / y_new.var()


@held_out_r2.mistake(
    "It is as if you fitted on the held-out samples. The coefficients must come from `X` and `y` alone."
)
def refits_on_the_new_samples(X: Matrix, y: Vector, X_new: Matrix, y_new: Vector) -> float:
    return held_out_r2(X_new, y_new, X_new, y_new)


@held_out_r2.mistake(
    "That is R² on the training samples. The score must compare the predictions for `X_new` with `y_new`."
)
def scores_the_training_samples(X: Matrix, y: Vector, X_new: Matrix, y_new: Vector) -> float:
    return held_out_r2(X, y, X, y)


@held_out_r2.mistake(
    "It is as if you took SST around the mean of the training `y`. Here it is around the mean of `y_new`."
)
def centres_on_the_training_mean(X: Matrix, y: Vector, X_new: Matrix, y_new: Vector) -> float:
    return 1 - np.sum((y_new - X_new @ lstsq(X, y)[0]) ** 2) / np.sum((y_new - y.mean()) ** 2)


@held_out_r2.mistake(
    "It is as if you took SST around the mean of the predictions. On new samples that is not the mean of "
    "`y_new`."
)
def centres_on_the_predictions(X: Matrix, y: Vector, X_new: Matrix, y_new: Vector) -> float:
    y_hat = X_new @ lstsq(X, y)[0]
    return 1 - np.sum((y_new - y_hat) ** 2) / np.sum((y_new - y_hat.mean()) ** 2)


@held_out_r2.mistake("It is as if you divided 1 − SSE by SST. Only SSE is divided: 1 − (SSE/SST).")
def subtracts_before_dividing(X: Matrix, y: Vector, X_new: Matrix, y_new: Vector) -> float:
    return 1 / (len(y_new) * y_new.var()) - gives_the_unexplained_share(X, y, X_new, y_new)


@held_out_r2.mistake(
    "It is as if you took the residuals' `var`. That removes their mean, and held-out residuals need not "
    "have mean 0. SSE measures them from 0."
)
def variance_of_the_residuals(X: Matrix, y: Vector, X_new: Matrix, y_new: Vector) -> float:
    return 1 - np.var(y_new - X_new @ lstsq(X, y)[0]) / y_new.var()


@held_out_r2.mistake(
    "That is the squared correlation, which equals R² only on the fitted samples. On any samples, R² is 1 − "
    "SSE/SST."
)
def squared_correlation(X: Matrix, y: Vector, X_new: Matrix, y_new: Vector) -> float:
    return np.corrcoef(y_new, X_new @ lstsq(X, y)[0])[0, 1] ** 2


@held_out_r2.mistake(
    "That is SSR/SST, which equals R² only on the fitted samples, where the right angle holds. On any "
    "samples, R² is 1 − SSE/SST."
)
def explained_over_total(X: Matrix, y: Vector, X_new: Matrix, y_new: Vector) -> float:
    return np.mean((X_new @ lstsq(X, y)[0] - y_new.mean()) ** 2) / y_new.var()


@held_out_r2.mistake("It is as if you divided two lengths. SSE and SST are squared lengths.")
def lengths_for_sums(X: Matrix, y: Vector, X_new: Matrix, y_new: Vector) -> float:
    return 1 - np.sqrt(gives_the_unexplained_share(X, y, X_new, y_new))


@held_out_r2.mistake(
    "It is as if you divided by the sum of the squares of `y_new`. SST measures `y_new` from its mean."
)
def total_not_centred(X: Matrix, y: Vector, X_new: Matrix, y_new: Vector) -> float:
    return 1 - gives_the_unexplained_share(X, y, X_new, y_new) * y_new.var() / np.mean(y_new**2)


@held_out_r2.mistake("That is SSE/SST, the share that is not explained. R² is 1 minus it.")
def gives_the_unexplained_share(X: Matrix, y: Vector, X_new: Matrix, y_new: Vector) -> float:
    return 1 - held_out_r2(X, y, X_new, y_new)


@held_out_r2.mistake(
    "It is as if you divided a sum by a mean. SST is the variance times the number of held-out samples."
)
def variance_for_the_total(X: Matrix, y: Vector, X_new: Matrix, y_new: Vector) -> float:
    return 1 - gives_the_unexplained_share(X, y, X_new, y_new) * len(y_new)


@held_out_r2.mistake(
    "It is as if your SST belonged to the training `y`. It must come from `y_new`, as SSE does."
)
def total_of_the_training_samples(X: Matrix, y: Vector, X_new: Matrix, y_new: Vector) -> float:
    return 1 - np.sum((y_new - X_new @ lstsq(X, y)[0]) ** 2) / (len(y) * y.var())


@lesson.function(
    examples=[([[1, 0], [1, 1], [1, 2], [1, 3], [1, 4]], [1, 3, 2, 5, 4])],
    cases=cases.regressions,
    hints=(
        "Take it in four steps: the coefficients, the residuals, s², and the diagonal of the inverse.",
        "`X.shape` is (n, p + 1), so the number of columns already counts the intercept.",
    ),
)
def standard_errors(X: Matrix, y: Vector) -> Vector:
    return errors_given_s(X, y, noise_level(X, y))


def errors_given_s(X: Matrix, y: Vector, s: float) -> Vector:
    return s * norm(pinv(X), axis=1)


def noise_level(X: Matrix, y: Vector) -> float:
    return norm(residual(X, y)) / np.sqrt(len(X) - X.shape[1])


# The name, the wrong s² from SSE and the numbers of rows and columns, and the sentence.
_SLIPS_IN_S: list[tuple[str, Callable[[float, int, int], float], str]] = [
    (
        "divides_by_n",
        lambda sse, n, k: sse / n,
        "Your s² comes to SSE / n, as with `e.std()`. The fit has used up p + 1 samples, leaving n − p − 1.",
    ),
    (
        "divides_by_n_minus_one",
        lambda sse, n, k: sse / (n - 1),
        "Your s² comes to SSE / (n − 1). Every coefficient takes one from n, which leaves n − p − 1.",
    ),
    (
        "counts_the_intercept_twice",
        lambda sse, n, k: sse / (n - k - 1),
        "It is as if you subtracted the intercept twice in n − p − 1. The p + 1 columns of X include it.",
    ),
    (
        "divides_by_n_minus_two",
        lambda sse, n, k: sse / (n - 2),
        "Your s² comes to SSE / (n − 2), which is right for a line only. Each column of X takes one from n.",
    ),
    (
        "divides_by_n_minus_p",
        lambda sse, n, k: sse / (n - k + 1),
        "Your s² comes to SSE / (n − p). The intercept is a coefficient too: n − p − 1.",
    ),
    (
        "divisor_of_sse_without_brackets",
        lambda sse, n, k: sse / n - k,
        "Your s² comes to `sse / n - p - 1`, which divides first. The divisor is the whole of n − p − 1.",
    ),
    ("sse_not_divided", lambda sse, n, k: sse, "Your s² comes to SSE. It should be SSE / (n − p − 1)."),
    (
        "root_before_dividing",
        lambda sse, n, k: sse / (n - k) ** 2,
        "Your s comes to √SSE / (n − p − 1). The division belongs under the root.",
    ),
    (
        "length_for_sse",
        lambda sse, n, k: np.sqrt(sse) / (n - k),
        "It is as if you used the length of the residual as SSE. SSE is the square of that length.",
    ),
    (
        "s_squared_for_s",
        lambda sse, n, k: (sse / (n - k)) ** 2,
        "It is as if s² stood where s belongs. SSE / (n − p − 1) is s², and s is its square root.",
    ),
    (
        "leaves_out_s",
        lambda sse, n, k: 1,
        "The factor s, the size of the noise, is missing from your result.",
    ),
]


def declare_slips_in_s(
    exercise: FunctionExercise, given_s: Callable[[Matrix, Vector, float], Matrix]
) -> None:
    """Every exercise that estimates the noise invites the same slips. `given_s` is its result for any s."""
    for name, variance, sentence in _SLIPS_IN_S:

        def wrong(X: Matrix, y: Vector, variance: Callable[[float, int, int], float] = variance) -> Matrix:
            return given_s(X, y, np.sqrt(variance(np.sum(residual(X, y) ** 2), *X.shape)))

        exercise.mistakes.append(Mistake(name, sentence, wrong))


declare_slips_in_s(standard_errors, errors_given_s)


@standard_errors.mistake("Those are the variances. A standard error is the square root of one.")
def gives_the_variances(X: Matrix, y: Vector) -> Vector:
    return standard_errors(X, y) ** 2


@standard_errors.mistake(
    "It is as if you multiplied s by the diagonal itself. The formula has the square root of that diagonal."
)
def diagonal_without_the_root(X: Matrix, y: Vector) -> Vector:
    return standard_errors(X, y) ** 2 / noise_level(X, y)


@standard_errors.mistake(
    "It is as if you took s from the spread of y. It comes from the residuals: s² = SSE / (n − p − 1)."
)
def spread_of_y_for_s(X: Matrix, y: Vector) -> Vector:
    return errors_given_s(X, y, y.std())


@standard_errors.mistake(
    "Your standard errors are all 0, as if SSE were. The residuals add up to 0, but their squares do not."
)
def adds_before_squaring(X: Matrix, y: Vector) -> Vector:
    return errors_given_s(X, y, abs(residual(X, y).sum()))


@standard_errors.mistake(
    "It is as if you inverted the diagonal of XᵀX. The diagonal of the inverse is not the inverse of the "
    "diagonal."
)
def inverts_the_diagonal(X: Matrix, y: Vector) -> Vector:
    return noise_level(X, y) / norm(X, axis=0)


@standard_errors.mistake(
    "Your result is a whole matrix. The standard errors are a vector, and come from its diagonal."
)
def whole_matrix(X: Matrix, y: Vector) -> Matrix:
    return noise_level(X, y) * np.sqrt(inv(X.T @ X))


@standard_errors.mistake(
    "It is as if you took the diagonal of XᵀX. It is the diagonal of the inverse that is needed."
)
def not_inverted(X: Matrix, y: Vector) -> Vector:
    return noise_level(X, y) * norm(X, axis=0)


def folded(rng: Generator) -> Iterator[Case]:
    for (X, y), k in zip(list(cases.regressions(rng))[2:], (7, 4, 3, 2), strict=True):
        yield X, y, k


def fold_errors(X: Matrix, y: Vector, folds: Vector, power: int = 2) -> list[float]:
    inside = [folds == fold for fold in np.unique(folds)]
    return [np.sum((y[own] - X[own] @ lstsq(X[~own], y[~own])[0]) ** power) for own in inside]


@lesson.function(
    examples=[([[1], [1], [1], [1]], [1, 2, 3, 6], 2)],
    cases=folded,
    tolerance=1e-6,
    hints=(
        "`folds = np.arange(len(y)) % k` gives each row its fold. Then loop over the k folds.",
        "Fit on the rows where `folds != fold`. Which rows give the residuals that go into the total?",
    ),
)
def cross_validate(X: Matrix, y: Vector, k: int) -> float:
    return sum(fold_errors(X, y, np.arange(len(y)) % k))


@cross_validate.mistake(
    "That is the SSE of one fit to all the rows. Each fold needs a fit that has not seen it."
)
def fits_on_every_row(X: Matrix, y: Vector, k: int) -> float:
    return np.sum(residual(X, y) ** 2)


@cross_validate.mistake(
    "It is as if you cut the rows into k blocks. They must be dealt out in turn, so that a fold has every "
    "k-th row."
)
def folds_in_blocks(X: Matrix, y: Vector, k: int) -> float:
    return sum(fold_errors(X, y, np.sort(np.arange(len(y)) % k)))


@cross_validate.mistake(
    "That is the average over the folds. The score is the sum of all the squared residuals."
)
def averages_the_folds(X: Matrix, y: Vector, k: int) -> float:
    return cross_validate(X, y, k) / k


@cross_validate.mistake(
    "It is as if you added the lengths of the folds' residuals. The score adds the squares of those lengths."
)
def adds_lengths(X: Matrix, y: Vector, k: int) -> float:
    return np.sqrt(fold_errors(X, y, np.arange(len(y)) % k)).sum()


@cross_validate.mistake(
    "It is as if you added the residuals themselves, and their signs cancel. The score adds their squares."
)
def residuals_not_squared(X: Matrix, y: Vector, k: int) -> float:
    return sum(fold_errors(X, y, np.arange(len(y)) % k, power=1))


@cross_validate.mistake(
    "It is as if you fitted on each fold and predicted the rest. Each fit must come from the rest, and be "
    "scored on the fold."
)
def fits_on_the_fold(X: Matrix, y: Vector, k: int) -> float:
    inside = np.arange(len(y)) % k == np.arange(k)[:, None]
    return sum(np.sum((y[~own] - X[~own] @ lstsq(X[own], y[own])[0]) ** 2) for own in inside)


@cross_validate.mistake(
    "It is as if you fitted on each fold, which can have too few rows. Each fit must come from the rest, and "
    "be scored on the fold."
)
def fits_on_too_small_a_fold(X: Matrix, y: Vector, k: int) -> float:
    """The same slip, made with the lesson's `fit`, which refuses fewer rows than columns."""
    if len(y) // k < X.shape[1]:
        raise np.linalg.LinAlgError
    return fits_on_the_fold(X, y, k)


@cross_validate.mistake(
    "It is as if you scored each fit on the rows that it was fitted to. It must be scored on rows that it "
    "has not seen."
)
def scores_the_training_rows(X: Matrix, y: Vector, k: int) -> float:
    outside = np.arange(len(y)) % k != np.arange(k)[:, None]
    return sum(np.sum(residual(X[rest], y[rest]) ** 2) for rest in outside)
