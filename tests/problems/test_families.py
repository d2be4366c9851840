"""Every family, now and to come, against a solution in lessons/ that sees only what a learner sees."""

import importlib
import re
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from autograder.pages.markup import markdown
from course import lessons
from course.explorers.frame.drawing import draw_panels
from course.problems.catalog import families
from course.problems.keys import LetterKey, NumbersKey
from tests.problems.shown import SOLVERS, values

for path in Path(__file__).with_name("lessons").glob("*.py"):
    importlib.import_module(f"tests.problems.lessons.{path.stem}")

every_family = pytest.mark.parametrize(
    "family", families().values(), ids=lambda f: f"{f.lesson[:2]}-{f.name}"
)


def what_is_asked(problem):
    """The same options in another order make no new version."""
    options = sorted(problem.key.options) if problem.options else []
    return problem.statement, *options, problem.picture and problem.picture.description


def assert_the_answer_is_right(family, problem):
    key, solved = problem.key, SOLVERS[family.name](problem)
    if isinstance(key, NumbersKey):
        assert np.shape(solved) == key.right.shape
        np.testing.assert_allclose(key.right, solved, rtol=1e-7, atol=1e-7)
    else:
        assert key.right == solved
    assert key.mark(key.typed(solved)).state == "right"


def assert_the_working_ends_in_the_answer(problem):
    key, ending = problem.key, problem.solution.rstrip("$.` ")
    assert ending.endswith(key.shown.strip("$`"))
    if isinstance(key, NumbersKey):
        assert key.mark(key.typed(values(ending)[-1])).state == "right"


def assert_each_mistake_is_named(problem):
    key = problem.key
    assert key.mistakes
    for mistake in key.mistakes:
        marking = key.mark(key.typed(mistake.value))
        assert (marking.state, marking.mistake) == ("wrong", mistake.name)
    if isinstance(key, LetterKey):
        assert len(set(key.options)) == len(key.options) == len(key.mistakes) + 1 >= 3


def assert_it_suits_paper(problem):
    if isinstance(key := problem.key, NumbersKey):
        assert key.right.size <= 9
        assert key.mark(key.typed(0 * key.right + 0.0)).state == "wrong" or not key.right.any()
        assert key.places is not None or not re.search(r"\{\d{4,}", key.shown)


def assert_it_is_well_written(problem):
    texts = [problem.question, problem.solution, *(mistake.sentence for mistake in problem.key.mistakes)]
    for text in texts:
        assert not re.search(
            r"\bnan\b|\binf\b|np\.float|\d\.\d{7}|(?<![\d.])-0(?![.\d])|[-+] -\d|\d\.0\b", text
        ), text
        assert "$" not in markdown(text), text  # A formula that cannot be typeset keeps its dollar signs.
    if problem.picture:
        assert not draw_panels(problem.picture.plots).notice


def assert_sound(family, seeds):
    for seed in seeds:
        problem = family.version(seed)
        try:
            assert_the_answer_is_right(family, problem)
            assert_the_working_ends_in_the_answer(problem)
            assert_each_mistake_is_named(problem)
            assert_it_suits_paper(problem)
            assert_it_is_well_written(problem)
        except AssertionError as error:
            error.add_note(f"Seed {seed}:\n{problem.question}\n{problem.solution}")
            raise


@every_family
def test_a_few_versions_are_sound(family):
    assert_sound(family, range(3))
    assert what_is_asked(family.version("again")) == what_is_asked(family.version("again"))


@pytest.mark.slow
@every_family
def test_200_versions_are_sound(family):
    assert_sound(family, range(200))


@pytest.mark.slow
@every_family
def test_there_are_200_versions_and_no_answer_worth_guessing(family):
    answers = {}
    for seed in range(1000):
        problem = family.version(seed)
        answers[what_is_asked(problem)] = problem.key.typed(problem.key.right)
        if len(answers) == 200:
            break
    assert len(answers) == 200
    assert max(Counter(answers.values()).values()) <= 90


def test_each_family_has_a_name_of_its_own_and_a_lesson():
    modules = Path(importlib.import_module("course.problems.lessons").__path__[0]).glob("*.py")
    declared = sum(path.read_text(encoding="utf-8").count("@families.add(") for path in modules)
    assert declared == len(families()) == len(SOLVERS)
    assert {family.lesson for family in families().values()} <= {
        p.stem for p in lessons.notebooks(lessons.released())
    }
