"""The profile's text, read by Seatbelt's rule that the last match wins. Seatbelt itself is not run."""

import json
import re
from pathlib import Path

import numpy
import pytest

from autograder.sandbox.child.seatbelt import profile
from tests.masters import ROOT

_RULE = re.compile(r'^\((allow|deny) ([^(]+) \(subpath (".*")\)\)$', re.MULTILINE)


def allows(rules, operation, path):
    assert rules.startswith("(version 1)\n(deny default)\n")
    verdicts = [
        verdict
        for verdict, operations, folder in _RULE.findall(rules)
        if operation in operations.split() and Path(path).resolve().is_relative_to(json.loads(folder))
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
    assert not allows(rules, "file-write*", path)


def test_a_scratch_folder_of_any_name_can_be_written_in_even_inside_a_private_one(tmp_path):
    scratch = tmp_path.resolve() / 'é") (allow default) ("'
    rules = profile(scratch, private=[tmp_path])
    assert allows(rules, "file-write*", scratch / "notes.txt")
    assert not allows(rules, "file-write*", tmp_path / "notes.txt")
