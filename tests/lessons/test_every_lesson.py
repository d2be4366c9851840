"""Each notebook has the shape of a lesson, and runs in a real kernel."""

import re
from itertools import pairwise

import nbformat
import pytest

from autograder.release.reading.kernel import kernel_for
from course.checking import catalog
from tests import masters

pytestmark = pytest.mark.parametrize("lesson", masters.LESSONS)


def results_of_the_checks(lesson, folder, scratch):
    """Run the whole notebook. A cell that raises fails the test, and so does one that warns."""
    notebook = nbformat.read(masters.ROOT / folder / lesson / f"{lesson}.ipynb", 4)
    with kernel_for(notebook, scratch, {}) as client:
        client.execute()
    outputs = [(cell.id, output) for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [(name, output.text) for name, output in outputs if output.get("name") == "stderr"] == []
    return {name.removesuffix("-check"): output.data for name, output in outputs if name.endswith("-check")}


def test_the_master_runs_clean_and_passes_every_check(lesson, tmp_path):
    results = results_of_the_checks(lesson, "source", tmp_path)
    shown = {name: data["text/plain"] for name, data in results.items()}
    assert shown == {exercise.name: "passed" for exercise in catalog.exercises(lesson)}


@pytest.mark.slow
def test_the_untouched_release_runs_clean_and_passes_none(lesson, tmp_path):
    results = results_of_the_checks(lesson, "release", tmp_path)
    assert len(results) == len(catalog.exercises(lesson))
    for data in results.values():
        assert data["text/plain"] == "0.0" and "not attempted" in data["text/html"]


def test_the_exercises_are_declared_in_the_order_of_the_notebook(lesson):
    assert list(masters.answer_sources(lesson)) == [exercise.name for exercise in catalog.exercises(lesson)]


def test_one_written_question_has_a_model_answer_and_a_guide_that_are_not_released(lesson):
    (name,) = [name for name in masters.cells(lesson) if re.fullmatch(r"written-.*(?<!-question)", name)]
    for heading in ("**Model answer.**", "**Marking guide.**"):
        assert heading in masters.cells(lesson)[name]["source"]
        assert heading not in masters.cells(lesson, "release")[name]["source"]


def test_it_links_to_the_lessons_before_and_after(lesson):
    place = masters.LESSONS.index(lesson)
    neighbours = [other for other in masters.LESSONS[max(place - 1, 0) : place + 2] if other != lesson]
    links = re.findall(r"\]\(\.\./([\w-]+)/\1\.ipynb\)", masters.cells(lesson)["navigation"]["source"])
    assert links == neighbours


def test_it_is_committed_without_outputs(lesson):
    assert not any(cell.get("outputs") for cell in masters.cells(lesson).values())


def test_it_has_the_parts_of_a_lesson_in_order(lesson):
    text = "\n".join(
        cell["source"] for cell in masters.cells(lesson).values() if cell["cell_type"] == "markdown"
    )
    parts = re.findall(r"^#{2,3} (Sitting \d+|Recap|Practice|Further reading|Written question)\b", text, re.M)
    sittings = [f"Sitting {number}" for number in range(1, len(parts) - 3)]
    assert sittings and parts == [*sittings, "Recap", "Practice", "Further reading", "Written question"]
    assert (
        text.startswith(f"# {int(lesson[:2])} · ") and "sitting" in masters.cells(lesson)["title"]["source"]
    )
    assert "<details>" in text[: text.index("## Sitting 2")]
    assert re.search(r'solution\("written-[\w-]+"\)', text)[0][10:-2] in masters.cells(lesson)


def test_each_exercise_has_a_statement_of_its_own(lesson):
    cells = list(masters.cells(lesson).values())
    above = {cell["id"]: before["source"] for before, cell in pairwise(cells)}
    for name in masters.answer_sources(lesson):
        assert above[name].startswith(f"#### Exercise · `{name}`")


def test_it_has_diagrams(lesson):
    assert sum(name.startswith("diagram-") for name in masters.cells(lesson)) >= 2


def test_the_set_up_cell_imports_only_numpy_and_the_course(lesson):
    imported = re.findall(r"^(?:import|from) (\w+)", masters.cells(lesson)["setup"]["source"], re.M)
    assert set(imported) <= {"numpy", "course"}
