"""A site built without --pyodide. A second server on loopback stands in for that of Pyodide's makers."""

import pytest

from tests.site.hosting import hosting
from tests.site.visitor import visiting
from tests.teaching import LESSON, RIGHT, small_course, teach

pytestmark = pytest.mark.slow

NOTEBOOK = f"{LESSON}/{LESSON}.ipynb"
IS_COMPILED = """async () => {
    const name = (await caches.keys()).find((each) => each.startsWith('ols-bytecode'));
    return (await (await caches.open(name)).keys()).length }"""
HAS_BYTECODE = """import zipfile, in_browser.bytecode as ours
any(name.startswith('bytecode/') for name in zipfile.ZipFile(ours.STANDARD_LIBRARY).namelist())"""


@pytest.mark.parametrize("browser", ["chromium"], indirect=True)
def test_a_package_comes_when_first_needed_and_a_later_visit_starts_compiled(
    browser, pyodide, tmp_path, monkeypatch
):
    def wheels():
        return {path.strip("/").partition("-")[0] for path in makers.asked if path.endswith(".whl")}

    teach(folder := small_course(tmp_path / "course"), "release")
    with hosting(pyodide) as makers, hosting(folder.root, "site/") as host:
        monkeypatch.setattr("autograder.release.site.pyodide.MAKERS_ADDRESS", makers.url())
        teach(folder, "site")
        with visiting(browser, host, tmp_path) as student:
            student.visit(host.url()).open(NOTEBOOK).run("setup")
            assert "False" in student.run_new(HAS_BYTECODE)
            assert wheels() == {"numpy"}
            assert "CalamineError" in student.run_new("__import__('python_' + 'calamine').CalamineError")
            assert wheels() == {"numpy", "packaging", "python_calamine"}

            student.until(lambda: student.js(IS_COMPILED), "bytecode")
            assert "True" in student.reload().await_notebook(NOTEBOOK).run_new(HAS_BYTECODE)
    assert all(address.startswith(makers.url().rstrip("/")) for address in host.elsewhere)
    assert host.elsewhere, "so the journey's check for other hosts can fail"


def test_a_first_visit_can_read_and_type_while_python_has_not_come(browser, tmp_path, monkeypatch):
    teach(folder := small_course(tmp_path / "course"), "release")
    with hosting(folder.root, "site/") as host:
        monkeypatch.setattr("autograder.release.site.pyodide.MAKERS_ADDRESS", host.url("absent/"))
        teach(folder, "site")
        with visiting(browser, host, tmp_path) as student:
            student.visit(host.url(f"lab/index.html?path={NOTEBOOK}")).await_notebook(NOTEBOOK)
            student.type("doubled", RIGHT["doubled"])
            student.await_stored()
            assert student.reload().await_notebook(NOTEBOOK).sources()["doubled"] == RIGHT["doubled"]
            assert "Python has stopped" in student.run("setup")
