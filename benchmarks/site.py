"""From a lesson's link to its first verdict, beside stock JupyterLite; and explorers beside a bare slider."""

import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

from playwright.sync_api import BrowserType

from autograder.release.site import pyodide, steps
from autograder.release.site.contents import whole_course
from benchmarks.explorers import BARE_SLIDER, side_by_side
from benchmarks.stock_site import LESSON, build_stock_site
from benchmarks.table import Row, main
from tests.browser.lab import PATIENCE, Lab, chromium, find_chromium
from tests.site.hosting import Host, hosting
from tests.site.partial_pyodide import partial_pyodide

STOCK = "stock JupyterLite"
LINK = f"lab/index.html?path={LESSON.as_posix()}"
SECONDS_OF_VISITS = 240
"""No round begins after this."""
# Lesson 1's first, two of the most used, and the three that are slowest in Pyodide.
EXPLORERS = ("add_arrows", "fit_line", "fitted_plane", "term_by_term", "inverse", "transformation")

# A learner who needs no time to read or type. The page's own clock starts when the link is followed.
FIRST_VERDICT = """async () => {
    const until = async (condition) => { while (!condition()) await new Promise((go) => setTimeout(go, 20)) };
    const panel = () => window.jupyterapp?.shell.currentWidget;
    await until(() => panel()?.context?.isReady && panel().sessionContext?.session?.kernel);
    const notebook = panel().content;
    const cell = (id) => notebook.widgets.find((each) => each.model.id === id);
    cell("to_kilograms").model.sharedModel.setSource("def to_kilograms(grams):\\n    return grams / 1000");
    const verdict = cell("to_kilograms-check").model.outputs;
    verdict.clear();
    for (const id of ["install", "setup", "to_kilograms", "to_kilograms-check"].filter(cell)) {
        notebook.activeCellIndex = notebook.widgets.indexOf(cell(id));
        await jupyterapp.commands.execute("notebook:run-cell");
    }
    const seconds = performance.now() / 1000;
    if (!JSON.stringify(verdict.toJSON()).includes("is right")) throw new Error(notebook.node.innerText);
    await panel().context.save();
    return seconds;
}"""


def visit(browser: BrowserType, profile: Path, host: Host, site: str) -> tuple[float, float]:
    """Seconds and megabytes, in a newly started browser that has no way to any other host."""
    proxy = f"--proxy-server={host.url().rstrip('/')}"
    with browser.launch_persistent_context(
        profile, executable_path=find_chromium(), args=["--disable-gpu", proxy], timeout=PATIENCE * 1000
    ) as context:
        before, page = host.bytes_sent, context.new_page()
        page.goto(host.url(f"{site}/{LINK}"), wait_until="commit")
        return page.evaluate(FIRST_VERDICT), (host.bytes_sent - before) / 1e6


def first_verdicts(browser: BrowserType, host: Host, scratch: Path, seconds: float) -> Iterator[Row]:
    """The sites take turns. A cold visit has a new profile, and a warm one follows it."""
    turns = [(site, visited) for site in ("ours", "stock") for visited in ("cold", "warm")]
    visits, end = defaultdict(list), time.monotonic() + seconds
    while not visits or time.monotonic() < end:
        profiles = Path(tempfile.mkdtemp(dir=scratch))
        for site, visited in (*turns, ("default", "cold")):
            visits[site, visited].append(visit(browser, profiles / site, host, site))
    medians = {turn: list(map(statistics.median, zip(*each, strict=True))) for turn, each in visits.items()}
    for site, visited in (("ours", "cold"), ("ours", "warm"), ("default", "cold")):
        (ours, our_bytes), (theirs, their_bytes) = medians[site, visited], medians["stock", visited]
        built = "with" if site == "ours" else "without"
        what = f"link to first verdict, {visited}, built {built} `--pyodide` ({our_bytes:.1f} MB)"
        yield Row(what, f"{STOCK} ({their_bytes:.1f} MB)", ours, theirs, 1 / 2)


def explorers(lab: Lab, names: tuple[str, ...], seconds: float) -> Iterator[Row]:
    lab.visit(f"ours/{LINK}").await_kernel(LESSON.as_posix())
    for name in names:
        lab.type("playground", f"{BARE_SLIDER}explore.{name}()")
        ours, bare = side_by_side(lab.run("playground"), seconds)
        yield Row(f"`{name}` on the site, key press to picture", "a bare slider there", ours, bare, 1.5, "ms")


@patch.object(steps, "write_plain_pages", lambda *_: ())  # They are slow to make, and no visit asks for them.
def build_our_sites(www: Path, host: Host) -> None:
    steps.build_site(whole_course(), www / "ours", partial_pyodide())
    # Its makers' copy of Pyodide is stood in for by the one that the first site holds.
    with patch.object(pyodide, "MAKERS_ADDRESS", host.url(f"ours/pyodide/{pyodide.VERSION}/")):
        steps.build_site(whole_course(), www / "default", None)


def measure(quick: bool) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder, hosting(www := Path(folder, "www")) as host:
        build_our_sites(www, host)
        build_stock_site(Path(folder, "stock"), www / "stock")
        with chromium() as browser:
            yield from first_verdicts(
                browser.browser_type, host, Path(folder), SECONDS_OF_VISITS * (not quick)
            )
            names, seconds = (EXPLORERS[:2], 3) if quick else (EXPLORERS, 20)
            yield from explorers(Lab(browser, host, height=1200), names, seconds)


if __name__ == "__main__":
    main(measure)
