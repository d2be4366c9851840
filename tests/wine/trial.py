"""`ols-learn.exe` and `ols-teach.exe`, installed from the wheel and driven from the host. See `make wine`."""

import codecs
import subprocess
import zipfile

import nbformat
from playwright.sync_api import expect

from autograder.store.files import read_cells
from autograder.store.folder import CourseFolder
from tests.browser.lab import Lab, chromium, serve
from tests.browser.test_learning import FIT_LINE, LINE, start_page
from tests.systems import rows_of
from tests.teaching import answered, model_answers, text_of
from tests.test_term import mark_sheet
from tests.wine import machine

LESSON = "02-dot-products"


def printed(program, *words, cwd, status=0):
    """Through a pipe, as in Git Bash or with `> log.txt`."""
    command = machine.command(program, *words)
    done = subprocess.run(command, cwd=cwd, input=b"", capture_output=True, timeout=900)
    text = (done.stdout + done.stderr).decode()
    assert (done.returncode, bool(done.stderr)) == (status, status != 0), text
    return text


def test_a_learner_has_an_answer_checked_and_sees_it_done(tmp_path):
    (root := tmp_path / "my wörk 学").mkdir()
    command = machine.command("ols-learn", "--no-browser", "--workspace", ".")
    with serve(root, command) as server, chromium() as browser:
        lab = Lab(browser, server)
        lab.visit().page.get_by_role("link", name="Fitting a line", exact=True).first.click()
        lab.await_kernel(LINE)
        lab.run("setup")
        for order, verdict in ("slope, intercept", "✗ fit_line is not"), ("intercept, slope", "✓ fit_line"):
            lab.type("fit_line", FIT_LINE + order)
            lab.run("fit_line")
            expect(lab.run("fit_line-check")).to_contain_text(verdict)
        cells = read_cells(root / LINE)
        explorer = lab.run(next(cell.id for cell in cells if cell.source == "explore.fit_line()"))
        expect(explorer.get_by_role("row", name="R²")).to_be_visible()
        lab.save()
        expect(start_page(lab).get_by_role("link", name="fit_line: done")).to_be_visible()
    progress = printed("ols-learn", "progress", cwd=root)
    assert "R²" in progress and "\n1 of " in progress


def test_an_instructor_goes_from_init_to_export(tmp_path):
    folder, inbox = CourseFolder(tmp_path / "Statistik für alle"), tmp_path / "inbox"

    def teach(*words, status=0):
        return printed("ols-teach", *words, cwd=folder.root, status=status)

    assert 'cd "Statistik für alle"' in printed("ols-teach", "init", folder.root.name, cwd=tmp_path)
    teach("release", "02")
    teach("bundle", "02", "--output", "handout.zip")
    with zipfile.ZipFile(folder.root / "handout.zip") as handout:
        assert [name for name in handout.namelist() if "\\" in name] == []
        (name,) = (name for name in handout.namelist() if name.endswith(".ipynb"))
        notebook = handout.extract(name, tmp_path)

    cells = read_cells(folder.master(LESSON))
    points = {cell.id: cell.points for cell in cells if cell.is_test}
    written = {cell.id: "Their lengths are ‖x‖²." for cell in cells if cell.is_answer and cell.is_graded}
    solved = model_answers(folder, LESSON)
    wrong = {"dot": "def dot(x, y):\n    return x * y"}
    for student, answers in {"丙 学生": solved | written, "Zoë": solved | wrong}.items():
        (inbox / student).mkdir(parents=True)
        text = nbformat.writes(answered(notebook, answers))
        (inbox / student / "mine.ipynb").write_text(text, "utf-8", newline="\r\n")
    assert "2 new" in teach("collect", "02", r"..\inbox")
    refusal = teach("grade", "02", status=1)
    assert "--container" in refusal and "--unconfined" in refusal and "WSL 2" in refusal
    assert "2 graded" in teach("grade", "02", "--unconfined", "--jobs=1")

    teach("sheets", "02", "--markers", "one")
    mark_sheet(folder.root / "marking" / LESSON / "one.xlsx", 1, "Très bien ✓")
    teach("marks", "02")
    teach("report", "02")
    assert "Très bien ✓" in text_of(folder.feedback("丙 学生", LESSON))
    assert "products not added" in text_of(folder.feedback("Zoë", LESSON))

    teach("export")
    assert (folder.root / "grades.csv").read_bytes().startswith(codecs.BOM_UTF8)
    header, *rows = rows_of(folder.root / "grades.csv")
    assert {row[0]: (row[2], float(row[header.index("score")])) for row in rows} == {
        "丙 学生": ("graded", sum(points.values()) + len(written)),
        "Zoë": ("graded", sum(points.values()) - points["dot-check"]),
    }
