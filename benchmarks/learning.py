"""What a learner waits for: the import line, a `check` cell, the start, and the small commands."""

import random
import shutil
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser

from benchmarks.table import Row, main
from course.checking import catalog
from course.checking.exercise import Exercise
from course.checking.function import FunctionExercise
from course.checking.value import ValueExercise
from course.workspace.filling import copy_missing, released_lessons
from course.workspace.folder import Workspace
from tests import masters
from tests.browser.lab import OLS_LEARN, PLAIN_LAB, Lab, chromium, serve, write_notebook
from tests.exercises.mutation import undeclared

IMPORT_LINE = "from course import check, explore, hint, solution, datasets"

# From the command that Ctrl+Enter gives until the output is laid out, on the page's own clock.
TIME_CELL = """async ([source, expected]) => {
    const cell = jupyterapp.shell.currentWidget.content.activeCell;
    cell.model.sharedModel.setSource(source);
    await new Promise(done => setTimeout(done, 40));
    const start = performance.now();
    await jupyterapp.commands.execute('notebook:run-cell');
    const shown = () => cell.outputArea.node.querySelector('.jp-OutputArea-output')?.innerText ?? '';
    while (!shown().includes(expected) && performance.now() - start < 5000)
        await new Promise(requestAnimationFrame);
    return [(performance.now() - start) / 1000, shown()];
}"""


class Timed(NamedTuple):
    name: str
    is_right: bool
    check: float
    one: float
    """The time of a cell holding `1`, beside it."""


def measure(quick: bool) -> list[Row]:
    repeats = 3 if quick else 5
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        workspace = Workspace(Path(scratch, "workspace"))
        for released in released_lessons().values():
            copy_missing(workspace, released)
        return [
            *_commands(workspace, repeats),
            _start(browser, Path(scratch), 1 if quick else 5),
            *_check_cells(browser, workspace, masters.LESSONS[:2] if quick else masters.LESSONS, repeats),
        ]


def _in_turns(repeats: int, *timers: Callable[[], float]) -> list[float]:
    """The median of each. They take turns, so that a busy moment slows all alike."""
    rounds = [[timer() for timer in timers] for _ in range(repeats)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def _commands(workspace: Workspace, repeats: int) -> Iterator[Row]:
    def timer(program: str, *arguments: str) -> Callable[[], float]:
        command = [shutil.which(program, path=sysconfig.get_path("scripts")) or program, *arguments]

        def run() -> float:
            start = time.perf_counter()
            subprocess.run(command, cwd=workspace.root, check=True, capture_output=True)
            return time.perf_counter() - start

        return run

    imports = (timer(sys.executable, "-c", line) for line in (IMPORT_LINE, "import numpy"))
    yield Row(f"`{IMPORT_LINE}`", "`import numpy`", *_in_turns(3 * repeats, *imports), target=1.5)
    teach, learn, peer = _in_turns(
        repeats, timer("ols-teach", "--help"), timer("ols-learn", "progress"), timer("nbgrader", "--help")
    )
    yield Row("`ols-teach --help`", "`nbgrader --help`", teach, peer, target=1 / 10)
    yield Row("`ols-learn progress`", "`nbgrader --help`", learn, peer, target=1 / 10)


def _start(browser: Browser, scratch: Path, repeats: int) -> Row:
    """Each start is a first one, in an empty folder and with an empty browser cache."""

    def to_page(command: list[str], content: str) -> float:
        root, start = Path(tempfile.mkdtemp(dir=scratch)), time.perf_counter()
        with serve(root, command) as server:
            lab = Lab(browser, server)
            lab.page.goto(server.url())
            lab.page.locator(content).first.wait_for()
            elapsed = time.perf_counter() - start
            lab.close()
        return elapsed

    times = _in_turns(
        repeats, lambda: to_page(OLS_LEARN, ".ols-go"), lambda: to_page(PLAIN_LAB, ".jp-LauncherCard")
    )
    return Row("`ols-learn` to an open page", "`jupyter lab`", *times, target=1.2)


def _check_cells(browser: Browser, workspace: Workspace, lessons: list[str], repeats: int) -> Iterator[Row]:
    write_notebook(workspace.root / "timing.ipynb", "")
    with serve(workspace.root, OLS_LEARN) as server:
        lab = Lab(browser, server).open("timing.ipynb")
        lab.cell(0)
        first = _first_check(lab, lessons[0], repeats)
        timed = [each for lesson in lessons for each in _time_lesson(lab, lesson, repeats)]
        lab.close()
    # One cell's time scatters by whole frames, so each check is set against the median of all of them.
    baseline = statistics.median(each.one for each in timed)
    right, wrong = ([each for each in timed if each.is_right is kind] for kind in (True, False))
    peer = "a cell holding `1`"
    for label, group, at_the_median, at_worst in (("right", right, 2, 2), ("wrong", wrong, 3, 40)):
        middle = statistics.median(each.check for each in group)
        slowest = max(group, key=lambda each: each.check)
        what = f"a `check` cell, the median of {len(group)} {label} answers"
        yield Row(what, peer, middle, baseline, at_the_median)
        yield Row(f"the slowest of them, `{slowest.name}`", peer, slowest.check, baseline, at_worst)
    functions = [each.check for each in wrong if isinstance(catalog.find(each.name), FunctionExercise)]
    what = f"the median of the {len(functions)} functions among them, a third with two slips, none declared"
    yield Row(what, peer, statistics.median(functions), baseline, 3)
    yield Row("a kernel's first `check` cell", peer, first, baseline, 2)


def _run(lab: Lab, source: str, expected: str = "") -> float:
    seconds, shown = lab.page.evaluate(TIME_CELL, [source, expected])
    if expected not in shown or "Traceback" in shown:
        raise RuntimeError(f"{source}\nshowed\n{shown}")
    return seconds


def _first_check(lab: Lab, lesson: str, repeats: int) -> float:
    name, answer = next(iter(masters.answer_sources(lesson).items()))

    def after_restart() -> float:
        lab.restart_kernel()
        _run(lab, f"{masters.cells(lesson)['setup']['source']}\n{answer}")
        return _run(lab, f'check("{name}", {name})', "✓")

    return _in_turns(repeats, after_restart)[0]


def _time_lesson(lab: Lab, lesson: str, repeats: int) -> Iterator[Timed]:
    right = masters.answer_sources(lesson)
    _run(lab, "\n".join([masters.cells(lesson)["setup"]["source"], *right.values()]))
    for number, exercise in enumerate(catalog.exercises(lesson)):
        name = exercise.name
        wrong = _wrong(exercise, right[name], slips=1 + (number % 3 == 0))
        for answer, mark in ((wrong, "✗"), (right[name], "✓")):
            _run(lab, answer)
            cells = ((f'check("{name}", {name})', mark), ("1", "1"))
            times = _in_turns(repeats, *(lambda cell=cell: _run(lab, *cell) for cell in cells))
            yield Timed(name, mark == "✓", *times)


def _wrong(exercise: Exercise, model: str, slips: int) -> str:
    """A function with undeclared slips, a known wrong value, or a derivation with a wrong last line."""
    name = exercise.name
    if isinstance(exercise, FunctionExercise):
        return random.Random(name).choice(undeclared(exercise, slips))
    if isinstance(exercise, ValueExercise):
        wrong = exercise.mistakes[0].value if exercise.mistakes else 123.5
        return f"from numpy import array\n{name} = {wrong!r}"
    steps = [line for line in masters.run(model)[name].splitlines() if line.partition("#")[0].strip()]
    steps[-1] = f"{steps[-1].partition('#')[0]} * 3 + 1"
    return f"{name} = {chr(10).join(steps)!r}"


if __name__ == "__main__":
    main(measure)
