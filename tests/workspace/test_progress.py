import errno
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from unittest.mock import Mock

import pytest

from course import check
from course.checking.verdict import Verdict
from course.cli import main
from course.workspace.overview import survey
from course.workspace.progress import KEPT_CHECKS, Check, add_check, checks_of, merge, record, was_attempted
from course.workspace.start_page import render
from tests.notebooks.lesson import solved
from tests.platforms import only_on_windows
from tests.workspace.installed import FIRST, edit, write

RIGHT = "def dot(x, y):\n    return sum(x[i] * y[i] for i in range(len(x)))"
WRONG = "def dot(x, y):\n    return 0"
CHECK = 'from course import check\ncheck("dot", dot)'


def mark(workspace, **answer):
    """The mark of `dot`, or of the answer that is given, once that is saved."""
    edit(workspace, FIRST, **answer)
    [name] = answer or ["dot"]
    return next(task.state for task in survey(workspace).lessons[0].tasks if task.name == name)


def test_a_mark_belongs_to_the_answer_as_it_stands(workspace, run):
    assert mark(workspace, dot=RIGHT) == "unchecked"
    run(RIGHT, CHECK)
    assert mark(workspace) == "done"
    assert mark(workspace, dot=WRONG) == "unchecked"
    run(WRONG, CHECK)
    assert mark(workspace) == "tried"
    assert mark(workspace, dot=RIGHT) == "done"
    assert mark(workspace, dot=f"# Pair, then add.\n\n{RIGHT.replace(' * ', '*')}") == "done"
    assert mark(workspace, dot="") == "open"


@pytest.mark.parametrize(
    "cells",
    [
        [RIGHT, CHECK],
        [WRONG, RIGHT.replace("dot", "mine"), CHECK.replace(", dot", ", mine")],
        [WRONG, f"{RIGHT}\n{CHECK}"],
        [WRONG, f"%%time\n{RIGHT}", CHECK],
        [WRONG, f"{RIGHT}\n1 / 0", CHECK],
    ],
    ids=["never run", "another function", "in the checking cell", "under a magic", "before an error"],
)
def test_other_code_that_passes_gives_the_answer_cell_no_tick(workspace, run, cells):
    run(*cells)
    assert checks_of(workspace, "dot")[0].passed
    assert mark(workspace, dot=WRONG) == "unchecked"


def test_an_edit_that_did_not_run_gets_no_tick_from_the_definition_before_it(workspace, run):
    broken = "def dot(x, y)\n    return 0"
    verdict = run(RIGHT, broken, CHECK).result
    assert verdict.passed
    assert "on an earlier `dot`" in verdict.message
    assert mark(workspace, dot=broken) == "unchecked"


@pytest.mark.parametrize(
    ("saved", "seconds_later", "is_told"),
    [(WRONG, 10, True), (WRONG, 0, False), (f"{RIGHT}  # done", 10, False)],
)
def test_a_verdict_says_when_the_answer_cell_was_edited_after_it_ran(
    workspace, run, saved, seconds_later, is_told
):
    run(RIGHT)
    edit(workspace, FIRST, dot=saved)
    os.utime(workspace.notebook(FIRST), (time.time() + seconds_later,) * 2)
    assert ("the answer cell holds other code" in run(CHECK).result.message) == is_told


def test_a_failing_experiment_leaves_the_answer_its_tick(workspace, run):
    run(RIGHT, CHECK, WRONG, CHECK)
    assert mark(workspace, dot=RIGHT) == "done"


def test_a_value_belongs_to_the_last_cell_that_gave_it(workspace, run):
    source = "by_hand = 5 + 6"
    run("by_hand = 11", source)
    record(Verdict("by_hand", "passed"), 11)
    assert mark(workspace, by_hand=source) == "done"


def test_an_untouched_answer_is_no_attempt(workspace):
    check("dot", ...)
    assert not was_attempted("dot")


def test_only_the_latest_versions_are_remembered(workspace):
    for number in range(KEPT_CHECKS + 5):
        add_check(workspace, "dot", f"dot = {number}", passed=False)
    answers = [each.answer for each in checks_of(workspace, "dot")]
    assert (len(answers), answers[0]) == (KEPT_CHECKS, f"dot = {KEPT_CHECKS + 4}")


def test_grading_records_nothing(workspace, monkeypatch):
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    record(Verdict("dot", "passed"), None)
    assert checks_of(workspace, "dot") == []


def test_outside_a_workspace_nothing_is_written(workspace, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    before = set(tmp_path.rglob("*"))
    record(Verdict("dot", "failed"), None)
    assert was_attempted("dot")
    assert set(tmp_path.rglob("*")) == before


def test_a_folder_that_cannot_be_written_does_not_break_check(workspace):
    workspace.progress("dot").parent.write_text("a file in the way stops even root")
    verdict = check("dot", lambda x, y: sum(x * y))
    assert verdict.passed and "This check was not recorded" in verdict.message
    assert was_attempted("dot")


@only_on_windows("is a file that is open safe from being replaced")
def test_a_check_says_so_when_another_program_holds_its_record(workspace):
    add_check(workspace, "dot", WRONG, passed=False)
    with workspace.progress("dot").open("rb"):
        assert "dot.json: it is open in another program" in check("dot", lambda x, y: sum(x * y)).message


def test_a_record_that_will_not_open_is_not_written_over(workspace, monkeypatch):
    add_check(workspace, "dot", WRONG, passed=False)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "read_bytes", Mock(side_effect=OSError(errno.EIO, "Input/output error")))
        assert "not recorded. Input/output error." in record(Verdict("dot", "passed"), None).message
        with pytest.raises(OSError, match="Input/output"):
            merge(workspace, "dot", [Check(RIGHT, True, 0.0)])
    assert [each.answer for each in checks_of(workspace, "dot")] == [WRONG]


@pytest.mark.parametrize(
    "content",
    ["", "{", "[]", "null", '{"format": 1, "passed": true, "time": null}', '{"format": 2, "checks": 3}'],
)
def test_a_damaged_record_counts_as_none_until_the_next_check(workspace, content):
    add_check(workspace, "dot", WRONG, passed=False)
    workspace.progress("dot").write_text(content)
    assert checks_of(workspace, "dot") == []
    add_check(workspace, "dot", RIGHT, passed=True)
    assert mark(workspace, dot=RIGHT) == "done"


@pytest.mark.parametrize("command", [[], ["update"]], ids=["opening", "updating"])
def test_a_tick_in_format_1_is_tied_to_the_answer_that_stands(workspace, monkeypatch, command):
    monkeypatch.setattr("course.workspace.server.run_lab", lambda *_, **__: None)
    for name in ("dot", "norm"):
        write(workspace.progress(name), {"format": 1, "passed": True, "time": 5})
    assert mark(workspace, dot=RIGHT) == "done"
    assert main(command) == 0
    assert json.loads(workspace.progress("dot").read_bytes()) == {
        "format": 2,
        "checks": [{"answer": RIGHT, "passed": True, "time": 5, "deferred": False}],
    }
    assert (mark(workspace), mark(workspace, dot=WRONG)) == ("done", "unchecked")
    assert mark(workspace, norm="norm = 1") == "unchecked"


def files(workspace):
    return {path: path.read_bytes() for path in workspace.root.rglob("*") if path.is_file()}


def test_progress_in_a_newer_format_is_refused_and_nothing_is_written(workspace, run, capsys):
    write(workspace.progress("dot"), {"format": 3, "passed": True})
    edit(workspace, FIRST, setup="damaged")
    before = files(workspace)
    assert [main(command) for command in ([], ["progress"], ["update"])] == [1, 1, 1]
    assert capsys.readouterr().err.count("is in format 3, and this version of the course reads") == 3
    assert "is in format 3" in render(workspace)
    verdict = run(RIGHT, CHECK).result
    assert verdict.passed
    assert "not recorded" in verdict.message
    assert files(workspace) == before


def test_a_notebook_in_a_newer_format_is_not_replaced_even_by_its_checkpoint(workspace, capsys):
    write(workspace.notebook(FIRST), solved() | {"nbformat": 5})
    write(Path(".ipynb_checkpoints", f"{FIRST}-checkpoint.ipynb"), solved())
    before = files(workspace)
    assert main(["update", "1"]) == 1
    assert "is in format 5" in capsys.readouterr().err
    assert "is in format 5" in render(workspace)
    assert files(workspace) == before


RECORD_FOR_EVER = """
import itertools, pathlib, sys
from course.workspace.folder import Workspace
from course.workspace.progress import add_check
for number in itertools.count():
    for name in (sys.argv[1], "shared"):
        add_check(Workspace.around(pathlib.Path.cwd()), name, str(number), passed=True)
    print(flush=True)
"""


def test_two_kernels_at_once_and_their_deaths_damage_no_record(workspace):
    command = [sys.executable, "-c", RECORD_FOR_EVER]
    with (
        subprocess.Popen([*command, "a"], cwd=Path.cwd(), stdout=subprocess.PIPE) as one,
        subprocess.Popen([*command, "b"], cwd=Path.cwd(), stdout=subprocess.PIPE) as other,
    ):
        seen = []
        for _ in range(100):
            one.stdout.readline(), other.stdout.readline()
            seen.append(checks_of(workspace, "shared"))
        one.kill(), other.kill()
    assert all(seen)
    assert all(checks_of(workspace, name)[0].passed for name in ("shared", "a", "b"))
