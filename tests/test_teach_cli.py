import os
import shutil
import subprocess
import sys
from importlib.metadata import version
from types import SimpleNamespace

import pytest

from autograder.cli import main
from autograder.standing.marks import lesson_marks
from autograder.store.files import files_in, read_files
from autograder.store.folder import CourseFolder
from autograder.store.settings import read_settings
from course import lessons
from tests.teaching import LESSON, graded_class, small_course, teach


def test_help_loads_none_of_the_slow_libraries():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "autograder", "--help"], capture_output=True, text=True
    )
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "release" in done.stdout
    assert not loaded & {"numpy", "nbgrader", "nbformat", "sqlalchemy", "jinja2"}


@pytest.mark.parametrize("command", ["release", "bundle", "grade", "feedback", "report"])
def test_a_wrong_folder_or_lesson_gets_one_line(tmp_path, command):
    (outside,) = teach(CourseFolder(tmp_path), command, LESSON, expect=1).splitlines()
    assert "is not a course folder" in outside
    (misspelt,) = teach(small_course(tmp_path), command, "20-dubling", expect=1).splitlines()
    assert f"Did you mean {LESSON}?" in misspelt


def test_init_makes_a_private_course_with_every_lesson_and_its_own_secret(tmp_path):
    first, second = (CourseFolder(tmp_path / name) for name in ("Statistik für alle", "second"))
    for folder in (first, second):
        teach(CourseFolder(tmp_path), "init", folder.root)
    assert first.lessons() == CourseFolder(lessons.home()).lessons()
    assert first.secret() != second.secret()
    assert sys.platform == "win32" or first.root.stat().st_mode & 0o077 == 0


@pytest.mark.skipif(not shutil.which("git"), reason="there is no git on PATH")
def test_git_for_windows_leaves_the_lessons_bytes_as_they_are(tmp_path):
    small_course(tmp_path / "old")
    teach(CourseFolder(tmp_path), "init", "new", "--from", "old")
    git = ["git", "-C", tmp_path / "new", "-c", "core.autocrlf=true"]
    for words in (["init"], ["add", "."], ["checkout-index", "--all", "--prefix=../clone/"]):
        subprocess.run([*git, *words], check=True, capture_output=True)
    assert b"\r\n" in (tmp_path / "clone/course.toml").read_bytes()
    assert read_files(tmp_path / "clone/source") == read_files(tmp_path / "new/source")


def test_a_pipe_carries_any_name(tmp_path):
    """Windows would give it a code page. Where one is asked for, what it lacks is spelt out."""
    plain = {name: value for name, value in os.environ.items() if name != "PYTHONIOENCODING"}
    for name, asked, shown in ("学", {}, "学"), ("生", {"PYTHONIOENCODING": "cp1252"}, r"\u751f"):
        command = [sys.executable, "-m", "autograder", "init", name]
        printed = subprocess.check_output(command, cwd=tmp_path, env=plain | asked, encoding="utf-8")
        assert f"lessons in {shown}." in printed


def test_init_never_overwrites_a_course(tmp_path):
    folder = small_course(tmp_path)
    assert "already holds source" in teach(folder, "init", ".", expect=1)
    assert folder.lessons() == [LESSON]


def test_the_version_is_printed(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"ols-teach {version('ols-course')}\n"


def test_init_warns_of_brackets_and_quotes_the_path_for_the_systems_shell(tmp_path, monkeypatch):
    here = CourseFolder(tmp_path)
    assert "Formgrader" not in teach(here, "init", "plain")
    monkeypatch.setattr("autograder.commands.init.sys", SimpleNamespace(platform="win32"))
    printed = teach(here, "init", "Stats [spring]")
    assert 'cd "Stats [spring]"' in printed
    assert "Formgrader and nbgrader's own commands will find no lesson" in printed


def test_next_terms_folder_keeps_lessons_and_settings_but_no_student_date_or_secret(tmp_path_factory):
    old = graded_class(tmp_path_factory)
    (old.root / "course.toml").write_text('time_zone = "UTC"  # ours\nscore_written = false\n')
    (old.root / "nbgrader_settings.py").write_text('c.Exchange.root = "/srv/mine"')
    (old.root / "requirements.txt").write_text("seaborn")
    teach(old, "due", LESSON, "2031-01-01 12:00")
    teach(old, "due", LESSON, "2031-02-01 12:00", "--student", "student-a")

    teach(old, "init", "../next", "--from", ".")

    new = CourseFolder(old.root.with_name("next"))
    assert read_files(new.root / "source") == read_files(old.root / "source")
    everything = b"".join(path.read_bytes() for path in files_in(new.root, hidden=True).values()).decode()
    assert [word for word in ("student-a", "2031-", old.secret()) if word in everything] == []
    assert [word for word in ("# ours", "/srv/mine", "seaborn") if word not in everything] == []
    teach(new, "release")
    assert lesson_marks(new, LESSON) == []
    assert read_settings(new, LESSON).score_written is False


def test_init_makes_nothing_from_a_folder_that_is_no_course(tmp_path):
    assert "has no source/" in teach(CourseFolder(tmp_path), "init", "new", "--from", "typo", expect=1)
    assert list(tmp_path.iterdir()) == []
