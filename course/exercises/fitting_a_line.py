"""Lesson 3: the least-squares line, correlation and R²."""

from collections.abc import Iterator

import numpy as np
from numpy.linalg import norm

from course.authoring import Case, Forbidden, Generator, Lesson, Vector, Wrong, cases
from course.centring import centred
from course.derivations import NUMBER, SAMPLES, Derivation, DerivativeTaken, Shows, SolvedFor, WorkedOut

lesson = Lesson("03-fitting-a-line")

Line = tuple[float, float]


def samples_and_lines(rng: Generator) -> Iterator[Case]:
    for x, y in cases.samples(rng):
        yield x, y, *cases.entries(rng, 2).tolist()


@lesson.function(
    examples=[([0, 1, 2], [1, 3, 2], 1.0, 1.0)],
    cases=samples_and_lines,
    hints=(
        "Follow the columns of the table from left to right: predictions, residuals, squares, and their sum.",
        "Keep the residuals in an array `e`. Which dot product squares its entries and adds them?",
    ),
)
def line_sse(x: Vector, y: Vector, alpha: float, beta: float) -> float:
    return float(norm(y - alpha - beta * x) ** 2)


@line_sse.mistake(
    "That is the square of the residuals' total, in which they cancel. SSE is the total of their squares."
)
def square_of_the_sum(x: Vector, y: Vector, alpha: float, beta: float) -> float:
    return (y - alpha - beta * x).sum() ** 2


@line_sse.mistake("That is the sum of the residuals. Unless they are squared, gaps above and below cancel.")
def residuals_not_squared(x: Vector, y: Vector, alpha: float, beta: float) -> float:
    return (y - alpha - beta * x).sum()


@line_sse.mistake("That is the sum of the sizes of the residuals. SSE adds their squares.")
def absolute_residuals(x: Vector, y: Vector, alpha: float, beta: float) -> float:
    return np.abs(y - alpha - beta * x).sum()


@line_sse.mistake(
    "It is as if βx were added, as in `y - alpha + beta * x`. The whole prediction, α + βx, must be "
    "subtracted from y."
)
def prediction_without_brackets(x: Vector, y: Vector, alpha: float, beta: float) -> float:
    return line_sse(x, y, alpha, -beta)


@line_sse.mistake("That is the mean of the squared residuals. SSE is their sum.")
def mean_for_sum(x: Vector, y: Vector, alpha: float, beta: float) -> float:
    return line_sse(x, y, alpha, beta) / len(x)


@line_sse.mistake("It is as if you used α as the slope and β as the intercept. The line is α + βx.")
def alpha_and_beta_swapped(x: Vector, y: Vector, alpha: float, beta: float) -> float:
    return line_sse(x, y, beta, alpha)


@line_sse.mistake("It is as if your predictions left out the intercept α.")
def intercept_left_out(x: Vector, y: Vector, alpha: float, beta: float) -> float:
    return line_sse(x, y, 0, beta)


@line_sse.mistake(
    "It is as if you squared y and the predictions, and then subtracted. The square belongs on their "
    "difference."
)
def difference_of_squares(x: Vector, y: Vector, alpha: float, beta: float) -> float:
    return (y**2 - (alpha + beta * x) ** 2).sum()


@lesson.function(
    examples=[([1, 2, 6],)],
    cases=lambda rng: ((y,) for _, y in cases.samples(rng)),
    forbids=Forbidden(
        "var std cov nanvar nanstd pvariance variance pstdev stdev",
        "It has the variance built in; make it from the centred values.",
    ),
    hints=(
        "For (1, 2, 6), `x - x.mean()` is (−2, −1, 3). Give that array a name.",
        "From (−2, −1, 3) you need (4 + 1 + 9)/3. Square the array first, and call `.mean()` on the result.",
    ),
)
def variance(x: Vector) -> float:
    return x.var()


@variance.mistake(
    "That is the mean square of the entries themselves. The variance squares their distances from the mean."
)
def not_centred(x: Vector) -> float:
    return (x**2).mean()


@variance.mistake("That is the variance with the divisor n − 1. This course's variance divides by n.")
def divides_by_n_minus_one(x: Vector) -> float:
    return x.var(ddof=1)


@variance.mistake("That is the sum of the squares. The variance is their mean.")
def sum_for_mean(x: Vector) -> float:
    return x.var() * len(x)


@variance.mistake("Your result is 0. Centred entries cancel if they are added before they are squared.")
def added_before_squaring(x: Vector) -> float:
    return centred(x).mean() ** 2


@variance.mistake("It is as if you divided the length ‖x̃‖ by n. The formula has the squared length.")
def length_not_squared(x: Vector) -> float:
    return float(norm(centred(x)) / len(x))


@variance.mistake("That is the average distance from the mean. The variance averages the squared distances.")
def absolute_deviations(x: Vector) -> float:
    return np.abs(centred(x)).mean()


@variance.mistake("It is as if only the mean were squared. The square belongs on the whole difference.")
def squares_only_the_mean(x: Vector) -> float:
    return (x - x.mean() ** 2).mean()


lesson.add(
    Derivation(
        "derive_square",
        symbols={"x": NUMBER, "y": NUMBER, "b": NUMBER},
        start="diff((y - x * b)**2, b)",
        goal=WorkedOut(),
        shows=[
            Shows(
                "the chain rule before you tidy up, with the inner derivative as a factor of its own, "
                "or else the square multiplied out",
                "(y - x * b) * (-x)",
                "diff(y - x * b, b)",
                "y**2 + x**2 * b**2",
                "diff(x**2 * b**2, b)",
                "diff(b**2, b)",
                "diff(x * b, b)",
            )
        ],
        hints=(
            "Follow the example above, with y in the place of 5 and x in the place of 3.",
            "The next line is `2 * (y - x * b) * diff(y - x * b, b)`. What is that last derivative?",
        ),
    )
)

SYMBOLS: dict[str, tuple[str, ...] | str] = {
    "x": SAMPLES,
    "y": SAMPLES,
    "alpha": NUMBER,
    "beta": NUMBER,
    "x_bar": "mean(x)",
    "y_bar": "mean(y)",
    "x_tilde": "x - x_bar",
    "y_tilde": "y - y_bar",
}

lesson.add(
    Derivation(
        "derive_intercept",
        symbols=SYMBOLS | {"y_hat": "alpha + beta * x", "e": "y - y_hat"},
        start="diff(sum((y - alpha - beta * x)**2), alpha) = 0",
        unknown="alpha",
        goal=SolvedFor("alpha"),
        shows=[DerivativeTaken()],
        hints=(
            "Differentiate inside the sum. The inner derivative, with respect to α, is −1.",
            "Split the sum in three. One part is `n * alpha`, and `sum(y) / n` is `y_bar`.",
        ),
    )
)

lesson.add(
    Derivation(
        "derive_slope",
        symbols=SYMBOLS
        | {"e": "y_tilde - beta * x_tilde", "S_xy": "sum(x_tilde * y_tilde)", "S_xx": "sum(x_tilde**2)"},
        start="diff(sum((y_tilde - beta * x_tilde)**2), beta) = 0",
        unknown="beta",
        goal=SolvedFor("beta"),
        shows=[DerivativeTaken()],
        hints=(
            "Each term is (y − xb)² in other letters, and you have its derivative.",
            "Split the sum in two. β is the same for every sample, so it can stand in front of its sum.",
        ),
    )
)

lesson.value(
    "line_by_hand",
    tuple(np.polyfit([1, 2, 6], [2, 6, 13], 1)[::-1]),
    Wrong("slope_first", (29 / 14, 11 / 14), "The numbers are right. Give the intercept first."),
    Wrong("intercept_is_the_mean", (7, 29 / 14), "The slope is right. The intercept is ȳ − β̂x̄, not ȳ."),
    Wrong(
        "intercept_adds", (185 / 14, 29 / 14), "The slope is right. For the intercept, subtract β̂x̄ from ȳ."
    ),
    Wrong("not_centred", (11 / 41, 92 / 41), "It is as if you took x·y / x·x. Centre both vectors first."),
    Wrong(
        "through_the_ends", (-0.2, 2.2), "That line joins the two outer points, and ignores the middle one."
    ),
    decimals=2,
    hints=(
        "The mean of x is 3, so x̃ is (−2, −1, 3). What is ỹ?",
        "x̃·x̃ is 14. Keep the slope as a fraction over 14, and take 3 times it away from ȳ = 7.",
    ),
)

NO_READY_FIT = Forbidden(
    "polyfit lstsq pinv fit linregress linear_regression LinearRegression OLS curve_fit",
    "It does the whole fit; means and dot products are enough.",
)


@lesson.function(
    examples=[([0, 1, 2], [1, 3, 2])],
    cases=cases.samples,
    forbids=NO_READY_FIT,
    hints=(
        "Find the slope first, because the intercept needs it.",
        "Centre x and y under new names. The slope is a ratio of two dot products of those.",
        "The intercept needs the means of the original x and y, not of the centred ones.",
    ),
)
def fit_line(x: Vector, y: Vector) -> Line:
    intercept, slope = np.linalg.lstsq(np.column_stack([np.ones(len(x)), x]), y)[0]
    return intercept, slope


def through_the_means(x: Vector, y: Vector, slope: float | np.floating) -> Line:
    return y.mean() - slope * x.mean(), float(slope)


@fit_line.mistake("Your result is (slope, intercept). The intercept comes first.")
def slope_and_intercept_swapped(x: Vector, y: Vector) -> Line:
    return fit_line(x, y)[::-1]


@fit_line.mistake(
    "Your slope is x·y / x·x, which is for a line through the origin. With an intercept, it is x̃·ỹ / x̃·x̃, "
    "of the centred vectors."
)
def slope_not_centred(x: Vector, y: Vector) -> Line:
    return through_the_means(x, y, x @ y / (x @ x))


@fit_line.mistake("Your slope comes to x̃·ỹ / x·x. The divisor must be centred too: x̃·x̃.")
def divisor_not_centred(x: Vector, y: Vector) -> Line:
    return through_the_means(x, y, centred(x) @ y / (x @ x))


@fit_line.mistake("Your slope divides by ‖x̃‖. The formula divides by ‖x̃‖², which is x̃·x̃.")
def divides_by_the_norm(x: Vector, y: Vector) -> Line:
    return through_the_means(x, y, centred(x) @ y / norm(centred(x)))


@fit_line.mistake("Your slope divides by ỹ·ỹ. The divisor belongs to x: it is x̃·x̃.")
def divides_by_y(x: Vector, y: Vector) -> Line:
    return through_the_means(x, y, centred(x) @ y / norm(centred(y)) ** 2)


@fit_line.mistake("Your slope is the correlation. The slope is ‖ỹ‖/‖x̃‖ times that, which comes to x̃·ỹ / x̃·x̃.")
def correlation_for_slope(x: Vector, y: Vector) -> Line:
    return through_the_means(x, y, np.corrcoef(x, y)[0, 1])


@fit_line.mistake(
    "Your slope is too large by n/(n − 1), as when the covariance is divided by n − 1 (`np.cov` does that) "
    "and the variance by n."
)
def mixed_divisors(x: Vector, y: Vector) -> Line:
    return through_the_means(x, y, np.cov(x, y)[0, 1] / x.var())


@fit_line.mistake(
    "Your slope is n times too large. It is as if you divided a sum, x̃·ỹ, by a mean, the variance."
)
def sum_over_mean(x: Vector, y: Vector) -> Line:
    return through_the_means(x, y, centred(x) @ y / x.var())


@fit_line.mistake(
    "The slope is right, but your intercept is ȳ, the height at x̄. The intercept is the height at x = 0: ȳ "
    "− β̂x̄."
)
def intercept_is_the_mean(x: Vector, y: Vector) -> Line:
    return y.mean(), fit_line(x, y)[1]


@fit_line.mistake(
    "The slope is right, but your intercept is 0. It should be ȳ − β̂x̄, with the means from before "
    "centring: centred vectors have mean 0."
)
def means_taken_after_centring(x: Vector, y: Vector) -> Line:
    return 0.0, fit_line(x, y)[1]


@fit_line.mistake(
    "The slope is right. Your intercept has the two means the wrong way round: it should be ȳ − β̂x̄."
)
def means_swapped(x: Vector, y: Vector) -> Line:
    return through_the_means(y, x, fit_line(x, y)[1])


@fit_line.mistake("The slope is right, but your intercept is a whole array. It should be one number, ȳ − β̂x̄.")
def intercept_without_means(x: Vector, y: Vector) -> tuple[Vector, float]:
    slope = fit_line(x, y)[1]
    return y - slope * x, slope


@fit_line.mistake(
    "Your slope is an array, as it is when `*` leaves the products unadded. A dot product is one number."
)
def star_for_at(x: Vector, y: Vector) -> tuple[Vector, Vector]:
    slope = centred(x) * centred(y) / centred(x) ** 2
    return y.mean() - slope * x.mean(), slope


@fit_line.mistake("That is the line which predicts x from y. Here y is predicted from x.")
def fits_x_on_y(x: Vector, y: Vector) -> Line:
    return fit_line(y, x)


@fit_line.mistake("That is the slope alone. Return both numbers: `return intercept, slope`.")
def slope_only(x: Vector, y: Vector) -> float:
    return fit_line(x, y)[1]


@fit_line.mistake("The slope is right. Your intercept is ȳ − x̄, where it should be ȳ − β̂x̄.")
def intercept_without_the_slope(x: Vector, y: Vector) -> Line:
    return y.mean() - x.mean(), fit_line(x, y)[1]


@fit_line.mistake("Your slope is upside down. x̃·ỹ goes on top, and x̃·x̃ below.")
def slope_upside_down(x: Vector, y: Vector) -> Line:
    return through_the_means(x, y, 1 / fit_line(x, y)[1])


@lesson.function(
    examples=[([0, 1, 2], [1, 3, 2])],
    cases=cases.samples,
    forbids=Forbidden("corrcoef corr pearsonr correlation linregress", "Build it from the centred vectors."),
    hints=(
        "Name the two centred arrays, as in `fit_line`. After that, x and y themselves are not needed.",
        "In the example the top is 1, and each `np.linalg.norm` is √2. Put their product in brackets.",
    ),
)
def correlation(x: Vector, y: Vector) -> float:
    return np.corrcoef(x, y)[0, 1]


@correlation.mistake("That is the cosine of the raw vectors. The correlation is that of the centred ones.")
def cosine_without_centring(x: Vector, y: Vector) -> float:
    return float(x @ y / (norm(x) * norm(y)))


@correlation.mistake(
    "It is as if you centred for the dot product, but divided by ‖x‖ ‖y‖. The lengths must be those of the "
    "centred vectors too."
)
def lengths_not_centred(x: Vector, y: Vector) -> float:
    return float(centred(x) @ y / (norm(x) * norm(y)))


@correlation.mistake(
    "It is as if you divided by one length and multiplied by the other. Both lengths belong in the divisor."
)
def divisor_without_brackets(x: Vector, y: Vector) -> float:
    return float(centred(x) @ y / norm(centred(x)) * norm(centred(y)))


@correlation.mistake(
    "It is as if you divided by the squared lengths. The divisor is ‖x̃‖ ‖ỹ‖, and x̃·x̃ is ‖x̃‖²."
)
def divides_by_squared_lengths(x: Vector, y: Vector) -> float:
    return float(centred(x) @ y / (norm(centred(x)) * norm(centred(y))) ** 2)


@correlation.mistake("That is the slope. The correlation divides by ‖x̃‖ ‖ỹ‖, not by ‖x̃‖².")
def slope_for_correlation(x: Vector, y: Vector) -> float:
    return fit_line(x, y)[1]


@correlation.mistake(
    "That is the mean of the centred products. The correlation is their sum over ‖x̃‖ ‖ỹ‖, not over n."
)
def mean_of_the_products(x: Vector, y: Vector) -> float:
    return float(centred(x) @ y / len(x))


@correlation.mistake("That is x̃·ỹ. The correlation is that over the two lengths, ‖x̃‖ ‖ỹ‖.")
def no_division(x: Vector, y: Vector) -> float:
    return float(centred(x) @ y)


@correlation.mistake(
    "It is as if you divided by the variances. They are squares, and the divisor is made of their roots."
)
def divides_by_the_variances(x: Vector, y: Vector) -> float:
    return mean_of_the_products(x, y) / (x.var() * y.var())


def predictions(rng: Generator) -> Iterator[Case]:
    """None is a least-squares fit, so the shortcuts that hold only for those fail."""
    for _, y in cases.samples(rng):
        yield y, (0.7 * y + 0.3 * y.mean() + cases.entries(rng, len(y)) + 1).round(2)
    yield y, (2 * y.mean() - y + 3).round(2)


@lesson.function(
    examples=[([1, 3, 2], [1.5, 2, 2.5])],
    cases=predictions,
    forbids=Forbidden("r2_score", "Build it from the two sums of squares."),
    hints=(
        "Work out SSE and SST on separate lines. Each is the squared length of a vector.",
        "One vector is y minus the predictions. The other is y minus one number: which?",
    ),
)
def r_squared(y: Vector, y_hat: Vector) -> float:
    return 1 - np.mean((y - y_hat) ** 2) / y.var()


@r_squared.mistake("That is SSE/SST, the share that is left unexplained. R² is 1 minus it.")
def unexplained_share(y: Vector, y_hat: Vector) -> float:
    return 1 - r_squared(y, y_hat)


@r_squared.mistake("It is as if your SST were y·y. It should measure y from its mean: ‖y − ȳ‖².")
def total_not_centred(y: Vector, y_hat: Vector) -> float:
    return float(1 - norm(y - y_hat) ** 2 / (y @ y))


@r_squared.mistake(
    "It is as if your SST measured the spread of the predictions. It should be that of the observed y."
)
def arguments_swapped(y: Vector, y_hat: Vector) -> float:
    return r_squared(y_hat, y)


@r_squared.mistake(
    "It is as if your SST measured y from the mean of the predictions. It should measure y from its own mean."
)
def total_about_the_predictions_mean(y: Vector, y_hat: Vector) -> float:
    return float(1 - (norm(y - y_hat) / norm(y - y_hat.mean())) ** 2)


@r_squared.mistake(
    "It is as if you used the variance of the residuals. That equals SSE/n only when they have mean 0, so it "
    "forgives predictions that are all too high. SSE is the sum of their squares."
)
def variance_of_the_residuals(y: Vector, y_hat: Vector) -> float:
    return 1 - (y - y_hat).var() / y.var()


@r_squared.mistake(
    "That is var(ŷ)/var(y), which equals R² only for a least-squares fit. For any predictions, R² is 1 − "
    "SSE/SST."
)
def ratio_of_variances(y: Vector, y_hat: Vector) -> float:
    return y_hat.var() / y.var()


@r_squared.mistake(
    "That is ‖ŷ − ȳ‖²/SST, which equals R² only for a least-squares fit. For any predictions, R² is 1 − "
    "SSE/SST."
)
def explained_over_total(y: Vector, y_hat: Vector) -> float:
    return np.mean((y_hat - y.mean()) ** 2) / y.var()


@r_squared.mistake(
    "That is the squared correlation, which equals R² only for a least-squares fit. For any predictions, R² "
    "is 1 − SSE/SST."
)
def squared_correlation(y: Vector, y_hat: Vector) -> float:
    return correlation(y, y_hat) ** 2


@r_squared.mistake("That is the correlation r between y and ŷ. R² is 1 − SSE/SST.")
def r_for_r_squared(y: Vector, y_hat: Vector) -> float:
    return correlation(y, y_hat)


@r_squared.mistake("It is as if you divided the two lengths. SSE and SST are squared lengths.")
def lengths_not_squared(y: Vector, y_hat: Vector) -> float:
    return float(1 - norm(y - y_hat) / norm(centred(y)))


@r_squared.mistake(
    "It is as if you divided a mean of squares by a sum of squares. SSE and SST are both sums."
)
def mean_over_sum(y: Vector, y_hat: Vector) -> float:
    return 1 - (1 - r_squared(y, y_hat)) / len(y)


@r_squared.mistake(
    "It is as if you divided SSE, a sum, by the variance, a mean. SST is n times the variance."
)
def sum_over_variance(y: Vector, y_hat: Vector) -> float:
    return 1 - (1 - r_squared(y, y_hat)) * len(y)


@r_squared.mistake("The fraction is upside down. SSE goes on top, and SST below.")
def total_over_error(y: Vector, y_hat: Vector) -> float:
    return 1 - 1 / (1 - r_squared(y, y_hat))


@r_squared.mistake("Your R² stops at 0. Predictions that do worse than the mean have a negative R².")
def never_negative(y: Vector, y_hat: Vector) -> float:
    return max(r_squared(y, y_hat), 0)


@r_squared.mistake("It is as if you divided the 1 by SST as well. Only SSE is divided: 1 − (SSE/SST).")
def one_divided_too(y: Vector, y_hat: Vector) -> float:
    return float((1 - norm(y - y_hat) ** 2) / norm(centred(y)) ** 2)


lesson.choice(
    "low_r_squared_choice",
    "d",
    Wrong(
        "r_squared_as_slope",
        "a",
        "The slope has units and R² has none. Measure y in smaller units, and the slope grows.",
    ),
    Wrong("r_for_r_squared", "b", "For a least-squares line R² = r², so the correlation is 0.2 or −0.2."),
    Wrong(
        "r_squared_as_model_test",
        "c",
        "In the explorer the true model is a line, and enough noise still takes R² close to 0.",
    ),
    because="R² = 1 − SSE/SST says that and no more. A low value may come from noise or from a curve.",
    hints=(
        "If 1 − SSE/SST is 0.04, what is SSE/SST?",
        "To test a, measure y in units a million times smaller. Which changes: the slope, or R²?",
    ),
)


@lesson.function(
    # Integers too: a result made by copying them cannot hold a slope of 0.5.
    examples=[(np.array([0, 1, 2]), np.array([1, 3, 2]))],
    cases=lambda rng: list(cases.samples(rng))[:4],
    forbids=NO_READY_FIT,
    hints=(
        "Loop over the positions. Each turn makes a shorter x and a shorter y, and fits them.",
        "Give the shorter arrays new names, so that the next turn starts from all the points again.",
    ),
)
def slopes_without(x: Vector, y: Vector) -> Vector:
    # Removing a point takes n/(n − 1) times its centred product out of each centred sum.
    x, y, weight = centred(x), centred(y), len(x) / (len(x) - 1)
    return (x @ y - weight * x * y) / (x @ x - weight * x * x)


@slopes_without.mistake(
    "It is as if you kept the means of all n points. Leaving a point out moves the means too."
)
def means_not_refitted(x: Vector, y: Vector) -> Vector:
    x, y = centred(x), centred(y)
    return (x @ y - x * y) / (x @ x - x * x)


@slopes_without.mistake(
    "Every entry is the slope of all the points. Entry i must be the slope of all but point i."
)
def nothing_left_out(x: Vector, y: Vector) -> Vector:
    return np.full(len(x), fit_line(x, y)[1])


@slopes_without.mistake("Your result holds each whole fit. Only the slope is wanted, the second of the pair.")
def whole_fits(x: Vector, y: Vector) -> Vector:
    return np.array([fit_line(np.delete(x, i), np.delete(y, i)) for i in range(len(x))])


@slopes_without.mistake(
    "Your two arrays differ in length. The x and the y of a fit must both lack point i, and no other."
)
def deletes_from_one_array(x: Vector, y: Vector) -> Vector:
    return np.array([centred(np.delete(x, i)) @ centred(y) for i in range(len(x))])


@slopes_without.mistake(
    "It is as if the arrays got shorter on every turn. Each turn must start from all n points."
)
def deletes_for_good(x: Vector, y: Vector) -> Vector:
    for i in range(len(x)):
        x, y = np.delete(x, i), np.delete(y, i)
    return x
