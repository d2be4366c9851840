"""Fetching one of Pyodide's packages at the moment when it is first imported.

Pyodide's own loader must be awaited before a cell runs, so it misses an import inside `datasets` or `check`.
"""

import importlib
import io
import re
import sys
import sysconfig
import zipfile
from collections.abc import Callable, Mapping
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any

TAUGHT_WITH = ("numpy", "pandas", "matplotlib", "scipy", "python-calamine")
"""Any code may ask for these. A library's optional import of another, such as pyarrow, fetches nothing."""
_FOLDERS = {"site": sysconfig.get_path("purelib"), "dynlib": "/usr/lib"}
_NEVER_RUN = re.compile(r"/tests/|\.(pyi|pxd|h|a)$")

Lock = Mapping[str, Mapping[str, Any]]
"""The packages in pyodide-lock.json."""


def with_dependencies(name: str, lock: Lock) -> list[str]:
    """The package first. A trimmed lock may lack some of the others."""
    names = [name]
    for each in names:
        needs = (re.sub(r"[-_.]+", "-", need).lower() for need in lock.get(each, {}).get("depends", ()))
        names += [need for need in needs if need not in names]
    return names


class PackageUnavailable(ModuleNotFoundError):
    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback. The learner's code is not at fault."""
        return [str(self)]


class PackageFetcher:
    """The last finder on `sys.meta_path`. `download` gives a file of the distribution, or raises OSError."""

    def __init__(self, lock: Lock, download: Callable[[str], bytes]) -> None:
        self._lock, self._download = lock, download
        self._package_of = {name.replace("-", "_"): name for name in TAUGHT_WITH}
        self._package_of |= {module: name for name, entry in lock.items() for module in entry["imports"]}
        self._installed: set[str] = set()

    def find_spec(self, module: str, path: object = None, target: object = None) -> ModuleSpec | None:
        package = self._package_of.get(module)
        if package is None or (package not in TAUGHT_WITH and _is_asked_by_a_library()):
            return None
        for name in reversed(with_dependencies(package, self._lock)):
            if name not in self._installed and (obstacle := self._install(name)):
                raise PackageUnavailable(f"This cell needs {package}. {obstacle}", name=module)
        importlib.invalidate_caches()
        return PathFinder.find_spec(module)

    def _install(self, name: str) -> str | None:
        if (entry := self._lock.get(name)) is None:
            return f"This site was built without {name}. The cells that do not need it still work."
        try:
            archive = zipfile.ZipFile(io.BytesIO(self._download(entry["file_name"])))
        except (OSError, zipfile.BadZipFile):
            return f"{name} could not be downloaded. Check your connection, and run the cell again."
        for member in archive.infolist():
            if not member.is_dir() and not _NEVER_RUN.search(member.filename):
                archive.extract(member, _FOLDERS[entry["install_dir"]])
        self._installed.add(name)
        return None


def _is_asked_by_a_library() -> bool:
    frame = sys._getframe(2)
    while frame.f_back and frame.f_globals.get("__name__", "").startswith(("importlib", "_frozen")):
        frame = frame.f_back
    return frame.f_code.co_filename.startswith("/lib/")
