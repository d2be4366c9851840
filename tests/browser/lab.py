"""A real JupyterLab on loopback, and a Chromium that drives it. The benchmarks use these too."""

import json
import os
import shutil
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

PATIENCE = 120  # seconds; only a failure waits this long
PLAIN_LAB = [
    *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]
OLS_LEARN = [sys.executable, "-m", "course.cli", "--no-browser", "--workspace", "."]


def find_chromium():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_chromium(), args=["--disable-gpu", "--disable-quic"]
        )
        expect.set_options(timeout=PATIENCE * 1000)
        yield browser
        browser.close()


@dataclass(frozen=True)
class Server:
    root: Path
    base: str
    token: str

    def url(self, path="lab"):
        return f"{self.base}{path}{'&' if '?' in path else '?'}token={self.token}"


@contextmanager
def serve(root, command=PLAIN_LAB, env=None):
    """Run `command` in `root`, with Jupyter's settings and layout in a fresh folder beside it."""
    home = root.with_name(f"{root.name}-jupyter-{time.monotonic_ns()}")
    home.mkdir()
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    environment = {
        **os.environ,
        **{name: str(home / name) for name in folders},
        "JUPYTER_PORT": "0",
        "OPENBLAS_NUM_THREADS": "1",
        **(env or {}),
    }
    log = home / "server.log"
    _configure(home / "JUPYTER_CONFIG_DIR")
    with log.open("wb") as output:
        process = subprocess.Popen(
            command, cwd=root, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
    server = None
    try:
        server = _await_server(process, root, home / "JUPYTER_RUNTIME_DIR", log)
        yield server
    finally:
        _stop(process, server)


def _configure(folder):
    """Have the page publish `window.jupyterapp`, through which `Lab` runs JupyterLab's commands."""
    (settings := folder / "lab/user-settings/@jupyterlab/apputils-extension").mkdir(parents=True)
    # Plain JupyterLab would ask about news in a box that covers part of the page.
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    (folder / "jupyter_server_config.json").write_text('{"LabApp": {"expose_app_in_browser": true}}')


def _await_server(process, root, runtime, log):
    deadline = time.monotonic() + PATIENCE
    while process.poll() is None and time.monotonic() < deadline:
        for path in runtime.glob("jpserver-*.json"):
            with suppress(ValueError, OSError):
                info = json.loads(path.read_bytes())
                server = Server(root, info["url"], info["token"])
                _request(server.url("api/status"))
                return server
        time.sleep(0.02)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text(errors='replace')}")


def _request(url, data=None):
    urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, data, PATIENCE).close()


def _stop(process, server):
    """Ask through the API first: on Windows a signal would leave the kernels running."""
    if server:
        with suppress(OSError, subprocess.TimeoutExpired):
            _request(server.url("api/shutdown"), b"")
            process.wait(20)
    process.kill()
    process.wait()


def write_notebook(path, *sources):
    """A notebook of code cells."""
    cell = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    cells = [{**cell, "id": f"cell-{n}", "source": source} for n, source in enumerate(sources)]
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    path.write_text(json.dumps({"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}))


class Lab:
    """One browser tab. Cells are named by their id or their position in the current notebook."""

    def __init__(self, browser, server, width=1280, height=900):
        self.server = server
        self.context = browser.new_context(viewport={"width": width, "height": height})
        self.context.set_default_timeout(PATIENCE * 1000)
        self.page = self.context.new_page()

    def close(self):
        self.context.close()

    def visit(self, path="lab"):
        self.page.goto(self.server.url(path))
        self.page.wait_for_function("window.jupyterapp")
        self.page.evaluate("jupyterapp.restored.then(() => null)")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")
        return self

    def open(self, notebook):
        """Open a notebook, given relative to the server's root, and wait for its kernel."""
        if self.page.url == "about:blank":
            self.visit("lab?reset")
        self.command("docmanager:open", path=str(notebook))
        return self.await_kernel(notebook)

    def await_kernel(self, notebook):
        self.page.wait_for_function(
            """path => { const panel = jupyterapp.shell.currentWidget;
                return panel?.context?.path === path && panel.context.isReady
                    && panel.sessionContext.session?.kernel?.status === 'idle' }""",
            arg=str(notebook),
        )
        return self

    def command(self, name, **arguments):
        self.page.evaluate(
            "([n, a]) => jupyterapp.commands.execute(n, a).then(() => null)", [name, arguments]
        )

    def cell(self, cell):
        """Scroll to a cell, make it the active one and give its locator."""
        panel = self.page.evaluate(
            """async cell => { const notebook = jupyterapp.shell.currentWidget.content;
                const index = notebook.widgets.findIndex((w, i) => w.model.id === cell || i === cell);
                if (index < 0) throw new Error(`no cell ${cell}`);
                notebook.deselectAll();
                notebook.activeCellIndex = index;
                await notebook.scrollToItem(index, 'center');
                notebook.widgets[index].node.dataset.testCell = cell;
                return notebook.parent.id }""",
            cell,
        )
        return self.page.locator(f'[id="{panel}"] [data-test-cell="{cell}"]')

    def type(self, cell, text):
        """Replace a cell's text from the keyboard."""
        self.cell(cell).locator(".cm-content").click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text)

    def run(self, cell):
        """Run a cell to its end and give the locator of its output."""
        located = self.cell(cell)
        self.command("notebook:run-cell")
        return located.locator(".jp-OutputArea").first

    def printed_by(self, cell):
        """Run a cell and give what it printed, from the model. The page draws it some frames later."""
        self.run(cell)
        outputs = self.page.evaluate(
            "jupyterapp.shell.currentWidget.content.activeCell.model.outputs.toJSON()"
        )
        assert [output["output_type"] for output in outputs] == ["stream"], outputs
        return outputs[0]["text"].strip()

    def run_above(self, cell):
        self.cell(cell)
        self.command("notebook:run-all-above")

    def restart_kernel(self):
        self.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")

    def save(self):
        self.command("docmanager:save")

    def theme(self, name):
        """Switch to the theme Light or Dark."""
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        self.page.locator(f'body[data-jp-theme-name="JupyterLab {name}"]').wait_for(state="attached")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")
