"""`ols-teach grade` on a class."""

import csv
import errno
import os
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from types import SimpleNamespace

import psutil
import pytest
from nbformat.v4 import new_code_cell

from autograder.pages.steps import Pages
from autograder.sandbox.parent import choice
from autograder.store import results
from autograder.store.results import read_result
from tests.grade.cohort import hand_in
from tests.platforms import GRADE_OPTIONS, can_grade, not_on_windows
from tests.teaching import LESSON, RIGHT, SQUARES, WRITTEN, edited, find, mark_by_hand, submit, teach


def exported(folder):
    teach(folder, "export")
    with (folder.root / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student_id"]: (row["status"], row["score"]) for row in csv.DictReader(file)}


def files(folder):
    return {
        path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*") if path.is_file()
    }


def start(folder, *options, **variables):
    command = [sys.executable, "-m", "autograder", "grade", LESSON, *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    return psutil.Popen(command, cwd=folder.root, env=os.environ | variables, start_new_session=True, **pipes)


def submit_slow_class(folder, size):
    for number in range(size):
        submit(folder, f"student-{number}", RIGHT, [new_code_cell("import time; time.sleep(0.2)")])
    return {f"student-{number}": ("graded", "5") for number in range(size)}


def wait_for_first_result(folder, grading):
    while not list(folder.root.glob("autograded/*/*/result.json")):
        assert grading.poll() is None, grading.stdout.read()
        time.sleep(0.02)


@can_grade
def test_a_class_is_graded_and_then_only_what_changes(small, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    markup = "<script>go()</script><img src=x onerror=go()>"
    submit(small, "student-a", RIGHT | {"written-length": markup})
    submit(small, "Student, Ä. B", SQUARES, [new_code_cell(f"print({markup!r})")])
    submit(small, "=1+1", {})
    hand_in(small, LESSON, "student-d", b'{"cells": [')
    submit(small, "student-e", RIGHT)
    notebook = small.submitted("student-e", LESSON) / f"{LESSON}.ipynb"
    notebook.rename(notebook.with_name("mine (1).ipynb"))
    (small.root / "submitted/student-e/stray.ipynb").touch()
    handed_in = files(small.root / "submitted")

    said = teach(small, "grade", "20")
    assert "4 graded, 1 repaired, 2 needing review, 1 unreadable" in said
    assert "student-e: graded mine (1).ipynb" in said
    assert f"student-d: {LESSON}.ipynb: it is truncated" in said
    assert "submitted/student-e/stray.ipynb" in said
    assert exported(small) == {
        "student-a": ("needs_review", "5"),
        "Student, Ä. B": ("graded", "3"),
        "'=1+1": ("needs_review", "0"),
        "student-d": ("unreadable", ""),
        "student-e": ("graded", "5"),
    }
    page = "".join(small.feedback(name, LESSON).read_text("utf-8") for name in ("student-a", "Student, Ä. B"))
    assert "You squared each entry" in page
    assert "<script>go" not in page
    assert "<img src=x" not in page
    assert files(small.root / "submitted") == handed_in

    written = files(small.root / "feedback") | files(small.root / "autograded/student-a")
    assert "0 graded, 4 unchanged" in teach(small, "grade", LESSON)
    assert files(small.root / "feedback") | files(small.root / "autograded/student-a") == written

    submit(small, "Student, Ä. B", RIGHT)
    said = teach(small, "grade", LESSON)
    assert "1 graded, 3 unchanged" in said
    assert "Student, Ä. B: 3 → 5" in said
    assert list(tmp_path.glob("ols-grading-*")) == []


@can_grade
def test_a_fixed_and_a_removed_test_are_regraded_in_one_step_and_manual_marks_stay(small):
    submit(small, "student-a", RIGHT | WRITTEN)
    submit(small, "student-b", RIGHT | {"halved": "def halved(a):\n    return a // 2"})
    teach(small, "grade", LESSON, "--jobs=1")
    mark_by_hand(small, "student-a", 2, "Well put.")
    with edited(small.master(LESSON)) as master:
        find(master, "halved-test").source += "\nassert halved(3) == 1.5"
        master.cells.remove(find(master, "twice_four-check"))
    assert "release" in teach(small, "grade", LESSON, expect=1)
    teach(small, "release")
    said = teach(small, "grade", LESSON, "--jobs=1")
    assert "Scores that moved (2):\n  student-a: 7 → 6\n  student-b: 5 → 2" in said
    assert exported(small) == {"student-a": ("graded", "6"), "student-b": ("graded", "2")}
    assert "Well put." in small.feedback("student-a", LESSON).read_text("utf-8")


@can_grade
@pytest.mark.parametrize("stop", [pytest.param("ctrl-c", marks=not_on_windows("there is no killpg")), "kill"])
def test_a_stopped_run_leaves_nothing_behind_and_the_same_command_finishes(small, tmp_path, stop):
    expected = submit_slow_class(small, 10)
    (temporary := tmp_path / "temporary").mkdir()
    with start(small, "--jobs=2", *GRADE_OPTIONS, TMPDIR=str(temporary)) as grading:
        wait_for_first_result(small, grading)
        family = grading.children(recursive=True)
        os.killpg(grading.pid, signal.SIGINT) if stop == "ctrl-c" else grading.kill()
        assert "Traceback" not in grading.communicate()[0]
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in psutil.wait_procs(family, 5)[1])
    assert list(temporary.iterdir()) == []
    with closing(sqlite3.connect(small.gradebook)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert database.execute("SELECT count(*) FROM grade WHERE auto_score IS NULL").fetchall() == [(0,)]
    assert "unchanged" in teach(small, "grade", LESSON)
    assert exported(small) == expected


@can_grade
def test_a_full_disk_stops_the_run_and_the_same_command_finishes(small, monkeypatch):
    def no_room(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    expected = submit_slow_class(small, 2)
    with monkeypatch.context() as patch:
        patch.setattr(results, "replace_file", no_room)
        assert "No space left" in teach(small, "grade", LESSON, "--jobs=1", expect=1)
    teach(small, "grade", LESSON, "--jobs=1")
    assert exported(small) == expected


@can_grade
def test_each_page_is_written_as_its_marks_come_and_only_once(small, monkeypatch):
    written, refresh = [], Pages.refresh
    monkeypatch.setattr(Pages, "refresh", lambda pages: written.append(refresh(pages)))
    students = submit_slow_class(small, 2)
    teach(small, "grade", LESSON, "--jobs=1")
    assert written == [0]
    assert all(small.feedback(student, LESSON).is_file() for student in students)


@can_grade
def test_a_page_that_cannot_be_written_holds_up_no_marks(small):
    expected = submit_slow_class(small, 2)
    small.feedback("student-0", LESSON).mkdir(parents=True)
    assert f"{LESSON}.html" in teach(small, "grade", LESSON, "--jobs=1", expect=1)
    assert exported(small) == expected


@can_grade
def test_two_runs_at_once_take_turns_and_the_death_of_a_worker_stops_neither(small):
    expected = submit_slow_class(small, 5)
    with start(small, "--jobs=1", *GRADE_OPTIONS) as first:
        wait_for_first_result(small, first)
        family = first.children(recursive=True)  # On Windows a virtual environment's Python is a launcher.
        next(each for each in family if "multiprocessing" in str(each.cmdline()) and each.children()).kill()
        assert "0 graded, 5 unchanged" in teach(small, "grade", LESSON)
        assert "5 graded" in first.communicate()[0]
    assert exported(small) == expected


def test_where_nothing_can_confine_no_code_runs_and_the_ways_on_are_named(small, monkeypatch):
    submit(small, "student-a", RIGHT)
    monkeypatch.setattr(choice, "sys", SimpleNamespace(platform="win32"))
    said = teach(small, "grade", LESSON, expect=1, grade_options=())
    assert all(words in said for words in ("needs Linux or macOS", "--container", "--unconfined"))
    assert not (small.root / "autograded").exists()


def test_unconfined_grading_needs_neither_fork_nor_linuxs_libraries(small, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import os, socket, sys\n"
        "for module, name in (os, 'fork'), (os, 'forkpty'), (socket, 'send_fds'), (socket, 'recv_fds'):\n"
        "    vars(module).pop(name, None)\n"
        "sys.modules.update(landlockpy=None, pyseccomp=None)\n"
    )
    probe = new_code_cell("import os\nassert not hasattr(os, 'fork')\nos._exit(0)")
    submit(small, "student-a", RIGHT, [probe])
    with start(small, "--unconfined", PYTHONPATH=str(tmp_path)) as grading:
        assert "1 graded" in grading.communicate()[0]
    assert read_result(small.autograded("student-a", LESSON)).score == 5
    assert '"Crash"' in (small.autograded("student-a", LESSON) / f"{LESSON}.ipynb").read_text()


@can_grade
@not_on_windows("every name is Unicode")
def test_a_folder_that_the_gradebook_cannot_name_is_listed(small):
    submit(small, os.fsdecode(b"student-\xe4"), RIGHT)
    assert "not valid Unicode" in teach(small, "grade", LESSON, expect=1)


@can_grade
def test_an_empty_class_is_no_error_and_an_unknown_student_is(small):
    assert "nothing stands in submitted/" in teach(small, "grade", LESSON)
    assert "submitted/student-z" in teach(small, "grade", LESSON, "--student", "student-z", expect=1)
