"""Run `grade` in Docker or Podman, for a machine that cannot confine code itself."""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import autograder
import course
from autograder.errors import TeachError
from autograder.requirements import pinned
from autograder.sandbox.parent.choice import CAPABILITIES
from autograder.store.folder import CourseFolder
from course import lessons

IMAGE = "localhost/ols-course-grader"
_COURSE = "/grading/course"
_GRADER = ("python", "-P", "-m", "autograder")
_OUR_OWN_EXITS = (1, 2, 130)
_LOOK = """\
import json, os, sys
from autograder.sandbox.parent.choice import has_landlock
file = os.stat(sys.argv[1])
print(json.dumps([file.st_uid, file.st_gid, has_landlock()]))
"""


@dataclass(frozen=True)
class Inside:
    """How things look from within the container."""

    user: int
    """Who you are there. A rootless engine makes you root, and another leaves you your own number."""
    group: int
    has_landlock: bool


def grade_in_container(folder: CourseFolder, arguments: Sequence[str]) -> None:
    engine = _running_engine()
    _build(engine, folder)
    options, command = _launch(_look_inside(engine, folder), confined="--unconfined" not in arguments)
    terminal = ["--tty"] if sys.stderr.isatty() else []
    run = _run(engine, folder, [*options, *terminal], [*command, "grade", *arguments])
    if (status := subprocess.run(run).returncode) in _OUR_OWN_EXITS:
        raise SystemExit(status)  # The command inside has said why.
    if status:
        raise TeachError(f"{Path(engine).stem} could not run the grader (exit status {status}).")


def _running_engine() -> str:
    faults = []
    for engine in filter(None, map(shutil.which, ("podman", "docker"))):
        answer = subprocess.run([engine, "info"], capture_output=True, text=True, errors="replace")
        if answer.returncode == 0:
            return engine
        faults.append(f"\n  {Path(engine).stem}: {' '.join(answer.stderr.split())}")
    if not faults:
        raise TeachError("--container needs Docker or Podman, and neither is installed.")
    raise TeachError(f"--container needs Docker or Podman to be running, and none answers.{''.join(faults)}")


def _build(engine: str, folder: CourseFolder) -> None:
    """Only the first build needs the network: the engine keeps the layers that have not changed."""
    print("Preparing the container. The first time takes a few minutes.", file=sys.stderr)
    with tempfile.TemporaryDirectory() as context:
        for package in (course, autograder):
            copy = Path(context, "packages", package.__name__)
            shutil.copytree(package.__path__[0], copy, ignore=shutil.ignore_patterns("__pycache__"))
        for name, content in pinned(folder.root).items():
            (context / name).write_bytes(content)
        recipe = shutil.copy(lessons.home() / "Containerfile", context)
        python = f"PYTHON={sys.version_info.major}.{sys.version_info.minor}"
        command = [
            engine,
            "build",
            "--quiet",
            "--tag",
            IMAGE,
            "--build-arg",
            python,
            "--file",
            recipe,
            context,
        ]
        if subprocess.run(command, stdout=subprocess.DEVNULL).returncode:
            raise TeachError(f"{Path(engine).stem} could not build the image. Is it online?")


def _look_inside(engine: str, folder: CourseFolder) -> Inside:
    """Engines map users in many ways, so this asks who owns a file that we have just made."""
    with tempfile.NamedTemporaryFile(dir=folder.root, prefix=".ols-") as mine:
        run = _run(engine, folder, ["--cap-add=DAC_OVERRIDE"], ["python", "-Pc", _LOOK, Path(mine.name).name])
        answer = subprocess.run(run, stdout=subprocess.PIPE)
    if answer.returncode:
        raise TeachError(
            f"{Path(engine).stem} could not open the course folder. Is it shared with the engine?"
        )
    return Inside(*json.loads(answer.stdout))


def _launch(inside: Inside, *, confined: bool) -> tuple[list[str], list[str]]:
    """The engine's options and the command. Either way the grader writes your files as you."""
    if inside.has_landlock or not confined:
        return [f"--user={inside.user}:{inside.group}"], [*_GRADER]
    # An engine gives capabilities to root alone. setpriv carries them over to you.
    kept = ",".join(f"+{name}" for name in CAPABILITIES)
    you = [f"--reuid={inside.user}", f"--regid={inside.group}", "--clear-groups"]
    become = ["setpriv", *you, f"--inh-caps={kept}", f"--ambient-caps={kept}"] if inside.user else []
    return [f"--cap-add={name.upper()}" for name in CAPABILITIES], [*become, *_GRADER]


def _run(engine: str, folder: CourseFolder, options: Sequence[str], command: Sequence[str]) -> list[str]:
    return [
        *(engine, "run", "--rm", "--network=none", "--cap-drop=ALL", "--security-opt=no-new-privileges"),
        *("--security-opt=label=disable", f"--volume={folder.root}:{_COURSE}"),
        *(*options, IMAGE, *command),
    ]
