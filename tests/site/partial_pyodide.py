"""`python -m tests.site.partial_pyodide` fetches the Pyodide that the tests use, and prints its folder.

It is the core, from npm, with the wheels that NumPy and calamine publish for the browser.
pandas, matplotlib and SciPy publish none.
"""

import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from filelock import FileLock
from packaging.utils import parse_wheel_filename

from autograder.release.site.pyodide import LOCK, VERSION

PLATFORM = ("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14", "--only-binary=:all:")
WHEELS = {"numpy": "2.6.0", "python-calamine": "0.12.0", "packaging": "26.4"}
FOLDER = Path(sys.prefix, "share", "-".join(["pyodide", VERSION, *WHEELS.values()]))


def partial_pyodide():
    with FileLock(FOLDER.with_name("pyodide.lock")):
        if not FOLDER.is_dir():
            with tempfile.TemporaryDirectory(dir=FOLDER.parent) as scratch:
                fetch(Path(scratch), WHEELS).rename(FOLDER)
    return FOLDER


def fetch(scratch, wheels):
    """The lock names these wheels in place of its makers' builds. Its other entries stay, with no file."""
    npm = [shutil.which("npm") or "npm", "pack", "--silent", f"pyodide@{VERSION}"]
    subprocess.run(npm, cwd=scratch, check=True, stdout=subprocess.DEVNULL)
    shutil.unpack_archive(scratch / f"pyodide-{VERSION}.tgz", scratch, filter="data")
    folder = scratch / "package"
    download(folder, [f"{name}=={version}" for name, version in wheels.items()])
    lock = json.loads((folder / LOCK).read_bytes())
    for name, version in wheels.items():
        (wheel,) = (path for path in folder.glob("*.whl") if parse_wheel_filename(path.name)[0] == name)
        digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
        lock["packages"][name] |= {"version": version, "file_name": wheel.name, "sha256": digest}
    (folder / LOCK).write_text(json.dumps(lock))
    return folder


def download(folder, requirements):
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--dest", folder]
    subprocess.run([*pip, *PLATFORM, *requirements], check=True, stdout=sys.stderr)


if __name__ == "__main__":
    print(partial_pyodide())
