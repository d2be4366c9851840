"""The profile's text, read by Seatbelt's rule that the last match wins. Seatbelt itself is not run."""

import json
import re
from pathlib import Path

import numpy
import pytest

from autograder.sandbox.child.seatbelt import profile
from tests.masters import ROOT
from tests.platforms import not_on_windows

pytestmark = not_on_windows("a folder cannot have these names")

_RULE = re.compile(r'^\((allow|deny) ([^(]+) \((subpath|literal) (".*")\)\)$', re.MULTILINE)


def allows(rules, operation, path):
    assert rules.startswith("(version 1)\n(deny default)\n")
    path = Path(path).resolve()
    verdicts = [
        verdict
        for verdict, operations, kind, folder in _RULE.findall(rules)
        if operation in operations.split()
        and Path(json.loads(folder)) in (path, *(path.parents if kind == "subpath" else ()))
    ]
    return verdicts[-1:] == ["allow"]


@pytest.mark.parametrize(
    ("path", "is_readable"),
    [
        (numpy.__file__, True),
        (ROOT / "course/files.py", True),
        (ROOT / "course/exercises/vectors.py", False),
        (ROOT / "source/01-vectors", False),
        (ROOT / ".ols-secret", False),
    ],
)
def test_libraries_can_be_read_even_in_a_private_folder_and_the_keys_cannot(tmp_path, path, is_readable):
    rules = profile(tmp_path, private=[ROOT, Path.home()])
    assert allows(rules, "file-read-data", path) == is_readable
    assert not allows(rules, "file-write-data", path)


def test_a_scratch_folder_of_any_name_can_be_written_in_even_inside_a_private_one(tmp_path):
    scratch = tmp_path.resolve() / 'é") (allow default) ("'
    rules = profile(scratch, private=[tmp_path])
    assert allows(rules, "file-write-create", scratch / "notes.txt")
    assert not allows(rules, "file-write-create", tmp_path / "notes.txt")


def test_the_scratch_folder_itself_cannot_be_replaced(tmp_path):
    rules = profile(tmp_path.resolve(), private=[])
    assert allows(rules, "file-write-unlink", tmp_path / "notes.txt")
    assert not allows(rules, "file-write-unlink", tmp_path)
