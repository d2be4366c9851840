"""Lesson 15: steps downhill, standardising, mini-batches and logistic regression."""

from collections.abc import Iterator

import numpy as np
from numpy.linalg import matrix_power, norm

from course.authoring import Case, Generator, Lesson, Matrix, Vector, Wrong, cases
from course.derivations import NUMBER, Derivation, Like, Shows, column, matrix

lesson = Lesson("15-gradient-descent")

FOUR_X, FOUR_Y = [[1, -3], [1, -3], [1, 3], [1, 3]], [0, 2, 6, 8]

lesson.value(
    "steps_by_hand",
    [3 - 3 * (1 - 10 * 0.15) ** count for count in (1, 2)],
    Wrong("old_derivative", [4.5, 9], "The first is right. Work out the derivative again, at b = 4.5."),
    Wrong(
        "goes_uphill",
        [-4.5, -15.75],
        "It is as if you added η times the derivative, which goes uphill. Subtract it.",
    ),
    Wrong("move_for_place", [4.5, -2.25], "−2.25 is the second move. Add it to where you stood."),
    hints=("The derivative at 0 is −30. After the first move, which side of 3 are you on?",),
)

lesson.value(
    "step_limit_by_hand",
    [1 / (2 * 25), 1 / 25],
    Wrong("length_not_squared", [0.1, 0.2], "It is as if you used ‖x‖ = 5. The factor holds its square."),
    Wrong("two_lost", [0.04, 0.08], "The derivative of a square brings a 2: the factor is 1 − 2η‖x‖²."),
    hints=("Write the factor with the number for ‖x‖² in it. Which η makes it 0, and which makes it −1?",),
)


def guesses(rng: Generator) -> Iterator[tuple[Matrix, Vector, Vector]]:
    for X, y in cases.regressions(rng):
        yield X, y, cases.entries(rng, X.shape[1])


@lesson.function(
    examples=[(FOUR_X, FOUR_Y, [0, 0])],
    cases=guesses,
    hints=(
        "Work out the residual first. It has an entry for each row, and the gradient one for each column.",
        "Which product dots every column of X with the residual? Then mind the sign and the 2.",
    ),
)
def loss_gradient(X: Matrix, y: Vector, b: Vector) -> Vector:
    return 2 * X.T @ X @ b - 2 * X.T @ y


@loss_gradient.mistake("That points downhill. The gradient points uphill, and the step subtracts it.")
def points_downhill(X: Matrix, y: Vector, b: Vector) -> Vector:
    return -loss_gradient(X, y, b)


@loss_gradient.mistake(
    "That is the gradient of the mean squared error. SSE is a sum, so its gradient is n times that."
)
def gradient_of_the_mean(X: Matrix, y: Vector, b: Vector) -> Vector:
    return loss_gradient(X, y, b) / len(y)


def safe_step(X: Matrix) -> float:
    """Well inside the limit, and short enough to be shown whole."""
    return float(f"{0.3 / norm(X) ** 2:.1g}")


def descents(rng: Generator) -> Iterator[Case]:
    for (X, y, b), count in zip(guesses(rng), (1, 2, 3, 0, 5, 20), strict=True):
        yield X, y, b, safe_step(X), count


@lesson.function(
    examples=[(FOUR_X, FOUR_Y, [0, 0], 0.025, 2)],
    cases=descents,
    hints=(
        "Write one step first, as a line that gives `b` a new value.",
        "Put that line in a loop of `count` turns. The call of `loss_gradient` belongs inside the loop.",
    ),
)
def descend(X: Matrix, y: Vector, b: Vector, eta: float, count: int) -> Vector:
    # With a 1 appended to b, a step is one matrix product.
    step = np.eye(len(b) + 1)
    step[:-1] -= 2 * eta * X.T @ np.column_stack([X, -y])
    return (matrix_power(step, count) @ np.append(b, 1))[:-1]


@descend.mistake("Your steps go with the gradient, which climbs the bowl. They must go against it.")
def climbs(X: Matrix, y: Vector, b: Vector, eta: float, count: int) -> Vector:
    return descend(X, y, b, -eta, count)


@descend.mistake(
    "It is as if every step used the gradient of the starting point. Each step needs the gradient at the "
    "point that has been reached."
)
def first_gradient_only(X: Matrix, y: Vector, b: Vector, eta: float, count: int) -> Vector:
    return b - count * eta * loss_gradient(X, y, b)


@descend.mistake("It is as if you started from zeros. The first step must leave from the `b` that is given.")
def starts_from_zero(X: Matrix, y: Vector, b: Vector, eta: float, count: int) -> Vector:
    return descend(X, y, np.zeros(len(b)), eta, count)


lesson.add(
    Derivation(
        "derive_error_step",
        symbols={
            "X": matrix("n", "p+1"),
            "y": column("n"),
            "b": column("p+1"),
            "eta": NUMBER,
            "b_hat": "inv(X.T @ X) @ X.T @ y",
            "d": "b - b_hat",
            "b_new": "b - eta * (-2 * X.T @ y + 2 * X.T @ X @ b)",
        },
        start="b - eta * (-2 * X.T @ y + 2 * X.T @ X @ b) - b_hat",
        goal=Like("d - 2 * eta * X.T @ X @ d", "be `d - 2 * eta * X.T @ X @ d`"),
        shows=[Shows("`X.T @ y` replaced by what the normal equations say it equals", "X.T @ X @ b_hat")],
        hints=(
            "The normal equations have Xᵀy on one side. Put their other side in its place.",
            "Both terms in the bracket now begin with 2XᵀX. Take it out in front, and see what is left.",
        ),
    )
)


def standardised_fits(rng: Generator) -> Iterator[Case]:
    for p in (1, 2, 3, 5):
        yield cases.entries(rng, p + 1), cases.entries(rng, p), np.abs(cases.entries(rng, p))


@lesson.function(
    examples=[([10, 6], [4], [2])],
    cases=standardised_fits,
    fixed="sds",
    hints=(
        "The slopes are `b[1:]`. Convert those first, since the intercept needs them.",
        "Each feature takes its new slope times its mean from the intercept. That sum is a dot product.",
    ),
)
def original_units(b: Vector, means: Vector, sds: Vector) -> Vector:
    at_the_origin = np.append(1, -means / sds)
    return np.append(at_the_origin @ b, b[1:] / sds)


@original_units.mistake(
    "The slopes are right, but the intercept is still that of the centred features. Centring moved it too."
)
def intercept_kept(b: Vector, means: Vector, sds: Vector) -> Vector:
    return np.append(b[0], b[1:] / sds)


@original_units.mistake(
    "It is as if you multiplied the slopes by the standard deviations. z holds x divided by its sd."
)
def multiplies_by_the_spread(b: Vector, means: Vector, sds: Vector) -> Vector:
    return original_units(b, means, 1 / sds)


@original_units.mistake(
    "The intercept must lose the new slopes times the means. It is as if you used the old slopes."
)
def old_slopes_in_the_intercept(b: Vector, means: Vector, sds: Vector) -> Vector:
    return np.append(b[0] - b[1:] @ means, b[1:] / sds)


def epochs(rng: Generator) -> Iterator[Case]:
    for (X, y, b), size in zip(guesses(rng), (2, 2, 1, 4, 20, 7), strict=True):
        yield X, y, b, safe_step(X), size


def batches(X: Matrix, y: Vector, size: int) -> Iterator[tuple[Matrix, Vector]]:
    cuts = range(size, len(y), size)
    return zip(np.split(X, cuts), np.split(y, cuts), strict=True)


@lesson.function(
    examples=[([[1], [1], [1], [1]], [2, 4, 6, 12], [0], 0.25, 2)],
    cases=epochs,
    hints=(
        "Loop over the first row of each batch. Cut the same rows, `first : first + size`, from X and y.",
        "Give those rows to `loss_gradient`, divide by how many there are, and step before the next batch.",
    ),
)
def run_epoch(X: Matrix, y: Vector, b: Vector, eta: float, size: int) -> Vector:
    for rows, responses in batches(X, y, size):
        b = descend(rows, responses, b, eta / len(rows), 1)
    return b


@run_epoch.mistake(
    "It is as if you stepped by each batch's total gradient. A step goes by the average over the batch's "
    "rows."
)
def total_for_average(X: Matrix, y: Vector, b: Vector, eta: float, size: int) -> Vector:
    for rows, responses in batches(X, y, size):
        b = descend(rows, responses, b, eta, 1)
    return b


@run_epoch.mistake("It is as if you divided by `size`, but the last batch may have fewer rows than that.")
def last_batch_counted_as_full(X: Matrix, y: Vector, b: Vector, eta: float, size: int) -> Vector:
    return total_for_average(X, y, b, eta / size, size)


@run_epoch.mistake("It is as if you left out the last, smaller batch. An epoch uses every row.")
def last_batch_dropped(X: Matrix, y: Vector, b: Vector, eta: float, size: int) -> Vector:
    whole = len(y) // size * size
    return run_epoch(X[:whole], y[:whole], b, eta, size) if whole else b


lesson.choice(
    "method_choice",
    "b",
    Wrong("waits", "a", "Every step multiplies the error by the same factor, so it will go on growing."),
    Wrong("hurries", "c", "The steps already overshoot the bottom. Longer ones would overshoot further."),
    Wrong("restarts", "d", "The factors depend on X and on the step size, and not on where you start."),
    because="A growing SSE means that the steepest direction has a factor below −1.",
    hints=("Which row of sitting 1's table of step sizes has an SSE that grows?",),
)


def yes_or_no(rng: Generator) -> Iterator[Case]:
    for X, _, b in guesses(rng):
        yield X, rng.permutation(len(X)) % 2.0, (b / 10).round(2)


@lesson.function(
    examples=[([[1, -1], [1, 1], [1, 2]], [0, 1, 1], [0, 0])],
    cases=yes_or_no,
    fixed="y",
    hints=(
        "`X @ b` gives all the scores, and `np.exp` works on a whole array. Make ŷ from them.",
        "The rest is your `loss_gradient`, with this ŷ in place of Xb, and without the 2.",
    ),
)
def logistic_gradient(X: Matrix, y: Vector, b: Vector) -> Vector:
    return (probabilities(X @ b) - y) @ X


def probabilities(scores: Vector) -> Vector:
    return (1 + np.tanh(scores / 2)) / 2


@logistic_gradient.mistake(
    "It is as if you used the scores Xb as ŷ. ŷ must be the probabilities that the logistic function makes "
    "of them."
)
def scores_for_probabilities(X: Matrix, y: Vector, b: Vector) -> Vector:
    return (X @ b - y) @ X


@logistic_gradient.mistake(
    "It is as if your probability fell as the score rose. The logistic function has exp(−u)."
)
def mirrored_curve(X: Matrix, y: Vector, b: Vector) -> Vector:
    return logistic_gradient(X, y, -b)


@logistic_gradient.mistake(
    "Your result is twice the right one. The 2 in the gradient of SSE came from the square. The log loss "
    "has none."
)
def keeps_the_two(X: Matrix, y: Vector, b: Vector) -> Vector:
    return 2 * logistic_gradient(X, y, b)


def with_shares(rng: Generator) -> Iterator[Case]:
    for X, y, b, eta, count in descents(rng):
        yield X, y, b, eta, round(rng.uniform(0.55, 0.9), 2), count


@lesson.function(
    examples=[([[1], [2]], [5, 5], [0], 0.05, 0.5, 2)],
    cases=with_shares,
    hints=(
        "Start from your `descend`. A second vector, the move, must last from one step to the next.",
        "Make the move zeros before the loop. In the loop, update the move first, and then add it to b.",
    ),
)
def descend_with_momentum(X: Matrix, y: Vector, b: Vector, eta: float, share: float, count: int) -> Vector:
    before = b
    for _ in range(count):
        before, b = b, descend(X, y, b, eta, 1) + share * (b - before)
    return b


@descend_with_momentum.mistake(
    "That is plain descent: no move owes anything to the one before. With momentum, each move of b includes "
    "a share of the last."
)
def forgets_the_move(X: Matrix, y: Vector, b: Vector, eta: float, share: float, count: int) -> Vector:
    return descend(X, y, b, eta, count)


@descend_with_momentum.mistake(
    "It is as if you multiplied the gradient by the share too. Only the old move takes it."
)
def shares_the_gradient(X: Matrix, y: Vector, b: Vector, eta: float, share: float, count: int) -> Vector:
    return descend_with_momentum(X, y, b, share * eta, share, count)
