import sys
from datetime import date

import numpy as np
import pandas as pd
import pytest

from tests.explorers.driving import Driver
from tests.explorers.seeing import collisions, cut_off

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
LINES = ["fit_line", "drag_points"]


def unwritten(x, y):
    raise NotImplementedError


def shouting(x, y):
    raise ValueError("<b>no</b>")


def endless(x, y):
    i = 0
    while i < len(y):
        total = y[i]
    return total, 0


def drawn(driver):
    return any("dotted" in path.get("class") for path in driver.picture.iter("path"))


@pytest.mark.parametrize("name", LINES)
def test_a_right_function_agrees(name):
    driver = Driver(name, fit=lambda x, y: np.polyfit(x, y, 1)[::-1])
    assert "agrees" in driver.caption
    assert driver["slope β"][-1] == driver["slope β"][-2]


@pytest.mark.parametrize("name", ["simulate", "pick_columns"])
def test_ols_is_given_the_design_matrix(name):
    assert "agrees" in Driver(name, fit=lambda X, y: np.linalg.inv(X.T @ X) @ X.T @ y).caption


@pytest.mark.parametrize("name", [*LINES, "simulate"])
def test_a_wrong_function_is_drawn_beside_the_reference(name):
    driver = Driver(name, fit=lambda x, y: (y.mean(), 0))
    assert drawn(driver)
    assert "differs" in driver.caption
    assert driver["R²"][-1] == "0"


@pytest.mark.parametrize("name", [*LINES, "simulate", "pick_columns"])
@pytest.mark.parametrize(
    ("function", "words"),
    [
        (unwritten, "not written yet"),
        (..., "not written yet"),
        (endless, "a loop that does not end"),
        (shouting, "ValueError: <b>no</b>"),
        (lambda x, y: sys.exit(), "SystemExit"),
        (lambda x: x, "TypeError"),
        (lambda x, y: print(1, 2), "returned nothing"),
        (lambda x, y: 3.0, "should return 2 numbers"),
        (lambda x, y: ("1", "2"), "should return 2 numbers"),
        (lambda x, y: (1, y), "should return 2 numbers"),
        (lambda x, y: np.ones(2) / 0, "nan or an infinite"),
    ],
)
def test_a_broken_function_is_explained_and_not_drawn(name, function, words, capsys):
    driver = Driver(name, fit=function)
    assert words in driver.caption
    assert not drawn(driver)
    assert capsys.readouterr() == ("", "")


def test_a_long_loop_over_many_points_is_not_taken_for_an_endless_one():
    def by_loop(x, y):
        i, total = 0, 0
        while i < len(y):
            total += y[i]
            i += 1
        return total / len(y), 0

    assert drawn(Driver("fit_line", np.arange(100_000), np.arange(100_000) % 7, fit=by_loop))


def test_a_function_that_changes_its_input_does_not_move_the_points():
    def centres_in_place(x, y):
        x -= x.mean()
        y -= y.mean()
        return 0, x @ y / (x @ x)

    assert (
        Driver("drag_points", fit=centres_in_place)["intercept α"][0] == Driver("drag_points")["intercept α"]
    )


@pytest.mark.parametrize("name", LINES)
@pytest.mark.parametrize(
    ("x", "y", "words"),
    [
        ([1, 2, 3], None, "y is missing"),
        ([1, 2, 3], [1, 2], "equally long"),
        ([], [], "from 2 to"),
        (np.arange(100_001), np.arange(100_001), "from 2 to"),
        ([[1], [2]], [1, 2], r"shape \(2, 1\)"),
        (["a", "b"], [1, 2], "numbers only"),
        ([1, 2], [1, np.nan], "y has missing"),
        ([1, 1e200], [1, 2], "other units"),
        (unwritten, None, "fit=your_function"),
    ],
)
def test_unusable_points_are_refused_with_the_cause(name, x, y, words):
    with pytest.raises(ValueError, match=words):
        Driver(name, x, y)


@pytest.mark.parametrize("name", LINES)
@pytest.mark.parametrize(("x_unit", "x_offset", "y_unit"), [(1, 1.7e9, 1), (1e-12, 0, 1e12), (1e6, 0, 1e-15)])
def test_the_fit_does_not_depend_on_units(name, x_unit, x_offset, y_unit):
    driver = Driver(name, x_offset + x_unit * np.arange(5), y_unit * np.array([1, 3, 2, 5, 4]))
    column = 1 if name == "fit_line" else None
    assert driver.number("slope β", column) == pytest.approx(0.8 * y_unit / x_unit, rel=0.01, abs=0)
    assert driver.number("R²", column) == 0.64
    assert collisions(driver.picture) == cut_off(driver.picture) == []


@pytest.mark.parametrize("name", LINES)
@pytest.mark.parametrize(
    ("x", "y", "words"),
    [([0.1] * 3, [1, 2, 3], "x are equal"), ([1, 2, 3], [0.1] * 3, "y are equal"), ([0, 0], [0, 0], "equal")],
)
def test_points_that_do_not_vary_are_explained(name, x, y, words):
    assert words in Driver(name, x, y).caption


@pytest.mark.parametrize("name", [*LINES, "simulate"])
@pytest.mark.parametrize("line", [(1e7, 1), (-1e50, 0), (0, 0)])
def test_a_wrong_line_is_either_drawn_or_said_to_be_outside(name, line):
    driver = Driver(name, fit=lambda x, y: line)
    (marks,) = driver.picture.iter("svg")
    in_view = any("dotted" in mark.get("class", "") for mark in marks.iter())
    assert in_view != (driver.notice == "Outside the picture: your function's line.")


def test_the_best_line_can_be_reached_when_the_points_are_nearly_on_it():
    x, y = [1, 2, 3, 4, 5, 6], [2.1, 3.9, 6.2, 7.8, 10.1, 12.2]
    line = Driver("fit_line", x, y).set({"Slope": 2})
    assert "down to 0.2%" in line.caption
    assert "within 0.5%" in line.drag("slope", 4.5, np.mean(y) + 2.02).caption


@pytest.mark.parametrize("seed", range(5))
def test_some_slope_of_the_slider_is_the_best(seed):
    x, shocks = np.random.default_rng(seed).normal(size=(2, 8))
    line = Driver("fit_line", x, np.pi * x + 10.0**-seed * shocks)
    line.controls["Slope"].move(np.polyfit(x, np.pi * x + 10.0**-seed * shocks, 1)[0])
    assert "within 0.5%" in line.caption


def test_the_points_that_are_drawn_show_a_whole_cycle_and_an_outlier():
    y = np.tile([0.0, 1], 400)
    y[333] = 9
    (plot,) = Driver("fit_line", np.arange(800), y).explorer.scene.plots
    (dots,) = (mark.points for mark in plot.marks if mark.style.startswith("blue"))
    assert (len(dots), dots[:, 1].max()) == (400, 9)
    assert np.mean(dots[:, 1] == 1) == pytest.approx(0.5, abs=0.06)


@pytest.mark.parametrize("name", LINES)
@pytest.mark.parametrize(
    ("x", "axis"),
    [
        (pd.Series(pd.date_range("2024-01-01", periods=4)), "days since 2024-01-01"),
        (pd.date_range("2024-01-01", periods=4, tz="UTC"), "days since 2024-01-01"),
        ([date(2024, 1, day) for day in (1, 2, 3, 4)], "days since 2024-01-01"),
        (pd.date_range("2024-01-01 09:30", periods=4, freq="h"), "hours since 2024-01-01 09:30"),
        (np.arange(4).astype("timedelta64[D]"), "days"),
    ],
)
def test_dates_are_counted_from_the_first(name, x, axis):
    driver, column = Driver(name, x, [1, 3, 5, 7]), 1 if name == "fit_line" else None
    assert (driver.number("intercept α", column), driver.number("slope β", column)) == (1, 2)
    assert f"x ({axis})" in driver.picture.itertext()


def test_many_points_are_all_fitted_but_not_all_drawn():
    x = np.linspace(0, 1, 100_000)
    driver = Driver("fit_line", x, x**2)
    assert driver["R²"][1] in ("0.937", "0.938")
    assert len("".join(driver.parts)) < 50_000
