"""A student unpacks an instructor's lesson, and works on it in plain JupyterLab."""

import shutil

import pytest
from playwright.sync_api import expect

from autograder.release.bundle import TOP
from tests.browser.lab import Lab, serve
from tests.own_lesson import MODELS, own_course
from tests.teaching import LESSON, teach

SLIP = "def taxicab(x):\n    total = 0\n    for entry in x:\n        total = abs(entry)\n    return total"
ATTEMPTS = [
    ("taxicab", "def taxicab(x):\n    return sum(x)", "Entries of opposite sign cancelled."),
    ("taxicab", SLIP, "ine 4"),
    ("taxi_distance", MODELS["taxi_distance"], "the fault may lie in an earlier answer"),
    ("taxicab", MODELS["taxicab"], "taxicab is right"),
    ("above", MODELS["above"], "the verdict comes with your feedback"),
    ("by_hand", "by_hand = [1, 2]", "Answer with a single number."),
    ("by_hand", "by_hand = 5", "the verdict comes with your feedback"),
    ("steps", MODELS["steps"], "Every line follows."),
]


@pytest.mark.slow
def test_a_student_gets_verdicts_for_functions_and_the_form_of_the_rest(browser, tmp_path):
    folder = own_course(tmp_path / "course")
    teach(folder, "release")
    teach(folder, "bundle")
    shutil.unpack_archive(folder.root / f"handout-{LESSON}.zip", tmp_path)
    with serve(tmp_path / TOP) as server:
        lab = Lab(browser, server).open(f"{LESSON}/{LESSON}.ipynb")
        lab.run("setup")
        for name, answer, words in ATTEMPTS:
            lab.type(name, answer)
            lab.run(name)
            expect(lab.run(f"{name}-check")).to_contain_text(words)
        lab.type("pick", 'hint("taxicab")')
        expect(lab.run("pick")).to_contain_text("removes a sign")
        lab.close()
