"""Marks for the tests that do not apply on every operating system. Each says why."""

import sys
import tempfile
from pathlib import Path

import pytest

from autograder.sandbox.parent.choice import NotConfined, best_means

ON_WINDOWS = sys.platform == "win32"
GRADE_OPTIONS = ("--unconfined",) if ON_WINDOWS else ()
"""What `ols-teach grade` must be told on this system."""


def not_on_windows(reason):
    return pytest.mark.skipif(ON_WINDOWS, reason=f"on Windows {reason}")


def only_on_windows(reason):
    return pytest.mark.skipif(not ON_WINDOWS, reason=f"only on Windows {reason}")


def _can_link():
    with tempfile.TemporaryDirectory() as folder:
        try:
            (link := Path(folder, "link")).symlink_to("target")
        except OSError:
            return False
        return link.is_symlink()


def missing_confinement():
    """Why this machine has no means of confining a student's code, or None if it has one."""
    try:
        best_means()
    except NotConfined as error:
        return error.cause
    return None


needs_links = pytest.mark.skipif(not _can_link(), reason="this account cannot make symbolic links")
needs_exchange = not_on_windows("nbgrader has no exchange")
_UNCONFINED = missing_confinement()
needs_confinement = pytest.mark.skipif(bool(_UNCONFINED), reason=str(_UNCONFINED))
can_grade = pytest.mark.skipif(not ON_WINDOWS and bool(_UNCONFINED), reason=str(_UNCONFINED))
