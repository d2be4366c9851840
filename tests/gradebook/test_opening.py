import sqlite3
from contextlib import closing

import pytest

from autograder.errors import TeachError
from autograder.gradebook import connection as our_connection
from autograder.gradebook.orm import open_gradebook
from autograder.store.folder import CourseFolder
from tests.platforms import ON_WINDOWS


def test_a_new_gradebook_needs_nothing_on_the_path_and_bears_nbgraders_version(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    folder = CourseFolder(tmp_path / ("what# 100% é" if ON_WINDOWS else "what? 100% é"))
    folder.root.mkdir()
    with open_gradebook(folder) as opened:
        opened.add_student("student-a")
    with closing(sqlite3.connect(folder.gradebook)) as connection:
        assert connection.execute("SELECT count(*) FROM alembic_version, student").fetchone() == (1,)


def test_a_locked_gradebook_is_called_locked(tmp_path, monkeypatch):
    monkeypatch.setattr(our_connection, "PATIENCE_SECONDS", 0)
    folder = CourseFolder(tmp_path)
    with open_gradebook(folder):
        pass
    with closing(sqlite3.connect(folder.gradebook)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(TeachError, match="locked by another program"), open_gradebook(folder) as opened:
            opened.add_student("student-a")


def test_a_damaged_gradebook_is_named_and_left_alone(tmp_path):
    folder = CourseFolder(tmp_path)
    folder.gradebook.write_text("no database " * 100)
    with pytest.raises(TeachError, match="not a database"), open_gradebook(folder):
        pass
    assert folder.gradebook.read_text() == "no database " * 100
