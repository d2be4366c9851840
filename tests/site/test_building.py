import base64
import io
import json
import zipfile
import zlib

import pytest

from autograder.errors import TeachError
from autograder.release.site import steps
from autograder.release.site.pyodide import CORE, LOADER, LOCK, MAKERS_ADDRESS, VERSION, held_runtime
from tests.teaching import LESSON, small_course, teach

NEEDS = {"numpy": [], "pandas": ["numpy", "python_dateutil"], "python-dateutil": [], "scipy": ["numpy"]}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """JupyterLite's own build is left to the trials."""
    monkeypatch.setattr(steps, "build_lab", lambda target, _: (target / "lab").mkdir(parents=True))
    monkeypatch.setattr(steps, "libraries", dict)
    monkeypatch.setattr(steps, "write_plain_pages", lambda *_: ())
    teach(folder := small_course(tmp_path), "release")
    return folder


@pytest.fixture
def distribution(tmp_path):
    """It lacks a wheel that pandas needs."""
    packages = {name: {"file_name": f"{name}.whl", "depends": needs} for name, needs in NEEDS.items()}
    for name in (*CORE, "numpy.whl", "pandas.whl", "scipy.whl"):
        (tmp_path / name).write_text(f'"{VERSION}"')
    (tmp_path / LOCK).write_text(json.dumps({"packages": packages}))
    return tmp_path


def members(path):
    archive = zipfile.ZipFile(io.BytesIO(path.read_bytes()))
    return {name: archive.read(name) for name in archive.namelist()}


def test_a_classs_site_holds_what_its_hand_out_does_and_no_more(folder):
    teach(folder, "bundle", "--output", "given.zip")
    assert "course.toml" in teach(folder, "site")
    given = members(folder.root / "given.zip")
    beside = {name.removeprefix(f"least-squares/{LESSON}/"): given[name] for name in given if LESSON in name}
    held = members(folder.root / "site/python/course.zip")
    assert {name.removeprefix(f"release/{LESSON}/"): content for name, content in held.items()} == beside
    first = json.loads(zlib.decompress((folder.root / "site/python/first-workspace").read_bytes()))
    stored = {path: base64.b64decode(content) for content, paths in first if content for path in paths}
    assert stored[f"{LESSON}/{LESSON}.ipynb"] == beside[f"{LESSON}.ipynb"]
    assert set(stored.values()) <= set(beside.values())
    manifest = json.loads((folder.root / "site/site.json").read_bytes())
    assert manifest["files"]["pyodide"] == MAKERS_ADDRESS and VERSION in MAKERS_ADDRESS


def test_a_site_replaces_an_earlier_one_and_leaves_other_files_alone(folder):
    teach(folder, "site")
    for name in ("CNAME", "python/stale.zip"):
        (folder.root / "site" / name).touch()
    teach(folder, "site")
    assert (folder.root / "site/CNAME").exists() and not (folder.root / "site/python/stale.zip").exists()
    assert "holds other files than a site" in teach(folder, "site", "--output", "source", expect=1)
    assert folder.master(LESSON).exists()


def test_a_site_is_not_built_of_an_unreleased_lesson(tmp_path):
    assert "Nothing has been released" in teach(small_course(tmp_path), "site", expect=1)
    assert not (tmp_path / "site").exists()


def test_a_partial_pyodide_serves_and_what_it_lacks_is_named(distribution):
    runtime = held_runtime(distribution)
    assert runtime.missing == ("pandas", "matplotlib", "python-calamine")
    assert runtime.files.keys() == {*CORE, "numpy.whl", "scipy.whl"}


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("pyodide.asm.wasm", None, "has no pyodide.asm.wasm"),
        ("numpy.whl", None, "lacks the NumPy"),
        (LOADER, '"0.27.0"', f"The course needs {VERSION}"),
        (LOCK, "[]", "cannot be read as a lock file"),
    ],
)
def test_a_pyodide_that_cannot_serve_is_refused_with_the_cause(distribution, name, text, cause):
    (distribution / name).write_text(text) if text else (distribution / name).unlink()
    with pytest.raises(TeachError, match=cause):
        held_runtime(distribution)
