"""The course's own derivations, as people write them: see written.txt."""

import re
from itertools import product
from pathlib import Path

import pytest

from course.checking.answer import LocalAnswer
from course.checking.catalog import find
from tests import masters

HEADED = re.compile(r"^== (\w+) (\w+)\n(.*?)(?=^== |\Z)", re.DOTALL | re.MULTILINE)
WRITTEN = HEADED.findall(Path(__file__).with_name("written.txt").read_text(encoding="utf-8"))


def those(keep):
    return [
        pytest.param(f"derive_{name}", outcome, steps, id=f"{name}-{outcome}-{i}")
        for i, (name, outcome, steps) in enumerate(WRITTEN)
        if keep(outcome)
    ]


def judge(name, steps, secret=None):
    exercise = find(name)
    return exercise.judge(LocalAnswer(f"\n{exercise.start}\n{steps}"), secret)


@pytest.mark.parametrize(("name", "outcome", "steps"), those(lambda outcome: outcome == "right"))
def test_a_right_derivation_passes_in_the_notebook_and_in_grading(name, outcome, steps):
    for secret in (None, "a secret"):
        verdict = judge(name, steps, secret)
        assert verdict.passed, verdict.message


@pytest.mark.parametrize(("name", "outcome", "steps"), those(lambda outcome: outcome == "padded"))
def test_a_padded_derivation_is_told_what_to_show(name, outcome, steps):
    verdict = judge(name, steps)
    assert verdict.mistake == "too_few_steps", verdict.message
    assert find(name).shows[0].wording in verdict.message


@pytest.mark.parametrize(
    ("name", "outcome", "steps"), those(lambda outcome: outcome not in ("right", "padded"))
)
def test_a_wrong_derivation_is_refused_in_any_notation(name, outcome, steps):
    verdict = judge(name, steps)
    assert "✗" in verdict.evidence if outcome == "wrong" else verdict.mistake == outcome, verdict.message


@pytest.mark.parametrize("name", sorted({f"derive_{name}" for name, _, _ in WRITTEN}))
def test_scaling_the_first_or_last_line_and_undoing_it_shows_nothing(name):
    exercise = find(name)
    model = masters.run(masters.answer_sources(exercise.lesson)[name])[name]
    last = list(filter(None, (line.partition("#")[0].strip() for line in model.splitlines())))[-1]
    ways = ("{0} * ({1}) / {0}", "(1 / {0}) * ({0} * ({1}))", "({0} + 1) * ({1}) - {0} * ({1})")
    for line, way, factor in product((exercise.start, last), ways, ("2", "(-2)", "3")):
        padding = " = ".join(way.format(factor, side) for side in line.split("="))
        assert not judge(name, f"{padding}\n{last}").passed, padding
