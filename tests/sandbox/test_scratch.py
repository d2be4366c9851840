import errno
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from autograder.sandbox import scratch


@pytest.mark.parametrize(("system", "is_full"), [("linux", True), ("win32", False)])
def test_a_folder_that_is_locked_while_it_is_made_costs_no_point_on_windows(
    tmp_path, monkeypatch, system, is_full
):
    monkeypatch.setattr(scratch, "sys", SimpleNamespace(platform=system))
    with monkeypatch.context() as patch:
        patch.setattr("os.scandir", Mock(side_effect=PermissionError(errno.EACCES, "Sharing violation")))
        assert scratch.is_overfull(tmp_path) is is_full


def test_read_only_files_of_the_last_run_are_cleared(tmp_path):
    (tmp_path / "folder").mkdir()
    for name in ("left", "folder/left"):
        (tmp_path / name).touch()
        (tmp_path / name).chmod(0o400)
    scratch.fill(tmp_path, {})
    assert list(tmp_path.iterdir()) == []
