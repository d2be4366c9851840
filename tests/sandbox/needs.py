"""Marks for tests that need something of the machine."""

import os
import shutil
import subprocess
import sys

import pytest

from autograder.sandbox.parent.choice import has_landlock

_LINUX = sys.platform == "linux"
_ROOT = _LINUX and os.geteuid() == 0 and shutil.which("unshare")

needs_linux = pytest.mark.skipif(not _LINUX, reason="it needs Linux")
needs_landlock = pytest.mark.skipif(not (_LINUX and has_landlock()), reason="it needs Landlock")
needs_root = pytest.mark.skipif(
    not _ROOT or subprocess.run(["unshare", "--mount", "true"]).returncode != 0,
    reason="it needs root and a mount namespace",
)
