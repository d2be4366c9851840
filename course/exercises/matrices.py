"""Lesson 4: data matrices, their columns and their transposes."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from course.authoring import Case, Forbidden, Generator, Lesson, Matrix, Vector, Wrong, cases

if TYPE_CHECKING:
    from pandas import DataFrame

lesson = Lesson("04-matrices")

SHAPES = ((2, 3), (3, 2), (3, 3), (5, 4), (2, 6), (4, 1), (1, 3))
"""Wide, tall and square, then a single column and a single row."""

INTEGERS = np.array([[1, 10], [2, 25], [4, 15]])
"""Learners type their examples as integers, and a copy of such an array cannot hold fractions."""


def matrices(rng: Generator) -> Iterator[tuple[Matrix]]:
    for shape in SHAPES:
        yield (cases.entries(rng, *shape),)


def measurements(rng: Generator) -> Iterator[tuple[Matrix]]:
    """Columns that all vary, each with its own mean and spread."""
    for n, p in ((3, 2), (3, 3), (4, 2), (3, 5), (9, 4), (5, 1)):
        rising = np.abs(cases.entries(rng, n, p)).cumsum(axis=0)
        X = (rng.permuted(rising, axis=0) * rng.integers(1, 9, p) + rng.integers(5, 60, p)).round(2)
        yield (-X if p == 5 else X,)


def matrices_and_columns(rng: Generator) -> Iterator[Case]:
    for (X,) in measurements(rng):
        yield X - 30, int(rng.integers(X.shape[1]))


@lesson.function(
    examples=[([[1, 20, 5], [4, 90, 3]], 1), ([[1, 20, 5], [4, 90, 3]], 0)],
    cases=matrices_and_columns,
    hints=(
        "Pick the column out first, and give it a name.",
        "`A[:, 2]` was the column at position 2. Do the same with `X` and `j`, and then find its two ends.",
    ),
)
def column_range(X: Matrix, j: int) -> float:
    return np.ptp(X[:, j])


@column_range.mistake(
    "It is as if you took row j, as `X[j]` and `X[:][j]` do. A column's number is the second index."
)
def row_for_column(X: Matrix, j: int) -> float:
    return np.ptp(X[j])


@column_range.mistake("That is the range of the whole matrix. Only column j counts.")
def whole_matrix(X: Matrix, j: int) -> float:
    return np.ptp(X)


@column_range.mistake("That is the last entry minus the first, but the column is not sorted.")
def last_minus_first(X: Matrix, j: int) -> float:
    return X[-1, j] - X[0, j]


@column_range.mistake("Those are the ranges of all the columns. Return only that of column j.")
def every_column(X: Matrix, j: int) -> Vector:
    return np.ptp(X, axis=0)


def tables_with_gaps(rng: Generator) -> Iterator[Case]:
    import pandas as pd  # Here, so that the other lessons' checks do not wait for it.

    for n, names in ((4, ["mass", "bill"]), (5, ["flipper"]), (7, ["flipper", "mass", "bill"])):
        values = np.abs(cases.entries(rng, n, 3))
        values[rng.permutation(n)[:3], [0, 1, 2]] = np.nan
        bill, flipper, mass = values.T
        yield pd.DataFrame({"island": "Dream", "bill": bill, "flipper": flipper, "mass": mass}), names


@lesson.function(
    cases=tables_with_gaps,
    hints=(
        "Start from `table[names]`. It is still a table, and it still has gaps: mend the gaps first.",
        "Use the inputs `table` and `names`. Which order of picking and dropping kept 342 birds?",
    ),
)
def data_matrix(table: "DataFrame", names: list[str]) -> Matrix:
    values = np.column_stack([table[name] for name in names])
    return values[~np.isnan(values).any(axis=1)]


@data_matrix.mistake(
    "Your result still has gaps. It must hold only the rows that are complete in the named columns."
)
def gaps_left_in(table: "DataFrame", names: list[str]) -> Matrix:
    return table[names].to_numpy()


@data_matrix.mistake(
    "It is as if you lost rows to gaps in columns that were not asked for. Only gaps in the named columns "
    "count."
)
def drops_before_picking(table: "DataFrame", names: list[str]) -> Matrix:
    return table.dropna()[names].to_numpy()


@data_matrix.mistake(
    "Your result has 0 in the gaps, which invents measurements. A row with a gap must be left out."
)
def gaps_filled_with_zero(table: "DataFrame", names: list[str]) -> Matrix:
    return table[names].fillna(0).to_numpy()


@data_matrix.mistake("Your columns stand in the table's order. They should follow the order of `names`.")
def keeps_the_tables_order(table: "DataFrame", names: list[str]) -> Matrix:
    return data_matrix(table, [name for name in table if name in names])


@data_matrix.mistake(
    "It is as if `names` stood in double brackets. It is a list already, so it needs one pair of brackets: "
    "`table[names]`."
)
def names_in_extra_brackets(table: "DataFrame", names: list[str]) -> Matrix:
    return table[[names]].to_numpy()  # type: ignore[list-item]


@data_matrix.mistake(
    "Only a table has `.dropna()`. The data must still be a table when its gaps are dropped."
)
def converts_before_dropping(table: "DataFrame", names: list[str]) -> Matrix:
    return table[names].to_numpy().dropna()  # type: ignore[attr-defined]


def matrices_with_constant_columns(rng: Generator) -> Iterator[Case]:
    for (X,), constant in zip(measurements(rng), ([0], [], [1], [1, 4], [0, 2], []), strict=True):
        X[:, constant] = cases.entries(rng, len(constant))
        yield (X,)


@lesson.function(
    examples=[([[1, 7, 2], [3, 7, 5]],), ([[4, 0.1, 1, 5], [4, 0.1, 2, 3], [6, 0.1, 1, 2]],)],
    cases=matrices_with_constant_columns,
    hints=(
        "What can you say about the largest and the smallest entry of a constant column?",
        "Compare the column maxima with the column minima, and use the result as a mask.",
    ),
)
def varying_columns(X: Matrix) -> Matrix:
    return X[:, np.ptp(X, axis=0) > 0]


@varying_columns.mistake("Your result holds the constant columns. It is the others that must be kept.")
def keeps_the_constant_ones(X: Matrix) -> Matrix:
    return X[:, np.ptp(X, axis=0) == 0]


@varying_columns.mistake("That is the mask. The result must be the columns of `X` that it marks.")
def gives_the_mask(X: Matrix) -> Vector:
    return np.ptp(X, axis=0) > 0


@varying_columns.mistake(
    "It is as if you compared only the first two rows. A column may start to vary further down."
)
def compares_two_rows(X: Matrix) -> Matrix:
    return X[:, X[0] != X[1]]


@varying_columns.mistake(
    "A constant column got through, as happens when rounding leaves its variance just above 0. Its entries "
    "are exactly equal, whatever the rounding."
)
def variance_exactly_zero(X: Matrix) -> Matrix:
    return X[:, X.var(axis=0) != 0]


@varying_columns.mistake(
    "Your test gives one answer for the whole matrix. Each column needs an answer of its own."
)
def tests_the_whole_matrix(X: Matrix) -> Matrix:
    return X[:, X.max() != X.min()]


@varying_columns.mistake(
    "It is as if you compared only the first row with the last. A column may vary in between."
)
def compares_first_and_last(X: Matrix) -> Matrix:
    return X[:, X[0] != X[-1]]


@varying_columns.mistake(
    "Those are the positions of the varying columns. The result must be those columns of `X` themselves."
)
def gives_the_positions(X: Matrix) -> Vector:
    return np.flatnonzero(gives_the_mask(X))


@lesson.function(
    examples=[([[1, 10], [2, 20], [6, 60]],), (INTEGERS,)],
    cases=measurements,
    hints=(
        "You need p means, one for each column. Which axis has to disappear?",
        "Subtract that vector of means from `X`, and broadcasting does the rest.",
    ),
)
def centre_columns(X: Matrix) -> Matrix:
    return X - X.mean(axis=0)


@centre_columns.mistake(
    "It is as if you subtracted one mean of the whole matrix. Each column needs its own, taken down its rows."
)
def one_mean_for_all(X: Matrix) -> Matrix:
    return X - X.mean()


@centre_columns.mistake(
    "It is as if you took a mean for each row, as `axis=1` does. A column's mean runs down the rows."
)
def wrong_axis(X: Matrix) -> Matrix:
    return X - X.mean(axis=1)


@centre_columns.mistake(
    "Your result has each row centred, which mixes different features. It is each column that must have mean "
    "0."
)
def centres_the_rows(X: Matrix) -> Matrix:
    return X - X.mean(axis=1, keepdims=True)


@centre_columns.mistake("Those are the column means. The centred matrix is `X` minus them.")
def gives_the_means(X: Matrix) -> Vector:
    return X.mean(axis=0)


@centre_columns.mistake(
    "It is as if you subtracted the column sums. A mean divides the sum by the number of rows."
)
def subtracts_the_sums(X: Matrix) -> Matrix:
    return X - X.sum(axis=0)


@centre_columns.mistake(
    "It is as if you divided the sums by the number of columns. Each column has n entries, one for each row."
)
def means_over_p(X: Matrix) -> Matrix:
    return X - X.sum(axis=0) / X.shape[1]


@lesson.function(
    examples=[([[1, 10], [5, 70]],), (INTEGERS,)],
    cases=measurements,
    hints=(
        "In the example, the second column centres to (−30, 30). Which number turns that into (−1, 1)?",
        "`.std()` with the same axis as the means gives all p divisors at once.",
    ),
)
def standardise(X: Matrix) -> Matrix:
    return (X - X.mean(axis=0)) / X.std(axis=0)


@standardise.mistake("It is as if you divided by the variance. The standard deviation is its square root.")
def divides_by_the_variance(X: Matrix) -> Matrix:
    return centre_columns(X) / X.var(axis=0)


@standardise.mistake(
    "It is as if you divided by one spread for the whole matrix. Each column needs its own, taken down its "
    "rows."
)
def one_spread_for_all(X: Matrix) -> Matrix:
    return centre_columns(X) / X.std()


@standardise.mistake(
    "It is as if you used one mean and one spread for the whole matrix. Each column needs its own mean and "
    "its own spread."
)
def no_axis_at_all(X: Matrix) -> Matrix:
    return (X - X.mean()) / X.std()


@standardise.mistake(
    "Your columns have the right spread, but their means are not 0. It is the centred columns that must be "
    "divided."
)
def not_centred(X: Matrix) -> Matrix:
    return X / X.std(axis=0)


@standardise.mistake(
    "It is as if only the mean were divided by the spread. The whole difference must be divided."
)
def difference_without_brackets(X: Matrix) -> Matrix:
    return X - X.mean(axis=0) / X.std(axis=0)


@standardise.mistake(
    "It is as if your standard deviation divided by n − 1, like that of pandas. This one divides by n."
)
def divides_by_n_minus_one(X: Matrix) -> Matrix:
    return centre_columns(X) / X.std(axis=0, ddof=1)


@standardise.mistake(
    "It is as if you worked across each row, as `axis=1` does. A column's mean and spread run down the rows."
)
def spread_of_the_rows(X: Matrix) -> Matrix:
    return centre_columns(X) / X.std(axis=1)


@standardise.mistake(
    "It is as if you divided by each centred column's length. The standard deviation has a 1/n under the "
    "root."
)
def divides_by_the_length(X: Matrix) -> Matrix:
    return standardise(X) / np.sqrt(len(X))


@standardise.mistake(
    "It is as if you subtracted one mean of the whole matrix. Each column needs its own, taken down its rows."
)
def mean_without_an_axis(X: Matrix) -> Matrix:
    return one_mean_for_all(X) / X.std(axis=0)


lesson.value(
    "matrix_by_hand",
    2 * np.array([[1, 0, 2], [3, -1, 4]]) - np.array([[1, 2], [3, 4], [0, 5]]).T,
    Wrong(
        "reshapes_b",
        [[1, -2, 1], [2, -2, 3]],
        "It is as if you read B off row by row. The first row of Bᵀ is the first column of B, (1, 3, 0).",
    ),
    Wrong("not_doubled", [[0, -3, 2], [1, -5, -1]], "That is A − Bᵀ. Double every entry of A first."),
    Wrong("doubles_both", [[0, -6, 4], [2, -10, -2]], "That is 2(A − Bᵀ). Only A is doubled."),
    Wrong("adds_b", [[3, 3, 4], [8, 2, 13]], "It is as if you added Bᵀ. It is subtracted."),
    hints=(
        "Write out 2A and Bᵀ first. Both have 2 rows and 3 columns.",
        "The first row is (2, 0, 4) minus the first column of B, (1, 3, 0). Do the second in the same way.",
    ),
)


@lesson.function(
    examples=[([[1, 2, 3], [4, 5, 6]],)],
    cases=matrices,
    forbids=Forbidden(
        "T mT transpose matrix_transpose permute_dims swapaxes moveaxis rollaxis einsum",
        "That is the transpose ready-made; move the entries yourself.",
    ),
    hints=(
        "Start with a matrix of zeros. What shape must it have?",
        "One loop inside another visits each `A[i, j]`. Where in the result does that entry belong?",
    ),
)
def transpose(A: Matrix) -> Matrix:
    return A.T


@transpose.mistake("The shape is right, but the entries are in their old order. Each row must turn upright.")
def reshapes(A: Matrix) -> Matrix:
    return A.reshape(A.shape[::-1])


@transpose.mistake("The matrix comes back unchanged. `A[i, j]` belongs in row j and column i of the result.")
def not_transposed(A: Matrix) -> Matrix:
    return A


@transpose.mistake("It is as if you assumed a square matrix. An n × p matrix must become p × n.")
def assumes_a_square(A: Matrix) -> Matrix:
    return np.array([[A[j, i] for j in range(len(A))] for i in range(len(A))])


@transpose.mistake(
    "Rows and columns are mixed up. `A` is n × p and the result p × n: check its shape and each index."
)
def keeps_the_shape(A: Matrix) -> Matrix:
    result = np.zeros(A.shape)
    for i, j in np.ndindex(A.shape):
        result[j, i] = A[i, j]
    return result


lesson.choice(
    "flat_transpose_choice",
    "b",
    Wrong(
        "flat_taken_for_a_row", "a", "That is the transpose of a row of shape (1, 3). `x` has one axis only."
    ),
    Wrong(
        "flat_taken_for_a_column",
        "c",
        "On paper a vector is a column, but NumPy's `x` has one axis, not two.",
    ),
    Wrong("flat_transpose_an_error", "d", "NumPy does not object, which makes the slip hard to notice."),
    because="One axis has nothing to swap with, so `.T` leaves a vector as it is.",
    hints=("`.T` turns the shape (2, 3) into (3, 2). Write `x.shape` backwards in the same way.",),
)


@lesson.function(
    examples=[([[0, 0], [3, 4], [6, 8]],), (INTEGERS,)],
    cases=matrices,
    hints=(
        "Start with an n × n matrix of zeros, where n is the number of rows of `X`.",
        "Entry (i, k) is the norm of a difference, as in lesson 1. Which two vectors are subtracted?",
    ),
)
def distance_table(X: Matrix) -> Matrix:
    return np.linalg.norm(X[:, None] - X, axis=2)


@distance_table.mistake("Those are the distances between the columns. The samples are the rows.")
def between_columns(X: Matrix) -> Matrix:
    return distance_table(X.T)


@distance_table.mistake(
    "It is as if you subtracted the lengths of the rows. A distance is the length of their difference."
)
def compares_the_lengths(X: Matrix) -> Matrix:
    return distance_table(np.linalg.norm(X, axis=1, keepdims=True))
