"""The workspace of a first visit, made ahead so that a lesson opens while Python is still on its way."""

import base64
import json
import zlib
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from course import lessons
from course.files import replace_file
from course.workspace.filling import copy_missing
from course.workspace.folder import Workspace


def first_workspace(files: Mapping[Path, bytes]) -> bytes:
    """Deflated JSON: each content once, in base64 or null for a folder, with all the paths that have it."""
    paths_with: dict[str | None, list[str]] = defaultdict(list)
    with TemporaryDirectory() as scratch:
        workspace = Workspace(Path(scratch, "workspace"))
        for name, content in files.items():
            if name.is_relative_to("release"):
                replace_file(scratch / name, content)
        for released in lessons.notebooks(Path(scratch, "release")):
            copy_missing(workspace, released)
        for path in sorted(workspace.root.rglob("*")):
            held = base64.b64encode(path.read_bytes()).decode() if path.is_file() else None
            paths_with[held].append(workspace.shown(path))
    return zlib.compress(json.dumps(list(paths_with.items())).encode())
