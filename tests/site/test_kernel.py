"""The site's kernel in this computer's Python, which has the packages that the tests' Pyodide lacks."""

import io
import sys
import zipfile

import pytest

from autograder.release.site.in_browser import packages
from tests import masters
from tests.site.kernels import natively

LOADED = "import sys; print(*sorted({'pandas', 'matplotlib', 'scipy'} & sys.modules.keys()))"


def test_first_cells_load_only_numpy_and_later_ones_show_figures_and_tables():
    setups = [masters.cells(lesson)["setup"]["source"] for lesson in masters.LESSONS]
    later = [
        "explore.fit_line()",
        "check('to_kilograms', lambda grams: grams)",
        LOADED,
        masters.cells("01-vectors")["setup"]["source"]
        + "\n"
        + masters.cells("01-vectors")["penguin-plot"]["source"],
        "datasets.penguins().head()",
        "%pip install seaborn",
    ]
    *first, loaded, figure, table, pip = natively([*setups, *later])
    assert [each.error for each in first if each.error] == []
    assert loaded.printed.strip() == ""
    assert figure.shown["image/png"].startswith("iVBOR")
    assert "<table" in table.shown["text/html"]
    assert "cannot run commands or install packages" in pip.printed


def test_a_package_that_failed_to_arrive_is_fetched_at_the_next_import(tmp_path, monkeypatch):
    def download(name):
        asked.append(name)
        if len(asked) == 2:
            raise OSError
        with zipfile.ZipFile(wheel := io.BytesIO(), "w") as archive:
            archive.writestr(f"{name}.py", "")
        return wheel.getvalue()

    asked, needs = [], {"fetched_late": ["fetched_first"], "fetched_first": []}
    lock = {
        name.replace("_", "-"): {"imports": [name], "depends": each, "file_name": name, "install_dir": "site"}
        for name, each in needs.items()
    }
    monkeypatch.setitem(packages._FOLDERS, "site", str(tmp_path))
    monkeypatch.setattr(sys, "path", [str(tmp_path), *sys.path])
    fetcher = packages.PackageFetcher(lock, download)
    with pytest.raises(ModuleNotFoundError, match="Check your connection"):
        fetcher.find_spec("fetched_late")
    assert fetcher.find_spec("fetched_late").origin == str(tmp_path / "fetched_late.py")
    assert asked == ["fetched_first", "fetched_late", "fetched_late"]
    with pytest.raises(ModuleNotFoundError, match="built without scipy"):
        fetcher.find_spec("scipy")
