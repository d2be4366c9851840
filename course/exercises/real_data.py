"""Lesson 14: interactions, logarithms, seasons, and a penalty chosen by cross-validation."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.linalg import lstsq, solve

from course.authoring import Case, Generator, Lesson, Matrix, Vector, Wrong, cases
from course.derivations import NUMBER, SAMPLES, Derivation, DerivativeTaken, SolvedFor
from course.exercises.computing_it_well import ridge, with_prices

lesson = Lesson("14-real-data")

lesson.value(
    "interaction_by_hand",
    [4 + 2, -6 + 2 * 5],
    Wrong(
        "difference_for_slope", [2, 4], "2 is the difference between the slopes. Add the baseline's slope."
    ),
    Wrong(
        "gap_at_zero", [6, -6], "The slope is right. −6 is the gap at x = 0, and the lines are not parallel."
    ),
    Wrong("prediction_for_gap", [6, 34], "34 is that group's prediction. Subtract the baseline's."),
    Wrong("dummy_left_out", [6, 10], "The slope is right. The gap also includes the dummy's own term, −6g."),
    hints=("Write the model out twice, with g = 0 and with g = 1. Then put x = 5 into both lines.",),
)


def features_with_dummies(rng: Generator) -> Iterator[Case]:
    for n, k in ((4, 1), (5, 2), (7, 3), (9, 2)):
        yield cases.entries(rng, n), np.eye(k + 1)[rng.permutation(n) % (k + 1), 1:]


@lesson.function(
    examples=[([5, 6, 7], [[0, 0], [1, 0], [0, 1]])],
    cases=features_with_dummies,
    fixed="G",
    hints=(
        "`np.column_stack` takes vectors and matrices together. Only the last block needs working out.",
        "Row i of G must be multiplied by x[i]. Which shape must x have for broadcasting to do that?",
    ),
)
def interaction_design(x: Vector, G: Matrix) -> Matrix:
    return np.column_stack([np.ones(len(x)), x, G, np.diag(x) @ G])


@interaction_design.mistake("The products are missing, so every group would have the same slope.")
def parallel_lines(x: Vector, G: Matrix) -> Matrix:
    return np.column_stack([np.ones(len(x)), x, G])


@interaction_design.mistake("The dummies themselves are missing, so all the lines would meet at x = 0.")
def one_intercept(x: Vector, G: Matrix) -> Matrix:
    return np.column_stack([np.ones(len(x)), x, np.diag(x) @ G])


@interaction_design.mistake(
    "Each product stands beside its dummy. The model is the same, but all the dummies must come first."
)
def products_beside_dummies(x: Vector, G: Matrix) -> Matrix:
    return np.column_stack([np.ones(len(x)), x, *(column for g in G.T for column in (g, g * x))])


def near_power_laws(rng: Generator) -> Iterator[Case]:
    for n, power in ((3, 2), (4, -1), (6, 0.5), (12, 1.5)):
        x = rng.permutation(1 + np.cumsum(np.abs(cases.entries(rng, n))))
        yield x.round(2), (40 * x**power * rng.uniform(0.7, 1.4, n)).round(2)


@lesson.function(
    examples=[([1, 4, 16], [3, 6, 12])],
    cases=near_power_laws,
    hints=(
        "The design matrix has the ones and log x. What is the response?",
        "Your line's intercept is log a. Which function undoes a logarithm?",
    ),
)
def fit_power_law(x: Vector, y: Vector) -> tuple[float, float]:
    slope, intercept = np.polyfit(np.log2(x), np.log2(y), 1)
    return 2**intercept, slope


@fit_power_law.mistake("Your first number is the line's intercept, log a. It should be a itself.")
def intercept_still_a_logarithm(x: Vector, y: Vector) -> tuple[float, float]:
    a, beta = fit_power_law(x, y)
    return np.log(a), beta


@fit_power_law.mistake(
    "It is as if you applied exp to the slope too. In log y = log a + β log x, the slope is β itself."
)
def slope_undone_too(x: Vector, y: Vector) -> tuple[float, float]:
    a, beta = fit_power_law(x, y)
    return a, np.exp(beta)


@fit_power_law.mistake(
    "It is as if you took the logarithm of y alone, which fits a·exp(βx). A power law is a line in log x and "
    "log y."
)
def exponential_growth(x: Vector, y: Vector) -> tuple[float, float]:
    return fit_power_law(np.exp(x), y)


lesson.choice(
    "log_slope_choice",
    "c",
    Wrong("amount_for_ratio", "a", "0.03 is added to log y, not to y. Adding to a logarithm multiplies y."),
    Wrong("share_for_percentage", "b", "A year multiplies y by about 1.03. What percentage is that?"),
    Wrong("logarithm_of_x", "d", "Doubling x would matter if the model held log x. It holds x itself."),
    because="A year adds 0.03 to log y, which multiplies y by exp(0.03), or about 1.03.",
    hints=("Work out y at x = 0 and at x = 1 with `np.exp`, and divide one by the other.",),
)


def times(rng: Generator) -> Iterator[Case]:
    for n, k in ((3, 1), (3, 2), (5, 3), (7, 2)):
        yield cases.entries(rng, n), k


def waves(angles: Matrix) -> Matrix:
    """The sine and then the cosine of each column."""
    return np.stack([np.sin(angles), np.cos(angles)], axis=2).reshape(len(angles), -1)


@lesson.function(
    examples=[([0, 0.25], 2)],
    cases=times,
    hints=(
        "Start with an empty list of columns, and loop over h from 1 to k. What angle has h reached at t?",
        "Each turn of the loop adds two columns. `np.column_stack` joins the list at the end.",
    ),
)
def season_columns(t: Vector, k: int) -> Matrix:
    return waves(2 * np.pi * np.outer(t, np.arange(1, k + 1)))


@season_columns.mistake("Your first wave repeats every 6.28 years. A full turn in one year is the angle 2πt.")
def years_as_radians(t: Vector, k: int) -> Matrix:
    return season_columns(t / (2 * np.pi), k)


@season_columns.mistake(
    "It is as if you divided by h, so harmonic 2 takes two years. It should repeat twice in one."
)
def slower_waves(t: Vector, k: int) -> Matrix:
    return waves(2 * np.pi * np.outer(t, 1 / np.arange(1, k + 1)))


@season_columns.mistake(
    "Your harmonics start at h = 0, which gives zeros and ones. They must run from 1 to k."
)
def harmonic_zero(t: Vector, k: int) -> Matrix:
    return waves(2 * np.pi * np.outer(t, np.arange(k)))


@season_columns.mistake(
    "Your result has all the sines first. Each harmonic's sine and cosine must stand side by side."
)
def sines_first(t: Vector, k: int) -> Matrix:
    columns = season_columns(t, k)
    return np.hstack([columns[:, ::2], columns[:, 1::2]])


def series(rng: Generator) -> Iterator[Case]:
    for n in (3, 4, 6, 11):
        yield (cases.entries(rng, n),)


@lesson.function(
    examples=[([1, 1, 1, -1, -1, -1],)],
    cases=series,
    hints=(
        "Write `e[1:]` above `e[:-1]` for the example. Which entries stand opposite each other?",
        "The top of the fraction is one dot product, and the bottom is another, of all n residuals.",
    ),
)
def lag_correlation(e: Vector) -> float:
    return np.trace(np.outer(e, e), offset=1) / np.sum(e**2)


@lag_correlation.mistake(
    "It is as if you paired the first residual with the last. They are not neighbours in time."
)
def wraps_round(e: Vector) -> float:
    return e @ np.roll(e, 1) / (e @ e)


@lag_correlation.mistake(
    "That is the correlation of the two slices, each centred and scaled by itself. It is close for a long "
    "series, but the one wanted here is the plain sum of products over SSE."
)
def correlates_the_slices(e: Vector) -> float:
    return np.corrcoef(e[1:], e[:-1])[0, 1]


@lag_correlation.mistake("It is as if you divided by the squares of n − 1 residuals. SSE has all n.")
def regresses_on_the_last(e: Vector) -> float:
    return e[1:] @ e[:-1] / (e[:-1] @ e[:-1])


lesson.choice(
    "holding_out_choice",
    "b",
    Wrong("training_error", "a", "The fit has seen those days, and it will not have seen next year's."),
    Wrong("fills_gaps", "c", "Each held-out day has its neighbours in the fit. Next year's days will not."),
    Wrong("knows_the_future", "d", "That fit has data on both sides of the year. A forecast has only one."),
    because="It predicts a whole year from earlier data alone, as the real forecast must.",
    hints=("When you make the real forecast, which days will the fit have seen?",),
)

lesson.add(
    Derivation(
        "derive_shrinkage",
        symbols={
            "x": SAMPLES,
            "y": SAMPLES,
            "beta": NUMBER,
            "lam": NUMBER,
            "x_bar": "mean(x)",
            "y_bar": "mean(y)",
            "x_tilde": "x - x_bar",
            "y_tilde": "y - y_bar",
            "S_xy": "sum(x_tilde * y_tilde)",
            "S_xx": "sum(x_tilde**2)",
        },
        start="diff(sum((y_tilde - beta * x_tilde)**2) + lam * beta**2, beta) = 0",
        unknown="beta",
        goal=SolvedFor("beta"),
        shows=[DerivativeTaken()],
        hints=(
            "Each square gives −2x̃(ỹ − βx̃). The penalty stands outside the sum: what does it give?",
            "Split the sum in two. Two terms then hold β, so take it out in front of a bracket.",
        ),
    )
)


@lesson.function(
    examples=[([[1, -1], [1, 0], [1, 1]], [2, 5, 8], 1)],
    cases=with_prices,
    hints=(
        "Make D with `np.eye`. It has a row and a column for each column of X.",
        "Set `D[0, 0]` to 0. `np.linalg.solve` takes the matrix in the bracket, and the right-hand side.",
    ),
)
def penalised_fit(X: Matrix, y: Vector, lam: float) -> Vector:
    return ridge(X, y, lam)


@penalised_fit.mistake(
    "Your result has the intercept shrunk too. To spare it, the top left entry of the penalty's matrix must "
    "end up as 0."
)
def shrinks_the_intercept(X: Matrix, y: Vector, lam: float) -> Vector:
    return solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)


@penalised_fit.mistake(
    "It is as if you added λ to every entry of XᵀX. It belongs on the diagonal, after the first entry."
)
def penalty_everywhere(X: Matrix, y: Vector, lam: float) -> Vector:
    return solve(X.T @ X + lam, X.T @ y)


def with_folds(rng: Generator) -> Iterator[Case]:
    for (X, y), k in zip(cases.regressions(rng), (2, 5, 3, 4, 3, 5), strict=True):
        yield X, y, round(rng.uniform(1.2, 9), 2), k


def total_over_folds(folds: Vector, score: Callable[[Vector], float]) -> float:
    """`score` is given the mask of one fold's rows."""
    return sum(score(folds == fold) for fold in np.unique(folds))


def held_out_sse(X: Matrix, y: Vector, lam: float, held: Vector) -> float:
    return np.sum((y - X @ ridge(X[~held], y[~held], lam))[held] ** 2)


@lesson.function(
    examples=[([[1, -1], [1, -1], [1, 1], [1, 1]], [0, 3, 4, 3], 2, 2)],
    cases=with_folds,
    hints=(
        "Loop over the folds. In each turn, fit on the rows where `folds != fold`, of both X and y.",
        "Predict the rows where `folds == fold`, and add their squared residuals to a running total.",
    ),
)
def ridge_cv(X: Matrix, y: Vector, lam: float, k: int) -> float:
    return total_over_folds(np.arange(len(y)) % k, lambda held: held_out_sse(X, y, lam, held))


@ridge_cv.mistake(
    "It is as if your fit had seen the rows that it is scored on. A fold must be scored by a fit to the "
    "other rows."
)
def scores_the_training_rows(X: Matrix, y: Vector, lam: float, k: int) -> float:
    return np.sum((y - X @ ridge(X, y, lam)) ** 2)


@ridge_cv.mistake(
    "Your fits are plain least squares, so λ changes nothing. Each fit must carry the penalty λ."
)
def no_penalty(X: Matrix, y: Vector, lam: float, k: int) -> float:
    def score(held: Vector) -> float:
        return np.sum((y - X @ lstsq(X[~held], y[~held])[0])[held] ** 2)

    return total_over_folds(np.arange(len(y)) % k, score)


@ridge_cv.mistake(
    "It is as if you added the penalty to the score. It shapes each fit; the score is only the misses."
)
def scores_the_penalty(X: Matrix, y: Vector, lam: float, k: int) -> float:
    def penalty(held: Vector) -> float:
        return lam * np.sum(ridge(X[~held], y[~held], lam)[1:] ** 2)

    return ridge_cv(X, y, lam, k) + total_over_folds(np.arange(len(y)) % k, penalty)
