import pytest

from course.files import replace_file
from tests.platforms import only_on_windows

open_files_stay = only_on_windows("is a file that is open safe from being replaced")


@open_files_stay
def test_a_file_is_replaced_once_a_passing_reader_lets_go(tmp_path, monkeypatch):
    (path := tmp_path / "grades.csv").write_bytes(b"old")
    with path.open("rb") as reader:
        monkeypatch.setattr("course.files.time.sleep", lambda _: reader.close())
        replace_file(path, b"new")
    assert path.read_bytes() == b"new"


@open_files_stay
def test_a_file_that_stays_open_is_named_and_left_whole(tmp_path):
    (path := tmp_path / "grades.csv").write_bytes(b"old")
    with path.open("rb"), pytest.raises(PermissionError, match=r"open in another program.*grades\.csv"):
        replace_file(path, b"new")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == {path: b"old"}


def test_a_folder_in_the_files_place_is_called_a_folder(tmp_path):
    with pytest.raises(IsADirectoryError):
        replace_file(tmp_path, b"new")
