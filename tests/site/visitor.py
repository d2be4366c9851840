"""Someone at a site, in Chromium or Firefox. The benchmark uses this too.

It is Selenium, since Playwright drives only a Firefox of its own making.
"""

import os
import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

from selenium import webdriver
from selenium.common.exceptions import TimeoutException, WebDriverException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.lab import PATIENCE, find_chromium

TABLET = (820, 1180)
PROGRAMS = {
    "chromium": (find_chromium(), shutil.which("chromedriver")),
    "firefox": (shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")),
}


@contextmanager
def visiting(browser, host, home, size=TABLET):
    """The browser keeps its profile in `home`. `host` is its proxy too, so no request leaves this machine."""
    (profile := home / "profile").mkdir(parents=True, exist_ok=True)
    (downloads := home / "downloads").mkdir(exist_ok=True)
    start = {"chromium": _chromium, "firefox": _firefox}[browser]
    with start(*PROGRAMS[browser], urlsplit(host.url()), profile, downloads) as driver:
        driver.set_script_timeout(PATIENCE)
        driver.set_window_size(*size)
        yield Visitor(driver, downloads)


def _chromium(program, driver, proxy, profile, downloads):
    options = webdriver.ChromeOptions()
    options.binary_location = program
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--touch-events", f"--user-data-dir={profile}"]
    flags += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    for flag in (*flags, f"--proxy-server={proxy.netloc}", "--disable-component-update"):
        options.add_argument(flag)
    prefs = {"download.default_directory": str(downloads)}
    prefs["profile.default_content_setting_values.automatic_downloads"] = 1
    options.add_experimental_option("prefs", prefs)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


def _firefox(program, driver, proxy, profile, downloads):
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    for flag in ("-headless", "-profile", str(profile)):
        options.add_argument(flag)
    options.proxy = webdriver.Proxy({"httpProxy": proxy.netloc, "sslProxy": proxy.netloc})
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    options.set_preference("browser.download.alwaysOpenPanel", False)
    options.set_preference("dom.w3c_touch_events.enabled", 1)
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


class Visitor:
    """Cells are named by their id or their position in the current notebook."""

    def __init__(self, driver, downloads):
        self.driver, self.downloads = driver, downloads

    def js(self, function, *inputs):
        return self.driver.execute_script(f"return ({function})(...arguments)", *inputs)

    def until(self, condition, what=""):
        wait = WebDriverWait(self.driver, PATIENCE, 0.05, [WebDriverException])
        try:
            return wait.until(lambda _: condition())
        except TimeoutException:
            raise AssertionError(
                f"{what} never came in:\n{self.js('() => document.body.innerText')}"
            ) from None

    def find(self, selector, text="", within=None):
        """Waits for a visible element that holds the text."""
        finder = """(selector, text, within) => [...(within ?? document).querySelectorAll(selector)]
            .find((each) => each.checkVisibility() && each.textContent.includes(text))"""
        return self.until(lambda: self.js(finder, selector, text, within), f"{selector} {text!r}")

    def press(self, selector, text="", within=None):
        """Waits while the element is covered, or is being drawn anew."""
        self.until(lambda: self.find(selector, text, within).click() or True, f"a press on {selector}")

    def visit(self, url):
        self.driver.get(url)
        return self.await_lab()

    def reload(self):
        """Ends with a press on the tab that is in front, since a reload need not give the page the focus."""
        self.driver.refresh()
        self.await_lab().press("#jp-main-dock-panel .lm-TabBar-tab.lm-mod-current")
        return self

    def await_lab(self):
        self.until(lambda: self.js("() => window.jupyterapp?.restored.then(() => true)"), "JupyterLab")
        self.until(lambda: self.js("() => !document.getElementById('jupyterlab-splash')"), "JupyterLab")
        return self

    def start_page(self):
        self.press(".lm-TabBar-tab", "Start page")
        return self.find("#ols-start .ols-storage")

    def open(self, path):
        self.command("docmanager:open", path=path)
        return self.await_notebook(path)

    def await_notebook(self, path):
        is_ready = """(path) => { const panel = jupyterapp.shell.currentWidget;
            return panel.context.path === path && panel.context.isReady && panel.isRevealed
                && panel.sessionContext.session.kernel.status === 'idle' }"""
        self.until(lambda: self.js(is_ready, path), path)
        return self

    def command(self, name, **arguments):
        self.js("(name, args) => jupyterapp.commands.execute(name, args).then(() => null)", name, arguments)

    def sources(self):
        """Each cell's text, by its id."""
        cells = "() => jupyterapp.shell.currentWidget.content.widgets.map((w) => w.model.toJSON())"
        return {cell["id"]: cell["source"] for cell in self.js(cells)}

    def cell_holding(self, text):
        return next(cell for cell, source in self.sources().items() if source.startswith(text))

    def cell(self, cell):
        """Scroll to a cell, make it the active one and give its element."""
        return self.js(
            """async (cell) => { const notebook = jupyterapp.shell.currentWidget.content;
                const index = notebook.widgets.findIndex((w, i) => w.model.id === cell || i === cell);
                if (index < 0) throw new Error(`no cell ${cell}`);
                notebook.deselectAll();
                notebook.activeCellIndex = index;
                await notebook.scrollToItem(index, 'center');
                await notebook.activeCell.ready;
                return notebook.activeCell.node }""",
            cell,
        )

    def type(self, cell, text):
        """Replace a cell's text through its editor. Keys would be indented again, or race with the focus."""
        self.cell(cell)
        self.js(
            """(text) => { const view = jupyterapp.shell.currentWidget.content.activeCell.editor.editor;
                view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } }) }""",
            text,
        )

    def start(self, cell):
        """Run a cell, and give its element at once."""
        element = self.cell(cell)
        self.js("() => void jupyterapp.commands.execute('notebook:run-cell')")
        return element

    def run(self, cell):
        """Run a cell to its end, and give the text of its output."""
        element = self.cell(cell)
        self.command("notebook:run-cell")
        # JupyterLab fills an output with its text a frame or more after the cell has ended.
        is_drawn = "(cell) => [...cell.querySelectorAll('.jp-OutputArea-output')].every((o) => o.innerText)"
        self.until(lambda: self.js(is_drawn, element), f"the output of {cell}")
        return self.js("(cell) => cell.querySelector('.jp-OutputArea').innerText", element)

    def add_cell(self, code):
        """Below the active one. Gives its id."""
        self.command("notebook:insert-cell-below")
        self.type(cell := self.js("() => jupyterapp.shell.currentWidget.content.activeCell.model.id"), code)
        return cell

    def run_new(self, code):
        return self.run(self.add_cell(code))

    def await_stored(self):
        self.until(lambda: self.js("() => !jupyterapp.shell.currentWidget.context.model.dirty"), "a save")

    def drag_by_touch(self, element, right, down):
        self.js("(element) => element.scrollIntoView({ block: 'center' })", element)
        actions = ActionBuilder(self.driver, mouse=PointerInput("touch", "finger"))
        actions.pointer_action.move_to(element).pointer_down().move_by(right, down).pointer_up()
        actions.perform()

    def download(self, selector, text):
        """Press a button, and give the file that arrives."""
        before = set(self.downloads.iterdir())
        self.press(selector, text)

        def arrived():
            new = set(self.downloads.iterdir()) - before
            return all(path.suffix in (".zip", ".ipynb") and path.stat().st_size for path in new) and new

        return self.until(arrived, "a download").pop()
