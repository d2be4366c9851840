"""What must hold for each exercise of the course."""

import importlib
import re
from functools import cache

import pytest

from course import check
from course.checking import catalog
from course.checking.answer import LocalAnswer
from course.checking.function import FunctionExercise
from course.checking.value import ValueExercise
from tests import masters

EXERCISES = [exercise for lesson in masters.LESSONS for exercise in catalog.exercises(lesson)]
FUNCTIONS = [exercise for exercise in EXERCISES if isinstance(exercise, FunctionExercise)]
MISTAKES = [(e, m) for e in EXERCISES if isinstance(e, FunctionExercise | ValueExercise) for m in e.mistakes]
SEEDS = [pytest.param(range(5), id="few"), pytest.param(range(5, 200), id="many", marks=pytest.mark.slow)]

models = cache(masters.models)


def each(exercises):
    return pytest.mark.parametrize("exercise", exercises, ids=lambda e: f"{e.lesson}:{e.name}")


def other_answers(exercise):
    module = exercise.lesson[3:].replace("-", "_")
    return importlib.import_module(f"tests.exercises.answers.{module}")


@each(EXERCISES)
@pytest.mark.parametrize("seeds", SEEDS)
def test_the_model_and_a_differently_written_answer_pass_on_every_seed(exercise, seeds):
    """A new exercise needs no entry in answers/: its reference is already unlike its model solution."""
    answers = [models(exercise.lesson)[exercise.name]]
    if hasattr(other_answers(exercise), exercise.name):
        answers.append(getattr(other_answers(exercise), exercise.name))
    for seed in seeds[:1] if isinstance(exercise, ValueExercise) else seeds:
        for answer in answers:
            verdict = exercise.decide(LocalAnswer(answer), secret=str(seed))
            assert verdict.passed and not verdict.leans_on, f"seed {seed}: {verdict.message}"


@each(EXERCISES)
def test_the_released_stub_is_not_attempted(exercise):
    stubs = masters.run(*masters.answer_sources(exercise.lesson, "release").values())
    assert check(exercise.name, stubs[exercise.name]).state == "not_attempted"


@pytest.mark.parametrize(
    ("exercise", "mistake"), MISTAKES, ids=[f"{e.lesson}:{e.name}:{m.name}" for e, m in MISTAKES]
)
def test_a_known_mistake_fails_under_its_own_name(exercise, mistake):
    class Innocent(LocalAnswer):
        """A declared mistake lives beside the reference and may use any shortcut."""

        def uses(self, stop_at):
            return frozenset()

    wrong = mistake.implementation if isinstance(exercise, FunctionExercise) else mistake.value
    verdict = exercise.judge(Innocent(wrong))
    assert (verdict.state, verdict.mistake) == ("failed", mistake.name), verdict.message
    assert mistake.sentence in verdict.message


@each(FUNCTIONS)
def test_a_known_mistake_does_not_claim_to_know_the_code(exercise):
    """Only its results were compared, and other code can give the same ones."""
    assert [m.sentence for m in exercise.mistakes if re.search(r"\bYou |\bbut you ", m.sentence)] == []


@each(FUNCTIONS)
def test_a_function_has_two_known_mistakes_and_hints_in_steps(exercise):
    assert len({mistake.name for mistake in exercise.mistakes}) == len(exercise.mistakes) >= 2
    assert len(exercise.hints) >= 2


@each(FUNCTIONS)
def test_handing_in_the_reference_earns_nothing(exercise):
    def borrowed(*arguments):
        return exercise.reference(*arguments)

    for answer in (exercise, exercise.reference, borrowed):
        assert check(exercise.name, answer).mistake == "calls_the_reference"
