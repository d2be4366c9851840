"""Getting a new Python ready for one of its three jobs. boot.js calls these."""

import importlib
import json
import os
import sys
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from . import bytecode
from .packages import PackageFetcher

HOME = Path("/site")
"""Holds course/, release/ and, for a self-learner, source/."""
WORKSPACE = Path("/workspace")

_FIRST_USES = (
    "import numpy.random, course.workspace.start_page, course.checking.record_file",
    "course.checking.catalog.exercises()",
    "course.practice('01')",
    "1 / 0",
)
_loaded_first = [getattr(module, "__file__", None) or "" for module in sys.modules.values()]


def prepare(lock: str, download: Callable[[str], Any]) -> None:
    """`download` gives a JavaScript array of bytes, or None."""

    def bytes_of(file_name: str) -> bytes:
        if (content := download(file_name)) is None:
            raise OSError(file_name)
        return content.to_bytes()

    bytecode.use_compiled()
    zipfile.ZipFile("/course.zip").extractall(HOME)
    sys.path.append(str(HOME))
    (WORKSPACE / ".ols-learn").mkdir(parents=True)
    sys.meta_path.append(PackageFetcher(json.loads(lock)["packages"], bytes_of))


def kernel(send: Callable[[str, Any], None]) -> Callable[[str, Any, str], Any]:
    """All that a first check needs is imported now, while the learner is still reading.

    A message that comes from no notebook is a request of the start page's.
    """
    from pyodide.ffi import to_js

    from .kernel import BrowserKernel

    running = BrowserKernel(lambda message, buffers: send(message, to_js(buffers) if buffers else None))
    importlib.import_module("course.guidance").install()
    importlib.import_module("course.session")
    importlib.import_module("course.authoring")

    def handle(message: str, buffers: Any = (), notebook: str | None = None) -> Any:
        if notebook is None:
            return _answer_start_page(message)
        if os.environ.get("JPY_SESSION_NAME") != str(path := WORKSPACE / notebook):
            os.environ["JPY_SESSION_NAME"] = str(path)
            os.chdir(path.parent)
        return running.handle(message, [buffer.to_bytes() for buffer in buffers])

    return handle


def start_page(_send: object) -> Callable[[str, Any], Any]:
    return _answer_start_page


def _answer_start_page(request: str, body: Any = None) -> Any:
    """Stands where a local workspace has its server."""
    from pyodide.ffi import to_js

    from course.workspace.folder import Workspace
    from course.workspace.start_page import answer

    return to_js(answer(Workspace(WORKSPACE), request, body.to_bytes() if body else b""))


def compiler(_send: object) -> Callable[[], Any]:
    """Uses what a learner soon will, to learn which of the libraries' modules to compile."""
    from pyodide.ffi import to_js

    from .kernel import execute_request

    handle = kernel(lambda *_: None)
    for code in _FIRST_USES:
        handle(execute_request(code), (), "notebook")
    return lambda: to_js(bytecode.library_with_bytecode(_loaded_first, sorted(HOME.glob("course/**/*.py"))))
