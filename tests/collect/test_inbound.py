import os

import pytest

from tests.platforms import ON_WINDOWS, needs_exchange
from tests.teaching import LESSON, small_course, teach

pytestmark = needs_exchange


@pytest.fixture
def folder(tmp_path):
    folder = small_course(tmp_path / "course")
    with (folder.root / "nbgrader_config.py").open("a") as config:
        config.write(f"\nc.Exchange.root = {str(tmp_path / 'exchange')!r}\n")
    return folder


def hand_in(folder, student, time, content):
    path = folder.root.parent / "exchange/least-squares/inbound" / f"{student}+{LESSON}+{time}+abcDEF123-_x"
    path.mkdir(parents=True)
    (path / f"{LESSON}.ipynb").write_text(content)
    (path / "timestamp.txt").write_text("2020-01-01 00:00:00 UTC")
    (path / "submission_secret.txt").write_text(f"secret of {content}")
    return path


def test_the_latest_attempt_is_taken_with_its_time_and_its_key_to_the_feedback(folder):
    hand_in(folder, "student+a", "2027-01-15 16:00:00.000000 UTC", "first")
    hand_in(folder, "student+a", "2027-01-16 09:00:00.500000 UTC", "second")
    teach(folder, "collect", LESSON)
    assert {path.name: path.read_text() for path in folder.submitted("student+a", LESSON).iterdir()} == {
        f"{LESSON}.ipynb": "second",
        "timestamp.txt": "2027-01-16 09:00:00.500000 UTC",
        "submission_secret.txt": "secret of second",
    }
    assert len(list((folder.root / "submitted").rglob("*.ipynb"))) == 2
    assert "1 unchanged" in teach(folder, "collect", LESSON)


@pytest.mark.skipif(ON_WINDOWS or os.getuid() != 0, reason="only root can give a folder to another account")
def test_work_handed_in_under_anothers_name_is_not_taken(folder):
    hand_in(folder, "student-a", "2027-01-15 16:00:00.000000 UTC", "their own")
    os.chown(hand_in(folder, "student-a", "2027-01-16 16:00:00.000000 UTC", "another's"), 54321, -1)
    assert "named for student-a, but was made by" in teach(folder, "collect", LESSON)
    assert (folder.submitted("student-a", LESSON) / f"{LESSON}.ipynb").read_text() == "their own"


def test_a_folder_with_no_time_is_listed_and_stops_nothing(folder):
    hand_in(folder, "student-a", "2027-01-15 16:00:00.000000 UTC", "a")
    hand_in(folder, "student-b", "never", "b")
    printed = teach(folder, "collect", LESSON)
    assert "1 new" in printed
    assert f"student-b+{LESSON}+never" in printed


def test_with_no_exchange_the_message_points_to_the_lms_download(folder):
    assert "submissions.zip" in teach(folder, "collect", LESSON, expect=1)
