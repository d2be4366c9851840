"""What must not cost a learner their work: a closed browser, a newer site, a neighbour, an endless loop."""

import shutil

import pytest

from course import lessons
from course.workspace.folder import Workspace
from course.workspace.overview import survey
from course.workspace.saved_work import bring_back, pack
from tests.site.hosting import hosting
from tests.site.visitor import visiting
from tests.teaching import LESSON, RIGHT, edited, find, small_course, teach

pytestmark = pytest.mark.slow

NOTEBOOK = f"{LESSON}/{LESSON}.ipynb"
STOP = "jp-button[data-command='notebook:interrupt-kernel']"


@pytest.fixture(scope="module")
def editions(tmp_path_factory, pyodide):
    """A class's site, and the same after its instructor has changed a text and a hint."""
    folder = small_course(tmp_path_factory.mktemp("editions"))
    teach(folder, "release")
    teach(folder, "site", "--output", "first", "--pyodide", pyodide)
    with edited(folder.master(LESSON)) as master:
        find(master, "doubled-task").source += " Newer words."
    exercises = folder.master(LESSON).with_name("exercises.py")
    exercises.write_text(exercises.read_text().replace("Multiply.", "A newer hint."))
    teach(folder, "release")
    teach(folder, "site", "--output", "second", "--pyodide", pyodide)
    return folder.root


def solve(student):
    student.run("setup")
    student.type("doubled", RIGHT["doubled"])
    student.run("doubled")
    assert "doubled is right" in student.run("doubled-check")


def test_work_outlives_the_browser_and_the_site_and_moves_only_by_its_file(
    browser, editions, tmp_path, monkeypatch
):
    for name in ("ours", "theirs"):
        shutil.copytree(editions / "first", tmp_path / "www" / name)
    with hosting(tmp_path / "www") as host:
        with visiting(browser, host, tmp_path) as student:
            solve(student.visit(host.url(f"ours/lab/index.html?path={NOTEBOOK}")).await_notebook(NOTEBOOK))
            student.run_new("open('my 100%25.txt', 'w').write('from a cell')")
            student.await_stored()

        shutil.rmtree(tmp_path / "www/ours")
        shutil.copytree(editions / "second", tmp_path / "www/ours", copy_function=shutil.copy)
        with visiting(browser, host, tmp_path) as student:
            student.visit(host.url("ours/")).find(".ols-outcome", f"{LESSON}: updated")
            student.find("#ols-start", "1 of 3")
            saved = student.download("button", "Save all my work")
            sources = student.open(NOTEBOOK).sources()
            assert sources["doubled"] == RIGHT["doubled"] and "Newer words." in sources["doubled-task"]
            assert "A newer hint." in student.run_new("from course import hint\nhint('doubled')")
            student.await_stored()

            monkeypatch.setattr(lessons, "home", lambda: editions)
            bring_back(local := Workspace(tmp_path / "local"), saved.read_bytes())
            assert survey(local).lessons[0].done == 1
            assert (local.root / LESSON / "my 100%25.txt").read_text() == "from a cell"
            with edited(local.notebook(LESSON)) as notebook:
                find(notebook, "twice_four").source = RIGHT["twice_four"]
            (from_local := tmp_path / "local.zip").write_bytes(pack(local))

            student.visit(host.url("theirs/")).find("#ols-start", "0 of 3")
            assert RIGHT["doubled"] not in student.open(NOTEBOOK).sources().values()
            student.start_page()
            student.driver.find_element("css selector", "#ols-start [type=file]").send_keys(str(from_local))
            student.find(".ols-outcome", "your work is back")
            student.find("#ols-start", "1 of 3")
            sources = student.open(NOTEBOOK).sources()
            assert (sources["doubled"], sources["twice_four"]) == (RIGHT["doubled"], RIGHT["twice_four"])


def test_an_endless_loop_is_stopped_restarted_or_reloaded_away_with_the_work_whole(
    browser, editions, tmp_path
):
    def start_looping(loop):
        cell = student.start(student.add_cell(f"display('looping')\n{loop}"))
        student.find(".jp-OutputArea", "looping", cell)
        return cell

    with hosting(editions, "first/") as host, visiting(browser, host, tmp_path) as student:
        solve(student.visit(host.url()).open(NOTEBOOK))
        cell = start_looping("while True: print('again')")
        student.find(".jp-OutputArea", "Only the first 100,000 characters", cell)
        student.press(".jp-toast-button", "Stop it")
        student.find(".jp-OutputArea", "KeyboardInterrupt", cell)
        assert "doubled is right" in student.run("doubled-check")

        start_looping("import itertools; sum(itertools.repeat(0))")  # No Python runs, so no signal is seen.
        student.press(STOP)
        student.press(".jp-toast-button", "Restart Python")
        assert "42" in student.await_notebook(NOTEBOOK).run_new("6 * 7")

        start_looping("while 'the page is reloaded': pass")
        student.await_stored()
        sources = student.reload().await_notebook(NOTEBOOK).sources()
        assert sources["doubled"] == RIGHT["doubled"]
        assert any("the page is reloaded" in source for source in sources.values())
        assert "42" in student.run_new("6 * 7")
