"""By whatever way a lesson goes out, none of its instructor's answers goes with it."""

import json
import shutil
import stat
import zipfile
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell
from nbgrader.apps.api import NbGraderAPI
from nbgrader.coursedir import CourseDirectory

from autograder.store.config_files import CONFIG_FILE, OWN_SETTINGS_FILE, load_config
from autograder.store.files import files_in, read_files
from autograder.store.folder import COURSE_ID, CourseFolder
from autograder.store.private import used_by_exercises, used_by_notebook
from course.checking import catalog
from course.checking.catalog import RECORDED_CHECKS
from tests.nbgrader_hooks.test_configuration import config_of_0_1_0
from tests.own_lesson import MODELS, own_course, secrets_in
from tests.platforms import needs_exchange
from tests.teaching import LESSON, exported, nbgrader, submit, teach, text_of

GIVEN = {f"{LESSON}.ipynb", "heights.txt", RECORDED_CHECKS}


@pytest.fixture(scope="module")
def first_release(tmp_path_factory):
    folder = own_course(tmp_path_factory.mktemp("own") / "course")
    return folder, teach(folder, "release")


@pytest.fixture
def folder(first_release, tmp_path, monkeypatch):
    monkeypatch.setattr(catalog, "_own", {})
    folder = CourseFolder(shutil.copytree(first_release[0].root, tmp_path / "course"))
    (folder.root / OWN_SETTINGS_FILE).write_text(f"c.Exchange.root = {str(tmp_path / 'exchange')!r}")
    return folder


def as_0_1_0_released_it(folder):
    released = folder.released(LESSON).parent
    (released / RECORDED_CHECKS).unlink()
    for name in ("exercises.py", "exercises.py~", "key.txt"):
        shutil.copy(folder.master(LESSON).with_name(name), released)
    return folder


def bundled(folder):
    teach(folder, "bundle", "--output", "out.zip")
    with zipfile.ZipFile(folder.root / "out.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def outbound(folder):
    return folder.root.parent / "exchange" / COURSE_ID / "outbound" / LESSON


def assert_keeps_the_secrets(given):
    files = {name: path.read_bytes() for name, path in files_in(given, hidden=True).items()}
    assert (set(files), secrets_in(files)) == (GIVEN, set())
    assert set(catalog.in_record(files[RECORDED_CHECKS])) == set(MODELS)


def formgrader(folder):
    config = load_config([str(folder.root)])
    return NbGraderAPI(CourseDirectory(config=config), config=config)


def test_the_search_for_secrets_finds_them_in_the_source(folder):
    assert len(secrets_in(read_files(folder.master(LESSON).parent))) == 15


def test_release_says_what_it_keeps_back_and_which_checks_give_no_verdict(first_release):
    assert "key.txt is left out: exercises.py uses it" in first_release[1]
    assert "only the form of above, by_hand, pick, steps." in first_release[1]


@pytest.mark.parametrize("is_old", [False, True])
def test_the_zip_holds_no_secret_and_no_reference_of_the_course(folder, is_old):
    before = read_files((as_0_1_0_released_it(folder) if is_old else folder).released(LESSON).parent)
    files = bundled(folder)
    assert secrets_in(files) == set()
    assert not any(folder.secret().encode() in content for content in files.values())
    assert [Path(name).name for name in files if "/course/exercises/" in name] == ["__init__.py"]
    assert {Path(name).name for name in files if Path(name).parent.name == LESSON} == GIVEN
    assert read_files(folder.released(LESSON).parent) == before


@needs_exchange
def test_our_exchange_replaces_what_an_earlier_version_put_there(folder):
    shutil.copytree(as_0_1_0_released_it(folder).released(LESSON).parent, outbound(folder))
    teach(folder, "release", "--exchange")
    assert_keeps_the_secrets(outbound(folder))
    assert_keeps_the_secrets(folder.released(LESSON).parent)


@needs_exchange
def test_formgraders_buttons_generate_and_release_no_secret(folder):
    api = formgrader(folder)
    for press in (api.generate_assignment, api.release_assignment):
        assert (result := press(LESSON))["success"], result
    assert_keeps_the_secrets(outbound(folder))


@needs_exchange
def test_formgrader_releases_a_record_of_what_an_earlier_version_left(folder):
    assert formgrader(as_0_1_0_released_it(folder)).release_assignment(LESSON)["success"]
    assert_keeps_the_secrets(outbound(folder))
    assert outbound(folder).stat().st_mode & stat.S_IXOTH


@needs_exchange
def test_an_earlier_release_that_cannot_be_recorded_does_not_go_out(folder):
    as_0_1_0_released_it(folder).released(LESSON).with_name("key.txt").unlink()
    assert "exercises.py, line" in teach(folder, "bundle", expect=1)
    assert not formgrader(folder).release_assignment(LESSON)["success"]
    assert not outbound(folder).exists()


@pytest.mark.slow
@needs_exchange
def test_nbgraders_own_command_keeps_them_under_the_configuration_of_0_1_0(folder):
    (as_0_1_0_released_it(folder).root / CONFIG_FILE).write_text(config_of_0_1_0())
    nbgrader(folder.root, "release_assignment", LESSON, f"--Exchange.root={folder.root.parent / 'exchange'}")
    assert_keeps_the_secrets(outbound(folder))


def test_a_damaged_record_is_not_bundled(folder):
    folder.released(LESSON).with_name(RECORDED_CHECKS).write_text("{")
    assert f"damaged or edited since it was made. Run `ols-teach release {LESSON}`" in teach(
        folder, "bundle", expect=1
    )


@pytest.mark.parametrize(("asked", "shown"), [([], "after_published"), (["--visibility=visible"], "visible")])
def test_gradescope_holds_the_verdicts_back_too_unless_asked(folder, asked, shown):
    teach(folder, "gradescope", LESSON, "--output", "out.zip", *asked)
    with zipfile.ZipFile(folder.root / "out.zip") as archive:
        assert json.loads(archive.read("job.json"))["visibility"] == shown


def test_the_verdicts_come_with_the_feedback_and_graded_code_finds_no_key(folder):
    look = "import os\nprint('found', *sorted(os.listdir()), 'only')"
    submit(folder, "right", MODELS)
    wrong = {
        "by_hand": "by_hand = 36912.25",
        "pick": 'pick = "a"',
        "above": MODELS["above"].replace("+", "-"),
    }
    submit(folder, "wrong", MODELS | wrong, [new_code_cell(look)])
    teach(folder, "grade", LESSON)
    assert {student: row["score"] for student, row in exported(folder).items()} == {
        "right": "6",
        "wrong": "3",
    }
    page = text_of(folder.feedback("wrong", LESSON))
    assert "You halved it." in page and "A private objection." in page
    assert "heights.txt" in page and "key.txt" not in page and "exercises.py~" not in page


@pytest.mark.parametrize(
    ("code", "prose", "private"),
    [
        ("from course import solution", "Work from solution import duty.", "solution.py deep/key.py key.csv"),
        ("import numpy, solution", "", ""),
        ("open('monkey.csv')", "", "solution.py deep/key.py key.csv"),
        ("", "Load `key.csv`.", "solution.py deep/key.py"),
    ],
)
def test_what_exercises_py_uses_is_private_unless_the_notebook_uses_it_too(code, prose, private):
    files = {
        Path("exercises.py"): b"import os; from solution import f\nlesson = Lesson('x')",
        Path("solution.py"): b"from deep.key import g",
        Path("deep/key.py"): b"g = open('key.csv')",
        Path("key.csv"): b"",
        Path("other.csv"): b"",
    }
    cells = [{"cell_type": "code", "source": code}, {"cell_type": "markdown", "source": prose}]
    found = used_by_exercises(files) - used_by_notebook({"cells": cells}, files)
    assert found == set(map(Path, private.split()))
