"""`make wine`: the tests under Wine, and a learner and an instructor at Windows' commands.

With arguments, it only passes them to pytest under Wine.
"""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from tests.masters import ROOT
from tests.wine import machine

# What does not apply on Windows is marked so in the tests. These apply, and are left out here.
_LEFT_OUT = (
    # There is no browser for Windows here. trial.py drives the host's.
    *("browser", "reading", "site"),
    # They only compute, or sweep over the lessons.
    *("derivations", "diagrams", "exercises", "explorers", "lessons", "problems/test_families.py"),
    # They grade many notebooks, and an interpreter for each takes seconds to start under Wine.
    *("grade/test_damaged_notebooks.py", "grade/test_every_lesson.py", "grade/test_find.py"),
    *("grade/test_overlooked.py", "grade/test_plain_tests.py", "grade/test_remote.py"),
    *("grade/test_steps.py", "grade/test_submission.py", "copies/test_command.py"),
    *("test_random_terms.py", "test_teaching_guide.py", "test_term.py"),
    # trial.py runs the installed wheel.
    "test_installed_wheel.py",
)
_FIRST_HALF = ("checking", "grade", "quiz", "release", "store", "stored", "workspace")
_PATIENCE = 3600  # seconds; only a run that hangs waits this long


def main(arguments):
    with machine.running():
        if arguments:
            return subprocess.run(**_under_wine(*arguments), stdin=subprocess.DEVNULL).returncode
        runs = [
            _under_wine("-m", "not slow", *_ignoring(_LEFT_OUT), *(f"tests/{path}" for path in _FIRST_HALF)),
            _on_the_host("tests/wine/trial.py"),
            _under_wine("-m", "not slow", *_ignoring(_LEFT_OUT + _FIRST_HALF)),
        ]
        with ThreadPoolExecutor(2) as pool:
            return any(list(pool.map(_fails, runs)))


def _ignoring(paths):
    return [f"--ignore=tests/{path}" for path in paths]


def _under_wine(*arguments):
    return {
        "args": machine.command("python", "-m", "pytest", *arguments),
        "cwd": machine.CHECKOUT,
        "env": machine.environment() | {"PYTHONPATH": machine.on_windows(machine.CHECKOUT)},
    }


def _on_the_host(*arguments):
    return {"args": [sys.executable, "-m", "pytest", *arguments], "cwd": ROOT, "env": machine.environment()}


def _fails(run):
    """Its output is shown at its end, so that those of two runs do not mix."""
    done = subprocess.run(**run, input=b"", capture_output=True, timeout=_PATIENCE)
    print((done.stdout + done.stderr).decode(errors="replace"), flush=True)
    return done.returncode != 0


sys.exit(main(sys.argv[1:]))
