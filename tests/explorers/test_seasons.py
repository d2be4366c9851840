"""Lesson 14's explorer."""

from pytest import approx

from tests.explorers.driving import Driver
from tests.lessons import runs


def test_each_term_gives_the_miss_that_the_lesson_prints():
    driver = Driver("term_by_term")
    printed = runs.results("14-real-data", "co2-models", "source")
    for term, line in zip(list(driver.controls)[:4], printed, strict=False):
        miss = float(line.partition("typical miss")[2].split()[0])
        assert driver.set({term: True}).number("typical miss (ppm)") == approx(miss, abs=0.006)
    assert "wander" in driver.caption


def test_showing_fewer_years_does_not_change_the_fit():
    driver = Driver("term_by_term").set({"Line: t": True})
    assert driver["R²"] == driver.set({"Show": "1985 to 1989"})["R²"]


def test_the_record_is_sent_again_only_for_other_years():
    driver = Driver("term_by_term")
    picture, whole = driver.explorer.picture, driver.explorer.picture.scenery
    driver.set({"Line: t": True, "First harmonic": True})
    assert picture.scenery == whole
    assert "blue" in whole
    assert "blue" not in "".join(picture.parts)
    driver.set({"Show": "1985 to 1989"})
    assert picture.scenery != whole
