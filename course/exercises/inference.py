"""Lesson 13: the variance of an estimate, tests, intervals, likelihood and the bootstrap."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.linalg import cond, inv, lstsq, norm, pinv

from course.authoring import Case, Forbidden, Generator, Lesson, Matrix, Vector, Wrong, cases
from course.derivations import Derivation, Like, Shows, column, matrix
from course.exercises.multiple_regression import noise_level, residual, standard_errors

lesson = Lesson("13-inference")

Pair = tuple[float, float]
FIVE_POINTS = ([[1, 0], [1, 1], [1, 2], [1, 3], [1, 4]], [1, 3, 2, 5, 4])


def freedom(X: Matrix) -> int:
    return len(X) - X.shape[1]


def share_below(t: float, df: float) -> float:
    """Of the t distribution, which is the normal one when df is infinite."""
    from scipy.special import stdtr

    return stdtr(df, t)


def critical_value(level: float, df: float) -> float:
    from scipy.special import stdtrit

    return stdtrit(df, (1 + level) / 2)


def with_tail(F: float, added: int, df: int) -> Pair:
    from scipy.special import fdtrc

    return F, fdtrc(added, df, F)


lesson.value(
    "sum_variance_by_hand",
    3**2 * 4 + 2**2 * 4,
    Wrong(
        "subtracts_a_variance", 20, "Square each weight, sign and all: 9 and 4. Then both terms are added."
    ),
    Wrong("weights_not_squared", 4, "Weights enter a variance squared: 9 and 4."),
    Wrong("keeps_the_constant", 62, "Adding 10 moves every outcome alike, and leaves their spread alone."),
    Wrong("sigma_for_its_square", 26, "2 is the standard deviation of each term. Its variance is 4."),
    Wrong(
        "adds_standard_deviations",
        100,
        "It is as if you added the standard deviations 6 and 4. Add the variances.",
    ),
    hints=("Find the variance of 3ε₁ and of −2ε₂ separately. Does the 10 change any deviation?",),
)


def weights_and_covariances(rng: Generator) -> Iterator[Case]:
    for n in (2, 3, 4, 6):
        root = cases.entries(rng, n, n).round(1)
        yield cases.entries(rng, n), (root @ root.T).round(2)


@lesson.function(
    examples=[([1, 1], [[4, -1], [-1, 9]])],
    cases=weights_and_covariances,
    fixed="C",
    hints=(
        "`C @ w` is a vector. Its entry i is row i of C, weighted by w.",
        "Each of those entries still needs its own weight, and then they are added: a dot product.",
    ),
)
def combination_variance(w: Vector, C: Matrix) -> float:
    return np.sum(np.outer(w, w) * C)


@combination_variance.mistake(
    "It is as if you used the diagonal alone. That is right only when every covariance is 0."
)
def ignores_the_covariances(w: Vector, C: Matrix) -> float:
    return np.sum(w**2 * np.diag(C))


@combination_variance.mistake(
    "It is as if you counted each pair once. cᵢⱼ and cⱼᵢ are both terms of the sum."
)
def each_pair_once(w: Vector, C: Matrix) -> float:
    return combination_variance(w, np.triu(C))


@combination_variance.mistake(
    "It is as if each term had only one weight. The entry cᵢⱼ is multiplied by both wᵢ and wⱼ."
)
def one_weight_a_term(w: Vector, C: Matrix) -> float:
    return np.sum(C @ w)


@combination_variance.mistake("That is the standard deviation. The variance has no square root.")
def gives_the_standard_deviation(w: Vector, C: Matrix) -> float:
    return np.sqrt(combination_variance(w, C))


lesson.add(
    Derivation(
        "derive_estimate_error",
        symbols={
            "X": matrix("n", "p+1"),
            "b": column("p+1"),
            "epsilon": column("n"),
            "y": "X @ b + epsilon",
            "b_hat": "inv(X.T @ X) @ X.T @ y",
        },
        start="inv(X.T @ X) @ X.T @ (X @ b + epsilon)",
        goal=Like("b + inv(X.T @ X) @ X.T @ epsilon", "be `b` plus one term that holds the noise"),
        shows=[
            Shows(
                "the bracket multiplied out, so that XᵀX stands next to its inverse",
                "inv(X.T @ X) @ X.T @ X",
            )
        ],
        hints=(
            "The bracket has two terms. Put `inv(X.T @ X) @ X.T` in front of each.",
            "In the term with b, what stands directly after the inverse? Nothing cancels in the other term.",
        ),
    )
)


def regressions_with_weights(rng: Generator) -> Iterator[tuple[Matrix, Vector, Vector]]:
    for X, y in cases.regressions(rng):
        yield X, y, cases.entries(rng, X.shape[1])


@lesson.function(
    examples=[(*FIVE_POINTS, [1, 2])],
    cases=regressions_with_weights,
    hints=(
        "Build the estimated covariance matrix first. `noise_size(X, y)` gives s, and the matrix needs s².",
        "Then it is the calculation of `combination_variance`, and a square root.",
    ),
)
def combination_error(X: Matrix, y: Vector, w: Vector) -> float:
    return float(noise_level(X, y) * norm(w @ pinv(X)))


@combination_error.mistake("That is the variance. The standard error is its square root.")
def gives_the_variance(X: Matrix, y: Vector, w: Vector) -> float:
    return combination_error(X, y, w) ** 2


@combination_error.mistake(
    "It is as if you treated the coefficients as independent. They come from the same noise, so their "
    "covariances count too."
)
def independent_coefficients(X: Matrix, y: Vector, w: Vector) -> float:
    return float(norm(w * standard_errors(X, y)))


@combination_error.mistake(
    "It is as if you combined the standard errors themselves. It is variances and covariances that combine, "
    "as wᵀCw."
)
def combines_the_errors(X: Matrix, y: Vector, w: Vector) -> float:
    return float(w @ standard_errors(X, y))


@combination_error.mistake("It is as if your covariance matrix had the factor s. It needs s².")
def s_for_its_square(X: Matrix, y: Vector, w: Vector) -> float:
    return combination_error(X, y, w) / np.sqrt(noise_level(X, y))


def slopes_of_shuffles(rng: Generator) -> Iterator[Case]:
    for count, sign in ((3, 1), (4, -1), (9, 1), (19, -1), (40, 1)):
        shuffled = cases.entries(rng, count)
        yield sign * np.sort(np.abs(shuffled))[count // 2].item(), shuffled
    yield 6.0, cases.entries(rng, 7)


@lesson.function(
    examples=[(0.8, [0.1, -0.9, 0.8, -0.3])],
    cases=slopes_of_shuffles,
    hints=(
        "Compare sizes: `np.abs` belongs on both sides of the comparison.",
        "The sum of an array of True and False counts the Trues. The real data add 1 above and 1 below.",
    ),
)
def shuffle_p_value(observed: float, shuffled: Vector) -> float:
    return float(np.mean(np.abs(np.append(shuffled, observed)) >= abs(observed)))


@shuffle_p_value.mistake(
    "It is as if you left out the real data. They count as one more shuffle, both above and below the line "
    "of the fraction."
)
def leaves_out_the_real_data(observed: float, shuffled: Vector) -> float:
    return float(np.mean(np.abs(shuffled) >= abs(observed)))


@shuffle_p_value.mistake("That is the share in one tail. A steep slope of either sign counts.")
def one_tail_of_shuffles(observed: float, shuffled: Vector) -> float:
    return (1 + np.sum(shuffled >= observed)) / (1 + len(shuffled))


@shuffle_p_value.mistake(
    "It is as if the observed slope kept its sign. It may be negative, so its size is needed too."
)
def observed_keeps_its_sign(observed: float, shuffled: Vector) -> float:
    return (1 + np.sum(np.abs(shuffled) >= observed)) / (1 + len(shuffled))


@shuffle_p_value.mistake("Your result leaves out the shuffles that are exactly as steep. They count too.")
def ties_left_out(observed: float, shuffled: Vector) -> float:
    return (1 + np.sum(np.abs(shuffled) > abs(observed))) / (1 + len(shuffled))


lesson.choice(
    "p_value_choice",
    "c",
    Wrong(
        "probability_of_the_null",
        "a",
        "The calculation began by assuming that there is no link, so it cannot say how probable that is.",
    ),
    Wrong("share_explained", "b", "That describes R². A p-value is a share of imagined studies."),
    Wrong(
        "probability_of_a_repeat",
        "d",
        "How a repeat turns out depends on the true slope, which nobody knows. The p-value supposes it is 0.",
    ),
    because="A p-value starts from the null hypothesis, and gives the probability of data like ours.",
    hints=("What was true of every shuffled data set, by the way that it was made? What was then counted?",),
)


def estimates(rng: Generator) -> Iterator[Case]:
    for df, sign in ((2, 1), (3, -1), (8, 1), (32, -1), (340, 1)):
        se = rng.integers(120, 400) / 100
        yield round(sign * se * rng.uniform(0.4, 3), 2), se, df


@lesson.function(
    examples=[(0.8, 0.346, 3)],
    cases=estimates,
    hints=(
        "`stats.t.sf(t, df)` is the area to the right of t. If t is negative, that is most of the curve.",
        "Take the area beyond the size of t, and remember that there are two such tails.",
    ),
)
def t_test(estimate: float, se: float, df: int) -> Pair:
    return estimate / se, 2 * share_below(-abs(estimate / se), df)


@t_test.mistake("Your p-value is the area of one tail. Both tails count, which makes twice that.")
def one_tail(estimate: float, se: float, df: int) -> Pair:
    return estimate / se, t_test(estimate, se, df)[1] / 2


@t_test.mistake(
    "For a negative t your p-value is above 1. The tails lie beyond the size of t, whatever its sign."
)
def tail_of_a_negative_t(estimate: float, se: float, df: int) -> Pair:
    return estimate / se, 2 * share_below(-estimate / se, df)


@t_test.mistake(
    "It is as if you used the normal distribution. The SE is an estimate too, so the tails are those of t "
    "with `df`."
)
def normal_tails(estimate: float, se: float, df: int) -> Pair:
    return t_test(estimate, se, 10**15)


@t_test.mistake(
    "Your result comes from the area to the left of the size of t. The tail is the area to its right."
)
def area_to_the_left(estimate: float, se: float, df: int) -> Pair:
    return estimate / se, 2 * share_below(abs(estimate / se), df)


@t_test.mistake(
    "Your t is never negative. It must have the sign of the estimate; only the p-value goes by its size."
)
def t_without_its_sign(estimate: float, se: float, df: int) -> Pair:
    return t_test(abs(estimate), se, df)


def regressions_with_levels(rng: Generator) -> Iterator[Case]:
    for (X, y), level in zip(cases.regressions(rng), (0.9, 0.95, 0.8, 0.99, 0.5, 0.95), strict=True):
        yield X, y, level


def reaching(X: Matrix, y: Vector, multiplier: float) -> Matrix:
    return lstsq(X, y)[0][:, None] + np.outer(standard_errors(X, y), [-multiplier, multiplier])


@lesson.function(
    examples=[(*FIVE_POINTS, 0.95)],
    cases=regressions_with_levels,
    hints=(
        "For the level 0.95, `ppf` needs 0.975: the middle and the left tail. Write that with `level`.",
        "`fit` and `coefficient_errors` give two vectors. Set the two ends side by side with `column_stack`.",
    ),
)
def confidence_intervals(X: Matrix, y: Vector, level: float) -> Matrix:
    return reaching(X, y, critical_value(level, freedom(X)))


@confidence_intervals.mistake(
    "It is as if you gave `ppf` the level itself, which leaves the whole remainder in one tail. Each tail "
    "must get half of it."
)
def remainder_in_one_tail(X: Matrix, y: Vector, level: float) -> Matrix:
    return confidence_intervals(X, y, 2 * level - 1)


@confidence_intervals.mistake(
    "Your intervals are always at 95%. The critical value must change with `level`."
)
def always_95(X: Matrix, y: Vector, level: float) -> Matrix:
    return confidence_intervals(X, y, 0.95)


@confidence_intervals.mistake(
    "Your intervals reach 2 standard errors each way. The multiplier must be the t distribution's critical "
    "value."
)
def two_standard_errors(X: Matrix, y: Vector, level: float) -> Matrix:
    return reaching(X, y, 2)


@confidence_intervals.mistake(
    "It is as if your t distribution had n − 1 degrees of freedom. It needs n − p − 1."
)
def freedom_of_a_mean(X: Matrix, y: Vector, level: float) -> Matrix:
    return reaching(X, y, critical_value(level, len(X) - 1))


@confidence_intervals.mistake("Your critical value is the negative one, so the upper end comes first.")
def negative_critical_value(X: Matrix, y: Vector, level: float) -> Matrix:
    return confidence_intervals(X, y, -level)


def regressions_with_new_rows(rng: Generator) -> Iterator[Case]:
    for X, y, weights in regressions_with_weights(rng):
        yield X, y, np.append(1, weights[1:])


def about_the_prediction(X: Matrix, y: Vector, x_new: Vector, se: float) -> Pair:
    middle, reach = x_new @ lstsq(X, y)[0], critical_value(0.95, freedom(X)) * se
    return middle - reach, middle + reach


@lesson.function(
    examples=[(*FIVE_POINTS, [1, 4])],
    cases=regressions_with_new_rows,
    fixed="x_new",
    hints=(
        "You need four single numbers: the prediction `x_new @ b`, s, h₀ and the critical value.",
        "h₀ has `x_new` on both sides of the inverse of XᵀX. The 1 goes under the square root with it.",
    ),
)
def prediction_interval(X: Matrix, y: Vector, x_new: Vector) -> Pair:
    return about_the_prediction(X, y, x_new, np.hypot(noise_level(X, y), combination_error(X, y, x_new)))


@prediction_interval.mistake(
    "That is the interval for the mean response. A new sample has noise of its own, which is the 1 in 1 + h₀."
)
def interval_for_the_mean(X: Matrix, y: Vector, x_new: Vector) -> Pair:
    return about_the_prediction(X, y, x_new, combination_error(X, y, x_new))


@prediction_interval.mistake(
    "It is as if you allowed for the new sample's noise alone. The line is uncertain too, which is the h₀ in "
    "1 + h₀."
)
def line_taken_as_exact(X: Matrix, y: Vector, x_new: Vector) -> Pair:
    return about_the_prediction(X, y, x_new, noise_level(X, y))


@prediction_interval.mistake(
    "It is as if you added two standard deviations. It is the variances that add, under one root."
)
def adds_the_two_errors(X: Matrix, y: Vector, x_new: Vector) -> Pair:
    return about_the_prediction(X, y, x_new, noise_level(X, y) + combination_error(X, y, x_new))


@prediction_interval.mistake(
    "Your interval reaches 1.96 standard errors each way, as if s were exact. The multiplier must be t's "
    "critical value."
)
def normal_critical_value(X: Matrix, y: Vector, x_new: Vector) -> Pair:
    se = np.hypot(noise_level(X, y), combination_error(X, y, x_new))
    return about_the_prediction(X, y, x_new, 1.96 * se / critical_value(0.95, freedom(X)))


def nested_models(rng: Generator) -> Iterator[Case]:
    for (X, y), kept in zip(cases.regressions(rng), (1, 1, 1, 3, 1, 3), strict=True):
        # Most of the fit is taken out of y, so that the p-value is not 0 to every decimal.
        yield X[:, :kept], X, (0.9 * residual(X, y) + 0.1 * y).round(2)


def drop_in_sse(X_small: Matrix, X: Matrix, y: Vector) -> float:
    return np.sum((residual(X_small, y) - residual(X, y)) ** 2)


@lesson.function(
    examples=[([[1]] * 5, *FIVE_POINTS)],
    cases=nested_models,
    fixed="X_small X",
    hints=(
        "Fit twice, for two SSEs. The shapes of the two matrices give q and the degrees of freedom.",
        "Below the line of the fraction stands s² of the full model. `stats.f.sf` takes F, q and n − p − 1.",
    ),
)
def f_test(X_small: Matrix, X: Matrix, y: Vector) -> Pair:
    added = X.shape[1] - X_small.shape[1]
    return with_tail(drop_in_sse(X_small, X, y) / added / noise_level(X, y) ** 2, added, freedom(X))


@f_test.mistake("It is as if you did not divide the drop in SSE by q, the number of columns that were added.")
def drop_not_shared(X_small: Matrix, X: Matrix, y: Vector) -> Pair:
    added = X.shape[1] - X_small.shape[1]
    return with_tail(f_test(X_small, X, y)[0] * added, added, freedom(X))


@f_test.mistake(
    "It is as if you took s² from the small model, whose residual may hold real signal. It must come from "
    "the full model."
)
def noise_of_the_small_model(X_small: Matrix, X: Matrix, y: Vector) -> Pair:
    added = X.shape[1] - X_small.shape[1]
    return with_tail(drop_in_sse(X_small, X, y) / added / noise_level(X_small, y) ** 2, added, freedom(X))


@f_test.mistake(
    "Your p-value is twice the tail. Coefficients of either sign make F large, so one tail holds them all."
)
def doubles_the_tail(X_small: Matrix, X: Matrix, y: Vector) -> Pair:
    F, tail = f_test(X_small, X, y)
    return F, 2 * tail


@f_test.mistake("It is as if the two degrees of freedom had changed places. q comes first.")
def freedoms_swapped(X_small: Matrix, X: Matrix, y: Vector) -> Pair:
    return with_tail(f_test(X_small, X, y)[0], freedom(X), X.shape[1] - X_small.shape[1])


lesson.choice(
    "gauss_markov_choice",
    "b",
    Wrong(
        "best_in_every_sample",
        "a",
        "The theorem is about variance over repeats. In one study a worse method can be lucky.",
    ),
    Wrong(
        "best_of_all_methods",
        "c",
        "It covers only unbiased weighted sums. The rule 'always answer 0' has a variance of 0.",
    ),
    Wrong("needs_normal_noise", "d", "The proof used σ²‖v‖², which holds for noise of any shape."),
    because="The rival must be linear in y and unbiased, and the comparison is over repeats of the study.",
    hints=("List what the proof assumed about the rival's weights v, and what it compared at the end.",),
)


def residuals_and_sigmas(rng: Generator) -> Iterator[Case]:
    for n in cases.LENGTHS:
        yield cases.entries(rng, n), rng.integers(12, 40) / 10
    # The product of this many densities is too small for a float.
    yield cases.entries(rng, 600), 2.5


@lesson.function(
    examples=[([-0.5, 1, -0.5], 1)],
    cases=residuals_and_sigmas,
    forbids=Forbidden("logpdf", "It is the logarithm of the density, ready made. Use the formula."),
    hints=(
        "The formula needs only two things from `e`: its length n, and SSE.",
        "`np.log` and `np.pi` give the first term. In the second, all of 2σ² is below the line.",
    ),
)
def log_likelihood(e: Vector, sigma: float) -> float:
    return np.sum(-np.log(sigma * np.sqrt(2 * np.pi)) - (e / sigma) ** 2 / 2)


@log_likelihood.mistake("It is as if you used σ where the formula has σ², in both terms.")
def sigma_as_the_variance(e: Vector, sigma: float) -> float:
    return log_likelihood(e, np.sqrt(sigma))


@log_likelihood.mistake("Your result has the first term once. Every sample brings one, which makes n.")
def constant_counted_once(e: Vector, sigma: float) -> float:
    return log_likelihood(np.array([norm(e)]), sigma)


@log_likelihood.mistake("That is the likelihood itself. Return its logarithm.")
def gives_the_likelihood(e: Vector, sigma: float) -> float:
    return np.exp(log_likelihood(e, sigma))


@log_likelihood.mistake(
    "It is as if you multiplied the densities first. A product of hundreds rounds to 0, and a sum of their "
    "logarithms does not."
)
def multiplies_first(e: Vector, sigma: float) -> float:
    return np.log(gives_the_likelihood(e, sigma))


def resamples(rng: Generator) -> Iterator[Case]:
    for (X, y), count in zip(islice(cases.regressions(rng), 2, None), (3, 2, 1, 4), strict=True):
        drawn = (rng.integers(len(y), size=len(y)) for _ in range(1000))
        yield X, y, np.array(list(islice((rows for rows in drawn if cond(X[rows]) < 1000), count)))


@lesson.function(
    examples=[(*FIVE_POINTS, np.array([[0, 0, 1, 1, 1], [1, 1, 3, 3, 3], [0, 0, 2, 3, 4]]))],
    cases=resamples,
    fixed="picks",
    tolerance=1e-6,
    hints=(
        "`for rows in picks` gives one resample's positions at a time. `X[rows]` is its design matrix.",
        "Fit each resample, collect the coefficients in a list, and turn the list into an array.",
    ),
)
def bootstrap_fits(X: Matrix, y: Vector, picks: Matrix) -> Matrix:
    return (pinv(X[picks]) @ y[picks][..., None])[..., 0]


@bootstrap_fits.mistake(
    "It is as if you resampled y and left X alone, which breaks the link as a shuffle does. Each fit needs "
    "the same rows of both."
)
def resamples_only_y(X: Matrix, y: Vector, picks: Matrix) -> Matrix:
    return y[picks] @ pinv(X).T


@bootstrap_fits.mistake("It is as if you resampled X and left y alone. Each row must keep its own response.")
def resamples_only_x(X: Matrix, y: Vector, picks: Matrix) -> Matrix:
    return pinv(X[picks]) @ y


@bootstrap_fits.mistake(
    "It is as if you used each picked row once. A row that was picked twice must count twice."
)
def drops_the_repeats(X: Matrix, y: Vector, picks: Matrix) -> Matrix:
    return np.array([lstsq(X[rows], y[rows])[0] for rows in map(np.unique, picks)])


lesson.value(
    "summary_by_hand",
    [3 / 1.2, 21 + 3, 3 + 2.08 * 1.2],
    Wrong("freedom_for_samples", [2.5, 21, 5.496], "21 is n − p − 1. Add the coefficients back to get n."),
    Wrong("forgets_the_intercept", [2.5, 23, 5.496], "The intercept took a degree of freedom too."),
    Wrong("one_standard_error", [2.5, 24, 4.2], "The interval reaches 2.08 standard errors each way."),
    Wrong("reaches_by_t", [2.5, 24, 6], "The interval uses the critical value 2.08, not the row's own t."),
    decimals=2,
    hints=("The last line gives n − p − 1, and the table has p + 1 rows. For the rest, use the `dose` row.",),
)


def errors_given_variances(X: Matrix, variances: Vector) -> Vector:
    return np.sqrt(np.diag(inv(X.T @ X) @ X.T @ np.diag(variances) @ X @ inv(X.T @ X)))


@lesson.function(
    examples=[FIVE_POINTS],
    cases=cases.regressions,
    hints=(
        "Make the matrix W = (XᵀX)⁻¹Xᵀ and the residuals. Row j of W holds the weights of coefficient j.",
        "Square every entry of W, and of e. One matrix–vector product then gives all the sums.",
    ),
)
def robust_errors(X: Matrix, y: Vector) -> Vector:
    return errors_given_variances(X, residual(X, y) ** 2)


@robust_errors.mistake("Those are the variances. The standard errors are their square roots.")
def robust_variances(X: Matrix, y: Vector) -> Vector:
    return robust_errors(X, y) ** 2


@robust_errors.mistake(
    "Those are the usual standard errors. In robust ones, each sample has its own eᵢ² in place of s²."
)
def one_variance_for_all(X: Matrix, y: Vector) -> Vector:
    return standard_errors(X, y)


@robust_errors.mistake(
    "It is as if you used the size of each residual. Its square is what stands in for a variance."
)
def residuals_not_squared(X: Matrix, y: Vector) -> Vector:
    return errors_given_variances(X, np.abs(residual(X, y)))
