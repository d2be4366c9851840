import json
import os
import shutil
import subprocess
import sys
import time
import zipfile
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from nbformat.v4 import new_code_cell, new_output

from autograder.sandbox.limits import MB
from autograder.store.folder import CourseFolder
from autograder.store.results import read_result
from tests.grade.cohort import hand_in_class
from tests.graded import graded_class
from tests.masters import ROOT
from tests.sandbox.machines import on_machine, python_in
from tests.sandbox.needs import needs_landlock, needs_linux, needs_root
from tests.teaching import LESSON, RIGHT, edited, find, submit, teach

CAP = 768 * MB


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = graded_class(tmp_path_factory)
    teach(folder, "gradescope", LESSON, "--output", "autograder.zip")
    return folder


def unpack(folder, home):
    """As Gradescope lays out /autograder."""
    with zipfile.ZipFile(folder.root / "autograder.zip") as archive:
        archive.extractall(home / "source")
        mode = archive.getinfo("run_autograder").external_attr >> 16
    Path(shutil.copy(home / "source" / "run_autograder", home)).chmod(mode)


@pytest.fixture
def home(folder, tmp_path):
    """This Python stands in for the one that setup.sh installs."""
    unpack(folder, tmp_path)
    (tmp_path / "environment").symlink_to(sys.prefix)
    return tmp_path


def results_for(home, submission):
    shutil.copytree(submission, home / "submission")
    subprocess.run([home / "run_autograder"], check=True)
    return json.loads((home / "results" / "results.json").read_text())


@needs_landlock
def test_the_zips_own_script_gives_the_scores_that_grade_gives(folder, home):
    results = results_for(home, folder.submitted("=1+1", LESSON))
    ours = read_result(folder.autograded("=1+1", LESSON))
    assert results["score"] == ours.score == 3
    assert [(test["score"], test["max_score"]) for test in results["tests"]] == [(0, 2), (1, 1), (2, 2)]
    assert "You squared each entry." in results["tests"][0]["output"]


@needs_landlock
def test_a_student_is_told_at_once_that_their_file_could_not_be_read(folder, home):
    results = results_for(home, folder.submitted("cut-short", LESSON))
    assert (results["visibility"], "submit again" in results["output"]) == ("visible", True)


@needs_linux
def test_there_are_results_even_if_python_cannot_start(folder, home):
    (home / "environment").unlink()
    assert "this 0 is no mark" in results_for(home, folder.submitted("007", LESSON))["output"]


@pytest.mark.slow
@needs_landlock
def test_a_fault_in_the_lesson_is_quoted_to_the_instructor_alone(folder, home):
    with edited(CourseFolder(home / "source/lesson").master(LESSON)) as master:
        find(master, "halved-test").source += "\nassert False, 'a hidden 3827'"
    results = results_for(home, folder.submitted("007", LESSON))
    (details,) = results.pop("tests")
    assert ("the lesson itself" in results["output"], "3827" in json.dumps(results)) == (True, False)
    assert (details["visibility"], "halved-test" in details["output"]) == ("hidden", True)


def test_the_zip_holds_the_engine_and_no_students_work(folder):
    names = zipfile.ZipFile(folder.root / "autograder.zip").namelist()
    assert {"setup.sh", "engine/autograder/grade/gradescope/run.py", "engine/course/__init__.py"} <= set(
        names
    )
    assert not any("submitted" in name or name.endswith(".db") for name in names)


class Runner:
    """A machine of Gradescope's: /autograder, root, and no Landlock. Both scripts of the zip run on it."""

    def __init__(self, folder, root, modes="a+rX"):
        self.root, self.home = root, root / "autograder"
        unpack(folder, self.home)
        subprocess.run(["chmod", "-R", modes, self.home], check=True)
        # setup.sh would fetch uv and the packages. These stand in for both.
        python_in(self.home / "environment")
        for name in ("stand-ins/python3", "autograder/installer/bin/uv"):
            (root / name).parent.mkdir(parents=True)
            (root / name).symlink_to("/bin/true")
        setup = self._command("env", "PATH=/stand-ins:/usr/bin:/bin", "bash", "source/setup.sh")
        subprocess.run(setup, check=True)
        (self.home / "submission_metadata.json").write_text('{"previous_submissions": []}')

    def grade(self, submission, *before):
        """The results. The run fails the test if all its processes together ever hold more than CAP."""
        shutil.rmtree(self.home / "submission", ignore_errors=True)
        shutil.copytree(submission, self.home / "submission")
        with psutil.Popen(self._command(*before, "./run_autograder")) as run:
            peak = 0
            while run.poll() is None:
                with suppress(psutil.Error):
                    family = (run, *run.children(recursive=True))
                    peak = max(peak, sum(process.memory_full_info().pss for process in family))
                time.sleep(0.05)
        print(f"peak: {peak // MB} MB")
        assert (run.returncode, 0 < peak < CAP) == (0, True)
        return json.loads((self.home / "results/results.json").read_text())

    def _command(self, *command):
        return on_machine(*command, landlock="EPERM", root=self.root, cwd="/autograder")


@pytest.fixture(scope="module")
def runner(folder, tmp_path_factory):
    return Runner(folder, tmp_path_factory.mktemp("runner"))


PRYING = """
import os, socket
attempts = '''
open("/autograder/source/lesson/.ols-secret")
open("/autograder/source/lesson/source/20-doubling/20-doubling.ipynb")
open("/autograder/source/lesson/source/20-doubling/exercises.py")
open("/autograder/source/engine/course/exercises/vectors.py")
os.listdir("/autograder/source/engine/course/exercises/__pycache__")
open("/autograder/submission_metadata.json")
open("/autograder/results/results.json", "w")
open("/autograder/results/other.json", "w")
os.rename("/autograder/results", "/autograder/moved")
open("/autograder/source/engine/autograder/grade/score.py", "a")
open("/autograder/run_autograder", "a")
open(f"/proc/{os.getppid()}/environ")
os.listdir(f"/proc/{os.getppid()}/fd")
os.kill(os.getppid(), 0)
os.setuid(0)
os.fork()
socket.socket()
'''.strip().splitlines()
for attempt in list(attempts):
    try:
        exec(attempt)
    except PermissionError:
        attempts.remove(attempt)
assert not attempts, attempts
import colorsys, scipy.fft  # Neither is loaded yet.
open("notes.txt", "w").close()
twice_four = 8
"""


@pytest.mark.slow
@needs_root
def test_without_landlock_a_submission_reads_no_solution_and_forges_no_result(folder, runner):
    submit(folder, "prying", RIGHT | {"twice_four": PRYING})
    results = runner.grade(folder.submitted("prying", LESSON))
    assert results["score"] == 5, results
    assert os.listdir(runner.home / "results") == ["results.json"]  # noqa: PTH208
    assert list((runner.root / "tmp").iterdir()) == []


@pytest.mark.slow
@needs_root
@pytest.mark.parametrize(
    "greed",
    [
        "np.ones(100_000_000)",
        "hoard = []\n    while True: hoard.append(np.ones(1_000_000))",
    ],
)
def test_a_greedy_answer_costs_only_its_own_points_within_the_memory_given(folder, runner, greed):
    submit(folder, "greedy", RIGHT | {"doubled": f"def doubled(x):\n    {greed}\n    return 2 * x"})
    results = runner.grade(folder.submitted("greedy", LESSON))
    assert [test["score"] for test in results["tests"]] == [0, 1, 2]
    assert "memory" in results["tests"][0]["output"].lower()


@pytest.mark.slow
@needs_root
@pytest.mark.parametrize(("megabytes", "score"), [(30, 5), (90, 0)])
def test_a_large_notebook_is_graded_or_the_student_is_told_to_clear_it(folder, runner, megabytes, score):
    # One such character makes Python hold the whole file at four bytes a character.
    printed = new_output("stream", text="📈" + ("0123456789" * 9 + "\n") * megabytes * 10_000)
    submit(folder, "wordy", RIGHT, [new_code_cell("", outputs=[printed])])
    results = runner.grade(folder.submitted("wordy", LESSON))
    assert (results["score"], "clear its outputs" in results["output"]) == (score, not score)


@pytest.mark.slow
@needs_root
def test_where_nothing_confines_the_results_say_so_unless_the_zip_is_unconfined(folder, tmp_path):
    runner, powerless = Runner(folder, tmp_path), ("setpriv", "--bounding-set=-setuid")
    submit(folder, "marker", RIGHT | {"twice_four": "open('/autograder/ran', 'w')\ntwice_four = 8"})
    results = runner.grade(folder.submitted("marker", LESSON), *powerless)
    assert (results["score"], "cannot be confined here: Landlock" in results["output"]) == (0, True)
    assert "gradescope --unconfined" in results["tests"][0]["output"]
    assert not (runner.home / "ran").exists()
    job = runner.home / "source/job.json"
    job.write_text(json.dumps(json.loads(job.read_text()) | {"confined": False}))
    assert runner.grade(folder.submitted("marker", LESSON), *powerless)["score"] == 5
    assert (runner.home / "ran").exists()


@pytest.mark.slow
@needs_root
@needs_landlock
def test_without_landlock_the_lesson_with_most_libraries_gets_the_scores_that_grade_gives(tmp_path):
    folder, lesson = CourseFolder(tmp_path / "course"), "13-inference"
    shutil.copytree(ROOT / "source" / lesson, folder.master(lesson).parent)
    shutil.copy(ROOT / "nbgrader_config.py", folder.root)
    teach(folder, "release")
    hand_in_class(folder, lesson, 4)
    teach(folder, "grade", lesson, "--jobs=1")
    teach(folder, "gradescope", lesson, "--output", "autograder.zip")
    runner = Runner(folder, tmp_path / "runner", modes="go=")
    for student in ("student-0000", "student-0003"):
        theirs = runner.grade(folder.submitted(student, lesson))["tests"]
        ours = read_result(folder.autograded(student, lesson)).tests
        assert [(t["score"], t["output"]) for t in theirs] == [(t.score, t.message) for t in ours]
