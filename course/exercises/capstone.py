"""Lesson 12: from a raw table to a reported fit."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.linalg import lstsq, pinv

from course.authoring import Case, Generator, Lesson, Matrix, Vector, Wrong, cases
from course.exercises.multiple_regression import (
    declare_slips_in_s,
    errors_given_s,
    noise_level,
    residual,
    standard_errors,
)

if TYPE_CHECKING:
    from pandas import DataFrame

lesson = Lesson("12-capstone")

FIVE_POINTS = ([[1, 0], [1, 1], [1, 2], [1, 3], [1, 4]], [1, 3, 2, 5, 4])
SIDES = ["left_hippocampus", "right_hippocampus"]

lesson.choice(
    "rows_choice",
    "c",
    Wrong(
        "drops_for_unused_columns",
        "a",
        "`delay` is empty, so no row would be left. Even without it, you would lose people for gaps in "
        "columns that the model never reads.",
    ),
    Wrong(
        "fills_with_zero",
        "b",
        "A 0 is a measurement: no dementia, or no hippocampus. The fit would believe it.",
    ),
    Wrong("leaves_nan_in", "d", "One NaN in X or y spreads through the sums and spoils every coefficient."),
    because="That loses 6 people. It is safe if they are like the rest, so a reader needs to know of them.",
    hints=("Which columns does the model read? What is 3 + NaN?",),
)


def table_with_gaps(rng: Generator, n: int, names: list[str]) -> DataFrame:
    """Each column has a gap in a row of its own."""
    import pandas as pd

    values = rng.integers(20, 99, (n, len(names))) + 0.5
    values[rng.permutation(n)[: len(names)], np.arange(len(names))] = np.nan
    return pd.DataFrame(values, columns=names)


def volume_tables(rng: Generator) -> Iterator[Case]:
    import pandas as pd

    yield (pd.DataFrame([[3000, 3100], [np.nan, 3400]], columns=SIDES),)
    yield (table_with_gaps(rng, 3, SIDES),)
    yield (table_with_gaps(rng, 5, ["age", *SIDES]),)
    yield (table_with_gaps(rng, 6, [*SIDES[::-1], "SES"]),)


@lesson.function(
    cases=volume_tables,
    hints=(
        '`table["left_hippocampus"]` is one column, and columns can be added like vectors.',
        "Which keeps a NaN: plain arithmetic, or the `.mean()` method?",
    ),
)
def both_sides(table: DataFrame) -> Vector:
    return np.mean([table[side].to_numpy() for side in SIDES], axis=0)


@both_sides.mistake(
    "Where one side is missing, your result is the other side alone, as with `.mean()`, which skips a gap. A "
    "missing side must give NaN, as it does with `+`."
)
def skips_the_gap(table: DataFrame) -> Any:
    return table[SIDES].mean(axis=1)


@both_sides.mistake(
    "A missing side counts as 0 in your result, as it does in `.sum()`. It must give NaN, as `+` does."
)
def gap_counts_as_zero(table: DataFrame) -> Any:
    return table[SIDES].sum(axis=1) / 2


@both_sides.mistake(
    "The incomplete rows are missing from your result. Every row needs an entry, which is NaN for those."
)
def drops_the_rows(table: DataFrame) -> Vector:
    return both_sides(table.dropna(subset=SIDES))


@both_sides.mistake(
    "Those are the averages down each column. The average is across the two sides, one for each row."
)
def averages_the_columns(table: DataFrame) -> Any:
    return table[SIDES].mean()


@both_sides.mistake("That is the sum of the two sides. Their average is half of it.")
def not_halved(table: DataFrame) -> Vector:
    return 2 * both_sides(table)


@both_sides.mistake(
    "It is as if you averaged all the table's columns, skipping gaps. Only the two hippocampus columns count."
)
def averages_every_column(table: DataFrame) -> Any:
    return table.mean(axis=1)


def models_of_tables(rng: Generator) -> Iterator[Case]:
    yield table_with_gaps(rng, 4, ["age", "SES", "y"]), "y", ["age"]
    yield table_with_gaps(rng, 7, ["mass", "age", "SES", "height"]), "mass", ["height", "age"]
    yield table_with_gaps(rng, 6, ["a", "b", "c"]).assign(id=list("uvwxyz")), "b", ["a", "c"]


@lesson.function(
    cases=models_of_tables,
    hints=(
        "First make a table of the rows to keep. Its `subset` is the features and the response together.",
        "`complete[features].to_numpy()` is X without the ones. How many ones does it need?",
    ),
)
def study_arrays(table: DataFrame, response: str, features: list[str]) -> tuple[Matrix, Vector]:
    X, y = leaves_nan_in(table, response, features)
    complete = ~np.isnan(X.sum(axis=1) + y)
    return X[complete], y[complete]


@study_arrays.mistake(
    "Your result still has gaps, and one NaN spoils a whole fit. X and y must come from the complete rows "
    "alone."
)
def leaves_nan_in(table: DataFrame, response: str, features: list[str]) -> tuple[Matrix, Vector]:
    columns = [table[name].to_numpy() for name in features]
    return np.column_stack([np.ones(len(table)), *columns]), table[response].to_numpy()


@study_arrays.mistake(
    "Rows are also lost for gaps in columns that the model does not use. Only gaps in the features and the "
    "response count."
)
def drops_for_unused_columns(table: DataFrame, response: str, features: list[str]) -> tuple[Matrix, Vector]:
    return study_arrays(table.dropna(), response, features)


@study_arrays.mistake("A row whose response is missing is still there. Gaps in the response count too.")
def forgets_the_response(table: DataFrame, response: str, features: list[str]) -> tuple[Matrix, Vector]:
    return leaves_nan_in(table.dropna(subset=features), response, features)


@study_arrays.mistake(
    "X and y lost different rows, so they no longer match. Both must come from the same complete rows."
)
def drops_separately(table: DataFrame, response: str, features: list[str]) -> tuple[Matrix, Vector]:
    return forgets_the_response(table, response, features)[0], table[response].dropna().to_numpy()


@study_arrays.mistake("X has no column of ones, so the fit would have no intercept.")
def no_ones(table: DataFrame, response: str, features: list[str]) -> tuple[Matrix, Vector]:
    X, y = study_arrays(table, response, features)
    return X[:, 1:], y


@study_arrays.mistake("The ones are the last column of your X. They come first.")
def ones_last(table: DataFrame, response: str, features: list[str]) -> tuple[Matrix, Vector]:
    X, y = study_arrays(table, response, features)
    return np.roll(X, -1, axis=1), y


@study_arrays.mistake("The response is a column of your X too. After the ones, X holds only the features.")
def response_among_the_features(
    table: DataFrame, response: str, features: list[str]
) -> tuple[Matrix, Vector]:
    return study_arrays(table, response, [*features, response])


@study_arrays.mistake(
    "It is as if you used `features.append(response)`, which changes the list and returns None. `features "
    "+ [response]` makes a new list."
)
def appends_the_response(table: DataFrame, response: str, features: list[str]) -> tuple[Matrix, Vector]:
    return response_among_the_features(table.dropna(), response, features)


@study_arrays.mistake("Both arrays are right, in the other order. Return `X, y`.")
def y_before_x(table: DataFrame, response: str, features: list[str]) -> tuple[Vector, Matrix]:
    return study_arrays(table, response, features)[::-1]


@study_arrays.mistake("Your y has shape (n, 1). `table[[name]]` is a table; `table[name]` is a vector.")
def response_as_a_column(table: DataFrame, response: str, features: list[str]) -> tuple[Matrix, Matrix]:
    X, y = study_arrays(table, response, features)
    return X, y[:, None]


@study_arrays.mistake(
    "It is as if you made a one for each row of the whole table. Only the rows that are left get one."
)
def ones_for_every_row(table: DataFrame, response: str, features: list[str]) -> tuple[Matrix, Vector]:
    X, y = study_arrays(table, response, features)
    return np.column_stack([np.ones(len(table)), X[:, 1:]]), y


@study_arrays.mistake(
    "A word cannot be joined to a list with `+`. It needs a list of its own, such as `[response]`."
)
def joins_a_list_and_a_word(table: DataFrame, response: str, features: list[str]) -> Any:
    name: Any = response
    return features + name


def designs(rng: Generator) -> Iterator[Case]:
    for X, _ in cases.regressions(rng):
        yield (X,)


@lesson.function(
    examples=[([[1, 70], [1, 80], [1, 90]],)],
    cases=designs,
    fixed="X",  # Its statement promises floats.
    hints=(
        "`X - X.mean(axis=0)` centres every column at once, and makes a new matrix.",
        "Look at what that does to column 0, and repair it.",
    ),
)
def centre_features(X: Matrix) -> Matrix:
    return np.column_stack([X[:, 0], X[:, 1:] - X[:, 1:].mean(axis=0)])


@centre_features.mistake("The ones have become zeros, as they do when they are centred. They must stay ones.")
def centres_the_ones(X: Matrix) -> Matrix:
    return X - X.mean(axis=0)


@centre_features.mistake(
    "It is as if you subtracted one mean from all the features. Each feature has its own, taken down its "
    "column."
)
def one_mean_for_all(X: Matrix) -> Matrix:
    return np.column_stack([X[:, 0], X[:, 1:] - X[:, 1:].mean()])


@centre_features.mistake(
    "The features are right, but the column of ones has gone. It must still stand in front."
)
def loses_the_ones(X: Matrix) -> Matrix:
    return centre_features(X)[:, 1:]


@centre_features.mistake(
    "It is as if you also divided by the standard deviations, which would change the slopes. Centring only "
    "subtracts."
)
def standardises(X: Matrix) -> Matrix:
    return centre_features(X) / np.append(1, X[:, 1:].std(axis=0))


@centre_features.mistake(
    "The old ones became zeros, and are still there. The result must have as many columns as X."
)
def keeps_the_zeros(X: Matrix) -> Matrix:
    return np.column_stack([X[:, 0], centres_the_ones(X)])


@centre_features.mistake(
    "It is as if you subtracted each row's mean. A feature is a column, so its mean runs down the rows."
)
def centres_the_rows(X: Matrix) -> Matrix:
    return np.column_stack([X[:, 0], X[:, 1:] - X[:, 1:].mean(axis=1, keepdims=True)])


@centre_features.mistake(
    "It is as if you subtracted `X.mean()`, one mean for the whole matrix. Each column has a mean of its own."
)
def mean_of_the_whole_matrix(X: Matrix) -> Matrix:
    return np.column_stack([X[:, 0], X[:, 1:] - X.mean()])


def with_intervals(b: Vector, se: Vector, reach: float = 2) -> Matrix:
    return np.column_stack([b, se, b - reach * se, b + reach * se])


@lesson.function(
    examples=[FIVE_POINTS],
    cases=cases.regressions,
    hints=(
        "Find two vectors first: the coefficients, and their standard errors as in lesson 10.",
        "The other two columns are made from those. `np.column_stack` sets all four side by side.",
    ),
)
def coefficient_table(X: Matrix, y: Vector) -> Matrix:
    return with_intervals(lstsq(X, y)[0], standard_errors(X, y))


@coefficient_table.mistake("Your intervals reach one standard error each way. They should reach two.")
def one_standard_error(X: Matrix, y: Vector) -> Matrix:
    return with_intervals(lstsq(X, y)[0], standard_errors(X, y), 1)


@coefficient_table.mistake("1.96 is the exact figure for large samples, but this exercise asks for 2.")
def normal_quantile(X: Matrix, y: Vector) -> Matrix:
    return with_intervals(lstsq(X, y)[0], standard_errors(X, y), 1.96)


@coefficient_table.mistake("Your second column holds variances. A standard error is the square root of one.")
def variances_for_errors(X: Matrix, y: Vector) -> Matrix:
    return with_intervals(lstsq(X, y)[0], standard_errors(X, y) ** 2)


@coefficient_table.mistake("Your last two columns have changed places. The lower end comes first.")
def upper_end_first(X: Matrix, y: Vector) -> Matrix:
    return with_intervals(lstsq(X, y)[0], standard_errors(X, y), -2)


@coefficient_table.mistake(
    "It is as if you multiplied s by the diagonal of the inverse itself. The formula has the square root of "
    "that diagonal."
)
def diagonal_without_the_root(X: Matrix, y: Vector) -> Matrix:
    return with_intervals(lstsq(X, y)[0], standard_errors(X, y) ** 2 / noise_level(X, y))


@coefficient_table.mistake(
    "It is as if you inverted the diagonal of XᵀX. The diagonal of the inverse is not the inverse of the "
    "diagonal."
)
def inverts_the_diagonal(X: Matrix, y: Vector) -> Matrix:
    return with_intervals(lstsq(X, y)[0], noise_level(X, y) / np.linalg.norm(X, axis=0))


@coefficient_table.mistake(
    "It is as if you took the diagonal of XᵀX. It is the diagonal of the inverse that is needed."
)
def not_inverted(X: Matrix, y: Vector) -> Matrix:
    return with_intervals(lstsq(X, y)[0], noise_level(X, y) * np.linalg.norm(X, axis=0))


declare_slips_in_s(coefficient_table, lambda X, y, s: with_intervals(lstsq(X, y)[0], errors_given_s(X, y, s)))


lesson.value(
    "volume_by_hand",
    np.dot([3449, -14.2, 1.16, -428], [1, 10, -100, 0.5]),
    Wrong("no_intercept", -472, "That is the difference from an average person. Add the average volume."),
    Wrong("sign_of_the_head_size", 3209, "The head is smaller than average, so its centred value is −100."),
    Wrong("a_whole_point", 2763, "The CDR is half a point above the average, so it costs half of 428."),
    decimals=0,
    hints=("With centred features, this person's row of X is (1, 10, −100, 0.5).",),
)


@lesson.function(
    examples=[([[1, 0], [1, 0], [1, 4], [1, 4]], [1, 1, 13, 13])],
    cases=cases.regressions,
    hints=(
        "`std` takes an `axis`, as `mean` does. You need one value for each column.",
        "Fit with the whole of X. Only afterwards leave out position 0, from both vectors.",
    ),
)
def effects_per_sd(X: Matrix, y: Vector) -> Vector:
    return (lstsq(X, y)[0] * X.std(axis=0))[1:]


@effects_per_sd.mistake(
    "It is as if you divided by the standard deviations. A slope is per unit, so a wider spread gives a "
    "larger effect."
)
def divides_by_the_spread(X: Matrix, y: Vector) -> Vector:
    return effects_per_sd(X, y) / X[:, 1:].var(axis=0)


@effects_per_sd.mistake(
    "It is as if you multiplied by the variances. A standard deviation is the square root of one."
)
def variance_for_sd(X: Matrix, y: Vector) -> Vector:
    return effects_per_sd(X, y) * X[:, 1:].std(axis=0)


@effects_per_sd.mistake("Your first entry belongs to the intercept. Return the p features only.")
def keeps_the_intercept(X: Matrix, y: Vector) -> Vector:
    return np.append(0, effects_per_sd(X, y))


@effects_per_sd.mistake(
    "It is as if you used one standard deviation for all the features. Each feature has its own, taken down "
    "its column."
)
def one_spread_for_all(X: Matrix, y: Vector) -> Vector:
    return lstsq(X, y)[0][1:] * X[:, 1:].std()


@effects_per_sd.mistake(
    "It is as if you used the standard deviation of y. Each slope needs that of its own feature."
)
def spread_of_the_response(X: Matrix, y: Vector) -> Vector:
    return lstsq(X, y)[0][1:] * y.std()


@effects_per_sd.mistake(
    "It is as if you left out the first row, as `X[1:]` does. The ones are a column, and every row counts."
)
def drops_a_row(X: Matrix, y: Vector) -> Vector:
    return lstsq(X, y)[0][1:] * X[1:].std(axis=0)


@effects_per_sd.mistake(
    "It is as if you fitted without the ones. The slopes must come from a fit that has an intercept."
)
def fits_without_the_ones(X: Matrix, y: Vector) -> Vector:
    return lstsq(X[:, 1:], y)[0] * X[:, 1:].std(axis=0)


@effects_per_sd.mistake(
    "It is as if your standard deviation divided by n − 1, like that of pandas. This one divides by n."
)
def sd_from_n_minus_one(X: Matrix, y: Vector) -> Vector:
    return lstsq(X, y)[0][1:] * X[:, 1:].std(axis=0, ddof=1)


def leverages(X: Matrix) -> Vector:
    return np.diag(X @ pinv(X))


@lesson.function(
    examples=[FIVE_POINTS],
    cases=cases.regressions,
    # A leverage close to 1 leaves few digits in 1 − h.
    tolerance=1e-6,
    hints=(
        "You need three things: the residuals, the single number s, and the vector of leverages.",
        "`np.diag` of the hat matrix gives the leverages. The rest is arithmetic, entry by entry.",
    ),
)
def standardised_residuals(X: Matrix, y: Vector) -> Vector:
    return residual(X, y) / (noise_level(X, y) * np.sqrt(1 - leverages(X)))


@standardised_residuals.mistake(
    "It is as if you divided by s alone. Each residual also needs its own factor √(1 − hᵢᵢ)."
)
def ignores_leverage(X: Matrix, y: Vector) -> Vector:
    return standardised_residuals(X, y) * np.sqrt(1 - leverages(X))


@standardised_residuals.mistake("It is as if you divided by 1 − hᵢᵢ with no root. The factor is √(1 − hᵢᵢ).")
def leverage_without_the_root(X: Matrix, y: Vector) -> Vector:
    return standardised_residuals(X, y) / np.sqrt(1 - leverages(X))


@standardised_residuals.mistake(
    "It is as if you multiplied by √(1 − hᵢᵢ). It belongs in the divisor, with s."
)
def divisor_without_brackets(X: Matrix, y: Vector) -> Vector:
    return standardised_residuals(X, y) * (1 - leverages(X))


@standardised_residuals.mistake("It is as if you divided by √hᵢᵢ. The factor is √(1 − hᵢᵢ).")
def leverage_for_its_complement(X: Matrix, y: Vector) -> Vector:
    return ignores_leverage(X, y) / np.sqrt(leverages(X))


declare_slips_in_s(
    standardised_residuals, lambda X, y, s: standardised_residuals(X, y) * noise_level(X, y) / s
)


lesson.choice(
    "scaling_choice",
    "b",
    Wrong(
        "wide_interval_for_no_effect",
        "a",
        "The new interval runs from about −1.5 to 2.5, and 1.16 is well inside it. The fit has lost "
        "precision; it has not found a zero.",
    ),
    Wrong(
        "collinearity_for_rounding", "c", "The exact solution has changed, and QR would find the same 0.47."
    ),
    Wrong(
        "distrusts_everything",
        "d",
        "Five coefficients are few for 234 people. CDR hardly correlates with either column, and its "
        "coefficient is as precise as before.",
    ),
    because="Their correlation is −0.99. Collinearity widens the intervals of the columns involved, and "
    "leaves the others alone.",
    hints=("What does it mean to change eTIV while 1755 / eTIV is held fixed?",),
)
