"""The numbers that lesson 4 states."""

from functools import partial

import numpy as np
import pytest
from numpy.linalg import norm
from pytest import approx

from tests import masters
from tests.lessons import displayed

LESSON = "04-matrices"
PROSE = masters.prose(LESSON)
matrices = partial(displayed.matrices, LESSON)


@pytest.fixture(scope="module")
def model():
    return masters.models(LESSON)


@pytest.fixture(scope="module")
def page():
    return masters.after(LESSON, "table-head", "indexing", "order-matters", "odd-bird")


def test_the_first_matrix_is_the_first_three_birds(model, page):
    (A,) = matrices("matrix")
    assert A.tolist() == page["A"].tolist() == page["X"][:3].tolist()
    assert f"a_{{23}} = {A[1, 2]:g}$" in PROSE
    assert f"`column_range(A, 2)` is $195 - 181 = {model['column_range'](A, 2):g}$" in PROSE


def test_dropping_before_picking_costs_birds(model, page):
    table, kept = page["penguins"], len(page["X"])
    complete = len(table.dropna())
    assert f"Of the {len(table)} birds, {len(table) - kept} lack their measurements" in PROSE
    assert f"Dropping first leaves {complete} birds: it throws away {kept - complete} well" in PROSE
    picked = model["data_matrix"](table, ["body_mass_g", "year"])
    assert f"has shape `{picked.shape}`" in PROSE
    assert displayed.vectors(LESSON, "data-matrix-statement")[-1] == approx(picked[0])


def test_rounding_gives_the_quoted_constant_column_a_variance():
    (column,) = displayed.vectors(LESSON, "varying-statement")
    assert np.ptp(column) == 0 < column.var()


def test_the_table_of_shapes_is_what_numpy_does():
    for first, second in (((3, 4), (4,)), ((3, 4), (3, 1)), ((3, 4), (3,)), ((3,), (3, 1))):
        try:
            result = f"`{np.broadcast_shapes(first, second)}`"
        except ValueError:
            result = "an error"
        assert f"| `{first}` | `{second}` | {result}" in PROSE


def test_mass_swamps_the_distance_until_the_columns_are_standardised(page):
    variances = page["X"].var(axis=0)
    bill, _, _, mass = np.sqrt(variances)
    assert f"more than {np.floor(1000 * variances[3] / variances.sum()) / 10}% of" in PROSE
    assert rf"{{{mass:.0f} \text{{ g}}}} \approx {100 / mass:.2f}," in PROSE
    assert rf"{{{bill:.2f} \text{{ mm}}}} \approx {10 / bill:.1f}." in PROSE


def test_the_most_unusual_bird_is_not_the_heaviest(model, page):
    X, Z, distances, unusual, heaviest = (page[n] for n in ("X", "Z", "distances", "unusual", "heaviest"))
    bird = page["penguins"].dropna(subset=page["measurements"]).iloc[unusual]
    assert approx(model["standardise"](X)) == Z
    assert f"has a {bird.bill_length_mm} mm bill" in PROSE and f"**{bird.sex} {bird.species}**" in PROSE
    assert f"at a distance of {distances[unusual]:.1f} from" in PROSE
    assert f"its distance is {distances[heaviest]:.1f}." in PROSE
    assert ((Z[unusual] > 2).sum(), list(abs(Z[heaviest]) > 2)) == (3, [False, False, False, True])
    assert norm(model["centre_columns"](X), axis=1).argmax() == heaviest != unusual


def test_a_distance_that_allows_for_correlation_picks_a_long_bill_with_short_flippers(page):
    Z = page["Z"]
    other = (Z * np.linalg.solve(Z.T @ Z, Z.T).T).sum(axis=1).argmax()
    bill, _, flipper, _ = Z[other]
    assert other != page["unusual"] and bill > 1 and flipper < -1
    assert "such as a long bill with short flippers" in PROSE


@pytest.mark.parametrize(
    ("exercise", "statement"),
    [
        ("varying_columns", "varying-statement"),
        ("centre_columns", "centre-statement"),
        ("standardise", "standardise-statement"),
        ("transpose", "transpose-statement"),
        ("distance_table", "distance-table-statement"),
    ],
)
def test_a_statements_example_is_what_the_model_solution_gives(model, exercise, statement):
    given, result = matrices(statement)
    assert model[exercise](given) == approx(result)


def test_the_paper_exercise_has_the_model_answer(model):
    A, B = matrices("matrix-by-hand-statement")
    assert (2 * A - B.T).tolist() == model["matrix_by_hand"]
