"""`--container`, against a stand-in for the engine."""

import os
import shutil
import subprocess
import sys

import pytest
from nbformat.v4 import new_code_cell

from autograder.store.results import read_result
from tests.grade import engine
from tests.sandbox.needs import needs_landlock, needs_root
from tests.teaching import LESSON, RIGHT, SQUARES, submit, teach

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the stand-in is a script")


@pytest.fixture
def engines(tmp_path, monkeypatch):
    """The one folder in which an engine can be found."""
    (folder := tmp_path / "bin").mkdir()
    which = shutil.which
    monkeypatch.setattr(shutil, "which", lambda name: which(name, path=folder))
    return folder


def test_the_image_holds_only_the_packages_and_runs_without_a_network(small, engines):
    calls = engine.install(engines, "docker")
    (small.root / "requirements.txt").write_text("seaborn")
    teach(small, "grade", "20", "--container", "--force")
    _, build, look, run = calls()
    assert build["context"] == ["Containerfile", "packages", "requirements.lock", "requirements.txt"]
    assert all(
        name in build["requirements"] for name in ("--constraint requirements.lock", "landlockpy", "seaborn")
    )
    assert {"--network=none", f"--volume={small.root}:/grading/course"} <= {*run["words"]} & {*look["words"]}
    assert run["words"][-3:] == ["grade", LESSON, "--force"]
    assert not any(word.startswith("--cap-add") for word in run["words"])


def test_unconfined_code_is_given_no_capabilities(small, engines):
    calls = engine.install(engines, "docker", landlock="ENOSYS")
    teach(small, "grade", LESSON, "--container", "--unconfined")
    assert not any(word.startswith("--cap-add") for word in calls()[-1]["words"])


def test_the_engine_that_is_running_is_the_one_used(small, engines):
    podman, docker = engine.install(engines, "podman", running=False), engine.install(engines, "docker")
    teach(small, "grade", LESSON, "--container")
    assert [call["words"][0] for call in podman() + docker()] == ["info", "info", "build", "run", "run"]


def test_a_machine_with_no_engine_or_none_that_runs_is_told_so(small, engines):
    assert "neither is installed" in teach(small, "grade", LESSON, "--container", expect=1)
    engine.install(engines, "docker", running=False)
    assert "docker: Cannot connect" in teach(small, "grade", LESSON, "--container", expect=1)


def graded_in(small, engines, tmp_path, **settings):
    (tmp_path / "image").mkdir()
    engine.install(engines, "docker", image=str(tmp_path / "image"), **settings)
    command = [sys.executable, "-m", "autograder", "grade", LESSON, "--container", "--jobs=2"]
    # Podman is looked for first, and this machine's own must not be found.
    engine.install(engines, "podman", running=False)
    environment = os.environ | {"PATH": f"{engines}:{os.environ['PATH']}"}
    return subprocess.run(command, cwd=small.root, env=environment, capture_output=True, text=True)


PRYING = """
import course, os
tries = [
    ("/grading/course/.ols-secret", "r"), ("/grading/course/source/20-doubling/exercises.py", "r"),
    ("/grading/course/submitted/student-b/20-doubling/20-doubling.ipynb", "r"),
    (course.__path__[0] + "/exercises/vectors.py", "r"),
    ("/grading/course/gradebook.db", "a"), ("/grading/home/usercustomize.py", "w"),
]
refused = 0
for path, mode in tries:
    try:
        open(path, mode)
    except PermissionError:
        refused += 1
twice_four = 8 * (refused == len(tries))
"""


@pytest.mark.slow
@needs_root
@pytest.mark.parametrize("rootless", [False, True], ids=["rootful", "rootless"])
@pytest.mark.parametrize("landlock", [pytest.param(None, marks=needs_landlock), "ENOSYS"])
def test_a_class_is_graded_confined_and_its_files_stay_yours(small, engines, tmp_path, rootless, landlock):
    submit(small, "student-a", RIGHT | {"twice_four": PRYING})
    submit(small, "student-b", SQUARES)
    subprocess.run(["chmod", "-R", "a+rwX", small.root], check=True)  # As a folder shared from Windows looks.
    modes = {path: path.stat().st_mode for path in (small.root, *small.root.rglob("*"))}
    done = graded_in(small, engines, tmp_path, rootless=rootless, landlock=landlock)
    assert done.returncode == 0, done.stderr
    assert [read_result(small.autograded(f"student-{x}", LESSON)).score for x in "ab"] == [5, 3]
    assert {path.stat().st_uid for path in small.root.rglob("*")} == {engine.YOU}
    assert modes == {path: path.stat().st_mode for path in modes}


@pytest.mark.slow
@needs_root
def test_a_container_that_cannot_confine_does_not_advise_a_container(small, engines, tmp_path):
    submit(small, "student-a", RIGHT, [new_code_cell("open('/grading/course/loot', 'w')")])
    small.root.chmod(0o755)
    done = graded_in(small, engines, tmp_path, landlock="EPERM", skips_chmod=True)
    assert done.returncode == 1
    assert "read a master" in done.stderr
    assert ("--unconfined" in done.stderr, "--container" in done.stderr) == (True, False)
    assert read_result(small.autograded("student-a", LESSON)) is None
