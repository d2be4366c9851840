"""The peer of our site: stock JupyterLite with its Pyodide kernel, and lesson 1 behind a `%pip install` cell.

It has the same Pyodide and NumPy, and a wheel of course/ alone. Every file comes from its own server.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import nbformat

import course
from autograder.release.site.in_browser.packages import with_dependencies
from autograder.release.site.lite import WIDGETS, installed_extension
from autograder.release.site.pyodide import LOCK
from autograder.store.files import read_files, zipped
from course import lessons
from tests.site.partial_pyodide import WHEELS, download, fetch, partial_pyodide

KERNEL = "jupyterlite-pyodide-kernel==0.9.0"
LESSON = Path("01-vectors/01-vectors.ipynb")
FROM_PYPI = ("anywidget", "comm", "fsrs", "ipywidgets", "jupyterlab_widgets", "psygnal", "typing_extensions")
INSTALL = "%pip install -q course"
METADATA = "Metadata-Version: 2.1\nName: course\nVersion: 1\n" + "".join(
    f"Requires-Dist: {name}\n" for name in ("numpy", "anywidget", "fsrs")
)


def build_stock_site(scratch: Path, output: Path) -> None:
    (pypi := scratch / "pypi").mkdir(parents=True)
    download(pypi, ["--constraint", lessons.home() / "requirements.lock", *FROM_PYPI])
    (pypi / "course-1-py3-none-any.whl").write_bytes(_course_wheel())
    _write_lesson(scratch / "files" / LESSON)
    _fetch_pyodide(scratch / "static")
    # It stays out of this environment, where JupyterLab would load its extension too.
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", scratch / "kernel"]
    subprocess.run([*pip, KERNEL, "pkginfo"], check=True, stdout=sys.stderr)
    kernel = scratch / "kernel/share/jupyter/labextensions/@jupyterlite/pyodide-kernel-extension"
    extensions = [str(path) for path in (kernel, *map(installed_extension, WIDGETS))]
    options = {"LiteBuildConfig": {"federated_extensions": extensions, "output_dir": str(output)}}
    (scratch / "jupyter_lite_config.json").write_text(json.dumps(options))
    plugin = {"@jupyterlite/pyodide-kernel-extension:kernel": {"disablePyPIFallback": True}}
    settings = {"exposeAppInBrowser": True, "litePluginSettings": plugin}
    (scratch / "jupyter-lite.json").write_text(json.dumps({"jupyter-config-data": settings}))
    flags = ("--apps=lab", "--ignore-sys-prefix", "--no-sourcemaps")
    command = [sys.executable, "-m", "jupyterlite_core", "build", *flags]
    environment = {**os.environ, "PYTHONPATH": str(scratch / "kernel")}
    ran = subprocess.run(command, cwd=scratch, env=environment, capture_output=True, text=True)
    if ran.returncode:
        raise RuntimeError(ran.stdout[-2000:] + ran.stderr[-2000:])


def _course_wheel() -> bytes:
    about = {"METADATA": METADATA, "WHEEL": "Wheel-Version: 1.0\nTag: py3-none-any\n", "RECORD": ""}
    files = {Path("course-1.dist-info", name): text.encode() for name, text in about.items()}
    return zipped(read_files(Path(course.__path__[0]), Path("course")) | files)


def _write_lesson(path: Path) -> None:
    notebook = nbformat.read(lessons.home() / "release" / LESSON, as_version=4)
    notebook.cells.insert(1, nbformat.v4.new_code_cell(INSTALL, id="install"))
    notebook.metadata.kernelspec.name = "python"
    path.parent.mkdir(parents=True)
    nbformat.write(notebook, path)


def _fetch_pyodide(static: Path) -> None:
    """With what the stock kernel starts from, in the versions that Pyodide's makers ship."""
    lock = json.loads((partial_pyodide() / LOCK).read_bytes())["packages"]
    tops = ("micropip", "ipython", "jedi", "typing-extensions")
    wheels = {name: lock[name]["version"] for top in tops for name in with_dependencies(top, lock)}
    static.mkdir()
    fetch(static, wheels | WHEELS).rename(static / "pyodide")
