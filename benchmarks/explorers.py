"""Key press to new picture in JupyterLab: each explorer beside a bare slider that only changes a label."""

import random
import statistics
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

from playwright.sync_api import JSHandle, Locator

from benchmarks.table import Row, main
from course import explore
from tests.browser.lab import Lab, chromium, serve, write_notebook

BARE_SLIDER = """\
import ipywidgets
from course import explore

slider, label = ipywidgets.IntSlider(50), ipywidgets.Label("50").add_class("answer")
slider.observe(lambda change: setattr(label, "value", str(change.new)), "value")
display(ipywidgets.HBox([slider, label]).add_class("bare"))
"""

# The clock runs from the key event until the answer is in the page and laid out.
# The wait until that is painted, which is the same for both, is left out.
STOPWATCH = """(control, answer) => ({
    async prepare(pause) {
        control.focus({ preventScroll: true });
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, pause)));
        let pressed;
        // A browser ticks a box when the key comes up, and how long a key is held is not ours.
        const event = control.type === "checkbox" ? "keyup" : "keydown";
        addEventListener(event, (key) => (pressed = key.timeStamp), { once: true, capture: true });
        this.latency = new Promise((resolve, reject) => {
            setTimeout(reject, 60000, new Error("the key changed nothing"));
            const watcher = new MutationObserver(() => {
                watcher.disconnect();
                answer.getBoundingClientRect();
                resolve(performance.now() - pressed);
            });
            const changes = { subtree: true, childList: true, attributes: true, characterData: true };
            watcher.observe(answer, changes);
        });
    },
})"""
TARGET = 1.2
WARM_UP = 4
FRAME = 1000 / 60
GOLDEN = (5**0.5 - 1) / 2
SECONDS_OF_PRESSES = 750
"""Shared among the explorers, so that the run takes as long however many there are."""


@dataclass
class TimedControl:
    control: Locator
    stopwatch: JSHandle
    keys: tuple[str, str]
    milliseconds: list[float] = field(default_factory=list)

    def press(self) -> None:
        """After a key event Chromium idles until its next frame, and that wait is most of the scatter.

        So the presses are spread evenly over a frame, and the key is held for some frames, as by a hand.
        """
        count = len(self.milliseconds)
        self.stopwatch.evaluate("(watch, pause) => watch.prepare(pause)", FRAME * (1 + count * GOLDEN % 1))
        self.control.page.keyboard.press(self.keys[count % 2], delay=2 * FRAME)
        self.milliseconds.append(self.stopwatch.evaluate("watch => watch.latency"))

    def typical(self) -> float:
        """The mean of the middle half. The times fall in clusters, between which a median would hop."""
        times = sorted(self.milliseconds[WARM_UP:])
        return statistics.mean(times[len(times) // 4 : len(times) - len(times) // 4])


def first_control(widget: Locator, answer: str) -> TimedControl:
    """The first slider, or the first checkbox where there is none."""
    shown = widget.locator(answer).element_handle()
    widget.locator(".noUi-handle, input[type=checkbox]").first.wait_for()
    control, keys = widget.locator(".noUi-handle").first, ("ArrowLeft", "ArrowRight")
    if not control.count():
        control, keys = widget.get_by_role("checkbox", disabled=False).first, ("Space", "Space")
    elif control.get_attribute("aria-valuenow") == "0.0":
        keys = keys[1], keys[0]
    return TimedControl(control, control.evaluate_handle(STOPWATCH, shown), keys)


def side_by_side(output: Locator, seconds: float) -> tuple[float, float]:
    """The two take turns, press by press and in a random order, so that both meet the same load."""
    ours = first_control(output.locator(".ols-explorer"), ".ols-picture")
    bare = first_control(output.locator(".bare"), ".answer")
    end = time.monotonic() + seconds
    while time.monotonic() < end or len(ours.milliseconds) < 3 * WARM_UP:
        for control in random.sample([ours, bare], 2):
            control.press()
    return ours.typical(), bare.typical()


def measure(quick: bool) -> list[Row]:
    names = ["fit_line", "fitted_plane"] if quick else dir(explore)
    seconds = 3 if quick else SECONDS_OF_PRESSES / len(names)
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder, "lab")
        root.mkdir()
        write_notebook(root / "explorers.ipynb", *(f"{BARE_SLIDER}explore.{name}()" for name in names))
        with serve(root) as server, chromium() as browser:
            lab = Lab(browser, server, height=1200).open("explorers.ipynb")
            rows = []
            for cell, name in enumerate(names):
                ours, bare = side_by_side(lab.run(cell), seconds)
                rows.append(Row(f"`{name}`, key press to picture", "a bare slider", ours, bare, TARGET, "ms"))
                lab.command("notebook:clear-all-cell-outputs")
    return rows


if __name__ == "__main__":
    main(measure)
