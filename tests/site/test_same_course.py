"""Each lesson in Pyodide, through a built site's own kernel, beside this computer's Python."""

import re
from pathlib import Path

import pytest

from tests import masters
from tests.site.kernels import in_pyodide
from tests.site.verdicts import verdicts

pytestmark = pytest.mark.slow

MANUAL = (masters.ROOT / "docs/browser.md").read_text("utf-8")
VERDICTS = Path(__file__).with_name("verdicts.py").read_text("utf-8")
# A wrong answer's rounding noise, such as 5.9e-16, is another on each processor.
NUMBER = re.compile(r"\s*-?\d[\d.]*(e[-+]\d+)?\*?\s*")


def said_to_be_untried(lesson):
    """The manual's row for a lesson: its exercises, and its other cells."""
    row = re.search(rf"^\| {lesson[:2]} \|(.*)\|(.*)\|$", MANUAL, re.MULTILINE)
    return [set(re.findall(r"`(.+?)`", column)) for column in row.groups()]


def without_numbers(told):
    return {name: (state, mistake, NUMBER.sub("#", text)) for name, (state, mistake, text) in told.items()}


@pytest.mark.parametrize("lesson", masters.LESSONS)
def test_every_cell_runs_and_every_verdict_is_the_same_but_for_those_that_the_manual_names(
    whole_site, lesson
):
    cells = {name: c["source"] for name, c in masters.cells(lesson).items() if c["cell_type"] == "code"}
    models = [cells["setup"], *masters.answer_sources(lesson).values()]
    judge = f"{VERDICTS}\ndisplay({{'application/json': verdicts({lesson!r}, {models!r})}}, raw=True)"
    *runs, judged = in_pyodide(whole_site.folder, [*cells.values(), judge])
    assert not judged.error
    ran, there = dict(zip(cells, runs, strict=True)), judged.shown["application/json"]

    exercises, others = said_to_be_untried(lesson) if whole_site.missing else (set(), set())
    errors = {name: each.error for name, each in ran.items() if each.error}
    assert errors.keys() == others, errors
    assert all(re.match(r"NameError|\w+: This cell needs", error) for error in errors.values()), errors
    assert {name for name, told in there.items() if told is None} == exercises
    for name, here in verdicts(lesson, models).items():
        if name not in exercises:
            assert without_numbers(there[name]) == without_numbers(here)
            assert ran[f"{name}-check"].shown["text/plain"] == "passed"
