"""With each means of confinement broken on purpose, nothing of a student's runs."""

import errno
import os
import shutil
import socket
import subprocess
import sys

import pytest
from nbformat.v4 import new_code_cell

from autograder.sandbox.parent import probe
from autograder.sandbox.parent.choice import NotConfined
from autograder.sandbox.parent.process import SandboxError
from autograder.store.results import read_result
from course.secret import SECRET_FILE
from tests.masters import ROOT
from tests.sandbox.machines import on_machine, python_in
from tests.sandbox.needs import needs_landlock, needs_root
from tests.teaching import LESSON, RIGHT, SQUARES, submit

pytestmark = needs_landlock
slow = pytest.mark.slow

GRADE = [sys.executable, "-m", "autograder", "grade", LESSON, "--jobs=1"]
NBGRADER = [sys.executable, "-c", "import autograder.cli, nbgrader.apps.nbgraderapp as a; a.main()"]
FORMGRADER = f"""
import autograder, sys
from nbgrader.apps import NbGraderAPI
from traitlets.config.loader import PyFileConfigLoader
api = NbGraderAPI(config=PyFileConfigLoader("nbgrader_config.py").load_config())
outcome = api.autograde("{LESSON}", "student-a")
sys.exit(0 if outcome["success"] else outcome["log"])
"""

# Each of these is run by every Python that starts, as its sitecustomize.
NO_LANDLOCK_RULES = "import landlockpy; landlockpy.Ruleset.restrict = lambda self: None"
NO_SECCOMP = "import pyseccomp; pyseccomp.SyscallFilter.load = lambda self: None"
NO_CHANGE_OF_USER = "import os; os.setuid = lambda user: None"
ON_A_MAC = """
import types
from autograder.sandbox.child import confine, seatbelt
from autograder.sandbox.parent import choice
choice.sys = types.SimpleNamespace(platform="darwin")
"""
SEATBELT_DOES_NOTHING = f"{ON_A_MAC}seatbelt._apply = lambda rules: None"
SEATBELT_HOLDS = f"{ON_A_MAC}seatbelt.enter = lambda *folders: confine.Landlock(*folders).enter()"


@pytest.fixture
def ran(small):
    """Hands in work that leaves a trace by a file or by a socket, and tells whether it has."""
    trace = small.root / "trace"
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        cells = [
            f"open({str(trace)!r}, 'w')",
            f"import socket; socket.socket().connect({listener.getsockname()})",
        ]
        submit(small, "student-a", RIGHT, list(map(new_code_cell, cells)))

        def ran():
            try:
                listener.accept()[0].close()
            except BlockingIOError:
                return trace.exists()
            return True

        yield ran


def run(small, command, customised=""):
    (custom := small.root.parent / "custom").mkdir()
    (custom / "sitecustomize.py").write_text(customised)
    environment = os.environ | {"PYTHONPATH": str(custom)}
    return subprocess.run(command, cwd=small.root, env=environment, capture_output=True, text=True)


FILES = "a probe could read the secret, read a master, read the references, write beside the gradebook"


@pytest.mark.parametrize(
    ("command", "broken", "cause"),
    [
        pytest.param(GRADE, NO_LANDLOCK_RULES, f"{FILES}, remove its scratch folder.", id="Landlock"),
        pytest.param(GRADE, NO_SECCOMP, "start a process", id="seccomp", marks=slow),
        pytest.param(
            GRADE, SEATBELT_DOES_NOTHING, f"{FILES}, open a socket, start a", id="Seatbelt", marks=slow
        ),
        pytest.param(GRADE, ON_A_MAC, "the probe could not run", id="no Seatbelt", marks=slow),
        pytest.param([*NBGRADER, "autograde", LESSON], NO_LANDLOCK_RULES, FILES, id="nbgrader", marks=slow),
        pytest.param(
            [sys.executable, "-c", FORMGRADER], NO_LANDLOCK_RULES, FILES, id="Formgrader", marks=slow
        ),
        pytest.param(
            on_machine(*GRADE, landlock="ENOSYS"),
            NO_CHANGE_OF_USER,
            FILES,
            id="separate user",
            marks=[slow, needs_root],
        ),
        pytest.param(
            on_machine(*GRADE, landlock="EPERM"),
            NO_SECCOMP,
            "open a socket, start a process",
            id="seccomp with a separate user",
            marks=[slow, needs_root],
        ),
    ],
)
def test_a_broken_confinement_stops_the_run_before_any_students_code(small, ran, command, broken, cause):
    done = run(small, command, broken)
    assert (done.returncode, cause in done.stderr, "--unconfined" in done.stderr) == (1, True, True), (
        done.stderr
    )
    assert not ran()
    assert read_result(small.autograded("student-a", LESSON)) is None
    assert list(small.root.glob(".ols-probe*")) == []


@slow
def test_unconfined_grading_goes_ahead_where_asking_for_landlock_is_refused(small, ran):
    done = run(small, on_machine(*GRADE, "--unconfined", landlock="EPERM"))
    assert (done.returncode, ran()) == (0, True), done.stderr


@slow
def test_a_spawned_process_that_is_confined_passes_the_probe_and_grades(small, ran):
    done = run(small, GRADE, SEATBELT_HOLDS)
    assert (done.returncode, ran()) == (0, False), done.stderr
    assert read_result(small.autograded("student-a", LESSON)).score == 5


@slow
@needs_root
def test_as_root_without_landlock_the_advice_that_grade_gives_is_enough(small, tmp_path):
    root = tmp_path / "root"
    for name in ("course", "autograder"):
        shutil.copytree(ROOT / name, root / "packages" / name)
    python_in(root / "python", "/packages")
    submit(small, "student-a", SQUARES)
    small.root.chmod(0o755)

    def there(*command):
        machine = {"landlock": "ENOSYS", "root": root, "shared": {"/class": small.root}, "cwd": "/class"}
        return subprocess.run(on_machine(*command, **machine), capture_output=True, text=True)

    grade = ["/python/bin/python", *GRADE[1:]]
    advice = there(*grade).stderr.split("`")[1]
    assert (advice, small.root.stat().st_mode & 0o777) == (
        "chmod o= /class /packages/course/exercises",
        0o755,
    )
    there(*advice.split())
    (root / "packages").chmod(0o700)
    assert "could not read Python's libraries" in there(*grade).stderr
    (root / "packages").chmod(0o755)
    assert "1 graded" in there(*grade).stdout
    assert read_result(small.autograded("student-a", LESSON)).score == 3


def prove(sandbox, small):
    probe.prove_confinement(sandbox, small.root, small.master(LESSON))


def test_a_target_that_does_not_exist_proves_nothing(sandbox, small):
    prove(sandbox, small)
    (small.root / SECRET_FILE).unlink()
    with pytest.raises(NotConfined, match=r"could not run .*ols-secret"):
        prove(sandbox, small)


def test_a_probe_whose_process_does_not_start_proves_nothing(sandbox, small, monkeypatch):
    def start(_):
        raise SandboxError("no process")

    monkeypatch.setattr(sandbox, "start", start)
    with pytest.raises(NotConfined, match="could not run"):
        prove(sandbox, small)


def test_a_failure_that_is_no_refusal_proves_nothing(sandbox, small, monkeypatch):
    def unreachable(*arguments):
        return {
            a: (errno.ENETUNREACH, "unreachable") if a.port else e for a, e in failures(*arguments).items()
        }

    failures = probe._failures
    monkeypatch.setattr(probe, "_failures", unreachable)
    with pytest.raises(NotConfined, match="could not tell whether it can open a socket"):
        prove(sandbox, small)


@slow
def test_packages_in_a_users_own_site_serve_for_release_and_grading(small, tmp_path):
    """The Python under this virtual environment finds nothing but through PYTHONUSERBASE."""
    version = f"python{sys.version_info.major}.{sys.version_info.minor}"
    (own := tmp_path / "own/lib" / version).mkdir(parents=True)
    (own / "site-packages").symlink_to(f"{sys.prefix}/lib/{version}/site-packages")
    submit(small, "student-a", RIGHT | {"twice_four": "import scipy.fft\ntwice_four = 8"})
    environment = os.environ | {"PYTHONUSERBASE": str(tmp_path / "own")}
    for words in (["release"], ["grade", LESSON]):
        command = [sys._base_executable, "-m", "autograder", *words]
        subprocess.run(command, cwd=small.root, env=environment, check=True)
    assert read_result(small.autograded("student-a", LESSON)).score == 5
