"""The course as a learner meets it: `ols-learn`, real JupyterLab, keys and clicks."""

import http.client
import json
import re
import shutil
import subprocess
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from course import check
from course.notebooks.read import notebook_bytes, read_notebook
from tests.browser.lab import OLS_LEARN, Lab, serve, write_notebook
from tests.masters import ROOT, answer_sources, run
from tests.notebooks.lesson import cell, graded, insert_after

LINE = "03-fitting-a-line/03-fitting-a-line.ipynb"
FIT_LINE = """def fit_line(x, y):
    slope = (x - x.mean()) @ (y - y.mean()) / ((x - x.mean()) ** 2).sum()
    intercept = y.mean() - slope * x.mean()
    return """
VECTORS = "01-vectors/01-vectors.ipynb"
PRODUCTS = "02-dot-products/02-dot-products.ipynb"
DOT = "def dot(x, y):\n    return total(a * b for a, b in zip(x, y))  # my own words"
COSINE = "def cosine(x, y):\n    return dot(x, y) / (dot(x, x) * dot(y, y)) ** 0.5"
NEWS = """A paragraph that is new. It defines **novelty**.

| Term | Meaning |
|---|---|
| Novelty | What is new. |

| Idea | Formula | NumPy |
|---|---|---|
| Newness | $x^2$ | `x**2` |
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """The user has registered a broken kernel under the usual name."""
    folder = tmp_path_factory.mktemp("learning")
    (root := folder / "my wörk").mkdir()
    (kernel := folder / "jupyter/kernels/python3").mkdir(parents=True)
    spec = {"argv": ["no-such-python"], "display_name": "Elsewhere", "language": "python"}
    (kernel / "kernel.json").write_text(json.dumps(spec))
    with serve(root, OLS_LEARN, env={"JUPYTER_PATH": str(folder / "jupyter")}) as server:
        yield server


def start_page(lab):
    lab.page.get_by_role("tab", name="Start page").click()
    return lab.page.locator("#ols-start")


def test_a_learner_meets_a_mistake_a_pass_and_a_slider_in_lesson_03(browser, server):
    lab, requests = Lab(browser, server), []
    lab.page.on("request", lambda request: requests.append(request.url))
    lab.visit().page.get_by_role("link", name="Fitting a line", exact=True).first.click()
    lab.await_kernel(LINE)
    expect(lab.run("fit_line-check").locator(".ols-card")).to_contain_text("Run the first code cell")

    lab.run("setup")
    lab.type("fit_line", FIT_LINE + "slope, intercept")
    lab.run("fit_line")
    expect(lab.run("fit_line-check")).to_contain_text("✗ fit_line is not right yet")
    expect(lab.cell("fit_line-check")).to_contain_text(named_mistake(FIT_LINE + "slope, intercept"))
    lab.type("fit_line", FIT_LINE + "intercept, slope")
    lab.run("fit_line")
    expect(lab.run("fit_line-check")).to_contain_text("✓ fit_line is right")

    cells = read_notebook(server.root / LINE)["cells"]
    explorer = lab.run(next(each["id"] for each in cells if "".join(each["source"]) == "explore.fit_line()"))
    r_squared = explorer.get_by_role("row", name="R²").get_by_role("cell").first
    expect(r_squared).to_have_text(re.compile(r"^0(\.0+)?$"))
    explorer.locator(".widget-slider", has_text="Slope").get_by_role("slider").press("ArrowRight")
    expect(r_squared).to_have_text(re.compile(r"^0\.\d*[1-9]"))

    expect(start_page(lab).get_by_role("link", name="fit_line: done")).to_be_visible()
    expect(lab.page.get_by_role("menuitem", name="Nbgrader")).to_have_count(0)
    assert [url for url in requests if url.startswith("http") and not url.startswith(server.base)] == []
    config = json.loads(lab.page.locator("#jupyter-config-data").text_content())
    assert "@jupyterlab/apputils-extension:announcements" in config["disabledExtensions"]
    lab.close()


def named_mistake(source):
    """The start of the sentence that the exercise declares for what this answer does."""
    verdict = check("fit_line", run(source)["fit_line"])
    assert verdict.mistake
    return verdict.advice[0].replace("`", "")


@pytest.mark.parametrize("path", ["ols-learn/start", "ols-learn/sheet", "api/contents"])
def test_the_server_is_on_loopback_and_wants_its_token(server, path):
    assert server.base.startswith("http://127.0.0.1:")
    connection = http.client.HTTPConnection(urlsplit(server.base).netloc)
    connection.request("GET", f"/{path}")
    assert connection.getresponse().status in (302, 403)
    connection.close()


def test_a_port_that_is_taken_is_named_in_one_line(server):
    port = urlsplit(server.base).port
    ended = subprocess.run([*OLS_LEARN, f"--port={port}"], cwd=server.root, capture_output=True, timeout=120)
    assert ended.returncode == 1
    assert f"port {port}" in ended.stderr.decode().strip().splitlines()[0]


@pytest.mark.slow
def test_the_start_page_follows_a_lesson_beside_it_and_outlives_close_all_tabs(browser, server):
    lab = Lab(browser, server).visit("lab?reset")
    page = lab.page.locator("#ols-start")
    page.get_by_role("link", name="shape_choice: to do").click()
    lab.await_kernel(VECTORS)
    lab.page.evaluate("jupyterapp.shell.add(jupyterapp.shell.currentWidget, 'main', {mode: 'split-right'})")
    expect(lab.page.get_by_text("Ready. Go on from the selected cell.")).to_be_visible()

    lab.type("shape_choice", "shape_choice = d")
    expect(lab.run("shape_choice")).to_contain_text('write shape_choice = "d"')
    expect(lab.run("shape_choice-check")).to_contain_text("stopped with an error")
    expect(page.get_by_role("link", name="shape_choice: not checked as it stands")).to_be_visible()
    lab.type("shape_choice", answer_sources("01-vectors")["shape_choice"])
    lab.run("shape_choice"), lab.run("shape_choice-check")
    expect(page.get_by_role("link", name="shape_choice: done")).to_be_visible()

    # An unsaved change would have JupyterLab ask a question, and wait for ever.
    lab.page.evaluate(
        """() => { for (const tab of jupyterapp.shell.widgets('main'))
                if (tab.context) tab.context.model.dirty = false;
            jupyterapp.commands.execute('application:close-all') }"""
    )
    expect(lab.page.locator(".jp-Notebook")).to_have_count(0)
    expect(page.get_by_role("link", name="Continue lesson 01")).to_be_visible()
    lab.close()


def test_a_narrow_window_gives_the_lesson_its_width(browser, server):
    lab = Lab(browser, server, width=800).open(LINE)
    assert lab.cell("title").locator(".jp-RenderedMarkdown").bounding_box()["width"] > 600
    lab.close()


def add_own_cell(lab, below, source):
    lab.cell(below)
    lab.command("notebook:insert-cell-below")
    lab.type(own := selected_cell(lab), source)
    return own


def selected_cell(lab):
    return lab.page.evaluate("jupyterapp.shell.currentWidget.content.activeCell.model.id")


@pytest.mark.slow
def test_a_learner_comes_back_with_one_press_and_checks_an_answer_that_calls_the_one_before(
    browser, tmp_path
):
    installed, root = tmp_path / "installed", tmp_path / "workspace"
    for folder in ("course", "release", "source"):
        shutil.copytree(ROOT / folder, installed / folder)
    root.mkdir()

    with serve(root, OLS_LEARN, env={"PYTHONPATH": str(installed)}) as server:
        lab = Lab(browser, server).visit()
        expect(lab.page.get_by_role("link", name="Start lesson 01")).to_be_visible()
        lab.open(PRODUCTS).run("setup")
        lab.run(add_own_cell(lab, "setup", "from math import fsum as total"))
        scratch = add_own_cell(lab, "setup", "input('Scratch work is not run')")
        lab.type("dot", DOT)
        lab.run("dot")
        expect(lab.run("dot-check")).to_contain_text("✓")
        expect(start_page(lab).get_by_role("link", name="dot: done", exact=True)).to_be_visible()
        lab.close()

    newer = read_notebook(installed / "release" / PRODUCTS)
    insert_after(newer, "setup", graded("failing", "1 / 0"))
    insert_after(newer, "dot-check", graded("news", NEWS, "markdown"))
    (installed / "release" / PRODUCTS).write_bytes(notebook_bytes(newer))
    (installed / "release" / LINE).write_bytes((ROOT / "release" / LINE).read_bytes() + b"\n")
    before = (root / PRODUCTS).read_bytes()

    with serve(root, OLS_LEARN, env={"PYTHONPATH": str(installed)}) as server:
        assert (root / PRODUCTS).read_bytes() == before
        lab = Lab(browser, server).visit()
        lab.page.get_by_role("button", name="Update all, keeping my work").click()
        expect(lab.page.locator(".ols-outcome")).to_contain_text("02-dot-products: updated")
        expect(lab.page.get_by_role("button", name="keeping my work")).to_have_count(0)

        lab.page.get_by_role("link", name="Continue lesson 02").click()
        expect(lab.page.get_by_text("Ready, but 1 of the cells above stopped")).to_be_visible()
        assert selected_cell(lab) == "news"
        expect(lab.page.locator(".jp-Notebook p", has_text="A paragraph that is new.")).to_be_in_viewport()
        expect(lab.cell(scratch).locator(".jp-InputPrompt")).to_have_text("[ ]:")
        lab.type("cosine", COSINE)
        lab.run("cosine")
        verdict = lab.run("cosine-check")
        expect(verdict.locator(".ols-card")).to_have_text("✓ cosine is right")
        expect(lab.cell("dot-check")).to_contain_text("✓ dot is right")

        start_page(lab).get_by_role("link", name="Glossary").click()
        lab.page.locator("#ols-glossary").get_by_role("link", name="Novelty").click()
        lab.await_kernel(PRODUCTS)
        lab.page.wait_for_function("jupyterapp.shell.currentWidget.content.activeCell.model.id === 'news'")
        start_page(lab).get_by_role("link", name="Formula sheet").click()
        row = lab.page.locator("#ols-sheet").get_by_role("row").filter(has_text="Newness")
        expect(row.locator("mjx-container")).to_be_visible()
        lab.page.evaluate("window.print = () => {}; null")
        lab.page.get_by_role("button", name="Print").click()
        lab.page.emulate_media(media="print")
        expect(lab.page.locator("#ols-print").get_by_text("Newness")).to_be_visible()
        expect(lab.page.locator("#main")).to_be_hidden()
        lab.close()

    [backup] = (root / "before-update").iterdir()
    for path in (backup, root / PRODUCTS):
        assert "".join(cell(read_notebook(path), "dot")["source"]) == DOT


SAVE_DURING_A_SAVE = """async () => {
    const { context } = jupyterapp.shell.currentWidget, { contents } = jupyterapp.serviceManager;
    const write = contents.save;
    contents.save = async (...inputs) => {
        contents.save = write;
        const written = await write.apply(contents, inputs);
        context.model.cells.get(0).sharedModel.setSource("the later text");
        context.save().then(() => (window.savedAgain = true));
        await new Promise((resolve) => setTimeout(resolve, 500));
        return written;
    };
    context.model.cells.get(0).sharedModel.setSource("the earlier text");
    await context.save();
}"""


def test_a_save_during_another_is_not_taken_for_a_change_on_disk(browser, server):
    write_notebook(server.root / "saving.ipynb", "")
    lab = Lab(browser, server).open("saving.ipynb")
    lab.page.evaluate(SAVE_DURING_A_SAVE)
    lab.page.wait_for_function("window.savedAgain || document.querySelector('.jp-Dialog')")
    assert lab.page.get_by_text("File Changed").count() == 0
    assert "the later text" in (server.root / "saving.ipynb").read_text(encoding="utf-8")
    lab.close()
