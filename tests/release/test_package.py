"""A hand-out holds the references of its own lessons, and needs no others."""

import ast
import os
import subprocess
import sys
import zipfile

import pytest

from autograder.release.bundle import TOP, bundle
from autograder.release.package import course_files
from autograder.store.folder import CourseFolder
from course.checking import catalog
from tests.masters import LESSONS, ROOT, answer_sources, cells

CHECKOUT = CourseFolder(ROOT)


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_takes_along_no_other_declaration_and_no_later_reference(lesson):
    files = course_files(CHECKOUT, [lesson])
    modules = [text.decode() for path, text in files.items() if path.parts[0] == "exercises"]
    (own,) = [text for text in modules if "Lesson(" in text]
    assert f'Lesson("{lesson}")' in own
    borrowed = [node for text in modules if text != own for node in ast.parse(text).body]
    functions = {node.name for node in borrowed if isinstance(node, ast.FunctionDef)}
    assert all(each.lesson < lesson for each in catalog.exercises() if each.name in functions)
    assert not any("lesson." in ast.unparse(node) for node in borrowed)
    assert any(path.parts[:2] == ("problems", "lessons") and path.stem != "__init__" for path in files)


def unpack(lessons, target, *, replacing):
    bundle(CHECKOUT, lessons, target / "out.zip")
    with zipfile.ZipFile(target / "out.zip") as archive:
        archive.extractall(target, [n for n in archive.namelist() if replacing or not (target / n).exists()])


def failing_models(target, lesson):
    answers = answer_sources(lesson)
    names = [each.name for each in catalog.exercises(lesson)]
    script = "\n".join(
        [
            cells(lesson)["setup"]["source"],
            *answers.values(),
            f"import course, os; assert course.__file__.startswith({str(target)!r})",
            f"print([name for name in {names} if not course.check(name, globals()[name])])",
        ]
    )
    done = subprocess.run(
        [sys.executable, "-c", script],
        cwd=target / TOP / lesson,
        env={**os.environ, "MPLBACKEND": "agg"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return ast.literal_eval(done.stdout.splitlines()[-1])


@pytest.mark.parametrize("replacing", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_a_later_zip_can_be_unpacked_over_an_earlier_one(tmp_path, replacing):
    """Lessons 10 and 12 borrow different parts of lesson 9's module."""
    unpack([LESSONS[10]], tmp_path, replacing=True)
    unpack([LESSONS[10], LESSONS[12]], tmp_path, replacing=replacing)
    assert failing_models(tmp_path, LESSONS[10]) == []


@pytest.mark.slow
@pytest.mark.parametrize("lesson", LESSONS)
def test_every_model_solution_passes_in_its_own_hand_out(tmp_path, lesson):
    unpack([lesson], tmp_path, replacing=True)
    assert failing_models(tmp_path, lesson) == []
