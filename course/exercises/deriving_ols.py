"""Lesson 8: from the design matrix to the normal equations."""

from collections.abc import Iterator

import numpy as np
from numpy.linalg import inv, lstsq, solve

from course.authoring import Case, Forbidden, Generator, Lesson, Matrix, Vector, Wrong, cases
from course.derivations import Derivation, Like, Shows, SolvedFor, WorkedOut, column, matrix

lesson = Lesson("08-deriving-ols")

FIVE_POINTS = ([[1, 0], [1, 1], [1, 2], [1, 3], [1, 4]], [1, 3, 2, 5, 4])
MODEL: dict[str, tuple[str, ...] | str] = {
    "X": matrix("n", "p+1"),
    "y": column("n"),
    "b": column("p+1"),
    "y_hat": "X @ b",
    "e": "y - X @ b",
    "SSE": "e.T @ e",
}
EXPANDED = "y.T @ y - 2 * b.T @ X.T @ y + b.T @ X.T @ X @ b"
NO_READY_FIT = Forbidden(
    "lstsq pinv polyfit linregress LinearRegression OLS WLS curve_fit",
    "It does the whole fit; set up the normal equations yourself.",
)


def feature_tables(rng: Generator) -> Iterator[Case]:
    for n, p in ((3, 1), (2, 3), (4, 2), (1, 2), (7, 4)):
        yield (cases.entries(rng, n, p),)


@lesson.function(
    examples=[([[2, 7], [3, 5], [4, 9]],)],
    cases=feature_tables,
    hints=(
        "How many ones do you need? Count the samples, not the features.",
        "`len(features)` is the number of rows. `np.column_stack` takes one list, in order from the left.",
    ),
)
def design_matrix(features: Matrix) -> Matrix:
    return np.insert(features, 0, 1, axis=1)


@design_matrix.mistake("Your ones come last. The intercept is b₀, so its column comes first.")
def ones_last(features: Matrix) -> Matrix:
    return np.roll(design_matrix(features), -1, axis=1)


@design_matrix.mistake(
    "Your matrix has an extra row of ones, which is a new sample. The intercept needs a column."
)
def row_of_ones(features: Matrix) -> Matrix:
    return np.insert(features, 0, 1, axis=0)


@design_matrix.mistake("Your first column holds zeros, so the intercept would be multiplied by 0.")
def column_of_zeros(features: Matrix) -> Matrix:
    return np.insert(features, 0, 0, axis=1)


@design_matrix.mistake("Your matrix has a column of ones for every feature. One intercept needs one column.")
def ones_for_every_feature(features: Matrix) -> Matrix:
    return np.column_stack([np.ones_like(features), features])


@design_matrix.mistake("The ones have replaced the first feature. They need a new column of their own.")
def overwrites_a_feature(features: Matrix) -> Matrix:
    return design_matrix(features[:, 1:])


@design_matrix.mistake(
    "It is as if you made three ones, as in the example. One is needed for each row, however many there are."
)
def always_three_ones(features: Matrix) -> Matrix:
    return np.column_stack([np.ones(3), features])


def guesses(rng: Generator) -> Iterator[Case]:
    for X, y in cases.regressions(rng):
        yield X, y, cases.entries(rng, X.shape[1])


@lesson.function(
    examples=[(*FIVE_POINTS, [4, -0.5])],
    cases=guesses,
    hints=(
        "Find the predictions first. One product gives all n of them.",
        "Put the residuals in a variable. Which product of a vector with itself adds up its squares?",
    ),
)
def model_sse(X: Matrix, y: Vector, b: Vector) -> float:
    return float(np.sum((y - X @ b) ** 2))


@model_sse.mistake(
    "That is the square of the residuals' sum. SSE is the sum of their squares, which cannot cancel."
)
def square_of_the_sum(X: Matrix, y: Vector, b: Vector) -> float:
    return np.sum(y - X @ b) ** 2


@model_sse.mistake("That is the mean of the squares. SSE is their sum.")
def mean_for_sum(X: Matrix, y: Vector, b: Vector) -> float:
    return model_sse(X, y, b) / len(y)


@model_sse.mistake("That is ‖e‖, the length of the residual. SSE is its square.")
def length_of_the_residual(X: Matrix, y: Vector, b: Vector) -> float:
    return np.sqrt(model_sse(X, y, b))


@model_sse.mistake("That is the sum of the residuals, and not of their squares.")
def not_squared(X: Matrix, y: Vector, b: Vector) -> float:
    return np.sum(y - X @ b)


@model_sse.mistake(
    "It is as if you used `X * b`, which scales the columns and leaves a matrix. The predictions are the "
    "matrix product Xb."
)
def star_for_at(X: Matrix, y: Vector, b: Vector) -> float:
    return np.sum((y - X * b) ** 2)


@model_sse.mistake(
    "The sizes in a product do not fit. Xb needs one column of X for each coefficient, and the X that is "
    "given already holds the ones."
)
def predictions_do_not_fit(X: Matrix, y: Vector, b: Vector) -> float:
    return model_sse(design_matrix(X), y, b)


@model_sse.mistake("It is as if you squared the predictions alone. The square belongs on the whole residual.")
def squares_the_predictions(X: Matrix, y: Vector, b: Vector) -> float:
    return np.sum(y - (X @ b) ** 2)


@model_sse.mistake(
    "It is as if you squared only b: `**` goes before `@` and `-`. The square belongs on the whole residual."
)
def squares_the_coefficients(X: Matrix, y: Vector, b: Vector) -> float:
    return np.sum(y - X @ b**2)


@model_sse.mistake("It is as if you squared y and the predictions separately. (u − v)² is not u² − v².")
def difference_of_squares(X: Matrix, y: Vector, b: Vector) -> float:
    return np.sum(y**2 - (X @ b) ** 2)


@model_sse.mistake(
    "It is as if you used only the first two coefficients. It must work for any number of features."
)
def one_feature_only(X: Matrix, y: Vector, b: Vector) -> float:
    return model_sse(X[:, :2], y, b[:2])


lesson.add(
    Derivation(
        "derive_expansion",
        symbols=MODEL,
        start="(y - X @ b).T @ (y - X @ b)",
        goal=Like(
            EXPANDED,
            "have three terms, with `b` in them not at all, once and twice, and no `+` or `-` inside",
        ),
        shows=[
            Shows(
                "the brackets multiplied out: all four terms, before the two middle ones merge",
                "y.T @ y - y.T @ X @ b - b.T @ X.T @ y + b.T @ X.T @ X @ b",
                "y.T @ y - y.T @ X @ b - y.T @ X @ b + b.T @ X.T @ X @ b",
                "y.T @ (y - X @ b) - b.T @ X.T @ (y - X @ b)",
            )
        ],
        hints=(
            "Take the transpose inside the first bracket. What is (Xb)ᵀ?",
            "Multiply each term of `(y.T - b.T @ X.T)` by each term of `(y - X @ b)`, keeping their order.",
            "Of your four terms, two are the same number. Keep either, and double it.",
        ),
    )
)

lesson.add(
    Derivation(
        "derive_gradient",
        symbols=MODEL,
        start=f"grad({EXPANDED}, b)",
        goal=WorkedOut(),
        shows=[
            Shows(
                "the gradient taken term by term: each term with a `grad` of its own, or what each of the "
                "three gives, in order",
                "grad(b.T @ X.T @ X @ b, b)",
                "grad(b.T @ X.T @ y, b)",
                "0 - 2 * X.T @ y + 2 * X.T @ X @ b",
                "X.T @ X + (X.T @ X).T",
                "X.T @ X @ b + (X.T @ X).T @ b",
                "(-X.T) @ (y - X @ b)",
            )
        ],
        hints=(
            "The next line can begin `grad(y.T @ y, b) - 2 * grad(`. Give all three terms their own `grad`.",
            "Match each term to a row of the table. Which product is its v, and which is its A?",
        ),
    )
)


@lesson.function(
    examples=[(*FIVE_POINTS, [4, -0.5])],
    cases=guesses,
    # Small differences of SSE are a right method too, and keep fewer digits.
    tolerance=1e-5,
    hints=(
        "Use the last line of your derivation. It has one term with y and one with b.",
        "Both terms begin with Xᵀ, which turns n numbers into p + 1. Mind their signs, and the 2 in each.",
    ),
)
def sse_gradient(X: Matrix, y: Vector, b: Vector) -> Vector:
    return 2 * X.T @ (X @ b - y)


@sse_gradient.mistake("Yours points downhill. The gradient points uphill: the term with y has the minus.")
def points_downhill(X: Matrix, y: Vector, b: Vector) -> Vector:
    return -sse_gradient(X, y, b)


@sse_gradient.mistake("Yours is half the gradient. The 2 cancels only once the gradient is set to zero.")
def lost_the_two(X: Matrix, y: Vector, b: Vector) -> Vector:
    return sse_gradient(X, y, b) / 2


@sse_gradient.mistake("That is Xᵀe. The gradient is −2 times it.")
def lost_minus_two(X: Matrix, y: Vector, b: Vector) -> Vector:
    return sse_gradient(X, y, b) / -2


@sse_gradient.mistake(
    "It is as if both terms were subtracted. bᵀXᵀXb is added in SSE, and so is its gradient."
)
def both_terms_negative(X: Matrix, y: Vector, b: Vector) -> Vector:
    return -2 * X.T @ y - 2 * X.T @ X @ b


@sse_gradient.mistake(
    "It is as if both terms were added. The term with y keeps its minus from the expansion."
)
def both_terms_positive(X: Matrix, y: Vector, b: Vector) -> Vector:
    return 2 * X.T @ y + 2 * X.T @ X @ b


@sse_gradient.mistake(
    "In your result, the term with b has lost its 2. Like b², the product bᵀAb brings down a 2."
)
def square_term_without_two(X: Matrix, y: Vector, b: Vector) -> Vector:
    return -2 * X.T @ y + X.T @ X @ b


@sse_gradient.mistake(
    "In your result, the term with y has lost its 2, which comes from the two equal middle terms."
)
def middle_term_without_two(X: Matrix, y: Vector, b: Vector) -> Vector:
    return -X.T @ y + 2 * X.T @ X @ b


@sse_gradient.mistake(
    "Your result has one entry for each sample. The gradient has one for each coefficient, as Xᵀe has."
)
def no_inner_derivative(X: Matrix, y: Vector, b: Vector) -> Vector:
    return -2 * (y - X @ b)


@sse_gradient.mistake("That is the gradient of the mean square, which is divided by n. SSE is the sum.")
def gradient_of_the_mean(X: Matrix, y: Vector, b: Vector) -> Vector:
    return sse_gradient(X, y, b) / len(y)


lesson.value(
    "ols_by_hand",
    lstsq([[1, 0], [1, 1], [1, 2]], [2, 3, 10])[0],
    Wrong("slope_first", [4, 1], "The numbers are right. The intercept comes first, as its column does."),
    Wrong("gives_the_right_side", [15, 23], "That is Xᵀy, the right side. Now solve XᵀXb = Xᵀy for b."),
    Wrong("no_determinant", [6, 24], "Your inverse of XᵀX has not been divided by the determinant."),
    Wrong(
        "diagonal_only",
        [5, 4.6],
        "It is as if you used only the diagonal of XᵀX. Each equation holds both unknowns.",
    ),
    Wrong(
        "no_inverse",
        [114, 160],
        "It is as if you multiplied Xᵀy by XᵀX. Solve XᵀXb = Xᵀy, or use the inverse.",
    ),
    Wrong("through_the_ends", [2, 4], "That line joins the outer points. The middle one pulls it down."),
    hints=(
        "Make a table with the columns x, y, x² and xy, and add up each. With n = 3, that is all you need.",
        "The first equation is 3b₀ + 3b₁ = 15. Write the second, and subtract.",
    ),
)

lesson.add(
    Derivation(
        "derive_normal_equations",
        symbols=MODEL,
        start="-2 * X.T @ y + 2 * X.T @ X @ b = 0",
        unknown="b",
        goal=SolvedFor("b"),
        shows=[
            Shows(
                "the normal equations: the term with `b` on one side, and the term with `y` on the other",
                "X.T @ X @ b = X.T @ y",
                "2 * X.T @ X @ b = 2 * X.T @ y",
                "inv(X.T @ X) @ X.T @ X @ b",
                "inv(X.T @ X) @ (X.T @ X @ b - X.T @ y)",
            )
        ],
        hints=(
            "Move the term without b to the other side, and halve both sides.",
            "One square matrix multiplies b from the left. What undoes it, and from which side?",
        ),
    )
)

lesson.choice(
    "twin_columns_choice",
    "b",
    Wrong(
        "no_minimum",
        "a",
        "The second column adds nothing new, so the lowest SSE is what it was without it. "
        "It is the formula that fails, not the minimum.",
    ),
    Wrong(
        "predictions_differ",
        "c",
        "A step d adds ‖Xd‖² to SSE. If it adds nothing, the change in the predictions, Xd, is zero.",
    ),
    Wrong(
        "different_for_independent",
        "d",
        "The numbers differ, but one column is 10 times the other, so the columns are not independent.",
    ),
    because="One coefficient can make up for the other, with Xd = 0, so the bowl has a level floor.",
    hints=("Can you change the two coefficients so that no prediction changes?",),
)


@lesson.function(
    examples=[FIVE_POINTS],
    cases=cases.regressions,
    forbids=NO_READY_FIT,
    hints=(
        "`np.linalg.solve(A, v)` solves A b = v. In XᵀX b = Xᵀy, which product is A, and which is v?",
        "Work out A and v on lines of their own. Their shapes should be (p + 1, p + 1) and (p + 1,).",
    ),
)
def ols(X: Matrix, y: Vector) -> Vector:
    return lstsq(X, y)[0]


@ols.mistake(
    "It is as if you multiplied by XᵀX. In the normal equations it stands beside b, so it has to be undone."
)
def no_inverse(X: Matrix, y: Vector) -> Vector:
    return X.T @ X @ X.T @ y


@ols.mistake(
    "It is as if you inverted each entry, as `1 / A` and `A**-1` do. The inverse of a matrix is "
    "`np.linalg.inv(A)`."
)
def reciprocal_for_inverse(X: Matrix, y: Vector) -> Vector:
    return (1 / (X.T @ X)) @ X.T @ y


@ols.mistake(
    "It is as if you divided by XᵀX entry by entry, as `/` does. A matrix is undone by its inverse, or by "
    "`np.linalg.solve`."
)
def divides_by_the_matrix(X: Matrix, y: Vector) -> Matrix:
    return X.T @ y / (X.T @ X)


@ols.mistake(
    "It is as if you multiplied entry by entry, as `*` does. The inverse times Xᵀy is a matrix product."
)
def star_after_the_inverse(X: Matrix, y: Vector) -> Matrix:
    return inv(X.T @ X) * (X.T @ y)


@ols.mistake("X is not square, so it has no inverse and Xb = y has no exact solution. XᵀX is square.")
def inverts_x(X: Matrix, y: Vector) -> Vector:
    return inv(X) @ y


@ols.mistake(
    "The two sides of your system differ in size. XᵀX and Xᵀy both have p + 1 rows; XXᵀ and y have n."
)
def sides_differ_in_size(X: Matrix, y: Vector) -> Vector:
    return solve(X.T @ X, y)


@ols.mistake(
    "It is as if the vector came first. `solve` takes the square matrix first, and the vector on the right "
    "side second."
)
def vector_given_first(X: Matrix, y: Vector) -> Vector:
    return solve(X.T @ y, X.T @ X)


@ols.mistake("Those are the predictions, Xb̂. Return the coefficients b̂.")
def gives_the_predictions(X: Matrix, y: Vector) -> Vector:
    return X @ ols(X, y)


def experiments(rng: Generator) -> Iterator[Case]:
    for n in (4, 5, 8, 13, 30):
        yield n, cases.entries(rng, 2), round(rng.uniform(1.5, 4), 1), int(rng.integers(1, 1000))


Experiment = tuple[Vector, Vector, Vector, float]


def draws(n: int, sigma: float, seed: int) -> tuple[Vector, Vector]:
    """The feature, and then the noise."""
    x, standard_noise = np.random.default_rng(seed).standard_normal((2, n))
    return x, sigma * standard_noise


def scored(x: Vector, y: Vector, b: Vector) -> float:
    return float(1 - np.mean((y - b[0] - b[1] * x) ** 2) / y.var())


def fitted_and_scored(x: Vector, y: Vector) -> Experiment:
    b_hat = np.polyfit(x, y, 1)[::-1]
    return x, y, b_hat, scored(x, y, b_hat)


@lesson.function(
    # A short case comes first, so that a verdict can show its vectors whole.
    examples=[(4, [1, 2], 3, 0), (30, [3.4, 12.35], 5, 0)],
    cases=experiments,
    forbids=NO_READY_FIT,
    hints=(
        "Get `x` and `y` right first. Begin with `rng = np.random.default_rng(seed)`, and draw twice.",
        "The fit needs a design matrix. `x` has shape `(n,)`, so stack `np.ones(n)` and `x` as columns.",
        "From the fit onwards, use neither `b` nor the noise. SSE comes from `y - X @ b_hat`.",
    ),
)
def recover_line(n: int, b: Vector, sigma: float, seed: int) -> Experiment:
    x, noise = draws(n, sigma, seed)
    return fitted_and_scored(x, b[0] + b[1] * x + noise)


@recover_line.mistake(
    "It is as if your R² scored the true line, whose misses are the noise. R² scores the fitted line, by its "
    "residuals."
)
def scores_the_true_line(n: int, b: Vector, sigma: float, seed: int) -> Experiment:
    x, y, b_hat, _ = recover_line(n, b, sigma, seed)
    return x, y, b_hat, scored(x, y, b)


@recover_line.mistake(
    "It is as if you fitted a line through the origin. The fitted line must have an intercept."
)
def no_intercept(n: int, b: Vector, sigma: float, seed: int) -> Experiment:
    x, y, _, _ = recover_line(n, b, sigma, seed)
    slope = ols(x[:, None], y)
    return x, y, slope, scored(x, y, np.append(0, slope))


@recover_line.mistake(
    "It is as if your SST were the sum of the squares of y itself. SST measures y from its mean."
)
def total_not_centred(n: int, b: Vector, sigma: float, seed: int) -> Experiment:
    x, y, b_hat, r2 = recover_line(n, b, sigma, seed)
    return x, y, b_hat, 1 - (1 - r2) * y.var() / np.mean(y**2)


@recover_line.mistake("It is as if your noise had standard deviation σ². `rng.normal` takes σ itself.")
def variance_for_sigma(n: int, b: Vector, sigma: float, seed: int) -> Experiment:
    return recover_line(n, b, sigma**2, seed)


@recover_line.mistake(
    "It is as if your noise were a multiple of x, so that the points lie exactly on a line. A second "
    "generator with the same seed would do that, since it repeats the first one's numbers. The noise must be "
    "a draw of its own."
)
def seeds_twice(n: int, b: Vector, sigma: float, seed: int) -> Experiment:
    x, _ = draws(n, sigma, seed)
    return fitted_and_scored(x, b[0] + b[1] * x + sigma * x)


@recover_line.mistake(
    "It is as if you drew one value of noise and added it to every sample, which only shifts the line. Each "
    "sample needs a value of its own."
)
def one_noise_for_all(n: int, b: Vector, sigma: float, seed: int) -> Experiment:
    x, noise = draws(n, sigma, seed)
    return fitted_and_scored(x, b[0] + b[1] * x + noise[0])


@recover_line.mistake(
    "Your result is that of a y which lies exactly on the true line. The noise must reach the y that is "
    "fitted."
)
def no_noise(n: int, b: Vector, sigma: float, seed: int) -> Experiment:
    return recover_line(n, b, 0, seed)


@recover_line.mistake(
    "It is as if you drew the noise before x. That is a sound simulation, but the check needs x to be "
    "drawn first."
)
def noise_drawn_first(n: int, b: Vector, sigma: float, seed: int) -> Experiment:
    standard_noise, x = draws(n, 1, seed)
    return fitted_and_scored(x, b[0] + b[1] * x + sigma * standard_noise)


@recover_line.mistake("It is as if `b[0]` were the slope of your true line. The intercept comes first.")
def slope_before_intercept(n: int, b: Vector, sigma: float, seed: int) -> Experiment:
    return recover_line(n, b[::-1], sigma, seed)


def weighted_regressions(rng: Generator) -> Iterator[Case]:
    for X, y in cases.regressions(rng):
        yield X, y, np.abs(cases.entries(rng, len(y)))


@lesson.function(
    examples=[([[1, 0], [1, 1], [1, 2]], [0, 4, 2], [1, 4, 1])],
    cases=weighted_regressions,
    forbids=NO_READY_FIT,
    hints=(
        "Multiply out (y − Xb)ᵀW(y − Xb). W stays in the middle of every term.",
        "The last term is bᵀ(XᵀWX)b, and that matrix is symmetric. Use the three rules, then set to zero.",
    ),
)
def weighted_ols(X: Matrix, y: Vector, w: Vector) -> Vector:
    return lstsq(X * np.sqrt(w)[:, None], y * np.sqrt(w))[0]


@weighted_ols.mistake("That is the ordinary fit: the weights have had no effect.")
def ignores_the_weights(X: Matrix, y: Vector, w: Vector) -> Vector:
    return ols(X, y)


@weighted_ols.mistake(
    "Your result weights each squared residual by w². What scales a row is squared along with its residual."
)
def weights_squared(X: Matrix, y: Vector, w: Vector) -> Vector:
    return weighted_ols(X, y, w**2)


@weighted_ols.mistake("Your result weights by √w. The root belongs only where both X and y are scaled.")
def root_of_the_weights(X: Matrix, y: Vector, w: Vector) -> Vector:
    return weighted_ols(X, y, np.sqrt(w))


@weighted_ols.mistake(
    "Your result solves XᵀXb = XᵀWy: no weights reach the side with b. W is in every term of eᵀWe."
)
def weights_only_y(X: Matrix, y: Vector, w: Vector) -> Vector:
    return ols(X, w * y)


@weighted_ols.mistake(
    "Your result solves XᵀWXb = Xᵀy: no weights reach the side with y. W is in every term of eᵀWe."
)
def weights_only_x(X: Matrix, y: Vector, w: Vector) -> Vector:
    return solve(X.T * w @ X, X.T @ y)


@weighted_ols.mistake(
    "The shapes do not fit. In XᵀWX and XᵀWy, W is the n × n matrix with the weights on its diagonal."
)
def weights_do_not_fit(X: Matrix, y: Vector, w: Vector) -> Vector:
    return solve(X.T @ w @ X, X.T @ w @ y)


@weighted_ols.mistake(
    "Your result weights by 1/w, so the best samples count least. W itself is not inverted."
)
def reciprocal_weights(X: Matrix, y: Vector, w: Vector) -> Vector:
    return weighted_ols(X, y, 1 / w)


@weighted_ols.mistake(
    "It is as if you multiplied by XᵀWX. In the normal equations it stands beside b, so it has to be undone."
)
def weighted_without_inverse(X: Matrix, y: Vector, w: Vector) -> Vector:
    return X.T * w @ X @ X.T @ (w * y)
