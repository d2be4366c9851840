"""The Pyodide that a site runs on: its makers' copy, or one that the site holds."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from autograder.errors import TeachError
from autograder.release.site.in_browser.packages import TAUGHT_WITH, Lock, with_dependencies

VERSION = "314.0.8"
MAKERS_ADDRESS = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
LOCK = "pyodide-lock.json"
LOADER = "pyodide.mjs"
CORE = (LOADER, "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")


@dataclass(frozen=True)
class Runtime:
    address: str
    files: dict[str, Path] = field(default_factory=dict)
    """What the site holds at that address."""
    lock: bytes | None = None
    """Of the packages that are there in full."""
    missing: tuple[str, ...] = ()
    """Those that lessons use and the site lacks."""


def held_runtime(folder: Path) -> Runtime:
    """A partial distribution serves, if it has the core and NumPy."""
    if absent := [name for name in (*CORE, LOCK) if not (folder / name).is_file()]:
        raise TeachError(f"{folder} is not an unpacked Pyodide: it has no {', '.join(absent)}.")
    if f'"{VERSION}"'.encode() not in (folder / LOADER).read_bytes():
        raise TeachError(f"{folder} holds another version of Pyodide. The course needs {VERSION}.")
    try:
        lock = json.loads((folder / LOCK).read_bytes())
        packages = _complete_packages(folder, lock["packages"])
    except (ValueError, LookupError, TypeError, AttributeError):
        raise TeachError(f"{folder / LOCK} cannot be read as a lock file of Pyodide's.") from None
    if "numpy" not in packages:
        raise TeachError(f"{folder} lacks the NumPy that its {LOCK} should name, and every lesson needs it.")
    return Runtime(
        f"pyodide/{VERSION}/",
        {name: folder / name for name in (*CORE, *(entry["file_name"] for entry in packages.values()))},
        json.dumps(lock | {"packages": packages}).encode(),
        tuple(name for name in TAUGHT_WITH if name not in packages),
    )


def _complete_packages(folder: Path, lock: Lock) -> Lock:
    files = {path.name for path in folder.iterdir()}
    held = {name for name, entry in lock.items() if entry["file_name"] in files}
    complete = (name for name in lock if held.issuperset(with_dependencies(name, lock)))
    return {name: lock[name] for name in complete if not name.endswith("-tests")}
