import os
import subprocess
import sys
import zipfile

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell
from packaging.requirements import Requirement

from autograder.release.bundle import STUDENT_PACKAGES
from tests.teaching import (
    LESSON,
    RIGHT,
    answered,
    as_colab_saves,
    colab_cell,
    exported,
    graded_class,
    small_course,
    teach,
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = graded_class(tmp_path_factory)
    teach(folder, "bundle", "20")
    with zipfile.ZipFile(folder.root / f"handout-{LESSON}.zip") as archive:
        archive.extractall(folder.root.parent)
    return folder


@pytest.fixture(scope="module")
def unpacked(folder):
    return folder.root.parent / "least-squares"


def test_the_bundle_holds_no_solution_hidden_test_or_secret(folder, unpacked):
    everything = b"".join(path.read_bytes() for path in unpacked.rglob("*") if path.is_file())
    for secret in ("2 * x  # model", "halved(7654)", "Lengths scale", folder.secret()):
        assert secret.encode() not in everything
    assert [path.name for path in unpacked.rglob("*.ipynb")] == [f"{LESSON}.ipynb"]


def test_check_works_beside_the_notebook_without_the_instructors_packages(unpacked):
    script = """
import sys
sys.modules.update(autograder=None, nbgrader=None, jupyterlab=None, nbformat=None)
import course
print(course.__file__, course.check("doubled", lambda x: x * x).mistake, course.check("twice_four", 8).state)
print(course.solution("dot"))
"""
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=unpacked / LESSON, env=environment, capture_output=True, text=True
    )
    assert f"{unpacked / LESSON / 'course' / '__init__.py'} squares deferred" in done.stdout, done.stderr
    assert done.returncode == 0, done.stderr
    assert "def dot" not in done.stdout


def test_the_guide_names_this_zip_and_what_to_install(unpacked):
    assert f"/content/handout-{LESSON}.zip" in colab_cell(unpacked / "START-HERE.html")
    lines = (unpacked / "requirements.txt").read_text().splitlines()
    assert {Requirement(line).name for line in lines} == STUDENT_PACKAGES


def test_the_guide_offers_the_classs_site_first_if_it_has_one(tmp_path):
    def guide():
        teach(folder, "bundle", "--output", "given.zip")
        page = zipfile.ZipFile(folder.root / "given.zip").read("least-squares/START-HERE.html")
        return BeautifulSoup(page, "html.parser")

    teach(folder := small_course(tmp_path), "release")
    assert "browser" not in guide().get_text()
    (folder.root / "course.toml").write_text("site = 'https://example.org/a?b=\"<c>'")
    assert guide().h2.get_text().startswith("In your browser")
    assert guide().select_one("ol a")["href"] == 'https://example.org/a?b="<c>'
    (folder.root / "course.toml").write_text("site = 'example.org'")
    assert "site must be an address" in teach(folder, "bundle", expect=1)


def test_an_unreleased_lesson_is_not_bundled(tmp_path):
    assert "has not been released" in teach(small_course(tmp_path), "bundle", LESSON, expect=1)


def test_a_notebook_saved_by_colab_with_the_guides_cell_is_graded_in_full(folder, unpacked):
    notebook = answered(unpacked / LESSON / f"{LESSON}.ipynb", RIGHT)
    notebook.cells.insert(0, new_code_cell(colab_cell(unpacked / "START-HERE.html")))
    folder.submitted("colab", LESSON).mkdir(parents=True)
    (folder.submitted("colab", LESSON) / "20_doubling.ipynb").write_text(as_colab_saves(notebook))
    teach(folder, "grade", LESSON)
    row = exported(folder)["colab"]
    assert (row["status"], float(row["score"])) == ("graded", 5)
