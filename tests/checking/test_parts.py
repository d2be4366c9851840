import numpy as np
import pytest

from course.authoring import Lesson, cases
from course.checking.diagnosis.observations import observe, right_entries
from tests.checking.cells import Unsearched

lesson = Lesson("trial")


@lesson.function(cases=cases.vector_pairs)
def pair(x, y):
    return x @ y, 3 * x - y


@lesson.function(cases=cases.vector_pairs)
def numbers(x, y):
    return x @ y, x @ x, y @ y


@lesson.function(cases=cases.vector_pairs)
def named(x, y):
    return {"dot": x @ y, "gap": x - y}


@lesson.function(cases=cases.vector_pairs)
def columns(x, y):
    return np.column_stack([x, y, x * y])


by_hand = lesson.value("by_hand", [[1, 2], [3, 4]])


@pytest.mark.parametrize(
    ("exercise", "answer", "mistake", "says"),
    [
        (pair, lambda x, y: (x @ y, y - 3 * x), "wrong_sign", "The first item is right. As for the second"),
        (pair, lambda x, y: (x * y, 3 * x - y), "not_added_up", "The second item is right."),
        (pair, lambda x, y: [x @ y, (3 * x - y)[:, None]], "wrong_shape", "shape (2, 1)"),
        (pair, lambda x, y: (3 * x - y, x @ y), "parts_swapped", "the first and second items"),
        (pair, lambda x, y: (-x @ y, y - 3 * x), "wrong_sign", "The size is right"),
        (numbers, lambda x, y: (x @ y, y @ y, x @ x), "parts_swapped", "the second and third items"),
        (
            numbers,
            lambda x, y: np.array([x @ y, x @ x / 2, y @ y]),
            "constant_factor",
            "first and third items",
        ),
        (named, lambda x, y: {"gap": y - x, "dot": x @ y}, "wrong_sign", "The value for `'dot'` is right."),
        (named, lambda x, y: {"gap": x @ y, "dot": x - y}, "parts_swapped", "`'dot'` and `'gap'`"),
        (pair, lambda x, y: (x @ y, x * x), None, "The first item is right."),
        (pair, lambda x, y: (x @ y, None), None, "The first item is right."),
        (pair, lambda x, y: (-x @ y, 6 * x - 2 * y), None, "it should be"),
        (
            pair,
            lambda x, y: (x @ y, np.ones(50) * x[0]),
            None,
            "second item: it gives an array of shape",
        ),
        (pair, lambda x, y: (x @ y,), None, "where a tuple of 2 items is wanted"),
        (named, lambda x, y: {"dot": x @ y}, None, "a dictionary with the keys"),
        (
            columns,
            lambda x, y: np.column_stack([x, y, x + y]),
            None,
            "The first and second columns are right.",
        ),
        (by_hand, [[1, 2], [7, 7]], None, "The first row is right."),
    ],
)
def test_a_verdict_says_which_part_is_right_and_names_only_a_sure_cause(exercise, answer, mistake, says):
    verdict = exercise.judge(Unsearched(answer))
    assert (verdict.passed, verdict.mistake) == (False, mistake), verdict.message
    assert says in verdict.message


def test_a_part_that_is_wrong_in_a_later_case_is_not_called_right_in_a_diagnosis():
    verdict = pair.judge(Unsearched(lambda x, y: (x[:2] @ y[:2], y - 3 * x)))
    assert (verdict.passed, verdict.mistake) == (False, None), verdict.message


@pytest.mark.parametrize(
    ("matches", "says"),
    [
        ([0, 1], "The second entry is right."),
        ([1, 1, 1, 0], "Everything is right but the fourth entry."),
        ([0] * 21 + [1], "The 22nd entry is right."),
        ([0, 1] * 6, "6 of its 12 entries are right."),
        ([[1, 0, 1], [1, 0, 1]], "The first and third columns are right."),
        ([[0, 0], [1, 1], [0, 0]], "The second row is right."),
        ([[1, 0], [0, 1]], "Only the diagonal is right."),
        ([[0, 1], [1, 0]], "Everything but the diagonal is right."),
        ([[1, 1, 0], [1, 1, 1]], "Every entry is right but one, in the first row and the third column."),
        ([[1, 0, 0], [1, 1, 0]], "The first column is right."),
        ([[1, 1, 1], [0, 0, 0], [0, 1, 0]], "The first row is right."),
        ([[0, 1, 0], [0, 0, 0]], "1 of its 6 entries is right."),
    ],
)
def test_the_right_entries_are_described_by_their_pattern(matches, says):
    assert right_entries(np.array(matches, dtype=bool)) == (says,)


def test_nothing_is_said_of_an_array_with_no_right_entry():
    assert observe([1, 2], np.array([3, 4]), 1e-8) == ()


def test_a_nan_is_remarked_on_only_where_none_is_wanted():
    assert observe([1, np.nan], np.array([2, np.nan]), 1e-8) == ("The second entry is right.",)
    assert "`nan`" in observe([1, np.nan], np.array([1, 2]), 1e-8)[-1]
