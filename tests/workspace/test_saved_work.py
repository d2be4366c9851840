import io
import zipfile

import pytest

from course import lessons
from course.notebooks.read import read_notebook
from course.workspace import recall, saved_work
from course.workspace.filling import copy_missing, released_lessons
from course.workspace.folder import Workspace, WorkspaceError
from course.workspace.overview import survey
from course.workspace.progress import add_check
from course.workspace.recall import Recall, Try
from course.workspace.saved_work import MARKER, bring_back, pack
from course.workspace.updating import take_up_newer
from tests.notebooks.lesson import cell, master
from tests.workspace.installed import FIRST, SECOND, attempt, edit, publish


@pytest.fixture
def other(workspace):
    other = Workspace(workspace.root.with_name("other"))
    for released in released_lessons().values():
        copy_missing(other, released)
    return other


def source(workspace, name, lesson=FIRST):
    return "".join(cell(read_notebook(workspace.notebook(lesson)), name)["source"])


def everything(workspace):
    return {path: path.read_bytes() for path in workspace.root.rglob("*") if path.is_file()}


def backups(workspace):
    return b"".join(path.read_bytes() for path in workspace.backups.glob("*"))


def answer(workspace, text, passed=None):
    edit(workspace, FIRST, by_hand=text)
    if passed is not None:
        add_check(workspace, "by_hand", text, passed=passed)


def zip_of(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def reword_the_lesson():
    cell(newer := master(), "dot-text")["source"] = "Newer words."
    publish(FIRST, newer)


def test_answers_progress_and_own_files_move_to_another_workspace(workspace, other):
    attempt(workspace, FIRST, "by_hand", "passed")
    (workspace.root / FIRST / "mÿ data.bin").write_bytes(b"\xff\x00")
    assert bring_back(other, pack(workspace)) == [
        f"{FIRST}: your work is back",
        f"{FIRST}/mÿ data.bin is back",
    ]
    assert (source(other, "by_hand"), survey(other).done) == ("by_hand = 1", 1)
    assert (other.root / FIRST / "mÿ data.bin").read_bytes() == b"\xff\x00"
    before = everything(other)
    assert "not here already" in bring_back(other, pack(workspace))[0]
    assert everything(other) == before


def test_answers_given_in_two_places_come_together(workspace, other):
    attempt(workspace, FIRST, "by_hand", "passed")
    attempt(other, FIRST, "dot", "passed")
    attempt(other, SECOND, "outer", "passed")
    bring_back(other, pack(workspace))
    assert (source(other, "by_hand"), source(other, "dot"), survey(other).done) == (
        "by_hand = 1",
        "dot = 1",
        3,
    )


@pytest.mark.parametrize(
    ("saved", "here", "winner"),
    [(True, False, "saved"), (False, True, "here"), (None, True, "here"), (None, None, "saved")],
)
def test_of_two_answers_a_right_one_stays_and_the_other_is_kept(workspace, other, saved, here, winner):
    answer(workspace, "by_hand = 'saved'", saved)
    answer(other, "by_hand = 'here'", here)
    (line,) = bring_back(other, pack(workspace))
    assert source(other, "by_hand") == f"by_hand = '{winner}'"
    assert {"saved": b"'here'", "here": b"'saved'"}[winner] in backups(other)
    assert "before-update/" in line and ("other answers to by_hand" in line) == (winner == "saved")


def test_practice_in_two_places_comes_together(workspace, other):
    tries = (Try(1.8e9, right=False), Try(1.8e9 + 60, right=True))
    for place, each in zip((workspace, other), tries, strict=True):
        recall.add(place, Recall("dot", FIRST, "A dot product", (each,)))
    bring_back(other, pack(workspace))
    assert [each.tries for each in recall.recalls(other)] == [tries]


def test_an_old_file_does_not_undo_later_work(workspace):
    answer(workspace, "by_hand = 1", passed=False)
    old = pack(workspace)
    answer(workspace, "by_hand = 2")
    bring_back(workspace, old)
    assert source(workspace, "by_hand") == "by_hand = 2"


def test_work_on_an_older_lesson_arrives_in_the_newer_one_with_its_newer_files(workspace, other):
    (data := lessons.released() / FIRST / "data.csv").write_text("old")
    take_up_newer(workspace)
    answer(workspace, "by_hand = 1")
    packed = pack(workspace)
    reword_the_lesson()
    data.write_text("new")
    take_up_newer(other)
    assert bring_back(other, packed) == [f"{FIRST}: your work is back"]
    assert (source(other, "by_hand"), source(other, "dot-text")) == ("by_hand = 1", "Newer words.")
    assert (other.root / FIRST / "data.csv").read_text() == "new"


def test_a_newer_edition_is_taken_up_and_only_a_worked_lesson_is_spoken_of(workspace, other):
    (data := lessons.released() / FIRST / "data.csv").write_text("old")
    assert take_up_newer(workspace) == take_up_newer(other) == []
    answer(workspace, "by_hand = 1")
    (workspace.root / FIRST / "data.csv").write_text("my own numbers")
    reword_the_lesson()
    data.write_text("new")
    assert ([update.lesson for update in take_up_newer(workspace)], take_up_newer(other)) == ([FIRST], [])
    for each in (workspace, other):
        assert (source(each, "dot-text"), (each.root / FIRST / "data.csv").read_text()) == (
            "Newer words.",
            "new",
        )
    assert source(workspace, "by_hand") == "by_hand = 1"
    assert b"my own numbers" in backups(workspace) and not other.backups.exists()


def test_a_file_that_was_unzipped_and_zipped_again_still_serves(workspace, other):
    answer(workspace, "by_hand = 1")
    archive = zipfile.ZipFile(io.BytesIO(pack(workspace)))
    files = {f"my work/{name}": archive.read(name) for name in archive.namelist()}
    bring_back(other, zip_of(files | {"__MACOSX/my work/._x": ""}))
    assert source(other, "by_hand") == "by_hand = 1"


def test_nothing_is_written_outside_the_workspace_or_to_a_hidden_file(workspace, tmp_path):
    before, outside = everything(workspace), tmp_path / "outside.txt"
    names = ("../outside.txt", "a/../../outside.txt", str(outside), ".jupyter/config.py", ".ols-learn/../x")
    bring_back(workspace, zip_of({MARKER: '{"format": 1}'} | dict.fromkeys(names, "text")))
    assert everything(workspace) == before and not outside.exists()


@pytest.mark.parametrize(
    ("packed", "cause"),
    [
        (b"", "not a file from"),
        (zip_of({"notes.txt": ""}), "not a file from"),
        (zip_of({MARKER: "[]"}), "not a file from"),
        (zip_of({MARKER: '{"format": 1}', "a": "some text"}).replace(b"some", b"same"), "damaged"),
        (zip_of({MARKER: '{"format": 1}', "a": "", "a/b": ""}), "damaged"),
        (zip_of({MARKER: '{"format": 2}'}), "Install the newest version"),
        (zip_of({MARKER: '{"format": 1}', "a": "x" * 2000}), "Saved work may hold"),
    ],
    ids=["empty", "another zip", "no format", "a changed byte", "file and folder", "newer", "large"],
)
def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(workspace, monkeypatch, packed, cause):
    monkeypatch.setattr(saved_work, "MOST_BYTES", 1000)
    before = everything(workspace)
    with pytest.raises(WorkspaceError, match=cause):
        bring_back(workspace, packed)
    assert everything(workspace) == before


def test_a_damaged_notebook_in_the_file_does_not_take_the_place_of_a_sound_one(workspace, other):
    workspace.notebook(FIRST).write_text('{"cells": [my last words')
    bring_back(other, pack(workspace))
    assert source(other, "by_hand").startswith("by_hand = ...")
    assert b"my last words" in backups(other)
