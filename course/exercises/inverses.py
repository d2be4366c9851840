"""Lesson 7: independence, elimination and the inverse."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.linalg import LinAlgError, matrix_rank

from course.authoring import Case, Forbidden, Generator, Lesson, Matrix, Vector, Wrong, cases

lesson = Lesson("07-inverses")

NO_SOLVER = Forbidden(
    "inv pinv solve lstsq matrix_power tensorinv tensorsolve lu_solve I getI",
    "It does the whole job; work from the entries.",
)

SINGULAR_BUT_FOR_ROUNDING = [[0.1, 0.3], [0.3, 0.9]]


def independent(rng: Generator, n: int, p: int) -> Matrix:
    """So far from dependent that every sound method agrees to many digits."""
    while np.linalg.cond(A := cases.entries(rng, n, p)) > 30:
        pass
    return A


def dependent(rng: Generator, n: int, p: int) -> Matrix:
    """One column is a sum or difference of the others. No rounding may make NumPy miscount the rank."""
    while True:
        others = independent(rng, n, p - 1)
        A = np.column_stack([others, others @ rng.choice([-2, -1, 1, 2], p - 1)]).round(2)
        if matrix_rank(A := rng.permutation(A, axis=1), rtol=2e-16) < p:
            return A


lesson.choice(
    "independence_choice",
    "c",
    Wrong("other_units", "a", "That is 0.1 times the flipper column. New units bring no new direction."),
    Wrong("centred_copy", "b", "That is the flipper column minus a multiple of the column of ones."),
    Wrong(
        "difference_of_two", "d", "It is no multiple of either column, but it is a combination of the two."
    ),
    because="The square comes from the flipper, but not by scaling and adding. Lesson 10 uses that.",
    hints=("Try to write each choice as a × ones + b × bill + c × flipper, with fixed numbers a, b and c.",),
)


def matrices_of_either_kind(rng: Generator) -> Iterator[Case]:
    for n, p in ((3, 3), (4, 2), (5, 3)):
        yield (independent(rng, n, p),)
        yield (dependent(rng, n, p),)
    yield (independent(rng, 2, 3),)


@lesson.function(
    examples=[([[1, 2], [1, 4], [1, 5]],), ([[1, 2], [2, 4], [3, 6]],)],
    cases=matrices_of_either_kind,
    hints=(
        "Try `np.linalg.matrix_rank` on the two examples. Both have two columns: how do the results differ?",
        "A comparison with `==` is already `True` or `False`. Which entry of `X.shape` counts the columns?",
    ),
)
def has_independent_columns(X: Matrix) -> bool:
    return bool(matrix_rank(X) == X.shape[1])


@has_independent_columns.mistake(
    "With more columns than rows, they cannot be independent. The rank must reach p, the number of columns."
)
def counts_the_shorter_side(X: Matrix) -> bool:
    return bool(matrix_rank(X) == min(X.shape))


@has_independent_columns.mistake(
    "It is as if you compared the rank with the number of rows. It must reach the number of columns."
)
def counts_the_rows(X: Matrix) -> bool:
    return bool(matrix_rank(X) == len(X))


@has_independent_columns.mistake("That is the rank. The answer is whether it equals the number of columns.")
def gives_the_rank(X: Matrix) -> int:
    return int(matrix_rank(X))


@has_independent_columns.mistake(
    "A step needs a square matrix, as the determinant does. The rank works for any shape."
)
def asks_the_determinant(X: Matrix) -> bool:
    return bool(np.linalg.det(X) != 0)


@has_independent_columns.mistake(
    "It is as if you compared the rank with 2. That suits two columns only, and `X` has p."
)
def expects_two_columns(X: Matrix) -> bool:
    return bool(matrix_rank(X) == 2)


@has_independent_columns.mistake("A rank of 2 or more is not enough. Every one of the p columns must count.")
def two_directions_suffice(X: Matrix) -> bool:
    return bool(matrix_rank(X) >= 2)


@has_independent_columns.mistake(
    "Your function always says `True`. It must say `False` when the rank is below p."
)
def always_true(X: Matrix) -> bool:
    return True


def two_by_twos(rng: Generator) -> Iterator[Case]:
    for A in cases.entries(rng, 5, 2, 2):
        yield (A,)


@lesson.function(
    examples=[([[1, 2], [3, 4]],), ([[2, 1], [1, 2]],)],
    cases=two_by_twos,
    forbids=Forbidden("det slogdet", "That is the determinant ready-made; use the four entries."),
    hints=(
        "Give the four entries their names first. The top left one, a, is `A[0, 0]`.",
        "b stands in the same row as a, and c in the same column.",
    ),
)
def determinant(A: Matrix) -> float:
    return np.linalg.det(A)


@determinant.mistake("That is ad + bc. The second product is subtracted: ad − bc.")
def adds_the_products(A: Matrix) -> float:
    return A[0, 0] * A[1, 1] + A[0, 1] * A[1, 0]


@determinant.mistake(
    "That is ab − cd, with the products along the rows. They belong across the diagonals: ad − bc."
)
def multiplies_along_rows(A: Matrix) -> float:
    return A[0].prod() - A[1].prod()


@determinant.mistake(
    "That is ac − bd, with the products down the columns. They belong across the diagonals: ad − bc."
)
def multiplies_down_columns(A: Matrix) -> float:
    return multiplies_along_rows(A.T)


@determinant.mistake(
    "It is as if you unpacked the matrix itself, which gives its two rows. For the entries, write `(a, b), "
    "(c, d) = A`."
)
def unpacks_the_rows(A: Matrix) -> float:
    a, b, c, d = A
    return a * d - b * c


lesson.value(
    "inverse_by_hand",
    np.linalg.inv([[3, 1], [4, 2]]),
    Wrong("not_divided", [[2, -1], [-4, 3]], "The entries are in place. Now divide by the determinant."),
    Wrong("diagonal_not_swapped", [[1.5, -0.5], [-2, 1]], "The two entries on the diagonal change places."),
    Wrong("signs_kept", [[1, 0.5], [2, 1.5]], "The two entries off the diagonal change sign."),
    Wrong("all_four_swapped", [[1, -2], [-0.5, 1.5]], "b and c change sign, but stay where they are."),
    Wrong(
        "determinant_added",
        [[0.2, -0.1], [-0.4, 0.3]],
        "It is as if you divided by ad + bc. The determinant is ad − bc.",
    ),
    Wrong(
        "determinant_negated",
        [[-1, 0.5], [2, -1.5]],
        "Every sign is reversed. Divide by ad − bc, and negate only b and c.",
    ),
    Wrong(
        "times_the_determinant",
        [[4, -2], [-8, 6]],
        "It is as if you multiplied by the determinant. The inverse has 1 over it.",
    ),
    Wrong("reciprocals", [[1 / 3, 1], [1 / 4, 1 / 2]], "That is 1 over each entry, which undoes nothing."),
    hints=(
        "Here a = 3, b = 1, c = 4 and d = 2. Start with the number that you will divide by, ad − bc.",
        "Before the division, the top row is (2, −1). Find the bottom row, and then divide all four entries.",
    ),
)


def systems(rng: Generator) -> Iterator[Case]:
    for scale in (1, 1, 1, 1e-7):
        yield scale * independent(rng, 2, 2), scale * cases.entries(rng, 2)
    yield independent(rng, 2, 2) * [[0, 1], [1, 1]] + 0.0, cases.entries(rng, 2)
    yield dependent(rng, 2, 2), cases.entries(rng, 2)


@lesson.function(
    examples=[
        ([[2, 1], [1, 2]], [13, 14]),
        ([[2, 1], [4, 2]], [13, 26]),
        (SINGULAR_BUT_FOR_ROUNDING, [1, 2]),
    ],
    cases=systems,
    forbids=NO_SOLVER,
    hints=(
        "Deal with dependent columns first: an `if` with your `has_independent_columns`, and a `raise`.",
        "Build the inverse from the formula, and multiply. Take care not to reuse the name `b` for an entry.",
    ),
)
def solve_2x2(A: Matrix, b: Vector) -> Vector:
    return inverse(A) @ b


@solve_2x2.mistake(
    "Your inverse acts as its transpose would. That happens if it stands on the right of `b`, or if its "
    "entries off the diagonal have changed places."
)
def inverse_on_the_right(A: Matrix, b: Vector) -> Vector:
    return b @ inverse(A)


@solve_2x2.mistake("That is the inverse. The solution is the inverse times `b`.")
def gives_the_inverse(A: Matrix, b: Vector) -> Matrix:
    return inverse(A)


@solve_2x2.mistake("It is as if you did not divide by the determinant.")
def determinant_forgotten(A: Matrix, b: Vector) -> Vector:
    return solve_2x2(A, b) * determinant(A)


@solve_2x2.mistake(
    "It is as if the two entries on the diagonal stayed where they are. In the inverse, they change places."
)
def diagonal_left_in_place(A: Matrix, b: Vector) -> Vector:
    return inverse(A)[::-1, ::-1].T @ b


@solve_2x2.mistake(
    "It is as if you gave the name `b` to an entry of `A`, and so lost the right-hand side. The two need "
    "different names."
)
def right_side_overwritten(A: Matrix, b: Vector) -> Vector:
    return inverse(A) @ A[0, 1]


@solve_2x2.mistake(
    "Rounding left this determinant just off 0, where a test such as `== 0` misses it. The rank allows for "
    "rounding."
)
def determinant_exactly_zero(A: Matrix, b: Vector) -> Vector:
    if A[0, 0] * A[1, 1] == A[0, 1] * A[1, 0]:
        raise LinAlgError
    return _by_the_formula(A, b)


def _by_the_formula(A: Matrix, b: Vector) -> Vector:
    return np.array([[A[1, 1], -A[0, 1]], [-A[1, 0], A[0, 0]]]) @ b / (A[0, 0] * A[1, 1] - A[0, 1] * A[1, 0])


@solve_2x2.mistake(
    "It is as if you refused a matrix whose determinant is small only because its entries are. The rank does "
    "not depend on their scale."
)
def small_determinant_refused(A: Matrix, b: Vector) -> Vector:
    if abs(determinant(A)) < 1e-10:
        raise LinAlgError
    return solve_2x2(A, b)


@solve_2x2.mistake(
    "It is as if you multiplied entry by entry, as `*` does. The inverse times b is a matrix product."
)
def star_for_at(A: Matrix, b: Vector) -> Matrix:
    return inverse(A) * b


@solve_2x2.mistake(
    "It is as if the two entries off the diagonal kept their signs. In the inverse, both change sign."
)
def signs_kept(A: Matrix, b: Vector) -> Vector:
    return inverse(A) * [[1, -1], [-1, 1]] @ b


@solve_2x2.mistake("It is as if you multiplied by the determinant. The inverse has 1 over it.")
def times_the_determinant(A: Matrix, b: Vector) -> Vector:
    return solve_2x2(A, b) * determinant(A) ** 2


def blocks_and_columns(rng: Generator) -> Iterator[Case]:
    for n, m, k in ((2, 3, 1), (3, 3, 0), (3, 4, 1), (4, 8, 2), (3, 6, 2)):
        yield cases.entries(rng, n, m), k


@lesson.function(
    examples=[(np.array([[2, 1, 13], [1, 2, 14]]), 0), ([[2, 1, 13], [3, 2, 14]], 1)],
    cases=blocks_and_columns,
    hints=(
        "Make the copy, and divide its row k by the pivot. `M[k]` is the whole row.",
        "Loop over the rows i other than k. Row k now has 1 in column k: how many of it cancel `M[i, k]`?",
    ),
)
def eliminate(M: Matrix, k: int) -> Matrix:
    pivot_row = M[k] / M[k, k]
    result = M - np.outer(M[:, k], pivot_row)
    result[k] = pivot_row
    return result


@eliminate.mistake(
    "The column is cleared below the pivot only. The entries above the pivot must become 0 too."
)
def clears_only_below(M: Matrix, k: int) -> Matrix:
    return np.vstack([M[:k], eliminate(M, k)[k:]])


@eliminate.mistake(
    "The other rows are right, but row k has not changed. It must end with a 1 in the pivot's place."
)
def pivot_row_not_scaled(M: Matrix, k: int) -> Matrix:
    return np.vstack([eliminate(M, k)[:k], M[k], eliminate(M, k)[k + 1 :]])


@eliminate.mistake(
    "Row k is all zeros, as if it had been subtracted from itself. It must end with a 1 in the pivot's place."
)
def clears_the_pivot_row(M: Matrix, k: int) -> Matrix:
    return np.vstack([eliminate(M, k)[:k], 0 * M[k], M[k + 1 :]])


@eliminate.mistake(
    "It is as if you subtracted row k once from each row. The multiple for row i is that row's entry in "
    "column k."
)
def no_multiple(M: Matrix, k: int) -> Matrix:
    return np.array([M[k] / M[k, k] if i == k else row - M[k] / M[k, k] for i, row in enumerate(M)])


@eliminate.mistake(
    "It is as if the multiple `M[i, k]` turned to 0 part of the way along the row. The whole row needs the "
    "value that it had at the start."
)
def multiplier_overwritten(M: Matrix, k: int) -> Matrix:
    result = np.column_stack([eliminate(M, k)[:, : k + 1], M[:, k + 1 :]])
    result[k] = M[k] / M[k, k]
    return result


def _with_pivot_row(rows: Matrix, M: Matrix, k: int) -> Matrix:
    return np.vstack([rows[:k], M[k] / M[k, k], rows[k + 1 :]])


@eliminate.mistake(
    "It is as if you subtracted multiples of the old row k. They must be multiples of the new one, which has "
    "1 as its pivot."
)
def subtracts_the_old_row(M: Matrix, k: int) -> Matrix:
    return _with_pivot_row(M - np.outer(M[:, k], M[k]), M, k)


@eliminate.mistake("Row k is right, and the others have not changed. Each must get a 0 in column k.")
def other_rows_untouched(M: Matrix, k: int) -> Matrix:
    return _with_pivot_row(M, M, k)


@eliminate.mistake(
    "It is as if you took row i's multiple from `M[k, i]`. It is in row i and column k: `M[i, k]`."
)
def multiple_from_the_pivot_row(M: Matrix, k: int) -> Matrix:
    pivot_row = M[k] / M[k, k]
    return _with_pivot_row(M - np.outer(pivot_row[: len(M)], pivot_row), M, k)


@eliminate.mistake(
    "It is as if the pivot turned to 1 part of the way along its row. The whole row needs the value that it "
    "had at the start."
)
def pivot_overwritten(M: Matrix, k: int) -> Matrix:
    M = M.astype(float)
    M[k, : k + 1] /= M[k, k]
    return eliminate(M, k)


def blocks_without_ties(rng: Generator) -> Iterator[Case]:
    for M, k in blocks_and_columns(rng):
        if len(set(np.abs(M[:, k]))) == len(M):
            yield M, k


@lesson.function(
    examples=[
        ([[1, 9], [2, 3], [-5, 4]], 0),
        ([[1, 9, 2], [0, 3, 5], [0, 4, 7]], 1),
        ([[3, 1], [2, 5]], 0),
        ([[2, 1], [1, 5], [3, 4]], 0),
        ([[1, 9], [-5, 4], [2, 3]], 0),
    ],
    cases=blocks_without_ties,
    hints=(
        "`np.argmax` of the sizes in `M[k:, k]` finds the best pivot.",
        "That position counts from the top of the slice. Which row of `M` is it? Swap in a copy.",
    ),
)
def swap_in_pivot(M: Matrix, k: int) -> Matrix:
    return _swapped(M, k, _best_row(M, k))


def _best_row(M: Matrix, k: int) -> int:
    return max(range(k, len(M)), key=lambda i: abs(M[i, k]))


def _swapped(M: Matrix, i: int, k: int) -> Matrix:
    return M[[{i: k, k: i}.get(row, row) for row in range(len(M))]]


@swap_in_pivot.mistake(
    "It is as if you chose the largest entry with its sign. Only size counts: −5 is a better pivot than 2."
)
def pivots_without_abs(M: Matrix, k: int) -> Matrix:
    return _swapped(M, k, k + int(M[k:, k].argmax()))


@swap_in_pivot.mistake(
    "It is as if you searched the whole column. The rows above row k are finished, and must stay."
)
def searches_above(M: Matrix, k: int) -> Matrix:
    return _swapped(M, k, int(np.abs(M[:, k]).argmax()))


@swap_in_pivot.mistake(
    "The row that you swap in is k places too high. On a slice from row k, `np.argmax` counts from the top "
    "of the slice."
)
def position_within_the_slice(M: Matrix, k: int) -> Matrix:
    return _swapped(M, k, _best_row(M, k) - k)


@swap_in_pivot.mistake(
    "One row now stands twice, and the other is lost. A swap needs both rows as they were, and a row of an "
    "array changes with the array unless it is copied."
)
def tuple_swap(M: Matrix, k: int) -> Matrix:
    return M[[_best_row(M, k) if row == k else row for row in range(len(M))]]


@swap_in_pivot.mistake("No row has moved in the matrix that you return.")
def nothing_moves(M: Matrix, k: int) -> Matrix:
    return M


@swap_in_pivot.mistake("It is as if you searched only below row k. Row k may hold the best pivot already.")
def skips_row_k(M: Matrix, k: int) -> Matrix:
    return _swapped(M, k, k + 1 + int(np.abs(M[k + 1 :, k]).argmax()))


@swap_in_pivot.mistake("Your pivot is the entry that is smallest in size. The best pivot is the largest.")
def smallest_pivot(M: Matrix, k: int) -> Matrix:
    return _swapped(M, k, k + int(np.abs(M[k:, k]).argmin()))


@swap_in_pivot.mistake("That is the position of the best row. Return the matrix, with the rows swapped.")
def gives_the_position(M: Matrix, k: int) -> int:
    return _best_row(M, k)


def square_matrices(rng: Generator) -> Iterator[Case]:
    for n in (1, 2, 3, 5):
        yield (independent(rng, n, n),)
    yield (independent(rng, 3, 3) * 1e-6,)
    yield (dependent(rng, 3, 3),)
    yield (dependent(rng, 4, 4),)
    yield (independent(rng, 2, 2) * 1e-12,)


@lesson.function(
    examples=[
        ([[2, 1], [1, 1]],),
        (np.array([[3, 1], [4, 2]]),),
        ([[0, 1], [2, 3]],),
        ([[0, 1], [-2, 3]],),
        ([[1, 2, 3], [2, 4, 7], [1, 3, 4]],),
        ([[1e-20, 1], [1, 1]],),
        ([[1, 1], [1, 1.001]],),
        ([[1, 2], [2, 4]],),
        ([[-1, -2], [-2, -4]],),
        (SINGULAR_BUT_FOR_ROUNDING,),
    ],
    cases=square_matrices,
    forbids=NO_SOLVER,
    hints=(
        "Stand `A` and `np.eye(n)` side by side. At the end, the inverse is the right half.",
        "For each column in turn, do three things: swap in the pivot, test it, eliminate.",
        "Your two helpers return new arrays, so keep what they return. Test the pivot's size, with `abs`.",
    ),
)
def inverse(A: Matrix) -> Matrix:
    # np.linalg.inv notices only a pivot that is exactly 0.
    if not has_independent_columns(A):
        raise LinAlgError("the matrix is singular")
    return np.linalg.inv(A)


def _gauss_jordan(A: Matrix, swap: Callable[[Matrix, int], Matrix], tiny: float = 1e-12) -> Matrix:
    M = np.column_stack([A, np.eye(len(A))])
    for k in range(len(A)):
        M = swap(M, k)
        if abs(M[k, k]) <= tiny * np.abs(A).max():
            raise LinAlgError
        M = eliminate(M, k)
    return M[:, len(A) :]


@inverse.mistake("That is 1 over each entry. The inverse is the matrix that undoes `A` in a product.")
def reciprocal_entries(A: Matrix) -> Matrix:
    return 1 / A


@inverse.mistake(
    "This matrix has an inverse, but it is as if a 0 stayed in a pivot's place. The pivot that is tested and "
    "used must be the one from after the swap."
)
def no_pivoting(A: Matrix) -> Matrix:
    return _gauss_jordan(A, lambda M, k: M)


@inverse.mistake(
    "It is as if you chose the largest pivot with its sign, so 0 beat a negative one. Only size counts."
)
def pivots_by_sign(A: Matrix) -> Matrix:
    return _gauss_jordan(A, pivots_without_abs)


@inverse.mistake(
    "It is as if you took a negative pivot for a zero one. A pivot counts as 0 only if its size is below the "
    "limit."
)
def negative_pivot_refused(A: Matrix) -> Matrix:
    return _gauss_jordan(A, lambda M, k: (swapped := swap_in_pivot(M, k)) * (swapped[k, k] > 0))


@inverse.mistake(
    "It is as if you refused a matrix whose determinant is small only because its entries are. Only a pivot "
    "that is tiny beside the entries shows that there is no inverse."
)
def judges_by_the_determinant(A: Matrix) -> Matrix:
    if abs(np.linalg.det(A)) < 1e-10:
        raise LinAlgError
    return inverse(A)


@inverse.mistake("That is the whole block. The inverse is its right half, from column n on.")
def gives_the_whole_block(A: Matrix) -> Matrix:
    return np.column_stack([np.eye(len(A)), inverse(A)])


@inverse.mistake(
    "It is as if you divided by a pivot of 0, or nearly 0. Each step needs the best pivot to be in place "
    "already."
)
def divides_by_a_zero_pivot(A: Matrix) -> Matrix:
    if not has_independent_columns(A):
        raise LinAlgError
    return _gauss_jordan(A, lambda M, k: M, tiny=-1)


@inverse.mistake(
    "Rounding left a pivot just off 0, where a test such as `== 0` misses it. Any pivot whose size is below "
    "the limit counts as 0."
)
def pivot_exactly_zero(A: Matrix) -> Matrix:
    return _gauss_jordan(A, swap_in_pivot, tiny=0)


@inverse.mistake(
    "This matrix has an inverse: its pivots are tiny only because all its entries are. The limit must shrink "
    "with the largest entry of `A`."
)
def fixed_limit(A: Matrix) -> Matrix:
    return _gauss_jordan(A, swap_in_pivot, tiny=1e-10 / np.abs(A).max())
